//! A picture's pixels, or those that changed, as runs of one colour.

use acetate::PixelRect;
use acetate_playback::Pixmap;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use crate::damage::Damage;

/// The pixels in a vector.
const BLOCK: usize = 16;

/// Equal pixels in one row.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: u16,
    pub y: u16,
    pub length: u16,
    pub pixel: [u8; 4],
}

/// All of a picture, in reading order.
pub fn all(level: Level, picture: &Pixmap) -> Vec<Run> {
    let mut runs = Vec::new();
    for (y, row) in picture.rows().enumerate() {
        dispatch!(level, simd => scan(simd, row, None, (0, y), &mut runs));
    }
    runs
}

/// Makes `previous` equal to the picture, and gives the pixels that this changed, in reading order.
pub fn catch_up(level: Level, picture: &Pixmap, damage: &Damage, previous: &mut Pixmap) -> Vec<Run> {
    let width = picture.width as usize;
    let mut runs = Vec::new();
    for span in damage.spans() {
        let origin = (span.start % width, span.start / width);
        let before = &mut previous.pixels[span.clone()];
        let after = &picture.pixels[span];
        dispatch!(level, simd => scan(simd, after, Some(before), origin, &mut runs));
        before.copy_from_slice(after);
    }
    runs
}

/// The least rectangle that holds runs that are in reading order.
pub fn bounds(runs: &[Run]) -> Option<PixelRect> {
    let left = runs.iter().map(|run| run.x).min()?;
    let right = runs.iter().map(|run| run.x + run.length).max()?;
    Some(PixelRect::new(left.into(), runs.first()?.y.into(), right.into(), i32::from(runs.last()?.y) + 1))
}

/// Appends the runs in part of a row, without the pixels that are as they were `before`.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    pixels: &[[u8; 4]],
    before: Option<&[[u8; 4]]>,
    (left, y): (usize, usize),
    runs: &mut Vec<Run>,
) {
    let row_start = runs.len();
    for offset in (0..pixels.len()).step_by(BLOCK) {
        let block = load(simd, &pixels[offset..]);
        // The masks have a bit for each pixel of the block.
        let wanted = match before {
            Some(before) => block.simd_ne(load(simd, &before[offset..])).to_bitmask(),
            None => (1 << (pixels.len() - offset).min(BLOCK)) - 1,
        };
        if wanted == 0 {
            continue;
        }
        let new_colors = block.simd_ne(block.rotate_elements_right::<1>()).to_bitmask();
        let edges = new_colors | (wanted ^ (wanted << 1));
        let mut starts = edges & wanted;
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let length = (edges >> (start + 1)).trailing_zeros() as u16 + 1;
            let run = Run { x: (left + offset + start) as u16, y: y as u16, length, pixel: pixels[offset + start] };
            match runs[row_start..].last_mut() {
                Some(last) if start == 0 && last.pixel == run.pixel && last.x + last.length == run.x => {
                    last.length += length;
                }
                _ => runs.push(run),
            }
        }
    }
}

/// The first block of these pixels, padded with zeros.
#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[[u8; 4]]) -> u32x16<S> {
    if let Some(block) = pixels.first_chunk::<BLOCK>() {
        return u8x64::from_slice(simd, block.as_flattened()).bitcast();
    }
    let mut block = [[0; 4]; BLOCK];
    block[..pixels.len()].copy_from_slice(pixels);
    u8x64::from_slice(simd, block.as_flattened()).bitcast()
}
