//! The flow of an event: down the display list to its target, and back up.

use acetate_avm2::{Key, Object, Result, Value, Vm, error_message};

use super::event::slot;
use super::listeners::{Listeners, Phase};
use super::{EVENT, Flow, HTTP_STATUS_EVENT, IO_ERROR_EVENT, PROGRESS_EVENT, new_event};
use crate::display;
use crate::engine::contain;

/// The values of `eventPhase`.
#[derive(Clone, Copy)]
pub(super) enum EventPhase {
    Capturing = 1,
    AtTarget = 2,
    Bubbling = 3,
}

/// Sends an event, and says whether what it announces may go ahead. A listener's exception ends only that listener.
pub fn dispatch(vm: &mut Vm, dispatcher: Object, event: Object) -> Result<bool> {
    let Some(kind) = vm.slot(event, slot::TYPE).as_string() else { return Ok(true) };
    let kind = vm.string_key(kind);
    // The route is settled first: a listener that moves the target does not change it.
    let target = stand_in(vm, dispatcher);
    let ancestors: Vec<_> = display::ancestors(vm, target).collect();
    vm.core.budget.charge(ancestors.len());
    if !ancestors.iter().chain([&dispatcher]).any(|&object| listens(vm, object, kind)) {
        return Ok(true);
    }
    vm.set_slot(event, slot::TARGET, target)?;
    for &ancestor in ancestors.iter().rev() {
        deliver(vm, ancestor, event, kind, EventPhase::Capturing)?;
    }
    deliver(vm, dispatcher, event, kind, EventPhase::AtTarget)?;
    if vm.slot(event, slot::BUBBLES).is_truthy() {
        for &ancestor in &ancestors {
            deliver(vm, ancestor, event, kind, EventPhase::Bubbling)?;
        }
    }
    Ok(!vm.slot(event, slot::IS_PREVENTED).is_truthy())
}

/// Calls one object's listeners.
pub(super) fn deliver(vm: &mut Vm, object: Object, event: Object, kind: Key, phase: EventPhase) -> Result<()> {
    let listening = if matches!(phase, EventPhase::Capturing) { Phase::Capture } else { Phase::Bubble };
    let list = vm.state::<Listeners>(object).and_then(|listeners| listeners.list(kind, listening));
    let Some(list) = list.filter(|_| !vm.slot(event, slot::IS_STOPPED).is_truthy()).cloned() else { return Ok(()) };
    vm.set_slot(event, slot::PHASE, phase as i32)?;
    vm.set_slot(event, slot::CURRENT_TARGET, stand_in(vm, object))?;
    for listener in list.iter() {
        contain(vm, |vm| vm.call(listener.function, Value::NULL, &[event.into()]))?;
        if vm.slot(event, slot::IS_STOPPED_AT_ONCE).is_truthy() {
            break;
        }
    }
    Ok(())
}

fn stand_in(vm: &Vm, dispatcher: Object) -> Object {
    vm.state::<Listeners>(dispatcher).and_then(|listeners| listeners.target).unwrap_or(dispatcher)
}

fn listens(vm: &Vm, object: Object, kind: Key) -> bool {
    vm.state::<Listeners>(object).is_some_and(|listeners| listeners.has(kind))
}

pub(super) fn is_heard(vm: &Vm, target: Object, kind: Key) -> bool {
    listens(vm, target, kind) || display::ancestors(vm, target).any(|ancestor| listens(vm, ancestor, kind))
}

/// Whether an object, or anything around it, listens for a type of event.
pub fn will_trigger(vm: &mut Vm, target: Object, kind: &str) -> bool {
    let kind = vm.key(kind);
    is_heard(vm, target, kind)
}

/// Sends a plain `Event` that does not bubble. It is made only if someone listens.
pub fn emit(vm: &mut Vm, target: Object, kind: &str) -> Result<()> {
    emit_with(vm, target, kind, Flow::Direct)
}

/// Like [`emit`], for an event that bubbles.
pub fn emit_bubbling(vm: &mut Vm, target: Object, kind: &str) -> Result<()> {
    emit_with(vm, target, kind, Flow::Bubbling)
}

fn emit_with(vm: &mut Vm, target: Object, kind: &str, flow: Flow) -> Result<()> {
    if will_trigger(vm, target, kind) {
        let event = new_event(vm, &EVENT, kind, flow, &[])?;
        dispatch(vm, target, event)?;
    }
    Ok(())
}

/// Sends an `ioError` with the text of one of Flash's numbered errors, and `detail` after it.
pub fn dispatch_error(vm: &mut Vm, target: Object, number: i32, detail: &str) -> Result<()> {
    let text = vm.string(error_message(number, &[]) + detail);
    let event = new_event(vm, &IO_ERROR_EVENT, "ioError", Flow::Direct, &[text, number.into()])?;
    dispatch(vm, target, event).map(drop)
}

/// Whether an object itself listens for a type of event.
pub fn has_listener(vm: &mut Vm, object: Object, kind: &str) -> bool {
    let kind = vm.key(kind);
    listens(vm, object, kind)
}

/// Sends a `progress` event with these counts of bytes.
pub fn emit_progress(vm: &mut Vm, target: Object, loaded: usize, total: usize) -> Result<()> {
    let event = new_event(vm, &PROGRESS_EVENT, "progress", Flow::Direct, &[loaded.into(), total.into()])?;
    dispatch(vm, target, event).map(drop)
}

/// Sends an `httpStatus` event. A file has no status, so that is always 0.
pub fn emit_status(vm: &mut Vm, target: Object) -> Result<()> {
    let event = new_event(vm, &HTTP_STATUS_EVENT, "httpStatus", Flow::Direct, &[])?;
    dispatch(vm, target, event).map(drop)
}
