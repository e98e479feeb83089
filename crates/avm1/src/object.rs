//! Reading, writing, deleting and listing properties, along the chain of prototypes.

use acetate_scene::LimitError;
use acetate_script::number::to_i32;
use rustc_hash::FxHashSet;

use crate::heap::{Kind, Obj, Watcher};
use crate::key::{Key, Name};
use crate::properties::{Accessor, PROPERTY_BYTES, Property, flags};
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Flash gives up on a chain of prototypes this long, and so on one that loops.
const LONGEST_CHAIN: u8 = 255;

/// From SWF 7 on, an accessor or a watcher may nest in itself this deep. Before, it may not at all.
const DEEPEST_HOOK: usize = 65;

/// An accessor or a watcher that is running.
#[derive(Clone, Copy, PartialEq)]
pub struct Hook {
    holder: Obj,
    name_hash: u32,
}

impl Vm {
    pub(crate) fn new_with_proto(&mut self, proto: impl Into<Value>, kind: Kind) -> Obj {
        let object = self.heap.add(kind);
        let name = self.realm.proto_name.clone();
        self.heap[object].properties.insert(name, proto.into(), None, flags::BUILT_IN);
        object
    }

    pub(crate) fn new_object(&mut self) -> Obj {
        self.new_with_proto(self.realm.object, Kind::Plain)
    }

