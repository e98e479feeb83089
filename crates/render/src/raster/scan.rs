//! The scan converter: from an outline to its [`Coverage`].
//!
//! Flash does not give a pixel an alpha for each shape. It keeps 4×4 samples, which all shapes
//! share, so two fills that meet in mid-pixel leave no seam. The scan converter therefore has to say
//! *which* samples are inside an outline. A sample is inside if the windings of the edges to its
//! left add up to something other than zero, or for an even-odd fill to something odd.
//!
//! The classic way sorts each row's crossings by x. Here nothing is sorted by x. Each pixel has a
//! [`Cell`] with a byte for each sample, and there are two steps:
//!
//! 1. [`Strip::cross`] walks an edge down the rows of samples. In each, it adds the edge's winding to
//!    the samples on its right *within that one cell*, and marks the cell. That is one addition,
//!    because a row of a cell is a word.
//! 2. [`Strip::sweep`] goes along each row of pixels with sixteen running windings, and visits only the
//!    marked cells. It adds the cell, reads off which samples are inside, and copies each row's last
//!    winding across the row: that holds for every sample until the next marked cell.
//!
//! # An example
//!
//! Take a row of five pixels. A slanted edge goes down (+1) through pixel 0, and an upright one comes
//! back up (-1) through the middle of pixel 3.
//!
//! ```text
//!              pixel 0    pixel 1    pixel 2    pixel 3     pixel 4
//!
//! cells, as    0 0 0 1                          0 0 -1 -1
//! `cross`      0 0 1 1      not        not      0 0 -1 -1     not
//! leaves       0 1 1 1     marked     marked    0 0 -1 -1    marked
//! them         1 1 1 1                          0 0 -1 -1
//!
//! windings,    0 0 0 1    1 1 1 1    1 1 1 1    1 1  0  0   0 0 0 0
//! as `sweep`   0 0 1 1    1 1 1 1    1 1 1 1    1 1  0  0   0 0 0 0
//! carries      0 1 1 1    1 1 1 1    1 1 1 1    1 1  0  0   0 0 0 0
//! them         1 1 1 1    1 1 1 1    1 1 1 1    1 1  0  0   0 0 0 0
//!
//! steps        0xFEC8                           0x3333
//! ```
//!
//! A [`Step`] has bit `4·row + column` for each sample, so pixel 0's top row is its lowest digit, 8.
//! The sweep touched two cells, and would touch two if the fill were a thousand pixels wide: the
//! work follows the length of the outline, and the area costs only a look at 64 marks at a time.
//!
//! A tall window is converted in strips, so that its cells stay in the processor's cache. The sweep
//! clears what it reads, so a strip is ready for the next without being wiped.

use std::hint::select_unpredictable;
use std::ops::Range;

use acetate_scene::FillRule;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64, u32x4};

use super::area::AreaScanner;
use super::coverage::{Coverage, Draft, LAST_COLUMN, Step};
use super::edges::{Edge, EdgeList, Placer};
use super::stroke::Stroker;
use crate::Quality;
use crate::block::set_bits;
use crate::plan::{Outline, Slice, Tool};

/// A window is converted in strips of at most this many cells, which keeps them in the cache.
const STRIP_CELLS: usize = 1 << 14;

/// Windings are bytes. Counting them from 128 keeps a negative one from borrowing from its neighbour.
const NO_WINDING: u32 = 0x8080_8080;

/// The change of winding at each sample of a pixel: a word for each row, a byte for each column.
type Cell = [u32; 4];

/// Scratch memory for scan conversion.
#[derive(Default)]
pub(crate) struct Scanner {
    list: EdgeList,
    stroker: Stroker,
    areas: AreaScanner,
    /// The edges in the order of the strips that they start in, and where each strip's end.
    by_strip: Vec<Edge>,
    strip_ends: Vec<usize>,
    strip: Strip,
    draft: Draft,
}

