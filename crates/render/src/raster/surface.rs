//! A buffer for one band, in which a pixel holds one colour until an edge crosses it and only then
//! expands to sixteen samples.

use std::ops::Range;

use acetate_blend::{Pixel, over_vector};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::BAND;
use super::coverage::FULL;
use crate::PixelRect;
use crate::block::{BLOCK, Block, opaque_lanes, select, set_bits};

/// Rows of blocks. A group's pixels are taken when it is blended, so a reused one needs no clearing.
#[derive(Default)]
pub(crate) struct Surface {
    /// Its left and right edges lie between blocks.
    area: PixelRect,
    blocks: Vec<Block>,
    states: Vec<BlockState>,
    /// For each pixel that has samples, where they are.
    homes: Vec<[u32; BLOCK]>,
    samples: Vec<Block>,
    /// For each row, the blocks that may have been painted.
    touched: [Range<usize>; BAND],
}

/// A bit for each pixel of a block.
#[derive(Clone, Copy, Default)]
struct BlockState {
    /// Its samples hold its colour, and the block's own lane is stale.
    expanded: u16,
    /// It has a home in the pool of samples, and keeps it even when it is painted over.
    housed: u16,
}

/// One row of a surface. Columns count from the surface's left edge.
pub(crate) struct Row<'a> {
    pub blocks: &'a mut [Block],
    states: &'a mut [BlockState],
    homes: &'a mut [[u32; BLOCK]],
    samples: &'a mut Vec<Block>,
    touched: &'a mut Range<usize>,
}

/// Where a run's colours come from.
#[derive(Clone, Copy)]
pub(super) enum RunColor<'a> {
    Opaque(u32),
    Translucent(u32),
    /// One block for each of the row's.
    Shaded(&'a [Block]),
}

impl Surface {
    /// Makes it cover `area`, which is at most a band high.
    pub fn reset(&mut self, area: PixelRect) {
        self.area = area.aligned(BLOCK as i32, 1);
        let length = self.stride() * area.height() as usize;
        if self.blocks.len() < length {
            self.blocks.resize(length, Block::default());
            self.states.resize(length, BlockState::default());
            self.homes.resize(length, [0; BLOCK]);
        }
        self.samples.clear();
        self.touched.fill(0..0);
    }

    #[inline(always)]
    pub fn left(&self) -> i32 {
        self.area.left
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.area.width() as usize / BLOCK
    }

    pub fn bytes(&self) -> usize {
        size_of::<Block>() * (self.blocks.capacity() + self.homes.capacity() + self.samples.capacity())
    }

    /// A pixel as it would be resolved now.
    pub fn peek(&self, x: i32, y: i32) -> Pixel {
        let x = (x - self.area.left) as usize;
        let index = (y - self.area.top) as usize * self.stride() + x / BLOCK;
        let lane = x % BLOCK;
        if self.states[index].expanded >> lane & 1 == 0 {
            return self.blocks[index].0[lane].to_le_bytes();
        }
        let samples = self.samples[self.homes[index][lane] as usize].0.map(u32::to_le_bytes);
        std::array::from_fn(|channel| (samples.iter().map(|sample| u32::from(sample[channel])).sum::<u32>() / 16) as u8)
    }

    #[inline(always)]
    pub fn row(&mut self, y: i32) -> Row<'_> {
        let row = (y - self.area.top) as usize;
        let stride = self.stride();
        Row {
            blocks: &mut self.blocks[row * stride..][..stride],
            states: &mut self.states[row * stride..][..stride],
            homes: &mut self.homes[row * stride..][..stride],
            samples: &mut self.samples,
            touched: &mut self.touched[row],
        }
    }
}

