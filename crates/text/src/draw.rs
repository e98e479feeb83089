//! A field as shapes.

use std::ops::Range;

use acetate_scene::{Color, Draw, FillRule, Join, Matrix, Paint, Path, Point, Rect, Shape, Stroke};

use crate::image::Flow;
use crate::layout::{Cell, Ink};
use crate::{Field, Glyph, Line, Screen};

/// The selection of a field that has not got the focus.
const IDLE_SELECTION: Color = Color::rgb(0x55, 0x55, 0x55);

/// Keeps a place that is a whole pixel in exact arithmetic from being cut down to the one before.
const ROUNDING: f64 = 1e-6;

/// What shows a [`Field`], in its own space.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The background and border. It has the field's bounds, and is hit anywhere within them.
    pub frame: Shape,
    /// The text, with its selection and caret. It adds nothing to bounds.
    pub text: Shape,
    /// What the text must be cut to, if any of it lies outside.
    pub clip: Option<Rect>,
    /// The pictures that it leaves to clips.
    pub named_pictures: Vec<NamedPicture>,
}

/// The picture of an `<img>` that has an `id`.
#[derive(Clone, Debug)]
pub struct NamedPicture {
    /// That id.
    pub name: String,
    /// The artwork.
    pub shape: Shape,
    /// From the artwork to the field, unless it is scrolled out of sight.
    pub matrix: Option<Matrix>,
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
        let mut clip = Rect { top: bounds.top, bottom: bounds.bottom, ..field.window() };
        if look.is_in_mask {
            frame.clear();
            clip = Rect { left: f64::MIN, right: f64::MAX, bottom: f64::MAX, ..clip };
        }
        let mut painter = Painter { field, origin: field.text_origin(), clip, draws: Vec::new() };
        let lines = field.layout().lines();
        for line in lines.iter().take(field.visible_lines().end).skip(field.visible_lines().start) {
            painter.line(line);
        }
        let mut named_pictures = Vec::new();
        for float in &field.layout().floats {
            match (&float.id, &float.picture) {
                (Some(name), Some(shape)) if look.has_picture_clips => {
                    let matrix = painter.stretch(shape, float.area);
                    named_pictures.push(NamedPicture { name: name.clone(), shape: shape.clone(), matrix });
                }
                (_, picture) => painter.picture(picture.as_ref(), float.area),
            }
        }
        let ink =
            painter.draws.iter().fold(Rect::EMPTY, |ink, draw| ink.union(draw.matrix.apply_rect(draw.path.bounds())));
        painter.caret();
        Self {
            frame: Shape::with_bounds(frame, bounds, bounds),
            text: Shape::with_bounds(painter.draws, Rect::EMPTY, Rect::EMPTY),
            clip: (!look.is_in_mask && clip.union(ink) != clip).then_some(clip),
            named_pictures,
        }
    }
}

fn fill(rect: Rect, color: Color) -> Draw {
    Draw::fill(Path::rect(rect), FillRule::NonZero, Paint::Solid(color))
}

