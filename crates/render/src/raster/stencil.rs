//! What one operation reaches of one band, tile by tile.
//!
//! Coverage is kept from frame to frame, and knows nothing of tiles, since its shape may move. A
//! *stencil* is the part of it that lies in a band, laid on the band's tiles and cut by any mask.
//!
//! A run of whole pixels costs the same whatever its length. Each of its ends flips the bits to its right
//! within that one tile, and one pass over the tiles then carries each row's last bit on to the next tile:
//!
//! ```text
//! a run from 5 to 42    tile 0             tile 1             tile 2
//! flipped               .....###########   ................   ..........######
//! carried in            ................   ################   ################
//! whole pixels          .....###########   ################   ##########......
//! ```
//!
//! Positions here count from the corner of the window's first tile.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16, mask32x16, u16x16, u16x32, u32x16};

use super::Coverage;
use super::coverage::{FULL, LAST_COLUMN, Steps};
use super::mask::Mask;
use crate::PixelRect;
use crate::block::{BLOCK, Block};
use crate::scratch::scratch;
use crate::tile::{PixelSet, TILE, TILE_AREA, lanes_within, occupied_rows, tile_columns};

/// What a stencil reaches of one tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    /// The pixels that have all their samples reached.
    pub whole: PixelSet,
    pub tile: u32,
    /// A bit for each row in which anything is reached.
    pub rows: u16,
    pub is_full: bool,
    pub has_edges: bool,
}

impl Patch {
    #[inline(always)]
    fn new<S: Simd>(tile: usize, whole: u16x16<S>, edge_rows: u16) -> Self {
        Self {
            whole: PixelSet::of(whole),
            tile: tile as u32,
            rows: occupied_rows(whole) | edge_rows,
            is_full: whole.simd_eq(u16::MAX).all_true(),
            has_edges: edge_rows != 0,
        }
    }

    /// From the first row that is reached to the last.
    #[inline(always)]
    pub fn row_span(&self) -> Range<usize> {
        self.rows.trailing_zeros() as usize..TILE - self.rows.leading_zeros() as usize
    }
}

/// The pixels that have some of their samples reached.
#[derive(Clone, Copy)]
pub(super) struct EdgePixels<'a> {
    places: &'a [u32],
    samples: &'a [u32],
}

impl EdgePixels<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.places.is_empty()
    }

    /// Each one's [place](place_of) and samples.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (usize, u16)> {
        self.places.iter().zip(self.samples).map(|(&place, &samples)| (place as usize, samples as u16))
    }
}

/// Where a pixel lies among the tiles of a band: `256·tile + 16·row + column`.
#[inline(always)]
pub(super) fn place_of(x: usize, row: usize) -> usize {
    x / TILE * TILE_AREA + row * TILE + x % TILE
}

#[derive(Clone, Copy)]
pub(super) struct Stencil<'a> {
    pub patches: &'a [Patch],
    pub edges: EdgePixels<'a>,
}

impl Stencil<'_> {
    /// The samples that it reaches of one pixel.
    pub fn samples_at(self, x: usize, row: usize) -> u16 {
        let patch = self.patches.iter().find(|patch| patch.tile as usize == x / TILE);
        if patch.is_some_and(|patch| patch.whole.0[row] >> (x % TILE) & 1 == 1) {
            return FULL;
        }
        self.edges.iter().find(|&(place, _)| place == place_of(x, row)).map_or(0, |(_, samples)| samples)
    }
}

/// Where a stencil lies among [`Stencils`].
#[derive(Clone, Default)]
pub(super) struct StencilId {
    patches: Range<usize>,
    edges: Range<usize>,
}

/// The stencils of a band, one after another.
#[derive(Default)]
pub(super) struct Stencils {
    patches: Vec<Patch>,
    places: Vec<u32>,
    samples: Vec<u32>,
    /// The stencil that was added last. What the lists hold past it is left over.
    last: StencilId,
    /// For each row of each tile, the flipped bits, and above them a bit for each edge pixel. They are
    /// clear between uses.
    marks: Vec<Block>,
}

