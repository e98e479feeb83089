//! One playing of a movie.

mod assets;
mod engines;
mod events;
mod host;
mod input;
mod instance;
mod live;
mod main_clip;
mod options;
mod reload;
mod screen;
mod slot;
mod sound;
mod storage;
mod text;
mod tree;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use acetate_player::{Core, Engine, ScriptError, Settings};
use acetate_stage::{InstanceId, Stage};
pub use events::Event;
pub use host::Host;
pub use instance::{Handle, Instance};
pub use live::Live;
pub use options::PlayerOptions;
pub use slot::{Part, Slot};
pub use sound::Speaker;
pub use text::TextFault;
pub use tree::TreeEntry;

use self::host::Bridge;
use self::screen::Screen;
use crate::{Error, Image, Movie, Recording, Result};

/// The most ticks that one call of [`Player::advance`] runs. After a longer hitch the movie slips
/// instead of making the next hitch by catching up.
const MOST_TICKS_AT_ONCE: u32 = 8;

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
pub struct Player {
    movie: Movie,
    start: Start,
    engine: Box<dyn Engine>,
    recording: Recording,
    screen: Screen,
    /// The symbol that is played in place of the main timeline.
    symbol: Option<InstanceId>,
    force_play: bool,
    ticks: u64,
    /// The time since the last tick, in ticks.
    owed_ticks: f64,
    instructions: u64,
    /// By their names in lower case.
    replaced_bitmaps: BTreeMap<String, Image>,
}

/// How it was started, and is again when it reloads.
struct Start {
    symbol: Option<String>,
    runs_scripts: bool,
    settings: Settings,
}

fn next_player_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

fn place_symbol(engine: &mut dyn Engine, name: Option<&str>) -> Result<Option<InstanceId>> {
    let place = |name| engine.place_symbol(name).ok_or_else(|| instance::script_error(ScriptError::no_artwork(name)));
    name.map(place).transpose()
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("ticks", &self.ticks).field("playhead", &self.playhead()).finish_non_exhaustive()
    }
}

impl Player {
    /// A player whose first tick will show the movie's first frame.
    pub fn new(movie: &Movie) -> Result<Self> {
        Self::with_options(movie, PlayerOptions::default())
    }

    /// Like [`Player::new`], with options.
    pub fn with_options(movie: &Movie, options: PlayerOptions) -> Result<Self> {
        let PlayerOptions { symbol, scripts, force_play, recording, files, libraries, mut settings } = options;
        settings.player_id = next_player_id();
        let fonts: Vec<Movie> = libraries.iter().map(|(_, library)| library.clone()).collect();
        let bridge = Bridge::new(files, libraries);
        let mut engine = engines::choose(Core::new(movie.0.clone(), Box::new(bridge), &settings), scripts);
        let mut player = Self {
            movie: movie.clone(),
            symbol: place_symbol(&mut *engine, symbol.as_deref())?,
            start: Start { symbol, runs_scripts: scripts, settings },
            engine,
            recording,
            screen: Screen::default(),
            force_play,
            ticks: 0,
            owed_ticks: 1.0,
            instructions: 0,
            replaced_bitmaps: BTreeMap::new(),
        };
        player.set_font_libraries(&fonts);
        Ok(player)
    }

    /// The movie that it plays.
    pub fn movie(&self) -> &Movie {
        &self.movie
    }

    /// Moves on by one frame's time. After an error the movie lacks something, and may go on. A
    /// script that an input set off, and that had to be stopped, is reported here too.
    pub fn tick(&mut self) -> Result<()> {
        if let Some(clip) = self.main_clip().filter(|_| self.force_play).and_then(|id| self.stage_mut().clip_mut(id)) {
            // To play on from the last frame would start the movie again, and cut off the clips that stand there.
            clip.playing |= clip.frame() < clip.timeline().last_frame();
        }
        self.replay(self.ticks == 0);
        self.ticks += 1;
        self.engine.core_mut().fetch_awaited_pictures();
        self.engine.tick(1000.0 / self.engine.core().frame_rate);
        self.instructions = self.engine.core().budget.used();
        if let Some(symbol) = self.symbol.filter(|_| self.ticks == 1) {
            self.engine.start_symbol(symbol);
        }
        self.replay(true);
        let fault = self.stage_mut().take_fault().map(Error::limit);
        fault.or_else(|| self.engine.core_mut().budget.take_fault().map(Error::script_limit)).map_or(Ok(()), Err)
    }

    fn replay(&mut self, is_due: bool) {
        self.recording.clone().after(self.ticks).filter(|_| is_due).for_each(|input| _ = self.input(input));
    }

    /// Lets `elapsed` pass, running the ticks that fall in it, and says how many those were. The
    /// first call runs the first tick.
    pub fn advance(&mut self, elapsed: Duration) -> Result<u32> {
        // Durations are whole nanoseconds, so a step of one frame's time may fall a hair short.
        const ROUNDING: f64 = 1e-4;
        let owed = self.owed_ticks + elapsed.as_secs_f64() * self.engine.core().frame_rate;
        let due = (owed + ROUNDING).floor();
        self.owed_ticks = owed - due;
        let ticks = (due as u32).min(MOST_TICKS_AT_ONCE);
        (0..ticks).try_for_each(|_| self.tick()).map(|()| ticks)
    }

    /// The ticks in a second: the movie's frame rate, until ActionScript 3 sets another, or a loaded
    /// movie brings its own by taking level 0 or by playing a stream.
    pub fn frame_rate(&self) -> f64 {
        self.engine.core().frame_rate
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Where the main timeline is, or the symbol that is played in its place.
    pub fn playhead(&self) -> Playhead {
        self.main_clip().and_then(|id| self.stage().clip(id)).map_or_else(Playhead::default, Playhead::new)
    }

    /// The frame of the main timeline, or of the symbol, that has this label.
    pub fn find_label(&self, label: &str) -> Option<u32> {
        self.stage().clip(self.main_clip()?)?.timeline().find_label(label).map(u32::from)
    }

    /// What the movie costs now.
    pub fn statistics(&self) -> Statistics {
        let (instances, script_heap_bytes) = (self.stage().instance_count() as u64, self.engine.heap_bytes() as u64);
        Statistics { instances, script_instructions: self.instructions, script_heap_bytes }
    }

    /// Whether the movie's scripts have run away three times, and no longer run. The host's calls still do.
    pub fn are_scripts_off(&self) -> bool {
        self.engine.core().budget.are_scripts_off()
    }

    /// Turns scripts on again, with three more chances.
    pub fn resume_scripts(&mut self) {
        self.engine.core_mut().budget.forgive();
    }

    fn main_clip(&self) -> Option<InstanceId> {
        self.symbol.or_else(|| self.stage().main_timeline())
    }

    fn stage(&self) -> &Stage {
        &self.engine.core().stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.engine.core_mut().stage
    }
}

/// What a [`Player`] costs, in the units of its [`Limits`](crate::Limits).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// How many clips, shapes and other instances there are.
    pub instances: u64,
    /// The work that scripts did in the last tick.
    pub script_instructions: u64,
    /// About how much memory scripts hold, with garbage that is yet to be collected.
    pub script_heap_bytes: u64,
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
