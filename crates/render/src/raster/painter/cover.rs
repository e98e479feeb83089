//! The occlusion pass: which blocks something opaque is going to cover.
//!
//! Cartoons stack whole backdrops, and shading those beneath would be wasted. Painting from the front
//! would avoid that, but blend modes need the back first. So the painter keeps its order, and looks
//! ahead: before it shades a wide gradient or bitmap, [`Cover::look_past`] goes through the draws that
//! follow and notes, for each block of 16 pixels, the last opaque fill that covers all of its samples.
//! [`Cover::open`] then gives any draw the columns that no later one has claimed.
//!
//! # An example
//!
//! One row of eight blocks. Operation 1 is a sky, 2 a hill and 3 a wall, all opaque. 4 is a mist.
//!
//! ```text
//! block            0    1    2    3    4    5    6    7
//!
//! 4 mist          ~~~~ ~~~~ ~~~~ ~~~~ ~~~~ ~~~~ ~~~~ ~~~~   translucent, so it hides nothing
//! 3 wall                              #### #### #### ##
//! 2 hill                 ## #### #### #### ####
//! 1 sky           #### #### #### #### #### #### #### ####
//!
//! last to cover    0    0    2    2    3    3    3    0
//!
//! sky is shaded   #### ####                          ####
//! hill is shaded         ## #### ####
//! ```
//!
//! Blocks 1 and 7 are only partly covered, so the sky is shaded there as usual, and edges get the same
//! samples as without this pass. One look ahead serves the hill too: a block is hidden from an
//! operation exactly when its number is greater than that operation's.
//!
//! # What does not count
//!
//! - A fill inside a later group or mask, for it may be blended or cut. The look ahead steps over those,
//!   and stops where its own group or mask ends.
//! - Strokes, and draws narrower than [`LEAST_WIDTH`], which the example ignores. They seldom cover a
//!   whole block.
//! - A plain colour is never hidden, for it is quicker to paint than to look up here.

use std::ops::Range;

use super::BandJob;
use crate::PixelRect;
use crate::block::BLOCK;
use crate::plan::{Op, Tool};
use crate::raster::BAND;
use crate::raster::coverage::FULL;

/// A narrower draw has too few whole blocks to hide, or to be worth hiding.
const LEAST_WIDTH: u32 = 128;

/// For each block of each row of a band, the last operation that covers it, or 0.
#[derive(Default)]
pub(super) struct Cover {
    rows: [Vec<u32>; BAND],
    /// The greatest in each row.
    latest: [u32; BAND],
    /// The first operation that has not been looked at.
    end: usize,
}

impl Cover {
    /// Starts a window. Unless `wanted`, nothing in it is ever hidden.
    pub fn reset(&mut self, wanted: bool) {
        self.latest.fill(0);
        self.end = if wanted { 0 } else { usize::MAX };
    }

    /// Looks at the draws that follow `op` in the same buffer and under the same mask, which
    /// reach `area`. What they hide, they also hide in the groups and masks between them.
    pub fn look_past(&mut self, job: &BandJob, op: usize, area: PixelRect) {
        if op < self.end || job.bounds(op).intersection(area).width() < LEAST_WIDTH {
            return;
        }
        self.latest.fill(0);
        self.end = op + 1;
        while self.end < job.ops.end {
            let op = self.end;
            let reached = job.bounds(self.end).intersection(area);
            self.end = job.plan.extents[op].next as usize;
            if reached.is_empty() || reached.width() < LEAST_WIDTH {
                continue;
            }
            match &job.plan.ops[op] {
                Op::Batch => self.end = op + 1,
                Op::EndGroup(_) | Op::EndMask => break,
                Op::Draw { outline, ink, .. } if matches!(outline.tool, Tool::Fill(_)) && ink.is_opaque() => {
                    self.add(job, op, reached, area.right as usize / BLOCK);
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, job: &BandJob, op: usize, area: PixelRect, row_length: usize) {
        let placed = job.placed(op);
        for y in area.top..area.bottom {
            let row = &mut self.rows[y as usize % BAND];
            let latest = &mut self.latest[y as usize % BAND];
            placed.row(y).for_each_run(area.left..area.right, |run, samples| {
                let blocks = run.start.div_ceil(BLOCK)..run.end / BLOCK;
                if samples == FULL && !blocks.is_empty() {
                    if std::mem::replace(latest, op as u32) == 0 {
                        row.clear();
                        row.resize(row_length, 0);
                    }
                    row[blocks].fill(op as u32);
                }
            });
        }
    }

    /// The parts of `columns` in which what `op` paints can still be seen at the end.
    #[inline(always)]
    pub fn open(&self, op: usize, y: i32, columns: Range<i32>) -> impl Iterator<Item = Range<i32>> {
        const WIDTH: i32 = BLOCK as i32;
        let y = y as usize % BAND;
        let is_hidden = move |&last: &u32| last as usize > op;
        let row = if is_hidden(&self.latest[y]) { &self.rows[y][..] } else { &[] };
        let row = &row[..row.len().min((columns.end.max(0) as usize).div_ceil(BLOCK))];
        let mut x = columns.start;
        std::iter::from_fn(move || {
            let ahead = row.get((x / WIDTH) as usize..).unwrap_or_default();
            let hidden = ahead.iter().take_while(|last| is_hidden(last)).count();
            let edge = |blocks: usize| (x & -WIDTH) + blocks as i32 * WIDTH;
            let end = ahead[hidden..].iter().position(is_hidden).map_or(columns.end, |seen| edge(hidden + seen));
            let open = edge(hidden).max(x)..end;
            x = end;
            (!open.is_empty()).then_some(open)
        })
    }
}
