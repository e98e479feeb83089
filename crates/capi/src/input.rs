//! The pointer, keys, text and the gamepad.

use std::ffi::c_char;

use acetate::{Cursor, Direction, Input, Key, Player, Point, PointerButton};

use crate::boundary::{AcetateStatus, Result, bad, choose, give, text};
use crate::instance::AcetateHandle;
use crate::player::{AcetatePlayer, with_player, with_state};

/// What the pointer does: one of the ACETATE_POINTER_ constants.
pub type AcetatePointerEvent = u32;
/// It moves.
pub const ACETATE_POINTER_MOVE: AcetatePointerEvent = 0;
/// Its button goes down.
pub const ACETATE_POINTER_DOWN: AcetatePointerEvent = 1;
/// Its button goes up.
pub const ACETATE_POINTER_UP: AcetatePointerEvent = 2;
/// It leaves the viewport.
pub const ACETATE_POINTER_LEAVE: AcetatePointerEvent = 3;

/// What a gamepad does: one of the ACETATE_GAMEPAD_ constants.
pub type AcetateGamepadEvent = u32;
/// It moves the focus to the nearest control above.
pub const ACETATE_GAMEPAD_UP: AcetateGamepadEvent = 0;
/// To the nearest below.
pub const ACETATE_GAMEPAD_DOWN: AcetateGamepadEvent = 1;
/// To the nearest on the left.
pub const ACETATE_GAMEPAD_LEFT: AcetateGamepadEvent = 2;
/// To the nearest on the right.
pub const ACETATE_GAMEPAD_RIGHT: AcetateGamepadEvent = 3;
/// It presses and releases the control that has the focus.
pub const ACETATE_GAMEPAD_ACTIVATE: AcetateGamepadEvent = 4;

/// The shape that the pointer should have: one of the ACETATE_CURSOR_ constants.
pub type AcetateCursor = u32;
/// The usual arrow.
pub const ACETATE_CURSOR_ARROW: AcetateCursor = 0;
/// A hand.
pub const ACETATE_CURSOR_HAND: AcetateCursor = 1;
/// An I-beam.
pub const ACETATE_CURSOR_TEXT: AcetateCursor = 2;
/// None: the movie draws its own.
pub const ACETATE_CURSOR_HIDDEN: AcetateCursor = 3;

unsafe fn with_controller(player: *mut AcetatePlayer, body: impl FnOnce(&mut Player) -> Result) -> AcetateStatus {
    unsafe { with_state(player, |state| state.as_controller(body)) }
}

pub unsafe fn deliver(
    player: *mut AcetatePlayer,
    consumed: *mut bool,
    input: impl FnOnce() -> Result<Input>,
) -> AcetateStatus {
    unsafe { with_controller(player, |player| give(consumed, player.input(&input()?))) }
}

/// Gives the movie a pointer event, in pixels of the viewport. Here and below, `consumed` gets
/// whether the UI took the event, so that the game should not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_pointer(
    player: *mut AcetatePlayer,
    event: AcetatePointerEvent,
    x: f64,
    y: f64,
    consumed: *mut bool,
) -> AcetateStatus {
    let events: [fn(Point) -> Input; 4] = [Input::Move, Input::Down, Input::Up, |_| Input::Leave];
    unsafe { deliver(player, consumed, || Ok(choose(&events, event, "event")?(Point::new(x, y)))) }
}

/// Presses or releases a button of the pointer: 0 is the left, 1 the right, 2 the middle, 3 back and 4 forward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_button(
    player: *mut AcetatePlayer,
    button: u32,
    down: bool,
    x: f64,
    y: f64,
    consumed: *mut bool,
) -> AcetateStatus {
    use PointerButton::{Back, Forward, Middle, Right};
    let at = Point::new(x, y);
    let input = || {
        Ok(match (choose(&[None, Some(Right), Some(Middle), Some(Back), Some(Forward)], button, "button")?, down) {
            (None, true) => Input::Down(at),
            (None, false) => Input::Up(at),
            (Some(button), true) => Input::ButtonDown(button, at),
            (Some(button), false) => Input::ButtonUp(button, at),
        })
    };
    unsafe { deliver(player, consumed, input) }
}

