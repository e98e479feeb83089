//! `acetate check`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use acetate_playback::printable;
use acetate_regress::{Outcome, State, Suite, SuiteOptions, report};
use anyhow::{Result, ensure};

use crate::terminal::{self, Misuse};

/// Check regression cases, and name the blend group in which each difference begins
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
    /// Replace the baselines of the cases that are new, fail or have the wrong size
    #[arg(long)]
    accept: bool,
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
    pub fn options(&self) -> SuiteOptions {
        SuiteOptions {
            filter: self.filter.clone(),
            known_failures: self.known_failures.clone(),
            jobs: self.jobs.map(usize::from),
            timeout: self.timeout,
            cancel: crate::interrupt::cancel(),
        }
    }

    /// The outcomes, the worst first.
    pub fn check(&self, folders: &[PathBuf]) -> Result<Vec<Outcome>> {
        let suite = Suite::find(folders, &self.options()).map_err(|error| Misuse(format!("{error:#}")))?;
        let progress = terminal::progress_bar(suite.case_count() as u64, "cases");
        // What a thousand movies warn about says nothing about whether they pass.
        terminal::be_quiet();
        suite.check(|| progress.inc(1))
    }
}

pub fn run(args: &Args) -> Result<()> {
    crate::interrupt::catch(|| {})?;
    let outcomes = args.selection.check(&args.folders)?;
    let accepted: Vec<_> = outcomes.iter().filter(|outcome| args.accept && outcome.state.can_be_accepted()).collect();
    let mut files = accepted.iter().map(|outcome| outcome.new_baselines()).collect::<Result<Vec<_>>>()?.concat();
    if let Some(path) = &args.report {
        files.push((path.clone(), report::html(&outcomes)?.into()));
    }
    files.extend(args.junit.clone().map(|path| (path, report::junit(&outcomes).into())));
    acetate_playback::write_together(files)?;

    let text = if args.json { format!("{:#}\n", report::json(&outcomes)) } else { summary(&outcomes, accepted.len()) };
    // The verdict stands even if nobody reads it all.
    let _ = std::io::stdout().write_all(text.as_bytes());
    let failures = outcomes.iter().filter(|outcome| outcome.state.is_failure()).count() - accepted.len();
    ensure!(failures == 0, "{failures} of {} cases did not pass", outcomes.len());
    Ok(())
}

fn summary(outcomes: &[Outcome], accepted: usize) -> String {
    let mut lines = Vec::new();
    for outcome in outcomes.iter().filter(|outcome| outcome.state < State::KnownFailure) {
        lines.push(format!("{:15} {}", outcome.state.name(), outcome.name));
        lines.extend(outcome.faults.iter().map(|fault| format!("{:15} {fault}", "")));
    }
    lines.push(report::counts(outcomes));
    lines.extend(
        report::flash_error(outcomes)
            .map(|(error, cases)| format!("mean error against Flash {error:.3} over {cases} cases")),
    );
    lines.extend((accepted > 0).then(|| format!("accepted new baselines for {accepted} cases")));
    lines.iter().map(|line| printable(line) + "\n").collect()
}
