//! How a file is played and drawn.

use std::path::PathBuf;
use std::sync::Arc;

use acetate::{Color, Equations, MovieOptions, Quality, Renderer};
use anyhow::{Result, ensure};

/// All that decides the frames of a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Resumes the main timeline whenever it stops before its last frame.
    pub force_play: bool,
    /// Keeps to the file's frame rate, as a video must. If a script sets another, a tick of the playback is
    /// as many of the movie's as fall in its time.
    pub steady_rate: bool,
    /// Plays the timelines alone.
    pub no_scripts: bool,
    /// A file of pointer and key events to replay.
    pub input: Option<PathBuf>,
    /// A file of a game's calls and answers.
    pub host: Option<PathBuf>,
    /// The folder of the movie's saved games.
    pub saves: Option<PathBuf>,
    /// Names and values for the main timeline, as a web page's flashvars are.
    pub variables: Vec<(String, String)>,
    /// The seed of the movie's random numbers.
    pub seed: u64,
    /// The name or id of a character to play in place of the main timeline.
    pub symbol: Option<String>,
    /// How the movie is read.
    pub movie: MovieOptions,
    /// Takes characters that the bundled fonts lack from this computer's fonts.
    pub system_fonts: bool,
    /// The size of the pictures.
    pub size: OutputSize,
    /// Crops the stage to fill pictures of other proportions, which would otherwise have margins.
    pub crops_to_fill: bool,
    /// The anti-aliasing.
    pub quality: Quality,
    /// Keeps to that quality, whatever the movie's scripts set.
    pub fixed_quality: bool,
    /// The reading of the blend equations.
    pub equations: Equations,
    /// Leaves out the stage's colour.
    pub transparent: bool,
    /// A colour in place of the stage's own.
    pub background: Option<Color>,
    /// How many threads draw; by default, one for each processor.
    pub threads: Option<usize>,
    /// Asked before every tick.
    pub cancel: Cancel,
}

impl Options {
    /// A renderer with these threads and equations.
    pub fn renderer(&self) -> Renderer {
        let mut renderer = Renderer::new(self.threads.unwrap_or(0));
        renderer.set_equations(self.equations);
        renderer
    }
}

/// How large the pictures of a stage are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OutputSize {
    /// The stage's own size.
    #[default]
    Stage,
    /// This width and height, in which the stage is scaled to fit and centred.
    Exact(u32, u32),
    /// The stage, scaled by this factor.
    Scale(f64),
    /// The stage, scaled to this width.
    Width(u32),
    /// The stage, scaled to this height.
    Height(u32),
}

impl OutputSize {
    /// The width and height of a picture of this stage.
    pub fn pixels(self, stage: (f64, f64)) -> (u32, u32) {
        let side = |length: f64| (length as u32).max(1);
        let scaled = |length: f64| side((length * self.pixel_ratio(stage)).round());
        match self {
            Self::Stage => (side(stage.0), side(stage.1)),
            Self::Exact(width, height) => (width, height),
            Self::Scale(_) | Self::Width(_) | Self::Height(_) => (scaled(stage.0), scaled(stage.1)),
        }
    }

    /// How many of the picture's pixels make one of those that a movie sees.
    pub fn pixel_ratio(self, (stage_width, stage_height): (f64, f64)) -> f64 {
        match self {
            Self::Stage | Self::Exact(..) => 1.0,
            Self::Scale(factor) => factor,
            Self::Width(width) => f64::from(width) / stage_width.max(1.0),
            Self::Height(height) => f64::from(height) / stage_height.max(1.0),
        }
    }
}

/// A callback that says whether long work should stop. By default it never does.
#[derive(Clone, Default)]
pub struct Cancel(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl std::fmt::Debug for Cancel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Cancel")
    }
}

impl Cancel {
    /// Stops the work once this returns true, which it must do from then on.
    pub fn when(is_requested: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(is_requested)))
    }

    /// Whether the work should stop.
    pub fn is_requested(&self) -> bool {
        self.0.as_ref().is_some_and(|is_requested| is_requested())
    }

    /// Fails if it should, so that unfinished files are cleared away on the way out.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.is_requested(), "interrupted");
        Ok(())
    }
}