impl Stencils {
    pub fn clear(&mut self) {
        self.last = StencilId::default();
    }

    /// How many patches and edge pixels are held.
    pub fn len(&self) -> usize {
        self.last.patches.end + self.last.edges.end
    }

    pub fn last(&self) -> StencilId {
        self.last.clone()
    }

    #[inline(always)]
    pub fn get(&self, id: &StencilId) -> Stencil<'_> {
        let edges = EdgePixels { places: &self.places[id.edges.clone()], samples: &self.samples[id.edges.clone()] };
        Stencil { patches: &self.patches[id.patches.clone()], edges }
    }

    /// Empties the last stencil, for the next to take its memory.
    pub fn discard_last(&mut self) {
        self.last.patches.end = self.last.patches.start;
        self.last.edges.end = self.last.edges.start;
    }

    /// Adds the stencil of all pixels in `area`.
    #[inline(always)]
    pub fn add_rectangle<S: Simd>(&mut self, simd: S, area: PixelRect) {
        let tiles = tile_columns(area);
        let first = self.last.patches.end;
        let patches = &mut scratch(&mut self.patches, first + tiles.len())[first..];
        let row_numbers = i16x16::load_array(simd, std::array::from_fn(|row| row as i16));
        let rows = row_numbers.simd_ge(area.top as i16) & row_numbers.simd_lt(area.bottom as i16);
        for (patch, tile) in patches.iter_mut().zip(tiles.clone()) {
            let whole = rows.select(u16x16::splat(simd, lanes_within(area, tile)), u16x16::splat(simd, 0));
            *patch = Patch::new(tile, whole, 0);
        }
        self.last = StencilId { patches: first..first + tiles.len(), edges: self.last.edges.end..self.last.edges.end };
    }

    /// Adds the stencil of `coverage`, whose corner lies at `left` and `top`, as far as it is in `area`.
    #[inline(always)]
    pub fn add_coverage<S: Simd>(&mut self, simd: S, coverage: &Coverage, (left, top): (i32, i32), area: PixelRect) {
        let tiles = tile_columns(area);
        let marks = scratch(&mut self.marks, tiles.end + 1);
        let mut span = coverage.span((area.top - top) as usize..(area.bottom - top) as usize);
        let first_edge = self.last.edges.end;
        let places = scratch(&mut self.places, first_edge + span.len() + BLOCK);
        let samples = scratch(&mut self.samples, places.len());
        let mut edge_count = first_edge;
        let words: &mut [u32] = bytemuck::cast_slice_mut(marks);
        while let Some(steps) = coverage.first_of(span.clone()) {
            span.start += BLOCK;
            let placed = PlacedSteps::new(simd, &steps, (left, top), area);
            placed.places.compress(placed.is_edge).store_slice(&mut places[edge_count..][..BLOCK]);
            placed.samples.compress(placed.is_edge).store_slice(&mut samples[edge_count..][..BLOCK]);
            edge_count += placed.is_edge.to_bitmask().count_ones() as usize;
            let rows = (placed.places >> 4u32).to_array();
            for (row, mark) in rows.into_iter().zip(placed.marks.to_array()).take(steps.count) {
                words[row as usize] ^= mark;
            }
        }

        let first_patch = self.last.patches.end;
        let patches = scratch(&mut self.patches, first_patch + tiles.len());
        let mut patch_count = first_patch;
        let mut carried = u16x16::splat(simd, 0);
        for (tile, marks) in tiles.clone().zip(&mut marks[tiles.clone()]) {
            let (upper, lower) = marks.load(simd).bitcast::<u16x32<S>>().split();
            marks.store(u32x16::splat(simd, 0));
            let (flips, edges) = upper.deinterleave(lower);
            let inside = flips ^ carried;
            carried = (inside.bitcast::<i16x16<S>>() >> 15u32).bitcast();
            let patch = Patch::new(tile, inside & !edges, occupied_rows(edges));
            patches[patch_count] = patch;
            patch_count += usize::from(patch.rows != 0);
        }
        marks[tiles.end].store(u32x16::splat(simd, 0));
        self.last = StencilId { patches: first_patch..patch_count, edges: first_edge..edge_count };
    }

    /// Leaves of the last stencil what `mask` lets through.
    #[inline(always)]
    pub fn cut_last<S: Simd>(&mut self, simd: S, mask: &Mask) {
        let StencilId { patches, edges } = self.last();
        if self.patches[patches.clone()].iter().all(|patch| mask.whole(patch.tile as usize) == PixelSet::ALL) {
            return;
        }

        let mut edge_count = edges.start;
        for index in edges {
            let place = self.places[index];
            let samples = self.samples[index] & u32::from(mask.samples_at(place as usize));
            self.places[edge_count] = place;
            self.samples[edge_count] = samples;
            edge_count += usize::from(samples != 0);
        }

        let mut patch_count = patches.start;
        for index in patches {
            let patch = self.patches[index];
            let tile = patch.tile as usize;
            let open = mask.whole(tile).load(simd);
            let partly_open = mask.partial(tile).load(simd) & !open;
            let new_edges = patch.whole.load(simd) & partly_open;
            if occupied_rows(new_edges) != 0 {
                let places = scratch(&mut self.places, edge_count + TILE_AREA);
                let samples = scratch(&mut self.samples, places.len());
                PixelSet::of(new_edges).for_each(|pixel| {
                    let place = tile * TILE_AREA + pixel;
                    places[edge_count] = place as u32;
                    samples[edge_count] = mask.samples_at(place).into();
                    edge_count += 1;
                });
            }
            let old_edge_rows = if patch.has_edges { patch.rows & occupied_rows(open | partly_open) } else { 0 };
            let patch = Patch::new(tile, patch.whole.load(simd) & open, old_edge_rows | occupied_rows(new_edges));
            self.patches[patch_count] = patch;
            patch_count += usize::from(patch.rows != 0);
        }
        self.last.patches.end = patch_count;
        self.last.edges.end = edge_count;
    }
}

