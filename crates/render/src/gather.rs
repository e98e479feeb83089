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

/// The entries that AVX2 can choose from with a single instruction.
pub(crate) const FEW: usize = 8;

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
    {
        return gather_window(window, offsets.bitcast());
    }
    gather(table, indices)
}

/// [`gather`], where all of `indices` lie within `window`.
#[inline(always)]
fn gather_window<S: Simd>(window: &[Pixel; WINDOW], indices: i32x16<S>) -> u32x16<S> {
    let low = load_pixels(indices.simd, window);
    let high = load_pixels(indices.simd, &window[BLOCK..]);
    match permute(low, high, indices.bitcast()) {
        Some(pixels) => pixels,
        None => gather(window, indices),
    }
}

/// [`gather`], where all of `indices` lie within `window`.
#[inline(always)]
pub(crate) fn gather_few<S: Simd>(window: &[Pixel; FEW], indices: i32x16<S>) -> u32x16<S> {
    match permute_few(bytemuck::cast(*window), indices.bitcast()) {
        Some(pixels) => pixels,
        None => gather(window, indices),
    }
}

/// [`gather`], where all of `indices` lie within `N` windows, a power of two. With AVX-512, a permutation
/// of each window and a choice among those still beat sixteen loads.
#[inline(always)]
pub(crate) fn gather_windows<S: Simd, const N: usize>(windows: &[[Pixel; WINDOW]; N], indices: i32x16<S>) -> u32x16<S> {
    #[cfg(target_arch = "x86_64")]
    if N == 1 || indices.simd.level().as_avx512().is_some() {
        let mut choices = [u32x16::splat(indices.simd, 0); N];
        for (choice, window) in choices.iter_mut().zip(windows) {
            *choice = gather_window(window, indices);
        }
        for round in 0..N.ilog2() {
            let is_odd = (indices & (WINDOW << round) as i32).simd_ne(0);
            for index in 0..N >> (round + 1) {
                choices[index] = is_odd.select(choices[2 * index + 1], choices[2 * index]);
            }
        }
        return choices[0];
    }
    let table = windows.as_flattened();
    let mut gathered = [0; BLOCK];
    for (pixel, index) in gathered.iter_mut().zip(indices.to_array()) {
        *pixel = u32::from_le_bytes(table[index as usize % (N * WINDOW)]);
    }
    u32x16::load_array(indices.simd, gathered)
}

/// The sixteen pixels that follow the first `skipped` of `low` and `high`.
#[inline(always)]
pub(crate) fn slide<S: Simd>(low: u32x16<S>, high: u32x16<S>, skipped: usize) -> u32x16<S> {
    let simd = low.simd;
    let offsets = u32x16::load_array(simd, std::array::from_fn(|lane| lane as u32)) + skipped as u32;
    if let Some(pixels) = permute(low, high, offsets) {
        return pixels;
    }
    let both = [low.to_array(), high.to_array()];
    u32x16::from_slice(simd, &both.as_flattened()[skipped % BLOCK..][..BLOCK])
}

/// The lanes of `window` at `offsets`, on processors where that beats single loads.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn permute_few<S: Simd>(window: [u32; FEW], offsets: u32x16<S>) -> Option<u32x16<S>> {
    use core::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_avx2(token: Avx2, window: [u32; 8], offsets: [u32; 16]) -> [u32; 16] {
            let window: __m256i = bytemuck::cast(window);
            let [low, high]: [__m256i; 2] = bytemuck::cast(offsets);
            bytemuck::cast([_mm256_permutevar8x32_epi32(window, low), _mm256_permutevar8x32_epi32(window, high)])
        }
    );
    let simd = offsets.simd;
    if simd.level().as_avx512().is_some() {
        let twice = u32x16::load_array(simd, bytemuck::cast([window; 2]));
        return permute(twice, twice, offsets);
    }
    Some(u32x16::load_array(simd, with_avx2(simd.level().as_avx2()?, window, offsets.to_array())))
}

/// NEON and WebAssembly choose among bytes.
#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn permute_few<S: Simd>(window: [u32; FEW], offsets: u32x16<S>) -> Option<u32x16<S>> {
    use fearless_simd::u8x16;

    let simd = offsets.simd;
    let [low, high]: [[u8; 16]; 2] = bytemuck::cast(window);
    let (low, high) = (u8x16::load_array(simd, low), u8x16::load_array(simd, high));
    let mut quarters: [[u8; 16]; 4] = bytemuck::cast((offsets * 0x0404_0404 + 0x0302_0100).to_array());
    for quarter in &mut quarters {
        *quarter = simd.concat_swizzle_dyn_u8x16(low, high, u8x16::load_array(simd, *quarter)).to_array();
    }
    Some(u32x16::load_array(simd, bytemuck::cast(quarters)))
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
