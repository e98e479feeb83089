//! Breaking text into lines and placing its glyphs.
//!
//! Positions count from the top-left corner of the text, inside the field's gutter. Like Flash's,
//! they are whole twips, and whole pixels for device fonts.

use std::ops::Range;
use std::sync::Arc;

use acetate_scene::Rect;
use rustc_hash::FxHashMap;

use crate::breaks::may_break;
use crate::font::Typeface;
use crate::{Align, Format, Glyph, StyledText, is_newline};

/// How far the text of a list item, and its bullet, lie from the margin.
const BULLET_INDENT: f64 = 36.0;
const BULLET_OFFSET: f64 = 18.0;
/// The distance between tab stops where a format has none.
const TAB_WIDTH: f64 = 36.0;

/// One line of text.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its part of the text, with the newline if it has one.
    pub range: Range<usize>,
    /// Where it starts.
    pub left: f64,
    /// How long it is, before it is justified.
    pub width: f64,
    /// Where its top is.
    pub top: f64,
    /// From its top to its baseline.
    pub ascent: f64,
    /// From its baseline to its bottom.
    pub descent: f64,
    /// The gap below it.
    pub leading: f64,
    pub(crate) bullet: Option<Cell>,
    right_margin: f64,
    align: Align,
    /// Whether its paragraph goes on in the next line.
    is_wrapped: bool,
}

impl Line {
    /// Where its bottom is.
    pub fn bottom(&self) -> f64 {
        self.top + self.ascent + self.descent
    }
}

/// The place and the glyph of one UTF-16 unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub x: f64,
    pub advance: f64,
    pub glyph: Option<Glyph>,
}

/// Text that has been laid out. It has at least one line, unless it is the default.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    lines: Vec<Line>,
    pub(crate) cells: Vec<Cell>,
    width: f64,
    height: f64,
    has_device_text: bool,
}

/// What decides a layout, besides the text.
pub(crate) struct Setting<'a> {
    /// The room for lines; with none, that of the longest.
    pub width: Option<f64>,
    pub wraps: bool,
    pub password: bool,
    /// Whether an empty last line takes up room, for the caret.
    pub editable: bool,
    pub swf_version: u8,
    /// The format of empty text.
    pub default_format: &'a Arc<Format>,
    pub typeface: &'a dyn Fn(&Format) -> Typeface,
}

impl Layout {
    /// The lines.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The length of the longest line.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The height of the lines.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The room that the longest line needs, with its margins.
    pub(crate) fn outer_width(&self) -> f64 {
        self.lines.iter().map(|line| line.left + line.width + line.right_margin).fold(0.0, f64::max)
    }

    /// The index of the line that holds a position in the text.
    pub fn line_of(&self, index: usize) -> usize {
        self.lines.partition_point(|line| line.range.start <= index).saturating_sub(1)
    }

    /// The index of the first line that reaches down to a height with its leading, or else of the last.
    pub fn line_at(&self, y: f64) -> usize {
        self.lines.iter().skip(1).take_while(|next| next.top <= y).count()
    }

    /// The box of the character at `index`. Past the end it is that of the caret, with no width.
    pub fn character_box(&self, index: usize) -> Option<Rect> {
        let line = self.lines.get(self.line_of(index))?;
        let end = self.cells[line.range.clone()].last().map_or(line.left, |cell| cell.x + cell.advance);
        let (x, advance) = self.cells.get(index).map_or((end, 0.0), |cell| (cell.x, cell.advance));
        Some(Rect::new(x, line.top, x + advance, line.bottom()))
    }

    /// The caret position on a line that is nearest to `x`.
    pub fn caret_on_line(&self, line: usize, x: f64) -> usize {
        let Some(range) = self.lines.get(line).map(|line| line.range.clone()) else { return self.cells.len() };
        // The position after a line's last unit belongs to the next line.
        let last = if line + 1 < self.lines.len() { range.end - 1 } else { range.end };
        let is_after = |cell: &Cell| cell.advance > 0.0 && x < cell.x + cell.advance / 2.0;
        (range.start..last).find(|&index| is_after(&self.cells[index])).unwrap_or(last)
    }

    /// The first character of a line that reaches to `x`. An empty line has one, of no width.
    pub fn character_on_line(&self, line: usize, x: f64) -> Option<usize> {
        let line = self.lines.get(line).filter(|line| x >= line.left)?;
        let found = line.range.clone().find(|&index| x <= self.cells[index].x + self.cells[index].advance);
        found.or((x == line.left).then_some(line.range.start))
    }

