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
        let range = self.fitted(range);
        let runs = self.isolate(range.clone());
        for (end, _) in &mut self.runs[runs.end..] {
            *end = *end - range.len() + units.len();
        }
        let inserted = (!units.is_empty()).then(|| (range.start + units.len(), format.clone()));
        self.units.splice(range, units.iter().copied());
        self.runs.splice(runs.clone(), inserted);
        self.merge(runs.start..runs.start + 1);
    }

    /// Changes the format of `range`, and says how many runs that touched.
    pub fn restyle(&mut self, range: Range<usize>, change: &FormatChange) -> usize {
        let runs = self.isolate(self.fitted(range));
        for (_, format) in &mut self.runs[runs.clone()] {
            *format = Arc::new(format.with(change));
        }
        self.merge(runs.clone());
        runs.len()
    }

    /// How many runs lie at or after `index`: those that an edit there has to move.
    pub fn runs_from(&self, index: usize) -> usize {
        self.runs.len() - self.run_index(index)
    }

    fn run_index(&self, index: usize) -> usize {
        self.runs.partition_point(|&(end, _)| end <= index)
    }

    fn fitted(&self, range: Range<usize>) -> Range<usize> {
        let start = range.start.min(self.units.len());
        start..range.end.clamp(start, self.units.len())
    }

    /// Splits runs at both ends of `range`, and gives the indices of those between.
    fn isolate(&mut self, range: Range<usize>) -> Range<usize> {
        self.split_at(range.start)..self.split_at(range.end)
    }

    /// Makes a run start at `at`, and gives its index.
    fn split_at(&mut self, at: usize) -> usize {
        let index = self.run_index(at);
        let start = index.checked_sub(1).map_or(0, |before| self.runs[before].0);
        if start == at {
            return index;
        }
        self.runs.insert(index, (at, self.runs[index].1.clone()));
        index + 1
    }

    /// Joins equal neighbours among these runs and the one on either side.
    fn merge(&mut self, runs: Range<usize>) {
        let runs = runs.start.saturating_sub(1)..self.runs.len().min(runs.end + 1);
        let alike = self.runs[runs.clone()].chunk_by(|(_, a), (_, b)| Arc::ptr_eq(a, b) || a == b);
        let merged: Vec<_> = alike.filter_map(|runs| runs.last().cloned()).collect();
        self.runs.splice(runs, merged);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_agree_with_a_format_for_each_unit() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut text = StyledText::default();
        let mut sizes = Vec::new();
        for _ in 0..3000 {
            let range = random.usize(..30)..random.usize(..30);
            let fitted = text.fitted(range.clone());
            let size = f64::from(random.u8(..3));
            if random.bool() {
                let units = vec![0; random.usize(..12)];
                text.replace(range, &units, &Arc::new(Format { size, ..Format::default() }));
                sizes.splice(fitted, vec![size; units.len()]);
            } else {
                text.restyle(range, &FormatChange { size: Some(size), ..FormatChange::default() });
                sizes[fitted].fill(size);
            }
            let runs = text.runs(0..usize::MAX).map(|(run, format)| (run.len(), format.size));
            assert!(runs.eq(sizes.chunk_by(f64::eq).map(|run| (run.len(), run[0]))));
        }
    }
}
