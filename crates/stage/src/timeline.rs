//! Playing forwards, a frame at a time.

use acetate_swf::Command;

use crate::host::{Notice, change};
use crate::{Event, Host, InstanceId, Stage, script_depth};

/// One tick in AVM1's order: every clip advances, the newest first. Clips placed on the way enter
/// their first frame at once, and do not advance again.
pub fn advance(host: &mut dyn Host) {
    let stage = host.stage();
    stage.drop_lingering();
    stage.clips.retain(|&id| stage.instances.contains_key(id));
    stage.fields.retain(|&id| stage.instances.contains_key(id));
    for index in (0..stage.clips.len()).rev() {
        if let Some(&id) = host.stage().clips.get(index)
            && !(host.stage().stands_still(id) && host.stage().clip(id).is_some_and(|clip| clip.loaded))
        {
            advance_clip(host, id);
        }
    }
}

/// One clip's part of a tick: its load or enterFrame event and then, if it plays, its next frame.
pub fn advance_clip(host: &mut dyn Host, id: InstanceId) {
    let running = host.stage().is_running(id);
    let Some(clip) = host.stage().clip_mut(id).filter(|_| running) else { return };
    let loaded = std::mem::replace(&mut clip.loaded, true);
    host.event(id, if loaded { Event::EnterFrame } else { Event::Load });
    let Some(clip) = host.stage().clip(id) else { return };
    let (frame, last) = (clip.frame, clip.timeline.last_frame());
    // A new clip shows its first frame even when it has been stopped, unless it was sent elsewhere.
    let moves = frame == 0 || (clip.playing && loaded);
    if moves && frame < last {
        change(host, |stage, notices| stage.enter_next_frame(id, notices));
    } else if moves && clip.timeline.loops {
        change(host, |stage, notices| stage.seek(id, 1, notices));
    }
}

impl Stage {
    /// Fills a new clip of ActionScript 3, whose first frame has nothing to tell the host.
    pub(crate) fn enter_first_frame(&mut self, id: InstanceId) {
        let mut notices = Vec::new();
        self.enter_next_frame(id, &mut notices);
        for notice in notices {
            if let Notice::Remove(child) = notice {
                self.destroy(child);
            }
        }
    }

    fn enter_next_frame(&mut self, id: InstanceId, notices: &mut Vec<Notice>) {
        let Some(clip) = self.clip_mut(id) else { return };
        clip.frame += 1;
        let (timeline, number) = (clip.timeline.clone(), clip.frame);
        let Some(frame) = timeline.frame(number) else { return };
        self.hand_out_init_actions(id, notices);
        for command in &frame.commands {
            match *command {
                Command::Place(ref place) => self.place(id, place, number, notices),
                Command::Remove(depth) => self.retire_at(id, depth, notices),
                Command::TabIndex { depth, index } => self.set_tab_index(id, depth, index),
                Command::Action(_) | Command::Sound(_) => self.perform(id, command, notices),
            }
        }
        self.cue_stream(id, frame);
        self.note_arrival(id);
    }

    /// Does what only the frame that is shown does, and none that a goto skips.
    pub(crate) fn perform(&mut self, id: InstanceId, command: &Command, notices: &mut Vec<Notice>) {
        match command {
            Command::Action(code) => notices.push(Notice::Event(id, Event::FrameScript(code.clone()))),
            Command::Sound(cue) => self.cue_sound(id, cue),
            _ => {}
        }
    }

    pub(crate) fn hand_out_init_actions(&mut self, id: InstanceId, notices: &mut Vec<Notice>) {
        let Some(clip) = self.clip_mut(id).filter(|clip| clip.initialised_to < clip.frame) else { return };
        let frames = &clip.timeline.frames[clip.initialised_to.into()..clip.frame.into()];
        let actions = frames.iter().flat_map(|frame| &frame.init_actions);
        notices.extend(actions.map(|action| Notice::Event(id, Event::InitScript(action.clone()))));
        clip.initialised_to = clip.frame;
    }

    pub(crate) fn retire_at(&mut self, parent: InstanceId, depth: u16, notices: &mut Vec<Notice>) {
        if let Some(child) = self.child_at(parent, script_depth(depth)) {
            self.retire(child, notices);
        }
    }

    pub(crate) fn set_tab_index(&mut self, parent: InstanceId, depth: u16, index: u16) {
        if let Some(child) = self.child_at(parent, script_depth(depth)) {
            self.instances[child].tab_index = Some(index.into());
        }
    }
}
