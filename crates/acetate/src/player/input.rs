//! Giving input to a player.

use acetate_player::{InputEvent, KeyStroke};

use crate::{Cursor, Handle, Input, Key, Player, Result};

fn stroke(key: Key) -> KeyStroke {
    let (code, character) = key.code();
    KeyStroke { code, character }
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
        self.engine.input(match *input {
            Input::Move(at) => InputEvent::PointerMove(Some(at)),
            Input::Down(at) => InputEvent::PointerDown(at),
            Input::Up(at) => InputEvent::PointerUp(at),
            Input::Leave => InputEvent::PointerMove(None),
            Input::Wheel(lines) => InputEvent::Wheel(lines),
            Input::KeyDown(key) => InputEvent::KeyDown(stroke(key)),
            Input::KeyUp(key) => InputEvent::KeyUp(stroke(key)),
            Input::Text(ref text) => InputEvent::Text(text),
            Input::Focus(direction) => InputEvent::MoveFocus(direction),
            Input::Activate => InputEvent::Activate,
        })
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
