//! The state that is the same under every script language.

use std::any::Any;
use std::sync::Arc;

use acetate_render::Quality;
use acetate_scene::{Color, LimitError, Limits, Matrix, Rect};
use acetate_stage::{Cursor, LinkedMovie, Stage, Viewport};
use acetate_swf::Library;
use rustc_hash::FxHashSet;

use crate::{Budget, Clock, Environment, Keyboard, Settings, Storage, command_in, link, price};

/// A movie may name any number of things that we lack. Past this many, they tell nothing new.
const MOST_REPORTS: usize = 1000;

/// A stage, and the services that scripts of any language use.
pub struct Core {
    /// Tells its instances from those of other players.
    pub player_id: u64,
    /// The display list.
    pub stage: Stage,
    /// The movie that the player began with.
    pub movie: Arc<LinkedMovie>,
    /// The variables that the host has given it, as a web page's flashvars do.
    pub variables: Vec<(String, String)>,
    /// The host.
    pub environment: Box<dyn Environment>,
    /// Where SharedObjects outlast the player.
    pub storage: Option<Arc<dyn Storage>>,
    /// The limits on the movie.
    pub limits: Limits,
    /// What scripts may still do in this tick.
    pub budget: Budget,
    /// The movie's time.
    pub clock: Clock,
    /// The movie's random numbers.
    pub random: fastrand::Rng,
    /// The keys that are down.
    pub keyboard: Keyboard,
    /// Ticks in a second. ActionScript 3 can change it.
    pub frame_rate: f64,
    /// The quality at which the movie is to be drawn.
    pub quality: Quality,
    /// The stage's colour: that of the first movie to have one.
    pub background: Option<Color>,
    /// Whether a script has hidden the pointer.
    pub hides_pointer: bool,
    /// The shape that a script has given the pointer, whatever it is over.
    pub forced_cursor: Option<Cursor>,
    /// The part of the movie that the host shows in place of the stage.
    pub region: Option<Rect>,
    /// The limit that stopped a script which the host ran in answer to a call. It stops the caller too.
    pub nested_fault: Option<LimitError>,
    pub(crate) host_calls: u32,
    /// The file that [`Core::awaits`] has found ready, and its address.
    pub(crate) arrived: Option<(String, std::io::Result<Vec<u8>>)>,
    pub(crate) awaited_pictures: Vec<String>,
    /// The size of the pictures that text fields have loaded.
    pub(crate) picture_pixels: u64,
    /// The keys of the controllers other than the current one.
    parked_keyboards: Vec<Keyboard>,
    /// The size of the stage when scripts last heard of it.
    announced_size: Option<([f64; 2], [Rect; 2])>,
    reported: FxHashSet<String>,
}

impl Core {
    /// A core with an empty stage of the movie's size. It reads what the movie imports.
    pub fn new(library: Arc<Library>, mut environment: Box<dyn Environment>, settings: &Settings) -> Self {
        let movie = link(library, &settings.name, &mut *environment);
        Self::with_movie(movie, environment, settings)
    }

    /// Like [`Core::new`], for a movie that is already linked.
    pub fn with_movie(movie: Arc<LinkedMovie>, environment: Box<dyn Environment>, settings: &Settings) -> Self {
        let limits = *movie.library.limits();
        let header = movie.library.header();
        let mut stage = Stage::new(limits);
        stage.viewport = Viewport::new(header.stage);
        Self {
            stage,
            variables: settings.variables.clone(),
            environment,
            storage: settings.storage.clone(),
            limits,
            budget: Budget::new(&limits),
            clock: Clock::new(settings),
            random: fastrand::Rng::with_seed(settings.seed),
            keyboard: Keyboard::default(),
            frame_rate: header.playing_rate(),
            quality: Quality::default(),
            background: header.background,
            hides_pointer: false,
            forced_cursor: None,
            player_id: settings.player_id,
            region: None,
            nested_fault: None,
            host_calls: 0,
            arrived: None,
            awaited_pictures: Vec::new(),
            picture_pixels: 0,
            parked_keyboards: Vec::new(),
            announced_size: None,
            reported: FxHashSet::default(),
            movie,
        }
    }

