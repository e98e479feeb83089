//! The host that listens to a movie on the game's behalf.

use std::collections::HashMap;

use acetate::{Host, Value};

/// Something that a movie has said, which waits to become an event.
pub(crate) enum Said {
    Call { name: String, args: Vec<Value> },
    Command { name: String, argument: String },
    Url { url: String, window: String },
}

/// Scripts run where the world cannot be reached, so it answers from what it was given, and notes the rest.
#[derive(Default)]
pub(crate) struct Relay {
    pub said: Vec<Said>,
    pub answers: HashMap<String, Box<dyn FnMut(&[Value]) -> Value + Send>>,
    pub translator: Option<Box<dyn FnMut(&str) -> Option<String> + Send>>,
    /// What was on the clipboard when the user asked to paste.
    pub to_paste: Option<String>,
    /// What is yet to be put on the clipboard.
    pub copied: Option<String>,
}

impl Host for Relay {
    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        self.said.push(Said::Call { name: name.into(), args: args.into() });
        self.answers.get_mut(name).map_or(Value::Null, |answer| answer(args))
    }

    fn command(&mut self, name: &str, argument: &str) {
        self.said.push(Said::Command { name: name.into(), argument: argument.into() });
    }

    fn open_url(&mut self, url: &str, window: &str) {
        self.said.push(Said::Url { url: url.into(), window: window.into() });
    }

    fn translate(&mut self, text: &str) -> Option<String> {
        self.translator.as_mut()?(text)
    }

    fn clipboard(&mut self) -> Option<String> {
        self.to_paste.take()
    }

    fn set_clipboard(&mut self, text: &str) -> bool {
        self.copied = Some(text.into());
        true
    }
}
