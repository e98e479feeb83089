//! `FocusManager`: a focus for each controller, and scripts that move it.

use acetate_avm2::{Args, NativeClass, Result, Value, Vm, native};
use acetate_stage::{FocusMove, FocusSearch, InstanceId};

use super::{as_controller, instance_in, movie_switch, subject};
use crate::engine::with_stage;
use crate::{display, input};

pub static FOCUS_MANAGER: NativeClass = NativeClass::new(
    "final class scaleform.gfx.FocusManager",
    &[
        movie_switch!(get "alwaysEnableArrowKeys", always_enables_arrow_keys),
        movie_switch!(set "alwaysEnableArrowKeys", always_enables_arrow_keys),
        movie_switch!(get "disableFocusKeys", disables_focus_keys),
        movie_switch!(set "disableFocusKeys", disables_focus_keys),
        native("static get numFocusGroups(): uint", |vm, _, _| Ok(vm.core.stage.focus_group_count().into())),
        native("static getFocus(controllerIdx: uint = 0): InteractiveObject", |vm, _, args| {
            Ok(object(vm, vm.core.stage.focus_of(number(args, 0))))
        }),
        native("static setFocus(object: InteractiveObject, controllerIdx: uint = 0): void", |vm, _, args| {
            as_controller(vm, args.uint(1), |vm| input::set_focus(vm, subject(vm, args)).map(Value::from))
        }),
        native(
            "static findFocus(keyToSimulate: String, parentMovie: DisplayObjectContainer = null, loop: Boolean = false, \
             startFromMovie: InteractiveObject = null, includeFocusEnabledChars: Boolean = false, \
             controllerIdx: uint = 0): InteractiveObject",
            |vm, _, args| {
                let search = FocusSearch {
                    within: instance_in(vm, args.object(1)),
                    wraps: args.bool(2),
                    from: instance_in(vm, args.object(3)),
                    ..FocusSearch::in_sight()
                };
                as_controller(vm, args.uint(5), |vm| seek(vm, args, &search).map(|found| object(vm, found)))
            },
        ),
        native(
            "static moveFocus(keyToSimulate: String, startFromMovie: InteractiveObject = null, \
             includeFocusEnabledChars: Boolean = false, controllerIdx: uint = 0): InteractiveObject",
            |vm, _, args| {
                let search = FocusSearch { from: instance_in(vm, args.object(1)), ..FocusSearch::in_sight() };
                as_controller(vm, args.uint(3), |vm| {
                    if let Some(id) = seek(vm, args, &search)? {
                        input::lead_focus_to(vm, Some(id))?;
                    }
                    Ok(object(vm, vm.core.stage.focus()))
                })
            },
        ),
        native("static getControllerFocusGroup(controllerIdx: uint): uint", |vm, _, args| {
            Ok(vm.core.stage.focus_group(number(args, 0)).into())
        }),
        native("static setControllerFocusGroup(controllerIdx: uint, focusGroupIdx: uint): Boolean", |vm, _, args| {
            Ok(vm.core.stage.set_focus_group(number(args, 0), number(args, 1)).into())
        }),
        native("static getControllerMaskByFocusGroup(focusGroupIdx: uint): uint", |vm, _, args| {
            Ok(vm.core.stage.controllers_in(number(args, 0)).into())
        }),
        native("static getFocusGroupMask(object: InteractiveObject): uint", |vm, _, args| {
            Ok(subject(vm, args).map_or(0, |id| !vm.core.stage.extensions_of(id).barred_focus_groups).into())
        }),
        native("static setFocusGroupMask(object: InteractiveObject, mask: uint): void", |vm, _, args| {
            if let Some(id) = subject(vm, args) {
                vm.core.stage.change_extensions(id, |extensions| extensions.barred_focus_groups = !args.uint(1) as u16);
            }
            Ok(Value::UNDEFINED)
        }),
        native("static getModalClip(controllerIdx: uint = 0): Sprite", |vm, _, args| {
            as_controller(vm, args.uint(0), |vm| Ok(object(vm, vm.core.stage.modal_clip())))
        }),
        native("static setModalClip(clip: Sprite, controllerIdx: uint = 0): void", |vm, _, args| {
            as_controller(vm, args.uint(1), |vm| {
                vm.core.stage.set_modal_clip(subject(vm, args));
                Ok(Value::UNDEFINED)
            })
        }),
    ],
);

/// The number of a controller or a group. One that cannot be is past the last.
fn number(args: &Args, index: usize) -> u8 {
    u8::try_from(args.uint(index)).unwrap_or(u8::MAX)
}

fn object(vm: &Vm, id: Option<InstanceId>) -> Value {
    id.and_then(|id| display::object_of(vm, id)).into()
}

fn seek(vm: &mut Vm, args: &Args, search: &FocusSearch) -> Result<Option<InstanceId>> {
    let Some(key) = args.string(0).and_then(|name| FocusMove::named(&vm.text(name))) else { return Ok(None) };
    vm.spend(vm.core.stage.instance_count())?;
    with_stage(vm, |host| acetate_stage::find_focus(host, key, search))
}
