//! The values that pass between a movie and its host.

use crate::Reference;

/// A value that passes between a movie and its host. But for a [`Reference`], it is a copy.
///
/// In a copy from a movie, a clip comes as its path, and a function, or an object met again inside itself, as null.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum HostValue {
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
    Array(Vec<HostValue>),
    /// An object's properties, oldest first.
    Object(Vec<(String, HostValue)>),
    /// One of the movie's own objects. Only the calls that say so give one.
    Reference(Reference),
}

impl HostValue {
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

    /// The reference, if it is one.
    pub fn as_reference(&self) -> Option<&Reference> {
        if let Self::Reference(reference) = self { Some(reference) } else { None }
    }

    /// A property, if it is an object that has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(properties) = self else { return None };
        properties.iter().find(|property| property.0 == name).map(|property| &property.1)
    }
}

macro_rules! host_value_from {
    ($($source:ty => $variant:ident),*) => {
        $(impl From<$source> for HostValue {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        })*
    };
}

host_value_from!(bool => Bool, f64 => Number, f32 => Number, i32 => Number, u32 => Number, &str => String, String => String);
host_value_from!(Reference => Reference);

impl<T: Into<Self>> FromIterator<T> for HostValue {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self::Array(elements.into_iter().map(Into::into).collect())
    }
}
