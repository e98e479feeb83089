//! The steps of an ActionScript 3 frame. The engine calls them, and sends its own events between them:
//!
//! ```text
//! enter_frame → "enterFrame" → construct_pending → "frameConstructed" → frame scripts → "exitFrame"
//! ```
//!
//! Entering a frame removes and places children. A new child has its name, its look and its own first
//! frame at once, but no script object until it is *constructed*. A new clip's children are
//! constructed from inside its constructor, with [`construct_children`]. A [`goto`](crate::goto) only
//! enters its frame: the engine then runs the later steps.

use crate::host::change;
use crate::instance::Life;
use crate::{Host, InstanceId, Kind, Model, Stage};

/// Moves every playing clip on by a frame: the orphans and then the stage, children before their parents.
pub fn enter_frame(host: &mut dyn Host, stage_container: InstanceId) {
    let stage = host.stage();
    stage.fields.retain(|&id| stage.instances.contains_key(id));
    // The handlers of removals may move anything, so the order is settled first.
    let mut clips = stage.spare_ids.pop().unwrap_or_default();
    for root in stage.orphans().filter(|&id| !stage.instances[id].is_discarded).chain([stage_container]) {
        stage.list_moving_clips(root, &mut clips);
    }
    for id in clips.drain(..) {
        step(host, id);
    }
    host.stage().spare_ids.push(clips);
}

fn step(host: &mut dyn Host, id: InstanceId) {
    if host.stage().stands_still(id) {
        return;
    }
    let Some(clip) = host.stage().clip_mut(id) else { return };
    if std::mem::take(&mut clip.skips_next_frame) || !clip.playing {
        return;
    }
    if clip.frame < clip.timeline.last_frame() {
        let next = clip.frame + 1;
        seek(host, id, next);
    } else if clip.timeline.loops {
        seek(host, id, 1);
    }
}

/// Removals come first. Their handlers see the clip on its old frame if it goes forwards, and else on its new one.
pub(crate) fn seek(host: &mut dyn Host, id: InstanceId, frame: u16) {
    let before = host.stage().clip(id).map(|clip| clip.frame);
    change(host, |stage, notices| {
        // A handler of an earlier seek's removals may have begun this one.
        stage.finish_seek(id, notices);
        stage.begin_seek(id, frame, notices);
        if let Some((clip, before)) = stage.clip_mut(id).zip(before).filter(|(clip, _)| clip.seeking.is_some()) {
            clip.frame = clip.frame.min(before);
        }
    });
    change(host, |stage, notices| stage.finish_seek(id, notices));
    if host.stage().clip(id).map(|clip| clip.frame) != before {
        host.frame_entered(id);
    }
}

/// Constructs the children that timelines have placed in clips that are already constructed.
pub fn construct_pending(host: &mut dyn Host) {
    let stage = host.stage();
    let mut pending = std::mem::take(&mut stage.unconstructed);
    pending.sort_by_cached_key(|&id| stage.tree_position(id));
    for id in pending {
        construct(host, id);
    }
}

/// Constructs the children that a new clip's timeline has placed, or a new button's states.
pub fn construct_children(host: &mut dyn Host, parent: InstanceId) {
    let stage = host.stage();
    let Some(instance) = stage.get_mut(parent) else { return };
    instance.builds_children = true;
    // A constructor may remove its siblings, so walk a snapshot and ask again each time.
    let mut children = stage.spare_ids.pop().unwrap_or_default();
    children.extend(stage.members(parent));
    for child in children.drain(..) {
        construct(host, child);
    }
    host.stage().spare_ids.push(children);
}

/// Has the host construct an instance, unless it has been or is being constructed.
pub fn construct(host: &mut dyn Host, id: InstanceId) {
    if host.stage().begin_construction(id) {
        host.construct(id);
    }
}

/// A timeline removes a child, which the host hears of while it is still in place.
pub(crate) fn remove_from_timeline(host: &mut dyn Host, id: InstanceId) {
    let stage = host.stage();
    let Some(parent) = stage.container(id) else { return };
    if !stage.is_running(id) {
        return stage.destroy(id);
    }
    host.removing(id);
    if host.stage().container(id) == Some(parent) {
        host.stage().detach(id);
        host.stage().instances[id].is_discarded = true;
    }
    host.removed(id, parent);
}

impl Stage {
    /// Marks an instance as constructed, and says whether it was waiting for that.
    pub fn begin_construction(&mut self, id: InstanceId) -> bool {
        let waiting = self.get_mut(id).filter(|it| it.model == Model::Avm2 && it.life == Life::Placed);
        waiting.map(|instance| instance.life = Life::Started).is_some()
    }

    /// Names a new instance, and fills it with its first frame.
    pub fn show_first_frame(&mut self, id: InstanceId) {
        self.name_if_unnamed(id);
        match self.get(id).map(|instance| &instance.kind) {
            Some(Kind::Clip(clip)) if clip.timeline.last_frame() > 0 => self.enter_first_frame(id),
            // An empty main timeline may hold a symbol that plays in its place.
            Some(Kind::Clip(_)) => {
                for child in self.children(id).collect::<Vec<_>>() {
                    self.show_first_frame(child);
                }
            }
            Some(Kind::Button(_)) => self.create_button_states(id),
            _ => {}
        }
    }

    /// Makes a clip and those inside it sit out the next tick, as what a script has just made does.
    pub fn skip_next_frame(&mut self, id: InstanceId) {
        let mut clips = self.spare_ids.pop().unwrap_or_default();
        self.list_moving_clips(id, &mut clips);
        for id in clips.drain(..) {
            if let Some(clip) = self.clip_mut(id) {
                clip.skips_next_frame = true;
            }
        }
        self.spare_ids.push(clips);
    }

    /// Has a child that a timeline has placed constructed in its turn.
    pub(crate) fn await_construction(&mut self, id: InstanceId, parent: InstanceId) {
        if self.instances[parent].builds_children {
            self.unconstructed.push(id);
        }
    }

    fn list_moving_clips(&self, id: InstanceId, clips: &mut Vec<InstanceId>) {
        let Some(instance) = self.get(id).filter(|instance| instance.model == Model::Avm2) else { return };
        if matches!(instance.kind, Kind::Clip(_) | Kind::Button(_)) {
            for member in self.members(id).rev() {
                self.list_moving_clips(member, clips);
            }
        }
        if matches!(&instance.kind, Kind::Clip(clip) if clip.timeline.last_frame() > 1) {
            clips.push(id);
        }
    }
}
