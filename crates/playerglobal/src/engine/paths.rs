//! The host's way into a movie by paths.
//!
//! A name is looked up as a public property, and failing that as a child's name or as one of
//! ActionScript 2's, such as `_x` and `_parent`. So one host program drives both languages.

use acetate_avm2::{Object, Result, Value, Vm};
use acetate_player::{ClipMethod, HostValue, Member, Origin, Passing, ScriptError, split_path};
use acetate_stage::InstanceId;

use super::host_value::resolve;
use super::{Answer, export, import, run_goto, with_stage};
use crate::{display, system};

/// Leaves a request with its own failure, which is not a script's.
macro_rules! answer {
    ($answer:expr) => {
        match $answer {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        }
    };
}

pub fn find(vm: &mut Vm, start: Origin<'_>, path: &str) -> Result<Answer<InstanceId>> {
    let value = answer!(value_at(vm, start, path)?);
    let found = value.as_object().and_then(|object| display::instance_if_any(vm, object));
    Ok(found.ok_or_else(|| match value.is_null() {
        // A timeline's variable is null on the frames that lack its child.
        true => ScriptError::missing(split_path(path).map_or(path, |(_, name)| name), path),
        false => ScriptError::not_an_instance(path),
    }))
}

pub fn get(vm: &mut Vm, start: Origin<'_>, path: &str, passing: Passing) -> Result<Answer<HostValue>> {
    let value = answer!(value_at(vm, start, path)?);
    export(vm, value, passing).map(Ok)
}

pub fn set(vm: &mut Vm, start: Origin<'_>, path: &str, copy: &HostValue) -> Result<Answer<()>> {
    let (holder, name) = answer!(holder_of(vm, start, path)?);
    let is_declared = vm.has(holder, name)?;
    if let Some((id, alias)) = alias(vm, holder, name).filter(|_| !is_declared) {
        alias.set(&mut vm.core, id, copy);
        return Ok(Ok(()));
    }
    let value = import(vm, copy)?;
    if is_declared || vm.is_dynamic(vm.class_of(holder)) {
        vm.set(holder, name, value)?;
    } else {
        // The host may keep values of its own on any object, as it can under ActionScript 2.
        let key = vm.key(name);
        vm.define_dynamic(holder, key, value);
    }
    Ok(Ok(()))
}

pub fn call(
    vm: &mut Vm,
    start: Origin<'_>,
    path: &str,
    args: &[HostValue],
    passing: Passing,
) -> Result<Answer<HostValue>> {
    let is_root = matches!(start, Origin::Instance(id) if vm.core.stage.main_timeline() == Some(id));
    let callback = system::external_callback(vm, path).filter(|_| is_root);
    let (function, this) = match callback {
        Some(callback) => (callback, Value::NULL),
        None if path.is_empty() => (answer!(value_at(vm, start, path)?), Value::NULL),
        None => {
            let (holder, name) = answer!(holder_of(vm, start, path)?);
            match member(vm, holder, name)? {
                Some(function) => (function, holder.into()),
                None => return call_alias(vm, holder, name, args, path),
            }
        }
    };
    if !vm.is_function(function) {
        return Ok(Err(ScriptError::not_a_function(path)));
    }
    let args = args.iter().map(|arg| import(vm, arg)).collect::<Result<Vec<_>>>()?;
    let result = vm.call(function, this, &args)?;
    export(vm, result, passing).map(Ok)
}

/// A new instance of a class of the main movie's, or of the player's.
pub fn construct(vm: &mut Vm, class: &str, args: &[HostValue]) -> Result<Answer<HostValue>> {
    let domain = crate::loading::main_domain(vm);
    if !vm.has_definition(domain, class) {
        return Ok(Err(ScriptError::missing(class, class)));
    }
    let constructor = vm.definition(domain, class)?;
    let args = args.iter().map(|arg| import(vm, arg)).collect::<Result<Vec<_>>>()?;
    let object = vm.construct(constructor, &args)?;
    export(vm, object, Passing::ByReference).map(Ok)
}

