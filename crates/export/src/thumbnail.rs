//! Picking the frame that stands for a movie. Most start blank, or with a preloader.

use std::ops::RangeInclusive;
use std::path::Path;

use acetate_playback::{PendingFile, Pixmap, Playback};
use anyhow::Result;

use crate::ExportOptions;

const CANDIDATES: u64 = 16;
/// How long a movie that is blank throughout its range is watched for what its scripts may draw.
const OVERTIME_SECONDS: f64 = 10.0;

pub fn write(
    playback: &mut Playback,
    ticks: &RangeInclusive<u64>,
    options: &ExportOptions,
    output: &Path,
) -> Result<PendingFile> {
    let spread =
        |first: u64, last: u64| (0..CANDIDATES).map(move |step| first + (last - first) * step / (CANDIDATES - 1));
    let overtime = if options.to.is_none() { (OVERTIME_SECONDS * playback.frame_rate()) as u64 } else { 0 };
    let mut renderer = options.playback.renderer();
    let mut canvas = Pixmap::new(playback.size.0, playback.size.1)?;
    let mut best = canvas.clone();
    let mut best_variety = f64::NEG_INFINITY;
    for tick in spread(*ticks.start(), *ticks.end()).chain(spread(*ticks.end(), ticks.end() + overtime)) {
        if tick > *ticks.end() && best_variety > 0.0 {
            break;
        }
        playback.run_to(tick)?;
        renderer.update(playback.content(), &mut canvas.canvas()?)?;
        let variety = variety(&canvas);
        if variety > best_variety {
            best_variety = variety;
            best = canvas.clone();
        }
    }
    if best_variety <= 0.0 {
        log::warn!("every frame that was tried is blank");
    }
    PendingFile::written(output, |file| best.write_png(file, png::Compression::Balanced))
}

/// The entropy of the picture's colours, at four bits a channel: 0 when it is blank.
fn variety(picture: &Pixmap) -> f64 {
    let mut counts = vec![0_u32; 1 << 16];
    for pixel in &picture.pixels {
        counts[pixel.iter().fold(0, |bin, &channel| bin << 4 | usize::from(channel >> 4))] += 1;
    }
    let shares = counts.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / picture.pixels.len() as f64);
    shares.map(|share| -share * share.log2()).sum()
}
