//! Two movies, or one under two settings, held against each other tick by tick.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use acetate::Renderer;
use acetate_playback::{Document, Options, Playback};
use acetate_scene::Image;
use anyhow::Result;

use crate::{Comparison, Snapshot, Tolerance, as_compared};

/// A movie or a scene file, and how it is played.
#[derive(Clone)]
pub struct Side {
    /// The file.
    pub path: PathBuf,
    /// How it is played and drawn.
    pub options: Options,
}

impl Side {
    /// Reads the file.
    pub fn open(&self) -> Result<Document> {
        Document::open(&self.path, &self.options)
    }

    /// What it shows after this many ticks.
    pub fn snapshot(&self, tick: u64) -> Result<Snapshot> {
        Snapshot::of(&self.open()?.at_tick(tick)?, self.options.equations)
    }
}

/// Two sides that should look the same, or should not.
#[derive(Clone)]
pub struct Pair {
    /// The one that stands where a baseline would.
    pub expected: Side,
    /// The one that is blamed.
    pub actual: Side,
    /// The ticks to compare. There is at least one.
    pub ticks: RangeInclusive<u64>,
    /// How far two pictures may differ and still be the same.
    pub tolerance: Tolerance,
    /// Whether it passes if some tick differs, and not if none does.
    pub should_differ: bool,
}

/// A display list and its picture.
pub(crate) struct Frame {
    pub snapshot: Snapshot,
    pub picture: Image,
}

impl Frame {
    pub fn new(playback: &Playback, side: &Side, renderer: &mut Renderer) -> Result<Self> {
        let snapshot = Snapshot::of(playback, side.options.equations)?;
        Ok(Self { picture: snapshot.render(renderer)?, snapshot })
    }

    /// None if the two are not of one size.
    pub fn compare(&self, expected: &Image, side: &Side, tolerance: &Tolerance) -> Option<Comparison> {
        let [expected, actual] = [expected, &self.picture].map(|image| as_compared(image, side.options.transparent));
        Comparison::new(&expected, &actual, tolerance)
    }
}

/// Both sides at the first tick at which they differ, or else at the last.
pub(crate) struct Standoff {
    pub tick: u64,
    pub expected: Frame,
    pub actual: Frame,
    pub comparison: Option<Comparison>,
}

impl Pair {
    pub(crate) fn play(&self, renderer: &mut Renderer) -> Result<Standoff> {
        let mut tick = *self.ticks.start();
        let mut expected_playback = self.expected.open()?.at_tick(tick)?;
        let mut actual_playback = self.actual.open()?.at_tick(tick)?;
        loop {
            let expected = Frame::new(&expected_playback, &self.expected, renderer)?;
            let actual = Frame::new(&actual_playback, &self.actual, renderer)?;
            let comparison = actual.compare(&expected.picture, &self.actual, &self.tolerance);
            let agree = comparison.as_ref().is_some_and(|it| self.tolerance.fault(&it.difference).is_none());
            if !agree || tick >= *self.ticks.end() {
                return Ok(Standoff { tick, expected, actual, comparison });
            }
            tick += 1;
            expected_playback.tick()?;
            actual_playback.tick()?;
        }
    }
}
