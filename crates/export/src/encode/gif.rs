//! Animated GIF. Each frame holds only the pixels that changed, with a palette of their own, so
//! that what stands still never flickers.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use acetate_playback::{PendingFile, Pixmap, straight};
use anyhow::Result;

use super::{Encoder, VideoSpec, palette};

/// Browsers slow a frame shorter than this many hundredths of a second down to ten.
const SHORTEST_DELAY: u64 = 2;
/// A GIF's pixel is either there or not.
const LEAST_ALPHA: u8 = 128;

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    pending: PendingFile,
    spec: VideoSpec,
    frames: u64,
    hundredths: u64,
    /// The last frame written. A transparent GIF keeps none: it clears each frame to take pixels away.
    previous: Option<Pixmap>,
}

impl Gif {
    pub fn new(spec: &VideoSpec, path: &Path) -> Result<Self> {
        let pending = PendingFile::new(path)?;
        let mut encoder = gif::Encoder::new(pending.open()?, spec.width.try_into()?, spec.height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, pending, spec: spec.clone(), frames: 0, hundredths: 0, previous: None })
    }
}

impl Encoder for Gif {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        self.frames += 1;
        let delay =
            ((self.spec.schedule.rate.duration_of(self.frames) * 100.0).round() as u64).saturating_sub(self.hundredths);
        if delay < SHORTEST_DELAY && self.frames > 1 {
            return Ok(());
        }
        let delay = delay.clamp(SHORTEST_DELAY, u16::MAX.into());
        self.hundredths += delay;

        let rect = picture.changes_since(self.previous.as_ref());
        let mut before = self.previous.iter().flat_map(|previous| previous.rows_in(rect).flatten());
        let color = move |pixel: &[u8; 4]| {
            let [r, g, b, alpha] = straight(*pixel);
            (before.next() != Some(pixel) && alpha >= LEAST_ALPHA).then_some([r, g, b])
        };
        let colors: Vec<_> = picture.rows_in(rect).flatten().map(color).collect();
        let (palette, indices) = palette::quantize(&colors);
        self.encoder.write_frame(&gif::Frame {
            delay: delay as u16,
            dispose: if self.spec.transparent { gif::DisposalMethod::Background } else { gif::DisposalMethod::Keep },
            transparent: Some(palette::NO_COLOR),
            left: rect.left as u16,
            top: rect.top as u16,
            width: rect.width() as u16,
            height: rect.height() as u16,
            palette: Some(palette.into_flattened()),
            buffer: indices.into(),
            ..gif::Frame::default()
        })?;
        if !self.spec.transparent {
            picture.keep_in(&mut self.previous);
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<PendingFile>> {
        self.encoder.into_inner()?.flush()?;
        Ok(vec![self.pending])
    }
}
