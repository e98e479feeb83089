//! Outlines.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::{Error, ErrorKind, Point, Rect, Result};

/// Where the control points of a cubic quarter circle lie, as a share of the radius.
const KAPPA: f64 = 0.552_284_749_831;

/// An outline to fill or stroke. Clones are cheap, and share the work of drawing it.
#[derive(Clone, Debug)]
pub struct Path(pub(super) acetate_scene::Path);

impl Path {
    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self(acetate_scene::Path::rect(rect))
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(rect: Rect, radius: f64) -> Self {
        let radius = radius.min(rect.width() / 2.0).min(rect.height() / 2.0);
        if radius > 0.0 { Self::with_corners(rect, radius, radius) } else { Self::rect(rect) }
    }

    /// The ellipse that fills a rectangle.
    pub fn ellipse(rect: Rect) -> Self {
        Self::with_corners(rect, rect.width() / 2.0, rect.height() / 2.0)
    }

    /// A circle around `x`, `y`.
    pub fn circle(x: f64, y: f64, radius: f64) -> Self {
        Self::ellipse(Rect::new(x - radius, y - radius, x + radius, y + radius))
    }

    /// Reads SVG path data, such as `M 0 0 h 10 a 5 5 0 0 1 0 10 z`.
    pub fn from_svg(data: &str) -> Result<Self> {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data) {
            match segment.map_err(|error| Error::new(ErrorKind::Format, format!("bad path data: {error}")))? {
                SimplePathSegment::MoveTo { x, y } => path.move_to(x, y),
                SimplePathSegment::LineTo { x, y } => path.line_to(x, y),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(x1, y1, x, y),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => path.cubic_to(x1, y1, x2, y2, x, y),
                SimplePathSegment::ClosePath => path.close(),
            };
        }
        Ok(path.build())
    }

    fn with_corners(Rect { left, top, right, bottom }: Rect, rx: f64, ry: f64) -> Self {
        let (cx, cy) = (rx * (1.0 - KAPPA), ry * (1.0 - KAPPA));
        let mut path = PathBuilder::new();
        path.move_to(left + rx, top);
        path.line_to(right - rx, top).cubic_to(right - cx, top, right, top + cy, right, top + ry);
        path.line_to(right, bottom - ry).cubic_to(right, bottom - cy, right - cx, bottom, right - rx, bottom);
        path.line_to(left + rx, bottom).cubic_to(left + cx, bottom, left, bottom - cy, left, bottom - ry);
        path.line_to(left, top + ry).cubic_to(left, top + cy, left + cx, top, left + rx, top);
        path.close().build()
    }
}

/// Collects the steps of a [`Path`].
#[derive(Clone, Debug, Default)]
pub struct PathBuilder(acetate_scene::PathBuilder);

impl PathBuilder {
    /// An empty path with the pen at the origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a subpath.
    pub fn move_to(&mut self, x: f64, y: f64) -> &mut Self {
        self.0.move_to(Point::new(x, y));
        self
    }

    /// Adds a straight line.
    pub fn line_to(&mut self, x: f64, y: f64) -> &mut Self {
        self.0.line_to(Point::new(x, y));
        self
    }

    /// Adds a quadratic curve with its control point at `x1`, `y1`.
    pub fn quad_to(&mut self, x1: f64, y1: f64, x: f64, y: f64) -> &mut Self {
        self.0.quad_to(Point::new(x1, y1), Point::new(x, y));
        self
    }

    /// Adds a cubic curve with its control points at `x1`, `y1` and `x2`, `y2`.
    pub fn cubic_to(&mut self, x1: f64, y1: f64, x2: f64, y2: f64, x: f64, y: f64) -> &mut Self {
        self.0.cubic_to(Point::new(x1, y1), Point::new(x2, y2), Point::new(x, y));
        self
    }

    /// Closes the subpath, so that a stroke gets a join there instead of caps. Fills always close.
    pub fn close(&mut self) -> &mut Self {
        self.0.close();
        self
    }

    /// The path so far.
    pub fn build(&self) -> Path {
        Path(self.0.build())
    }
}