/// The left and right edges of the stretches of a line that some units take up. Text that runs both ways may have several.
fn spans(cells: &[Cell], line: &Line, units: Range<usize>) -> impl Iterator<Item = (f64, f64)> {
    let within = units.start.max(line.range.start)..units.end.min(line.range.end);
    let stretches = cells.get(within).unwrap_or_default().chunk_by(|a, b| a.is_right_to_left == b.is_right_to_left);
    stretches.map(|stretch| {
        let edges = stretch.iter().map(|cell| (cell.x, cell.x + cell.advance));
        edges.fold((f64::INFINITY, f64::NEG_INFINITY), |all, one| (all.0.min(one.0), all.1.max(one.1)))
    })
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
        for (left, right) in spans(cells, line, selection.clone()) {
            let gap = if selection.end > line.range.end { line.leading.max(0.0) } else { 0.0 };
            let color = if look.has_focus { Color::BLACK } else { IDLE_SELECTION };
            self.rect(Rect::new(left, line.top, right, line.bottom() + gap), color);
        }
        let baseline = line.top + line.ascent;
        if let (Some(bullet), Some(format)) = (&line.bullet, field.text().format_at(line.range.start)) {
            self.cell(bullet, baseline, format.color);
        }
        let underline = |(left, right)| {
            let top = baseline + (line.descent / 2.0).floor();
            Rect::new(left, top, right, top + 1.0)
        };
        for (run, format) in field.text().runs(line.range.clone()) {
            for index in run.clone() {
                let color = if selection.contains(&index) { Color::WHITE } else { format.color };
                self.cell(&cells[index], baseline, color);
            }
            let composition = field.composition();
            let underlined =
                if format.underline { run } else { composition.start.max(run.start)..composition.end.min(run.end) };
            for span in spans(cells, line, underlined) {
                self.rect(underline(span), format.color);
            }
        }
    }

    fn cell(&mut self, cell: &Cell, baseline: f64, color: Color) {
        let baseline = baseline - cell.rise;
        let mut pen = Matrix::new(cell.size, 0.0, 0.0, cell.size, self.origin.x + cell.x, self.origin.y + baseline);
        let screen = self.field.rules().screen.filter(|_| cell.is_device);
        if let Some(Screen { scale, squeeze }) = screen {
            // Device text is not a shape, so it adds nothing to a mask.
            if self.field.look().is_in_mask {
                return;
            }
            let across = scale / squeeze;
            pen.a *= squeeze;
            pen.tx = (pen.tx * across + ROUNDING).floor() / across;
            pen.ty = (pen.ty * scale).round() / scale;
        }
        match &cell.ink {
            Ink::Glyph(glyph) => self.glyph(glyph, pen, color, screen.is_some()),
            Ink::Cluster(glyphs) => {
                for (place, glyph) in glyphs.iter() {
                    self.glyph(glyph, pen * Matrix::translate(place.x, place.y), color, false);
                }
            }
            Ink::Picture { picture, width, flow: Flow::Baseline } => {
                let left = cell.x + (cell.advance - width) / 2.0;
                self.picture(picture.as_ref(), Rect::from_xywh(left, baseline - cell.size, *width, cell.size));
            }
            Ink::Picture { .. } | Ink::None => {}
        }
    }

    fn glyph(&mut self, glyph: &Glyph, matrix: Matrix, color: Color, is_device_glyph: bool) {
        let Some(outline) = &glyph.outline else { return };
        if !matrix.apply_rect(outline.bounds()).intersection(self.clip).is_empty() {
            let fill = Draw::fill(outline.clone(), glyph.rule, Paint::Solid(color));
            self.draws.push(Draw { matrix, is_device_glyph, ..fill });
        }
    }

    /// What stretches artwork over `area`, if any of that can be seen.
    fn stretch(&self, picture: &Shape, area: Rect) -> Option<Matrix> {
        let own = picture.bounds();
        let matrix = Matrix::translate(self.origin.x + area.left, self.origin.y + area.top)
            * Matrix::scale(area.width() / own.width(), area.height() / own.height())
            * Matrix::translate(-own.left, -own.top);
        (matrix.is_finite() && !matrix.apply_rect(own).intersection(self.clip).is_empty()).then_some(matrix)
    }

    fn picture(&mut self, picture: Option<&Shape>, area: Rect) {
        if let Some(picture) = picture
            && let Some(matrix) = self.stretch(picture, area)
        {
            self.draws.extend(picture.draws().iter().map(|draw| Draw { matrix: matrix * draw.matrix, ..draw.clone() }));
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
        if let Some(place) = field.layout().caret_box(selection.caret).filter(|_| shows) {
            let format = field.text().format_at(selection.caret.saturating_sub(1)).unwrap_or(field.default_format());
            let left = (self.origin.x + place.left).round() - self.origin.x;
            self.rect(Rect { left, right: left + 1.0, ..place }, format.color);
        }
    }
}
