//! `DisplayObjectContainer`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};
use acetate_scene::TreeError;
use acetate_stage::InstanceId;

use super::interactive::{Interactivity, switch};
use super::lifecycle::{announce_addition, announce_removal};
use super::links::{instance, object_of, parent_of};
use super::object::read;
use crate::events::emit_bubbling;
use crate::geom;
use crate::text::TEXT_SNAPSHOT;

/// From this version on, a movie of ActionScript 1 or 2 cannot be taken out of its loader.
const GUESTS_STAY_PUT_SINCE: u8 = 10;

pub static DISPLAY_OBJECT_CONTAINER: NativeClass = NativeClass::new(
    "abstract class flash.display.DisplayObjectContainer extends InteractiveObject",
    &[
        native("get numChildren(): int", |vm, this, _| read(vm, this, |stage, id| stage.child_count(id))),
        native("addChild(child: DisplayObject): DisplayObject", |vm, this, args| add(vm, this, args, None)),
        native("addChildAt(child: DisplayObject, index: int): DisplayObject", |vm, this, args| {
            add(vm, this, args, Some(args.int(1)))
        }),
        native("removeChild(child: DisplayObject): DisplayObject", |vm, this, args| {
            let child = own_child(vm, this, args.object(0))?;
            remove_child(vm, child).map(|()| args.value(0))
        }),
        native("removeChildAt(index: int): DisplayObject", |vm, this, args| {
            let child = child_at(vm, this, args.int(0))?;
            let object = object_of(vm, child);
            remove_child(vm, child).map(|()| object.into())
        }),
        native("removeChildren(beginIndex: int = 0, endIndex: int = 2147483647): void", remove_children),
        native("getChildAt(index: int): DisplayObject", |vm, this, args| {
            child_at(vm, this, args.int(0)).map(|child| object_of(vm, child).into())
        }),
        native("getChildByName(name: String): DisplayObject", |vm, this, args| {
            let id = instance(vm, this)?;
            let name = vm.non_null(args.string(0), "name")?;
            let name = vm.text(name);
            let child = vm.core.stage.child_named(id, &name, |other| other == name);
            Ok(child.and_then(|child| object_of(vm, child)).into())
        }),
        native("getChildIndex(child: DisplayObject): int", |vm, this, args| {
            own_child(vm, this, args.object(0)).map(|child| vm.core.stage.child_index(child).into())
        }),
        native("setChildIndex(child: DisplayObject, index: int): void", |vm, this, args| {
            vm.non_null(args.object(0), "child")?;
            child_at(vm, this, args.int(1))?;
            let child = own_child(vm, this, args.object(0))?;
            let id = instance(vm, this)?;
            insert(vm, id, args.int(1) as usize, child).map(Value::from)
        }),
        native("swapChildren(child1: DisplayObject, child2: DisplayObject): void", |vm, this, args| {
            let first = own_child(vm, this, args.object(0))?;
            let second = own_child(vm, this, args.object(1))?;
            vm.core.stage.swap_children(first, second);
            Ok(Value::UNDEFINED)
        }),
        native("swapChildrenAt(index1: int, index2: int): void", |vm, this, args| {
            let first = child_at(vm, this, args.int(0))?;
            let second = child_at(vm, this, args.int(1))?;
            vm.core.stage.swap_children(first, second);
            Ok(Value::UNDEFINED)
        }),
        native("contains(child: DisplayObject): Boolean", |vm, this, args| {
            let child = vm.non_null(args.object(0), "child")?;
            let child = instance(vm, child)?;
            read(vm, this, |stage, id| stage.ancestry(child).any(|around| around == id))
        }),
        native("getObjectsUnderPoint(point: Point): Array", objects_under_point),
        native("areInaccessibleObjectsUnderPoint(point: Point): Boolean", |_, _, _| Ok(Value::FALSE)),
        native("stopAllMovieClips(): void", |vm, this, _| {
            let id = instance(vm, this)?;
            stop_all_clips(vm, id).map(Value::from)
        }),
        native("get mouseChildren(): Boolean", |vm, this, _| {
            read(vm, this, |stage, id| stage.get(id).is_some_and(|instance| instance.pointer.children))
        }),
        native("set mouseChildren(enable: Boolean): void", |vm, this, args| {
            read(vm, this, |stage, id| _ = stage.get_mut(id).map(|instance| instance.pointer.children = args.bool(0)))
        }),
        switch!(get "tabChildren", tab_children, true),
        native("set tabChildren(enable: Boolean): void", |vm, this, args| {
            let old = vm.state_mut::<Interactivity>(this).tab_children.replace(args.bool(0));
            if old.unwrap_or(true) != args.bool(0) {
                emit_bubbling(vm, this, "tabChildrenChange")?;
            }
            Ok(Value::UNDEFINED)
        }),
        native("get textSnapshot(): TextSnapshot", |vm, this, _| {
            let class = vm.class(&TEXT_SNAPSHOT);
            let snapshot = vm.allocate(class)?;
            vm.set_field(snapshot, "container", this).map(|()| snapshot.into())
        }),
    ],
);

