//! From paths to the straight edges that cross rows of samples.

use acetate_scene::{Point, Segment};
use lyon::geom::{CubicBezierSegment, LineSegment, QuadraticBezierSegment, point};

use crate::plan::{Outline, Slice};
use crate::rounding::{ceil, round};

/// A position on the sample grid.
pub(super) type Sample = lyon::geom::Point<f64>;

/// How far a flattened curve may stray, in samples.
const TOLERANCE: f64 = 0.1;

/// Points are pulled in to this many samples, so that 32.32 fixed point holds them.
const FARTHEST: f64 = (1 << 24) as f64;
const ONE: f64 = (1u64 << 32) as f64;

/// A straight edge, as far as it crosses the window's rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// Where it crosses the top of row `top`, in 32.32 fixed point, plus a half for rounding.
    pub x: i64,
    pub slope: i64,
    pub top: u32,
    pub bottom: u32,
    /// 1 going down, and -1 going up.
    pub winding: i32,
}

/// Takes the points of an outline's path to the sample grid.
#[derive(Clone, Copy)]
pub(super) struct Placer<'a> {
    pub outline: &'a Outline,
    pub slice: Option<&'a Slice>,
}

impl Placer<'_> {
    /// Flash snaps every point to the grid, control points too.
    #[inline(always)]
    pub fn place(&self, [x, y]: [f32; 2]) -> Sample {
        let local = Point::new(x.into(), y.into());
        let Point { x, y } = self.slice.map_or(local, |slice| slice.apply(local));
        let m = &self.outline.matrix;
        // `max` and `min` also turn a NaN into a number.
        let near = |v: f64| f64::min(v, FARTHEST).max(-FARTHEST);
        point(near(round(m.a * x + m.c * y) + m.tx), near(round(m.b * x + m.d * y) + m.ty))
    }
}

/// Collects the edges of closed loops.
#[derive(Default)]
pub(super) struct EdgeList {
    pub edges: Vec<Edge>,
    width: f64,
    height: f64,
    start: Sample,
    pen: Sample,
}

impl EdgeList {
    /// Starts over, for a window of this many samples.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.edges.clear();
        self.width = width.into();
        self.height = height.into();
        self.pen = self.start;
    }

    /// Adds a path as a fill, which closes every subpath.
    #[inline(always)]
    pub fn add_fill(&mut self, segments: impl Iterator<Item = Segment>, place: impl Fn([f32; 2]) -> Sample) {
        for segment in segments {
            match segment {
                Segment::Move(to) => {
                    self.line_to(self.start);
                    self.start = place(to);
                    self.pen = self.start;
                }
                Segment::Line(to) => self.line_to(place(to)),
                Segment::Quad(control, to) => self.quad_to(place(control), place(to)),
                Segment::Cubic(first, second, to) => self.cubic_to(place(first), place(second), place(to)),
                Segment::Close => {}
            }
        }
        self.line_to(self.start);
    }

    #[inline(always)]
    fn line_to(&mut self, to: Sample) {
        let from = std::mem::replace(&mut self.pen, to);
        self.add_line(from, to, 1);
    }

    // Two fills that share a curve walk it in opposite directions. Both flatten it from the same
    // end, so they get the very same edges.
    #[inline(always)]
    fn quad_to(&mut self, ctrl: Sample, to: Sample) {
        let from = std::mem::replace(&mut self.pen, to);
        if self.misses_window(&[from, ctrl, to]) {
            return self.add_line(from, to, 1);
        }
        let (from, to, winding) = if runs_down(from, to) { (from, to, 1) } else { (to, from, -1) };
        let mut add = |line: &LineSegment<f64>| self.add_line(line.from, line.to, winding);
        QuadraticBezierSegment { from, ctrl, to }.for_each_flattened(TOLERANCE, &mut add);
    }

    fn cubic_to(&mut self, ctrl1: Sample, ctrl2: Sample, to: Sample) {
        let from = std::mem::replace(&mut self.pen, to);
        if self.misses_window(&[from, ctrl1, ctrl2, to]) {
            return self.add_line(from, to, 1);
        }
        let curve = CubicBezierSegment { from, ctrl1, ctrl2, to };
        let (curve, winding) = if runs_down(from, to) { (curve, 1) } else { (curve.flip(), -1) };
        curve.for_each_flattened(TOLERANCE, &mut |line| self.add_line(line.from, line.to, winding));
    }

    /// Whether a curve lies wholly to one side of the window, where its chord does as well.
    #[inline(always)]
    fn misses_window(&self, points: &[Sample]) -> bool {
        points.iter().all(|p| p.y <= 0.0)
            || points.iter().all(|p| p.y >= self.height)
            || points.iter().all(|p| p.x <= 0.0)
            || points.iter().all(|p| p.x >= self.width)
    }

    /// An edge crosses the rows from its top up to, but without, its bottom. Flash takes its x at
    /// the top of each row, not in the middle.
    #[inline(always)]
    fn add_line(&mut self, from: Sample, to: Sample, winding: i32) {
        let (upper, lower, winding) = if from.y < to.y { (from, to, winding) } else { (to, from, -winding) };
        let (top, bottom) = (ceil(upper.y), ceil(lower.y));
        let top = if top > 0.0 { top } else { 0.0 };
        let bottom = if bottom < self.height { bottom } else { self.height };
        if top >= bottom || (upper.x >= self.width && lower.x >= self.width) {
            return;
        }
        let slope = (lower.x - upper.x) / (lower.y - upper.y);
        let x = upper.x + (top - upper.y) * slope + 0.5;
        self.edges.push(Edge {
            x: (x * ONE) as i64,
            slope: (slope * ONE) as i64,
            top: top as u32,
            bottom: bottom as u32,
            winding,
        });
    }
}

#[inline(always)]
fn runs_down(from: Sample, to: Sample) -> bool {
    (from.y, from.x) <= (to.y, to.x)
}
