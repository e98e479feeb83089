//! The samples of one band that a mask lets through.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::coverage::FULL;
use super::stencil::Stencil;
use crate::scratch::scratch;
use crate::tile::{PixelSet, TILE, TILE_AREA};

#[derive(Default)]
pub(super) struct Mask {
    first_tile: usize,
    /// For each tile, the pixels that are wholly open.
    whole: Vec<PixelSet>,
    /// For each tile, the pixels that have an entry in `samples`. It does not count if they are whole too.
    partial: Vec<PixelSet>,
    samples: Vec<u16>,
}

impl Mask {
    /// Closes all of these tiles, outside which it must not be used.
    pub fn reset(&mut self, tiles: Range<usize>) {
        self.first_tile = tiles.start;
        scratch(&mut self.whole, tiles.len()).fill(PixelSet::NONE);
        scratch(&mut self.partial, tiles.len()).fill(PixelSet::NONE);
        scratch(&mut self.samples, tiles.len() * TILE_AREA);
    }

    /// Opens what `stencil` reaches.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, stencil: Stencil) {
        for patch in stencil.patches {
            let whole = &mut self.whole[patch.tile as usize - self.first_tile];
            *whole = PixelSet::of(whole.load(simd) | patch.whole.load(simd));
        }
        for (place, samples) in stencil.edges.iter() {
            let samples = samples | self.samples_at(place);
            let place = place - self.first_tile * TILE_AREA;
            let row = place / TILE % TILE;
            self.samples[place] = samples;
            self.partial[place / TILE_AREA].0[row] |= 1 << (place % TILE);
            self.whole[place / TILE_AREA].0[row] |= u16::from(samples == FULL) << (place % TILE);
        }
    }

    #[inline(always)]
    pub fn whole(&self, tile: usize) -> PixelSet {
        self.whole[tile - self.first_tile]
    }

    #[inline(always)]
    pub fn partial(&self, tile: usize) -> PixelSet {
        self.partial[tile - self.first_tile]
    }

    #[inline(always)]
    pub fn samples_at(&self, place: usize) -> u16 {
        let place = place - self.first_tile * TILE_AREA;
        let holds = |sets: &[PixelSet]| sets[place / TILE_AREA].0[place / TILE % TILE] >> (place % TILE) & 1 == 1;
        let samples = select_unpredictable(holds(&self.partial), self.samples[place], 0);
        select_unpredictable(holds(&self.whole), FULL, samples)
    }
}
