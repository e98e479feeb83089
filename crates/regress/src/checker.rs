//! Checking one case. Its pictures live only as long as that takes.

use std::path::{Path, PathBuf};

use acetate::Renderer;
use acetate_playback::Cancel;
use acetate_scene::Image;
use anyhow::Result;

use crate::blame::{Record, Survey};
use crate::outcome::Renewal;
use crate::pair::{Frame, Standoff};
use crate::png_file::{stored_values, straight};
use crate::report::{Evidence, Reference, trace_exhibit};
use crate::{
    Against, Baseline, Case, Comparison, Excuse, KnownFailures, Outcome, Pair, Side, Spool, State, Tolerance, Verdict,
    encode_png, read_picture, trace,
};

/// What is kept of a case beside its verdict, and where.
#[derive(Clone, Default)]
pub struct Keep {
    /// What the HTML report shows.
    pub exhibits: Option<Spool>,
    /// The files that accepting it would write.
    pub renewals: Option<Spool>,
}

/// Checks one case or pair after another.
pub struct Checker {
    /// Asked before every tick of a case.
    pub cancel: Cancel,
    /// Draws every picture.
    pub renderer: Renderer,
    /// What is kept.
    pub keep: Keep,
}

impl Checker {
    /// Checks the case in a `case.toml`.
    pub fn check_file(&mut self, path: &Path, known: &KnownFailures) -> Outcome {
        let mut outcome = match Case::read(path) {
            Ok(case) => self.check_case(&case),
            Err(error) => Outcome::blank(&path.with_file_name("")).with_fault(State::Broken, format!("{error:#}")),
        };
        if let Some(case) = &outcome.case {
            let listed = |reason: &str| Excuse { reason: reason.into(), list: Some(known.file.clone()) };
            let own_mark = case.known_failure().map(|reason| Excuse { reason: reason.into(), list: None });
            let mark = own_mark.or(known.of_case(&case.folder).map(listed));
            let is_marked = mark.is_some();
            let excuse = mark.or(known.of_suite(&case.folder).map(listed));
            (outcome.state, outcome.excuse) = match outcome.state {
                State::Passed if is_marked => (State::UnexpectedPass, excuse),
                State::Failed | State::WrongSize | State::Broken if excuse.is_some() => (State::KnownFailure, excuse),
                other => (other, None),
            };
        }
        Outcome { file: path.into(), ..outcome }
    }

    /// Checks a case that has been read, whether or not it is known to fail.
    pub fn check_case(&mut self, case: &Case) -> Outcome {
        let mut outcome = Outcome { case: Some(case.clone()), ..Outcome::blank(&case.folder) };
        if let Some(absent) = case.inputs().find(|file| !case.folder.join(file).exists()) {
            return outcome.with_fault(State::Missing, format!("{} is not there", absent.display()));
        }
        match self.check_all(case, &mut outcome) {
            Ok(()) => outcome,
            Err(error) => outcome.with_fault(State::Broken, format!("{error:#}")),
        }
    }

    /// Checks a pair that no case names.
    pub fn check_pair(&mut self, pair: &Pair) -> Result<Outcome> {
        let mut outcome = Outcome::blank(&pair.actual.path);
        self.add_pair(pair, "", &mut outcome)?;
        Ok(outcome)
    }

    fn check_all(&mut self, case: &Case, outcome: &mut Outcome) -> Result<()> {
        if let Some(file) = &case.trace {
            self.add_trace(case, file, outcome)?;
        }
        let mut baselines: Vec<_> = case.images.iter().collect();
        baselines.sort_by_key(|baseline| baseline.frame);
        if !baselines.is_empty() {
            let side = case.side(&self.cancel)?;
            let mut playback = side.open()?.start()?;
            for baseline in baselines {
                playback.run_to(baseline.frame)?;
                let frame = Frame::new(&playback, &side, &mut self.renderer)?;
                self.add_baseline(case, baseline, &side, &frame, outcome)?;
            }
        }
        for (counterparts, should_differ) in [(&case.equal, false), (&case.unequal, true)] {
            for counterpart in counterparts {
                let pair = counterpart.pair(case, should_differ, &self.cancel)?;
                let other = pair.expected.path.strip_prefix(&case.folder).unwrap_or(&pair.expected.path);
                self.add_pair(&pair, &format!(" against {}", other.display()), outcome)?;
            }
        }
        Ok(())
    }

