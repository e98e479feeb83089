//! Checking one case.

use std::path::{Component, Path, PathBuf};

use acetate::{Player, Renderer};
use acetate_playback::{Cancel, Playback};
use acetate_scene::Image;
use anyhow::{Context, Result, ensure};

use crate::blame::{self, Blame, Digests};
use crate::{Baseline, Case, Comparison, KnownFailures, Snapshot, encode_png};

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

    /// Whether new baselines would make it pass.
    pub fn can_be_accepted(self) -> bool {
        matches!(self, Self::WrongSize | Self::Failed | Self::New)
    }
}

/// One picture that does not match its baseline, or has none. Both are as they were compared.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// What the case says about it.
    pub baseline: Baseline,
    /// What should show.
    pub expected: Option<Image>,
    /// What does.
    pub actual: Image,
    /// How they differ, if they are of one size.
    pub comparison: Option<Comparison>,
    /// Where the difference begins, if the baseline has its groups' digests.
    pub blame: Option<Blame>,
}

/// What came of a case.
#[derive(Clone, Debug)]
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
    /// The pictures that are at fault.
    pub pictures: Vec<Mismatch>,
    /// The mean error of its pictures that Flash Player drew, if it has any.
    pub flash_error: Option<f64>,
    /// The files that would make it pass, relative to its folder.
    replacements: Vec<(PathBuf, Vec<u8>)>,
}

/// Checks the case in a `case.toml`.
pub fn check(path: &Path, known: &KnownFailures, cancel: &Cancel, renderer: &mut Renderer) -> Outcome {
    let mut outcome = match Case::read(path) {
        Ok(case) => Outcome::of(case, cancel, renderer),
        Err(error) => Outcome::blank(&path.with_file_name("")).with_fault(State::Broken, format!("{error:#}")),
    };
    if let Some(case) = &outcome.case {
        let is_marked = case.is_known_failure() || known.names_case(&case.folder);
        let is_excused = is_marked || known.names_suite_of(&case.folder);
        outcome.state = match outcome.state {
            State::Passed if is_marked => State::UnexpectedPass,
            State::Failed | State::WrongSize | State::Broken if is_excused => State::KnownFailure,
            other => other,
        };
    }
    Outcome { file: path.into(), ..outcome }
}

impl Outcome {
    /// What came of the case in `file`, if checking it panicked.
    pub(crate) fn crashed(file: &Path, message: &str) -> Self {
        let outcome = Self { file: file.into(), ..Self::blank(&file.with_file_name("")) };
        outcome.with_fault(State::Crashed, format!("Acetate panicked: {message}"))
    }

    fn blank(folder: &Path) -> Self {
        let name = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let name = name.trim_start_matches("./").trim_end_matches('/');
        Self {
            name: if name.is_empty() { "." } else { name }.into(),
            file: PathBuf::new(),
            case: None,
            state: State::Passed,
            faults: Vec::new(),
            pictures: Vec::new(),
            flash_error: None,
            replacements: Vec::new(),
        }
    }

    /// Checks a case that has been read, whether or not it is known to fail.
    pub fn of(case: Case, cancel: &Cancel, renderer: &mut Renderer) -> Self {
        let mut outcome = Self { case: Some(case.clone()), ..Self::blank(&case.folder) };
        if let Some(absent) = case.input.iter().chain([&case.movie]).find(|file| !case.folder.join(file).exists()) {
            return outcome.with_fault(State::Missing, format!("{} is not there", absent.display()));
        }
        match outcome.check_trace(&case, cancel).and_then(|()| outcome.check_images(&case, cancel, renderer)) {
            Ok(()) => outcome,
            Err(error) => outcome.with_fault(State::Broken, format!("{error:#}")),
        }
    }

    fn with_fault(mut self, state: State, fault: String) -> Self {
        self.add_fault(state, fault);
        self
    }

    fn add_fault(&mut self, state: State, fault: String) {
        self.state = self.state.min(state);
        self.faults.push(fault);
    }

    /// The greatest share of a picture that is wrong, by which the worst cases come first.
    pub fn severity(&self) -> f64 {
        let share = |it: &Comparison| it.wrong_count as f64 / it.wrong.len().max(1) as f64;
        self.pictures.iter().filter_map(|picture| picture.comparison.as_ref()).map(share).fold(0.0, f64::max)
    }

    /// The files to write so that the case passes. They must all lie in its folder.
    pub fn new_baselines(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let folder = &self.case.as_ref().context("the case cannot be read")?.folder;
        let place = |(file, bytes): &(PathBuf, Vec<u8>)| {
            let is_inside = file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            let is_plain =
                file.ancestors().filter(|part| part.file_name().is_some()).all(|part| !folder.join(part).is_symlink());
            ensure!(
                is_inside && is_plain,
                "{}: the baseline {} lies outside the case's folder",
                self.name,
                file.display()
            );
            Ok((folder.join(file), bytes.clone()))
        };
        self.replacements.iter().map(place).collect()
    }

