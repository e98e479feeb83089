//! The scan converter: from an outline to its [`Coverage`].
//!
//! Each crossing of an edge and a row of samples adds the edge's winding to the samples on its
//! right within one pixel's cell, and marks that cell. A sweep along the row then visits only the
//! marked cells and carries the winding across the gaps. Nothing is sorted by x.

use acetate_scene::FillRule;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64, u32x4};

use super::coverage::{Coverage, Step};
use super::edges::{Edge, EdgeList, Placer};
use super::stroke::Stroker;
use crate::Quality;
use crate::block::set_bits;
use crate::plan::{Outline, Slice, Tool};

/// A window is converted in strips of at most this many cells, which keeps them in the cache.
const STRIP_CELLS: usize = 1 << 15;

/// Windings are bytes. Counting them from 128 keeps a negative one from borrowing from its neighbour.
const NO_WINDING: u32 = 0x8080_8080;

/// The change of winding at each sample of a pixel: a word for each row, a byte for each column.
type Cell = [u32; 4];

/// Scratch memory for scan conversion.
#[derive(Default)]
pub(crate) struct Scanner {
    list: EdgeList,
    stroker: Stroker,
    /// The edges in the order of the strips that they start in, and where each strip's end.
    by_strip: Vec<Edge>,
    strip_ends: Vec<usize>,
    strip: Strip,
    coverage: Coverage,
}

/// Some rows of cells. They are all zero between uses.
#[derive(Default)]
struct Strip {
    cells: Vec<Cell>,
    marks: Vec<u8>,
    steps: Vec<Step>,
    width: usize,
}

impl Scanner {
    pub fn scan(&mut self, level: Level, outline: &Outline, slices: &[Slice], quality: Quality) -> &Coverage {
        let placer = Placer { outline, slice: outline.slice.and_then(|index| slices.get(index as usize)) };
        let shift = quality.grid_shift();
        self.list.reset(u32::from(outline.size.0) << shift, u32::from(outline.size.1) << shift);
        dispatch!(level, simd => {
            let rule = match &outline.tool {
                Tool::Fill(rule) => {
                    self.list.add_fill(outline.path.segments(), #[inline(always)] |point| placer.place(point));
                    *rule
                }
                Tool::Pen(pen) => {
                    self.stroker.add_stroke(placer, pen, quality, &mut self.list);
                    FillRule::NonZero
                }
            };
            self.convert(simd, outline.size, shift, rule);
        });
        &self.coverage
    }

    #[inline(always)]
    fn convert<S: Simd>(&mut self, simd: S, (width, height): (u16, u16), shift: u32, rule: FillRule) {
        let height = usize::from(height);
        self.coverage.clear();
        self.strip.width = width.into();
        let strip_shift = (STRIP_CELLS / self.strip.stride()).max(1).ilog2();
        let strip_height = 1 << strip_shift;
        self.strip.reserve(strip_height.min(height));
        self.sort_by_strip(height.div_ceil(strip_height), strip_shift + shift);

        // The active edges are `by_strip[first..end]`. Finished ones are overwritten from the front.
        let mut first = 0;
        for (top, &end) in (0..height).step_by(strip_height).zip(&self.strip_ends) {
            let rows = strip_height.min(height - top);
            let sample_rows = (top as u32) << shift..((top + rows) as u32) << shift;
            let active = first..end;
            for index in active {
                let edge = &mut self.by_strip[index];
                match shift {
                    2 => self.strip.cross::<2>(edge, sample_rows.clone()),
                    1 => self.strip.cross::<1>(edge, sample_rows.clone()),
                    _ => self.strip.cross::<0>(edge, sample_rows.clone()),
                }
                if edge.top >= edge.bottom {
                    self.by_strip[index] = self.by_strip[first];
                    first += 1;
                }
            }
            for row in 0..rows {
                self.coverage.push_row(self.strip.sweep(simd, row, shift, rule));
            }
        }
    }

    /// A counting sort.
    fn sort_by_strip(&mut self, strips: usize, shift: u32) {
        let edges = &mut self.list.edges;
        self.strip_ends.clear();
        if strips == 1 {
            self.strip_ends.push(edges.len());
            return std::mem::swap(edges, &mut self.by_strip);
        }
        self.strip_ends.resize(strips, 0);
        edges.iter().for_each(|edge| self.strip_ends[(edge.top >> shift) as usize] += 1);
        let mut start = 0;
        self.strip_ends.iter_mut().for_each(|count| start += std::mem::replace(count, start));
        self.by_strip.resize(edges.len(), Edge::default());
        for edge in edges {
            let place = &mut self.strip_ends[(edge.top >> shift) as usize];
            self.by_strip[*place] = *edge;
            *place += 1;
        }
    }
}

impl Strip {
    /// A row has one more cell than pixels, for the crossings to the right of the window.
    #[inline(always)]
    fn stride(&self) -> usize {
        self.width + 1
    }

