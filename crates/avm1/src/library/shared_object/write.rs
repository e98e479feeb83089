//! Writing AMF0.

use rustc_hash::FxHashMap;

use super::marker;
use crate::heap::{Kind, Obj};
use crate::key::Name;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// An object's members as a `.sol` file has them.
pub fn members(vm: &mut Vm, data: Obj) -> Result<Vec<u8>> {
    let classes = vm.registered_classes();
    let alias = |name: &Name| {
        let prototype = vm.stored(vm.stored(classes, name).as_object()?, "prototype").as_object()?;
        Some((prototype, name.to_str().to_string()))
    };
    let aliases: FxHashMap<_, _> = vm.own_keys(classes).iter().filter_map(alias).collect();
    vm.spend(aliases.len())?;
    let mut writer = Writer { bytes: Vec::new(), numbers: FxHashMap::from_iter([(data, 0)]), aliases };
    writer.members(vm, data, &[0])?;
    Ok(writer.bytes)
}

struct Writer {
    bytes: Vec<u8>,
    /// By which a later part of the file refers to an object. `data` itself is 0.
    numbers: FxHashMap<Obj, usize>,
    /// The names from `Object.registerClass`, by prototype.
    aliases: FxHashMap<Obj, String>,
}

impl Writer {
    /// The oldest first, so that reading them keeps the order of `for..in`. Functions are left out.
    fn members(&mut self, vm: &mut Vm, object: Obj, after_each: &[u8]) -> Result<()> {
        for name in vm.own_keys(object).iter().rev() {
            let value = vm.get(object, name)?;
            let name = name.to_str();
            if value.as_object().is_some_and(|object| vm.is_function(object)) || !self.short_string(&name) {
                continue;
            }
            vm.spend(8 + name.len() / 8)?;
            self.value(vm, &value)?;
            self.bytes.extend(after_each);
            vm.check_size(self.bytes.len())?;
        }
        Ok(())
    }

    /// Says whether the text is short enough.
    fn short_string(&mut self, text: &str) -> bool {
        let Ok(length) = u16::try_from(text.len()) else { return false };
        self.bytes.extend(length.to_be_bytes());
        self.bytes.extend(text.as_bytes());
        true
    }

    fn marked(&mut self, marker: u8, bytes: &[u8]) {
        self.bytes.push(marker);
        self.bytes.extend(bytes);
    }

    fn text(&mut self, vm: &mut Vm, marker: u8, text: &str) -> Result<()> {
        vm.spend(text.len() / 8)?;
        match u16::try_from(text.len()) {
            Ok(length) if marker == marker::LONG_STRING => self.marked(marker::STRING, &length.to_be_bytes()),
            _ => self.marked(marker, &(text.len() as u32).to_be_bytes()),
        }
        self.bytes.extend(text.as_bytes());
        Ok(())
    }

    fn value(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        match value {
            Value::Undefined => self.bytes.push(marker::UNDEFINED),
            Value::Null => self.bytes.push(marker::NULL),
            Value::Bool(truth) => self.marked(marker::BOOLEAN, &[(*truth).into()]),
            Value::Number(number) => self.marked(marker::NUMBER, &number.to_be_bytes()),
            Value::Str(text) => self.text(vm, marker::LONG_STRING, text)?,
            Value::Object(object) => vm.nested(|vm| self.object(vm, *object))?,
        }
        Ok(())
    }

    fn object(&mut self, vm: &mut Vm, object: Obj) -> Result<()> {
        match vm.heap[object].kind {
            Kind::Boolean(truth) => self.value(vm, &truth.into())?,
            Kind::Number(number) => self.value(vm, &number.into())?,
            Kind::String(ref text) => {
                let text = text.clone().into();
                self.value(vm, &text)?;
            }
            Kind::Date(time) => {
                let minutes_behind_utc = (-vm.core.clock.zone_offset / 60_000.0) as i16;
                self.marked(marker::DATE, &[&time.to_be_bytes()[..], &minutes_behind_utc.to_be_bytes()].concat());
            }
            Kind::Display(_) => self.bytes.push(marker::UNSUPPORTED),
            _ => match self.numbers.get(&object).map(|&number| u16::try_from(number)) {
                Some(Ok(number)) => self.marked(marker::REFERENCE, &number.to_be_bytes()),
                Some(Err(_)) => {
                    vm.core.unsupported("saving a second reference to an object that comes after the first 65,536");
                    self.bytes.push(marker::NULL);
                }
                None => self.new_object(vm, object)?,
            },
        }
        Ok(())
    }

    fn new_object(&mut self, vm: &mut Vm, object: Obj) -> Result<()> {
        self.numbers.insert(object, self.numbers.len());
        if vm.instance_of(object, vm.original("XMLNode"))? {
            let text = vm.string(&object.into())?;
            return self.text(vm, marker::XML, &text);
        }
        let alias = vm.proto(object).and_then(|prototype| self.aliases.get(&prototype));
        match alias.filter(|alias| alias.len() <= u16::MAX.into()).cloned() {
            _ if matches!(vm.heap[object].kind, Kind::Array) => {
                self.marked(marker::ECMA_ARRAY, &vm.length(object)?.max(0).to_be_bytes());
            }
            Some(alias) => {
                self.bytes.push(marker::TYPED_OBJECT);
                self.short_string(&alias);
            }
            None => self.bytes.push(marker::OBJECT),
        }
        self.members(vm, object, &[])?;
        self.bytes.extend([0, 0, marker::OBJECT_END]);
        Ok(())
    }
}
