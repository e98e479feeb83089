//! Making objects and strings, and getting at what they hold.

use std::any::Any;

use acetate_script::{StrBuf, StrView};

use crate::builtins::date::DATE;
use crate::builtins::regexp::{self, REG_EXP};
use crate::class::Source;
use crate::heap::{Data, Properties};
use crate::name::with_view;
use crate::{Array, Bytes, Class, Key, NativeClass, Object, Result, State, Str, Value, Vector, Vm};

impl Vm {
    /// Makes a string of Rust text, a [`StrBuf`] or a [`StrView`].
    #[inline]
    pub fn new_string(&mut self, text: impl Into<StrBuf>) -> Str {
        self.heap.add_string(text.into())
    }

    /// Like [`Vm::new_string`], as a value.
    #[inline]
    pub fn string(&mut self, text: impl Into<StrBuf>) -> Value {
        self.new_string(text).into()
    }

    /// The one string that stands for this text. It allocates only the first time.
    pub fn intern(&mut self, text: &str) -> Str {
        with_view(text, |text| self.heap.intern_text(text))
    }

    /// The units of a string.
    #[inline]
    pub fn view(&self, string: Str) -> StrView<'_> {
        self.heap.strings.view(string)
    }

    /// A string as Rust text.
    pub fn text(&self, string: Str) -> String {
        self.view(string).to_utf8().into_owned()
    }

    /// One string after the other.
    pub fn concat(&mut self, left: Str, right: Str) -> Result<Str> {
        self.check_heap(self.heap.strings.length(left) + self.heap.strings.length(right))?;
        let before = self.heap.debt;
        let joined = self.heap.concat(left, right);
        self.spend_on_bulk(self.heap.debt - before)?;
        Ok(joined)
    }

    /// The units from `from` up to `to`.
    pub fn substring(&mut self, string: Str, from: usize, to: usize) -> Str {
        let to = to.min(self.heap.strings.length(string));
        self.heap.substring(string, from.min(to), to)
    }

    /// An instance with its slots, and no more.
    #[inline]
    pub(crate) fn new_plain(&mut self, class: Class) -> Object {
        self.heap.allocate(class, &self.classes[class].defaults)
    }

    #[inline]
    pub(crate) fn new_with_data(&mut self, class: Class, data: Data) -> Object {
        let object = self.new_plain(class);
        self.heap.extra_mut(object).data = data;
        object
    }

    /// An instance whose constructor has not run. See [`Vm::run_constructor`].
    pub fn allocate(&mut self, class: Class) -> Result<Object> {
        let object = self.new_plain(class);
        if self.classes[class].has_allocator {
            for depth in 0..self.classes[class].ancestors.len() {
                let ancestor = self.classes[class].ancestors[depth];
                if let Source::Native(NativeClass { allocator: Some(allocator), .. }) = self.classes[ancestor].source {
                    allocator(self, object)?;
                }
            }
        }
        Ok(object)
    }

    /// `{}`.
    pub fn new_object(&mut self) -> Object {
        self.new_plain(Class::OBJECT)
    }

    /// An object with these properties.
    pub fn new_object_with(&mut self, properties: &[(&str, Value)]) -> Object {
        let object = self.new_object();
        for &(name, value) in properties {
            let key = self.key(name);
            self.define_dynamic(object, key, value);
        }
        object
    }

    /// An `Array` of a `Vec<Value>` or an [`Array`].
    #[inline]
    pub fn new_array(&mut self, elements: impl Into<Array>) -> Object {
        let array = elements.into();
        self.heap.debt += array.heap_bytes();
        self.new_with_data(Class::ARRAY, Data::Array(array))
    }

    /// A `Vector.<element>`, to which each item is coerced.
    pub fn new_vector(&mut self, element: Class, mut items: Vec<Value>) -> Result<Object> {
        self.reserve(size_of_val(&items[..]))?;
        for item in &mut items {
            *item = self.coerce(*item, element)?;
        }
        let class = self.vector_class(element)?;
        Ok(self.new_with_data(class, Data::Vector(Vector { items, fixed: false, element })))
    }

    /// The elements, if the value is an `Array`.
    #[inline]
    pub fn array(&self, value: impl Into<Value>) -> Option<&Array> {
        match &self.heap.extra(value.into().as_object()?).data {
            Data::Array(array) => Some(array),
            _ => None,
        }
    }

    /// The elements to change, if the value is an `Array`. [Reserve](Vm::reserve) what you add.
    #[inline]
    pub fn array_mut(&mut self, value: impl Into<Value>) -> Option<&mut Array> {
        match &mut self.heap.existing_extra(value.into().as_object()?)?.data {
            Data::Array(array) => Some(array),
            _ => None,
        }
    }

    /// The elements, if the value is a `Vector`.
    #[inline]
    pub fn vector(&self, value: impl Into<Value>) -> Option<&Vector> {
        match &self.heap.extra(value.into().as_object()?).data {
            Data::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// The elements to change, if the value is a `Vector`. [Coerce](Vm::coerce) and [reserve](Vm::reserve) what you add.
    #[inline]
    pub fn vector_mut(&mut self, value: impl Into<Value>) -> Option<&mut Vector> {
        match &mut self.heap.existing_extra(value.into().as_object()?)?.data {
            Data::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// A copy of the elements of an `Array` or a `Vector`, with `undefined` for holes. Anything else has none.
    pub fn elements(&mut self, value: impl Into<Value>) -> Result<Vec<Value>> {
        let value = value.into();
        let length = self.array(value).map(|array| array.len() as usize);
        let length = length.or_else(|| self.vector(value).map(|vector| vector.items.len())).unwrap_or(0);
        self.check_heap(length.saturating_mul(size_of::<Value>()))?;
        self.spend_on_bulk(length)?;
        Ok(match (self.array(value), self.vector(value)) {
            (Some(array), _) => (0..array.len()).map(|index| array.get(index).unwrap_or_default()).collect(),
            (_, Some(vector)) => vector.items.clone(),
            _ => Vec::new(),
        })
    }

    /// Gives an object the contents of a `ByteArray`.
    pub fn attach_bytes(&mut self, object: Object, bytes: Bytes) {
        self.heap.debt += bytes.data.capacity();
        self.heap.extra_mut(object).data = Data::Bytes(bytes);
    }

    /// The contents, if the value is a `ByteArray`.
    #[inline]
    pub fn bytes(&self, value: impl Into<Value>) -> Option<&Bytes> {
        match &self.heap.extra(value.into().as_object()?).data {
            Data::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The contents to change, if the value is a `ByteArray`. [Reserve](Vm::reserve) what you add.
    #[inline]
    pub fn bytes_mut(&mut self, value: impl Into<Value>) -> Option<&mut Bytes> {
        match &mut self.heap.existing_extra(value.into().as_object()?)?.data {
            Data::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The object's `T`, if it has one. An object can have a state of each type.
    #[inline]
    pub fn state<T: State>(&self, object: Object) -> Option<&T> {
        self.heap.extra(object).state()
    }

    /// The object's `T` to change, if it has one.
    #[inline]
    pub fn existing_state_mut<T: State>(&mut self, object: Object) -> Option<&mut T> {
        let states = &mut self.heap.existing_extra(object)?.states;
        states.iter_mut().find_map(|state| (&mut **state as &mut dyn Any).downcast_mut())
    }

    /// The object's `T`, which is made on first use.
    #[inline]
    pub fn state_mut<T: State + Default>(&mut self, object: Object) -> &mut T {
        if self.state::<T>(object).is_none() {
            self.set_state(object, T::default());
        }
        self.existing_state_mut(object).expect("it was just added")
    }

    /// Gives the object a `T`, in place of any that it has.
    pub fn set_state<T: State>(&mut self, object: Object, state: T) {
        self.heap.debt += size_of::<T>() + state.heap_bytes();
        match self.existing_state_mut(object) {
            Some(old) => *old = state,
            None => self.heap.extra_mut(object).states.push(Box::new(state)),
        }
    }

    /// Reads a slot. Fields are numbered from 0 in the order of their declarations, after those of the base.
    #[inline]
    pub fn slot(&self, object: Object, slot: u32) -> Value {
        let has_slot = (slot as usize) < self.classes[self.heap.class_of(object)].defaults.len();
        if has_slot { self.heap.slot(object, slot) } else { Value::UNDEFINED }
    }

    /// Coerces a value to a slot's type, and stores it.
    pub fn set_slot(&mut self, object: Object, slot: u32, value: impl Into<Value>) -> Result<()> {
        let class = self.heap.class_of(object);
        if (slot as usize) < self.classes[class].defaults.len() {
            let holds = self.slot_type(class, slot)?;
            let value = self.coerce(value.into(), holds)?;
            self.heap.set_slot(object, slot, value);
        }
        Ok(())
    }

    /// The object's own dynamic property.
    #[inline]
    pub fn own_dynamic(&self, object: Object, key: Key) -> Option<Value> {
        self.heap.extra(object).properties.get(key).map(|property| property.value)
    }

    /// Stores a dynamic property, whatever the object's class allows.
    #[inline]
    pub fn define_dynamic(&mut self, object: Object, key: Key, value: Value) {
        if self.heap.extra_mut(object).properties.insert(key, value) {
            self.heap.debt += Properties::ENTRY_BYTES;
        }
    }

    /// Stores a dynamic property that loops leave out.
    pub fn define_hidden(&mut self, object: Object, key: Key, value: Value) {
        self.define_dynamic(object, key, value);
        self.set_enumerable(object, key, false);
    }

    pub(crate) fn set_enumerable(&mut self, object: Object, key: Key, enumerable: bool) {
        if let Some(property) = self.heap.existing_extra(object).and_then(|extra| extra.properties.get_mut(key)) {
            property.enumerable = enumerable;
        }
    }

    /// Makes each property whose key is an object last only as long as something else holds that object.
    pub fn weaken_keys(&mut self, object: Object) {
        self.heap.extra_mut(object).weak_keys = true;
    }

    /// The next object in a value's prototype chain.
    #[inline]
    pub fn prototype_of(&mut self, value: Value) -> Option<Object> {
        match value.as_object().and_then(|object| self.heap.extra(object).prototype) {
            Some(prototype) => prototype.as_object(),
            // `null` has no prototype, and nor has an activation or a `catch` scope.
            None if self.classes[self.class_of(value)].base.is_none() && self.class_of(value) != Class::OBJECT => None,
            None => Some(self.prototype(self.class_of(value))),
        }
    }

    /// The prototypes of a few classes are themselves instances.
    pub(crate) fn new_prototype_object(&mut self, class: Class) -> Object {
        let source = self.classes[class].source;
        let is_native = |native| matches!(source, Source::Native(it) if std::ptr::eq(it, native));
        match class {
            Class::ARRAY => self.new_array(Vec::new()),
            Class::FUNCTION => self.new_native_function("()", |_, _, _| Ok(Value::UNDEFINED)),
            _ if is_native(&DATE) => self.new_date(f64::NAN),
            _ if is_native(&REG_EXP) => regexp::new_prototype(self, class),
            _ => crate::builtins::error::new_prototype(self, class).unwrap_or_else(|| self.new_object()),
        }
    }
}
