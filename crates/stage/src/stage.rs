//! The instances, and the scene that shows them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use acetate_scene::{LimitError, Limits, Node, NodeId, Scene, TreeError};
use acetate_swf::Character;
use slotmap::{SecondaryMap, SlotMap, SparseSecondaryMap};

use crate::field_assets::SharedAssets;
use crate::goto::{Keyframes, Plan};
use crate::host::Notice;
use crate::input::{Controllers, Input};
use crate::instance::Life;
use crate::names::NameKey;
use crate::sound::Sounds;
use crate::watch::Arrivals;
use crate::{
    ButtonInstance, Clip, Definition, Extensions, FieldInstance, Instance, InstanceExtensions, InstanceId, Kind, Model,
    PointerRules, VideoInstance, Viewport,
};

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
    /// Scaleform's switches.
    pub extensions: Extensions,
    pub(crate) scene: Scene,
    /// The parent of the levels, whose depths are their numbers.
    top: NodeId,
    /// What holds the levels in its stead, while the engine of a loaded movie runs.
    pub(crate) level_container: Option<InstanceId>,
    /// Under [`Model::Avm2`], the root of the movie that the player began with, wherever scripts have put it.
    pub(crate) main_timeline: Option<InstanceId>,
    pub(crate) instances: SlotMap<InstanceId, Instance>,
    by_node: SecondaryMap<NodeId, InstanceId>,
    /// Under [`Model::Avm2`], the children that timelines control, by their parent and their depth.
    pub(crate) timeline_children: BTreeMap<(InstanceId, i32), InstanceId>,
    pub(crate) orphans: BTreeMap<u64, InstanceId>,
    /// What timelines have placed in clips that are already constructed.
    pub(crate) unconstructed: Vec<InstanceId>,
    /// The clips of [`Model::Avm1`], oldest first.
    pub(crate) clips: Vec<InstanceId>,
    pub(crate) fields: Vec<InstanceId>,
    pub(crate) stale_drawings: Vec<InstanceId>,
    pub(crate) next_scroll_rects: SparseSecondaryMap<InstanceId, Option<acetate_scene::Rect>>,
    pub(crate) assets: SharedAssets,
    pub(crate) lingering: Vec<InstanceId>,
    pub(crate) sounds: Sounds,
    /// The area of the pictures that are being decoded.
    pub(crate) video_pixels: Arc<AtomicU64>,
    pub(crate) unnamed_count: u32,
    pub(crate) names: BTreeSet<NameKey>,
    /// Whether any instance has had a name that begins as `_x` and its kin do.
    pub(crate) has_underscored_names: bool,
    pub(crate) input: Input,
    pub(crate) controllers: Box<Controllers>,
    pub(crate) arrivals: Arrivals,
    pub(crate) keyframes: Keyframes,
    fault: Option<LimitError>,
    /// What has been done since [`Stage::take_work`].
    pub(crate) work: usize,
    // Kept so that a steady tick does not allocate.
    pub(crate) spare_notices: Vec<Vec<Notice>>,
    pub(crate) spare_ids: Vec<Vec<InstanceId>>,
    pub(crate) spare_plans: Vec<Plan>,
}

impl Stage {
    /// A stage with no movie.
    pub fn new(limits: Limits) -> Self {
        let mut scene = Scene::new(limits);
        Self {
            top: scene.add(Node::default()),
            viewport: Viewport::new(acetate_scene::Rect::EMPTY),
            scene,
            level_container: None,
            main_timeline: None,
            instances: SlotMap::with_key(),
            by_node: SecondaryMap::new(),
            timeline_children: BTreeMap::new(),
            orphans: BTreeMap::new(),
            unconstructed: Vec::new(),
            clips: Vec::new(),
            fields: Vec::new(),
            next_scroll_rects: SparseSecondaryMap::new(),
            stale_drawings: Vec::new(),
            assets: SharedAssets::default(),
            lingering: Vec::new(),
            sounds: Sounds::default(),
            video_pixels: Arc::default(),
            unnamed_count: 0,
            shows_focus: true,
            names: BTreeSet::new(),
            has_underscored_names: false,
            input: Input::default(),
            controllers: Box::default(),
            arrivals: Arrivals::new(),
            extensions: Extensions::default(),
            keyframes: Keyframes::default(),
            fault: None,
            work: 0,
            spare_notices: Vec::new(),
            spare_ids: Vec::new(),
            spare_plans: Vec::new(),
        }
    }

