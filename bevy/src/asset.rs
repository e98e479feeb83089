//! A movie and its side files as one asset.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use acetate::{Movie, MovieOptions};
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;

use crate::files;

/// The most side files that one movie may name, with those of its imports.
const MOST_SIDE_FILES: usize = 4096;

/// A SWF or GFX file, with the movies that it imports from and the pictures and sounds that lie beside it.
#[derive(Asset, TypePath, Clone)]
pub struct FlashMovie(pub(crate) Arc<Contents>);

pub(crate) struct Contents {
    pub movie: Movie,
    /// Where it was loaded from, unless it was made in code.
    pub path: Option<AssetPath<'static>>,
    /// By the addresses under which a player asks for them.
    pub side_files: HashMap<String, Vec<u8>>,
    /// Whether it, or a movie that it imports from, holds any sound.
    #[cfg_attr(not(feature = "audio"), expect(dead_code))]
    pub has_sound: bool,
    /// The room that each symbol takes, once that has been measured.
    pub symbol_bounds: Mutex<HashMap<String, acetate::Rect>>,
}

impl FlashMovie {
    /// Its size, its symbols, its labels and so on.
    pub fn movie(&self) -> &Movie {
        &self.0.movie
    }
}

/// For a movie that is not among the assets. It can read no other file.
impl From<Movie> for FlashMovie {
    fn from(movie: Movie) -> Self {
        let has_sound = movie.has_sound();
        Self(Arc::new(Contents { movie, path: None, side_files: default(), has_sound, symbol_bounds: default() }))
    }
}

#[derive(TypePath)]
pub(crate) struct MovieLoader {
    pub server: AssetServer,
    pub options: MovieOptions,
}

impl AssetLoader for MovieLoader {
    type Asset = FlashMovie;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<FlashMovie> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let movie = Movie::with_options(bytes, &self.options)?;
        let path = context.path().clone();

        let mut side_files = HashMap::new();
        let mut has_sound = movie.has_sound();
        let mut wanted = addresses_in(&movie, "");
        let mut tried = HashSet::new();
        while let Some(address) = wanted.pop() {
            if !tried.insert(address.clone()) {
                continue;
            }
            if tried.len() > MOST_SIDE_FILES {
                return Err(format!("the movie names more than {MOST_SIDE_FILES} side files").into());
            }
            // A player warns of those that it lacks.
            let Ok(found) = files::locate(&self.server, &path, &address).await else { continue };
            // Read through the context, so that saving the side file reloads the movie.
            let Ok(file) = context.read_asset_bytes(found).await else { continue };
            if let Some(library) = self.library_in(&file) {
                has_sound |= library.has_sound();
                wanted.extend(addresses_in(&library, &address));
            }
            side_files.insert(address, file);
        }
        Ok(FlashMovie(Arc::new(Contents { movie, path: Some(path), side_files, has_sound, symbol_bounds: default() })))
    }

    fn extensions(&self) -> &[&str] {
        &["swf", "gfx", "SWF", "GFX"]
    }
}

impl MovieLoader {
    fn library_in(&self, file: &[u8]) -> Option<Movie> {
        let is_movie = [b"FWS", b"CWS", b"ZWS", b"GFX", b"CFX"].iter().any(|signature| file.starts_with(*signature));
        is_movie.then(|| Movie::with_options(file, &self.options).ok()).flatten()
    }
}

/// What a player may ask for on behalf of the movie at `address`. Imports start from the main movie's folder, and a
/// GFX file's pictures from its own. The list of dependencies does not say which is which.
fn addresses_in(movie: &Movie, address: &str) -> Vec<String> {
    let folder = files::without_query(address).rsplit_once('/').map(|(folder, _)| folder);
    let both = |name: &str| [Some(name.to_owned()), folder.map(|folder| format!("{folder}/{name}"))];
    movie.dependencies().into_iter().flat_map(both).flatten().collect()
}
