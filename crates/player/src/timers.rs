//! Intervals and timeouts, on the movie's own clock.

use std::collections::{BTreeMap, BTreeSet};

/// After a long pause an interval makes up for no more than this many of its calls.
const MOST_MISSED_CALLS: f64 = 10.0;

/// The number by which a script knows a timer. The first is 1.
pub type TimerId = i32;

/// Timers that each hold a `T`: whatever their engine is to call.
#[derive(Debug)]
pub struct Timers<T> {
    last_id: TimerId,
    running: BTreeMap<TimerId, Timer<T>>,
    /// Soonest first, and of two at one time the older. Times are never negative, so their bits sort as they do.
    schedule: BTreeSet<(u64, TimerId)>,
}

#[derive(Debug)]
struct Timer<T> {
    callback: T,
    due: f64,
    period: Option<f64>,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self { last_id: 0, running: BTreeMap::new(), schedule: BTreeSet::new() }
    }
}

impl<T: Clone> Timers<T> {
    /// Flash runs no timer sooner than this, in milliseconds.
    const SHORTEST_DELAY: f64 = 10.0;

    /// Starts a timer that falls due `delay` milliseconds after `now`, once or again and again.
    pub fn start(&mut self, callback: T, now: f64, delay: f64, repeats: bool) -> TimerId {
        let delay = delay.max(Self::SHORTEST_DELAY);
        self.last_id = self.last_id.wrapping_add(1);
        self.stop(self.last_id);
        self.insert(self.last_id, Timer { callback, due: now + delay, period: repeats.then_some(delay) });
        self.last_id
    }

    /// Stops a timer, if it runs.
    pub fn stop(&mut self, id: TimerId) {
        if let Some(timer) = self.running.remove(&id) {
            self.schedule.remove(&(timer.due.to_bits(), id));
        }
    }

    /// Takes the first call that falls due by `end`, with its time.
    pub fn pop_due(&mut self, end: f64) -> Option<(f64, T)> {
        let &(_, id) = self.schedule.first().filter(|&&(due, _)| f64::from_bits(due) <= end)?;
        self.schedule.pop_first();
        let timer = self.running.remove(&id)?;
        let call = (timer.due, timer.callback.clone());
        if let Some(period) = timer.period {
            let due = (timer.due + period).max(end - MOST_MISSED_CALLS * period);
            self.insert(id, Timer { due, ..timer });
        }
        Some(call)
    }

    /// What a timer holds, if it runs.
    pub fn callback(&self, id: TimerId) -> Option<&T> {
        Some(&self.running.get(&id)?.callback)
    }

    /// How many timers run.
    pub fn count(&self) -> usize {
        self.running.len()
    }

    /// What the running timers hold.
    pub fn callbacks(&self) -> impl Iterator<Item = &T> {
        self.running.values().map(|timer| &timer.callback)
    }

    fn insert(&mut self, id: TimerId, timer: Timer<T>) {
        self.schedule.insert((timer.due.to_bits(), id));
        self.running.insert(id, timer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls_until(timers: &mut Timers<char>, end: f64) -> Vec<(f64, char)> {
        std::iter::from_fn(|| timers.pop_due(end)).collect()
    }

    #[test]
    fn calls_come_in_the_order_of_their_times_and_then_of_their_age() {
        let mut timers = Timers::default();
        timers.start('a', 0.0, 20.0, true);
        timers.start('b', 0.0, 40.0, false);
        let stopped = timers.start('c', 0.0, 10.0, true);
        timers.start('d', 0.0, 0.0, false);
        timers.stop(stopped);
        assert_eq!(calls_until(&mut timers, 60.0), [(10.0, 'd'), (20.0, 'a'), (40.0, 'a'), (40.0, 'b'), (60.0, 'a')]);
        assert_eq!(timers.count(), 1);
    }

    #[test]
    fn an_interval_does_not_make_up_for_a_long_pause() {
        let mut timers = Timers::default();
        timers.start('a', 0.0, 10.0, true);
        assert_eq!(calls_until(&mut timers, 100_000.0).len(), 12);
    }
}
