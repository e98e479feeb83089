//! The export of a folder.
//!
//! Each file gets a process of its own, which can be stopped at its time limit and can harm no
//! other. It writes into a hidden folder, from which only a finished export is moved.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::{ExportOptions, Format, Verdict};

/// The most threads that one process is given.
const MOST_THREADS: usize = 256;
/// How often a process that is still running is checked for its time limit, and for a cancel.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How the files of a folder share the machine.
#[derive(Clone, Copy, Debug)]
pub struct FolderOptions {
    /// How many are exported at once; by default, one for each processor.
    pub jobs: Option<usize>,
    /// How long one may take.
    pub timeout: Duration,
}

/// One movie of a folder.
pub struct Task {
    /// Where it is.
    pub movie: PathBuf,
    /// A file, or for a PNG sequence a folder. It is there once the export is finished.
    pub output: PathBuf,
}

/// The work of one process: to call [`export_file`](crate::export_file) with the folder's options,
/// and to write the JSON of its [`Verdict`] to its standard output.
pub struct Assignment<'a> {
    /// The file to read.
    pub movie: &'a Path,
    /// The file to write.
    pub output: &'a Path,
    /// Its share of the processors, unless the options give a number of threads.
    pub threads: Option<usize>,
}

/// Makes the command that carries out an assignment.
type Launch<'a> = &'a (dyn Fn(Assignment<'_>) -> Result<Command> + Sync);

/// The movies of a folder, ready to export. There is at least one.
pub struct FolderExport<'a> {
    tasks: Vec<Task>,
    options: &'a ExportOptions,
    jobs: usize,
    threads: Option<usize>,
    timeout: Duration,
}

impl<'a> FolderExport<'a> {
    /// Finds the movies in and beneath `folder`. Their outputs go in a tree of the same shape under `outputs`.
    pub fn find(folder: &Path, outputs: &Path, options: &'a ExportOptions, sharing: FolderOptions) -> Result<Self> {
        options.check()?;
        let tasks = find_tasks(folder, outputs, options.format)?;
        ensure!(!tasks.is_empty(), "there is no .swf or .gfx file in {}", folder.display());
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = sharing.jobs.unwrap_or(processors).clamp(1, tasks.len());
        let threads = options.playback.threads.is_none().then(|| processors.div_ceil(jobs).min(MOST_THREADS));
        Ok(Self { tasks, options, jobs, threads, timeout: sharing.timeout })
    }

    /// How many movies there are.
    pub fn file_count(&self) -> usize {
        self.tasks.len()
    }

    /// Exports each movie in a process that `launch` makes, and fails at the end if any did.
    /// `report` hears of each as it ends, and its error ends the run.
    pub fn run(&self, launch: Launch<'_>, mut report: impl FnMut(&Task, &Verdict) -> Result<()>) -> Result<()> {
        let cancel = &self.options.playback.cancel;
        let queue = Mutex::new(self.tasks.iter());
        let next_task = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let (sender, verdicts) = mpsc::channel();
        let mut failures = 0;
        std::thread::scope(|scope| -> Result<()> {
            for sender in vec![sender; self.jobs] {
                scope.spawn(move || {
                    while let Some(task) = next_task() {
                        let verdict = self.run_task(task, launch);
                        let verdict = verdict.unwrap_or_else(|error| Verdict::Failed(format!("{error:#}")));
                        if cancel.is_requested() || sender.send((task, verdict)).is_err() {
                            return;
                        }
                    }
                });
            }
            for (task, verdict) in verdicts {
                failures += usize::from(matches!(verdict, Verdict::Failed(_)));
                report(task, &verdict)?;
            }
            cancel.check()
        })?;
        ensure!(failures == 0, "{failures} of {} files failed", self.tasks.len());
        Ok(())
    }

    fn run_task(&self, task: &Task, launch: Launch<'_>) -> Result<Verdict> {
        if task.output.exists() {
            return Ok(Verdict::Skipped);
        }
        let (folder, name) = task.output.parent().zip(task.output.file_name()).context("no name for the output")?;
        let staging = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".acetate-").tempdir_in(folder))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut output = std::path::absolute(staging.path().join(name))?;
        if self.options.format == Format::Png {
            output.push("%05d.png");
        }
        let command = launch(Assignment { movie: &task.movie, output: &output, threads: self.threads })?;
        let verdict = self.supervise(command)?;
        if matches!(verdict, Verdict::Failed(_)) {
            return Ok(verdict);
        }
        // The output's own name goes last, for it marks the task as finished.
        let made: Vec<_> = staging.path().read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<Result<_>>()?;
        for name in made.iter().map(|name| &**name).filter(|&other| other != name).chain([name]) {
            std::fs::rename(staging.path().join(name), folder.join(name))?;
        }
        Ok(verdict)
    }

    /// Runs a process until it gives its verdict, passes the time limit or is cancelled.
    fn supervise(&self, mut command: Command) -> Result<Verdict> {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut stdout = child.stdout.take().context("no pipe")?;
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || {
            let mut line = Vec::new();
            sender.send(stdout.read_to_end(&mut line).map(|_| line))
        });
        let started = Instant::now();
        while started.elapsed() < self.timeout && !self.options.playback.cancel.is_requested() {
            if let Ok(line) = answer.recv_timeout(POLL_INTERVAL) {
                let status = child.wait()?;
                return Verdict::from_json(&line?).with_context(|| format!("the export ended abnormally ({status})"));
            }
        }
        child.kill()?;
        child.wait()?;
        bail!("not finished within the time limit of {} s (--timeout)", self.timeout.as_secs_f64())
    }
}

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
