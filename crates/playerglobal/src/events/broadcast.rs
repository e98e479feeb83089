//! The events of a frame, which go straight to every display object that listens, on the stage or off it.

use acetate_avm2::{Key, Object, Result, Shared, Tracer, Vm};
use acetate_player::Core;
use rustc_hash::FxHashSet;

use super::EVENT;
use super::dispatch::{EventPhase, deliver};
use super::event::slot;
use super::listeners::{Listeners, Phase};
use crate::display;

#[derive(Clone, Copy)]
pub enum Broadcast {
    EnterFrame,
    FrameConstructed,
    ExitFrame,
    Render,
}

impl Broadcast {
    const ALL: [Self; 4] = [Self::EnterFrame, Self::FrameConstructed, Self::ExitFrame, Self::Render];

    fn name(self) -> &'static str {
        match self {
            Self::EnterFrame => "enterFrame",
            Self::FrameConstructed => "frameConstructed",
            Self::ExitFrame => "exitFrame",
            Self::Render => "render",
        }
    }
}

/// Who listens for each. Listening does not keep an object alive.
#[derive(Default)]
struct Audiences([Audience; 4]);

#[derive(Default)]
struct Audience {
    /// In the order in which they began to listen.
    order: Vec<Object>,
    members: FxHashSet<Object>,
}

impl Audience {
    fn retain(&mut self, mut keep: impl FnMut(Object) -> bool) {
        self.order.retain(|&object| keep(object) || !self.members.remove(&object));
    }
}

impl Shared for Audiences {
    fn forget_dead(&mut self, _: &mut Core, tracer: &Tracer) {
        for audience in &mut self.0 {
            audience.retain(|object| tracer.is_marked(object));
        }
    }
}

/// An object has a new listener for `kind`, which may be one of these events.
pub fn subscribe(vm: &mut Vm, object: Object, kind: Key) {
    if display::instance_if_any(vm, object).is_none() {
        return;
    }
    if let Some(broadcast) = Broadcast::ALL.into_iter().find(|broadcast| vm.key(broadcast.name()) == kind) {
        let audience = &mut vm.shared::<Audiences>().0[broadcast as usize];
        if audience.members.insert(object) {
            audience.order.push(object);
        }
    }
}

/// Sends an event to those that listen for it now.
pub fn broadcast(vm: &mut Vm, broadcast: Broadcast) -> Result<()> {
    let audience = &mut vm.shared::<Audiences>().0[broadcast as usize];
    if audience.order.is_empty() {
        return Ok(());
    }
    let mut audience = std::mem::take(audience);
    let kind = vm.key(broadcast.name());
    audience.retain(|object| vm.state::<Listeners>(object).is_some_and(|it| it.list(kind, Phase::Bubble).is_some()));
    let targets = audience.order.clone();
    vm.shared::<Audiences>().0[broadcast as usize] = audience;

    let class = vm.class(&EVENT);
    for target in targets {
        let event = vm.allocate(class)?;
        vm.set_slot(event, slot::TYPE, kind.value())?;
        vm.set_slot(event, slot::TARGET, target)?;
        deliver(vm, target, event, kind, EventPhase::AtTarget)?;
    }
    Ok(())
}
