//! Blurs in two dimensions: all horizontal passes, then all vertical ones, as in Flash.
//!
//! Both directions are brought into the one form that [`Line`] blurs. A strip of sixteen rows is
//! transposed; a column of blocks is already such a line. Where only alpha matters, four rows of it
//! share the bytes of one word, so that the same code does a quarter of the work.

use std::ops::Range;

use acetate_scene::Blur;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::Offscreen;
use super::box_line::{BoxKernel, Line};
use crate::PixelRect;
use crate::block::{BLOCK, Block};
use crate::executor::Executor;

/// The bytes in a block.
const ALPHAS: usize = 4 * BLOCK;

/// A worker's scratch lines.
#[derive(Default)]
pub(crate) struct Lines {
    line: Line,
    pub(super) alphas: [Vec<u8>; 4],
}

/// Scratch memory as large as a picture, shared by the workers that filter it.
#[derive(Default)]
pub(crate) struct Planes {
    pub(super) rows: Vec<Block>,
    /// One column of blocks after another, so that each worker writes a stretch of its own.
    columns: Vec<Block>,
}

impl Planes {
    pub fn bytes(&self) -> usize {
        (self.rows.capacity() + self.columns.capacity()) * size_of::<Block>()
    }
}

/// The first `length` blocks of a scratch plane, with whatever they held.
pub(super) fn scratch(plane: &mut Vec<Block>, length: usize) -> &mut [Block] {
    plane.resize(plane.len().max(length), Block::default());
    &mut plane[..length]
}

/// Blurs all four channels within `area`.
pub(super) fn blur_colors(
    executor: &mut Executor,
    planes: &mut Planes,
    blur: &Blur,
    zoom: f64,
    picture: &mut Offscreen,
    area: PixelRect,
) {
    let level = executor.level;
    let stride = picture.stride;
    let height = area.height() as usize;
    let columns = area.left as usize / BLOCK..(area.right as usize).div_ceil(BLOCK);
    let rows = &mut picture.blocks_mut()[area.top as usize * stride..][..height * stride];
    let across = BoxKernel::new(blur.x, blur.passes, zoom);
    let Some(down) = BoxKernel::new(blur.y, blur.passes, zoom) else {
        return executor.run(rows.chunks_mut(BLOCK * stride), |worker, strip| {
            dispatch!(level, simd => blur_across(simd, &mut worker.lines.line, across, strip, stride, columns.clone()));
        });
    };
    // Walking down a wide picture would miss the cache at every block. So each strip is stored as
    // tiles, column after column, while it is still warm, and is later filled in the same order.
    let tiles = scratch(&mut planes.rows, columns.len() * height);
    executor.run(
        rows.chunks_mut(BLOCK * stride).zip(tiles.chunks_mut(BLOCK * columns.len())),
        |worker, (strip, tiles)| {
            dispatch!(level, simd => {
                blur_across(simd, &mut worker.lines.line, across, strip, stride, columns.clone());
                for (tile, column) in tiles.chunks_mut(strip.len() / stride).zip(columns.clone()) {
                    tile.iter_mut().zip(strip.chunks(stride)).for_each(|(block, row)| *block = row[column]);
                }
            });
        },
    );
    let blurred = scratch(&mut planes.columns, columns.len() * height);
    executor.run(blurred.chunks_mut(height).enumerate(), |worker, (column, out)| {
        let line = &mut worker.lines.line;
        for (positions, strip) in
            line.start(height, Some(down)).chunks_mut(BLOCK).zip(tiles.chunks(BLOCK * columns.len()))
        {
            positions.copy_from_slice(&strip[column * positions.len()..][..positions.len()]);
        }
        dispatch!(level, simd => out.copy_from_slice(line.blur(simd, Some(down))));
    });
    executor.run(rows.chunks_mut(BLOCK * stride).enumerate(), |_, (index, strip)| {
        dispatch!(level, _ => for (blurred, column) in blurred.chunks(height).zip(columns.clone()) {
            strip.chunks_mut(stride).zip(&blurred[index * BLOCK..]).for_each(|(row, block)| row[column] = *block);
        });
    });
}

/// The blurred alpha of part of a picture.
pub(super) struct Silhouette<'a> {
    columns: &'a [Block],
    area: PixelRect,
}

impl<'a> Silhouette<'a> {
    pub fn new(
        executor: &mut Executor,
        planes: &'a mut Planes,
        blur: &Blur,
        zoom: f64,
        picture: &Offscreen,
        area: PixelRect,
    ) -> Self {
        let level = executor.level;
        let area = area.aligned(BLOCK as i32, 1);
        let (width, height) = (area.width() as usize / BLOCK, area.height() as usize);
        let rows = picture.blocks()[area.top as usize * picture.stride..][..height * picture.stride]
            .chunks(ALPHAS * picture.stride);
        let quads = scratch(&mut planes.rows, width * height.div_ceil(4));
        let across = BoxKernel::new(blur.x, blur.passes, zoom);
        executor.run(quads.chunks_mut(BLOCK * width).zip(rows), |worker, (strip, rows)| {
            dispatch!(level, simd => {
                for (quad, rows) in strip.chunks_mut(width).zip(rows.chunks(4 * picture.stride)) {
                    pack_alphas(simd, &rows[area.left as usize / BLOCK..], picture.stride, quad);
                }
                blur_across(simd, &mut worker.lines.line, across, strip, width, 0..width);
            });
        });
        let down = BoxKernel::new(blur.y, blur.passes, zoom);
        let columns = scratch(&mut planes.columns, width.div_ceil(4) * height);
        executor.run(columns.chunks_mut(height).enumerate(), |worker, (column, out)| {
            let line = &mut worker.lines.line;
            dispatch!(level, simd => {
                let positions = line.start(height.next_multiple_of(4), down);
                for (rows, quad) in positions.as_chunks_mut().0.iter_mut().zip(quads.chunks(width)) {
                    unpack_alphas(simd, &quad[4 * column..], rows);
                }
                out.copy_from_slice(&line.blur(simd, down)[..height]);
            });
        });
        Self { columns, area }
    }

