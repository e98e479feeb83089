//! Keys, and the input method.

use acetate::{Input, Player};
use anyhow::Result;
use winit::event::{Ime, KeyEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::PlayerWindow;
use crate::action::Action;
use crate::keys::{Claim, Press};

/// How many rows of the gallery Page Up and Page Down move by.
const ROWS_PER_PAGE: isize = 3;

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// The keys that the movie has seen go down, which it must see go up under the same name.
    held: Vec<(PhysicalKey, acetate::Key)>,
}

impl Keyboard {
    pub fn has_control(&self) -> bool {
        // Ctrl with Alt is how Windows reports AltGr, which types.
        (self.modifiers.control_key() && !self.modifiers.alt_key()) || self.modifiers.super_key()
    }
}

impl PlayerWindow<'_> {
    /// Whether the window's letters need Ctrl.
    pub(super) fn movie_has_the_keys(&self) -> bool {
        self.movie().is_some_and(|transport| transport.uses_keyboard) || self.player().is_some_and(Player::wants_text)
    }

    pub(super) fn key_down(&mut self, event: &KeyEvent) -> Result<()> {
        let press = Press {
            typed: event.logical_key.clone(),
            plain: event.key_without_modifiers(),
            position: event.physical_key,
            location: event.location,
            is_shifted: self.keyboard.modifiers.shift_key(),
        };
        let named = if let Key::Named(name) = press.typed { Some(name) } else { None };
        if named.is_some_and(|name| self.navigate(name)) {
            return Ok(());
        }
        let claim = match (self.movie_has_the_keys() && self.menu.is_none(), self.keyboard.has_control()) {
            (false, _) => Claim::All,
            (true, true) => Claim::Letters,
            (true, false) => Claim::FunctionKeys,
        };
        match named.and_then(|name| self.action_in_context(name)).or(press.action(claim)) {
            Some(action) if action.repeats() || !event.repeat => self.perform(action)?,
            None if self.menu.is_none() => self.give_key_to_movie(&press, event.text.as_deref()),
            _ => {}
        }
        Ok(())
    }

    /// Moves through the menu or the gallery, and says whether the key does that.
    fn navigate(&mut self, key: NamedKey) -> bool {
        let (tiles, rows) = match key {
            NamedKey::ArrowLeft => (-1, 0),
            NamedKey::ArrowRight => (1, 0),
            NamedKey::ArrowUp => (0, -1),
            NamedKey::ArrowDown => (0, 1),
            NamedKey::PageUp => (0, -ROWS_PER_PAGE),
            NamedKey::PageDown => (0, ROWS_PER_PAGE),
            NamedKey::Home => (isize::MIN, 0),
            NamedKey::End => (isize::MAX, 0),
            _ => return false,
        };
        if self.menu.is_some() {
            self.move_in_menu((tiles + rows).signum());
        } else if self.shows_gallery {
            self.gallery.move_selection(tiles, rows);
            self.gallery_picture = None;
        }
        self.menu.is_some() || self.shows_gallery
    }

    /// What Escape, Enter and Backspace mean to whatever is on top.
    fn action_in_context(&self, key: NamedKey) -> Option<Action> {
        let has_link = self.movie().is_some() && self.notices.link().is_some();
        match key {
            NamedKey::Escape if self.menu.is_some() => Some(Action::Menu),
            NamedKey::Escape if self.panel.is_some() => self.panel,
            NamedKey::Escape if has_link => Some(Action::DismissLink),
            NamedKey::Escape if self.shows_gallery && self.transport.is_some() => Some(Action::Gallery),
            NamedKey::Escape if self.is_fullscreen() => Some(Action::Fullscreen),
            NamedKey::Enter if self.menu.is_some() => self.pointer.hovered,
            NamedKey::Enter if has_link && self.keyboard.has_control() => Some(Action::OpenLink),
            NamedKey::Enter if self.shows_gallery => self.gallery.selected().map(Action::Pick),
            NamedKey::Backspace if self.shows_gallery => Some(Action::ParentFolder),
            _ => None,
        }
    }

    fn give_key_to_movie(&mut self, press: &Press, text: Option<&str>) {
        let has_control = self.keyboard.has_control();
        if let Some(key) = press.for_movie() {
            if !self.keyboard.held.iter().any(|held| held.0 == press.position) {
                self.keyboard.held.push((press.position, key));
            }
            self.send(&Input::KeyDown(key));
            if has_control && matches!(key, acetate::Key::Character('v' | 'V')) {
                self.paste();
            }
        }
        if let Some(text) = text.filter(|text| !text.contains(char::is_control) && !has_control) {
            self.send(&Input::Text(text.into()));
        }
    }

    /// The text goes in as an input, and not through the host, so that a seek or a recording can replay it.
    fn paste(&mut self) {
        if self.player().is_some_and(Player::wants_text)
            && let Some(text) = self.clipboard().and_then(|clipboard| clipboard.text())
        {
            self.send(&Input::Text(text));
        }
    }

    /// Does to the field that has the focus what Control and this letter would.
    pub(super) fn edit(&mut self, letter: char) {
        if letter == 'v' {
            return self.paste();
        }
        let (control, letter) = (acetate::Key::Control, acetate::Key::Character(letter));
        for input in [Input::KeyDown(control), Input::KeyDown(letter), Input::KeyUp(letter), Input::KeyUp(control)] {
            self.send(&input);
        }
    }

    /// Lets go of one key, or of all.
    pub(super) fn release_keys(&mut self, only: Option<PhysicalKey>) {
        let released: Vec<_> =
            self.keyboard.held.extract_if(.., |held| only.is_none_or(|only| only == held.0)).collect();
        for (_, key) in released {
            self.send(&Input::KeyUp(key));
        }
    }

    pub(super) fn compose(&mut self, event: Ime) {
        match event {
            Ime::Preedit(text, _) => self.send(&Input::Compose(text)),
            Ime::Commit(text) => self.send(&Input::Text(text)),
            Ime::Enabled | Ime::Disabled => {}
        }
    }
}
