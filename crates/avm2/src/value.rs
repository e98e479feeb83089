//! A script's values, in eight bytes each.
//!
//! A `Number` is its own bits. Everything else hides in NaNs that arithmetic never makes: the high half is a tag, and
//! the low half an integer or an index into the heap. So a value is `Copy`, and owns nothing.
//!
//! A number has up to two forms, since 1 may be an integer or a double. Scripts cannot tell them apart, but the
//! verifier relies on them: whatever has the type `int` or `uint` is an integer, and whatever has `Number` a double.

use std::fmt;

/// An object on the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Object(pub(crate) u32);

/// A string on the heap. Two handles may differ although their text is the same: compare [`Vm::view`](crate::Vm::view)s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Str(pub(crate) u32);

impl Str {
    /// The string without units.
    pub const EMPTY: Str = Str(0);
}

/// Any value. `==` compares the bits: see [`Vm::strict_equals`](crate::Vm::strict_equals) for the script's `===`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) u64);

/// A [`Value`] taken apart, for matching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `undefined`.
    Undefined,
    /// `null`.
    Null,
    /// A `Boolean`.
    Bool(bool),
    /// A `Number`, an `int` or a `uint`.
    Number(f64),
    /// A `String`.
    String(Str),
    /// Anything else.
    Object(Object),
}

const INT: u32 = 0xffff_fff8;
/// An integer of 2³¹ or more.
const LARGE_UINT: u32 = INT + 1;
const BOOL: u32 = INT + 2;
const STRING: u32 = INT + 3;
const OBJECT: u32 = INT + 4;
const NULL: u32 = INT + 5;
const UNDEFINED: u32 = INT + 6;
const HOLE: u32 = INT + 7;

impl Value {
    /// `undefined`.
    pub const UNDEFINED: Value = Value::tagged(UNDEFINED, 0);
    /// `null`.
    pub const NULL: Value = Value::tagged(NULL, 0);
    /// `true`.
    pub const TRUE: Value = Value::bool(true);
    /// `false`.
    pub const FALSE: Value = Value::bool(false);
    /// `NaN`.
    pub const NAN: Value = Value(f64::NAN.to_bits());
    /// `""`.
    pub const EMPTY_STRING: Value = Value::tagged(STRING, 0);
    /// An element or an entry that is not there. No script sees it.
    pub(crate) const HOLE: Value = Value::tagged(HOLE, 0);

    const fn tagged(tag: u32, payload: u32) -> Value {
        Value((tag as u64) << 32 | payload as u64)
    }

