//! `Array`.

use super::list::{self, index_name};
use super::sort;
use crate::heap::Data;
use crate::{Args, Array, Class, Exotic, Name, NativeClass, Object, Result, Value, Vm, field, native};

pub(super) static ARRAY: NativeClass = NativeClass::new(
    "dynamic class Array",
    &[
        field("static const length: int = 1"),
        native("new(...values)", construct),
        native("class call(...values)", |vm, class, args| vm.construct(class, args.all())),
        native("get length(): uint", |vm, this, _| Ok(vm.array(this).map_or(0, Array::len).into())),
        native("set length(length: uint): void", |vm, this, args| {
            edit(vm, this, |array| array.set_len(args.uint(0)));
            Ok(Value::UNDEFINED)
        }),
        field("static const CASEINSENSITIVE: uint = 1"),
        field("static const DESCENDING: uint = 2"),
        field("static const UNIQUESORT: uint = 4"),
        field("static const RETURNINDEXEDARRAY: uint = 8"),
        field("static const NUMERIC: uint = 16"),
        native("prototype toString(): String", list::to_string),
        native("prototype toLocaleString(): String", list::to_locale_string),
        native("AS3 prototype join(separator = undefined): String", list::join),
        native("AS3 prototype every(callback: Function, receiver = null): Boolean", list::every),
        native("AS3 prototype some(callback: Function, receiver = null): Boolean", list::some),
        native("AS3 prototype forEach(callback: Function, receiver = null): void", list::for_each),
        native("AS3 prototype filter(callback: Function, receiver = null): Array", list::filter),
        native("AS3 prototype map(callback: Function, receiver = null): Array", list::map),
        native("AS3 prototype indexOf(wanted, start: int = 0): int", list::index_of),
        native("AS3 prototype lastIndexOf(wanted, start: int = 0x7fffffff): int", list::last_index_of),
        native("AS3 prototype sort(...how)", sort::sort),
        native("AS3 prototype sortOn(names, options = 0, ...rest)", sort::sort_on),
        native("AS3 prototype concat(...values): Array", concat),
        native("AS3 prototype push(...values): uint", push),
        native("AS3 prototype pop()", |vm, this, _| {
            edit(vm, this, Array::pop_dense).map_or_else(|| remove_at(vm, this, Value::int(-1)), Ok)
        }),
        native("AS3 prototype shift()", |vm, this, _| {
            edit(vm, this, Array::shift_dense).map_or_else(|| remove_at(vm, this, Value::int(0)), Ok)
        }),
        native("AS3 prototype unshift(...values): uint", |vm, this, args| {
            replace(vm, this, 0, 0, args.all()).map(Value::from)
        }),
        native("AS3 prototype reverse()", reverse),
        native("AS3 prototype slice(start = 0, end = 0xffffffff): Array", slice),
        native("AS3 prototype splice(...values)", splice),
        native("AS3 insertAt(index: int, value): void", |vm, this, args| {
            let length = list::length(vm, this)?;
            let index = list::place(vm, args.value(0), length)?;
            replace(vm, this, index, 0, &[args.value(1)]).map(Value::from)
        }),
        native("AS3 removeAt(index: int)", |vm, this, args| remove_at(vm, this, args.value(0))),
    ],
)
.on_allocate(|vm, object| {
    vm.heap.extra_mut(object).data = Data::Array(Array::EMPTY);
    Ok(())
})
.exotic(&Elements);

fn edit<T: Default>(vm: &mut Vm, this: Object, change: impl FnOnce(&mut Array) -> T) -> T {
    let Some(array) = vm.array_mut(this) else { return T::default() };
    let before = array.heap_bytes();
    let result = change(array);
    vm.heap.debt += array.heap_bytes().saturating_sub(before);
    result
}

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    match *args.all() {
        [length] if let Some(number) = length.as_number() => {
            if f64::from(args.uint(0)) != number {
                return Err(vm.range_error(1005, &[&crate::number::format(number)]));
            }
            edit(vm, this, |array| array.set_len(args.uint(0)));
        }
        _ => edit(vm, this, |array| *array = args.all().to_vec().into()),
    }
    Ok(Value::UNDEFINED)
}

