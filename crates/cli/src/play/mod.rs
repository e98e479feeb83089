//! `acetate play`.
//!
//! The [`deck`] plays and seeks, the [`overlay`] lies over its picture, and the [`window`] joins
//! them to the user.

mod deck;
mod journal;
mod keys;
mod overlay;
mod speaker;
mod window;

use std::path::PathBuf;

use anyhow::Result;

use self::deck::Deck;
use self::window::Viewer;
use crate::flags::{DrawArgs, PictureArgs, PlayArgs, SizeArgs};
use crate::output::{Draft, ensure_distinct};

/// Play a movie or show a scene file in a window; F1 there lists the keys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate play movie.swf --width 1280 --loop")]
pub struct Args {
    /// The SWF file, or a scene file (.toml), which is read again whenever it is saved
    movie: PathBuf,
    /// Start after this many ticks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Start again after the last frame, even if the movie stops there
    #[arg(long = "loop")]
    repeat: bool,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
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

impl Args {
    fn picture(&self) -> PictureArgs {
        let play = PlayArgs { system_fonts: true, ..self.play.clone() };
        PictureArgs { size: self.size.clone(), draw: self.draw.clone(), transparent: false, play }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut deck = Deck::open(&args.movie, args)?;
    let record = args.record.as_deref().map(|path| ensure_distinct(&args.movie, path).and_then(|()| Draft::new(path)));
    let record = record.transpose()?;
    let event_loop = crate::window::connect()?;
    deck.seek_tick(args.frame)?;

    let mut viewer = Viewer::new(deck, args);
    let outcome = crate::window::run(event_loop, &mut viewer);
    let deck = viewer.finish();
    if let Some(draft) = record {
        std::fs::write(draft.hidden_path(), deck.recording())?;
        draft.publish()?;
    }
    outcome
}
