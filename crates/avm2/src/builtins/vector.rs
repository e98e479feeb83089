//! `Vector`. The three numeric kinds and `Vector.<*>` are declared here, and all others extend the last.

use std::ops::Range;

use super::list::{self, wrapped_index};
use super::sort;
use crate::heap::Data;
use crate::{
    Args, Class, Error, Exotic, Member, Name, NativeClass, Object, Package, Result, Value, Vector, Vm, native, number,
};

pub(super) static VECTOR: NativeClass = NativeClass::new(
    "dynamic final class __AS3__.vec.Vector",
    &[native("class new(...values)", |vm, _, _| Err(vm.type_error(1007, &[])))],
);

const fn kind(declaration: &'static str) -> NativeClass {
    NativeClass::new(declaration, MEMBERS).on_allocate(allocate).exotic(&Elements)
}

static OF_INT: NativeClass = kind("dynamic final class __AS3__.vec.Vector.<int>");
static OF_UINT: NativeClass = kind("dynamic final class __AS3__.vec.Vector.<uint>");
static OF_NUMBER: NativeClass = kind("dynamic final class __AS3__.vec.Vector.<Number>");
static OF_ANY: NativeClass = kind("dynamic final class __AS3__.vec.Vector.<*>");

/// The names by which the first compilers knew the four kinds.
pub(super) static OLD_NAMES: Package = Package {
    name: "__AS3__.vec",
    members: &[
        native("get Vector$int()", |vm, _, _| vector_of(vm, Class::INT)),
        native("get Vector$uint()", |vm, _, _| vector_of(vm, Class::UINT)),
        native("get Vector$double()", |vm, _, _| vector_of(vm, Class::NUMBER)),
        native("get Vector$object()", |vm, _, _| vector_of(vm, Class::ANY)),
    ],
};

const MEMBERS: &[Member] = &[
    native("new(length: uint = 0, fixed: Boolean = false)", |vm, this, args| {
        resize(vm, this, args.uint(0) as usize)?;
        set_fixed(vm, this, args.bool(1))
    }),
    native("class call(...values)", convert),
    native("get length(): uint", |vm, this, _| Ok(length(vm, this).into())),
    native("set length(length: uint): void", |vm, this, args| {
        check_not_fixed(vm, this)?;
        resize(vm, this, args.uint(0) as usize).map(Value::from)
    }),
    native("get fixed(): Boolean", |vm, this, _| Ok(is_fixed(vm, this).into())),
    native("set fixed(fixed: Boolean): void", |vm, this, args| set_fixed(vm, this, args.bool(0))),
    native("AS3 prototype toString(): String", list::to_string),
    native("AS3 prototype toLocaleString(): String", list::to_locale_string),
    native("AS3 prototype join(separator: String = ','): String", list::join),
    native("AS3 prototype every(callback: Function, receiver = null): Boolean", list::every),
    native("AS3 prototype some(callback: Function, receiver = null): Boolean", list::some),
    native("AS3 prototype forEach(callback: Function, receiver = null): void", list::for_each),
    native("AS3 prototype filter(callback: Function, receiver = null)", list::filter),
    native("AS3 prototype map(callback: Function, receiver = null)", list::map),
    native("AS3 prototype indexOf(wanted, start: Number = 0): Number", list::index_of),
    native("AS3 prototype lastIndexOf(wanted, start: Number = 0x7fffffff): Number", list::last_index_of),
    native("AS3 prototype sort(how)", sort::sort),
    native("AS3 prototype concat(...vectors)", concat),
    native("AS3 prototype push(...values): uint", push),
    native("AS3 prototype unshift(...values): uint", |vm, this, args| insert(vm, this, 0, args.all())),
    native("AS3 prototype pop()", |vm, this, _| remove_end(vm, this, length(vm, this).saturating_sub(1))),
    native("AS3 prototype shift()", |vm, this, _| remove_end(vm, this, 0)),
    native("AS3 prototype reverse()", |vm, this, _| {
        vm.spend_on_bulk(length(vm, this))?;
        if let Some(vector) = vm.vector_mut(this) {
            vector.items.reverse();
        }
        Ok(this.into())
    }),
    native("AS3 prototype slice(start: Number = 0, end: Number = 0x7fffffff)", |vm, this, args| {
        let length = length(vm, this);
        copy(vm, this, wrapped_index(args.number(0), length)..wrapped_index(args.number(1), length))
    }),
    native("AS3 prototype splice(start: Number, count: Number, ...values)", splice),
    native("AS3 insertAt(index: int, value): void", |vm, this, args| {
        insert(vm, this, wrapped_index(args.number(0), length(vm, this)), &[args.value(1)])
    }),
    native("AS3 removeAt(index: int)", remove_at),
];

