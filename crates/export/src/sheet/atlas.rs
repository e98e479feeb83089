//! A sheet's pages, each with an atlas in TexturePacker's "JSON (Hash)" layout.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use acetate::{PixelRect, Point};
use acetate_playback::{PendingFile, Pixmap};
use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::packing::{Layout, PADDING, pack};
use crate::FrameRate;

/// The side of the largest square within the default limit on a picture's area.
const LARGEST_SIDE: u32 = 11_585;
/// All the sprites are held until they are packed: 1 GiB of them.
const MOST_PIXELS: u64 = 1 << 28;

/// The names of each animation's frames.
pub type Animations = BTreeMap<String, Vec<String>>;

pub struct Atlas {
    /// The first page's, without an ending.
    stem: PathBuf,
    frame_size: (u32, u32),
    rate: FrameRate,
    side: u32,
    /// The different trimmed pictures, each with its number.
    sprites: HashMap<Pixmap, usize>,
    pixels: u64,
    frames: Vec<Frame>,
}

struct Frame {
    name: String,
    sprite: usize,
    /// Where in the frame the sprite was cut from.
    cut: PixelRect,
}

impl Atlas {
    pub fn new(path: &Path, frame_size: (u32, u32), rate: FrameRate, side: Option<u32>) -> Result<Self> {
        let atlas = Self {
            stem: path.with_extension(""),
            frame_size,
            rate,
            side: side.unwrap_or(LARGEST_SIDE).min(LARGEST_SIDE),
            sprites: HashMap::new(),
            pixels: 0,
            frames: Vec::new(),
        };
        // A name that cannot be written is better refused before the work than after it.
        for ending in ["json", "png"] {
            PendingFile::new(&atlas.path(0, ending))?;
        }
        Ok(atlas)
    }

    fn path(&self, page: usize, ending: &str) -> PathBuf {
        let stem =
            if page == 0 { self.stem.clone() } else { self.stem.with_added_extension(format!("page{}", page + 1)) };
        stem.with_added_extension(ending)
    }

    fn file_name(&self, page: usize, ending: &str) -> String {
        self.path(page, ending).file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn add_frame(&mut self, name: String, picture: &Pixmap) -> Result<()> {
        let blank = vec![[0; 4]; picture.width as usize];
        let cut = picture.differences(std::iter::repeat(&blank[..])).unwrap_or(PixelRect::new(0, 0, 1, 1));
        let (width, height) = (cut.width(), cut.height());
        ensure!(
            width.max(height) + 2 * PADDING <= self.side,
            "a frame of {width}×{height}, with its padding, does not fit a page of {0}×{0}: export it smaller (--scale)",
            self.side
        );
        let pixels = picture.rows_in(cut).flatten().copied().collect();
        let next = self.sprites.len();
        let sprite = *self.sprites.entry(Pixmap { width, height, pixels }).or_insert(next);
        if sprite == next {
            self.pixels += u64::from(width) * u64::from(height);
        }
        ensure!(
            self.pixels <= MOST_PIXELS,
            "the frames are too much for a sheet: export fewer (--to), or smaller (--scale)"
        );
        self.frames.push(Frame { name, sprite, cut });
        Ok(())
    }

    /// The files, with the first page's atlas last. `origin` is in a frame's pixels.
    pub fn finish(self, origin: Point, animations: Animations) -> Result<Vec<PendingFile>> {
        let mut sprites: Vec<_> = self.sprites.iter().collect();
        sprites.sort_by_key(|&(_, &number)| number);
        let sizes: Vec<_> = sprites.iter().map(|(sprite, _)| (sprite.width, sprite.height)).collect();
        let layout = pack(&sizes, self.side);
        let mut files = Vec::new();
        for (page, &(width, height)) in layout.pages.iter().enumerate().rev() {
            let mut image = Pixmap::new(width, height)?;
            for ((sprite, _), slot) in sprites.iter().zip(&layout.slots).filter(|(_, slot)| slot.page == page) {
                for (row, y) in sprite.rows().zip(slot.y..) {
                    image.pixels[(y * width + slot.x) as usize..][..row.len()].copy_from_slice(row);
                }
            }
            let mut description = self.describe(page, &layout, origin);
            if page == 0 {
                description["animations"] = json!(animations);
            }
            files.push(PendingFile::written(&self.path(page, "png"), |file| {
                image.write_png(file, png::Compression::Balanced)
            })?);
            files.push(PendingFile::of_bytes(&self.path(page, "json"), format!("{description:#}\n").as_bytes())?);
        }
        Ok(files)
    }

    fn describe(&self, page: usize, layout: &Layout, origin: Point) -> Value {
        let (width, height) = self.frame_size;
        // Loaders know it by one name or the other.
        let pivot = json!({ "x": origin.x / f64::from(width), "y": origin.y / f64::from(height) });
        let describe_frame = |&Frame { ref name, sprite, cut }: &Frame| {
            let slot = layout.slots[sprite];
            let description = json!({
                "frame": { "x": slot.x, "y": slot.y, "w": cut.width(), "h": cut.height() },
                "rotated": false,
                "trimmed": (cut.width(), cut.height()) != self.frame_size,
                "spriteSourceSize": { "x": cut.left, "y": cut.top, "w": cut.width(), "h": cut.height() },
                "sourceSize": { "w": width, "h": height },
                "pivot": pivot,
                "anchor": pivot,
                "duration": (self.rate.duration_of(1) * 1000.0).round() as u64,
            });
            (name.clone(), description)
        };
        let frames = self.frames.iter().filter(|frame| layout.slots[frame.sprite].page == page);
        let mut description = json!({
            "frames": frames.map(describe_frame).collect::<Map<_, _>>(),
            "meta": {
                "app": "acetate",
                "version": "1.0",
                "image": self.file_name(page, "png"),
                "format": "RGBA8888",
                "size": { "w": layout.pages[page].0, "h": layout.pages[page].1 },
                "scale": "1",
                "origin": { "x": origin.x, "y": origin.y },
            },
        });
        if page == 0 && layout.pages.len() > 1 {
            let others = (1..layout.pages.len()).map(|page| self.file_name(page, "json"));
            description["meta"]["related_multi_packs"] = others.collect();
        }
        description
    }
}
