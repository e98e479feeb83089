//! Prints the ActionScript 3 bytecode of a movie.

mod listing;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use acetate_avm2::abc;
use acetate_swf::{Library, LoadOptions};
use anyhow::{Context, Result, anyhow};
use clap::Parser;
use listing::Listing;

/// Prints the ActionScript 3 bytecode of a movie
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo run -p acetate-disassemble -- menu.swf | less")]
struct Args {
    /// An SWF file
    movie: PathBuf,
}

fn main() -> Result<()> {
    let path = Args::parse().movie;
    let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
    let library = Library::load(bytes, &LoadOptions::default())?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    for frame in library.code_frames() {
        for block in &frame.blocks {
            let file = abc::File::read(&block.code).map_err(|fault| anyhow!("unreadable bytecode: {fault:?}"))?;
            writeln!(out, "// frame {}{}\n{}", frame.frame, if block.is_lazy { ", lazy" } else { "" }, Listing(&file))?;
        }
    }
    Ok(out.flush()?)
}
