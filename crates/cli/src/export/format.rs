//! The formats, and their names.

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::terminal::Misuse;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// H.264 and AAC, through ffmpeg
    Mp4,
    /// VP9 and Opus, through ffmpeg
    Webm,
    /// ProRes and PCM, through ffmpeg
    Mov,
    /// Animated GIF
    Gif,
    /// Animated PNG
    Apng,
    /// A PNG for each tick, whose number follows the name or replaces a %d in it
    Png,
    /// A trimmed sprite sheet: NAME.png, and its atlas NAME.json
    #[value(alias = "json")]
    Sheet,
    /// The sound alone
    Wav,
    /// Uncompressed video without sound
    Y4m,
    /// One PNG of a frame that has something to show
    Thumbnail,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Y4m);
        }
        let named = path.extension().and_then(|ending| Self::from_str(ending.to_str()?, true).ok());
        named.with_context(|| {
            Misuse(format!(
                "{} does not end in .mp4, .webm, .mov, .gif, .apng, .png, .json, .wav or .y4m",
                path.display()
            ))
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Webm => "webm",
            Self::Mov => "mov",
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::Png | Self::Thumbnail => "png",
            Self::Sheet => "json",
            Self::Wav => "wav",
            Self::Y4m => "y4m",
        }
    }

    /// Refuses at once what could never be written.
    pub fn check(self, transparent: bool) -> Result<()> {
        if transparent && matches!(self, Self::Mp4 | Self::Y4m) {
            let advice = "use .webm, .mov, .apng or .png";
            return Err(Misuse(format!(".{} files cannot be transparent: {advice}", self.extension())).into());
        }
        if matches!(self, Self::Mp4 | Self::Webm | Self::Mov) { super::encode::check_ffmpeg() } else { Ok(()) }
    }
}
