//! Colours, gradients and patterns.

use std::sync::Arc;

use acetate_scene::{BitmapPaint, GradientKind, Smoothing, Stop};

use super::Image;
use crate::{Color, Matrix, Point, Spread};

/// What a fill or a stroke is painted with: a [`Color`], a [`Gradient`] or a [`Pattern`].
#[derive(Clone, Debug)]
pub struct Paint(pub(super) acetate_scene::Paint);

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(acetate_scene::Paint::Solid(color))
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self(acetate_scene::Paint::Gradient(Arc::new(gradient.0)))
    }
}

impl From<Pattern> for Paint {
    fn from(pattern: Pattern) -> Self {
        Self(acetate_scene::Paint::Bitmap(Arc::new(pattern.0)))
    }
}

/// A colour ramp. Each stop is a place from 0 to 1, in rising order, and the colour there.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Gradient(acetate_scene::Gradient);

impl Gradient {
    /// A ramp along the line from `start` to `end`.
    pub fn linear(start: Point, end: Point, stops: &[(f64, Color)]) -> Self {
        let (x, y) = ((end.x - start.x) / 2.0, (end.y - start.y) / 2.0);
        Self::new(GradientKind::Linear, Matrix::new(x, y, -y, x, start.x + x, start.y + y), stops)
    }

    /// A ramp from `centre` out to a circle.
    pub fn radial(centre: Point, radius: f64, stops: &[(f64, Color)]) -> Self {
        Self::new(GradientKind::Radial, Matrix::new(radius, 0.0, 0.0, radius, centre.x, centre.y), stops)
    }

    /// A ramp from `focus`, inside the circle, out to the circle.
    pub fn focal(centre: Point, radius: f64, focus: Point, stops: &[(f64, Color)]) -> Self {
        let (x, y) = (focus.x - centre.x, focus.y - centre.y);
        let distance = (x * x + y * y).sqrt();
        if distance == 0.0 {
            return Self::radial(centre, radius, stops);
        }
        let (x, y) = (x * radius / distance, y * radius / distance);
        Self::new(GradientKind::Focal((distance / radius) as f32), Matrix::new(x, y, -y, x, centre.x, centre.y), stops)
    }

    /// With this beyond its ends, in place of their colours.
    pub fn spread(self, spread: Spread) -> Self {
        Self(acetate_scene::Gradient { spread, ..self.0 })
    }

    /// With colours mixed in linear light, or not.
    pub fn linear_rgb(self, linear_rgb: bool) -> Self {
        Self(acetate_scene::Gradient { linear_rgb, ..self.0 })
    }

    /// Moved by `matrix`.
    pub fn transform(self, matrix: Matrix) -> Self {
        Self(acetate_scene::Gradient { matrix: matrix * self.0.matrix, ..self.0 })
    }

    fn new(kind: GradientKind, matrix: Matrix, stops: &[(f64, Color)]) -> Self {
        Self(acetate_scene::Gradient { kind, matrix, stops: ramp(stops), spread: Spread::Pad, linear_rgb: false })
    }
}

pub(super) fn ramp(stops: &[(f64, Color)]) -> Vec<Stop> {
    stops.iter().map(|&(place, color)| Stop { ratio: (place * 255.0).round() as u8, color }).collect()
}

/// An image laid over the plane.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pattern(BitmapPaint);

impl Pattern {
    /// The image, smoothed and tiled from the origin.
    pub fn new(image: &Image) -> Self {
        Self(BitmapPaint {
            bitmap: image.0.clone(),
            matrix: Matrix::IDENTITY,
            repeat: true,
            smoothing: Smoothing::AtHigh,
        })
    }

    /// Tiled, or with its edge pixels going on for ever.
    pub fn repeat(self, repeat: bool) -> Self {
        Self(BitmapPaint { repeat, ..self.0 })
    }

    /// Interpolated when it is scaled, or blocky.
    pub fn smooth(self, smooth: bool) -> Self {
        Self(BitmapPaint { smoothing: if smooth { Smoothing::AtHigh } else { Smoothing::Never }, ..self.0 })
    }

    /// Moved by `matrix`.
    pub fn transform(self, matrix: Matrix) -> Self {
        Self(BitmapPaint { matrix: matrix * self.0.matrix, ..self.0 })
    }
}
