//! Which pixels differ between two frames.
//!
//! A pixel's value follows from the ordered list of marks that touch it. So whatever the scene did,
//! it is enough to redraw the marks that are not in a common subsequence of the two frames' lists.

use rustc_hash::FxHashMap;

use super::Mark;
use crate::PixelRect;
use crate::block::BLOCK;
use crate::key::Key;
use crate::raster::BAND;

/// Every window has to walk the plan, so windows closer than this many blocks are joined.
const LEAST_GAP: usize = 4;

/// The damaged cells of a target. A cell is one block wide and one band high.
#[derive(Default)]
pub(crate) struct Damage {
    frame: PixelRect,
    columns: usize,
    cells: Vec<bool>,
    whole: bool,
    bounds: PixelRect,
    /// For each key of the earlier frame, its first mark that has not been passed.
    first_mark: FxHashMap<Key, u32>,
    /// For each mark of the earlier frame, the next one with the same key.
    next_alike: Vec<u32>,
}

impl Damage {
    pub fn set_whole(&mut self, frame: PixelRect) {
        self.frame = frame;
        self.bounds = frame;
        self.whole = true;
    }

    pub fn set_difference(&mut self, frame: PixelRect, before: &[Mark], after: &[Mark]) {
        self.frame = frame;
        self.bounds = PixelRect::EMPTY;
        self.whole = false;
        self.columns = (frame.width() as usize).div_ceil(BLOCK);
        self.cells.clear();
        self.cells.resize(self.columns * (frame.height() as usize).div_ceil(BAND), false);

        let same = |(a, b): &(&Mark, &Mark)| a.key == b.key;
        let head = before.iter().zip(after).take_while(same).count();
        let (before, after) = (&before[head..], &after[head..]);
        let tail = before.iter().rev().zip(after.iter().rev()).take_while(same).count();
        let (before, after) = (&before[..before.len() - tail], &after[..after.len() - tail]);

        self.first_mark.clear();
        self.next_alike.clear();
        self.next_alike.resize(before.len(), u32::MAX);
        for (index, mark) in before.iter().enumerate().rev() {
            self.next_alike[index] = self.first_mark.insert(mark.key, index as u32).unwrap_or(u32::MAX);
        }
        let mut passed = 0;
        for mark in after {
            match self.find(mark.key, passed) {
                Some(index) => {
                    for gone in &before[passed..index] {
                        self.add(gone.bounds);
                    }
                    passed = index + 1;
                }
                None => self.add(mark.bounds),
            }
        }
        for gone in &before[passed..] {
            self.add(gone.bounds);
        }
    }

    fn find(&mut self, key: Key, from: usize) -> Option<usize> {
        let index = self.first_mark.get_mut(&key)?;
        while (*index as usize) < from {
            *index = self.next_alike[*index as usize];
        }
        (*index != u32::MAX).then_some(*index as usize)
    }

    fn add(&mut self, rect: PixelRect) {
        let rect = rect.intersection(self.frame);
        if rect.is_empty() {
            return;
        }
        let rect = rect.aligned(BLOCK as i32, BAND as i32);
        for band in rect.top as usize / BAND..rect.bottom as usize / BAND {
            self.cells[band * self.columns..][rect.left as usize / BLOCK..rect.right as usize / BLOCK].fill(true);
        }
        self.bounds = self.bounds.union(rect.intersection(self.frame));
    }

    /// The least rectangle that holds all windows.
    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    /// Whether any window meets `rect`.
    pub fn touches(&self, rect: PixelRect) -> bool {
        let rect = rect.intersection(self.bounds);
        // A window also spans the gaps that were joined.
        let near =
            rect.inflated((LEAST_GAP * BLOCK) as i32, 0).intersection(self.frame).aligned(BLOCK as i32, BAND as i32);
        let row =
            |band: usize| &self.cells[band * self.columns..][near.left as usize / BLOCK..near.right as usize / BLOCK];
        !rect.is_empty()
            && (self.whole
                || (near.top as usize / BAND..near.bottom as usize / BAND).any(|band| row(band).contains(&true)))
    }

    /// The stretches of a band to redraw, from left to right. Each starts on a block.
    pub fn windows(&self, band: usize) -> impl Iterator<Item = PixelRect> {
        let rows = PixelRect::new(0, (band * BAND) as i32, self.frame.right, ((band + 1) * BAND) as i32)
            .intersection(self.frame);
        let crossed = rows.overlaps(self.bounds);
        let cells = if crossed && !self.whole { &self.cells[band * self.columns..][..self.columns] } else { &[] };
        let mut end = 0;
        let stretches = std::iter::from_fn(move || {
            let start = end + cells[end..].iter().position(|&damaged| damaged)?;
            end = start + 1;
            while let Some(gap) = cells[end..].iter().take(LEAST_GAP).position(|&damaged| damaged) {
                end += gap + 1;
            }
            Some(PixelRect { left: (start * BLOCK) as i32, right: rows.right.min((end * BLOCK) as i32), ..rows })
        });
        (crossed && self.whole).then_some(rows).into_iter().chain(stretches)
    }

    /// Rectangles that hold all windows: those that touch from band to band are joined.
    pub fn rectangles(&self, rectangles: &mut Vec<PixelRect>) {
        rectangles.clear();
        for mut window in (0..(self.frame.height() as usize).div_ceil(BAND)).flat_map(|band| self.windows(band)) {
            while let Some(index) = rectangles.iter().rposition(|earlier| earlier.overlaps(window.inflated(0, 1))) {
                window = window.union(rectangles.swap_remove(index));
            }
            rectangles.push(window);
        }
    }
}
