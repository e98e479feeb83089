//! Mapping a flat picture in perspective.

use acetate_blend::{Channels, Pixel};
use acetate_scene::{Homography, Point};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16, u32x16};

use super::texture::{TEXEL, mix};
use crate::PixelRect;
use crate::block::{BLOCK, Block};
use crate::executor::Executor;
use crate::gather::gather;
use crate::picture::Offscreen;
use crate::tile::{TILE, Tile};

/// A flat picture is copied into rows only if it has at most this many texels to each pixel that shows it.
/// So the time and the memory of a projection follow what is seen, however large the plane is.
const MOST_TEXELS_UNROLLED: u64 = 16;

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
        let mut plane = std::mem::take(&mut executor.workers[0].planes.rows);
        let texels = if self.place.area() / MOST_TEXELS_UNROLLED <= frame.area() {
            let (pixels, stride) = self.flat.unroll(level, &mut plane);
            Texels::Rows { pixels, stride }
        } else {
            Texels::Tiles(self.flat)
        };
        let whole = frame.shifted(-frame.left, -frame.top);
        picture.for_each_band(executor, whole, |worker, band| {
            let starts: [_; TILE] = std::array::from_fn(|row| {
                let y = frame.top + band.top + row as i32;
                self.in_texels(self.inverse.lift(Point::new(f64::from(frame.left) + 0.5, f64::from(y) + 0.5)))
            });
            let mut painted = Tile::default();
            dispatch!(level, simd => for (tile, left) in band.tiles.iter_mut().zip((0..).step_by(TILE)) {
                let columns = f32x16::load_array(simd, std::array::from_fn(|lane| lane as f32)) + left as f32;
                self.paint_tile(texels, &starts, columns, &mut painted);
                tile.set(simd, &painted, &mut worker.spares);
            });
        });
        executor.workers[0].planes.rows = plane;
    }

    /// `starts` has the place in the flat picture of each row's first pixel, which `columns` count from.
    #[inline(always)]
    fn paint_tile<S: Simd>(&self, texels: Texels, starts: &[[f32; 3]; TILE], columns: f32x16<S>, out: &mut Tile) {
        let simd = columns.simd;
        let [u_step, v_step, w_step] = self.in_texels(self.inverse.columns[0]);
        let last_u = (self.place.width() - 1) as f32 * TEXEL;
        let last_v = (self.place.height() - 1) as f32 * TEXEL;
        for (block, &[u, v, w]) in out.0.iter_mut().zip(starts) {
            // Going backwards, w is the reciprocal of the depth.
            let w = columns * w_step + w;
            let u = (columns * u_step + u) / w;
            let v = (columns * v_step + v) / w;
            let in_front = w.simd_gt(0.0) & w.simd_le((1.0 / Homography::NEAREST) as f32);
            let inside = in_front & u.simd_ge(0.0) & u.simd_lt(last_u) & v.simd_ge(0.0) & v.simd_lt(last_v);
            if !inside.any_true() {
                *block = Block::EMPTY;
                continue;
            }
            let corner = f32x16::splat(simd, 0.0);
            let u: i32x16<S> = inside.select(u, corner).to_int();
            let v: i32x16<S> = inside.select(v, corner).to_int();
            let (x, y) = (u >> 8u32, v >> 8u32);
            let across = Channels::per_pixel((u & 255).bitcast());
            let upper = mix(texels.read(x, y), texels.read(x + 1, y), across);
            let lower = mix(texels.read(x, y + 1), texels.read(x + 1, y + 1), across);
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

/// Where a flat picture is read from.
#[derive(Clone, Copy)]
enum Texels<'a> {
    Rows { pixels: &'a [Pixel], stride: usize },
    Tiles(&'a Offscreen),
}

impl Texels<'_> {
    #[inline(always)]
    fn read<S: Simd>(self, x: i32x16<S>, y: i32x16<S>) -> Channels<S> {
        Channels::of(match self {
            Self::Rows { pixels, stride } => gather(pixels, y * stride as i32 + x),
            Self::Tiles(picture) => u32x16::load_array(x.simd, read_tiles(picture, x.to_array(), y.to_array())),
        })
    }
}

#[inline(never)]
fn read_tiles(picture: &Offscreen, x: [i32; BLOCK], y: [i32; BLOCK]) -> [u32; BLOCK] {
    std::array::from_fn(|lane| u32::from_le_bytes(picture.pixel(x[lane], y[lane])))
}
