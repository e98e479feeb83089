//! Passing values to and from the host.

use acetate_avm2::{Object, Result, Shared, Tracer, Value, Vm};
use acetate_player::{Core, HostValue, Passing, Reference, References};

use crate::display;

/// Objects nested deeper than this reach the host as null.
const DEEPEST: usize = 64;

/// The objects that the host holds.
#[derive(Default)]
struct Lent(References<Object>);

impl Shared for Lent {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        for object in self.0.held() {
            tracer.mark(object);
        }
    }
}

/// The object of a reference, unless another engine lent it.
pub fn resolve(vm: &mut Vm, reference: &Reference) -> Option<Object> {
    vm.shared::<Lent>().0.resolve(reference)
}

/// The movie's copy of a host's value.
pub fn import(vm: &mut Vm, value: &HostValue) -> Result<Value> {
    vm.nested(|vm| {
        Ok(match value {
            HostValue::Null => Value::NULL,
            HostValue::Bool(truth) => (*truth).into(),
            HostValue::Number(number) => (*number).into(),
            HostValue::String(text) => {
                vm.reserve(text.len())?;
                vm.string(text.as_str())
            }
            HostValue::Array(elements) => {
                let elements = elements.iter().map(|element| import(vm, element)).collect::<Result<Vec<_>>>()?;
                vm.new_array(elements).into()
            }
            HostValue::Object(properties) => {
                let object = vm.new_object();
                for (name, property) in properties {
                    let property = import(vm, property)?;
                    vm.set(object, name, property)?;
                }
                object.into()
            }
            HostValue::Reference(reference) => resolve(vm, reference).map_or(Value::UNDEFINED, Value::from),
            _ => Value::UNDEFINED,
        })
    })
}

/// A movie's value, for the host.
pub fn export(vm: &mut Vm, value: Value, passing: Passing) -> Result<HostValue> {
    match value.as_object().filter(|_| passing == Passing::ByReference) {
        Some(object) => Ok(vm.shared::<Lent>().0.lend(object).into()),
        None => Exporter { around: Vec::new(), bytes: 0 }.value(vm, value),
    }
}

struct Exporter {
    /// The objects that are being copied.
    around: Vec<Object>,
    /// An object that is shared is copied each time that it is met, so this counts what that comes to.
    bytes: usize,
}

impl Exporter {
    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<HostValue> {
        self.bytes += 4 * size_of::<HostValue>() + value.as_string().map_or(0, |text| vm.view(text).len());
        vm.check_heap(self.bytes)?;
        vm.spend(1)?;
        if let Some(object) = value.as_object() {
            if self.around.len() >= DEEPEST || self.around.contains(&object) || vm.is_function(value) {
                return Ok(HostValue::Null);
            }
            self.around.push(object);
            let copy = self.object(vm, object);
            self.around.pop();
            return copy;
        }
        let primitive = (value.as_string().map(|text| vm.text(text).into()))
            .or(value.as_bool().map(HostValue::Bool))
            .or(value.as_number().map(HostValue::Number));
        Ok(primitive.unwrap_or(if value.is_null() { HostValue::Null } else { HostValue::Undefined }))
    }

    fn object(&mut self, vm: &mut Vm, object: Object) -> Result<HostValue> {
        if let Some(id) = display::instance_if_any(vm, object) {
            return Ok(vm.core.path_of(id).into());
        }
        if vm.array(object).is_some() || vm.vector(object).is_some() {
            return vm.elements(object)?.into_iter().map(|element| self.value(vm, element)).collect();
        }
        match vm.class_name(vm.class_of(object)).as_str() {
            "Date" => return vm.to_number(object.into()).map(HostValue::Number),
            "XML" | "XMLList" => return vm.to_text(object.into()).map(HostValue::String),
            _ => {}
        }
        let mut properties = Vec::new();
        for (name, property) in vm.enumerate(object)? {
            let name = vm.to_text(name)?;
            self.bytes += name.len();
            properties.push((name, self.value(vm, property)?));
        }
        Ok(HostValue::Object(properties))
    }
}
