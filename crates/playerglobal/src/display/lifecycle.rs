//! The construction of what timelines place, and the events of coming and going.

use acetate_avm2::{Class, Object, Result, Value, Vm};
use acetate_stage::{Definition, InstanceId};
use acetate_swf::Character;

use super::links::{DisplayState, adopt, object_of, parent_of};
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
    set_under_construction(vm, object, true);
    let constructed = contain(vm, |vm| vm.run_constructor(object, &[]));
    set_under_construction(vm, object, false);
    constructed?;
    set_variable(vm, id, parent_of(vm, id), object.into())?;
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

fn set_under_construction(vm: &mut Vm, object: Object, is_so: bool) {
    if let Some(state) = vm.existing_state_mut::<DisplayState>(object) {
        state.is_under_construction = is_so;
    }
}

/// Whether the player is running an object's constructor.
pub fn is_under_construction(vm: &Vm, object: Object) -> bool {
    vm.state::<DisplayState>(object).is_some_and(|state| state.is_under_construction)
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

/// A timeline has removed a child. The parent's property lets go of it, unless it has come to hold something else.
pub fn forget_placed(vm: &mut Vm, id: InstanceId, parent: InstanceId) -> Result<()> {
    let Some(object) = object_of(vm, id) else { return Ok(vm.core.stage.destroy_orphan(id)) };
    let Some((holder, name)) = variable_for(vm, id, Some(parent)) else { return Ok(()) };
    let held = contain(vm, |vm| if vm.has(holder, &name)? { vm.get(holder, &name) } else { Ok(Value::NULL) })?;
    if held.and_then(Value::as_object) == Some(object) {
        set_variable(vm, id, Some(parent), Value::NULL)?;
    }
    Ok(())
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
