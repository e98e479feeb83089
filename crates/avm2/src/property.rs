//! Reading, writing, calling, deleting and enumerating properties, by any name.
//!
//! A declared member comes first. Otherwise the object's [`Exotic`](crate::Exotic) behaviour decides, which is
//! ordinarily to look among its dynamic properties and then up its prototype chain.

use crate::class::Binding;
use crate::method::Method;
use crate::{Class, Error, Key, Name, Object, Qualifier, Result, Value, Vm};

impl Vm {
    /// `receiver.name`, for a public name.
    pub fn get(&mut self, receiver: impl Into<Value>, name: &str) -> Result<Value> {
        let name = self.public_name(name);
        self.get_property(receiver.into(), name)
    }

    /// `receiver.name = value`, for a public name.
    pub fn set(&mut self, receiver: impl Into<Value>, name: &str, value: impl Into<Value>) -> Result<()> {
        let name = self.public_name(name);
        self.set_property(receiver.into(), name, value.into())
    }

    /// `receiver.name(arguments)`, for a public name.
    pub fn call_named(&mut self, receiver: impl Into<Value>, name: &str, arguments: &[Value]) -> Result<Value> {
        let name = self.public_name(name);
        self.call_property(receiver.into(), name, arguments)
    }

    /// `name in receiver`, for a public name.
    pub fn has(&mut self, receiver: impl Into<Value>, name: &str) -> Result<bool> {
        let name = self.public_name(name);
        self.has_property(receiver.into(), name)
    }

    /// The class of a receiver, which may not be `null`.
    #[inline]
    pub(crate) fn receiver_class(&mut self, receiver: Value) -> Result<Class> {
        if receiver.is_nullish() { Err(self.null_error(receiver)) } else { Ok(self.class_of(receiver)) }
    }

    /// Like `find_binding`, but XML's children hide its methods.
    pub(crate) fn find_value_binding(&mut self, class: Class, name: Name) -> Result<Option<Binding>> {
        let binding = self.find_binding(class, name)?;
        let is_hidden = matches!(binding, Some(Binding::Method(_)))
            && name.is_public()
            && self.classes[class].exotic.is_some_and(|exotic| exotic.is_xml());
        Ok(binding.filter(|_| !is_hidden))
    }

    #[inline]
    pub(crate) fn method_at(&mut self, class: Class, place: u32) -> Result<Method> {
        self.classes[class].methods.get(place as usize).copied().ok_or_else(|| self.corrupt_abc())
    }

    /// A `ReferenceError` whose arguments are a name and a class.
    #[cold]
    pub fn property_error(&mut self, number: i32, name: Name, class: Class) -> Error {
        self.reference_error(number, &[&self.name_text(name), &self.dotted_class_name(class)])
    }

    /// `receiver.name`.
    pub fn get_property(&mut self, receiver: Value, name: Name) -> Result<Value> {
        let class = self.receiver_class(receiver)?;
        match (self.find_value_binding(class, name)?, receiver.as_object()) {
            (Some(binding), _) => self.get_bound(receiver, class, binding, name),
            (None, Some(object)) => self.behaviour(object).get(self, object, name),
            (None, None) => self.get_dynamic(receiver, name),
        }
    }

    pub(crate) fn get_bound(&mut self, receiver: Value, class: Class, binding: Binding, name: Name) -> Result<Value> {
        match binding {
            Binding::Var(slot) | Binding::Const(slot) => {
                Ok(receiver.as_object().map_or(Value::UNDEFINED, |object| self.heap.slot(object, slot)))
            }
            Binding::Method(place) => {
                let method = self.method_at(class, place)?;
                Ok(self.method_closure(receiver, method).into())
            }
            Binding::Accessor { getter: Some(place), .. } => {
                let getter = self.method_at(class, place)?;
                self.call_method(getter, receiver, &[])
            }
            Binding::Accessor { getter: None, .. } => Err(self.property_error(1077, name, class)),
        }
    }

    /// A dynamic property of the value or of its prototypes.
    pub fn find_dynamic(&mut self, receiver: Value, key: Key) -> Result<Option<Value>> {
        if let Some(value) = receiver.as_object().and_then(|object| self.own_dynamic(object, key)) {
            return Ok(Some(value));
        }
        self.find_inherited(receiver, key)
    }

