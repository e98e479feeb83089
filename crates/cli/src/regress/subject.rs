//! The frame that `explain` and `reduce` are about: of a movie, a scene file or a case.

use std::path::{Path, PathBuf};

use acetate_playback::{Document, inputs};
use acetate_regress::{
    Against, Checker, Keep, KnownFailures, Side, Snapshot, State, Verdict, find_cases, is_case_file,
};
use anyhow::{Context, Result, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::flags::PictureArgs;
use crate::terminal::Misuse;

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// The SWF file, a scene file (.toml), or a case, which says itself how it is played and drawn
    pub movie: PathBuf,
    #[command(flatten)]
    frame: FrameArg,
    #[command(flatten)]
    picture: PictureArgs,
}

/// `--frame`, which for a case has another default.
struct FrameArg(Option<u64>);

impl clap::Args for FrameArg {
    fn augment_args(command: Command) -> Command {
        let help = "The picture after this many ticks; without it, a case gives its first picture that fails";
        let frame = Arg::new("frame").long("frame").value_name("N").default_value("1").help(help);
        command.arg(frame.value_parser(clap::value_parser!(u64).range(1..)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for FrameArg {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_given = matches.value_source("frame") == Some(ValueSource::CommandLine);
        Ok(Self(matches.get_one("frame").copied().filter(|_| is_given)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

pub struct Subject {
    pub side: Side,
    pub frame: u64,
    pub snapshot: Snapshot,
    /// What came of this frame, if it is one that a case checks.
    pub verdict: Option<Verdict>,
    /// The case's file, if it is a case.
    pub case_file: Option<PathBuf>,
}

pub fn parse_pixel(text: &str) -> Result<(u16, u16)> {
    let pixel = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pixel.context("expected a column and a row, such as 120,80")
}

impl SubjectArgs {
    pub fn open(&self) -> Result<Subject> {
        let options = self.picture.options();
        // A scene file may be called case.toml too.
        if self.movie.is_dir() || (is_case_file(&self.movie) && Document::open(&self.movie, &options).is_err()) {
            return self.open_case(one_case(&self.movie)?);
        }
        let side = Side { path: self.movie.clone(), options };
        let frame = self.frame.0.unwrap_or(1);
        Ok(Subject { snapshot: side.snapshot(frame)?, side, frame, verdict: None, case_file: None })
    }

    fn open_case(&self, file: PathBuf) -> Result<Subject> {
        let options = self.picture.options();
        let mut checker = Checker { renderer: options.renderer(), cancel: options.cancel, keep: Keep::default() };
        let outcome = checker.check_file(&file, &KnownFailures::default());
        for file in outcome.files() {
            inputs::protect(&file);
        }
        let Some(case) = outcome.case.as_ref().filter(|_| outcome.state > State::Missing) else {
            bail!("{}: {}", outcome.name, outcome.faults.join("; "));
        };
        let verdicts = outcome.mismatches().chain(&outcome.pictures);
        let verdict = verdicts.into_iter().find(|it| self.frame.0.is_none_or(|frame| frame == it.frame)).cloned();
        let frame = self.frame.0.or(verdict.as_ref().map(|verdict| verdict.frame)).unwrap_or(1);
        let side = case.side(&checker.cancel)?;
        Ok(Subject { snapshot: side.snapshot(frame)?, side, frame, verdict, case_file: Some(file) })
    }
}

/// The case in this very folder, or else the only one beneath it.
fn one_case(path: &Path) -> Result<PathBuf> {
    let mut files = find_cases(path)?;
    let own = files.iter().position(|file| file.parent() == Some(path));
    match own.or((files.len() == 1).then_some(0)) {
        Some(index) => Ok(files.swap_remove(index)),
        None => bail!(Misuse(format!("{} holds {} cases; name one", path.display(), files.len()))),
    }
}

impl Subject {
    /// The pixel that was asked for, or else the case's worst.
    pub fn pixel(&self, chosen: Option<(u16, u16)>) -> Result<(i32, i32)> {
        let Some((x, y)) = chosen else {
            let worst = self.verdict.as_ref().and_then(|verdict| verdict.difference?.worst_pixel);
            let reason = if self.case_file.is_some() { "no pixel differs from a baseline" } else { "this is no case" };
            return Ok(worst.ok_or_else(|| Misuse(format!("{reason}, so choose a pixel with --pixel X,Y")))?);
        };
        let (width, height) = self.snapshot.size();
        let is_inside = u32::from(x) < width && u32::from(y) < height;
        ensure!(is_inside, Misuse(format!("the pixel {x},{y} lies outside the picture of {width}×{height}")));
        Ok((x.into(), y.into()))
    }

    /// What a case expects at a pixel, premultiplied.
    pub fn expected_at(&self, (x, y): (i32, i32)) -> Result<Option<[u8; 4]>> {
        let Some((verdict, file)) = self.verdict.as_ref().zip(self.case_file.as_ref()) else { return Ok(None) };
        let picture = match &verdict.against {
            _ if verdict.difference.is_none() => return Ok(None),
            Against::Baseline(baseline) => {
                acetate_regress::read_picture(&file.with_file_name("").join(&baseline.file))?
            }
            Against::Pair(pair) => pair.expected.snapshot(self.frame)?.render(&mut self.side.options.renderer())?,
        };
        Ok(picture.pixels().get(y as usize * picture.width() as usize + x as usize).copied())
    }
}
