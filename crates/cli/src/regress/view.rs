//! `acetate view`.

use std::path::PathBuf;

use acetate_regress::{Keep, Spool};
use acetate_viewer::ViewerOptions;
use anyhow::Result;

use super::check::{Selection, check, find};
use crate::flags::PictureArgs;

/// Look into the blend groups of a movie, a scene file or a folder of cases, in a window
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  acetate view assets/demo.swf --frame 40\n  acetate view tests/cases")]
pub struct Args {
    /// A SWF file, a scene file (.toml), or a folder with case.toml files at any depth
    path: PathBuf,
    /// Start a movie after this many ticks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(args: &Args) -> Result<()> {
    let display = crate::interrupt::connect_to_display()?;
    let has_cases = args.path.is_dir() || acetate_regress::is_case_file(&args.path);
    let suite = args.selection.options(Keep { exhibits: None, renewals: has_cases.then(Spool::new).transpose()? });
    let outcomes = has_cases.then(|| check(find(std::slice::from_ref(&args.path), &suite)?)).transpose()?;
    let options = ViewerOptions { path: args.path.clone(), frame: args.frame, playback: args.picture.options(), suite };
    acetate_viewer::run(display, &options, outcomes)
}