    /// The environment, if it is a `T`.
    pub fn environment<T: Environment>(&self) -> Option<&T> {
        (&*self.environment as &dyn Any).downcast_ref()
    }

    /// The environment to change, if it is a `T`.
    pub fn environment_mut<T: Environment>(&mut self) -> Option<&mut T> {
        (&mut *self.environment as &mut dyn Any).downcast_mut()
    }

    /// `getTimer`: the whole milliseconds since the start, as a script sees them.
    pub fn read_timer(&mut self) -> f64 {
        self.clock.read(self.budget.used_in_all())
    }

    /// The present date, in milliseconds since 1970.
    pub fn read_date(&mut self) -> f64 {
        self.clock.start_date + self.read_timer()
    }

    /// Gives the host a line of trace, and pays for it.
    pub fn trace(&mut self, text: &str) {
        self.budget.charge(price::TRACE + text.len());
        self.environment.trace(text);
    }

    /// Tells the host of an error that no script has caught, and pays for that.
    pub fn report_uncaught_error(&mut self, text: &str) {
        self.budget.charge(price::TRACE + text.len());
        self.environment.uncaught_error(text);
    }

    /// Asks the host to open a page or, for an address such as `FSCommand:quit`, gives it a command.
    pub fn open_url(&mut self, url: &str, window: &str) {
        match command_in(url) {
            Some(command) => self.environment.command(command, window),
            None => self.environment.open_url(url, window),
        }
    }

    /// Logs, once, that the movie has asked for something that we do not have.
    pub fn unsupported(&mut self, feature: &str) {
        if self.reported.len() < MOST_REPORTS && !self.reported.contains(feature) {
            log::warn!("not supported: {feature}");
            self.reported.insert(feature.into());
        }
    }

    /// Charges the budget for what the stage has done since it was last asked.
    pub fn charge_stage_work(&mut self) {
        self.budget.charge(self.stage.take_work());
    }

    /// Whether the size that scripts see has changed since this was last called.
    pub fn take_resize(&mut self) -> bool {
        let size = self.stage.viewport.stage_size();
        let rects = [self.stage.viewport.visible_rect(), self.stage.viewport.safe_rect()];
        // Scaleform's menus lay themselves out by these, under any scale mode.
        let heeds_rects = self.stage.extensions.are_enabled;
        let before = self.announced_size.replace((size, rects));
        before.is_some_and(|(old_size, old_rects)| old_size != size || (heeds_rects && old_rects != rects))
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        if self.hides_pointer { Cursor::Hidden } else { self.forced_cursor.unwrap_or(self.stage.cursor()) }
    }

    /// Makes a controller's pointer, focus and keys the current ones, and returns the controller that was.
    pub fn select_controller(&mut self, controller: u8) -> u8 {
        let before = self.stage.select_controller(controller);
        let now = self.stage.controller();
        if now != before {
            self.parked_keyboards.resize_with(self.stage.controller_count().into(), Keyboard::default);
            std::mem::swap(&mut self.keyboard, &mut self.parked_keyboards[usize::from(before)]);
            std::mem::swap(&mut self.keyboard, &mut self.parked_keyboards[usize::from(now)]);
        }
        before
    }

    /// How the stage is fitted to a picture of this size, or the host's region is in its place.
    pub fn shown(&self, size: [u32; 2]) -> Viewport {
        match self.region {
            Some(stage) => Viewport { size, ..Viewport::new(stage) },
            None => Viewport { size, ..self.stage.viewport },
        }
    }

    /// From the movie's pixels to the viewport's.
    pub fn view_matrix(&self) -> Matrix {
        self.shown(self.stage.viewport.size).matrix()
    }

    /// Whether a script is waiting for the host to answer it. What the host asks for meanwhile is a part of that script.
    pub fn is_calling_host(&self) -> bool {
        self.host_calls > 0
    }
}
