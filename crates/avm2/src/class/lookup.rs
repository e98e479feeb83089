//! Questions about classes.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Binding, Class, SlotType};
use crate::{Key, Kind, Name, Namespace, Object, QName, Result, Unit, Value, Vm};

#[inline]
pub(super) fn hash(local: Key) -> u64 {
    FxBuildHasher.hash_one(local)
}

/// More than one member has the name.
struct Ambiguous;

impl Vm {
    /// The member of a class that a name means.
    #[inline]
    pub(crate) fn find_binding(&mut self, class: Class, name: Name) -> Result<Option<Binding>> {
        let Some(local) = name.local.filter(|_| !name.attribute) else { return Ok(None) };
        match self.search_bindings(class, self.namespaces(&name.qualifier), local) {
            Ok(binding) => Ok(binding),
            Err(Ambiguous) => Err(self.type_error(1008, &[&self.key_text(local)])),
        }
    }

    pub(crate) fn exact_binding(&self, class: Class, name: QName) -> Option<Binding> {
        self.search_bindings(class, &[name.namespace], name.local).ok().flatten()
    }

    pub(super) fn own_binding(&self, class: Class, name: QName) -> Option<Binding> {
        self.classes[class].bindings.find(hash(name.local), |(own, _)| *own == name).map(|&(_, binding)| binding)
    }

    /// The youngest class that has the name decides.
    fn search_bindings(
        &self,
        class: Class,
        namespaces: &[Namespace],
        local: Key,
    ) -> std::result::Result<Option<Binding>, Ambiguous> {
        let hash = hash(local);
        // A class's protected namespace opens those of its ancestors.
        let mut sees_protected = false;
        for class in self.classes.lineage(class) {
            let class = &self.classes[class];
            sees_protected = sees_protected || class.protected.is_some_and(|own| namespaces.contains(&own));
            let mut found = None;
            for &(name, binding) in class.bindings.iter_hash(hash).filter(|(name, _)| name.local == local) {
                let is_open =
                    namespaces.contains(&name.namespace) || (sees_protected && class.protected == Some(name.namespace));
                if is_open {
                    found = Some(found.map_or(Ok(binding), |earlier| combine(earlier, binding))?);
                }
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    pub(crate) fn slot_type(&mut self, class: Class, slot: u32) -> Result<Class> {
        let resolved = match self.classes[class].slot_types.get(slot as usize) {
            None => return Ok(Class::ANY),
            Some(&(SlotType::Known(holds) | SlotType::KnownClass(holds))) => return Ok(holds),
            Some(&SlotType::Named(unit, name)) => SlotType::Known(self.pool_type(unit, name)?),
            Some(&SlotType::Native(name)) => SlotType::Known(self.native_type(name)?),
            Some(&SlotType::ClassOf(unit, index)) => {
                let instances = self.unit_class(unit, index)?;
                SlotType::KnownClass(self.statics(instances))
            }
        };
        self.classes[class].slot_types[slot as usize] = resolved;
        self.slot_type(class, slot)
    }

    /// The class of a value. Every number has `Number`, and `null` and `undefined` have `void`.
    #[inline]
    pub fn class_of(&self, value: impl Into<Value>) -> Class {
        match value.into().kind() {
            Kind::Object(object) => self.heap.class_of(object),
            Kind::String(_) => Class::STRING,
            Kind::Number(_) => Class::NUMBER,
            Kind::Bool(_) => Class::BOOLEAN,
            Kind::Undefined | Kind::Null => Class::VOID,
        }
    }

    /// The class, if the value is a class object.
    #[inline]
    pub fn as_class(&self, value: impl Into<Value>) -> Option<Class> {
        self.classes[self.heap.class_of(value.into().as_object()?)].instances
    }

    /// The script's `value is class`.
    #[inline]
    pub fn is_type(&self, value: impl Into<Value>, class: Class) -> bool {
        self.classes.holds(&self.heap, value.into(), class)
    }

    /// Whether an instance of `class` is one of `other`.
    pub fn is_subtype(&self, class: Class, other: Class) -> bool {
        self.classes.is_subtype(class, other)
    }

    /// The class that it extends.
    pub fn base_class(&self, class: Class) -> Option<Class> {
        self.classes[class].base.filter(|_| !self.classes[class].is_interface)
    }

    /// A class and then its bases, up to `Object`.
    pub fn ancestors(&self, class: Class) -> impl Iterator<Item = Class> {
        self.classes.lineage(class)
    }

    /// The file that declares a class. A native has none.
    pub fn class_unit(&self, class: Class) -> Option<Unit> {
        self.classes[class].unit
    }

    /// Whether scripts may add properties to its instances.
    pub fn is_dynamic(&self, class: Class) -> bool {
        self.classes[class].is_dynamic
    }

    /// The object that scripts know a class by. For a script's class that has not been set up, it is that of `Object`.
    pub fn class_object(&mut self, class: Class) -> Object {
        let statics = self.statics(class);
        match self.classes[statics].object {
            Some(object) => object,
            None if self.classes[class].unit.is_some() => self.class_object(Class::OBJECT),
            None => self.make_native_class_object(class),
        }
    }

    fn decorated_name(&self, class: Class, separator: &str) -> String {
        let class = &self.classes[class];
        self.join_name(class.name, separator) + if class.instances.is_some() { "$" } else { "" }
    }

    /// As in `flash.geom::Point`, with `$` after it for the class of a class object.
    pub fn class_name(&self, class: Class) -> String {
        self.decorated_name(class, "::")
    }

    /// As in `flash.geom.Point`, which is what most error messages have.
    pub fn dotted_class_name(&self, class: Class) -> String {
        self.decorated_name(class, ".")
    }

    /// As in `Point`.
    pub fn local_class_name(&self, class: Class) -> String {
        self.key_text(self.classes[class].name.local)
    }
}

impl super::Classes {
    /// The script's `value is class`.
    #[inline(always)]
    pub fn holds(&self, heap: &crate::heap::Heap, value: Value, class: Class) -> bool {
        if let Some(object) = value.as_object() {
            return self.is_subtype(heap.class_of(object), class) || class == Class::ANY;
        }
        match class {
            Class::ANY => true,
            Class::OBJECT => !value.is_nullish(),
            Class::VOID => value.is_undefined(),
            Class::NUMBER => value.is_number(),
            Class::INT => value.as_number().is_some_and(|number| f64::from(number as i32) == number),
            Class::UINT => value.as_number().is_some_and(|number| f64::from(number as u32) == number),
            Class::BOOLEAN => value.as_bool().is_some(),
            Class::STRING => value.as_string().is_some(),
            _ => false,
        }
    }
}

/// A getter and a setter in two namespaces make one property.
fn combine(one: Binding, other: Binding) -> std::result::Result<Binding, Ambiguous> {
    use Binding::Accessor;
    match (one, other) {
        _ if one == other => Ok(one),
        (Accessor { getter, setter: None }, Accessor { getter: None, setter })
        | (Accessor { getter: None, setter }, Accessor { getter, setter: None }) => Ok(Accessor { getter, setter }),
        _ => Err(Ambiguous),
    }
}
