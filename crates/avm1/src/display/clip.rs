//! `MovieClip` and `Button`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use acetate_player::price;
use acetate_scene::{BoundsKind, Rect, twips};
use acetate_stage::{Definition, Drawing, InstanceId, TIMELINE_DEPTHS};
use acetate_swf::Character;

use super::measure::{get_bounds, hit_test, map_point};
use super::{bitmap, drawing, look, on_instance, text_field};
use crate::function::Call;
use crate::heap::Obj;
use crate::library::{method, nothing};
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// The depths at which a script may put a clip.
pub const DEPTHS: RangeInclusive<i32> = -TIMELINE_DEPTHS..=2_130_690_044;
/// The depths from which it may remove one.
const REMOVABLE: RangeInclusive<i32> = 0..=2_130_690_031;

const ATTACH_PRICE: usize = 200;
/// A name up to this long is paid for with its clip.
const USUAL_NAME_LENGTH: usize = 64;

pub fn install(vm: &mut Vm) {
    let clip = vm.class("MovieClip", nothing).prototype;
    vm.numbered_methods(
        clip,
        flags::BUILT_IN,
        (900, 0),
        &[
            method("attachMovie", on_instance!(attach_movie)),
            method("swapDepths", on_instance!(swap_depths)),
            method("localToGlobal", on_instance!(|vm, id, call| map_point(vm, call, vm.core.stage.world_matrix(id)))),
            method(
                "globalToLocal",
                on_instance!(|vm, id, call| map_point(
                    vm,
                    call,
                    vm.core.stage.world_matrix(id).inverse().unwrap_or_default()
                )),
            ),
            method("hitTest", on_instance!(hit_test)),
            method("getBounds", on_instance!(|vm, id, call| get_bounds(vm, id, call, BoundsKind::WithStrokes))),
            method("getBytesTotal", on_instance!(|vm, id, _| ok(vm.byte_counts(id)[1]))),
            method("getBytesLoaded", on_instance!(|vm, id, _| ok(vm.byte_counts(id)[0]))),
            method("attachAudio", on_instance!(super::video::attach_audio)).since(6),
            method("attachVideo", nothing).since(6),
            method("getDepth", get_depth).since(6),
            method("setMask", on_instance!(set_mask)).since(6),
            method("play", on_instance!(|vm, id, _| ok(vm.set_playing(id, true)))),
            method("stop", on_instance!(|vm, id, _| ok(vm.set_playing(id, false)))),
            method("nextFrame", on_instance!(|vm, id, _| vm.step_frame(id, 1).map(Value::from))),
            method("prevFrame", on_instance!(|vm, id, _| vm.step_frame(id, -1).map(Value::from))),
            method("gotoAndPlay", |vm, call| goto(vm, call, true)),
            method("gotoAndStop", |vm, call| goto(vm, call, false)),
            method(
                "duplicateMovieClip",
                on_instance!(|vm, id, call| match call.args {
                    [] | [_] => ok(()),
                    _ => {
                        let name = call.string(vm, 0)?;
                        let depth = call.int(vm, 1)?;
                        let copy = vm.duplicate_clip(id, &name, depth, call.object(2))?;
                        ok(copy.filter(|_| vm.version() >= 6))
                    }
                }),
            ),
            method("removeMovieClip", on_instance!(|vm, id, _| ok(vm.remove_by_script(id)))),
            method(
                "startDrag",
                on_instance!(|vm, id, call| {
                    vm.start_drag(id, call.truth(vm, 0), call.args.get(1..5)).map(Value::from)
                }),
            ),
            method("stopDrag", |vm, _| ok(vm.core.stage.stop_drag())),
            method("getNextHighestDepth", on_instance!(|vm, id, _| ok(vm.core.stage.next_depth(id)))).since(7),
            method(
                "getInstanceAtDepth",
                on_instance!(|vm, id, call| {
                    let depth = call.defined(0).map(|depth| vm.int(depth)).transpose()?;
                    let child = depth.and_then(|depth| vm.core.stage.child_at(id, depth));
                    ok(child.map(|child| vm.object_for(if vm.is_artwork(child) { id } else { child })))
                }),
            )
            .since(7),
            method(
                "getSWFVersion",
                on_instance!(|vm, id, _| {
                    ok(vm
                        .movie_of(id)
                        .map(|movie| i32::from(movie.library.header().version))
                        .filter(|&it| it > 0 && vm.failed_url(id).is_none())
                        .unwrap_or(-1))
                }),
            ),
            method("attachBitmap", on_instance!(bitmap::attach)).since(8),
            method("getRect", on_instance!(|vm, id, call| get_bounds(vm, id, call, BoundsKind::EdgesOnly))).since(8),
        ],
    );
    vm.numbered_methods(
        clip,
        flags::BUILT_IN,
        (901, 0),
        &[method("createEmptyMovieClip", on_instance!(create_empty)).since(6)],
    );
    vm.numbered_methods(
        clip,
        flags::BUILT_IN,
        (104, 200),
        &[method("createTextField", on_instance!(text_field::create))],
    );
    vm.accessor(
        clip,
        "_lockroot",
        flags::BUILT_IN,
        on_instance!(|vm, id, call| {
            let locks = call.args.first().map(|value| vm.truth(value));
            ok(vm.link_mut_for(id).map(|link| {
                link.locks_root = locks.unwrap_or(link.locks_root);
                link.locks_root
            }))
        }),
    );
    drawing::install(vm, clip);

    let button = vm.class("Button", nothing).prototype;
    vm.methods(button, flags::BUILT_IN, &[method("getDepth", get_depth).since(6)]);
    for (prototype, flags) in [(clip, flags::BUILT_IN), (button, 0)] {
        vm.define(prototype, "useHandCursor", true, flags);
        vm.define(prototype, "enabled", true, flags);
        look::add_properties(vm, prototype, flags);
    }
}