/// Sixteen steps on a band.
struct PlacedSteps<S: Simd> {
    /// A step outside the area is moved to its side.
    places: u32x16<S>,
    samples: u32x16<S>,
    /// Whether it is inside the area, and partly covered.
    is_edge: mask32x16<S>,
    /// What it flips in its row of its tile, and above that its own bit if it is an edge pixel.
    marks: u32x16<S>,
}

impl<S: Simd> PlacedSteps<S> {
    #[inline(always)]
    fn new(simd: S, steps: &Steps, (left, top): (i32, i32), area: PixelRect) -> Self {
        const RUN_FOLLOWS: u32 = (LAST_COLUMN as u32) << 16;
        let words = u32x16::load_array_ref(simd, steps.steps);
        let previous = u32x16::load_array_ref(simd, steps.previous);
        let mut rows = [0; BLOCK];
        for (wide, &row) in rows.iter_mut().zip(steps.rows) {
            *wide = u32::from(row);
        }
        let rows = (u32x16::load_array(simd, rows) + top as u32) & 15;
        let unclipped = (words & 0xFFFF).bitcast::<i32x16<S>>() + left;
        let x: u32x16<S> = unclipped.max(area.left).min(area.right).bitcast();
        let samples = words >> 16u32;

        let counts = u32x16::load_array(simd, std::array::from_fn(|lane| lane as u32)).simd_lt(steps.count as u32);
        let is_inside = (unclipped - area.left).bitcast::<u32x16<S>>().simd_lt((area.right - area.left) as u32);
        let is_edge = counts & is_inside & (samples - 1).simd_lt(u32::from(FULL) - 1);
        let flips = (words & RUN_FOLLOWS).simd_eq(RUN_FOLLOWS) ^ (previous & RUN_FOLLOWS).simd_eq(RUN_FOLLOWS);
        let none = u32x16::splat(simd, 0);
        let bit = u32x16::splat(simd, 1) << (x & 15);
        let marks = flips.select(u32x16::splat(simd, 0x1_0000) - bit, none) | is_edge.select(bit << 16u32, none);
        Self { places: (x >> 4u32) << 8u32 | rows << 4u32 | x & 15, samples, is_edge, marks }
    }
}
