//! Bitmap fills: nearest and bilinear sampling, and mipmaps.

use acetate_blend::{Channels, Lanes, Pixel};
use acetate_scene::{Image, Point};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::tint::tint;
use crate::block::{BLOCK, gather, lane_numbers, load_pixels};
use crate::cache::Cached;
use crate::plan::TextureInk;

/// The sixteen pixels from column `x` of row `y`. `image` is the ink's, halved as often as it asks.
#[inline(always)]
pub(super) fn shade<S: Simd>(simd: S, ink: &TextureInk, image: &Image, x: i32, y: i32) -> u32x16<S> {
    let centre = ink.inverse.apply(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
    // Interpolation measures from the centres of texels.
    let first = if ink.smooth { Point::new(centre.x - 0.5, centre.y - 0.5) } else { centre };
    let texels = match unscaled_stretch(ink, image, first) {
        Some(texels) => load_pixels(simd, texels),
        None => {
            let u = Axis::new(simd, first.x, ink.inverse.a, image.width(), ink.repeat);
            let v = Axis::new(simd, first.y, ink.inverse.b, image.height(), ink.repeat);
            let (texels, width) = (image.pixels(), image.width() as i32);
            let (upper, lower) = (v.before * width, v.after * width);
            let nearest = gather(texels, upper + u.before);
            if ink.smooth {
                let upper = mix(Channels::of(nearest), Channels::of(gather(texels, upper + u.after)), u.share);
                let lower = mix(
                    Channels::of(gather(texels, lower + u.before)),
                    Channels::of(gather(texels, lower + u.after)),
                    u.share,
                );
                mix(upper, lower, v.share).pack()
            } else {
                nearest
            }
        }
    };
    tint(texels, &ink.color)
}

/// The texels themselves, where the pixels show them one for one.
#[inline(always)]
fn unscaled_stretch<'a>(ink: &TextureInk, image: &'a Image, first: Point) -> Option<&'a [Pixel]> {
    let (column, row) = (first.x.floor(), first.y.floor());
    let aligned = ink.inverse.a == 1.0 && ink.inverse.b == 0.0 && (!ink.smooth || (column, row) == (first.x, first.y));
    let inside =
        column >= 0.0 && column + BLOCK as f64 <= image.width().into() && (0.0..image.height().into()).contains(&row);
    (aligned && inside).then(|| &image.pixels()[row as usize * image.width() as usize + column as usize..][..BLOCK])
}

/// The two texels around each of sixteen positions along one axis.
struct Axis<S: Simd> {
    before: i32x16<S>,
    after: i32x16<S>,
    /// How far the position is from the one to the other, out of 256.
    share: Channels<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(simd: S, first: f64, step: f64, size: u32, repeat: bool) -> Self {
        let (period, last) = (f64::from(size), size as i32 - 1);
        let first = if repeat { first - (first / period).floor() * period } else { first };
        let mut position: f32x16<S> = lane_numbers(simd) * step as f32 + first as f32;
        if repeat {
            position -= (position * (1.0 / period) as f32).floor() * period as f32;
        }
        let fixed: i32x16<S> = (position * 256.0).floor().to_int_precise();
        let before = (fixed >> 8).max(0).min(last);
        let after = ((fixed >> 8) + 1).max(0);
        let after = after.simd_gt(last).select(i32x16::splat(simd, if repeat { 0 } else { last }), after);
        Self { before, after, share: Channels::per_pixel((fixed & 255).bitcast()) }
    }
}

#[inline(always)]
fn mix<S: Simd>(from: Channels<S>, to: Channels<S>, share: Channels<S>) -> Channels<S> {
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