    /// The character that covers a point.
    pub fn character_at(&self, x: f64, y: f64) -> Option<usize> {
        let line = self.lines.get(self.line_at(y)).filter(|line| (line.top..=line.bottom()).contains(&y))?;
        line.range.clone().find(|&index| (0.0..self.cells[index].advance).contains(&(x - self.cells[index].x)))
    }

    pub(crate) fn new(text: &StyledText, setting: &Setting<'_>) -> Self {
        let mut typesetter = Typesetter { text, setting, layout: Self::default(), typefaces: FxHashMap::default() };
        typesetter.measure();
        let mut start = 0;
        for paragraph in text.units().split(|&unit| is_newline(unit)) {
            typesetter.set_paragraph(start..start + paragraph.len());
            start += paragraph.len() + 1;
        }
        typesetter.align();
        typesetter.layout
    }
}

fn whole_twips(pixels: f64) -> f64 {
    // The nudge keeps a product that should be whole from falling a twip short.
    (pixels * 20.0 + 1e-6).floor() / 20.0
}

struct Typesetter<'a> {
    text: &'a StyledText,
    setting: &'a Setting<'a>,
    layout: Layout,
    typefaces: FxHashMap<(Arc<str>, bool, bool), Typeface>,
}

impl<'a> Typesetter<'a> {
    fn typeface(&mut self, format: &Format) -> &Typeface {
        let key = (format.font.clone(), format.bold, format.italic);
        self.typefaces.entry(key).or_insert_with(|| (self.setting.typeface)(format))
    }

