//! `acetate export`.

mod batch;
mod encode;
mod format;
mod job;
mod thumbnail;
mod verdict;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use self::format::Format;
use self::verdict::Verdict;
use crate::flags::PictureArgs;
use crate::span::Position;

const EXAMPLES: &str = "Examples:
  acetate export movie.swf -o movie.mp4 --width 1920 --force-play
  acetate export movie.swf -o frames/shot.png --from intro --to 12.5s
  acetate export game.swf -o hero.json --symbol Hero
  acetate export archive/ -o thumbnails/ --width 320 > report.jsonl";

/// Write an animation as video, GIF, APNG, PNGs, a sprite sheet or sound; or a whole folder of them
#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SWF file, or a folder to search for them
    movie: PathBuf,
    /// The file to write, whose ending picks the format; - for Y4M on standard output; a folder for a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The format, whatever the name says [default for a folder: thumbnail]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The first tick, counted from 1; or a label; or a time, such as 2.5s or 1:30
    #[arg(long, value_name = "POSITION")]
    from: Option<Position>,
    /// The last tick, label or time [default: the last frame, or the end of the first loop]
    #[arg(long, value_name = "POSITION")]
    to: Option<Position>,
    /// Enlarge the picture to hold the art that lies off the stage
    #[arg(long)]
    off_stage: bool,
    /// Print a line of JSON with the verdict, as a folder does for each of its files
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    batch: batch::Args,
}

pub fn run(args: &Args) -> Result<()> {
    crate::interrupt::catch(|| {})?;
    let (movie, output, format) = match args.batch.assignment() {
        Some((movie, output)) => (movie, output, args.format.unwrap_or(Format::Thumbnail)),
        None if args.movie.is_dir() => return batch::run(args),
        None => (&*args.movie, &*args.output, args.format.map_or_else(|| Format::of(&args.output), Ok)?),
    };
    let result = job::run(args, movie, output, format);
    if args.json || args.batch.assignment().is_some() {
        writeln!(std::io::stdout(), "{}", Verdict::of(&result).to_json(movie, output))?;
    }
    result
}