    #[inline(always)]
    const fn tag(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// A `Boolean`.
    #[inline(always)]
    pub const fn bool(value: bool) -> Value {
        Value::tagged(BOOL, value as u32)
    }

    /// An `int`.
    #[inline(always)]
    pub const fn int(value: i32) -> Value {
        Value::tagged(INT, value as u32)
    }

    /// A `uint`.
    #[inline(always)]
    pub const fn uint(value: u32) -> Value {
        Value::tagged(INT + (value >> 31), value)
    }

    /// A `Number`.
    #[inline(always)]
    pub const fn number(value: f64) -> Value {
        if value.is_nan() { Value::NAN } else { Value::double(value) }
    }

    /// A result of arithmetic on values, whose NaNs cannot look like a tag.
    #[inline(always)]
    pub(crate) const fn double(value: f64) -> Value {
        Value(value.to_bits())
    }

    /// An integer of any size, as an `int` if it fits.
    #[inline(always)]
    pub(crate) fn whole(value: i64) -> Value {
        i32::try_from(value).map_or_else(|_| Value::double(value as f64), Value::int)
    }

    /// The bits of what is known to be an `int`, a `uint` or a `Boolean`.
    #[inline(always)]
    pub(crate) const fn raw_int(self) -> i32 {
        self.0 as i32
    }

    /// What is known to be a double.
    #[inline(always)]
    pub(crate) const fn raw_double(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline(always)]
    pub(crate) const fn is_raw_int(self) -> bool {
        self.tag() == INT
    }

    #[inline(always)]
    pub(crate) const fn is_raw_double(self) -> bool {
        self.tag() < INT
    }

    /// Whether it is `undefined`.
    #[inline(always)]
    pub const fn is_undefined(self) -> bool {
        self.tag() == UNDEFINED
    }

    /// Whether it is `null`.
    #[inline(always)]
    pub const fn is_null(self) -> bool {
        self.tag() == NULL
    }

    /// Whether it is `null` or `undefined`.
    #[inline(always)]
    pub const fn is_nullish(self) -> bool {
        self.tag() >= NULL
    }

    /// Whether it is a `Number`, an `int` or a `uint`.
    #[inline(always)]
    pub const fn is_number(self) -> bool {
        self.tag() <= LARGE_UINT
    }

    /// The object, if it is one.
    #[inline(always)]
    pub const fn as_object(self) -> Option<Object> {
        if self.tag() == OBJECT { Some(Object(self.0 as u32)) } else { None }
    }

    /// The string, if it is one.
    #[inline(always)]
    pub const fn as_string(self) -> Option<Str> {
        if self.tag() == STRING { Some(Str(self.0 as u32)) } else { None }
    }

    /// The `Boolean`, if it is one.
    #[inline(always)]
    pub const fn as_bool(self) -> Option<bool> {
        if self.tag() == BOOL { Some(self.raw_int() != 0) } else { None }
    }

    /// The number, if it is one.
    #[inline(always)]
    pub const fn as_number(self) -> Option<f64> {
        match self.tag() {
            ..INT => Some(self.raw_double()),
            INT => Some(self.raw_int() as f64),
            LARGE_UINT => Some(self.0 as u32 as f64),
            _ => None,
        }
    }

    /// The number wrapped to 32 bits, if it is a number.
    #[inline(always)]
    pub fn as_int(self) -> Option<i32> {
        match self.tag() {
            INT | LARGE_UINT => Some(self.raw_int()),
            ..INT => Some(wrap_to_int(self.raw_double())),
            _ => None,
        }
    }

    /// The number, if it is one that can index an array.
    #[inline(always)]
    pub fn as_index(self) -> Option<u32> {
        if self.is_raw_int() {
            return u32::try_from(self.raw_int()).ok();
        }
        let number = self.as_number()?;
        Some(number as u32).filter(|&index| f64::from(index) == number && index != u32::MAX)
    }

    /// Takes it apart.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.tag() {
            BOOL => Kind::Bool(self.raw_int() != 0),
            STRING => Kind::String(Str(self.0 as u32)),
            OBJECT => Kind::Object(Object(self.0 as u32)),
            NULL => Kind::Null,
            _ => self.as_number().map_or(Kind::Undefined, Kind::Number),
        }
    }

    /// What `Boolean(value)` gives.
    #[inline(always)]
    pub const fn is_truthy(self) -> bool {
        match self.tag() {
            ..INT => self.raw_double().abs() > 0.0,
            // Only the empty string has the index 0, and no object has.
            _ => self.raw_int() != 0,
        }
    }

    /// The value, unless it is a hole.
    #[inline(always)]
    pub(crate) fn filled(self) -> Option<Value> {
        (self.tag() != HOLE).then_some(self)
    }
}

/// ECMAScript's ToInt32.
#[inline(always)]
pub(crate) fn wrap_to_int(number: f64) -> i32 {
    #[cold]
    fn wrap_large(number: f64) -> i32 {
        (number % 4_294_967_296.0) as i64 as i32
    }
    if number.abs() < 9e18 { number as i64 as i32 } else { wrap_large(number) }
}

impl Default for Value {
    fn default() -> Value {
        Value::UNDEFINED
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(formatter)
    }
}

macro_rules! into_value {
    ($($from:ty: $convert:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline(always)]
            fn from(value: $from) -> Value {
                $convert(value)
            }
        }
    )*};
}

into_value! {
    (): |()| Value::UNDEFINED;
    bool: Value::bool;
    u8: |value| Value::int(i32::from(value));
    u16: |value| Value::int(i32::from(value));
    i32: Value::int;
    u32: Value::uint;
    usize: |value| Value::whole(value as i64);
    f32: |value| Value::number(f64::from(value));
    f64: Value::number;
    Str: |Str(index)| Value::tagged(STRING, index);
    Object: |Object(index)| Value::tagged(OBJECT, index);
}

/// `None` is `null`.
impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::NULL, Into::into)
    }
}
