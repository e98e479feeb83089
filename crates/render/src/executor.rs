//! Shares jobs among threads, each of which keeps its scratch memory from frame to frame.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use rayon::ThreadPool;

use crate::filter::{Lines, Planes};
use crate::picture::Spares;
use crate::raster::{Painter, Scanner};

/// How often the calling thread yields to the last jobs before it sleeps: some tens of microseconds.
const PATIENCE: usize = 256;

/// The scratch memory of one thread.
#[derive(Default)]
pub(crate) struct Worker {
    pub scanner: Scanner,
    pub painter: Painter,
    pub lines: Lines,
    pub planes: Planes,
    pub spares: Spares,
}

/// The workers at hand. The first is the calling thread, and each other has a thread of the pool.
pub(crate) struct Executor<'a> {
    pub level: Level,
    pub workers: &'a mut [Worker],
    pool: Option<&'a ThreadPool>,
}

impl<'a> Executor<'a> {
    /// Without a pool, only the first worker is used.
    pub fn new(level: Level, pool: Option<&'a ThreadPool>, workers: &'a mut [Worker]) -> Self {
        let count = if pool.is_some() { workers.len() } else { 1 };
        Self { level, workers: &mut workers[..count], pool }
    }

    pub fn single(level: Level, worker: &'a mut Worker) -> Self {
        Self { level, workers: std::slice::from_mut(worker), pool: None }
    }

    /// Runs every job. Workers take the next one as they finish, so uneven jobs balance out.
    pub fn run<Job>(&mut self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(&mut Worker, Job) + Sync) {
        let Some((own, others)) = self.workers.split_first_mut() else { return };
        let helpers = jobs.size_hint().1.map_or(usize::MAX, |count| count.saturating_sub(1));
        let Some(pool) = self.pool.filter(|_| helpers > 0) else {
            return jobs.for_each(|job| work(own, job));
        };
        let queue = Mutex::new(jobs);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_off = &|worker: &mut Worker| {
            while let Some(job) = next() {
                work(worker, job);
            }
        };
        let busy = &AtomicUsize::new(others.len().min(helpers));
        pool.in_place_scope(|scope| {
            for worker in others.iter_mut().take(helpers) {
                scope.spawn(move |_| {
                    work_off(worker);
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            work_off(own);
            // The others are each within one job of the end, and that is sooner than a sleeping thread wakes.
            for _ in 0..PATIENCE {
                if busy.load(Ordering::Relaxed) == 0 {
                    break;
                }
                std::thread::yield_now();
            }
        });
    }
}
