//! `String`.

use acetate_script::{StrBuf, StrView};

use super::array::relative_index;
use super::{Class, method};
use crate::function::Call;
use crate::heap::Kind;
use crate::key::Key;
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// How many units are searched or mapped in the time of one instruction.
const UNITS_PER_INSTRUCTION: usize = 8;
/// About what each part of a split string takes.
const PART_BYTES: usize = 128;

pub fn install(vm: &mut Vm) {
    let class = Class { constructor: vm.realm.string_class, prototype: vm.realm.string };
    vm.adopt("String", class, construct);
    vm.numbered.insert((251, 0), (construct, 0));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (251, 1),
        &[
            method("valueOf", |vm, call| ok(vm.string(&call.receiver)?)),
            method("toString", |vm, call| match (&vm.heap[call.this].kind, &call.receiver) {
                (Kind::String(text), _) | (_, Value::Str(text)) => ok(text.clone()),
                _ => ok(()),
            }),
            method("toUpperCase", |vm, call| change_case(vm, call, |text| text.to_uppercase())),
            method("toLowerCase", |vm, call| change_case(vm, call, |text| text.to_lowercase())),
            method("charAt", |vm, call| ok(unit(vm, call)?.map(|unit| Str::from_units(&[unit])).unwrap_or_default())),
            method("charCodeAt", |vm, call| ok(unit(vm, call)?.map_or(f64::NAN, f64::from))),
            method("concat", |vm, call| {
                let start = vm.string(&call.receiver)?.into();
                call.args.iter().try_fold(start, |text, more| vm.concatenate(&text, more))
            }),
            method("indexOf", index_of),
            method("lastIndexOf", last_index_of),
            method("slice", |vm, call| {
                part(vm, call, |start, end, length| [start, end.unwrap_or(length)].map(|it| relative_index(it, length)))
            }),
            method("substring", |vm, call| {
                part(vm, call, |start, end, length| {
                    let end = end.unwrap_or(length);
                    [start.min(end).max(0), start.max(end).max(0)]
                })
            }),
            method("split", split),
            method("substr", |vm, call| {
                part(vm, call, |start, count, length| {
                    let start = relative_index(start, length);
                    [start, relative_index(start.saturating_add(count.unwrap_or(length)), length)]
                })
            }),
        ],
    );
    vm.numbered_methods(class.constructor, flags::BUILT_IN, (251, 14), &[method("fromCharCode", from_char_code)]);
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = call.args.first().map_or(Ok(Str::default()), |value| vm.string(value))?;
    if call.constructing {
        vm.define(call.this, Key::LENGTH, text.len(), flags::BUILT_IN);
        vm.heap.specialise(call.this, Kind::String(text.clone()));
    }
    ok(text)
}

fn from_char_code(vm: &mut Vm, call: &Call<'_>) -> Result {
    let mut units = Vec::new();
    for code in call.args {
        match (vm.int(code)? as u16).to_be_bytes() {
            [0, 0] => break,
            // SWF 5 has only bytes, and takes a wide code for a double-byte character.
            [high @ 1..=255, low] if vm.version() < 6 => units.extend([high, low].map(u16::from)),
            bytes => units.push(u16::from_be_bytes(bytes)),
        }
    }
    ok(Str::from_units(&units))
}

fn change_case(vm: &mut Vm, call: &Call<'_>, change: fn(StrView<'_>) -> StrBuf) -> Result {
    let text = vm.string(&call.receiver)?;
    vm.reserve(text.len())?;
    vm.spend(text.len() / UNITS_PER_INSTRUCTION)?;
    ok(change(text.view()))
}

fn unit(vm: &mut Vm, call: &Call<'_>) -> Result<Option<u16>> {
    let text = vm.string(&call.receiver)?;
    Ok(usize::try_from(call.int(vm, 0)?).ok().and_then(|index| text.view().unit(index)))
}

fn part(vm: &mut Vm, call: &Call<'_>, range: fn(i32, Option<i32>, i32) -> [i32; 2]) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = vm.string(&call.receiver)?;
    let first = call.int(vm, 0)?;
    let second = call.defined(1).map(|value| vm.int(value)).transpose()?;
    let [start, end] = range(first, second, text.len() as i32);
    let part = text.slice(start as usize..end as usize);
    vm.reserve(part.len())?;
    ok(part)
}

fn index_of(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = vm.string(&call.receiver)?;
    let pattern = call.string(vm, 0)?;
    let start = call.int(vm, 1)?.max(0) as usize;
    let found = text.view().find(pattern.view(), start);
    let searched = found.unwrap_or(text.len()).saturating_sub(start);
    vm.spend((searched + pattern.len()) / UNITS_PER_INSTRUCTION)?;
    found.map_or(ok(-1), ok)
}

fn last_index_of(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = vm.string(&call.receiver)?;
    let pattern = call.string(vm, 0)?;
    let start = call.defined(1).map_or(Ok(i32::MAX), |start| vm.int(start))?;
    let Ok(start) = usize::try_from(start) else { return ok(-1) };
    let found = text.view().rfind(pattern.view(), start);
    let searched = start.min(text.len()) - found.unwrap_or(0);
    vm.spend((searched + pattern.len()) / UNITS_PER_INSTRUCTION)?;
    found.map_or(ok(-1), ok)
}

fn split(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = vm.string(&call.receiver)?;
    let mut separator = call.defined(0).map(|separator| vm.string(separator)).transpose()?;
    let limit = call.defined(1).map_or(Ok(i32::MAX), |limit| vm.int(limit))?.max(0) as usize;
    if vm.version() < 6 {
        // SWF 5 splits at one character, and never between all of them.
        separator = separator.map_or(Some(",".into()), |it| (!it.is_empty()).then(|| it.slice(..1)));
    }
    let Some(separator) = separator else { return ok(vm.new_array([text.into()])) };
    let parts = text.view().split(separator.view()).take(limit);
    vm.spend(text.len() / UNITS_PER_INSTRUCTION)?;
    vm.reserve(text.len() + parts.clone().count() * PART_BYTES)?;
    ok(vm.new_array(parts.map(Value::from)))
}
