//! Writing gigabytes past the system's file cache.
//!
//! Linux spends longer on putting an uncompressed frame in its cache than we do on drawing it, and pushes out all that
//! was there. Direct writes cost next to nothing, but must be whole blocks, from aligned memory.

use std::fs::File;
use std::io::{ErrorKind, Result, Write};

/// No disk has larger blocks.
const ALIGNMENT: usize = 64 << 10;
/// Each write waits for the disk, so it is a large one.
const CHUNK: usize = 4 << 20;

/// Like a `BufWriter`, except that it must be flushed, and is no longer direct after that.
pub struct DirectFile {
    file: File,
    memory: Vec<u8>,
    /// Where the chunk lies in the memory.
    start: usize,
    filled: usize,
}

impl DirectFile {
    pub fn new(empty: File) -> Self {
        set_direct(&empty, true);
        let memory = vec![0; CHUNK + ALIGNMENT];
        let start = memory.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        Self { file: empty, memory, start, filled: 0 }
    }

    fn write_chunk(&mut self) -> Result<()> {
        let chunk = &self.memory[self.start..][..std::mem::take(&mut self.filled)];
        let written = match self.file.write(chunk) {
            Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Interrupted) => 0,
            written => written?,
        };
        // A file system may refuse a direct write, and the rest of a short one is no longer aligned.
        if written < chunk.len() {
            set_direct(&self.file, false);
        }
        self.file.write_all(&chunk[written..])
    }
}

impl Write for DirectFile {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.filled == CHUNK {
            self.write_chunk()?;
        }
        let count = bytes.len().min(CHUNK - self.filled);
        self.memory[self.start + self.filled..][..count].copy_from_slice(&bytes[..count]);
        self.filled += count;
        Ok(count)
    }

    fn flush(&mut self) -> Result<()> {
        set_direct(&self.file, false);
        self.write_chunk()
    }
}

#[cfg(target_os = "linux")]
fn set_direct(file: &File, is_direct: bool) {
    use rustix::fs::{OFlags, fcntl_setfl};

    // Where this fails, the same bytes go through the cache.
    let _ = fcntl_setfl(file, if is_direct { OFlags::DIRECT } else { OFlags::empty() });
}

#[cfg(not(target_os = "linux"))]
fn set_direct(_file: &File, _is_direct: bool) {}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::{CHUNK, DirectFile};

    #[test]
    fn it_holds_just_what_was_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large");
        for lengths in [&[][..], &[CHUNK], &[6, 2 * CHUNK, 6, 300_001]] {
            let mut file = DirectFile::new(std::fs::File::create(&path).unwrap());
            let parts: Vec<_> = lengths.iter().zip(1..).map(|(&length, byte)| vec![byte; length]).collect();
            for part in &parts {
                file.write_all(part).unwrap();
            }
            file.flush().unwrap();
            assert!(std::fs::read(&path).unwrap() == parts.concat(), "{lengths:?}");
        }
    }
}
