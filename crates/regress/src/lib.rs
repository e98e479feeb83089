//! Regression cases, their comparison and reports, and the inspection of blend groups. Internal to
//! Acetate: use the `acetate` program.
//!
//! A [`Case`] names a movie and its baselines. [`check`] plays it and gives an [`Outcome`], in which
//! a picture that differs comes with the group to blame. A [`Snapshot`] is one frame's display list,
//! which the real renderer can be asked about. Nothing here writes a file or opens a window.

mod blame;
mod case;
mod compare;
mod known_failures;
mod outcome;
pub mod report;
mod snapshot;
mod suite;

pub use acetate_render::{Action, Buffer, GroupRecord};
pub use acetate_scene::{BufferReason, Image, NodeId};
pub use blame::Blame;
pub use case::{Baseline, Case, find_cases, is_case_file};
pub use compare::{Comparison, encode_png};
pub use known_failures::KnownFailures;
pub use outcome::{Mismatch, Outcome, State, check};
pub use snapshot::{Edits, NodeInfo, Snapshot, Step};
pub use suite::{Suite, SuiteOptions};

/// Text as people save it: UTF-8 or, with a byte-order mark, UTF-16.
fn read_text(path: &std::path::Path) -> anyhow::Result<String> {
    use anyhow::Context;
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
