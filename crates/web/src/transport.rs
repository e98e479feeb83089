//! Playing and seeking. Going back means playing again from the start, with the journal and the same saved games.

use std::sync::{Arc, Mutex};

use acetate::Value;

use crate::files::Fetched;
use crate::journal::{Event, Journal};
use crate::playback::{Playback, Start};
use crate::protocol::{Notice, Status, Viewport};
use crate::saves::SaveFiles;
use crate::screen::Screen;
use crate::session::Result;
use crate::{Browser, lock};

/// How much of its own time a movie may spend without getting further, before a seek ends there.
const PATIENCE_SECONDS: f64 = 10.0;

struct Seek {
    goal: u32,
    furthest: u32,
    /// The tick in which it last got further.
    moved_at: u64,
}

pub struct Transport {
    browser: Arc<dyn Browser>,
    start: Start,
    playback: Playback,
    journal: Arc<Mutex<Journal>>,
    screen: Screen,
    viewport: Viewport,
    seek: Option<Seek>,
    has_saved: bool,
    /// What the page has stored, once the movie has gone back to before that. Nothing is stored meanwhile.
    later_saves: Option<SaveFiles>,
    notices: Vec<Notice>,
}

impl Transport {
    pub fn new(start: Start, browser: Arc<dyn Browser>) -> Result<Self> {
        let journal = Arc::default();
        let playback = Playback::new(&start, browser.clone(), Arc::clone(&journal))?;
        let [width, height] = <[f64; 2]>::from(start.movie.size()).map(|side| side.ceil().max(1.0) as u32);
        Ok(Self {
            browser,
            start,
            playback,
            journal,
            screen: Screen::new(),
            viewport: Viewport { width, height, pixel_ratio: 1.0 },
            seek: None,
            has_saved: false,
            later_saves: None,
            notices: Vec::new(),
        })
    }

    /// Starts with the files that have come, and says whether those were all that the movie needs at once.
    pub fn try_start(&mut self) -> Result<bool> {
        self.start.files = self.playback.downloads.arrived();
        self.begin_afresh()?;
        Ok(!self.playback.downloads.take_has_waited())
    }

    fn begin_afresh(&mut self) -> Result<()> {
        *lock(&self.journal) = Journal::default();
        self.replace_playback()?;
        self.resize(self.viewport)
    }

    fn replace_playback(&mut self) -> Result<()> {
        self.playback = Playback::new(&self.start, self.browser.clone(), self.journal.clone())?;
        Ok(())
    }

    /// Gives the movie an event that holds about so many bytes.
    pub fn deliver(&mut self, event: Event, bytes: usize) -> Result<Value> {
        self.end_seek();
        self.record(event, bytes)
    }

    fn record(&mut self, event: Event, bytes: usize) -> Result<Value> {
        let outcome = self.playback.deliver(&event);
        lock(&self.journal).record(self.playback.player.ticks(), event, bytes);
        Ok(outcome?)
    }

    pub fn resize(&mut self, viewport: Viewport) -> Result<()> {
        self.viewport = viewport;
        self.deliver(Event::Resize(viewport), 0).map(drop)
    }

    /// A file that an earlier run asked for is passed over.
    pub fn supply(&mut self, url: String, file: Fetched) -> Result<()> {
        if self.playback.downloads.has_asked_for(&url) {
            let bytes = url.len() + file.as_ref().map_or(0, |file| file.len());
            self.record(Event::File(url, file), bytes)?;
        }
        Ok(())
    }

    pub fn tick(&mut self, listens: bool) -> Result<()> {
        if self.seek.is_some() {
            return self.tick_to_goal();
        }
        self.playback.tick()?;
        if listens {
            self.browser.play(&self.playback.mix());
        }
        Ok(())
    }

    pub fn draw(&mut self) -> Result<()> {
        self.screen.draw(&self.playback.player, self.viewport, &*self.browser)
    }

    pub fn save(&mut self) {
        self.playback.player.save();
    }

    pub fn seek(&mut self, frame: u32) -> Result<()> {
        let playhead = self.playback.player.playhead();
        let goal = frame.min(playhead.frame_count).max(1);
        if frame <= 1 || goal < playhead.frame {
            self.go_back(goal)?;
        } else if goal == playhead.frame {
            self.end_seek();
            return Ok(());
        }
        self.seek = Some(Seek { goal, furthest: 0, moved_at: self.playback.player.ticks() });
        Ok(())
    }

    fn go_back(&mut self, goal: u32) -> Result<()> {
        self.save();
        self.collect_saves();
        let saves = self.later_saves.take().unwrap_or_else(|| self.playback.saves.files());
        if goal == 1 || !lock(&self.journal).is_whole() {
            self.start.saves = saves;
            self.has_saved = false;
            return self.begin_afresh();
        }
        if self.has_saved {
            log::warn!(
                "you have gone back to before the game was saved, so nothing more is saved until you start again"
            );
            self.later_saves = Some(saves);
        }
        lock(&self.journal).start_replay();
        self.replace_playback()
    }

    fn tick_to_goal(&mut self) -> Result<()> {
        while let Some(event) = self.next_event() {
            // The page was told of any failure the first time.
            _ = self.playback.deliver(&event);
        }
        let outcome = self.playback.tick();
        // What the movie says on the way is not meant for now, but its callbacks stay.
        let notices = self.playback.take_notices();
        let is_first_tick = self.playback.player.ticks() == 1 && !lock(&self.journal).is_replaying();
        let lasts = |notice: &Notice| is_first_tick || matches!(notice, Notice::Callback { .. });
        self.notices.extend(notices.into_iter().filter(lasts));
        if outcome.is_err() || self.has_arrived() {
            self.end_seek();
        }
        Ok(outcome?)
    }

    fn next_event(&self) -> Option<Event> {
        lock(&self.journal).next_event(self.playback.player.ticks())
    }

    fn has_arrived(&mut self) -> bool {
        let Some(seek) = &mut self.seek else { return true };
        let player = &self.playback.player;
        let frame = player.playhead().frame;
        let journal = lock(&self.journal);
        let has_events_ahead = journal.is_replaying() && player.ticks() <= journal.last_tick();
        if frame > seek.furthest || has_events_ahead {
            seek.furthest = seek.furthest.max(frame);
            seek.moved_at = player.ticks();
        }
        frame >= seek.goal || (player.ticks() - seek.moved_at) as f64 > PATIENCE_SECONDS * player.frame_rate()
    }

    fn end_seek(&mut self) {
        self.seek = None;
        if lock(&self.journal).is_replaying() {
            lock(&self.journal).end_replay();
            // The canvas may have had another size then.
            _ = self.record(Event::Resize(self.viewport), 0);
        }
    }

    fn collect_saves(&mut self) {
        let changes = self.playback.saves.take_changes();
        if self.later_saves.is_none() {
            self.has_saved |= !changes.is_empty();
            self.notices.extend(changes);
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.collect_saves();
        self.notices.extend(self.playback.take_notices());
        if !lock(&self.journal).is_replaying() {
            self.notices.extend(self.playback.downloads.take_requests().into_iter().map(|url| Notice::Fetch { url }));
        }
        std::mem::take(&mut self.notices)
    }

    pub fn status(&self) -> Status {
        self.playback.status(self.seek.is_some())
    }
}
