//! Typing and moving the caret in the field that has the focus.

use std::ops::Range;

use acetate_text::{Field, Selection, utf16};

use crate::{Event, Host, InstanceId, Stage};

/// Flash's codes for the keys that mean something to the player.
#[expect(missing_docs)]
pub mod key {
    pub const BACKSPACE: u8 = 8;
    pub const TAB: u8 = 9;
    pub const ENTER: u8 = 13;
    pub const SHIFT: u8 = 16;
    pub const CONTROL: u8 = 17;
    pub const ALT: u8 = 18;
    pub const CAPS_LOCK: u8 = 20;
    pub const ESCAPE: u8 = 27;
    pub const SPACE: u8 = 32;
    pub const PAGE_UP: u8 = 33;
    pub const PAGE_DOWN: u8 = 34;
    pub const END: u8 = 35;
    pub const HOME: u8 = 36;
    pub const LEFT: u8 = 37;
    pub const UP: u8 = 38;
    pub const RIGHT: u8 = 39;
    pub const DOWN: u8 = 40;
    pub const INSERT: u8 = 45;
    pub const DELETE: u8 = 46;
}

/// Whether a field's `restrict` lets a character in. A caret turns from allowing to forbidding and back.
fn allows(restrict: &str, wanted: char) -> bool {
    let mut rest = restrict.chars().peekable();
    let (mut allowed, mut allowing) = (restrict.starts_with('^'), true);
    while let Some(first) = rest.next() {
        if first == '^' {
            allowing = !allowing;
            continue;
        }
        let low = match first {
            '\\' => rest.next().unwrap_or('\0'),
            '-' => '\0',
            first => first,
        };
        let mut high = low;
        if first == '-' || rest.next_if_eq(&'-').is_some() {
            rest.next_if_eq(&'\\');
            high = rest.next().filter(|&high| high != '-').unwrap_or(low).max(low);
        }
        if (low..=high).contains(&wanted) {
            allowed = allowing;
        }
    }
    allowed
}

impl Stage {
    /// Shows what an input method is composing in the field that has the focus, and says whether there
    /// is one that takes typing. With no text, the composition ends.
    pub fn compose(&mut self, text: &str) -> bool {
        let Some(id) = self.focus().filter(|_| self.wants_text()) else { return false };
        match self.field_mut(id) {
            Some(live) if text.is_empty() => live.field.cancel_composition(),
            Some(live) => live.field.compose(&utf16(text)),
            None => {}
        }
        self.refresh_field(id).map(Field::reveal_caret).is_some()
    }

    /// What is selected in the field that has the focus. A password is never given out.
    pub fn selected_text(&self) -> Option<String> {
        let field = &self.field(self.focus()?).filter(|live| !live.field.rules().password)?.field;
        let units = &field.text().units()[field.selection().range()];
        (!units.is_empty()).then(|| String::from_utf16_lossy(units).replace('\r', "\n"))
    }
}

/// Types into the field that has the focus, and says whether there is one that takes typing.
pub fn type_text(host: &mut dyn Host, text: &str) -> bool {
    let stage = host.stage();
    stage.compose("");
    let Some((id, live)) = stage.focus().and_then(|id| Some((id, stage.field(id)?))) else { return false };
    let (rules, range) = (live.field.rules(), live.field.selection().range());
    if !rules.editable {
        return false;
    }
    let admit = |c: char| {
        let cases = [c, c.to_ascii_uppercase(), c.to_ascii_lowercase()];
        let mut allowed = cases.into_iter().filter(|&c| live.restrict.as_ref().is_none_or(|it| allows(it, c)));
        // A font that has a letter in one case only gets that.
        allowed.clone().find(|&c| stage.field_can_show(id, c)).or_else(|| allowed.next())
    };
    let typed = text.replace("\r\n", "\r");
    let typed = typed.chars().filter(|&c| !c.is_control() || (rules.multiline && matches!(c, '\r' | '\n')));
    let mut units = utf16(&typed.filter_map(admit).collect::<String>());
    if live.max_chars > 0 {
        units.truncate((live.max_chars as usize).saturating_sub(live.field.text().units().len() - range.len()));
    }
    if !units.is_empty() {
        replace(host, id, range, &units);
    }
    true
}

