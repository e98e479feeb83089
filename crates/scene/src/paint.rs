//! What fills and strokes are painted with.

use std::sync::Arc;

use crate::{Bitmap, Color, Matrix};

/// The source of colour for one fill or stroke.
#[derive(Clone, Debug)]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// A colour ramp.
    Gradient(Arc<Gradient>),
    /// A picture.
    Bitmap(Arc<BitmapPaint>),
}

/// A colour ramp laid over the plane.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// Its geometry in gradient space.
    pub kind: GradientKind,
    /// From gradient space, the square from -1 to 1, to the path's space. A SWF's square reaches
    /// 819.2 pixels, so its matrix is multiplied by [`Gradient::SWF_SQUARE`].
    pub matrix: Matrix,
    /// The stops as authored; Flash never sorts them. With none, the paint is black.
    pub stops: Vec<Stop>,
    /// What lies past the ends.
    pub spread: Spread,
    /// Whether colours are mixed in linear light.
    pub linear_rgb: bool,
}

impl Gradient {
    /// From our gradient space to a SWF's, in pixels.
    pub const SWF_SQUARE: Matrix = Matrix::scale(819.2, 819.2);
}

/// The geometry of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientKind {
    /// From x = -1 to x = 1.
    Linear,
    /// From the origin out to the unit circle.
    Radial,
    /// From this point on the x axis out to the unit circle.
    Focal(f32),
}

/// A colour at a place on a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    /// From 0 at the start to 255 at the end.
    pub ratio: u8,
    /// The colour there.
    pub color: Color,
}

/// What a gradient shows past its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spread {
    /// The colour of the nearer end.
    #[default]
    Pad,
    /// The ramp backwards, then forwards again.
    Reflect,
    /// The ramp again.
    Repeat,
}

/// A picture laid over the plane.
#[derive(Clone, Debug)]
pub struct BitmapPaint {
    /// The picture.
    pub bitmap: Bitmap,
    /// From texels to the path's space.
    pub matrix: Matrix,
    /// Whether it tiles. Otherwise its edge texels go on for ever.
    pub repeat: bool,
    /// When texels are interpolated.
    pub smoothing: Smoothing,
}

/// When a bitmap's texels are interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Smoothing {
    /// At no quality.
    Never,
    /// At best quality only: the bitmaps of an animated movie older than SWF 8.
    AtBest,
    /// At high and best quality.
    AtHigh,
}
