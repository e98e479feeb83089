//! The pixel equations of both blend families. Internal to Acetate: use the `acetate` crate.

mod mode;

pub use mode::{BlendMode, Equations, FlashMode, LayeredMode};

/// Red, green, blue and alpha, with the colour premultiplied: no channel exceeds alpha.
pub type Pixel = [u8; 4];
