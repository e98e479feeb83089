//! `acetate play`.
//!
//! The [`transport`] plays and seeks, the [`overlay`] lies over its picture, and the [`window`] joins
//! them to the user.

mod journal;
mod keys;
mod overlay;
mod speaker;
mod transport;
mod window;

use std::path::PathBuf;

use acetate_playback::{Options, PendingFile};
use anyhow::Result;

use self::transport::Transport;
use self::window::PlayerWindow;
use crate::flags::{DrawArgs, PlayArgs, SizeArgs};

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
    fn options(&self) -> Options {
        self.draw.applied_to(Options { size: self.size.output_size(), system_fonts: true, ..self.play.options() })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut transport = Transport::open(&args.movie, args)?;
    let record = args.record.as_deref().map(PendingFile::new).transpose()?;
    let display = crate::interrupt::connect_to_display()?;
    transport.seek_tick(args.frame)?;

    let mut window = PlayerWindow::new(transport, args);
    let outcome = display.run(&mut window, &crate::interrupt::cancel());
    let transport = window.finish();
    if let Some(pending) = record {
        std::fs::write(pending.hidden_path(), transport.recording())?;
        pending.commit()?;
    }
    outcome
}
