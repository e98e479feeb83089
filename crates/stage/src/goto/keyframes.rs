//! Saved plans, from which a backward jump starts in place of frame 1.
//!
//! A frame's content is the sum of all the frames before it, so a step back from frame 16,000 would
//! read them all. A plan is saved once the tags read since the last one far outnumber its own steps.
//! The saved plans therefore take less memory than the tags do, and a jump costs about as much as
//! the frame that it shows.

use std::sync::{Arc, Weak};

use acetate_swf::Timeline;
use rustc_hash::FxHashMap;

use super::plan::{Plan, Rules};

/// The fewest frames and tags between two saved plans, and how many more each step of a plan asks for.
const LEAST_SPACING: usize = 256;
const SPACING_PER_STEP: usize = 8;

/// The saved plans of every timeline that is long enough to have any, by the timeline's address.
#[derive(Debug, Default)]
pub(crate) struct Keyframes(FxHashMap<usize, Saved>);

#[derive(Debug)]
struct Saved {
    /// Keeps the address from being used again, and tells when the movie has been unloaded.
    timeline: Weak<Timeline>,
    /// In the order of their frames.
    plans: Vec<(u16, Plan)>,
}

impl Keyframes {
    /// Makes `plan`, which is empty, lead from an empty clip to `target`. Returns how many frames and tags it read.
    pub fn plan_to(&mut self, plan: &mut Plan, timeline: &Arc<Timeline>, target: u16, rules: Rules<'_>) -> usize {
        let address = Arc::as_ptr(timeline).addr();
        let saved = self.0.get(&address).map_or(&[][..], |saved| &saved.plans);
        let usable = saved.partition_point(|&(frame, _)| frame <= target);
        let is_past_the_last = usable == saved.len();
        let mut reached = 0;
        if let Some((frame, saved)) = saved[..usable].last() {
            plan.clone_from(saved);
            reached = *frame;
        }
        let mut read = plan.steps.len();
        let mut since_saved = 0;
        for (frame, number) in timeline.frames.iter().zip(1..=target).skip(reached.into()) {
            plan.add_frame(frame, number, rules);
            read += 1 + frame.commands.len();
            since_saved += 1 + frame.commands.len();
            if is_past_the_last && since_saved >= LEAST_SPACING + SPACING_PER_STEP * plan.depth_count() {
                plan.compact();
                self.save(address, timeline, number, plan);
                since_saved = 0;
            }
        }
        read
    }

    fn save(&mut self, address: usize, timeline: &Arc<Timeline>, frame: u16, plan: &Plan) {
        if !self.0.contains_key(&address) {
            self.0.retain(|_, saved| saved.timeline.strong_count() > 0);
        }
        let empty = || Saved { timeline: Arc::downgrade(timeline), plans: Vec::new() };
        self.0.entry(address).or_insert_with(empty).plans.push((frame, plan.clone()));
    }
}
