//! A field as shapes.

use acetate_scene::{Color, Draw, FillRule, Join, Matrix, Paint, Path, Point, Rect, Shape, Stroke};

use crate::layout::Cell;
use crate::{Field, Line};

/// The selection of a field that has not got the focus.
const IDLE_SELECTION: Color = Color::rgb(0x55, 0x55, 0x55);

/// What shows a [`Field`], in its own space.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The background and border. It has the field's bounds, and is hit anywhere within them.
    pub frame: Shape,
    /// The text, with its selection and caret. It adds nothing to bounds.
    pub text: Shape,
    /// What the text must be cut to, if any of it lies outside.
    pub clip: Option<Rect>,
}

impl Drawing {
    pub(crate) fn new(field: &Field) -> Self {
        let bounds = field.bounds();
        let look = field.look();
        let mut frame = vec![fill(bounds, if look.background { look.background_color } else { Color::TRANSPARENT })];
        if look.border {
            let pen = Stroke { join: Join::Miter(2.0), pixel_hinting: true, ..Stroke::new(0.0) };
            frame.push(Draw::stroke(Path::rect(bounds), pen, Paint::Solid(look.border_color)));
        }
        let clip = Rect { top: bounds.top, bottom: bounds.bottom, ..field.window() };
        let mut painter = Painter { field, origin: field.text_origin(), clip, draws: Vec::new() };
        let lines = field.layout().lines();
        lines
            .iter()
            .take(field.visible_lines().end)
            .skip(field.visible_lines().start)
            .for_each(|line| painter.line(line));
        let ink =
            painter.draws.iter().fold(Rect::EMPTY, |ink, draw| ink.union(draw.matrix.apply_rect(draw.path.bounds())));
        painter.caret();
        Self {
            frame: Shape::with_bounds(frame, bounds, bounds),
            text: Shape::with_bounds(painter.draws, Rect::EMPTY, Rect::EMPTY),
            clip: (clip.union(ink) != clip).then_some(clip),
        }
    }
}

fn fill(rect: Rect, color: Color) -> Draw {
    Draw::fill(Path::rect(rect), FillRule::NonZero, Paint::Solid(color))
}

struct Painter<'a> {
    field: &'a Field,
    origin: Point,
    clip: Rect,
    draws: Vec<Draw>,
}

impl Painter<'_> {
    fn line(&mut self, line: &Line) {
        let field = self.field;
        let cells = &self.field.layout().cells;
        let look = field.look();
        let selection = if look.has_focus || look.always_shows_selection { field.selection().range() } else { 0..0 };
        let span = |cells: &[Cell]| Some((cells.first()?.x, cells.last().map(|cell| cell.x + cell.advance)?));
        let selected = selection.start.max(line.range.start)..selection.end.min(line.range.end);
        if let Some((left, right)) = cells.get(selected).and_then(span) {
            let gap = if selection.end > line.range.end { line.leading.max(0.0) } else { 0.0 };
            let color = if look.has_focus { Color::BLACK } else { IDLE_SELECTION };
            self.rect(Rect::new(left, line.top, right, line.bottom() + gap), color);
        }
        let baseline = line.top + line.ascent;
        if let (Some(bullet), Some(format)) = (&line.bullet, field.text().format_at(line.range.start)) {
            self.glyph(bullet, baseline, format.size, format.color);
        }
        for (run, format) in field.text().runs(line.range.clone()) {
            for index in run.clone() {
                let color = if selection.contains(&index) { Color::WHITE } else { format.color };
                self.glyph(&cells[index], baseline, format.size, color);
            }
            if let Some((left, right)) = span(&cells[run]).filter(|_| format.underline) {
                let top = baseline + (line.descent / 2.0).floor();
                self.rect(Rect::new(left, top, right, top + 1.0), format.color);
            }
        }
    }

    fn glyph(&mut self, cell: &Cell, baseline: f64, size: f64, color: Color) {
        let Some((Some(outline), rule)) = cell.glyph.as_ref().map(|glyph| (&glyph.outline, glyph.rule)) else { return };
        let matrix = Matrix::new(size, 0.0, 0.0, size, self.origin.x + cell.x, self.origin.y + baseline);
        if !matrix.apply_rect(outline.bounds()).intersection(self.clip).is_empty() {
            self.draws.push(Draw { matrix, ..Draw::fill(outline.clone(), rule, Paint::Solid(color)) });
        }
    }

    fn rect(&mut self, rect: Rect, color: Color) {
        self.draws.push(Draw { matrix: Matrix::translate(self.origin.x, self.origin.y), ..fill(rect, color) });
    }

    fn caret(&mut self) {
        let field = self.field;
        let selection = self.field.selection();
        let shows = field.look().has_focus
            && field.rules().editable
            && selection.range().is_empty()
            && field.visible_lines().contains(&field.layout().line_of(selection.caret));
        if let Some(place) = field.layout().character_box(selection.caret).filter(|_| shows) {
            let format = field.text().format_at(selection.caret.saturating_sub(1)).unwrap_or(field.default_format());
            let left = (self.origin.x + place.left).round() - self.origin.x;
            self.rect(Rect { left, right: left + 1.0, ..place }, format.color);
        }
    }
}
