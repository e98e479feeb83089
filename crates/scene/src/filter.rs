//! Flash's nine filters, as data. Lengths are stage pixels: only the stage's zoom scales them.

use crate::{Bitmap, Channel, Color, Stop};

/// One filter.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    /// Blurs all four channels.
    Blur(Blur),
    /// Glow, drop shadow, bevel, gradient glow and gradient bevel: all colour a blurred silhouette.
    Effect(Effect),
    /// Four rows, for red, green, blue and alpha, each of four factors on the straight channels
    /// and an offset in levels of 255.
    ColorMatrix([f32; 20]),
    /// A weighted sum of neighbours.
    Convolution(Convolution),
    /// Takes each pixel from where a second picture says.
    DisplacementMap(DisplacementMap),
}

impl Filter {
    /// Which of the nine it is.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Blur(_) => "blur",
            Self::ColorMatrix(_) => "color-matrix",
            Self::Convolution(_) => "convolution",
            Self::DisplacementMap(_) => "displacement-map",
            Self::Effect(effect) => match effect.colors {
                EffectColors::Glow(_) => "glow",
                EffectColors::Shadow(_) => "drop-shadow",
                EffectColors::Bevel { .. } => "bevel",
                EffectColors::GradientGlow(_) => "gradient-glow",
                EffectColors::GradientBevel(_) => "gradient-bevel",
            },
        }
    }
}

/// A repeated box blur.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blur {
    /// The box's whole width, up to 255.
    pub x: f32,
    /// The box's whole height, up to 255.
    pub y: f32,
    /// How many times it is applied, up to 15: Flash's "quality".
    pub passes: u8,
}

/// A filter that blurs the source's alpha, shifts it, colours it and joins it with the source.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Which filter it is, with its colours.
    pub colors: EffectColors,
    /// The blur of the silhouette.
    pub blur: Blur,
    /// The length of the shift; 0 for a glow.
    pub distance: f32,
    /// The direction of the shift, in radians clockwise from the x axis.
    pub angle: f32,
    /// The factor on the blurred alpha, up to 255.
    pub strength: f32,
    /// Where the effect shows.
    pub placement: Placement,
    /// Whether the source is cut out of the result.
    pub knockout: bool,
    /// Whether the source is left out without cutting: SWF's CompositeSource, off.
    pub hide_source: bool,
}

/// The kind and the colours of an [`Effect`].
#[derive(Clone, Debug, PartialEq)]
pub enum EffectColors {
    /// A glow.
    Glow(Color),
    /// A drop shadow, which is a shifted glow.
    Shadow(Color),
    /// A bevel.
    Bevel {
        /// The colour of edges that face the light.
        highlight: Color,
        /// The colour of edges that face away.
        shadow: Color,
    },
    /// A glow whose ramp runs from outside to inside.
    GradientGlow(Vec<Stop>),
    /// A bevel whose ramp runs from highlight to shadow, with flat ground in its middle.
    GradientBevel(Vec<Stop>),
}

/// Where an [`Effect`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Placement {
    /// Behind the source.
    #[default]
    Outer,
    /// On the source and within its silhouette.
    Inner,
    /// On top, inside and outside.
    Full,
}

/// A weighted sum of neighbouring straight colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Convolution {
    /// The width of the matrix.
    pub columns: u8,
    /// The height of the matrix.
    pub rows: u8,
    /// The matrix, row by row. Missing weights are 0.
    pub weights: Vec<f32>,
    /// What the sum is divided by; 0 counts as 1.
    pub divisor: f32,
    /// What is added after the division, in levels of 255.
    pub bias: f32,
    /// Whether alpha is left as it is.
    pub preserve_alpha: bool,
    /// The colour beyond the source's edge. With none, the edge pixels go on.
    pub outside: Option<Color>,
}

/// A filter that takes each pixel from `(level - 128)·scale/256` pixels away, where `level` is the map's.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplacementMap {
    /// The map, which must not change afterwards. Pixels that it does not cover stay as they are.
    pub map: Bitmap,
    /// Where its top-left corner lies, from that of the source.
    pub corner: [i32; 2],
    /// The channels that move pixels along x and along y.
    pub channels: [Option<Channel>; 2],
    /// How far they do so.
    pub scale: [f32; 2],
    /// What a shift finds past the source's edge.
    pub beyond: Beyond,
}

/// What a [`DisplacementMap`] finds past the source's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// The opposite side.
    Wrap,
    /// The pixel at the edge.
    Clamp,
    /// The pixel that would have been replaced.
    Ignore,
    /// One colour.
    Color(Color),
}
