//! Animated PNG. Each frame after the first holds only the rectangle that changed.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use acetate_playback::{PendingFile, Pixmap, append_straight};
use anyhow::{Context, Result};

use super::{Encoder, VideoSpec};

pub struct Apng {
    writer: png::Writer<BufWriter<File>>,
    pending: PendingFile,
    has_alpha: bool,
    previous: Option<Pixmap>,
}

impl Apng {
    pub fn new(spec: &VideoSpec, path: &Path) -> Result<Self> {
        let pending = PendingFile::new(path)?;
        let mut encoder = png::Encoder::new(pending.open()?, spec.width, spec.height);
        encoder.set_color(if spec.transparent { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_compression(png::Compression::Balanced);
        let frames = spec.schedule.frame_count();
        encoder.set_animated(frames.try_into().context("too many frames for an APNG")?, 0)?;
        let rate = spec.schedule.rate;
        // The delay is a fraction of 16-bit numbers.
        let excess = rate.frames.div_ceil(u16::MAX.into());
        encoder.set_frame_delay((rate.seconds / excess).try_into()?, (rate.frames / excess).try_into()?)?;
        encoder.set_blend_op(png::BlendOp::Source)?;
        Ok(Self { writer: encoder.write_header()?, pending, has_alpha: spec.transparent, previous: None })
    }
}

impl Encoder for Apng {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let rect = picture.changes_since(self.previous.as_ref());
        let mut samples = Vec::new();
        for row in picture.rows_in(rect) {
            append_straight(row, self.has_alpha, &mut samples);
        }
        // The position and the size are each checked against the other as it stands.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(rect.width(), rect.height())?;
        self.writer.set_frame_position(rect.left as u32, rect.top as u32)?;
        self.writer.write_image_data(&samples)?;
        picture.keep_in(&mut self.previous);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<PendingFile>> {
        self.writer.finish()?;
        Ok(vec![self.pending])
    }
}
