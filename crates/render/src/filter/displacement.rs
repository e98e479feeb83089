//! The displacement map filter.

use acetate_blend::Pixel;
use acetate_scene::{Beyond, Color, DisplacementMap, Image};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::Planes;
use crate::PixelRect;
use crate::block::BLOCK;
use crate::executor::Executor;
use crate::picture::Offscreen;

/// The level of the map that moves nothing.
const NEUTRAL: u8 = 128;

/// Shifts count 256ths of a pixel.
const PIXEL: i32 = 256;

/// The longest shift, in 256ths of a pixel. Anything farther is out of every buffer.
const LONGEST_SHIFT: i32 = 1 << 28;

/// `area` is all of the source: the map is laid from its corner, and its edges are where the source ends.
pub(super) fn apply(
    executor: &mut Executor,
    planes: &mut Planes,
    filter: &DisplacementMap,
    zoom: f64,
    picture: &mut Offscreen,
    area: PixelRect,
) {
    let level = executor.level;
    let (pixels, stride) = picture.unroll(level, &mut planes.rows);
    let source = Source { pixels, stride, area, beyond: filter.beyond };
    let map = filter.map.image();
    let [x_shifts, y_shifts] = filter.scale.map(|scale| shifts(f64::from(scale) * zoom));
    let on_map = |offset: i32, corner: i32| (((f64::from(offset) + 0.5) / zoom) as i32).saturating_sub(corner);
    let displace = |left: i32, y: i32, mut pixels: [u32; BLOCK]| {
        let map_y = on_map(y - area.top, filter.corner[1]);
        for (pixel, x) in pixels.iter_mut().zip(left..) {
            let Some(levels) = levels_at(&map, on_map(x - area.left, filter.corner[0]), map_y) else { continue };
            let [x_level, y_level] = filter.channels.map(|channel| channel.map_or(NEUTRAL, |it| levels[it as usize]));
            let shifted = source.shifted(x, y, x_shifts[usize::from(x_level)], y_shifts[usize::from(y_level)]);
            *pixel = u32::from_le_bytes(shifted);
        }
        pixels
    };
    picture.for_each_band(executor, area, |worker, band| {
        dispatch!(level, simd => band.map(simd, &mut worker.spares, |_| false, |left, y, pixels| {
            u32x16::load_array(simd, displace(left, y, pixels.to_array()))
        }));
    });
}

/// How far each level of the map reaches.
fn shifts(scale: f64) -> [i32; 256] {
    std::array::from_fn(|level| {
        (((level as f64 - f64::from(NEUTRAL)) * scale) as i32).clamp(-LONGEST_SHIFT, LONGEST_SHIFT)
    })
}

fn levels_at(map: &Image, x: i32, y: i32) -> Option<[u8; 4]> {
    let is_inside = (x as u32) < map.width() && (y as u32) < map.height();
    let pixel = is_inside.then(|| map.pixels()[y as usize * map.width() as usize + x as usize])?;
    Some(if pixel[3] == u8::MAX { pixel } else { Color::from_premultiplied(pixel).into() })
}

struct Source<'a> {
    pixels: &'a [Pixel],
    stride: usize,
    area: PixelRect,
    beyond: Beyond,
}

impl Source<'_> {
    /// What is found this far from the pixel at `x`, `y`, interpolated.
    fn shifted(&self, x: i32, y: i32, x_shift: i32, y_shift: i32) -> Pixel {
        let left = x + x_shift.div_euclid(PIXEL);
        let top = y + y_shift.div_euclid(PIXEL);
        if !self.area.contains(left, top) {
            match self.beyond {
                Beyond::Ignore => return self.pixel(x, y),
                Beyond::Color(color) => return color.premultiplied(),
                Beyond::Wrap | Beyond::Clamp => {}
            }
        }
        let along = |y| mix(self.pixel(left, y), self.pixel(left + 1, y), x_shift.rem_euclid(PIXEL));
        mix(along(top), along(top + 1), y_shift.rem_euclid(PIXEL))
    }

    #[inline]
    fn pixel(&self, x: i32, y: i32) -> Pixel {
        let within = |at: i32, start: i32, end: i32| match self.beyond {
            _ if (start..end).contains(&at) => at,
            Beyond::Wrap => start + (at - start).rem_euclid(end - start),
            _ => at.clamp(start, end - 1),
        };
        let PixelRect { left, top, right, bottom } = self.area;
        self.pixels[within(y, top, bottom) as usize * self.stride + within(x, left, right) as usize]
    }
}

#[inline]
fn mix(from: Pixel, to: Pixel, share: i32) -> Pixel {
    std::array::from_fn(|i| ((i32::from(from[i]) * (PIXEL - share) + i32::from(to[i]) * share) / PIXEL) as u8)
}
