//! The movie's own time, which follows its ticks and its scripts' work, and never the wall.
//!
//! Scripts time their loops, and some spin until enough time has passed. So once a script has read
//! the clock in a tick, further readings run ahead by the instructions spent since. That lead is given
//! back: the next tick's readings start from its own time, or from the last reading if that is later.

use crate::Settings;

/// About what Flash's ActionScript 2 did on a computer of its day.
const INSTRUCTIONS_PER_MILLISECOND: u64 = 20_000;

/// The first millisecond passes after this many, because scripts divide by the time that a short loop took.
const INSTRUCTIONS_IN_FIRST_MILLISECOND: u64 = 500;

/// The movie's time, in milliseconds.
#[derive(Debug)]
pub struct Clock {
    /// The date at the start, since 1970.
    pub start_date: f64,
    /// How far local time is ahead of UTC.
    pub zone_offset: f64,
    now: f64,
    /// The first reading since it last moved.
    first_reading: Option<Reading>,
    /// The latest time that a script has read.
    latest: f64,
}

#[derive(Clone, Copy, Debug)]
struct Reading {
    time: f64,
    instructions: u64,
}

impl Clock {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            start_date: settings.start_date,
            zone_offset: settings.zone_offset,
            now: 0.0,
            first_reading: None,
            latest: 0.0,
        }
    }

    /// The time of the present tick or timer, since the start.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Moves on to a time. It never goes back.
    pub fn set(&mut self, time: f64) {
        self.now = self.now.max(time);
        self.first_reading = None;
    }

    /// The whole milliseconds that a script sees, when scripts have spent this many `instructions` in all.
    pub(crate) fn read(&mut self, instructions: u64) -> f64 {
        let time = self.latest.max(self.now.floor());
        let first = *self.first_reading.get_or_insert(Reading { time, instructions });
        let work = instructions.saturating_sub(first.instructions).saturating_sub(INSTRUCTIONS_IN_FIRST_MILLISECOND);
        self.latest = first.time + work.div_ceil(INSTRUCTIONS_PER_MILLISECOND) as f64;
        self.latest
    }
}
