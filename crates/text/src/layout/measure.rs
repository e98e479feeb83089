//! From characters to cells: what each unit shows, and how far it moves the pen.

use std::ops::Range;

use acetate_scene::Point;

use super::typeset::Typesetter;
use super::{Cell, Ink, whole_twips};
use crate::Format;
use crate::font::{ShapedGlyph, Typeface};
use crate::image::{Flow, ImageTag};
use crate::shaping::{self, Directions, Item};

/// So many missing characters tell all that there is to know.
const MOST_MISSING: usize = 64;

impl Typesetter<'_> {
    /// Gives each unit its own glyph, or its picture.
    pub fn measure(&mut self) {
        let text = self.text;
        self.layout.cells.reserve(text.units().len());
        for (run, format) in text.runs(0..usize::MAX) {
            let typeface = self.typeface(format);
            self.layout.has_device_text |= typeface.is_device;
            match &format.image {
                Some(tag) => {
                    let cell = self.picture_cell(tag);
                    self.layout.cells.resize(run.end, cell);
                }
                None => self.measure_run(run, format, &typeface),
            }
        }
    }

    fn measure_run(&mut self, run: Range<usize>, format: &Format, typeface: &Typeface) {
        let password = self.setting.password;
        let size = self.size_of(format, typeface);
        let spacing = format.letter_spacing * self.setting.scale;
        let screen = self.setting.screen.filter(|_| typeface.is_device);
        let find = |character| match screen {
            Some(screen) => typeface.fitted_glyph(character, size, screen.scale),
            None => typeface.glyph(character),
        };
        let squeeze = screen.map_or(1.0, |screen| screen.squeeze);
        let mut characters = shaping::characters(self.text.units(), run).map(|(_, character)| character).peekable();
        while let Some(character) = characters.next() {
            let glyph = match character {
                '\r' | '\n' | '\t' => None,
                _ if password => find('*'),
                '\u{a0}' => find(character).or_else(|| find(' ')),
                _ => find(character),
            };
            if glyph.is_none() {
                self.note_missing(if password { '*' } else { character });
            }
            let next = characters.peek().filter(|_| format.kerning && !password);
            let kerning = next.map_or(0.0, |&next| typeface.kerning(character, next));
            let advance = glyph.as_ref().map_or(0.0, |glyph| match typeface.is_device {
                true => ((glyph.advance * size).round() + spacing.round()) * squeeze,
                false => whole_twips((glyph.advance + kerning) * size) + whole_twips(spacing),
            });
            let ink = glyph.map_or(Ink::None, Ink::Glyph);
            let cells = &mut self.layout.cells;
            let rise = typeface.style.baseline_shift * size;
            cells.push(Cell { advance, size, rise, ink, is_device: typeface.is_device, ..Cell::default() });
            cells.resize(cells.len() + character.len_utf16() - 1, Cell::default());
        }
    }

    fn note_missing(&mut self, character: char) {
        let is_invisible = character.is_control()
            || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
        let missing = &mut self.layout.missing;
        if !is_invisible && missing.len() < MOST_MISSING && !missing.contains(&character) {
            missing.push(character);
        }
    }

    fn picture_cell(&self, tag: &ImageTag) -> Cell {
        let picture = self.setting.assets.picture(&tag.source);
        let area = tag.size(picture.as_ref());
        let scale = self.setting.scale;
        let width = area.width() * scale;
        let advance = if tag.flow == Flow::Baseline { width + 2.0 * tag.horizontal_gap * scale } else { 0.0 };
        let ink = Ink::Picture { picture, width, flow: tag.flow };
        Cell { advance, size: area.height() * scale, rise: tag.vertical_gap * scale, ink, ..Cell::default() }
    }

    /// Shapes what needs it in a paragraph. Says which way its units run, if a font took part.
    pub fn shape(&mut self, paragraph: Range<usize>) -> Option<Directions> {
        let text = self.text;
        let units = text.units();
        if self.setting.password || !units[paragraph.clone()].iter().copied().any(shaping::is_complex) {
            return None;
        }
        let directions = Directions::of(&units[paragraph.clone()]);
        let mut is_shaped = false;
        for (run, format) in text.runs(paragraph.clone()).filter(|(_, format)| format.image.is_none()) {
            let typeface = self.typeface(format);
            let items = Item::split(units, run, &typeface, |index| directions.levels[index - paragraph.start]);
            for item in items.iter().filter(|item| item.needs_shaping(units)) {
                let glyphs = item.face.shape(&units[item.range.clone()], item.is_right_to_left, &item.context(units));
                if let Some(glyphs) = glyphs {
                    self.set_clusters(item.range.clone(), &glyphs);
                    is_shaped = true;
                }
            }
        }
        is_shaped.then_some(directions)
    }

    /// A cluster is the glyphs of some units that cannot be parted. Its first unit shows them all.
    fn set_clusters(&mut self, range: Range<usize>, glyphs: &[ShapedGlyph]) {
        let cells = &mut self.layout.cells[range];
        let Some(&Cell { size, rise, is_device, .. }) = cells.first() else { return };
        let squeeze = self.setting.screen.filter(|_| is_device).map_or(1.0, |screen| screen.squeeze);
        cells.fill(Cell { continues_cluster: true, ..Cell::default() });
        for cluster in glyphs.chunk_by(|a, b| a.unit == b.unit) {
            let mut pen = 0.0;
            let mut placed = Vec::with_capacity(cluster.len());
            for shaped in cluster {
                placed.push((Point::new(pen + shaped.offset.x, shaped.offset.y), shaped.glyph.clone()));
                pen += shaped.glyph.advance;
            }
            // Neither whole pixels nor letter spacing, which would open gaps between letters that join.
            if let Some(cell) = cells.get_mut(cluster[0].unit) {
                let ink = Ink::Cluster(placed.into());
                *cell = Cell { advance: pen * size * squeeze, size, rise, ink, is_device, ..Cell::default() };
            }
        }
    }
}
