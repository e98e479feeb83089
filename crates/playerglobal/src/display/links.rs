//! Which object stands for which instance, and how long the two live.
//!
//! From any object of a tree a script can reach all the others, so a tree lives or dies as a whole.
//! The stage's tree always lives. An orphan's lives while any of its objects is marked, and is
//! destroyed along with them.

use acetate_avm2::{Class, Object, Result, Shared, State, Tracer, Vm};
use acetate_player::{Core, price};
use acetate_stage::{Definition, InstanceId, Stage};
use acetate_swf::Character;
use slotmap::SecondaryMap;

use super::button::SIMPLE_BUTTON;
use super::container::DISPLAY_OBJECT_CONTAINER;
use super::movie_clip::MOVIE_CLIP;
use crate::symbols;

/// About what an instance takes on the stage, with its node and its entries in the indices.
const INSTANCE_BYTES: usize = 800;

/// The size of `new TextField()`.
const FIELD_SIDE: f64 = 100.0;

/// What every display object has.
pub struct DisplayState {
    instance: InstanceId,
    /// On the root of a movie, its `LoaderInfo`.
    pub loader_info: Option<Object>,
}

impl State for DisplayState {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.loader_info);
    }

    fn heap_bytes(&self) -> usize {
        INSTANCE_BYTES
    }
}

#[derive(Default)]
pub(super) struct Links {
    objects: SecondaryMap<InstanceId, Object>,
    /// The instance that the object being allocated is for, when that is not to get a new one.
    adopting: Option<InstanceId>,
    pub stage: InstanceId,
}

impl Links {
    fn mark_tree(&self, stage: &Stage, id: InstanceId, tracer: &mut Tracer) {
        let Some(instance) = stage.get(id) else { return };
        let mask = stage.scene().mask(instance.node()).and_then(|mask| stage.owner(mask));
        for held in [Some(id), mask, instance.pointer.hit_area].into_iter().flatten() {
            tracer.mark(self.objects.get(held).copied());
        }
        for member in stage.members(id) {
            self.mark_tree(stage, member, tracer);
        }
    }

    fn is_any_marked(&self, stage: &Stage, id: InstanceId, tracer: &Tracer) -> bool {
        self.objects.get(id).is_some_and(|&object| tracer.is_marked(object))
            || stage.members(id).any(|member| self.is_any_marked(stage, member, tracer))
    }
}

impl Shared for Links {
    fn trace(&self, core: &Core, tracer: &mut Tracer) {
        for root in [Some(self.stage), core.stage.focus(), core.stage.dragged()].into_iter().flatten() {
            self.mark_tree(&core.stage, root, tracer);
        }
    }

    fn trace_dependents(&self, core: &Core, tracer: &mut Tracer) {
        for orphan in core.stage.orphans() {
            if self.is_any_marked(&core.stage, orphan, tracer) {
                self.mark_tree(&core.stage, orphan, tracer);
            }
        }
    }

    fn forget_dead(&mut self, core: &mut Core, tracer: &Tracer) {
        // An orphan without an object is a loaded movie that has yet to be constructed.
        let is_dead = |&orphan: &InstanceId| self.objects.get(orphan).is_some_and(|&object| !tracer.is_marked(object));
        for orphan in core.stage.orphans().filter(is_dead).collect::<Vec<_>>() {
            core.stage.destroy_orphan(orphan);
        }
        self.objects.retain(|_, object| tracer.is_marked(*object));
    }
}

/// Gives a new display object its instance: that of its class's symbol, or an empty one of its kind.
pub(super) fn allocate(vm: &mut Vm, object: Object) -> Result<()> {
    let instance = match vm.shared::<Links>().adopting.take() {
        Some(instance) => instance,
        None => create_instance(vm, object)?,
    };
    vm.set_state(object, DisplayState { instance, loader_info: None });
    vm.shared::<Links>().objects.insert(instance, object);
    // A `Sprite` stays on its symbol's first frame. Flash's own components keep their skins on the second.
    if !vm.is_instance(object, &MOVIE_CLIP)
        && let Some(clip) = vm.core.stage.clip_mut(instance)
    {
        clip.playing = false;
    }
    vm.core.budget.charge(price::INSTANCE);
    vm.reserve(INSTANCE_BYTES)
}

