//! The forest of nodes, and the links that keep it one.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use slotmap::SlotMap;

use crate::siblings::Siblings;
use crate::{Bitmap, LimitError, Limits, Matrix, Node, NodeId};

/// A forest of nodes, with no cycle and no deeper than its limit, so that walks may recurse.
///
/// Indexing panics on a removed node; every method takes one calmly.
#[derive(Clone, Debug)]
pub struct Scene {
    entries: SlotMap<NodeId, Entry>,
    substitutes: BTreeMap<u64, Bitmap>,
    revision: u64,
    limits: Limits,
}

#[derive(Clone, Debug)]
struct Entry {
    node: Node,
    parent: Option<NodeId>,
    children: Siblings,
    /// The slot among its siblings where it was last seen.
    slot_hint: u32,
    /// How far the searches for its children have strayed from their hints, since those were last renewed.
    search_debt: u32,
    mask: Option<NodeId>,
    masked: Option<NodeId>,
}

/// Why a node cannot go where it was asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// One of the nodes is gone.
    #[error("the node has been removed")]
    Removed,
    /// The new parent lies inside the node.
    #[error("a node cannot be put inside itself")]
    Cycle,
    /// The tree would nest too deep.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Scene {
    /// An empty scene.
    pub fn new(limits: Limits) -> Self {
        Self { entries: SlotMap::with_key(), substitutes: BTreeMap::new(), revision: crate::unique_id(), limits }
    }

    /// The limits that hold for it and for drawing it.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Names the present state: it differs after anything that could have changed a node.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many nodes there are, with or without a parent.
    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    /// Adds a node without a parent.
    pub fn add(&mut self, node: Node) -> NodeId {
        self.entries.insert(Entry {
            node,
            parent: None,
            children: Siblings::default(),
            slot_hint: 0,
            search_debt: 0,
            mask: None,
            masked: None,
        })
    }

    /// The node, unless it was removed.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.entries.get(id).map(|entry| &entry.node)
    }

    /// The node to change, unless it was removed.
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.entry_mut(id).map(|entry| &mut entry.node)
    }

    /// The node's parent.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.entries.get(id)?.parent
    }

    /// The node's children, bottom first.
    #[inline]
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.entries.get(id).map_or(&[], |entry| entry.children.as_slice())
    }

    /// The node, its parent, and so on up.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.entries.contains_key(id).then_some(id), |&id| self.parent(id))
    }

    /// What reports call the node: the names from its root down, as in `/menu/#3/icon`. A node
    /// without a name goes by its place among its siblings.
    pub fn path(&self, id: NodeId) -> String {
        let Some(parent) = self.parent(id) else { return "/".into() };
        let above = if self.parent(parent).is_some() { self.path(parent) } else { String::new() };
        match self[id].name.as_str() {
            "" => format!("{above}/#{}", self.index_of(id).unwrap_or_default()),
            name => format!("{above}/{name}"),
        }
    }

    /// Moves `child` from wherever it is to `index` among `parent`'s other children, or on top of
    /// them if `index` is past the end.
    pub fn insert(&mut self, parent: NodeId, index: usize, child: NodeId) -> Result<(), TreeError> {
        if !self.entries.contains_key(parent) || !self.entries.contains_key(child) {
            return Err(TreeError::Removed);
        }
        if self.parent(child) != Some(parent) {
            if self.ancestry(parent).any(|id| id == child) {
                return Err(TreeError::Cycle);
            }
            let depth = self.ancestry(parent).count() + self.height(child);
            LimitError::check("nesting depth", depth as u64, self.limits.nesting_depth.into())?;
        }
        self.detach(child);
        self.entries[child].parent = Some(parent);
        let siblings = &mut self.entries[parent].children;
        let index = index.min(siblings.as_slice().len());
        siblings.insert(index, child);
        self.renew_hint(parent, index);
        Ok(())
    }

    /// Where the node comes among its parent's children.
    pub fn index_of(&self, id: NodeId) -> Option<usize> {
        let entry = self.entries.get(id)?;
        self.entries[entry.parent?].children.find(id, entry.slot_hint as usize)
    }

    /// Like [`Scene::index_of`], and it keeps later searches short: over many, each takes constant time.
    pub fn locate(&mut self, id: NodeId) -> Option<usize> {
        let index = self.index_of(id)?;
        let Entry { parent, slot_hint, .. } = self.entries[id];
        let parent = parent?;
        let Entry { children, search_debt, .. } = &mut self.entries[parent];
        *search_debt = search_debt.saturating_add(slot_hint.abs_diff(children.slot_of(index) as u32));
        let count = children.as_slice().len();
        let stale = if *search_debt as usize > 4 * count {
            *search_debt = 0;
            0..count
        } else {
            index..index + 1
        };
        for index in stale {
            self.renew_hint(parent, index);
        }
        Some(index)
    }

    /// Lets two children of one parent change places and depths, and says whether that is what they are.
    pub fn swap(&mut self, first: NodeId, second: NodeId) -> bool {
        let parent = self.parent(first).filter(|&parent| self.parent(second) == Some(parent));
        let (Some(parent), Some(from), Some(to)) = (parent, self.locate(first), self.locate(second)) else {
            return false;
        };
        self.entries[parent].children.swap(from, to);
        self.renew_hint(parent, from);
        self.renew_hint(parent, to);
        let first_depth = self[first].depth;
        self[first].depth = std::mem::replace(&mut self[second].depth, first_depth);
        true
    }

    fn renew_hint(&mut self, parent: NodeId, index: usize) {
        let siblings = &self.entries[parent].children;
        let child = siblings.as_slice()[index];
        self.entries[child].slot_hint = siblings.slot_of(index) as u32;
    }

    /// Moves `child` on top of `parent`'s other children.
    pub fn append(&mut self, parent: NodeId, child: NodeId) -> Result<(), TreeError> {
        self.insert(parent, usize::MAX, child)
    }

    /// Takes the node from its parent and keeps it.
    pub fn detach(&mut self, id: NodeId) {
        let index = self.locate(id);
        let parent = self.entry_mut(id).and_then(|entry| entry.parent.take());
        if let Some((parent, index)) = parent.zip(index) {
            self.entries[parent].children.remove(index);
        }
    }

    /// Removes the node and all beneath it. What they masked is masked no longer.
    pub fn remove(&mut self, id: NodeId) {
        self.detach(id);
        self.drop_subtree(id);
    }

    /// The node that masks this one by reference.
    #[inline]
    pub fn mask(&self, id: NodeId) -> Option<NodeId> {
        self.entries.get(id)?.mask
    }

    /// The node that this one masks by reference. While there is one, this node is not drawn.
    #[inline]
    pub fn masked(&self, id: NodeId) -> Option<NodeId> {
        self.entries.get(id)?.masked
    }

    /// Sets or clears a node's mask. The mask keeps its own place in the tree. As in Flash, it
    /// masks one node at a time, so it lets go of any other.
    pub fn set_mask(&mut self, id: NodeId, mask: Option<NodeId>) {
        let mask = mask.filter(|&mask| mask != id && self.entries.contains_key(mask));
        let Some(entry) = self.entry_mut(id) else { return };
        if let Some(old_mask) = std::mem::replace(&mut entry.mask, mask) {
            self.entries[old_mask].masked = None;
        }
        if let Some(old_masked) = mask.and_then(|mask| self.entries[mask].masked.replace(id)) {
            self.entries[old_masked].mask = None;
        }
    }

    /// From the space of the node's artwork and children to the space that its root is placed in.
    pub fn world_matrix(&self, id: NodeId) -> Matrix {
        self.ancestry(id).fold(Matrix::IDENTITY, |inner, id| self[id].content_matrix() * inner)
    }

    /// From the space that the node is placed in to the space that its root is placed in.
    pub fn parent_world_matrix(&self, id: NodeId) -> Matrix {
        self.parent(id).map_or(Matrix::IDENTITY, |parent| self.world_matrix(parent))
    }

    /// Draws `substitute`, stretched to the same size, wherever this scene paints with `original`.
    /// Other scenes that share the original are untouched.
    pub fn substitute_bitmap(&mut self, original: &Bitmap, substitute: Option<Bitmap>) {
        self.revision = crate::unique_id();
        match substitute {
            Some(substitute) => self.substitutes.insert(original.id(), substitute),
            None => self.substitutes.remove(&original.id()),
        };
    }

    /// What is drawn in place of `original`, if anything.
    pub fn bitmap_substitute(&self, original: &Bitmap) -> Option<&Bitmap> {
        self.substitutes.get(&original.id())
    }

    fn entry_mut(&mut self, id: NodeId) -> Option<&mut Entry> {
        self.revision = crate::unique_id();
        self.entries.get_mut(id)
    }

    fn height(&self, id: NodeId) -> usize {
        1 + self.children(id).iter().map(|&child| self.height(child)).max().unwrap_or(0)
    }

    fn drop_subtree(&mut self, id: NodeId) {
        self.set_mask(id, None);
        if let Some(masked) = self.masked(id) {
            self.set_mask(masked, None);
        }
        let children = self.entries.remove(id).map(|entry| entry.children).unwrap_or_default();
        for &child in children.as_slice() {
            self.drop_subtree(child);
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Index<NodeId> for Scene {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.entries[id].node
    }
}

impl IndexMut<NodeId> for Scene {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.revision = crate::unique_id();
        &mut self.entries[id].node
    }
}
