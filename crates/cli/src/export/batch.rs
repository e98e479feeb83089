//! The export of a folder.
//!
//! Each file gets a process of its own, which can be stopped at its time limit and can harm no
//! other. It writes into a hidden folder, from which only a finished export is moved.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::{Format, Verdict};
use crate::interrupt;

#[derive(clap::Args, Clone)]
#[group(id = "batch")]
#[command(next_help_heading = "Folders")]
pub struct Args {
    /// How many files are exported at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// How long one file may take
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = crate::flags::parse_seconds)]
    timeout: Duration,
    /// How a folder's process hands one file, and where to write it, to another.
    #[arg(long, hide = true, num_args = 2)]
    assigned: Vec<PathBuf>,
}

impl Args {
    pub fn assignment(&self) -> Option<(&Path, &Path)> {
        Some((self.assigned.first()?, self.assigned.get(1)?))
    }
}

struct Task {
    movie: PathBuf,
    /// A file, or for a PNG sequence a folder. It is there once the export is finished.
    output: PathBuf,
}

pub fn run(args: &super::Args) -> Result<()> {
    let format = args.format.unwrap_or(Format::Thumbnail);
    format.check(args.picture.transparent)?;
    let tasks = find_tasks(&args.movie, &args.output, format)?;
    ensure!(!tasks.is_empty(), "there is no .swf or .gfx file in {}", args.movie.display());
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.batch.jobs.map_or(processors, usize::from).min(tasks.len());
    let threads = args.picture.draw.threads.is_none().then(|| processors.div_ceil(jobs).min(256));
    let progress = crate::terminal::progress_bar(tasks.len() as u64, "files");
    let queue = Mutex::new(tasks.iter());
    let next_task = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let (sender, verdicts) = mpsc::channel();
    let mut failures = 0;
    std::thread::scope(|scope| -> Result<()> {
        for sender in vec![sender; jobs] {
            scope.spawn(move || {
                while let Some(task) = next_task() {
                    let verdict = task.run(format, threads, args.batch.timeout);
                    let verdict = verdict.unwrap_or_else(|error| Verdict::Failed(format!("{error:#}")));
                    if interrupt::check().is_err() || sender.send((task, verdict)).is_err() {
                        return;
                    }
                }
            });
        }
        for (task, verdict) in verdicts {
            failures += usize::from(matches!(verdict, Verdict::Failed(_)));
            progress.suspend(|| writeln!(std::io::stdout(), "{}", verdict.to_json(&task.movie, &task.output)))?;
            progress.inc(1);
        }
        interrupt::check()
    })?;
    ensure!(failures == 0, "{failures} of {} files failed", tasks.len());
    Ok(())
}

/// The movies in and beneath `folder`, with outputs in a tree of the same shape.
fn find_tasks(folder: &Path, outputs: &Path, format: Format) -> Result<Vec<Task>> {
    let is_movie =
        |path: &Path| path.extension().is_some_and(|end| ["swf", "gfx"].iter().any(|e| end.eq_ignore_ascii_case(e)));
    let mut taken = HashSet::new();
    let mut tasks = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let Ok(entry) = entry.inspect_err(|error| log::warn!("{error}")) else { continue };
        if !is_movie(entry.path()) || entry.path().is_dir() {
            continue;
        }
        // `a.swf` and `a.SWF` may stand side by side, and the outputs may go to a disk that ignores case.
        let mut stem = outputs.join(entry.path().strip_prefix(folder)?).with_extension("");
        while !taken.insert(stem.to_string_lossy().to_lowercase()) {
            stem.as_mut_os_string().push("_");
        }
        let output = stem.with_added_extension(if format == Format::Png { "frames" } else { format.extension() });
        tasks.push(Task { movie: entry.into_path(), output });
    }
    Ok(tasks)
}

impl Task {
    fn run(&self, format: Format, threads: Option<usize>, timeout: Duration) -> Result<Verdict> {
        if self.output.exists() {
            return Ok(Verdict::Skipped);
        }
        let (folder, name) = self.output.parent().zip(self.output.file_name()).context("no name for the output")?;
        let workshop = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".acetate-").tempdir_in(folder))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut draft = std::path::absolute(workshop.path().join(name))?;
        if format == Format::Png {
            draft.push("%05d.png");
        }
        let verdict = self.export_apart(&draft, threads, timeout)?;
        if !matches!(verdict, Verdict::Failed(_)) {
            // The output's own name goes last, for it marks the task as finished.
            let made: Vec<_> =
                workshop.path().read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<Result<_>>()?;
            for name in made.iter().map(|name| &**name).filter(|&other| other != name).chain([name]) {
                std::fs::rename(workshop.path().join(name), folder.join(name))?;
            }
        }
        Ok(verdict)
    }

    /// Runs this program again with the same flags, on this one file.
    fn export_apart(&self, output: &Path, threads: Option<usize>, timeout: Duration) -> Result<Verdict> {
        let flags: Vec<_> = std::env::args_os().skip(1).collect();
        let (before, after) = flags.split_at(flags.iter().position(|flag| flag == "--").unwrap_or(flags.len()));
        let mut command = Command::new(std::env::current_exe()?);
        command.args(before).args(threads.map(|threads| format!("--threads={threads}")));
        command.arg("--assigned").arg(Path::new(".").join(&self.movie)).arg(output).args(after);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut stdout = child.stdout.take().context("no pipe")?;
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || {
            let mut line = Vec::new();
            sender.send(stdout.read_to_end(&mut line).map(|_| line))
        });
        let started = Instant::now();
        while started.elapsed() < timeout && interrupt::check().is_ok() {
            if let Ok(line) = answer.recv_timeout(Duration::from_millis(50)) {
                let status = child.wait()?;
                return Verdict::from_json(&line?).with_context(|| format!("the export ended abnormally ({status})"));
            }
        }
        child.kill().and_then(|()| child.wait())?;
        bail!("not finished within the time limit of {} s (--timeout)", timeout.as_secs_f64())
    }
}
