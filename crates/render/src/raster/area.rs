//! Coverage by area, for the glyphs of device text.
//!
//! Snapped to Flash's grid, a letter ten pixels high loses its shape. Here the part of each pixel that the
//! outline covers is worked out exactly, and the pixel gets that many of its sixteen samples.

use acetate_scene::Segment;
use lyon::geom::{CubicBezierSegment, LineSegment, QuadraticBezierSegment, point};

use super::coverage::{Draft, Step};
use super::edges::Sample;
use crate::plan::Outline;

/// How far a flattened curve may stray, in pixels.
const TOLERANCE: f64 = 0.01;

/// The samples that stand for each number of sixteenths. They spread evenly, so a mask cuts them fairly.
const SHADES: [u16; 17] = {
    const ORDER: [u8; 16] = [0, 10, 2, 8, 5, 15, 7, 13, 1, 11, 3, 9, 4, 14, 6, 12];
    let mut shades = [0; 17];
    let mut count = 0;
    while count < 16 {
        shades[count + 1] = shades[count] | 1 << ORDER[count];
        count += 1;
    }
    shades
};

/// Scratch memory for [`AreaScanner::scan`].
#[derive(Default)]
pub(super) struct AreaScanner {
    /// For each pixel, how much more of it is covered than of the one to its left.
    changes: Vec<f64>,
    width: usize,
    height: usize,
}

impl AreaScanner {
    pub fn scan(&mut self, outline: &Outline, draft: &mut Draft) {
        (self.width, self.height) = (outline.size.0.into(), outline.size.1.into());
        self.changes.clear();
        self.changes.resize(self.width * self.height, 0.0);
        self.add_outline(outline);

        draft.reserve((self.width + 1) * self.height);
        for row in self.changes.chunks(self.width.max(1)) {
            draft.add_row(|steps| {
                let mut covered = 0.0;
                let mut count = 0;
                let mut last = 0;
                let shades = row.iter().map(|change| {
                    covered += change;
                    SHADES[(covered.abs().min(1.0) * 16.0 + 0.5) as usize]
                });
                for (samples, x) in shades.chain([0]).zip(0..=outline.size.0) {
                    if std::mem::replace(&mut last, samples) | samples != 0 {
                        steps[count] = Step { x, samples };
                        count += 1;
                    }
                }
                count
            });
        }
    }

    fn add_outline(&mut self, outline: &Outline) {
        let matrix = &outline.matrix;
        let place = |[x, y]: [f32; 2]| point(matrix.a * f64::from(x) + matrix.tx, matrix.d * f64::from(y) + matrix.ty);
        let (mut start, mut from) = (Sample::zero(), Sample::zero());
        let mut add = |line: &LineSegment<f64>| self.add_line(line);
        for segment in outline.path.segments() {
            from = match segment {
                Segment::Move(to) => {
                    add(&LineSegment { from, to: start });
                    start = place(to);
                    start
                }
                Segment::Line(to) => {
                    add(&LineSegment { from, to: place(to) });
                    place(to)
                }
                Segment::Quad(control, to) => {
                    let curve = QuadraticBezierSegment { from, ctrl: place(control), to: place(to) };
                    curve.for_each_flattened(TOLERANCE, &mut add);
                    curve.to
                }
                Segment::Cubic(first, second, to) => {
                    let curve = CubicBezierSegment { from, ctrl1: place(first), ctrl2: place(second), to: place(to) };
                    curve.for_each_flattened(TOLERANCE, &mut add);
                    curve.to
                }
                Segment::Close => from,
            };
        }
        add(&LineSegment { from, to: start });
    }

    /// Covers all that lies to the right of a line that runs down, and uncovers it for one that runs up.
    fn add_line(&mut self, line: &LineSegment<f64>) {
        let (top, bottom) = (line.from.y.min(line.to.y), line.from.y.max(line.to.y));
        if top == bottom {
            return;
        }
        let sign = (line.to.y - line.from.y).signum();
        for row in top as usize..(bottom.ceil() as usize).min(self.height) {
            let (upper, lower) = (top.max(row as f64), bottom.min(row as f64 + 1.0));
            let (a, b) = (line.solve_x_for_y(upper), line.solve_x_for_y(lower));
            let (left, right) = (a.min(b), a.max(b));
            let mut before = 0.0;
            for column in left as usize..(right as usize).saturating_add(2).min(self.width) {
                let edge = column as f64;
                let share = area_left_of(edge + 1.0, left, right) - area_left_of(edge, left, right);
                self.changes[row * self.width + column] += sign * (lower - upper) * (share - before);
                before = share;
            }
        }
    }
}

/// The area between `x` and a line on its left that crosses a row of height 1 from `left` to `right`.
fn area_left_of(x: f64, left: f64, right: f64) -> f64 {
    if x <= left {
        0.0
    } else if x >= right {
        x - (left + right) / 2.0
    } else {
        (x - left) * (x - left) / (2.0 * (right - left))
    }
}
