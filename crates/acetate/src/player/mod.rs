//! One playing of a movie.

mod screen;
mod sound;
mod tree;

use std::sync::Arc;
use std::time::Duration;

use acetate_stage::{InstanceId, LinkedMovie, Stage};
use acetate_swf::Character;
pub use tree::TreeEntry;

use self::screen::Screen;
use crate::{Error, ErrorKind, Movie, Result};

/// The most ticks that one call of [`Player::advance`] runs. After a longer hitch the movie slips
/// instead of making the next hitch by catching up.
const MOST_TICKS_AT_ONCE: u32 = 8;

/// How a [`Player`] starts.
#[derive(Clone, Debug, Default)]
pub struct PlayerOptions {
    symbol: Option<String>,
    force_play: bool,
}

impl PlayerOptions {
    /// Plays the exported character of this name in place of the main timeline.
    pub fn symbol(mut self, name: &str) -> Self {
        self.symbol = Some(name.into());
        self
    }

    /// Resumes the main timeline whenever it stops, which gets past preloaders and Play buttons.
    pub fn force_play(mut self, force: bool) -> Self {
        self.force_play = force;
        self
    }
}

/// A movie as it plays. It reads no clock: time passes when you say so.
///
/// ```no_run
/// use acetate::{Canvas, Movie, Player, Renderer};
///
/// let movie = Movie::from_bytes(std::fs::read("menu.swf")?)?;
/// let mut player = Player::new(&movie)?;
/// player.tick()?;
///
/// let mut pixels = vec![0; 1280 * 720 * 4];
/// Renderer::default().render(&player, &mut Canvas::new(&mut pixels, 1280, 720)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Player {
    movie: Movie,
    stage: Stage,
    screen: Screen,
    /// The symbol that is played in place of the main timeline.
    symbol: Option<InstanceId>,
    force_play: bool,
    ticks: u64,
    /// The time since the last tick, in ticks.
    owed_ticks: f64,
}

impl Player {
    /// A player whose first tick will show the movie's first frame.
    pub fn new(movie: &Movie) -> Result<Self> {
        Self::with_options(movie, PlayerOptions::default())
    }

    /// Like [`Player::new`], with options.
    pub fn with_options(movie: &Movie, options: PlayerOptions) -> Result<Self> {
        let linked = Arc::new(LinkedMovie::new(movie.0.clone(), String::new()));
        let mut stage = Stage::new(*movie.0.limits());
        stage.viewport = acetate_stage::Viewport::new(movie.0.header().stage);
        let root = stage.add_level(0, &linked);
        let mut symbol = None;
        if let (Some(name), Some(root)) = (&options.symbol, root) {
            let definition = linked
                .find_symbol(name)
                .filter(|definition| !matches!(definition.character, Character::Font(_) | Character::Sound(_)))
                .ok_or_else(|| {
                    Error::new(ErrorKind::NotFound, format!("the movie exports no artwork named {name:?}"))
                })?;
            acetate_stage::replace_content(&mut stage, root, linked.empty_clip());
            symbol = acetate_stage::attach(&mut stage, root, 0, definition, name);
        }
        let (screen, force_play) = (Screen::default(), options.force_play);
        Ok(Self { movie: movie.clone(), stage, screen, symbol, force_play, ticks: 0, owed_ticks: 1.0 })
    }

    /// The movie that it plays.
    pub fn movie(&self) -> &Movie {
        &self.movie
    }

    /// Moves on by one frame's time. After an error the movie lacks something, and may go on.
    pub fn tick(&mut self) -> Result<()> {
        if let Some(clip) = self.main_clip().filter(|_| self.force_play).and_then(|id| self.stage.clip_mut(id)) {
            clip.playing = true;
        }
        self.ticks += 1;
        acetate_stage::advance(&mut self.stage);
        if let Some(symbol) = self.symbol {
            acetate_stage::start(&mut self.stage, symbol);
        }
        self.stage.refresh_fields();
        self.stage.advance_sounds(1.0 / self.movie.frame_rate());
        self.stage.take_fault().map_or(Ok(()), |fault| Err(Error::limit(fault)))
    }

    /// Lets `elapsed` pass, running the ticks that fall in it, and says how many those were. The
    /// first call runs the first tick.
    pub fn advance(&mut self, elapsed: Duration) -> Result<u32> {
        // Durations are whole nanoseconds, so a step of one frame's time may fall a hair short.
        const ROUNDING: f64 = 1e-4;
        let owed = self.owed_ticks + elapsed.as_secs_f64() * self.movie.frame_rate();
        let due = (owed + ROUNDING).floor();
        self.owed_ticks = owed - due;
        let ticks = (due as u32).min(MOST_TICKS_AT_ONCE);
        (0..ticks).try_for_each(|_| self.tick()).map(|()| ticks)
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Where the main timeline is, or the symbol that is played in its place.
    pub fn playhead(&self) -> Playhead {
        self.main_clip().and_then(|id| self.stage.clip(id)).map_or_else(Playhead::default, Playhead::new)
    }

    /// The frame of the main timeline, or of the symbol, that has this label.
    pub fn find_label(&self, label: &str) -> Option<u32> {
        self.stage.clip(self.main_clip()?)?.timeline().find_label(label).map(u32::from)
    }

    /// Lets the computer's fonts fill in the characters that device text has no other font for.
    /// Pictures then differ between machines. It needs the `system-fonts` feature.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.stage.fonts_mut().use_system_fonts(allowed);
        self.stage.refresh_fields();
    }

    fn main_clip(&self) -> Option<InstanceId> {
        self.symbol.or_else(|| self.stage.level(0))
    }
}

/// Where a timeline is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playhead {
    /// The frame that shows, from 1; 0 before the first tick.
    pub frame: u32,
    /// How many frames the timeline has.
    pub frame_count: u32,
    /// Whether it moves on with each tick, and has not been stopped.
    pub playing: bool,
}

impl Playhead {
    fn new(clip: &acetate_stage::Clip) -> Self {
        Self { frame: clip.frame().into(), frame_count: clip.timeline().last_frame().into(), playing: clip.playing }
    }
}
