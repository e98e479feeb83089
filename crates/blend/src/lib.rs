//! The pixel equations of both blend families. Internal to Acetate: use the `acetate` crate.
//!
//! Each equation stands twice: in [`reference`](mod@reference), in floating point and in the words
//! of its table, and in `integer`, in 16-bit arithmetic. The integer form is generic over its
//! lanes, so the scalar code and every SIMD level run the same steps and give the same bytes.

mod integer;
mod lanes;
mod mode;
mod overlay;
pub mod reference;
mod span;

pub use lanes::{Channels, Lanes};
pub use mode::{BlendMode, Equations, FlashMode, LayeredMode};
pub use overlay::blend_into_overlay;
pub use span::{blend_pixel, blend_span, blend_vector, over_vector, simd_levels, specialize, stack_span};

/// Red, green, blue and alpha, with the colour premultiplied: no channel exceeds alpha.
pub type Pixel = [u8; 4];
