//! Points, rectangles and affine matrices, in pixels.

use std::ops::Mul;

/// A position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The least x.
    pub left: f64,
    /// The least y.
    pub top: f64,
    /// The greatest x.
    pub right: f64,
    /// The greatest y.
    pub bottom: f64,
}

impl Rect {
    /// The bounds of nothing: a union with it changes nothing.
    pub const EMPTY: Self = Self::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);

    /// The rectangle with these edges.
    pub const fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { left, top, right, bottom }
    }

    /// The rectangle with this top-left corner and size.
    pub const fn from_xywh(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(x, y, x + width, y + height)
    }

    /// Whether it holds no point. A line or a single point is not empty.
    pub fn is_empty(&self) -> bool {
        !(self.left <= self.right && self.top <= self.bottom)
    }

    /// The width, or 0 when empty.
    pub fn width(&self) -> f64 {
        (self.right - self.left).max(0.0)
    }

    /// The height, or 0 when empty.
    pub fn height(&self) -> f64 {
        (self.bottom - self.top).max(0.0)
    }

    /// Whether `point` lies inside or on an edge.
    pub fn contains(&self, point: Point) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    /// The least rectangle that holds both.
    pub fn union(&self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    /// The least rectangle that holds this one and `point`.
    pub fn including(&self, point: Point) -> Self {
        self.union(Self::new(point.x, point.y, point.x, point.y))
    }

    /// What both hold.
    pub fn intersection(&self, other: Self) -> Self {
        let common = Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        );
        if common.is_empty() { Self::EMPTY } else { common }
    }

    /// Grown by `margin` on every side.
    pub fn inflated(&self, margin: f64) -> Self {
        Self::new(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
    }
}

/// An affine transform: `x' = a·x + c·y + tx`, `y' = b·x + d·y + ty`.
///
/// `outer * inner` applies `inner` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    /// How x' follows x.
    pub a: f64,
    /// How y' follows x.
    pub b: f64,
    /// How x' follows y.
    pub c: f64,
    /// How y' follows y.
    pub d: f64,
    /// The shift in x.
    pub tx: f64,
    /// The shift in y.
    pub ty: f64,
}

impl Matrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    /// The matrix with these elements, in the order of Flash and SVG.
    pub const fn new(a: f64, b: f64, c: f64, d: f64, tx: f64, ty: f64) -> Self {
        Self { a, b, c, d, tx, ty }
    }

    /// A shift.
    pub const fn translate(x: f64, y: f64) -> Self {
        Self::new(1.0, 0.0, 0.0, 1.0, x, y)
    }

    /// A scale about the origin.
    pub const fn scale(x: f64, y: f64) -> Self {
        Self::new(x, 0.0, 0.0, y, 0.0, 0.0)
    }

    /// A clockwise turn about the origin.
    pub fn rotate(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Self::new(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        Point::new(self.a * point.x + self.c * point.y + self.tx, self.b * point.x + self.d * point.y + self.ty)
    }

    /// The bounds of where `rect` goes.
    #[inline]
    pub fn apply_rect(&self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::EMPTY;
        }
        let span = |factor: f64, low: f64, high: f64| {
            if factor < 0.0 { (factor * high, factor * low) } else { (factor * low, factor * high) }
        };
        let ax = span(self.a, rect.left, rect.right);
        let cy = span(self.c, rect.top, rect.bottom);
        let bx = span(self.b, rect.left, rect.right);
        let dy = span(self.d, rect.top, rect.bottom);
        Rect::new(ax.0 + cy.0 + self.tx, bx.0 + dy.0 + self.ty, ax.1 + cy.1 + self.tx, bx.1 + dy.1 + self.ty)
    }

    /// The matrix that undoes this one, unless it flattens the plane.
    pub fn inverse(&self) -> Option<Self> {
        let det = self.a * self.d - self.b * self.c;
        let (a, b, c, d) = (self.d / det, -self.b / det, -self.c / det, self.a / det);
        let inverse = Self::new(a, b, c, d, -(a * self.tx + c * self.ty), -(b * self.tx + d * self.ty));
        inverse.is_finite().then_some(inverse)
    }

    /// Whether no element is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        [self.a, self.b, self.c, self.d, self.tx, self.ty].iter().all(|element| element.is_finite())
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        let origin = self.apply(Point::new(inner.tx, inner.ty));
        Self::new(
            self.a * inner.a + self.c * inner.b,
            self.b * inner.a + self.d * inner.b,
            self.a * inner.c + self.c * inner.d,
            self.b * inner.c + self.d * inner.d,
            origin.x,
            origin.y,
        )
    }
}
