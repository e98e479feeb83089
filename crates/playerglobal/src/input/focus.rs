//! Moving the focus, which a listener can forbid when the user does it.

use acetate_avm2::{Result, Value, Vm};
use acetate_stage::{Direction, FocusMove, FocusSearch, InstanceId, key};

use super::object_or_stage;
use crate::display;
use crate::engine::with_stage;
use crate::events::{FOCUS_EVENT, Flow, dispatch};
use crate::scaleform::new_input_event;

/// `stage.focus = ...`.
pub fn set_focus(vm: &mut Vm, id: Option<InstanceId>) -> Result<()> {
    vm.core.stage.set_keyboard_led(true);
    with_stage(vm, |host| acetate_stage::set_focus(host, id))
}

/// Gives the focus to a control as a key does, which selects a field's text. Says whether it can have it.
pub fn lead_focus_to(vm: &mut Vm, id: Option<InstanceId>) -> Result<bool> {
    let stage = &mut vm.core.stage;
    if let Some(id) = id {
        if stage.get(id).is_none_or(|instance| !instance.kind.is_interactive()) {
            return Ok(false);
        }
        stage.select_all(id);
    }
    set_focus(vm, id).map(|()| true)
}

/// Sends `focusOut` and `focusIn`.
pub fn announce_focus(vm: &mut Vm, from: Option<InstanceId>, to: Option<InstanceId>) -> Result<()> {
    let [from, to] = [from, to].map(|id| id.and_then(|id| display::object_of(vm, id)));
    for (target, kind, related) in [(from, "focusOut", to), (to, "focusIn", from)] {
        if let Some(target) = target {
            let event = new_input_event(vm, &FOCUS_EVENT, kind, Flow::Bubbling, &[related.into()])?;
            dispatch(vm, target, event)?;
        }
    }
    Ok(())
}

/// Tells the object that has the focus where the user wants it, and says whether it may go.
fn ask(vm: &mut Vm, kind: &str, wanted: Option<InstanceId>, key_code: u8) -> Result<bool> {
    let related: Value = wanted.and_then(|id| display::object_of(vm, id)).into();
    let properties = [related, vm.core.keyboard.shift().into(), key_code.into()];
    let event = new_input_event(vm, &FOCUS_EVENT, kind, Flow::Cancelable, &properties)?;
    let target = object_or_stage(vm, vm.core.stage.focus())?;
    dispatch(vm, target, event)
}

/// A press gives the focus to text and to what Tab stops at, and otherwise takes it away.
pub(super) fn follow_press(vm: &mut Vm, pressed: Option<InstanceId>) -> Result<()> {
    if vm.core.stage.focus() == pressed || !ask(vm, "mouseFocusChange", pressed, 0)? {
        return Ok(());
    }
    let takes_it =
        |&id: &InstanceId| vm.core.stage.field(id).is_some() || display::control_of(vm, id).tab_enabled == Some(true);
    let focus = pressed.filter(takes_it);
    with_stage(vm, |host| acetate_stage::set_focus(host, focus))
}

fn follow_key(vm: &mut Vm, next: Option<InstanceId>, key_code: u8) -> Result<bool> {
    if next.is_some() && ask(vm, "keyFocusChange", next, key_code)? {
        lead_focus_to(vm, next)?;
    }
    Ok(next.is_some())
}

/// Moves the focus as Tab does, and says whether there is a control to go to.
pub(super) fn tab(vm: &mut Vm) -> Result<bool> {
    let backwards = vm.core.keyboard.shift();
    let next = with_stage(vm, |host| acetate_stage::next_tab_stop(host, backwards))?;
    follow_key(vm, next, key::TAB)
}

/// Moves the focus as an arrow key does, and says whether there is a control to go to.
pub(super) fn move_in(vm: &mut Vm, direction: Direction, search: &FocusSearch) -> Result<bool> {
    let next = with_stage(vm, |host| acetate_stage::find_focus(host, FocusMove::Towards(direction), search))?;
    let key_code = match direction {
        Direction::Up => key::UP,
        Direction::Down => key::DOWN,
        Direction::Left => key::LEFT,
        Direction::Right => key::RIGHT,
    };
    follow_key(vm, next, key_code)
}
