//! The one place where a path and flags become something that ticks and renders: a movie, or a
//! scene file as a movie of one frame.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use acetate::{
    Color, Drawable, ErrorKind, Folder, Limits, Movie, Player, PlayerOptions, Playhead, Recording, Rect, Scene,
    TreeEntry,
};
use anyhow::{Context, Result, ensure};

use crate::flags::PictureArgs;
use crate::{interrupt, span};

/// The ticks in a second of a scene file, which only an export shows.
const STILL_RATE: f64 = 30.0;

/// What a file holds.
#[derive(Clone)]
pub enum Document {
    Movie(Movie),
    Scene(Arc<Scene>),
}

/// A file that has been read, from which any number of identical shows can start.
pub struct Source {
    pub path: PathBuf,
    pub document: Document,
    recording: Recording,
    /// The other files that a scene file names.
    dependencies: Vec<PathBuf>,
    /// What scripts are told of the time, and of its zone in minutes, where that is not fixed.
    date: Option<(SystemTime, i16)>,
    args: PictureArgs,
}

impl Source {
    pub fn open(path: &Path, args: &PictureArgs) -> Result<Self> {
        let mut dependencies = Vec::new();
        let mut read = || -> Result<_> {
            let bytes = std::fs::read(path)?;
            if !is_scene_file(path) {
                return Ok(Document::Movie(Movie::with_options(
                    bytes,
                    &args.play.encoding.clone().unwrap_or_default(),
                )?));
            }
            ensure!(args.play.symbol.is_none(), "a scene file has no symbols");
            let mut scene = Scene::parse(&bytes, Limits::default(), |name| {
                std::fs::read(dependencies.push_mut(path.with_file_name("").join(name)))
            })?;
            scene.set_quality(args.draw.quality);
            if args.transparent {
                scene.set_background(Color::TRANSPARENT);
            }
            Ok(Document::Scene(Arc::new(scene)))
        };
        let document = read().with_context(|| path.display().to_string())?;
        let read = |path: &Path| -> Result<_> { Ok(Recording::parse(&std::fs::read(path)?)?) };
        let recording = args.play.input.as_deref().map(|path| read(path).with_context(|| path.display().to_string()));
        Ok(Self {
            path: path.into(),
            document,
            recording: recording.transpose()?.unwrap_or_default(),
            dependencies,
            date: None,
            args: args.clone(),
        })
    }

    /// Makes every show start at the present date and local time.
    pub fn use_real_date(&mut self) {
        let zone = time::UtcOffset::current_local_offset().map_or(0, time::UtcOffset::whole_minutes);
        self.date = Some((SystemTime::now(), zone));
    }

    /// When the file, and each that it names, was last saved.
    pub fn save_times(&self) -> Vec<Option<SystemTime>> {
        self.dependencies.iter().chain([&self.path]).map(|path| path.metadata().ok()?.modified().ok()).collect()
    }

    /// The stage's width and height.
    pub fn size(&self) -> (f64, f64) {
        match &self.document {
            Document::Movie(movie) => movie.size(),
            Document::Scene(scene) => (scene.width().into(), scene.height().into()),
        }
    }

    pub fn movie(&self) -> Option<&Movie> {
        match &self.document {
            Document::Movie(movie) => Some(movie),
            Document::Scene(_) => None,
        }
    }

    pub fn frame_rate(&self) -> f64 {
        self.movie().map_or(STILL_RATE, Movie::frame_rate)
    }

    /// A show that is yet to have its first tick.
    pub fn start(&self) -> Result<Show> {
        let content = match &self.document {
            Document::Movie(movie) => Content::Movie(Box::new(self.player(movie)?)),
            Document::Scene(scene) => Content::Still(scene.clone()),
        };
        let (size, pixel_ratio) = self.args.size.fit(self.size());
        let mut show = Show {
            content,
            size,
            ticks: 0,
            frame_rate: self.frame_rate(),
            forces_play: self.args.play.force_play,
            last_input_tick: self.recording.last_tick(),
        };
        show.resize(size, pixel_ratio);
        Ok(show)
    }

