//! The eight bytes at the start of a file, and the compression behind them.

use std::io::Write;

use acetate_scene::{LimitError, Limits};
use bytes::Bytes;
use lzma_rs::decompress::{Options, Stream, UnpackedSize};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};

use crate::LoadError;

pub(crate) const PREFIX_BYTES: u32 = 8;

/// The kind of file that a library came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// An uncompressed SWF (FWS), or Scaleform's GFX.
    Plain,
    /// A SWF packed with zlib (CWS), or Scaleform's CFX.
    Zlib,
    /// A SWF packed with LZMA (ZWS).
    Lzma,
    /// A loose JPEG, PNG or GIF.
    Image,
    /// An FLV or MP4.
    Video,
}

pub(crate) struct Unpacked {
    pub container: Container,
    pub version: u8,
    pub declared_bytes: u32,
    /// What follows the prefix, as far as it could be unpacked.
    pub body: Bytes,
    pub has_wrong_checksum: bool,
}

pub(crate) fn unpack(file: &Bytes, limits: &Limits) -> Result<Unpacked, LoadError> {
    let container = match file.get(..3) {
        Some(b"FWS" | b"GFX") => Container::Plain,
        Some(b"CWS" | b"CFX") => Container::Zlib,
        Some(b"ZWS") => Container::Lzma,
        _ if file.is_empty() => return Err(LoadError::Empty),
        _ => return Err(LoadError::NotSwf(crate::error::describe(file))),
    };
    let (&[_, _, _, version, length @ ..], packed) =
        file.split_first_chunk::<8>().ok_or(LoadError::Header("cut off inside its header"))?;
    let declared_bytes = u32::from_le_bytes(length);
    if version == 0 {
        return Err(LoadError::Header("damaged: it declares version 0"));
    }
    // Flash never reads past the declared length, which makes that a cap on bombs too.
    let declared =
        declared_bytes.checked_sub(PREFIX_BYTES).ok_or(LoadError::Header("damaged: it declares no length"))?;
    let length = if container == Container::Plain { packed.len().min(declared as usize) } else { declared as usize };
    LimitError::check("unpacked bytes", length as u64, limits.unpacked_bytes)?;
    let mut has_wrong_checksum = false;
    let body = match container {
        Container::Zlib => {
            let (bytes, ending) = inflate_until_damage(packed, length);
            has_wrong_checksum = ending == TINFLStatus::Adler32Mismatch;
            bytes.into()
        }
        Container::Lzma => unpack_lzma(packed, length).into(),
        _ => file.slice_ref(&packed[..length]),
    };
    Ok(Unpacked { container, version, declared_bytes, body, has_wrong_checksum })
}

/// Up to `length` bytes of a zlib stream: as many as come before any damage.
pub(crate) fn inflate(packed: &[u8], length: usize) -> Vec<u8> {
    inflate_until_damage(packed, length).0
}

/// Also says why it ended. flate2's readers would drop the last 32 KiB before the damage.
fn inflate_until_damage(mut packed: &[u8], length: usize) -> (Vec<u8>, TINFLStatus) {
    const FLAGS: u32 =
        inflate_flags::TINFL_FLAG_PARSE_ZLIB_HEADER | inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let mut state = Box::<DecompressorOxide>::default();
    // The length may be a lie, so the buffer grows with what is really there.
    let mut bytes = vec![0; length.min(packed.len().saturating_mul(4).max(1024))];
    let mut filled = 0;
    loop {
        let (status, read, written) = decompress(&mut state, packed, &mut bytes, filled, FLAGS);
        packed = packed.get(read..).unwrap_or_default();
        filled += written;
        if status != TINFLStatus::HasMoreOutput || bytes.len() == length {
            bytes.truncate(filled);
            return (bytes, status);
        }
        bytes.resize(length.min(bytes.len().saturating_mul(2)), 0);
    }
}

fn unpack_lzma(packed: &[u8], length: usize) -> Vec<u8> {
    let unpacked_size = UnpackedSize::UseProvided(Some(length as u64));
    let options = Options { unpacked_size, allow_incomplete: true, memlimit: None };
    let mut bytes = Vec::new();
    let mut stream = Stream::new_with_options(&options, &mut bytes);
    // The first four bytes repeat the packed length. Once it has `length` bytes the stream takes no more.
    let _ = stream.write_all(packed.get(4..).unwrap_or_default());
    if let Err(error) = stream.finish() {
        log::debug!("LZMA data ends early: {error}");
    }
    bytes.truncate(length);
    bytes
}
