//! `MouseEvent`.

use acetate_avm2::{Member, Object, Result, Value, Vm, field, native};
use acetate_scene::Point;
use acetate_stage::Axis;

use super::classes::{UPDATE_AFTER_EVENT, event_class};
use super::event::slot;
use crate::display;

event_class! {
    MOUSE_EVENT: MouseEvent extends Event, bubbles true, cancelable false;
    types {
        CLICK = "click", CONTEXT_MENU = "contextMenu", DOUBLE_CLICK = "doubleClick", MIDDLE_CLICK = "middleClick",
        MIDDLE_MOUSE_DOWN = "middleMouseDown", MIDDLE_MOUSE_UP = "middleMouseUp", MOUSE_DOWN = "mouseDown",
        MOUSE_MOVE = "mouseMove", MOUSE_OUT = "mouseOut", MOUSE_OVER = "mouseOver", MOUSE_UP = "mouseUp",
        MOUSE_WHEEL = "mouseWheel", RELEASE_OUTSIDE = "releaseOutside", RIGHT_CLICK = "rightClick",
        RIGHT_MOUSE_DOWN = "rightMouseDown", RIGHT_MOUSE_UP = "rightMouseUp", ROLL_OUT = "rollOut",
        ROLL_OVER = "rollOver",
    }
    properties {
        property localX: "Number = NaN", property localY: "Number = NaN",
        property relatedObject: "InteractiveObject = null", property ctrlKey: "Boolean = false",
        property altKey: "Boolean = false", property shiftKey: "Boolean = false",
        property buttonDown: "Boolean = false", property delta: "int = 0",
    }
    shows [
        "localX", "localY", "stageX", "stageY", "relatedObject", "ctrlKey", "altKey", "shiftKey", "buttonDown", "delta",
    ];
    more &[
        field("property isRelatedObjectInaccessible: Boolean"),
        field("property movementX: Number = 0"),
        field("property movementY: Number = 0"),
        STAGE_X,
        STAGE_Y,
        UPDATE_AFTER_EVENT,
    ];
}

pub(super) const STAGE_X: Member = native("get stageX(): Number", |vm, this, _| stage_coordinate(vm, this, Axis::X));
pub(super) const STAGE_Y: Member = native("get stageY(): Number", |vm, this, _| stage_coordinate(vm, this, Axis::Y));

/// It is worked out from the local point whenever it is read, so it follows a target that moves.
fn stage_coordinate(vm: &mut Vm, event: Object, axis: Axis) -> Result<Value> {
    let [x, y] = ["localX", "localY"].map(|name| vm.field(event, name).as_number().unwrap_or(f64::NAN));
    if x.is_nan() || y.is_nan() {
        return Ok(Value::NAN);
    }
    let target = vm.slot(event, slot::TARGET).as_object().and_then(|target| display::instance_if_any(vm, target));
    Ok(target.map_or(0.0, |target| axis.of(display::local_to_global(vm, target, Point::new(x, y)))).into())
}