/// A `Sprite` has no `gotoAndStop`, though it may have frames; and nothing has `removeMovieClip`.
fn call_alias(vm: &mut Vm, holder: Object, name: &str, args: &[HostValue], path: &str) -> Result<Answer<HostValue>> {
    let found = display::instance_if_any(vm, holder).zip(ClipMethod::named(name));
    let (id, method) = answer!(found.ok_or_else(|| ScriptError::missing(name, path)));
    if method == ClipMethod::Remove {
        display::remove_child(vm, id)?;
    } else if let Some((frame, plays)) = vm.core.stage.clip(id).and_then(|clip| method.destination(clip, args)) {
        run_goto(vm, id, frame, plays)?;
    }
    Ok(Ok(HostValue::Undefined))
}

/// Puts a new instance of a symbol, of its class if it has one, on top of a container's children.
pub fn attach(vm: &mut Vm, parent: InstanceId, symbol: &str, name: &str) -> Result<Answer<InstanceId>> {
    let definition = vm.core.stage.get(parent).and_then(|parent| parent.definition.movie.find_artwork(symbol));
    let definition = answer!(definition.ok_or_else(|| ScriptError::no_artwork(symbol)));
    let id = vm.core.stage.create_blank_orphan(definition, name);
    let id = answer!(id.ok_or_else(|| vm.core.placing_error()));
    vm.core.stage.show_first_frame(id);
    with_stage(vm, |host| acetate_stage::construct(host, id))?;
    let top = vm.core.stage.child_count(parent);
    display::add_child(vm, parent, top, id)?;
    Ok(Ok(id))
}

fn object_at(vm: &mut Vm, origin: Origin<'_>, path: &str) -> Answer<Object> {
    match origin {
        Origin::Instance(id) => {
            let name = split_path(path).map_or(path, |(_, name)| name);
            display::object_of(vm, id).ok_or_else(|| ScriptError::missing(name, path))
        }
        Origin::Object(reference) => resolve(vm, reference).ok_or_else(ScriptError::foreign_reference),
    }
}

fn value_at(vm: &mut Vm, start: Origin<'_>, path: &str) -> Result<Answer<Value>> {
    if path.is_empty() {
        return Ok(object_at(vm, start, path).map(Value::from));
    }
    let (holder, name) = answer!(holder_of(vm, start, path)?);
    Ok(member(vm, holder, name)?.ok_or_else(|| ScriptError::missing(name, path)))
}

/// The object that all but the last name of `path` lead to, and that name.
fn holder_of<'p>(vm: &mut Vm, start: Origin<'_>, path: &'p str) -> Result<Answer<(Object, &'p str)>> {
    let (names, last) = answer!(split_path(path).ok_or_else(|| ScriptError::unnamed(path)));
    let mut holder = answer!(object_at(vm, start, path));
    for name in names {
        let value = member(vm, holder, name)?.filter(|value| !value.is_nullish());
        let value = answer!(value.ok_or_else(|| ScriptError::missing(name, path)));
        holder = answer!(value.as_object().ok_or_else(|| ScriptError::not_an_object(name, path)));
    }
    Ok(Ok((holder, last)))
}

fn member(vm: &mut Vm, holder: Object, name: &str) -> Result<Option<Value>> {
    let key = vm.key(name);
    let property = match vm.own_dynamic(holder, key) {
        None if vm.has(holder, name)? => Some(vm.get(holder, name)?),
        stored => stored,
    };
    if property.is_some_and(|value| !value.is_nullish()) {
        return Ok(property);
    }
    if let Some((id, alias)) = alias(vm, holder, name)
        && let Some(copy) = alias.get(&mut vm.core, id)
    {
        return import(vm, &copy).map(Some);
    }
    Ok(relative(vm, holder, name).map(Value::from).or(property))
}

fn alias(vm: &Vm, holder: Object, name: &str) -> Option<(InstanceId, Member)> {
    display::instance_if_any(vm, holder).zip(Member::named(name).filter(|_| name.starts_with('_')))
}

fn relative(vm: &Vm, holder: Object, name: &str) -> Option<Object> {
    let id = display::instance_if_any(vm, holder)?;
    display::object_of(vm, vm.core.relative(id, name)?)
}
