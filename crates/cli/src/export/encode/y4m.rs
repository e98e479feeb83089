//! YUV4MPEG2, for piping to an encoder. The format cannot name its matrix, and readers assume
//! BT.601, so that is what is written: in video range, with all the chroma.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::{Encoder, Reel};
use crate::output::Draft;
use crate::picture::Picture;

/// For Y, Cb and Cr: the factors on red, green and blue in 65,536ths, and the offset.
const PLANES: [([i32; 3], i32); 3] =
    [([16829, 33039, 6416], 16), ([-9714, -19070, 28784], 128), ([28784, -24103, -4681], 128)];

pub struct Y4m {
    out: Box<dyn Write + Send>,
    draft: Option<Draft>,
    frame: Vec<u8>,
}

impl Y4m {
    pub fn new(reel: &Reel, path: &Path) -> Result<Self> {
        let draft = (path.as_os_str() != "-").then(|| Draft::new(path)).transpose()?;
        let mut out: Box<dyn Write + Send> = match &draft {
            Some(draft) => Box::new(draft.open()?),
            None => Box::new(std::io::stdout()),
        };
        let Reel { width, height, rate: (frames, seconds), .. } = reel;
        writeln!(out, "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C444 XCOLORRANGE=LIMITED")?;
        Ok(Self { out, draft, frame: Vec::new() })
    }
}

impl Encoder for Y4m {
    fn add(&mut self, picture: &Picture) -> Result<()> {
        b"FRAME\n"[..].clone_into(&mut self.frame);
        for ([red, green, blue], offset) in PLANES {
            self.frame.extend(picture.pixels.iter().map(|pixel| {
                let [r, g, b, _] = pixel.map(i32::from);
                (((red * r + green * g + blue * b + 32768) >> 16) + offset) as u8
            }));
        }
        Ok(self.out.write_all(&self.frame)?)
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<Draft>> {
        self.out.flush()?;
        Ok(self.draft.into_iter().collect())
    }
}
