//! The methods that `Array` and `Vector` share. They work on anything with a `length` and numbered properties.

use acetate_script::StrBuf;

use crate::{Args, Class, Key, Name, Object, Result, Value, Vm};

pub(super) fn length(vm: &mut Vm, list: Object) -> Result<u32> {
    match (vm.array(list), vm.vector(list)) {
        // A subclass may override `length`.
        (Some(array), _) if vm.class_of(list) == Class::ARRAY => Ok(array.len()),
        (_, Some(vector)) => Ok(vector.items.len() as u32),
        _ => vm.get_property(list.into(), Name::public(vm.keys.length)).and_then(|length| vm.to_uint(length)),
    }
}

pub(super) fn index_name(index: u32) -> Name {
    Name::public(Key::index(index))
}

/// `list[index]`, which is paid for.
#[inline]
pub(super) fn item(vm: &mut Vm, list: Object, index: u32) -> Result<Value> {
    vm.spend(1)?;
    let stored = vm.array(list).and_then(|array| array.get(index));
    let stored = stored.or_else(|| vm.vector(list)?.items.get(index as usize).copied());
    stored.map_or_else(|| vm.get_property(list.into(), index_name(index)), Ok)
}

pub(super) fn items(vm: &mut Vm, list: Object, indices: std::ops::Range<u32>) -> Result<Vec<Value>> {
    vm.check_heap(indices.len().saturating_mul(size_of::<Value>()))?;
    indices.map(|index| item(vm, list, index)).collect()
}

/// A place in a sequence of this length, where a negative one counts from the end.
pub(super) fn wrapped_index(index: f64, length: usize) -> usize {
    if index <= -1.0 { length.saturating_sub(-index as usize) } else { (index as usize).min(length) }
}

/// Like [`wrapped_index`], for an argument of any type.
pub(super) fn place(vm: &mut Vm, index: Value, length: u32) -> Result<u32> {
    Ok(wrapped_index(vm.to_number(index)?, length as usize) as u32)
}

/// An array leaves `null` and `undefined` out, where a vector spells them.
fn join_with(vm: &mut Vm, list: Object, separator: Value, text: fn(&mut Vm, Value) -> Result<Value>) -> Result<Value> {
    let separator = if separator.is_undefined() { vm.intern(",") } else { vm.to_string(separator)? };
    let spells_null = vm.vector(list).is_some();
    let mut joined = StrBuf::new();
    for index in 0..length(vm, list)? {
        let before = joined.len();
        if index > 0 {
            joined.push_view(vm.view(separator));
        }
        let value = item(vm, list, index)?;
        if spells_null || !value.is_nullish() {
            let part = text(vm, value).and_then(|part| vm.to_string(part))?;
            joined.push_view(vm.view(part));
        }
        vm.check_heap(joined.len())?;
        vm.spend_on_bulk(joined.len() - before)?;
    }
    Ok(vm.string(joined))
}

pub(super) fn join(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    join_with(vm, this, args.value(0), |_, value| Ok(value))
}

pub(super) fn to_string(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    join_with(vm, this, Value::UNDEFINED, |_, value| Ok(value))
}

pub(super) fn to_locale_string(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    join_with(vm, this, Value::UNDEFINED, |vm, value| {
        if value.is_nullish() { Ok(value) } else { vm.call_named(value, "toLocaleString", &[]) }
    })
}

fn find(vm: &mut Vm, list: Object, wanted: Value, indices: impl Iterator<Item = u32>) -> Result<Value> {
    let wanted = match vm.vector(list) {
        Some(vector) if vector.element().is_numeric() => vm.coerce(wanted, vector.element())?,
        _ => wanted,
    };
    for index in indices {
        let value = item(vm, list, index)?;
        vm.spend_on_comparison(value, wanted)?;
        if vm.strict_equals(value, wanted) {
            return Ok(index.into());
        }
    }
    Ok(Value::int(-1))
}

pub(super) fn index_of(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let length = length(vm, this)?;
    let start = place(vm, args.value(1), length)?;
    find(vm, this, args.value(0), start..length)
}

pub(super) fn last_index_of(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let length = length(vm, this)?;
    let start = args.number(1).trunc();
    let last = if start < 0.0 { start + f64::from(length) } else { start.max(0.0) };

    find(vm, this, args.value(0), (0..((last + 1.0).max(1.0) as u32).min(length)).rev())
}

/// Calls `callback(item, index, list)` for each item, and `go_on` with the item and the result, until that is false.
fn visit(
    vm: &mut Vm,
    list: Object,
    args: &Args,
    kept: Value,
    mut go_on: impl FnMut(&mut Vm, Value, Value) -> Result<bool>,
) -> Result<bool> {
    let Some(callback) = args.object(0) else { return Ok(true) };
    if vm.bound_receiver(callback.into()).is_some() && !args.value(1).is_nullish() {
        return Err(vm.type_error(1510, &[]));
    }
    for index in 0..length(vm, list)? {
        let value = item(vm, list, index)?;
        let result = vm.call(callback, args.value(1), &[value, index.into(), list.into()])?;
        if !go_on(vm, value, result)? {
            return Ok(false);
        }
        vm.collect_if_due(&[kept])?;
    }
    Ok(true)
}

pub(super) fn for_each(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    visit(vm, this, args, Value::NULL, |_, _, _| Ok(true))?;
    Ok(Value::UNDEFINED)
}

// A test passes only with `true` itself, and not with any value that counts as true.
pub(super) fn every(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    Ok(visit(vm, this, args, Value::NULL, |_, _, result| Ok(result == Value::TRUE))?.into())
}

pub(super) fn some(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    Ok((!visit(vm, this, args, Value::NULL, |_, _, result| Ok(result != Value::TRUE))?).into())
}

pub(super) fn filter(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    gather(vm, this, args, |value, result| (result == Value::TRUE).then_some(value))
}

pub(super) fn map(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    // A vector is made with its full length, which shows when there is no callback.
    if let Some(vector) = vm.vector(this).filter(|_| args.object(0).is_none()) {
        let blanks = vec![Value::NULL; vector.items.len()];
        return Ok(new_like(vm, this, blanks)?.into());
    }
    gather(vm, this, args, |_, result| Some(result))
}

fn gather(vm: &mut Vm, this: Object, args: &Args, choose: fn(Value, Value) -> Option<Value>) -> Result<Value> {
    let gathered = new_like(vm, this, Vec::new())?;
    visit(vm, this, args, gathered.into(), |vm, value, result| {
        if let Some(chosen) = choose(value, result) {
            let end = length(vm, gathered)?;
            vm.behaviour(gathered).set(vm, gathered, index_name(end), chosen)?;
        }
        Ok(true)
    })?;
    Ok(gathered.into())
}

/// A vector of the same type as `list`, if that is one, or else an array.
pub(super) fn new_like(vm: &mut Vm, list: Object, items: Vec<Value>) -> Result<Object> {
    match vm.vector(list) {
        Some(vector) => vm.new_vector(vector.element(), items),
        None => Ok(vm.new_array(items)),
    }
}
