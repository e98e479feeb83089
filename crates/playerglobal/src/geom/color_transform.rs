//! `ColorTransform`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::ColorTransform;
use acetate_script::number::to_i32;

use super::{describe, fields, make, operand, set_to, store};

pub static COLOR_TRANSFORM: NativeClass = NativeClass::new(
    "class flash.geom.ColorTransform",
    &[
        field("var redMultiplier: Number = 1"),
        field("var greenMultiplier: Number = 1"),
        field("var blueMultiplier: Number = 1"),
        field("var alphaMultiplier: Number = 1"),
        field("var redOffset: Number = 0"),
        field("var greenOffset: Number = 0"),
        field("var blueOffset: Number = 0"),
        field("var alphaOffset: Number = 0"),
        native(
            "new(redMultiplier: Number = 1, greenMultiplier: Number = 1, blueMultiplier: Number = 1, \
             alphaMultiplier: Number = 1, redOffset: Number = 0, greenOffset: Number = 0, blueOffset: Number = 0, \
             alphaOffset: Number = 0)",
            set_to::<8>,
        ),
        native("get color(): uint", |vm, this, _| {
            let [.., red, green, blue, _] = fields::<8>(vm, this).map(to_i32);
            Ok(Value::uint((red << 16 | green << 8 | blue) as u32))
        }),
        native("set color(newColor: uint): void", |vm, this, args| {
            let [_, red, green, blue] = args.uint(0).to_be_bytes().map(f64::from);
            let [.., alpha_multiplier] = fields::<4>(vm, this);
            store(vm, this, [0.0, 0.0, 0.0, alpha_multiplier, red, green, blue])
        }),
        native("concat(second: ColorTransform): void", concat),
        native("toString(): String", |vm, this, _| describe(vm, this, NAMES)),
    ],
);

const NAMES: [&str; 8] = [
    "redMultiplier",
    "greenMultiplier",
    "blueMultiplier",
    "alphaMultiplier",
    "redOffset",
    "greenOffset",
    "blueOffset",
    "alphaOffset",
];

/// The multipliers come first, and then as many offsets.
const CHANNELS: usize = 4;

/// A multiplier of 1, in the 8.8 fixed point that the player keeps.
const ONE: f64 = 256.0;

pub fn new_color_transform(vm: &mut Vm, transform: ColorTransform) -> Result<Value> {
    let [red, green, blue, alpha] = transform.multiply.map(|multiplier| f64::from(multiplier) / ONE);
    let [red_offset, green_offset, blue_offset, alpha_offset] = transform.add.map(f64::from);
    make(vm, &COLOR_TRANSFORM, [red, green, blue, alpha, red_offset, green_offset, blue_offset, alpha_offset])
}

pub fn color_transform_of(vm: &Vm, object: Object) -> ColorTransform {
    let numbers: [f64; 8] = fields(vm, object);
    ColorTransform {
        multiply: std::array::from_fn(|channel| to_i32(numbers[channel] * ONE) as i16),
        add: std::array::from_fn(|channel| to_i32(numbers[CHANNELS + channel]) as i16),
    }
}

/// The argument is applied first, whatever its name says.
fn concat(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let inner: [f64; 8] = operand(vm, args, 0)?;
    let mut outer: [f64; 8] = fields(vm, this);
    for channel in 0..CHANNELS {
        outer[CHANNELS + channel] += outer[channel] * inner[CHANNELS + channel];
        outer[channel] *= inner[channel];
    }
    store(vm, this, outer)
}
