//! A type's description as plain objects and arrays.

use super::describe::{self, Kind, Member, Parameter, Tag, Type, flag};
use crate::{Result, Value, Vm};

pub(super) fn describe(vm: &mut Vm, value: Value, flags: u32) -> Result<Value> {
    let Some(described) = describe::describe(vm, value, flags)? else { return Ok(Value::NULL) };
    let properties = [
        ("name", vm.intern(&described.name).into()),
        ("isDynamic", described.is_dynamic.into()),
        ("isFinal", described.is_final.into()),
        ("isStatic", described.is_static.into()),
        ("traits", if flags & flag::TRAITS == 0 { Value::NULL } else { traits(vm, &described, flags) }),
    ];
    Ok(vm.new_object_with(&properties).into())
}

fn list<T>(vm: &mut Vm, items: impl IntoIterator<Item = T>, convert: fn(&mut Vm, T) -> Value) -> Value {
    let values: Vec<Value> = items.into_iter().map(|item| convert(vm, item)).collect();
    vm.new_array(values).into()
}

fn text(vm: &mut Vm, text: impl AsRef<str>) -> Value {
    vm.intern(text.as_ref()).into()
}

/// What was not asked for is `null`, as is a list of members or of parameters that would be empty.
fn traits(vm: &mut Vm, described: &Type, flags: u32) -> Value {
    let asked = |flag: u32, value| if flags & flag == 0 { Value::NULL } else { value };
    let members = |vm: &mut Vm, kind| {
        let members: Vec<_> = described.members.iter().filter(|member| member.kind == kind).collect();
        if members.is_empty() { Value::NULL } else { list(vm, members, member) }
    };
    let constructor = &described.constructor;
    let properties = [
        ("bases", asked(flag::BASES, list(vm, &described.bases, text))),
        ("interfaces", asked(flag::INTERFACES, list(vm, &described.interfaces, text))),
        ("metadata", asked(flag::METADATA, list(vm, &described.metadata, tag))),
        ("constructor", if constructor.is_empty() { Value::NULL } else { list(vm, constructor, parameter) }),
        ("variables", members(vm, Kind::Variable)),
        ("accessors", members(vm, Kind::Accessor)),
        ("methods", members(vm, Kind::Method)),
    ];
    vm.new_object_with(&properties).into()
}

fn member(vm: &mut Vm, member: &Member) -> Value {
    let mut properties = vec![
        ("name", text(vm, &member.name)),
        ("uri", member.uri.as_ref().map(|uri| text(vm, uri)).into()),
        ("metadata", if member.metadata.is_empty() { Value::NULL } else { list(vm, &member.metadata, tag) }),
    ];
    if member.kind == Kind::Method {
        properties.push(("returnType", text(vm, &member.holds)));
        properties.push(("parameters", list(vm, &member.parameters, parameter)));
    } else {
        properties.push(("type", text(vm, &member.holds)));
        properties.push(("access", text(vm, member.access)));
    }
    if member.kind != Kind::Variable {
        properties.push(("declaredBy", text(vm, &member.declared_by)));
    }
    vm.new_object_with(&properties).into()
}

fn parameter(vm: &mut Vm, parameter: &Parameter) -> Value {
    let holds = text(vm, &parameter.holds);
    vm.new_object_with(&[("type", holds), ("optional", parameter.is_optional.into())]).into()
}

fn tag(vm: &mut Vm, tag: &Tag) -> Value {
    let arguments = list(vm, &tag.arguments, |vm, (key, value)| {
        let properties = [("key", text(vm, key)), ("value", text(vm, value))];
        vm.new_object_with(&properties).into()
    });
    let name = text(vm, &tag.name);
    vm.new_object_with(&[("name", name), ("value", arguments)]).into()
}
