//! ActionScript 3's display list, in which order is not depth and removal is not death.
//!
//! A container's children are in whatever order scripts give them. Apart from that order, its
//! timeline keeps a map from depth to the child that it placed there, and lets go of a child once a
//! script moves it. An instance without a parent is an *orphan*: it goes on playing until the
//! engine's collector finds that no script can reach it, and destroys it.
//!
//! Nothing here reaches a script. The engine sends its own events around each change.

use std::sync::Arc;

use acetate_scene::{NodeId, TreeError};

use crate::instance::Life;
use crate::{Definition, InstanceId, LinkedMovie, Model, Stage};

/// The depth of a child that a script has put on top, where no clip layer reaches.
const ABOVE_TIMELINE: i32 = i32::MAX - 1;

/// Where an instance comes in a walk over the orphans, oldest first, and then the stage, with
/// parents before their children.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TreePosition {
    root: u64,
    path: Vec<usize>,
}

impl TreePosition {
    /// Whether the top of its tree is an orphan, and not the stage.
    pub fn is_in_orphan(&self) -> bool {
        self.root != u64::MAX
    }
}

impl Stage {
    /// Makes the container that ActionScript 3 calls the stage, with a movie's main timeline in it, still
    /// blank. The container's children are what [`Stage::levels`] gives.
    pub fn add_stage_container(&mut self, movie: &Arc<LinkedMovie>) -> InstanceId {
        let id = self.add_instance(self.top(), movie.empty_clip(), Model::Avm2, 0);
        self.instances[id].life = Life::Started;
        self.main_timeline = self.create_blank_orphan(movie.root(), "root1");
        if let Some(root) = self.main_timeline {
            let result = self.insert_child(id, 0, root);
            self.note_refusal(result);
            // As level 0 is, to whoever lists the tree.
            self.scene[self.instances[root].node].depth = 0;
        }
        id
    }

    /// Makes an orphan that shows its first frame. Its children are placed, and wait to be constructed.
    pub fn create_orphan(&mut self, definition: Definition) -> Option<InstanceId> {
        let id = self.create_blank_orphan(definition, "")?;
        self.show_first_frame(id);
        Some(id)
    }

    /// Makes an orphan that has no children until [`Stage::show_first_frame`].
    pub fn create_blank_orphan(&mut self, definition: Definition, name: &str) -> Option<InstanceId> {
        let id = self.create_detached(definition, Model::Avm2, 0)?;
        self.set_name(id, name);
        self.list_orphan(id);
        Some(id)
    }

    /// The instance, the container that it is in, and so on up. Unlike [`Stage::ancestry`], it passes
    /// from an ActionScript 1 or 2 movie to the ActionScript 3 movie that has loaded it.
    pub fn containers(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        std::iter::successors(self.get(id).map(|_| id), |&id| self.container(id))
    }

    /// The container or the button that holds an instance, whatever their languages.
    pub fn container(&self, id: InstanceId) -> Option<InstanceId> {
        self.get(id)?.parent
    }

    /// Whether an instance is drawn as a part of the stage, were it and all around it visible.
    pub fn is_on_stage(&self, id: InstanceId) -> bool {
        self.get(id).is_some_and(|instance| self.scene.ancestry(instance.node).last() == Some(self.top()))
    }

    /// How many children a container has.
    pub fn child_count(&self, parent: InstanceId) -> usize {
        self.child_nodes(parent).len()
    }

    /// A container's child, counted from the bottom.
    pub fn child(&self, parent: InstanceId, index: usize) -> Option<InstanceId> {
        self.instance_of(*self.child_nodes(parent).get(index)?)
    }

    /// Where an instance comes among its container's children.
    pub fn child_index(&mut self, child: InstanceId) -> Option<usize> {
        self.scene.locate(self.instances.get(child)?.node)
    }

    /// Moves an instance from wherever it is to `index` among a container's other children.
    pub fn insert_child(&mut self, parent: InstanceId, index: usize, child: InstanceId) -> Result<(), TreeError> {
        let parent_node = self.get(parent).ok_or(TreeError::Removed)?.node;
        let node = self.get(child).ok_or(TreeError::Removed)?.node;
        if self.containers(parent).any(|container| container == child) {
            return Err(TreeError::Cycle);
        }
        let others = self.child_count(parent) - usize::from(self.scene.parent(node) == Some(parent_node));
        let index = index.min(others);
        self.scene.insert(parent_node, index, node)?;
        self.set_parent(child, Some(parent));
        // A clip layer masks what a script puts among its masked siblings, and nothing that it puts on top.
        let above = self.child_nodes(parent).get(index + 1);
        self.scene[node].depth = above.map_or(ABOVE_TIMELINE, |&above| self.scene[above].depth);
        Ok(())
    }

