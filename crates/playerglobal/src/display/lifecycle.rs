//! The construction of what timelines place, and the events of coming and going.

use acetate_avm2::{Class, Error, Object, Result, Value, Vm};
use acetate_stage::{Definition, InstanceId};
use acetate_swf::Character;

use super::button;
use super::links::{adopt, object_of, parent_of};
use super::sprite::SPRITE;
use super::{DISPLAY_OBJECT, stage_instance};
use crate::engine::{contain, with_stage};
use crate::events::{emit, emit_bubbling};
use crate::{loading, symbols};

/// Gives an instance that a timeline or a loader has placed its object, and announces it.
pub fn construct_placed(vm: &mut Vm, id: InstanceId) -> Result<()> {
    let Some(definition) = vm.core.stage.get(id).map(|instance| instance.definition.clone()) else { return Ok(()) };
    let class = class_for(vm, id, &definition)?;
    let object = adopt(vm, class, id)?;
    loading::claim_root(vm, id, object);
    // Making a button's states may run its parent's frame script, which finds it there.
    let is_named_early = vm.core.stage.button(id).is_some();
    if is_named_early {
        set_variable(vm, id, parent_of(vm, id), object.into())?;
    }
    button::construct_states(vm, id)?;
    contain(vm, |vm| vm.run_constructor(object, &[]))?;
    if !is_named_early {
        set_variable(vm, id, parent_of(vm, id), object.into())?;
    }
    if button::is_state_or_part(vm, id) {
        return Ok(());
    }
    if parent_of(vm, id).is_some() {
        emit_bubbling(vm, object, "added")?;
    }
    // Its children have each heard that already, as they were constructed.
    if vm.core.stage.is_on_stage(id) {
        emit(vm, object, "addedToStage")?;
    }
    Ok(())
}

fn class_for(vm: &mut Vm, id: InstanceId, definition: &Definition) -> Result<Class> {
    let required = if definition.is_root() { &SPRITE } else { &DISPLAY_OBJECT };
    let required = vm.class(required);
    match symbols::class_for(vm, definition) {
        Some(class) if vm.is_subtype(class, required) => return Ok(class),
        // A bitmap's class is most often that of its BitmapData.
        Some(class) if !matches!(definition.character, Character::Picture(_)) => {
            let number = if definition.is_root() { 2023 } else { 2022 };
            let name = format!("{}$", vm.class_name(class));
            contain(vm, |vm| Err::<(), _>(vm.type_error(number, &[&name])))?;
        }
        _ => {}
    }
    let is_button_state = vm.core.stage.parent(id).is_some_and(|parent| vm.core.stage.button(parent).is_some());
    let name = match definition.character {
        Character::Sprite(_) if is_button_state && definition.id == 0 => "flash.display.Sprite",
        Character::Sprite(_) => "flash.display.MovieClip",
        Character::Button(_) => "flash.display.SimpleButton",
        Character::Morph(_) => "flash.display.MorphShape",
        Character::Picture(_) => "flash.display.Bitmap",
        Character::StaticText(_) => "flash.text.StaticText",
        Character::EditText(_) => "flash.text.TextField",
        Character::Video(_) => "flash.media.Video",
        _ => "flash.display.Shape",
    };
    Ok(vm.native_class(name).unwrap_or(required))
}

/// A child that its timeline has named is a property of its parent.
fn set_variable(vm: &mut Vm, id: InstanceId, parent: Option<InstanceId>, value: Value) -> Result<()> {
    let Some((parent, name)) = variable_for(vm, id, parent) else { return Ok(()) };
    contain(vm, |vm| vm.set(parent, &name, value)).map(drop)
}

fn variable_for(vm: &Vm, id: InstanceId, parent: Option<InstanceId>) -> Option<(Object, String)> {
    let stage = &vm.core.stage;
    stage.get(id).filter(|instance| instance.is_named_by_timeline())?;
    Some((object_of(vm, parent?)?, stage.node(id)?.name.clone()))
}

/// A timeline has removed a child, which plays no more. The parent's property is cleared, whatever it has come to hold.
pub fn forget_placed(vm: &mut Vm, id: InstanceId, parent: InstanceId) -> Result<()> {
    if object_of(vm, id).is_none() {
        vm.core.stage.destroy_orphan(id);
        return Ok(());
    }
    let Some((holder, name)) = variable_for(vm, id, Some(parent)) else { return Ok(()) };
    match vm.get(holder, &name) {
        Ok(held) if !held.is_nullish() => set_variable(vm, id, Some(parent), Value::NULL),
        Ok(_) | Err(Error::Thrown(_)) => Ok(()),
        Err(halt) => Err(halt),
    }
}

/// A script has put an instance in a container.
pub(super) fn announce_addition(vm: &mut Vm, id: InstanceId) -> Result<()> {
    let Some(object) = object_of(vm, id) else { return Ok(()) };
    emit_bubbling(vm, object, "added")?;
    if vm.core.stage.is_on_stage(id) {
        announce_to_subtree(vm, id, "addedToStage")?;
    }
    Ok(())
}

/// An instance is about to leave its container.
pub fn announce_removal(vm: &mut Vm, id: InstanceId) -> Result<()> {
    let Some(object) = object_of(vm, id) else { return Ok(()) };
    emit_bubbling(vm, object, "removed")?;
    if vm.core.stage.containers(id).last() != Some(stage_instance(vm)) {
        return Ok(());
    }
    announce_to_subtree(vm, id, "removedFromStage")?;
    let stage = &vm.core.stage;
    if stage.focus().is_some_and(|focus| stage.containers(focus).any(|around| around == id)) {
        with_stage(vm, |host| acetate_stage::set_focus(host, None))?;
    }
    Ok(())
}

/// Parents hear before their children.
fn announce_to_subtree(vm: &mut Vm, id: InstanceId, kind: &str) -> Result<()> {
    let Some(object) = object_of(vm, id) else { return Ok(()) };
    vm.core.budget.charge(1);
    emit(vm, object, kind)?;
    for child in vm.core.stage.children(id).collect::<Vec<_>>() {
        if vm.core.stage.parent(child) == Some(id) {
            vm.nested(|vm| announce_to_subtree(vm, child, kind))?;
        }
    }
    Ok(())
}
