//! What a case holds its pictures against.

use std::collections::BTreeMap;
use std::path::PathBuf;

use acetate_playback::Cancel;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Case, Variable, as_flashvars, equations_named, is_default, quality_named};
use crate::{Pair, Tolerance};

/// One picture that a case expects.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    /// After how many ticks.
    pub frame: u64,
    /// The PNG.
    pub file: PathBuf,
    /// Who drew it.
    pub source: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) tolerance: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) slack: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_wrong: u64,
    pub(super) reason: Option<String>,
    /// Other programs' pictures of the same frame, by name. They are shown, and decide nothing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub references: BTreeMap<String, PathBuf>,
}

impl Baseline {
    /// How far a picture may differ from it.
    pub fn tolerance(&self) -> Tolerance {
        Tolerance { levels: self.tolerance, slack: self.slack, max_wrong: self.max_wrong, reason: self.reason.clone() }
    }

    /// Where the digests of its groups are kept.
    pub(crate) fn groups_file(&self) -> PathBuf {
        self.file.with_extension("groups.jsonl")
    }

    /// Where the looks of its nodes are kept.
    pub(crate) fn nodes_file(&self) -> PathBuf {
        self.file.with_extension("nodes.jsonl")
    }

    pub(crate) fn is_flashs(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.trim().eq_ignore_ascii_case("flash"))
    }

    pub(super) fn validate(&self) -> Result<()> {
        ensure!(self.frame > 0, "frames count from 1");
        self.tolerance().validate()
    }
}

/// Another movie, or other settings, to which a case's own is equal or unequal.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Counterpart {
    pub(super) movie: Option<PathBuf>,
    frame: Option<u64>,
    to: Option<u64>,
    quality: Option<String>,
    equations: Option<String>,
    #[serde(default)]
    variables: BTreeMap<String, Variable>,
    #[serde(default)]
    tolerance: u8,
    #[serde(default)]
    slack: u32,
    #[serde(default)]
    max_wrong: u64,
    reason: Option<String>,
}

impl Counterpart {
    fn tolerance(&self) -> Tolerance {
        Tolerance { levels: self.tolerance, slack: self.slack, max_wrong: self.max_wrong, reason: self.reason.clone() }
    }

    fn ticks(&self) -> std::ops::RangeInclusive<u64> {
        let first = self.frame.unwrap_or(1);
        first..=self.to.unwrap_or(first)
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.quality.as_deref().map(quality_named).transpose()?;
        self.equations.as_deref().map(equations_named).transpose()?;
        ensure!(self.frame != Some(0), "frames count from 1");
        ensure!(!self.ticks().is_empty(), "`to` lies before `frame`");
        ensure!(
            self.movie.is_some() || self.quality.is_some() || self.equations.is_some() || !self.variables.is_empty(),
            "an [[equal]] or [[unequal]] needs a movie, a quality, equations or variables of its own"
        );
        self.tolerance().validate()
    }

    /// What it does not say is as in the case.
    pub(crate) fn pair(&self, case: &Case, should_differ: bool, cancel: &Cancel) -> Result<Pair> {
        let mut other = case.clone();
        other.movie = self.movie.clone().unwrap_or(other.movie);
        other.quality = self.quality.clone().or(other.quality);
        other.equations = self.equations.clone().or(other.equations);
        let mut expected = other.side(cancel)?;
        expected.options.variables.retain(|(name, _)| !self.variables.contains_key(name));
        expected.options.variables.extend(as_flashvars(&self.variables));
        Ok(Pair {
            expected,
            actual: case.side(cancel)?,
            ticks: self.ticks(),
            tolerance: self.tolerance(),
            should_differ,
        })
    }
}