impl Vm {
    /// `Vector.<element>`.
    pub fn vector_class(&mut self, element: Class) -> Result<Class> {
        let element = self.classes[element].identity();
        if let Some(&class) = self.vector_classes.get(&element) {
            return Ok(class);
        }
        let class = match element {
            Class::INT => self.class(&OF_INT),
            Class::UINT => self.class(&OF_UINT),
            Class::NUMBER => self.class(&OF_NUMBER),
            Class::ANY => self.class(&OF_ANY),
            _ => {
                let base = self.vector_class(Class::ANY)?;
                self.reserve_for_good(self.class_name(element).len())?;
                self.derive_vector_class(base, element)
            }
        };
        self.classes[class].element = Some(element);
        self.vector_classes.insert(element, class);
        Ok(class)
    }

    /// `generic.<parameters>`.
    pub(crate) fn apply_type(&mut self, generic: Value, parameters: &[Value]) -> Result<Value> {
        if self.as_class(generic) != Some(Class::VECTOR) {
            return Err(self.type_error(1127, &[]));
        }
        let element = match *parameters {
            [Value::NULL] => Class::ANY,
            [parameter] => self.as_class(parameter).ok_or_else(|| self.corrupt_abc())?,
            _ => return Err(self.type_error(1128, &["__AS3__.vec::Vector", "1", &parameters.len().to_string()])),
        };
        vector_of(self, element)
    }
}

/// The class object of `Vector.<element>`.
fn vector_of(vm: &mut Vm, element: Class) -> Result<Value> {
    let class = vm.vector_class(element)?;
    Ok(vm.class_object(class).into())
}

fn element_type(vm: &Vm, class: Class) -> Class {
    vm.classes[class].element.unwrap_or(Class::ANY)
}

fn allocate(vm: &mut Vm, object: Object) -> Result<()> {
    let element = element_type(vm, vm.class_of(object));
    vm.heap.extra_mut(object).data = Data::Vector(Vector { items: Vec::new(), fixed: false, element });
    Ok(())
}

fn length(vm: &Vm, this: Object) -> usize {
    vm.vector(this).map_or(0, |vector| vector.items.len())
}

fn is_fixed(vm: &Vm, this: Object) -> bool {
    vm.vector(this).is_some_and(|vector| vector.fixed)
}

fn set_fixed(vm: &mut Vm, this: Object, fixed: bool) -> Result<Value> {
    if let Some(vector) = vm.vector_mut(this) {
        vector.fixed = fixed;
    }
    Ok(Value::UNDEFINED)
}

fn check_not_fixed(vm: &mut Vm, this: Object) -> Result<()> {
    if is_fixed(vm, this) { Err(vm.range_error(1126, &[])) } else { Ok(()) }
}

/// What a new element is.
fn blank(element: Class) -> Value {
    match element {
        Class::NUMBER => Value::number(0.0),
        Class::INT | Class::UINT => Value::int(0),
        _ => Value::NULL,
    }
}

fn resize(vm: &mut Vm, this: Object, new_length: usize) -> Result<()> {
    vm.reserve(new_length.saturating_sub(length(vm, this)).saturating_mul(size_of::<Value>()))?;
    if let Some(vector) = vm.vector_mut(this) {
        vector.items.resize(new_length, blank(vector.element));
    }
    Ok(())
}

