//! The block that a vector points to.
//!
//! VP6's loop filter leaves the reference alone. It works on a copy of the 12×12 samples around the
//! block, on whichever edges of the reference's own blocks run through them.

use super::header::{Header, Interpolation};
use super::tables::{BICUBIC_TAPS, LOOP_FILTER_LIMITS};
use crate::Plane;
use crate::deblock::ramp;
use crate::plane::{Block, Vector};

/// A block and two samples on each side of it. It is wider than it need be, to suit SIMD.
type Window = [[u8; 16]; 12];

#[inline]
pub(super) fn predict(
    header: &Header,
    reference: &Plane,
    corner: [usize; 2],
    vector: Vector,
    is_luma: bool,
) -> Block<u8> {
    if vector == Vector::default() {
        return reference.window(corner[0] as i32, corner[1] as i32);
    }
    predict_moved(header, reference, corner, vector, is_luma)
}

fn predict_moved(header: &Header, reference: &Plane, corner: [usize; 2], vector: Vector, is_luma: bool) -> Block<u8> {
    let eighths = if is_luma { [2 * vector.x, 2 * vector.y] } else { [vector.x, vector.y] };
    // The window lies around the vector as rounded towards zero, but interpolation starts from its floor.
    let whole = eighths.map(|eighths| eighths / 8);
    let mut window: Window = reference.window(corner[0] as i32 + whole[0] - 2, corner[1] as i32 + whole[1] - 2);
    if header.has_loop_filter {
        filter_edges(&mut window, whole, LOOP_FILTER_LIMITS[header.quantiser].into());
    }
    let start = [0, 1].map(|axis| (2 + (eighths[axis] >> 3) - whole[axis]) as usize);
    let fraction = eighths.map(|eighths| (eighths & 7) as usize);
    let is_bicubic = is_luma
        && fraction != [0, 0]
        && match header.interpolation {
            Interpolation::Bilinear => false,
            Interpolation::Bicubic => true,
            Interpolation::Adaptive { least_variance, longest_vector } => {
                vector.x.abs().max(vector.y.abs()) <= longest_vector && variance(&window) >= least_variance
            }
        };
    if is_bicubic {
        interpolate(&window, start, fraction.map(|part| (part != 0).then(|| BICUBIC_TAPS[header.sharpness][part / 2])))
    } else {
        interpolate(
            &window,
            start,
            fraction.map(|part| (part != 0).then(|| [128 - 16 * part as i16, 16 * part as i16])),
        )
    }
}

fn filter_edges(window: &mut Window, whole: [i32; 2], limit: i16) {
    let [x, y] = whole.map(|whole| 10 - (whole & 7) as usize);
    if x != 10 {
        let mut across: [[u8; 16]; 4] = [[0; 16]; 4];
        for (index, row) in window.iter().enumerate() {
            for (side, &sample) in across.iter_mut().zip(&row[x - 2..x + 2]) {
                side[index] = sample;
            }
        }
        filter_edge(&mut across, limit);
        for (index, row) in window.iter_mut().enumerate() {
            row[x - 1] = across[1][index];
            row[x] = across[2][index];
        }
    }
    if let Some(across) = window[y - 2..].first_chunk_mut().filter(|_| y != 10) {
        filter_edge(across, limit);
    }
}

/// Softens the edge between the middle two of four lines.
#[inline(never)]
fn filter_edge(lines: &mut [[u8; 16]; 4], limit: i16) {
    let [first, second, third, fourth] = lines;
    for index in 0..16 {
        let [a, b, c, d] = [first[index], second[index], third[index], fourth[index]].map(i16::from);
        let change = ramp((a - d + 3 * (c - b) + 4) >> 3, limit);
        second[index] = (b + change).clamp(0, 255) as u8;
        third[index] = (c - change).clamp(0, 255) as u8;
    }
}

/// Over every second sample of every second row.
fn variance(window: &Window) -> i32 {
    let mut sum = 0;
    let mut squares = 0;
    for y in [2, 4, 6, 8] {
        for x in [2, 4, 6, 8] {
            let sample = i32::from(window[y][x]);
            sum += sample;
            squares += sample * sample;
        }
    }
    (16 * squares - sum * sum) >> 8
}

/// Filters along the rows and then down the columns, where there are taps for that.
#[inline(always)]
fn interpolate<const N: usize>(window: &Window, [x, y]: [usize; 2], taps: [Option<[i16; N]>; 2]) -> Block<u8> {
    let lead = N / 2 - 1;
    let columns_from = |x: usize| -> [[u8; 8]; 12] {
        let mut columns = [[0; 8]; 12];
        for (short, long) in columns.iter_mut().zip(window) {
            short.copy_from_slice(&long[x..x + 8]);
        }
        columns
    };
    let mut rows = [[0; 8]; 12];
    match taps[0] {
        Some(taps) => {
            let shifted: [_; N] = std::array::from_fn(|tap| columns_from(x + tap - lead));
            weigh(shifted.each_ref().map(|rows| rows.as_flattened()), taps, rows.as_flattened_mut());
        }
        None => rows = columns_from(x),
    }
    let mut block = [[0; 8]; 8];
    match taps[1] {
        Some(taps) => {
            weigh(std::array::from_fn(|tap| rows[y + tap - lead..].as_flattened()), taps, block.as_flattened_mut());
        }
        None => block.copy_from_slice(&rows[y..y + 8]),
    }
    block
}

/// The weighted sum of some runs of samples.
#[inline(never)]
fn weigh<const N: usize>(runs: [&[u8]; N], taps: [i16; N], out: &mut [u8]) {
    let runs = runs.map(|run| &run[..out.len()]);
    for (index, out) in out.iter_mut().enumerate() {
        // The sum fits 16 bits when it is taken about the middle grey.
        let mut sum: i16 = 64 - 128 * 128;
        for (run, tap) in runs.iter().zip(taps) {
            sum = sum.wrapping_add(i16::from(run[index]).wrapping_mul(tap));
        }
        *out = ((sum >> 7) + 128).clamp(0, 255) as u8;
    }
}