    fn find_inherited(&mut self, mut holder: Value, key: Key) -> Result<Option<Value>> {
        while let Some(prototype) = self.prototype_of(holder) {
            let element = key.as_index().and_then(|index| self.array(prototype)?.get(index));
            if let Some(value) = element.or_else(|| self.own_dynamic(prototype, key)) {
                return Ok(Some(value));
            }
            self.spend(1)?;
            holder = prototype.into();
        }
        Ok(None)
    }

    /// The ordinary way to read a name that is not declared. A sealed object throws if it lacks the property.
    pub fn get_dynamic(&mut self, receiver: Value, name: Name) -> Result<Value> {
        let class = self.class_of(receiver);
        let Some(key) = name.dynamic_key() else {
            let number = if matches!(name.qualifier, Qualifier::Set(_)) { 1081 } else { 1069 };
            return Err(self.property_error(number, name, class));
        };
        match self.find_dynamic(receiver, key)? {
            Some(value) => Ok(value),
            None if self.classes[class].is_dynamic => Ok(Value::UNDEFINED),
            None => Err(self.property_error(1069, name, class)),
        }
    }

    /// `receiver.name = value`.
    pub fn set_property(&mut self, receiver: Value, name: Name, value: Value) -> Result<()> {
        self.store_property(receiver, name, value, false)
    }

    /// Like [`Vm::set_property`], but it may write a constant.
    pub fn init_property(&mut self, receiver: Value, name: Name, value: Value) -> Result<()> {
        self.store_property(receiver, name, value, true)
    }

    fn store_property(&mut self, receiver: Value, name: Name, value: Value, initializes: bool) -> Result<()> {
        let class = self.receiver_class(receiver)?;
        match (self.find_value_binding(class, name)?, receiver.as_object()) {
            (Some(Binding::Const(slot)), Some(object)) if initializes => self.set_slot(object, slot, value),
            (Some(binding), _) => self.set_bound(receiver, class, binding, name, value),
            (None, Some(object)) => self.behaviour(object).set(self, object, name, value),
            (None, None) => Err(self.property_error(1056, name, class)),
        }
    }

    pub(crate) fn set_bound(
        &mut self,
        receiver: Value,
        class: Class,
        binding: Binding,
        name: Name,
        value: Value,
    ) -> Result<()> {
        match (binding, receiver.as_object()) {
            (Binding::Var(slot), Some(object)) => self.set_slot(object, slot, value),
            (Binding::Accessor { setter: Some(place), .. }, _) => {
                let setter = self.method_at(class, place)?;
                self.call_method(setter, receiver, &[value]).map(drop)
            }
            (Binding::Method(_), _) => Err(self.property_error(1037, name, class)),
            _ => Err(self.property_error(1074, name, class)),
        }
    }

    /// The ordinary way to write a name that is not declared. A sealed object throws.
    pub fn set_dynamic(&mut self, object: Object, name: Name, value: Value) -> Result<()> {
        let class = self.heap.class_of(object);
        match name.dynamic_key().filter(|_| self.classes[class].is_dynamic) {
            Some(key) => self.define_dynamic(object, key, value),
            None => return Err(self.property_error(1056, name, class)),
        }
        Ok(())
    }

    /// `receiver.name(arguments)`.
    pub fn call_property(&mut self, receiver: Value, name: Name, arguments: &[Value]) -> Result<Value> {
        let class = self.receiver_class(receiver)?;
        match (self.find_binding(class, name)?, receiver.as_object()) {
            (Some(Binding::Method(place)), _) => {
                let method = self.method_at(class, place)?;
                self.call_method(method, receiver, arguments)
            }
            (Some(binding), _) => {
                let function = self.get_bound(receiver, class, binding, name)?;
                self.call(function, receiver, arguments)
            }
            (None, Some(object)) => self.behaviour(object).call(self, object, name, arguments),
            (None, None) => {
                let function = self.primitive_function(receiver, name)?;
                self.call(function, receiver, arguments)
            }
        }
    }

