//! Writes movies as video, GIF, APNG, PNGs, sprite sheets, thumbnails and sound. Internal to
//! Acetate: use `acetate export`.
//!
//! [`export_file`] exports one movie, and a [`FolderExport`] all in a folder. An output appears
//! whole or not at all. What it lacks is said through [`log`], and the `cancel` of the playback
//! options is asked before every tick.

mod encode;
mod file;
mod folder;
mod format;
#[cfg(test)]
mod tests;
mod thumbnail;
mod verdict;

use acetate_playback::span::Position;
pub use file::{Destination, export_file};
pub use folder::{Assignment, FolderExport, FolderOptions, Task};
pub use format::Format;
pub use verdict::Verdict;

/// What is exported of a movie, and as what.
#[derive(Clone)]
pub struct ExportOptions {
    /// The kind of output.
    pub format: Format,
    /// Where the output starts; by default, at the first tick.
    pub from: Option<Position>,
    /// Where it ends; by default, at the last frame or the end of the first loop.
    pub to: Option<Position>,
    /// Enlarges the picture to hold the art that lies off the stage.
    pub off_stage: bool,
    /// How the movie is played and drawn.
    pub playback: acetate_playback::Options,
}

impl ExportOptions {
    /// The whole animation, as it plays by default.
    pub fn new(format: Format) -> Self {
        Self { format, from: None, to: None, off_stage: false, playback: acetate_playback::Options::default() }
    }

    /// Refuses at once what could never be written.
    fn check(&self) -> anyhow::Result<()> {
        if self.playback.transparent && matches!(self.format, Format::Mp4 | Format::Y4m) {
            return Err(OptionsError::Opaque(self.format).into());
        }
        if matches!(self.format, Format::Mp4 | Format::Webm | Format::Mov) {
            encode::check_ffmpeg()?;
        }
        Ok(())
    }
}

/// Options that cannot go together.
#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    /// The format has no alpha.
    #[error(".{} files cannot be transparent: use .webm, .mov, .apng or .png", .0.extension())]
    Opaque(Format),
    /// The format needs a file.
    #[error("only Y4M can be written to a stream")]
    NeedsFile,
}

/// How far the export of a file has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The frames that have been encoded.
    pub done: u64,
    /// The frames in all.
    pub total: u64,
}
