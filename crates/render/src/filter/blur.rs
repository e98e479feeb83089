//! Blurs in two dimensions: all horizontal passes, then all vertical ones, as in Flash.
//!
//! Both directions are brought into the one form that `box_line` blurs. A column of tiles is such a line
//! already, and a row of them becomes one when each is transposed.
//!
//! A blur leaves one colour as it is. So a tile is *calm*, and is passed over, if all within the
//! blur's reach is flat and of one colour, and the work follows the outline of the artwork, not its area:
//!
//! ```text
//! tiles    .  .  .  .  ?  #  #  #  #  #  #  ?  .  .  .     . clear   # red   ? detailed
//! blurred           └─────┘              └─────┘           with a reach of one tile
//! ```

use std::ops::Range;

use acetate_scene::Blur;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::Planes;
use super::box_line::{BoxKernel, Margins};
use crate::block::{BLOCK, Block};
use crate::executor::{Executor, Worker};
use crate::picture::{Offscreen, OwnedTile};
use crate::tile::{TILE, Tile, TileRef};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Across,
    Down,
}

pub(super) fn apply(executor: &mut Executor, planes: &mut Planes, blur: &Blur, zoom: f64, picture: &mut Offscreen) {
    let level = executor.level;
    let width = picture.stride;
    let height = picture.tiles.len() / width;
    if let Some(kernel) = BoxKernel::new(blur.x, blur.passes, zoom) {
        let rows = picture.tiles.chunks_mut(width);
        executor.run(rows, |worker, row| blur_line(level, worker, kernel, Direction::Across, row));
    }
    if let Some(kernel) = BoxKernel::new(blur.y, blur.passes, zoom) {
        // Tiles own their pixels, so putting them in the order of columns moves no pixel.
        let by_column = &mut planes.tile_columns;
        by_column.resize_with(picture.tiles.len(), OwnedTile::default);
        swap_transposed(&mut picture.tiles, by_column, width);
        let columns = by_column.chunks_mut(height);
        executor.run(columns, |worker, column| blur_line(level, worker, kernel, Direction::Down, column));
        swap_transposed(&mut picture.tiles, by_column, width);
    }
}

fn swap_transposed(by_row: &mut [OwnedTile], by_column: &mut [OwnedTile], width: usize) {
    let height = by_row.len() / width;
    for (y, row) in by_row.chunks_mut(width).enumerate() {
        for (x, tile) in row.iter_mut().enumerate() {
            std::mem::swap(tile, &mut by_column[x * height + y]);
        }
    }
}

/// Blurs the stretches of a row or a column that lie between its calm tiles.
fn blur_line(level: Level, worker: &mut Worker, kernel: BoxKernel, direction: Direction, tiles: &mut [OwnedTile]) {
    let reach = kernel.reach().div_ceil(TILE);
    let mut start = 0;
    let mut before = 0;
    while start < tiles.len() {
        let end_of_line = (tiles.len()..tiles.len(), 0);
        let (calm, color) = next_calm(tiles, start, reach).unwrap_or(end_of_line);
        if start < calm.start {
            let margins = Margins { before, after: color };
            blur_stretch(level, worker, kernel, direction, margins, &mut tiles[start..calm.start]);
        }
        start = calm.end;
        before = color;
    }
}

/// The first calm tiles from `start` on, and their colour.
///
/// Flat tiles at an end of the line count as going on. Either the picture has a clear margin there,
/// or it is cropped, and what the blur would bring in from beyond is out of sight.
fn next_calm(tiles: &[OwnedTile], mut start: usize, reach: usize) -> Option<(Range<usize>, u32)> {
    for alike in tiles[start..].chunk_by(|a, b| a.flat_color() == b.flat_color()) {
        let end = start + alike.len();
        let calm_start = if start == 0 { 0 } else { start + reach };
        let calm_end = if end == tiles.len() { end } else { end.saturating_sub(reach) };
        if let Some(color) = alike[0].flat_color()
            && calm_start < calm_end
        {
            return Some((calm_start..calm_end, color));
        }
        start = end;
    }
    None
}

fn blur_stretch(
    level: Level,
    worker: &mut Worker,
    kernel: BoxKernel,
    direction: Direction,
    margins: Margins,
    tiles: &mut [OwnedTile],
) {
    let line = &mut worker.lines.line;
    let positions: &mut [Tile] = bytemuck::cast_slice_mut(line.start(tiles.len() * TILE, Some(kernel), margins));
    dispatch!(level, simd => for (tile, out) in tiles.iter().zip(positions) {
        match (tile.get(), direction) {
            (TileRef::Detailed(tile), Direction::Across) => transpose_into(simd, tile, out),
            (source, _) => out.copy_from(simd, source),
        }
    });
    let blurred: &[Tile] = bytemuck::cast_slice::<Block, _>(line.blur(level, Some(kernel)));
    let mut upright = Tile::default();
    dispatch!(level, simd => for (tile, blurred) in tiles.iter_mut().zip(blurred) {
        if direction == Direction::Across {
            transpose_into(simd, blurred, &mut upright);
        }
        tile.set(simd, if direction == Direction::Across { &upright } else { blurred }, &mut worker.spares);
    });
}

#[inline(always)]
fn transpose_into<S: Simd>(simd: S, tile: &Tile, out: &mut Tile) {
    let mut rows = [u32x16::splat(simd, 0); TILE];
    for (vector, row) in rows.iter_mut().zip(&tile.0) {
        *vector = row.load(simd);
    }
    for (out, column) in out.0.iter_mut().zip(transpose(rows)) {
        out.store(column);
    }
}

/// Four perfect shuffles transpose sixteen by sixteen words.
#[inline(always)]
pub(super) fn transpose<S: Simd>(tile: [u32x16<S>; BLOCK]) -> [u32x16<S>; BLOCK] {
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
