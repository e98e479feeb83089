//! Gamepads, which all act as one.

use acetate::{Direction, Input, Key};
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;

use super::keyboard::Listeners;

/// The buttons that Scaleform's menus know as the key codes from 96 on.
const CODED_BUTTONS: [GamepadButton; 12] = [
    GamepadButton::South,
    GamepadButton::East,
    GamepadButton::West,
    GamepadButton::North,
    GamepadButton::LeftTrigger,
    GamepadButton::LeftTrigger2,
    GamepadButton::LeftThumb,
    GamepadButton::RightTrigger,
    GamepadButton::RightTrigger2,
    GamepadButton::RightThumb,
    GamepadButton::Start,
    GamepadButton::Select,
];

/// What a button does to the focus, and the key that it is where that does nothing.
fn meaning(button: GamepadButton) -> Option<(Option<Input>, Key)> {
    let towards = |direction, arrow| Some((Some(Input::Focus(direction)), arrow));
    match button {
        GamepadButton::DPadUp => towards(Direction::Up, Key::ArrowUp),
        GamepadButton::DPadDown => towards(Direction::Down, Key::ArrowDown),
        GamepadButton::DPadLeft => towards(Direction::Left, Key::ArrowLeft),
        GamepadButton::DPadRight => towards(Direction::Right, Key::ArrowRight),
        _ => {
            let (code, _) = (96..).zip(CODED_BUTTONS).find(|&(_, coded)| coded == button)?;
            Some(((button == GamepadButton::South).then_some(Input::Activate), Key::Code(code)))
        }
    }
}

pub(super) fn deliver(
    mut listeners: Listeners,
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    mut held: Local<Vec<Key>>,
) {
    for change in changes.read() {
        let Some((action, key)) = meaning(change.button) else { continue };
        if change.state.is_pressed() {
            for mut player in listeners.all() {
                if !action.as_ref().is_some_and(|action| player.player().input(action)) {
                    player.player().input(&Input::KeyDown(key));
                    held.push(key);
                }
            }
        } else if held.contains(&key) {
            held.retain(|&other| other != key);
            listeners.all().for_each(|mut player| _ = player.player().input(&Input::KeyUp(key)));
        }
    }
}
