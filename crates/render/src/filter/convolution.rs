//! The convolution filter.

use acetate_blend::Pixel;
use acetate_scene::{Color, Convolution};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};

use super::Planes;
use crate::PixelRect;
use crate::block::{BLOCK, from_straight, load_pixels};
use crate::executor::Executor;
use crate::picture::Offscreen;
use crate::scratch::scratch;

pub(super) fn apply(
    executor: &mut Executor,
    planes: &mut Planes,
    filter: &Convolution,
    picture: &mut Offscreen,
    area: PixelRect,
) {
    let (columns, rows) = (usize::from(filter.columns), usize::from(filter.rows));
    if columns == 0 || rows == 0 {
        return;
    }
    // The straight colours, with a border that spares the inner loop all tests for the edge.
    let blocks = area.aligned(BLOCK as i32, 1);
    let corner = (blocks.left - (columns / 2) as i32, area.top - (rows / 2) as i32);
    let stride = (blocks.width() as usize + columns).next_multiple_of(BLOCK);
    let bordered: &mut [Pixel] =
        bytemuck::cast_slice_mut(scratch(&mut planes.rows, stride / BLOCK * (area.height() as usize + rows)));
    let (pixels, picture_stride) = picture.unroll(executor.level, &mut planes.columns);
    executor.run(bordered.chunks_mut(stride).zip(corner.1..), |_, (row, y)| {
        let nearest_row = &pixels[y.clamp(area.top, area.bottom - 1) as usize * picture_stride..];
        for (out, x) in row.iter_mut().zip(corner.0..) {
            let nearest = || Color::from_premultiplied(nearest_row[x.clamp(area.left, area.right - 1) as usize]);
            *out = filter.outside.filter(|_| !area.contains(x, y)).unwrap_or_else(nearest).into();
        }
    });

    let level = executor.level;
    let divisor = if filter.divisor == 0.0 { 1.0 } else { filter.divisor };
    picture.for_each_band(executor, area, |worker, band| {
        dispatch!(level, simd => band.map(simd, &mut worker.spares, |_| false, #[inline(always)] |left, y, source| {
            let neighbours = &bordered[(y - area.top) as usize * stride..];
            let mut sums = [f32x16::splat(simd, 0.0); 4];
            for (weights, neighbours) in filter.weights.chunks(columns).take(rows).zip(neighbours.chunks(stride)) {
                for (column, &weight) in weights.iter().enumerate() {
                    let colors = load_pixels(simd, &neighbours[(left - blocks.left) as usize + column..]);
                    for (byte, sum) in sums.iter_mut().enumerate() {
                        let levels: i32x16<_> = ((colors >> (8 * byte as u32)) & 0xFF).bitcast();
                        *sum += levels.to_float::<f32x16<_>>() * weight;
                    }
                }
            }
            let mut channels: [i32x16<_>; 4] = [(source >> 24).bitcast(); 4];
            for (channel, sum) in channels.iter_mut().zip(sums).take(if filter.preserve_alpha { 3 } else { 4 }) {
                *channel = (sum / divisor + (filter.bias + 0.5)).to_int_precise();
            }
            from_straight(channels)
        }));
    });
}
