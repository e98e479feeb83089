//! What scripts draw on an instance with a pen and a fill.

use acetate_scene::{Cap, Draw, FillRule, Join, Paint, PathBuilder, Point, Rect, Shape, Stroke, twips};

use crate::{InstanceId, Stage};

/// A stroke that can be cut without a trace is cut after this many steps. A script that adds a few
/// lines each tick then has only the last piece rebuilt and scanned again, and not all that it has drawn.
const STEPS_PER_PIECE: usize = 128;

/// A line or a curve from the pen's position.
#[derive(Clone, Copy, Debug)]
pub enum Edge {
    /// A straight line to a point.
    Line(Point),
    /// A quadratic curve: control point, end.
    Quad(Point, Point),
    /// A cubic curve: two control points, end.
    Cubic(Point, Point, Point),
}

impl Edge {
    fn end(self) -> Point {
        let (Self::Line(end) | Self::Quad(_, end) | Self::Cubic(_, _, end)) = self;
        end
    }

    fn add_to(self, path: &mut PathBuilder) {
        match self {
            Self::Line(end) => path.line_to(end),
            Self::Quad(control, end) => path.quad_to(control, end),
            Self::Cubic(first, second, end) => path.cubic_to(first, second, end),
        };
    }

    /// The bounds of the edge itself, without its control points.
    fn bounds(self, start: Point) -> Rect {
        match self {
            Self::Line(end) => Rect::EMPTY.including(start).including(end),
            Self::Quad(control, end) => twips::round_rect(Rect::of_quad([start, control, end])),
            Self::Cubic(first, second, end) => twips::round_rect(Rect::of_cubic([start, first, second, end])),
        }
    }
}

/// A pen, and what it draws with.
#[derive(Clone, Debug)]
pub struct LineStyle {
    /// The pen.
    pub stroke: Stroke,
    /// Its ink.
    pub paint: Paint,
}

impl LineStyle {
    /// Whether a path drawn in pieces looks the same as in one: overlaps do not show, and caps look like joins.
    fn hides_cuts(&self) -> bool {
        let Stroke { start_cap, end_cap, join, .. } = self.stroke;
        let is_round = start_cap == Cap::Round && end_cap == Cap::Round && join == Join::Round;
        is_round && matches!(self.paint, Paint::Solid(color) if color.a == u8::MAX)
    }
}

#[derive(Clone, Debug)]
struct OpenFill {
    paint: Paint,
    rule: FillRule,
    path: PathBuilder,
    steps: usize,
}

#[derive(Clone, Debug)]
struct OpenStroke {
    path: PathBuilder,
    start: Point,
    steps: usize,
}

/// What has been drawn on an instance, and the state of the pen.
#[derive(Clone, Debug)]
pub struct Drawing {
    finished: Vec<Draw>,
    fill: Option<OpenFill>,
    /// The strokes made since the fill began, which go on top of it.
    strokes: Vec<Draw>,
    line: Option<LineStyle>,
    stroke: Option<OpenStroke>,
    pen: Point,
    /// Where the present subpath began.
    start: Point,
    bounds: Rect,
    edge_bounds: Rect,
    steps: usize,
}

impl Default for Drawing {
    fn default() -> Self {
        Self {
            finished: Vec::new(),
            fill: None,
            strokes: Vec::new(),
            line: None,
            stroke: None,
            pen: Point::default(),
            start: Point::default(),
            bounds: Rect::EMPTY,
            edge_bounds: Rect::EMPTY,
            steps: 0,
        }
    }
}