/// Some rows of cells. Cells and marks are all zero between uses.
#[derive(Default)]
struct Strip {
    cells: Vec<Cell>,
    /// For each cell, whether an edge has crossed it.
    marks: Vec<u8>,
    /// Room for what [`marked_groups`] finds.
    groups: Vec<u16>,
    width: usize,
}

impl Scanner {
    pub fn scan(&mut self, level: Level, outline: &Outline, slices: &[Slice], quality: Quality, out: &mut Coverage) {
        let placer = Placer { outline, slice: outline.slice.and_then(|index| slices.get(index as usize)) };
        let shift = quality.grid_shift();
        self.list.reset(u32::from(outline.size.0) << shift, u32::from(outline.size.1) << shift);
        self.draft.clear();
        match &outline.tool {
            Tool::Fill(rule) => {
                dispatch!(level, _ => {
                    self.list.add_fill(outline.path.segments(), #[inline(always)] |point| placer.place(point));
                });
                self.convert(level, outline.size, shift, *rule);
            }
            Tool::Pen(pen) => {
                self.stroker.add_stroke(level, placer, pen, quality, &mut self.list);
                self.convert(level, outline.size, shift, FillRule::NonZero);
            }
            Tool::Area => self.areas.scan(outline, &mut self.draft),
        }
        out.copy_from(&self.draft);
    }

    fn convert(&mut self, level: Level, (width, height): (u16, u16), shift: u32, rule: FillRule) {
        let height = usize::from(height);
        self.strip.width = width.into();
        let strip_shift = (STRIP_CELLS / self.strip.stride()).max(1).ilog2();
        let strip_height = 1 << strip_shift;
        self.strip.reserve(strip_height.min(height));
        self.sort_by_strip(height.div_ceil(strip_height), strip_shift + shift);

        // The active edges are `by_strip[first..end]`. Finished ones are overwritten from the front.
        let mut first = 0;
        for (top, &end) in (0..height).step_by(strip_height).zip(&self.strip_ends) {
            let rows = top..height.min(top + strip_height);
            let sample_rows = (rows.start as u32) << shift..(rows.end as u32) << shift;
            let active = &mut self.by_strip[first..end];
            first += dispatch!(level, _ => match shift {
                2 => self.strip.cross_all::<2>(active, sample_rows),
                1 => self.strip.cross_all::<1>(active, sample_rows),
                _ => self.strip.cross_all::<0>(active, sample_rows),
            });
            dispatch!(level, simd => self.strip.sweep(simd, rows.len(), shift, rule, &mut self.draft));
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
        for edge in edges.iter() {
            self.strip_ends[(edge.top >> shift) as usize] += 1;
        }
        // Each count becomes its strip's start, and placing the edges moves that on to its end.
        let mut start = 0;
        for slot in &mut self.strip_ends {
            let count = *slot;
            *slot = start;
            start += count;
        }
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
        self.groups.resize(self.width.div_ceil(64), 0);
    }

    /// Crosses with each of `edges`. Returns how many are finished, and leaves the others after that many.
    #[inline(always)]
    fn cross_all<const SHIFT: u32>(&mut self, edges: &mut [Edge], rows: Range<u32>) -> usize {
        let mut finished = 0;
        for index in 0..edges.len() {
            let edge = &mut edges[index];
            self.cross::<SHIFT>(edge, rows.clone());
            if edge.top >= edge.bottom {
                edges[index] = edges[finished];
                finished += 1;
            }
        }
        finished
    }

    /// Records where `edge` crosses `rows`, on a grid of `1 << SHIFT` samples, and moves it past them.
    #[inline(always)]
    fn cross<const SHIFT: u32>(&mut self, edge: &mut Edge, rows: Range<u32>) {
        let stride = self.stride();
        let last_column = (self.width as i64) << SHIFT;
        let cells = &mut self.cells[..];
        let marks = &mut self.marks[..];
        let marks = &mut marks[..cells.len()];
        let end = edge.bottom.min(rows.end);
        // The winding in each byte. Shifted up, it leaves out the samples to the left of the crossing.
        let winding = (edge.winding as u32).wrapping_mul(0x0101_0101);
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
        edge.x = x;
        edge.top = end;
    }

    /// Adds the strip's first `rows` to `draft`, and clears their cells on the way.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, rows: usize, shift: u32, rule: FillRule, draft: &mut Draft) {
        let width = self.width;
        let stride = self.stride();
        let counted = u8x16::splat(simd, if rule == FillRule::EvenOdd { 0x01 } else { 0x7F });
        let last_columns = u8x16::load_array(simd, [3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15]);
        let repeat_rows: u16 = [0x1111, 0x11, 1][shift as usize];
        draft.reserve(rows * stride);
        for (row, cells) in self.cells.chunks_exact_mut(stride).take(rows).enumerate() {
            let marks = self.marks[row * stride..][..width.next_multiple_of(64)].as_chunks::<64>().0;
            let Some((beyond, cells)) = cells.split_last_mut() else { return };
            *beyond = [0; 4];
            draft.add_row(
                #[inline(always)]
                |steps| {
                    let mut row = StepRow { steps, count: 0, gap: 0, carried: 0 };
                    let mut winding = u32x4::splat(simd, NO_WINDING);
                    for &index in marked_groups(simd, marks, &mut self.groups) {
                        let index = usize::from(index);
                        for bit in set_bits(u8x64::load_array_ref(simd, &marks[index]).simd_ne(0).to_bitmask()) {
                            let x = 64 * index + bit;
                            let Some(cell) = cells.get_mut(x) else { break };
                            winding += u32x4::load_array(simd, std::mem::take(cell));
                            let inside = (winding.to_bytes() & counted).simd_ne(0).to_bitmask() as u16;
                            winding = winding.swizzle_dyn_within_blocks(last_columns);
                            row.push(x, inside.wrapping_mul(repeat_rows));
                        }
                    }
                    if row.carried != 0 {
                        row.push(width, 0);
                    }
                    row.count
                },
            );
        }
        self.marks[..rows * stride].fill(0);
    }
}

/// Which of a row's groups of 64 marks may have any. In a long row, a tight loop of its own passes over the others.
#[inline(always)]
fn marked_groups<'a, S: Simd>(simd: S, marks: &[[u8; 64]], groups: &'a mut [u16]) -> &'a [u16] {
    if let Some(all) = [0, 1, 2, 3, 4].get(..marks.len()) {
        return all;
    }
    let mut count = 0;
    for (index, marks) in marks.iter().enumerate() {
        groups[count] = index as u16;
        count += usize::from(u8x64::load_array_ref(simd, marks).simd_ne(0).any_true());
    }
    &groups[..count]
}

/// One row's steps, as they are written.
struct StepRow<'a> {
    steps: &'a mut [Step],
    count: usize,
    /// The pixel after the last step, and that step's right-hand column of samples.
    gap: usize,
    carried: u16,
}

impl StepRow<'_> {
    #[inline(always)]
    fn push(&mut self, x: usize, samples: u16) {
        // A nearly level edge leaves pixels partly covered between its crossings, and those are listed too.
        let is_partial = self.carried.wrapping_sub(1) < LAST_COLUMN - 1;
        let listed_from = select_unpredictable(is_partial, self.gap, x);
        if listed_from < x {
            self.count += fill_gap(&mut self.steps[self.count..], listed_from..x, self.carried);
        }
        self.steps[self.count] = Step { x: x as u16, samples };
        self.count += 1;
        self.gap = x + 1;
        self.carried = samples & LAST_COLUMN;
    }
}

#[inline(always)]
fn fill_gap(steps: &mut [Step], gap: Range<usize>, carried: u16) -> usize {
    // Each row's last sample, spread over the row.
    let samples = (carried >> 3) * 0xF;
    for (step, x) in steps.iter_mut().zip(gap.clone()) {
        *step = Step { x: x as u16, samples };
    }
    gap.len()
}
