//! Writing AMF0.

use super::classes::{EXTERNALIZABLE, alias_of, dynamic_properties};
use super::write::{Writer, earlier, marker_of, sealed_keys, utf8};
use super::{marker as marker3, marker0 as marker};
use crate::{Kind, Name, Object, Result, Value, Vm};

impl Writer<'_> {
    pub fn short_string(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        let length = u16::try_from(bytes.len()).map_err(|_| vm.range_error(2006, &[]))?;
        self.stream.write(vm, length)?;
        self.stream.write_bytes(vm, bytes)
    }

    fn long_string(&mut self, vm: &mut Vm, marker: u8, bytes: &[u8]) -> Result<()> {
        self.stream.write(vm, marker)?;
        self.stream.write(vm, bytes.len() as u32)?;
        self.stream.write_bytes(vm, bytes)
    }

    pub fn value0(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        vm.spend(4)?;
        match value.kind() {
            Kind::Null => self.stream.write(vm, marker::NULL),
            Kind::Bool(truth) => self.stream.write_bytes(vm, &[marker::BOOLEAN, truth.into()]),
            Kind::Number(number) => {
                self.stream.write(vm, marker::NUMBER)?;
                self.stream.write(vm, number)
            }
            Kind::String(text) => {
                let bytes = utf8(vm, text)?;
                if bytes.len() > u16::MAX.into() {
                    return self.long_string(vm, marker::LONG_STRING, &bytes);
                }
                self.stream.write(vm, marker::STRING)?;
                self.short_string(vm, &bytes)
            }
            Kind::Object(object) if !vm.is_function(value) => vm.nested(|vm| self.complex0(vm, object)),
            Kind::Undefined | Kind::Object(_) => self.stream.write(vm, marker::UNDEFINED),
        }
    }

    fn complex0(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        match marker_of(vm, object) {
            marker3::DATE => {
                self.stream.write(vm, marker::DATE)?;
                self.stream.write(vm, vm.as_date(object).unwrap_or(f64::NAN))?;
                // The time zone, which the specification reserves.
                self.stream.write(vm, 0_i16)
            }
            marker3::XML_DOCUMENT => {
                let text = vm.to_text(object.into())?;
                self.long_string(vm, marker::XML_DOCUMENT, text.as_bytes())
            }
            marker3::ARRAY | marker3::OBJECT if !vm.is_instance(object, &EXTERNALIZABLE) => {
                let Some(index) = earlier(&mut self.tables.objects0, object) else { return self.object0(vm, object) };
                let index = u16::try_from(index).map_err(|_| vm.range_error(2006, &[]))?;
                self.stream.write(vm, marker::REFERENCE)?;
                self.stream.write(vm, index)
            }
            // AMF0 has no form for the newer types.
            _ => {
                self.stream.write(vm, marker::AVMPLUS)?;
                self.value(vm, object.into())
            }
        }
    }

    fn object0(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        if let Some(length) = vm.array(object).map(|array| array.len()) {
            self.stream.write(vm, marker::ECMA_ARRAY)?;
            self.stream.write(vm, length)?;
            let properties = vm.enumerate(object)?;
            return self.properties0(vm, &properties);
        }
        let class = vm.class_of(object);
        let alias = alias_of(vm, class);
        if alias.is_empty() {
            self.stream.write(vm, marker::OBJECT)?;
        } else {
            self.stream.write(vm, marker::TYPED_OBJECT)?;
            self.short_string(vm, alias.as_bytes())?;
        }
        let mut properties = Vec::new();
        for key in sealed_keys(vm, class)? {
            properties.push((key.value(), vm.get_property(object.into(), Name::public(key))?));
        }
        if vm.is_dynamic(class) {
            properties.extend(dynamic_properties(vm, object)?);
        }
        self.properties0(vm, &properties)
    }

    fn properties0(&mut self, vm: &mut Vm, properties: &[(Value, Value)]) -> Result<()> {
        for &(name, value) in properties {
            if !vm.is_function(value) {
                let name = vm.to_text(name)?;
                self.short_string(vm, name.as_bytes())?;
                self.value0(vm, value)?;
            }
        }
        self.stream.write_bytes(vm, &[0, 0, marker::OBJECT_END])
    }
}
