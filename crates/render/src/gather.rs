//! Table look-ups for sixteen pixels at once.
//!
//! Neighbouring pixels mostly read neighbouring entries of a ramp or a bitmap. Then two loads and a
//! permutation do the work of sixteen loads.

use acetate_blend::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use crate::block::{BLOCK, load_pixels};

/// The entries that one permutation can choose from.
pub(crate) const WINDOW: usize = 2 * BLOCK;

/// The entries of `table` at `indices`, or its last one.
#[inline(always)]
pub(crate) fn gather<S: Simd>(table: &[Pixel], indices: i32x16<S>) -> u32x16<S> {
    let mut gathered = [0; BLOCK];
    if let Some(last) = table.len().checked_sub(1) {
        for (pixel, index) in gathered.iter_mut().zip(indices.to_array()) {
            *pixel = u32::from_le_bytes(table[(index as u32 as usize).min(last)]);
        }
    }
    u32x16::load_array(indices.simd, gathered)
}

/// [`gather`], but fast if all of `indices` lie within a [`WINDOW`] from `start`.
#[inline(always)]
pub(crate) fn gather_near<S: Simd>(table: &[Pixel], start: usize, indices: i32x16<S>) -> u32x16<S> {
    let offsets: u32x16<S> = (indices - start as i32).bitcast();
    if let Some(window) = table.get(start..).and_then(<[Pixel]>::first_chunk::<WINDOW>)
        && offsets.simd_lt(WINDOW as u32).all_true()
        && let Some(pixels) =
            permute(load_pixels(indices.simd, window), load_pixels(indices.simd, &window[BLOCK..]), offsets)
    {
        return pixels;
    }
    gather(table, indices)
}

/// The lanes of `low` and then `high` at `offsets`, on processors where that beats single loads.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn permute<S: Simd>(low: u32x16<S>, high: u32x16<S>, offsets: u32x16<S>) -> Option<u32x16<S>> {
    use core::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_avx512(token: Avx512, low: [u32; 16], high: [u32; 16], offsets: [u32; 16]) -> [u32; 16] {
            let low = u32x16::load_array(token, low).into();
            let high = u32x16::load_array(token, high).into();
            let offsets = u32x16::load_array(token, offsets).into();
            u32x16::simd_from(token, _mm512_permutex2var_epi32(low, offsets, high)).to_array()
        }
    );
    fearless_simd::kernel!(
        #[inline(always)]
        fn with_avx2(token: Avx2, low: [u32; 16], high: [u32; 16], offsets: [u32; 16]) -> [u32; 16] {
            let ([a, b], [c, d]): ([__m256; 2], [__m256; 2]) = (bytemuck::cast(low), bytemuck::cast(high));
            let mut halves: [__m256i; 2] = bytemuck::cast(offsets);
            for half in &mut halves {
                // A blend goes by the sign bit, so bits 3 and 4 of each offset are shifted there.
                let bit_3 = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(*half));
                let bit_4 = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(*half));
                let from_low =
                    _mm256_blendv_ps(_mm256_permutevar8x32_ps(a, *half), _mm256_permutevar8x32_ps(b, *half), bit_3);
                let from_high =
                    _mm256_blendv_ps(_mm256_permutevar8x32_ps(c, *half), _mm256_permutevar8x32_ps(d, *half), bit_3);
                *half = _mm256_castps_si256(_mm256_blendv_ps(from_low, from_high, bit_4));
            }
            bytemuck::cast(halves)
        }
    );
    let simd = offsets.simd;
    let level = offsets.simd.level();
    let low = low.to_array();
    let high = high.to_array();
    let offsets = offsets.to_array();
    let permuted = match level.as_avx512() {
        Some(token) => with_avx512(token, low, high, offsets),
        None => with_avx2(level.as_avx2()?, low, high, offsets),
    };
    Some(u32x16::load_array(simd, permuted))
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn permute<S: Simd>(_: u32x16<S>, _: u32x16<S>, _: u32x16<S>) -> Option<u32x16<S>> {
    None
}
