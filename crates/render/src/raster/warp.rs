//! Mapping a flat picture in perspective.

use acetate_blend::Channels;
use acetate_scene::{Homography, Point};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};

use super::BAND;
use super::texture::{TEXEL, mix};
use crate::PixelRect;
use crate::block::{BLOCK, Block};
use crate::executor::Executor;
use crate::filter::Offscreen;
use crate::gather::gather;

/// A picture with a transparent border, and how it is seen.
pub(crate) struct Warp<'a> {
    pub flat: &'a Offscreen,
    /// Where that picture lies in its own plane.
    pub place: PixelRect,
    /// From the pixels that are painted to that plane.
    pub inverse: &'a Homography,
}

impl Warp<'_> {
    /// Fills `picture`, which lies at `frame`, reading the flat picture at the centre of each pixel.
    pub fn paint(&self, executor: &mut Executor, picture: &mut Offscreen, frame: PixelRect) {
        let level = executor.level;
        let stride = picture.stride;
        let bands = picture.blocks_mut().chunks_mut(BAND * stride).zip((frame.top..frame.bottom).step_by(BAND));
        executor.run(bands, |_, (band, top)| {
            dispatch!(level, simd => for (row, y) in band.chunks_mut(stride).zip(top..) {
                self.paint_row(simd, Point::new(f64::from(frame.left) + 0.5, f64::from(y) + 0.5), row);
            });
        });
    }

    #[inline(always)]
    fn paint_row<S: Simd>(&self, simd: S, start: Point, row: &mut [Block]) {
        let (texels, stride) = self.flat.rows();
        let [u, v, w] = self.in_texels(self.inverse.lift(start));
        let [u_step, v_step, w_step] = self.in_texels(self.inverse.columns[0]);
        let last_u = (self.place.width() - 1) as f32 * TEXEL;
        let last_v = (self.place.height() - 1) as f32 * TEXEL;
        let mut columns = f32x16::load_array(simd, std::array::from_fn(|lane| lane as f32));
        for block in row {
            // Going backwards, w is the reciprocal of the depth.
            let w = columns * w_step + w;
            let u = (columns * u_step + u) / w;
            let v = (columns * v_step + v) / w;
            columns += BLOCK as f32;
            let in_front = w.simd_gt(0.0) & w.simd_le((1.0 / Homography::NEAREST) as f32);
            let inside = in_front & u.simd_ge(0.0) & u.simd_lt(last_u) & v.simd_ge(0.0) & v.simd_lt(last_v);
            if !inside.any_true() {
                *block = Block::EMPTY;
                continue;
            }
            let corner = f32x16::splat(simd, 0.0);
            let u: i32x16<S> = inside.select(u, corner).to_int();
            let v: i32x16<S> = inside.select(v, corner).to_int();
            let above = (v >> 8u32) * stride as i32 + (u >> 8u32);
            let below = above + stride as i32;
            let across = Channels::per_pixel((u & 255).bitcast());
            let upper = mix(Channels::of(gather(texels, above)), Channels::of(gather(texels, above + 1)), across);
            let lower = mix(Channels::of(gather(texels, below)), Channels::of(gather(texels, below + 1)), across);
            block.store(mix(upper, lower, Channels::per_pixel((v & 255).bitcast())).pack());
        }
    }

    /// Measures from the centre of the first texel, and rounds to the nearest 256th of one.
    #[inline(always)]
    fn in_texels(&self, [x, y, w]: [f64; 3]) -> [f32; 3] {
        let along = |at: f64, first: i32| ((at - (f64::from(first) + 0.5) * w) * f64::from(TEXEL) + 0.5 * w) as f32;
        [along(x, self.place.left), along(y, self.place.top), w as f32]
    }
}
