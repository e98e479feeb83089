//! Rendered frames, and PNG files of them.

use std::io::Write;
use std::path::Path;

use acetate::{Canvas, Color, Limits, PixelRect};
use anyhow::Result;

use crate::PendingFile;

/// Rows of premultiplied RGBA pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pixmap {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// From the top left, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Pixmap {
    /// A transparent picture, if its size is within the limits.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Limits::default().check_stage(width, height)?;
        Ok(Self { width, height, pixels: vec![[0; 4]; width as usize * height as usize] })
    }

    /// What a renderer draws into.
    pub fn canvas(&mut self) -> Result<Canvas<'_>> {
        Ok(Canvas::new(self.pixels.as_flattened_mut(), self.width, self.height)?)
    }

    /// From the top down.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixels.chunks_exact(self.width as usize)
    }

    /// The rectangle that it covers.
    pub fn rect(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The parts of the rows that lie in `rect`, which lies in the picture.
    pub fn rows_in(&self, rect: PixelRect) -> impl Iterator<Item = &[[u8; 4]]> {
        let rows = self.rows().skip(rect.top as usize).take(rect.height() as usize);
        rows.map(move |row| &row[rect.left as usize..rect.right as usize])
    }

    /// The least rectangle that holds every pixel in which it differs from these rows.
    pub fn differences<'a>(&self, other: impl Iterator<Item = &'a [[u8; 4]]>) -> Option<PixelRect> {
        let changed = self.rows().zip(other).zip(0..).filter(|((ours, theirs), _)| ours != theirs);
        let spans = changed.filter_map(|((ours, theirs), y)| {
            let differs = || ours.iter().zip(theirs).map(|(ours, theirs)| ours != theirs);
            Some(PixelRect::new(differs().position(|d| d)? as i32, y, differs().rposition(|d| d)? as i32 + 1, y + 1))
        });
        spans.reduce(|all, span| all.union(span))
    }

    /// What has changed since the picture before, if there was one. It holds at least one pixel.
    pub fn changes_since(&self, previous: Option<&Self>) -> PixelRect {
        let changes = previous.map_or(Some(self.rect()), |previous| self.differences(previous.rows()));
        changes.unwrap_or(PixelRect::new(0, 0, 1, 1))
    }

    /// Puts a copy in `slot`, reusing the memory of a picture of the same size there.
    pub fn keep_in(&self, slot: &mut Option<Self>) {
        match slot {
            Some(kept) => kept.pixels.copy_from_slice(&self.pixels),
            None => *slot = Some(self.clone()),
        }
    }

    /// Writes a PNG, which has an alpha channel only if it needs one.
    pub fn write_png(&self, out: impl Write, compression: png::Compression) -> Result<()> {
        let has_alpha = self.pixels.iter().any(|pixel| pixel[3] < 255);
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_compression(compression);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let mut samples = Vec::new();
        for row in self.rows() {
            samples.clear();
            append_straight(row, has_alpha, &mut samples);
            stream.write_all(&samples)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: &Path) -> Result<()> {
        PendingFile::written(path, |file| self.write_png(file, png::Compression::Balanced))?.commit()
    }
}

/// Appends pixels as files hold them: RGB, or RGBA that is not premultiplied.
pub fn append_straight(pixels: &[[u8; 4]], has_alpha: bool, samples: &mut Vec<u8>) {
    match has_alpha {
        true => samples.extend(pixels.iter().flat_map(|&pixel| straight(pixel))),
        false => samples.extend(pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b])),
    }
}

/// A premultiplied pixel with its colours divided by its alpha.
#[inline]
pub fn straight(pixel: [u8; 4]) -> [u8; 4] {
    if matches!(pixel[3], 0 | 255) { pixel } else { Color::from_premultiplied(pixel).into() }
}
