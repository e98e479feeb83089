//! What a movie says to the program around it.

use std::any::Any;
use std::io;
use std::sync::Arc;

use acetate_player::{CallHandler, Engine, Environment};
use acetate_scene::Bitmap;
use acetate_swf::{Library, LoadOptions};

use super::live::Live;
use crate::{Files, Image, Movie, Player, Result, Value};

/// Most hosts never take the names of callbacks, so those must stay small.
const MOST_NEW_CALLBACKS: usize = 1000;
const LONGEST_CALLBACK_NAME: usize = 200;

/// Hears from a movie. Its methods run in the middle of the movie's scripts.
#[expect(unused_variables)]
pub trait Host: Any + Send {
    /// The movie has called `ExternalInterface.call`, and gets the answer.
    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        Value::Null
    }

    /// Like [`Host::call`], for a host that has to use the movie before it answers. Objects among `args`
    /// are references. After an error, which is logged, the script gets null.
    ///
    /// What the host calls may call the host in turn, so it is not borrowed meanwhile: get it with
    /// [`Live::host_mut`] as you need it. By default this gives copies of `args` to [`Host::call`].
    fn answer(movie: &mut Live<'_>, name: &str, args: &[Value]) -> Result<Value>
    where
        Self: Sized,
    {
        let copies = args.iter().map(|arg| movie.copy(arg)).collect::<Result<Vec<_>>>()?;
        Ok(movie.host_mut::<Self>().map_or(Value::Null, |host| host.call(name, &copies)))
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

    /// Like [`Host::translate`], which it calls by default, with the field's path, such as `_level0.menu.title`.
    fn translate_field(&mut self, field: &str, text: &str) -> Option<String> {
        self.translate(text)
    }

    /// The movie loads, or has in a text field, `img://name`. Without a picture, `name` is read as a file.
    fn image(&mut self, name: &str) -> Option<Image> {
        None
    }

    /// The user pastes with Control and V. Return the text on the clipboard.
    fn clipboard(&mut self) -> Option<String> {
        None
    }

    /// The user copies or cuts, or a script sets the clipboard. Return whether the text is on it now.
    fn set_clipboard(&mut self, text: &str) -> bool {
        false
    }
}

fn handle_call<H: Host>(engine: &mut dyn Engine, name: &str, args: &[Value]) -> Value {
    H::answer(&mut Live(engine), name, args).unwrap_or_else(|error| {
        log::warn!("cannot answer {name:?}: {error}");
        Value::Null
    })
}

impl Host for () {}

/// A player's files and host, as its script engine sees them.
pub(super) struct Bridge {
    pub files: Option<Arc<dyn Files>>,
    pub libraries: Vec<(String, Movie)>,
    pub host: Box<dyn Host>,
    call_handler: CallHandler,
    pub wants_to_quit: bool,
    /// The names given to `addCallback` that nobody has taken yet.
    new_callbacks: Vec<String>,
}

impl Bridge {
    pub fn new(files: Option<Arc<dyn Files>>, libraries: Vec<(String, Movie)>) -> Self {
        Self {
            files,
            libraries,
            host: Box::new(()),
            call_handler: handle_call::<()>,
            wants_to_quit: false,
            new_callbacks: Vec::new(),
        }
    }

    fn set_host<H: Host>(&mut self, host: H) {
        self.host = Box::new(host);
        self.call_handler = handle_call::<H>;
    }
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

    fn callback_added(&mut self, name: &str) {
        if self.new_callbacks.len() < MOST_NEW_CALLBACKS && name.len() <= LONGEST_CALLBACK_NAME {
            self.new_callbacks.push(name.into());
        }
    }

    fn call_handler(&self) -> CallHandler {
        self.call_handler
    }

    fn translate(&mut self, field: &str, text: &str) -> Option<String> {
        self.host.translate_field(field, text)
    }

    fn image(&mut self, name: &str) -> Option<Bitmap> {
        self.host.image(name).map(|image| image.0)
    }

    fn set_clipboard(&mut self, text: &str) -> bool {
        self.host.set_clipboard(text)
    }
}

impl Player {
    /// Sets who hears from the movie. Do it before the first tick, which runs the first scripts.
    pub fn set_host(&mut self, host: impl Host) {
        if let Some(bridge) = self.bridge_mut() {
            bridge.set_host(host);
        }
    }

    /// The host, if it is a `T`: the way to what it has gathered.
    pub fn host_mut<T: Host>(&mut self) -> Option<&mut T> {
        (&mut *self.bridge_mut()?.host as &mut dyn Any).downcast_mut()
    }

    /// Whether the movie has called `fscommand("quit")`. It plays on regardless.
    pub fn wants_to_quit(&self) -> bool {
        self.engine.core().environment::<Bridge>().is_some_and(|bridge| bridge.wants_to_quit)
    }

    pub(crate) fn take_new_callbacks(&mut self) -> Vec<String> {
        self.bridge_mut().map(|bridge| std::mem::take(&mut bridge.new_callbacks)).unwrap_or_default()
    }

    pub(super) fn bridge_mut(&mut self) -> Option<&mut Bridge> {
        self.engine.core_mut().environment_mut()
    }
}
