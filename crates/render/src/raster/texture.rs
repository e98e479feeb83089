//! Bitmap fills: nearest and bilinear sampling, and mipmaps.

use acetate_blend::{Channels, Lanes, Pixel};
use acetate_scene::{ColorTransform, Image};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::shader::{Coordinate, Stretch};
use super::tint::tint;
use crate::block::{BLOCK, Block};
use crate::cache::Cached;
use crate::gather::{gather, gather_near};
use crate::plan::TextureInk;

/// Positions count 256ths of a texel.
pub(super) const TEXEL: f32 = 256.0;

/// Fills `out` with the stretch's pixels, each taken at its centre. `image` is the ink's, halved as
/// often as it asks.
#[inline(always)]
pub(super) fn shade<S: Simd>(simd: S, ink: &TextureInk, image: &Image, stretch: &Stretch, out: &mut [Block]) {
    let [u, v] = stretch.coordinates(&ink.inverse, 0.5, TEXEL.into());
    let u = Axis::new(u, image.width(), ink);
    let v = Axis::new(v, image.height(), ink);
    let texels = image.pixels();
    let width = image.width() as usize;
    if v.coordinate.step == 0.0 {
        // The row runs along the bitmap's own, so it reads only two of those.
        let rows = v.locate(f32x16::splat(simd, 0.0));
        let [upper, lower] = [rows.before[0], rows.after[0]].map(|row| &texels[row as usize * width..]);
        let between_rows = ink.smooth && rows.share.even[0] != 0;
        let rightwards = u.coordinate.step >= 0.0;
        let between_columns = ink.smooth && (u.coordinate.step != TEXEL || u.coordinate.at_anchor % TEXEL != 0.0);
        stretch.for_each_block(
            simd,
            out,
            #[inline(always)]
            |block, columns| {
                let columns = u.locate(columns);
                let start = if rightwards { columns.before[0] } else { columns.before[BLOCK - 1] } as usize;
                let mut pixels = columns.read(upper, start, between_columns);
                if between_rows {
                    pixels = mix(pixels, columns.read(lower, start, between_columns), rows.share);
                }
                block.store(pixels.pack());
            },
        );
    } else {
        stretch.for_each_block(
            simd,
            out,
            #[inline(always)]
            |block, columns| {
                let (columns, rows) = (u.locate(columns), v.locate(columns));
                let (upper, lower) = (rows.before * width as i32, rows.after * width as i32);
                let mut pixels = gather(texels, upper + columns.before);
                if ink.smooth {
                    let upper =
                        mix(Channels::of(pixels), Channels::of(gather(texels, upper + columns.after)), columns.share);
                    let left = gather(texels, lower + columns.before);
                    let right = gather(texels, lower + columns.after);
                    pixels = mix(upper, mix(Channels::of(left), Channels::of(right), columns.share), rows.share).pack();
                }
                block.store(pixels);
            },
        );
    }
    if ink.color != ColorTransform::IDENTITY {
        for block in out {
            block.store(tint(block.load(simd), &ink.color));
        }
    }
}

/// One of a bitmap's two directions.
#[derive(Clone, Copy)]
struct Axis {
    coordinate: Coordinate,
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
    fn new(coordinate: Coordinate, size: u32, ink: &TextureInk) -> Self {
        // Interpolation measures from the centres of texels.
        let at_anchor = coordinate.at_anchor - if ink.smooth { TEXEL / 2.0 } else { 0.0 };
        let period = (size as f32 * TEXEL).min(1e9);
        Self { coordinate: Coordinate { at_anchor, ..coordinate }, period, last: size as i32 - 1, repeat: ink.repeat }
    }

    #[inline(always)]
    fn locate<S: Simd>(self, columns: f32x16<S>) -> Neighbours<S> {
        let mut position = self.coordinate.at(columns);
        if self.repeat {
            position -= ((position + 0.5) * (1.0 / self.period)).floor() * self.period;
        }
        let fixed: i32x16<S> = position.max(0.0).min(self.period - 1.0).to_int();
        let before = (fixed >> 8u32).min(self.last);
        let after = before
            .simd_eq(self.last)
            .select(i32x16::splat(columns.simd, if self.repeat { 0 } else { self.last }), before + 1);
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
