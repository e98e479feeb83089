//! One frame's display list, to be questioned and experimented on.

use std::collections::{HashMap, HashSet};

use acetate::{BlendMode, Drawable, Equations, Renderer, internal};
use acetate_playback::Playback;
use acetate_render::{GroupRecord, View};
use acetate_scene::{BufferReason, Image, NodeId, Scene, Shape};
use anyhow::Result;

/// A copy of a display list, with how it is shown.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(crate) scene: Scene,
    pub(crate) view: View,
    pub(crate) size: (u32, u32),
}

/// Changes to try on a snapshot. They name nodes by path, so that they carry over to other frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits {
    /// The nodes that are hidden.
    pub hidden: HashSet<String>,
    /// The one node that shows, with what is inside it and the groups and masks around it.
    pub solo: Option<String>,
    /// The modes that nodes get in place of their own.
    pub modes: HashMap<String, BlendMode>,
}

/// One node of a snapshot.
#[derive(Clone, Debug)]
pub struct NodeInfo {
    /// Names it within the snapshot.
    pub id: NodeId,
    /// Names it in any frame.
    pub path: String,
    /// How many nodes it is inside, below the root.
    pub nesting: usize,
    /// The index of its parent among the nodes, unless that is the root.
    pub parent: Option<usize>,
    /// Its mode.
    pub mode: BlendMode,
    /// Why it has a buffer, if it has one.
    pub buffer_reason: Option<BufferReason>,
    /// Whether it masks other nodes.
    pub is_mask: bool,
    /// Whether it is visible itself.
    pub visible: bool,
    /// How many fills and strokes it paints itself. A mask or a hidden node paints none.
    pub draws: usize,
}

impl Snapshot {
    /// What `content` shows now, in a picture of this size.
    pub fn new(content: &dyn Drawable, size: (u32, u32), equations: Equations) -> Result<Self> {
        let (scene, view) = content.display_list(size.0, size.1);
        scene.limits().check_stage(size.0, size.1)?;
        Ok(Self { scene: scene.clone(), view: View { equations, ..view }, size })
    }

    /// What a playback shows now.
    pub fn of(playback: &Playback, equations: Equations) -> Result<Self> {
        Self::new(playback.content(), playback.size, equations)
    }

    /// The picture's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The names of a node and its ancestors, from the root. One without a name is `#` and its index.
    pub fn path(&self, node: NodeId) -> String {
        self.scene.path(node)
    }

    /// The nodes below the root: parents before their children, and the bottom first.
    pub fn nodes(&self) -> Vec<NodeInfo> {
        let mut nodes = Vec::new();
        self.list_children(None, &mut nodes);
        nodes
    }

    fn list_children(&self, parent: Option<usize>, nodes: &mut Vec<NodeInfo>) {
        let paints = |id| self.scene[id].visible && !self.is_mask(id);
        let (parent_id, parent_path, nesting) = match parent.map(|parent| &nodes[parent]) {
            Some(parent) => (parent.id, parent.path.clone(), parent.nesting + 1),
            None => (self.view.root, String::new(), 0),
        };
        for (index, &id) in self.scene.children(parent_id).iter().enumerate() {
            let node = &self.scene[id];
            let path = if node.name.is_empty() {
                format!("{parent_path}/#{index}")
            } else {
                format!("{parent_path}/{}", node.name)
            };
            nodes.push(NodeInfo {
                id,
                path,
                nesting,
                parent,
                mode: node.blend,
                buffer_reason: node.buffer_reason(),
                is_mask: self.is_mask(id),
                visible: node.visible,
                draws: node
                    .shape
                    .as_ref()
                    .filter(|_| self.scene.ancestry(id).all(paints))
                    .map_or(0, |it| it.draws().len()),
            });
            self.list_children(Some(nodes.len() - 1), nodes);
        }
    }

    /// Makes changes.
    pub fn edit(&mut self, edits: &Edits) {
        for NodeInfo { id, path, .. } in self.nodes() {
            let node = &mut self.scene[id];
            node.visible &= !edits.hidden.contains(&path);
            node.blend = edits.modes.get(&path).copied().unwrap_or(node.blend);
            if edits.solo.as_ref() == Some(&path) {
                self.solo(id);
            }
        }
    }

    /// Leaves the picture as it is after this many fills and strokes. The groups around the last are
    /// blended as they then are.
    pub fn stop_after(&mut self, draw_count: usize) {
        let mut left = draw_count;
        for node in self.nodes() {
            if let Some(shape) = self.scene[node.id].shape.as_mut().filter(|_| node.draws > 0) {
                let drawn = left.min(node.draws);
                *shape = Shape::with_bounds(shape.draws()[..drawn].to_vec(), shape.bounds(), shape.edge_bounds());
                left -= drawn;
            }
        }
    }

    pub(crate) fn is_mask(&self, id: NodeId) -> bool {
        self.scene[id].clip_depth.is_some() || self.scene.masked(id).is_some()
    }

    /// For each child of a node, the innermost clip layer among its siblings that cuts it, if one does.
    pub(crate) fn clip_layers(&self, parent: NodeId) -> Vec<Option<NodeId>> {
        let mut open: Vec<(NodeId, i32)> = Vec::new();
        let layer_of = |&child: &NodeId| {
            while open.pop_if(|(_, last_depth)| self.scene[child].depth > *last_depth).is_some() {}
            let layer = open.last().map(|(layer, _)| *layer);
            open.extend(self.scene[child].clip_depth.map(|last_depth| (child, last_depth)));
            layer
        };
        self.scene.children(parent).iter().map(layer_of).collect()
    }

    fn solo(&mut self, id: NodeId) {
        let line: Vec<_> = self.scene.ancestry(id).collect();
        for pair in line.windows(2) {
            self.scene[pair[1]].shape = None;
            for sibling in self.scene.children(pair[1]).to_vec() {
                self.scene[sibling].visible &= sibling == pair[0];
            }
        }
    }

    /// The picture.
    pub fn render(&self, renderer: &mut Renderer) -> Result<Image> {
        let mut image = Image::filled(self.size.0, self.size.1, [0; 4]);
        internal::renderer(renderer).render(&self.scene, &self.view, &mut (&mut image).into())?;
        Ok(image)
    }

    /// What each group does, each after those inside it. Only those that `keep_pixels` picks get pictures.
    pub fn groups(
        &self,
        renderer: &mut Renderer,
        keep_pixels: impl Fn(NodeId) -> bool + Sync,
    ) -> Result<Vec<GroupRecord>> {
        Ok(internal::renderer(renderer).groups(&self.scene, &self.view, self.size, keep_pixels)?)
    }

    /// What one group does, with its pictures, if it is in sight.
    pub fn group(&self, renderer: &mut Renderer, node: NodeId) -> Result<Option<GroupRecord>> {
        Ok(internal::renderer(renderer).group(&self.scene, &self.view, self.size, node)?.pop())
    }
}
