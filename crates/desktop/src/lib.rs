//! The desktop player. Internal to Acetate: use `acetate play`.
//!
//! One window shows either a movie or the gallery. The `transport` plays and seeks, the `overlay` lies over its
//! picture, and the `window` turns the user's keys and clicks into `Action`s on them.

mod action;
mod clipboard;
mod controls;
mod gallery;
mod journal;
mod keys;
mod link;
mod overlay;
mod recent;
mod speaker;
mod transport;
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::Receiver;

use acetate_playback::span::Position;
use acetate_playback::{Options, PendingFile, saves};
use acetate_window::Display;
use anyhow::{Result, ensure};

use self::transport::Transport;
use self::window::PlayerWindow;

/// Makes the command that writes a PNG of a movie, of this width and height, to a path.
pub type Thumbnailer = fn(movie: &Path, size: (u32, u32), png: &Path) -> std::io::Result<Command>;

/// How the player starts.
pub struct Settings {
    /// A movie or a scene file to play, or a folder to pick from; by default, the working folder.
    pub path: Option<PathBuf>,
    /// How it is played. Its symbol, input, host file, variables and saves are for that one file alone.
    pub playback: Options,
    /// The tick to start on.
    pub first_tick: u64,
    /// Where a range to loop over starts.
    pub loop_from: Option<Position>,
    /// Where it ends.
    pub loop_to: Option<Position>,
    /// Starts paused.
    pub paused: bool,
    /// Starts again after the last frame.
    pub repeats: bool,
    /// Fills the screen.
    pub fullscreen: bool,
    /// Starts with the sound off.
    pub muted: bool,
    /// From 0 to 100.
    pub volume: u8,
    /// Where to write the user's input when the window closes.
    pub record: Option<PathBuf>,
    /// Keeps no saved games.
    pub no_saves: bool,
    /// Shows in the window why `path` cannot be opened, in place of failing.
    pub stays_open: bool,
    /// Thumbnails are made by other processes, so that no file can hold up or harm the window.
    pub thumbnailer: Thumbnailer,
}

impl Settings {
    fn is_first_file(&self, path: &Path) -> bool {
        self.path.as_deref() == Some(path)
    }

    /// Whether the run has to be the same on another day.
    fn is_repeatable(&self, path: &Path) -> bool {
        self.is_first_file(path) && (self.record.is_some() || self.playback.input.is_some())
    }

    fn options_for(&self, path: &Path) -> Options {
        let mut options = self.playback.clone();
        if !self.is_first_file(path) {
            options = Options { symbol: None, input: None, host: None, variables: Vec::new(), saves: None, ..options };
        }
        if options.saves.is_none() && !self.no_saves && !self.is_repeatable(path) {
            options.saves = saves::usual_folder(path);
        }
        options
    }
}

/// Runs the player until it is closed. It calls `connect` once its file is known to be sound, and shows the messages
/// that come through `warnings`.
pub fn run(settings: &Settings, warnings: Receiver<String>, connect: impl FnOnce() -> Result<Display>) -> Result<()> {
    let file = settings.path.as_deref().filter(|path| !path.is_dir());
    ensure!(file.is_some() || settings.record.is_none(), "--record needs a movie to play");
    let opened = match file.map(|path| Transport::open(path, settings)) {
        Some(Err(error)) if !settings.stays_open => return Err(error),
        opened => opened,
    };
    let record = settings.record.as_deref().map(PendingFile::new).transpose()?;
    let display = connect()?;

    let mut window = PlayerWindow::new(settings, warnings, opened)?;
    let outcome = display.run(&mut window, &settings.playback.cancel);
    if let (Some(transport), Some(pending)) = (window.finish(), record) {
        std::fs::write(pending.hidden_path(), transport.recording())?;
        pending.commit()?;
    }
    outcome
}
