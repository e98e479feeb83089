//! Scripts whose letters join, stack or run from right to left.
//!
//! Only OpenType fonts take part. A font that a movie embeds has no tables for it, and authors made up
//! for that by typing such text backwards, which must stay as it is.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::Level;
use unicode_bidi::utf16::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use crate::Face;
use crate::font::Typeface;

/// How many units on either side of an item decide how its letters join.
const CONTEXT: usize = 5;

/// Whether a unit may need more than its own glyph, placed after the last.
pub(crate) fn is_complex(unit: u16) -> bool {
    matches!(
        unit,
        0x0300..=0x036f // Combining accents.
            | 0x0590..=0x11ff // From Hebrew to Hangul's letters.
            | 0x1780..=0x1cff // From Khmer to the Vedic marks.
            | 0x200c..=0x200f | 0x202a..=0x202e | 0x2066..=0x2069 // Joiners, and marks of direction.
            | 0xa800..=0xabff
            | 0xfb1d..=0xfdff | 0xfe70..=0xfefc // Presentation forms.
    )
}

/// The characters of `range`, each with its index.
pub(crate) fn characters(units: &[u16], range: Range<usize>) -> impl Iterator<Item = (usize, char)> {
    let mut next = range.start;
    char::decode_utf16(units[range].iter().copied()).map(move |decoded| {
        let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        let index = next;
        next += character.len_utf16();
        (index, character)
    })
}

/// Which way each unit of a paragraph runs, by Unicode's bidirectional algorithm.
pub(crate) struct Directions {
    pub paragraph: Level,
    pub levels: Vec<Level>,
}

impl Directions {
    pub fn of(paragraph: &[u16]) -> Self {
        let info = ParagraphBidiInfo::new(paragraph, None);
        Self { paragraph: info.paragraph_level, levels: info.levels }
    }
}

/// The indices of a line's units, from left to right.
pub(crate) fn visual_order(levels: &[Level]) -> Vec<usize> {
    ParagraphBidiInfo::reorder_visual(levels)
}

/// A stretch of one face, one script and one direction: what is shaped in one piece.
pub(crate) struct Item {
    pub range: Range<usize>,
    pub face: Arc<dyn Face>,
    pub is_right_to_left: bool,
    script: Option<Script>,
}

impl Item {
    /// Cuts a run of one format into items. A character that no face has is in none.
    pub fn split(
        units: &[u16],
        run: Range<usize>,
        typeface: &Typeface,
        level_at: impl Fn(usize) -> Level,
    ) -> Vec<Self> {
        let mut items: Vec<Self> = Vec::new();
        for (index, character) in characters(units, run) {
            let end = index + character.len_utf16();
            let is_right_to_left = level_at(index).is_rtl();
            let script = Some(character.script()).filter(|it| !matches!(it, Script::Common | Script::Inherited));
            let open =
                items.last_mut().filter(|item| item.range.end == index && item.is_right_to_left == is_right_to_left);
            // A mark or a joiner stays with its letter, even if an earlier face has it too.
            let face = match &open {
                Some(item) if script.is_none() && item.takes(character) => Some(item.face.clone()),
                _ => typeface.face_with(character),
            };
            let Some(face) = face.filter(|_| !character.is_control()) else { continue };
            match open {
                Some(item) if Arc::ptr_eq(&item.face, &face) && script.zip(item.script).is_none_or(|(a, b)| a == b) => {
                    item.range.end = end;
                    item.script = item.script.or(script);
                }
                _ => items.push(Self { range: index..end, face, is_right_to_left, script }),
            }
        }
        items
    }

    fn takes(&self, character: char) -> bool {
        matches!(character, '\u{200c}' | '\u{200d}') || self.face.glyph(character).is_some()
    }

    /// Whether its glyphs may be other than one to a character, in a row.
    pub fn needs_shaping(&self, units: &[u16]) -> bool {
        self.is_right_to_left || units[self.range.clone()].iter().copied().any(is_complex)
    }

    /// The text before it and after it. Letters join across a change of colour.
    pub fn context(&self, units: &[u16]) -> [String; 2] {
        let Range { start, end } = self.range;
        let before = &units[start.saturating_sub(CONTEXT)..start];
        let after = &units[end..units.len().min(end + CONTEXT)];
        [before, after].map(String::from_utf16_lossy)
    }
}
