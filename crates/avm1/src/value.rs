//! What a variable holds, and the ways in which a script can stop short.

use acetate_scene::LimitError;
use acetate_script::{StrBuf, StrView};

use crate::heap::Obj;
use crate::string::Str;

/// An ActionScript value. Clips, functions and arrays are all objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    Str(Str),
    Object(Obj),
}

const _: () = assert!(size_of::<Value>() <= 16);

impl Value {
    #[inline]
    pub fn as_object(&self) -> Option<Obj> {
        if let Self::Object(object) = self { Some(*object) } else { None }
    }

    pub fn as_str(&self) -> Option<&Str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::Undefined)
    }

    /// Whether it is undefined or null.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub fn or_null(value: Option<impl Into<Self>>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

macro_rules! value_from {
    ($($source:ty => |$it:pat_param| $value:expr;)*) => {
        $(impl From<$source> for Value {
            #[inline]
            fn from($it: $source) -> Self {
                $value
            }
        })*
    };
}

value_from! {
    () => |()| Self::Undefined;
    bool => |it| Self::Bool(it);
    f64 => |it| Self::Number(it);
    f32 => |it| Self::Number(it.into());
    i32 => |it| Self::Number(it.into());
    u32 => |it| Self::Number(it.into());
    i16 => |it| Self::Number(it.into());
    u16 => |it| Self::Number(it.into());
    u8 => |it| Self::Number(it.into());
    usize => |it| Self::Number(it as f64);
    Str => |it| Self::Str(it);
    StrBuf => |it| Self::Str(it.into());
    StrView<'_> => |it| Self::Str(it.into());
    &str => |it| Self::Str(it.into());
    String => |it| Self::Str(it.into());
    Obj => |it| Self::Object(it);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Undefined, Into::into)
    }
}

/// Why a script stopped short.
#[derive(Debug)]
pub enum Halt {
    /// It threw this, and a caller may catch it.
    Throw(Value),
    /// It passed a budget, which no script can catch.
    Limit(Box<LimitError>),
}

impl From<LimitError> for Halt {
    fn from(error: LimitError) -> Self {
        Self::Limit(Box::new(error))
    }
}

pub type Result<T = Value> = std::result::Result<T, Halt>;

/// A native function's successful answer.
#[inline]
pub fn ok(value: impl Into<Value>) -> Result {
    Ok(value.into())
}
