//! How the stage reaches a script engine, and the birth and death of instances as the engine sees them.

use acetate_swf::{Bytes, InitAction};

use crate::instance::Life;
use crate::phases::remove_from_timeline;
use crate::{ButtonState, Control, InstanceId, Kind, Model, Stage, Touch, advance_clip};

/// A removed instance that lingers is moved to this depth less its own, out of every timeline's reach.
const LINGERING_DEPTHS: i32 = -32769;

/// The owner of a [`Stage`], and of whatever runs its scripts. Any call may change the stage at will.
pub trait Host {
    /// The stage.
    fn stage(&mut self) -> &mut Stage;

    /// A clip, button, text field or video has been placed, and has its name and look. A clip has
    /// not entered its first frame yet. Under [`Model::Avm2`] it has, and artwork is constructed too.
    fn construct(&mut self, _id: InstanceId) {}

    /// Under [`Model::Avm2`], a clip has moved to another frame, whose script is now due.
    fn frame_entered(&mut self, _id: InstanceId) {}

    /// Under [`Model::Avm2`], a timeline is about to remove a child.
    fn removing(&mut self, _id: InstanceId) {}

    /// Under [`Model::Avm2`], a timeline has removed a child.
    fn removed(&mut self, _id: InstanceId, _parent: InstanceId) {}

    /// Something has happened to an instance.
    fn event(&mut self, _id: InstanceId, _event: Event) {}

    /// Whether an instance that is being removed has scripts still to run. If so, it and the
    /// removed clips around it stay until [`Stage::drop_lingering`].
    fn lingers(&mut self, _id: InstanceId) -> bool {
        false
    }

    /// Whether a clip has scripts for the pointer, and so acts as a button.
    fn reacts(&mut self, _id: InstanceId) -> bool {
        false
    }

    /// How scripts have set an instance up as a control.
    fn control(&mut self, _id: InstanceId) -> Control {
        Control::default()
    }

    /// The focus has moved.
    fn focus_moved(&mut self, _from: Option<InstanceId>, _to: Option<InstanceId>) {}

    /// Now is the time for the scripts of the events so far.
    fn settle(&mut self) {}
}

impl Host for Stage {
    fn stage(&mut self) -> &mut Stage {
        self
    }
}

/// What the stage tells its host.
#[derive(Clone, Debug)]
pub enum Event {
    /// A clip is about to enter its first frame.
    Load,
    /// A clip has another tick, whether it plays or not. Its next frame follows.
    EnterFrame,
    /// A clip has reached or passed a frame with this `#initclip` block, for the first time.
    InitScript(InitAction),
    /// A clip has entered a frame with this script.
    FrameScript(Bytes),
    /// A clip, button, text field or video has been removed. Children hear before their parents.
    Unload,
    /// The pointer, or a key in its stead, has done something to a control.
    Touch(Touch),
    /// The user has changed a field's text.
    Edited,
    /// The user has clicked a link in a field.
    Link {
        /// Where it leads.
        url: String,
        /// The window that it names.
        window: String,
    },
}

/// What the host has yet to hear about a change to the display list.
#[derive(Debug)]
pub(crate) enum Notice {
    Start(InstanceId),
    Unload(InstanceId),
    Remove(InstanceId),
    Event(InstanceId, Event),
}

/// Makes a change to the display list, and then tells the host.
pub(crate) fn change(host: &mut dyn Host, make: impl FnOnce(&mut Stage, &mut Vec<Notice>)) {
    let mut notices = host.stage().spare_notices.pop().unwrap_or_default();
    make(host.stage(), &mut notices);
    for notice in notices.drain(..) {
        match notice {
            Notice::Start(id) => start(host, id),
            Notice::Unload(id) => unload(host, id),
            Notice::Remove(id) => remove_from_timeline(host, id),
            Notice::Event(id, event) if host.stage().is_running(id) => host.event(id, event),
            Notice::Event(..) => {}
        }
    }
    host.stage().spare_notices.push(notices);
}

