//! Planes of samples, and the blocks that the codecs cut them into.

use std::array;

/// 8×8 values, by row.
pub(crate) type Block<T> = [[T; 8]; 8];

/// The usual order of a block's coefficients, from low frequencies to high, as `8 * row + column`.
pub(crate) const ZIGZAG: [u8; 64] = [
    0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21,
    28, 35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54,
    47, 55, 62, 63,
];

/// One component of a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plane {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) samples: Vec<u8>,
}

/// How far a block's prediction lies from it, in the codec's fractions of a sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Plane {
    /// The luma and both chroma planes of so many macroblocks.
    pub(crate) fn for_macroblocks(columns: usize, rows: usize) -> [Self; 3] {
        [16, 8, 8].map(|side| Self {
            width: columns * side,
            height: rows * side,
            samples: vec![0; columns * rows * side * side],
        })
    }

    /// One row. It may go on past the picture's edge.
    pub fn row(&self, y: usize) -> &[u8] {
        &self.samples[y * self.width..][..self.width]
    }

    /// The `W`×`H` samples from a corner. Outside the plane, its edge repeats.
    #[inline]
    pub(crate) fn window<const W: usize, const H: usize>(&self, left: i32, top: i32) -> [[u8; W]; H] {
        let fits = |start: i32, length: usize, size: usize| start >= 0 && start as usize + length <= size;
        if !fits(left, W, self.width) || !fits(top, H, self.height) {
            return self.clamped_window(left, top);
        }
        let samples = &self.samples[top as usize * self.width + left as usize..];
        let mut window = [[0; W]; H];
        for (y, row) in window.iter_mut().enumerate() {
            row.copy_from_slice(&samples[y * self.width..][..W]);
        }
        window
    }

    #[cold]
    fn clamped_window<const W: usize, const H: usize>(&self, left: i32, top: i32) -> [[u8; W]; H] {
        let clamp = |start: i32, step: usize, size: usize| (start + step as i32).clamp(0, size as i32 - 1) as usize;
        let columns: [usize; W] = array::from_fn(|x| clamp(left, x, self.width));
        array::from_fn(|y| {
            let row = self.row(clamp(top, y, self.height));
            array::from_fn(|x| row[columns[x]])
        })
    }

    /// Writes a square that lies inside the plane.
    #[inline]
    pub(crate) fn put<const N: usize>(&mut self, left: usize, top: usize, square: &[[u8; N]; N]) {
        let samples = &mut self.samples[top * self.width + left..];
        for (y, row) in square.iter().enumerate() {
            samples[y * self.width..][..N].copy_from_slice(row);
        }
    }
}

/// The plane and the corner of one of a macroblock's six blocks.
#[inline]
pub(crate) fn locate_block(column: usize, row: usize, block: usize) -> (usize, usize, usize) {
    match block {
        0..4 => (0, 16 * column + 8 * (block % 2), 16 * row + 8 * (block / 2)),
        _ => (block - 3, 8 * column, 8 * row),
    }
}

#[inline]
pub(crate) fn add_residual(prediction: &mut Block<u8>, residual: &Block<i16>) {
    for (sample, &change) in prediction.as_flattened_mut().iter_mut().zip(residual.as_flattened()) {
        *sample = change.saturating_add((*sample).into()).clamp(0, 255) as u8;
    }
}

#[inline]
pub(crate) fn transpose<T: Copy>(block: &Block<T>) -> Block<T> {
    let mut turned = *block;
    for (y, row) in turned.iter_mut().enumerate() {
        for (x, value) in row.iter_mut().enumerate() {
            *value = block[x][y];
        }
    }
    turned
}
