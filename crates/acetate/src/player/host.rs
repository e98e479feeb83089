//! What a movie says to the program around it.

use std::any::Any;
use std::io;
use std::sync::Arc;

use acetate_player::Environment;
use acetate_swf::{Library, LoadOptions};

use crate::{Files, Movie, Player, Value};

/// Hears from a movie. Its methods run in the middle of the movie's scripts.
#[expect(unused_variables)]
pub trait Host: Any + Send {
    /// The movie has called `ExternalInterface.call`, and gets the answer.
    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        Value::Null
    }

    /// The movie has called `fscommand`.
    fn command(&mut self, name: &str, argument: &str) {}

    /// The movie has called `getURL`. Nothing is opened unless you do it, so check the address first.
    fn open_url(&mut self, url: &str, window: &str) {
        log::info!("the movie asks to open {url:?}");
    }

    /// The movie has called `trace`. By default that is logged at debug level, with the target `acetate::trace`.
    fn trace(&mut self, text: &str) {
        log::debug!(target: "acetate::trace", "{text}");
    }

    /// ActionScript 3 has thrown an error that nothing caught, which ended that one script. The text is
    /// that of Flash's debug player. By default it is logged as a warning.
    fn uncaught_error(&mut self, text: &str) {
        log::warn!("a script threw {text:?}");
    }

    /// A text field, other than one for typing, is about to show `text`. Return what it should show instead.
    fn translate(&mut self, text: &str) -> Option<String> {
        None
    }
}

impl Host for () {}

/// A player's files and host, as its script engine sees them.
pub(super) struct Bridge {
    pub files: Option<Arc<dyn Files>>,
    pub libraries: Vec<(String, Movie)>,
    pub host: Box<dyn Host>,
    pub wants_to_quit: bool,
}

impl Environment for Bridge {
    fn read(&mut self, url: &str) -> io::Result<Vec<u8>> {
        self.files.as_ref().ok_or_else(|| io::Error::other("the player has been given no files"))?.read(url)
    }

    fn import(&mut self, url: &str, options: &LoadOptions) -> io::Result<Arc<Library>> {
        match self.libraries.iter().find(|library| library.0.eq_ignore_ascii_case(url)) {
            Some((_, movie)) => Ok(movie.0.clone()),
            None => Library::load(self.read(url)?, options).map(Arc::new).map_err(io::Error::other),
        }
    }

    fn trace(&mut self, text: &str) {
        self.host.trace(text);
    }

    fn uncaught_error(&mut self, text: &str) {
        self.host.uncaught_error(text);
    }

    fn command(&mut self, name: &str, argument: &str) {
        self.wants_to_quit |= name.eq_ignore_ascii_case("quit");
        self.host.command(name, argument);
    }

    fn open_url(&mut self, url: &str, window: &str) {
        self.host.open_url(url, window);
    }

    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        self.host.call(name, args)
    }

    fn translate(&mut self, text: &str) -> Option<String> {
        self.host.translate(text)
    }
}

impl Player {
    /// Sets who hears from the movie. Do it before the first tick, which runs the first scripts.
    pub fn set_host(&mut self, host: impl Host) {
        if let Some(bridge) = self.engine.core_mut().environment_mut::<Bridge>() {
            bridge.host = Box::new(host);
        }
    }

    /// The host, if it is a `T`: the way to what it has gathered.
    pub fn host_mut<T: Host>(&mut self) -> Option<&mut T> {
        (&mut *self.engine.core_mut().environment_mut::<Bridge>()?.host as &mut dyn Any).downcast_mut()
    }

    /// Whether the movie has called `fscommand("quit")`. It plays on regardless.
    pub fn wants_to_quit(&self) -> bool {
        self.engine.core().environment::<Bridge>().is_some_and(|bridge| bridge.wants_to_quit)
    }
}