/// Brings a newly placed instance to life: the host constructs it, and it enters its first frame.
pub fn start(host: &mut dyn Host, id: InstanceId) {
    let stage = host.stage();
    let Some(instance) = stage.instances.get_mut(id).filter(|instance| instance.life == Life::Placed) else { return };
    instance.life = Life::Started;
    match instance.kind {
        Kind::Artwork => return,
        Kind::Clip(_) => stage.clips.push(id),
        _ => {}
    }
    if instance.placed_on.is_some() && !instance.is_named_by_timeline && !matches!(instance.kind, Kind::Video(_)) {
        stage.name_if_unnamed(id);
    }
    host.construct(id);
    if host.stage().clip(id).is_some_and(|clip| !clip.loaded) {
        advance_clip(host, id);
    }
    change(host, |stage, notices| stage.show_button_state(id, ButtonState::Up, notices));
}

/// Removes an instance, or a level.
pub fn remove(host: &mut dyn Host, id: InstanceId) {
    change(host, |stage, notices| stage.retire(id, notices));
}

fn unload(host: &mut dyn Host, id: InstanceId) {
    let lingers = any_lingers(host, id);
    let stage = host.stage();
    let Some(instance) = stage.get(id) else { return };
    let parent = instance.parent.map_or(Some(stage.top()), |parent| Some(stage.get(parent)?.node));
    let (node, parent) = (instance.node, parent.filter(|_| lingers));
    if let Some(parent) = parent {
        stage.put_at(parent, LINGERING_DEPTHS.saturating_sub(stage.scene[node].depth), node);
        stage.scene[node].clip_depth = None;
        stage.lingering.push(id);
    }
    announce_unload(host, id);
    if parent.is_none() {
        host.stage().destroy(id);
    }
}

fn any_lingers(host: &mut dyn Host, id: InstanceId) -> bool {
    let mut lingers = is_known(host.stage(), id) && host.lingers(id);
    for_children(host, id, &mut |host, child| lingers = lingers || any_lingers(host, child));
    lingers
}

fn announce_unload(host: &mut dyn Host, id: InstanceId) {
    for_children(host, id, &mut announce_unload);
    let known = is_known(host.stage(), id);
    if let Some(instance) = host.stage().get_mut(id) {
        instance.life = Life::Unloaded;
    }
    if known {
        host.event(id, Event::Unload);
    }
}

/// Whether the host has constructed the instance, and not heard of its removal.
fn is_known(stage: &Stage, id: InstanceId) -> bool {
    stage.is_running(id) && !matches!(stage.instances[id].kind, Kind::Artwork)
}

/// `visit` may remove the children, so this walks a copy of their list.
fn for_children(host: &mut dyn Host, id: InstanceId, visit: &mut dyn FnMut(&mut dyn Host, InstanceId)) {
    let stage = host.stage();
    let mut children = stage.spare_ids.pop().unwrap_or_default();
    children.extend(stage.children(id));
    for child in children.drain(..) {
        visit(host, child);
    }
    host.stage().spare_ids.push(children);
}

impl Stage {
    /// Frees an instance's depth. It is unloaded when the notices are delivered.
    pub(crate) fn retire(&mut self, id: InstanceId, notices: &mut Vec<Notice>) {
        let Some(instance) = self.get(id).filter(|instance| !instance.is_unloaded()) else { return };
        if instance.model == Model::Avm2 {
            self.leave_timeline(id);
            notices.push(Notice::Remove(id));
        } else if self.scene.parent(instance.node).is_some() {
            self.scene.detach(instance.node);
            notices.push(Notice::Unload(id));
        }
    }

    /// Forgets the removed instances that were kept for their scripts. They show until then, so an
    /// engine calls this once its queue is empty; the next tick does too.
    pub fn drop_lingering(&mut self) {
        while let Some(id) = self.lingering.pop() {
            self.destroy(id);
        }
    }
}
