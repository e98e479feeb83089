//! `String`.

use super::Class;
use super::array::relative_index;
use crate::function::Call;
use crate::heap::Kind;
use crate::properties::flags;
use crate::string::{Key, Str};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let class = Class { constructor: vm.realm.string_class, prototype: vm.realm.string };
    vm.adopt("String", class, construct);
    vm.numbered.insert((251, 0), (construct, 0));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (251, 1),
        &[
            ("valueOf", |vm, call| ok(vm.string(&call.receiver)?)),
            ("toString", |vm, call| match (&vm.heap[call.this].kind, &call.receiver) {
                (Kind::String(text), _) | (_, Value::Str(text)) => ok(text.clone()),
                _ => ok(()),
            }),
            ("toUpperCase", |vm, call| change_case(vm, call, char::to_uppercase)),
            ("toLowerCase", |vm, call| change_case(vm, call, char::to_lowercase)),
            ("charAt", |vm, call| ok(unit(vm, call)?.map(|unit| Str::from_units(&[unit])).unwrap_or_default())),
            ("charCodeAt", |vm, call| ok(unit(vm, call)?.map_or(f64::NAN, f64::from))),
            ("concat", |vm, call| {
                let start = vm.string(&call.receiver)?.into();
                call.args.iter().try_fold(start, |text, more| vm.concatenate(&text, more))
            }),
            ("indexOf", index_of),
            ("lastIndexOf", last_index_of),
            ("slice", |vm, call| {
                part(vm, call, |start, end, length| [start, end.unwrap_or(length)].map(|it| relative_index(it, length)))
            }),
            ("substring", |vm, call| {
                part(vm, call, |start, end, length| {
                    let end = end.unwrap_or(length);
                    [start.min(end).max(0), start.max(end).max(0)]
                })
            }),
            ("split", split),
            ("substr", |vm, call| {
                part(vm, call, |start, count, length| {
                    let start = relative_index(start, length);
                    [start, relative_index(start.saturating_add(count.unwrap_or(length)), length)]
                })
            }),
        ],
    );
    vm.numbered_methods(class.constructor, flags::BUILT_IN, (251, 14), &[("fromCharCode", from_char_code)]);
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = call.args.first().map_or(Ok(Str::default()), |value| vm.string(value))?;
    if call.constructing {
        vm.define(call.this, Key::LENGTH, text.length(), flags::BUILT_IN);
        vm.heap.specialise(call.this, Kind::String(text.clone()));
    }
    ok(text)
}

fn from_char_code(vm: &mut Vm, call: &Call<'_>) -> Result {
    let mut units = Vec::new();
    for code in call.args {
        match (vm.int(code)? as u16).to_be_bytes() {
            [0, 0] => break,
            [high @ 1..=255, low] if vm.version() < 6 => units.extend([high, low].map(u16::from)),
            bytes => units.push(u16::from_be_bytes(bytes)),
        }
    }
    ok(Str::from_units(&units))
}

fn change_case<I: ExactSizeIterator<Item = char>>(vm: &mut Vm, call: &Call<'_>, change: fn(char) -> I) -> Result {
    let text = vm.string(&call.receiver)?;
    vm.reserve(text.len())?;
    vm.spend(text.len() / 2)?;
    // Flash maps one character to one.
    ok(text
        .chars()
        .map(|c| Some(change(c)).filter(|it| it.len() == 1).and_then(|mut it| it.next()).unwrap_or(c))
        .collect::<String>())
}

fn unit(vm: &mut Vm, call: &Call<'_>) -> Result<Option<u16>> {
    let text = vm.string(&call.receiver)?;
    Ok(usize::try_from(call.int(vm, 0)?).ok().and_then(|index| text.unit(index)))
}

fn part(vm: &mut Vm, call: &Call<'_>, range: fn(i32, Option<i32>, i32) -> [i32; 2]) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let text = vm.string(&call.receiver)?;
    let (first, second) = (call.int(vm, 0)?, call.defined(1).map(|value| vm.int(value)).transpose()?);
    let [start, end] = range(first, second, text.length() as i32);
    let part = text.slice(start as usize, end as usize);
    vm.reserve(part.len())?;
    ok(part)
}

/// The first of `starts` at which `pattern` stands in `text`, or -1.
fn search(vm: &mut Vm, text: &Str, pattern: &Str, starts: impl Iterator<Item = usize>) -> Result {
    let (text, pattern) = (text.units(), pattern.units());
    for start in starts {
        vm.spend(usize::from(start % 8 == 0) + pattern.len() / 128)?;
        if text[start..].starts_with(pattern) {
            return ok(start);
        }
    }
    ok(-1)
}

fn index_of(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let (text, pattern) = (vm.string(&call.receiver)?, call.string(vm, 0)?);
    let start = call.int(vm, 1)?.max(0) as usize;
    search(vm, &text, &pattern, start..text.length() + 1)
}

fn last_index_of(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let (text, pattern) = (vm.string(&call.receiver)?, call.string(vm, 0)?);
    let Ok(start) = usize::try_from(call.defined(1).map_or(Ok(i32::MAX), |start| vm.int(start))?) else {
        return ok(-1);
    };
    search(vm, &text, &pattern, (0..=start.min(text.length())).rev())
}

fn split(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = vm.string(&call.receiver)?;
    let mut separator = call.defined(0).map(|separator| vm.string(separator)).transpose()?;
    let limit = call.defined(1).map_or(Ok(i32::MAX), |limit| vm.int(limit))?.max(0) as usize;
    if vm.version() < 6 {
        // SWF 5 splits at one character, and never between all of them.
        separator = separator.map_or(Some(",".into()), |it| (!it.is_empty()).then(|| it.slice(0, 1)));
    }
    let count = separator.as_ref().map_or(0, |separator| text.matches(&**separator).take(limit).count());
    vm.reserve(text.len() + count * 128)?;
    let parts: Vec<Value> = match separator.as_deref() {
        None => vec![text.into()],
        Some("") => text.units().chunks(1).take(limit).map(|unit| Str::from_units(unit).into()).collect(),
        Some(separator) => text.split(separator).take(limit).map(Value::from).collect(),
    };
    ok(vm.new_array(parts))
}
