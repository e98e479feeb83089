//! Namespaces, and the names by which properties are looked up.

use acetate_script::{StrBuf, StrView};

use crate::heap::Data;
use crate::{Class, Object, Result, Str, Value, Vm, abc};

/// The URI of the namespace that holds the built-in classes' methods.
pub(crate) const AS3_URI: &str = "http://adobe.com/AS3/2006/builtin";

/// A namespace. Two are the same if their kind and URI are, but each private one is unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Namespace {
    /// Interned.
    pub(crate) uri: Str,
    /// One of [`abc::kind`], or a higher number for a private namespace.
    pub(crate) kind: u32,
}

impl Namespace {
    /// The namespace of public members and dynamic properties.
    pub const PUBLIC: Namespace = Namespace::package(Str::EMPTY);
    pub(crate) const FIRST_PRIVATE: u32 = 0x100;
    /// For what natives keep from scripts.
    pub(crate) const HIDDEN: Namespace = Namespace { uri: Str::EMPTY, kind: abc::kind::PRIVATE_NAMESPACE as u32 };

    pub(crate) const fn package(uri: Str) -> Namespace {
        Namespace { uri, kind: abc::kind::NAMESPACE as u32 }
    }

    /// Its URI, which is interned.
    pub fn uri(self) -> Str {
        self.uri
    }

    /// Whether it is a package's or a user's namespace, and not a private, protected or internal one.
    pub fn is_open(self) -> bool {
        self.kind == Namespace::PUBLIC.kind
    }
}

/// The local part of a name, in a form that compares by its bits: an array index, an interned string that is not
/// one, or an object (for a `Dictionary`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(Value);

impl Key {
    pub(crate) const DELETED: Key = Key(Value::HOLE);
    pub(crate) const EMPTY: Key = Key(Value::EMPTY_STRING);

    /// The key of an array index, which is less than `u32::MAX`.
    #[inline(always)]
    pub const fn index(index: u32) -> Key {
        Key(Value::uint(index))
    }

    /// An object as a key.
    pub fn object(object: Object) -> Key {
        Key(object.into())
    }

    /// The index, string or object.
    #[inline(always)]
    pub fn value(self) -> Value {
        self.0
    }

    /// The array index, if it is one.
    #[inline(always)]
    pub fn as_index(self) -> Option<u32> {
        self.0.is_number().then(|| self.0.raw_int() as u32)
    }

    /// The object, if it is one.
    pub fn as_object(self) -> Option<Object> {
        self.0.as_object()
    }
}

/// A set of namespaces. See [`Vm::namespaces`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamespaceSet {
    pub(crate) index: u32,
    pub(crate) has_public: bool,
}

/// The namespaces in which a name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    /// `*::name`.
    Any,
    /// `namespace::name`.
    One(Namespace),
    /// The namespaces that were open where the name was written.
    Set(NamespaceSet),
}

/// A multiname, with all its parts known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    /// Where to look.
    pub qualifier: Qualifier,
    /// What to look for, or `None` for `*`.
    pub local: Option<Key>,
    /// Whether it was written with `@`.
    pub attribute: bool,
}

impl Name {
    /// A name in one namespace.
    pub const fn new(namespace: Namespace, local: Key) -> Name {
        Name { qualifier: Qualifier::One(namespace), local: Some(local), attribute: false }
    }

    /// A public name.
    pub const fn public(local: Key) -> Name {
        Name::new(Namespace::PUBLIC, local)
    }

    /// Its namespace, if it has just one.
    pub fn namespace(&self) -> Option<Namespace> {
        match self.qualifier {
            Qualifier::One(namespace) => Some(namespace),
            _ => None,
        }
    }

    /// Whether the public namespace is among its namespaces.
    #[inline]
    pub fn is_public(&self) -> bool {
        match self.qualifier {
            Qualifier::Any => false,
            Qualifier::One(namespace) => namespace == Namespace::PUBLIC,
            Qualifier::Set(set) => set.has_public,
        }
    }

    /// The key, if a dynamic property can have this name.
    #[inline]
    pub fn dynamic_key(&self) -> Option<Key> {
        self.local.filter(|_| self.is_public() && !self.attribute)
    }
}

/// The name of something declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QName {
    /// Its namespace.
    pub namespace: Namespace,
    /// Its name there.
    pub local: Key,
}

impl From<QName> for Name {
    fn from(name: QName) -> Name {
        Name::new(name.namespace, name.local)
    }
}

/// The array index that prints as `text`.
#[inline]
fn parse_index(text: StrView<'_>) -> Option<u32> {
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(10);
    if digit(text.unit(0)?)? == 0 && text.len() > 1 {
        return None;
    }
    let index = text.units().try_fold(0_u32, |index, unit| index.checked_mul(10)?.checked_add(digit(unit)?));
    index.filter(|&index| index != u32::MAX)
}

