//! Times Acetate against vello_cpu and tiny-skia on the same display lists, in one run.
//!
//! A noisy machine slows all alike, so the figures to trust are the ratios, and the times in
//! "copies": one copy is a `memcpy` of a frame.
#![expect(clippy::print_stdout, reason = "the tables are the program's output")]

mod hud;
mod kernels;
mod race;
mod replay;
mod scripts;
mod skia;
mod sprites;
mod stress;
mod vello;
mod video;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use acetate::{Movie, Player, PlayerOptions};
use anyhow::{Context, Result};
use clap::Parser;
use race::{Show, Track};

/// Times Acetate against vello_cpu and tiny-skia
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo run --release -p acetate-bench -- cartoon.swf:600 menu.swf")]
struct Args {
    /// SWF files to race, each with an optional :FRAMES. With none, the built-in scenes run
    movies: Vec<String>,
    /// The threads that Acetate and vello_cpu get
    #[arg(long, default_value_t = 2)]
    threads: u16,
    /// Resume the main timeline whenever it stops
    #[arg(long)]
    force_play: bool,
    /// Leave out vello_cpu and tiny-skia
    #[arg(long)]
    alone: bool,
    /// Race the video decoders against ffmpeg instead, on these SWF, FLV or MP4 files or on generated clips
    #[arg(long)]
    video: bool,
    /// Race the `acetate` beside this program against `node --jitless`, on each NAME.swf and NAME.js in a folder
    #[arg(long, value_name = "FOLDER")]
    scripts: Option<PathBuf>,
}

const WIDTH: u16 = 1920;
const HEIGHT: u16 = 1080;

fn main() -> Result<()> {
    let args = Args::parse();
    if args.video {
        return video::report(&args.movies);
    }
    if let Some(folder) = &args.scripts {
        return scripts::report(folder);
    }
    let copy = kernels::copy_time();
    println!("{WIDTH}×{HEIGHT}, {} threads. One copy takes {:.2} ms.\n", args.threads, milliseconds(copy));
    let track = Track { threads: args.threads, with_peers: !args.alone, copy };
    if args.movies.is_empty() {
        kernels::report(copy);
        stress::report_scaling(args.threads)?;
        hud::report(args.threads)?;
        sprites::report(args.threads)?;
        Track::print_heading();
        track.race("nested groups", 60, &|| Ok(Box::new(stress::Spinners::nested()?)))?;
        return track.race("many layers", 60, &|| Ok(Box::new(stress::Spinners::flat(2000)?)));
    }
    Track::print_heading();
    for movie in &args.movies {
        let counted = movie.rsplit_once(':').and_then(|(path, frames)| Some((path, frames.parse().ok()?)));
        let (path, frames) = counted.map_or((PathBuf::from(movie), 60), |(path, frames)| (path.into(), frames));
        let movie = Movie::from_bytes(std::fs::read(&path).with_context(|| path.display().to_string())?)?;
        track.race(&path.file_stem().unwrap_or_default().to_string_lossy(), frames, &|| {
            let mut player = Player::with_options(&movie, PlayerOptions::default().force_play(args.force_play))?;
            player.set_viewport(WIDTH.into(), HEIGHT.into(), 1.0);
            Ok(Box::new(player) as Box<dyn Show>)
        })?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The median time of some runs.
fn median_of(runs: usize, mut work: impl FnMut()) -> Duration {
    median((0..runs).map(|_| timed(&mut work).1).collect())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn frame_buffer() -> Vec<u8> {
    vec![1; usize::from(WIDTH) * usize::from(HEIGHT) * 4]
}
