//! Rounding without a call: before SSE4.1 the standard `floor` and `ceil` are library functions.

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