impl Row<'_> {
    /// Notes that these blocks may be painted.
    #[inline(always)]
    pub fn touch(&mut self, blocks: Range<usize>) {
        let start = if self.touched.end == 0 { blocks.start } else { self.touched.start.min(blocks.start) };
        *self.touched = start..self.touched.end.max(blocks.end);
    }

    #[inline(always)]
    pub fn touched(&self) -> Range<usize> {
        self.touched.clone()
    }

    /// Paints the given samples of each pixel in `columns`, source over destination.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&mut self, simd: S, columns: Range<usize>, samples: u16, source: RunColor) {
        if samples != FULL {
            for x in columns {
                let pixel = self.expand(simd, x);
                let beneath = pixel.load(simd);
                let painted = match source {
                    RunColor::Opaque(color) => u32x16::splat(simd, color),
                    RunColor::Translucent(color) => over_vector(u32x16::splat(simd, color), beneath),
                    RunColor::Shaded(blocks) => {
                        over_vector(u32x16::splat(simd, blocks[x / BLOCK].0[x % BLOCK]), beneath)
                    }
                };
                pixel.store(select(samples, painted, beneath));
            }
            return;
        }
        let (first, last) = (columns.start / BLOCK, (columns.end - 1) / BLOCK);
        let head = FULL << (columns.start % BLOCK);
        let tail = FULL >> (BLOCK - 1 - (columns.end - 1) % BLOCK);
        if first == last {
            return self.paint_block(simd, first, head & tail, source);
        }
        self.paint_block(simd, first, head, source);
        if let RunColor::Opaque(color) = source {
            for (block, state) in self.blocks[first + 1..last].iter_mut().zip(&mut self.states[first + 1..last]) {
                block.store(u32x16::splat(simd, color));
                state.expanded = 0;
            }
        } else {
            for index in first + 1..last {
                self.paint_block(simd, index, FULL, source);
            }
        }
        self.paint_block(simd, last, tail, source);
    }

    #[inline(always)]
    fn paint_block<S: Simd>(&mut self, simd: S, index: usize, lanes: u16, source: RunColor) {
        let block = &mut self.blocks[index];
        let state = &mut self.states[index];
        let beneath = block.load(simd);
        let (colors, opaque) = match source {
            RunColor::Opaque(color) => (u32x16::splat(simd, color), true),
            RunColor::Translucent(color) => (u32x16::splat(simd, color), false),
            RunColor::Shaded(blocks) => {
                (blocks[index].load(simd), lanes & !opaque_lanes(blocks[index].load(simd)) == 0)
            }
        };
        if opaque {
            block.store(select(lanes, colors, beneath));
            state.expanded &= !lanes;
            return;
        }
        block.store(select(lanes, over_vector(colors, beneath), beneath));
        for lane in set_bits(state.expanded & lanes) {
            let color = match source {
                RunColor::Opaque(color) | RunColor::Translucent(color) => color,
                RunColor::Shaded(blocks) => blocks[index].0[lane],
            };
            let pixel = &mut self.samples[self.homes[index][lane] as usize];
            pixel.store(over_vector(u32x16::splat(simd, color), pixel.load(simd)));
        }
    }

    /// The samples of the pixel in column `x`.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, x: usize) -> &mut Block {
        let index = x / BLOCK;
        let lane = x % BLOCK;
        let state = &mut self.states[index];
        let home = &mut self.homes[index][lane];
        let bit = 1 << lane;
        if state.housed & bit == 0 {
            *home = self.samples.len() as u32;
            self.samples.push(Block::default());
        }
        let pixel = &mut self.samples[*home as usize];
        if state.expanded & bit == 0 {
            pixel.store(u32x16::splat(simd, self.blocks[index].0[lane]));
        }
        state.housed |= bit;
        state.expanded |= bit;
        pixel
    }

    /// Averages the samples of the pixels that `lanes` picks from each of `blocks`, counted from 0.
    #[inline(always)]
    pub fn resolve<S: Simd>(&mut self, simd: S, blocks: Range<usize>, lanes: impl Fn(usize) -> u16) {
        for (index, state) in
            self.states[blocks.clone()].iter_mut().enumerate().filter(|(_, state)| state.expanded != 0)
        {
            let resolved = state.expanded & lanes(index);
            state.expanded &= !resolved;
            let block = &mut self.blocks[blocks.start + index];
            let homes = &self.homes[blocks.start + index];
            // One wide store lets the load that follows be forwarded.
            let mut pixels = block.load(simd);
            for lane in set_bits(resolved) {
                pixels = select(1 << lane, average(self.samples[homes[lane] as usize].load(simd)), pixels);
            }
            block.store(pixels);
        }
    }

    /// Resolves `blocks` for good, so that the surface can be reset.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, blocks: Range<usize>) {
        self.resolve(simd, blocks.clone(), |_| FULL);
        self.states[blocks].iter_mut().for_each(|state| state.housed = 0);
    }

    /// Moves the finished pixels of `blocks` to `out`, and leaves them transparent.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, blocks: Range<usize>, out: &mut [Block]) {
        self.finish(simd, blocks.clone());
        for (out, block) in out.iter_mut().zip(&mut self.blocks[blocks]) {
            out.store(block.load(simd));
            block.store(u32x16::splat(simd, 0));
        }
    }
}

/// Flash resolves samples by a plain average, truncated. It is returned in every lane.
#[inline(always)]
fn average<S: Simd>(samples: u32x16<S>) -> u32x16<S> {
    let (left, right) = samples.to_bytes().widen();
    let (left, right) = (left + right).split();
    let (left, right) = (left + right).split();
    let sums = (left + right + (left + right).rotate_elements_left::<4>()) >> 4u32;
    u32x16::block_splat(sums.relaxed_narrow(sums).bitcast())
}
