//! The one place where a path and options become a player: of a movie, or of a scene file as a
//! movie of one frame.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use acetate::{Color, Files, Folder, Limits, Movie, Player, PlayerOptions, Recording, Rect, Scene};
use anyhow::{Context, Result, ensure};

use crate::host_file::{HostFile, StandIn};
use crate::inputs::MovieFolder;
use crate::playback::Playing;
use crate::saves::{Saves, Snapshot};
use crate::{Options, Playback, inputs, span};

/// The ticks in a second of a scene file, which only an export shows.
const STILL_RATE: f64 = 30.0;

#[derive(Clone)]
enum Content {
    Movie(Movie),
    Scene {
        scene: Arc<Scene>,
        /// The other files that it names.
        dependencies: Vec<PathBuf>,
    },
}

/// What scripts are told of the time.
#[derive(Clone, Copy)]
struct Date {
    time: SystemTime,
    zone_minutes: i16,
}

/// A file that has been read, from which any number of identical playbacks can start.
#[derive(Clone)]
pub struct Document {
    /// Where it was read from.
    pub path: PathBuf,
    content: Content,
    pub(crate) recording: Recording,
    pub(crate) host_file: Option<Arc<HostFile>>,
    /// None where the player's fixed date serves.
    date: Option<Date>,
    pub(crate) options: Options,
    saves: Option<Arc<Snapshot>>,
    /// The frame to which the main timeline is sent in the first tick.
    pub(crate) first_frame: Option<u32>,
}

/// Whether a path is that of a scene file, by its ending.
pub fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn read_content(path: &Path, options: &Options) -> Result<Content> {
    let bytes = inputs::read(path)?;
    if !is_scene_file(path) {
        return Ok(Content::Movie(Movie::with_options(bytes, &options.movie)?));
    }
    ensure!(options.symbol.is_none(), "a scene file has no symbols");
    ensure!(!options.crops_to_fill, "a scene file cannot be cropped");
    let folder = path.with_file_name("");
    let mut dependencies = Vec::new();
    let mut scene = Scene::parse(&bytes, Limits::default(), |name| {
        dependencies.push(folder.join(name));
        inputs::read(&folder.join(name))
    })?;
    scene.set_quality(options.quality);
    if let Some(color) = background(options) {
        scene.set_background(color);
    }
    Ok(Content::Scene { scene: Arc::new(scene), dependencies })
}

fn background(options: &Options) -> Option<Color> {
    if options.transparent { Some(Color::TRANSPARENT) } else { options.background }
}

/// The largest part of a region, about its middle, that has the proportions of a picture.
fn cropped(region: Rect, (width, height): (u32, u32)) -> Rect {
    let scale = (region.width() / f64::from(width)).min(region.height() / f64::from(height));
    let width = f64::from(width) * scale;
    let height = f64::from(height) * scale;
    Rect::from_xywh(
        (region.left + region.right - width) / 2.0,
        (region.top + region.bottom - height) / 2.0,
        width,
        height,
    )
}

fn read_recording(path: &Path) -> Result<Recording> {
    Ok(Recording::parse(&inputs::read(path)?)?)
}

