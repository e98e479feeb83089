//! `acetate bench`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use acetate::internal::{self, Profile};
use acetate_playback::{Document, Pixmap, printable};
use anyhow::Result;
use serde_json::json;

use crate::flags::PictureArgs;

/// How many of the costliest clips are listed.
const LISTED_CLIPS: usize = 8;

/// Time each frame's tick and drawing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate bench movie.swf --frames 600 --size 1920x1080 --threads 2 --json")]
pub struct Args {
    /// The SWF or scene file
    movie: PathBuf,
    /// How many frames to run. The first is reported by itself
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Draw every pixel of every frame, not just what changed
    #[arg(long)]
    full_redraw: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut playback = Document::open(&args.movie, &args.picture.options())?.start()?;
    let (width, height) = playback.size;
    let mut picture = Pixmap::new(width, height)?;
    let mut renderer = args.picture.options().renderer();
    let mut times = Vec::new();
    let mut ticking = Duration::ZERO;
    let mut redrawn = 0.0;
    let mut peak_bytes = 0;
    let mut total = Profile::new(Instant::now);
    for frame in 0..args.frames {
        internal::renderer(&mut renderer).replace_profile(Some(Profile::new(Instant::now)));
        if frame == u32::from(args.frames > 1) {
            renderer.count_costs(true);
        }
        if args.full_redraw {
            internal::renderer(&mut renderer).invalidate();
        }
        let start = Instant::now();
        playback.tick()?;
        let tick = start.elapsed();
        let changed = renderer.update(playback.content(), &mut picture.canvas()?)?;
        times.push(start.elapsed());

        let area: f64 = changed.iter().map(|rect| f64::from(rect.width()) * f64::from(rect.height())).sum();
        let inner = internal::renderer(&mut renderer);
        peak_bytes = peak_bytes.max(inner.cache_bytes() + inner.scratch_bytes());
        let Some(profile) = inner.replace_profile(None).filter(|_| frame > 0 || args.frames == 1) else { continue };
        ticking += tick;
        redrawn += area / picture.pixels.len() as f64;
        total.plan += profile.plan;
        total.scan += profile.scan;
        total.passes += profile.passes;
        total.paint += profile.paint;
    }

    let first = times[0];
    let later = &mut times[usize::from(args.frames > 1)..];
    later.sort();
    let count = later.len() as f64;
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    let mean = ms(later.iter().sum()) / count;
    let median = ms(later[later.len() / 2]);
    let p99 = ms(later[later.len() * 99 / 100]);
    let stages = [
        ("tick", ticking),
        ("plan", total.plan),
        ("scan", total.scan),
        ("filters", total.passes),
        ("paint", total.paint),
    ];
    let stages = stages.map(|(name, total)| (name, ms(total) / count));
    let mut clips: Vec<_> = renderer.costs().into_iter().map(|cost| (cost.path, cost.share)).collect();
    clips.truncate(LISTED_CLIPS);

    let mut out = std::io::stdout().lock();
    if args.json {
        let report = json!({
            "frames": args.frames, "width": width, "height": height,
            "first_ms": ms(first), "mean_ms": mean, "median_ms": median, "p99_ms": p99,
            "stages_ms": serde_json::Map::from_iter(stages.map(|(name, time)| (name.to_owned(), time.into()))),
            "redrawn_share": redrawn / count,
            "peak_buffer_bytes": peak_bytes,
            "costliest_clips": Vec::from_iter(clips.iter().map(|(path, share)| json!({ "path": path, "share": share }))),
        });
        return Ok(writeln!(out, "{report:#}")?);
    }
    writeln!(out, "{} frames at {width}×{height}", args.frames)?;
    writeln!(out, "First frame   {:.2} ms", ms(first))?;
    writeln!(out, "Later frames  mean {mean:.3} ms, median {median:.3} ms, 99th percentile {p99:.3} ms")?;
    writeln!(out, "Stages        {}", stages.map(|(name, time)| format!("{name} {time:.3} ms")).join(", "))?;
    writeln!(out, "Redrawn       {:.1}% of the pixels", 100.0 * redrawn / count)?;
    writeln!(out, "Buffers       {:.1} MB at most, with caches", peak_bytes as f64 / 1e6)?;
    writeln!(out, "Costliest clips, by their estimated share of the drawing:")?;
    Ok(clips.iter().try_for_each(|(path, share)| writeln!(out, "{:6.1}%  {}", 100.0 * share, printable(path)))?)
}
