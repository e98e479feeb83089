//! YUV4MPEG2, for piping to an encoder. The format cannot name its matrix, and readers assume
//! BT.601, so that is what is written: in video range, with all the chroma.

use std::io::Write;
use std::path::Path;

use acetate_playback::{PendingFile, Pixmap};
use anyhow::Result;

use super::{Encoder, VideoSpec};
use crate::FrameRate;

/// For Y, Cb and Cr: the factors on red, green and blue in 65,536ths, and the offset.
const PLANES: [([i32; 3], i32); 3] =
    [([16829, 33039, 6416], 16), ([-9714, -19070, 28784], 128), ([28784, -24103, -4681], 128)];

pub struct Y4m {
    out: Box<dyn Write + Send>,
    pending: Option<PendingFile>,
    frame: Vec<u8>,
}

impl Y4m {
    pub fn new(spec: &VideoSpec, path: &Path) -> Result<Self> {
        let pending = PendingFile::new(path)?;
        let encoder = Self::streaming(spec, Box::new(pending.open()?))?;
        Ok(Self { pending: Some(pending), ..encoder })
    }

    pub fn streaming(spec: &VideoSpec, mut out: Box<dyn Write + Send>) -> Result<Self> {
        let VideoSpec { width, height, .. } = spec;
        let FrameRate { frames, seconds } = spec.schedule.rate;
        writeln!(out, "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C444 XCOLORRANGE=LIMITED")?;
        Ok(Self { out, pending: None, frame: Vec::new() })
    }
}

impl Encoder for Y4m {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        b"FRAME\n"[..].clone_into(&mut self.frame);
        for ([red, green, blue], offset) in PLANES {
            self.frame.extend(picture.pixels.iter().map(|pixel| {
                let [r, g, b, _] = pixel.map(i32::from);
                (((red * r + green * g + blue * b + 32768) >> 16) + offset) as u8
            }));
        }
        Ok(self.out.write_all(&self.frame)?)
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<PendingFile>> {
        self.out.flush()?;
        Ok(self.pending.into_iter().collect())
    }
}
