//! Passing values to and from the host.

use acetate_player::{HostValue, Passing};

use crate::heap::{Kind, Obj};
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Objects nested deeper than this reach the host as null.
const DEEPEST: usize = 64;

impl Vm {
    pub(crate) fn import(&mut self, copy: &HostValue) -> Result {
        self.nested(|vm| {
            Ok(match copy {
                HostValue::Null => Value::Null,
                HostValue::Bool(truth) => (*truth).into(),
                HostValue::Number(number) => (*number).into(),
                HostValue::String(text) => vm.reserve(text.len()).map(|()| text.as_str().into())?,
                HostValue::Array(elements) => vm.import_all(elements).map(|elements| vm.new_array(elements).into())?,
                HostValue::Object(properties) => {
                    let object = vm.new_object();
                    for (name, copy) in properties {
                        let value = vm.import(copy)?;
                        vm.define(object, name.as_str(), value, 0);
                    }
                    object.into()
                }
                HostValue::Reference(reference) => vm.references.resolve(reference).into(),
                _ => Value::Undefined,
            })
        })
    }

    pub(crate) fn import_all(&mut self, data: &[HostValue]) -> Result<Vec<Value>> {
        data.iter().map(|copy| self.import(copy)).collect()
    }

    pub(crate) fn export(&mut self, value: &Value, passing: Passing) -> Result<HostValue> {
        match (value, passing) {
            (&Value::Object(object), Passing::ByReference) => Ok(self.references.lend(object).into()),
            _ => self.export_within(value, &mut Vec::new(), &mut 0),
        }
    }

    /// An object that is shared is copied each time that it is met, so `bytes` counts what that comes to.
    fn export_within(&mut self, value: &Value, around: &mut Vec<Obj>, bytes: &mut usize) -> Result<HostValue> {
        *bytes += 4 * size_of::<HostValue>() + value.as_str().map_or(0, |text| text.len());
        self.check_size(*bytes)?;
        let object = match *value {
            Value::Undefined => return Ok(HostValue::Undefined),
            Value::Null => return Ok(HostValue::Null),
            Value::Bool(truth) => return Ok(truth.into()),
            Value::Number(number) => return Ok(number.into()),
            Value::Str(ref text) => return Ok((**text).into()),
            Value::Object(object) => object,
        };
        around.push(object);
        let copy = match self.heap[object].kind {
            _ if around.len() > DEEPEST || around[..around.len() - 1].contains(&object) => HostValue::Null,
            Kind::Native(..) | Kind::Function(_) => HostValue::Null,
            Kind::Display(_) | Kind::String(_) => (*self.string(value)?).into(),
            Kind::Boolean(truth) => truth.into(),
            Kind::Number(number) | Kind::Date(number) => number.into(),
            Kind::Array => {
                self.elements(object)?.iter().map(|it| self.export_within(it, around, bytes)).collect::<Result<_>>()?
            }
            _ => {
                let names = self.keys(object)?;
                let properties = names.iter().rev().map(|name| {
                    let value = self.get(object, name)?;
                    *bytes += name.len();
                    Ok((name.to_string(), self.export_within(&value, around, bytes)?))
                });
                HostValue::Object(properties.collect::<Result<_>>()?)
            }
        };
        around.pop();
        Ok(copy)
    }
}
