//! Text with runs of formats.

use std::ops::Range;
use std::sync::Arc;

use crate::{Format, FormatChange};

/// UTF-16 text, each unit of which has a format. Ranges past its end are cut to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyledText {
    units: Vec<u16>,
    /// Where each run ends, and its format. None is empty, and neighbours differ.
    runs: Vec<(usize, Arc<Format>)>,
}

impl StyledText {
    /// The text.
    pub fn units(&self) -> &[u16] {
        &self.units
    }

    /// The parts of the runs that lie in `range`.
    pub fn runs(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Arc<Format>)> {
        let mut start = range.start;
        self.runs[self.run_index(start)..].iter().map_while(move |(end, format)| {
            let run = std::mem::replace(&mut start, *end)..range.end.min(*end);
            (!run.is_empty()).then_some((run, format))
        })
    }

    /// The format of one unit, or of the last when `index` lies past it.
    pub fn format_at(&self, index: usize) -> Option<&Arc<Format>> {
        self.runs.get(self.run_index(index)).or(self.runs.last()).map(|(_, format)| format)
    }

    /// The properties that all of `range` has in common.
    pub fn common_format(&self, range: Range<usize>) -> FormatChange {
        let mut runs = self.runs(range);
        let mut common = runs.next().map(|(_, format)| FormatChange::from(&**format)).unwrap_or_default();
        runs.for_each(|(_, format)| common.keep_common(format));
        common
    }

    /// Adds text at the end.
    pub fn push(&mut self, units: &[u16], format: &Arc<Format>) {
        self.units.extend(units);
        match self.runs.last_mut() {
            _ if units.is_empty() => {}
            Some((end, last)) if Arc::ptr_eq(last, format) || last == format => *end = self.units.len(),
            _ => self.runs.push((self.units.len(), format.clone())),
        }
    }

    /// Puts text in the place of `range`.
    pub fn replace(&mut self, range: Range<usize>, units: &[u16], format: &Arc<Format>) {
        let tail = self.split_off(range.end.max(range.start));
        self.split_off(range.start);
        self.push(units, format);
        self.append(&tail);
    }

    /// Changes the format of `range`.
    pub fn restyle(&mut self, range: Range<usize>, change: &FormatChange) {
        let tail = self.split_off(range.end.max(range.start));
        let middle = self.split_off(range.start);
        for (run, format) in middle.runs(0..usize::MAX) {
            self.push(&middle.units[run], &Arc::new(format.with(change)));
        }
        self.append(&tail);
    }

    fn run_index(&self, index: usize) -> usize {
        self.runs.partition_point(|&(end, _)| end <= index)
    }

    fn append(&mut self, other: &Self) {
        other.runs(0..usize::MAX).for_each(|(run, format)| self.push(&other.units[run], format));
    }

    fn split_off(&mut self, at: usize) -> Self {
        let mut tail = Self::default();
        self.runs(at..usize::MAX).for_each(|(run, format)| tail.push(&self.units[run], format));
        self.units.truncate(at);
        self.runs.truncate(if self.units.is_empty() { 0 } else { self.run_index(at - 1) + 1 });
        if let Some((end, _)) = self.runs.last_mut() {
            *end = self.units.len();
        }
        tail
    }
}
