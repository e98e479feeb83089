//! Regression cases, their comparison and reports, and the inspection of blend groups. Internal to
//! Acetate: use the `acetate` program.
//!
//! A [`Case`] names a movie and its baselines, and a [`Pair`] two movies. A [`Checker`] plays either
//! and gives an [`Outcome`], in which a picture that differs comes with its [`Blame`]. A [`Snapshot`]
//! is one frame's display list, which the real renderer can be asked about. Only [`accept`] changes
//! the user's files, and nothing here opens a window.

pub mod accept;
mod blame;
mod case;
mod checker;
mod compare;
pub mod grid;
mod history;
mod known_failures;
mod outcome;
mod pair;
mod png_file;
mod reduce;
pub mod report;
mod snapshot;
mod spool;
mod suite;
mod trace;

pub use acetate_render::{Action, Buffer, GroupRecord};
pub use acetate_scene::{BufferReason, Image, NodeId};
pub use blame::{Blame, Change, Property};
pub use case::{Baseline, Case, Counterpart, Variable, find_cases, is_case_file, quality_name};
pub use checker::{Checker, Keep};
pub use compare::{Comparison, Difference, Tolerance, as_compared};
pub use history::{History, Obstacle, Rejection, Step};
pub use known_failures::KnownFailures;
pub use outcome::{Against, Excuse, Outcome, State, Verdict};
pub use pair::{Pair, Side};
pub use png_file::{encode_png, read_picture};
pub use reduce::{Goal, Reduction, reduce};
pub use snapshot::{Edits, NodeInfo, Snapshot};
pub use spool::Spool;
pub use suite::{Suite, SuiteOptions};

/// Text as people save it: UTF-8 or, with a byte-order mark, UTF-16.
fn read_text(path: &std::path::Path) -> anyhow::Result<String> {
    use anyhow::Context;
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// FNV-1a. Baselines store it, so it must never be computed otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Digest(u64);

impl Digest {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    fn with(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |digest, &byte| (digest ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)))
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
