//! A temporary file for what a run keeps of each case, so that memory does not grow with their number.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

/// The file has no name, and goes when the last of what it holds does.
#[derive(Clone)]
pub struct Spool(Arc<Mutex<File>>);

/// Bytes in a spool.
#[derive(Clone)]
pub(crate) struct Stored {
    spool: Spool,
    start: u64,
    length: usize,
}

impl Spool {
    /// An empty one.
    pub fn new() -> Result<Self> {
        let file = tempfile::tempfile().context("cannot make a temporary file")?;
        Ok(Self(Arc::new(Mutex::new(file))))
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn store(&self, bytes: &[u8]) -> Result<Stored> {
        let mut file = self.file();
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).context("cannot write a temporary file")?;
        Ok(Stored { spool: self.clone(), start, length: bytes.len() })
    }
}

impl Stored {
    pub fn read(&self) -> Result<Vec<u8>> {
        let mut file = self.spool.file();
        let mut bytes = vec![0; self.length];
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut bytes).context("cannot read a temporary file")?;
        Ok(bytes)
    }
}
