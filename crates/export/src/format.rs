//! The formats, and their names.

use std::path::Path;

/// A kind of output.
#[expect(missing_docs, reason = "`description` says what each is")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Webm,
    Mov,
    Gif,
    Apng,
    Png,
    Sheet,
    Wav,
    Y4m,
    Thumbnail,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 10] = [
        Self::Mp4,
        Self::Webm,
        Self::Mov,
        Self::Gif,
        Self::Apng,
        Self::Png,
        Self::Sheet,
        Self::Wav,
        Self::Y4m,
        Self::Thumbnail,
    ];

    /// The format that has this name or this extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_called =
            |format: &Self| [format.name(), format.extension()].iter().any(|it| it.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(is_called)
    }

    /// The format that a file's ending asks for.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::from_name(path.extension()?.to_str()?)
    }

    pub(crate) fn needs_ffmpeg(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm | Self::Mov)
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sheet => "sheet",
            Self::Thumbnail => "thumbnail",
            _ => self.extension(),
        }
    }

    /// The ending of its files, without the dot.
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

    /// What it is, in a line.
    pub fn description(self) -> &'static str {
        match self {
            Self::Mp4 => "H.264 and AAC, through ffmpeg",
            Self::Webm => "VP9 and Opus, through ffmpeg",
            Self::Mov => "ProRes and PCM, through ffmpeg",
            Self::Gif => "Animated GIF",
            Self::Apng => "Animated PNG",
            Self::Png => "A PNG for each tick, whose number follows the name or replaces a %d in it",
            Self::Sheet => "A trimmed sprite sheet: NAME.png, and its atlas NAME.json",
            Self::Wav => "The sound alone",
            Self::Y4m => "Uncompressed video without sound",
            Self::Thumbnail => "One PNG of a frame that has something to show",
        }
    }
}
