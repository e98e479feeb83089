//! What came of a case. It holds no pixels, so that any number of them fit in memory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::case::foreign_source;
use crate::spool::Stored;
use crate::{Baseline, Blame, Case, Difference, Pair, Tolerance};

/// How a case stands, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// Acetate panicked on it, which no mark or list excuses.
    Crashed,
    /// Its file cannot be understood, or its movie cannot be played.
    Broken,
    /// Its movie or its input file is not there.
    Missing,
    /// A picture has another size than its baseline.
    WrongSize,
    /// A picture or the trace differs from its baseline.
    Failed,
    /// It has no baseline yet.
    New,
    /// It passes, though it is marked as failing.
    UnexpectedPass,
    /// It fails, and is marked so.
    KnownFailure,
    /// All is as expected.
    Passed,
}

impl State {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crashed => "crashed",
            Self::Broken => "broken",
            Self::Missing => "missing",
            Self::WrongSize => "wrong-size",
            Self::Failed => "failed",
            Self::New => "new",
            Self::UnexpectedPass => "unexpected-pass",
            Self::KnownFailure => "known-failure",
            Self::Passed => "passed",
        }
    }

    /// Whether it fails a run.
    pub fn is_failure(self) -> bool {
        self <= Self::New
    }

    /// Whether new baselines could make it pass.
    pub(crate) fn can_be_accepted(self) -> bool {
        matches!(self, Self::WrongSize | Self::Failed | Self::New)
    }
}

/// What a picture is held against.
#[derive(Clone)]
pub enum Against {
    /// A stored picture.
    Baseline(Baseline),
    /// The picture of another movie, or of other settings.
    Pair(Box<Pair>),
}

impl Against {
    /// How far the two may differ.
    pub fn tolerance(&self) -> Tolerance {
        match self {
            Self::Baseline(baseline) => baseline.tolerance(),
            Self::Pair(pair) => pair.tolerance.clone(),
        }
    }

    /// The other picture's file or movie.
    pub fn file(&self) -> &Path {
        match self {
            Self::Baseline(baseline) => &baseline.file,
            Self::Pair(pair) => &pair.expected.path,
        }
    }
}

/// What came of one picture.
#[derive(Clone)]
pub struct Verdict {
    /// After how many ticks it was drawn.
    pub frame: u64,
    /// What it was held against.
    pub against: Against,
    /// What is wrong with it, if anything is.
    pub fault: Option<String>,
    /// How the two differ, if there are two of one size.
    pub difference: Option<Difference>,
    /// Where the difference begins, if that is known.
    pub blame: Option<Blame>,
    /// What the report shows of it.
    pub(crate) exhibit: Option<Stored>,
}

/// A picture or a trace that is at fault.
#[derive(Clone)]
pub(crate) struct Renewal {
    /// Its file, relative to the case's folder.
    pub baseline: PathBuf,
    /// That file and those beside it, with their new contents, if those were kept.
    pub files: Vec<(PathBuf, Stored)>,
}

/// Why a case may fail.
#[derive(Clone, Debug)]
pub struct Excuse {
    /// It is empty if none is given.
    pub reason: String,
    /// The list that names the case, unless its own file marks it.
    pub list: Option<PathBuf>,
}

/// What came of a case, or of a pair that no case names.
#[derive(Clone)]
pub struct Outcome {
    /// The path of its folder, with slashes.
    pub name: String,
    /// Its `case.toml`, if it was read from one.
    pub file: PathBuf,
    /// The case, unless its file cannot be understood.
    pub case: Option<Case>,
    /// How it stands.
    pub state: State,
    /// What is wrong, a line for each fault.
    pub faults: Vec<String>,
    /// What marks it as failing, if anything does.
    pub excuse: Option<Excuse>,
    /// Each picture that was checked.
    pub pictures: Vec<Verdict>,
    /// The report's diff of its trace, if that is at fault.
    pub(crate) trace_exhibit: Option<Stored>,
    /// The baselines that are at fault.
    pub(crate) renewals: Vec<Renewal>,
}

impl Outcome {
    pub(crate) fn blank(folder: &Path) -> Self {
        let name = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let name = name.trim_start_matches("./").trim_end_matches('/');
        Self {
            name: if name.is_empty() { "." } else { name }.into(),
            file: PathBuf::new(),
            case: None,
            state: State::Passed,
            faults: Vec::new(),
            excuse: None,
            pictures: Vec::new(),
            trace_exhibit: None,
            renewals: Vec::new(),
        }
    }

    /// What came of the case in `file`, if checking it panicked.
    pub(crate) fn crashed(file: &Path, message: &str) -> Self {
        let outcome = Self { file: file.into(), ..Self::blank(&file.with_file_name("")) };
        outcome.with_fault(State::Crashed, format!("Acetate panicked: {message}"))
    }

    pub(crate) fn with_fault(mut self, state: State, fault: String) -> Self {
        self.add_fault(state, fault);
        self
    }

    pub(crate) fn add_fault(&mut self, state: State, fault: String) {
        self.state = self.state.min(state);
        self.faults.push(fault);
    }

    /// The pictures that are at fault.
    pub fn mismatches(&self) -> impl Iterator<Item = &Verdict> {
        self.pictures.iter().filter(|picture| picture.fault.is_some())
    }

    /// The greatest share of a picture that is wrong, by which the worst cases come first.
    pub fn severity(&self) -> f64 {
        let share = |it: Difference| it.wrong_count as f64 / it.pixel_count.max(1) as f64;
        self.mismatches().filter_map(|picture| picture.difference).map(share).fold(0.0, f64::max)
    }

    /// The mean error of its pictures that Flash Player drew, if it has any.
    pub fn flash_error(&self) -> Option<f64> {
        let by_flash = |picture: &&Verdict| matches!(&picture.against, Against::Baseline(it) if it.is_flashs());
        let errors: Vec<_> =
            self.pictures.iter().filter(by_flash).filter_map(|it| Some(it.difference?.mean_error)).collect();
        (!errors.is_empty()).then(|| errors.iter().sum::<f64>() / errors.len() as f64)
    }

    /// The case's own file, and all that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.case.as_ref().map_or(Vec::new(), Case::named_files);
        files.push(self.file.clone());
        files
    }

    /// Whether new baselines would mend any of its faults.
    pub fn can_be_accepted(&self) -> bool {
        self.state.can_be_accepted() && !self.renewals.is_empty()
    }

    /// The baselines at fault that another program made, each with that program's name.
    pub fn foreign_baselines(&self) -> impl Iterator<Item = (&Path, &str)> {
        let baselines = self.renewals.iter().map(|renewal| renewal.baseline.as_path());
        baselines.filter_map(|file| Some((file, foreign_source(self.case.as_ref()?, file)?)))
    }

    /// The first baselines of a new case: the files to write, with their contents.
    pub fn new_baselines(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let folder = &self.case.as_ref().context("the case cannot be read")?.folder;
        let files = self.renewals.iter().flat_map(|renewal| &renewal.files);
        files.map(|(file, contents)| Ok((folder.join(file), contents.read()?))).collect()
    }
}
