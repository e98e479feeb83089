//! The buffer of a pass.

use acetate_blend::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::PixelRect;
use crate::block::{BLOCK, Block, select};
use crate::cache::Cached;
use crate::executor::{Executor, Worker};
use crate::raster::BAND;

/// Rows of premultiplied pixels, each padded to whole blocks with transparent ones.
#[derive(Default)]
pub(crate) struct Offscreen {
    /// Plain words with a block to spare, aligned by hand. Pictures of all sizes come and go, and
    /// glibc does not reuse a freed aligned allocation for another of the same size.
    words: Vec<u32>,
    length: usize,
    /// The blocks in a row.
    pub stride: usize,
}

impl Offscreen {
    /// Makes room for a picture of this size. What it holds is left over from another.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.stride = (width as usize).div_ceil(BLOCK);
        self.length = self.stride * height as usize;
        let words = (self.length + 1) * BLOCK;
        if !(words..4 * words + 16_384).contains(&self.words.len()) {
            // The margin lets a node that grows a little in each frame keep its memory.
            self.words = vec![0; words + words / 8];
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &bytemuck::pod_align_to(&self.words).1[..self.length]
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut bytemuck::pod_align_to_mut(&mut self.words).1[..self.length]
    }

    /// All pixels, and how many make a row.
    pub fn rows(&self) -> (&[Pixel], usize) {
        (bytemuck::cast_slice(self.blocks()), self.stride * BLOCK)
    }

    /// Shares out the rows of `area`. `work` gets each one's number and the blocks that `area` reaches.
    pub(super) fn for_each_row(
        &mut self,
        executor: &mut Executor,
        area: PixelRect,
        work: impl Fn(&mut Worker, i32, RowPart) + Sync,
    ) {
        let stride = self.stride;
        let rows = &mut self.blocks_mut()[area.top as usize * stride..area.bottom as usize * stride];
        let columns = area.left as usize / BLOCK..(area.right as usize).div_ceil(BLOCK);
        executor.run(
            rows.chunks_mut(BAND * stride).zip((area.top..area.bottom).step_by(BAND)),
            |worker, (band, top)| {
                for (row, y) in band.chunks_mut(stride).zip(top..) {
                    work(worker, y, RowPart { blocks: &mut row[columns.clone()], area });
                }
            },
        );
    }
}

impl Cached for Offscreen {
    fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}

/// The blocks of one row that an area reaches.
pub(super) struct RowPart<'a> {
    pub blocks: &'a mut [Block],
    area: PixelRect,
}

impl RowPart<'_> {
    /// The column that the first block starts at.
    pub fn left(&self) -> i32 {
        self.area.left & -(BLOCK as i32)
    }

    /// Replaces the pixels inside the area. `change` also gets the number of the block.
    #[inline(always)]
    pub fn map<S: Simd>(self, simd: S, mut change: impl FnMut(usize, u32x16<S>) -> u32x16<S>) {
        let count = self.blocks.len();
        let mut lanes = u16::MAX << (self.area.left as usize % BLOCK);
        for (index, block) in self.blocks.iter_mut().enumerate() {
            if index + 1 == count {
                lanes &= u16::MAX >> (self.area.right.wrapping_neg() as usize % BLOCK);
            }
            let pixels = block.load(simd);
            block.store(select(std::mem::replace(&mut lanes, u16::MAX), change(index, pixels), pixels));
        }
    }
}