fn out_of_bounds(vm: &mut Vm) -> acetate_avm2::Error {
    vm.range_error(2006, &[])
}

fn child_at(vm: &mut Vm, this: Object, index: i32) -> Result<InstanceId> {
    let id = instance(vm, this)?;
    usize::try_from(index).ok().and_then(|index| vm.core.stage.child(id, index)).ok_or_else(|| out_of_bounds(vm))
}

fn own_child(vm: &mut Vm, this: Object, child: Option<Object>) -> Result<InstanceId> {
    let child = vm.non_null(child, "child")?;
    let child = instance(vm, child)?;
    if parent_of(vm, child) == Some(instance(vm, this)?) { Ok(child) } else { Err(vm.argument_error(2025, &[])) }
}

fn add(vm: &mut Vm, this: Object, args: &Args, index: Option<i32>) -> Result<Value> {
    let id = instance(vm, this)?;
    let child = vm.non_null(args.object(0), "child")?;
    let child = instance(vm, child)?;
    let count = vm.core.stage.child_count(id);
    let index = index.map_or(Some(count), |index| usize::try_from(index).ok());
    let index = index.filter(|&index| index <= count).ok_or_else(|| out_of_bounds(vm))?;
    let is_guest = args.object(0).is_some_and(|child| vm.is_instance(child, &super::AVM1_MOVIE));
    if is_guest && vm.swf_version() >= GUESTS_STAY_PUT_SINCE {
        return Err(vm.argument_error(2180, &[]));
    }
    add_child(vm, id, index, child).map(|()| args.value(0))
}

/// Puts an instance in a container, with the events of leaving its old one and of arriving.
pub fn add_child(vm: &mut Vm, parent: InstanceId, index: usize, child: InstanceId) -> Result<()> {
    if child == parent {
        return Err(vm.argument_error(2024, &[]));
    }
    if vm.core.stage.containers(parent).any(|around| around == child) {
        return Err(vm.argument_error(2150, &[]));
    }
    if child == super::stage_instance(vm) {
        return Err(vm.argument_error(3783, &[]));
    }
    if vm.core.stage.parent(child) == Some(parent) {
        return insert(vm, parent, index, child);
    }
    remove_child(vm, child)?;
    insert(vm, parent, index, child)?;
    announce_addition(vm, child)
}

fn insert(vm: &mut Vm, parent: InstanceId, index: usize, child: InstanceId) -> Result<()> {
    vm.spend_on_bulk(vm.core.stage.child_count(parent).saturating_sub(index).min(index))?;
    match vm.core.stage.insert_child(parent, index, child) {
        Ok(()) | Err(TreeError::Removed) => Ok(()),
        Err(TreeError::Cycle) => Err(vm.argument_error(2150, &[])),
        Err(TreeError::Limit(limit)) => Err(limit.into()),
    }
}

/// Takes an instance out of its container, if it has one, with the events of leaving.
pub fn remove_child(vm: &mut Vm, child: InstanceId) -> Result<()> {
    let Some(parent) = parent_of(vm, child) else { return Ok(()) };
    announce_removal(vm, child)?;
    // A listener may have moved it elsewhere already.
    if parent_of(vm, child) == Some(parent) {
        vm.core.stage.detach(child);
    }
    Ok(())
}

fn remove_children(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let count = vm.core.stage.child_count(id) as i32;
    let first = args.int(0);
    let is_open_ended = args.int(1) == i32::MAX;
    let last = if is_open_ended { count - 1 } else { args.int(1) };
    if first < 0 || !is_open_ended && (first > last || last >= count) {
        return Err(out_of_bounds(vm));
    }
    let children = vm.core.stage.children(id).take((last + 1) as usize).skip(first as usize);
    for child in children.collect::<Vec<_>>() {
        if parent_of(vm, child) == Some(id) {
            remove_child(vm, child)?;
        }
    }
    Ok(Value::UNDEFINED)
}

fn objects_under_point(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let point = vm.non_null(args.object(0), "point")?;
    let point = geom::point_of(vm, point)?;
    let mut found = Vec::new();
    vm.core.stage.refresh_subtree(id);
    vm.core.stage.instances_under(id, point, &mut found);
    vm.core.charge_stage_work();
    let objects: Vec<_> = found.into_iter().filter_map(|id| object_of(vm, id)).map(Value::from).collect();
    Ok(vm.new_array(objects).into())
}

/// Stops a clip and all inside it.
pub fn stop_all_clips(vm: &mut Vm, id: InstanceId) -> Result<()> {
    let mut pending = vec![id];
    while let Some(id) = pending.pop() {
        vm.spend(1)?;
        if let Some(clip) = vm.core.stage.clip_mut(id) {
            clip.playing = false;
        }
        pending.extend(vm.core.stage.children(id));
    }
    Ok(())
}