    /// Lets two children of one container change places.
    pub fn swap_children(&mut self, first: InstanceId, second: InstanceId) {
        let Some((first_node, second_node)) = self.get(first).zip(self.get(second)).map(|(a, b)| (a.node, b.node))
        else {
            return;
        };
        if self.scene.swap(first_node, second_node) {
            self.leave_timeline(first);
            self.leave_timeline(second);
        }
    }

    /// Takes an instance out of its container, and makes it an orphan.
    pub fn detach(&mut self, id: InstanceId) {
        if let Some(node) = self.get(id).filter(|instance| instance.parent.is_some()).map(|instance| instance.node) {
            self.scene.detach(node);
            self.set_parent(id, None);
        }
    }

    /// The instances without a container, oldest first.
    pub fn orphans(&self) -> impl Iterator<Item = InstanceId> {
        self.orphans.values().copied()
    }

    /// Forgets an orphan and all inside it.
    pub fn destroy_orphan(&mut self, id: InstanceId) {
        if self.get(id).is_some_and(|instance| instance.parent.is_none() && instance.node != self.top()) {
            self.destroy(id);
        }
    }

    /// The instances that play as parts of this one: its children or, of a button, all four states.
    pub fn members(&self, id: InstanceId) -> impl DoubleEndedIterator<Item = InstanceId> {
        let states = self.button(id).and_then(|button| button.live_states());
        let children = states.is_none().then(|| self.children(id));
        let states = states.into_iter().flatten().flatten();
        states.filter(move |&state| self.container(state) == Some(id)).chain(children.into_iter().flatten())
    }

    /// Where an instance comes in the order of frame scripts.
    pub fn tree_position(&mut self, id: InstanceId) -> TreePosition {
        let mut path = Vec::new();
        let mut inner = id;
        while let Some(outer) = self.container(inner) {
            let index = match self.button(outer) {
                Some(_) => self.members(outer).position(|state| state == inner),
                None => self.child_index(inner),
            };
            path.push(index.unwrap_or_default());
            inner = outer;
        }
        path.reverse();
        TreePosition { root: self.get(inner).and_then(|root| root.orphan_number).unwrap_or(u64::MAX), path }
    }

    /// Puts a timeline's new child just beneath its child at the next higher depth, or else on top of all.
    pub(crate) fn insert_at_depth(
        &mut self,
        parent: InstanceId,
        depth: i32,
        child: InstanceId,
    ) -> Result<(), TreeError> {
        let higher = self.timeline_children.range((parent, depth)..=(parent, i32::MAX)).next();
        let index = higher.map(|(_, &id)| id).and_then(|higher| self.child_index(higher));
        let index = index.unwrap_or_else(|| self.child_count(parent));
        let node = self.instances[child].node;
        self.scene.insert(self.instances[parent].node, index, node)?;
        self.scene[node].depth = depth;
        self.instances[child].parent = Some(parent);
        self.instances[child].timeline_depth = Some(depth);
        self.timeline_children.insert((parent, depth), child);
        Ok(())
    }

    /// Frees the depth at which its container's timeline knows an instance.
    pub(crate) fn leave_timeline(&mut self, id: InstanceId) {
        let Some(instance) = self.instances.get_mut(id) else { return };
        if let Some(key) = instance.parent.zip(instance.timeline_depth.take()) {
            self.timeline_children.remove(&key);
        }
    }

    /// Keeps the indices by depth, by name and of orphans in step with a move.
    pub(crate) fn set_parent(&mut self, id: InstanceId, parent: Option<InstanceId>) {
        self.leave_timeline(id);
        let old = self.instances[id].parent;
        if old == parent {
            return;
        }
        self.forget_name(id);
        self.unlist_orphan(id);
        self.instances[id].parent = parent;
        self.instances[id].is_discarded = false;
        self.index_name(id);
        if parent.is_none() {
            self.list_orphan(id);
        }
    }

    fn list_orphan(&mut self, id: InstanceId) {
        let number = self.orphans.last_key_value().map_or(0, |(last, _)| last + 1);
        self.instances[id].orphan_number = Some(number);
        self.orphans.insert(number, id);
    }

    pub(crate) fn unlist_orphan(&mut self, id: InstanceId) {
        if let Some(number) = self.instances.get_mut(id).and_then(|instance| instance.orphan_number.take()) {
            self.orphans.remove(&number);
        }
    }

    /// The frame around the focus is the one child of the stage that is no instance, and it lies on top.
    fn child_nodes(&self, parent: InstanceId) -> &[NodeId] {
        let nodes = self.get(parent).map_or(&[][..], |parent| self.scene.children(parent.node));
        match nodes.split_last() {
            Some((&last, rest)) if self.instance_of(last).is_none() => rest,
            _ => nodes,
        }
    }
}