/// Presses or releases the key with this code of Flash's. Scaleform's menus take 96 to 107 for a gamepad's buttons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_key_code(
    player: *mut AcetatePlayer,
    code: u8,
    down: bool,
    consumed: *mut bool,
) -> AcetateStatus {
    let key = Key::Code(code);
    unsafe { deliver(player, consumed, || Ok(if down { Input::KeyDown(key) } else { Input::KeyUp(key) })) }
}

/// Makes the functions for input and the focus mean the pad, the keyboard or the pointer with this number,
/// from 0 to 15. The movie counts it, and those before it, from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_select_controller(player: *mut AcetatePlayer, controller: u8) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            state.access.player()?.as_controller(controller, |_| ())?;
            Ok(state.controller = controller)
        })
    }
}

/// Puts a controller in a focus group. Those in one group share a focus, and each starts in the group with its own number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_focus_group(
    player: *mut AcetatePlayer,
    controller: u8,
    group: u8,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.set_focus_group(controller, group)?)) }
}

/// Turns the wheel by this many lines, upwards if positive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_wheel(
    player: *mut AcetatePlayer,
    lines: i32,
    consumed: *mut bool,
) -> AcetateStatus {
    unsafe { deliver(player, consumed, || Ok(Input::Wheel(lines))) }
}

/// Presses or releases a key, named by its one character or as in "Enter", "Tab" and "ArrowLeft".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_key(
    player: *mut AcetatePlayer,
    key: *const c_char,
    down: bool,
    consumed: *mut bool,
) -> AcetateStatus {
    let key = || unsafe { text(key, "key") }?.parse().map_err(|error: acetate::Error| bad("key", &error.to_string()));
    unsafe { deliver(player, consumed, || key().map(if down { Input::KeyDown } else { Input::KeyUp })) }
}

/// Types or pastes text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_text(
    player: *mut AcetatePlayer,
    typed: *const c_char,
    consumed: *mut bool,
) -> AcetateStatus {
    unsafe { deliver(player, consumed, || Ok(Input::Text(text(typed, "typed")?.into()))) }
}

/// Gives the movie a gamepad event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_gamepad(
    player: *mut AcetatePlayer,
    event: AcetateGamepadEvent,
    consumed: *mut bool,
) -> AcetateStatus {
    let events = [Some(Direction::Up), Some(Direction::Down), Some(Direction::Left), Some(Direction::Right), None];
    unsafe { deliver(player, consumed, || Ok(choose(&events, event, "event")?.map_or(Input::Activate, Input::Focus))) }
}

/// The pointer's shape, the control with the focus (all zeros for none), and whether that is a field to type in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_input_state(
    player: *mut AcetatePlayer,
    cursor: *mut AcetateCursor,
    focus: *mut AcetateHandle,
    wants_text: *mut bool,
) -> AcetateStatus {
    unsafe {
        with_controller(player, |player| {
            let shape = [Cursor::Arrow, Cursor::Hand, Cursor::Text, Cursor::Hidden]
                .iter()
                .position(|&it| it == player.cursor());
            give(cursor, shape.unwrap_or(0) as u32)
                .and(give(focus, player.focus().into()))
                .and(give(wants_text, player.wants_text()))
        })
    }
}

/// Gives the focus to a control, or with a handle of all zeros takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_focus(player: *mut AcetatePlayer, control: AcetateHandle) -> AcetateStatus {
    unsafe { with_controller(player, |player| Ok(player.set_focus(control.into())?)) }
}

/// Keeps Tab and the gamepad inside a clip whenever that shows, or with a handle of all zeros lets them go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_confine_focus(
    player: *mut AcetatePlayer,
    clip: AcetateHandle,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.confine_focus(clip.into())?)) }
}
