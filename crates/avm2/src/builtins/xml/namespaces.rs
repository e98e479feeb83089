//! The prefixes that elements declare.

use rustc_hash::FxHashSet;

use super::node::Xml;
use crate::{Class, Namespace, Result, Str, Value, Vm};

/// `xmlns:prefix="uri"`. Both are interned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Declaration {
    pub prefix: Str,
    pub uri: Str,
}

impl Declaration {
    pub const NO_NAMESPACE: Declaration = Declaration { prefix: Str::EMPTY, uri: Str::EMPTY };

    pub fn to_value(self, vm: &mut Vm) -> Value {
        vm.new_namespace(Namespace::package(self.uri), Some(self.prefix)).into()
    }
}

/// The URI and the prefix of `Namespace(value)`, both interned.
pub(super) fn read_namespace(vm: &mut Vm, value: Value) -> Result<(Str, Option<Str>)> {
    let namespace = vm.construct_class(Class::NAMESPACE, &[value])?;
    let (namespace, prefix) = vm.as_namespace(namespace).unwrap_or((Namespace::PUBLIC, None));
    Ok((namespace.uri, prefix.map(|prefix| vm.heap.strings.intern(prefix))))
}

impl Xml {
    /// The declarations that hold here, the nearest first.
    pub fn in_scope(self, vm: &mut Vm) -> Result<Vec<Declaration>> {
        let mut prefixes = FxHashSet::default();
        let mut in_scope = Vec::new();
        for xml in self.lineage(vm)? {
            vm.spend(xml.node(vm).declarations.len())?;
            in_scope.extend(xml.node(vm).declarations.iter().filter(|it| prefixes.insert(it.prefix)));
        }
        Ok(in_scope)
    }

    /// The declarations that say something which the parent's do not.
    pub fn new_declarations(self, vm: &mut Vm) -> Result<Vec<Declaration>> {
        let mut known = FxHashSet::from_iter([Declaration::NO_NAMESPACE]);
        if let Some(parent) = self.parent(vm) {
            known.extend(parent.in_scope(vm)?);
        }
        vm.spend(self.node(vm).declarations.len())?;
        Ok(self.node(vm).declarations.iter().copied().filter(|it| !known.contains(it)).collect())
    }

    /// The `Namespace` of the node's name.
    pub fn own_namespace(self, vm: &mut Vm) -> Result<Value> {
        let uri = self.node(vm).uri();
        let declared = self.in_scope(vm)?.into_iter().chain([Declaration::NO_NAMESPACE]).find(|it| it.uri == uri);
        Ok(vm.new_namespace(Namespace::package(uri), declared.map(|it| it.prefix)).into())
    }

    /// Declares a prefix, in place of its present meaning here.
    pub fn declare(self, vm: &mut Vm, uri: Str, prefix: Option<Str>) -> Result<()> {
        let Some(prefix) = prefix.filter(|_| self.is_element(vm)) else { return Ok(()) };
        vm.spend_on_bulk(self.node(vm).declarations.len())?;
        vm.reserve(size_of::<Declaration>())?;
        let declaration = Declaration { prefix, uri };
        let node = self.node_mut(vm);
        let would_capture_name = prefix == Str::EMPTY && node.uri() == Str::EMPTY;
        if !would_capture_name && !node.declarations.contains(&declaration) {
            node.declarations.retain(|old| old.prefix != prefix);
            node.declarations.push(declaration);
        }
        Ok(())
    }

    /// Takes a declaration out of the subtree, down to the elements that use its URI.
    pub fn undeclare(self, vm: &mut Vm, uri: Str, prefix: Option<Str>) -> Result<()> {
        self.walk(vm, |vm, xml| {
            vm.spend(xml.node(vm).attributes.len() + xml.node(vm).declarations.len())?;
            let node = xml.node(vm);
            if node.uri() == uri || node.attributes.iter().any(|attribute| attribute.node(vm).uri() == uri) {
                return Ok(false);
            }
            let is_meant = |it: &Declaration| it.uri == uri && prefix.is_none_or(|prefix| prefix == it.prefix);
            xml.node_mut(vm).declarations.retain(|it| !is_meant(it));
            Ok(true)
        })
    }
}
