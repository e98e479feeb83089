//! `acetate check`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use acetate_playback::{PendingFile, inputs, printable};
use acetate_regress::accept::{self, Accepted};
use acetate_regress::{Keep, Outcome, Spool, State, Suite, SuiteOptions, report};
use anyhow::{Context, Result, ensure};

use crate::terminal::{self, Misuse};

/// Check regression cases, and name the node or blend group in which each difference begins
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  acetate check tests/cases --report report.html\n  acetate check tests/cases --filter overlay --accept"
)]
pub struct Args {
    /// Folders with case.toml files at any depth
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Write a web page that shows what differs
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Replace the baselines of the cases that are new, fail or have the wrong size, unless another program made them
    #[arg(long, group = "change")]
    accept: bool,
    /// Take back the last accept, and check nothing
    #[arg(long, group = "change", conflicts_with_all = ["report", "junit", "json"])]
    undo: bool,
    /// Let --accept replace another program's baselines, or --undo replace files that have changed since
    #[arg(long, requires = "change")]
    force: bool,
}

/// Which cases are run, and how.
#[derive(clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct Selection {
    /// Take only the cases whose path has this in it
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// A list of the cases that are expected to fail, one a line
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// How many cases run at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Fail the run if one case takes longer than this, even a known failure
    #[arg(long, value_name = "SECONDS", value_parser = crate::flags::parse_seconds)]
    timeout: Option<Duration>,
}

impl Selection {
    pub fn options(&self, keep: Keep) -> SuiteOptions {
        SuiteOptions {
            filter: self.filter.clone(),
            known_failures: self.known_failures.clone(),
            jobs: self.jobs.map(usize::from),
            timeout: self.timeout,
            cancel: crate::interrupt::cancel(),
            keep,
        }
    }
}

pub fn find(folders: &[PathBuf], options: &SuiteOptions) -> Result<Suite> {
    Ok(Suite::find(folders, options).map_err(|error| Misuse(format!("{error:#}")))?)
}

/// The outcomes, the worst first.
pub fn check(suite: Suite) -> Result<Vec<Outcome>> {
    let progress = terminal::progress_bar(suite.case_count() as u64, "cases");
    // What a thousand movies warn about says nothing about whether they pass.
    terminal::be_quiet();
    suite.check(|| progress.inc(1))
}

pub fn run(args: &Args) -> Result<()> {
    crate::interrupt::catch(|| {})?;
    let spool_if = |is_needed: bool| is_needed.then(Spool::new).transpose();
    let keep = Keep { exhibits: spool_if(args.report.is_some())?, renewals: spool_if(args.accept)? };
    let suite = find(&args.folders, &args.selection.options(keep))?;
    if args.undo {
        let count = accept::undo(suite.files(), args.force)?;
        return Ok(writeln!(std::io::stdout(), "took back the last accept of {count} cases")?);
    }
    let mut unused = suite.unused_baselines();
    let outcomes = check(suite)?;
    // Only now is it known which pictures the movies load.
    unused.retain(|file| !inputs::contains(file));

    let reports = write_reports(args, &outcomes, &unused)?;
    let accepted = if args.accept { accept::accept(&outcomes, &outcomes, args.force)? } else { Accepted::default() };
    PendingFile::commit_all(reports)?;

    let text = match args.json {
        true => format!("{:#}\n", report::json(&outcomes, &unused)),
        false => summary(&outcomes, &unused, &accepted),
    };
    // The verdict stands even if nobody reads it all.
    let _ = std::io::stdout().write_all(text.as_bytes());
    let failures = outcomes.iter().filter(|outcome| outcome.state.is_failure()).count() - accepted.mended;
    let advice = match accepted.spared.first() {
        Some((_, source)) => format!("; baselines by {source} or another program are only replaced with --force"),
        None => String::new(),
    };
    ensure!(failures == 0, "{failures} of {} cases did not pass{advice}", outcomes.len());
    Ok(())
}

fn write_reports(args: &Args, outcomes: &[Outcome], unused: &[PathBuf]) -> Result<Vec<PendingFile>> {
    // Baselines are not among the protected inputs, for an accept replaces them.
    for output in args.report.iter().chain(&args.junit).filter_map(|path| path.canonicalize().ok()) {
        let mut named = outcomes.iter().flat_map(Outcome::files).chain(args.selection.known_failures.clone());
        let is_input = named.any(|input| input.canonicalize().is_ok_and(|input| input == output));
        ensure!(!is_input, "{} is an input: choose another name for the output", output.display());
    }
    for folder in args.report.iter().chain(&args.junit).map(|path| path.with_file_name("")) {
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let page =
        args.report.iter().map(|path| PendingFile::written(path, |file| report::write_html(outcomes, unused, file)));
    let junit = args.junit.iter().map(|path| PendingFile::of_bytes(path, report::junit(outcomes).as_bytes()));
    page.chain(junit).collect()
}

fn summary(outcomes: &[Outcome], unused: &[PathBuf], accepted: &Accepted) -> String {
    let mut lines = Vec::new();
    for outcome in outcomes.iter().filter(|outcome| outcome.state < State::KnownFailure) {
        lines.push(format!("{:15} {}", outcome.state.name(), outcome.name));
        lines.extend(outcome.faults.iter().map(|fault| format!("{:15} {fault}", "")));
    }
    lines.extend(unused.iter().map(|file| format!("{:15} {}", "unused", file.display())));
    for (file, source) in &accepted.spared {
        lines.push(format!("{:15} {}, which {source} made", "left alone", file.display()));
    }
    lines.push(report::counts(outcomes));
    if let Some((error, cases)) = report::flash_error(outcomes) {
        lines.push(format!("mean error against Flash {error:.3} over {cases} cases"));
    }
    if accepted.renewed > 0 {
        lines.push(format!("accepted new baselines for {} cases; --undo takes that back", accepted.renewed));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}
