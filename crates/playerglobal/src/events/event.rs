//! `Event`, and what its subclasses share.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};

use crate::constants::strings;

/// The slots of an event, in the order of their declarations below.
pub mod slot {
    pub const TYPE: u32 = 0;
    pub const BUBBLES: u32 = 1;
    pub const CANCELABLE: u32 = 2;
    pub const PHASE: u32 = 3;
    pub const TARGET: u32 = 4;
    pub const CURRENT_TARGET: u32 = 5;
    pub const IS_PREVENTED: u32 = 6;
    pub const IS_STOPPED: u32 = 7;
    pub const IS_STOPPED_AT_ONCE: u32 = 8;
}

/// `type`, `bubbles` and `cancelable` come first in every constructor.
const COMMON_PARAMETERS: usize = 3;

pub static EVENT: NativeClass = NativeClass::new(
    "class flash.events.Event",
    &[
        field("readonly type: String"),
        field("readonly bubbles: Boolean"),
        field("readonly cancelable: Boolean"),
        field("readonly eventPhase: uint = 2"),
        field("readonly target: Object"),
        field("readonly currentTarget: Object"),
        field("private var isPrevented: Boolean"),
        field("private var isStopped: Boolean"),
        field("private var isStoppedAtOnce: Boolean"),
        native("new(type: String, bubbles: Boolean = false, cancelable: Boolean = false)", |vm, this, args| {
            fill(vm, this, args, &[])
        }),
        native("clone(): Event", |vm, this, _| copy(vm, this, &EVENT, &[])),
        native("toString(): String", |vm, this, _| describe(vm, this, "Event", &[])),
        native("formatToString(className: String, ...names): String", |vm, this, args| {
            let class_name = vm.to_text(args.value(0))?;
            let name = |&name: &Value| if name.is_nullish() { Ok("null".into()) } else { vm.to_text(name) };
            let names = args.rest().iter().map(name).collect::<Result<Vec<_>>>()?;
            format(vm, this, &class_name, names.iter().map(String::as_str))
        }),
        native("isDefaultPrevented(): Boolean", |vm, this, _| Ok(vm.slot(this, slot::IS_PREVENTED))),
        native("preventDefault(): void", |vm, this, _| {
            vm.set_slot(this, slot::IS_PREVENTED, vm.slot(this, slot::CANCELABLE)).map(Value::from)
        }),
        native("stopPropagation(): void", |vm, this, _| vm.set_slot(this, slot::IS_STOPPED, true).map(Value::from)),
        native("stopImmediatePropagation(): void", |vm, this, _| {
            vm.set_slot(this, slot::IS_STOPPED, true)?;
            vm.set_slot(this, slot::IS_STOPPED_AT_ONCE, true).map(Value::from)
        }),
    ],
)
.and(strings! {
    ACTIVATE = "activate", ADDED = "added", ADDED_TO_STAGE = "addedToStage",
    BROWSER_ZOOM_CHANGE = "browserZoomChange", CANCEL = "cancel", CHANGE = "change",
    CLEAR = "clear", CLOSE = "close",
    COMPLETE = "complete", CONNECT = "connect", CONTEXT3D_CREATE = "context3DCreate", COPY = "copy", CUT = "cut",
    DEACTIVATE = "deactivate", ENTER_FRAME = "enterFrame", EXIT_FRAME = "exitFrame",
    FRAME_CONSTRUCTED = "frameConstructed", FRAME_LABEL = "frameLabel", FULLSCREEN = "fullScreen", ID3 = "id3",
    INIT = "init", MOUSE_LEAVE = "mouseLeave", OPEN = "open", PASTE = "paste", REMOVED = "removed",
    REMOVED_FROM_STAGE = "removedFromStage", RENDER = "render", RESIZE = "resize", SCROLL = "scroll",
    SELECT = "select", SELECT_ALL = "selectAll", SOUND_COMPLETE = "soundComplete", SUSPEND = "suspend",
    TAB_CHILDREN_CHANGE = "tabChildrenChange", TAB_ENABLED_CHANGE = "tabEnabledChange",
    TAB_INDEX_CHANGE = "tabIndexChange", TEXT_INTERACTION_MODE_CHANGE = "textInteractionModeChange",
    TEXTURE_READY = "textureReady", UNLOAD = "unload", VIDEO_FRAME = "videoFrame",
})
.since(
    17,
    &[strings! { CHANNEL_MESSAGE = "channelMessage", CHANNEL_STATE = "channelState", WORKER_STATE = "workerState" }],
);

pub static EVENT_PHASE: NativeClass = NativeClass::new(
    "final class flash.events.EventPhase",
    &[
        field("static const CAPTURING_PHASE: uint = 1"),
        field("static const AT_TARGET: uint = 2"),
        field("static const BUBBLING_PHASE: uint = 3"),
    ],
);

/// An event that the player sends. `properties` are the constructor's arguments after `cancelable`.
pub fn new_event(
    vm: &mut Vm,
    class: &'static NativeClass,
    kind: &str,
    flow: Flow,
    properties: &[Value],
) -> Result<Object> {
    let common = [vm.intern(kind).into(), (flow != Flow::Direct).into(), (flow == Flow::Cancelable).into()];
    vm.construct_native(class, &[&common, properties].concat())
}

/// How far an event goes, and whether a listener can stop what it announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It ends at its target.
    Direct,
    Bubbling,
    /// It bubbles too.
    Cancelable,
}

/// A constructor that keeps its arguments after `cancelable` in these fields.
pub fn fill(vm: &mut Vm, this: Object, args: &Args, fields: &[&str]) -> Result<Value> {
    for (index, slot) in [slot::TYPE, slot::BUBBLES, slot::CANCELABLE].into_iter().enumerate() {
        vm.set_slot(this, slot, args.value(index))?;
    }
    for (name, index) in fields.iter().zip(COMMON_PARAMETERS..) {
        vm.set_field(this, name, args.value(index))?;
    }
    Ok(Value::UNDEFINED)
}

/// A `clone` that calls the constructor of `class` with these properties after `cancelable`.
pub fn copy(vm: &mut Vm, this: Object, class: &'static NativeClass, properties: &[&str]) -> Result<Value> {
    let names = ["type", "bubbles", "cancelable"].iter().chain(properties);
    let arguments = names.map(|name| vm.get(this, name)).collect::<Result<Vec<_>>>()?;
    vm.construct_native(class, &arguments).map(Value::from)
}

/// A `toString` that shows these properties after those of every event.
pub fn describe(vm: &mut Vm, this: Object, class_name: &str, properties: &[&str]) -> Result<Value> {
    let names = ["type", "bubbles", "cancelable", "eventPhase"].iter().chain(properties);
    format(vm, this, class_name, names.copied())
}

fn format<'a>(vm: &mut Vm, this: Object, class_name: &str, names: impl Iterator<Item = &'a str>) -> Result<Value> {
    let mut text = format!("[{class_name}");
    for name in names {
        let value = vm.get(this, name)?;
        let quote = if value.as_string().is_some() { "\"" } else { "" };
        let value = vm.to_text(value)?;
        vm.reserve(value.len())?;
        text += &format!(" {name}={quote}{value}{quote}");
    }
    Ok(vm.string(text + "]"))
}
