//! `flash.geom.Point`.

use super::{construct, describe, duplicate, equals, increase, is_instance};
use crate::library::method;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub const XY: [&str; 2] = ["x", "y"];

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.Point", |vm, call| construct(vm, call, XY, [0.0; 2]));
    vm.accessor(class.prototype, "length", 0, |vm, call| ok(length(vm, &call.receiver)?));
    vm.methods(
        class.prototype,
        0,
        &[
            method("clone", |vm, call| duplicate(vm, call, "Point", XY)),
            method("offset", |vm, call| increase(vm, call.this, XY, [0, 1].map(|index| call.arg(index).clone()))),
            method("equals", |vm, call| equals(vm, call, "Point", XY)),
            method("subtract", |vm, call| difference(vm, &call.receiver, call.arg(0))),
            method("add", |vm, call| {
                let [x, y] = vm.fields(&call.receiver, XY)?;
                let [dx, dy] = vm.fields(call.arg(0), XY)?;
                let sum = [vm.add(&x, &dx)?, vm.add(&y, &dy)?];
                vm.make("Point", &sum)
            }),
            method("normalize", |vm, call| {
                let length = vm.get_number(call.this, "length")?;
                if length > 0.0 {
                    let factor = call.number(vm, 0)? / length;
                    let point = vm.numeric_fields(&call.receiver, XY)?;
                    vm.set_fields(call.this, XY, point.map(|coordinate| coordinate * factor))?;
                }
                ok(())
            }),
            method("toString", |vm, call| describe(vm, call, XY, XY)),
        ],
    );
    vm.methods(
        class.constructor,
        0,
        &[
            method("distance", |vm, call| {
                if !is_instance(vm, call.arg(0), "Point")? {
                    return ok(());
                }
                let between = difference(vm, call.arg(0), call.arg(1))?;
                ok(length(vm, &between)?)
            }),
            method("polar", |vm, call| {
                let [length, angle] = call.numbers(vm)?;
                vm.make_with("Point", [length * libm::cos(angle), length * libm::sin(angle)])
            }),
            method("interpolate", |vm, call| {
                let to = vm.numeric_fields(call.arg(0), XY)?;
                let from = vm.numeric_fields(call.arg(1), XY)?;
                let share = call.number(vm, 2)?;
                vm.make_with("Point", [0, 1].map(|i| from[i] + share * (to[i] - from[i])))
            }),
        ],
    );
}

fn length(vm: &mut Vm, point: &Value) -> Result<f64> {
    vm.numeric_fields(point, XY).map(|[x, y]| (x * x + y * y).sqrt())
}

fn difference(vm: &mut Vm, a: &Value, b: &Value) -> Result {
    let a = vm.numeric_fields(a, XY)?;
    let b = vm.numeric_fields(b, XY)?;
    vm.make_with("Point", [a[0] - b[0], a[1] - b[1]])
}
