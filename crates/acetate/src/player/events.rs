//! What has happened to the timelines that a host watches.

use crate::{Handle, Instance, Player};

/// Something that a [watched](Instance::watch) clip has done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It has entered a frame that has a label, by playing or by a goto.
    Label {
        /// The clip.
        clip: Handle,
        /// The label.
        label: String,
    },
    /// It has entered its last frame.
    LastFrame {
        /// The clip.
        clip: Handle,
    },
}

impl Instance<'_> {
    /// Has [`Player::next_event`] tell when this clip reaches a label or its last frame, or stop telling.
    pub fn watch(&mut self, watches: bool) -> &mut Self {
        if let Some(instance) = self.engine.core_mut().stage.get_mut(self.id) {
            instance.is_watched = watches;
        }
        self
    }
}

impl Player {
    /// Takes the oldest event. The last 1,024 are kept.
    pub fn next_event(&mut self) -> Option<Event> {
        let arrival = self.stage_mut().next_arrival()?;
        let clip = self.handle(arrival.clip);
        Some(arrival.label.map_or(Event::LastFrame { clip }, |label| Event::Label { clip, label }))
    }
}
