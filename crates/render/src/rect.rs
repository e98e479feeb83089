//! Rectangles of whole pixels.

use acetate_scene::Rect;

use crate::rounding::{ceil, floor};

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

/// Coordinates stay within this distance of the origin, so that sums of a few cannot overflow.
pub(crate) const FARTHEST: i32 = 1 << 26;

impl PixelRect {
    /// No pixels.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);
    pub(crate) const EVERYTHING: Self = Self::new(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST);

    /// The rectangle with these edges.
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The pixels that `rect` touches.
    pub fn enclosing(rect: Rect) -> Self {
        let whole = |v: f64| (v as i32).clamp(-FARTHEST, FARTHEST);
        Self::new(whole(floor(rect.left)), whole(floor(rect.top)), whole(ceil(rect.right)), whole(ceil(rect.bottom)))
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.right.saturating_sub(self.left).max(0) as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.bottom.saturating_sub(self.top).max(0) as u32
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.left >= self.right) | (self.top >= self.bottom)
    }

    /// Whether it holds the pixel at `x`, `y`.
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The pixels that both hold.
    #[inline]
    pub fn intersection(&self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// The least rectangle that holds both.
    #[inline]
    pub fn union(&self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => *self,
            _ => Self::new(
                self.left.min(other.left),
                self.top.min(other.top),
                self.right.max(other.right),
                self.bottom.max(other.bottom),
            ),
        }
    }

    pub(crate) fn area(&self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline]
    pub(crate) fn shifted(&self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.top + y, self.right + x, self.bottom + y).intersection(Self::EVERYTHING)
    }

    /// Grown by `x` on the left and the right, and by `y` at the top and the bottom.
    pub(crate) fn inflated(&self, x: i32, y: i32) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self::new(self.left - x, self.top - y, self.right + x, self.bottom + y).intersection(Self::EVERYTHING)
    }

    /// Grown until its columns are multiples of `x` and its rows of `y`, both powers of two.
    pub(crate) fn aligned(&self, x: i32, y: i32) -> Self {
        Self::new(self.left & -x, self.top & -y, (self.right + x - 1) & -x, (self.bottom + y - 1) & -y)
    }
}

impl From<PixelRect> for Rect {
    fn from(area: PixelRect) -> Self {
        Self::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into())
    }
}
