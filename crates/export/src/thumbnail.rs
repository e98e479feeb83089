//! Picking the frame that stands for a movie. Most start blank, or with a preloader.

use std::path::Path;

use acetate_playback::span::Span;
use acetate_playback::{PendingFile, Pixmap, Playback};
use anyhow::Result;

use crate::ExportOptions;
use crate::painter::Painter;

const CANDIDATES: u64 = 16;
/// How long a movie that is blank throughout its range is watched for what its scripts may draw.
const OVERTIME_SECONDS: f64 = 10.0;

pub fn write(playback: &mut Playback, span: &Span, options: &ExportOptions, output: &Path) -> Result<PendingFile> {
    let may_run_on = options.to.is_none() && options.label.is_none();
    let (best, is_blank) = pick(playback, span, may_run_on)?;
    if is_blank {
        log::warn!("every frame that was tried is blank");
    }
    PendingFile::written(output, |file| best.write_png(file, png::Compression::Balanced))
}

/// The most varied of some frames spread over a span, and whether even that is blank.
fn pick(playback: &mut Playback, span: &Span, may_run_on: bool) -> Result<(Pixmap, bool)> {
    let ticks = &span.ticks;
    let spread = |first: u64, last: u64| {
        (0..CANDIDATES).map(move |step| first + (last - first).saturating_mul(step) / (CANDIDATES - 1))
    };
    let overtime = if may_run_on { (OVERTIME_SECONDS * playback.frame_rate()) as u64 } else { 0 };
    let mut painter = Painter::new(playback.size, span.document.options())?;
    let mut best = Pixmap::new(1, 1)?;
    let mut best_variety = f64::NEG_INFINITY;
    for tick in spread(*ticks.start(), *ticks.end()).chain(spread(*ticks.end(), ticks.end().saturating_add(overtime))) {
        if tick > *ticks.end() && best_variety > 0.0 {
            break;
        }
        let picture = painter.paint(playback, tick)?;
        let variety = variety(picture);
        if variety > best_variety {
            best_variety = variety;
            best = picture.clone();
        }
    }
    Ok((best, best_variety <= 0.0))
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
