//! Conversions between types.

use crate::class::Classes;
use crate::heap::Heap;
use crate::value::wrap_to_int;
use crate::{Class, Kind, Name, Object, Result, Str, Value, Vm, number};

/// Which method an object is asked first for a primitive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    /// `valueOf`, but `toString` for a `Date`.
    None,
    /// `valueOf`.
    Number,
    /// `toString`.
    String,
}

impl Classes {
    /// Coerces a value where that can neither fail nor run a script.
    #[inline(always)]
    pub fn quick_coerce(&self, heap: &Heap, value: Value, class: Class) -> Option<Value> {
        if let Some(object) = value.as_object() {
            return (class == Class::ANY || self.is_subtype(heap.class_of(object), class)).then_some(value);
        }
        match class {
            Class::ANY => Some(value),
            Class::INT => value.as_int().map(Value::int),
            Class::NUMBER => value.as_number().map(Value::double),
            Class::UINT => value.as_int().map(|int| Value::uint(int as u32)),
            Class::BOOLEAN => Some(Value::bool(value.is_truthy())),
            Class::VOID => Some(Value::UNDEFINED),
            _ if value.is_nullish() => Some(Value::NULL),
            Class::OBJECT => Some(value),
            Class::STRING => value.as_string().map(Value::from),
            _ => None,
        }
    }
}

impl Vm {
    /// What assigning the value to a variable of this type stores.
    #[inline]
    pub fn coerce(&mut self, value: Value, class: Class) -> Result<Value> {
        match self.classes.quick_coerce(&self.heap, value, class) {
            Some(value) => Ok(value),
            None => self.convert(value, class),
        }
    }

    fn convert(&mut self, value: Value, class: Class) -> Result<Value> {
        Ok(match class {
            Class::INT => self.to_int(value)?.into(),
            Class::UINT => self.to_uint(value)?.into(),
            Class::NUMBER => self.to_number(value)?.into(),
            Class::STRING => self.to_string(value)?.into(),
            Class::BOOLEAN => value.is_truthy().into(),
            Class::VOID => Value::UNDEFINED,
            _ => return Err(self.coercion_error(value, class)),
        })
    }

    /// ECMAScript's ToPrimitive.
    #[inline]
    pub fn to_primitive(&mut self, value: Value, hint: Hint) -> Result<Value> {
        value.as_object().map_or(Ok(value), |object| self.default_value(object, hint))
    }

    fn default_value(&mut self, object: Object, hint: Hint) -> Result<Value> {
        let mut methods = [self.keys.value_of, self.keys.to_string];
        if hint == Hint::String || (hint == Hint::None && self.behaviour(object).prefers_string()) {
            methods.reverse();
        }
        for method in methods {
            let result = self.call_property(object.into(), Name::public(method), &[])?;
            if result.as_object().is_none() {
                return Ok(result);
            }
        }
        Err(self.type_error(1050, &[&self.dotted_class_name(self.class_of(object))]))
    }

    /// `Number(value)`.
    #[inline]
    pub fn to_number(&mut self, value: Value) -> Result<f64> {
        value.as_number().map_or_else(|| self.other_to_number(value), Ok)
    }

    fn other_to_number(&mut self, value: Value) -> Result<f64> {
        Ok(match self.to_primitive(value, Hint::Number)?.kind() {
            Kind::Number(number) => number,
            Kind::Bool(value) => u8::from(value).into(),
            Kind::String(string) => {
                self.spend_on_bulk(self.view(string).len() * 4)?;
                number::parse(self.view(string))
            }
            Kind::Null => 0.0,
            Kind::Undefined | Kind::Object(_) => f64::NAN,
        })
    }

    /// `int(value)`.
    #[inline]
    pub fn to_int(&mut self, value: Value) -> Result<i32> {
        value.as_int().map_or_else(|| self.other_to_number(value).map(wrap_to_int), Ok)
    }

    /// `uint(value)`.
    #[inline]
    pub fn to_uint(&mut self, value: Value) -> Result<u32> {
        Ok(self.to_int(value)? as u32)
    }

    /// `String(value)`, which is `"null"` for `null`.
    #[inline]
    pub fn to_string(&mut self, value: Value) -> Result<Str> {
        if let Some(string) = value.as_string() {
            return Ok(string);
        }
        let primitive = self.to_primitive(value, Hint::String)?;
        Ok(self.primitive_to_string(primitive))
    }

    /// `String(value)`, as Rust text.
    pub fn to_text(&mut self, value: Value) -> Result<String> {
        let string = self.to_string(value)?;
        Ok(self.text(string))
    }

    pub(crate) fn primitive_to_string(&mut self, value: Value) -> Str {
        match value.kind() {
            Kind::String(string) => string,
            Kind::Number(number) => self.new_string(acetate_script::StrBuf::from_latin1(number::format(number).into())),
            Kind::Bool(value) => self.intern(if value { "true" } else { "false" }),
            Kind::Null => self.intern("null"),
            Kind::Undefined => self.intern("undefined"),
            Kind::Object(_) => self.intern("[object Object]"),
        }
    }
}