fn create_instance(vm: &mut Vm, object: Object) -> Result<InstanceId> {
    let linked = symbols::definition_of(vm, object).filter(Definition::can_be_placed);
    // A `Shape` that a script makes is empty, though its class be linked to artwork.
    let linked = linked.filter(|definition| !matches!(definition.character, Character::Graphic(_)));
    let definition = linked.map_or_else(|| blank_definition(vm, object), Ok)?;
    let Some(instance) = vm.core.stage.create_orphan(definition) else {
        return Err(vm.core.stage.take_fault().map_or_else(|| vm.plain_error(2021, &[]), Into::into));
    };
    vm.core.stage.begin_construction(instance);
    vm.core.stage.skip_next_frame(instance);
    Ok(instance)
}

fn blank_definition(vm: &mut Vm, object: Object) -> Result<Definition> {
    let movie = symbols::caller_movie(vm);
    let class = vm.class_of(object);
    let base = vm.ancestors(class).find(|&base| vm.class_unit(base).is_none()).unwrap_or(class);
    match vm.local_class_name(base).as_str() {
        "DisplayObject"
        | "InteractiveObject"
        | "DisplayObjectContainer"
        | "Stage"
        | "MorphShape"
        | "StaticText"
        | "AVM1Movie" => Err(vm.cannot_instantiate(class)),
        "Video" => Ok(movie.empty_video()),
        "TextField" => Ok(movie.empty_field(FIELD_SIDE, FIELD_SIDE)),
        _ if vm.is_instance(object, &DISPLAY_OBJECT_CONTAINER) => Ok(movie.empty_clip()),
        _ if vm.is_instance(object, &SIMPLE_BUTTON) => Ok(movie.empty_button()),
        _ => Ok(movie.empty_shape()),
    }
}

/// Makes the object of an instance that is already there. Its constructor has yet to run.
pub fn adopt(vm: &mut Vm, class: Class, id: InstanceId) -> Result<Object> {
    vm.shared::<Links>().adopting = Some(id);
    let object = vm.allocate(class);
    vm.shared::<Links>().adopting = None;
    object
}

/// The instance of a display object.
#[inline]
pub fn instance(vm: &mut Vm, object: Object) -> Result<InstanceId> {
    instance_if_any(vm, object).ok_or_else(|| vm.argument_error(2004, &[]))
}

/// The instance of an object that may be no display object.
#[inline]
pub fn instance_if_any(vm: &Vm, object: Object) -> Option<InstanceId> {
    Some(vm.state::<DisplayState>(object)?.instance)
}

/// An instance's object. It has none until its turn comes to be constructed.
pub fn object_of(vm: &Vm, id: InstanceId) -> Option<Object> {
    vm.existing_shared::<Links>()?.objects.get(id).copied()
}

/// The container that scripts see an instance in. They do not see the button around a state.
pub(super) fn parent_of(vm: &Vm, id: InstanceId) -> Option<InstanceId> {
    vm.core.stage.parent(id).filter(|&parent| vm.core.stage.button(parent).is_none())
}

/// The objects that an event passes on its way to a display object, innermost first. Anything else has none.
pub fn ancestors(vm: &Vm, object: Object) -> impl Iterator<Item = Object> {
    instance_if_any(vm, object).into_iter().flat_map(|id| lineage(vm, id).skip(1)).filter_map(|id| object_of(vm, id))
}

/// An instance and those around it. A state that does not show has nothing around it.
fn lineage(vm: &Vm, id: InstanceId) -> impl Iterator<Item = InstanceId> {
    let stage = &vm.core.stage;
    std::iter::successors(Some(id), |&id| stage.parent(id).filter(|_| !stage.is_hidden_state(id)))
}

/// The nearest root of a movie, from an instance upwards. The stage is one too.
pub fn root_of(vm: &Vm, id: InstanceId) -> Option<Object> {
    let is_root = |&object: &Object| vm.state::<DisplayState>(object).is_some_and(|state| state.loader_info.is_some());
    lineage(vm, id).filter_map(|id| object_of(vm, id)).find(is_root)
}
