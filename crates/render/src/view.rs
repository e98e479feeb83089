//! What to draw, and how.

use acetate_blend::Equations;
use acetate_scene::{Color, Matrix, NodeId};

use crate::PixelRect;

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
