//! Rounding without a call: before SSE4.1 the standard `floor` and `ceil` are library functions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

/// Adding this leaves no bit for a fraction. Numbers past 2⁵¹ only come back close to what they were.
const NO_FRACTION: f64 = (3u64 << 51) as f64;

#[inline(always)]
pub(crate) fn floor(value: f64) -> f64 {
    let nearest = (value + NO_FRACTION) - NO_FRACTION;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

#[inline(always)]
pub(crate) fn ceil(value: f64) -> f64 {
    let nearest = (value + NO_FRACTION) - NO_FRACTION;
    nearest + if nearest < value { 1.0 } else { 0.0 }
}

/// Flash's rounding: halves go up.
#[inline(always)]
pub(crate) fn round(value: f64) -> f64 {
    floor(value + 0.5)
}

/// Each of `values` pulled in to between 0 and `most`, and truncated. None may be a NaN.
#[inline(always)]
pub(crate) fn whole_up_to<S: Simd>(values: f32x16<S>, most: f32) -> i32x16<S> {
    // WebAssembly's own minimum, maximum and conversion look after NaNs, in many instructions each.
    if cfg!(target_arch = "wasm32") && most < (1 << 22) as f32 {
        const NO_FRACTION: f32 = (3 << 22) as f32;
        let limit = i32x16::splat(values.simd, most.to_bits() as i32);
        // The bits of floats are in their order, and those of a negative one are negative.
        let within: f32x16<S> = values.bitcast::<i32x16<S>>().max(0).min(limit).bitcast();
        return (within.floor() + NO_FRACTION).bitcast::<i32x16<S>>() - NO_FRACTION.to_bits() as i32;
    }
    values.max(0.0).min(most).to_int()
}
