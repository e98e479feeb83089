//! How a player starts.

use std::fmt;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use acetate_player::Settings;

use crate::{Files, Movie, Recording};

/// The date at which a movie starts unless it is told another: noon on 1 January 2010.
const DEFAULT_DATE: f64 = 1_262_347_200_000.0;

/// How a [`Player`](crate::Player) starts. With equal options and input, two runs are identical.
#[derive(Clone)]
pub struct PlayerOptions {
    pub(super) symbol: Option<String>,
    pub(super) scripts: bool,
    pub(super) force_play: bool,
    pub(super) recording: Recording,
    pub(super) files: Option<Arc<dyn Files>>,
    pub(super) libraries: Vec<(String, Movie)>,
    pub(super) settings: Settings,
}

impl Default for PlayerOptions {
    fn default() -> Self {
        let settings = Settings { name: "movie.swf".into(), start_date: DEFAULT_DATE, ..Settings::default() };
        Self {
            symbol: None,
            scripts: true,
            force_play: false,
            recording: Recording::default(),
            files: None,
            libraries: Vec::new(),
            settings,
        }
    }
}

impl fmt::Debug for PlayerOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayerOptions")
            .field("symbol", &self.symbol)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}

impl PlayerOptions {
    /// Plays the exported character of this name, or else the character with this id, in place of the main timeline.
    pub fn symbol(mut self, name: &str) -> Self {
        self.symbol = Some(name.into());
        self
    }

    /// Sets whether the movie's scripts run, as they do by default. Without them its timelines play,
    /// its buttons light up, and paths reach its instances, `_x` and its kin, `text` and the gotos.
    pub fn scripts(mut self, run: bool) -> Self {
        self.scripts = run;
        self
    }

    /// Resumes the main timeline whenever it stops before its last frame, which gets past preloaders and Play buttons.
    pub fn force_play(mut self, force: bool) -> Self {
        self.force_play = force;
        self
    }

    /// Gives the movie this input as it plays.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.recording = recording;
        self
    }

    /// Lets the movie import and load from `files`. Without them it can read nothing.
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.files = Some(Arc::new(files));
        self
    }

    /// Answers imports from `url` with a movie that is already parsed, so that many players share
    /// one library of fonts or symbols.
    pub fn library(mut self, url: &str, library: &Movie) -> Self {
        self.libraries.push((url.into(), library.clone()));
        self
    }

    /// The name of the movie's file, which scripts see in `_url`.
    pub fn file_name(mut self, name: &str) -> Self {
        self.settings.name = name.into();
        self
    }

    /// Gives the main timeline a variable before its first frame, as a web page's flashvars do.
    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.settings.variables.push((name.into(), value.into()));
        self
    }

    /// Seeds the movie's random numbers. It starts as 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets the date of the first tick, and how many minutes local time is ahead of UTC. It starts as
    /// noon UTC on 1 January 2010.
    pub fn date(mut self, date: SystemTime, zone_minutes: i16) -> Self {
        let seconds = date
            .duration_since(UNIX_EPOCH)
            .map_or_else(|before| -before.duration().as_secs_f64(), |it| it.as_secs_f64());
        (self.settings.start_date, self.settings.zone_offset) =
            ((seconds * 1000.0).floor(), f64::from(zone_minutes) * 60_000.0);
        self
    }
}
