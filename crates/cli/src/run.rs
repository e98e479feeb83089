//! `acetate run`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use acetate::TextFault;
use acetate_playback::{Document, Options, printable};
use anyhow::{Context, Result};

use crate::flags::{PlayArgs, SizeArgs};

/// How much of a field's text a report shows.
const QUOTED_CHARACTERS: usize = 60;

/// Play a movie without a picture, and print what it traces
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate run game.swf --frames 300 --input moves.txt")]
pub struct Args {
    /// The SWF file
    movie: PathBuf,
    /// How many ticks to run, unless the movie calls fscommand("quit") first [default: its length]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// At the end, list the text fields that lacked a glyph or were too small
    #[arg(long)]
    text_report: bool,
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

fn describe(fault: &TextFault) -> String {
    let lack = (!fault.missing.is_empty()).then(|| format!("has no glyphs for {:?}", fault.missing));
    let faults: Vec<_> = lack.into_iter().chain(fault.overflows.then(|| "does not fit".into())).collect();
    let start: String = fault.text.chars().take(QUOTED_CHARACTERS).collect();
    format!("{}: {start:?} {}", printable(&fault.path), faults.join(" and "))
}

pub fn run(args: &Args) -> Result<()> {
    let options = Options { size: args.size.output_size(), ..args.play.options() };
    let document = Document::open(&args.movie, &options)?;
    let movie = document.movie().context("a scene file has no scripts to run")?;
    let mut playback = document.start()?;
    playback.keep_saves();
    playback.set_host(Printer(Ok(())));
    let mut text_faults = BTreeSet::new();
    for _ in 0..args.frames.unwrap_or(playback.last_input_tick().max(movie.frame_count().into())) {
        playback.tick()?;
        playback.host_mut().map_or(Ok(()), |Printer(outcome)| std::mem::replace(outcome, Ok(())))?;
        let Some(player) = playback.player() else { break };
        if args.text_report {
            text_faults.extend(player.text_report().iter().map(describe));
        }
        if player.wants_to_quit() {
            break;
        }
    }
    playback.save();
    Ok(text_faults.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}
