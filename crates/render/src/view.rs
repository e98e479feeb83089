//! What to draw, and how.

use acetate_blend::Equations;
use acetate_scene::{Color, Matrix, NodeId};

use crate::{Part, PixelRect};

/// One picture of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The node to draw, with its own matrix, colour, filters and mode. Its ancestors do not count.
    pub root: NodeId,
    /// From the space that the root is placed in to the target's pixels.
    pub matrix: Matrix,
    /// The target's pixels to one pixel of the stage. Filters follow this and no other scale.
    pub zoom: f64,
    /// What lies beneath.
    pub background: Background,
    /// Outside this only the background shows.
    pub clip: Option<PixelRect>,
    /// The anti-aliasing and the smoothing of bitmaps.
    pub quality: Quality,
    /// The reading of the blend equations.
    pub equations: Equations,
    /// How large a filtered or cached node may be.
    pub cache_limit: CacheLimit,
    /// The stretch of the paint order that is drawn.
    pub part: Part,
    /// Whether a 9-slice grid cuts bitmaps into nine, as Flash's does not.
    pub slices_bitmaps: bool,
    /// Whether the target's colours are left divided by their alpha.
    pub straight_alpha: bool,
}

impl View {
    /// `root` at its own size, on nothing, at high quality.
    pub fn new(root: NodeId) -> Self {
        Self {
            root,
            matrix: Matrix::IDENTITY,
            zoom: 1.0,
            background: Background::Color(Color::TRANSPARENT),
            clip: None,
            quality: Quality::High,
            equations: Equations::Flash,
            cache_limit: CacheLimit::Flash10,
            part: Part::default(),
            slices_bitmaps: false,
            straight_alpha: false,
        }
    }
}

/// What lies beneath a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// One colour. If it is opaque, alpha and erase nodes directly on it are not drawn.
    Color(Color),
    /// What the target already holds.
    Keep,
    /// What the target already holds, as an opaque stage whatever its alpha. Only what is drawn on is written.
    Backdrop,
    /// A picture that is not known yet: see [`acetate_blend::blend_into_overlay`].
    Unknown,
}

impl Background {
    pub(crate) fn is_opaque(self) -> bool {
        match self {
            Self::Color(color) => color.a == 255,
            Self::Backdrop => true,
            Self::Keep | Self::Unknown => false,
        }
    }

    /// Whether it is read from the target, so that the last picture says nothing of the next.
    pub(crate) fn is_in_target(self) -> bool {
        matches!(self, Self::Keep | Self::Backdrop)
    }
}

/// Flash's quality setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quality {
    /// No anti-aliasing.
    Low,
    /// 2×2 samples to the pixel.
    Medium,
    /// 4×4 samples to the pixel; bitmaps that ask for it are smoothed.
    #[default]
    High,
    /// As high, and the bitmaps of old animated movies are smoothed too.
    Best,
}

impl Quality {
    /// The base-2 logarithm of the samples along one side of a pixel.
    #[inline]
    pub(crate) fn grid_shift(self) -> u32 {
        match self {
            Self::Low => 0,
            Self::Medium => 1,
            Self::High | Self::Best => 2,
        }
    }

    /// The samples along one side of a pixel.
    #[inline]
    pub(crate) fn grid(self) -> f64 {
        f64::from(1 << self.grid_shift())
    }
}

/// The size from which Flash drops a node's filters and caching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CacheLimit {
    /// Up to SWF 9: 2,880 pixels a side.
    Flash8,
    /// From SWF 10: 8,191 pixels a side, or 16,777,215 in all.
    Flash10,
}

impl CacheLimit {
    /// The limit for a movie of this SWF version.
    pub fn for_swf_version(version: u8) -> Self {
        if version < 10 { Self::Flash8 } else { Self::Flash10 }
    }

    pub(crate) fn allows(self, width: f64, height: f64) -> bool {
        match self {
            Self::Flash8 => width.max(height) < 2880.0,
            Self::Flash10 => width.max(height) < 8191.0 && width * height < 16_777_215.0,
        }
    }
}
