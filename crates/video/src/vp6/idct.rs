//! The inverse cosine transform that VP6 has from VP3. It is exact, and all in 16 bits.

use crate::plane::{Block, transpose};

/// cos(kπ/16) × 2¹⁶, from k = 1.
const COSINES: [u16; 7] = [64277, 60547, 54491, 46341, 36410, 25080, 12785];

/// From coefficients by column to samples by row.
pub(super) fn inverse(coefficients: &Block<i16>) -> Block<i16> {
    let mut samples = down_columns(&transpose(&down_columns(coefficients)));
    for sample in samples.as_flattened_mut() {
        *sample = sample.wrapping_add(8) >> 4;
    }
    samples
}

/// Every sample of a block that has only a DC.
pub(super) fn inverse_of_dc(dc: i16) -> i16 {
    (scale(4, scale(4, dc)) + 8) >> 4
}

/// `value` × cos(kπ/16), rounded down. It is written as the signed high multiplication that SIMD has.
#[inline(always)]
fn scale(k: usize, value: i16) -> i16 {
    let factor = COSINES[k - 1] as i16;
    let high = ((i32::from(value) * i32::from(factor)) >> 16) as i16;
    if factor < 0 { high.wrapping_add(value) } else { high }
}

#[inline(always)]
fn butterfly(a: i16, b: i16) -> (i16, i16) {
    (a.wrapping_add(b), a.wrapping_sub(b))
}

/// Turns a pair by kπ/16.
#[inline(always)]
fn rotate(k: usize, a: i16, b: i16) -> (i16, i16) {
    (scale(k, a).wrapping_add(scale(8 - k, b)), scale(8 - k, a).wrapping_sub(scale(k, b)))
}

/// Eight transforms side by side, which the compiler makes SIMD of.
#[inline(never)]
fn down_columns(input: &Block<i16>) -> Block<i16> {
    let mut output = [[0; 8]; 8];
    for x in 0..8 {
        let at = |y: usize| input[y][x];
        let (a, b) = rotate(1, at(1), at(7));
        let (c, minus_d) = rotate(3, at(3), at(5));
        let (odd_outer, a_less_c) = butterfly(a, c);
        let (b_less_d, odd_inner) = butterfly(b, minus_d);
        let (sum, difference) = butterfly(at(0), at(4));
        let (wide, narrow) = rotate(2, at(2), at(6));
        let (even_outer, even_inner) = butterfly(scale(4, sum), wide);
        let (second, sixth) = butterfly(scale(4, difference), scale(4, a_less_c));
        let (second_spread, sixth_spread) = butterfly(scale(4, b_less_d), narrow);
        (output[0][x], output[7][x]) = butterfly(even_outer, odd_outer);
        (output[1][x], output[2][x]) = butterfly(second, second_spread);
        (output[3][x], output[4][x]) = butterfly(even_inner, odd_inner);
        (output[5][x], output[6][x]) = butterfly(sixth, sixth_spread);
    }
    output
}
