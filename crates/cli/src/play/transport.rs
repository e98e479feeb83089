//! Playing in real time: pausing, seeking, looping and zooming.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use acetate::{Input, Matrix, Movie, Player, Point, Rect};
use acetate_playback::{Document, Playback, sound, span};
use anyhow::Result;

use super::Args;
use super::journal::{Journal, moved};
use super::speaker::Speaker;

/// The most ticks that run without a picture between them. Beyond that, the movie slows down.
const MOST_TICKS_AT_ONCE: u32 = 6;
/// How often a scene file is checked for changes.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);
const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 1.5, 2.0, 4.0];
/// An index into [`SPEEDS`].
const NORMAL_SPEED: usize = 3;
const MOST_ZOOM: f64 = 256.0;

/// What happens after the last frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    AsAuthored,
    Repeat,
    Pause,
}

pub struct Transport {
    pub document: Document,
    pub playback: Playback,
    pub paused: bool,
    pub muted: bool,
    pub ending: Ending,
    speed: usize,
    journal: Journal,
    /// From the movie's pixels to those of a picture that `render` would make with the same flags.
    recorded_view: Matrix,
    pixel_ratio: f64,
    /// What fills the window when it is zoomed in, or shows a symbol.
    zoomed: Option<Rect>,
    symbol_region: Option<Rect>,
    /// The length of the clips' loop, which stands in for a main timeline of one frame.
    clip_loop: u64,
    due: Instant,
    saved: Vec<Option<SystemTime>>,
    speaker: Option<Speaker>,
    samples: Vec<f32>,
}

impl Transport {
    pub fn open(path: &Path, args: &Args) -> Result<Self> {
        let mut document = Document::open(path, &args.options())?;
        // A recording has to replay alike on another day.
        if args.record.is_none() && args.play.input.is_none() {
            document.use_real_date();
        }
        let symbol_region = if args.play.symbol.is_some() { document.painted_region(1)? } else { None };
        let playback = document.start()?;
        let has_sound = document.movie().is_some_and(Movie::has_sound);
        Ok(Self {
            recorded_view: playback.player().map_or(Matrix::IDENTITY, Player::view_matrix),
            saved: document.save_times(),
            speaker: (has_sound && !args.mute).then(Speaker::open),
            document,
            playback,
            paused: args.paused,
            muted: args.mute,
            ending: if args.repeat { Ending::Repeat } else { Ending::AsAuthored },
            speed: NORMAL_SPEED,
            journal: Journal::default(),
            pixel_ratio: 1.0,
            zoomed: None,
            symbol_region,
            clip_loop: 1,
            due: Instant::now(),
            samples: Vec::new(),
        })
    }

    pub fn recording(&self) -> String {
        self.journal.to_text(self.recorded_view)
    }

    /// Where the playback is and how long it is, in frames.
    pub fn progress(&self) -> (u64, u64) {
        match self.playback.playhead() {
            playhead if playhead.frame_count > 1 => (playhead.frame.into(), playhead.frame_count.into()),
            _ => (self.playback.ticks().saturating_sub(1) % self.clip_loop + 1, self.clip_loop),
        }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.due = Instant::now();
    }

    /// When [`Transport::run_due_ticks`] or [`Transport::was_saved`] next has something to do.
    pub fn next_wake(&self) -> Option<Instant> {
        (!self.paused || self.document.movie().is_none()).then_some(self.due)
    }

    /// Whether a scene file, or a file that it names, has changed since this was last asked.
    pub fn was_saved(&mut self, now: Instant) -> bool {
        if self.document.movie().is_some() || now < self.due {
            return false;
        }
        self.due = now + WATCH_INTERVAL;
        std::mem::replace(&mut self.saved, self.document.save_times()) != self.saved
    }

    /// Runs the ticks whose time has come, and says how many those were.
    pub fn run_due_ticks(&mut self, now: Instant) -> Result<u32> {
        let period = 1.0 / (self.playback.frame_rate() * self.speed());
        let mut ticks = 0;
        while !self.paused && self.document.movie().is_some() && self.due <= now {
            // When the ticks themselves are what is slow, more of them would only hold up the picture.
            if ticks == MOST_TICKS_AT_ONCE || (ticks > 0 && now.elapsed().as_secs_f64() > 2.0 * period) {
                self.due = Instant::now();
                break;
            }
            let (position, length) = self.progress();
            match self.ending {
                Ending::Repeat if position == length && length > 1 => self.seek_tick(1)?,
                _ => self.tick()?,
            }
            self.paused =
                self.ending == Ending::Pause && length > 1 && position < length && self.progress().0 == length;
            let pace = self.play_sound();
            self.due += Duration::from_secs_f64(period * pace);
            ticks += 1;
        }
        Ok(ticks)
    }

