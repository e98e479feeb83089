//! Between the bottom surface and the memory that a band is drawn into.

use std::ops::Range;

use acetate_blend::Pixel;
use acetate_scene::Color;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::block::{load_pixels, store_pixels};
use crate::raster::surface::Surface;
use crate::tile::TILE;
use crate::{ChannelOrder, PixelRect};

/// The rows of a buffer that a band owns, from its first. Its windows start on a tile.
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

    /// Lays a window's pixels into `surface`, with the bits of `alpha` set.
    pub(super) fn read(&self, level: Level, window: PixelRect, alpha: u32, surface: &mut Surface) {
        dispatch!(level, simd => for (tile, left) in (window.left..window.right).step_by(TILE).enumerate() {
            let columns = PixelRect { left, right: window.right.min(left + TILE as i32), ..window };
            for (row, y) in surface.overwrite(tile).0.iter_mut().zip(window.top..window.bottom) {
                let pixels = self.bytes[self.span(columns, y)].as_chunks().0;
                row.store(reorder(load_pixels(simd, pixels), self.order) | alpha);
            }
        });
    }

    /// Copies a painted window out of `surface`.
    pub fn write(&mut self, level: Level, window: PixelRect, surface: &Surface) {
        let order = self.order;
        // Memory takes whole rows faster than tiles.
        dispatch!(level, simd => for (row, y) in (window.top..window.bottom).enumerate() {
            let (whole, rest) = self.pixels(window, y).as_chunks_mut::<TILE>();
            let mut blocks = surface.row(simd, row);
            for (pixels, block) in whole.iter_mut().zip(&mut blocks) {
                store_pixels(reorder(block, order), pixels);
            }
            if let Some(block) = blocks.next() {
                store_pixels(reorder(block, order), rest);
            }
        });
    }

    #[inline(always)]
    fn pixels(&mut self, window: PixelRect, y: i32) -> &mut [Pixel] {
        let span = self.span(window, y);
        self.bytes[span].as_chunks_mut().0
    }

    #[inline(always)]
    fn span(&self, window: PixelRect, y: i32) -> Range<usize> {
        let start = (y - window.top) as usize * self.stride + 4 * window.left as usize;
        start..start + 4 * window.width() as usize
    }
}

#[inline(always)]
fn reorder<S: Simd>(pixels: u32x16<S>, order: ChannelOrder) -> u32x16<S> {
    match order {
        ChannelOrder::Rgba => pixels,
        ChannelOrder::Bgra => (pixels & 0xFF00_FF00) | ((pixels >> 16) & 0xFF) | ((pixels & 0xFF) << 16),
    }
}
