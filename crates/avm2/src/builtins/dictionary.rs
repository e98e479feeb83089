//! `Dictionary`, whose keys may be objects.

use crate::{Exotic, Name, NativeClass, Object, Result, Value, Vm, native};

/// `flash.utils.Dictionary`. Its entries are the object's dynamic properties.
pub static DICTIONARY: NativeClass = NativeClass::new(
    "dynamic class flash.utils.Dictionary",
    &[
        native("new(weakKeys: Boolean = false)", |vm, this, args| {
            if args.bool(0) {
                vm.weaken_keys(this);
            }
            Ok(Value::UNDEFINED)
        }),
        native("prototype toJSON(key: String)", |vm, _, _| Ok(vm.string("Dictionary"))),
    ],
)
.exotic(&ObjectKeys);

struct ObjectKeys;

/// An object is the same key in every namespace.
fn entry_name(name: Name) -> Name {
    name.local.filter(|key| key.as_object().is_some()).map_or(name, Name::public)
}

impl Exotic for ObjectKeys {
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        match name.local {
            Some(key) if key.as_object().is_some() => Ok(vm.own_dynamic(object, key).unwrap_or_default()),
            _ => vm.get_dynamic(object.into(), name),
        }
    }

    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        match name.local {
            // Even a sealed subclass takes these.
            Some(key) if key.as_object().is_some() => vm.define_dynamic(object, key, value),
            _ => vm.set_dynamic(object, name, value)?,
        }
        Ok(())
    }

    fn delete(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        match name.local {
            Some(key) if key.as_object().is_some() => vm.heap.extra_mut(object).properties.remove(key),
            _ => return Ok(vm.delete_dynamic(object, name)),
        }
        Ok(true)
    }

    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        Ok(vm.has_dynamic(object, entry_name(name)))
    }

    fn takes_object_keys(&self) -> bool {
        true
    }
}
