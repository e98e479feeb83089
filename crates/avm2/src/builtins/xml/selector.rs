//! Names as patterns that nodes match.

use acetate_script::StrView;

use super::node::{Node, NodeKind, NodeName};
use crate::{Key, Name, Qualifier, Result, Str, Tracer, Value, Vm};

#[derive(Clone, Copy)]
enum Uris {
    Any,
    /// `*::`, which unlike a bare `*` wants a node that has a name.
    AnyOfNamed,
    One(Str),
    /// The namespaces that were open where the name was written, and the default XML namespace.
    Open {
        open: Qualifier,
        default: Str,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Selector {
    uris: Uris,
    /// `None` is `*`.
    pub local: Option<Key>,
    pub attribute: bool,
}

impl Selector {
    /// `*`.
    pub const CHILDREN: Selector = Selector { uris: Uris::Any, local: None, attribute: false };
    /// `@*`.
    pub const ATTRIBUTES: Selector = Selector { attribute: true, ..Selector::CHILDREN };

    /// What selects nodes of the same name, if the node is an element or an attribute.
    pub fn like(node: &Node) -> Option<Selector> {
        let name = node.name.filter(|_| node.kind != NodeKind::Instruction)?;
        let attribute = node.kind == NodeKind::Attribute;
        Some(Selector { uris: Uris::One(name.uri), local: Some(name.local), attribute })
    }

    /// The meaning of a property's name.
    pub fn of_name(vm: &mut Vm, name: Name) -> Selector {
        let uris = match name.qualifier {
            Qualifier::Any => Uris::AnyOfNamed,
            Qualifier::One(namespace) => Uris::One(namespace.uri),
            open @ Qualifier::Set(_) => Uris::Open { open, default: vm.default_xml_namespace().uri },
        };
        Selector { uris, local: name.local, attribute: name.attribute }.with_symbols_read(vm)
    }

    /// The meaning of a method's argument.
    pub fn of_value(vm: &mut Vm, value: Value) -> Result<Selector> {
        if value.is_nullish() {
            return Err(vm.null_error(Value::UNDEFINED));
        }
        if let Some(name) = vm.as_qname(value) {
            return Ok(Selector::of_name(vm, name));
        }
        let name = Name::public(vm.to_key(value)?);
        let uris = Uris::Open { open: name.qualifier, default: vm.default_xml_namespace().uri };
        Ok(Selector { uris, local: name.local, attribute: false }.with_symbols_read(vm))
    }

    /// The meaning of the argument of `attribute`.
    pub fn of_attribute(vm: &mut Vm, value: Value) -> Result<Selector> {
        match vm.as_qname(value) {
            Some(name) => Ok(Selector::of_name(vm, Name { attribute: true, ..name })),
            None => Ok(Selector { attribute: true, ..Selector::of_value(vm, value)? }),
        }
    }

    /// A name that was a string may have `@` or `*` in it.
    fn with_symbols_read(mut self, vm: &mut Vm) -> Selector {
        if let Some(mut text) = self.local.and_then(|key| key.value().as_string()) {
            if !self.attribute && vm.view(text).starts_with(StrView::ascii("@")) {
                text = vm.substring(text, 1, usize::MAX);
                self.attribute = true;
                self.local = Some(vm.string_key(text));
            }
            if vm.view(text) == StrView::ascii("*") {
                self.local = None;
            }
        }
        if self.local.is_none() && matches!(self.uris, Uris::Open { .. }) {
            self.uris = Uris::Any;
        }
        self
    }

    pub fn index(self) -> Option<usize> {
        self.local.filter(|_| !self.attribute)?.as_index().map(|index| index as usize)
    }

    /// Only `*` matches what is neither an element nor an attribute.
    pub fn matches(self, vm: &Vm, node: &Node) -> bool {
        match node.name.filter(|_| node.kind != NodeKind::Instruction) {
            Some(name) => self.local.is_none_or(|local| local == name.local) && self.has_uri(vm, name.uri),
            None => self.local.is_none() && matches!(self.uris, Uris::Any),
        }
    }

    fn has_uri(self, vm: &Vm, uri: Str) -> bool {
        match self.uris {
            Uris::Any | Uris::AnyOfNamed => true,
            Uris::One(only) => uri == only,
            Uris::Open { open, default } => {
                uri == default || vm.namespaces(&open).iter().any(|open| open.is_open() && open.uri == uri)
            }
        }
    }

    /// The name of a node that is made because nothing matched.
    pub fn new_name(self, vm: &Vm) -> Option<NodeName> {
        let uri = match self.uris {
            Uris::One(uri) => uri,
            _ if self.attribute => Str::EMPTY,
            Uris::Open { default, .. } => default,
            Uris::Any | Uris::AnyOfNamed => vm.default_xml_namespace().uri,
        };
        self.local.map(|local| NodeName { uri, local })
    }

    pub fn trace(self, tracer: &mut Tracer) {
        tracer.mark(self.local.map(Key::value));
        if let Uris::One(uri) | Uris::Open { default: uri, .. } = self.uris {
            tracer.mark(uri);
        }
    }
}
