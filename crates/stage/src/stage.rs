//! The instances, and the scene that shows them.

use std::collections::BTreeSet;
use std::sync::Arc;

use acetate_scene::{LimitError, Limits, Node, NodeId, Scene, TreeError};
use acetate_swf::Character;
use acetate_text::Fonts;
use slotmap::{SecondaryMap, SlotMap};

use crate::goto::Plan;
use crate::host::Notice;
use crate::input::Input;
use crate::instance::Life;
use crate::names::NameKey;
use crate::sound::Sounds;
use crate::{ButtonInstance, Clip, Definition, FieldInstance, Instance, InstanceId, Kind, LinkedMovie, Viewport};

/// The live state of a movie, and of all that it has loaded.
///
/// Depths are those that scripts see (see [`crate::TIMELINE_DEPTHS`]). Every method takes the id of
/// an instance that is gone calmly.
#[derive(Debug)]
pub struct Stage {
    /// How it lies in the host's picture.
    pub viewport: Viewport,
    /// Whether keyboard focus shows as a yellow frame, on controls that do not say.
    pub shows_focus: bool,
    pub(crate) scene: Scene,
    /// The parent of the levels, whose depths are their numbers.
    top: NodeId,
    pub(crate) instances: SlotMap<InstanceId, Instance>,
    by_node: SecondaryMap<NodeId, InstanceId>,
    /// The clips, oldest first.
    pub(crate) clips: Vec<InstanceId>,
    pub(crate) fields: Vec<InstanceId>,
    pub(crate) stale_drawings: Vec<InstanceId>,
    pub(crate) fonts: Fonts,
    pub(crate) lingering: Vec<InstanceId>,
    pub(crate) sounds: Sounds,
    pub(crate) unnamed_count: u32,
    pub(crate) names: BTreeSet<NameKey>,
    pub(crate) input: Input,
    fault: Option<LimitError>,
    /// What has been done since [`Stage::take_work`].
    pub(crate) work: usize,
    // Kept so that a steady tick does not allocate.
    pub(crate) spare_notices: Vec<Vec<Notice>>,
    pub(crate) spare_ids: Vec<Vec<InstanceId>>,
    pub(crate) plan: Plan,
}

impl Stage {
    /// A stage with no movie.
    pub fn new(limits: Limits) -> Self {
        let mut scene = Scene::new(limits);
        Self {
            top: scene.add(Node::default()),
            viewport: Viewport::new(acetate_scene::Rect::EMPTY),
            scene,
            instances: SlotMap::with_key(),
            by_node: SecondaryMap::new(),
            clips: Vec::new(),
            fields: Vec::new(),
            stale_drawings: Vec::new(),
            fonts: Fonts::default(),
            lingering: Vec::new(),
            sounds: Sounds::default(),
            unnamed_count: 0,
            shows_focus: true,
            names: BTreeSet::new(),
            input: Input::default(),
            fault: None,
            work: 0,
            spare_notices: Vec::new(),
            spare_ids: Vec::new(),
            plan: Plan::default(),
        }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, for changes of look. The places of instances in the tree are the stage's to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// The node to render. Its children are the levels.
    pub fn top(&self) -> NodeId {
        self.top
    }

    /// Puts a movie on a level that is empty. It enters its first frame with the next tick.
    pub fn add_level(&mut self, level: i32, movie: &Arc<LinkedMovie>) -> Option<InstanceId> {
        let id = self.create(None, level, movie.root(), 0)?;
        self.instances[id].life = Life::Started;
        self.clips.push(id);
        Some(id)
    }

    /// The root clip of a level.
    pub fn level(&self, level: i32) -> Option<InstanceId> {
        self.instance_at(self.top, level)
    }

    /// The root clips, lowest first.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = InstanceId> {
        self.instances_in(self.scene.children(self.top))
    }

    /// The instance, unless it is gone.
    pub fn get(&self, id: InstanceId) -> Option<&Instance> {
        self.instances.get(id)
    }

    /// The instance to change, unless it is gone.
    pub fn get_mut(&mut self, id: InstanceId) -> Option<&mut Instance> {
        self.instances.get_mut(id)
    }

    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    /// The instance's playhead, if it is a clip.
    pub fn clip(&self, id: InstanceId) -> Option<&Clip> {
        match &self.get(id)?.kind {
            Kind::Clip(clip) => Some(clip),
            _ => None,
        }
    }

    /// The instance's playhead to change, if it is a clip.
    pub fn clip_mut(&mut self, id: InstanceId) -> Option<&mut Clip> {
        match &mut self.get_mut(id)?.kind {
            Kind::Clip(clip) => Some(clip),
            _ => None,
        }
    }

    /// The clips in the order in which they run: newest first.
    pub fn clips(&self) -> impl Iterator<Item = InstanceId> {
        self.clips.iter().rev().copied().filter(|&id| self.is_running(id))
    }

    /// The instance's name, depth and look.
    pub fn node(&self, id: InstanceId) -> Option<&Node> {
        self.scene.get(self.get(id)?.node)
    }

    /// The instance's look, to change. Change its name with [`Stage::set_name`], and its depth with
    /// [`Stage::swap_depths`].
    pub fn node_mut(&mut self, id: InstanceId) -> Option<&mut Node> {
        self.scene.get_mut(self.instances.get(id)?.node)
    }

    /// The instance that a node shows, or is a part of.
    pub fn owner(&self, node: NodeId) -> Option<InstanceId> {
        self.scene.ancestry(node).find_map(|node| self.by_node.get(node).copied())
    }

    /// The clip or button that the instance is in.
    pub fn parent(&self, id: InstanceId) -> Option<InstanceId> {
        self.get(id)?.parent
    }