impl Vm {
    pub(crate) fn set_playing(&mut self, id: InstanceId, playing: bool) {
        if let Some(clip) = self.core.stage.clip_mut(id) {
            clip.playing = playing;
        }
    }

    pub(crate) fn goto(&mut self, id: InstanceId, frame: i32, plays: bool) -> Result<()> {
        // Flash counts from 0, and so takes the least integer for the greatest.
        if frame.wrapping_sub(1) >= 0 {
            self.spend(price::GOTO)?;
            let frame = u16::try_from(frame).unwrap_or(u16::MAX);
            self.nested(|vm| Ok(acetate_stage::goto(vm, id, frame, plays)))?;
            self.core.charge_stage_work();
        }
        Ok(())
    }

    pub(crate) fn step_frame(&mut self, id: InstanceId, step: i32) -> Result<()> {
        self.set_playing(id, false);
        self.core
            .stage
            .clip(id)
            .map(|clip| i32::from(clip.frame()) + step)
            .map_or(Ok(()), |frame| self.goto(id, frame, false))
    }

    /// The loaded and the declared size of a clip's file, or of its own tags. One that could not be loaded has a size of -1.
    pub(crate) fn byte_counts(&self, id: InstanceId) -> [f64; 2] {
        if self.failed_url(id).is_some() {
            return [0.0, -1.0];
        }
        let Some(definition) = self.core.stage.get(id).map(|instance| &instance.definition) else { return [0.0; 2] };
        let header = definition.movie.library.header();
        match self.core.stage.clip(id).map(|clip| clip.timeline()) {
            Some(timeline) if timeline.last_frame() == 0 => [0.0; 2],
            Some(_) if definition.is_root() => [header.loaded_bytes, header.declared_bytes].map(f64::from),
            timeline => [timeline.map_or(0, |timeline| timeline.bytes).into(); 2],
        }
    }

    /// A linkage name counts only once its movie has reached the frame that gives it.
    fn is_exported_yet(&self, definition: &Definition, asker: InstanceId) -> bool {
        let stage = &self.core.stage;
        let is_its_root = |&id: &InstanceId| {
            stage
                .get(id)
                .is_some_and(|it| it.definition.is_root() && Arc::ptr_eq(&it.definition.movie, &definition.movie))
        };
        let root = stage.ancestry(asker).find(is_its_root).and_then(|root| stage.clip(root));
        let frame = definition.movie.library.export_frame(definition.id);
        root.zip(frame).is_none_or(|(root, frame)| frame <= root.furthest_frame().max(1))
    }

    /// Starts a clip that a script has put on the stage. Unlike a timeline's, it is constructed at once.
    pub(crate) fn start_attached(&mut self, id: InstanceId, initial: Option<Obj>) -> Result<Obj> {
        let object = self.object_for(id);
        let class = self.registered_class(id);
        let outer = self.displays.attaching.replace(id);
        acetate_stage::start(self, id);
        self.displays.attaching = outer;
        self.spend(ATTACH_PRICE)?;
        self.reserve_text(
            self.core.stage.node(id).map_or(0, |node| node.name.len().saturating_sub(USUAL_NAME_LENGTH)),
        )?;
        self.bind_fields();
        self.construct_clip(id, class, initial)?;
        Ok(object)
    }

