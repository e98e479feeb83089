//! Timelines that the host wants to hear from.

use std::collections::VecDeque;

use crate::{InstanceId, Stage};

/// A host that never asks loses the oldest.
const MOST_ARRIVALS: usize = 1024;

/// A watched clip has entered a frame that has a label, or its last.
#[derive(Clone, Debug)]
pub struct Arrival {
    /// The clip.
    pub clip: InstanceId,
    /// The label, or none for the last frame.
    pub label: Option<String>,
}

pub(crate) type Arrivals = VecDeque<Arrival>;

impl Stage {
    /// Takes the oldest arrival that the host has not heard of.
    pub fn next_arrival(&mut self) -> Option<Arrival> {
        self.arrivals.pop_front()
    }

    pub(crate) fn note_arrival(&mut self, id: InstanceId) {
        let Some(clip) = self.clip(id).filter(|_| self.instances[id].is_watched) else { return };
        let labels = clip.timeline.labels.iter().filter(|label| label.frame == clip.frame);
        let mut reached: Vec<_> = labels.map(|label| Some(label.name.clone())).collect();
        reached.extend((clip.frame == clip.timeline.last_frame()).then_some(None));
        self.arrivals.extend(reached.into_iter().map(|label| Arrival { clip: id, label }));
        self.arrivals.drain(..self.arrivals.len().saturating_sub(MOST_ARRIVALS));
    }
}
