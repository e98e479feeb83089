//! Writing AMF3.

use rustc_hash::FxHashMap;

use super::classes::{EXTERNALIZABLE, alias_of, dynamic_properties};
use super::{call_external, marker};
use crate::builtins::bytes::Stream;
use crate::builtins::dictionary::DICTIONARY;
use crate::builtins::legacy_xml::XML_DOCUMENT;
use crate::builtins::reflect::stored_properties;
use crate::builtins::xml::{self, XML};
use crate::{Class, Key, Kind, Name, Object, Result, State, Str, Tracer, Value, Vm};

/// The numbers of what has been written, by which later parts of a message refer to it.
#[derive(Default)]
pub(super) struct Tables {
    /// They are interned.
    strings: FxHashMap<Str, usize>,
    objects: FxHashMap<Object, usize>,
    traits: FxHashMap<Class, usize>,
    /// Those of AMF0, which are numbered apart.
    pub objects0: FxHashMap<Object, usize>,
}

impl State for Tables {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.strings.keys());
        tracer.mark_all(self.objects.keys());
        tracer.mark_all(self.objects0.keys());
    }
}

/// The number that a key has had in a table. A new key gets the next one.
pub(super) fn earlier<K: std::hash::Hash + Eq>(table: &mut FxHashMap<K, usize>, key: K) -> Option<usize> {
    let next = table.len();
    Some(*table.entry(key).or_insert(next)).filter(|&index| index != next)
}

/// The declared properties that go into a message: those that can be set again.
pub(super) fn sealed_keys(vm: &mut Vm, class: Class) -> Result<Vec<Key>> {
    Ok(stored_properties(vm, class)?.iter().filter(|it| it.is_writable).map(|it| it.key).collect())
}

/// The AMF3 marker for an object.
pub(super) fn marker_of(vm: &mut Vm, object: Object) -> u8 {
    if let Some(vector) = vm.vector(object) {
        return match vector.element() {
            Class::INT => marker::INT_VECTOR,
            Class::UINT => marker::UINT_VECTOR,
            Class::NUMBER => marker::DOUBLE_VECTOR,
            _ => marker::OBJECT_VECTOR,
        };
    }
    match () {
        () if vm.class_of(object) == Class::OBJECT || vm.is_instance(object, &EXTERNALIZABLE) => marker::OBJECT,
        () if vm.array(object).is_some() => marker::ARRAY,
        () if vm.bytes(object).is_some() => marker::BYTE_ARRAY,
        () if vm.as_date(object).is_some() => marker::DATE,
        () if vm.is_instance(object, &DICTIONARY) => marker::DICTIONARY,
        () if vm.is_instance(object, &XML) => marker::XML,
        () if vm.is_instance(object, &XML_DOCUMENT) => marker::XML_DOCUMENT,
        () => marker::OBJECT,
    }
}

pub(super) fn utf8(vm: &mut Vm, text: Str) -> Result<Vec<u8>> {
    vm.spend(vm.view(text).len() / 8)?;
    Ok(vm.text(text).into_bytes())
}

pub(super) struct Writer<'a> {
    pub stream: Stream,
    pub tables: &'a mut Tables,
}

