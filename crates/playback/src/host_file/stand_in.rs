//! The host of every playback. It answers from the host file, and passes all else to the command's own host.

use std::collections::BTreeSet;
use std::sync::Arc;

use acetate::{Host, Image, Live, Value};

use super::HostFile;

/// A movie could make up names without end.
const MOST_WARNINGS: usize = 100;

pub(crate) struct StandIn {
    file: Option<Arc<HostFile>>,
    pub inner: Box<dyn Host>,
    unanswered: BTreeSet<String>,
}

impl StandIn {
    pub fn new(file: Option<Arc<HostFile>>) -> Self {
        Self { file, inner: Box::new(()), unanswered: BTreeSet::new() }
    }
}

impl Host for StandIn {
    fn answer(movie: &mut Live<'_>, name: &str, args: &[Value]) -> acetate::Result<Value> {
        let Some(host) = movie.host_mut::<Self>() else { return Ok(Value::Null) };
        let Some(file) = host.file.clone() else { return Ok(Value::Null) };
        match (file.answers.get(name), file.responses.get(name)) {
            (None, None) if host.unanswered.len() < MOST_WARNINGS && host.unanswered.insert(name.into()) => {
                log::warn!("the movie calls {name:?}, which the host file does not answer");
            }
            (_, Some(response)) => {
                let id = args.first().cloned().unwrap_or_default();
                movie.call("respond", &[&[id], &response[..]].concat())?;
            }
            _ => {}
        }
        Ok(file.answers.get(name).cloned().unwrap_or(Value::Null))
    }

    fn translate(&mut self, text: &str) -> Option<String> {
        self.file.as_ref()?.translations.get(text).cloned()
    }

    fn image(&mut self, name: &str) -> Option<Image> {
        self.file.as_ref()?.images.get(name).cloned()
    }

    fn command(&mut self, name: &str, argument: &str) {
        self.inner.command(name, argument);
    }

    fn open_url(&mut self, url: &str, window: &str) {
        self.inner.open_url(url, window);
    }

    fn trace(&mut self, text: &str) {
        self.inner.trace(text);
    }

    fn uncaught_error(&mut self, text: &str) {
        self.inner.uncaught_error(text);
    }

    fn clipboard(&mut self) -> Option<String> {
        self.inner.clipboard()
    }

    fn set_clipboard(&mut self, text: &str) -> bool {
        self.inner.set_clipboard(text)
    }
}
