//! The blend equations by themselves, on pixels of your own.
//!
//! A pixel is four bytes with alpha last and the colour premultiplied. The three colour channels
//! are treated alike, so RGBA and BGRA both work.
//!
//! ```
//! use acetate::{Equations, FlashMode, blend};
//!
//! let (orange, grey) = ([255, 128, 0, 255], [128, 128, 128, 255]);
//! assert_eq!(blend::pixel(FlashMode::Multiply, Equations::Flash, orange, grey), [128, 64, 0, 255]);
//!
//! let mut row = [grey; 100];
//! blend::span(FlashMode::Screen, Equations::Flash, &[orange; 100], &mut row);
//! assert_eq!(row[99], [255, 192, 128, 255]);
//! ```

use fearless_simd::Level;

use crate::{BlendMode, Equations};

/// Blends `source` onto `destination`, with the renderer's arithmetic.
///
/// `equations` only matters to Flash's modes. Under [`Equations::Published`] this is literal: even
/// a transparent source can turn the destination black, where the renderer would pass over it.
pub fn pixel(mode: impl Into<BlendMode>, equations: Equations, source: [u8; 4], destination: [u8; 4]) -> [u8; 4] {
    acetate_blend::blend_pixel(mode.into(), equations, source, destination)
}

/// [`pixel`] on each pair, as far as both slices reach, with the best SIMD that the processor has.
pub fn span(mode: impl Into<BlendMode>, equations: Equations, source: &[[u8; 4]], destination: &mut [[u8; 4]]) {
    acetate_blend::blend_span(Level::new(), mode.into(), equations, source, destination);
}

/// The equation in floating point, with channels from 0 to 1. [`pixel`] stays within two levels of it.
pub fn reference(
    mode: impl Into<BlendMode>,
    equations: Equations,
    source: [f32; 4],
    destination: [f32; 4],
) -> [f32; 4] {
    acetate_blend::reference::blend(mode.into(), equations, source, destination)
}
