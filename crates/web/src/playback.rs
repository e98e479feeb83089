//! One run of a movie, from its first tick.

use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use acetate::{Cursor, ErrorKind, Movie, Player, PlayerOptions, Value};

use crate::files::{Arrived, Downloads};
use crate::host::Page;
use crate::journal::{Event, Journal};
use crate::protocol::{Notice, Script, Settings, Status};
use crate::saves::{SaveFiles, Saves};
use crate::value::from_json;
use crate::{Browser, SAMPLE_RATE, screen};

/// All that decides how a run starts.
pub struct Start {
    pub movie: Movie,
    pub settings: Settings,
    /// The files that the movie needs at once.
    pub files: Arrived,
    pub saves: SaveFiles,
}

pub struct Playback {
    pub player: Player,
    pub downloads: Downloads,
    pub saves: Saves,
    /// The part of a sample that is left over from the last tick.
    owed_samples: f64,
}

impl Playback {
    pub fn new(start: &Start, browser: Arc<dyn Browser>, journal: Arc<Mutex<Journal>>) -> acetate::Result<Self> {
        let settings = &start.settings;
        let downloads = Downloads::holding(start.files.clone());
        let saves = Saves::new(start.saves.clone());
        let mut options = PlayerOptions::default()
            .file_name(&settings.name)
            .force_play(settings.force_play)
            .seed(settings.seed)
            .files(downloads.clone())
            .storage(saves.clone());
        for (name, value) in &settings.variables {
            options = options.variable(name, value);
        }
        if let Some(date) = settings.date {
            options = options.date(UNIX_EPOCH + Duration::from_millis(date.milliseconds), date.zone_minutes);
        }
        let mut player = Player::with_options(&start.movie, options)?;
        player.set_host(Page { browser, journal, allows_calls: settings.calls_page, notices: Vec::new() });
        screen::arrange(&mut player, settings);
        Ok(Self { player, downloads, saves, owed_samples: 0.0 })
    }

    /// A script that fails is only a warning.
    pub fn tick(&mut self) -> acetate::Result<()> {
        let outcome = self.player.tick();
        self.downloads.end_tick();
        match outcome {
            Err(error) if error.kind() == ErrorKind::Script => log::warn!("{error}"),
            outcome => outcome?,
        }
        Ok(())
    }

    /// The sound of one tick.
    pub fn mix(&mut self) -> Vec<f32> {
        self.owed_samples += f64::from(SAMPLE_RATE) / self.player.frame_rate();
        let mut samples = vec![0.0; 2 * self.owed_samples as usize];
        self.owed_samples = self.owed_samples.fract();
        self.player.mix_sound(&mut samples, SAMPLE_RATE);
        samples
    }

    pub fn deliver(&mut self, event: &Event) -> acetate::Result<Value> {
        let player = &mut self.player;
        match event {
            Event::Input(input) => _ = player.input(input),
            Event::Resize(viewport) => player.set_viewport(viewport.width, viewport.height, viewport.pixel_ratio),
            Event::File(url, file) => self.downloads.supply(url, file.clone()),
            Event::Script(Script::Set { path, value }) => player.set(path, from_json(value))?,
            Event::Script(Script::Get { path }) => return player.get(path),
            Event::Script(Script::Call { path, args }) => {
                return player.call(path, &args.iter().map(from_json).collect::<Vec<_>>());
            }
        }
        Ok(Value::Undefined)
    }

    /// What the movie has said to the page since this was last asked.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let callbacks = acetate::internal::take_new_callbacks(&mut self.player);
        let Some(page) = self.player.host_mut::<Page>() else { return Vec::new() };
        let callbacks = callbacks.into_iter().filter(|_| page.allows_calls).map(|name| Notice::Callback { name });
        callbacks.chain(page.notices.drain(..)).collect()
    }

    pub fn status(&self, is_seeking: bool) -> Status {
        let playhead = self.player.playhead();
        let cursor = match self.player.cursor() {
            Cursor::Hand => "pointer",
            Cursor::Text => "text",
            Cursor::Hidden => "none",
            _ => "default",
        };
        let caret = || self.player.caret_rect().map_or([0.0; 2], |caret| [caret.left, caret.top]);
        Status {
            frame: playhead.frame,
            frame_count: playhead.frame_count,
            frame_rate: self.player.frame_rate(),
            is_seeking,
            cursor,
            caret: self.player.wants_text().then(caret),
        }
    }
}
