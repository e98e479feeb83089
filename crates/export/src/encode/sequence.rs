//! A PNG for each tick.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use acetate_playback::{PendingFile, Pixmap};
use anyhow::{Context, Result};

use super::{Encoder, VideoSpec};

/// Enough for the longest timeline, so that names sort alike whatever range was exported.
pub(super) const DIGITS: usize = 5;

pub struct Sequence {
    before: PathBuf,
    digits: usize,
    after: OsString,
    tick: u64,
    files: Vec<PendingFile>,
}

/// Splits a name around `%d` or `%04d`.
fn split_pattern(name: &str) -> Option<(&str, usize, &str)> {
    let (before, rest) = name.rsplit_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    Some((before, if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() }, after))
}

impl Sequence {
    pub fn new(spec: &VideoSpec, path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let (before, digits, after) = match path.file_name().and_then(|name| split_pattern(name.to_str()?)) {
            Some((before, digits, after)) => (folder.join(before), digits, after.into()),
            None => {
                let mut before = path.with_extension("");
                before.as_mut_os_string().push("-");
                (before, DIGITS, ".png".into())
            }
        };
        Ok(Self { before, digits, after, tick: *spec.ticks.start(), files: Vec::new() })
    }
}

impl Encoder for Sequence {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let mut path = self.before.clone().into_os_string();
        path.push(format!("{:01$}", self.tick, self.digits));
        path.push(&self.after);
        self.files.push(PendingFile::written(path.as_ref(), |file| picture.write_png(file, png::Compression::Fast))?);
        self.tick += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<PendingFile>> {
        Ok(self.files)
    }
}
