//! Answering the worker's requests.

use std::sync::Arc;

use acetate::Movie;
use serde_json::{Value as Json, json};

use crate::journal::Event;
use crate::playback::Start;
use crate::protocol::{Reply, Request, Settings};
use crate::transport::Transport;
use crate::value::to_json;
use crate::{Browser, saves};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One worker's movie.
pub struct Session {
    browser: Arc<dyn Browser>,
    /// A movie that is open and has not been started.
    opened: Option<Start>,
    transport: Option<Transport>,
}

impl Session {
    /// A session that is yet to be sent a movie.
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        Self { browser, opened: None, transport: None }
    }

    /// Answers a request. `file` is the movie or the other file that comes with some.
    pub fn handle(&mut self, request: &[u8], file: Vec<u8>) -> String {
        let mut reply = Reply::default();
        match self.perform(request, file) {
            Ok(value) => reply.value = value,
            Err(error) => reply.error = Some(error.to_string()),
        }
        if let Some(transport) = &mut self.transport {
            reply.notices = transport.take_notices();
            reply.status = Some(transport.status());
        }
        serde_json::to_string(&reply).unwrap_or_default()
    }

    fn perform(&mut self, request: &[u8], file: Vec<u8>) -> Result<Json> {
        let bytes = request.len();
        match serde_json::from_slice(request)? {
            Request::Open(settings) => return self.open(*settings, file),
            Request::Start => return self.start().map(Json::from),
            Request::Resize(viewport) => self.transport()?.resize(viewport)?,
            Request::Tick { listens } => self.transport()?.tick(listens)?,
            Request::Draw => self.transport()?.draw()?,
            Request::Input { line } => _ = self.transport()?.deliver(Event::Input(line.parse()?), bytes)?,
            Request::File { url, error } => {
                self.transport()?.supply(url, error.map_or_else(|| Ok(file.into()), Err))?
            }
            Request::Seek { frame } => self.transport()?.seek(frame)?,
            Request::Save => self.transport()?.save(),
            Request::Script(script) => return Ok(to_json(&self.transport()?.deliver(Event::Script(script), bytes)?)),
        }
        Ok(Json::Null)
    }

    fn transport(&mut self) -> Result<&mut Transport> {
        Ok(self.transport.as_mut().ok_or("no movie has been started")?)
    }

    fn open(&mut self, mut settings: Settings, file: Vec<u8>) -> Result<Json> {
        let movie = Movie::from_bytes(file)?;
        let (width, height) = movie.size();
        let facts = json!({
            "width": width,
            "height": height,
            "hasSound": movie.has_sound(),
            "usesKeyboard": movie.uses_keyboard(),
        });
        let saves = saves::decode(std::mem::take(&mut settings.saves));
        self.opened = Some(Start { movie, settings, saves, files: Default::default() });
        Ok(facts)
    }

    fn start(&mut self) -> Result<bool> {
        if let Some(start) = self.opened.take() {
            self.transport = Some(Transport::new(start, self.browser.clone())?);
        }
        self.transport()?.try_start()
    }
}
