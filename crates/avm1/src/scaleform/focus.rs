//! What Scaleform adds to `Selection`: a focus for each controller, and scripts that move it.

use acetate_stage::{FocusMove, FocusSearch, InstanceId};

use super::movie_switch;
use crate::function::Call;
use crate::library::method;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let selection = vm.original("Selection");
    vm.accessor(selection, "disableFocusKeys", flags::BUILT_IN, movie_switch!(disables_focus_keys));
    vm.accessor(selection, "alwaysEnableArrowKeys", flags::BUILT_IN, movie_switch!(always_enables_arrow_keys));
    vm.accessor(selection, "alwaysEnableKeyboardPress", flags::BUILT_IN, movie_switch!(always_enables_keyboard_press));
    vm.accessor(selection, "disableFocusRolloverEvent", flags::BUILT_IN, movie_switch!(disables_focus_rollover));
    vm.accessor(selection, "numFocusGroups", flags::BUILT_IN, |vm, _| ok(vm.core.stage.focus_group_count()));
    vm.accessor(selection, "modalClip", flags::BUILT_IN, |vm, call| match call.args {
        [] => modal_clip(vm),
        _ => set_modal_clip(vm, call),
    });
    vm.methods(
        selection,
        flags::BUILT_IN,
        &[
            method("findFocus", |vm, call| vm.as_controller_in(call, 5, |vm| find_focus(vm, call))),
            method("moveFocus", |vm, call| vm.as_controller_in(call, 3, |vm| move_focus(vm, call))),
            method("getModalClip", |vm, call| vm.as_controller_in(call, 0, modal_clip)),
            method("setModalClip", |vm, call| vm.as_controller_in(call, 1, |vm| set_modal_clip(vm, call))),
            method("getControllerFocusGroup", |vm, call| {
                let controller = number(vm, call, 0)?;
                ok(vm.core.stage.focus_group(controller))
            }),
            method("setControllerFocusGroup", |vm, call| {
                let controller = number(vm, call, 0)?;
                let group = number(vm, call, 1)?;
                ok(vm.core.stage.set_focus_group(controller, group))
            }),
            method("getControllerMaskByFocusGroup", |vm, call| {
                let group = number(vm, call, 0)?;
                ok(vm.core.stage.controllers_in(group))
            }),
            method("getFocusBitmask", |vm, call| ok(focused_on(vm, call))),
            method("getFocusArray", |vm, call| {
                let mask = focused_on(vm, call);
                ok(vm.new_array((0..u32::BITS).filter(|bit| mask >> bit & 1 == 1).map(Value::from)))
            }),
        ],
    );
}

/// The number of a controller or a group. One that cannot be is past the last.
fn number(vm: &mut Vm, call: &Call<'_>, index: usize) -> Result<u8> {
    Ok(u8::try_from(call.int(vm, index)?).unwrap_or(u8::MAX))
}

fn instance(vm: &mut Vm, call: &Call<'_>, index: usize) -> Option<InstanceId> {
    vm.instance(call.object(index)?)
}

fn focused_on(vm: &mut Vm, call: &Call<'_>) -> u32 {
    instance(vm, call, 0).map_or(0, |id| vm.core.stage.controllers_focused_on(id))
}

fn modal_clip(vm: &mut Vm) -> Result {
    ok(vm.core.stage.modal_clip().map(|id| vm.object_for(id)))
}

fn set_modal_clip(vm: &mut Vm, call: &Call<'_>) -> Result {
    let clip = instance(vm, call, 0);
    ok(vm.core.stage.set_modal_clip(clip))
}

/// `findFocus(key, container, wraps, from, takesFocusEnabled, controller)`.
fn find_focus(vm: &mut Vm, call: &Call<'_>) -> Result {
    let search = FocusSearch {
        within: instance(vm, call, 1),
        wraps: call.truth(vm, 2),
        from: instance(vm, call, 3),
        takes_focus_enabled: call.truth(vm, 4),
        ..FocusSearch::in_sight()
    };
    let found = seek(vm, call, &search)?;
    Ok(Value::or_null(found.map(|id| vm.object_for(id))))
}

/// `moveFocus(key, from, takesFocusEnabled, controller)`, which gives the focus as it then is.
fn move_focus(vm: &mut Vm, call: &Call<'_>) -> Result {
    let search =
        FocusSearch { from: instance(vm, call, 1), takes_focus_enabled: call.truth(vm, 2), ..FocusSearch::in_sight() };
    if let Some(id) = seek(vm, call, &search)? {
        acetate_stage::focus(vm, Some(id));
    }
    ok(vm.core.stage.focus().map(|id| vm.object_for(id)))
}

fn seek(vm: &mut Vm, call: &Call<'_>, search: &FocusSearch) -> Result<Option<InstanceId>> {
    let key = FocusMove::named(&call.string(vm, 0)?);
    vm.spend(vm.core.stage.instance_count())?;
    Ok(key.and_then(|key| acetate_stage::find_focus(vm, key, search)))
}
