//! Animated PNG. Each frame after the first holds only the rectangle that changed.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use acetate::PixelRect;
use acetate_playback::{PendingFile, Pixmap, straight};
use anyhow::{Context, Result};
use png::chunk;

use super::{Encoder, VideoSpec, Writer};
use crate::damage::Damage;

pub struct ApngEncoder {
    has_alpha: bool,
    previous: Option<Pixmap>,
}

pub struct Patch {
    rect: PixelRect,
    pixels: Vec<[u8; 4]>,
    has_alpha: bool,
}

pub struct CompressedPatch {
    rect: PixelRect,
    zlib: Vec<u8>,
}

pub struct ApngWriter {
    writer: png::Writer<BufWriter<File>>,
    pending: PendingFile,
    /// In seconds, as a numerator and a denominator.
    delay: [u16; 2],
    /// Counts the chunks of the animation.
    sequence_number: u32,
}

fn color_type(has_alpha: bool) -> png::ColorType {
    if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb }
}

pub fn start(spec: &VideoSpec, path: &Path) -> Result<(ApngEncoder, ApngWriter)> {
    let pending = PendingFile::new(path)?;
    let mut encoder = png::Encoder::new(pending.open()?, spec.width, spec.height);
    encoder.set_color(color_type(spec.transparent));
    // Each frame takes two sequence numbers.
    let frames = i32::try_from(spec.schedule.frame_count()).context("too many frames for an APNG")?;
    encoder.set_animated(frames as u32, 0)?;
    let rate = spec.schedule.rate;
    let excess = rate.frames.div_ceil(u16::MAX.into());
    let delay = [(rate.seconds / excess).try_into()?, (rate.frames / excess).try_into()?];
    let writer = ApngWriter { writer: encoder.write_header()?, pending, delay, sequence_number: 0 };
    Ok((ApngEncoder { has_alpha: spec.transparent, previous: None }, writer))
}

impl Encoder for ApngEncoder {
    type Job = Patch;
    type Packet = CompressedPatch;

    fn capture(&mut self, picture: &Pixmap, damage: &Damage) -> Patch {
        let mut rect = PixelRect::new(0, 0, 1, 1);
        if !damage.is_empty() {
            rect = picture.changes_since(self.previous.as_ref());
            picture.keep_in(&mut self.previous);
        }
        Patch { rect, pixels: picture.rows_in(rect).collect::<Vec<_>>().concat(), has_alpha: self.has_alpha }
    }

    /// The `png` crate compresses only as it writes a file, so each patch is made a PNG of its own.
    fn compress(Patch { rect, pixels, has_alpha }: Patch) -> Result<CompressedPatch> {
        let samples = into_samples(pixels, has_alpha);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, rect.width(), rect.height());
        encoder.set_color(color_type(has_alpha));
        encoder.set_compression(png::Compression::Balanced);
        encoder.write_header()?.write_image_data(&samples)?;
        Ok(CompressedPatch { rect, zlib: image_data(&file).context("a frame was not compressed")? })
    }
}

/// RGB, or RGBA that is not premultiplied, in the pixels' own memory.
fn into_samples(mut pixels: Vec<[u8; 4]>, has_alpha: bool) -> Vec<u8> {
    if has_alpha {
        for pixel in &mut pixels {
            *pixel = straight(*pixel);
        }
        return pixels.into_flattened();
    }
    let count = pixels.len();
    let mut samples = pixels.into_flattened();
    for index in 0..count {
        samples.copy_within(4 * index..4 * index + 3, 3 * index);
    }
    samples.truncate(3 * count);
    samples
}

/// What the IDAT chunks of a PNG hold.
fn image_data(file: &[u8]) -> Option<Vec<u8>> {
    const SIGNATURE_BYTES: usize = 8;
    const CHECKSUM_BYTES: usize = 4;
    let mut zlib = Vec::new();
    let mut chunks = file.get(SIGNATURE_BYTES..)?;
    while let Some((length, rest)) = chunks.split_first_chunk() {
        let (name, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if *name == chunk::IDAT.0 {
            zlib.extend_from_slice(data);
        }
        chunks = rest.get(CHECKSUM_BYTES..)?;
    }
    Some(zlib)
}

impl ApngWriter {
    fn write_numbered(&mut self, name: chunk::ChunkType, data: &[u8]) -> Result<()> {
        self.writer.write_chunk(name, &[&self.sequence_number.to_be_bytes(), data].concat())?;
        self.sequence_number += 1;
        Ok(())
    }
}

impl Writer for ApngWriter {
    type Packet = CompressedPatch;

    fn write(&mut self, CompressedPatch { rect, zlib }: CompressedPatch) -> Result<()> {
        let is_first = self.sequence_number == 0;
        let place = [rect.width(), rect.height(), rect.left as u32, rect.top as u32].map(u32::to_be_bytes);
        let delay = self.delay.map(u16::to_be_bytes);
        let operations = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
        self.write_numbered(chunk::fcTL, &[place.as_flattened(), delay.as_flattened(), &operations].concat())?;
        if is_first {
            Ok(self.writer.write_chunk(chunk::IDAT, &zlib)?)
        } else {
            self.write_numbered(chunk::fdAT, &zlib)
        }
    }

    fn finish(self) -> Result<Vec<PendingFile>> {
        self.writer.finish()?;
        Ok(vec![self.pending])
    }
}
