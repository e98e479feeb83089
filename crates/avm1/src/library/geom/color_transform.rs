//! `flash.geom.ColorTransform`.

use acetate_scene::ColorTransform;
use acetate_script::number::to_i32;

use super::describe;
use crate::function::Call;
use crate::heap::Data;
use crate::library::method;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const FIELDS: [&str; 8] = [
    "redMultiplier",
    "greenMultiplier",
    "blueMultiplier",
    "alphaMultiplier",
    "redOffset",
    "greenOffset",
    "blueOffset",
    "alphaOffset",
];
/// The order in which Flash declares them, alpha first.
const DECLARED: [usize; 8] = [3, 0, 1, 2, 7, 4, 5, 6];

/// Four multipliers and four offsets, before they are rounded to a SWF's precision.
#[derive(Clone, Copy)]
pub struct ColorFactors([f64; 8]);

impl Data for ColorFactors {}

impl From<ColorFactors> for ColorTransform {
    fn from(ColorFactors(factors): ColorFactors) -> Self {
        Self {
            multiply: std::array::from_fn(|i| to_i32(factors[i] * 256.0) as i16),
            add: std::array::from_fn(|i| to_i32(factors[4 + i]) as i16),
        }
    }
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.ColorTransform", |vm, call| {
        let factors = if call.args.len() < 8 { [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0] } else { call.numbers(vm)? };
        ok(vm.heap.attach(call.this, ColorFactors(factors)))
    });
    for index in DECLARED {
        vm.accessor_variant(class.prototype, FIELDS[index], 0, index, |vm, call| {
            let value = call.args.first().map(|value| vm.number(value)).transpose()?;
            let Some(ColorFactors(factors)) = vm.heap.data_mut(call.this) else { return ok(()) };
            let factor = &mut factors[call.variant];
            *factor = value.unwrap_or(*factor);
            ok(*factor)
        });
    }
    vm.accessor(class.prototype, "rgb", 0, rgb);
    vm.methods(
        class.prototype,
        0,
        &[method("concat", concat), method("toString", |vm, call| describe(vm, call, FIELDS, FIELDS))],
    );
}

impl Vm {
    pub(crate) fn color_transform(&self, value: &Value) -> Option<ColorTransform> {
        self.heap.data::<ColorFactors>(value.as_object()?).map(|&factors| factors.into())
    }

    pub(crate) fn new_color_transform(&mut self, color: ColorTransform) -> Result {
        let factors = [color.multiply.map(|it| f64::from(it) / 256.0), color.add.map(f64::from)];
        self.make("ColorTransform", &factors.as_flattened().iter().map(|&it| it.into()).collect::<Vec<_>>())
    }
}

fn rgb(vm: &mut Vm, call: &Call<'_>) -> Result {
    let value = call.args.first().map(|value| vm.int(value)).transpose()?;
    let Some(ColorFactors(factors)) = vm.heap.data_mut(call.this) else { return ok(()) };
    if let Some([_, channels @ ..]) = value.map(i32::to_be_bytes) {
        factors[..3].fill(0.0);
        factors[4..7].copy_from_slice(&channels.map(f64::from));
    }
    ok(to_i32(factors[4]) << 16 | to_i32(factors[5]) << 8 | to_i32(factors[6]))
}

fn concat(vm: &mut Vm, call: &Call<'_>) -> Result {
    if let Some(&ColorFactors(inner)) = call.object(0).and_then(|inner| vm.heap.data(inner))
        && let Some(ColorFactors(outer)) = vm.heap.data_mut(call.this)
    {
        for i in 0..4 {
            outer[4 + i] += outer[i] * inner[4 + i];
            outer[i] *= inner[i];
        }
    }
    ok(())
}
