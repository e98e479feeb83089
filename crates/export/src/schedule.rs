//! Which tick each frame of an output shows.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result};

/// So many frames in so many seconds, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    pub(crate) frames: u32,
    pub(crate) seconds: u32,
}

impl FrameRate {
    /// Exact for a SWF's 256ths, for three decimal places, and for television's 1001ths.
    fn new(per_second: f64) -> Self {
        const MOST_SECONDS: u32 = 1001;
        let frames_in = |seconds: u32| per_second * f64::from(seconds);
        let is_whole = |&seconds: &u32| (frames_in(seconds) - frames_in(seconds).round()).abs() < 1e-7;
        let seconds = (1..MOST_SECONDS).find(is_whole).unwrap_or(MOST_SECONDS);
        Self { frames: (frames_in(seconds).round() as u32).max(1), seconds }
    }

    /// How long this many frames last.
    pub(crate) fn duration_of(self, frames: u64) -> f64 {
        frames as f64 * f64::from(self.seconds) / f64::from(self.frames)
    }
}

impl FromStr for FrameRate {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let rate = number(frames).zip(number(seconds)).map(|(frames, seconds)| frames / seconds);
        let rate = rate.filter(|rate| (0.01..=1000.0).contains(rate));
        rate.map(Self::new).context("expected from 0.01 to 1000 frames a second, such as 30, 29.97 or 30000/1001")
    }
}

/// The frames of an output. They are numbered from the start of the movie, so that at its own rate each has the number
/// of its tick, and at any rate the exports of neighbouring ranges fit together.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub ticks: RangeInclusive<u64>,
    pub rate: FrameRate,
    tick_rate: FrameRate,
}

impl Schedule {
    pub fn new(ticks: RangeInclusive<u64>, ticks_per_second: f64, rate: Option<FrameRate>) -> Self {
        let tick_rate = FrameRate::new(ticks_per_second);
        Self { ticks, rate: rate.unwrap_or(tick_rate), tick_rate }
    }

    /// So many frames last as long as so many ticks.
    fn frames_to_ticks(&self) -> (u128, u128) {
        let product = |a: u32, b: u32| u128::from(a) * u128::from(b);
        (product(self.rate.frames, self.tick_rate.seconds), product(self.tick_rate.frames, self.rate.seconds))
    }

    /// Those that begin within the ticks, and at least one.
    pub fn numbers(&self) -> RangeInclusive<u64> {
        let (frames, ticks) = self.frames_to_ticks();
        let begun_in = |count: u64| u64::try_from((u128::from(count) * frames).div_ceil(ticks)).unwrap_or(u64::MAX);
        let first = begun_in(self.ticks.start() - 1).saturating_add(1);
        first..=begun_in(*self.ticks.end()).max(first)
    }

    pub fn frame_count(&self) -> u64 {
        self.numbers().end() - self.numbers().start() + 1
    }

    /// The tick that shows when a frame begins.
    pub fn tick_of(&self, number: u64) -> u64 {
        let (frames, ticks) = self.frames_to_ticks();
        let elapsed = u64::try_from(u128::from(number - 1) * ticks / frames).unwrap_or(u64::MAX);
        elapsed.saturating_add(1).min(*self.ticks.end())
    }
}

#[cfg(test)]
mod tests {
    use super::{FrameRate, Schedule};

    fn shown(ticks: std::ops::RangeInclusive<u64>, rate: &str) -> Vec<u64> {
        let schedule = Schedule::new(ticks, 12.0, Some(rate.parse().unwrap()));
        schedule.numbers().map(|number| schedule.tick_of(number)).collect()
    }

    #[test]
    fn ticks_are_repeated_or_dropped_and_ranges_fit_together() {
        assert_eq!(shown(1..=4, "30"), [1, 1, 1, 2, 2, 3, 3, 3, 4, 4]);
        assert_eq!(shown(1..=7, "4"), [1, 4, 7]);
        assert_eq!(shown(2..=2, "4"), [2]);
        assert_eq!([shown(1..=17, "29.97"), shown(18..=50, "29.97")].concat(), shown(1..=50, "29.97"));
    }

    #[test]
    fn rates_are_exact() {
        let parsed = ["24", "29.97", "30000/1001"]
            .map(|text| text.parse().map(|it: FrameRate| (it.frames, it.seconds)).unwrap());
        assert_eq!(parsed, [(24, 1), (2997, 100), (30000, 1001)]);
        assert!(["0", "-1", "nan", "1/0", "fast"].iter().all(|text| text.parse::<FrameRate>().is_err()));
    }
}
