//! Between the bottom surface and the memory that a band is drawn into.

use acetate_blend::Pixel;
use acetate_scene::Color;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::block::{BLOCK, Block, load_pixels, store_pixels};
use crate::raster::surface::Surface;
use crate::{Background, ChannelOrder, PixelRect};

/// The rows of a buffer that a band owns, from its first.
pub(crate) struct Rows<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub order: ChannelOrder,
}

impl Rows<'_> {
    /// Divides the colours of a painted window by their alpha.
    pub fn unmultiply(&mut self, window: PixelRect) {
        for y in window.top..window.bottom {
            for pixel in self.pixels(window, y).iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
                let Color { r, g, b, a } = Color::from_premultiplied(*pixel);
                *pixel = [r, g, b, a];
            }
        }
    }

    #[inline(always)]
    fn pixels(&mut self, window: PixelRect, y: i32) -> &mut [Pixel] {
        let start = (y - window.top) as usize * self.stride + 4 * window.left as usize;
        self.bytes[start..][..4 * window.width() as usize].as_chunks_mut().0
    }
}

#[inline(always)]
pub(super) fn lay_background<S: Simd>(
    simd: S,
    surface: &mut Surface,
    window: PixelRect,
    background: Background,
    rows: &mut Rows,
) {
    let order = rows.order;
    for y in window.top..window.bottom {
        let row = surface.row(y);
        match background {
            Background::Color(color) => {
                let pixels = u32x16::splat(simd, u32::from_le_bytes(color.premultiplied()));
                row.blocks.iter_mut().for_each(|block| block.store(pixels));
            }
            Background::Unknown => row.blocks.fill(Block::EMPTY),
            Background::Keep | Background::Backdrop => {
                let alpha = if background.is_opaque() { 0xFF00_0000 } else { 0 };
                for (block, pixels) in row.blocks.iter_mut().zip(rows.pixels(window, y).chunks(BLOCK)) {
                    block.store(reorder(load_pixels(simd, pixels), order) | alpha);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn deliver<S: Simd>(simd: S, surface: &mut Surface, window: PixelRect, rows: &mut Rows) {
    let order = rows.order;
    for y in window.top..window.bottom {
        let mut row = surface.row(y);
        row.finish(simd, 0..row.blocks.len());
        let (whole, rest) = rows.pixels(window, y).as_chunks_mut::<BLOCK>();
        for (pixels, block) in whole.iter_mut().zip(row.blocks.iter()) {
            store_pixels(reorder(block.load(simd), order), pixels);
        }
        if let Some(block) = row.blocks.get(whole.len()) {
            store_pixels(reorder(block.load(simd), order), rest);
        }
    }
}

#[inline(always)]
fn reorder<S: Simd>(pixels: u32x16<S>, order: ChannelOrder) -> u32x16<S> {
    match order {
        ChannelOrder::Rgba => pixels,
        ChannelOrder::Bgra => (pixels & 0xFF00_FF00) | ((pixels >> 16) & 0xFF) | ((pixels & 0xFF) << 16),
    }
}