fn set_length(vm: &mut Vm, this: Object, length: Value) -> Result<()> {
    vm.set_property(this.into(), Name::public(vm.keys.length), length)
}

/// Whether `this` keeps its elements as an array does. The prototype's functions work on other objects too.
fn is_array(vm: &Vm, this: Object) -> bool {
    vm.array(this).is_some() && vm.is_dynamic(vm.class_of(this))
}

/// Replaces `count` elements from `start`, and returns the new length.
fn replace(vm: &mut Vm, this: Object, start: u32, count: u32, items: &[Value]) -> Result<u32> {
    let length = list::length(vm, this)?;
    let start = start.min(length);
    let count = count.min(length - start);
    let new_length = (length - count).saturating_add(items.len() as u32);
    if is_array(vm, this) && vm.array(this).is_some_and(|array| array.len() == length) {
        let work = edit(vm, this, |array| array.splice(start, count, items));
        vm.spend_on_bulk(work)?;
        return Ok(new_length);
    }
    let after = list::items(vm, this, start + count..length)?;
    for (index, &value) in (start..new_length).zip(items.iter().chain(&after)) {
        vm.set_property(this.into(), index_name(index), value)?;
    }
    for index in new_length..length {
        vm.delete_property(this.into(), index_name(index))?;
    }
    set_length(vm, this, new_length.into())?;
    Ok(new_length)
}

fn push(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if !is_array(vm, this) {
        return replace(vm, this, u32::MAX, 0, args.all()).map(Value::from);
    }
    Ok(edit(vm, this, |array| {
        for &value in args.all() {
            array.push(value);
        }
        array.len().into()
    }))
}

fn remove_at(vm: &mut Vm, this: Object, index: Value) -> Result<Value> {
    let length = list::length(vm, this)?;
    let index = list::place(vm, index, length)?;
    let removed = if index < length { list::item(vm, this, index)? } else { Value::UNDEFINED };
    replace(vm, this, index, 1, &[])?;
    Ok(removed)
}

/// Appends a part of a list to `joined`. An array's holes stay holes, unless a prototype fills them.
fn append(vm: &mut Vm, joined: &mut Array, source: Object, part: std::ops::Range<u32>) -> Result<()> {
    /// Holes past this many are not looked up, so that a long, sparse array costs only what it holds.
    const MOST_HOLES_READ: u32 = 1 << 12;
    let offset = joined.len();
    let mut index = part.start;
    let mut holes = 0;
    while index < part.end {
        let stored = vm.array(source).map(|array| array.get(index));
        if stored != Some(None) || vm.has_property(source.into(), index_name(index))? {
            joined.set(offset.saturating_add(index - part.start).min(u32::MAX - 1), list::item(vm, source, index)?);
            vm.check_heap(joined.heap_bytes())?;
        } else {
            holes += 1;
        }
        index += 1;
        if holes > MOST_HOLES_READ
            && let Some(array) = vm.array(source)
        {
            index = array.next_index(index).unwrap_or(part.end);
        }
    }
    joined.set_len(offset.saturating_add(part.len() as u32));
    vm.spend(holes as usize)
}

fn copy(vm: &mut Vm, source: Object, part: std::ops::Range<u32>) -> Result<Value> {
    let mut copy = Array::EMPTY;
    append(vm, &mut copy, source, part)?;
    Ok(vm.new_array(copy).into())
}

fn concat(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let mut joined = Array::EMPTY;
    let length = list::length(vm, this)?;
    append(vm, &mut joined, this, 0..length)?;
    for &value in args.all() {
        match (value.as_object(), vm.array(value).map(Array::len)) {
            (Some(array), Some(length)) => append(vm, &mut joined, array, 0..length)?,
            _ => joined.push(value),
        }
    }
    Ok(vm.new_array(joined).into())
}

fn slice(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let length = list::length(vm, this)?;
    let start = list::place(vm, args.value(0), length)?;
    let end = list::place(vm, args.value(1), length)?;
    copy(vm, this, start..end)
}