    fn add_trace(&self, case: &Case, file: &Path, outcome: &mut Outcome) -> Result<()> {
        let traced = trace::run(&mut case.open(&self.cancel)?.start()?, case.frames.unwrap_or(1))?;
        let plain = traced.replace("\r\n", "\n").replace('\r', "\n");
        let actual = trace::lines(&plain);
        let path = case.folder.join(file);
        let stored = path.exists().then(|| crate::read_text(&path)).transpose()?;
        let expected = stored.as_deref().map(trace::lines);
        match expected.as_ref().map(|expected| trace::fault(expected, &actual)) {
            Some(None) => return Ok(()),
            Some(Some(fault)) => outcome.add_fault(State::Failed, fault),
            None => outcome.add_fault(State::New, format!("there is no {} yet", file.display())),
        }
        if let Some(spool) = &self.keep.exhibits {
            outcome.trace_exhibit = Some(spool.store(&trace_exhibit(&expected.unwrap_or_default(), &actual))?);
        }
        outcome.renewals.push(self.renewal(file, vec![(file.into(), traced.into())])?);
        Ok(())
    }

    fn renewal(&self, baseline: &Path, files: Vec<(PathBuf, Vec<u8>)>) -> Result<Renewal> {
        let mut renewal = Renewal { baseline: baseline.into(), files: Vec::new() };
        if let Some(spool) = &self.keep.renewals {
            for (file, contents) in files {
                renewal.files.push((file, spool.store(&contents)?));
            }
        }
        Ok(renewal)
    }

    fn add_baseline(
        &mut self,
        case: &Case,
        baseline: &Baseline,
        side: &Side,
        actual: &Frame,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let path = case.folder.join(&baseline.file);
        let expected = path.exists().then(|| read_picture(&path)).transpose()?;
        let tolerance = baseline.tolerance();
        let comparison = expected.as_ref().and_then(|expected| actual.compare(expected, side, &tolerance));
        let fault = match &expected {
            Some(expected) => mismatch(expected, "its baseline", actual, comparison.as_ref(), &tolerance),
            None => Some((State::New, format!("there is no {} yet", baseline.file.display()))),
        };
        let mut verdict = Verdict::new(baseline.frame, Against::Baseline(baseline.clone()), comparison.as_ref());

        if let Some((state, mut fault)) = fault {
            let stored = expected.as_ref().filter(|_| state == State::Failed);
            let recorded = stored.map_or(Ok(None), |expected| Record::read(&case.folder, baseline, expected));
            let recorded = recorded.unwrap_or_else(|error| {
                fault += &format!("; there is no blame without {error:#}");
                None
            });
            let mut files = Vec::new();
            if recorded.is_some() || self.keep.renewals.is_some() {
                let survey = Survey::new(&actual.snapshot, &actual.picture, &mut self.renderer)?;
                verdict.blame = recorded.zip(verdict.difference).map(|(it, difference)| survey.blame(&it, &difference));
                if self.keep.renewals.is_some() {
                    files.extend(survey.record.to_files(baseline)?);
                    files.push((baseline.file.clone(), encode_png(&actual.picture)?));
                }
            }
            outcome.renewals.push(self.renewal(&baseline.file, files)?);
            verdict.fail(state, fault, "", outcome);
        }

        let is_worth_showing = verdict.fault.is_some() || !baseline.references.is_empty();
        if let Some(spool) = self.keep.exhibits.as_ref().filter(|_| is_worth_showing) {
            let evidence = Evidence {
                actual,
                expected: expected.as_ref().map(|picture| (picture, stored_values(&path, picture))),
                comparison: comparison.as_ref(),
                blame: verdict.blame.as_ref(),
                references: references(case, baseline, side, actual)?,
            };
            verdict.exhibit = Some(spool.store(&evidence.exhibit(&mut self.renderer)?)?);
        }
        outcome.pictures.push(verdict);
        Ok(())
    }