    fn format_at(&self, index: usize) -> &'a Format {
        self.text.format_at(index).unwrap_or(self.setting.default_format)
    }

    fn is(&self, index: usize, character: u8) -> bool {
        !self.setting.password && self.text.units()[index] == u16::from(character)
    }

    /// Finds each unit's glyph and advance.
    fn measure(&mut self) {
        let text = self.text;
        let password = self.setting.password;
        let mut cells = Vec::with_capacity(text.units().len());
        for (run, format) in text.runs(0..usize::MAX) {
            let typeface = self.typeface(format);
            let decoded = char::decode_utf16(text.units()[run].iter().copied());
            let mut characters = decoded.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).peekable();
            while let Some(character) = characters.next() {
                let glyph = match character {
                    '\r' | '\n' | '\t' => None,
                    _ if password => typeface.glyph('*'),
                    '\u{a0}' => typeface.glyph(character).or_else(|| typeface.glyph(' ')),
                    _ => typeface.glyph(character),
                };
                let next = characters.peek().filter(|_| format.kerning && !password);
                let kerning = next.map_or(0.0, |&next| typeface.kerning(character, next));
                let advance = glyph.as_ref().map_or(0.0, |glyph| match typeface.is_device {
                    true => (glyph.advance * format.size).round() + format.letter_spacing.round(),
                    false => whole_twips((glyph.advance + kerning) * format.size) + whole_twips(format.letter_spacing),
                });
                cells.push(Cell { x: 0.0, advance, glyph });
                cells.resize(cells.len() + character.len_utf16() - 1, Cell::default());
            }
            self.layout.has_device_text |= typeface.is_device;
        }
        self.layout.cells = cells;
    }

    /// `paragraph` leaves out the newline.
    fn set_paragraph(&mut self, paragraph: Range<usize>) {
        let format = self.format_at(paragraph.start);
        let margin = format.left_margin + format.block_indent;
        let mut start = paragraph.start;
        loop {
            let is_first = start == paragraph.start;
            let margin = (margin + if is_first { format.indent } else { 0.0 }).max(0.0);
            let left = margin + if format.bullet { BULLET_INDENT } else { 0.0 };
            let right = self.setting.width.filter(|_| self.setting.wraps).map(|width| width - format.right_margin);
            let end = self.fill_line(start..paragraph.end, left, right.unwrap_or(f64::INFINITY), format);
            let is_last = end == paragraph.end;
            // From SWF 8, spaces at the end of a line do not push it about.
            let drops_spaces = (self.setting.swf_version >= 8 || !is_last) && format.align != Align::Left;
            let counted = if drops_spaces { self.ink(start..end) } else { start..end };
            let width = self.layout.cells[counted].iter().map(|cell| cell.advance).sum();
            let (ascent, descent) = self.extent(start..end);
            let has_bullet = format.bullet && is_first && start < self.layout.cells.len();
            let bullet = has_bullet.then(|| self.typeface(format).glyph('•'));
            self.layout.lines.push(Line {
                range: start..(end + usize::from(is_last)).min(self.layout.cells.len()),
                left,
                width,
                top: self.layout.lines.last().map_or(0.0, |line| line.bottom() + line.leading),
                ascent,
                descent,
                leading: format.leading,
                bullet: bullet.map(|glyph| Cell { x: margin + BULLET_OFFSET, advance: 0.0, glyph }),
                right_margin: format.right_margin,
                align: format.align,
                is_wrapped: !is_last,
            });
            start = end;
            if is_last {
                return;
            }
        }
    }

    /// Places units from `left` on, and returns where the line ends. It holds at least one.
    fn fill_line(&mut self, rest: Range<usize>, left: f64, right: f64, format: &Format) -> usize {
        let mut x = left;
        let mut last_break = None;
        for index in rest.clone() {
            if self.is(index, b'\t') {
                let stop = format.tab_stops.iter().copied().find(|&stop| stop > x);
                let regular = format.tab_stops.is_empty().then(|| ((x / TAB_WIDTH).floor() + 1.0) * TAB_WIDTH);
                self.layout.cells[index].advance = stop.or(regular).map_or(0.0, |stop| stop - x);
            }
            let is_space = self.is(index, b' ');
            if index > rest.start && !is_space && self.may_break_before(index) {
                last_break = Some(index);
            }
            let cell = &mut self.layout.cells[index];
            (cell.x, x) = (x, x + cell.advance);
            // Spaces may hang over the edge.
            if x > right + 1e-6 && !is_space && cell.advance > 0.0 && index > rest.start {
                return last_break.unwrap_or(index);
            }
        }
        rest.end
    }

    fn may_break_before(&self, index: usize) -> bool {
        !self.setting.password && may_break(self.text.units()[index - 1], self.text.units()[index])
    }

    /// The greatest ascent and descent. A font's own leading is ignored.
    fn extent(&mut self, line: Range<usize>) -> (f64, f64) {
        let first = self.format_at(line.start);
        let formats = self.text.runs(line).map(|(_, format)| &**format).chain([first]);
        formats.fold((0.0, 0.0), |(ascent, descent), format| {
            let typeface = self.typeface(format);
            let snap = if typeface.is_device { f64::round } else { whole_twips };
            let (own_ascent, own_descent) = typeface.extent();
            (snap(own_ascent * format.size).max(ascent), snap(own_descent * format.size).max(descent))
        })
    }

    /// The part of a line before the spaces and the newline at its end.
    fn ink(&self, line: Range<usize>) -> Range<usize> {
        let last = line.clone().rfind(|&index| !self.is(index, b' ') && !is_newline(self.text.units()[index]));
        line.start..last.map_or(line.start, |index| index + 1)
    }

    fn align(&mut self) {
        let room = self.setting.width.unwrap_or_else(|| self.layout.outer_width());
        for number in 0..self.layout.lines.len() {
            let Line { range, align, is_wrapped, .. } = self.layout.lines[number].clone();
            let is_justified = is_wrapped && align == Align::Justify;
            let gaps: Vec<_> = self.ink(range.clone()).filter(|&index| is_justified && self.is(index, b' ')).collect();

            let line = &mut self.layout.lines[number];
            let cells = &mut self.layout.cells;
            let spare = (room - line.right_margin - line.left - line.width).max(0.0);
            line.left += match align {
                Align::Left | Align::Justify => 0.0,
                Align::Center if self.layout.has_device_text => (spare / 2.0).floor(),
                Align::Center => whole_twips(spare / 2.0),
                Align::Right => spare,
            };
            for &gap in &gaps {
                cells[gap].advance += spare / gaps.len() as f64;
            }
            let mut x = line.left;
            for cell in &mut cells[range.clone()] {
                (cell.x, x) = (x, x + cell.advance);
            }
            self.layout.width = self.layout.width.max(line.width);
            if !range.is_empty() || self.setting.editable {
                // Flash counts the leading below the first line, even when that is the only one.
                self.layout.height =
                    self.layout.height.max(line.bottom() + if number == 0 { line.leading } else { 0.0 });
            }
        }
    }
}
