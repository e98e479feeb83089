//! What the window has to tell the user, and for how long: messages, warnings, and a link to agree to.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::LINGER;
use crate::link::Link;

const WARNING_TIME: Duration = Duration::from_secs(8);
const MOST_WARNINGS: usize = 100;
/// A click that comes this soon after a link is offered was meant for the movie.
const TIME_TO_READ: Duration = Duration::from_millis(400);

pub struct Notices {
    news: Receiver<String>,
    pub warnings: Vec<String>,
    warning_until: Option<Instant>,
    message: Option<(String, Instant)>,
    /// With the time at which it was offered.
    link: Option<(Link, Instant)>,
    /// A movie gets to ask once, and then once more after each click or key.
    may_offer_link: bool,
}

impl Notices {
    pub fn new(news: Receiver<String>) -> Self {
        Self { news, warnings: Vec::new(), warning_until: None, message: None, link: None, may_offer_link: true }
    }

    /// Forgets all about the last movie.
    pub fn clear(&mut self) {
        self.warnings.clear();
        self.warning_until = None;
        self.message = None;
        self.link = None;
        self.may_offer_link = true;
    }

    /// Takes the warnings that have been logged, and lets go of what has been shown for long enough.
    pub fn take_in(&mut self, now: Instant) {
        while let Ok(warning) = self.news.try_recv() {
            self.warn(warning, now);
        }
        self.warning_until.take_if(|until| *until <= now);
        self.message.take_if(|(_, until)| *until <= now);
    }

    pub fn discard_news(&mut self) {
        while self.news.try_recv().is_ok() {}
    }

    fn warn(&mut self, warning: String, now: Instant) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
            self.warning_until = Some(now + WARNING_TIME);
        }
    }

    /// Shows an error as the latest warning, even if it has come before.
    pub fn fail(&mut self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        if self.warnings.last() != Some(&text) {
            log::error!("{text}");
        }
        self.warnings.retain(|known| *known != text);
        self.warnings.truncate(MOST_WARNINGS - 1);
        self.warn(text, Instant::now());
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Instant::now() + LINGER));
    }

    pub fn message(&self) -> Option<String> {
        self.message.as_ref().map(|(message, _)| message.clone())
    }

    /// The latest, and how many there are: for a while, or if `stays` for good.
    pub fn warning(&self, stays: bool) -> Option<(String, usize)> {
        let latest = self.warnings.last().filter(|_| stays || self.warning_until.is_some())?;
        Some((latest.clone(), self.warnings.len()))
    }

    pub fn hide_warning(&mut self) {
        self.warning_until = None;
    }

    pub fn next_wake(&self) -> Option<Instant> {
        self.warning_until.into_iter().chain(self.message.as_ref().map(|&(_, until)| until)).min()
    }

    pub fn allow_links(&mut self) {
        self.may_offer_link = true;
    }

    pub fn offer_link(&mut self, address: Option<String>) {
        let Some(address) = address.filter(|_| self.may_offer_link) else { return };
        match Link::parse(&address) {
            Some(link) => {
                self.link = Some((link, Instant::now()));
                self.may_offer_link = false;
            }
            None => log::warn!("the movie asks to open {address:?}, which is not the address of a web page"),
        }
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref().map(|(link, _)| link)
    }

    pub fn dismiss_link(&mut self) {
        self.link = None;
        self.may_offer_link = false;
    }

    /// The link that the user has agreed to.
    pub fn accept_link(&mut self) -> Option<Link> {
        let (link, _) = self.link.take_if(|(_, offered)| offered.elapsed() >= TIME_TO_READ)?;
        self.may_offer_link = false;
        Some(link)
    }
}