    /// Calling what a primitive lacks is a `TypeError`, where reading it is a `ReferenceError`.
    pub(crate) fn primitive_function(&mut self, receiver: Value, name: Name) -> Result<Value> {
        match name.dynamic_key() {
            Some(key) => Ok(self.find_inherited(receiver, key)?.unwrap_or_default()),
            None => self.get_dynamic(receiver, name),
        }
    }

    /// Calls what was read from a property, which is named in the error if it is no function.
    pub fn call_as_property(&mut self, function: Value, name: Name, this: Value, arguments: &[Value]) -> Result<Value> {
        if function.as_object().is_none() {
            return Err(self.type_error(1006, &[&self.name_text(name)]));
        }
        self.call(function, this, arguments)
    }

    /// `delete receiver.name`.
    pub fn delete_property(&mut self, receiver: Value, name: Name) -> Result<bool> {
        let class = self.receiver_class(receiver)?;
        match (self.find_value_binding(class, name)?, receiver.as_object()) {
            (_, None) => Err(self.property_error(1120, name, class)),
            (Some(_), _) => Ok(false),
            (None, Some(object)) => self.behaviour(object).delete(self, object, name),
        }
    }

    /// The ordinary way to delete a name that is not declared.
    pub fn delete_dynamic(&mut self, object: Object, name: Name) -> bool {
        let key = name.dynamic_key().filter(|_| self.classes[self.heap.class_of(object)].is_dynamic);
        if let (Some(key), Some(extra)) = (key, self.heap.existing_extra(object)) {
            extra.properties.remove(key);
        }
        key.is_some()
    }

    /// Whether the object itself has a dynamic property.
    pub fn has_dynamic(&self, object: Object, name: Name) -> bool {
        name.dynamic_key().is_some_and(|key| self.own_dynamic(object, key).is_some())
    }

    /// `receiver.hasOwnProperty(name)`.
    pub fn has_own_property(&mut self, receiver: Value, name: Name) -> Result<bool> {
        let class = self.receiver_class(receiver)?;
        match (self.find_binding(class, name)?, receiver.as_object()) {
            (None, Some(object)) => self.behaviour(object).has(self, object, name),
            (binding, _) => Ok(binding.is_some()),
        }
    }

    /// `name in receiver`.
    pub fn has_property(&mut self, receiver: Value, name: Name) -> Result<bool> {
        if self.has_own_property(receiver, name)? {
            return Ok(true);
        }
        match name.dynamic_key() {
            Some(key) => Ok(self.find_inherited(receiver, key)?.is_some()),
            None => Ok(false),
        }
    }

    /// `receiver..name`.
    pub fn descendants(&mut self, receiver: Value, name: Name) -> Result<Value> {
        self.receiver_class(receiver)?;
        match receiver.as_object() {
            Some(object) => self.behaviour(object).descendants(self, object, name),
            None => Err(self.no_descendants(receiver)),
        }
    }

    pub(crate) fn no_descendants(&mut self, receiver: Value) -> Error {
        self.type_error(1016, &[&self.dotted_class_name(self.class_of(receiver))])
    }

    /// The ordinary way to move a loop's cursor on.
    pub fn next_dynamic_cursor(&self, object: Object, cursor: u32) -> u32 {
        self.heap.extra(object).properties.next_enumerable(cursor as usize).map_or(0, |position| position as u32 + 1)
    }

    /// The name and the value of the dynamic property at a loop's cursor.
    pub fn dynamic_at(&self, object: Object, cursor: u32) -> (Value, Value) {
        let property = self.heap.extra(object).properties.at((cursor as usize).wrapping_sub(1));
        property.map_or((Value::NULL, Value::UNDEFINED), |property| (property.key.value(), property.value))
    }

    /// The names and values that a `for in` loop finds in the object itself. A name that is an index is a number.
    pub fn enumerate(&mut self, object: Object) -> Result<Vec<(Value, Value)>> {
        let behaviour = self.behaviour(object);
        let mut found = Vec::new();
        let mut cursor = behaviour.next_cursor(self, object, 0)?;
        while cursor != 0 {
            self.spend(1)?;
            found.push((behaviour.name_at(self, object, cursor)?, behaviour.value_at(self, object, cursor)?));
            cursor = behaviour.next_cursor(self, object, cursor)?;
        }
        Ok(found)
    }
}
