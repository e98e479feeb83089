//! Giving input to a player.

use crate::{Cursor, Handle, Input, Player, Result};

impl Player {
    /// Gives the movie an input, and runs the scripts that it sets off. Returns whether the movie
    /// consumed it, so that a game knows not to act on it as well.
    ///
    /// A pointer event is consumed on a button, on a clip with button events and on selectable text,
    /// and for as long as a press that began there lasts. A key is consumed by a text field, by an
    /// `on (keyPress)`, and by moving or pressing the focus. Listeners hear all and consume nothing.
    pub fn input(&mut self, input: &Input) -> bool {
        let vm = &mut self.vm;
        match *input {
            Input::Move(at) => vm.pointer_move(Some(at)),
            Input::Down(at) => vm.pointer_button(at, true),
            Input::Up(at) => vm.pointer_button(at, false),
            Input::Leave => vm.pointer_move(None),
            Input::Wheel(lines) => vm.wheel(lines),
            Input::KeyDown(key) => vm.key_down(key.code().0, key.code().1),
            Input::KeyUp(key) => vm.key_up(key.code().0, key.code().1),
            Input::Text(ref text) => vm.type_text(text),
            Input::Focus(direction) => vm.move_focus(direction),
            Input::Activate => vm.activate_focus(),
        }
    }

    /// The shape that the movie wants the pointer to have.
    pub fn cursor(&self) -> Cursor {
        self.vm.cursor()
    }

    /// Whether a field that can be typed in has the focus: the time to show an on-screen keyboard.
    pub fn wants_text(&self) -> bool {
        self.vm.wants_text()
    }

    /// The control that has the focus.
    pub fn focus(&self) -> Option<Handle> {
        self.vm.stage().focus().map(|id| self.handle(id))
    }

    /// Gives the focus to a control, as if a gamepad had moved it there, or takes it away.
    pub fn set_focus(&mut self, control: Option<Handle>) -> Result<()> {
        let id = control.map(|handle| self.resolve(handle)).transpose()?;
        self.vm
            .set_focus(id)
            .then_some(())
            .ok_or_else(|| super::instance::wrong_kind("a control that can have the focus"))
    }

    /// Keeps Tab and [`Input::Focus`] inside a clip, such as a dialog, whenever that shows.
    pub fn confine_focus(&mut self, clip: Option<Handle>) -> Result<()> {
        let id = clip.map(|handle| self.resolve(handle)).transpose()?;
        self.vm.stage_mut().confine_focus(id);
        Ok(())
    }
}
