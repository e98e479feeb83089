//! The `acetate` program. It exits with 1 on failure and 2 on misuse.

mod bench;
mod compose;
mod export;
mod extract;
#[cfg(test)]
mod flag_listing;
mod flags;
mod info;
mod interrupt;
mod manual;
mod play;
mod regress;
mod render;
mod run;
mod terminal;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const WITHOUT_A_COMMAND: &str = "Without a command, it plays:
  acetate movie.swf    plays a movie
  acetate archive/     shows a folder's movies to pick from
  acetate              does that for this folder, with the recent files";

/// Plays, renders and exports Flash (SWF) files, on the CPU.
#[derive(Parser)]
#[command(name = "acetate", version, after_help = WITHOUT_A_COMMAND)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print no warnings
    #[arg(short, long, global = true, display_order = 100)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Render(render::Args),
    Export(export::Args),
    Extract(extract::Args),
    Run(run::Args),
    Info(info::Args),
    Check(regress::check::Args),
    NewCase(regress::new_case::Args),
    View(regress::view::Args),
    Explain(regress::explain::Args),
    Diff(regress::diff::Args),
    Reduce(regress::reduce::Args),
    Compose(compose::Args),
    Bench(bench::Args),
    Manual(manual::Args),
}

/// Whether the words lack a command, and so mean `play`. A word that is no file may be a command that is misspelt.
fn implies_play(words: &[OsString]) -> bool {
    let program = Cli::command();
    let is_command = |word: &OsString| word == "help" || program.find_subcommand(word).is_some();
    let is_file = |word: &OsString| Path::new(word).exists() || Path::new(word).extension().is_some();
    match words.iter().find(|word| !word.as_encoded_bytes().starts_with(b"-")) {
        Some(first) => !is_command(first) && (is_file(first) || (words[0] != *first && words.iter().any(is_file))),
        None => words.is_empty(),
    }
}

fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_bare = words.len() == 1;
    if words.get(1..).is_some_and(implies_play) {
        words.insert(1, "play".into());
    }
    let cli = Cli::parse_from(words);
    terminal::start_logging(cli.quiet);
    let result = match cli.command {
        Command::Play(args) => play::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Extract(args) => extract::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Check(args) => regress::check::run(&args),
        Command::NewCase(args) => regress::new_case::run(&args),
        Command::View(args) => regress::view::run(&args),
        Command::Explain(args) => regress::explain::run(&args),
        Command::Diff(args) => regress::diff::run(&args),
        Command::Reduce(args) => regress::reduce::run(&args),
        Command::Compose(args) => compose::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Manual(args) => manual::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if is_bare && error.is::<acetate_window::NoDisplay>() => {
            // Standard error may be closed, and there is nowhere else to say so.
            let _ = Cli::command().write_help(&mut std::io::stderr());
            ExitCode::from(2)
        }
        Err(error) => {
            log::error!("{error:#}");
            let is_misuse = error.is::<terminal::Misuse>() || error.is::<acetate_export::OptionsError>();
            ExitCode::from(if is_misuse { 2 } else { 1 })
        }
    }
}
