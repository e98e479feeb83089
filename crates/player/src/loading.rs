//! Reading files and movies through the host, and joining a movie to those that it imports from.

use std::sync::Arc;

use acetate_stage::LinkedMovie;
use acetate_swf::{Bytes, Library, LoadOptions};

use crate::{Core, Environment, price};

/// How many libraries one movie may bring in, directly and through others.
const MOST_IMPORTS: usize = 64;

/// What scripts are told that a file was loaded from. The movie's folder stands for the root.
pub fn full_url(url: &str) -> String {
    if url.contains("://") { url.into() } else { format!("file:///{}", url.trim_start_matches("./")) }
}

/// The command in an address such as `FSCommand:quit`.
pub fn command_in(url: &str) -> Option<&str> {
    url.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("fscommand")).map(|(_, command)| command)
}

/// Joins a library to those that it imports from. One that cannot be had is a warning.
pub fn link(library: Arc<Library>, url: &str, environment: &mut dyn Environment) -> Arc<LinkedMovie> {
    Linker { environment, met: Vec::new() }.link(library, url)
}

struct Linker<'a> {
    environment: &'a mut dyn Environment,
    met: Vec<Source>,
}

/// A library that some movie imports from.
struct Source {
    url: String,
    /// None while it is being linked, which ends a cycle, and when it is missing.
    movie: Option<Arc<LinkedMovie>>,
}

impl Linker<'_> {
    fn link(&mut self, library: Arc<Library>, url: &str) -> Arc<LinkedMovie> {
        let options = LoadOptions { limits: *library.limits(), ..LoadOptions::default() };
        let mut movie = LinkedMovie::new(library.clone(), full_url(url));
        for import in library.imports() {
            if let Some(source) = self.source(&import.url, &options) {
                movie.link(import, &source);
            }
        }
        Arc::new(movie)
    }

    fn source(&mut self, url: &str, options: &LoadOptions) -> Option<Arc<LinkedMovie>> {
        if let Some(source) = self.met.iter().find(|source| source.url == url) {
            return source.movie.clone();
        }
        let index = self.met.len();
        if index == MOST_IMPORTS {
            return None;
        }
        self.met.push(Source { url: url.into(), movie: None });
        let library = self.environment.import(url, options);
        let library = library.inspect_err(|error| log::warn!("cannot import from {url:?}: {error}")).ok()?;
        let movie = self.link(library, url);
        self.met[index].movie = Some(movie.clone());
        Some(movie)
    }
}

impl Core {
    /// Reads a file for a script, and pays for it. A failure is a warning.
    pub fn read_file(&mut self, url: &str) -> Option<Vec<u8>> {
        let file = self.environment.read(url).inspect_err(|error| log::warn!("cannot load {url:?}: {error}")).ok()?;
        self.budget.charge(price::FILE + file.len() / price::FILE_BYTES_EACH);
        Some(file)
    }

    /// Reads a SWF or a picture that a script has loaded from `url`. A failure is a warning.
    pub fn parse_movie(&mut self, file: impl Into<Bytes>, url: &str) -> Option<Arc<Library>> {
        let options = LoadOptions { limits: self.limits, ..LoadOptions::default() };
        let library = Library::load(file, &options).inspect_err(|error| log::warn!("cannot load {url:?}: {error}"));
        library.ok().map(Arc::new)
    }
}
