//! The world outside a movie.

use std::any::Any;
use std::io;
use std::sync::Arc;

use acetate_swf::{Library, LoadOptions};

use crate::{HostValue, Storage};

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

    /// The movie has used `ExternalInterface.call`.
    fn call(&mut self, name: &str, args: &[HostValue]) -> HostValue {
        HostValue::Null
    }

    /// What a text field is to show in place of `text`, if anything.
    fn translate(&mut self, text: &str) -> Option<String> {
        None
    }
}

impl Environment for () {}

/// What differs between two runs of a movie.
#[derive(Clone, Debug, Default)]
pub struct Settings {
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
