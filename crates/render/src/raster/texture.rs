//! Bitmap fills: nearest and bilinear sampling, and mipmaps.

use acetate_blend::{Channels, Lanes, Pixel};
use acetate_scene::{ColorTransform, Image};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::shader::{Coordinate, Region};
use super::tint::tint;
use crate::block::BLOCK;
use crate::cache::Cached;
use crate::gather::{gather, gather_near};
use crate::plan::TextureInk;
use crate::rounding::whole_up_to;
use crate::tile::{TILE, Tile};

/// Positions count 256ths of a texel.
pub(super) const TEXEL: f32 = 256.0;

/// Fills `region` of `out`.
#[inline(always)]
pub(super) fn shade<S: Simd>(
    simd: S,
    ink: &TextureInk,
    image: &Image,
    [u, v]: &[Coordinate; 2],
    region: Region,
    out: &mut Tile,
) {
    let columns = region.columns(simd);
    let rows = region.rows;
    let across = Axis::new(image.width(), ink);
    let down = Axis::new(image.height(), ink);
    let texels = image.pixels();
    let width = image.width() as usize;
    if v.step == 0.0 && u.at_anchor[0] == u.at_anchor[TILE - 1] {
        // The bitmap is upright, so each row reads two of its rows, and all read the same columns.
        let lines = down.locate(f32x16::load_array(simd, v.at_anchor) - down.inset);
        let (uppers, lowers, shares) = (lines.before.to_array(), lines.after.to_array(), lines.share.even.to_array());
        let columns = across.locate(columns * u.step + (u.at_anchor[0] - across.inset));
        let start = columns.before[0].min(columns.before[BLOCK - 1]) as usize;
        let between_columns = ink.smooth && !columns.share.even.simd_eq(0).all_true();
        for row in rows.clone() {
            let mut pixels = columns.read(&texels[uppers[row] as usize * width..], start, between_columns);
            let share = shares[2 * row];
            if ink.smooth && share != 0 {
                let lower = columns.read(&texels[lowers[row] as usize * width..], start, between_columns);
                pixels = mix(pixels, lower, pixels.splat(share));
            }
            out.0[row].store(pixels.pack());
        }
    } else {
        for row in rows.clone() {
            let lines = down.locate(columns * v.step + (v.at_anchor[row] - down.inset));
            let columns = across.locate(columns * u.step + (u.at_anchor[row] - across.inset));
            let (upper, lower) = (lines.before * width as i32, lines.after * width as i32);
            let mut pixels = gather(texels, upper + columns.before);
            if ink.smooth {
                let upper =
                    mix(Channels::of(pixels), Channels::of(gather(texels, upper + columns.after)), columns.share);
                let left = gather(texels, lower + columns.before);
                let right = gather(texels, lower + columns.after);
                pixels = mix(upper, mix(Channels::of(left), Channels::of(right), columns.share), lines.share).pack();
            }
            out.0[row].store(pixels);
        }
    }
    if ink.color != ColorTransform::IDENTITY {
        for block in &mut out.0[rows] {
            block.store(tint(block.load(simd), &ink.color));
        }
    }
}

/// One of a bitmap's two directions.
#[derive(Clone, Copy)]
struct Axis {
    /// Interpolation measures from the centres of texels.
    inset: f32,
    period: f32,
    last: i32,
    repeat: bool,
}

/// The two texels around each of sixteen positions along an axis.
struct Neighbours<S: Simd> {
    before: i32x16<S>,
    after: i32x16<S>,
    /// How far the position is from the one to the other, out of 256.
    share: Channels<S>,
}

impl Axis {
    #[inline(always)]
    fn new(size: u32, ink: &TextureInk) -> Self {
        let inset = if ink.smooth { TEXEL / 2.0 } else { 0.0 };
        let period = (size as f32 * TEXEL).min(1e9);
        Self { inset, period, last: size as i32 - 1, repeat: ink.repeat }
    }

    #[inline(always)]
    fn locate<S: Simd>(self, mut position: f32x16<S>) -> Neighbours<S> {
        if self.repeat {
            position -= ((position + 0.5) * (1.0 / self.period)).floor() * self.period;
        }
        let fixed = whole_up_to(position, self.period - 1.0);
        let before = (fixed >> 8u32).min(self.last);
        let after = before
            .simd_eq(self.last)
            .select(i32x16::splat(position.simd, if self.repeat { 0 } else { self.last }), before + 1);
        Neighbours { before, after, share: Channels::per_pixel((fixed & 255).bitcast()) }
    }
}

impl<S: Simd> Neighbours<S> {
    /// The colours at these positions of `row`, of which the leftmost is in texel `start`.
    #[inline(always)]
    fn read(&self, row: &[Pixel], start: usize, interpolate: bool) -> Channels<S> {
        let before = Channels::of(gather_near(row, start, self.before));
        if interpolate { mix(before, Channels::of(gather_near(row, start, self.after)), self.share) } else { before }
    }
}

#[inline(always)]
pub(super) fn mix<S: Simd>(from: Channels<S>, to: Channels<S>, share: Channels<S>) -> Channels<S> {
    (from * share.splat(256) + (to - from) * share).div_256()
}

/// The next mipmap level: each texel is the average of four.
pub(crate) fn halve(image: &Image) -> Image {
    let (width, height) = (image.width() / 2, image.height() / 2);
    let mut half = Image::filled(width, height, [0; 4]);
    let row_pairs = image.pixels().chunks_exact((2 * image.width() as usize).max(1));
    for (row, pair) in half.pixels_mut().chunks_exact_mut((width as usize).max(1)).zip(row_pairs) {
        let (upper, lower) = pair.split_at(image.width() as usize);
        for (texel, ([a, b], [c, d])) in row.iter_mut().zip(upper.as_chunks().0.iter().zip(lower.as_chunks().0)) {
            *texel =
                std::array::from_fn(|i| ([a, b, c, d].map(|texel| u16::from(texel[i])).iter().sum::<u16>() / 4) as u8);
        }
    }
    half
}

impl Cached for Image {
    fn bytes(&self) -> usize {
        size_of_val(self.pixels())
    }
}
