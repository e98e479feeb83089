//! `SimpleButton`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};
use acetate_stage::{ButtonSlot, ButtonState, InstanceId};

use super::interactive::{Interactivity, switch};
use super::lifecycle::{announce_addition, announce_removal};
use super::links::{instance, object_of};
use super::movie_clip::MOVIE_CLIP;
use super::remove_child;
use crate::engine::{run_button_frame, with_stage};
use crate::events::emit_bubbling;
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
        // A button's is that of the whole mixer.
        native("get soundTransform(): SoundTransform", media::mixer_transform),
        native("set soundTransform(value: SoundTransform): void", media::set_mixer_transform),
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
    let id = instance(vm, this)?;
    construct_states(vm, id)?;
    for (index, slot) in ButtonSlot::ALL.into_iter().enumerate() {
        if let Some(state) = args.object(index) {
            set_state(vm, this, slot, Some(state))?;
        }
    }
    Ok(Value::UNDEFINED)
}

/// Constructs the states that a button's symbol has, unless that is done. Each shows for as long as that takes.
pub(super) fn construct_states(vm: &mut Vm, id: InstanceId) -> Result<()> {
    if !vm.core.stage.begin_button_states(id) {
        return Ok(());
    }
    let states = ButtonSlot::ALL.map(|slot| Some((slot, vm.core.stage.button(id)?.slot(slot)?)));
    for (slot, state) in states.into_iter().flatten() {
        vm.core.stage.show_button_slot(id, Some(slot));
        for part in vm.core.stage.state_parts(state) {
            with_stage(vm, |host| acetate_stage::construct(host, part))?;
        }
    }
    vm.core.stage.show_button_slot(id, None);
    // The parts of a state of several are put in their sprite only now.
    for (_, state) in states.into_iter().flatten() {
        with_stage(vm, |host| acetate_stage::construct(host, state))?;
        for part in vm.core.stage.state_parts(state).into_iter().filter(|&part| part != state) {
            object_of(vm, part).map_or(Ok(()), |part| emit_bubbling(vm, part, "added"))?;
        }
    }
    vm.core.stage.show_button_slot(id, Some(ButtonSlot::Up));
    let result = states[0].map_or(Ok(()), |(_, up)| announce_state(vm, up));
    vm.core.stage.finish_button_states(id);
    result
}

/// Whether an instance is a button's state or a part of one, of which the button tells in its own time.
pub(super) fn is_state_or_part(vm: &Vm, id: InstanceId) -> bool {
    let stage = &vm.core.stage;
    let holder = stage.ancestry(id).skip(1).find(|&outer| object_of(vm, outer).is_some());
    holder.is_some_and(|holder| stage.button(holder).is_some())
}

/// A state has come to show.
fn announce_state(vm: &mut Vm, state: InstanceId) -> Result<()> {
    announce_addition(vm, state)?;
    let parts = vm.core.stage.state_parts(state);
    let mut objects = parts.into_iter().filter_map(|part| object_of(vm, part)).collect::<Vec<_>>().into_iter();
    if objects.any(|part| vm.is_instance(part, &MOVIE_CLIP)) { run_button_frame(vm) } else { Ok(()) }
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
    let showing = vm.core.stage.button(id).filter(|button| slot == button.state().into());
    let old = showing.map(|button| button.slot(slot)).filter(|&old| old != state);
    if let Some(Some(old)) = old {
        announce_removal(vm, old)?;
    }
    if state == Some(super::stage_instance(vm)) || !vm.core.stage.set_button_slot(id, slot, state) {
        return Err(vm.argument_error(2150, &[]));
    }
    if let Some(state) = state.filter(|_| old.is_some()) {
        announce_state(vm, state)?;
    }
    Ok(Value::UNDEFINED)
}

fn set_enabled(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    vm.state_mut::<Interactivity>(this).enabled = Some(args.bool(0));
    if !args.bool(0) {
        with_stage(vm, |host| acetate_stage::set_button_state(host, id, ButtonState::Up))?;
    }
    Ok(Value::UNDEFINED)
}
