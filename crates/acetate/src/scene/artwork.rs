//! What a node draws by itself.

use acetate_scene::{Draw, Shape, Smoothing};

use super::{Image, Paint, Path};
use crate::{Cap, FillRule, Join};

/// Fills and strokes, bottom first. They share samples, so fills that meet leave no seam.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Artwork(pub(super) Vec<Draw>);

impl Artwork {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the inside of `path`, by the non-zero rule.
    pub fn fill(self, path: &Path, paint: impl Into<Paint>) -> Self {
        self.fill_by(FillRule::NonZero, path, paint)
    }

    /// Adds the inside of `path`, by this rule.
    pub fn fill_by(mut self, rule: FillRule, path: &Path, paint: impl Into<Paint>) -> Self {
        self.0.push(Draw::fill(path.0.clone(), rule, paint.into().0));
        self
    }

    /// Adds a stroke along `path`.
    pub fn stroke(mut self, path: &Path, stroke: Stroke, paint: impl Into<Paint>) -> Self {
        self.0.push(Draw::stroke(path.0.clone(), stroke.0, paint.into().0));
        self
    }

    /// Adds a whole image, smoothed, with its top-left corner at the origin. To tile or crop one,
    /// fill a path with a [`Pattern`](super::Pattern).
    pub fn image(mut self, image: &Image) -> Self {
        self.0.extend_from_slice(Shape::from_bitmap(image.0.clone(), Smoothing::AtHigh).draws());
        self
    }

    /// Adds other artwork on top.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(super) fn into_shape(self) -> Option<Shape> {
        (!self.0.is_empty()).then(|| Shape::new(self.0))
    }
}

/// A pen. As in Flash it stays round under any transform, and never draws thinner than one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stroke(pub(super) acetate_scene::Stroke);

impl Stroke {
    /// A pen of this width, with round caps and joins.
    pub fn new(width: f64) -> Self {
        Self(acetate_scene::Stroke::new(width.max(0.0) as f32))
    }

    /// With this cap at both ends.
    pub fn cap(self, cap: Cap) -> Self {
        Self(acetate_scene::Stroke { start_cap: cap, end_cap: cap, ..self.0 })
    }

    /// With these corners.
    pub fn join(self, join: Join) -> Self {
        Self(acetate_scene::Stroke { join, ..self.0 })
    }
}