    fn reserve(&mut self, rows: usize) {
        // The sweep reads marks 64 at a time.
        let length = rows * self.stride() + 64;
        if self.cells.len() < length {
            self.cells.resize(length, [0; 4]);
            self.marks.resize(length, 0);
        }
        self.steps.resize(self.steps.len().max(self.width + 3), Step::default());
    }

    /// Records where `edge` crosses `rows`, on a grid of `1 << SHIFT` samples, and moves it past them.
    #[inline(always)]
    fn cross<const SHIFT: u32>(&mut self, edge: &mut Edge, rows: std::ops::Range<u32>) {
        let (stride, last_column) = (self.stride(), (self.width as i64) << SHIFT);
        let (cells, marks) = (&mut self.cells[..], &mut self.marks[..]);
        let marks = &mut marks[..cells.len()];
        let (end, winding) = (edge.bottom.min(rows.end), (edge.winding as u32).wrapping_mul(0x0101_0101));
        let mut x = edge.x;
        for y in (edge.top - rows.start) as usize..(end - rows.start) as usize {
            // Coarser grids use every second or fourth column and row of the 4×4 one.
            let column = ((x >> 32).max(0).min(last_column) as usize) << (2 - SHIFT);
            let index = (y >> SHIFT) * stride + (column >> 2);
            let word = &mut cells[index][(y << (2 - SHIFT)) & 3];
            *word = word.wrapping_add(winding << (8 * (column & 3)));
            marks[index] = 0xFF;
            x = x.wrapping_add(edge.slope);
        }
        (edge.x, edge.top) = (x, end);
    }

    /// The steps of one row, whose cells are cleared on the way.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, row: usize, shift: u32, rule: FillRule) -> &[Step] {
        let (width, start) = (self.width, row * self.stride());
        let (cells, marks, steps) =
            (&mut self.cells[start..][..width + 1], &mut self.marks[start..], &mut self.steps[..]);
        let counted = u8x16::splat(simd, if rule == FillRule::EvenOdd { 0x01 } else { 0x7F });
        let last_columns = u8x16::load_array(simd, [3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15]);
        let repeat_rows: u16 = [0x1111, 0x11, 1][shift as usize];

        let mut winding = u32x4::splat(simd, NO_WINDING);
        // What the last step covers, what the pixels after the last cell have, and where they start.
        let (mut count, mut covered, mut carried, mut gap) = (0, 0, 0, 0);
        let mut step = |x: usize, samples: u16, wanted: bool| {
            let wanted = wanted & (samples != covered);
            steps[count] = Step { x: x as u16, samples };
            count += usize::from(wanted);
            covered = if wanted { samples } else { covered };
        };
        for left in (0..width).step_by(64) {
            let marked = u8x64::from_slice(simd, &marks[left..left + 64]).simd_ne(0).to_bitmask();
            for x in set_bits(marked & (u64::MAX >> (left + 64).saturating_sub(width))).map(|bit| left + bit) {
                marks[x] = 0;
                winding += u32x4::load_array(simd, std::mem::take(&mut cells[x]));
                let samples = ((winding.to_bytes() & counted).simd_ne(0).to_bitmask() as u16).wrapping_mul(repeat_rows);
                winding = winding.swizzle_dyn_within_blocks(last_columns);
                step(gap, carried, gap < x);
                step(x, samples, true);
                (carried, gap) = (((samples >> 3) & 0x1111).wrapping_mul(0xF), x + 1);
            }
        }
        step(gap, carried, gap < width);
        step(width, 0, true);
        (cells[width], marks[width]) = ([0; 4], 0);
        &steps[..count]
    }
}
