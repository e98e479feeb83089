//! The group in which the pixels first differ.
//!
//! Groups are listed as they are finished, so each comes after all those inside it and beneath it.
//! The first whose own doing differs is therefore the cause, and later ones only inherit it.

use std::collections::{HashMap, HashSet};
use std::fmt;

use acetate_render::GroupRecord;
use serde::{Deserialize, Serialize};

use crate::Snapshot;

/// What a baseline remembers of one group: a line of its `.groups.jsonl`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Digests {
    pub path: String,
    pub mode: String,
    source: String,
    backdrop: String,
    result: String,
}

impl Digests {
    pub fn new(record: &GroupRecord, snapshot: &Snapshot) -> Self {
        let [source, backdrop, result] =
            [&record.source, &record.backdrop, &record.result].map(|it| format!("{:016x}", it.digest));
        Self { path: snapshot.path(record.node), mode: record.mode.to_string(), source, backdrop, result }
    }
}

/// What is a group's own doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Gone,
    Reordered,
    /// In this mode.
    New(String),
    Source,
    Mode {
        old: String,
        new: String,
    },
    /// The equation of this mode.
    Arithmetic(String),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone => f.write_str("it is gone"),
            Self::Reordered => f.write_str("it is drawn in another order"),
            Self::New(mode) => write!(f, "it is a new group, in {mode} mode"),
            Self::Source => f.write_str("its own buffer differs, before it is blended"),
            Self::Mode { old, new } => write!(f, "its mode was {old} and is now {new}"),
            Self::Arithmetic(mode) => write!(f, "{mode} gives another result from the same source and backdrop"),
        }
    }
}

/// Paths may repeat, so each is paired with how often it has come before.
fn keys(groups: &[Digests]) -> Vec<(&str, usize)> {
    let mut seen = HashMap::new();
    groups
        .iter()
        .map(|group| (group.path.as_str(), *seen.entry(&group.path).and_modify(|count| *count += 1).or_insert(0)))
        .collect()
}

/// The index is among the actual groups, or among the expected ones for a group that is gone.
pub(super) fn first_guilty(expected: &[Digests], actual: &[Digests]) -> Option<(usize, Cause)> {
    let old_keys = keys(expected);
    let new_keys = keys(actual);
    let olds: HashSet<_> = old_keys.iter().collect();
    let news: HashSet<_> = new_keys.iter().collect();
    for index in 0..expected.len().max(actual.len()) {
        if old_keys.get(index).is_some_and(|key| !news.contains(key)) {
            return Some((index, Cause::Gone));
        }
        let new = actual.get(index)?;
        let cause = match expected.get(index).filter(|_| old_keys[index] == new_keys[index]) {
            None if olds.contains(&new_keys[index]) => Cause::Reordered,
            None => Cause::New(new.mode.clone()),
            Some(old) if old.source != new.source => Cause::Source,
            Some(old) if old.result == new.result => continue,
            Some(old) if old.mode != new.mode => Cause::Mode { old: old.mode.clone(), new: new.mode.clone() },
            Some(old) if old.backdrop != new.backdrop => continue,
            Some(_) => Cause::Arithmetic(new.mode.clone()),
        };
        return Some((index, cause));
    }
    None
}