    /// Takes over what the host has set on another stage: its screen, fonts, controllers and speaker.
    pub fn inherit(&mut self, old: &mut Self) {
        self.viewport = Viewport { stage: self.viewport.stage, ..old.viewport };
        self.assets.fonts = std::mem::take(&mut old.assets.fonts);
        self.assets.font_libraries = std::mem::take(&mut old.assets.font_libraries);
        self.copy_controllers(old);
        self.take_speaker(old);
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

    /// The clip or button that the instance is in. A movie's scripts do not see past its root into
    /// a movie of the other language.
    pub fn parent(&self, id: InstanceId) -> Option<InstanceId> {
        let instance = self.get(id)?;
        instance.parent.filter(|&parent| self.get(parent).is_some_and(|parent| parent.model == instance.model))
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
        let instance = self.get(parent)?;
        match instance.model {
            Model::Avm1 => self.instance_at(instance.node, depth),
            Model::Avm2 => self.timeline_children.get(&(parent, depth)).copied(),
        }
    }

    /// Moves an instance to a depth, and whatever was there to the depth that it leaves.
    pub fn swap_depths(&mut self, id: InstanceId, depth: i32) {
        let Some(node) = self.get(id).filter(|instance| !instance.is_unloaded()).map(Instance::node) else { return };
        let Some(parent) = self.scene.parent(node).filter(|_| self.scene[node].depth != depth) else { return };
        self.instances[id].transformed_by_script = true;
        match self.instance_at(parent, depth) {
            Some(other) => {
                self.instances[other].transformed_by_script = true;
                self.scene.swap(node, self.instances[other].node);
            }
            None => _ = self.put_at(parent, depth, node),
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

    /// Whether the host has constructed an instance, or is doing so, and has not unloaded it.
    pub fn is_running(&self, id: InstanceId) -> bool {
        self.get(id).is_some_and(|instance| instance.life == Life::Started)
    }

    /// Makes an instance at a depth of a clip, or as a level. The host has yet to hear of it.
    pub(crate) fn create(
        &mut self,
        parent: Option<InstanceId>,
        depth: i32,
        definition: Definition,
        ratio: u16,
    ) -> Option<InstanceId> {
        let (parent_node, model) = match parent {
            Some(parent) => self.get(parent).map(|parent| (parent.node, parent.model))?,
            None => (self.levels_node()?, Model::Avm1),
        };
        let id = self.create_detached(definition, model, ratio)?;
        let is_placed = match parent.filter(|_| model == Model::Avm2) {
            Some(parent) => {
                let result = self.insert_at_depth(parent, depth, id);
                self.note_refusal(result)
            }
            None => {
                self.instances[id].parent = parent.or(self.level_container);
                self.put_at(parent_node, depth, self.instances[id].node)
            }
        };
        if !is_placed {
            self.destroy(id);
        }
        is_placed.then_some(id)
    }

    pub(crate) fn create_detached(&mut self, definition: Definition, model: Model, ratio: u16) -> Option<InstanceId> {
        if !definition.can_be_placed() || !self.has_room() {
            return None;
        }
        let scaling_grid = definition.movie.library.scaling_grid(definition.id);
        let node = self.scene.add(Node { scaling_grid, ..Node::default() });
        Some(self.add_instance(node, definition, model, ratio))
    }

    pub(crate) fn add_instance(
        &mut self,
        node: NodeId,
        definition: Definition,
        model: Model,
        ratio: u16,
    ) -> InstanceId {
        let kind = match &definition.character {
            Character::Sprite(timeline) => Kind::Clip(Clip::new(timeline.clone())),
            Character::Button(button) => Kind::Button(ButtonInstance::new(self, &definition.movie, button, model)),
            Character::EditText(tag) => Kind::Field(Box::new(FieldInstance::new(self, node, &definition, tag))),
            Character::Video(video) => Kind::Video(Box::new(VideoInstance::new(self, video))),
            _ => Kind::Artwork,
        };
        let id = self.instances.insert(Instance {
            definition,
            kind,
            transformed_by_script: false,
            tab_index: None,
            pointer: PointerRules::default(),
            is_watched: false,
            extensions: InstanceExtensions::default(),
            model,
            node,
            parent: None,
            ratio,
            placed_on: None,
            timeline_depth: None,
            orphan_number: None,
            builds_children: false,
            is_discarded: false,
            is_state_sprite: false,
            is_named_by_timeline: false,
            metadata: None,
            life: Life::Placed,
            decomposition: None,
            tilt: None,
            canvas: None,
        });
        self.by_node.insert(node, id);
        self.fields.extend(self.field(id).map(|_| id));
        self.show_artwork(id);
        id
    }

    fn has_room(&mut self) -> bool {
        let allowed = self.scene.limits().live_instances.into();
        self.fault = self.fault.or(LimitError::check("live instances", self.scene.node_count() as u64, allowed).err());
        self.fault.is_none()
    }

    /// Keeps the limit that the scene has named, if any, and says whether the change was made.
    pub(crate) fn note_refusal(&mut self, result: Result<(), TreeError>) -> bool {
        if let Err(TreeError::Limit(fault)) = result {
            self.fault = Some(fault);
        }
        result.is_ok()
    }

    /// Adds a node at its depth, within the limits.
    pub(crate) fn add_node(&mut self, parent: NodeId, node: Node) -> Option<NodeId> {
        if !self.has_room() {
            return None;
        }
        let depth = node.depth;
        let node = self.scene.add(node);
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
        self.note_refusal(result)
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
        let Some(id) = self.by_node.remove(node) else { return };
        self.forget_name(id);
        self.leave_timeline(id);
        self.unlist_orphan(id);
        if let Some(Kind::Button(button)) = self.instances.remove(id).map(|instance| instance.kind) {
            self.scene.remove(button.silhouette());
            for hidden in button.live_states().into_iter().flatten().flatten() {
                self.destroy(hidden);
            }
        }
    }

    /// The instance whose own node this is.
    pub(crate) fn instance_of(&self, node: NodeId) -> Option<InstanceId> {
        self.by_node.get(node).copied()
    }

    fn index_for(&self, parent: NodeId, depth: i32) -> usize {
        self.scene.children(parent).partition_point(|&child| self.scene[child].depth < depth)
    }

    pub(crate) fn instance_at(&self, parent: NodeId, depth: i32) -> Option<InstanceId> {
        let &node = self.scene.children(parent).get(self.index_for(parent, depth))?;
        self.by_node.get(node).copied().filter(|_| self.scene[node].depth == depth)
    }

    pub(crate) fn instances_in(&self, nodes: &[NodeId]) -> impl DoubleEndedIterator<Item = InstanceId> {
        nodes.iter().filter_map(|&node| self.by_node.get(node).copied())
    }
}
