//! Flash keeps every position as a 32-bit count of twips. These take and give pixels.

use crate::{Point, Rect};

/// The twips in a pixel.
pub const PER_PIXEL: f64 = 20.0;

/// A length from a script, cut down to twips. Out of range it is the least, as on Flash's processors.
pub fn truncate(pixels: f64) -> f64 {
    let twips = pixels * PER_PIXEL;
    let whole = if twips.abs() < -f64::from(i32::MIN) { twips as i32 } else { i32::MIN };
    f64::from(whole) / PER_PIXEL
}

/// A length that was worked out, to the nearest twip. It is never negative zero.
pub fn round(pixels: f64) -> f64 {
    (pixels * PER_PIXEL).round_ties_even() / PER_PIXEL + 0.0
}

/// A point that was worked out, to the nearest twip.
pub fn round_point(point: Point) -> Point {
    Point::new(round(point.x), round(point.y))
}

/// A rectangle that was worked out, with each edge at the nearest twip.
pub fn round_rect(rect: Rect) -> Rect {
    Rect::new(round(rect.left), round(rect.top), round(rect.right), round(rect.bottom))
}
