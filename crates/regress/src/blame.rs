//! Finding the group in which a difference begins.
//!
//! Groups are listed as they are finished, so each comes after all those inside it and beneath it.
//! The first whose own doing differs is therefore the cause, and later ones only inherit it.

use std::collections::{HashMap, HashSet};
use std::fmt;

use acetate_render::GroupRecord;
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::Snapshot;

/// What a baseline remembers of one group: a line of its `.groups.jsonl`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Digests {
    path: String,
    mode: String,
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

pub(crate) fn parse(text: &str) -> Result<Vec<Digests>> {
    Ok(serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>()?)
}

pub(crate) fn to_text(groups: &[Digests]) -> Result<String> {
    groups.iter().map(|group| Ok(serde_json::to_string(group)? + "\n")).collect()
}

/// Where a difference begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Blame {
    /// The group's path; `/` when no group's own doing differs.
    pub path: String,
    /// What differs about it.
    pub cause: String,
    /// Its left, top, right and bottom in the picture, if it is still there.
    pub bounds: Option<[i32; 4]>,
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.cause)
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

pub(crate) fn find(expected: &[Digests], actual: &[Digests], records: &[GroupRecord]) -> Blame {
    let old_keys = keys(expected);
    let new_keys = keys(actual);
    let (olds, news): (HashSet<_>, HashSet<_>) = (old_keys.iter().collect(), new_keys.iter().collect());
    for index in 0..expected.len().max(actual.len()) {
        if let Some(old) = expected.get(index).filter(|_| !news.contains(&old_keys[index])) {
            let cause =
                format!("it was a group in {} mode, and is now gone, out of sight or without a buffer", old.mode);
            return Blame { path: old.path.clone(), cause, bounds: None };
        }
        let Some(new) = actual.get(index) else { break };
        let cause = match expected.get(index).filter(|_| old_keys[index] == new_keys[index]) {
            None if olds.contains(&new_keys[index]) => "it is drawn in another order".into(),
            None => format!("it is a new group, in {} mode", new.mode),
            Some(old) if old.source != new.source => "its own buffer differs, before it is blended".into(),
            Some(old) if old.result == new.result => continue,
            Some(old) if old.mode != new.mode => format!("its mode was {} and is now {}", old.mode, new.mode),
            Some(old) if old.backdrop != new.backdrop => continue,
            Some(_) => format!("{} gives another result from the same source and backdrop", new.mode),
        };
        let bounds = records.get(index).map(|it| [it.bounds.left, it.bounds.top, it.bounds.right, it.bounds.bottom]);
        return Blame { path: new.path.clone(), cause, bounds };
    }
    Blame {
        path: "/".into(),
        cause: "every group's own doing is as it was, so the change lies outside them all".into(),
        bounds: None,
    }
}