/// Replaces a part of the vector with values, which are coerced first.
fn replace(vm: &mut Vm, this: Object, part: Range<usize>, values: &[Value]) -> Result<()> {
    vm.reserve(size_of_val(values))?;
    vm.spend_on_bulk(length(vm, this).saturating_sub(part.end) / 4)?;
    let element = element_type(vm, vm.class_of(this));
    let values = values.iter().map(|&value| vm.coerce(value, element)).collect::<Result<Vec<_>>>()?;
    if let Some(Vector { items, .. }) = vm.vector_mut(this) {
        items.splice(part.start.min(items.len())..part.end.min(items.len()), values);
    }
    Ok(())
}

fn push(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    check_not_fixed(vm, this)?;
    vm.reserve(size_of_val(args.all()))?;
    let element = element_type(vm, vm.class_of(this));
    for &value in args.all() {
        let value = vm.coerce(value, element)?;
        if let Some(vector) = vm.vector_mut(this) {
            vector.items.push(value);
        }
    }
    Ok(length(vm, this).into())
}

fn insert(vm: &mut Vm, this: Object, index: usize, values: &[Value]) -> Result<Value> {
    check_not_fixed(vm, this)?;
    replace(vm, this, index..index, values)?;
    Ok(length(vm, this).into())
}

/// `pop` and `shift`, which give `undefined` as the element type has it if the vector is empty.
fn remove_end(vm: &mut Vm, this: Object, index: usize) -> Result<Value> {
    check_not_fixed(vm, this)?;
    let element = element_type(vm, vm.class_of(this));
    vm.spend_on_bulk(length(vm, this).saturating_sub(index) / 4)?;
    let removed = vm.vector_mut(this).filter(|it| index < it.items.len()).map(|it| it.items.remove(index));
    Ok(removed.unwrap_or(if element.is_numeric() { blank(element) } else { Value::UNDEFINED }))
}

fn remove_at(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    check_not_fixed(vm, this)?;
    let index = wrapped_index(args.number(0), length(vm, this));
    if index == length(vm, this) {
        return Err(out_of_range(vm, this, args.number(0)));
    }
    remove_end(vm, this, index)
}

fn copy(vm: &mut Vm, this: Object, part: Range<usize>) -> Result<Value> {
    let items = vm.vector(this).and_then(|vector| vector.items.get(part)).unwrap_or_default().to_vec();
    Ok(list::new_like(vm, this, items)?.into())
}

fn splice(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let start = wrapped_index(args.number(0), length(vm, this));
    let count = wrapped_index(args.number(1), length(vm, this) - start);
    // Flash lets a fixed vector change its length here.
    let removed = copy(vm, this, start..start + count)?;
    replace(vm, this, start..start + count, args.rest())?;
    Ok(removed)
}

fn concat(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let class = vm.class_of(this);
    let kind = vm.base_class(class).filter(|&base| base != Class::OBJECT).unwrap_or(class);
    let mut items = vm.elements(this)?;
    for &vector in args.all() {
        let vector = vm.coerce(vector, kind)?;
        vm.receiver_class(vector)?;
        vm.check_heap(size_of_val(&items[..]))?;
        items.extend(vm.elements(vector)?);
    }
    Ok(list::new_like(vm, this, items)?.into())
}

