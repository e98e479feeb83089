//! ActionScript 3 against the same programs in JavaScript, on V8's interpreter.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use acetate_author::{Abc, Swf};
use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::{median, milliseconds};

const ROUNDS: usize = 3;
const START_UPS: usize = 101;

struct Run {
    output: String,
    cpu_time: Duration,
    peak_bytes: u64,
}

fn measure(command: &mut Command) -> Result<Run> {
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot start {command:?}"))?;
    let mut output = String::new();
    child.stdout.take().context("no output")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(Run { output, cpu_time: ended.rusage.utime + ended.rusage.stime, peak_bytes: ended.rusage.maxrss })
}

fn run_movie(movie: &Path) -> Result<Run> {
    let program = std::env::current_exe()?.with_file_name("acetate");
    measure(Command::new(program).arg("run").arg(movie))
}

/// Races each `NAME.swf` in the folder against its twin, `NAME.js`.
pub fn report(folder: &Path) -> Result<()> {
    let mut movies = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        movies.extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|ending| ending == "swf")));
    }
    movies.sort();
    ensure!(!movies.is_empty(), "{} has no movies", folder.display());

    println!("| Program | Acetate | node --jitless | Ratio | Acetate's peak memory |\n|---|---|---|---|---|");
    let mut product = 1.0;
    for movie in &movies {
        product *= race(movie)?;
    }
    println!("\nThe geometric mean of the ratios is {:.2}.", product.powf(1.0 / movies.len() as f64));
    report_start_up()
}

/// Prints a row, and gives our CPU time as a share of node's.
fn race(movie: &Path) -> Result<f64> {
    let name = movie.file_stem().unwrap_or_default().to_string_lossy();
    let mut our_times = Vec::new();
    let mut their_times = Vec::new();
    let mut peak_bytes = 0;
    for _ in 0..ROUNDS {
        let ours = run_movie(movie)?;
        let theirs =
            measure(Command::new("node").arg("--jitless").arg(movie.with_extension("js")).stderr(Stdio::null()))?;
        ensure!(ours.output == theirs.output, "{name} prints {:?}, and its twin {:?}", ours.output, theirs.output);
        our_times.push(ours.cpu_time);
        their_times.push(theirs.cpu_time);
        peak_bytes = peak_bytes.max(ours.peak_bytes);
    }
    let ours = milliseconds(median(our_times));
    let theirs = milliseconds(median(their_times));
    let ratio = ours / theirs;
    println!("| `{name}` | {ours:.0} ms | {theirs:.0} ms | {ratio:.2} | {} MB |", peak_bytes / 1_000_000);
    Ok(ratio)
}

fn report_start_up() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let old = folder.path().join("as2.swf");
    let new = folder.path().join("as3.swf");
    let mut swf = Swf::new(8, 100.0, 100.0);
    swf.script("stop();").show_frame();
    std::fs::write(&old, swf.finish())?;
    let mut swf = Swf::new(10, 100.0, 100.0);
    swf.abc(&Abc::default().script("returnvoid").finish()).show_frame();
    std::fs::write(&new, swf.finish())?;
    let mut old_time = Duration::ZERO;
    let mut new_time = Duration::ZERO;
    // The kernel counts CPU time coarsely, so these are sums and not medians.
    for _ in 0..START_UPS {
        old_time += run_movie(&old)?.cpu_time;
        new_time += run_movie(&new)?.cpu_time;
    }
    let [old, new] = [old_time, new_time].map(|time| milliseconds(time) / START_UPS as f64);
    println!(
        "An empty movie runs in {new:.2} ms under ActionScript 3, and {old:.2} ms under 2: {:.2} times.",
        new / old
    );
    Ok(())
}
