//! `acetate play`.

use std::path::{Path, PathBuf};
use std::process::Command;

use acetate_desktop::Settings;
use acetate_playback::Options;
use acetate_playback::span::Position;
use anyhow::Result;

use crate::flags::{DrawArgs, PlayArgs, SizeArgs};

const EXAMPLES: &str = "Examples:
  acetate play movie.swf --width 1280 --loop
  acetate play archive/";

/// Play a movie or show a scene file in a window, or pick one from a folder; F1 there lists the keys
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SWF file; a scene file (.toml), which is read again whenever it is saved; or a folder [default: this one]
    movie: Option<PathBuf>,
    /// Start after this many ticks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Start again after the last frame, even if the movie stops there
    #[arg(long = "loop")]
    repeat: bool,
    /// Loop over a range that starts at this tick, label or time
    #[arg(long, value_name = "POSITION", requires = "movie")]
    from: Option<Position>,
    /// Loop over a range that ends at this tick, label or time
    #[arg(long, value_name = "POSITION", requires = "movie")]
    to: Option<Position>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    /// The volume, from 0 to 100
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u8).range(..=100))]
    volume: u8,
    /// Neither read nor keep saved games
    #[arg(long, conflicts_with = "saves")]
    no_saves: bool,
    /// If the file cannot be opened, say why in the window: for launchers that have no terminal
    #[arg(long)]
    stay_open: bool,
    /// Write the pointer and key events to this file, for --input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    record: Option<PathBuf>,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let playback = Options { size: args.size.output_size(), system_fonts: true, ..args.play.options() };
    let settings = Settings {
        path: args.movie.clone(),
        playback: args.draw.applied_to(playback),
        first_tick: args.frame,
        loop_from: args.from.clone(),
        loop_to: args.to.clone(),
        paused: args.paused,
        repeats: args.repeat,
        fullscreen: args.fullscreen,
        muted: args.mute,
        volume: args.volume,
        record: args.record.clone(),
        no_saves: args.no_saves,
        stays_open: args.stay_open,
        thumbnailer,
    };
    acetate_desktop::run(&settings, crate::terminal::listen_to_warnings(), crate::interrupt::connect_to_display)
}

/// This program again, to pick a frame from the start of a movie.
fn thumbnailer(movie: &Path, (width, height): (u32, u32), png: &Path) -> std::io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["export", "--format=thumbnail", "--to=15s", "--threads=1", "--system-fonts"]);
    command.arg(format!("--size={width}x{height}")).arg("--output").arg(png).arg("--").arg(movie);
    Ok(command)
}
