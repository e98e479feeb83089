//! Breaking paragraphs into lines, and placing the cells of each.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_bidi::Level;

use super::floats::Intrusion;
use super::{Cell, Ink, Layout, Line, Setting, whole_twips};
use crate::breaks::{may_break, word_starts};
use crate::font::Typeface;
use crate::image::Flow;
use crate::shaping::{Directions, visual_order};
use crate::{Align, Format, StyledText, is_newline};

/// How far the text of a list item, and its bullet, lie from the margin.
const BULLET_INDENT: f64 = 36.0;
const BULLET_OFFSET: f64 = 18.0;
/// The distance between tab stops where a format has none.
const TAB_WIDTH: f64 = 36.0;

pub(super) struct Typesetter<'a> {
    pub text: &'a StyledText,
    pub setting: &'a Setting<'a>,
    pub layout: Layout,
    pub left_float: Intrusion,
    pub right_float: Intrusion,
    typefaces: FxHashMap<(Arc<str>, bool, bool), Rc<Typeface>>,
    /// Where words start in the present paragraph, in the scripts that put no spaces between them.
    word_starts: Vec<usize>,
}

impl Layout {
    pub(crate) fn new(text: &StyledText, setting: &Setting<'_>) -> Self {
        let mut typesetter = Typesetter {
            text,
            setting,
            layout: Self::default(),
            left_float: Intrusion::default(),
            right_float: Intrusion::default(),
            typefaces: FxHashMap::default(),
            word_starts: Vec::new(),
        };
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

impl<'a> Typesetter<'a> {
    pub fn typeface(&mut self, format: &Format) -> Rc<Typeface> {
        let key = (format.font.clone(), format.bold, format.italic);
        self.typefaces.entry(key).or_insert_with(|| Rc::new((self.setting.typeface)(format))).clone()
    }

    /// The em at which a format is drawn.
    pub fn size_of(&self, format: &Format, typeface: &Typeface) -> f64 {
        format.size * self.setting.scale * typeface.style.scale
    }

    pub fn format_at(&self, index: usize) -> &'a Format {
        self.text.format_at(index).unwrap_or(self.setting.default_format)
    }

    fn is(&self, index: usize, character: u8) -> bool {
        !self.setting.password
            && self.text.units()[index] == u16::from(character)
            && !matches!(self.layout.cells[index].ink, Ink::Picture { .. })
    }

    /// `paragraph` leaves out the newline.
    fn set_paragraph(&mut self, paragraph: Range<usize>) {
        let directions = self.shape(paragraph.clone());
        if self.setting.wraps {
            self.word_starts = word_starts(self.text.units(), paragraph.clone());
        }
        let format = self.format_at(paragraph.start);
        let margin = format.left_margin + format.block_indent;
        let mut start = paragraph.start;
        loop {
            let top = self.next_top();
            // A picture that leads its line stands beside it, and any other beside the next.
            let text_start = (start..paragraph.end).find(|&index| !self.is_float(index)).unwrap_or(paragraph.end);
            self.place_floats(start..text_start, top);

            let is_first = start == paragraph.start;
            let margin = (margin + if is_first { format.indent } else { 0.0 }).max(0.0) + self.left_float.at(top);
            let left = margin + if format.bullet { BULLET_INDENT } else { 0.0 };
            let right_margin = format.right_margin + self.right_float.at(top);
            let right = self.setting.width.filter(|_| self.setting.wraps).map(|width| width - right_margin);
            let end = self.fill_line(text_start..paragraph.end, left, right.unwrap_or(f64::INFINITY), format);
            let is_last = end == paragraph.end;
            // From SWF 8, spaces at the end of a line do not push it about.
            let drops_spaces = (self.setting.swf_version >= 8 || !is_last) && format.align != Align::Left;
            let counted = if drops_spaces { self.ink(start..end) } else { start..end };
            let width = self.layout.cells[counted].iter().map(|cell| cell.advance).sum();
            let (ascent, descent) = self.extent(start..end);
            let has_bullet = format.bullet && is_first && start < self.layout.cells.len();
            let bullet = has_bullet.then(|| self.bullet(format, margin));
            let range = start..(end + usize::from(is_last)).min(self.layout.cells.len());
            let order = directions.as_ref().and_then(|it| self.reorder(range.clone(), paragraph.start, it));
            self.layout.lines.push(Line {
                range,
                left,
                width,
                top,
                ascent,
                descent,
                leading: format.leading * self.setting.scale,
                bullet,
                order,
                is_right_to_left: directions.as_ref().is_some_and(|directions| directions.paragraph.is_rtl()),
                right_margin,
                align: format.align,
                is_wrapped: !is_last,
            });
            self.place_floats(text_start..end, self.next_top());
            start = end;
            if is_last {
                return;
            }
        }
    }

    fn next_top(&self) -> f64 {
        self.layout.lines.last().map_or(0.0, |line| line.bottom() + line.leading)
    }

    fn bullet(&mut self, format: &Format, margin: f64) -> Cell {
        let typeface = self.typeface(format);
        let ink = typeface.glyph('•').map_or(Ink::None, Ink::Glyph);
        Cell { x: margin + BULLET_OFFSET, size: self.size_of(format, &typeface), ink, ..Cell::default() }
    }

    /// The units of a line from left to right, unless that is their own order.
    fn reorder(&mut self, line: Range<usize>, paragraph_start: usize, directions: &Directions) -> Option<Arc<[usize]>> {
        // The spaces and the newline at its end run as the paragraph does.
        let ink = self.ink(line.clone());
        let level = |index: usize| {
            if index < ink.end { directions.levels[index - paragraph_start] } else { directions.paragraph }
        };
        let levels: Vec<Level> = line.clone().map(level).collect();
        for (cell, level) in self.layout.cells[line.clone()].iter_mut().zip(&levels) {
            cell.is_right_to_left = level.is_rtl();
        }
        let order = || visual_order(&levels).into_iter().map(|index| line.start + index).collect();
        levels.iter().any(Level::is_rtl).then(order)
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
                self.layout.splits_word |= last_break.is_none();
                return last_break.unwrap_or(index);
            }
        }
        rest.end
    }

    fn may_break_before(&self, index: usize) -> bool {
        let units = self.text.units();
        let is_break = may_break(units[index - 1], units[index]) || self.word_starts.binary_search(&index).is_ok();
        is_break && !self.setting.password && !self.layout.cells[index].continues_cluster
    }

    /// The greatest ascent and descent. A font's own leading is ignored.
    fn extent(&mut self, line: Range<usize>) -> (f64, f64) {
        let first = self.format_at(line.start);
        let mut ascent: f64 = 0.0;
        let mut descent: f64 = 0.0;
        for format in self.text.runs(line.clone()).map(|(_, format)| &**format).chain([first]) {
            let typeface = self.typeface(format);
            let size = self.size_of(format, &typeface);
            let snap = if typeface.is_device { f64::round } else { whole_twips };
            let (own_ascent, own_descent) = typeface.extent();
            ascent = ascent.max(snap(own_ascent * size));
            descent = descent.max(snap(own_descent * size));
        }
        for cell in &self.layout.cells[line] {
            if let Ink::Picture { flow: Flow::Baseline, .. } = cell.ink {
                ascent = ascent.max(cell.size + cell.rise);
                descent = descent.max(-cell.rise);
            }
        }
        (ascent, descent)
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
            let ink = self.ink(range.clone());
            let gaps: Vec<_> = ink.clone().filter(|&index| is_justified && self.is(index, b' ')).collect();

            let line = &mut self.layout.lines[number];
            let cells = &mut self.layout.cells;
            let ink_width: f64 = cells[ink.clone()].iter().map(|cell| cell.advance).sum();
            self.layout.reach = self.layout.reach.max(line.left + ink_width + line.right_margin);
            let spare = (room - line.right_margin - line.left - line.width).max(0.0);
            line.left += match align {
                Align::Justify if line.is_right_to_left && gaps.is_empty() => spare,
                Align::Left | Align::Justify => 0.0,
                Align::Center if self.layout.has_device_text => (spare / 2.0).floor(),
                Align::Center => whole_twips(spare / 2.0),
                Align::Right => spare,
            };
            for &gap in &gaps {
                cells[gap].advance += spare / gaps.len() as f64;
            }
            let mut x = line.left;
            if line.is_right_to_left {
                // The spaces at its end hang over the left edge.
                x -= cells[ink.end..range.end].iter().map(|cell| cell.advance).sum::<f64>();
            }
            for index in line.left_to_right() {
                cells[index].x = x;
                x += cells[index].advance;
            }
            self.layout.width = self.layout.width.max(line.width);
            if !range.is_empty() || self.setting.editable {
                // Flash counts the leading below the first line, even when that is the only one.
                self.layout.height =
                    self.layout.height.max(line.bottom() + if number == 0 { line.leading } else { 0.0 });
            }
        }
        let floats = self.layout.floats.iter();
        self.layout.height = floats.fold(self.layout.height, |height, float| height.max(float.area.bottom));
    }
}
