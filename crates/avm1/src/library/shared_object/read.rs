//! Reading AMF0. No count is believed: memory grows only as items are read.

use super::marker;
use crate::heap::Obj;
use crate::key::{Key, Name};
use crate::string::Str;
use crate::value::{Halt, Result, Value};
use crate::vm::Vm;

/// Gives `data` the members of a `.sol` file, as far as they are sound, and says whether all were.
pub fn members(vm: &mut Vm, bytes: &[u8], data: Obj) -> Result<bool> {
    let mut reader = Reader { rest: bytes, objects: vec![data] };
    while !reader.rest.is_empty() {
        match reader.member(vm, data).and_then(|()| reader.take::<1>()) {
            Ok(_) => {}
            Err(Fault::Malformed) => return Ok(false),
            Err(Fault::Halt(halt)) => return Err(halt),
        }
    }
    Ok(true)
}

enum Fault {
    Malformed,
    Halt(Halt),
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

type Outcome<T> = std::result::Result<T, Fault>;

struct Reader<'a> {
    rest: &'a [u8],
    /// What a reference can name.
    objects: Vec<Obj>,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Fault::Malformed)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn text(&mut self, vm: &mut Vm, length: usize) -> Outcome<Str> {
        let bytes = self.rest.split_off(..length).ok_or(Fault::Malformed)?;
        vm.reserve(length)?;
        Ok((&*String::from_utf8_lossy(bytes)).into())
    }

    fn short_string(&mut self, vm: &mut Vm) -> Outcome<Str> {
        let length = u16::from_be_bytes(self.take()?);
        self.text(vm, length.into())
    }

    fn long_string(&mut self, vm: &mut Vm) -> Outcome<Str> {
        let length = u32::from_be_bytes(self.take()?);
        self.text(vm, length as usize)
    }

    fn member(&mut self, vm: &mut Vm, object: Obj) -> Outcome<()> {
        let name = Name::from(self.short_string(vm)?);
        let value = self.value(vm)?;
        Ok(vm.set(object, &name, value)?)
    }

    fn value(&mut self, vm: &mut Vm) -> Outcome<Value> {
        vm.spend(8)?;
        vm.reserve(size_of::<Value>())?;
        let [marker] = self.take()?;
        Ok(match marker {
            marker::NUMBER => f64::from_be_bytes(self.take()?).into(),
            marker::BOOLEAN => (self.take()? != [0]).into(),
            marker::STRING => self.short_string(vm)?.into(),
            marker::LONG_STRING => self.long_string(vm)?.into(),
            marker::NULL => Value::Null,
            marker::UNDEFINED | marker::UNSUPPORTED | marker::MOVIE_CLIP => Value::Undefined,
            marker::REFERENCE => {
                let number = usize::from(u16::from_be_bytes(self.take()?));
                self.objects.get(number).copied().ok_or(Fault::Malformed)?.into()
            }
            marker::DATE => {
                let time = f64::from_be_bytes(self.take()?);
                let _time_zone = self.take::<2>()?;
                vm.make("Date", &[time.into()])?
            }
            marker::XML => {
                let text = self.long_string(vm)?;
                let document = vm.make("XML", &[text.into()])?;
                self.objects.extend(document.as_object());
                document
            }
            _ => vm.nested(|vm| Ok(self.object(vm, marker)))??.into(),
        })
    }

    fn object(&mut self, vm: &mut Vm, marker: u8) -> Outcome<Obj> {
        let is_array = matches!(marker, marker::ECMA_ARRAY | marker::STRICT_ARRAY);
        let object = match marker {
            _ if is_array => vm.new_array([]),
            marker::OBJECT => vm.new_object(),
            marker::TYPED_OBJECT => {
                let alias = self.short_string(vm)?;
                let class = vm.stored(vm.registered_classes(), &alias).as_object();
                let instance = class.map(|class| vm.construct(class, &[])).transpose()?;
                instance.and_then(|instance| instance.as_object()).unwrap_or_else(|| vm.new_object())
            }
            _ => return Err(Fault::Malformed),
        };
        self.objects.push(object);
        let length = if is_array { i32::from_be_bytes(self.take()?) } else { 0 };
        if marker == marker::STRICT_ARRAY {
            for index in 0..length {
                let element = self.value(vm)?;
                vm.set_element(object, index, Some(element))?;
            }
            return Ok(object);
        }
        while !self.rest.starts_with(&[0, 0, marker::OBJECT_END]) {
            self.member(vm, object)?;
        }
        self.take::<3>()?;
        if is_array && length > vm.length(object)? {
            vm.set(object, Key::LENGTH, length)?;
        }
        Ok(object)
    }
}
