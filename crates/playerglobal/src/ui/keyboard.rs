//! `Keyboard` and its codes.

use acetate_avm2::{NativeClass, Value, field, native};
use acetate_stage::key;

use crate::constants::{constants_class, numbers};

const NUM_LOCK: u8 = 144;

pub static KEYBOARD: NativeClass = NativeClass::new(
    "final class flash.ui.Keyboard",
    &[
        field("static readonly hasVirtualKeyboard: Boolean"),
        field("static readonly physicalKeyboardType: String = 'alphanumeric'"),
        native("static get capsLock(): Boolean", |vm, _, _| Ok(vm.core.keyboard.is_toggled(key::CAPS_LOCK).into())),
        native("static get numLock(): Boolean", |vm, _, _| Ok(vm.core.keyboard.is_toggled(NUM_LOCK).into())),
        native("static isAccessible(): Boolean", |_, _, _| Ok(Value::TRUE)),
    ],
)
.and(numbers! {
    A = 65, B = 66, C = 67, D = 68, E = 69, F = 70, G = 71, H = 72, I = 73, J = 74, K = 75, L = 76, M = 77, N = 78,
    O = 79, P = 80, Q = 81, R = 82, S = 83, T = 84, U = 85, V = 86, W = 87, X = 88, Y = 89, Z = 90, NUMBER_0 = 48,
    NUMBER_1 = 49, NUMBER_2 = 50, NUMBER_3 = 51, NUMBER_4 = 52, NUMBER_5 = 53, NUMBER_6 = 54, NUMBER_7 = 55,
    NUMBER_8 = 56, NUMBER_9 = 57, NUMPAD_0 = 96, NUMPAD_1 = 97, NUMPAD_2 = 98, NUMPAD_3 = 99, NUMPAD_4 = 100,
    NUMPAD_5 = 101, NUMPAD_6 = 102, NUMPAD_7 = 103, NUMPAD_8 = 104, NUMPAD_9 = 105, F1 = 112, F2 = 113, F3 = 114,
    F4 = 115, F5 = 116, F6 = 117, F7 = 118, F8 = 119, F9 = 120, F10 = 121, F11 = 122, F12 = 123, F13 = 124, F14 = 125,
    F15 = 126, ALTERNATE = 18, BACKQUOTE = 192, BACKSLASH = 220, BACKSPACE = 8, CAPS_LOCK = 20, COMMA = 188,
    COMMAND = 15, CONTROL = 17, DELETE = 46, DOWN = 40, END = 35, ENTER = 13, EQUAL = 187, ESCAPE = 27, HOME = 36,
    INSERT = 45, LEFT = 37, LEFTBRACKET = 219, MINUS = 189, NUMPAD = 21, NUMPAD_ADD = 107, NUMPAD_DECIMAL = 110,
    NUMPAD_DIVIDE = 111, NUMPAD_ENTER = 108, NUMPAD_MULTIPLY = 106, NUMPAD_SUBTRACT = 109, PAGE_DOWN = 34,
    PAGE_UP = 33, PERIOD = 190, QUOTE = 222, RIGHT = 39, RIGHTBRACKET = 221, SEMICOLON = 186, SHIFT = 16, SLASH = 191,
    SPACE = 32, TAB = 9, UP = 38, RED = 0x1000000, GREEN = 0x1000001, YELLOW = 0x1000002, BLUE = 0x1000003,
    CHANNEL_UP = 0x1000004, CHANNEL_DOWN = 0x1000005, RECORD = 0x1000006, PLAY = 0x1000007, PAUSE = 0x1000008,
    STOP = 0x1000009, FAST_FORWARD = 0x100000a, REWIND = 0x100000b, SKIP_FORWARD = 0x100000c,
    SKIP_BACKWARD = 0x100000d, NEXT = 0x100000e, PREVIOUS = 0x100000f, LIVE = 0x1000010, LAST = 0x1000011,
    MENU = 0x1000012, INFO = 0x1000013, GUIDE = 0x1000014, EXIT = 0x1000015, BACK = 0x1000016, AUDIO = 0x1000017,
    SUBTITLE = 0x1000018, DVR = 0x1000019, VOD = 0x100001a, INPUT = 0x100001b, SETUP = 0x100001c, HELP = 0x100001d,
    MASTER_SHELL = 0x100001e, SEARCH = 0x100001f, PLAY_PAUSE = 0x1000020,
});

pub static KEYBOARD_TYPE: NativeClass =
    constants_class!("flash.ui.KeyboardType" { ALPHANUMERIC = "alphanumeric", KEYPAD = "keypad", NONE = "none" });

pub static KEY_LOCATION: NativeClass = NativeClass::new(
    "final class flash.ui.KeyLocation",
    numbers! { STANDARD = 0, LEFT = 1, RIGHT = 2, NUM_PAD = 3, D_PAD = 4 },
);
