//! `acetate run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use acetate_playback::{Document, Options, printable};
use anyhow::{Context, Result};

use crate::flags::{PlayArgs, SizeArgs};

/// Play a movie without a picture, and print what it traces
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate run game.swf --frames 300 --input moves.txt")]
pub struct Args {
    /// The SWF file
    movie: PathBuf,
    /// How many ticks to run, unless the movie calls fscommand("quit") first [default: its length]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    play: PlayArgs,
}

/// Prints traces, and keeps the first failure to.
struct Printer(io::Result<()>);

impl acetate::Host for Printer {
    fn uncaught_error(&mut self, text: &str) {
        self.trace(text);
    }

    fn trace(&mut self, text: &str) {
        let mut stdout = io::stdout().lock();
        if self.0.is_ok() {
            self.0 = match stdout.is_terminal() {
                true => text.split('\n').try_for_each(|line| writeln!(stdout, "{}", printable(line))),
                false => writeln!(stdout, "{text}"),
            };
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let options = Options { size: args.size.output_size(), ..args.play.options() };
    let document = Document::open(&args.movie, &options)?;
    let movie = document.movie().context("a scene file has no scripts to run")?;
    let mut playback = document.start()?;
    playback.keep_saves();
    if let Some(player) = playback.player_mut() {
        player.set_host(Printer(Ok(())));
    }
    for _ in 0..args.frames.unwrap_or(playback.last_input_tick().max(movie.frame_count().into())) {
        playback.tick()?;
        let Some(player) = playback.player_mut() else { break };
        player.host_mut().map_or(Ok(()), |Printer(outcome)| std::mem::replace(outcome, Ok(())))?;
        if player.wants_to_quit() {
            break;
        }
    }
    playback.save();
    Ok(())
}
