//! `Math`. Its functions come from `libm`, so that a movie computes the same on every machine.

use crate::{Args, Member, NativeClass, Value, field, native};

macro_rules! functions_of_one_number {
    ($($name:literal $function:expr,)*) => {
        const OF_ONE_NUMBER: &[Member] = &[$(
            native(concat!("static ", $name, "(x: Number): Number"), |_, _, args| Ok($function(args.number(0)).into())),
        )*];

        /// The function with this name, for the verifier.
        pub(crate) fn of_one_number(name: &str) -> Option<fn(f64) -> f64> {
            match name {
                $($name => Some($function),)*
                _ => None,
            }
        }
    };
}

functions_of_one_number! {
    "abs" f64::abs,
    "acos" libm::acos,
    "asin" libm::asin,
    "atan" libm::atan,
    "ceil" f64::ceil,
    "cos" libm::cos,
    "exp" libm::exp,
    "floor" f64::floor,
    "log" libm::log,
    "round" round,
    "sin" libm::sin,
    "sqrt" f64::sqrt,
    "tan" libm::tan,
}

pub(crate) static MATH: NativeClass = NativeClass::new(
    "final class Math",
    &[
        native("class call(...values)", |vm, _, _| Err(vm.type_error(1075, &[]))),
        native("class new(...values)", |vm, _, _| Err(vm.type_error(1076, &[]))),
    ],
)
.since(0, MEMBERS);

/// What `Number` has too, in later versions.
pub(super) const MEMBERS: &[&[Member]] = &[OF_ONE_NUMBER, OTHERS];

const OTHERS: &[Member] = &[
    field("static const E: Number = 2.718281828459045"),
    field("static const LN10: Number = 2.302585092994046"),
    field("static const LN2: Number = 0.6931471805599453"),
    field("static const LOG10E: Number = 0.4342944819032518"),
    field("static const LOG2E: Number = 1.442695040888963387"),
    field("static const PI: Number = 3.141592653589793"),
    field("static const SQRT1_2: Number = 0.7071067811865476"),
    field("static const SQRT2: Number = 1.4142135623730951"),
    native("static atan2(y: Number, x: Number): Number", |_, _, args| {
        Ok(libm::atan2(args.number(0), args.number(1)).into())
    }),
    native("static pow(x: Number, y: Number): Number", |_, _, args| Ok(pow(args.number(0), args.number(1)).into())),
    native("static random(): Number", |vm, _, _| Ok(vm.core.random.f64().into())),
    native("static max(x: Number = -Infinity, y: Number = -Infinity, ...rest): Number", |vm, _, args| {
        extreme(vm, args, 1.0)
    }),
    native("static min(x: Number = Infinity, y: Number = Infinity, ...rest): Number", |vm, _, args| {
        extreme(vm, args, -1.0)
    }),
];

fn round(number: f64) -> f64 {
    (number + 0.5).floor()
}

/// Unlike C's, it gives `NaN` for a base of 1 with an exponent that is not finite.
fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}

/// The argument that is greatest when multiplied by `sign`. A `NaN` wins, and 0 is greater than -0.
fn extreme(vm: &mut crate::Vm, args: &Args, sign: f64) -> crate::Result<Value> {
    let mut best = f64::NEG_INFINITY;
    for &value in args.all() {
        let number = vm.to_number(value)? * sign;
        if number.is_nan() || (!best.is_nan() && number.total_cmp(&best).is_gt()) {
            best = number;
        }
    }
    Ok((best * sign).into())
}
