//! `Array`.

use crate::heap::Data;
use crate::{Args, Array, Exotic, Name, NativeClass, Object, Result, Value, Vm, field, native};

pub(super) static ARRAY: NativeClass = NativeClass::new(
    "dynamic class Array",
    &[
        field("static const length: int = 1"),
        native("new(...values)", construct),
        native("class call(...values)", |vm, class, args| vm.construct(class, args.all())),
        native("get length(): uint", |vm, this, _| Ok(vm.array(this).map_or(0, Array::len).into())),
        native("set length(length: uint): void", |vm, this, args| {
            Ok(edit(vm, this, |array| array.set_len(args.uint(0))).into())
        }),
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