impl Document {
    /// Reads a movie or a scene file, and the input that it is to replay.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let content = read_content(path, options).with_context(|| path.display().to_string())?;
        let recording = match &options.input {
            Some(input) => read_recording(input).with_context(|| input.display().to_string())?,
            None => Recording::default(),
        };
        let read_host_file =
            |path: &Path| HostFile::read(path, &options.movie).with_context(|| path.display().to_string());
        let host_file = options.host.as_deref().map(read_host_file).transpose()?.map(Arc::new);
        let mut document = Self {
            path: path.into(),
            content,
            recording,
            host_file,
            date: None,
            options: options.clone(),
            saves: None,
            first_frame: None,
        };
        document.reread_saves();
        Ok(document)
    }

    /// Makes later playbacks start from the saved games as they are now.
    pub fn reread_saves(&mut self) {
        self.saves = self.options.saves.as_deref().map(|folder| Arc::new(Snapshot::new(folder)));
    }

    /// Makes every playback start at the present date and local time.
    pub fn use_real_date(&mut self) {
        let zone_minutes = time::UtcOffset::current_local_offset().map_or(0, time::UtcOffset::whole_minutes);
        self.date = Some(Date { time: SystemTime::now(), zone_minutes });
    }

    /// The same document, but its playbacks go straight to this frame of the main timeline.
    pub fn starting_at(&self, frame: u32) -> Self {
        Self { first_frame: Some(frame), ..self.clone() }
    }

    /// The options that it was opened with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The images and fonts that a scene file names.
    pub fn dependencies(&self) -> &[PathBuf] {
        match &self.content {
            Content::Movie(_) => &[],
            Content::Scene { dependencies, .. } => dependencies,
        }
    }

    /// When the file, and each that it names, was last saved.
    pub fn save_times(&self) -> Vec<Option<SystemTime>> {
        let files = self.dependencies().iter().chain([&self.path]).chain(&self.options.host);
        files.map(|path| path.metadata().ok()?.modified().ok()).collect()
    }

    /// The stage's width and height.
    pub fn size(&self) -> (f64, f64) {
        match &self.content {
            Content::Movie(movie) => movie.size(),
            Content::Scene { scene, .. } => (scene.width().into(), scene.height().into()),
        }
    }

    /// The movie, unless it is a scene file.
    pub fn movie(&self) -> Option<&Movie> {
        match &self.content {
            Content::Movie(movie) => Some(movie),
            Content::Scene { .. } => None,
        }
    }

    /// The ticks in a second.
    pub fn frame_rate(&self) -> f64 {
        self.movie().map_or(STILL_RATE, Movie::frame_rate)
    }

    /// A playback that is yet to have its first tick.
    pub fn start(&self) -> Result<Playback> {
        let saves = self.saves.clone().map(Saves::new);
        let playing = match &self.content {
            Content::Movie(movie) => Playing::Movie(Box::new(self.player(movie, saves.clone())?)),
            Content::Scene { scene, .. } => Playing::Still(scene.clone()),
        };
        Ok(Playback::new(playing, saves, self))
    }

    fn player(&self, movie: &Movie, saves: Option<Saves>) -> Result<Player> {
        let folder = MovieFolder(Folder::new(self.path.with_file_name("")));
        let host_file = self.host_file.clone();
        let read = move |url: &str| {
            let supplied = host_file.as_ref().and_then(|host_file| host_file.file(url));
            supplied.map_or_else(|| folder.read(url), |file| Ok(file.into()))
        };
        let mut options = PlayerOptions::default()
            .force_play(self.options.force_play)
            .scripts(!self.options.no_scripts)
            .replay(self.recording.clone())
            .seed(self.options.seed)
            .files(read)
            .file_name(&self.path.file_name().unwrap_or_default().to_string_lossy());
        for (name, value) in &self.options.variables {
            options = options.variable(name, value);
        }
        if let Some(saves) = saves {
            options = options.storage(saves);
        }
        if let Some(date) = self.date {
            options = options.date(date.time, date.zone_minutes);
        }
        if let Some(name) = &self.options.symbol {
            options = options.symbol(name);
        }
        let mut player = Player::with_options(movie, options).with_context(|| self.path.display().to_string())?;
        player.set_host(StandIn::new(self.host_file.clone()));
        if let Some((file, path)) = self.host_file.as_ref().zip(self.options.host.as_ref()) {
            file.prepare(&mut player).with_context(|| path.display().to_string())?;
        }
        player.set_quality(self.options.quality);
        player.set_system_fonts(self.options.system_fonts);
        player.set_background(background(&self.options));
        if self.options.crops_to_fill {
            player.set_region(Some(cropped(player.stage_rect(), self.options.size.pixels(self.size()))));
        }
        Ok(player)
    }

    /// A box around all that shows in the whole animation and up to `last_tick`, and around the
    /// stage unless a symbol is played.
    pub fn painted_region(&self, last_tick: u64) -> Result<Option<Rect>> {
        let mut dry_run = self.start()?;
        let stage = dry_run.player().map(Player::stage_rect).filter(|_| self.options.symbol.is_none());
        let mut bounds = stage.unwrap_or(Rect::EMPTY);
        let animation_end = span::last_tick(&mut self.start()?)?;
        for tick in 1..=animation_end.max(last_tick) {
            dry_run.run_to(tick)?;
            if let Some(player) = dry_run.player() {
                bounds = bounds.union(player.bounds());
            }
        }
        let region = Rect::new(bounds.left.floor(), bounds.top.floor(), bounds.right.ceil(), bounds.bottom.ceil());
        Ok((!bounds.is_empty()).then_some(region))
    }

    /// A playback after this many ticks, as a still picture shows it.
    pub fn at_tick(&self, tick: u64) -> Result<Playback> {
        let mut playback = if self.options.symbol.is_some() { self.start_framed(tick)? } else { self.start()? };
        Limits::default().check_stage(playback.size.0, playback.size.1)?;
        playback.run_to(tick)?;
        Ok(playback)
    }

    /// Like [`Document::start`], but its pictures show the [`Document::painted_region`].
    pub fn start_framed(&self, last_tick: u64) -> Result<Playback> {
        self.start_showing(self.painted_region(last_tick)?)
    }

    /// Like [`Document::start`], but its pictures show this region, if any, in place of the stage.
    pub fn start_showing(&self, region: Option<Rect>) -> Result<Playback> {
        let mut playback = self.start()?;
        if let Some(region) = region
            && let Some(player) = playback.player_mut()
        {
            let size = self.options.size.pixels((region.width(), region.height()));
            player.set_region(Some(if self.options.crops_to_fill { cropped(region, size) } else { region }));
            playback.size = size;
        }
        Ok(playback)
    }
}
