//! The colour matrix filter.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use crate::PixelRect;
use crate::block::{from_straight, to_straight};
use crate::executor::Executor;
use crate::picture::Offscreen;

/// Transparent pixels are transformed too, so an alpha offset fills all of `area`.
pub(super) fn apply(executor: &mut Executor, matrix: &[f32; 20], picture: &mut Offscreen, area: PixelRect) {
    let level = executor.level;
    picture.for_each_band(executor, area, |worker, band| {
        dispatch!(level, simd => band.map(simd, &mut worker.spares, |_| true, #[inline(always)] |_, _, pixels| {
            let straight = to_straight(pixels);
            let mut transformed = straight;
            for (out, factors) in transformed.iter_mut().zip(matrix.as_chunks::<5>().0) {
                let mut sum = f32x16::splat(simd, factors[4] + 0.5);
                for (channel, &factor) in straight.iter().zip(factors) {
                    sum += channel.to_float::<f32x16<_>>() * factor;
                }
                *out = sum.to_int_precise();
            }
            from_straight(transformed)
        }));
    });
}
