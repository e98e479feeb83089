//! The files that a movie loads. Each is "not yet" until the worker has fetched it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex};

use crate::lock;

/// A movie's other loads wait their turn.
const MOST_AT_ONCE: usize = 16;
const MOST_HELD_BYTES: usize = 512 << 20;

/// A file, or why there is none.
pub type Fetched = Result<Arc<[u8]>, String>;

pub type Arrived = BTreeMap<String, Fetched>;

#[derive(Clone, Default)]
pub struct Downloads(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    arrived: Arrived,
    /// What the worker is fetching.
    asked: BTreeSet<String>,
    /// What the movie has missed since the worker was last told.
    missed: BTreeSet<String>,
    has_waited: bool,
}

impl acetate::Files for Downloads {
    fn read(&self, url: &str) -> io::Result<Vec<u8>> {
        let mut state = lock(&self.0);
        match state.arrived.get(url) {
            Some(Ok(file)) => Ok(file.to_vec()),
            Some(Err(reason)) => Err(io::Error::other(reason.clone())),
            None => {
                state.has_waited = true;
                if state.missed.len() < MOST_AT_ONCE {
                    state.missed.insert(url.into());
                }
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }
}

impl Downloads {
    pub fn holding(arrived: Arrived) -> Self {
        Self(Arc::new(Mutex::new(State { arrived, ..State::default() })))
    }

    pub fn arrived(&self) -> Arrived {
        lock(&self.0).arrived.clone()
    }

    pub fn has_asked_for(&self, url: &str) -> bool {
        lock(&self.0).asked.contains(url)
    }

    pub fn supply(&self, url: &str, file: Fetched) {
        let mut state = lock(&self.0);
        let held: usize = state.arrived.values().chain([&file]).flatten().map(|file| file.len()).sum();
        let refusal = || Err(format!("a movie may load {} MiB at once", MOST_HELD_BYTES >> 20));
        state.asked.remove(url);
        state.missed.remove(url);
        state.arrived.insert(url.into(), if held > MOST_HELD_BYTES { refusal() } else { file });
    }

    /// The addresses that the worker is to start on.
    pub fn take_requests(&self) -> Vec<String> {
        let mut state = lock(&self.0);
        let missed = std::mem::take(&mut state.missed);
        missed.into_iter().filter(|url| state.asked.len() < MOST_AT_ONCE && state.asked.insert(url.clone())).collect()
    }

    /// Whether the movie has been told "not yet" since this was last asked.
    pub fn take_has_waited(&self) -> bool {
        std::mem::take(&mut lock(&self.0).has_waited)
    }

    /// Drops the files once the movie waits for none, so that the next load of one is fresh. Until then they stay,
    /// for a loaded movie is read again on each tick until all that it imports is there too.
    pub fn end_tick(&self) {
        if !self.take_has_waited() {
            lock(&self.0).arrived.clear();
        }
    }
}
