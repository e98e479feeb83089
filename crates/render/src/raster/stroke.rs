//! Strokes: the centre line is placed and snapped as Flash does it, then tiny-skia outlines it.

use acetate_scene::{Cap, Join, Segment, Stroke};
use fearless_simd::{Level, dispatch};
use lyon::geom::point;
use tiny_skia::{LineCap, LineJoin, PathBuilder, PathSegment, PathStroker};

use super::edges::{EdgeList, Placer, Sample};
use crate::Quality;
use crate::rounding::round;

/// One point of a subpath.
#[derive(Clone, Copy)]
struct Knot {
    at: Sample,
    /// How many control points lead up to it, unless it is one itself.
    controls: Option<usize>,
}

#[derive(Default)]
pub(super) struct Stroker {
    stroker: PathStroker,
    centre_line: PathBuilder,
    knots: Vec<Knot>,
    /// The ends of open subpaths that need a cap of their own, each with a point just inside.
    caps: Vec<(Cap, Sample, Sample)>,
}

impl Stroker {
    pub fn add_stroke(&mut self, level: Level, placer: Placer, pen: &Stroke, quality: Quality, edges: &mut EdgeList) {
        for segment in placer.outline.path.segments() {
            let (controls, to) = match segment {
                Segment::Move(to) => {
                    self.end_subpath(pen, quality, false);
                    (&[][..], to)
                }
                Segment::Line(to) => (&[][..], to),
                Segment::Quad(control, to) => (&[control][..], to),
                Segment::Cubic(first, second, to) => (&[first, second][..], to),
                Segment::Close => {
                    self.end_subpath(pen, quality, true);
                    continue;
                }
            };
            self.knots.extend(controls.iter().map(|&control| Knot { at: placer.place(control), controls: None }));
            self.knots.push(Knot { at: placer.place(to), controls: Some(controls.len()) });
        }
        self.end_subpath(pen, quality, false);
        // tiny-skia has one cap for both ends. Where they differ, each is drawn on a stub.
        self.outline(level, pen, if pen.start_cap == pen.end_cap { pen.start_cap } else { Cap::Butt }, edges);
        while let Some((cap, end, inside)) = self.caps.pop() {
            self.centre_line.move_to(inside.x as f32, inside.y as f32);
            self.centre_line.line_to(end.x as f32, end.y as f32);
            self.outline(level, pen, cap, edges);
        }
    }

    fn end_subpath(&mut self, pen: &Stroke, quality: Quality, closed: bool) {
        if let [first, .., last] = self.knots[..] {
            if closed && first.at != last.at {
                self.knots.push(Knot { controls: Some(0), ..first });
            }
            snap(&mut self.knots, pen, quality);
            let xy = |knot: &Knot| (knot.at.x as f32, knot.at.y as f32);
            let (x, y) = xy(&self.knots[0]);
            self.centre_line.move_to(x, y);
            for (i, knot) in self.knots.iter().enumerate().skip(1) {
                let (x, y) = xy(knot);
                let (x1, y1) = xy(&self.knots[i - 1]);
                let (x2, y2) = xy(&self.knots[i.saturating_sub(2)]);
                match knot.controls {
                    None => {}
                    Some(0) => self.centre_line.line_to(x, y),
                    Some(1) => self.centre_line.quad_to(x1, y1, x, y),
                    Some(_) => self.centre_line.cubic_to(x2, y2, x1, y1, x, y),
                }
            }
            if closed {
                self.centre_line.close();
            } else if pen.start_cap != pen.end_cap {
                self.caps.extend(stub(pen.start_cap, self.knots.iter()));
                self.caps.extend(stub(pen.end_cap, self.knots.iter().rev()));
            }
        }
        self.knots.clear();
    }

    /// Outlines the centre line and empties it.
    fn outline(&mut self, level: Level, pen: &Stroke, cap: Cap, edges: &mut EdgeList) {
        let Some(centre_line) = std::mem::take(&mut self.centre_line).finish() else { return };
        let line_cap = match cap {
            Cap::Round => LineCap::Round,
            Cap::Butt => LineCap::Butt,
            Cap::Square => LineCap::Square,
        };
        let (line_join, miter_limit) = match pen.join {
            Join::Round => (LineJoin::Round, 1.0),
            Join::Bevel => (LineJoin::Bevel, 1.0),
            Join::Miter(limit) => (LineJoin::MiterClip, limit.max(1.0)),
        };
        let stroke = tiny_skia::Stroke { width: pen.width, miter_limit, line_cap, line_join, dash: None };
        if let Some(outline) = self.stroker.stroke(&centre_line, &stroke, 1.0) {
            let xy = |p: tiny_skia::Point| [p.x, p.y];
            let segments = outline.segments().map(|segment| match segment {
                PathSegment::MoveTo(to) => Segment::Move(xy(to)),
                PathSegment::LineTo(to) => Segment::Line(xy(to)),
                PathSegment::QuadTo(control, to) => Segment::Quad(xy(control), xy(to)),
                PathSegment::CubicTo(first, second, to) => Segment::Cubic(xy(first), xy(second), xy(to)),
                PathSegment::Close => Segment::Close,
            });
            // Flash puts the outline on the grid too. That would close up a pen of a few samples.
            let on_grid = |v: f32| if pen.width < 4.0 { v.into() } else { round(v.into()) };
            dispatch!(level, _ => edges.add_fill(segments, #[inline(always)] |[x, y]| point(on_grid(x), on_grid(y))));
        }
        self.centre_line = centre_line.clear();
    }
}

/// The first of `knots`, and a point one sample along the way to the next that lies elsewhere.
fn stub<'a>(cap: Cap, mut knots: impl Iterator<Item = &'a Knot>) -> Option<(Cap, Sample, Sample)> {
    let end = knots.next()?.at;
    let towards = knots.find(|knot| knot.at != end)?.at - end;
    (cap != Cap::Butt).then(|| (cap, end, end + towards.normalize()))
}

/// Moves a centre line so that the stroke's sides fall between pixels, where Flash does.
fn snap(knots: &mut [Knot], pen: &Stroke, quality: Quality) {
    let n = quality.grid();
    let pixels = f64::from(pen.width) / n;
    let to_centre = |v: f64| (v / n).floor() * n + (n / 2.0).floor();
    if pen.pixel_hinting {
        let odd = pixels % 2.0 == 1.0;
        let hinted = |v: f64| if odd { to_centre(v) } else { round(v / n) * n };
        for knot in knots.iter_mut() {
            knot.at = point(hinted(knot.at.x), hinted(knot.at.y));
        }
    } else if quality >= Quality::High && (pixels == 1.0 || pixels == 3.0) {
        // Even without hinting, level and upright lines of these widths are made sharp.
        let last = knots.len() - 1;
        let looped = knots[0].at == knots[knots.len() - 1].at;
        let mut from = knots[0].at;
        for i in 1..=last {
            let to = knots[i].at;
            let straight = knots[i].controls == Some(0);
            let twin = if looped && i == last { 0 } else { i };
            for end in [i - 1, i, twin] {
                if straight && from.x == to.x && from.y != to.y {
                    knots[end].at.x = to_centre(to.x);
                } else if straight && from.y == to.y && from.x != to.x {
                    knots[end].at.y = to_centre(to.y);
                }
            }
            from = to;
        }
        if looped {
            knots[last].at = knots[0].at;
        }
    }
}
