//! A movie's saved games in memory, and which of them the page has yet to store.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::lock;
use crate::protocol::Notice;

const MOST_BYTES: usize = 32 << 20;
const MOST_FILES: usize = 1000;

pub type SaveFiles = BTreeMap<String, Vec<u8>>;

/// Text that is no Base64 becomes a file that the library reports as damaged, and keeps.
pub fn decode(saves: BTreeMap<String, String>) -> SaveFiles {
    let decode = |text: String| BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into_bytes());
    saves.into_iter().map(|(name, text)| (name, decode(text))).collect()
}

#[derive(Clone)]
pub struct Saves(Arc<Mutex<State>>);

struct State {
    files: SaveFiles,
    changed: BTreeSet<String>,
}

impl Saves {
    pub fn new(files: SaveFiles) -> Self {
        Self(Arc::new(Mutex::new(State { files, changed: BTreeSet::new() })))
    }

    pub fn files(&self) -> SaveFiles {
        lock(&self.0).files.clone()
    }

    pub fn take_changes(&self) -> Vec<Notice> {
        let mut state = lock(&self.0);
        let changed = std::mem::take(&mut state.changed);
        let notice = |name: String| {
            let file = state.files.get(&name).map(|file| BASE64_STANDARD.encode(file));
            Notice::Save { name, file }
        };
        changed.into_iter().map(notice).collect()
    }
}

impl acetate::Storage for Saves {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(lock(&self.0).files.get(name).cloned())
    }

    fn write(&self, name: &str, file: &[u8]) -> io::Result<()> {
        let mut state = lock(&self.0);
        if state.files.get(name).is_some_and(|old| old == file) {
            return Ok(());
        }
        let others = state.files.iter().filter(|(other, _)| *other != name);
        let bytes: usize = others.clone().map(|(name, file)| name.len() + file.len()).sum();
        if others.count() >= MOST_FILES || bytes + name.len() + file.len() > MOST_BYTES {
            return Err(io::Error::other(format!("a movie may keep {} MiB in {MOST_FILES} files", MOST_BYTES >> 20)));
        }
        state.files.insert(name.into(), file.into());
        state.changed.insert(name.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let mut state = lock(&self.0);
        if state.files.remove(name).is_some() {
            state.changed.insert(name.into());
        }
        Ok(())
    }
}