impl Writer<'_> {
    /// Up to three bytes of seven bits, and then one of eight.
    fn u29(&mut self, vm: &mut Vm, number: usize) -> Result<()> {
        let more = |shift: u32| (number >> shift) as u8 | 0x80;
        let last = number as u8 & 0x7f;
        match number {
            ..0x80 => self.stream.write_bytes(vm, &[last]),
            0x80..0x4000 => self.stream.write_bytes(vm, &[more(7), last]),
            0x4000..0x20_0000 => self.stream.write_bytes(vm, &[more(14), more(7), last]),
            0x20_0000..0x2000_0000 => self.stream.write_bytes(vm, &[more(22), more(15), more(8), number as u8]),
            _ => Err(vm.range_error(2006, &[])),
        }
    }

    /// A length, marked as no reference.
    fn length(&mut self, vm: &mut Vm, length: usize) -> Result<()> {
        self.u29(vm, length.saturating_mul(2) | 1)
    }

    fn counted_bytes(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        self.length(vm, bytes.len())?;
        self.stream.write_bytes(vm, bytes)
    }

    pub fn string(&mut self, vm: &mut Vm, text: Str) -> Result<()> {
        let text = vm.heap.strings.intern(text);
        if text != Str::EMPTY
            && let Some(index) = earlier(&mut self.tables.strings, text)
        {
            return self.u29(vm, index << 1);
        }
        let bytes = utf8(vm, text)?;
        self.counted_bytes(vm, &bytes)
    }

    fn alias(&mut self, vm: &mut Vm, class: Class) -> Result<()> {
        let alias = alias_of(vm, class);
        let alias = vm.intern(&alias);
        self.string(vm, alias)
    }

    pub fn value(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        const INTEGERS: std::ops::Range<i32> = -(1 << 28)..1 << 28;
        vm.spend(4)?;
        match value.kind() {
            Kind::Null => self.stream.write(vm, marker::NULL),
            Kind::Bool(truth) => self.stream.write(vm, if truth { marker::TRUE } else { marker::FALSE }),
            Kind::Number(number) => {
                let integer = number as i32;
                if f64::from(integer).to_bits() == number.to_bits() && INTEGERS.contains(&integer) {
                    self.stream.write(vm, marker::INTEGER)?;
                    return self.u29(vm, integer as usize & 0x1fff_ffff);
                }
                self.stream.write(vm, marker::DOUBLE)?;
                self.stream.write(vm, number)
            }
            Kind::String(text) => {
                self.stream.write(vm, marker::STRING)?;
                self.string(vm, text)
            }
            Kind::Object(object) if !vm.is_function(value) => {
                let marker = marker_of(vm, object);
                self.stream.write(vm, marker)?;
                match earlier(&mut self.tables.objects, object) {
                    Some(index) => self.u29(vm, index << 1),
                    None => vm.nested(|vm| self.complex(vm, marker, object)),
                }
            }
            Kind::Undefined | Kind::Object(_) => self.stream.write(vm, marker::UNDEFINED),
        }
    }

    fn complex(&mut self, vm: &mut Vm, marker: u8, object: Object) -> Result<()> {
        match marker {
            marker::DATE => {
                self.length(vm, 0)?;
                self.stream.write(vm, vm.as_date(object).unwrap_or(f64::NAN))
            }
            marker::XML | marker::XML_DOCUMENT => {
                let text = xml::markup(vm, object.into())?.map_or_else(|| vm.to_string(object.into()), Ok)?;
                let bytes = utf8(vm, text)?;
                self.counted_bytes(vm, &bytes)
            }
            marker::BYTE_ARRAY => {
                let bytes = Stream(object).data(vm).to_vec();
                self.counted_bytes(vm, &bytes)
            }
            marker::ARRAY => self.array(vm, object),
            marker::OBJECT => self.object(vm, object),
            marker::DICTIONARY => self.dictionary(vm, object),
            _ => self.vector(vm, marker, object),
        }
    }

    /// Functions are left out, as is the empty name, which ends the list.
    fn properties(&mut self, vm: &mut Vm, properties: &[(Value, Value)]) -> Result<()> {
        for &(name, value) in properties {
            let name = vm.to_string(name)?;
            if name != Str::EMPTY && !vm.is_function(value) {
                self.string(vm, name)?;
                self.value(vm, value)?;
            }
        }
        self.string(vm, Str::EMPTY)
    }

    /// The elements up to the first hole or function go without their names.
    fn array(&mut self, vm: &mut Vm, array: Object) -> Result<()> {
        let entries = vm.enumerate(array)?;
        let is_dense = |&(index, &(name, value)): &(u32, &(Value, Value))| {
            name.as_index() == Some(index) && !vm.is_function(value)
        };
        let (dense, named) = entries.split_at((0..).zip(&entries).take_while(is_dense).count());
        self.length(vm, dense.len())?;
        self.properties(vm, named)?;
        dense.iter().try_for_each(|&(_, value)| self.value(vm, value))
    }

    fn object(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        let class = vm.class_of(object);
        let is_external = vm.is_instance(object, &EXTERNALIZABLE);
        let is_dynamic = vm.is_dynamic(class);
        if is_external && alias_of(vm, class).is_empty() {
            return Err(vm.argument_error(2004, &[]));
        }
        let keys = if is_external { Vec::new() } else { sealed_keys(vm, class)? };
        if let Some(index) = earlier(&mut self.tables.traits, class) {
            self.u29(vm, index << 2 | 1)?;
        } else {
            self.u29(vm, keys.len() << 4 | usize::from(is_dynamic) << 3 | usize::from(is_external) << 2 | 3)?;
            self.alias(vm, class)?;
            for &key in &keys {
                let name = vm.key_string(key);
                self.string(vm, name)?;
            }
        }
        if is_external {
            return call_external(vm, self.stream, self.tables, object, "writeExternal");
        }
        for key in keys {
            let value = vm.get_property(object.into(), Name::public(key))?;
            self.value(vm, value)?;
        }
        if is_dynamic {
            let properties = dynamic_properties(vm, object)?;
            self.properties(vm, &properties)?;
        }
        Ok(())
    }

    fn vector(&mut self, vm: &mut Vm, marker: u8, vector: Object) -> Result<()> {
        let items = vm.elements(vector)?;
        let (is_fixed, element) = vm.vector(vector).map_or((false, Class::ANY), |it| (it.fixed, it.element()));
        self.length(vm, items.len())?;
        self.stream.write(vm, u8::from(is_fixed))?;
        if marker == marker::OBJECT_VECTOR {
            self.alias(vm, element)?;
        }
        vm.spend(items.len())?;
        for item in items {
            let number = item.as_number().unwrap_or_default();
            match marker {
                marker::INT_VECTOR => self.stream.write(vm, number as i32)?,
                marker::UINT_VECTOR => self.stream.write(vm, number as u32)?,
                marker::DOUBLE_VECTOR => self.stream.write(vm, number)?,
                _ => self.value(vm, item)?,
            }
        }
        Ok(())
    }

    fn dictionary(&mut self, vm: &mut Vm, dictionary: Object) -> Result<()> {
        let entries = vm.enumerate(dictionary)?;
        self.length(vm, entries.len())?;
        self.stream.write(vm, u8::from(vm.heap.extra(dictionary).weak_keys))?;
        for (key, value) in entries {
            self.value(vm, key)?;
            self.value(vm, value)?;
        }
        Ok(())
    }
}