    /// `against` follows the frame's number in a fault.
    fn add_pair(&mut self, pair: &Pair, against: &str, outcome: &mut Outcome) -> Result<()> {
        let Standoff { tick, expected, actual, comparison } = pair.play(&mut self.renderer)?;
        let mut verdict = Verdict::new(tick, Against::Pair(Box::new(pair.clone())), comparison.as_ref());
        match (
            mismatch(&expected.picture, "the other", &actual, comparison.as_ref(), &pair.tolerance),
            pair.should_differ,
        ) {
            (Some((state, fault)), false) => {
                if let Some(difference) = &verdict.difference {
                    let recorded = Survey::new(&expected.snapshot, &expected.picture, &mut self.renderer)?.record;
                    let survey = Survey::new(&actual.snapshot, &actual.picture, &mut self.renderer)?;
                    verdict.blame = Some(survey.blame(&recorded, difference));
                }
                verdict.fail(state, fault, against, outcome);
            }
            (None, true) => verdict.fail(State::Failed, "they look the same, and should not".into(), against, outcome),
            (Some(_), true) | (None, false) => {}
        }
        if let Some(spool) = self.keep.exhibits.as_ref().filter(|_| verdict.fault.is_some()) {
            let evidence = Evidence {
                actual: &actual,
                expected: Some((&expected.picture, straight(&expected.picture))),
                comparison: comparison.as_ref(),
                blame: verdict.blame.as_ref(),
                references: Vec::new(),
            };
            verdict.exhibit = Some(spool.store(&evidence.exhibit(&mut self.renderer)?)?);
        }
        outcome.pictures.push(verdict);
        Ok(())
    }
}

impl Verdict {
    fn new(frame: u64, against: Against, comparison: Option<&Comparison>) -> Self {
        let difference = comparison.map(|comparison| comparison.difference);
        Self { frame, against, fault: None, difference, blame: None, exhibit: None }
    }

    fn fail(&mut self, state: State, fault: String, against: &str, outcome: &mut Outcome) {
        let cause = self.blame.as_ref().map_or(String::new(), |blame| format!("; {blame}"));
        outcome.add_fault(state, format!("frame {}{against}: {fault}{cause}", self.frame));
        self.fault = Some(fault);
    }
}

/// How a frame fails to match the picture that is called `name`, if it does.
fn mismatch(
    expected: &Image,
    name: &str,
    actual: &Frame,
    comparison: Option<&Comparison>,
    tolerance: &Tolerance,
) -> Option<(State, String)> {
    let size = |image: &Image| format!("{}×{}", image.width(), image.height());
    match comparison {
        Some(comparison) => tolerance.fault(&comparison.difference).map(|fault| (State::Failed, fault)),
        None => Some((State::WrongSize, format!("it is {}, and {name} {}", size(&actual.picture), size(expected)))),
    }
}

/// The pictures that a baseline names, and the case's other baselines of the same frame.
fn references(case: &Case, baseline: &Baseline, side: &Side, actual: &Frame) -> Result<Vec<Reference>> {
    let named = baseline.references.iter().map(|(name, file)| (name.clone(), file));
    let peers = case.images.iter().filter(|other| other.frame == baseline.frame && other.file != baseline.file);
    let peers = peers.map(|peer| (peer.source.clone().unwrap_or(peer.file.display().to_string()), &peer.file));
    let mut references = Vec::new();
    for (name, file) in named.chain(peers) {
        let path = case.folder.join(file);
        // A report must not change a verdict, so a picture that cannot be read is only said to be so.
        references.push(match read_picture(&path) {
            Ok(picture) => {
                let difference = actual.compare(&picture, side, &baseline.tolerance()).map(|it| it.difference);
                Reference::new(name, picture.width(), stored_values(&path, &picture), difference)
            }
            Err(error) => Reference::unreadable(name, &error),
        });
    }
    Ok(references)
}
