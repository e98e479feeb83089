//! What earlier runs have exported into a folder: from which movie, with which options, and how well.
//!
//! It is a hidden file of one JSON line for each export, which is only ever added to. So a run that is killed loses at
//! most its last line, and the latest line about an export is the one that counts.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

const FILE_NAME: &str = ".acetate-exports.jsonl";

/// Tells whether a file has changed.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
pub struct Stamp {
    bytes: u64,
    modified: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let Ok(file) = path.metadata() else { return Self::default() };
        let age = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { bytes: file.len(), modified: age.map_or(0, |age| age.as_micros() as u64) }
    }
}

/// One finished export.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    /// Names the movie, the symbol and the format.
    pub key: String,
    /// The output's path within the folder, in lower case and without its ending.
    pub stem: String,
    /// How many underscores set the output's name apart from another's.
    pub underscores: u8,
    /// A hash of the options.
    pub options: u64,
    pub movie: Stamp,
    pub output: Stamp,
    /// Why it is partial, if it is.
    pub reason: Option<String>,
}

pub struct Ledger {
    path: PathBuf,
    /// As they were at the start of this run.
    entries: HashMap<String, Entry>,
}

impl Ledger {
    pub fn of_folder(folder: &Path) -> Self {
        let path = folder.join(FILE_NAME);
        let file = std::fs::read(&path).unwrap_or_default();
        let entries = file.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
        Self { path, entries: entries.map(|entry| (entry.key.clone(), entry)).collect() }
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.get(key)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn add(&self, entry: &Entry) -> Result<()> {
        // The line break goes first, to end a line that was cut short.
        let line = format!("\n{}", serde_json::to_string(entry)?);
        let file = File::options().append(true).create(true).open(&self.path);
        let written = file.and_then(|mut file| file.write_all(line.as_bytes()));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
