//! The movie's own time, which follows its ticks and never the wall.

use crate::Settings;

/// The movie's time, in milliseconds.
#[derive(Debug)]
pub struct Clock {
    /// The date at the start, since 1970.
    pub start_date: f64,
    /// How far local time is ahead of UTC.
    pub zone_offset: f64,
    now: f64,
    /// How often a script has read it since it last moved.
    reads: u32,
    /// The latest time that a script has read.
    latest: f64,
}

impl Clock {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { start_date: settings.start_date, zone_offset: settings.zone_offset, now: 0.0, reads: 0, latest: 0.0 }
    }

    /// The time of the present tick or timer, since the start.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Moves on to a time. It never goes back.
    pub fn set(&mut self, time: f64) {
        self.now = self.now.max(time);
        self.reads = 0;
    }

    /// The clock stands still within a tick, so it creeps on for a script that waits on it.
    pub(crate) fn read(&mut self) -> f64 {
        self.reads += 1;
        self.latest = self.latest.max(self.now) + f64::from(self.reads > 1000 && self.reads.is_multiple_of(16));
        self.latest.floor()
    }
}
