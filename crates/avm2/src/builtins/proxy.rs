//! `Proxy`, which hands whatever is done to an undeclared property to methods that a subclass overrides.

use crate::{
    Error, Exotic, Name, Namespace, NativeClass, Object, Package, Qualifier, Result, Value, Vm, field, native,
};

pub(crate) const PROXY_URI: &str = "http://www.adobe.com/2006/actionscript/flash/proxy";

pub(super) static FLASH_PROXY: Package = Package {
    name: "flash.utils",
    members: &[field("const flash_proxy: Namespace = 'http://www.adobe.com/2006/actionscript/flash/proxy'")],
};

/// `flash.utils.Proxy`.
pub static PROXY: NativeClass = NativeClass::new(
    "class flash.utils.Proxy",
    &[
        native("flash_proxy getProperty(name)", |vm, _, _| Err(not_overridden(vm, 2088))),
        native("flash_proxy setProperty(name, value): void", |vm, _, _| Err(not_overridden(vm, 2089))),
        native("flash_proxy callProperty(name, ...rest)", |vm, _, _| Err(not_overridden(vm, 2090))),
        native("flash_proxy hasProperty(name): Boolean", |vm, _, _| Err(not_overridden(vm, 2091))),
        native("flash_proxy deleteProperty(name): Boolean", |vm, _, _| Err(not_overridden(vm, 2092))),
        native("flash_proxy getDescendants(name)", |vm, _, _| Err(not_overridden(vm, 2093))),
        native("flash_proxy nextNameIndex(index: int): int", |vm, _, _| Err(not_overridden(vm, 2105))),
        native("flash_proxy nextName(index: int): String", |vm, _, _| Err(not_overridden(vm, 2106))),
        native("flash_proxy nextValue(index: int)", |vm, _, _| Err(not_overridden(vm, 2107))),
        native("flash_proxy isAttribute(name): Boolean", |vm, _, args| {
            Ok(vm.as_qname(args.value(0)).is_some_and(|name| name.attribute).into())
        }),
    ],
)
.exotic(&Forwarding);

fn not_overridden(vm: &mut Vm, number: i32) -> Error {
    vm.illegal_operation_error(number, &[])
}

struct Forwarding;

fn forward(vm: &mut Vm, proxy: Object, method: &str, arguments: &[Value]) -> Result<Value> {
    let uri = vm.intern(PROXY_URI);
    let name = Name::new(Namespace::package(uri), vm.key(method));
    vm.call_property(proxy.into(), name, arguments)
}

/// The `QName` that a proxy is given. Of several open namespaces it has the public one, or else the first.
fn qname(vm: &mut Vm, name: Name) -> Value {
    let qualifier = match vm.namespaces(&name.qualifier) {
        [] => Qualifier::Any,
        _ if name.is_public() => Qualifier::One(Namespace::PUBLIC),
        [first, ..] => Qualifier::One(*first),
    };
    vm.new_qname(Name { qualifier, ..name }).into()
}

impl Exotic for Forwarding {
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        let name = qname(vm, name);
        forward(vm, object, "getProperty", &[name])
    }

    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        let name = qname(vm, name);
        forward(vm, object, "setProperty", &[name, value]).map(drop)
    }

    fn delete(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        let name = qname(vm, name);
        Ok(forward(vm, object, "deleteProperty", &[name])?.is_truthy())
    }

    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        let name = match name.dynamic_key() {
            Some(key) => vm.key_string(key).into(),
            None => qname(vm, name),
        };
        Ok(forward(vm, object, "hasProperty", &[name])?.is_truthy())
    }

    fn call(&self, vm: &mut Vm, object: Object, name: Name, arguments: &[Value]) -> Result<Value> {
        let arguments = [&[qname(vm, name)], arguments].concat();
        forward(vm, object, "callProperty", &arguments)
    }

    fn descendants(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        let name = qname(vm, name);
        forward(vm, object, "getDescendants", &[name])
    }

    fn next_cursor(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<u32> {
        let next = forward(vm, object, "nextNameIndex", &[cursor.into()])?;
        vm.to_uint(next)
    }

    fn name_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        forward(vm, object, "nextName", &[cursor.into()])
    }

    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        forward(vm, object, "nextValue", &[cursor.into()])
    }
}
