//! `acetate view`.
//!
//! The [`viewer`] holds all state: a [`study`] of one frame, and perhaps the [`cases`] that it is
//! one of. Each [`command`] changes that, and the [`panels`] are then drawn anew on a [`form`], which
//! remembers what lies where, so that the [`window`] can turn clicks into further commands.

mod cases;
mod command;
mod form;
mod pane;
mod panels;
mod sheet;
mod study;
mod viewer;
mod window;

use std::path::PathBuf;

use anyhow::Result;

use self::cases::Cases;
use self::viewer::Viewer;
use super::check::Selection;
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
    let event_loop = crate::window::connect()?;
    let has_cases = args.path.is_dir() || acetate_regress::is_case_file(&args.path);
    let outcomes = has_cases.then(|| args.selection.check(std::slice::from_ref(&args.path))).transpose()?;
    crate::window::run(event_loop, &mut window::Controls::new(Viewer::new(args, outcomes.map(Cases::new))?))
}
