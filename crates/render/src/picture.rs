//! The picture of a pass: tiles, of which only those with more than one colour take memory.
//!
//! Filtered artwork is mostly clear margin and flat fill. Neither is written, filtered or read here.

use std::ops::Range;

use acetate_blend::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::PixelRect;
use crate::block::{BLOCK, Block, load_pixels, select};
use crate::cache::Cached;
use crate::executor::{Executor, Worker};
use crate::gather::slide;
use crate::prefetch::prefetch;
use crate::scratch::scratch;
use crate::tile::{TILE, TILE_AREA, Tile, TileRef, lanes_within, tile_columns, tile_rows};

/// How many unused tiles a worker keeps: 4 MB.
const MOST_SPARES: usize = 4096;

/// How many tiles ahead of the one that is read are fetched into the cache.
const LOOK_AHEAD: i32 = 3;

/// Plain words with a block to spare, aligned by hand. Tiles come and go, and glibc does not reuse a
/// freed aligned allocation for another of the same size.
pub(crate) struct TileBox(Box<[u32; TILE_AREA + BLOCK]>);

impl TileBox {
    #[inline(always)]
    fn span(&self) -> Range<usize> {
        let start = self.0.as_ptr().addr().wrapping_neg() % align_of::<Block>() / size_of::<u32>();
        start..start + TILE_AREA
    }

    #[inline(always)]
    fn get(&self) -> &Tile {
        &bytemuck::cast_slice(&self.0[self.span()])[0]
    }

    #[inline(always)]
    fn get_mut(&mut self) -> &mut Tile {
        let span = self.span();
        &mut bytemuck::cast_slice_mut(&mut self.0[span])[0]
    }
}

/// A worker's unused tiles.
#[derive(Default)]
pub(crate) struct Spares(Vec<TileBox>);

impl Spares {
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Tile>()
    }

    fn take(&mut self) -> TileBox {
        self.0.pop().unwrap_or_else(|| TileBox(Box::new([0; _])))
    }

    fn keep(&mut self, tile: TileBox) {
        if self.0.len() < MOST_SPARES {
            self.0.push(tile);
        }
    }
}

/// One tile of a picture.
#[derive(Default)]
pub(crate) struct OwnedTile {
    pixels: Option<TileBox>,
    /// What it is without pixels of its own.
    color: u32,
}

impl OwnedTile {
    #[inline(always)]
    pub fn get(&self) -> TileRef<'_> {
        match &self.pixels {
            Some(pixels) => TileRef::Detailed(pixels.get()),
            None => TileRef::Flat(self.color),
        }
    }

    #[inline(always)]
    pub fn flat_color(&self) -> Option<u32> {
        self.pixels.is_none().then_some(self.color)
    }

    #[inline(always)]
    pub fn set_flat(&mut self, color: u32, spares: &mut Spares) {
        self.color = color;
        if let Some(pixels) = self.pixels.take() {
            spares.keep(pixels);
        }
    }

    /// Becomes a copy of `source`, and notices if that is flat.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, source: &Tile, spares: &mut Spares) {
        match source.flat_color(simd) {
            Some(color) => self.set_flat(color, spares),
            None => {
                let pixels = self.pixels.get_or_insert_with(|| spares.take()).get_mut();
                pixels.copy_from(simd, TileRef::Detailed(source));
            }
        }
    }
}

/// Premultiplied pixels, padded to whole tiles.
#[derive(Default)]
pub(crate) struct Offscreen {
    /// Row by row.
    pub tiles: Vec<OwnedTile>,
    /// The tiles in a row.
    pub stride: usize,
}

impl Offscreen {
    /// Makes room for a picture of this size. What it holds is left over from another.
    pub fn resize(&mut self, width: u32, height: u32, spares: &mut Spares) {
        self.stride = (width as usize).div_ceil(TILE);
        let length = self.stride * (height as usize).div_ceil(TILE);
        for surplus in self.tiles.iter_mut().skip(length) {
            surplus.set_flat(0, spares);
        }
        self.tiles.resize_with(length, OwnedTile::default);
        self.tiles.shrink_to(2 * length + 64);
    }

