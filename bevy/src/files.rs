//! The files that a movie reads, which come from the asset source that it came from.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use bevy::asset::io::ErasedAssetReader;
use bevy::asset::{AssetPath, AssetServerMode};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use bevy::tasks::futures_lite::StreamExt;
use percent_encoding::percent_decode_str;

use crate::asset::Contents;

/// How long a file is kept after a script last asked for it. A movie that waits for its own side files is asked for
/// on every tick.
const KEEPING_TIME: Duration = Duration::from_secs(10);

/// Gives a player its side files at once, and fetches what its scripts load in the background.
#[derive(Clone)]
pub(crate) struct AssetFiles {
    server: AssetServer,
    state: Arc<Mutex<State>>,
}

struct State {
    contents: Arc<Contents>,
    fetches: HashMap<String, Fetch>,
}

struct Fetch {
    outcome: Arc<OnceLock<io::Result<Vec<u8>>>>,
    last_wanted: Instant,
}

impl AssetFiles {
    pub fn new(server: &AssetServer, contents: &Arc<Contents>) -> Self {
        let state = State { contents: contents.clone(), fetches: default() };
        Self { server: server.clone(), state: Arc::new(Mutex::new(state)) }
    }

    /// Answers for another version of the movie from now on.
    pub fn renew(&self, contents: &Arc<Contents>) {
        *self.state() = State { contents: contents.clone(), fetches: default() };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fetch(&self, movie: AssetPath<'static>, address: &str) -> Fetch {
        let fetch = Fetch { outcome: default(), last_wanted: Instant::now() };
        let (server, address, outcome) = (self.server.clone(), address.to_owned(), fetch.outcome.clone());
        IoTaskPool::get().spawn(async move { _ = outcome.set(read(&server, &movie, &address).await) }).detach();
        fetch
    }
}

impl acetate::Files for AssetFiles {
    fn read(&self, address: &str) -> io::Result<Vec<u8>> {
        let State { contents, fetches } = &mut *self.state();
        if let Some(file) = contents.side_files.get(address) {
            return Ok(file.clone());
        }
        if contents.movie.dependencies().contains(&address) {
            return Err(not_found());
        }
        let movie = contents.path.clone().ok_or_else(|| io::Error::other("the movie was not loaded as an asset"))?;
        let fetch = fetches.entry(address.into()).or_insert_with(|| self.fetch(movie, address));
        fetch.last_wanted = Instant::now();
        let answer = match fetch.outcome.get() {
            None => Err(ErrorKind::WouldBlock.into()),
            Some(Ok(file)) => Ok(file.clone()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
        };
        fetches.retain(|_, fetch| fetch.last_wanted.elapsed() < KEEPING_TIME);
        answer
    }
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file among the assets")
}

pub(crate) fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

fn reader_of<'a>(server: &'a AssetServer, movie: &AssetPath<'static>) -> io::Result<&'a dyn ErasedAssetReader> {
    let source = server.get_source(movie.source().clone_owned()).map_err(io::Error::other)?;
    match server.mode() {
        AssetServerMode::Unprocessed => Ok(source.reader()),
        AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other),
    }
}

async fn read(server: &AssetServer, movie: &AssetPath<'static>, address: &str) -> io::Result<Vec<u8>> {
    let path = locate(server, movie, address).await?;
    let mut file = reader_of(server, movie)?.read(path.path()).await.map_err(io::Error::other)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

/// The asset that a movie means by `address`. As on the systems that most movies were made on, letter case need not match.
pub(crate) async fn locate(
    server: &AssetServer,
    movie: &AssetPath<'static>,
    address: &str,
) -> io::Result<AssetPath<'static>> {
    let reader = reader_of(server, movie)?;
    let exact = resolve(movie.path(), address)?;
    let exists = reader.read(&exact).await.is_ok();
    let path = if exists { exact } else { in_any_case(reader, &exact).await.ok_or_else(not_found)? };
    Ok(AssetPath::from(path).with_source(movie.source().clone_owned()))
}

/// To a movie its folder is `file:///`. It may go up from there, but not out of its asset source.
fn resolve(movie: &Path, address: &str) -> io::Result<PathBuf> {
    let outside = || io::Error::new(ErrorKind::PermissionDenied, "a movie may only read files among the assets");
    let name = without_query(address.strip_prefix("file:///").unwrap_or(address));
    let name = percent_decode_str(name).decode_utf8_lossy();
    if name.contains(':') || name.starts_with(['/', '\\']) {
        return Err(outside());
    }
    let mut path = movie.parent().map(Path::to_owned).unwrap_or_default();
    for segment in name.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => path.pop().then_some(()).ok_or_else(outside)?,
            _ => path.push(segment),
        }
    }
    Ok(path)
}

async fn in_any_case(reader: &dyn ErasedAssetReader, wanted: &Path) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for segment in wanted {
        let entries: Vec<PathBuf> = reader.read_directory(&path).await.ok()?.collect().await;
        let names = || entries.iter().filter_map(|entry| entry.file_name());
        let exact = names().find(|&name| name == segment);
        path.push(exact.or_else(|| names().find(|name| name.eq_ignore_ascii_case(segment)))?);
    }
    Some(path)
}