/// `Vector.<T>(list)`, which copies anything that has a `length`.
fn convert(vm: &mut Vm, class: Object, args: &Args) -> Result<Value> {
    let class = vm.as_class(class).unwrap_or(Class::VECTOR);
    let &[source] = args.all() else { return Err(vm.argument_error(1112, &[&args.given().to_string()])) };
    if source.as_object().is_none() {
        return Err(vm.coercion_error(source, class));
    }
    if vm.class_of(source) == class {
        return Ok(source);
    }
    let count = vm.get(source, "length").and_then(|count| vm.to_uint(count))?;
    vm.check_heap((count as usize).saturating_mul(size_of::<Value>()))?;
    vm.spend(count as usize)?;
    let items = (0..count).map(|index| vm.get_property(source, Name::public(crate::Key::index(index))));
    let mut items: Vec<Value> = items.collect::<Result<_>>()?;
    let element = element_type(vm, class);
    // Even `Vector.<*>` takes them as objects here, which turns `undefined` into `null`.
    for item in items.iter_mut().filter(|item| element == Class::ANY && item.is_undefined()) {
        *item = Value::NULL;
    }
    Ok(vm.new_vector(element, items)?.into())
}

/// A name that is a number means an element, and a vector has no other properties of its own.
struct Elements;

/// What a name is to a vector.
enum Subscript {
    Index(usize),
    /// A number that cannot be an index.
    Stray(f64),
    Word,
}

fn subscript(vm: &Vm, name: Name) -> Subscript {
    let Some(key) = name.dynamic_key() else { return Subscript::Word };
    let Some(text) = key.value().as_string().map(|string| vm.view(string)) else {
        return key.as_index().map_or(Subscript::Word, |index| Subscript::Index(index as usize));
    };
    let starts_like_number = text.unit(0).is_some_and(|unit| matches!(unit as u8, b'0'..=b'9' | b'-') && unit < 0x80);
    match number::parse(text) {
        number if !starts_like_number || number.is_nan() => Subscript::Word,
        number if f64::from(number as u32) == number => Subscript::Index(number as usize),
        number => Subscript::Stray(number),
    }
}

fn out_of_range(vm: &mut Vm, object: Object, index: f64) -> Error {
    vm.range_error(1125, &[&number::format(index), &length(vm, object).to_string()])
}

impl Exotic for Elements {
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        match subscript(vm, name) {
            Subscript::Index(index) => {
                let item = vm.vector(object).and_then(|vector| vector.items.get(index).copied());
                item.ok_or_else(|| out_of_range(vm, object, index as f64))
            }
            Subscript::Stray(number) if vm.swf_version() >= 11 => Err(out_of_range(vm, object, number)),
            Subscript::Stray(_) => Err(vm.property_error(1069, name, vm.class_of(object))),
            Subscript::Word if name.attribute => Err(vm.property_error(1081, name, vm.class_of(object))),
            Subscript::Word => match name.dynamic_key().map(|key| vm.find_dynamic(object.into(), key)).transpose()? {
                Some(Some(value)) => Ok(value),
                _ => Err(vm.property_error(1069, name, vm.class_of(object))),
            },
        }
    }

    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        let index = match subscript(vm, name) {
            Subscript::Index(index) => index,
            Subscript::Stray(number) if vm.swf_version() >= 11 => {
                return Err(out_of_range(vm, object, number));
            }
            _ => return Err(vm.property_error(1056, name, vm.class_of(object))),
        };
        let value = vm.coerce(value, element_type(vm, vm.class_of(object)))?;
        if index == length(vm, object) && !is_fixed(vm, object) {
            resize(vm, object, index + 1)?;
        }
        match vm.vector_mut(object).and_then(|vector| vector.items.get_mut(index)) {
            Some(item) => *item = value,
            None => return Err(out_of_range(vm, object, index as f64)),
        }
        Ok(())
    }

    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        Ok(matches!(subscript(vm, name), Subscript::Index(index) if index < length(vm, object)))
    }

    fn next_cursor(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<u32> {
        Ok(if (cursor as usize) < length(vm, object) { cursor + 1 } else { 0 })
    }

    fn name_at(&self, _: &mut Vm, _: Object, cursor: u32) -> Result<Value> {
        Ok(cursor.wrapping_sub(1).into())
    }

    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        Ok(vm
            .vector(object)
            .and_then(|vector| vector.items.get((cursor as usize).wrapping_sub(1)).copied())
            .unwrap_or_default())
    }
}
