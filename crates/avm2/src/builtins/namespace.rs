//! `Namespace` and `QName`.

use crate::{
    Args, Class, Exotic, Name, Namespace, NativeClass, Object, Qualifier, Result, Str, Value, Vm, field, native,
};

pub(super) static NAMESPACE: NativeClass = NativeClass::new(
    "final class Namespace",
    &[
        field("static const length: int = 2"),
        native("class new(...values)", new_namespace),
        native("class call(...values)", |vm, class, args| match args.all() {
            &[value] if vm.as_namespace(value).is_some() => Ok(value),
            _ => new_namespace(vm, class, args),
        }),
        native("get prefix()", |vm, this, _| {
            Ok(vm.as_namespace(this.into()).and_then(|(_, prefix)| prefix).map_or(Value::UNDEFINED, Value::from))
        }),
        native("get uri(): String", namespace_uri),
        native("AS3 prototype toString(): String", namespace_uri),
        native("AS3 prototype valueOf(): String", namespace_uri),
    ],
)
.exotic(&TwoParts(["uri", "prefix"]));

pub(super) static QNAME: NativeClass = NativeClass::new(
    "final class QName",
    &[
        field("static const length: int = 2"),
        native("class new(...values)", new_qname),
        native("class call(...values)", new_qname),
        native("get localName(): String", |vm, _, args| {
            let name = this_name(vm, args)?;
            Ok(local_name(vm, name).into())
        }),
        native("get uri()", |vm, _, args| Ok(this_name(vm, args)?.namespace().map(Namespace::uri).into())),
        native("AS3 prototype toString(): String", qname_to_string),
        native("AS3 valueOf(): QName", |_, this, _| Ok(this.into())),
    ],
)
.exotic(&TwoParts(["uri", "localName"]));

/// A loop visits the two parts, although they are getters.
struct TwoParts([&'static str; 2]);

impl TwoParts {
    fn part(&self, cursor: u32) -> &'static str {
        self.0[usize::from(cursor != 1)]
    }
}

impl Exotic for TwoParts {
    fn next_cursor(&self, _: &mut Vm, _: Object, cursor: u32) -> Result<u32> {
        Ok(if cursor < 2 { cursor + 1 } else { 0 })
    }

    fn name_at(&self, vm: &mut Vm, _: Object, cursor: u32) -> Result<Value> {
        Ok(vm.string(self.part(cursor)))
    }

    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        // Flash gives a QName's values in the other order than their names.
        let is_reversed = vm.as_qname(object.into()).is_some();
        vm.get(object, self.part(if is_reversed { cursor ^ 3 } else { cursor }))
    }
}

impl Vm {
    /// The namespace that `Namespace(value)` has.
    pub fn to_namespace(&mut self, value: Value) -> Result<Namespace> {
        match (self.as_namespace(value), self.as_qname(value).and_then(|name| name.namespace())) {
            (Some((namespace, _)), _) => Ok(namespace),
            (_, Some(namespace)) => Ok(self.namespace(namespace.uri)),
            _ => self.to_string(value).map(|uri| self.namespace(uri)),
        }
    }
}

fn new_namespace(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let (namespace, prefix) = match *args.all() {
        [] => (Namespace::PUBLIC, Some(Str::EMPTY)),
        [value] if let Some(same) = vm.as_namespace(value) => same,
        [uri] => {
            let namespace = vm.to_namespace(uri)?;
            (namespace, (namespace.uri == Str::EMPTY).then_some(Str::EMPTY))
        }
        [prefix, uri, ..] => {
            let namespace = vm.to_namespace(uri)?;
            let is_named = !prefix.is_nullish();
            let prefix = vm.to_string(prefix)?;
            if namespace.uri == Str::EMPTY && prefix != Str::EMPTY {
                return Err(vm.type_error(1098, &[&vm.text(prefix)]));
            }
            (namespace, Some(prefix).filter(|&prefix| is_named && (prefix == Str::EMPTY || vm.is_xml_name(prefix))))
        }
    };
    Ok(vm.new_namespace(namespace, prefix).into())
}

fn namespace_uri(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    match vm.as_namespace(args.receiver()) {
        Some((namespace, _)) => Ok(namespace.uri.into()),
        None => super::number::this_primitive(vm, args, &[Class::NAMESPACE], Value::EMPTY_STRING, "toString"),
    }
}

fn new_qname(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let (namespace, local) = match *args.all() {
        [] => (Value::UNDEFINED, Value::UNDEFINED),
        [value] if vm.as_qname(value).is_some() => return Ok(value),
        [local] => (Value::UNDEFINED, local),
        [namespace, local, ..] => (namespace, local),
    };
    let local = match vm.as_qname(local) {
        Some(name) => name.local,
        None if local.is_undefined() => Some(crate::Key::EMPTY),
        None => Some(vm.to_key(local)?).filter(|&key| key != vm.key("*")),
    };
    let qualifier = match namespace {
        Value::NULL => Qualifier::Any,
        Value::UNDEFINED if local.is_none() => Qualifier::Any,
        Value::UNDEFINED => Qualifier::One(vm.default_xml_namespace()),
        _ => Qualifier::One(vm.to_namespace(namespace)?),
    };
    Ok(vm.new_qname(Name { qualifier, local, attribute: false }).into())
}

fn this_name(vm: &mut Vm, args: &Args) -> Result<Name> {
    let receiver = super::number::this_primitive(vm, args, &[Class::QNAME], Value::NULL, "toString")?;
    Ok(vm.as_qname(receiver).unwrap_or(Name::public(crate::Key::EMPTY)))
}

fn local_name(vm: &mut Vm, name: Name) -> Str {
    match name.local {
        Some(key) => vm.key_string(key),
        None => vm.intern("*"),
    }
}

fn qname_to_string(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let name = this_name(vm, args)?;
    let local = local_name(vm, name);
    let uri = match name.namespace() {
        Some(Namespace { uri: Str::EMPTY, .. }) => return Ok(local.into()),
        Some(namespace) => namespace.uri,
        None => vm.intern("*"),
    };
    let separator = vm.intern("::");
    let head = vm.concat(uri, separator)?;
    Ok(vm.concat(head, local)?.into())
}
