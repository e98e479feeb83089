//! Picking the frame that stands for a movie. Most start blank, or with a preloader.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;

use super::Args;
use crate::output::Draft;
use crate::picture::Picture;
use crate::show::Show;

const CANDIDATES: u64 = 16;
/// How long a movie that is blank throughout its range is watched for what its scripts may draw.
const OVERTIME_SECONDS: f64 = 10.0;

pub fn draft(show: &mut Show, ticks: &RangeInclusive<u64>, args: &Args, output: &Path) -> Result<Draft> {
    let spread =
        |first: u64, last: u64| (0..CANDIDATES).map(move |step| first + (last - first) * step / (CANDIDATES - 1));
    let overtime = if args.to.is_none() { (OVERTIME_SECONDS * show.frame_rate()) as u64 } else { 0 };
    let mut renderer = args.picture.draw.renderer();
    let mut canvas = Picture::new(show.size.0, show.size.1)?;
    let mut best = (-1.0, canvas.clone());
    for tick in spread(*ticks.start(), *ticks.end()).chain(spread(*ticks.end(), ticks.end() + overtime)) {
        if tick > *ticks.end() && best.0 > 0.0 {
            break;
        }
        show.run_to(tick)?;
        renderer.update(show.content(), &mut canvas.canvas()?)?;
        let variety = variety(&canvas);
        if variety > best.0 {
            best = (variety, canvas.clone());
        }
    }
    if best.0 <= 0.0 {
        log::warn!("every frame that was tried is blank");
    }
    Draft::written(output, |file| best.1.write_png(file, png::Compression::Balanced))
}

/// The entropy of the picture's colours, at four bits a channel: 0 when it is blank.
fn variety(picture: &Picture) -> f64 {
    let mut counts = vec![0_u32; 1 << 16];
    for pixel in &picture.pixels {
        counts[pixel.iter().fold(0, |bin, &channel| bin << 4 | usize::from(channel >> 4))] += 1;
    }
    let shares = counts.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / picture.pixels.len() as f64);
    shares.map(|share| -share * share.log2()).sum()
}
