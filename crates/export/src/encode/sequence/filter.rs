//! PNG's Paeth filter, which leaves zeros wherever a picture is flat. Only the rest is kept.

use acetate_playback::straight;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

/// The pixels in a vector.
const BLOCK: usize = 16;

/// A band does not look at the one above, so its first row has the Sub filter, which is Paeth's under a row of zeros.
const SUB: u8 = 1;
const PAETH: u8 = 4;

/// So many residuals of zero, and then so many that are kept.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub zeros: u32,
    pub kept: u32,
}

/// What the filter leaves of some rows, with straight alpha.
pub struct FilteredBand {
    pub residuals: Vec<[u8; 4]>,
    stretches: Vec<Stretch>,
    /// Where each row's stretches end.
    row_ends: Vec<usize>,
    pub is_opaque: bool,
}

impl FilteredBand {
    pub fn new(level: Level, pixels: &[[u8; 4]], width: usize) -> Self {
        let mut band = Self { residuals: Vec::new(), stretches: Vec::new(), row_ends: Vec::new(), is_opaque: true };
        // Rows are padded with zeros: by one pixel on the left, and to whole blocks on the right.
        let mut above = vec![[0; 4]; 1 + width.next_multiple_of(BLOCK)];
        let mut padded = above.clone();
        for row in pixels.chunks_exact(width) {
            dispatch!(level, simd => {
                band.is_opaque &= copy_straight(row, &mut padded[1..=width]);
                band.add_row(simd, &padded, &above, width);
            });
            std::mem::swap(&mut above, &mut padded);
        }
        band
    }

    /// Each row's filter type, and the stretches that make it up.
    pub fn rows(&self) -> impl Iterator<Item = (u8, &[Stretch])> {
        self.row_ends.iter().enumerate().map(|(row, &end)| match row {
            0 => (SUB, &self.stretches[..end]),
            _ => (PAETH, &self.stretches[self.row_ends[row - 1]..end]),
        })
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, row: &[[u8; 4]], above: &[[u8; 4]], width: usize) {
        let mut stretch = Stretch { zeros: 0, kept: 0 };
        let mut done = 0;
        // Room to copy a whole block from any of its pixels, which is quicker than a copy of just the right length.
        let mut block = [[0; 4]; 2 * BLOCK];
        for x in (0..width).step_by(BLOCK) {
            let [left, pixels] = [load(simd, row, x), load(simd, row, x + 1)];
            let [corner, over] = [load(simd, above, x), load(simd, above, x + 1)];
            // Most blocks are like the row above, which the filter then predicts exactly.
            if ((left ^ corner) | (pixels ^ over)).bitcast::<u32x16<S>>().simd_eq(0).all_true() {
                continue;
            }
            let residuals = pixels - paeth(left, over, corner);
            let inside = (1 << (width - x).min(BLOCK)) - 1;
            let nonzero = residuals.bitcast::<u32x16<S>>().simd_ne(0).to_bitmask() & inside;
            if nonzero == 0 {
                continue;
            }
            // The few zeros between are kept too: they take a bit or two each, and no branch.
            let first = nonzero.trailing_zeros() as usize;
            let end = nonzero.ilog2() as usize + 1;
            residuals.store_slice(block[..BLOCK].as_flattened_mut());
            let length = self.residuals.len() + end - first;
            self.residuals.extend_from_slice(&block[first..first + BLOCK]);
            self.residuals.truncate(length);
            if x + first > done {
                self.stretches.push(stretch);
                stretch = Stretch { zeros: (x + first - done) as u32, kept: 0 };
            }
            stretch.kept += (end - first) as u32;
            done = x + end;
        }
        self.stretches.extend([stretch, Stretch { zeros: (width - done) as u32, kept: 0 }]);
        self.row_ends.push(self.stretches.len());
    }
}

/// Copies a row with its colours divided by alpha, and says whether it is opaque.
#[inline(always)]
fn copy_straight(row: &[[u8; 4]], copy: &mut [[u8; 4]]) -> bool {
    let mut common_bits = u32::MAX;
    for (&pixel, copy) in row.iter().zip(&mut *copy) {
        *copy = pixel;
        common_bits &= u32::from_le_bytes(pixel);
    }
    let is_opaque = common_bits.to_le_bytes()[3] == u8::MAX;
    if !is_opaque {
        for pixel in copy {
            *pixel = straight(*pixel);
        }
    }
    is_opaque
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[[u8; 4]], x: usize) -> u8x64<S> {
    u8x64::from_slice(simd, row[x..x + BLOCK].as_flattened())
}

/// Whichever of the three is nearest to `left + above - corner`; of equals, the earlier.
#[inline(always)]
fn paeth<S: Simd>(left: u8x64<S>, above: u8x64<S>, corner: u8x64<S>) -> u8x64<S> {
    let to_left = distance(above, corner);
    let to_above = distance(left, corner);
    // A sum saturates only when both lie on one side of the corner, which is then the farthest anyway.
    let rise = left.saturating_sub(corner).saturating_add(above.saturating_sub(corner));
    let fall = corner.saturating_sub(left).saturating_add(corner.saturating_sub(above));
    let to_corner = distance(rise, fall);
    let other = to_above.simd_le(to_corner).select(above, corner);
    to_left.simd_le(to_above.min(to_corner)).select(left, other)
}

#[inline(always)]
fn distance<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> u8x64<S> {
    a.saturating_sub(b) | b.saturating_sub(a)
}
