//! The world outside a movie.

use std::any::Any;
use std::io;
use std::sync::Arc;

use acetate_scene::Bitmap;
use acetate_swf::{Library, LoadOptions};

use crate::{Engine, HostValue, Storage};

/// Answers a call from a movie, whose objects it is given as references. It may use the engine.
pub type CallHandler = fn(&mut dyn Engine, name: &str, args: &[HostValue]) -> HostValue;

/// All that a movie can ask of the world. Engines read no clock, file or socket themselves.
///
/// By default there are no files, and nobody listens.
#[expect(unused_variables)]
pub trait Environment: Any + Send {
    /// Reads a file, named as the movie names it.
    fn read(&mut self, url: &str) -> io::Result<Vec<u8>> {
        Err(io::Error::other("the player has been given no files"))
    }

    /// Reads a movie that another imports from.
    fn import(&mut self, url: &str, options: &LoadOptions) -> io::Result<Arc<Library>> {
        Library::load(self.read(url)?, options).map(Arc::new).map_err(io::Error::other)
    }

    /// The movie has traced a line.
    fn trace(&mut self, text: &str) {}

    /// A script has thrown an error that nothing caught. The text is the debug player's.
    fn uncaught_error(&mut self, text: &str) {}

    /// The movie has called `fscommand`.
    fn command(&mut self, name: &str, argument: &str) {}

    /// The movie would like a page opened.
    fn open_url(&mut self, url: &str, window: &str) {}

    /// The movie has called `ExternalInterface.addCallback`.
    fn callback_added(&mut self, name: &str) {}

    /// What answers `ExternalInterface.call`. It is no method, because the movie may need the environment meanwhile.
    fn call_handler(&self) -> CallHandler {
        |_, _, _| HostValue::Null
    }

    /// What the text field at a path is to show in place of `text`, if anything.
    fn translate(&mut self, field: &str, text: &str) -> Option<String> {
        None
    }

    /// The picture that the movie asks for as `img://name`.
    fn image(&mut self, name: &str) -> Option<Bitmap> {
        None
    }

    /// Puts text on the clipboard, and says whether there is one.
    fn set_clipboard(&mut self, text: &str) -> bool {
        false
    }
}

impl Environment for () {}

/// What differs between two runs of a movie.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Tells this run's instances from those of all others.
    pub player_id: u64,
    /// The name of the movie's file.
    pub name: String,
    /// The seed of the random numbers.
    pub seed: u64,
    /// The date at the start, in milliseconds since 1970.
    pub start_date: f64,
    /// How far local time is ahead of UTC, in milliseconds.
    pub zone_offset: f64,
    /// The variables that the movie has before its first frame.
    pub variables: Vec<(String, String)>,
    /// Where SharedObjects outlast the player.
    pub storage: Option<Arc<dyn Storage>>,
}
