//! Jumping to a frame.
//!
//! The placements on the way are first merged, depth by depth, so that objects which would come
//! and go are never made. A forward jump starts from what is live. A backward one, a loop included,
//! starts from an empty frame 0, and keeps those live objects that the result has too.

use acetate_swf::{Character, Command, Place, PlaceMode};
use rustc_hash::FxHashMap;

use crate::host::{Notice, change};
use crate::movie::is_artwork;
use crate::place::{clip_depth, fill_in_defaults, merge};
use crate::{Host, InstanceId, Kind, LinkedMovie, Stage, TIMELINE_DEPTHS, script_depth};

/// Sends a clip to a frame, to play on from there or to stop. Past the end it stops short on the
/// last frame, whose script does not run.
pub fn goto(host: &mut dyn Host, id: InstanceId, frame: u16, play: bool) {
    let running = host.stage().is_running(id);
    let Some(clip) = host.stage().clip_mut(id).filter(|_| running) else { return };
    clip.playing = play;
    change(host, |stage, notices| stage.seek(id, frame.max(1), notices));
}

/// The net effect of a run of frames.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// In the order of the tags that began them; `None` for what was removed again.
    steps: Vec<Option<Step>>,
    by_depth: FxHashMap<u16, usize>,
}

#[derive(Debug)]
struct Step {
    place: Place,
    frame: u16,
    tab_index: Option<u16>,
    /// The live object that a backward jump keeps in place of a new one.
    survivor: Option<InstanceId>,
}

impl Plan {
    fn at(&mut self, depth: u16) -> Option<&mut Step> {
        self.steps[*self.by_depth.get(&depth)?].as_mut()
    }

    fn begin(&mut self, place: &Place, frame: u16) {
        self.by_depth.insert(place.depth, self.steps.len());
        self.steps.push(Some(Step { place: place.clone(), frame, tab_index: None, survivor: None }));
    }

    /// Drops the step at a depth, and says whether it would have made a new object.
    fn cancel(&mut self, depth: u16) -> bool {
        let step = self.by_depth.remove(&depth).and_then(|index| self.steps[index].take());
        step.is_some_and(|step| matches!(step.place.mode, PlaceMode::New(_)))
    }

    fn add(&mut self, place: &Place, frame: u16, is_live: impl Fn() -> bool, stacks: bool, movie: &LinkedMovie) {
        let artwork = |id| movie.character(id).is_some_and(is_artwork);
        match (place.mode, self.at(place.depth)) {
            (PlaceMode::New(id), _) if movie.character(id).is_none() => {}
            (PlaceMode::New(_), step) => {
                if stacks || (step.is_none() && !is_live()) {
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
}

impl Stage {
    pub(crate) fn seek(&mut self, id: InstanceId, wanted: u16, notices: &mut Vec<Notice>) {
        let Some(clip) = self.clip_mut(id) else { return };
        let timeline = clip.timeline.clone();
        let (from, target) = (clip.frame, wanted.min(timeline.last_frame()));
        let Some(shown) = timeline.frame(target).filter(|_| target != from) else { return };
        let rewinds = target < from;
        clip.frame = target;
        clip.wraps = clip.wraps.wrapping_add(rewinds.into());
        self.hand_out_init_actions(id, notices);

        let mut plan = std::mem::take(&mut self.plan);
        let (movie, stacks) = (self.instances[id].definition.movie.clone(), self.stacks_depths(id));
        for number in if rewinds { 1..=target } else { from + 1..=target } {
            self.work += 4;
            for command in timeline.frame(number).iter().flat_map(|frame| &frame.commands) {
                match *command {
                    Command::Place(ref place) => {
                        let is_live = || !rewinds && self.child_at(id, script_depth(place.depth)).is_some();
                        plan.add(place, number, is_live, stacks, &movie);
                    }
                    Command::Remove(depth) => {
                        if !plan.cancel(depth) && !rewinds {
                            self.retire_at(id, depth, notices);
                        }
                    }
                    Command::TabIndex { depth, index } => match plan.at(depth) {
                        Some(step) => step.tab_index = Some(index),
                        None => self.set_tab_index(id, depth, index),
                    },
                    Command::Action(_) | Command::Sound(_) => {}
                }
            }
        }
        if rewinds {
            self.keep_survivors(id, &mut plan, notices);
        }

        // The frame's script comes after the objects that earlier frames placed, and before its own.
        let earlier = plan.steps.iter().take_while(|step| step.as_ref().is_none_or(|step| step.frame < target)).count();
        plan.steps.drain(..earlier).flatten().for_each(|step| self.take_step(id, step, notices));
        if target == wanted {
            shown.commands.iter().for_each(|command| self.perform(id, command, notices));
            self.cue_stream(id, shown);
        }
        plan.steps.drain(..).flatten().for_each(|step| self.take_step(id, step, notices));
        plan.by_depth.clear();
        self.plan = plan;
    }

    fn keep_survivors(&mut self, parent: InstanceId, plan: &mut Plan, notices: &mut Vec<Notice>) {
        let mut children = self.spare_ids.pop().unwrap_or_default();
        children.extend(self.children(parent));
        for child in children.drain(..) {
            let depth = self.scene[self.instances[child].node].depth;
            let step = u16::try_from(depth.saturating_add(TIMELINE_DEPTHS)).ok().and_then(|depth| plan.at(depth));
            match step {
                Some(step) if step.survivor.is_none() && self.survives(child, parent, step) => {
                    step.survivor = Some(child)
                }
                // The depths from 0 up belong to scripts, unless this timeline has strayed into them.
                None if depth >= 0 && self.is_scripts(child) => {}
                _ => self.retire(child, notices),
            }
        }
        self.spare_ids.push(children);
    }

    fn is_scripts(&self, id: InstanceId) -> bool {
        self.instances[id].is_placed_by_script() || self.instances[id].transformed_by_script
    }

    fn survives(&self, id: InstanceId, parent: InstanceId, step: &Step) -> bool {
        let (instance, movie) = (&self.instances[id], &self.instances[parent].definition.movie);
        let (PlaceMode::New(wanted), Some(placed_on)) = (step.place.mode, instance.placed_on) else { return false };
        let Some(wanted) = movie.definition(wanted) else { return false };
        let same_clip_depth = self.scene[instance.node].clip_depth == clip_depth(&step.place);
        let same_ratio = instance.ratio == step.place.ratio.unwrap_or(0);
        match instance.kind {
            // Nothing can tell reused artwork from new.
            Kind::Artwork => is_artwork(&wanted.character) && same_clip_depth && !instance.transformed_by_script,
            _ if movie.library.header().is_action_script_3 => placed_on == step.frame,
            Kind::Clip(_) => same_ratio && matches!(wanted.character, Character::Sprite(_)),
            _ => same_ratio && same_clip_depth && instance.definition.id == wanted.id,
        }
    }

    fn take_step(&mut self, parent: InstanceId, mut step: Step, notices: &mut Vec<Notice>) {
        match (step.survivor, step.place.mode) {
            (Some(survivor), PlaceMode::New(character)) => {
                fill_in_defaults(&mut step.place);
                self.modify(survivor, &step.place);
                self.replace_artwork(survivor, character);
            }
            _ => self.place(parent, &step.place, step.frame, notices),
        }
        if let Some(index) = step.tab_index {
            self.set_tab_index(parent, step.place.depth, index);
        }
    }
}
