//! `Sprite`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};
use acetate_scene::Rect;
use acetate_stage::InstanceId;

use super::interactive::{Interactivity, switch};
use super::links::{instance, object_of};
use super::object::read;
use crate::engine::with_stage;
use crate::{geom, graphics, media};

pub static SPRITE: NativeClass = NativeClass::new(
    "class flash.display.Sprite extends DisplayObjectContainer",
    &[
        native("new()", construct_children),
        native("get graphics(): Graphics", |vm, this, _| graphics::graphics_of(vm, this)),
        media::GET_SOUND_TRANSFORM,
        media::SET_SOUND_TRANSFORM,
        native("get buttonMode(): Boolean", |vm, this, _| Ok(vm.state_mut::<Interactivity>(this).button_mode.into())),
        native("set buttonMode(value: Boolean): void", |vm, this, args| {
            vm.state_mut::<Interactivity>(this).button_mode = args.bool(0);
            Ok(Value::UNDEFINED)
        }),
        switch!(get "useHandCursor", hand_cursor, true),
        switch!(set "useHandCursor", hand_cursor),
        native("get hitArea(): Sprite", |vm, this, _| {
            let id = instance(vm, this)?;
            Ok(vm.core.stage.get(id).and_then(|instance| object_of(vm, instance.pointer.hit_area?)).into())
        }),
        native("set hitArea(value: Sprite): void", |vm, this, args| {
            let area = args.object(0).map(|area| instance(vm, area)).transpose()?;
            read(vm, this, |stage, id| _ = stage.get_mut(id).map(|instance| instance.pointer.hit_area = area))
        }),
        native("startDrag(lockCenter: Boolean = false, bounds: Rectangle = null): void", start_drag),
        native("stopDrag(): void", |vm, _, _| {
            vm.core.stage.stop_drag();
            Ok(Value::UNDEFINED)
        }),
        native("get dropTarget(): DisplayObject", |vm, this, _| {
            let id = instance(vm, this)?;
            Ok(vm.core.stage.drop_target(id).and_then(|target| object_of(vm, target)).into())
        }),
        native(
            "startTouchDrag(touchPointID: int, lockCenter: Boolean = false, bounds: Rectangle = null): void",
            |vm, _, _| {
                vm.core.unsupported("touch input");
                Ok(Value::UNDEFINED)
            },
        ),
        native("stopTouchDrag(touchPointID: int): void", |vm, _, _| {
            vm.core.unsupported("touch input");
            Ok(Value::UNDEFINED)
        }),
    ],
);

/// What the timeline has placed is constructed inside `super()`, and so is there for the rest of a subclass's constructor.
fn construct_children(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    with_stage(vm, |host| acetate_stage::construct_children(host, id)).map(Value::from)
}

/// Whether a sprite acts as a button.
pub fn is_in_button_mode(vm: &Vm, id: InstanceId) -> bool {
    object_of(vm, id).and_then(|object| vm.state::<Interactivity>(object)).is_some_and(|set| set.button_mode)
}

fn start_drag(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let bounds = args.object(1).map(|bounds| geom::rect_of(vm, bounds)).transpose()?;
    // A negative size gives the same box from its other corner.
    let bounds = bounds.map(|Rect { left, top, right, bottom }| {
        Rect::new(left.min(right), top.min(bottom), left.max(right), top.max(bottom))
    });
    read(vm, this, |stage, id| stage.start_drag(id, args.bool(0), bounds))
}