impl Drawing {
    /// About what one step of a path costs in memory.
    pub const STEP_BYTES: usize = 64;

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.steps * Self::STEP_BYTES + self.finished.len() * size_of::<Draw>()
    }

    /// Whether nothing has been drawn, and no fill begun.
    pub fn is_blank(&self) -> bool {
        self.bounds.is_empty() && self.fill.is_none()
    }

    /// Where the pen is.
    pub fn pen(&self) -> Point {
        self.pen
    }

    /// The pen that strokes what is drawn next.
    pub fn line_style(&self) -> Option<&LineStyle> {
        self.line.as_ref()
    }

    /// The paint of the fill that has been begun.
    pub fn fill_paint(&self) -> Option<&Paint> {
        self.fill.as_ref().map(|fill| &fill.paint)
    }

    /// Ends the fill, closing it with the pen, and begins another.
    pub fn set_fill(&mut self, paint: Option<Paint>) {
        self.close_fill();
        self.end_stroke();
        self.finished.extend(self.open_fill());
        self.finished.append(&mut self.strokes);
        self.start = self.pen;
        self.steps += 1;
        self.fill = paint.map(|paint| {
            let mut path = PathBuilder::new();
            path.move_to(self.pen);
            OpenFill { paint, rule: FillRule::EvenOdd, path, steps: 0 }
        });
    }

    /// Sets which points are inside the fill that has been begun.
    pub fn set_fill_rule(&mut self, rule: FillRule) {
        if let Some(fill) = &mut self.fill {
            fill.rule = rule;
        }
    }

    /// Changes the pen, or lifts it.
    pub fn set_line(&mut self, line: Option<LineStyle>) {
        self.end_stroke();
        self.line = line;
    }

    /// Starts a subpath. Within a fill, the pen closes the one before.
    pub fn move_to(&mut self, to: Point) {
        self.close_fill();
        self.end_stroke();
        self.pen = to;
        self.start = to;
        self.steps += 1;
        if let Some(fill) = &mut self.fill {
            fill.path.move_to(to);
            fill.steps += 1;
        }
    }

    /// Adds an edge to the fill and to the stroke.
    pub fn draw(&mut self, edge: Edge) {
        if let Some(fill) = &mut self.fill {
            edge.add_to(&mut fill.path);
            fill.steps += 1;
        }
        let mut margin = 0.0;
        let mut is_piece_full = false;
        if let Some(line) = &self.line {
            let stroke = self.stroke.get_or_insert_with(|| {
                let mut path = PathBuilder::new();
                path.move_to(self.pen);
                OpenStroke { path, start: self.pen, steps: 0 }
            });
            edge.add_to(&mut stroke.path);
            stroke.steps += 1;
            margin = f64::from(line.stroke.width) / 2.0;
            is_piece_full = stroke.steps >= STEPS_PER_PIECE && line.hides_cuts();
        }
        let bounds = edge.bounds(self.pen);
        self.bounds = self.bounds.union(bounds.inflated(margin));
        self.edge_bounds = self.edge_bounds.union(bounds);
        self.pen = edge.end();
        self.steps += 1;
        if is_piece_full {
            self.end_stroke();
        }
    }

    /// Adds a fill that is complete, such as one triangle of a mesh, beneath the fill that has been begun.
    pub fn add_fill(&mut self, fill: Draw) {
        let bounds = fill.matrix.apply_rect(fill.path.bounds());
        self.bounds = self.bounds.union(bounds);
        self.edge_bounds = self.edge_bounds.union(bounds);
        self.steps += fill.path.segments().len();
        self.finished.push(fill);
    }

    /// Strokes a closed polygon with the pen, if there is one. It adds nothing to the fill.
    pub fn add_outline(&mut self, corners: &[Point]) {
        let (Some(line), Some((&first, rest))) = (&self.line, corners.split_first()) else { return };
        let mut path = PathBuilder::new();
        path.move_to(first);
        for &corner in rest {
            path.line_to(corner);
        }
        let path = path.close().build();
        self.bounds = self.bounds.union(path.bounds().inflated(f64::from(line.stroke.width) / 2.0));
        self.edge_bounds = self.edge_bounds.union(path.bounds());
        self.steps += corners.len();
        self.strokes.push(Draw::stroke(path, line.stroke, line.paint.clone()));
    }

    /// A drawing that goes on from artwork.
    fn on_top_of(shape: &Shape) -> Self {
        let finished = shape.draws().to_vec();
        Self { finished, bounds: shape.bounds(), edge_bounds: shape.edge_bounds(), ..Self::default() }
    }

    /// All that has been drawn so far, unless that is nothing.
    pub fn shape(&self) -> Option<Shape> {
        if self.bounds.is_empty() {
            return None;
        }
        let mut draws = self.finished.clone();
        draws.extend(self.open_fill());
        draws.extend_from_slice(&self.strokes);
        draws.extend(self.open_stroke(true));
        Some(Shape::with_bounds(draws, self.bounds, self.edge_bounds))
    }

    /// What [`Drawing::shape`] costs, in simple instructions.
    fn rebuilding_cost(&self) -> usize {
        let fill_steps = self.fill.as_ref().map_or(0, |fill| fill.steps);
        let stroke_steps = self.stroke.as_ref().map_or(0, |stroke| stroke.steps);
        (fill_steps + stroke_steps + self.finished.len() + self.strokes.len()) / 4
    }

    fn is_fill_open(&self) -> bool {
        self.fill.is_some() && self.pen != self.start
    }

    fn close_fill(&mut self) {
        if self.is_fill_open() {
            self.draw(Edge::Line(self.start));
        }
    }

    /// A fill that is never ended shows closed, and so does the stroke around it.
    fn open_stroke(&self, closes_fill: bool) -> Option<Draw> {
        let (line, stroke) = self.line.as_ref().zip(self.stroke.as_ref())?;
        let mut path = stroke.path.clone();
        let mut end = self.pen;
        if closes_fill && self.is_fill_open() {
            path.line_to(self.start);
            end = self.start;
        }
        if end == stroke.start {
            path.close();
        }
        Some(Draw::stroke(path.build(), line.stroke, line.paint.clone()))
    }

    fn open_fill(&self) -> Option<Draw> {
        self.fill.as_ref().map(|fill| Draw::fill(fill.path.build(), fill.rule, fill.paint.clone()))
    }

    fn end_stroke(&mut self) {
        self.strokes.extend(self.open_stroke(false));
        self.stroke = None;
    }
}

