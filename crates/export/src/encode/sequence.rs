//! A PNG for each frame.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use acetate_playback::{PendingFile, Pixmap};
use anyhow::{Context, Result};

use super::{Encoder, VideoSpec};

/// Enough for the longest timeline, so that names sort alike whatever range was exported.
pub const DIGITS: usize = 5;

pub struct Sequence {
    before: PathBuf,
    digits: usize,
    after: OsString,
    number: u64,
    files: Vec<PendingFile>,
}

/// Splits a name around its last `%d` or `%04d`. The escapes of a name from the web, as in `My%20dog`, are not that.
fn split_pattern(name: &str) -> Option<(&str, usize, &str)> {
    name.rmatch_indices('%').find_map(|(index, _)| {
        let (digits, after) = name[index + 1..].split_once('d')?;
        let ends_word = !after.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        let width = match *digits.as_bytes() {
            [] if ends_word => 0,
            [b'1'..=b'9'] if ends_word => digits.parse().ok()?,
            [b'0', b'1'..=b'9'] | [b'0', b'1'..=b'9', b'0'..=b'9'] => digits.parse().ok()?,
            _ => return None,
        };
        Some((&name[..index], width, after))
    })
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
        Ok(Self { before, digits, after, number: *spec.schedule.numbers().start(), files: Vec::new() })
    }
}

impl Encoder for Sequence {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let mut path = self.before.clone().into_os_string();
        path.push(format!("{:01$}", self.number, self.digits));
        path.push(&self.after);
        self.files.push(PendingFile::written(path.as_ref(), |file| picture.write_png(file, png::Compression::Fast))?);
        self.number += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<PendingFile>> {
        Ok(self.files)
    }
}

#[cfg(test)]
mod tests {
    use super::split_pattern;

    #[test]
    fn only_a_placeholder_is_a_pattern() {
        assert_eq!(split_pattern("My%20dog-%03d.png"), Some(("My%20dog-", 3, ".png")));
        assert_eq!(split_pattern("%d%20dog.png"), Some(("", 0, "%20dog.png")));
        assert_eq!(split_pattern("f%4d.png"), Some(("f", 4, ".png")));
        for name in ["My%20dog.png", "100%done.png", "%d0%b0.png", "a%+4d.png"] {
            assert_eq!(split_pattern(name), None, "{name}");
        }
    }
}