    fn player(&self, movie: &Movie) -> Result<Player> {
        let PictureArgs { draw, transparent, play, .. } = &self.args;
        let mut options = PlayerOptions::default()
            .force_play(play.force_play)
            .replay(self.recording.clone())
            .seed(play.seed)
            .files(Folder::new(self.path.with_file_name("")))
            .file_name(&self.path.file_name().unwrap_or_default().to_string_lossy());
        for (name, value) in &play.variables {
            options = options.variable(name, value);
        }
        if let Some((date, zone)) = self.date {
            options = options.date(date, zone);
        }
        if let Some(name) = &play.symbol {
            options = options.symbol(name);
        }
        let mut player = Player::with_options(movie, options).with_context(|| self.path.display().to_string())?;
        player.set_quality(draw.quality);
        player.set_system_fonts(play.system_fonts);
        player.set_background(transparent.then_some(Color::TRANSPARENT));
        Ok(player)
    }

    /// A box around all that shows in the whole animation and up to `last_tick`, and around the
    /// stage unless a symbol is played.
    pub fn painted_region(&self, last_tick: u64) -> Result<Option<Rect>> {
        let mut rehearsal = self.start()?;
        let stage = rehearsal.player().map(Player::stage_rect).filter(|_| self.args.play.symbol.is_none());
        let mut bounds = stage.unwrap_or(Rect::EMPTY);
        for tick in 1..=span::last_tick(&mut self.start()?, None)?.max(last_tick) {
            rehearsal.run_to(tick)?;
            bounds = rehearsal.player().map_or(bounds, |player| bounds.union(player.bounds()));
        }
        let region = Rect::new(bounds.left.floor(), bounds.top.floor(), bounds.right.ceil(), bounds.bottom.ceil());
        Ok((!bounds.is_empty()).then_some(region))
    }

    /// The show that `render` draws.
    pub fn at_tick(&self, tick: u64) -> Result<Show> {
        let mut show = if self.args.play.symbol.is_some() { self.start_framed(tick)? } else { self.start()? };
        Limits::default().check_stage(show.size.0, show.size.1)?;
        show.run_to(tick).map(|()| show)
    }

    /// Like [`Source::start`], but its pictures show the [`Source::painted_region`].
    pub fn start_framed(&self, last_tick: u64) -> Result<Show> {
        let mut show = self.start()?;
        if let (Some(region), Some(player)) = (self.painted_region(last_tick)?, show.player_mut()) {
            player.set_region(Some(region));
            show.size = self.args.size.fit((region.width(), region.height())).0;
        }
        Ok(show)
    }
}

pub fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

enum Content {
    Movie(Box<Player>),
    Still(Arc<Scene>),
}

/// Something that ticks and renders.
pub struct Show {
    content: Content,
    /// The size of its pictures.
    pub size: (u32, u32),
    ticks: u64,
    frame_rate: f64,
    forces_play: bool,
    last_input_tick: u64,
}

impl Show {
    pub fn player(&self) -> Option<&Player> {
        match &self.content {
            Content::Movie(player) => Some(player),
            Content::Still(_) => None,
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        match &mut self.content {
            Content::Movie(player) => Some(player),
            Content::Still(_) => None,
        }
    }

    pub fn content(&self) -> &dyn Drawable {
        match &self.content {
            Content::Movie(player) => &**player,
            Content::Still(scene) => &**scene,
        }
    }

    pub fn tree(&self) -> Vec<TreeEntry> {
        match &self.content {
            Content::Movie(player) => player.tree(),
            Content::Still(scene) => scene.tree(),
        }
    }

    pub fn resize(&mut self, size: (u32, u32), pixel_ratio: f64) {
        self.size = size;
        if let Some(player) = self.player_mut() {
            player.set_viewport(size.0, size.1, pixel_ratio);
        }
    }

    pub fn frame_rate(&self) -> f64 {
        self.frame_rate
    }

    pub fn forces_play(&self) -> bool {
        self.forces_play
    }

    pub fn playhead(&self) -> Playhead {
        self.player().map(Player::playhead).unwrap_or_default()
    }

    /// The tick after which the last replayed input arrives; 0 when there is none.
    pub fn last_input_tick(&self) -> u64 {
        self.last_input_tick
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn tick(&mut self) -> Result<()> {
        interrupt::check()?;
        self.ticks += 1;
        match self.player_mut().map_or(Ok(()), Player::tick) {
            // The movie goes on without the script.
            Err(error) if error.kind() == ErrorKind::Script => log::warn!("{error}"),
            outcome => outcome?,
        }
        Ok(())
    }

    /// Ticks until `tick` ticks have run.
    pub fn run_to(&mut self, tick: u64) -> Result<()> {
        (self.ticks..tick).try_for_each(|_| self.tick())
    }
}
