//! Frames to files.

mod apng;
mod ffmpeg;
mod gif;
mod palette;
mod sequence;
mod sheet;
mod wav;
mod y4m;

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
pub use ffmpeg::check as check_ffmpeg;
pub use wav::write as write_wav;

use super::Format;
use crate::output::Draft;
use crate::picture::Picture;
use crate::show::{Show, Source};

/// Takes the frames of a [`Reel`] in order. If it is dropped unfinished, it leaves nothing behind.
pub trait Encoder: Send {
    fn add(&mut self, picture: &Picture) -> Result<()>;

    /// The finished files, in the order in which they are to appear.
    fn finish(self: Box<Self>) -> Result<Vec<Draft>>;
}

/// What an encoder is about to be given.
#[derive(Clone)]
pub struct Reel {
    width: u32,
    height: u32,
    ticks: RangeInclusive<u64>,
    /// So many frames in so many seconds, in lowest terms.
    rate: (u32, u32),
    transparent: bool,
}

impl Reel {
    pub fn new(show: &Show, ticks: RangeInclusive<u64>, transparent: bool) -> Self {
        // A SWF's rate is a whole number of 256ths.
        let frames_in = |seconds: u32| show.frame_rate() * f64::from(seconds);
        let seconds = (1..256).find(|&seconds| frames_in(seconds).fract() == 0.0).unwrap_or(256);
        let rate = ((frames_in(seconds).round() as u32).max(1), seconds);
        Self { width: show.size.0, height: show.size.1, ticks, rate, transparent }
    }

    fn seconds(&self, frames: u64) -> f64 {
        frames as f64 * f64::from(self.rate.1) / f64::from(self.rate.0)
    }
}

pub fn start(format: Format, reel: &Reel, path: &Path, source: &Source) -> Result<Box<dyn Encoder>> {
    Ok(match format {
        Format::Apng => Box::new(apng::Apng::new(reel, path)?),
        Format::Gif => Box::new(gif::Gif::new(reel, path)?),
        Format::Sheet => Box::new(sheet::Sheet::new(reel, path)?),
        Format::Y4m => Box::new(y4m::Y4m::new(reel, path)?),
        Format::Mp4 | Format::Webm | Format::Mov => Box::new(ffmpeg::Ffmpeg::new(format, reel, path, source)?),
        Format::Png | Format::Thumbnail | Format::Wav => Box::new(sequence::Sequence::new(reel, path)?),
    })
}