/// Runs `with` on the units of Rust text, which are not copied if it is ASCII.
pub(crate) fn with_view<T>(text: &str, with: impl FnOnce(StrView<'_>) -> T) -> T {
    if text.is_ascii() { with(StrView::ascii(text)) } else { with(StrBuf::from(text).view()) }
}

impl crate::heap::Strings {
    #[inline]
    pub(crate) fn key(&mut self, string: Str) -> Key {
        match parse_index(self.view(string)) {
            Some(index) => Key::index(index),
            None => Key(self.intern(string).into()),
        }
    }
}

impl Vm {
    /// The key with this text.
    pub fn key(&mut self, text: &str) -> Key {
        let string = self.intern(text);
        self.string_key(string)
    }

    /// The key of a declaration, which is never collected.
    pub(crate) fn permanent_key(&mut self, text: &str) -> Key {
        let string = with_view(text, |text| self.heap.permanent_string(text));
        self.string_key(string)
    }

    /// The key with the text of this string.
    #[inline]
    pub fn string_key(&mut self, string: Str) -> Key {
        self.heap.strings.key(string)
    }

    /// The key that `object[value]` uses. An object is turned into a string.
    #[inline]
    pub fn to_key(&mut self, value: Value) -> Result<Key> {
        if let Some(index) = value.as_index() {
            return Ok(Key::index(index));
        }
        let string = self.to_string(value)?;
        Ok(self.string_key(string))
    }

    /// The text of a key.
    pub fn key_string(&mut self, key: Key) -> Str {
        self.primitive_to_string(key.value())
    }

    /// The text of a key, for messages.
    pub fn key_text(&self, key: Key) -> String {
        match key.value().as_string() {
            Some(string) => self.text(string),
            None => key.as_index().map_or_else(|| "[object]".into(), |index| index.to_string()),
        }
    }

    /// The public name with this text.
    pub fn public_name(&mut self, text: &str) -> Name {
        Name::public(self.key(text))
    }

    /// The package or user namespace with this URI.
    pub fn namespace(&mut self, uri: Str) -> Namespace {
        Namespace::package(self.heap.strings.intern(uri))
    }

    pub(crate) fn permanent_namespace(&mut self, uri: &str) -> Namespace {
        Namespace::package(with_view(uri, |uri| self.heap.permanent_string(uri)))
    }

    /// Reads `package::Name` or `package.Name`.
    pub(crate) fn parse_qualified_name(&mut self, text: &str) -> QName {
        let (package, local) = text.rsplit_once("::").or_else(|| text.rsplit_once('.')).unwrap_or(("", text));
        QName { namespace: Namespace::package(self.intern(package)), local: self.key(local) }
    }

    /// The namespaces of a qualifier. There are none for [`Qualifier::Any`].
    #[inline]
    pub fn namespaces<'a>(&'a self, qualifier: &'a Qualifier) -> &'a [Namespace] {
        match qualifier {
            Qualifier::Any => &[],
            Qualifier::One(namespace) => std::slice::from_ref(namespace),
            Qualifier::Set(set) => self.namespace_sets.get(set.index as usize).map_or(&[], |set| set),
        }
    }

    pub(crate) fn add_namespace_set(&mut self, namespaces: Box<[Namespace]>) -> NamespaceSet {
        let has_public = namespaces.contains(&Namespace::PUBLIC);
        self.namespace_sets.push(namespaces);
        NamespaceSet { index: self.namespace_sets.len() as u32 - 1, has_public }
    }

    /// `package`, `separator` and the local name, or only the last outside a package.
    pub(crate) fn join_name(&self, name: QName, separator: &str) -> String {
        match name.namespace.uri {
            Str::EMPTY => self.key_text(name.local),
            uri => format!("{}{separator}{}", self.view(uri), self.key_text(name.local)),
        }
    }

    /// A name as error messages give it.
    pub fn name_text(&self, name: Name) -> String {
        let at = if name.attribute { "@" } else { "" };
        let local = name.local.map_or_else(|| "*".into(), |key| self.key_text(key));
        match self.namespaces(&name.qualifier) {
            [] if name.qualifier == Qualifier::Any => format!("{at}*::{local}"),
            [namespace] if namespace.uri != Str::EMPTY => format!("{at}{}::{local}", self.view(namespace.uri)),
            _ => format!("{at}{local}"),
        }
    }

    /// Makes a `Namespace` object.
    pub fn new_namespace(&mut self, namespace: Namespace, prefix: Option<Str>) -> Object {
        self.new_with_data(Class::NAMESPACE, Data::Namespace(namespace, prefix))
    }

    /// The namespace and the prefix, if the value is a `Namespace`.
    pub fn as_namespace(&self, value: Value) -> Option<(Namespace, Option<Str>)> {
        match self.heap.extra(value.as_object()?).data {
            Data::Namespace(namespace, prefix) => Some((namespace, prefix)),
            _ => None,
        }
    }

    /// Makes a `QName` object of a name with one namespace, or with any.
    pub fn new_qname(&mut self, name: Name) -> Object {
        self.new_with_data(Class::QNAME, Data::QName(name))
    }

    /// The name, if the value is a `QName`.
    pub fn as_qname(&self, value: Value) -> Option<Name> {
        match self.heap.extra(value.as_object()?).data {
            Data::QName(name) => Some(name),
            _ => None,
        }
    }
}
