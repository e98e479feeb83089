//! A buffer for one band, which holds no more detail than has been painted.
//!
//! A tile is one colour until something covers a part of it. A pixel is one colour until an edge
//! crosses it, and only then expands to sixteen samples.

use std::hint::select_unpredictable;
use std::ops::Range;

use acetate_blend::{Pixel, over_vector};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::stencil::{EdgePixels, Patch, place_of};
use crate::block::{Block, EVEN, average, over, select};
use crate::scratch::scratch;
use crate::tile::{PixelSet, TILE, TILE_AREA, Tile, TileRef, occupied_rows};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TileState {
    /// Its pixels in memory are left over.
    Flat(u32),
    Detailed,
    /// Nothing that is painted here can show, so nothing is.
    Unseen,
}

impl TileState {
    pub const CLEAR: Self = Self::Flat(0);
}

/// Some tiles of a band, which go by their numbers in the window.
///
/// Edge pixels are painted without a look at their tile. In one that was passed over, they only
/// disturb what will never be read.
#[derive(Default)]
pub(crate) struct Surface {
    first_tile: usize,
    states: Vec<TileState>,
    tiles: Vec<Tile>,
    /// The pixels whose colour is in their samples, and not in their tile.
    expanded: Vec<PixelSet>,
    /// For each pixel, the number of its samples in the pool, or 0. It keeps them when it is painted over.
    homes: Vec<u32>,
    /// Counted from 1, with the pixel that each belongs to.
    pool: Vec<Block>,
    owners: Vec<u32>,
    last_home: usize,
}

