//! `SimpleButton`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};
use acetate_stage::{ButtonSlot, ButtonState};

use super::interactive::{Interactivity, switch};
use super::links::{instance, object_of};
use super::{remove_child, sprite};
use crate::engine::with_stage;
use crate::media;

pub static SIMPLE_BUTTON: NativeClass = NativeClass::new(
    "class flash.display.SimpleButton extends InteractiveObject",
    &[
        native(
            "new(upState: DisplayObject = null, overState: DisplayObject = null, downState: DisplayObject = null, \
             hitTestState: DisplayObject = null)",
            construct,
        ),
        native("get upState(): DisplayObject", |vm, this, _| state(vm, this, ButtonSlot::Up)),
        native("get overState(): DisplayObject", |vm, this, _| state(vm, this, ButtonSlot::Over)),
        native("get downState(): DisplayObject", |vm, this, _| state(vm, this, ButtonSlot::Down)),
        native("get hitTestState(): DisplayObject", |vm, this, _| state(vm, this, ButtonSlot::HitTest)),
        native("set upState(value: DisplayObject): void", |vm, this, args| {
            set_state(vm, this, ButtonSlot::Up, args.object(0))
        }),
        native("set overState(value: DisplayObject): void", |vm, this, args| {
            set_state(vm, this, ButtonSlot::Over, args.object(0))
        }),
        native("set downState(value: DisplayObject): void", |vm, this, args| {
            set_state(vm, this, ButtonSlot::Down, args.object(0))
        }),
        native("set hitTestState(value: DisplayObject): void", |vm, this, args| {
            set_state(vm, this, ButtonSlot::HitTest, args.object(0))
        }),
        media::GET_SOUND_TRANSFORM,
        media::SET_SOUND_TRANSFORM,
        switch!(get "enabled", enabled, true),
        native("set enabled(value: Boolean): void", set_enabled),
        switch!(get "useHandCursor", hand_cursor, true),
        switch!(set "useHandCursor", hand_cursor),
        native("get trackAsMenu(): Boolean", |vm, this, _| {
            let id = instance(vm, this)?;
            let by_definition = vm.core.stage.button(id).is_some_and(|button| button.definition().track_as_menu);
            Ok(vm.state_mut::<Interactivity>(this).tracks_as_menu.unwrap_or(by_definition).into())
        }),
        switch!(set "trackAsMenu", tracks_as_menu),
    ],
);

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    sprite::construct_children(vm, this, args)?;
    for (index, slot) in ButtonSlot::ALL.into_iter().enumerate() {
        if let Some(state) = args.object(index) {
            set_state(vm, this, slot, Some(state))?;
        }
    }
    Ok(Value::UNDEFINED)
}

fn state(vm: &mut Vm, this: Object, slot: ButtonSlot) -> Result<Value> {
    let id = instance(vm, this)?;
    Ok(vm.core.stage.button(id).and_then(|button| object_of(vm, button.slot(slot)?)).into())
}

fn set_state(vm: &mut Vm, this: Object, slot: ButtonSlot, state: Option<Object>) -> Result<Value> {
    let id = instance(vm, this)?;
    let state = state.map(|state| instance(vm, state)).transpose()?;
    if let Some(state) = state {
        remove_child(vm, state)?;
    }
    match state != Some(super::stage_instance(vm)) && vm.core.stage.set_button_slot(id, slot, state) {
        true => Ok(Value::UNDEFINED),
        false => Err(vm.argument_error(2150, &[])),
    }
}

fn set_enabled(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    vm.state_mut::<Interactivity>(this).enabled = Some(args.bool(0));
    if !args.bool(0) {
        with_stage(vm, |host| acetate_stage::set_button_state(host, id, ButtonState::Up))?;
    }
    Ok(Value::UNDEFINED)
}
