//! Giving input to a player.

use acetate_player::{InputEvent, KeyStroke};
use acetate_stage::MOST_CONTROLLERS;

use crate::{Cursor, Error, ErrorKind, Handle, Input, Key, Player, Result};

fn stroke(key: Key) -> KeyStroke {
    let (code, character) = key.code();
    KeyStroke { code, character }
}

fn check_controller(number: u8) -> Result<()> {
    let message = || format!("controllers and focus groups have the numbers from 0 to {}", MOST_CONTROLLERS - 1);
    if number < MOST_CONTROLLERS { Ok(()) } else { Err(Error::new(ErrorKind::Argument, message())) }
}

impl Player {
    /// Gives the movie an input, and runs the scripts that it sets off. Returns whether the movie
    /// consumed it, so that a game knows not to act on it as well.
    ///
    /// A pointer event is consumed on a button, on a clip with button events and on selectable text,
    /// and for as long as a press that began there lasts. A key is consumed by a text field, by an
    /// `on (keyPress)`, and by moving or pressing the focus. Listeners hear all and consume nothing.
    pub fn input(&mut self, input: &Input) -> bool {
        if let Input::Down(point) = *input {
            let core = self.engine.core_mut();
            core.stage.count_press(point, core.clock.now());
        }
        let event = match *input {
            Input::Move(at) => InputEvent::PointerMove(Some(at)),
            Input::Down(at) => InputEvent::PointerDown(at),
            Input::Up(at) => InputEvent::PointerUp(at),
            Input::Leave => InputEvent::PointerMove(None),
            Input::Wheel(lines) => InputEvent::Wheel(lines),
            Input::KeyDown(key) => {
                let is_consumed = self.engine.input(InputEvent::KeyDown(stroke(key)));
                return self.work_clipboard(stroke(key).code) || is_consumed;
            }
            Input::KeyUp(key) => InputEvent::KeyUp(stroke(key)),
            Input::Text(ref text) => InputEvent::Text(text),
            Input::Focus(direction) => InputEvent::MoveFocus(direction),
            Input::Activate => InputEvent::Activate,
            Input::ButtonDown(button, point) => InputEvent::OtherButton { point, button: button as u8, is_down: true },
            Input::ButtonUp(button, point) => InputEvent::OtherButton { point, button: button as u8, is_down: false },
            Input::Compose(ref text) => return self.stage_mut().compose(text),
            Input::Controller(number, ref input) => {
                return self.as_controller(number, |player| player.input(input)).unwrap_or(false);
            }
        };
        self.engine.input(event)
    }

    /// Does something as the controller with this number, from 0 to 15: the player's methods for input,
    /// the focus and the cursor then mean that one's. The movie counts it, and those before it, from now on.
    pub fn as_controller<T>(&mut self, controller: u8, act: impl FnOnce(&mut Self) -> T) -> Result<T> {
        check_controller(controller)?;
        let core = self.engine.core_mut();
        core.stage.add_controllers(controller + 1);
        let before = core.select_controller(controller);
        let result = act(self);
        self.engine.core_mut().select_controller(before);
        Ok(result)
    }

    /// Puts a controller in a focus group, from 0 to 15. Those in one group share a focus. Each starts in the
    /// group with its own number. The movie counts it, and those before it, from now on.
    pub fn set_focus_group(&mut self, controller: u8, group: u8) -> Result<()> {
        check_controller(controller.max(group))?;
        self.stage_mut().set_focus_group(controller, group);
        Ok(())
    }

    /// The shape that the movie wants the pointer to have.
    pub fn cursor(&self) -> Cursor {
        self.engine.core().cursor()
    }

    /// Whether a field that can be typed in has the focus: the time to show an on-screen keyboard.
    pub fn wants_text(&self) -> bool {
        self.stage().wants_text()
    }

    /// The control that has the focus.
    pub fn focus(&self) -> Option<Handle> {
        self.stage().focus().map(|id| self.handle(id))
    }

    /// Gives the focus to a control, as if a gamepad had moved it there, or takes it away.
    pub fn set_focus(&mut self, control: Option<Handle>) -> Result<()> {
        let id = control.map(|handle| self.resolve(handle)).transpose()?;
        self.engine
            .set_focus(id)
            .then_some(())
            .ok_or_else(|| super::instance::wrong_kind("a control that can have the focus"))
    }

    /// Keeps Tab and [`Input::Focus`] inside a clip, such as a dialog, whenever that shows.
    pub fn confine_focus(&mut self, clip: Option<Handle>) -> Result<()> {
        let id = clip.map(|handle| self.resolve(handle)).transpose()?;
        self.stage_mut().confine_focus(id);
        Ok(())
    }
}
