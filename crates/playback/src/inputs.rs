//! The files that this process has read, over which it must not write.
//!
//! Which they are is known only as a movie plays and loads them. So there is one list for the process, which every
//! [`PendingFile`](crate::PendingFile) consults, and no command has to remember to ask.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use acetate::{Files, Folder};
use anyhow::{Result, ensure};

/// With their links resolved.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Reads a file, and protects it.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    protect(path);
    std::fs::read(path)
}

/// The same, for text as people save it: UTF-8 or, with a byte-order mark, UTF-16.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Protects a file that is read in some other way.
pub fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
}

/// Whether this file has been read, under any name.
pub fn contains(path: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    path.canonicalize().is_ok_and(|path| inputs.contains(&path))
}

/// Fails if it has.
pub(crate) fn ensure_is_not_one(output: &Path) -> Result<()> {
    ensure!(!contains(output), "{} is an input: choose another name for the output", output.display());
    Ok(())
}

/// A movie's folder, which protects whatever the movie loads.
pub(crate) struct MovieFolder(pub Folder);

impl Files for MovieFolder {
    fn read(&self, url: &str) -> io::Result<Vec<u8>> {
        if let Ok(path) = acetate::internal::locate(&self.0, url) {
            protect(&path);
        }
        self.0.read(url)
    }
}
