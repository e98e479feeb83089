//! `Number`, `int`, `uint` and `Boolean`.

use std::ops::RangeInclusive;

use crate::{Args, Class, Member, NativeClass, Object, Result, Value, Vm, field, native, number};

pub(super) static NUMBER: NativeClass = NativeClass::new(
    "final class Number",
    &[
        field("static const MAX_VALUE: Number = 1.7976931348623157e308"),
        field("static const MIN_VALUE: Number = 5e-324"),
        field("static const NaN: Number = NaN"),
        field("static const NEGATIVE_INFINITY: Number = -Infinity"),
        field("static const POSITIVE_INFINITY: Number = Infinity"),
        native("class new(value: Number = 0)", first),
        native("class call(value: Number = 0)", first),
    ],
)
.and(METHODS)
.since(16, super::math::MEMBERS);

pub(super) static INT: NativeClass = NativeClass::new(
    "final class int",
    &[
        field("static const MAX_VALUE: int = 2147483647"),
        field("static const MIN_VALUE: int = -2147483648"),
        native("class new(value: int = 0)", first),
        native("class call(value: int = 0)", first),
    ],
)
.and(METHODS);

pub(super) static UINT: NativeClass = NativeClass::new(
    "final class uint",
    &[
        field("static const MAX_VALUE: uint = 4294967295"),
        field("static const MIN_VALUE: uint = 0"),
        native("class new(value: uint = 0)", first),
        native("class call(value: uint = 0)", first),
    ],
)
.and(METHODS);

const METHODS: &[Member] = &[
    field("static const length: int = 1"),
    native("AS3 prototype toString(radix = 10): String", to_string),
    native("prototype toLocaleString(radix = 10): String", to_string),
    native("AS3 prototype valueOf()", |vm, _, args| Ok(this_number(vm, args, "valueOf")?.into())),
    native("AS3 prototype toFixed(digits = 0): String", |vm, _, args| {
        let format = if vm.swf_version() < 15 { number::to_fixed_in_old_movie } else { number::to_fixed };
        with_digits(vm, args, 0..=20, format)
    }),
    native("AS3 prototype toExponential(digits = 0): String", |vm, _, args| {
        with_digits(vm, args, 0..=20, number::to_exponential)
    }),
    native("AS3 prototype toPrecision(digits = undefined): String", |vm, _, args| match args.value(0) {
        Value::UNDEFINED => Ok(vm.to_number(args.receiver())?.into()),
        _ => with_digits(vm, args, 1..=21, number::to_precision),
    }),
];

pub(super) static BOOLEAN: NativeClass = NativeClass::new(
    "final class Boolean",
    &[
        field("static const length: int = 1"),
        native("class new(value: Boolean = false)", first),
        native("class call(value: Boolean = false)", first),
        native("AS3 prototype toString(): String", |vm, _, args| this_boolean(vm, args, "toString")),
        native("AS3 prototype valueOf(): Boolean", |vm, _, args| this_boolean(vm, args, "valueOf")),
    ],
);

fn first(_: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    Ok(args.value(0))
}

/// `this`, for a method of a primitive class. The prototype stands for the class's blank value.
pub(super) fn this_primitive(vm: &mut Vm, args: &Args, classes: &[Class], blank: Value, method: &str) -> Result<Value> {
    let receiver = args.receiver();
    if vm.is_type(receiver, classes[0]) {
        return Ok(receiver);
    }
    if classes.iter().any(|&class| receiver == vm.prototype(class).into()) {
        return Ok(blank);
    }
    Err(vm.type_error(1004, &[&format!("{}.prototype.{method}", vm.local_class_name(classes[0]))]))
}

fn this_boolean(vm: &mut Vm, args: &Args, method: &str) -> Result<Value> {
    this_primitive(vm, args, &[Class::BOOLEAN], Value::FALSE, method)
}

fn this_number(vm: &mut Vm, args: &Args, method: &str) -> Result<f64> {
    let value = this_primitive(vm, args, &[Class::NUMBER, Class::INT, Class::UINT], Value::int(0), method)?;
    vm.to_number(value)
}

fn to_string(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let value = this_number(vm, args, "toString")?;
    let radix = if args.value(0).is_undefined() { 10 } else { vm.to_int(args.value(0))? };
    match radix {
        10 => Ok(vm.string(number::format(value))),
        2..=36 => Ok(vm.string(number::to_radix(value, radix as u32))),
        _ => Err(vm.range_error(1003, &[&radix.to_string()])),
    }
}

fn with_digits(vm: &mut Vm, args: &Args, range: RangeInclusive<i32>, format: fn(f64, i32) -> String) -> Result<Value> {
    /// Exact decimal digits take this many instructions' time.
    const PRICE: usize = 20;
    vm.spend(PRICE)?;
    let value = vm.to_number(args.receiver())?;
    let digits = vm.to_int(args.value(0))?;
    if !range.contains(&digits) {
        return Err(vm.range_error(1002, &[]));
    }
    Ok(vm.string(format(value, digits)))
}
