//! Thumbnails of the movies that show, each made by a process of its own under a time limit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use acetate::{Image, Limits};
use tempfile::TempDir;

use crate::Thumbnailer;

/// Sharp on a screen of double density.
const SIZE: (u32, u32) = (360, 270);
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// About 120 MB of them.
const MOST_KEPT: usize = 300;
const MOST_JOBS: usize = 4;
const FILE_NAME: &str = "thumbnail.png";

pub enum Thumbnail {
    Picture(Image),
    Failed,
}

pub struct Thumbnails {
    thumbnailer: Thumbnailer,
    made: HashMap<PathBuf, Thumbnail>,
    jobs: Vec<Job>,
}

/// A process that does not outlive this.
struct Job {
    movie: PathBuf,
    child: Child,
    folder: TempDir,
    started: Instant,
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Job {
    fn start(movie: &Path, thumbnailer: Thumbnailer) -> std::io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut command = thumbnailer(movie, SIZE, &folder.path().join(FILE_NAME))?;
        let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { movie: movie.into(), child, folder, started: Instant::now() })
    }

    fn is_over(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None)) || self.started.elapsed() > TIME_LIMIT
    }

    fn thumbnail(&self) -> Thumbnail {
        let file = std::fs::read(self.folder.path().join(FILE_NAME)).unwrap_or_default();
        Image::decode(&file, &Limits::default()).map_or(Thumbnail::Failed, Thumbnail::Picture)
    }
}

impl Thumbnails {
    pub fn new(thumbnailer: Thumbnailer) -> Self {
        Self { thumbnailer, made: HashMap::new(), jobs: Vec::new() }
    }

    pub fn get(&self, movie: &Path) -> Option<&Thumbnail> {
        self.made.get(movie)
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Works on these movies and no others, in their order. Says whether any thumbnail is new.
    pub fn update(&mut self, wanted: &[&Path]) -> bool {
        if self.made.len() > MOST_KEPT {
            self.made.retain(|movie, _| wanted.contains(&&**movie));
        }
        let known = self.made.len();
        for job in self.jobs.extract_if(.., Job::is_over) {
            self.made.insert(job.movie.clone(), job.thumbnail());
        }
        self.jobs.retain(|job| wanted.contains(&&*job.movie));
        let most_jobs = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_JOBS);
        for &movie in wanted {
            if self.jobs.len() < most_jobs
                && !self.made.contains_key(movie)
                && self.jobs.iter().all(|job| job.movie != movie)
            {
                match Job::start(movie, self.thumbnailer) {
                    Ok(job) => self.jobs.push(job),
                    Err(_) => _ = self.made.insert(movie.into(), Thumbnail::Failed),
                }
            }
        }
        self.made.len() > known
    }
}
