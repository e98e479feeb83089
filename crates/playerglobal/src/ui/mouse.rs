//! `Mouse`, and `Multitouch`, which says that there is no touch screen.

use acetate_avm2::{NativeClass, Shared, Value, field, native};
use acetate_stage::Cursor;

use crate::constants::{constants_class, name_of, one_of};
use crate::inert::inert;

/// `auto` leaves it to what is under the pointer. The host has no open hand, so `hand` points too.
const CURSORS: [(&str, Option<Cursor>); 5] = [
    ("auto", None),
    ("arrow", Some(Cursor::Arrow)),
    ("button", Some(Cursor::Hand)),
    ("hand", Some(Cursor::Hand)),
    ("ibeam", Some(Cursor::Text)),
];

/// The name that `Mouse.cursor` was set to.
#[derive(Default)]
struct CursorName(Option<String>);

impl Shared for CursorName {}

pub static MOUSE: NativeClass = NativeClass::new(
    "final class flash.ui.Mouse",
    &[
        field("static readonly supportsCursor: Boolean = true"),
        field("static readonly supportsNativeCursor: Boolean"),
        native("static hide(): void", |vm, _, _| {
            vm.core.hides_pointer = true;
            Ok(Value::UNDEFINED)
        }),
        native("static show(): void", |vm, _, _| {
            vm.core.hides_pointer = false;
            Ok(Value::UNDEFINED)
        }),
        native("static get cursor(): String", |vm, _, _| {
            let name = vm.shared::<CursorName>().0.clone();
            Ok(vm.string(name.unwrap_or_else(|| name_of(&CURSORS, None).into())))
        }),
        native("static set cursor(value: String): void", |vm, _, args| {
            vm.core.forced_cursor = one_of(vm, args.string(0), "cursor", &CURSORS)?;
            vm.shared::<CursorName>().0 = Some(vm.to_text(args.value(0))?);
            Ok(Value::UNDEFINED)
        }),
        inert("static registerCursor(name: String, cursor: MouseCursorData): void"),
        inert("static unregisterCursor(name: String): void"),
    ],
);

pub static MOUSE_CURSOR: NativeClass = constants_class!("flash.ui.MouseCursor" {
    ARROW = "arrow", AUTO = "auto", BUTTON = "button", HAND = "hand", IBEAM = "ibeam",
});

pub static MOUSE_CURSOR_DATA: NativeClass = NativeClass::new(
    "final class flash.ui.MouseCursorData",
    &[
        field("property data: Vector.<BitmapData>"),
        field("property frameRate: Number = 0"),
        field("property hotSpot: Point"),
    ],
);

pub static MULTITOUCH: NativeClass = NativeClass::new(
    "final class flash.ui.Multitouch",
    &[
        field("static property inputMode: String = 'none'"),
        field("static property mapTouchToMouse: Boolean = true"),
        field("static readonly maxTouchPoints: int"),
        field("static readonly supportedGestures: Vector.<String>"),
        field("static readonly supportsGestureEvents: Boolean"),
        field("static readonly supportsTouchEvents: Boolean"),
    ],
);

pub static MULTITOUCH_INPUT_MODE: NativeClass =
    constants_class!("flash.ui.MultitouchInputMode" { GESTURE = "gesture", NONE = "none", TOUCH_POINT = "touchPoint" });