    /// Sends the last tick's sound to the speaker, and returns how much longer than usual the tick should last.
    fn play_sound(&mut self) -> f64 {
        let speed = self.speed();
        sound::mix_tick(&mut self.playback, speed, &mut self.samples);
        if self.muted {
            return 1.0;
        }
        if self.speaker.is_none() && self.samples.iter().any(|&sample| sample != 0.0) {
            self.speaker = Some(Speaker::open());
        }
        self.speaker.as_ref().map_or(1.0, |speaker| speaker.play(&self.samples))
    }

    pub fn tick(&mut self) -> Result<()> {
        self.playback.tick()?;
        if self.playback.ticks() == 1 {
            self.clip_loop = span::clip_loop(&self.playback);
        }
        Ok(())
    }

    /// Shows the picture after this many ticks.
    pub fn seek_tick(&mut self, tick: u64) -> Result<()> {
        self.seek(tick <= self.playback.ticks(), |transport| transport.playback.ticks() >= tick)
    }

    /// Plays on, or again, until [`Transport::progress`] reaches `frame`. It gives up where the movie waits or wraps.
    pub fn seek_frame(&mut self, frame: u64) -> Result<()> {
        let patience = (span::PATIENCE_SECONDS * self.playback.frame_rate()) as u64;
        let (present, length) = self.progress();
        let mut furthest = 0;
        let mut moved_at = 0;
        self.seek(frame < present, |transport| {
            let position = transport.progress().0;
            let tick = transport.playback.ticks();
            if position > furthest || tick <= transport.journal.last_tick() {
                furthest = position;
                moved_at = tick;
            }
            position >= frame.min(length) || tick > moved_at + patience
        })
    }

    fn seek(&mut self, restarts: bool, mut has_arrived: impl FnMut(&Self) -> bool) -> Result<()> {
        if restarts {
            let size = self.playback.size;
            self.playback = self.document.start()?;
            self.resize(size, self.pixel_ratio);
        }
        while self.playback.ticks() == 0 || !has_arrived(self) {
            if restarts {
                let inputs: Vec<_> = self.journal.after(self.playback.ticks()).cloned().collect();
                for input in &inputs {
                    self.deliver(input);
                }
            }
            self.tick()?;
        }
        if restarts {
            self.journal.truncate(self.playback.ticks());
        }
        self.due = self.due.max(Instant::now());
        Ok(())
    }

    /// Gives the movie an input whose position is in the window's pixels.
    pub fn input(&mut self, input: &Input) {
        if let Some(to_movie) = self.playback.player().and_then(|player| player.view_matrix().inverse()) {
            let input = moved(input, to_movie);
            self.deliver(&input);
            self.journal.add(self.playback.ticks(), input);
        }
    }

    /// The movie knows nothing of the zoom, and takes positions in the window as it would be without.
    fn deliver(&mut self, input: &Input) -> Option<()> {
        let player = self.playback.player_mut()?;
        player.set_region(None);
        player.input(&moved(input, player.view_matrix()));
        player.set_region(self.zoomed.or(self.symbol_region));
        Some(())
    }

    pub fn resize(&mut self, size: (u32, u32), pixel_ratio: f64) {
        self.pixel_ratio = pixel_ratio;
        self.playback.resize(size, pixel_ratio);
        self.set_zoomed(self.zoomed);
    }

    /// Moves the picture by `change`, which is in the window's pixels. It never gets smaller than fits.
    pub fn move_view(&mut self, change: Matrix) -> Option<()> {
        let window = Rect::new(0.0, 0.0, self.playback.size.0.into(), self.playback.size.1.into());
        let player = self.playback.player_mut()?;
        let wanted = change * player.view_matrix();
        player.set_region(self.symbol_region);
        let zoom = wanted.a / player.view_matrix().a;
        let region = wanted.inverse()?.apply_rect(window);
        self.set_zoomed(if zoom > MOST_ZOOM { self.zoomed } else { (zoom > 1.001).then_some(region) });
        Some(())
    }

    pub fn zoom_about(&mut self, Point { x, y }: Point, factor: f64) {
        self.move_view(Matrix::translate(x, y) * Matrix::scale(factor, factor) * Matrix::translate(-x, -y));
    }

    pub fn set_zoomed(&mut self, region: Option<Rect>) {
        self.zoomed = region;
        if let Some(player) = self.playback.player_mut() {
            player.set_region(region.or(self.symbol_region));
            player.set_cropping(self.symbol_region.is_none());
        }
    }
}
