//! Register code, which the verifier writes and the interpreter runs.
//!
//! The destination comes first. An operation with `Int` in its name reads the low 32 bits of operands that are
//! known to be integers, and one with `Double` reads operands that are known to be doubles. Neither checks.

use crate::domain::Script;
use crate::method::{Method, Scopes};
use crate::table::id;
use crate::unit::PoolName;
use crate::{Class, Domain, Key, Unit, Value};

/// A register of the running method.
pub(crate) type Reg = u16;

/// A place in the machine's code.
pub(crate) type Target = u32;

/// A receiver in the register `first`, and `count` arguments after it. They become the callee's first registers.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: Reg,
    pub count: u16,
}

/// What a jump on two values tests.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub left: Reg,
    pub right: Reg,
    /// The outcome for which it jumps.
    pub expect: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Op {
    Move(Reg, Reg),
    Const(Reg, Value),

    AddInt(Reg, Reg, Reg),
    SubtractInt(Reg, Reg, Reg),
    MultiplyInt(Reg, Reg, Reg),
    /// `int(a * b)`, which loses the low bits of a large product.
    MultiplyToInt(Reg, Reg, Reg),
    AndInt(Reg, Reg, Reg),
    OrInt(Reg, Reg, Reg),
    XorInt(Reg, Reg, Reg),
    ShiftLeftInt(Reg, Reg, Reg),
    ShiftRightInt(Reg, Reg, Reg),
    ShiftRightUint(Reg, Reg, Reg),
    AddIntBy(Reg, Reg, i32),
    MultiplyIntBy(Reg, Reg, i32),
    /// By a positive divisor.
    ModuloIntBy(Reg, Reg, i32),
    AndIntBy(Reg, Reg, i32),
    OrIntBy(Reg, Reg, i32),
    XorIntBy(Reg, Reg, i32),
    ShiftLeftIntBy(Reg, Reg, i32),
    ShiftRightIntBy(Reg, Reg, i32),
    ShiftRightUintBy(Reg, Reg, i32),
    AddDouble(Reg, Reg, Reg),
    SubtractDouble(Reg, Reg, Reg),
    MultiplyDouble(Reg, Reg, Reg),
    DivideDouble(Reg, Reg, Reg),
    AddDoubleBy(Reg, Reg, f64),
    MultiplyDoubleBy(Reg, Reg, f64),
    /// A function of one double.
    Math(Reg, Reg, fn(f64) -> f64),
    Add(Reg, Reg, Reg),
    Subtract(Reg, Reg, Reg),
    Multiply(Reg, Reg, Reg),
    Modulo(Reg, Reg, Reg),
    Not(Reg, Reg),

    ToInt(Reg, Reg),
    ToUint(Reg, Reg),
    ToDouble(Reg, Reg),
    Coerce(Reg, Reg, Class),
    IsType(Reg, Reg, Class),
    AsType(Reg, Reg, Class),
    /// Moves a value, and throws for `null` or `undefined`.
    NonNull(Reg, Reg),
    Unary(Reg, Reg, Unary),
    Binary(Reg, Reg, Reg, Binary),

    Jump(Target),
    IfTruthy(Reg, Target),
    IfFalsy(Reg, Target),
    /// Tests `== null`.
    IfNullish(Reg, bool, Target),
    IfLessInt(Reg, Reg, Target),
    IfLessOrEqualInt(Reg, Reg, Target),
    IfSame(Reg, Reg, Target),
    IfNotSame(Reg, Reg, Target),
    IfIntBelow(Reg, i32, Target),
    IfIntAtLeast(Reg, i32, Target),
    IfIntIs(Reg, i32, Target),
    IfIntIsNot(Reg, i32, Target),
    IfLess(Test, Target),
    IfLessOrEqual(Test, Target),
    IfGreater(Test, Target),
    IfGreaterOrEqual(Test, Target),
    IfEquals(Test, Target),
    IfStrictEquals(Test, Target),
    /// A jump for each of so many cases follows, and then one for the default.
    Switch(Reg, u32),

    GetSlot(Reg, Reg, u32),
    /// The object, and a value of the slot's type.
    SetSlot(Reg, Reg, u32),
    GetProperty(Reg, Reg, SiteId),
    /// The object, and the value.
    SetProperty(Reg, Reg, SiteId),
    /// The destination, the object and the key.
    GetIndexed(Reg, Reg, Reg, SiteId),
    /// The object, the key and the value.
    SetIndexed(Reg, Reg, Reg, SiteId),
    /// The `length` of a string, an array or a vector.
    Length(Reg, Reg),
    /// `charCodeAt` of a string and an integer.
    CharCodeAt(Reg, Reg, Reg),
    /// Whatever the site says, with a receiver, the late parts of the name, and any arguments.
    Named(Reg, Window, SiteId),
    /// A scope so many links up the running closure's chain.
    GetCaptured(Reg, u32),
    /// A script's global object. Once the script has run, it is replaced by a constant.
    GetGlobal(Reg, Script),
    /// The destination, and the registers of the object and the cursor.
    HasNext(Reg, Reg, Reg),
    Load(Reg, Reg, Width, Domain),
    /// The value, and the address.
    Store(Reg, Reg, Width, Domain),

    /// Calls the receiver's method at this place of its table. The flag says that the arguments have the right types.
    CallMethod(Reg, Window, u32, bool),
    CallDirect(Reg, Window, Method, bool),
    CallProperty(Reg, Window, SiteId),
    /// Calls the function in the last register.
    Call(Reg, Window, Reg),
    /// The constructor is in the receiver's place.
    Construct(Reg, Window),
    Return(Reg),
    ReturnConst(Value),
    Throw(Reg),

    /// An activation or a `catch` scope.
    NewScope(Reg, Class),
    /// These take `count` values from `first` on, and no receiver.
    NewArray(Reg, Window),
    NewObject(Reg, Window),
    ApplyType(Reg, Window),
    NewFunction(Reg, ClosureSiteId),
    /// The destination, and the base class.
    NewClass(Reg, Reg, ClosureSiteId),
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Op::Jump(target)
            | Op::IfTruthy(_, target)
            | Op::IfFalsy(_, target)
            | Op::IfNullish(_, _, target)
            | Op::IfLessInt(_, _, target)
            | Op::IfLessOrEqualInt(_, _, target)
            | Op::IfSame(_, _, target)
            | Op::IfNotSame(_, _, target)
            | Op::IfIntBelow(_, _, target)
            | Op::IfIntAtLeast(_, _, target)
            | Op::IfIntIs(_, _, target)
            | Op::IfIntIsNot(_, _, target)
            | Op::IfLess(_, target)
            | Op::IfLessOrEqual(_, target)
            | Op::IfGreater(_, target)
            | Op::IfGreaterOrEqual(_, target)
            | Op::IfEquals(_, target)
            | Op::IfStrictEquals(_, target) => Some(target),
            _ => None,
        }
    }
}

