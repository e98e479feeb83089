//! `Number`, `Boolean` and `Error`.

use acetate_script::number::truncate;

use super::method;
use crate::function::Call;
use crate::heap::Kind;
use crate::number;
use crate::properties::flags;
use crate::value::{Result, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let class = vm.class("Number", construct_number);
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (106, 0),
        &[method("valueOf", |vm, call| ok(boxed_number(vm, call))), method("toString", number_to_string)],
    );
    let constants = [
        ("MAX_VALUE", f64::MAX),
        ("MIN_VALUE", f64::from_bits(1)),
        ("NaN", f64::NAN),
        ("NEGATIVE_INFINITY", f64::NEG_INFINITY),
        ("POSITIVE_INFINITY", f64::INFINITY),
    ];
    for (name, value) in constants {
        vm.define(class.constructor, name, value, flags::CONSTANT);
    }

    let class = vm.class("Boolean", construct_boolean);
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (107, 0),
        &[
            method("valueOf", |vm, call| ok(boxed_truth(vm, call))),
            method("toString", |vm, call| ok(boxed_truth(vm, call).map(|truth| truth.to_string()))),
        ],
    );
    vm.numbered.insert((106, 2), (construct_number, 0));
    vm.numbered.insert((107, 2), (construct_boolean, 0));

    let class = vm.class("Error", |vm, call| {
        call.defined(0).map_or(Ok(()), |message| vm.set(call.this, "message", message.clone())).map(Into::into)
    });
    vm.define(class.prototype, "name", "Error", 0);
    vm.define(class.prototype, "message", "Error", 0);
    vm.methods(class.prototype, 0, &[method("toString", |vm, call| vm.get(call.this, "message"))]);
}

fn construct_number(vm: &mut Vm, call: &Call<'_>) -> Result {
    let number = call.number_or(vm, 0, 0.0)?;
    if call.constructing {
        vm.heap.specialise(call.this, Kind::Number(number));
    }
    ok(number)
}

fn construct_boolean(vm: &mut Vm, call: &Call<'_>) -> Result {
    let truth = call.args.first().map(|value| vm.truth(value));
    if call.constructing {
        vm.heap.specialise(call.this, Kind::Boolean(truth.unwrap_or(false)));
    }
    ok(truth)
}

fn boxed_number(vm: &Vm, call: &Call<'_>) -> Option<f64> {
    if let Kind::Number(number) = vm.heap[call.this].kind { Some(number) } else { call.receiver.as_number() }
}

fn boxed_truth(vm: &Vm, call: &Call<'_>) -> Option<bool> {
    if let Kind::Boolean(truth) = vm.heap[call.this].kind { Some(truth) } else { None }
}

fn number_to_string(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(number) = boxed_number(vm, call) else { return ok(()) };
    let radix @ (2..=9 | 11..=36) = call.int_or(vm, 0, 10)? else { return ok(number::format(number)) };
    let whole = truncate(number);
    // The least integer stays negative when negated, and Flash prints the characters below '0' for it.
    let rests = std::iter::successors(Some(whole.wrapping_abs()), |rest| Some(rest / radix).filter(|&rest| rest != 0));
    let digit =
        |rest: i32| char::from((rest % radix + i32::from(if rest % radix < 10 { b'0' } else { b'a' - 10 })) as u8);
    let reversed: String = rests.map(digit).chain((whole < 0).then_some('-')).collect();
    ok(reversed.chars().rev().collect::<String>())
}
