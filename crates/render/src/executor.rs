//! Shares jobs among threads, each of which keeps its scratch memory from frame to frame.

use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use rayon::prelude::*;

use crate::filter::{Lines, Planes};
use crate::picture::Spares;
use crate::raster::{Painter, Scanner};

/// The scratch memory of one thread.
#[derive(Default)]
pub(crate) struct Worker {
    pub scanner: Scanner,
    pub painter: Painter,
    pub lines: Lines,
    pub planes: Planes,
    pub spares: Spares,
}

/// The workers at hand. Where there are several, it must be used from inside their rayon pool.
pub(crate) struct Executor<'a> {
    pub level: Level,
    pub workers: &'a mut [Worker],
}

impl<'a> Executor<'a> {
    pub fn single(level: Level, worker: &'a mut Worker) -> Self {
        Self { level, workers: std::slice::from_mut(worker) }
    }

    /// Runs every job. Workers take the next one as they finish, so uneven jobs balance out.
    pub fn run<Job>(&mut self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(&mut Worker, Job) + Sync) {
        let at_most_one_job = jobs.size_hint().1.is_some_and(|count| count < 2);
        match &mut *self.workers {
            [worker, others @ ..] if others.is_empty() || at_most_one_job => jobs.for_each(|job| work(worker, job)),
            workers => {
                let queue = Mutex::new(jobs);
                let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
                workers.par_iter_mut().for_each(|worker| {
                    while let Some(job) = next() {
                        work(worker, job);
                    }
                });
            }
        }
    }
}
