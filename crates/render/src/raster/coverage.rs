//! Which samples an outline covers.
//!
//! Only the pixels along the outline are listed. Those between two of them in a row are wholly covered if
//! the right-hand column of samples is in the first, and are not covered at all otherwise.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;

use crate::block::BLOCK;
use crate::cache::Cached;
use crate::prefetch::prefetch;
use crate::scratch::scratch;

/// All sixteen samples of a pixel: bit `4·row + column` for each.
pub(crate) const FULL: u16 = u16::MAX;

/// The right-hand column of a pixel's samples.
pub(super) const LAST_COLUMN: u16 = 0x8888;

/// A listed pixel.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Step {
    pub x: u16,
    pub samples: u16,
}

/// Steps from left to right and from the top row down. Each row's last has no sample in its right-hand column.
#[derive(Default)]
pub(crate) struct Coverage {
    row_ends: Vec<u32>,
    /// An empty step comes first and a block of them last, so that any sixteen can be read with those before them.
    steps: Vec<Step>,
    /// The low byte of each step's row, with the same padding.
    rows: Vec<u8>,
}

/// Sixteen steps, of which the first `count` matter.
pub(super) struct Steps<'a> {
    /// Each with its column in the low half and its samples in the high one.
    pub steps: &'a [u32; BLOCK],
    pub previous: &'a [u32; BLOCK],
    pub rows: &'a [u8; BLOCK],
    pub count: usize,
}

impl Coverage {
    /// Becomes a copy of `draft`, in its own memory unless that is far too large.
    pub(super) fn copy_from(&mut self, draft: &Draft) {
        copy_into(&mut self.row_ends, &draft.row_ends);
        copy_into(&mut self.steps, &draft.steps[..draft.length + BLOCK]);
        copy_into(&mut self.rows, &draft.rows[..draft.length + BLOCK]);
    }

    /// Where the steps of these rows are.
    #[inline(always)]
    pub(super) fn span(&self, rows: Range<usize>) -> Range<usize> {
        let start = |y: usize| self.row_ends[..y.min(self.row_ends.len())].last().map_or(1, |&end| end as usize);
        start(rows.start)..start(rows.end)
    }

    /// Starts bringing the steps of `span` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, level: Level, span: Range<usize>) {
        prefetch(level, self.steps.get(span.clone()).unwrap_or_default());
        prefetch(level, self.rows.get(span).unwrap_or_default());
    }

    /// The first steps of `span`, unless it is empty.
    #[inline(always)]
    pub(super) fn first_of(&self, span: Range<usize>) -> Option<Steps<'_>> {
        let words: &[u32] = bytemuck::cast_slice(&self.steps);
        let with_previous: &[u32; BLOCK + 1] = words.get(span.start.wrapping_sub(1)..)?.first_chunk()?;
        (!span.is_empty()).then_some(Steps {
            steps: with_previous.last_chunk()?,
            previous: with_previous.first_chunk()?,
            rows: self.rows.get(span.start..)?.first_chunk()?,
            count: span.len().min(BLOCK),
        })
    }
}

fn copy_into<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    if list.capacity() > 4 * items.len() + 512 {
        *list = Vec::new();
    }
    list.extend_from_slice(items);
}

impl Cached for Coverage {
    fn bytes(&self) -> usize {
        4 * (self.row_ends.capacity() + self.steps.capacity()) + self.rows.capacity()
    }
}

/// A coverage in the making. What its lists hold past `length` is left over.
#[derive(Default)]
pub(super) struct Draft {
    row_ends: Vec<u32>,
    steps: Vec<Step>,
    rows: Vec<u8>,
    length: usize,
}

impl Draft {
    pub fn clear(&mut self) {
        self.row_ends.clear();
        self.length = 1;
        self.reserve(0);
    }

    /// Makes room for this many more steps, and the padding.
    #[inline(always)]
    pub fn reserve(&mut self, steps: usize) {
        scratch(&mut self.steps, self.length + steps + BLOCK);
        scratch(&mut self.rows, self.length + steps + BLOCK);
    }

    /// Adds a row. `write` fills the room that was reserved from its start, and returns how far.
    #[inline(always)]
    pub fn add_row(&mut self, write: impl FnOnce(&mut [Step]) -> usize) {
        let count = write(&mut self.steps[self.length..]);
        let row = self.row_ends.len() as u8;
        let rows = &mut self.rows[self.length..];
        rows[..BLOCK].fill(row);
        if count > BLOCK {
            rows[BLOCK..count].fill(row);
        }
        self.length += count;
        self.row_ends.push(self.length as u32);
    }
}
