//! Objects that have their own way with properties, such as arrays, XML and proxies.

use crate::{Name, Object, Result, Str, Value, Vm};

/// What an object does about names that its class does not declare. The defaults are the ordinary behaviour.
///
/// A `for in` loop keeps a cursor, which starts at 0 and ends when it is 0 again.
pub trait Exotic: Sync {
    /// `object.name`.
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        vm.get_dynamic(object.into(), name)
    }

    /// `object.name = value`.
    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        vm.set_dynamic(object, name, value)
    }

    /// `delete object.name`.
    fn delete(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        Ok(vm.delete_dynamic(object, name))
    }

    /// Whether the object itself has the property. `in` asks the prototypes next.
    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        Ok(vm.has_dynamic(object, name))
    }

    /// `object.name(arguments)`.
    fn call(&self, vm: &mut Vm, object: Object, name: Name, arguments: &[Value]) -> Result<Value> {
        let function = self.get(vm, object, name)?;
        vm.call_as_property(function, name, object.into(), arguments)
    }

    /// `object(arguments)`, if the object can be called.
    fn invoke(&self, _vm: &mut Vm, _object: Object, _arguments: &[Value]) -> Option<Result<Value>> {
        None
    }

    /// `object..name`.
    fn descendants(&self, vm: &mut Vm, object: Object, _name: Name) -> Result<Value> {
        Err(vm.no_descendants(object.into()))
    }

    /// The cursor after `cursor`.
    fn next_cursor(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<u32> {
        Ok(vm.next_dynamic_cursor(object, cursor))
    }

    /// The name at a cursor.
    fn name_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        Ok(vm.dynamic_at(object, cursor).0)
    }

    /// The value at a cursor.
    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        Ok(vm.dynamic_at(object, cursor).1)
    }

    /// Whether `object[other]` uses another object itself as the key, and not its string.
    fn takes_object_keys(&self) -> bool {
        false
    }

    /// Whether it is `XML` or `XMLList`: `typeof` says so, it can be filtered, and reading, writing or deleting a
    /// public name reaches it even if a method has that name.
    fn is_xml(&self) -> bool {
        false
    }

    /// `object == other`, for either order, unless the ordinary rules apply.
    fn equals(&self, _vm: &mut Vm, _object: Object, _other: Value) -> Result<Option<bool>> {
        Ok(None)
    }

    /// `object + other`, unless the ordinary rules apply.
    fn add(&self, _vm: &mut Vm, _object: Object, _other: Value) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Whether `+` and `==` ask for its string before its value, as they do for a `Date`.
    fn prefers_string(&self) -> bool {
        false
    }

    /// Its markup, for `{object}` in an XML literal, unless that is its escaped string.
    fn to_xml_string(&self, _vm: &mut Vm, _object: Object) -> Result<Option<Str>> {
        Ok(None)
    }
}

/// The behaviour of all other objects.
pub(crate) struct Ordinary;

impl Exotic for Ordinary {}

impl Vm {
    #[inline]
    pub(crate) fn behaviour(&self, object: Object) -> &'static dyn Exotic {
        self.classes[self.heap.class_of(object)].exotic.unwrap_or(&Ordinary)
    }

    pub(crate) fn is_xml(&self, value: Value) -> bool {
        value.as_object().is_some_and(|object| self.behaviour(object).is_xml())
    }
}