    /// Everything outside the picture is clear.
    #[inline(always)]
    fn tile(&self, column: i32, row: i32) -> TileRef<'_> {
        let is_inside = (column as usize) < self.stride && row >= 0;
        match is_inside.then(|| row as usize * self.stride + column as usize).and_then(|index| self.tiles.get(index)) {
            Some(tile) => tile.get(),
            None => TileRef::CLEAR,
        }
    }

    pub fn pixel(&self, x: i32, y: i32) -> Pixel {
        let tile = self.tile(x.div_euclid(TILE as i32), y.div_euclid(TILE as i32));
        tile.pixel(x as usize % TILE, y as usize % TILE).to_le_bytes()
    }

    /// Fills `out` with the pixels from `left` and `top` on, or returns their colour if it is plain to see
    /// that they have only one.
    #[inline(always)]
    pub fn read_tile<S: Simd>(&self, simd: S, left: i32, top: i32, out: &mut Tile) -> Option<u32> {
        const SIDE: i32 = TILE as i32;
        let columns = [left.div_euclid(SIDE), (left + SIDE - 1).div_euclid(SIDE)];
        let rows = [top.div_euclid(SIDE), (top + SIDE - 1).div_euclid(SIDE)];
        // Tiles lie anywhere in memory, so the processor cannot guess the next ones.
        let skipped_rows = top as usize % TILE;
        for (row, lines) in [(rows[0], skipped_rows..TILE), (rows[1], 0..skipped_rows)] {
            if let TileRef::Detailed(ahead) = self.tile(columns[1] + LOOK_AHEAD, row) {
                prefetch(simd.level(), &ahead.0[lines]);
            }
        }
        let upper = [self.tile(columns[0], rows[0]), self.tile(columns[1], rows[0])];
        let lower = [self.tile(columns[0], rows[1]), self.tile(columns[1], rows[1])];
        if let ([TileRef::Flat(a), TileRef::Flat(b)], [TileRef::Flat(c), TileRef::Flat(d)]) = (upper, lower)
            && [b, c, d] == [a; 3]
        {
            return Some(a);
        }
        let (from_upper, from_lower) = out.0.split_at_mut(TILE - skipped_rows);
        for (tiles, first_row, out) in [(upper, skipped_rows, from_upper), (lower, 0, from_lower)] {
            for (row, y) in out.iter_mut().zip(first_row..TILE) {
                row.store(slide(tiles[0].row(simd, y), tiles[1].row(simd, y), left as usize % TILE));
            }
        }
        // Part of a detailed tile is often flat, and its corners tell when it is worth a look.
        let corners = [out.0[0].0[TILE - 1], out.0[TILE - 1].0[0], out.0[TILE - 1].0[TILE - 1]];
        if corners == [out.0[0].0[0]; 3] { out.flat_color(simd) } else { None }
    }

    /// Copies all pixels to `plane`, row after row. Returns them, and how many make a row.
    pub fn unroll<'a>(&self, level: Level, plane: &'a mut Vec<Block>) -> (&'a [Pixel], usize) {
        let blocks = scratch(plane, self.tiles.len() * TILE);
        dispatch!(level, simd => {
            for (band, tiles) in blocks.chunks_mut(TILE * self.stride).zip(self.tiles.chunks(self.stride)) {
                for (column, tile) in tiles.iter().map(OwnedTile::get).enumerate() {
                    for y in 0..TILE {
                        band[y * self.stride + column].store(tile.row(simd, y));
                    }
                }
            }
        });
        (bytemuck::cast_slice(blocks), self.stride * TILE)
    }

    /// Shares out the rows of tiles that `area` reaches.
    pub fn for_each_band(&mut self, executor: &mut Executor, area: PixelRect, work: impl Fn(&mut Worker, Band) + Sync) {
        let rows = tile_rows(area);
        let bands = self.tiles[rows.start * self.stride..rows.end * self.stride].chunks_mut(self.stride);
        executor.run(bands.zip(rows), |worker, (tiles, row)| {
            work(worker, Band { tiles: &mut tiles[tile_columns(area)], top: (row * TILE) as i32, area });
        });
    }

    /// Replaces the pixels in `area` with those of `rows`, each as long as `area` is wide.
    pub fn write(&mut self, executor: &mut Executor, area: PixelRect, rows: &[Pixel]) {
        let level = executor.level;
        self.for_each_band(executor, area, |worker, band| {
            dispatch!(level, simd => band.map(simd, &mut worker.spares, |_| false, |left, y, _| {
                let row = &rows[(y - area.top) as usize * area.width() as usize..][..area.width() as usize];
                let skipped = (area.left - left).max(0) as usize;
                let pixels = load_pixels(simd, &row[(left - area.left).max(0) as usize..]);
                if skipped == 0 { pixels } else { slide(pixels, pixels, BLOCK - skipped) }
            }));
        });
    }
}

impl Cached for Offscreen {
    fn bytes(&self) -> usize {
        let detailed = self.tiles.iter().filter(|tile| tile.pixels.is_some()).count();
        self.tiles.capacity() * size_of::<OwnedTile>() + detailed * size_of::<[u32; TILE_AREA + BLOCK]>()
    }
}

/// The tiles of one row that an area reaches.
pub(crate) struct Band<'a> {
    pub tiles: &'a mut [OwnedTile],
    pub top: i32,
    area: PixelRect,
}

impl Band<'_> {
    /// The column that the first tile starts at.
    pub fn left(&self) -> i32 {
        self.area.left & -(TILE as i32)
    }

    /// Replaces the pixels inside the area, a block at a time. `change` also gets the block's place.
    /// `is_even` says of a tile, by its left edge, that `change` does the same to all its pixels.
    #[inline(always)]
    pub fn map<S: Simd>(
        self,
        simd: S,
        spares: &mut Spares,
        is_even: impl Fn(i32) -> bool,
        change: impl Fn(i32, i32, u32x16<S>) -> u32x16<S>,
    ) {
        let rows = (self.area.top - self.top).max(0) as usize..((self.area.bottom - self.top) as usize).min(TILE);
        let mut changed = Tile::default();
        for (tile, column) in self.tiles.iter_mut().zip(tile_columns(self.area)) {
            let left = (column * TILE) as i32;
            let lanes = lanes_within(self.area, column);
            let stays_flat = tile.flat_color().is_some() && lanes == u16::MAX && rows.len() == TILE && is_even(left);
            let source = tile.get();
            for (y, row) in changed.0.iter_mut().enumerate().take(if stays_flat { 1 } else { TILE }) {
                let pixels = source.row(simd, y);
                row.store(if rows.contains(&y) {
                    select(lanes, change(left, self.top + y as i32, pixels), pixels)
                } else {
                    pixels
                });
            }
            if stays_flat {
                tile.set_flat(changed.0[0].0[0], spares);
            } else {
                tile.set(simd, &changed, spares);
            }
        }
    }
}