impl Surface {
    /// Makes it hold `tiles`, in these states.
    #[inline(always)]
    pub(super) fn reset(&mut self, tiles: Range<usize>, state: impl Fn(usize) -> TileState) {
        self.first_tile = tiles.start;
        scratch(&mut self.tiles, tiles.len());
        scratch(&mut self.expanded, tiles.len());
        scratch(&mut self.homes, tiles.len() * TILE_AREA);
        self.states.clear();
        self.states.extend(tiles.map(state));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..]) + size_of_val(&self.homes[..]) + size_of_val(&self.pool[..])
    }

    #[inline(always)]
    pub(super) fn state(&self, tile: usize) -> TileState {
        self.states[tile - self.first_tile]
    }

    /// A tile's pixels, apart from any that are expanded.
    #[inline(always)]
    pub fn tile(&self, tile: usize) -> TileRef<'_> {
        match self.state(tile) {
            TileState::Flat(color) => TileRef::Flat(color),
            TileState::Detailed => TileRef::Detailed(&self.tiles[tile - self.first_tile]),
            TileState::Unseen => TileRef::CLEAR,
        }
    }

    /// One row of all tiles, apart from any pixels that are expanded.
    #[inline(always)]
    pub(super) fn row<S: Simd>(&self, simd: S, y: usize) -> impl Iterator<Item = u32x16<S>> {
        self.states.iter().zip(&self.tiles).map(
            #[inline(always)]
            move |(state, tile)| match *state {
                TileState::Flat(color) => u32x16::splat(simd, color),
                _ => tile.0[y % TILE].load(simd),
            },
        )
    }

    /// A pixel as it would be resolved now.
    pub(super) fn peek(&self, x: usize, row: usize) -> Pixel {
        if self.expanded[x / TILE - self.first_tile].0[row] >> (x % TILE) & 1 == 0 {
            return self.tile(x / TILE).pixel(x % TILE, row).to_le_bytes();
        }
        let home = self.homes[place_of(x, row) - self.first_tile * TILE_AREA];
        let samples = self.pool[home as usize].0.map(u32::to_le_bytes);
        std::array::from_fn(|channel| (samples.iter().map(|sample| u32::from(sample[channel])).sum::<u32>() / 16) as u8)
    }

    #[inline(always)]
    pub(super) fn set_flat(&mut self, tile: usize, color: u32) {
        self.states[tile - self.first_tile] = TileState::Flat(color);
        self.expanded[tile - self.first_tile] = PixelSet::NONE;
    }

    /// A tile of which the caller writes every pixel.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, tile: usize) -> &mut Tile {
        let index = tile - self.first_tile;
        self.states[index] = TileState::Detailed;
        self.expanded[index] = PixelSet::NONE;
        &mut self.tiles[index]
    }

    /// A tile's pixels in memory, to be changed.
    #[inline(always)]
    pub(super) fn detail<S: Simd>(&mut self, simd: S, tile: usize) -> &mut Tile {
        let index = tile - self.first_tile;
        if let TileState::Flat(color) = std::mem::replace(&mut self.states[index], TileState::Detailed) {
            self.tiles[index].fill(simd, color);
        }
        &mut self.tiles[index]
    }

    /// Paints the whole pixels of `patch` in one colour, source over destination.
    #[inline(always)]
    pub(super) fn paint_color<S: Simd>(&mut self, simd: S, patch: &Patch, color: u32) {
        let tile = patch.tile as usize;
        let is_opaque = color >> 24 == 0xFF;
        let colors = u32x16::splat(simd, color);
        match self.state(tile) {
            TileState::Unseen => {}
            _ if patch.is_full && is_opaque => self.set_flat(tile, color),
            TileState::Flat(beneath) if patch.is_full => self.set_flat(tile, over(color, beneath)),
            TileState::Flat(beneath) => {
                let painted = u32x16::splat(simd, over(color, beneath));
                self.paint_on_flat(
                    simd,
                    patch,
                    beneath,
                    #[inline(always)]
                    |_| painted,
                );
            }
            TileState::Detailed if is_opaque => self.cover(
                simd,
                patch,
                #[inline(always)]
                |_| colors,
            ),
            TileState::Detailed => {
                self.veil(
                    simd,
                    patch,
                    #[inline(always)]
                    |_| colors,
                    #[inline(always)]
                    |_| color,
                );
            }
        }
    }

    /// Paints the whole pixels of `patch` in those of `source`.
    #[inline(always)]
    pub(super) fn paint_tile<S: Simd>(&mut self, simd: S, patch: &Patch, source: &Tile, is_opaque: bool) {
        match self.state(patch.tile as usize) {
            TileState::Unseen => {}
            TileState::Flat(beneath) if is_opaque || beneath == 0 => {
                self.paint_on_flat(
                    simd,
                    patch,
                    beneath,
                    #[inline(always)]
                    |row| source.0[row].load(simd),
                );
            }
            TileState::Flat(beneath) => {
                let colors = u32x16::splat(simd, beneath);
                self.paint_on_flat(
                    simd,
                    patch,
                    beneath,
                    #[inline(always)]
                    |row| over_vector(source.0[row].load(simd), colors),
                );
            }
            TileState::Detailed if is_opaque => self.cover(
                simd,
                patch,
                #[inline(always)]
                |row| source.0[row].load(simd),
            ),
            TileState::Detailed => self.veil(
                simd,
                patch,
                #[inline(always)]
                |row| source.0[row].load(simd),
                #[inline(always)]
                |pixel| source.0[pixel / TILE].0[pixel % TILE],
            ),
        }
    }

    #[inline(always)]
    fn paint_on_flat<S: Simd>(&mut self, simd: S, patch: &Patch, beneath: u32, painted: impl Fn(usize) -> u32x16<S>) {
        let beneath = u32x16::splat(simd, beneath);
        for (y, row) in self.overwrite(patch.tile as usize).0.iter_mut().enumerate() {
            row.store(select(patch.whole.0[y], painted(y), beneath));
        }
    }

    /// Paints a detailed tile with something opaque.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, patch: &Patch, colors: impl Fn(usize) -> u32x16<S>) {
        let index = patch.tile as usize - self.first_tile;
        for (y, row) in self.tiles[index].0.iter_mut().enumerate() {
            row.store(select(patch.whole.0[y], colors(y), row.load(simd)));
        }
        self.expanded[index] = PixelSet::of(self.expanded[index].load(simd) & !patch.whole.load(simd));
    }

    /// Paints a detailed tile with something translucent, whose colours come by row and by pixel.
    #[inline(always)]
    fn veil<S: Simd>(
        &mut self,
        simd: S,
        patch: &Patch,
        colors: impl Fn(usize) -> u32x16<S>,
        color: impl Fn(usize) -> u32,
    ) {
        let index = patch.tile as usize - self.first_tile;
        for (y, row) in self.tiles[index].0.iter_mut().enumerate() {
            let beneath = row.load(simd);
            row.store(select(patch.whole.0[y], over_vector(colors(y), beneath), beneath));
        }
        let expanded = self.expanded[index].load(simd) & patch.whole.load(simd);
        if occupied_rows(expanded) != 0 {
            PixelSet::of(expanded).for_each(
                #[inline(always)]
                |pixel| {
                    let samples = &mut self.pool[self.homes[index * TILE_AREA + pixel] as usize];
                    samples.store(over_vector(u32x16::splat(simd, color(pixel)), samples.load(simd)));
                },
            );
        }
    }

    /// Replaces the samples of `edges` with what `paint` makes of them. It also gets the pixel's place.
    #[inline(always)]
    pub(super) fn paint_samples<S: Simd>(
        &mut self,
        simd: S,
        edges: EdgePixels,
        paint: impl Fn(usize, u32x16<S>) -> u32x16<S>,
    ) {
        let room = self.last_home + edges.len() + 1;
        let pool = scratch(&mut self.pool, room);
        let owners = scratch(&mut self.owners, room);
        let homes = &mut self.homes[..];
        let pixels: &[u32] = &bytemuck::cast_slice(&self.tiles)[..homes.len()];
        let expanded: &mut [u16] = bytemuck::cast_slice_mut(&mut self.expanded);
        let first_place = self.first_tile * TILE_AREA;
        let mut last_home = self.last_home;
        for (place, samples) in edges.iter() {
            let pixel = place - first_place;
            let is_new = homes[pixel] == 0;
            last_home += usize::from(is_new);
            let home = select_unpredictable(is_new, last_home, homes[pixel] as usize);
            homes[pixel] = home as u32;
            owners[home] = pixel as u32;

            let row = &mut expanded[pixel / TILE];
            let own_samples = (*row >> (pixel % TILE) & 1).wrapping_neg();
            *row |= 1 << (pixel % TILE);
            let beneath = select(own_samples, pool[home].load(simd), u32x16::splat(simd, pixels[pixel]));
            pool[home].store(select(samples, paint(place, beneath), beneath));
        }
        self.last_home = last_home;
    }

    /// Whether no pixel is expanded.
    #[inline(always)]
    pub(super) fn is_resolved(&self) -> bool {
        self.last_home == 0
    }

    /// Paints `edges` on a resolved surface, and resolves them in the same step: each has only two colours.
    #[inline(always)]
    pub(super) fn paint_and_resolve(&mut self, edges: EdgePixels, color: impl Fn(usize) -> u32) {
        let pixels: &mut [u32] = bytemuck::cast_slice_mut(&mut self.tiles);
        for (place, samples) in edges.iter() {
            let pixel = &mut pixels[place - self.first_tile * TILE_AREA];
            let painted = over(color(place), *pixel);
            let share = samples.count_ones();
            let mix = |a: u32, b: u32| ((a & EVEN) * share + (b & EVEN) * (16 - share)) >> 4 & EVEN;
            *pixel = mix(painted, *pixel) | mix(painted >> 8, *pixel >> 8) << 8;
        }
    }

    /// The expanded pixels of a tile.
    #[inline(always)]
    pub(super) fn expanded(&self, tile: usize) -> PixelSet {
        self.expanded[tile - self.first_tile]
    }

    /// Averages the samples of some expanded pixels of a tile.
    #[inline(always)]
    pub(super) fn resolve<S: Simd>(&mut self, simd: S, tile: usize, pixels: PixelSet) {
        let index = tile - self.first_tile;
        self.expanded[index] = PixelSet::of(self.expanded[index].load(simd) & !pixels.load(simd));
        pixels.for_each(
            #[inline(always)]
            |pixel| {
                let samples = &self.pool[self.homes[index * TILE_AREA + pixel] as usize];
                self.tiles[index].0[pixel / TILE].0[pixel % TILE] = average(samples.load(simd));
            },
        );
    }

    /// Averages the samples of every expanded pixel. This has to be done before the next reset.
    #[inline(always)]
    pub(super) fn resolve_all<S: Simd>(&mut self, simd: S) {
        if self.is_resolved() {
            return;
        }
        let homes = &mut self.homes[..];
        let pixels: &mut [u32] = &mut bytemuck::cast_slice_mut(&mut self.tiles)[..homes.len()];
        let expanded: &[u16] = bytemuck::cast_slice(&self.expanded);
        for (samples, &owner) in self.pool[1..=self.last_home].iter().zip(&self.owners[1..]) {
            let pixel = owner as usize;
            let is_expanded = expanded[pixel / TILE] >> (pixel % TILE) & 1 == 1;
            homes[pixel] = 0;
            pixels[pixel] = select_unpredictable(is_expanded, average(samples.load(simd)), pixels[pixel]);
        }
        self.expanded[..self.states.len()].fill(PixelSet::NONE);
        self.last_home = 0;
    }
}
