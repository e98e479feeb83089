//! The outcomes of a check or a diff, of which one picture at a time is on show.

use acetate_playback::Cancel;
use acetate_regress::{Against, Blame, Outcome, Side, Verdict};
use anyhow::Result;

pub struct Cases {
    pub outcomes: Vec<Outcome>,
    /// One for each picture, and for each case that has none.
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
        let count = |outcome: &Outcome| outcome.pictures.len().max(1);
        let entries = |(outcome, it)| (0..count(it)).map(move |image| Entry { outcome, image });
        self.entries = self.outcomes.iter().enumerate().flat_map(entries).collect();
        self.current = self.current.min(self.entries.len() - 1);
    }

    pub fn outcome(&self, entry: usize) -> &Outcome {
        &self.outcomes[self.entries[entry].outcome]
    }

    pub fn verdict(&self, entry: usize) -> Option<&Verdict> {
        self.outcome(entry).pictures.get(self.entries[entry].image)
    }

    pub fn blame(&self) -> Option<&Blame> {
        self.verdict(self.current)?.blame.as_ref()
    }

    /// What draws the current entry, unless its case cannot be read.
    pub fn side(&self, cancel: &Cancel) -> Result<Option<Side>> {
        match self.verdict(self.current).map(|verdict| &verdict.against) {
            Some(Against::Pair(pair)) => Ok(Some(pair.actual.clone())),
            _ => self.outcome(self.current).case.as_ref().map(|case| case.side(cancel)).transpose(),
        }
    }

    /// Where only some pictures of a case are at fault, the others are no failures.
    pub fn is_failure(&self, entry: usize) -> bool {
        let outcome = self.outcome(entry);
        let is_at_fault = self.verdict(entry).is_some_and(|verdict| verdict.fault.is_some());
        outcome.state.is_failure() && (is_at_fault || outcome.mismatches().next().is_none())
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