fn replace(host: &mut dyn Host, id: InstanceId, range: Range<usize>, units: &[u16]) {
    let Some(field) = host.stage().refresh_field(id) else { return };
    let format = field.text().format_at(range.start.saturating_sub(1)).cloned();
    field.select(Selection::at(range.start + units.len()));
    field.replace(range, units, format.as_ref());
    if let Some(field) = host.stage().refresh_field(id) {
        field.reveal_caret();
    }
    host.event(id, Event::Edited);
}

/// Where the caret gets by one character, or by one word.
fn step(field: &Field, forwards: bool, by_word: bool) -> usize {
    let (units, caret) = (field.text().units(), field.selection().caret);
    let is_stop = |&at: &usize| match (at.checked_sub(1).map(|before| units[before]), units.get(at)) {
        (Some(before), Some(&after)) if by_word => before <= u16::from(b' ') && after > u16::from(b' '),
        (_, Some(0xdc00..0xe000)) => false,
        _ => field.layout().is_caret_stop(at),
    };
    if forwards { (caret + 1..=units.len()).find(is_stop) } else { (0..caret).rfind(is_stop) }.unwrap_or(caret)
}

/// Gives a key to the field that has the focus, and says whether it has a use for it.
pub fn edit(host: &mut dyn Host, code: u8, shift: bool, control: bool) -> bool {
    let stage = host.stage();
    let Some((id, field)) = stage.focus().and_then(|id| Some((id, stage.refresh_field(id)?))) else { return false };
    let (selection, layout, length) = (field.selection(), field.layout(), field.text().units().len());
    let (line, selected) = (layout.line_of(selection.caret), selection.range());
    let x = layout.caret_box(selection.caret).map_or(0.0, |place| place.left);
    let on_line = |line: usize, x| layout.caret_on_line(line.min(layout.lines().len().saturating_sub(1)), x);
    let is_right_to_left = layout.is_right_to_left(selection.caret);
    let forwards = (code == key::RIGHT) != is_right_to_left;
    let start_x = if is_right_to_left { f64::MAX } else { f64::MIN };
    let caret = match code {
        key::ENTER if field.rules().multiline => return type_text(host, "\r"),
        key::BACKSPACE | key::DELETE if field.rules().editable => {
            let beside = Selection { caret: step(field, code == key::DELETE, control), ..selection };
            let range = if selected.is_empty() { beside.range() } else { selected };
            if !range.is_empty() {
                replace(host, id, range, &[]);
            }
            return true;
        }
        b'A' if control => {
            field.select(Selection { anchor: 0, caret: length });
            return true;
        }
        key::LEFT | key::RIGHT if !shift && !selected.is_empty() => {
            if forwards {
                selected.end
            } else {
                selected.start
            }
        }
        key::LEFT | key::RIGHT => step(field, forwards, control),
        key::HOME if control => 0,
        key::END if control => length,
        key::HOME => on_line(line, start_x),
        key::END => on_line(line, -start_x),
        key::UP => on_line(line.saturating_sub(1), x),
        key::DOWN => on_line(line + 1, x),
        key::PAGE_UP => on_line(line.saturating_sub(field.visible_lines().len()), x),
        key::PAGE_DOWN => on_line(line + field.visible_lines().len(), x),
        // The character follows as text, but the key is the field's too.
        _ => return field.rules().editable && matches!(code, key::SPACE | b'0'..=b'Z' | 96..=111 | 186..),
    };
    field.select(Selection { anchor: if shift { selection.anchor } else { caret }, caret });
    field.reveal_caret();
    true
}
