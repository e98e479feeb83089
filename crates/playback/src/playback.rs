//! One run of a document.

use std::any::Any;
use std::sync::Arc;

use acetate::{Drawable, ErrorKind, Host, Player, Playhead, Quality, Scene, TreeEntry};
use anyhow::Result;

use crate::host_file::{HostFile, StandIn};
use crate::saves::Saves;
use crate::{Cancel, Document};

/// Seconds that are only rounding.
const NO_LAG: f64 = 1e-9;

pub(crate) enum Playing {
    Movie(Box<Player>),
    Still(Arc<Scene>),
}

/// Something that ticks and renders.
pub struct Playback {
    content: Playing,
    /// The size of its pictures.
    pub size: (u32, u32),
    ticks: u64,
    /// The file's own.
    frame_rate: f64,
    /// At a steady rate, the seconds by which the movie lags.
    lag: Option<f64>,
    forces_play: bool,
    fixed_quality: Option<Quality>,
    first_frame: Option<u32>,
    last_input_tick: u64,
    host_file: Option<Arc<HostFile>>,
    cancel: Cancel,
    saves: Option<Saves>,
    keeps_saves: bool,
}

impl Playback {
    pub(crate) fn new(content: Playing, saves: Option<Saves>, document: &Document) -> Self {
        let options = &document.options;
        let last_step_tick = document.host_file.as_ref().map_or(0, |file| file.last_tick());
        let mut playback = Self {
            content,
            size: options.size.pixels(document.size()),
            ticks: 0,
            frame_rate: document.frame_rate(),
            lag: options.steady_rate.then_some(0.0),
            forces_play: options.force_play,
            fixed_quality: options.fixed_quality.then_some(options.quality),
            first_frame: document.first_frame,
            last_input_tick: document.recording.last_tick().max(last_step_tick),
            host_file: document.host_file.clone(),
            cancel: options.cancel.clone(),
            saves,
            keeps_saves: false,
        };
        playback.resize(playback.size, options.size.pixel_ratio(document.size()));
        playback
    }

    /// The player, unless it is of a scene file.
    pub fn player(&self) -> Option<&Player> {
        match &self.content {
            Playing::Movie(player) => Some(player),
            Playing::Still(_) => None,
        }
    }

    /// The player to change, unless it is of a scene file.
    pub fn player_mut(&mut self) -> Option<&mut Player> {
        match &mut self.content {
            Playing::Movie(player) => Some(player),
            Playing::Still(_) => None,
        }
    }

    /// Sets who hears what the host file does not answer. Use this, and not the player's own method.
    pub fn set_host(&mut self, host: impl Host) {
        if let Some(stand_in) = self.stand_in() {
            stand_in.inner = Box::new(host);
        }
    }

    /// That host, if it is a `T`.
    pub fn host_mut<T: Host>(&mut self) -> Option<&mut T> {
        (&mut *self.stand_in()?.inner as &mut dyn Any).downcast_mut()
    }

    fn stand_in(&mut self) -> Option<&mut StandIn> {
        self.player_mut()?.host_mut()
    }

    /// What a renderer draws.
    pub fn content(&self) -> &dyn Drawable {
        match &self.content {
            Playing::Movie(player) => &**player,
            Playing::Still(scene) => &**scene,
        }
    }

    /// The display list, in drawing order.
    pub fn tree(&self) -> Vec<TreeEntry> {
        match &self.content {
            Playing::Movie(player) => player.tree(),
            Playing::Still(scene) => scene.tree(),
        }
    }

    /// Gives its pictures another size.
    pub fn resize(&mut self, size: (u32, u32), pixel_ratio: f64) {
        self.size = size;
        if let Some(player) = self.player_mut() {
            player.set_viewport(size.0, size.1, pixel_ratio);
        }
    }

    /// The size of its pictures, scaled down if need be so that neither side is longer than this.
    pub fn size_within(&self, longest: u32) -> (u32, u32) {
        let scale = (f64::from(longest) / f64::from(self.size.0.max(self.size.1))).min(1.0);
        let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        (scaled(self.size.0), scaled(self.size.1))
    }

    /// The ticks in a second.
    pub fn frame_rate(&self) -> f64 {
        self.player().filter(|_| self.lag.is_none()).map_or(self.frame_rate, Player::frame_rate)
    }

    /// Whether the main timeline is resumed whenever it stops.
    pub fn forces_play(&self) -> bool {
        self.forces_play
    }

    /// Where the main timeline is.
    pub fn playhead(&self) -> Playhead {
        self.player().map(Player::playhead).unwrap_or_default()
    }

    /// Resumes the main timeline whenever it stops, or no longer.
    pub fn set_force_play(&mut self, forces: bool) {
        self.forces_play = forces;
        if let Some(player) = self.player_mut() {
            acetate::internal::set_force_play(player, forces);
        }
    }

    /// The tick after which the last replayed input or step of the host file comes; 0 when there is none.
    pub fn last_input_tick(&self) -> u64 {
        self.last_input_tick
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Runs one tick. A script that fails is only a warning.
    pub fn tick(&mut self) -> Result<()> {
        self.cancel.check()?;
        self.ticks += 1;
        let Some(mut lag) = self.lag.map(|lag| lag + 1.0 / self.frame_rate) else { return self.tick_movie() };
        while lag > NO_LAG {
            lag -= 1.0 / self.player().map_or(self.frame_rate, Player::frame_rate);
            self.tick_movie()?;
        }
        self.lag = Some(lag);
        Ok(())
    }

    fn tick_movie(&mut self) -> Result<()> {
        let Playing::Movie(player) = &mut self.content else { return Ok(()) };
        forgive_scripts(player.tick())?;
        if let Some(file) = &self.host_file {
            file.take_steps(player);
        }
        if let Some(frame) = self.first_frame.take() {
            forgive_scripts(acetate::internal::play_from(player, frame))?;
        }
        if let Some(quality) = self.fixed_quality {
            player.set_quality(quality);
        }
        self.commit_saves();
        Ok(())
    }

    /// From now on, what the movie saves goes to the disk.
    pub fn keep_saves(&mut self) {
        self.keeps_saves = true;
    }

    /// Writes what the movie has flushed since the last tick, if it keeps its saves.
    pub fn commit_saves(&self) {
        if let Some(saves) = self.saves.as_ref().filter(|_| self.keeps_saves) {
            saves.commit();
        }
    }

    /// Saves all that the movie has yet to flush, as Flash does when it closes one.
    pub fn save(&mut self) {
        if let (true, Playing::Movie(player)) = (self.keeps_saves, &mut self.content) {
            player.save();
        }
        self.commit_saves();
    }

    /// Whether it has changed the saved games on the disk.
    pub fn has_saved(&self) -> bool {
        self.saves.as_ref().is_some_and(Saves::has_written)
    }

    /// Ticks until `tick` ticks have run.
    pub fn run_to(&mut self, tick: u64) -> Result<()> {
        (self.ticks..tick).try_for_each(|_| self.tick())
    }
}

/// The movie goes on without a script that has failed.
fn forgive_scripts(outcome: acetate::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Script => log::warn!("{error}"),
        outcome => outcome?,
    }
    Ok(())
}
