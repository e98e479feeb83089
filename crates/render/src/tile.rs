//! Sixteen by sixteen pixels: the unit in which buffers know that they are clear, or of one colour.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x16};

use crate::PixelRect;
use crate::block::{BLOCK, Block, set_bits};

/// The side of a tile. Each of its rows is one block.
pub(crate) const TILE: usize = BLOCK;

/// The pixels in a tile.
pub(crate) const TILE_AREA: usize = TILE * TILE;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tile(pub [Block; TILE]);

impl Tile {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, color: u32) {
        for row in &mut self.0 {
            row.store(u32x16::splat(simd, color));
        }
    }

    #[inline(always)]
    pub fn copy_from<S: Simd>(&mut self, simd: S, source: TileRef) {
        for (y, row) in self.0.iter_mut().enumerate() {
            row.store(source.row(simd, y));
        }
    }

    /// Its colour, if it has only one.
    #[inline(always)]
    pub fn flat_color<S: Simd>(&self, simd: S) -> Option<u32> {
        let color = self.0[0].0[0];
        let mut differences = u32x16::splat(simd, 0);
        for row in &self.0 {
            differences |= row.load(simd) ^ color;
        }
        differences.simd_eq(0).all_true().then_some(color)
    }
}

/// The pixels of a tile, which need no memory if they are all the same.
#[derive(Clone, Copy)]
pub(crate) enum TileRef<'a> {
    Flat(u32),
    Detailed(&'a Tile),
}

impl TileRef<'_> {
    pub const CLEAR: Self = Self::Flat(0);

    #[inline(always)]
    pub fn row<S: Simd>(self, simd: S, y: usize) -> u32x16<S> {
        match self {
            Self::Flat(color) => u32x16::splat(simd, color),
            Self::Detailed(tile) => tile.0[y].load(simd),
        }
    }

    pub fn pixel(self, x: usize, y: usize) -> u32 {
        match self {
            Self::Flat(color) => color,
            Self::Detailed(tile) => tile.0[y].0[x],
        }
    }
}

/// Some of a tile's pixels: a word for each row, with a bit for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PixelSet(pub [u16; TILE]);

impl PixelSet {
    pub const NONE: Self = Self([0; TILE]);
    pub const ALL: Self = Self([u16::MAX; TILE]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(rows: u16x16<S>) -> Self {
        Self(rows.to_array())
    }

    /// Calls `visit` with `16·row + column` for each pixel.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (quarter, bits) in bytemuck::cast::<_, [u64; 4]>(self).into_iter().enumerate() {
            for bit in set_bits(bits) {
                visit(64 * quarter + bit);
            }
        }
    }
}

/// A bit for each row that holds any pixel of a [`PixelSet`].
#[inline(always)]
pub(crate) fn occupied_rows<S: Simd>(set: u16x16<S>) -> u16 {
    set.simd_ne(0).to_bitmask() as u16
}

/// The columns of tiles that `area` reaches. It must not lie left of 0.
#[inline(always)]
pub(crate) fn tile_columns(area: PixelRect) -> Range<usize> {
    area.left as usize / TILE..(area.right as usize).div_ceil(TILE)
}

/// The rows of tiles that `area` reaches. It must not lie above 0.
#[inline(always)]
pub(crate) fn tile_rows(area: PixelRect) -> Range<usize> {
    area.top as usize / TILE..(area.bottom as usize).div_ceil(TILE)
}

/// A bit for each pixel of a tile's row that lies in `area`, where the tile is in this column.
#[inline(always)]
pub(crate) fn lanes_within(area: PixelRect, column: usize) -> u16 {
    let left = (column * TILE) as i32;
    let from = |x: i32| u32::MAX << (x - left).clamp(0, TILE as i32);
    (from(area.left) & !from(area.right)) as u16
}
