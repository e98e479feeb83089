//! Where a movie's other files come from.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

/// The largest file that a [`Folder`] hands over.
const LARGEST_FILE: u64 = 512 << 20;

/// Supplies the files that a movie imports and loads: other movies, pictures, XML, text and sound.
///
/// A closure from `&str` to `io::Result<Vec<u8>>` is one.
pub trait Files: Send + Sync {
    /// Reads a file. `url` is whatever the movie asked for, and is no more to be trusted than the movie.
    ///
    /// An error of the kind `WouldBlock` means "not yet": what a script loads is asked for again on each tick.
    /// The [files that a movie needs at its start](crate::Movie::dependencies) cannot wait.
    fn read(&self, url: &str) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync> Files for F {
    fn read(&self, url: &str) -> io::Result<Vec<u8>> {
        self(url)
    }
}

/// The files in and beneath one folder. No `..`, absolute path or link leads out of it.
///
/// To a movie the folder is `file:///`. As on the systems that most movies were made on, the
/// letter case of names need not match.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self(if path.as_os_str().is_empty() { ".".into() } else { path })
    }

    pub(crate) fn path_of(&self, url: &str) -> io::Result<PathBuf> {
        let name = url.strip_prefix("file:///").unwrap_or(url).split(['?', '#']).next().unwrap_or_default();
        let decoded = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        if decoded.contains(':') || decoded.starts_with(['/', '\\']) {
            return Err(outside());
        }
        self.locate(&decoded).or_else(|error| self.locate(name).map_err(|_| error))
    }

    fn locate(&self, name: &str) -> io::Result<PathBuf> {
        let root = self.0.canonicalize()?;
        let mut path = root.clone();
        for segment in name.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | ".")) {
            let in_any_case = || {
                let mut entries = path.read_dir().ok()?.flatten().map(|entry| entry.path());
                entries.find(|entry| entry.file_name().is_some_and(|name| name.eq_ignore_ascii_case(segment)))
            };
            let exact = path.join(segment);
            path = if exact.exists() { exact } else { in_any_case().unwrap_or(exact) }.canonicalize()?;
            // Checked at each step, so that a movie cannot learn what exists outside either.
            if !path.starts_with(&root) {
                return Err(outside());
            }
        }
        Ok(path)
    }
}

fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "a movie may only read files in its own folder")
}

impl Files for Folder {
    fn read(&self, url: &str) -> io::Result<Vec<u8>> {
        let path = self.path_of(url)?;
        // Opening a pipe or a device could wait for ever.
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > LARGEST_FILE {
            return Err(io::Error::new(
                ErrorKind::InvalidInput,
                format!("not a plain file of up to {LARGEST_FILE} bytes"),
            ));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
