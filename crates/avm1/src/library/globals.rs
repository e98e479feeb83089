//! The global functions and constants.

use acetate_script::number::to_i32;
use acetate_script::percent;

use super::{method, nothing};
use crate::function::{Call, Native};
use crate::heap::Obj;
use crate::number;
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let global = vm.global;
    vm.numbered_methods(
        global,
        flags::HIDDEN,
        (100, 0),
        &[
            method("escape", |vm, call| recode(vm, call, escape)),
            method("unescape", |vm, call| recode(vm, call, unescape)),
            method("parseInt", parse_int),
            method("parseFloat", |vm, call| match call.args {
                [] => ok(()),
                _ => ok(number::parse_decimal(&text_argument(vm, call)?).0),
            }),
            method("trace", |vm, call| vm.trace_value(call.arg(0)).map(Value::from)),
        ],
    );
    vm.numbered_methods(
        global,
        flags::HIDDEN,
        (200, 18),
        &[
            method("isNaN", |vm, call| ok(call.number_or(vm, 0, f64::NAN)?.is_nan())),
            method("isFinite", |vm, call| ok(call.number_or(vm, 0, f64::NAN)?.is_finite())),
        ],
    );
    vm.numbered_methods(global, flags::HIDDEN, (1, 0), &[method("ASSetPropFlags", set_flags)]);
    vm.numbered_methods(
        global,
        flags::HIDDEN,
        (4, 0),
        &[method("ASSetNative", set_natives), method("ASSetNativeAccessor", nothing)],
    );
    vm.numbered_methods(global, flags::HIDDEN, (9, 0), &[method("updateAfterEvent", nothing)]);
    vm.methods(global, flags::HIDDEN, &[method("ASnative", numbered), method("ASconstructor", numbered_constructor)]);
    vm.numbered.insert((2, 0), ((|vm, _| ok(vm.context.constructing)) as Native, 0));
    vm.define(global, "NaN", f64::NAN, flags::HIDDEN);
    vm.define(global, "Infinity", f64::INFINITY, flags::HIDDEN);
    // Flash's own start-up script leaves this behind.
    vm.define(global, "o", Value::Null, flags::HIDDEN);
}

fn text_argument(vm: &mut Vm, call: &Call<'_>) -> Result<Str> {
    let text = call.string(vm, 0)?;
    vm.spend(text.len() / 4)?;
    Ok(text)
}

fn recode(vm: &mut Vm, call: &Call<'_>, change: fn(&str, u8) -> String) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = text_argument(vm, call)?;
    vm.reserve(text.len() * 3)?;
    ok(change(&text, vm.version()))
}

/// How a movie of this version turns text into bytes.
pub fn encoding(version: u8) -> &'static encoding_rs::Encoding {
    if version < 6 { encoding_rs::WINDOWS_1252 } else { encoding_rs::UTF_8 }
}

/// Percent-encodes all but letters and digits.
pub fn escape(text: &str, version: u8) -> String {
    percent::encode(&encoding(version).encode(text).0, "")
}

/// Undoes [`escape`], and reads `+` as a space.
pub fn unescape(text: &str, version: u8) -> String {
    let bytes = percent::decode(&encoding(version).encode(text).0);
    encoding(version).decode_without_bom_handling(&bytes).0.into()
}

fn parse_int(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = text_argument(vm, call)?;
    match call.args.get(1).map(|radix| vm.int(radix)).transpose()? {
        Some(..2 | 37..) => ok(f64::NAN),
        radix => ok(number::parse_int(&text, radix.map(|radix| radix as u32))),
    }
}

fn set_flags(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(object) = call.object(0).and_then(|object| vm.rebind(object)).filter(|_| call.args.len() >= 3) else {
        return ok(());
    };
    let set = call.int(vm, 2)? as u16;
    let clear = call.int_or(vm, 3, 0)? as u16;
    let names = if *call.arg(1) == Value::Null { None } else { Some(call.string(vm, 1)?) };
    let change = |property: &mut crate::properties::Property| property.flags = property.flags & !clear | set;
    vm.heap[object].properties.note_attributes();
    match names {
        None => {
            vm.spend(vm.heap[object].properties.capacity())?;
            vm.heap[object].properties.iter_mut().for_each(change);
        }
        Some(names) => {
            vm.spend(names.len())?;
            for name in names.split(',') {
                if let Some(property) = vm.slot_mut(object, name.into()) {
                    change(property);
                }
            }
        }
    }
    ok(())
}

fn numbered_function(vm: &mut Vm, table: i32, index: i32) -> Option<Obj> {
    let &(native, variant) = vm.numbered.get(&(table.try_into().ok()?, index.try_into().ok()?))?;
    Some(vm.new_native(native, variant))
}

fn numbered(vm: &mut Vm, call: &Call<'_>) -> Result {
    let [table, index] = call.numbers(vm)?.map(to_i32);
    ok(numbered_function(vm, table, index).filter(|_| call.args.len() >= 2))
}

fn numbered_constructor(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Value::Object(function) = numbered(vm, call)? else { return ok(()) };
    let prototype = vm.new_object();
    vm.define(prototype, "constructor", function, flags::BUILT_IN);
    vm.define(function, "prototype", prototype, flags::BUILT_IN);
    ok(function)
}

fn set_natives(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(holder) = call.object(0) else { return ok(()) };
    let table = call.int(vm, 1)?;
    let names = call.string(vm, 2)?;
    let first = call.int_or(vm, 3, 0)?;
    vm.spend(names.len())?;
    for (offset, name) in names.split(',').enumerate() {
        let function = numbered_function(vm, table, first.wrapping_add(offset as i32));
        // A digit before a name is the first SWF version that is to see it.
        vm.set(holder, name.trim_start_matches(['6', '7', '8', '9']), function)?;
    }
    ok(())
}
