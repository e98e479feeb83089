//! Reading AMF0.

use super::marker0 as marker;
use super::read::{Reader, instantiate, look_up, malformed, push_element, set_leniently};
use crate::builtins::legacy_xml::XML_DOCUMENT;
use crate::{Object, Result, Str, Value, Vm};

impl Reader<'_> {
    pub fn short_string(&mut self, vm: &mut Vm) -> Result<Str> {
        let length = self.stream.read::<u16>(vm)?;
        self.stream.read_text(vm, length.into())
    }

    fn long_string(&mut self, vm: &mut Vm) -> Result<Str> {
        let length = self.stream.read::<u32>(vm)?;
        self.stream.read_text(vm, length as usize)
    }

    pub fn value0(&mut self, vm: &mut Vm) -> Result<Value> {
        vm.spend(4)?;
        vm.check_heap(0)?;
        Ok(match self.stream.read::<u8>(vm)? {
            marker::NUMBER => Value::number(self.stream.read(vm)?),
            marker::BOOLEAN => (self.stream.read::<u8>(vm)? != 0).into(),
            marker::STRING => self.short_string(vm)?.into(),
            marker::LONG_STRING => self.long_string(vm)?.into(),
            marker::NULL => Value::NULL,
            marker::UNDEFINED | marker::UNSUPPORTED => Value::UNDEFINED,
            marker::REFERENCE => {
                let index = self.stream.read::<u16>(vm)?;
                look_up(vm, &self.tables.objects0, index.into())?.into()
            }
            marker::DATE => {
                let time = self.stream.read(vm)?;
                let _time_zone = self.stream.read::<i16>(vm)?;
                vm.new_date(time).into()
            }
            marker::XML_DOCUMENT => {
                let text = self.long_string(vm)?;
                vm.construct_native(&XML_DOCUMENT, &[text.into()])?.into()
            }
            marker::AVMPLUS => self.value(vm)?,
            marker => vm.nested(|vm| self.complex0(vm, marker))?.into(),
        })
    }

    fn complex0(&mut self, vm: &mut Vm, marker: u8) -> Result<Object> {
        let object = match marker {
            marker::OBJECT => vm.new_object(),
            marker::TYPED_OBJECT => {
                let alias = self.short_string(vm)?;
                let class = self.aliased_class(vm, alias)?;
                instantiate(vm, class)?
            }
            marker::ECMA_ARRAY | marker::STRICT_ARRAY => vm.new_array(Vec::new()),
            _ => return Err(malformed(vm)),
        };
        self.tables.objects0.push(object);
        let length =
            if vm.array(object).is_some() && marker != marker::TYPED_OBJECT { self.stream.read(vm)? } else { 0 };
        if marker == marker::STRICT_ARRAY {
            for index in 0..length {
                let value = self.value0(vm)?;
                push_element(vm, object, index, value)?;
            }
        } else {
            self.properties0(vm, object)?;
        }
        if let Some(array) = vm.array_mut(object) {
            array.set_len(array.len().max(length));
        }
        Ok(object)
    }

    fn properties0(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        loop {
            let name = self.short_string(vm)?;
            if name == Str::EMPTY && self.stream.unread(vm).first() == Some(&marker::OBJECT_END) {
                return self.stream.read::<u8>(vm).map(drop);
            }
            let value = self.value0(vm)?;
            set_leniently(vm, object, name, value)?;
        }
    }
}
