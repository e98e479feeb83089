//! `Array`. Elements are ordinary properties, so the methods work on any object with a length.

use std::ops::Range;

use acetate_script::number::truncate;
use acetate_script::sort::Options;
use acetate_script::{StrBuf, StrView};

use super::{Class, method, nothing, sort};
use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::key::{Key, Name};
use crate::properties::{PROPERTY_BYTES, Property, flags};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// How many elements of a dense array are moved or copied in the time of one instruction.
const MOVES_PER_INSTRUCTION: usize = 4;

pub fn install(vm: &mut Vm) {
    let class = Class { constructor: vm.new_native(nothing, 0), prototype: vm.realm.array };
    vm.adopt("Array", class, construct);
    vm.numbered.insert((252, 0), (construct, 0));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (252, 1),
        &[
            method("push", |vm, call| vm.push_elements(call.this, call.args).map(Value::from)),
            method("pop", pop),
            method("concat", concat),
            method("shift", shift),
            method("unshift", |vm, call| vm.replace_elements(call.this, 0, 0, call.args).map(Value::from)),
            method("slice", slice),
            method("join", |vm, call| {
                let separator = call.args.first().map_or(Ok(",".into()), |separator| vm.string(separator))?;
                vm.join_elements(call.this, separator.view())
            }),
            method("splice", splice),
            method("toString", |vm, call| vm.join_elements(call.this, StrView::ascii(","))),
            method("sort", sort::sort),
            method("reverse", reverse),
            method("sortOn", sort::sort_on),
        ],
    );
    for (name, Options(bit)) in Options::NAMED {
        vm.define(class.constructor, name, bit, 0);
    }
}

impl Vm {
    pub(crate) fn new_array(&mut self, elements: impl IntoIterator<Item = Value>) -> Obj {
        let array = self.new_with_proto(self.realm.array, Kind::Array);
        self.fill_array(array, elements);
        array
    }

    fn fill_array(&mut self, array: Obj, elements: impl IntoIterator<Item = Value>) {
        let name = self.realm.length_name.clone();
        let mut length = 0;
        self.define(array, &name, 0, flags::BUILT_IN);
        for element in elements {
            self.define(array, Key::Index(length), element, 0);
            length += 1;
        }
        self.define(array, &name, length, flags::BUILT_IN);
    }

