//! `acetate manual`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

/// Write man pages and shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate manual -o share")]
pub struct Args {
    /// The folder to write man/ and completions/ in
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let man = args.output.join("man");
    let completions = args.output.join("completions");
    let write = || -> std::io::Result<()> {
        std::fs::create_dir_all(&man)?;
        std::fs::create_dir_all(&completions)?;
        for &shell in Shell::value_variants() {
            clap_complete::generate_to(shell, &mut crate::Cli::command(), "acetate", &completions)?;
        }
        clap_mangen::generate_to(crate::Cli::command(), &man)
    };
    write().with_context(|| format!("cannot write in {}", args.output.display()))
}