/// A drawing on an instance.
#[derive(Debug)]
pub(crate) struct Canvas {
    drawing: Drawing,
    /// Whether the instance's shape lags behind. Rebuilding it at every step would cost the square.
    is_stale: bool,
}

impl Stage {
    /// What scripts have drawn on an instance.
    pub fn drawing(&self, id: InstanceId) -> Option<&Drawing> {
        Some(&self.get(id)?.canvas.as_ref()?.drawing)
    }

    /// An instance's drawing, to add to. It shows after [`Stage::refresh_drawings`].
    pub fn drawing_mut(&mut self, id: InstanceId) -> Option<&mut Drawing> {
        let instance = self.instances.get_mut(id)?;
        let canvas = instance.canvas.get_or_insert_with(|| {
            let artwork = self.scene.get(instance.node).and_then(|node| node.shape.as_ref());
            Box::new(Canvas { drawing: artwork.map(Drawing::on_top_of).unwrap_or_default(), is_stale: false })
        });
        if !std::mem::replace(&mut canvas.is_stale, true) {
            self.stale_drawings.push(id);
        }
        Some(&mut canvas.drawing)
    }

    /// Makes shapes of the drawings that have changed. Call it before drawing the scene, or testing it for hits.
    pub fn refresh_drawings(&mut self) {
        while let Some(id) = self.stale_drawings.pop() {
            self.refresh_drawing(id);
        }
    }

    fn refresh_drawing(&mut self, id: InstanceId) {
        let Some(instance) = self.instances.get_mut(id) else { return };
        let Some(canvas) = instance.canvas.as_mut().filter(|canvas| canvas.is_stale) else { return };
        canvas.is_stale = false;
        self.work += canvas.drawing.rebuilding_cost();
        self.scene[instance.node].shape = canvas.drawing.shape();
    }
}
