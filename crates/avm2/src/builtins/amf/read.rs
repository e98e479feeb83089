//! Reading AMF3. No count is believed: memory grows only as items are read.

use std::sync::Arc;

use super::classes::{EXTERNALIZABLE, class_by_alias};
use super::{call_external, marker};
use crate::builtins::bytes::Stream;
use crate::builtins::dictionary::DICTIONARY;
use crate::builtins::legacy_xml::XML_DOCUMENT;
use crate::builtins::xml::XML;
use crate::{Class, Error, Key, Name, Object, Result, State, Str, Tracer, Value, Vm};

/// What later parts of a message can refer to.
#[derive(Default)]
pub(super) struct Tables {
    strings: Vec<Str>,
    objects: Vec<Object>,
    traits: Vec<Traits>,
    /// Those of AMF0, which are numbered apart.
    pub objects0: Vec<Object>,
}

impl State for Tables {
    fn trace(&self, tracer: &mut Tracer) {
        // The strings include all that the traits have.
        tracer.mark_all(&self.strings);
        tracer.mark_all(&self.objects);
        tracer.mark_all(&self.objects0);
    }
}

#[derive(Clone)]
struct Traits {
    alias: Str,
    class: Option<Class>,
    is_external: bool,
    is_dynamic: bool,
    names: Arc<[Str]>,
}

pub(super) struct Reader<'a> {
    pub stream: Stream,
    pub tables: &'a mut Tables,
}

/// The error for an unknown marker, and for a reference to nothing.
pub(super) fn malformed(vm: &mut Vm) -> Error {
    vm.range_error(2006, &[])
}

pub(super) fn look_up<T: Clone>(vm: &mut Vm, table: &[T], index: u32) -> Result<T> {
    table.get(index as usize).cloned().ok_or_else(|| malformed(vm))
}

/// An instance of an aliased class, or else a plain object.
pub(super) fn instantiate(vm: &mut Vm, class: Option<Class>) -> Result<Object> {
    let Some(class) = class else { return Ok(vm.new_object()) };
    vm.construct_class(class, &[])?.as_object().ok_or_else(|| malformed(vm))
}

/// Flash reports a property that cannot be set, and reads on.
pub(super) fn set_leniently(vm: &mut Vm, object: Object, name: Str, value: Value) -> Result<()> {
    let key = vm.string_key(name);
    match vm.set_property(object.into(), Name::public(key), value) {
        Err(Error::Thrown(thrown)) => {
            if thrown.as_object().is_some() || thrown.as_string().is_some() {
                let text = vm.to_text(thrown)?;
                vm.core.report_uncaught_error(&text);
            }
            Ok(())
        }
        other => other,
    }
}

pub(super) fn push_element(vm: &mut Vm, array: Object, index: u32, value: Value) -> Result<()> {
    vm.reserve(size_of::<Value>())?;
    if let Some(array) = vm.array_mut(array) {
        array.set(index, value);
    }
    Ok(())
}

