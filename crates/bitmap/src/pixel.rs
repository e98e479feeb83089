//! Flash's arithmetic on single pixels.

use acetate_scene::{Channel, Color, Pixel};

pub(crate) const ALPHA: usize = Channel::Alpha as usize;

#[inline]
pub(crate) fn color_of(argb: u32) -> Color {
    let [a, r, g, b] = argb.to_be_bytes();
    Color::rgba(r, g, b, a)
}

/// The straight channels, by the 8.8 reciprocal that Flash uses.
#[inline]
pub(crate) fn straight([r, g, b, a]: Pixel) -> [u8; 4] {
    let factor = 0xff00_u32.checked_div(a.into()).unwrap_or(0);
    let [r, g, b] = [r, g, b].map(|channel| ((u32::from(channel) * factor + 0x7f) >> 8).min(255) as u8);
    [r, g, b, a]
}

#[inline]
pub(crate) fn argb_of(pixel: Pixel) -> u32 {
    let [r, g, b, a] = straight(pixel);
    u32::from_be_bytes([a, r, g, b])
}

/// Source-over, with Flash's division by 256.
#[inline]
pub(crate) fn over(source: Pixel, below: Pixel) -> Pixel {
    let remainder = 256 - u16::from(source[ALPHA]);
    std::array::from_fn(|i| source[i].saturating_add(((u16::from(below[i]) * remainder) >> 8) as u8))
}