/// Gives holes that are about to move the values that `Array.prototype` has for them.
fn fill_holes(vm: &mut Vm, this: Object, part: std::ops::Range<u32>) -> Result<()> {
    let prototype = vm.prototype(Class::ARRAY);
    let Some(inherited) = vm.array(prototype).filter(|elements| !elements.is_empty()).cloned() else { return Ok(()) };
    vm.spend(inherited.heap_bytes() / size_of::<Value>())?;
    for (index, value) in inherited.entries().filter(|(index, _)| part.contains(index)) {
        edit(vm, this, |array| array.set(index, array.get(index).unwrap_or(value)));
    }
    Ok(())
}

fn splice(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let Some((&start, rest)) = args.all().split_first() else { return Ok(Value::UNDEFINED) };
    let length = list::length(vm, this)?;
    let start = list::place(vm, start, length)?;
    let count = rest.first().map_or(Ok(f64::INFINITY), |&count| vm.to_number(count))?;
    let count = (count as u32).min(length - start);
    let removed = copy(vm, this, start..start + count)?;
    fill_holes(vm, this, start + count..length)?;
    replace(vm, this, start, count, rest.get(1..).unwrap_or_default())?;
    Ok(removed)
}

fn reverse(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let length = list::length(vm, this)?;
    if is_array(vm, this) {
        vm.spend_on_bulk(vm.array(this).map_or(0, Array::heap_bytes))?;
        edit(vm, this, Array::reverse);
    } else {
        for (index, value) in (0..length).rev().zip(list::items(vm, this, 0..length)?) {
            vm.set_property(this.into(), index_name(index), value)?;
        }
    }
    Ok(args.receiver())
}

/// A name that is an index means an element.
struct Elements;

/// A loop's cursor is an index plus one, but it has only 31 bits. So the few elements past this are counted instead.
const FAR_ELEMENTS: u32 = 1 << 30;
/// The cursors of named properties follow.
const PROPERTIES: u32 = FAR_ELEMENTS + (1 << 29);

fn index_of(name: Name) -> Option<u32> {
    name.dynamic_key()?.as_index()
}

/// The index at a cursor, or else at the next cursor that has one.
fn index_at(vm: &mut Vm, object: Object, cursor: u32) -> Result<Option<u32>> {
    let skipped = cursor.saturating_sub(FAR_ELEMENTS);
    vm.spend(skipped as usize)?;
    Ok(vm.array(object).and_then(|array| {
        let first = array.next_index(cursor.min(FAR_ELEMENTS).saturating_sub(1));
        std::iter::successors(first, |index| array.next_index(index + 1)).nth(skipped as usize)
    }))
}

impl Exotic for Elements {
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        match index_of(name).and_then(|index| vm.array(object)?.get(index)) {
            Some(element) => Ok(element),
            None => vm.get_dynamic(object.into(), name),
        }
    }

    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        match index_of(name).filter(|_| vm.is_dynamic(vm.class_of(object))) {
            Some(index) => edit(vm, object, |array| array.set(index, value)),
            None => vm.set_dynamic(object, name, value)?,
        }
        Ok(())
    }

    fn delete(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        if let Some(index) = index_of(name) {
            edit(vm, object, |array| array.delete(index));
        }
        Ok(vm.delete_dynamic(object, name))
    }

    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        Ok(index_of(name).and_then(|index| vm.array(object)?.get(index)).is_some() || vm.has_dynamic(object, name))
    }

    fn next_cursor(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<u32> {
        if cursor < PROPERTIES
            && let Some(index) = index_at(vm, object, cursor + 1)?
        {
            return Ok((index + 1).min(FAR_ELEMENTS).max(cursor + 1));
        }
        let next = vm.next_dynamic_cursor(object, cursor.saturating_sub(PROPERTIES));
        Ok(if next == 0 { 0 } else { PROPERTIES + next })
    }

    fn name_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        Ok(match cursor {
            ..FAR_ELEMENTS => cursor.wrapping_sub(1).into(),
            FAR_ELEMENTS..PROPERTIES => index_at(vm, object, cursor)?.into(),
            _ => vm.dynamic_at(object, cursor - PROPERTIES).0,
        })
    }

    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        if cursor >= PROPERTIES {
            return Ok(vm.dynamic_at(object, cursor - PROPERTIES).1);
        }
        let index = self.name_at(vm, object, cursor)?.as_index();
        Ok(index.and_then(|index| vm.array(object)?.get(index)).unwrap_or_default())
    }
}
