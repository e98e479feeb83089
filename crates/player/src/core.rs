//! The state that is the same under every script language.

use std::any::Any;
use std::sync::Arc;

use acetate_render::Quality;
use acetate_scene::{Color, Limits};
use acetate_stage::{Cursor, InstanceId, LinkedMovie, Stage, Viewport};
use acetate_swf::Library;
use acetate_text::{FormatChange, utf16};
use rustc_hash::FxHashSet;

use crate::{Budget, Clock, Environment, Keyboard, Settings, Storage, command_in, link, price};

/// A movie may name any number of things that we lack. Past this many, they tell nothing new.
const MOST_REPORTS: usize = 1000;

/// A stage, and the services that scripts of any language use.
pub struct Core {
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
    /// The size of the stage when scripts last heard of it.
    announced_size: Option<[f64; 2]>,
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
        self.announced_size.replace(size).is_some_and(|old| old != size)
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        if self.hides_pointer { Cursor::Hidden } else { self.forced_cursor.unwrap_or(self.stage.cursor()) }
    }

    /// Sets a field's text, or its translation: as HTML if the field takes that and `may_be_html`.
    pub fn show_text(&mut self, id: InstanceId, units: &[u16], may_be_html: bool) {
        let Some(live) = self.stage.field_mut(id) else { return };
        if may_be_html {
            live.field.set_html(units);
        } else {
            live.field.set_text(units);
        }
        live.untranslated = None;
        self.translate_field(id);
    }

    /// A translation takes the format of the first character. What the user types is left alone.
    pub fn translate_field(&mut self, id: InstanceId) {
        let Some(live) = self.stage.field_mut(id).filter(|live| !live.field.rules().editable) else { return };
        let was_translated = live.untranslated.is_some();
        let source = live.untranslated.take().unwrap_or_else(|| String::from_utf16_lossy(live.field.text().units()));
        let key = source.trim_end_matches('\r');
        let translation = if key.is_empty() { None } else { self.environment.translate(key) };
        if was_translated || translation.is_some() {
            let format = live.field.text().format_at(0).map(|format| FormatChange::from(&**format)).unwrap_or_default();
            live.field.set_text(&utf16(translation.as_ref().unwrap_or(&source)));
            live.field.restyle(0..usize::MAX, &format);
        }
        live.untranslated = translation.map(|_| source);
    }

    /// Asks the host again for the translation of every field.
    pub fn retranslate(&mut self) {
        for id in self.stage.fields().collect::<Vec<_>>() {
            self.translate_field(id);
        }
        self.stage.refresh_fields();
    }
}
