//! `Math`. It uses libm, so that every platform gives the same digits.

use std::f64::consts;

use super::method;
use crate::function::Call;
use crate::properties::flags;
use crate::value::{Result, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let math = vm.singleton("Math");
    let constants = [
        ("E", consts::E),
        ("LN10", consts::LN_10),
        ("LN2", consts::LN_2),
        ("LOG10E", consts::LOG10_E),
        ("LOG2E", consts::LOG2_E),
        ("PI", consts::PI),
        ("SQRT1_2", consts::FRAC_1_SQRT_2),
        ("SQRT2", consts::SQRT_2),
    ];
    for (name, value) in constants {
        vm.define(math, name, value, flags::CONSTANT);
    }
    vm.numbered_methods(
        math,
        flags::CONSTANT,
        (200, 0),
        &[
            method("abs", |vm, call| unary(vm, call, f64::abs)),
            method("min", |vm, call| extreme(vm, call, f64::INFINITY, f64::min)),
            method("max", |vm, call| extreme(vm, call, f64::NEG_INFINITY, f64::max)),
            method("sin", |vm, call| unary(vm, call, libm::sin)),
            method("cos", |vm, call| unary(vm, call, libm::cos)),
            method("atan2", |vm, call| operands(vm, call).and_then(|(y, x)| ok(libm::atan2(y, x)))),
            method("tan", |vm, call| unary(vm, call, libm::tan)),
            method("exp", |vm, call| unary(vm, call, libm::exp)),
            method("log", |vm, call| unary(vm, call, libm::log)),
            method("sqrt", |vm, call| unary(vm, call, f64::sqrt)),
            method("round", |vm, call| unary(vm, call, |x| (x + 0.5).floor())),
            method("random", |vm, call| operands(vm, call).and_then(|_| ok(vm.core.random.f64()))),
            method("floor", |vm, call| unary(vm, call, f64::floor)),
            method("ceil", |vm, call| unary(vm, call, f64::ceil)),
            method("atan", |vm, call| unary(vm, call, libm::atan)),
            method("asin", |vm, call| unary(vm, call, libm::asin)),
            method("acos", |vm, call| unary(vm, call, libm::acos)),
            method("pow", |vm, call| operands(vm, call).and_then(|(base, power)| ok(libm::pow(base, power)))),
        ],
    );
}

/// Every function converts two arguments, whether or not it has a use for them.
fn operands(vm: &mut Vm, call: &Call<'_>) -> Result<(f64, f64)> {
    Ok((call.number_or(vm, 0, f64::NAN)?, call.number_or(vm, 1, f64::NAN)?))
}

fn unary(vm: &mut Vm, call: &Call<'_>, function: fn(f64) -> f64) -> Result {
    ok(function(operands(vm, call)?.0))
}

fn extreme(vm: &mut Vm, call: &Call<'_>, of_nothing: f64, pick: fn(f64, f64) -> f64) -> Result {
    match operands(vm, call)? {
        _ if call.args.is_empty() => ok(of_nothing),
        (a, b) if a.is_nan() || b.is_nan() => ok(f64::NAN),
        (a, b) => ok(pick(a, b)),
    }
}
