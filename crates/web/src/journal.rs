//! All that has reached a movie from outside, so that going back can play it again just as it was.

use acetate::Input;

use crate::files::Fetched;
use crate::protocol::{Script, Viewport};

/// A journal that outgrows this is given up, and the movie can then only start afresh.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub enum Event {
    Input(Input),
    Resize(Viewport),
    File(String, Fetched),
    Script(Script),
}

#[derive(Default)]
pub struct Journal {
    /// Each with the number of ticks that came before it.
    events: Vec<(u64, Event)>,
    /// What the page answered to each of the movie's calls.
    answers: Vec<Vec<u8>>,
    bytes: usize,
    replay: Option<Replay>,
}

/// How much of each list has been played again.
#[derive(Default)]
struct Replay {
    events: usize,
    answers: usize,
}

impl Journal {
    pub fn is_whole(&self) -> bool {
        self.bytes <= MOST_BYTES
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    pub fn last_tick(&self) -> u64 {
        self.events.last().map_or(0, |(tick, _)| *tick)
    }

    /// `bytes` is about how much memory the event holds.
    pub fn record(&mut self, tick: u64, event: Event, bytes: usize) {
        self.events.push((tick, event));
        self.grow(size_of::<(u64, Event)>() + bytes);
    }

    pub fn record_answer(&mut self, answer: Vec<u8>) {
        let bytes = size_of_val(&answer) + answer.len();
        self.answers.push(answer);
        self.grow(bytes);
    }

    fn grow(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        if !self.is_whole() {
            self.events = Vec::new();
            self.answers = Vec::new();
        }
    }

    pub fn start_replay(&mut self) {
        self.replay = Some(Replay::default());
    }

    /// The next event to play again, if it is due after this many ticks.
    pub fn next_event(&mut self, ticks: u64) -> Option<Event> {
        let replay = self.replay.as_mut()?;
        let (_, event) = self.events.get(replay.events).filter(|(tick, _)| *tick <= ticks)?;
        replay.events += 1;
        Some(event.clone())
    }

    pub fn next_answer(&mut self) -> Option<Vec<u8>> {
        let replay = self.replay.as_mut()?;
        let answer = self.answers.get(replay.answers)?;
        replay.answers += 1;
        Some(answer.clone())
    }

    /// Forgets what has not been played again.
    pub fn end_replay(&mut self) {
        if let Some(replay) = self.replay.take() {
            self.events.truncate(replay.events);
            self.answers.truncate(replay.answers);
        }
    }
}