    /// Fills `out` with row `y` from column `left`. There is no alpha outside the blurred area.
    #[inline(always)]
    pub fn read_row(&self, left: i32, y: i32, out: &mut [u8]) {
        out.fill(0);
        let wanted = PixelRect::new(left, y, left + out.len() as i32, y + 1).intersection(self.area);
        if wanted.is_empty() {
            return;
        }
        let mut x = (wanted.left - self.area.left) as usize;
        let mut out = &mut out[(wanted.left - left) as usize..][..wanted.width() as usize];
        while !out.is_empty() {
            let block = &self.columns[x / ALPHAS * self.area.height() as usize + (y - self.area.top) as usize];
            let alphas = &bytemuck::bytes_of(block)[x % ALPHAS..];
            let (filled, rest) = out.split_at_mut(alphas.len().min(out.len()));
            match <&mut [u8; ALPHAS]>::try_from(&mut *filled) {
                Ok(whole) => *whole = bytemuck::cast(*block),
                Err(_) => filled.copy_from_slice(&alphas[..filled.len()]),
            }
            x += filled.len();
            out = rest;
        }
    }
}

/// Gives each word of `quad` the alphas of one column of up to four rows.
#[inline(always)]
fn pack_alphas<S: Simd>(simd: S, rows: &[Block], stride: usize, quad: &mut [Block]) {
    for (index, out) in quad.iter_mut().enumerate() {
        let mut packed = u32x16::splat(simd, 0);
        for row in 0..4 {
            if let Some(block) = rows.get(row * stride + index) {
                packed |= (block.load(simd) >> 24) << (8 * row as u32);
            }
        }
        out.store(packed);
    }
}

/// From up to four blocks of packed alphas to their four rows, of 64 alphas each.
#[inline(always)]
fn unpack_alphas<S: Simd>(simd: S, quad: &[Block], rows: &mut [Block; 4]) {
    let mut bytes = [u32x16::splat(simd, 0).to_bytes(); 4];
    for (bytes, block) in bytes.iter_mut().zip(quad) {
        *bytes = block.load(simd).to_bytes();
    }
    let (even_left, odd_left) = bytes[0].deinterleave(bytes[1]);
    let (even_right, odd_right) = bytes[2].deinterleave(bytes[3]);
    let (first, third) = even_left.deinterleave(even_right);
    let (second, fourth) = odd_left.deinterleave(odd_right);
    for (row, alphas) in rows.iter_mut().zip([first, second, third, fourth]) {
        row.store::<S>(alphas.bitcast());
    }
}

/// Blurs up to sixteen rows along their length.
#[inline(always)]
fn blur_across<S: Simd>(
    simd: S,
    line: &mut Line,
    kernel: Option<BoxKernel>,
    strip: &mut [Block],
    stride: usize,
    columns: Range<usize>,
) {
    if kernel.is_none() {
        return;
    }
    let positions = line.start(columns.len() * BLOCK, kernel);
    let mut tile = [u32x16::splat(simd, 0); BLOCK];
    for (column, out) in columns.clone().zip(positions.as_chunks_mut::<BLOCK>().0) {
        for (row, vector) in tile.iter_mut().enumerate() {
            *vector = strip.get(row * stride + column).unwrap_or(&Block::EMPTY).load(simd);
        }
        for (out, vector) in out.iter_mut().zip(transpose(tile)) {
            out.store(vector);
        }
    }
    for (column, blurred) in columns.zip(line.blur(simd, kernel).as_chunks::<BLOCK>().0) {
        for (vector, block) in tile.iter_mut().zip(blurred) {
            *vector = block.load(simd);
        }
        for (row, vector) in transpose(tile).into_iter().enumerate() {
            if let Some(block) = strip.get_mut(row * stride + column) {
                block.store(vector);
            }
        }
    }
}

/// Four perfect shuffles transpose sixteen by sixteen words.
#[inline(always)]
fn transpose<S: Simd>(tile: [u32x16<S>; BLOCK]) -> [u32x16<S>; BLOCK] {
    shuffle(shuffle(shuffle(shuffle(tile))))
}

#[inline(always)]
fn shuffle<S: Simd>(tile: [u32x16<S>; BLOCK]) -> [u32x16<S>; BLOCK] {
    let mut shuffled = tile;
    for i in 0..BLOCK / 2 {
        (shuffled[2 * i], shuffled[2 * i + 1]) = tile[i].interleave(tile[i + BLOCK / 2]);
    }
    shuffled
}
