//! Reading files and movies through the host, and joining a movie to those that it imports from.

use std::io;
use std::sync::Arc;
use std::task::Poll;

use acetate_scene::Smoothing;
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
    let mut linker = Linker::new(environment);
    let movie = linker.link(library, url);
    if let Some(late) = linker.awaited {
        log::warn!("{late:?} is not there yet, and {url:?} starts without it");
    }
    movie
}

struct Linker<'a> {
    environment: &'a mut dyn Environment,
    met: Vec<Source>,
    /// A file that the host does not have yet.
    awaited: Option<String>,
}

/// A library that some movie imports from.
struct Source {
    url: String,
    /// None while it is being linked, which ends a cycle, and when it is missing.
    movie: Option<Arc<LinkedMovie>>,
}

impl<'a> Linker<'a> {
    fn new(environment: &'a mut dyn Environment) -> Self {
        Self { environment, met: Vec::new(), awaited: None }
    }

    /// What has been read from `url`. A failure is a warning, unless the file is only late.
    fn accept<T>(&mut self, url: &str, verb: &str, outcome: io::Result<T>) -> Option<T> {
        match &outcome {
            Err(error) if is_late(error) => self.awaited = Some(url.into()),
            Err(error) => log::warn!("cannot {verb} {url:?}: {error}"),
            Ok(_) => {}
        }
        outcome.ok()
    }

    /// A GFX file keeps its pictures and sounds in files beside it.
    fn complete(&mut self, library: Arc<Library>, url: &str) -> Arc<Library> {
        let folder = url.split(['?', '#']).next().and_then(|path| path.rsplit_once('/')).map(|(folder, _)| folder);
        library.with_external_files(&mut |name| {
            let url = folder.map_or_else(|| name.into(), |folder| format!("{folder}/{name}"));
            let file = self.environment.read(&url);
            self.accept(&url, "load", file)
        })
    }

    fn link(&mut self, library: Arc<Library>, url: &str) -> Arc<LinkedMovie> {
        let library = self.complete(library, url);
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
        let library = self.accept(url, "import from", library)?;
        let movie = self.link(library, url);
        self.met[index].movie = Some(movie.clone());
        Some(movie)
    }
}

fn is_late(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

/// The name in an address such as `img://portrait`, and how that picture is drawn.
fn image_in(url: &str) -> Option<(&str, Smoothing)> {
    let (scheme, name) = url.split_once("://")?;
    let schemes = [("img", Smoothing::AtHigh), ("imgps", Smoothing::Never)];
    schemes.into_iter().find(|(known, _)| scheme.eq_ignore_ascii_case(known)).map(|(_, smoothing)| (name, smoothing))
}

/// A file that a script has loaded as a movie or a picture.
pub struct LoadedMovie {
    /// The file, unless it is a picture of the host's.
    pub file: Bytes,
    /// What it holds, if that can be read.
    pub movie: Option<Arc<LinkedMovie>>,
}

impl Core {
    /// Whether the host has answered "not yet" for a file. If not, [`Core::read_file`] has its answer.
    pub fn awaits(&mut self, url: &str) -> bool {
        self.budget.charge(price::HOST_CALL);
        let outcome = self.environment.read(url);
        self.arrived = (!outcome.as_ref().is_err_and(is_late)).then(|| (url.into(), outcome));
        self.arrived.is_none()
    }

    /// Reads a file for a script, and pays for it. A failure is a warning.
    pub fn read_file(&mut self, url: &str) -> Option<Vec<u8>> {
        let arrived = self.arrived.take().filter(|(address, _)| address == url);
        let outcome = arrived.map_or_else(|| self.environment.read(url), |(_, outcome)| outcome);
        let file = outcome.inspect_err(|error| log::warn!("cannot load {url:?}: {error}")).ok()?;
        self.budget.charge(price::FILE + file.len() / price::FILE_BYTES_EACH);
        Some(file)
    }

    /// Reads a SWF or a picture for a script, with all that it needs, once the host has them.
    pub fn load_movie(&mut self, url: &str) -> Poll<Option<LoadedMovie>> {
        let image = image_in(url);
        if let Some((name, smoothing)) = image
            && let Some(bitmap) = self.environment.image(name)
        {
            let library = Arc::new(Library::from_bitmap(bitmap, smoothing, self.limits));
            let movie = Arc::new(LinkedMovie::new(library, url.into()));
            return Poll::Ready(Some(LoadedMovie { file: Bytes::new(), movie: Some(movie) }));
        }
        // A picture that the host does not make may be a file.
        let url = image.map_or(url, |(name, _)| name);
        if self.awaits(url) {
            return Poll::Pending;
        }
        let Some(file) = self.read_file(url).map(Bytes::from) else { return Poll::Ready(None) };
        let library = self.parse_movie(file.clone(), url);
        let mut linker = Linker::new(&mut *self.environment);
        let movie = library.map(|library| linker.link(library, url));
        if linker.awaited.is_some() { Poll::Pending } else { Poll::Ready(Some(LoadedMovie { file, movie })) }
    }

    /// Reads a SWF or a picture that a script has as bytes.
    pub fn load_movie_bytes(&mut self, file: Bytes, url: &str) -> LoadedMovie {
        let movie = self.parse_movie(file.clone(), url).map(|library| link(library, url, &mut *self.environment));
        LoadedMovie { file, movie }
    }

    /// A failure is a warning.
    fn parse_movie(&mut self, file: Bytes, url: &str) -> Option<Arc<Library>> {
        let options = LoadOptions { limits: self.limits, ..LoadOptions::default() };
        let library = Library::load(file, &options).inspect_err(|error| log::warn!("cannot load {url:?}: {error}"));
        library.ok().map(Arc::new)
    }
}
