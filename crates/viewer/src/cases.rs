//! A folder of cases, of which one picture at a time is held against its baseline.

use acetate_regress::{Baseline, Blame, Case, Comparison, Image, Outcome};
use anyhow::Result;

use super::placed_image::PlacedImage;

pub struct Cases {
    pub outcomes: Vec<Outcome>,
    /// One for each baseline picture, and for each case that has none.
    pub entries: Vec<Entry>,
    pub current: usize,
}

#[derive(Clone, Copy)]
pub struct Entry {
    outcome: usize,
    image: usize,
}

impl Cases {
    /// There is at least one outcome, and the worst comes first.
    pub fn new(outcomes: Vec<Outcome>) -> Self {
        let mut cases = Self { outcomes, entries: Vec::new(), current: 0 };
        cases.list_entries();
        cases.current = (0..cases.entries.len()).find(|&entry| cases.is_failure(entry)).unwrap_or(0);
        cases
    }

    fn list_entries(&mut self) {
        let count = |outcome: &Outcome| outcome.case.as_ref().map_or(0, |case| case.images.len()).max(1);
        let entries = |(outcome, it)| (0..count(it)).map(move |image| Entry { outcome, image });
        self.entries = self.outcomes.iter().enumerate().flat_map(entries).collect();
        self.current = self.current.min(self.entries.len() - 1);
    }

    pub fn outcome(&self, entry: usize) -> &Outcome {
        &self.outcomes[self.entries[entry].outcome]
    }

    pub fn baseline(&self, entry: usize) -> Option<&Baseline> {
        self.outcome(entry).case.as_ref()?.images.get(self.entries[entry].image)
    }

    fn picture_at_fault(&self, entry: usize) -> Option<&acetate_regress::Mismatch> {
        let baseline = self.baseline(entry)?;
        self.outcome(entry).pictures.iter().find(|picture| picture.baseline.file == baseline.file)
    }

    pub fn blame(&self) -> Option<&Blame> {
        self.picture_at_fault(self.current)?.blame.as_ref()
    }

    /// Where only some pictures of a case are at fault, the others are no failures.
    pub fn is_failure(&self, entry: usize) -> bool {
        let outcome = self.outcome(entry);
        outcome.state.is_failure() && (outcome.pictures.is_empty() || self.picture_at_fault(entry).is_some())
    }

    /// The next or the previous failure, going round at the ends.
    pub fn failure_after(&self, direction: isize) -> Option<usize> {
        let count = self.entries.len() as isize;
        let entries = (1..=count).map(|steps| (self.current as isize + steps * direction).rem_euclid(count) as usize);
        entries.into_iter().find(|&entry| self.is_failure(entry))
    }

    /// Replaces the current case's outcome. The case keeps its place in the list.
    pub fn replace(&mut self, outcome: Outcome) {
        self.outcomes[self.entries[self.current].outcome] = outcome;
        self.list_entries();
    }
}

/// A baseline beside what is drawn now, edits included.
pub struct BaselineDiff {
    pub expected: PlacedImage,
    pub actual: PlacedImage,
    /// With its heat map, if the two are of one size.
    pub comparison: Option<(Comparison, PlacedImage)>,
    pub max_wrong: u64,
}

impl BaselineDiff {
    pub fn new(case: &Case, baseline: &Baseline, drawn: &Image) -> Result<Option<Self>> {
        let Some(expected) = case.expected(baseline)? else { return Ok(None) };
        let actual = case.as_compared(drawn.clone());
        let comparison = ((expected.width(), expected.height()) == (actual.width(), actual.height())).then(|| {
            let comparison = Comparison::new(&expected, &actual, baseline.tolerance, baseline.slack);
            let heat_map = PlacedImage::new(comparison.heat_map(&actual), (0, 0));
            (comparison, heat_map)
        });
        let [expected, actual] = [expected, actual].map(|pixels| PlacedImage::new(pixels, (0, 0)));
        Ok(Some(Self { expected, actual, comparison, max_wrong: baseline.max_wrong }))
    }

    pub fn worst_pixel(&self) -> Option<(i32, i32)> {
        let index = self.comparison.as_ref()?.0.worst_pixel()?;
        let width = self.actual.pixels.width() as usize;
        Some(((index % width) as i32, (index / width) as i32))
    }
}
