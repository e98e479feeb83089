//! What the picture on show is held against.

use std::path::Path;

use acetate::Renderer;
use acetate_regress::{Against, Comparison, Image, Side, Tolerance, Verdict, as_compared, read_picture};
use anyhow::Result;

use super::inspector::Inspector;
use super::placed_image::PlacedImage;

pub struct Expectation {
    source: Source,
    tolerance: Tolerance,
    transparent: bool,
}

enum Source {
    /// A picture of one tick.
    Baseline(u64, Image),
    /// The other side of a pair, which has a picture of every tick.
    Movie(Box<Inspector>),
}

/// The expected picture beside what is drawn now, edits included.
pub struct BaselineDiff {
    pub expected: PlacedImage,
    pub actual: PlacedImage,
    /// With its heat map, if the two are of one size.
    pub comparison: Option<(Comparison, PlacedImage)>,
    pub max_wrong: u64,
}

impl Expectation {
    /// None for a baseline that is not in the case's `folder` yet. `side` draws the actual picture.
    pub fn new(verdict: &Verdict, folder: &Path, side: &Side, renderer: Renderer) -> Result<Option<Self>> {
        let source = match &verdict.against {
            Against::Baseline(baseline) if !folder.join(&baseline.file).exists() => return Ok(None),
            Against::Baseline(baseline) => {
                Source::Baseline(baseline.frame, read_picture(&folder.join(&baseline.file))?)
            }
            Against::Pair(pair) => {
                let equations = pair.expected.options.equations;
                Source::Movie(Box::new(Inspector::new(pair.expected.open()?, verdict.frame, equations, renderer)?))
            }
        };
        Ok(Some(Self { source, tolerance: verdict.against.tolerance(), transparent: side.options.transparent }))
    }

    /// None if nothing is expected at the inspector's tick.
    pub fn diff(&mut self, inspector: &Inspector) -> Result<Option<BaselineDiff>> {
        let expected = match &mut self.source {
            Source::Baseline(tick, _) if *tick != inspector.tick() => return Ok(None),
            Source::Baseline(_, picture) => &*picture,
            Source::Movie(other) => {
                other.seek(inspector.tick())?;
                &other.picture.pixels
            }
        };
        let [expected, actual] = [expected, &inspector.picture.pixels].map(|it| as_compared(it, self.transparent));
        let comparison = Comparison::new(&expected, &actual, &self.tolerance).map(|comparison| {
            let heat_map = PlacedImage::new(comparison.heat_map(&actual), (0, 0));
            (comparison, heat_map)
        });
        let [expected, actual] = [expected, actual].map(|pixels| PlacedImage::new(pixels.into_owned(), (0, 0)));
        Ok(Some(BaselineDiff { expected, actual, comparison, max_wrong: self.tolerance.max_wrong }))
    }
}

impl BaselineDiff {
    pub fn worst_pixel(&self) -> Option<(i32, i32)> {
        self.comparison.as_ref()?.0.difference.worst_pixel
    }
}