    pub(crate) fn duplicate_clip(
        &mut self,
        source: InstanceId,
        name: &str,
        depth: i32,
        initial: Option<Obj>,
    ) -> Result<Option<Obj>> {
        let copy = DEPTHS.contains(&depth).then(|| acetate_stage::duplicate(self, source, depth, name)).flatten();
        let Some(copy) = copy else { return Ok(None) };
        self.heap.grow(self.core.stage.drawing(copy).map_or(0, Drawing::bytes));
        self.start_attached(copy, initial).map(Some)
    }

    pub(crate) fn remove_by_script(&mut self, id: InstanceId) {
        if self.core.stage.parent(id).is_some()
            && self.core.stage.node(id).is_some_and(|node| REMOVABLE.contains(&node.depth))
        {
            acetate_stage::remove(self, id);
        }
    }

    pub(crate) fn start_drag(&mut self, id: InstanceId, locks_centre: bool, edges: Option<&[Value]>) -> Result<()> {
        let edge = |value| self.number(value).map(|edge| if edge.is_finite() { twips::truncate(edge) } else { 0.0 });
        let edges = edges.unwrap_or_default().iter().map(edge).collect::<Result<Vec<_>>>()?;
        let bounds =
            edges.first_chunk().map(|&[x0, y0, x1, y1]| Rect::new(x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)));
        self.core.stage.start_drag(id, locks_centre, bounds);
        Ok(())
    }
}

pub fn get_depth(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(id) = vm.instance(call.this) else { return ok(()) };
    // Levels are numbered as a timeline's depths are.
    let offset = if vm.core.stage.parent(id).is_none() { TIMELINE_DEPTHS } else { 0 };
    ok(vm.core.stage.node(id).map(|node| node.depth.wrapping_sub(offset)))
}

fn goto(vm: &mut Vm, call: &Call<'_>, plays: bool) -> Result {
    let Some(frame) = call.args.last().filter(|_| vm.instance(call.this).is_some()) else { return ok(()) };
    let found = vm.on_timeline(call.this, vm.version(), |timeline| timeline.frame_named(frame))?;
    found.map_or(Ok(()), |(clip, frame)| vm.goto(clip, frame, plays)).map(Value::from)
}

fn attach_movie(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let symbol = call.string(vm, 0)?;
    let name = call.string(vm, 1)?;
    let depth = call.int(vm, 2)?;
    let definition = vm.movie_of(id).and_then(|movie| movie.find_symbol(&symbol));
    let definition = definition.filter(|it| matches!(it.character, Character::Sprite(_) | Character::Button(_)));
    let definition = definition.filter(|it| vm.is_exported_yet(it, id));
    let definition = definition.filter(|_| call.args.len() >= 3 && DEPTHS.contains(&depth));
    let clip = definition.and_then(|definition| acetate_stage::attach(vm, id, depth, definition, &name));
    ok(clip.map(|clip| vm.start_attached(clip, call.object(3))).transpose()?)
}

fn create_empty(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let depth = call.int(vm, 1)?;
    let definition = vm.movie_of(id).filter(|_| call.args.len() >= 2).map(|movie| movie.empty_clip());
    let clip = definition.and_then(|definition| acetate_stage::attach(vm, id, depth, definition, &name));
    ok(clip.map(|clip| vm.start_attached(clip, None)).transpose()?)
}

fn swap_depths(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let depth = match call.arg(0) {
        Value::Number(_) => Some(call.int(vm, 0)?),
        Value::Undefined | Value::Null => None,
        other => {
            let other = vm
                .instance_in(other, call.this)?
                .filter(|&other| vm.core.stage.parent(other) == vm.core.stage.parent(id));
            other.and_then(|other| vm.core.stage.node(other)).map(|node| node.depth)
        }
    };
    ok(depth.filter(|depth| DEPTHS.contains(depth)).map(|depth| vm.core.stage.swap_depths(id, depth)))
}

fn set_mask(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let mask = match call.args.first() {
        None => return ok(()),
        Some(Value::Undefined | Value::Null) => None,
        Some(mask) => {
            let start = vm.target_or_root();
            let Some(mask) = vm.instance_in(mask, start)? else { return ok(false) };
            Some(mask)
        }
    };
    // In either role, a clip layer stops being one for good.
    for id in mask.into_iter().chain([id]) {
        if let Some(node) = vm.core.stage.node_mut(id) {
            node.clip_depth = None;
        }
    }
    let [node, mask] = [Some(id), mask].map(|id| Some(vm.core.stage.get(id?)?.node()));
    if let Some(node) = node {
        vm.core.stage.scene_mut().set_mask(node, mask);
    }
    ok(true)
}
