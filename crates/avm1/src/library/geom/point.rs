//! `flash.geom.Point`.

use super::{construct, describe, duplicate, equals, increase, is_instance};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub const XY: [&str; 2] = ["x", "y"];

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.Point", |vm, call| construct(vm, call, XY, [0.0; 2]));
    vm.accessors(class.prototype, 0, ["length"], |vm, call| ok(length(vm, &call.receiver)?));
    vm.methods(
        class.prototype,
        0,
        &[
            ("clone", |vm, call| duplicate(vm, call, "Point", XY)),
            ("offset", |vm, call| increase(vm, call.this, XY, [0, 1].map(|index| call.arg(index).clone()))),
            ("equals", |vm, call| equals(vm, call, "Point", XY)),
            ("subtract", |vm, call| difference(vm, &call.receiver, call.arg(0))),
            ("add", |vm, call| {
                let ([x, y], [dx, dy]) = (vm.fields(&call.receiver, XY)?, vm.fields(call.arg(0), XY)?);
                let sum = [vm.add(&x, &dx)?, vm.add(&y, &dy)?];
                vm.make("Point", &sum)
            }),
            ("normalize", |vm, call| {
                let length = vm.get_number(call.this, "length")?;
                if length > 0.0 {
                    let (factor, point) = (call.number(vm, 0)? / length, vm.numeric_fields(&call.receiver, XY)?);
                    vm.set_fields(call.this, XY, point.map(|coordinate| coordinate * factor))?;
                }
                ok(())
            }),
            ("toString", |vm, call| describe(vm, call, XY, XY)),
        ],
    );
    vm.methods(
        class.constructor,
        0,
        &[
            ("distance", |vm, call| {
                if !is_instance(vm, call.arg(0), "Point")? {
                    return ok(());
                }
                let between = difference(vm, call.arg(0), call.arg(1))?;
                ok(length(vm, &between)?)
            }),
            ("polar", |vm, call| {
                let [length, angle] = call.numbers(vm)?;
                vm.make_with("Point", [length * libm::cos(angle), length * libm::sin(angle)])
            }),
            ("interpolate", |vm, call| {
                let (to, from) = (vm.numeric_fields(call.arg(0), XY)?, vm.numeric_fields(call.arg(1), XY)?);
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
    let (a, b) = (vm.numeric_fields(a, XY)?, vm.numeric_fields(b, XY)?);
    vm.make_with("Point", [a[0] - b[0], a[1] - b[1]])
}
