//! The events that tell which controller, and which button.

use acetate_avm2::{NativeClass, Object, Result, Value, Vm, field};

use crate::events::{FOCUS_EVENT, Flow, KEYBOARD_EVENT, MOUSE_EVENT, new_event};

pub static MOUSE_EVENT_EX: NativeClass = NativeClass::new(
    "final class scaleform.gfx.MouseEventEx extends MouseEvent",
    &[
        field("static const LEFT_BUTTON: uint = 0"),
        field("static const RIGHT_BUTTON: uint = 1"),
        field("static const MIDDLE_BUTTON: uint = 2"),
        field("var mouseIdx: uint"),
        field("var nestingIdx: uint"),
        field("var buttonIdx: uint"),
    ],
);

pub static KEYBOARD_EVENT_EX: NativeClass = NativeClass::new(
    "final class scaleform.gfx.KeyboardEventEx extends KeyboardEvent",
    &[field("var controllerIdx: uint")],
);

pub static FOCUS_EVENT_EX: NativeClass =
    NativeClass::new("final class scaleform.gfx.FocusEventEx extends FocusEvent", &[field("var controllerIdx: uint")]);

/// Each class of Flash's, Scaleform's subclass of it, and the field in which that has the controller.
static EXTENDED: [(&NativeClass, &NativeClass, &str); 3] = [
    (&MOUSE_EVENT, &MOUSE_EVENT_EX, "mouseIdx"),
    (&KEYBOARD_EVENT, &KEYBOARD_EVENT_EX, "controllerIdx"),
    (&FOCUS_EVENT, &FOCUS_EVENT_EX, "controllerIdx"),
];

/// An event of the current controller's. With the extensions on, it is of the subclass that says so.
pub fn new_input_event(
    vm: &mut Vm,
    class: &'static NativeClass,
    kind: &str,
    flow: Flow,
    properties: &[Value],
) -> Result<Object> {
    let extended = EXTENDED.iter().find(|(plain, ..)| std::ptr::eq(*plain, class));
    let Some(&(_, subclass, name)) = extended.filter(|_| vm.core.stage.extensions.are_enabled) else {
        return new_event(vm, class, kind, flow, properties);
    };
    let event = new_event(vm, subclass, kind, flow, properties)?;
    vm.set_field(event, name, vm.core.stage.controller())?;
    Ok(event)
}