/// Operations on one value that are too rare for the inner loop.
#[derive(Clone, Copy)]
pub(crate) enum Unary {
    ToString,
    TypeOf,
    EscapeText,
    EscapeAttribute,
    CheckFilter,
    /// The URI for `default xml namespace`.
    ToUri,
}

/// Operations on two values that are too rare for the inner loop.
#[derive(Clone, Copy)]
pub(crate) enum Binary {
    In,
    InstanceOf,
    IsType,
    AsType,
    NextCursor,
    NextName,
    NextValue,
}

/// What a memory instruction moves.
#[derive(Clone, Copy)]
pub(crate) enum Width {
    Byte,
    Short,
    Int,
    Float,
    Double,
}

id! {
    pub(crate) struct SiteId;
}

id! {
    pub(crate) struct ClosureSiteId;
}

/// What is done with a name.
#[derive(Clone)]
pub(crate) enum Access {
    Get,
    Set,
    Init,
    Delete,
    Call,
    /// A call whose `this` is `null`.
    CallLex,
    Construct,
    Descendants,
    /// These look in a base class.
    GetSuper(Class),
    SetSuper(Class),
    CallSuper(Class),
    /// Finds the scope that has the name. If none has, it throws when strict, and otherwise gives the global object.
    Find {
        scopes: Scopes,
        strict: bool,
    },
}

/// What a name meant for a class.
#[derive(Clone, Copy)]
pub(crate) enum Cached {
    Nothing,
    /// A slot, and its type.
    Slot(u32, Class),
    /// The method to call, which for a read or a write is an accessor.
    Method(Method),
    /// The class does not declare the name, and is ordinary.
    Dynamic,
    Length,
}

/// A use of a name that the verifier could not bind, with what it has meant for the last few classes.
pub(crate) struct Site {
    pub cache: [(Class, Cached); 4],
    pub key: Key,
    /// Where the dynamic property was last found.
    pub hint: u32,
    pub name: PoolName,
    pub access: Access,
}

impl Site {
    pub fn new(name: PoolName, access: Access) -> Site {
        let key = name.name.local.unwrap_or(Key::EMPTY);
        Site { cache: [(Class::ANY, Cached::Nothing); 4], key, hint: 0, name, access }
    }

    #[inline(always)]
    pub fn cached(&self, class: Class) -> Cached {
        self.cache.iter().find(|(seen, _)| *seen == class).map_or(Cached::Nothing, |&(_, cached)| cached)
    }

    pub fn remember(&mut self, class: Class, cached: Cached) {
        self.cache.rotate_right(1);
        self.cache[0] = (class, cached);
    }
}

/// A `newfunction` or a `newclass`.
pub(crate) struct ClosureSite {
    pub unit: Unit,
    /// Its method or class in the file.
    pub index: u32,
    /// The scopes where it stands.
    pub scopes: Scopes,
    /// The function's method, once one has been made.
    pub method: Option<Method>,
}

/// A `catch` block, in register code.
#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub from: Target,
    pub to: Target,
    pub target: Target,
    pub catches: Class,
    /// Where the block expects the exception.
    pub register: Reg,
}
