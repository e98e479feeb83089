//! A description of the display list.

use acetate_scene::{NodeId, Scene};
use acetate_stage::InstanceId;

use super::Playhead;
use crate::internal::DisplayList;
use crate::{BlendMode, Matrix, Player};

/// One object of the display list, as [`Player::tree`] and [`Scene::tree`](crate::Scene::tree) describe it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeEntry {
    /// How many objects it is inside.
    pub nesting: u32,
    /// Its depth in its parent, as scripts count: timelines use those from -16,384 up.
    pub depth: i32,
    /// Its instance name; may be empty.
    pub name: String,
    /// What it is, for people to read: `clip`, `shape`, `text field` and so on.
    pub kind: &'static str,
    /// From its own space to its parent's.
    pub matrix: Matrix,
    /// Whether it is visible itself, whatever its parents are.
    pub visible: bool,
    /// Its blend mode.
    pub blend_mode: BlendMode,
    /// The names of its filters.
    pub filters: Vec<&'static str>,
    /// Whether it is a group: drawn into a buffer of its own, which is then blended.
    pub is_group: bool,
    /// Whether it masks other objects, and so does not show.
    pub is_mask: bool,
    /// Where its timeline is, if it is a clip.
    pub playhead: Option<Playhead>,
}

impl Player {
    /// The display list as it is now: parents before their children, and the bottom first.
    pub fn tree(&self) -> Vec<TreeEntry> {
        let mut entries = Vec::new();
        self.stage().levels().for_each(|level| self.describe(level, 0, &mut entries));
        entries
    }

    fn describe(&self, id: InstanceId, nesting: u32, entries: &mut Vec<TreeEntry>) {
        let stage = self.stage();
        let Some(instance) = stage.get(id) else { return };
        let (kind, playhead) = (instance.definition.character.kind(), stage.clip(id).map(Playhead::new));
        entries.push(TreeEntry { kind, playhead, ..TreeEntry::new(stage.scene(), instance.node(), nesting) });
        stage.children(id).for_each(|child| self.describe(child, nesting + 1, entries));
    }
}

impl crate::Scene {
    /// The nodes as they are now: parents before their children, and the bottom first.
    pub fn tree(&self) -> Vec<TreeEntry> {
        let (nodes, view) = self.display_list(self.width(), self.height());
        let (mut entries, mut pending) = (Vec::new(), vec![(view.root, 0)]);
        while let Some((id, nesting)) = pending.pop() {
            entries.push(TreeEntry::new(nodes, id, nesting));
            pending.extend(nodes.children(id).iter().rev().map(|&child| (child, nesting + 1)));
        }
        entries
    }
}

impl TreeEntry {
    fn new(scene: &Scene, id: NodeId, nesting: u32) -> Self {
        let node = &scene[id];
        Self {
            nesting,
            depth: node.depth,
            name: node.name.clone(),
            kind: "node",
            matrix: node.matrix,
            visible: node.visible,
            blend_mode: node.blend,
            filters: node.filters.iter().map(acetate_scene::Filter::name).collect(),
            is_group: node.buffer_reason().is_some(),
            is_mask: node.clip_depth.is_some() || scene.masked(id).is_some(),
            playhead: None,
        }
    }
}
