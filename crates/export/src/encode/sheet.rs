//! A sprite sheet, with an atlas in TexturePacker's "JSON (Hash)" layout.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use acetate::{Limits, PixelRect};
use acetate_playback::{PendingFile, Pixmap};
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::sequence::DIGITS;
use super::{Encoder, VideoSpec};

/// The empty pixels around each sprite, so that filtering never mixes two.
const PADDING: u32 = 2;
const ADVICE: &str = "the frames do not fit one sheet: export fewer (--to), or smaller (--scale)";

pub struct Sheet {
    spec: VideoSpec,
    image_path: PathBuf,
    atlas: PendingFile,
    /// The different trimmed pictures, each with its number.
    sprites: HashMap<Pixmap, usize>,
    area: u64,
    /// Each frame's sprite, and where in the frame it was cut from.
    frames: Vec<(usize, PixelRect)>,
}

impl Sheet {
    pub fn new(spec: &VideoSpec, path: &Path) -> Result<Self> {
        let image_path = path.with_extension("png");
        let atlas = PendingFile::new(&path.with_extension("json"))?;
        Ok(Self { spec: spec.clone(), image_path, atlas, sprites: HashMap::new(), area: 0, frames: Vec::new() })
    }

    /// Lays the sprites on shelves, the tallest first. Returns the sheet and their corners.
    fn pack(&self) -> Result<(Pixmap, Vec<(u32, u32)>)> {
        let mut sprites: Vec<_> = self.sprites.iter().collect();
        sprites.sort_by_key(|&(sprite, &number)| (std::cmp::Reverse(sprite.height), number));
        let widest = sprites.iter().map(|(sprite, _)| sprite.width + PADDING).max().unwrap_or(1);
        let room = PADDING + (self.area.isqrt() as u32).next_multiple_of(widest).max(widest);
        let mut corners = vec![(0, 0); sprites.len()];
        let mut x = PADDING;
        let mut y = PADDING;
        let mut width = 0;
        let mut height = 0;
        for &(sprite, &number) in &sprites {
            if x + sprite.width + PADDING > room {
                (x, y) = (PADDING, height);
            }
            corners[number] = (x, y);
            x += sprite.width + PADDING;
            (width, height) = (width.max(x), height.max(y + sprite.height + PADDING));
        }
        let mut sheet = Pixmap::new(width, height).context(ADVICE)?;
        for (sprite, &number) in sprites {
            let (x, y) = corners[number];
            for (row, y) in sprite.rows().zip(y..) {
                sheet.pixels[(y * width + x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Ok((sheet, corners))
    }

    fn describe(&self, sheet: &Pixmap, corners: &[(u32, u32)]) -> Value {
        let stem = self.image_path.file_stem().unwrap_or_default().to_string_lossy();
        let names: Vec<_> = self.spec.ticks.clone().map(|tick| format!("{stem}-{tick:0DIGITS$}.png")).collect();
        let frame = |&(number, cut): &(usize, PixelRect)| {
            let (x, y) = corners[number];
            let w = cut.width();
            let h = cut.height();
            json!({
                "frame": { "x": x, "y": y, "w": w, "h": h },
                "rotated": false,
                "trimmed": (w, h) != (self.spec.width, self.spec.height),
                "spriteSourceSize": { "x": cut.left, "y": cut.top, "w": w, "h": h },
                "sourceSize": { "w": self.spec.width, "h": self.spec.height },
                "duration": (self.spec.seconds(1) * 1000.0).round() as u64,
            })
        };
        json!({
            "frames": names.iter().cloned().zip(self.frames.iter().map(frame)).collect::<Map<_, _>>(),
            "animations": { stem: names },
            "meta": {
                "app": "acetate",
                "version": "1.0",
                "image": self.image_path.file_name().unwrap_or_default().to_string_lossy(),
                "format": "RGBA8888",
                "size": { "w": sheet.width, "h": sheet.height },
                "scale": "1",
            },
        })
    }
}

impl Encoder for Sheet {
    fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let blank = vec![[0; 4]; picture.width as usize];
        let cut = picture.differences(std::iter::repeat(&blank[..])).unwrap_or(PixelRect::new(0, 0, 1, 1));
        let pixels = picture.rows_in(cut).flatten().copied().collect();
        let next = self.sprites.len();
        let number = *self.sprites.entry(Pixmap { width: cut.width(), height: cut.height(), pixels }).or_insert(next);
        if number == next {
            self.area += u64::from(cut.width() + PADDING) * u64::from(cut.height() + PADDING);
        }
        self.frames.push((number, cut));
        ensure!(self.area <= Limits::default().stage_pixels, ADVICE);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<PendingFile>> {
        let (sheet, corners) = self.pack()?;
        let image = PendingFile::written(&self.image_path, |file| sheet.write_png(file, png::Compression::Balanced))?;
        std::fs::write(self.atlas.hidden_path(), format!("{:#}\n", self.describe(&sheet, &corners)))?;
        Ok(vec![image, self.atlas])
    }
}
