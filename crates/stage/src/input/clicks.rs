//! Selecting text with the pointer: by the character, by the word after a double click, and by the paragraph after a triple.

use std::ops::Range;

use acetate_scene::Point;
use acetate_text::Selection;

use crate::{InstanceId, Stage};

/// How soon, in milliseconds, and how near, in pixels of the stage, a press has to follow another to count with it.
const SERIES_TIME: f64 = 500.0;
const SERIES_DISTANCE: f64 = 4.0;

/// The last series of presses.
#[derive(Debug, Default)]
pub(crate) struct Clicks {
    count: u8,
    time: f64,
    position: Point,
    /// What its last press has selected, which stays selected whichever way the pointer is then dragged.
    pressed_text: Range<usize>,
}

#[derive(PartialEq)]
enum Class {
    Word,
    Space,
    LineBreak,
    Other,
}

fn class_of(unit: u16) -> Class {
    match char::from_u32(unit.into()) {
        Some('\r' | '\n') => Class::LineBreak,
        Some(letter) if letter.is_whitespace() => Class::Space,
        Some(letter) if letter.is_ascii_punctuation() && letter != '_' => Class::Other,
        Some('\u{2010}'..='\u{2027}' | '\u{3001}'..='\u{3011}' | '«' | '»' | '，' | '！' | '？') => Class::Other,
        // This takes in combining marks, and both halves of a surrogate pair.
        _ => Class::Word,
    }
}

/// The run of units about a caret that belong together. Between a word and anything else, it is the word.
fn run_at(units: &[u16], caret: usize, by_paragraph: bool) -> Range<usize> {
    let (before, after) = units.split_at(caret.min(units.len()));
    let neighbours = || after.first().into_iter().chain(before.last()).map(|&unit| class_of(unit));
    let class =
        neighbours().find(|class| *class == Class::Word).or(neighbours().find(|class| *class != Class::LineBreak));
    let belongs = |unit: &&u16| match class_of(**unit) {
        Class::LineBreak => false,
        other => by_paragraph || Some(other) == class,
    };
    before.len() - before.iter().rev().take_while(belongs).count()
        ..before.len() + after.iter().take_while(belongs).count()
}

impl Stage {
    /// Counts a press that is about to come at this point of the viewport, and this time of the movie's clock.
    pub fn count_press(&mut self, point: Point, milliseconds: f64) {
        let position = self.to_stage(point);
        let clicks = &mut self.input.clicks;
        let is_near = (position.x - clicks.position.x).hypot(position.y - clicks.position.y) <= SERIES_DISTANCE;
        let goes_on = is_near && milliseconds - clicks.time <= SERIES_TIME;
        *clicks = Clicks {
            count: if goes_on { clicks.count % 3 + 1 } else { 1 },
            time: milliseconds,
            position,
            pressed_text: 0..0,
        };
    }

    /// Moves a field's caret to the pointer, which selects unless `afresh`.
    pub fn point_in_field(&mut self, id: InstanceId, afresh: bool) {
        let Clicks { count, ref pressed_text, .. } = self.input.clicks;
        let pressed_text = pressed_text.clone();
        let Some(local) = self.to_local(id, self.input.position) else { return };
        let Some(field) = self.refresh_field(id).filter(|field| field.rules().selectable) else { return };
        let caret = field.caret_at(local);
        if count < 2 {
            return field.select(Selection { anchor: if afresh { caret } else { field.selection().anchor }, caret });
        }
        // The words of a password are a secret.
        let run = run_at(field.text().units(), caret, count > 2 || field.rules().password);
        let kept = if afresh { run.clone() } else { pressed_text };
        field.select(match run.start < kept.start {
            true => Selection { anchor: kept.end, caret: run.start },
            false => Selection { anchor: kept.start, caret: run.end.max(kept.end) },
        });
        self.input.clicks.pressed_text = kept;
    }
}
