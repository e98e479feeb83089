//! The values that pass between a movie and its host.

use crate::heap::{Kind, Obj};
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Objects nested deeper than this reach the host as null.
const DEEPEST: usize = 64;

/// A value that passes between a movie and its host. It is a copy, and holds nothing of the movie's.
///
/// From a movie, a clip comes as its path, and a function, or an object met again inside itself, as null.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    /// `undefined`.
    #[default]
    Undefined,
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    String(String),
    /// An array.
    Array(Vec<Datum>),
    /// An object's properties, oldest first.
    Object(Vec<(String, Datum)>),
}

impl Datum {
    /// An object with these properties.
    pub fn object<'a>(properties: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(properties.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// The truth value, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(*truth) } else { None }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// A property, if it is an object that has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(properties) = self else { return None };
        properties.iter().find(|property| property.0 == name).map(|property| &property.1)
    }
}

macro_rules! datum_from {
    ($($source:ty => $variant:ident),*) => {
        $(impl From<$source> for Datum {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        })*
    };
}

datum_from!(bool => Bool, f64 => Number, f32 => Number, i32 => Number, u32 => Number, &str => String, String => String);

impl<T: Into<Self>> FromIterator<T> for Datum {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self::Array(elements.into_iter().map(Into::into).collect())
    }
}

impl Vm {
    pub(crate) fn import(&mut self, datum: &Datum) -> Result {
        self.nested(|vm| {
            Ok(match datum {
                Datum::Undefined => Value::Undefined,
                Datum::Null => Value::Null,
                Datum::Bool(truth) => (*truth).into(),
                Datum::Number(number) => (*number).into(),
                Datum::String(text) => vm.reserve(text.len()).map(|()| text.as_str().into())?,
                Datum::Array(elements) => vm.import_all(elements).map(|elements| vm.new_array(elements).into())?,
                Datum::Object(properties) => {
                    let object = vm.new_object();
                    for (name, datum) in properties {
                        let value = vm.import(datum)?;
                        vm.define(object, name.as_str(), value, 0);
                    }
                    object.into()
                }
            })
        })
    }

    pub(crate) fn import_all(&mut self, data: &[Datum]) -> Result<Vec<Value>> {
        data.iter().map(|datum| self.import(datum)).collect()
    }

    pub(crate) fn export(&mut self, value: &Value) -> Result<Datum> {
        self.export_within(value, &mut Vec::new(), &mut 0)
    }

    /// An object that is shared is copied each time that it is met, so `bytes` counts what that comes to.
    fn export_within(&mut self, value: &Value, around: &mut Vec<Obj>, bytes: &mut usize) -> Result<Datum> {
        *bytes += 4 * size_of::<Datum>() + value.as_str().map_or(0, |text| text.len());
        self.check_size(*bytes)?;
        let object = match *value {
            Value::Undefined => return Ok(Datum::Undefined),
            Value::Null => return Ok(Datum::Null),
            Value::Bool(truth) => return Ok(truth.into()),
            Value::Number(number) => return Ok(number.into()),
            Value::Str(ref text) => return Ok((**text).into()),
            Value::Object(object) => object,
        };
        around.push(object);
        let datum = match self.heap[object].kind {
            _ if around.len() > DEEPEST || around[..around.len() - 1].contains(&object) => Datum::Null,
            Kind::Native(..) | Kind::Function(_) => Datum::Null,
            Kind::Display(_) | Kind::String(_) => (*self.string(value)?).into(),
            Kind::Boolean(truth) => truth.into(),
            Kind::Number(number) | Kind::Date(number) => number.into(),
            Kind::Array => {
                self.elements(object)?.iter().map(|it| self.export_within(it, around, bytes)).collect::<Result<_>>()?
            }
            _ => {
                let names = self.keys(object)?;
                let properties = names.iter().rev().map(|name| {
                    let value = self.get(object, name)?;
                    *bytes += name.len();
                    Ok((name.to_string(), self.export_within(&value, around, bytes)?))
                });
                Datum::Object(properties.collect::<Result<_>>()?)
            }
        };
        around.pop();
        Ok(datum)
    }
}
