//! Keys and typing.

use acetate_avm2::{Result, Vm};
use acetate_player::KeyStroke;
use acetate_stage::{FocusMove, FocusSearch, InstanceId, key};

use super::{focus, object_or_stage, pointer};
use crate::display;
use crate::engine::with_stage;
use crate::events::{Flow, KEYBOARD_EVENT, TEXT_EVENT, dispatch, emit_bubbling, new_event};
use crate::scaleform::new_input_event;

/// `KeyLocation.STANDARD`.
const STANDARD_LOCATION: u8 = 0;

fn announce(vm: &mut Vm, kind: &str, stroke: KeyStroke) -> Result<()> {
    let keyboard = &vm.core.keyboard;
    let properties = [
        stroke.character.map_or(0, u32::from).into(),
        stroke.code.into(),
        STANDARD_LOCATION.into(),
        keyboard.control().into(),
        keyboard.is_down(key::ALT).into(),
        keyboard.shift().into(),
    ];
    let event = new_input_event(vm, &KEYBOARD_EVENT, kind, Flow::Bubbling, &properties)?;
    let target = object_or_stage(vm, vm.core.stage.focus())?;
    dispatch(vm, target, event).map(drop)
}

/// Listeners hear first. Then the key does what the player has for it, and this says whether it has anything.
pub(super) fn press(vm: &mut Vm, stroke: KeyStroke) -> Result<bool> {
    vm.core.keyboard.set_key(stroke, true);
    announce(vm, "keyDown", stroke)?;
    let stage = &vm.core.stage;
    let field = stage.focus().and_then(|id| stage.field(id));
    let extensions = stage.extensions;
    match stroke.code {
        key::TAB => Ok(!extensions.disables_focus_keys && focus::tab(vm)?),
        key::ENTER if field.is_some_and(|live| live.field.rules().multiline) => type_text(vm, "\n"),
        code if field.is_some() => {
            let shift = vm.core.keyboard.shift();
            let control = vm.core.keyboard.control();
            with_stage(vm, |host| acetate_stage::edit(host, code, shift, control))
        }
        key::ENTER | key::SPACE => Ok(is_focus_framed(vm) && pointer::click_focus(vm)?),
        code => {
            let arrows_work = extensions.always_enables_arrow_keys || is_focus_framed(vm);
            match FocusMove::of_key(code, false).filter(|_| arrows_work && !extensions.disables_focus_keys) {
                Some(FocusMove::Towards(direction)) => focus::move_in(vm, direction, &FocusSearch::default()),
                _ => Ok(false),
            }
        }
    }
}

/// Keys work a control only while the yellow frame shows around it. A game that has given the focus
/// to its own root keeps its arrows and its space bar.
fn is_focus_framed(vm: &Vm) -> bool {
    let stage = &vm.core.stage;
    stage.focus().filter(|_| stage.is_keyboard_led()).is_some_and(|id| {
        let control = display::control_of(vm, id);
        control.tab_enabled == Some(true) && control.shows_focus.unwrap_or(stage.shows_focus)
    })
}

pub(super) fn release(vm: &mut Vm, stroke: KeyStroke) -> Result<bool> {
    vm.core.keyboard.set_key(stroke, false);
    announce(vm, "keyUp", stroke)?;
    Ok(vm.core.stage.wants_text())
}

/// A listener for `textInput` can keep the text out.
pub(super) fn type_text(vm: &mut Vm, text: &str) -> Result<bool> {
    let Some(target) = vm.core.stage.focus().and_then(|id| display::object_of(vm, id)) else { return Ok(false) };
    let stage = &vm.core.stage;
    if stage.focus().is_some_and(|id| stage.field(id).is_some()) && !stage.wants_text() {
        return Ok(false);
    }
    let typed = vm.string(text);
    let event = new_event(vm, &TEXT_EVENT, "textInput", Flow::Cancelable, &[typed])?;
    if dispatch(vm, target, event)? {
        with_stage(vm, |host| acetate_stage::type_text(host, text))?;
    }
    Ok(vm.core.stage.wants_text())
}

/// The user has changed a field's text.
pub fn field_edited(vm: &mut Vm, id: InstanceId) -> Result<()> {
    display::object_of(vm, id).map_or(Ok(()), |field| emit_bubbling(vm, field, "change"))
}

/// A link to `event:text` is for the movie's own listeners. Any other is the host's.
pub fn follow_link(vm: &mut Vm, id: InstanceId, url: &str, window: &str) -> Result<()> {
    match url.strip_prefix("event:").zip(display::object_of(vm, id)) {
        Some((text, field)) => {
            let text = vm.string(text);
            let event = new_event(vm, &TEXT_EVENT, "link", Flow::Bubbling, &[text])?;
            dispatch(vm, field, event).map(drop)
        }
        None => {
            vm.core.open_url(url, window);
            Ok(())
        }
    }
}