impl Reader<'_> {
    /// Up to three bytes of seven bits, and then one of eight.
    fn u29(&mut self, vm: &mut Vm) -> Result<u32> {
        let mut number = 0;
        for _ in 0..3 {
            let byte = self.stream.read::<u8>(vm)?;
            number = number << 7 | u32::from(byte & 0x7f);
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Ok(number << 8 | u32::from(self.stream.read::<u8>(vm)?))
    }

    pub fn string(&mut self, vm: &mut Vm) -> Result<Str> {
        let header = self.u29(vm)?;
        if header & 1 == 0 {
            return look_up(vm, &self.tables.strings, header >> 1);
        }
        let string = self.stream.read_text(vm, header as usize >> 1)?;
        if header > 1 {
            self.tables.strings.push(string);
        }
        Ok(string)
    }

    pub fn value(&mut self, vm: &mut Vm) -> Result<Value> {
        vm.spend(4)?;
        vm.check_heap(0)?;
        Ok(match self.stream.read::<u8>(vm)? {
            marker::UNDEFINED => Value::UNDEFINED,
            marker::NULL => Value::NULL,
            marker::FALSE => Value::FALSE,
            marker::TRUE => Value::TRUE,
            marker::INTEGER => Value::int((self.u29(vm)? << 3) as i32 >> 3),
            marker::DOUBLE => Value::number(self.stream.read(vm)?),
            marker::STRING => self.string(vm)?.into(),
            marker @ marker::XML_DOCUMENT..=marker::DICTIONARY => match self.u29(vm)? {
                header if header & 1 == 0 => look_up(vm, &self.tables.objects, header >> 1)?.into(),
                header => vm.nested(|vm| self.complex(vm, marker, header >> 1))?.into(),
            },
            _ => return Err(malformed(vm)),
        })
    }

    /// An object has its number before its contents are read, so that they can refer to it.
    fn remember(&mut self, object: Object) -> Object {
        self.tables.objects.push(object);
        object
    }

    fn complex(&mut self, vm: &mut Vm, marker: u8, count: u32) -> Result<Object> {
        let leaf = match marker {
            marker::DATE => self.stream.read(vm).map(|time| vm.new_date(time))?,
            marker::XML | marker::XML_DOCUMENT => {
                let text = self.stream.read_text(vm, count as usize)?;
                vm.construct_native(if marker == marker::XML { &XML } else { &XML_DOCUMENT }, &[text.into()])?
            }
            marker::BYTE_ARRAY => {
                let bytes = self.stream.read_bytes(vm, count as usize)?.to_vec();
                vm.new_byte_array(bytes)?
            }
            marker::ARRAY => return self.array(vm, count),
            marker::OBJECT => return self.object(vm, count),
            marker::DICTIONARY => return self.dictionary(vm, count),
            _ => return self.vector(vm, marker, count),
        };
        Ok(self.remember(leaf))
    }

    /// Names and values, up to an empty name.
    fn properties(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        loop {
            let name = self.string(vm)?;
            if name == Str::EMPTY {
                return Ok(());
            }
            let value = self.value(vm)?;
            set_leniently(vm, object, name, value)?;
        }
    }

    fn array(&mut self, vm: &mut Vm, dense_length: u32) -> Result<Object> {
        let array = self.remember(vm.new_array(Vec::new()));
        self.properties(vm, array)?;
        for index in 0..dense_length {
            let value = self.value(vm)?;
            push_element(vm, array, index, value)?;
        }
        Ok(array)
    }

    fn traits(&mut self, vm: &mut Vm, header: u32) -> Result<Traits> {
        if header & 1 == 0 {
            return look_up(vm, &self.tables.traits, header >> 1);
        }
        let is_external = header & 2 != 0;
        let count = if is_external { 0 } else { header >> 3 };
        let alias = self.string(vm)?;
        let class = self.aliased_class(vm, alias)?;
        self.stream.expect(vm, count as usize)?;
        vm.reserve(size_of::<Traits>() + count as usize * size_of::<Str>())?;
        vm.spend(count as usize)?;
        let names = (0..count).map(|_| self.string(vm)).collect::<Result<_>>()?;
        let traits = Traits { alias, class, is_external, is_dynamic: header & 4 != 0, names };
        self.tables.traits.push(traits.clone());
        Ok(traits)
    }

    pub fn aliased_class(&self, vm: &mut Vm, alias: Str) -> Result<Option<Class>> {
        vm.spend_on_bulk(vm.view(alias).len())?;
        Ok(class_by_alias(vm, &vm.text(alias)))
    }

    fn object(&mut self, vm: &mut Vm, header: u32) -> Result<Object> {
        let traits = self.traits(vm, header)?;
        let object = self.remember(instantiate(vm, traits.class)?);
        if traits.is_external {
            if !vm.is_instance(object, &EXTERNALIZABLE) {
                return Err(vm.argument_error(2173, &[&vm.text(traits.alias)]));
            }
            call_external(vm, self.stream, self.tables, object, "readExternal")?;
            return Ok(object);
        }
        for &name in traits.names.iter() {
            let value = self.value(vm)?;
            set_leniently(vm, object, name, value)?;
        }
        if traits.is_dynamic {
            self.properties(vm, object)?;
        }
        Ok(object)
    }

    fn vector(&mut self, vm: &mut Vm, marker: u8, length: u32) -> Result<Object> {
        let is_fixed = self.stream.read::<u8>(vm)? != 0;
        let element = match marker {
            marker::INT_VECTOR => Class::INT,
            marker::UINT_VECTOR => Class::UINT,
            marker::DOUBLE_VECTOR => Class::NUMBER,
            _ => {
                let alias = self.string(vm)?;
                self.aliased_class(vm, alias)?.unwrap_or(Class::OBJECT)
            }
        };
        let vector = self.remember(vm.new_vector(element, Vec::new())?);
        for _ in 0..length {
            let item = match marker {
                marker::INT_VECTOR => Value::int(self.stream.read(vm)?),
                marker::UINT_VECTOR => Value::uint(self.stream.read(vm)?),
                marker::DOUBLE_VECTOR => Value::number(self.stream.read(vm)?),
                _ => self.value(vm)?,
            };
            let item = vm.coerce(item, element)?;
            vm.spend(1)?;
            vm.reserve(size_of::<Value>())?;
            if let Some(vector) = vm.vector_mut(vector) {
                vector.items.push(item);
            }
        }
        if let Some(vector) = vm.vector_mut(vector) {
            vector.fixed = is_fixed;
        }
        Ok(vector)
    }

    fn dictionary(&mut self, vm: &mut Vm, count: u32) -> Result<Object> {
        let has_weak_keys = self.stream.read::<u8>(vm)? != 0;
        let dictionary = self.remember(vm.construct_native(&DICTIONARY, &[has_weak_keys.into()])?);
        for _ in 0..count {
            let key = self.value(vm)?;
            let value = self.value(vm)?;
            let key = key.as_object().map_or_else(|| vm.to_key(key), |object| Ok(Key::object(object)))?;
            vm.define_dynamic(dictionary, key, value);
        }
        Ok(dictionary)
    }
}
