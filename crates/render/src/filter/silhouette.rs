//! Blurring alpha alone, for glows, shadows and bevels.
//!
//! Four rows of alpha share the bytes of one word, so that the code that blurs colours does a quarter of the work.

use acetate_scene::Blur;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::Planes;
use super::blur::transpose;
use super::box_line::{BoxKernel, Line, Margins};
use crate::PixelRect;
use crate::block::{BLOCK, Block};
use crate::executor::Executor;
use crate::picture::{Offscreen, OwnedTile};
use crate::scratch::scratch;
use crate::tile::{TILE, tile_columns, tile_rows};

/// The bytes in a block.
const ALPHAS: usize = 4 * BLOCK;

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
        let area = area.aligned(TILE as i32, TILE as i32);
        let (width, height) = (area.width() as usize / TILE, area.height() as usize);
        let rows = tile_rows(area);
        let bands = picture.tiles[rows.start * picture.stride..rows.end * picture.stride].chunks(4 * picture.stride);
        let quads = scratch(&mut planes.rows, width * height / 4);
        let across = BoxKernel::new(blur.x, blur.passes, zoom);
        executor.run(quads.chunks_mut(BLOCK * width).zip(bands), |worker, (strip, bands)| {
            dispatch!(level, simd => {
                for (quads, band) in strip.chunks_mut(4 * width).zip(bands.chunks(picture.stride)) {
                    pack_alphas(simd, &band[tile_columns(area)], quads);
                }
                if let Some(across) = across {
                    blur_across(simd, &mut worker.lines.line, across, strip, width);
                }
            });
        });
        let down = BoxKernel::new(blur.y, blur.passes, zoom);
        let columns = scratch(&mut planes.columns, width.div_ceil(4) * height);
        executor.run(columns.chunks_mut(height).enumerate(), |worker, (column, out)| {
            let line = &mut worker.lines.line;
            dispatch!(level, simd => {
                let positions = line.start(height, down, Margins::CLEAR);
                for (rows, quad) in positions.as_chunks_mut().0.iter_mut().zip(quads.chunks(width)) {
                    unpack_alphas(simd, &quad[4 * column..], rows);
                }
                out.copy_from_slice(line.blur(level, down));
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

/// Makes four rows of blocks of a row of tiles. Each word gets the alphas of one column of four rows.
#[inline(always)]
fn pack_alphas<S: Simd>(simd: S, tiles: &[OwnedTile], quads: &mut [Block]) {
    for (column, tile) in tiles.iter().map(OwnedTile::get).enumerate() {
        for quad in 0..4 {
            let mut packed = u32x16::splat(simd, 0);
            for row in 0..4 {
                packed |= (tile.row(simd, 4 * quad + row) >> 24) << (8 * row as u32);
            }
            quads[quad * tiles.len() + column].store(packed);
        }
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

/// Blurs up to sixteen rows of `width` blocks along their length.
#[inline(always)]
fn blur_across<S: Simd>(simd: S, line: &mut Line, kernel: BoxKernel, strip: &mut [Block], width: usize) {
    let positions = line.start(width * BLOCK, Some(kernel), Margins::CLEAR);
    let mut tile = [u32x16::splat(simd, 0); BLOCK];
    for (column, out) in positions.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        for (row, vector) in tile.iter_mut().enumerate() {
            *vector = strip.get(row * width + column).unwrap_or(&Block::EMPTY).load(simd);
        }
        for (out, vector) in out.iter_mut().zip(transpose(tile)) {
            out.store(vector);
        }
    }
    for (column, blurred) in line.blur(simd.level(), Some(kernel)).as_chunks::<BLOCK>().0.iter().enumerate() {
        for (vector, block) in tile.iter_mut().zip(blurred) {
            *vector = block.load(simd);
        }
        for (row, vector) in transpose(tile).into_iter().enumerate() {
            if let Some(block) = strip.get_mut(row * width + column) {
                block.store(vector);
            }
        }
    }
}