    /// Keeps an array's length and its elements in step.
    pub(crate) fn before_array_write(&mut self, array: Obj, key: Key<'_>, value: &Value) -> Result<()> {
        match wrapped_index(key) {
            Some(index) if index >= self.length(array)? => {
                if index == i32::MAX {
                    let touched = self.heap[array].properties.truncate(0);
                    self.spend(touched)?;
                }
                self.set_stored_length(array, index.wrapping_add(1));
            }
            _ if self.realm.length_name.matches(key, self.case_sensitive()) => {
                let old = self.length(array)?;
                let new = self.int(value)?.max(0);
                if old.saturating_sub(new) > 1 {
                    let touched = self.heap[array].properties.truncate(new as u32);
                    self.spend(touched)?;
                } else if new < old {
                    self.delete(array, Key::Index(new as u32));
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn length(&mut self, list: Obj) -> Result<i32> {
        let length = self.stored(list, Key::LENGTH);
        if length.is_undefined() { Ok(0) } else { self.int(&length) }
    }

    fn set_length(&mut self, list: Obj, length: i32) -> Result<()> {
        self.set(list, Key::LENGTH, length)
    }

    /// An element, or none for a hole.
    pub(crate) fn element(&mut self, list: Obj, index: i32) -> Result<Option<Value>> {
        self.spend(1)?;
        let name = Name::from(index);
        Ok(self.own(list, (&name).into()).map(|property| property.value.clone()))
    }

    pub(crate) fn set_element(&mut self, list: Obj, index: i32, element: Option<Value>) -> Result<()> {
        match element {
            Some(element) => self.set(list, &Name::from(index), element),
            None => Ok(_ = self.delete(list, &Name::from(index))),
        }
    }

    /// Flash deletes before it sets, which `for..in` can tell.
    fn renew_element(&mut self, list: Obj, index: i32, element: Value) -> Result<()> {
        self.spend(8)?;
        self.set_element(list, index, None)?;
        self.set_element(list, index, Some(element))
    }

    /// All elements, with undefined for holes.
    pub(crate) fn elements(&mut self, list: Obj) -> Result<Vec<Value>> {
        let length = self.length(list)?.max(0);
        let mut copies = Vec::new();
        self.copy_elements(list, 0..length, &mut copies)?;
        Ok(copies)
    }

    pub(crate) fn numbers_in(&mut self, list: Obj) -> Result<Vec<f64>> {
        self.elements(list)?.iter().map(|element| self.number(element)).collect()
    }

    pub(crate) fn push_elements(&mut self, list: Obj, elements: &[Value]) -> Result<i32> {
        let mut length = self.length(list)?;
        for element in elements {
            self.set_element(list, length, Some(element.clone()))?;
            length = length.wrapping_add(1);
        }
        self.set_length(list, length)?;
        Ok(length)
    }

    /// Puts `inserted` in the place of `count` elements, and returns the new length.
    pub(crate) fn replace_elements(&mut self, list: Obj, start: i32, count: i32, inserted: &[Value]) -> Result<i32> {
        let length = self.length(list)?;
        let growth = inserted.len() as i32 - count;
        if let Some(touched) = self.splice_at_once(list, length, start..start.saturating_add(count), inserted) {
            let length = length.wrapping_add(growth);
            self.set_stored_length(list, length);
            self.heap.grow(inserted.len() * PROPERTY_BYTES);
            self.spend(touched / MOVES_PER_INSTRUCTION)?;
            return Ok(length);
        }
        let tail = start.saturating_add(count)..length;
        for step in 0..if growth == 0 { 0 } else { tail.len() as i32 } {
            let from = if growth > 0 { tail.end - 1 - step } else { tail.start + step };
            let element = self.element(list, from)?.unwrap_or_default();
            self.renew_element(list, from.wrapping_add(growth), element)?;
        }
        for (offset, element) in (0..).zip(inserted) {
            self.renew_element(list, start.wrapping_add(offset), element.clone())?;
        }
        let length = length.wrapping_add(growth);
        if matches!(self.heap[list].kind, Kind::Array) {
            self.set_length(list, length)?;
        }
        Ok(length)
    }

    /// Moves the elements in bulk, where no script could tell. Gives the number that it touched.
    fn splice_at_once(&mut self, list: Obj, length: i32, removed: Range<i32>, inserted: &[Value]) -> Option<usize> {
        let has_plain_length = self.slot(list, Key::LENGTH).is_some_and(|length| {
            length.flags == flags::BUILT_IN && length.accessor.is_none() && length.value.as_number().is_some()
        });
        let object = &mut self.heap[list];
        let is_watched = object.extras.as_ref().is_some_and(|extras| !extras.watchers.is_empty());
        if !matches!(object.kind, Kind::Array) || !has_plain_length || is_watched {
            return None;
        }
        let removed = removed.start.try_into().ok()?..removed.end.try_into().ok()?;
        object.properties.splice(length.try_into().ok()?, removed, inserted)
    }

    fn set_stored_length(&mut self, array: Obj, length: i32) {
        if let Some(property) = self.slot_mut(array, Key::LENGTH) {
            property.value = length.into();
        }
    }

    fn join_elements(&mut self, list: Obj, separator: StrView<'_>) -> Result {
        let mut text = StrBuf::new();
        for index in 0..self.length(list)? {
            let element = self.element(list, index)?.unwrap_or_default();
            let element = self.string(&element)?;
            self.check_size(text.len() + separator.len() + element.len())?;
            if index > 0 {
                text.push_view(separator);
            }
            text.push_view(element.view());
        }
        self.reserve(text.len())?;
        ok(text)
    }

    /// Adds the elements of `range` to `copies`, with undefined for holes.
    fn copy_elements(&mut self, list: Obj, range: Range<i32>, copies: &mut Vec<Value>) -> Result<()> {
        self.spend(range.len())?;
        self.check_size((copies.len() + range.len()).saturating_mul(size_of::<Property>()))?;
        copies.extend(range.map(|index| self.stored(list, &Name::from(index))));
        Ok(())
    }

    fn slice_elements(&mut self, list: Obj, range: Range<i32>) -> Result<Obj> {
        let mut copies = Vec::new();
        self.copy_elements(list, range, &mut copies)?;
        Ok(self.new_array(copies))
    }
}

/// Any whole number counts towards the length, as what it wraps to in 32 bits.
fn wrapped_index(key: Key<'_>) -> Option<i32> {
    match key {
        Key::Index(index) => Some(index as i32),
        Key::Text { text, .. } => {
            let (index, rest) = crate::number::wrapping_integer(text);
            (rest.is_empty() && text.ends_with(|last: char| last.is_ascii_digit())).then_some(index)
        }
    }
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let array = if call.constructing { call.this } else { vm.new_array([]) };
    vm.heap.specialise(array, Kind::Array);
    if let [Value::Number(length)] = call.args {
        vm.define(array, Key::LENGTH, truncate(*length), flags::BUILT_IN);
    } else {
        vm.fill_array(array, call.args.iter().cloned());
    }
    ok(array)
}

fn pop(vm: &mut Vm, call: &Call<'_>) -> Result {
    let length @ 1.. = vm.length(call.this)? else { return ok(()) };
    let last = vm.element(call.this, length - 1)?;
    vm.set_element(call.this, length - 1, None)?;
    if matches!(vm.heap[call.this].kind, Kind::Array) {
        vm.set_length(call.this, length - 1)?;
    }
    ok(last)
}

fn shift(vm: &mut Vm, call: &Call<'_>) -> Result {
    if vm.length(call.this)? <= 0 {
        return ok(());
    }
    let first = vm.element(call.this, 0)?;
    vm.replace_elements(call.this, 0, 1, &[])?;
    ok(first)
}

fn concat(vm: &mut Vm, call: &Call<'_>) -> Result {
    let mut joined = vm.elements(call.this)?;
    for part in call.args {
        match part.as_object().filter(|&list| matches!(vm.heap[list].kind, Kind::Array)) {
            Some(list) => {
                let length = vm.length(list)?;
                vm.copy_elements(list, 0..length, &mut joined)?;
            }
            None => joined.push(part.clone()),
        }
    }
    ok(vm.new_array(joined))
}

/// An index that counts from the end when it is negative.
pub fn relative_index(index: i32, length: i32) -> i32 {
    if index < 0 { length.saturating_add(index) } else { index.min(length) }.max(0)
}

fn slice(vm: &mut Vm, call: &Call<'_>) -> Result {
    let length = vm.length(call.this)?;
    let start = relative_index(call.int(vm, 0)?, length);
    let end = call.defined(1).map_or(Ok(length), |end| vm.int(end))?;
    ok(vm.slice_elements(call.this, start..relative_index(end, length))?)
}

fn splice(vm: &mut Vm, call: &Call<'_>) -> Result {
    // An undefined start or count does nothing, where a missing count takes all the rest.
    if call.defined(0).is_none() || call.args.get(1).is_some_and(Value::is_undefined) {
        return ok(());
    }
    let length = vm.length(call.this)?.max(0);
    let start = relative_index(call.int(vm, 0)?, length);
    let count @ 0.. = call.int_or(vm, 1, length)?.min(length - start) else { return ok(()) };
    let removed = vm.slice_elements(call.this, start..start + count)?;
    let length = vm.replace_elements(call.this, start, count, call.rest(2))?;
    vm.set_length(call.this, length)?;
    ok(removed)
}

fn reverse(vm: &mut Vm, call: &Call<'_>) -> Result {
    let length = vm.length(call.this)?;
    for (low, high) in (0..length / 2).map(|low| (low, length - 1 - low)) {
        let first = vm.element(call.this, low)?;
        let last = vm.element(call.this, high)?;
        vm.renew_element(call.this, low, last.unwrap_or_default())?;
        vm.renew_element(call.this, high, first.unwrap_or_default())?;
    }
    ok(call.this)
}
