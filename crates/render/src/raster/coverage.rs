//! Which samples a shape or a mask covers, row by row.

use std::ops::Range;

use crate::block::BLOCK;
use crate::cache::Cached;

/// All sixteen samples of a pixel: bit `4·row + column` for each.
pub(crate) const FULL: u16 = u16::MAX;

/// From column `x` until the next step, each pixel has these samples covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub x: u16,
    pub samples: u16,
}

const _: () = assert!(size_of::<Step>() == 4);

/// Rows of steps. A row that has any ends with a step that covers nothing.
#[derive(Default)]
pub(crate) struct Coverage {
    row_ends: Vec<u32>,
    steps: Vec<Step>,
}

impl Coverage {
    pub fn clear(&mut self) {
        self.row_ends.clear();
        self.steps.clear();
    }

    #[inline]
    pub fn push_row(&mut self, steps: &[Step]) {
        self.steps.extend_from_slice(steps);
        self.row_ends.push(self.steps.len() as u32);
    }

    /// Becomes a copy of `other`, in its own memory unless that is far too large.
    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        if self.steps.capacity() > 4 * other.steps.len() + 1024 {
            *self = Self::default();
        }
        self.row_ends.extend_from_slice(&other.row_ends);
        self.steps.extend_from_slice(&other.steps);
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Step] {
        let start = y.checked_sub(1).and_then(|above| self.row_ends.get(above)).map_or(0, |&end| end as usize);
        self.row_ends.get(y).map_or(&[], |&end| &self.steps[start..end as usize])
    }
}

impl Cached for Coverage {
    fn bytes(&self) -> usize {
        4 * (self.row_ends.capacity() + self.steps.capacity())
    }
}

/// A row of steps whose columns count from `left`.
#[derive(Clone, Copy)]
pub(crate) struct StepRow<'a> {
    pub steps: &'a [Step],
    pub left: i32,
}

impl StepRow<'_> {
    /// Calls `visit` with the columns and the samples of each covered run, cut to `columns`.
    #[inline(always)]
    pub fn for_each_run(self, columns: Range<i32>, mut visit: impl FnMut(Range<usize>, u16)) {
        for pair in self.steps.windows(2) {
            let start = (self.left + i32::from(pair[0].x)).max(columns.start);
            let end = (self.left + i32::from(pair[1].x)).min(columns.end);
            if (start < end) & (pair[0].samples != 0) {
                visit(start as usize..end as usize, pair[0].samples);
            }
        }
    }

    /// Calls `visit` with stretches that hold every covered pixel, and no gap of a block or more.
    #[inline(always)]
    pub fn for_each_stretch(self, columns: Range<i32>, mut visit: impl FnMut(Range<usize>)) {
        let mut start = columns.start;
        for pair in
            self.steps.windows(2).filter(|pair| (pair[0].samples == 0) & (usize::from(pair[1].x - pair[0].x) >= BLOCK))
        {
            let end = (self.left + i32::from(pair[0].x)).min(columns.end);
            if start < end {
                visit(start as usize..end as usize);
            }
            start = start.max(self.left + i32::from(pair[1].x));
        }
        if start < columns.end {
            visit(start as usize..columns.end as usize);
        }
    }

    /// The samples of the pixel in column `x`.
    pub fn at(self, x: i32) -> u16 {
        self.steps.iter().rfind(|step| self.left + i32::from(step.x) <= x).map_or(0, |step| step.samples)
    }

    /// Whether one run covers all samples of all of `columns`.
    #[inline(always)]
    pub fn is_full_over(self, columns: Range<i32>) -> bool {
        let holding = self.steps.windows(2).find(|pair| self.left + i32::from(pair[1].x) >= columns.end);
        holding.is_some_and(|pair| pair[0].samples == FULL && self.left + i32::from(pair[0].x) <= columns.start)
    }

    /// The columns from the first covered pixel to the last, cut to `columns`.
    #[inline(always)]
    pub fn extent(self, columns: Range<i32>) -> Range<i32> {
        let column = |step: Option<&Step>| step.map_or(0, |step| self.left + i32::from(step.x));
        column(self.steps.first()).max(columns.start)..column(self.steps.last()).min(columns.end)
    }

    /// Writes to `out` the row that `join` makes of the two, cut to `columns` and counted from 0.
    #[inline]
    pub fn combine(self, other: StepRow, columns: Range<i32>, join: impl Fn(u16, u16) -> u16, out: &mut Vec<Step>) {
        out.clear();
        let mut a = Cursor { row: self, samples: 0 };
        let mut b = Cursor { row: other, samples: 0 };
        let mut x = columns.start;
        let mut last = 0;
        while x < columns.end {
            let next = a.advance_to(x).min(b.advance_to(x));
            let samples = join(a.samples, b.samples);
            if samples != last {
                out.push(Step { x: x as u16, samples });
            }
            x = next;
            last = samples;
        }
        if last != 0 {
            out.push(Step { x: columns.end as u16, samples: 0 });
        }
    }
}

struct Cursor<'a> {
    row: StepRow<'a>,
    samples: u16,
}

impl Cursor<'_> {
    /// Takes the samples at column `x`, and returns where they change next.
    #[inline(always)]
    fn advance_to(&mut self, x: i32) -> i32 {
        while let [step, rest @ ..] = self.row.steps {
            let at = self.row.left + i32::from(step.x);
            if at > x {
                return at;
            }
            self.samples = step.samples;
            self.row.steps = rest;
        }
        i32::MAX
    }
}
