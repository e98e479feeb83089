//! Why bytes are not a movie.

use acetate_scene::LimitError;

use crate::PictureError;

/// Why a file cannot be played at all.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// There are no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is something else, described here.
    #[error("not a SWF file: it seems to be {0}")]
    NotSwf(&'static str),
    /// It starts like a SWF, but has no usable header.
    #[error("the SWF file is {0}")]
    Header(&'static str),
    /// It is a video file that cannot be played, for this reason.
    #[error("the video cannot be played: {0}")]
    Video(String),
    /// It is a picture that cannot be decoded.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// It is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// What a file that is no SWF seems to be, from its first bytes.
pub(crate) fn describe(bytes: &[u8]) -> &'static str {
    const SIGNATURES: &[(&[u8], &str)] = &[
        (b"PK", "a ZIP archive (or a Flash project, .fla)"),
        (b"\xd0\xcf\x11\xe0", "a Flash project (.fla) or an Office document"),
        (b"\x1f\x8b", "gzip data that holds no movie"),
        (b"FLV", "a Flash video (.flv)"),
        (b"MZ", "a Windows program, and none of Adobe's projectors"),
        (b"\x7fELF", "a Linux program, and none of Adobe's projectors"),
        (b"%PDF", "a PDF document"),
        (b"ID3", "an MP3 sound"),
        (b"RIFF", "a WAV, AVI or WebP file"),
        (b"XFIR", "a Director (Shockwave) movie"),
        (b"RIFX", "a Director (Shockwave) movie"),
        (b"version https://git-lfs", "a Git LFS pointer, whose file has not been fetched"),
    ];
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return kind;
    }
    let (start, _, _) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]);
    let start = start.trim_start().to_ascii_lowercase();
    if ["<!doctype html", "<html", "<head", "<body", "<script"].iter().any(|tag| start.contains(tag)) {
        "a web page (HTML)"
    } else if start.starts_with('<') {
        "XML or HTML"
    } else if bytes.get(4..8) == Some(b"ftyp") {
        "an MP4 or QuickTime video"
    } else if start.chars().all(|letter| !letter.is_control() || letter.is_whitespace()) {
        "text"
    } else {
        "binary data of an unknown kind"
    }
}
