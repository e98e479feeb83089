//! Where a renderer's time goes.

use std::time::{Duration, Instant};

/// Totals over the frames since profiling began.
#[derive(Clone, Debug)]
pub struct Profile {
    /// Planning, finding the damage and looking in caches.
    pub plan: Duration,
    /// Scan conversion.
    pub scan: Duration,
    /// Painting and filtering the pictures of filtered and cached nodes.
    pub passes: Duration,
    /// Painting the target.
    pub paint: Duration,
    clock: fn() -> Instant,
    last_reading: Instant,
}

impl Profile {
    /// A profile that takes its times from `clock`. The renderer has none of its own.
    pub fn new(clock: fn() -> Instant) -> Self {
        let zero = Duration::ZERO;
        Self { plan: zero, scan: zero, passes: zero, paint: zero, clock, last_reading: clock() }
    }
}

/// Adds the time since the last lap to the total that `stage` picks.
pub(crate) fn lap(profile: &mut Option<Profile>, stage: fn(&mut Profile) -> Option<&mut Duration>) {
    if let Some(profile) = profile {
        let now = (profile.clock)();
        let elapsed = now - std::mem::replace(&mut profile.last_reading, now);
        if let Some(total) = stage(profile) {
            *total += elapsed;
        }
    }
}
