//! Paths, and their shape records.

use std::f64::consts::{FRAC_PI_2, TAU};

use swf::{Point, Rectangle, ShapeRecord, StyleChangeData, Twips};

use crate::twips;

#[derive(Clone, Copy, Debug)]
enum Step {
    Move(Point<Twips>),
    Line(Point<Twips>),
    Curve(Point<Twips>, Point<Twips>),
}

/// A path of lines and quadratic curves.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    steps: Vec<Step>,
}

fn point(x: f64, y: f64) -> Point<Twips> {
    Point::new(twips(x), twips(y))
}

impl Outline {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A rectangle from its corner and size.
    pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    /// A rectangle with round corners.
    pub fn round_rect(x: f64, y: f64, width: f64, height: f64, radius: f64) -> Self {
        let (left, top, right, bottom) = (x + radius, y + radius, x + width - radius, y + height - radius);
        let mut outline = Self::new().move_to(x + width, bottom);
        for (quarter, centre) in [(right, bottom), (left, bottom), (left, top), (right, top)].into_iter().enumerate() {
            outline = outline.arc(centre, radius, quarter as f64 * FRAC_PI_2, FRAC_PI_2);
        }
        outline.close()
    }

    /// A circle.
    pub fn circle(x: f64, y: f64, radius: f64) -> Self {
        Self::new().move_to(x + radius, y).arc((x, y), radius, 0.0, TAU).close()
    }

    /// A closed polygon.
    pub fn polygon(corners: &[(f64, f64)]) -> Self {
        let start = Self::new().move_to(corners[0].0, corners[0].1);
        corners[1..].iter().fold(start, |outline, &(x, y)| outline.line_to(x, y)).close()
    }

    /// Starts a contour.
    pub fn move_to(mut self, x: f64, y: f64) -> Self {
        self.steps.push(Step::Move(point(x, y)));
        self
    }

    /// Adds a line.
    pub fn line_to(mut self, x: f64, y: f64) -> Self {
        self.steps.push(Step::Line(point(x, y)));
        self
    }

    /// Adds a quadratic curve.
    pub fn curve_to(mut self, control_x: f64, control_y: f64, x: f64, y: f64) -> Self {
        self.steps.push(Step::Curve(point(control_x, control_y), point(x, y)));
        self
    }

    /// Adds a line to the start of an arc, and the arc. Angles are radians, clockwise from the x axis.
    pub fn arc(mut self, (x, y): (f64, f64), radius: f64, start: f64, sweep: f64) -> Self {
        let pieces = (sweep.abs() / TAU * 16.0).ceil();
        let step = sweep / pieces;
        let at = |angle: f64, radius: f64| point(x + radius * angle.cos(), y + radius * angle.sin());
        self.steps.push(Step::Line(at(start, radius)));
        for piece in 0..pieces as u32 {
            let angle = start + step * f64::from(piece);
            let control = at(angle + step / 2.0, radius / (step / 2.0).cos());
            self.steps.push(Step::Curve(control, at(angle + step, radius)));
        }
        self
    }

    /// Adds a line back to the start of the contour.
    pub fn close(mut self) -> Self {
        let start = self.steps.iter().rev().find_map(|step| match step {
            Step::Move(start) => Some(*start),
            _ => None,
        });
        self.steps.extend(start.map(Step::Line));
        self
    }

    /// Adds the contours of another path. Where they overlap, they cut a hole.
    pub fn and(mut self, other: &Self) -> Self {
        self.steps.extend(&other.steps);
        self
    }

    pub(crate) fn bounds(&self) -> Rectangle<Twips> {
        let bounds = self.steps.iter().fold(Rectangle::default(), |bounds: Rectangle<Twips>, step| match *step {
            Step::Move(to) | Step::Line(to) => bounds.encompass(to),
            Step::Curve(control, to) => bounds.encompass(control).encompass(to),
        });
        if bounds.is_valid() { bounds } else { Rectangle::ZERO }
    }

    /// The path's records. The first selects the given styles, counted from 1.
    pub fn records(&self, mut fill: Option<u32>, mut line: Option<u32>) -> Vec<ShapeRecord> {
        let mut pen = Point::ZERO;
        let mut records = Vec::new();
        for step in &self.steps {
            let (Step::Move(to) | Step::Line(to) | Step::Curve(_, to)) = *step;
            match *step {
                Step::Move(_) => records.push(ShapeRecord::StyleChange(Box::new(StyleChangeData {
                    move_to: Some(to),
                    fill_style_0: None,
                    fill_style_1: fill.take(),
                    line_style: line.take(),
                    new_styles: None,
                }))),
                Step::Line(_) if to == pen => {}
                Step::Line(_) => records.push(ShapeRecord::StraightEdge { delta: to - pen }),
                Step::Curve(control, _) => {
                    records.push(ShapeRecord::CurvedEdge { control_delta: control - pen, anchor_delta: to - control });
                }
            }
            pen = to;
        }
        records
    }
}
