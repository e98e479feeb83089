//! Values as plain C structures.

use std::any::Any;
use std::ffi::c_char;
use std::ptr::null;

use acetate::{Reference, Value};

use crate::boundary::{Result, array, bad, borrow, c_string, text};

/// A value nested deeper than this is taken for one that contains itself.
const DEEPEST: u32 = 64;
/// Nor may it have more parts than this, however it shares them.
const MOST_PARTS: usize = 1 << 22;

/// What a value is: one of the ACETATE_VALUE_ constants.
pub type AcetateValueKind = u32;
/// undefined, which is what a value of all zeros is.
pub const ACETATE_VALUE_UNDEFINED: AcetateValueKind = 0;
/// null.
pub const ACETATE_VALUE_NULL: AcetateValueKind = 1;
/// false if `number` is 0, and true otherwise.
pub const ACETATE_VALUE_BOOL: AcetateValueKind = 2;
/// `number`.
pub const ACETATE_VALUE_NUMBER: AcetateValueKind = 3;
/// `string`.
pub const ACETATE_VALUE_STRING: AcetateValueKind = 4;
/// The `count` values at `items`.
pub const ACETATE_VALUE_ARRAY: AcetateValueKind = 5;
/// The `count` values at `items`, each with a `name`.
pub const ACETATE_VALUE_OBJECT: AcetateValueKind = 6;
/// One of the movie's own objects, for the acetate_object_ functions. Its other fields are not for the caller to read.
pub const ACETATE_VALUE_REFERENCE: AcetateValueKind = 7;

/// A value that passes between a movie and the game. One that a player gives you lasts until it gives the next.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AcetateValue {
    /// Which of the other fields count.
    pub kind: AcetateValueKind,
    /// A number, or a truth value.
    pub number: f64,
    /// A string.
    pub string: *const c_char,
    /// The parts of an array or an object.
    pub items: *const AcetateValue,
    /// How many parts there are.
    pub count: usize,
    /// Its name, when it is a part of an object.
    pub name: *const c_char,
}

impl AcetateValue {
    pub(crate) const NULL: Self =
        Self { kind: ACETATE_VALUE_NULL, number: 0.0, string: null(), items: null(), count: 0, name: null() };

    pub(crate) unsafe fn read(&self) -> Result<Value> {
        unsafe { self.read_within(0, &mut 0) }
    }

    unsafe fn read_within(&self, depth: u32, parts: &mut usize) -> Result<Value> {
        *parts += 1;
        if depth > DEEPEST || *parts > MOST_PARTS {
            return Err(bad("a value", "is too deep or too large"));
        }
        let items = || unsafe { array(self.items, self.count, "a value's items") };
        let mut read = |item: &Self| unsafe { item.read_within(depth + 1, parts) };
        Ok(match self.kind {
            ACETATE_VALUE_UNDEFINED => Value::Undefined,
            ACETATE_VALUE_NULL => Value::Null,
            ACETATE_VALUE_BOOL => (self.number != 0.0).into(),
            ACETATE_VALUE_NUMBER => self.number.into(),
            ACETATE_VALUE_STRING => unsafe { text(self.string, "a value's string") }?.into(),
            ACETATE_VALUE_ARRAY => items()?.iter().map(read).collect::<Result<_>>()?,
            ACETATE_VALUE_OBJECT => {
                let property = |item: &Self| Ok((unsafe { text(item.name, "a property's name") }?.into(), read(item)?));
                Value::Object(items()?.iter().map(property).collect::<Result<_>>()?)
            }
            ACETATE_VALUE_REFERENCE => unsafe { borrow(self.items.cast::<Reference>(), "a reference") }?.clone().into(),
            _ => return Err(bad("a value's kind", "is not one of its values")),
        })
    }
}

/// Owns what the values given to C point at.
#[derive(Default)]
pub struct Store(Vec<Box<dyn Any>>);

impl Store {
    pub fn string(&mut self, text: &str) -> *const c_char {
        self.array(c_string(text).into_bytes_with_nul()).cast()
    }

    pub fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let pointer = items.as_ptr();
        self.0.push(Box::new(items));
        pointer
    }

    pub fn value(&mut self, value: &Value) -> AcetateValue {
        let blank = |kind| AcetateValue { kind, ..AcetateValue::NULL };
        let (kind, items): (_, Vec<_>) = match value {
            Value::Null => return AcetateValue::NULL,
            Value::Bool(truth) => return AcetateValue { number: u8::from(*truth).into(), ..blank(ACETATE_VALUE_BOOL) },
            Value::Number(number) => return AcetateValue { number: *number, ..blank(ACETATE_VALUE_NUMBER) },
            Value::String(text) => return AcetateValue { string: self.string(text), ..blank(ACETATE_VALUE_STRING) },
            Value::Array(items) => (ACETATE_VALUE_ARRAY, items.iter().map(|item| self.value(item)).collect()),
            Value::Object(properties) => {
                let named =
                    |(name, item): &(String, Value)| AcetateValue { name: self.string(name), ..self.value(item) };
                (ACETATE_VALUE_OBJECT, properties.iter().map(named).collect())
            }
            Value::Reference(object) => {
                return AcetateValue {
                    items: self.array(vec![object.clone()]).cast(),
                    ..blank(ACETATE_VALUE_REFERENCE)
                };
            }
            _ => return blank(ACETATE_VALUE_UNDEFINED),
        };
        AcetateValue { count: items.len(), items: self.array(items), ..blank(kind) }
    }
}
