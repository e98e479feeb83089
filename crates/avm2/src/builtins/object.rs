//! `Object` and `Class`.

use crate::{Args, Name, NativeClass, Object, Result, Value, Vm, field, native};

pub(super) static OBJECT: NativeClass = NativeClass::new(
    "dynamic class Object",
    &[
        field("static const length: int = 1"),
        native("new()", |_, _, _| Ok(Value::UNDEFINED)),
        native("class new(...values)", convert),
        native("class call(...values)", convert),
        native("AS3 prototype hasOwnProperty(name = undefined): Boolean", |vm, _, args| {
            let name = Name::public(vm.to_key(args.value(0))?);
            Ok(vm.has_own_property(args.receiver(), name)?.into())
        }),
        native("AS3 prototype isPrototypeOf(value = undefined): Boolean", |vm, _, args| {
            Ok(vm.inherits_from(args.value(0), args.receiver())?.into())
        }),
        native("AS3 prototype propertyIsEnumerable(name = undefined): Boolean", property_is_enumerable),
        native("prototype setPropertyIsEnumerable(name: String, enumerable: Boolean)", set_property_is_enumerable),
        native("prototype toString(): String", to_string),
        native("prototype toLocaleString(): String", to_string),
        native("prototype valueOf()", |_, _, args| Ok(args.receiver())),
    ],
);

pub(super) static CLASS: NativeClass = NativeClass::new(
    "dynamic class Class",
    &[
        field("static const length: int = 1"),
        native("class new(...values)", |vm, _, _| Err(vm.type_error(1115, &["Class$"]))),
        native("get prototype()", |vm, this, _| Ok(vm.as_class(this).map(|class| vm.prototype(class)).into())),
    ],
);

fn convert(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    Ok(if args.value(0).is_nullish() { vm.new_object().into() } else { args.value(0) })
}

fn property_is_enumerable(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let key = vm.to_key(args.value(0))?;
    let Some(object) = args.receiver().as_object() else { return Ok(Value::FALSE) };
    if vm.as_namespace(object.into()).is_some() {
        return Ok(matches!(vm.key_text(key).as_str(), "uri" | "prefix").into());
    }
    Ok(match vm.heap.extra(object).properties.get(key) {
        Some(property) => property.enumerable,
        None => {
            key.as_index().is_some()
                && vm.vector(object).is_none()
                && vm.behaviour(object).has(vm, object, Name::public(key))?
        }
    }
    .into())
}

fn set_property_is_enumerable(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let key = vm.to_key(args.value(0))?;
    let class = vm.class_of(args.receiver());
    if !vm.is_dynamic(class) {
        return Err(vm.property_error(1056, Name::public(key), class));
    }
    // The name came as a string, which a `Dictionary` does not take for its integer key.
    if key.as_index().is_none() || !vm.behaviour(this).takes_object_keys() {
        vm.set_enumerable(this, key, args.bool(1));
    }
    Ok(Value::UNDEFINED)
}

fn to_string(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let text = match vm.as_class(args.receiver()) {
        Some(class) => format!("[class {}]", vm.local_class_name(class)),
        None if vm.is_function(args.receiver()) => format!("[object Function-{}]", vm.function_number(this)),
        None => format!("[object {}]", vm.local_class_name(vm.class_of(args.receiver()))),
    };
    Ok(vm.string(text))
}
