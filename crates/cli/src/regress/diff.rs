//! `acetate diff`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use acetate::{Equations, Quality};
use acetate_playback::span::{self, Position};
use acetate_playback::{Options, PendingFile, printable};
use acetate_regress::{Checker, Keep, Outcome, Pair, Side, Spool, SuiteOptions, Tolerance, report};
use acetate_viewer::ViewerOptions;
use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::flags::{PictureArgs, equations_parser, parse_variable, quality_parser};
use crate::terminal::Misuse;

/// Find the first tick at which two movies or scenes differ, or one under two settings, and the group to blame
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  acetate diff old.swf new.swf --report diff.html\n  acetate diff assets/demo.swf --b-equations published --view"
)]
pub struct Args {
    /// The SWF or scene file that shows what is expected
    a: PathBuf,
    /// The one that is held against it [default: the same file]
    b: Option<PathBuf>,
    /// The first tick to compare: a number, seconds such as 2.5s, or a label [default: 1]
    #[arg(long, value_name = "WHEN")]
    from: Option<Position>,
    /// The last one [default: the end of the longer animation]
    #[arg(long, value_name = "WHEN")]
    to: Option<Position>,
    /// How many levels a channel may be off
    #[arg(long, value_name = "LEVELS", default_value_t = 0)]
    tolerance: u8,
    /// A pixel may match the range of the other picture within this distance
    #[arg(long, value_name = "PIXELS", default_value_t = 0)]
    slack: u32,
    /// How many pixels of a picture may be wrong
    #[arg(long, value_name = "PIXELS", default_value_t = 0)]
    max_wrong: u64,
    /// Write a web page that shows what differs
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Open the viewer on the first tick that differs
    #[arg(long)]
    view: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    second: SecondArgs,
}

/// The settings in which B differs from A.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For B alone")]
struct SecondArgs {
    /// Its anti-aliasing
    #[arg(long, value_name = "QUALITY", ignore_case = true, value_parser = quality_parser())]
    b_quality: Option<Quality>,
    /// Its reading of the blend equations
    #[arg(long, value_name = "EQUATIONS", ignore_case = true, value_parser = equations_parser())]
    b_equations: Option<Equations>,
    /// A variable for its main timeline; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    b_var: Vec<(String, String)>,
    /// The seed of its random numbers
    #[arg(long, value_name = "N")]
    b_seed: Option<u64>,
    /// The pointer and key events that it replays
    #[arg(long, value_name = "FILE")]
    b_input: Option<PathBuf>,
    /// Resume its main timeline whenever it stops
    #[arg(long)]
    b_force_play: bool,
    /// Run none of its scripts
    #[arg(long)]
    b_no_scripts: bool,
}

impl SecondArgs {
    fn applied_to(&self, mut options: Options) -> Options {
        options.quality = self.b_quality.unwrap_or(options.quality);
        options.fixed_quality |= self.b_quality.is_some();
        options.equations = self.b_equations.unwrap_or(options.equations);
        options.variables.retain(|(name, _)| self.b_var.iter().all(|(own, _)| own != name));
        options.variables.extend(self.b_var.iter().cloned());
        options.seed = self.b_seed.unwrap_or(options.seed);
        options.input = self.b_input.clone().or(options.input);
        options.force_play |= self.b_force_play;
        options.no_scripts |= self.b_no_scripts;
        options
    }
}

impl Args {
    fn pair(&self) -> Result<Pair> {
        let advice = "give a second file, or a setting for it such as --b-equations published";
        ensure!(self.b.is_some() || self.second != SecondArgs::default(), Misuse(advice.into()));
        let tolerance =
            Tolerance { levels: self.tolerance, slack: self.slack, max_wrong: self.max_wrong, reason: None };
        tolerance.validate().map_err(|error| Misuse(error.to_string()))?;
        let expected = Side { path: self.a.clone(), options: self.picture.options() };
        let path = self.b.as_ref().unwrap_or(&self.a).clone();
        let actual = Side { path, options: self.second.applied_to(self.picture.options()) };
        Ok(Pair { ticks: self.ticks(&expected, &actual)?, expected, actual, tolerance, should_differ: false })
    }

    /// Labels and seconds are those of A.
    fn ticks(&self, expected: &Side, actual: &Side) -> Result<RangeInclusive<u64>> {
        let documents = [expected.open()?, actual.open()?];
        let tick = |position| span::resolve(&documents[0], Some(position), Some(&Position::Tick(u64::MAX)));
        let first = self.from.as_ref().map(tick).transpose()?.map_or(1, |ticks| *ticks.start());
        if self.to.is_some() {
            let ticks = span::resolve(&documents[0], Some(&Position::Tick(first)), self.to.as_ref());
            return Ok(ticks.map_err(|error| Misuse(format!("{error:#}")))?);
        }
        let mut last = first;
        for document in &documents {
            last = last.max(span::last_tick(&mut document.start()?)?);
        }
        Ok(first..=last)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let display = args.view.then(crate::interrupt::connect_to_display).transpose()?;
    if display.is_none() {
        crate::interrupt::catch(|| {})?;
    }
    let pair = args.pair()?;
    let options = args.picture.options();
    let keep = Keep { exhibits: args.report.is_some().then(Spool::new).transpose()?, renewals: None };
    let outcome = Checker { cancel: options.cancel.clone(), renderer: options.renderer(), keep }.check_pair(&pair)?;
    if let Some(path) = &args.report {
        PendingFile::written(path, |file| report::write_html(std::slice::from_ref(&outcome), &[], file))?.commit()?;
    }

    let text = if args.json { format!("{:#}", as_json(&pair, &outcome)) } else { summary(&pair, &outcome) };
    // The verdict stands even if nobody reads it all.
    let _ = writeln!(std::io::stdout(), "{text}");
    let differs = outcome.state.is_failure();
    if let Some(display) = display {
        let options =
            ViewerOptions { path: pair.actual.path, frame: 1, playback: options, suite: SuiteOptions::default() };
        acetate_viewer::run(display, &options, Some(vec![outcome]))?;
    }
    ensure!(!differs, "the two differ");
    Ok(())
}

fn as_json(pair: &Pair, outcome: &Outcome) -> Value {
    let first = outcome.mismatches().next();
    json!({
        "equal": first.is_none(),
        "from": pair.ticks.start(),
        "to": pair.ticks.end(),
        "faults": outcome.faults,
        "first_difference": first.map(report::picture_json),
    })
}

fn summary(pair: &Pair, outcome: &Outcome) -> String {
    let Some(verdict) = outcome.mismatches().next() else {
        return format!("no difference from tick {} to tick {}", pair.ticks.start(), pair.ticks.end());
    };
    let mut lines = vec![format!(
        "tick {} is the first that differs: {}",
        verdict.frame,
        verdict.fault.as_deref().unwrap_or_default()
    )];
    if let Some(difference) = verdict.difference
        && let Some((x, y)) = difference.worst_pixel
    {
        lines.push(format!("the worst pixel is {x},{y}, off by {}", difference.worst_error));
    }
    if let Some(blame) = &verdict.blame {
        lines.push(blame.to_string());
        let others = blame.changes.iter().filter(|it| it.path != blame.path || !blame.cause.contains(&it.cause));
        lines.extend(others.map(|change| format!("also {}: {}", change.path, change.cause)));
    }
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
