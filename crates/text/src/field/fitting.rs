//! Scaleform's ways to fit text and its box to each other.

use crate::Layout;

/// Text is made no smaller than this share of its size, and no larger than this multiple.
const LEAST_SCALE: f64 = 0.2;
const GREATEST_SCALE: f64 = 8.0;
/// Each halves the range in which the scale lies.
const SEARCH_STEPS: u32 = 8;

/// Whether the size of the text follows the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextFit {
    /// It does not.
    #[default]
    None,
    /// Text that is too large is made smaller.
    Shrink,
    /// It is made as large as fits.
    Fit,
}

impl TextFit {
    /// What scripts call them.
    pub const NAMES: [(&str, Self); 3] = [("none", Self::None), ("shrink", Self::Shrink), ("fit", Self::Fit)];

    /// The layout at the largest scale at which it `fits`.
    pub(super) fn search(self, lay_out: impl Fn(f64) -> Layout, fits: impl Fn(&Layout) -> bool) -> Layout {
        let natural = lay_out(1.0);
        let (mut best, mut low, mut high) = match (self, fits(&natural)) {
            (Self::None, _) | (Self::Shrink, true) => return natural,
            (Self::Fit, true) => (natural, 1.0, GREATEST_SCALE),
            (_, false) => (lay_out(LEAST_SCALE), LEAST_SCALE, 1.0),
        };
        for _ in 0..SEARCH_STEPS {
            let middle = (low * high).sqrt();
            let layout = lay_out(middle);
            if fits(&layout) {
                best = layout;
                low = middle;
            } else {
                high = middle;
            }
        }
        best
    }

    /// How many layouts a search may take.
    pub fn layouts(self) -> usize {
        if self == Self::None { 1 } else { 2 + SEARCH_STEPS as usize }
    }
}

/// A place along a field's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerticalAnchor {
    /// None is chosen.
    #[default]
    None,
    /// The top.
    Top,
    /// The middle.
    Center,
    /// The bottom.
    Bottom,
}

impl VerticalAnchor {
    /// What scripts call them.
    pub const NAMES: [(&str, Self); 4] =
        [("none", Self::None), ("top", Self::Top), ("center", Self::Center), ("bottom", Self::Bottom)];

    /// How much of some spare height goes above.
    pub(super) fn share_of(self, spare: f64) -> f64 {
        match self {
            Self::None | Self::Top => 0.0,
            Self::Center => spare / 2.0,
            Self::Bottom => spare,
        }
    }
}
