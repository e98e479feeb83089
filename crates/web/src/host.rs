//! What a movie says to the page.

use std::sync::{Arc, Mutex};

use acetate::{Host, Value};
use serde_json::{Value as Json, json};

use crate::journal::Journal;
use crate::protocol::Notice;
use crate::value::{from_json, to_json};
use crate::{Browser, lock};

/// The page's own thread handles each notice, so a movie may not flood it.
const MOST_NOTICES: usize = 100;
const LONGEST_NOTICE: usize = 1 << 20;

pub struct Page {
    pub browser: Arc<dyn Browser>,
    pub journal: Arc<Mutex<Journal>>,
    pub allows_calls: bool,
    pub notices: Vec<Notice>,
}

impl Page {
    fn notify(&mut self, bytes: usize, notice: impl FnOnce() -> Notice) {
        if self.notices.len() < MOST_NOTICES && bytes <= LONGEST_NOTICE {
            self.notices.push(notice());
        } else {
            log::warn!("the movie says too much at once, and the page does not hear all of it");
        }
    }

    fn ask(&self, name: &str, args: &[Value]) -> Option<Vec<u8>> {
        let mut journal = lock(&self.journal);
        if journal.is_replaying() {
            return journal.next_answer();
        }
        let args: Vec<Json> = args.iter().map(to_json).collect();
        let answer = self.browser.call(&json!({ "name": name, "args": args }).to_string());
        journal.record_answer(answer.clone());
        Some(answer)
    }
}

impl Host for Page {
    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        if !self.allows_calls {
            log::info!("the movie calls {name:?} in the page, which has not given it script access");
            return Value::Null;
        }
        let answer = self.ask(name, args).and_then(|answer| serde_json::from_slice(&answer).ok());
        from_json(&answer.unwrap_or_default())
    }

    fn command(&mut self, name: &str, argument: &str) {
        if self.allows_calls {
            self.notify(name.len() + argument.len(), || Notice::Command {
                name: name.into(),
                argument: argument.into(),
            });
        }
    }

    fn open_url(&mut self, url: &str, window: &str) {
        self.notify(url.len() + window.len(), || Notice::Link { url: url.into(), target: window.into() });
    }

    fn trace(&mut self, text: &str) {
        // Traces leave room for what matters more.
        if self.notices.len() < MOST_NOTICES / 2 && text.len() <= LONGEST_NOTICE {
            self.notices.push(Notice::Trace { text: text.into() });
        }
    }

    fn set_clipboard(&mut self, text: &str) -> bool {
        self.notify(text.len(), || Notice::Copy { text: text.into() });
        text.len() <= LONGEST_NOTICE
    }
}
