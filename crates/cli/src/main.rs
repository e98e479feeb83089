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

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays, renders and exports Flash (SWF) files, on the CPU.
#[derive(Parser)]
#[command(name = "acetate", version, after_help = "Example:\n  acetate play movie.swf")]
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
    Compose(compose::Args),
    Bench(bench::Args),
    Manual(manual::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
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
        Command::Compose(args) => compose::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Manual(args) => manual::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            let is_misuse = error.is::<terminal::Misuse>() || error.is::<acetate_export::OptionsError>();
            ExitCode::from(if is_misuse { 2 } else { 1 })
        }
    }
}
