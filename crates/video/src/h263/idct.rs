//! The inverse cosine transform. H.263 asks only for accuracy. This one uses floats, with no fused
//! operation, so it rounds alike on every machine.

use crate::plane::{Block, transpose};

/// cos(kπ/16) / 2, from k = 1.
const COSINES: [f32; 7] =
    [0.490_392_64, 0.461_939_77, 0.415_734_8, 0.353_553_4, 0.277_785_12, 0.191_341_72, 0.097_545_16];

/// From coefficients by column to samples by row.
pub(super) fn inverse(coefficients: &Block<f32>) -> Block<i16> {
    /// Adding 1.5 × 2²³ rounds a float to a whole number, which is then in its low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let samples = down_columns(&transpose(&down_columns(coefficients)));
    let mut rounded = [[0; 8]; 8];
    for (rounded, sample) in rounded.as_flattened_mut().iter_mut().zip(samples.as_flattened()) {
        *rounded = (sample + ROUNDER).to_bits() as i16;
    }
    rounded
}

/// Eight transforms side by side, which the compiler makes SIMD of.
#[inline(never)]
fn down_columns(input: &Block<f32>) -> Block<f32> {
    let [c1, c2, c3, c4, c5, c6, c7] = COSINES;
    let mut output = [[0.0; 8]; 8];
    for x in 0..8 {
        let at = |y: usize| input[y][x];
        let sum = c4 * (at(0) + at(4));
        let difference = c4 * (at(0) - at(4));
        let wide = c2 * at(2) + c6 * at(6);
        let narrow = c6 * at(2) - c2 * at(6);
        let even = [sum + wide, difference + narrow, difference - narrow, sum - wide];
        let odd = [
            c1 * at(1) + c3 * at(3) + c5 * at(5) + c7 * at(7),
            c3 * at(1) - c7 * at(3) - c1 * at(5) - c5 * at(7),
            c5 * at(1) - c1 * at(3) + c7 * at(5) + c3 * at(7),
            c7 * at(1) - c5 * at(3) + c3 * at(5) - c1 * at(7),
        ];
        for y in 0..4 {
            output[y][x] = even[y] + odd[y];
            output[7 - y][x] = even[y] - odd[y];
        }
    }
    output
}
