//! Immutable outlines.

use std::sync::Arc;

use lyon::geom::{Box2D, CubicBezierSegment, QuadraticBezierSegment};
use lyon::math::point;
use lyon::path::PathEvent;

use crate::{Point, Rect};

/// One step along a path. Points are `[x, y]`, in single precision to keep large art small.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a subpath.
    Move([f32; 2]),
    /// A straight line to the point.
    Line([f32; 2]),
    /// A quadratic curve: control point, end.
    Quad([f32; 2], [f32; 2]),
    /// A cubic curve: two control points, end.
    Cubic([f32; 2], [f32; 2], [f32; 2]),
    /// A line back to the subpath's start, where a stroke gets a join instead of caps.
    Close,
}

/// An outline, cheap to clone. A fill closes each open subpath with a straight line.
#[derive(Clone, Debug)]
pub struct Path(Arc<Outline>);

#[derive(Debug)]
struct Outline {
    id: u64,
    bounds: Rect,
    verbs: Box<[Verb]>,
    points: Box<[[f32; 2]]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verb {
    Move,
    Line,
    Quad,
    Cubic,
    Close,
}

impl Path {
    /// A closed rectangle.
    pub fn rect(rect: Rect) -> Self {
        let mut path = PathBuilder::new();
        path.move_to(Point::new(rect.left, rect.top)).line_to(Point::new(rect.right, rect.top));
        path.line_to(Point::new(rect.right, rect.bottom)).line_to(Point::new(rect.left, rect.bottom));
        path.close().build()
    }

    /// Equal for clones and for nothing else.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The bounds of all points, control points included.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The steps. The first, and the one after each [`Segment::Close`], is a [`Segment::Move`].
    #[inline]
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> {
        let mut points = self.0.points.iter().copied();
        let mut next = move || points.next().unwrap_or_default();
        self.0.verbs.iter().map(move |verb| match verb {
            Verb::Move => Segment::Move(next()),
            Verb::Line => Segment::Line(next()),
            Verb::Quad => Segment::Quad(next(), next()),
            Verb::Cubic => Segment::Cubic(next(), next(), next()),
            Verb::Close => Segment::Close,
        })
    }

    /// The same steps with every point moved.
    pub fn map(&self, mut place: impl FnMut(Point) -> Point) -> Self {
        let mut path = PathBuilder { verbs: self.0.verbs.to_vec(), ..PathBuilder::new() };
        for &[x, y] in &self.0.points {
            path.push_point(place(Point::new(x.into(), y.into())));
        }
        path.build()
    }

    /// The path as lyon reads it.
    pub(crate) fn events(&self) -> impl Iterator<Item = PathEvent> {
        let mut first = point(0.0, 0.0);
        let mut pen = point(0.0, 0.0);
        let mut open = false;
        self.segments().map(Some).chain([None]).flat_map(move |segment| {
            let from = pen;
            let end = |close: bool| PathEvent::End { last: from, first, close };
            let (ended, event) = match segment {
                None => (open.then(|| end(false)), None),
                Some(Segment::Close) => (open.then(|| end(true)), None),
                Some(Segment::Move(at)) => (open.then(|| end(false)), Some(PathEvent::Begin { at: at.into() })),
                Some(Segment::Line(to)) => (None, Some(PathEvent::Line { from, to: to.into() })),
                Some(Segment::Quad(ctrl, to)) => {
                    (None, Some(PathEvent::Quadratic { from, ctrl: ctrl.into(), to: to.into() }))
                }
                Some(Segment::Cubic(ctrl1, ctrl2, to)) => {
                    (None, Some(PathEvent::Cubic { from, ctrl1: ctrl1.into(), ctrl2: ctrl2.into(), to: to.into() }))
                }
            };
            open = event.is_some();
            pen = event.map_or(pen, |event| event.to());
            if let Some(PathEvent::Begin { at }) = event {
                first = at;
            }
            ended.into_iter().chain(event)
        })
    }
}

/// Collects the steps of a [`Path`].
#[derive(Clone, Debug, Default)]
pub struct PathBuilder {
    verbs: Vec<Verb>,
    points: Vec<[f32; 2]>,
    subpath_start: Point,
}

impl PathBuilder {
    /// Flash's coordinates are 32-bit counts of twentieths of a pixel.
    const FARTHEST: f64 = i32::MAX as f64 / 20.0;

    /// An empty path with the pen at the origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it has no step yet.
    pub fn is_empty(&self) -> bool {
        self.verbs.is_empty()
    }

    /// Starts a subpath.
    pub fn move_to(&mut self, to: Point) -> &mut Self {
        self.subpath_start = to;
        self.verbs.push(Verb::Move);
        self.push_point(to);
        self
    }

    /// Adds a straight line.
    pub fn line_to(&mut self, to: Point) -> &mut Self {
        self.step(Verb::Line, &[to])
    }

    /// Adds a quadratic curve.
    pub fn quad_to(&mut self, control: Point, to: Point) -> &mut Self {
        self.step(Verb::Quad, &[control, to])
    }

    /// Adds a cubic curve.
    pub fn cubic_to(&mut self, first_control: Point, second_control: Point, to: Point) -> &mut Self {
        self.step(Verb::Cubic, &[first_control, second_control, to])
    }

    /// Closes the subpath.
    pub fn close(&mut self) -> &mut Self {
        self.step(Verb::Close, &[])
    }

    /// The path so far.
    pub fn build(&self) -> Path {
        let bounds = self.points.iter().fold(Rect::EMPTY, |all, &[x, y]| all.including(Point::new(x.into(), y.into())));
        let verbs = self.verbs.as_slice().into();
        let points = self.points.as_slice().into();
        Path(Arc::new(Outline { id: crate::unique_id(), bounds, verbs, points }))
    }

    fn step(&mut self, verb: Verb, points: &[Point]) -> &mut Self {
        if matches!(self.verbs.last(), None | Some(Verb::Close)) {
            self.move_to(self.subpath_start);
        }
        self.verbs.push(verb);
        for &point in points {
            self.push_point(point);
        }
        self
    }

    fn push_point(&mut self, point: Point) {
        let finite = |v: f64| if v.is_nan() { 0.0 } else { v.clamp(-Self::FARTHEST, Self::FARTHEST) as f32 };
        self.points.push([finite(point.x), finite(point.y)]);
    }
}

impl Rect {
    /// The least rectangle around a quadratic curve: start, control point, end.
    pub fn of_quad(points: [Point; 3]) -> Self {
        let [from, ctrl, to] = points.map(|it| lyon::geom::point(it.x, it.y));
        let Box2D { min, max } = QuadraticBezierSegment { from, ctrl, to }.bounding_box();
        Self::new(min.x, min.y, max.x, max.y)
    }

    /// The least rectangle around a cubic curve: start, two control points, end.
    pub fn of_cubic(points: [Point; 4]) -> Self {
        let [from, ctrl1, ctrl2, to] = points.map(|it| lyon::geom::point(it.x, it.y));
        let Box2D { min, max } = CubicBezierSegment { from, ctrl1, ctrl2, to }.bounding_box();
        Self::new(min.x, min.y, max.x, max.y)
    }
}
