//! Animated PNG. Each frame after the first holds only the rectangle that changed.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Encoder, Reel};
use crate::output::Draft;
use crate::picture::{Picture, append_straight};

pub struct Apng {
    writer: png::Writer<BufWriter<File>>,
    draft: Draft,
    has_alpha: bool,
    previous: Option<Picture>,
}

impl Apng {
    pub fn new(reel: &Reel, path: &Path) -> Result<Self> {
        let draft = Draft::new(path)?;
        let mut encoder = png::Encoder::new(draft.open()?, reel.width, reel.height);
        encoder.set_color(if reel.transparent { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_compression(png::Compression::Balanced);
        let frames = reel.ticks.end() - reel.ticks.start() + 1;
        encoder.set_animated(frames.try_into().context("too many frames for an APNG")?, 0)?;
        encoder.set_frame_delay(reel.rate.1.try_into()?, reel.rate.0.try_into()?)?;
        encoder.set_blend_op(png::BlendOp::Source)?;
        Ok(Self { writer: encoder.write_header()?, draft, has_alpha: reel.transparent, previous: None })
    }
}

impl Encoder for Apng {
    fn add(&mut self, picture: &Picture) -> Result<()> {
        let rect = picture.changes_since(self.previous.as_ref());
        let mut samples = Vec::new();
        picture.rows_in(rect).for_each(|row| append_straight(row, self.has_alpha, &mut samples));
        // The position and the size are each checked against the other as it stands.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(rect.width(), rect.height())?;
        self.writer.set_frame_position(rect.left as u32, rect.top as u32)?;
        self.writer.write_image_data(&samples)?;
        picture.keep_in(&mut self.previous);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<Draft>> {
        self.writer.finish()?;
        Ok(vec![self.draft])
    }
}