    fn check_trace(&mut self, case: &Case, cancel: &Cancel) -> Result<()> {
        let Some(file) = &case.trace else { return Ok(()) };
        let traced = trace(&mut case.open(cancel)?.start()?, case.frames.unwrap_or(1))?;
        let path = case.folder.join(file);
        let fault = match path.exists() {
            true => trace_fault(&crate::read_text(&path)?, &traced).map(|fault| (State::Failed, fault)),
            false => Some((State::New, format!("there is no {} yet", file.display()))),
        };
        if let Some((state, fault)) = fault {
            self.add_fault(state, fault);
            self.replacements.push((file.clone(), traced.into()));
        }
        Ok(())
    }

    fn check_images(&mut self, case: &Case, cancel: &Cancel, renderer: &mut Renderer) -> Result<()> {
        let mut baselines = case.images.clone();
        baselines.sort_by_key(|baseline| baseline.frame);
        if baselines.is_empty() {
            return Ok(());
        }
        let mut playback = case.open(cancel)?.start()?;
        let mut flash_errors = Vec::new();
        for baseline in baselines {
            playback.run_to(baseline.frame)?;
            let snapshot = Snapshot::new(playback.content(), playback.size, case.equations()?)?;
            let is_flashs = baseline.source.as_ref().is_some_and(|source| source.eq_ignore_ascii_case("flash"));
            let mean_error = self.check_image(case, baseline, &snapshot, renderer)?;
            flash_errors.extend(mean_error.filter(|_| is_flashs));
        }
        self.flash_error =
            (!flash_errors.is_empty()).then(|| flash_errors.iter().sum::<f64>() / flash_errors.len() as f64);
        Ok(())
    }

    /// Returns the mean error, where there is one.
    fn check_image(
        &mut self,
        case: &Case,
        baseline: Baseline,
        snapshot: &Snapshot,
        renderer: &mut Renderer,
    ) -> Result<Option<f64>> {
        let drawn = snapshot.render(renderer)?;
        let expected = case.expected(&baseline)?;
        let actual = case.as_compared(drawn.clone());
        let size = |image: &Image| format!("{}×{}", image.width(), image.height());
        let of_one_size = expected.as_ref().filter(|expected| size(expected) == size(&actual));
        let comparison =
            of_one_size.map(|expected| Comparison::new(expected, &actual, baseline.tolerance, baseline.slack));
        let mean_error = comparison.as_ref().map(|comparison| comparison.mean_error);
        let (state, fault) = match (&expected, &comparison) {
            (_, Some(it)) if it.wrong_count <= baseline.max_wrong => return Ok(mean_error),
            (_, Some(it)) => {
                (State::Failed, format!("{} wrong pixels, {} allowed", it.wrong_count, baseline.max_wrong))
            }
            (Some(expected), _) => {
                (State::WrongSize, format!("it is {}, and its baseline {}", size(&actual), size(expected)))
            }
            (None, _) => (State::New, format!("there is no {} yet", baseline.file.display())),
        };

        let records = snapshot.groups(renderer, |_| false)?;
        let groups: Vec<_> = records.iter().map(|record| Digests::new(record, snapshot)).collect();
        let groups_path =
            Some(case.folder.join(baseline.groups_file())).filter(|path| path.exists() && state == State::Failed);
        let recorded = groups_path.map(|path| blame::parse(&crate::read_text(&path)?)).transpose();
        let recorded = recorded.with_context(|| baseline.groups_file().display().to_string())?;
        let blame = recorded.map(|recorded| blame::find(&recorded, &groups, &records));
        let cause = blame.as_ref().map_or(String::new(), |blame| format!("; group {blame}"));
        self.add_fault(state, format!("frame {}: {fault}{cause}", baseline.frame));
        self.replacements.push((baseline.groups_file(), blame::to_text(&groups)?.into()));
        self.replacements.push((baseline.file.clone(), encode_png(&drawn)?));
        self.pictures.push(Mismatch { baseline, expected, actual, comparison, blame });
        Ok(mean_error)
    }
}

struct Transcript(String);

impl acetate::Host for Transcript {
    fn uncaught_error(&mut self, text: &str) {
        self.trace(text);
    }

    fn trace(&mut self, text: &str) {
        self.0.extend([text, "\n"]);
    }
}

/// Runs this many ticks, or until the movie quits, and returns what it traced.
fn trace(playback: &mut Playback, ticks: u64) -> Result<String> {
    playback.player_mut().context("a scene file has no scripts to trace")?.set_host(Transcript(String::new()));
    while playback.ticks() < ticks && !playback.player().is_some_and(Player::wants_to_quit) {
        playback.tick()?;
    }
    let transcript = playback.player_mut().and_then(|player| player.host_mut());
    Ok(transcript.map(|Transcript(text)| std::mem::take(text)).unwrap_or_default())
}

fn trace_fault(expected: &str, traced: &str) -> Option<String> {
    let traced = traced.replace("\r\n", "\n").replace('\r', "\n");
    let [expected, traced] =
        [expected, &traced].map(|text| text.trim_end_matches('\n').split('\n').collect::<Vec<_>>());
    let line = (0..expected.len().max(traced.len())).find(|&line| expected.get(line) != traced.get(line))?;
    let quote = |lines: &[&str]| lines.get(line).map_or("nothing".into(), |line| format!("\"{line:.200}\""));
    Some(format!("trace line {}: {}, expected {}", line + 1, quote(&traced), quote(&expected)))
}
