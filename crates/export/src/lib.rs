//! Writes movies as video, GIF, APNG, PNGs, sprite sheets, thumbnails and sound. Internal to
//! Acetate: use `acetate export`.
//!
//! [`export_file`] exports one movie, and a [`FolderExport`] all in a folder. An output appears
//! whole or not at all. What it lacks is said through [`log`], and the `cancel` of the playback
//! options is asked before every tick.

mod damage;
mod encode;
mod file;
mod folder;
mod format;
mod painter;
mod schedule;
mod sheet;
#[cfg(test)]
mod tests;
mod thumbnail;
mod unfinished;
mod verdict;

use acetate_playback::span::Position;
pub use file::{Destination, export_file};
pub use folder::{Assignment, FolderExport, FolderOptions, Outcome, Task};
pub use format::Format;
pub use schedule::FrameRate;
pub use verdict::Verdict;

/// What is exported of a movie, and as what.
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// The kind of output.
    pub format: Format,
    /// Where the output starts; by default, at the first tick.
    pub from: Option<Position>,
    /// Where it ends; by default, at the last frame or the end of the first loop.
    pub to: Option<Position>,
    /// Exports from this label up to the next, in place of `from` and `to`.
    pub label: Option<String>,
    /// The frames in a second; by default, one for each tick.
    pub frame_rate: Option<FrameRate>,
    /// From 1 to 100, for the formats that ffmpeg writes.
    pub video_quality: Option<u8>,
    /// Leaves the sound out of a video.
    pub no_sound: bool,
    /// The most pixels that a page of a sprite sheet has on a side.
    pub sheet_side: Option<u32>,
    /// Enlarges the picture to hold the art that lies off the stage.
    pub off_stage: bool,
    /// How the movie is played and drawn.
    pub playback: acetate_playback::Options,
}

impl ExportOptions {
    /// The whole animation, as it plays by default.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            from: None,
            to: None,
            label: None,
            frame_rate: None,
            video_quality: None,
            no_sound: false,
            sheet_side: None,
            off_stage: false,
            playback: acetate_playback::Options::default(),
        }
    }

    /// Refuses at once what could never be written.
    fn check(&self) -> anyhow::Result<()> {
        if self.playback.transparent && matches!(self.format, Format::Mp4 | Format::Y4m) {
            return Err(OptionsError::Opaque(self.format).into());
        }
        let has_frames = !matches!(self.format, Format::Wav | Format::Thumbnail);
        for (is_idle, flag) in [
            (self.frame_rate.is_some() && !has_frames, "--fps"),
            (self.video_quality.is_some() && !self.format.needs_ffmpeg(), "--video-quality"),
            (self.no_sound && self.format == Format::Wav, "--no-sound"),
            (self.sheet_side.is_some() && self.format != Format::Sheet, "--max-sheet-size"),
        ] {
            anyhow::ensure!(!is_idle, OptionsError::Inapplicable(flag, self.format));
        }
        if self.format.needs_ffmpeg() {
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
    /// The format has no use for this flag.
    #[error("{0} does not apply to the format {name}", name = .1.name())]
    Inapplicable(&'static str, Format),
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
