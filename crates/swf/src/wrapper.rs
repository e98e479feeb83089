//! Movies inside other files: projectors, and gzip as a web server sends it.

use std::io::Read;

use acetate_scene::{LimitError, Limits};
use bytes::Bytes;

const GZIP: &[u8] = b"\x1f\x8b";
const PROGRAMS: [&[u8]; 2] = [b"MZ", b"\x7fELF"];
/// Stands between a projector's movie and its length.
const PROJECTOR_MARK: [u8; 4] = 0xfa12_3456_u32.to_le_bytes();

/// The movie that a file wraps, or else the file itself.
pub(crate) fn unwrap(file: Bytes, limits: &Limits) -> Result<Bytes, LimitError> {
    let inner = if file.starts_with(GZIP) {
        gunzip(&file, limits)?
    } else {
        projected_movie(&file).map(|movie| file.slice_ref(movie))
    };
    Ok(inner.unwrap_or(file))
}

fn is_movie(bytes: &[u8]) -> bool {
    matches!(bytes.get(..3), Some(b"FWS" | b"CWS" | b"ZWS" | b"GFX" | b"CFX"))
}

fn gunzip(file: &[u8], limits: &Limits) -> Result<Option<Bytes>, LimitError> {
    let mut decoder = flate2::bufread::GzDecoder::new(file).take(limits.unpacked_bytes.saturating_add(1));
    let mut bytes = vec![0; 3];
    if decoder.read_exact(&mut bytes).is_err() || !is_movie(&bytes) {
        return Ok(None);
    }
    if let Err(error) = decoder.read_to_end(&mut bytes) {
        log::debug!("gzip data ends early: {error}");
    }
    LimitError::check("unpacked bytes", bytes.len() as u64, limits.unpacked_bytes)?;
    Ok(Some(bytes.into()))
}

/// The movie in a Flash projector, if the file is one.
///
/// On Windows the mark and the length follow the movie, and a signature may follow them. On Linux the length
/// and the mark come first. The player's own code holds the mark too.
pub fn projected_movie(file: &[u8]) -> Option<&[u8]> {
    if !PROGRAMS.iter().any(|signature| file.starts_with(signature)) {
        return None;
    }
    let movie_at_mark = |mark: usize| {
        let before = &file[..mark];
        let after = &file[mark + PROJECTOR_MARK.len()..];
        let length = u32::from_le_bytes(*after.first_chunk()?) as usize;
        let preceding = before.len().checked_sub(length).map(|start| &before[start..]);
        preceding.into_iter().chain([after]).find(|movie| is_movie(movie))
    };
    let marks = file.windows(PROJECTOR_MARK.len()).enumerate().filter(|(_, bytes)| *bytes == PROJECTOR_MARK);
    marks.rev().find_map(|(mark, _)| movie_at_mark(mark))
}