    /// The instance, its parent, and so on up to its level.
    pub fn ancestry(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        std::iter::successors(self.get(id).map(|_| id), |&id| self.parent(id))
    }

    /// The instance's children, bottom first.
    pub fn children(&self, id: InstanceId) -> impl DoubleEndedIterator<Item = InstanceId> {
        self.instances_in(self.get(id).map_or(&[], |instance| self.scene.children(instance.node)))
    }

    /// The child at a depth.
    pub fn child_at(&self, parent: InstanceId, depth: i32) -> Option<InstanceId> {
        self.instance_at(self.get(parent)?.node, depth)
    }

    /// Moves an instance to a depth, and whatever was there to the depth that it leaves.
    pub fn swap_depths(&mut self, id: InstanceId, depth: i32) {
        let Some(node) = self.get(id).filter(|instance| !instance.is_unloaded()).map(Instance::node) else { return };
        let Some(parent) = self.scene.parent(node) else { return };
        let other = self.instance_at(parent, depth).map(|other| (other, self.scene[node].depth));
        for (id, depth) in other.into_iter().chain([(id, depth)]) {
            self.instances[id].transformed_by_script = true;
            self.put_at(parent, depth, self.instances[id].node);
        }
    }

    /// Takes the limit that the movie has run into, if any. Until then, nothing new is placed.
    pub fn take_fault(&mut self) -> Option<LimitError> {
        self.fault.take()
    }

    /// Takes the count of simple instructions that layouts, gotos and measures have come to, for scripts to pay.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The lowest depth of scripts' that is above all of a clip's children.
    pub fn next_depth(&self, id: InstanceId) -> i32 {
        let top = self.children(id).next_back().and_then(|child| self.node(child));
        top.map_or(0, |node| node.depth.saturating_add(1).max(0))
    }

    pub(crate) fn is_running(&self, id: InstanceId) -> bool {
        self.get(id).is_some_and(|instance| instance.life == Life::Started)
    }

    /// Makes an instance, of which the host has yet to hear. Fonts and sounds make none.
    pub(crate) fn create(
        &mut self,
        parent: Option<InstanceId>,
        depth: i32,
        definition: Definition,
        ratio: u16,
    ) -> Option<InstanceId> {
        if !definition.can_be_placed() {
            return None;
        }
        let parent_node = match parent {
            Some(parent) => self.get(parent)?.node,
            None => self.top,
        };
        let scaling_grid = definition.movie.library.scaling_grid(definition.id);
        let node = self.add_node(parent_node, Node { depth, scaling_grid, ..Node::default() })?;
        let kind = match &definition.character {
            Character::Sprite(timeline) => Kind::Clip(Clip::new(timeline.clone())),
            Character::Button(button) => Kind::Button(ButtonInstance::new(self, &definition.movie, button)),
            Character::EditText(tag) => Kind::Field(Box::new(FieldInstance::new(self, node, &definition.movie, tag))),
            Character::Video(_) => Kind::Video,
            _ => Kind::Artwork,
        };
        let id = self.instances.insert(Instance {
            definition,
            kind,
            transformed_by_script: false,
            tab_index: None,
            node,
            parent,
            ratio,
            placed_on: None,
            life: Life::Placed,
            decomposition: None,
            canvas: None,
        });
        self.by_node.insert(node, id);
        self.fields.extend(self.field(id).map(|_| id));
        self.show_artwork(id);
        Some(id)
    }

    /// Adds a node at its depth, within the limits.
    pub(crate) fn add_node(&mut self, parent: NodeId, node: Node) -> Option<NodeId> {
        let allowed = self.scene.limits().live_instances.into();
        self.fault = self.fault.or(LimitError::check("live instances", self.scene.node_count() as u64, allowed).err());
        if self.fault.is_some() {
            return None;
        }
        let (depth, node) = (node.depth, self.scene.add(node));
        if !self.put_at(parent, depth, node) {
            self.scene.remove(node);
            return None;
        }
        Some(node)
    }

    /// Keeps the children of a node in the order of their depths. Of two at one depth, the newer lies beneath.
    pub(crate) fn put_at(&mut self, parent: NodeId, depth: i32, node: NodeId) -> bool {
        self.scene.detach(node);
        self.scene[node].depth = depth;
        let result = self.scene.insert(parent, self.index_for(parent, depth), node);
        if let Err(TreeError::Limit(fault)) = result {
            self.fault = Some(fault);
        }
        result.is_ok()
    }

    /// Forgets an instance and all inside it, without a word to the host.
    pub(crate) fn destroy(&mut self, id: InstanceId) {
        if let Some(node) = self.get(id).map(Instance::node) {
            self.forget(node);
            self.scene.remove(node);
        }
    }

    fn forget(&mut self, node: NodeId) {
        for index in 0..self.scene.children(node).len() {
            self.forget(self.scene.children(node)[index]);
        }
        self.by_node.get(node).copied().into_iter().for_each(|id| self.forget_name(id));
        let instance = self.by_node.remove(node).and_then(|id| self.instances.remove(id));
        if let Some(Kind::Button(button)) = instance.map(|instance| instance.kind) {
            self.scene.remove(button.hit_area());
        }
    }

    fn index_for(&self, parent: NodeId, depth: i32) -> usize {
        self.scene.children(parent).partition_point(|&child| self.scene[child].depth < depth)
    }

    fn instance_at(&self, parent: NodeId, depth: i32) -> Option<InstanceId> {
        let &node = self.scene.children(parent).get(self.index_for(parent, depth))?;
        self.by_node.get(node).copied().filter(|_| self.scene[node].depth == depth)
    }

    fn instances_in(&self, nodes: &[NodeId]) -> impl DoubleEndedIterator<Item = InstanceId> {
        nodes.iter().filter_map(|&node| self.by_node.get(node).copied())
    }
}
