//! Loading files. A request is answered at the end of its tick, never within the script that makes it.

mod data;
mod movies;

use std::collections::VecDeque;

use acetate_player::price;

use crate::heap::{Obj, Tracer};
use crate::string::Str;
use crate::vm::Vm;

const MOST_CHAINED_SOUNDS: usize = 16;

/// What has been asked for and not yet delivered.
#[derive(Default)]
pub struct Loads {
    requests: VecDeque<Request>,
    has_late_requests: bool,
    /// The clips whose first frame is yet to run, each with the `MovieClipLoader` that waits for it.
    starting: Vec<[Obj; 2]>,
}

struct Request {
    url: Str,
    target: Obj,
    purpose: Purpose,
    /// Whether the host has answered "not yet".
    is_late: bool,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    /// A movie or a picture for a clip, and the `MovieClipLoader` to tell.
    Movie(Option<Obj>),
    /// Variables for a clip.
    Variables,
    /// Text for an object's `onData`.
    Text,
    StyleSheet,
    /// An MP3 for a `Sound`, and whether it plays at once.
    Sound(bool),
}

impl Loads {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.starting.as_flattened().iter().copied());
        for request in &self.requests {
            tracer.objects([request.target]);
            if let Purpose::Movie(loader) = request.purpose {
                tracer.objects(loader);
            }
        }
    }
}

/// The command in a URL such as `FSCommand:quit`.
pub fn command_in(url: &str) -> Option<&str> {
    url.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("fscommand")).map(|(_, command)| command)
}

impl Vm {
    pub(crate) fn install_loaders(&mut self) {
        movies::install(self);
        data::install(self);
    }

    pub(crate) fn request(&mut self, target: Obj, url: Str, purpose: Purpose) {
        self.core.budget.charge(price::REQUEST);
        if self.loads.has_late_requests && matches!(purpose, Purpose::Movie(_)) {
            // A file that is late must not replace one that was asked for since.
            self.loads
                .requests
                .retain(|old| !(old.is_late && old.target == target && matches!(old.purpose, Purpose::Movie(_))));
        }
        self.loads.requests.push_back(Request { url, target, purpose, is_late: false });
    }

    pub(crate) fn load_movie(&mut self, clip: Obj, url: Str, loader: Option<Obj>) {
        self.request(clip, url, Purpose::Movie(loader));
    }

    pub(crate) fn load_variables(&mut self, clip: Obj, url: Str) {
        self.request(clip, url, Purpose::Variables);
    }

    /// `getURL`, which is also how a movie gives commands and loads levels.
    pub(crate) fn get_url(&mut self, url: &str, window: &str) {
        self.core.budget.charge(price::REQUEST);
        if let Some(command) = command_in(url) {
            self.core.environment.command(command, window);
        } else if let Some(level) = self.level_number(window) {
            let is_wanted = !url.is_empty() || self.core.stage.level(level).is_some();
            let level = is_wanted.then(|| self.level_for_loading(level)).flatten();
            if let Some(level) = level {
                self.load_movie(level, url.into(), None);
            }
        } else if !url.is_empty() {
            self.core.environment.open_url(url, window);
        }
    }

    /// Delivers what was asked for before now. What the handlers ask for waits a tick, but for
    /// a few sounds: a movie loads those one after another, and each takes less than a frame.
    pub(crate) fn run_loads(&mut self) {
        let asked = self.loads.requests.len();
        for turn in 0..asked + MOST_CHAINED_SOUNDS {
            let is_due = |request: &mut Request| {
                turn < asked || (matches!(request.purpose, Purpose::Sound(_)) && !request.is_late)
            };
            let Some(request) = self.loads.requests.pop_front_if(is_due) else { break };
            let mut loaded = None;
            let is_late = match request.purpose {
                _ if !self.core.budget.has_fuel() => false,
                Purpose::Movie(_) if request.url.is_empty() => false,
                Purpose::Movie(_) => self.core.load_movie(&request.url).map(|arrival| loaded = arrival).is_pending(),
                _ => self.core.awaits(&request.url),
            };
            if is_late {
                self.loads.has_late_requests = true;
                self.loads.requests.push_back(Request { is_late, ..request });
                continue;
            }
            let Request { url, target, purpose, .. } = request;
            self.guarded(self.player_version(), |vm| match purpose {
                Purpose::Movie(loader) => vm.deliver_movie(target, &url, loaded, loader),
                Purpose::Sound(plays) => {
                    let file = vm.core.read_file(&url);
                    vm.deliver_sound(target, file, plays)
                }
                _ => vm.deliver_text(target, &url, purpose),
            });
            self.run_queue();
        }
    }
}
