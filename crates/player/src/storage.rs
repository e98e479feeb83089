//! Where a movie's saved games are kept.

use std::{fmt, io};

/// Keeps a movie's SharedObjects, each as the bytes of Flash's `.sol` file.
///
/// A name is the movie's own choice, and no more to be trusted than the movie: it may hold `/` and `..`. Keep each
/// movie's apart, and set a quota. A file that cannot be read is first copied to its name with `.damaged` added.
pub trait Storage: Send + Sync {
    /// The file that was last written under this name, if any.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Keeps a file in place of any other of this name. After an error, the movie is told that it was not saved.
    fn write(&self, name: &str, file: &[u8]) -> io::Result<()>;

    /// Forgets the file of this name, if there is one.
    fn remove(&self, name: &str) -> io::Result<()>;
}

impl fmt::Debug for dyn Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Storage")
    }
}
