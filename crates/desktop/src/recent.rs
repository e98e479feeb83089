//! The files that were last opened: a path on each line of `recent.txt` in the user's data folder.

use std::path::{Path, PathBuf};

use acetate_playback::{PendingFile, saves};
use anyhow::{Context, Result};

const MOST_FILES: usize = 20;

fn list_path() -> Option<PathBuf> {
    Some(saves::data_folder()?.join("recent.txt"))
}

fn lines() -> Vec<String> {
    let bytes = list_path().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
    lines.take(MOST_FILES).map(String::from).collect()
}

/// Those that are still there, the latest first.
pub fn files() -> Vec<PathBuf> {
    lines().into_iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
}

pub fn add(path: &Path) {
    if let Err(error) = write_with(path) {
        log::debug!("{} is not added to the recent files: {error:#}", path.display());
    }
}

fn write_with(path: &Path) -> Result<()> {
    let path = path.canonicalize()?;
    let name = path.to_str().filter(|name| !name.contains(['\n', '\r'])).context("its name is not one line of text")?;
    let mut lines = lines();
    lines.retain(|line| line != name);
    lines.insert(0, name.into());
    let list = list_path().context("there is no data folder")?;
    std::fs::create_dir_all(list.with_file_name(""))?;
    PendingFile::of_bytes(&list, (lines.join("\n") + "\n").as_bytes())?.commit()
}
