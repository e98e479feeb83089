//! Finding a child by its name. Scripts ask on every use of a variable, and a clip may have thousands.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::{InstanceId, Stage};

/// Up to this many children, a scan beats the index.
const FEW: usize = 8;

/// A named instance's parent, the hash of its name, and its own id.
pub(crate) type NameKey = (InstanceId, u64, u64);

fn folded_hash(name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    name.chars().filter_map(|letter| letter.to_lowercase().next()).for_each(|letter| hasher.write_u32(letter.into()));
    hasher.finish()
}

impl Stage {
    /// Renames an instance.
    pub fn set_name(&mut self, id: InstanceId, name: &str) {
        self.has_underscored_names |= name.starts_with('_');
        self.forget_name(id);
        if let Some(node) = self.node_mut(id) {
            name.clone_into(&mut node.name);
        }
        self.index_name(id);
    }

    /// Gives an instance the next of Flash's own names.
    pub(crate) fn name_if_unnamed(&mut self, id: InstanceId) {
        if self.node(id).is_some_and(|node| node.name.is_empty()) {
            let name = self.next_instance_name();
            self.set_name(id, &name);
        }
    }

    /// Takes the next of Flash's own names.
    pub fn next_instance_name(&mut self) -> String {
        self.unnamed_count = self.unnamed_count.wrapping_add(1);
        format!("instance{}", self.unnamed_count)
    }

    pub(crate) fn index_name(&mut self, id: InstanceId) {
        self.names.extend(self.name_key(id));
    }

    pub(crate) fn forget_name(&mut self, id: InstanceId) {
        if let Some(key) = self.name_key(id) {
            self.names.remove(&key);
        }
    }

    fn name_key(&self, id: InstanceId) -> Option<NameKey> {
        let name = &self.node(id).filter(|node| !node.name.is_empty())?.name;
        Some((self.container(id)?, folded_hash(name), id.to_bits()))
    }

    /// The lowest child whose name `matches`, of those whose name is `name` in any letter case.
    pub fn child_named(&self, parent: InstanceId, name: &str, matches: impl Fn(&str) -> bool) -> Option<InstanceId> {
        let may_exist = !name.is_empty() && (self.has_underscored_names || !name.starts_with('_'));
        let parent_node = self.get(parent).filter(|_| may_exist)?.node;
        let is_it = |&id: &InstanceId| self.node(id).is_some_and(|node| matches(&node.name));
        if self.scene.children(parent_node).len() <= FEW {
            return self.children(parent).find(is_it);
        }
        let hash = folded_hash(name);
        let named =
            self.names.range((parent, hash, 0)..=(parent, hash, u64::MAX)).map(|key| InstanceId::from_bits(key.2));
        let placed = named.filter(is_it).filter(|&id| self.scene.parent(self.instances[id].node).is_some());
        placed.min_by_key(|&id| self.scene.index_of(self.instances[id].node))
    }
}
