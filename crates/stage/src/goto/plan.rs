//! The net effect of a run of frames, depth by depth.

use acetate_swf::{Command, Frame, Place, PlaceMode};
use rustc_hash::FxHashMap;

use crate::movie::is_artwork;
use crate::place::merge;
use crate::{InstanceId, LinkedMovie};

/// What a run of frames places and changes, without what it removes again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// In the order of the tags that began them; `None` for what was removed again.
    pub steps: Vec<Option<Step>>,
    by_depth: FxHashMap<u16, usize>,
}

/// What happens at one depth.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub place: Place,
    /// The frame that began it.
    pub frame: u16,
    pub tab_index: Option<u16>,
    /// The live object that a backward jump keeps in place of a new one.
    pub survivor: Option<InstanceId>,
}

/// The rules by which a timeline's placements are read.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub movie: &'a LinkedMovie,
    /// Whether an object placed on a taken depth shows along with what is there.
    pub stacks: bool,
}

impl Plan {
    pub fn at(&mut self, depth: u16) -> Option<&mut Step> {
        self.steps[*self.by_depth.get(&depth)?].as_mut()
    }

    /// How many depths it fills or changes.
    pub fn depth_count(&self) -> usize {
        self.by_depth.len()
    }

    pub fn clear(&mut self) {
        self.steps.clear();
        self.by_depth.clear();
    }

    /// Drops the step at a depth, and returns it if it would have made a new object.
    pub fn cancel(&mut self, depth: u16) -> Option<Step> {
        let step = self.by_depth.remove(&depth).and_then(|index| self.steps[index].take());
        step.filter(|step| matches!(step.place.mode, PlaceMode::New(_)))
    }

    /// Adds a placement. `is_live` says whether its depth holds an object from before the run.
    pub fn add(&mut self, place: &Place, frame: u16, is_live: impl Fn() -> bool, rules: Rules<'_>) {
        let artwork = |id| rules.movie.character(id).is_some_and(is_artwork);
        match (place.mode, self.at(place.depth)) {
            (PlaceMode::New(id), _) if rules.movie.character(id).is_none() => {}
            (PlaceMode::New(_), step) => {
                if rules.stacks || (step.is_none() && !is_live()) {
                    self.begin(place, frame);
                }
            }
            (mode, Some(step)) => {
                merge(&mut step.place, place);
                step.place.mode = match (step.place.mode, mode) {
                    (PlaceMode::New(old), PlaceMode::Replace(new)) if artwork(old) && artwork(new) => {
                        PlaceMode::New(new)
                    }
                    (PlaceMode::Modify | PlaceMode::Replace(_), PlaceMode::Replace(new)) if artwork(new) => mode,
                    (earlier, _) => earlier,
                };
            }
            (_, None) if is_live() => self.begin(place, frame),
            (_, None) => {}
        }
    }

    /// Adds a whole frame to a plan that began from an empty clip.
    pub fn add_frame(&mut self, frame: &Frame, number: u16, rules: Rules<'_>) {
        for command in &frame.commands {
            match *command {
                Command::Place(ref place) => self.add(place, number, || false, rules),
                Command::Remove(depth) => _ = self.cancel(depth),
                Command::TabIndex { depth, index } => {
                    if let Some(step) = self.at(depth) {
                        step.tab_index = Some(index);
                    }
                }
                Command::Action(_) | Command::Sound(_) => {}
            }
        }
    }

    /// Closes the holes that removals have left.
    pub fn compact(&mut self) {
        let mut new_indices = Vec::with_capacity(self.steps.len());
        let mut kept = 0;
        for step in &self.steps {
            new_indices.push(kept);
            kept += usize::from(step.is_some());
        }
        self.steps.retain(Option::is_some);
        for index in self.by_depth.values_mut() {
            *index = new_indices[*index];
        }
    }

    fn begin(&mut self, place: &Place, frame: u16) {
        self.by_depth.insert(place.depth, self.steps.len());
        self.steps.push(Some(Step { place: place.clone(), frame, tab_index: None, survivor: None }));
    }
}