    /// A plain object with these properties, the last of which `for..in` lists first.
    pub(crate) fn new_record<'a>(&mut self, fields: impl IntoIterator<Item = (&'a str, Value)>) -> Obj {
        let object = self.new_object();
        for (name, value) in fields {
            self.define(object, name, value, 0);
        }
        object
    }

    /// An own property, whichever versions it is meant for.
    #[inline]
    pub(crate) fn slot(&self, object: Obj, key: Key<'_>) -> Option<&Property> {
        self.heap[object].properties.get(key, self.case_sensitive())
    }

    #[inline]
    pub(crate) fn slot_mut(&mut self, object: Obj, key: Key<'_>) -> Option<&mut Property> {
        let case_sensitive = self.case_sensitive();
        self.heap[object].properties.get_mut(key, case_sensitive)
    }

    /// An own property that the running script can see.
    #[inline]
    pub(crate) fn own(&self, object: Obj, key: Key<'_>) -> Option<&Property> {
        self.slot(object, key).filter(|property| property.flags & flags::hiding_from(self.version()) == 0)
    }

    fn own_or_inherited(&self, object: Obj, key: Key<'_>) -> Option<&Property> {
        self.chain(object).find_map(|holder| self.own(holder, key))
    }

    /// The stored value of an own property. No script runs.
    pub(crate) fn stored<'a>(&self, object: Obj, key: impl Into<Key<'a>>) -> Value {
        self.own(object, key.into()).map(|property| property.value.clone()).unwrap_or_default()
    }

    /// Makes or replaces an own property. No script runs.
    pub(crate) fn define<'a>(&mut self, object: Obj, key: impl Into<Key<'a>>, value: impl Into<Value>, flags: u16) {
        self.define_slot(object, key.into(), value.into(), None, flags);
    }

    pub(crate) fn define_slot(
        &mut self,
        object: Obj,
        key: Key<'_>,
        value: Value,
        accessor: Option<Accessor>,
        flags: u16,
    ) {
        if let Some(property) = self.slot_mut(object, key) {
            property.value = value;
            property.accessor = accessor;
            property.flags = flags;
        } else {
            self.heap.grow(PROPERTY_BYTES);
            self.heap[object].properties.insert(key.to_name(), value, accessor, flags);
        }
    }

    /// The value of an own property, if assigning to that would do no more than replace it: no setter,
    /// watcher or flag stands in the way.
    #[inline]
    pub(crate) fn plain_value_mut(&mut self, object: Obj, key: Key<'_>) -> Option<&mut Value> {
        if self.watcher(object, key).is_some() {
            return None;
        }
        let property = self.slot_mut(object, key)?;
        (property.accessor.is_none() && property.flags == 0).then_some(&mut property.value)
    }

    #[inline]
    pub(crate) fn proto(&self, object: Obj) -> Option<Obj> {
        match self.heap[object].kind {
            Kind::Super { this, depth } => self.stored_proto(self.ancestor(this, depth)?),
            _ => self.stored_proto(object),
        }
    }

    #[inline]
    fn stored_proto(&self, object: Obj) -> Option<Obj> {
        let property = self.heap[object].properties.get(Key::PROTO, true)?;
        let is_hidden = property.flags & flags::SINCE_6 != 0 && self.version() < 6;
        // A clip cannot serve as a prototype.
        property.value.as_object().filter(|&proto| !is_hidden && !self.is_display(proto))
    }

    /// The prototype this many steps up.
    pub(crate) fn ancestor(&self, object: Obj, steps: u8) -> Option<Obj> {
        (0..steps).try_fold(object, |object, _| self.stored_proto(object))
    }

    /// The object and its prototypes.
    pub(crate) fn chain(&self, object: Obj) -> impl Iterator<Item = Obj> {
        std::iter::successors(Some(object), |&object| self.proto(object)).take(LONGEST_CHAIN.into())
    }

    /// Looks from `start` upwards, and says how far up the value was. Accessors get `this`.
    pub(crate) fn find(&mut self, start: Obj, this: Obj, key: Key<'_>) -> Result<Option<(Value, u8)>> {
        let mut holder = start;
        for depth in 0..LONGEST_CHAIN {
            if let Some(property) = self.own(holder, key) {
                let value = property.value.clone();
                let Some(accessor) = property.accessor else { return Ok(Some((value, depth))) };
                let hook = Hook { holder, name_hash: key.hash() };
                return Ok(Some((self.run_hook(hook, accessor.getter, this, &[])?.unwrap_or(value), depth)));
            }
            if depth == 0
                && self.is_display(holder)
                && let Some(value) = self.display_member(holder, key)?
            {
                return Ok(Some((value, 0)));
            }
            let Some(proto) = self.proto(holder) else { return Ok(None) };
            self.core.budget.charge(1);
            holder = proto;
        }
        Err(LimitError { name: "prototype chain", wanted: 256, allowed: LONGEST_CHAIN.into() }.into())
    }

    /// As [`Vm::find`], with `__resolve` as the last resort.
    pub(crate) fn find_or_resolve(&mut self, object: Obj, key: Key<'_>) -> Result<Option<(Value, u8)>> {
        let this = if let Kind::Super { this, .. } = self.heap[object].kind { this } else { object };
        if let Some(found) = self.find(object, this, key)? {
            return Ok(Some(found));
        }
        let resolver_of = |holder| self.own(holder, Key::RESOLVE)?.value.as_object().filter(|&it| !self.is_display(it));
        let resolver = self.chain(object).find_map(resolver_of);
        let Some(resolver) = resolver else { return Ok(None) };
        Ok(Some((self.call(resolver, this, &[key.to_str().into()])?, 0)))
    }

    #[inline]
    pub(crate) fn get<'a>(&mut self, object: Obj, key: impl Into<Key<'a>>) -> Result {
        let Some(object) = self.rebind(object) else { return Ok(Value::Undefined) };
        Ok(self.find_or_resolve(object, key.into())?.map(|(value, _)| value).unwrap_or_default())
    }

    /// A property of any value.
    pub(crate) fn member<'a>(&mut self, value: &Value, key: impl Into<Key<'a>>) -> Result {
        let key = key.into();
        match value {
            Value::Object(object) => self.get(*object, key),
            Value::Str(text) if key.text() == Some("length") && self.version() > 5 && self.has_own_string_class() => {
                Ok(text.len().into())
            }
            _ => self.object(value)?.map_or(Ok(Value::Undefined), |object| self.get(object, key)),
        }
    }

    pub(crate) fn get_number(&mut self, object: Obj, name: &str) -> Result<f64> {
        let value = self.get(object, name)?;
        self.number(&value)
    }

    pub(crate) fn get_int(&mut self, object: Obj, name: &str) -> Result<i32> {
        self.get_number(object, name).map(to_i32)
    }

    pub(crate) fn get_truth(&mut self, object: Obj, name: &str) -> Result<bool> {
        self.get(object, name).map(|value| self.truth(&value))
    }

    pub(crate) fn has<'a>(&mut self, object: Obj, key: impl Into<Key<'a>>) -> bool {
        let key = key.into();
        let Some(object) = self.rebind(object) else { return false };
        self.own_or_inherited(object, key).is_some()
            || (self.is_display(object) && self.has_display_member(object, key))
    }

    #[inline]
    pub(crate) fn set<'a>(&mut self, object: Obj, key: impl Into<Key<'a>>, value: impl Into<Value>) -> Result<()> {
        self.set_value(object, key.into(), value.into())
    }

    fn set_value(&mut self, object: Obj, key: Key<'_>, mut value: Value) -> Result<()> {
        let Some(object) = self.rebind(object).filter(|_| key.text() != Some("")) else { return Ok(()) };
        let is_display = self.is_display(object);
        let is_array = matches!(self.heap[object].kind, Kind::Array);
        let may_resize = is_array && key.hash() == Key::LENGTH.hash();
        if !may_resize && let Some(stored) = self.plain_value_mut(object, key) {
            *stored = value;
            return if is_display { self.variable_changed(object, key) } else { Ok(()) };
        }
        if is_display && self.slot(object, key).is_none() && self.set_display_member(object, key, &value)? {
            return Ok(());
        }
        if let Some(watcher) = self.watcher(object, key).cloned() {
            value = self.run_watcher(object, key, watcher, value)?;
        }
        let accessor_of = |holder| Some((holder, self.own(holder, key)?.accessor?));
        let accessor = match self.slot(object, key) {
            Some(_) => accessor_of(object),
            None => self.chain(object).skip(1).find_map(accessor_of),
        };
        if let Some((holder, accessor)) = accessor {
            let Some(setter) = accessor.setter else { return Ok(()) };
            let hook = Hook { holder, name_hash: key.hash() };
            let has_run = self.run_hook(hook, setter, object, std::slice::from_ref(&value))?.is_some();
            // Flash also keeps the value behind an own accessor, and behind one that recurses too deep.
            if (!has_run || holder == object)
                && let Some(property) = self.slot_mut(holder, key)
            {
                property.value = value;
            }
            return Ok(());
        }
        if is_array {
            self.before_array_write(object, key, &value)?;
        }
        match self.slot_mut(object, key) {
            Some(property) if property.flags & flags::READ_ONLY != 0 => {}
            Some(property) => {
                // Writing to a property that is meant for other versions makes it everyone's.
                property.value = value;
                property.accessor = None;
                property.flags &= !flags::VERSIONS;
            }
            None => self.define(object, key, value, 0),
        }
        if is_display { self.variable_changed(object, key) } else { Ok(()) }
    }

    /// Gives the value that the watcher wants stored. One that throws leaves the property undefined.
    fn run_watcher(&mut self, object: Obj, key: Key<'_>, watcher: Watcher, value: Value) -> Result {
        let hook = Hook { holder: object, name_hash: key.hash() };
        let old = self.own_or_inherited(object, key).map(|property| property.value.clone());
        let args = [key.to_str().into(), old.unwrap_or_default(), value.clone(), watcher.user_data];
        let answer = self.run_hook(hook, watcher.callback, object, &args);
        if answer.is_err()
            && let Some(property) = self.slot_mut(object, key)
        {
            property.value = Value::Undefined;
        }
        Ok(answer?.unwrap_or(value))
    }

    #[inline]
    fn watcher(&self, object: Obj, key: Key<'_>) -> Option<&Watcher> {
        let watchers = &self.heap[object].extras.as_ref()?.watchers;
        watchers.iter().find(|watcher| watcher.name.matches(key, self.case_sensitive()))
    }

    /// Calls an accessor or a watcher, unless it is already nested as deep as Flash lets it.
    fn run_hook(&mut self, hook: Hook, function: Obj, this: Obj, args: &[Value]) -> Result<Option<Value>> {
        if matches!(self.heap[function].kind, Kind::Native(..)) {
            return self.call(function, this, args).map(Some);
        }
        let allowed = if self.version() < 7 { 1 } else { DEEPEST_HOOK };
        if self.hooks.iter().filter(|running| **running == hook).count() >= allowed {
            return Ok(None);
        }
        self.hooks.push(hook);
        let result = self.call(function, this, args);
        self.hooks.pop();
        result.map(Some)
    }

    pub(crate) fn delete<'a>(&mut self, object: Obj, key: impl Into<Key<'a>>) -> bool {
        let key = key.into();
        let case_sensitive = self.case_sensitive();
        let Some(object) = self.rebind(object) else { return false };
        let deletable = self.slot(object, key).is_some_and(|property| property.flags & flags::PERMANENT == 0);
        if deletable {
            // A property that takes its place counts its own recursion.
            for hook in self.hooks.iter_mut().filter(|hook| **hook == Hook { holder: object, name_hash: key.hash() }) {
                hook.holder = Obj::NOBODY;
            }
            self.heap[object].properties.remove(key, case_sensitive);
        }
        deletable
    }

    /// The own names that `for..in` lists, in its order: newest first.
    pub(crate) fn own_keys(&self, object: Obj) -> Vec<Name> {
        self.heap[object].properties.names(|property| property.flags & flags::HIDDEN == 0)
    }

    /// What `for..in` lists, in its order: the furthest prototype first, and a clip's children last.
    pub(crate) fn keys(&mut self, object: Obj) -> Result<Vec<Str>> {
        let Some(object) = self.rebind(object) else { return Ok(Vec::new()) };
        let mut seen = FxHashSet::default();
        let chain: Vec<_> = self.chain(object).take_while(|&holder| seen.insert(holder)).collect();
        let mut keys = Vec::new();
        for (depth, &holder) in chain.iter().enumerate().rev() {
            self.spend(self.heap[holder].properties.capacity() * (depth + 1))?;
            let shadowed = |name: &Name| chain[..depth].iter().any(|&nearer| self.slot(nearer, name.into()).is_some());
            keys.extend(self.own_keys(holder).iter().filter(|name| !shadowed(name)).map(Name::to_str));
        }
        keys.extend(self.child_names(object));
        Ok(keys)
    }

    pub(crate) fn instance_of(&mut self, object: Obj, class: Obj) -> Result<bool> {
        let prototype = self.rebind(class).and_then(|class| self.slot(class, "prototype".into()));
        let prototype = prototype.map(|property| property.value.clone()).unwrap_or_default();
        let (Some(wanted), Some(object)) = (self.object(&prototype)?, self.rebind(object)) else { return Ok(false) };
        // The interfaces of an interface count, and its prototypes do not.
        let mut pending: Vec<_> = self.chain(object).skip(1).collect();
        let mut seen = FxHashSet::default();
        while let Some(proto) = pending.pop() {
            self.spend(1)?;
            if proto == wanted {
                return Ok(true);
            }
            if seen.insert(proto) {
                pending.extend(self.heap[proto].extras.iter().flat_map(|extras| extras.interfaces.iter().flatten()));
            }
        }
        Ok(false)
    }
}
