//! What is on the right-click menu.

use acetate::Point;

use super::PlayerWindow;
use crate::action::Action;
use crate::overlay::Item;
use crate::transport::{Ending, LoopRange, Transport};

/// Builds the list. The first item after a call of `group` gets a line above it.
struct Items {
    items: Vec<Item>,
    needs_control: bool,
    starts_group: bool,
}

impl Items {
    fn group(&mut self) -> &mut Self {
        self.starts_group = true;
        self
    }

    fn add(&mut self, label: &str, key: &str, action: Action) -> &mut Self {
        self.switch(label, key, action, false)
    }

    fn switch(&mut self, label: &str, key: &str, action: Action, is_checked: bool) -> &mut Self {
        let key = if self.needs_control && key.len() == 1 { format!("Ctrl+{key}") } else { key.into() };
        let starts_group = std::mem::take(&mut self.starts_group);
        self.items.push(Item { label: label.into(), key, action, is_checked, starts_group });
        self
    }
}

impl PlayerWindow<'_> {
    pub(super) fn open_menu(&mut self) {
        let Point { x, y } = self.pointer.position;
        self.release_keys(None);
        self.menu = Some(Point::new(x / self.density, y / self.density));
        self.panel = None;
        self.bar_until = None;
        self.pointer.hovered = None;
    }

    pub(super) fn move_in_menu(&mut self, step: isize) {
        let mut actions: Vec<_> = self.menu_items().iter().map(|item| item.action).collect();
        actions.retain(|&action| action != Action::VolumeSlider);
        let current = actions.iter().position(|&action| Some(action) == self.pointer.hovered);
        let next = current.map_or(step.min(0), |index| index as isize + step).rem_euclid(actions.len() as isize);
        self.pointer.hovered = Some(actions[next as usize]);
    }

    pub(super) fn menu_items(&self) -> Vec<Item> {
        let mut items = Items { items: Vec::new(), needs_control: self.movie_has_the_keys(), starts_group: false };
        if let Some(transport) = self.movie() {
            self.add_editing(&mut items);
            self.add_playing(&mut items, transport);
            items.group().add("Open another…", "O", Action::Gallery);
            items.add("Next movie", "N", Action::Neighbour(1)).add("Previous movie", "B", Action::Neighbour(-1));
            items.group().add("Save a screenshot", "S", Action::Screenshot);
            if transport.document.options().saves.is_some() && transport.document.movie().is_some() {
                items.add("Show the saved games", "", Action::SavesFolder);
            }
        } else {
            items.add("Go up a folder", "Backspace", Action::ParentFolder);
            if self.transport.is_some() {
                items.add("Back to the movie", "Esc", Action::Gallery);
            }
        }
        if !self.notices.warnings.is_empty() {
            items.add(&format!("Warnings ({})", self.notices.warnings.len()), "W", Action::Warnings);
        }
        items.group().switch("Full screen", "F11", Action::Fullscreen, self.is_fullscreen());
        items.add("Help", "F1", Action::Help).add("Quit", "Q", Action::Quit);
        items.items
    }

    fn add_editing(&self, items: &mut Items) {
        let Some(player) = self.player() else { return };
        let has_selection = player.selected_text().is_some();
        let is_editable = player.wants_text();
        for (applies, label, key, letter) in [
            (has_selection && is_editable, "Cut", "Ctrl+X", 'x'),
            (has_selection, "Copy", "Ctrl+C", 'c'),
            (is_editable, "Paste", "Ctrl+V", 'v'),
            (has_selection || is_editable, "Select all", "Ctrl+A", 'a'),
        ] {
            if applies {
                items.add(label, key, Action::Edit(letter));
            }
        }
    }

    fn add_playing(&self, items: &mut Items, transport: &Transport) {
        if transport.document.movie().is_none() {
            return;
        }
        let range = match transport.range {
            LoopRange::Unset => "Start a range to loop",
            LoopRange::Started(_) => "End the range here",
            LoopRange::Set(..) => "Clear the range",
        };
        items.group().add(if transport.paused { "Play" } else { "Pause" }, "P", Action::Pause);
        items.add("Start again", "R", Action::Restart);
        items.switch("Loop", "", Action::Repeat, transport.ending == Ending::Repeat).add(range, "I", Action::MarkRange);
        items.switch("Go on past stops", "G", Action::ForcePlay, transport.forces_play());
        items.group().add("Volume", "", Action::VolumeSlider).switch("Mute", "M", Action::Mute, self.volume.is_muted);
    }
}
