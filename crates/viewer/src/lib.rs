//! The window that looks into the blend groups of a movie, a scene file or a folder of cases.
//! Internal to Acetate: use `acetate view`.
//!
//! The `Viewer` holds all state: an `Inspector` of one frame, and perhaps the `Cases` that it is one
//! of. Each `Command` changes that, and the panels are then drawn anew on a `Ui`, which remembers
//! where each `Widget` lies, so that the window can turn clicks into further commands.

mod cases;
mod command;
mod expectation;
mod inspector;
mod pane;
mod panels;
mod placed_image;
mod ui;
mod viewer;
mod window;

use std::path::PathBuf;

use acetate_regress::{Outcome, SuiteOptions};
use acetate_window::Display;
use anyhow::Result;

use crate::cases::Cases;
use crate::viewer::Viewer;

/// What the viewer opens, and how.
pub struct ViewerOptions {
    /// A movie, a scene file or a folder of cases.
    pub path: PathBuf,
    /// After how many ticks a movie is first shown.
    pub frame: u64,
    /// How a movie is played. A case says that itself.
    pub playback: acetate_playback::Options,
    /// How a case is checked again.
    pub suite: SuiteOptions,
}

/// Shows the window until it is closed. After a check or a diff, `outcomes` is what came of that,
/// with the worst first.
pub fn run(display: Display, options: &ViewerOptions, outcomes: Option<Vec<Outcome>>) -> Result<()> {
    let cases = outcomes.filter(|outcomes| !outcomes.is_empty()).map(Cases::new);
    let viewer = Viewer::new(options, cases)?;
    display.run(&mut window::Controls::new(viewer), &options.playback.cancel)
}
