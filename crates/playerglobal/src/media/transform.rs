//! `SoundTransform`.

use acetate_avm2::{Args, Member, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_stage::SoundTransform;

use crate::display;

/// In the order of [`percentages`].
const FIELDS: [&str; 5] = ["leftToLeft", "leftToRight", "rightToLeft", "rightToRight", "volume"];

pub static SOUND_TRANSFORM: NativeClass = NativeClass::new(
    "final class flash.media.SoundTransform",
    &[
        field("property leftToLeft: Number = 1"),
        field("property leftToRight: Number = 0"),
        field("property rightToLeft: Number = 0"),
        field("property rightToRight: Number = 1"),
        field("property volume: Number = 1"),
        native("new(vol: Number = 1, panning: Number = 0)", |vm, this, args| {
            vm.set_field(this, "volume", args.value(0))?;
            set_pan(vm, this, args.number(1))
        }),
        native("get pan(): Number", pan),
        native("set pan(panning: Number): void", |vm, this, args| set_pan(vm, this, args.number(0))),
    ],
);

/// The getter of a sprite's `soundTransform`.
pub const GET_SOUND_TRANSFORM: Member = native("get soundTransform(): SoundTransform", |vm, this, _| {
    let id = display::instance(vm, this)?;
    new_transform(vm, vm.core.stage.sound_transform(Some(id)))
});

/// Its setter.
pub const SET_SOUND_TRANSFORM: Member = native("set soundTransform(value: SoundTransform): void", |vm, this, args| {
    let id = display::instance(vm, this)?;
    let transform = transform_of(vm, args.object(0))?;
    vm.core.stage.set_sound_transform(Some(id), transform);
    Ok(Value::UNDEFINED)
});

fn numbers(vm: &mut Vm, transform: Object) -> [f64; 5] {
    FIELDS.map(|name| vm.field(transform, name).as_number().unwrap_or_default())
}

/// Panning keeps the sum of the two sides' powers.
fn set_pan(vm: &mut Vm, this: Object, pan: f64) -> Result<Value> {
    for (name, share) in FIELDS.into_iter().zip([(1.0 - pan).sqrt(), 0.0, 0.0, (1.0 + pan).sqrt()]) {
        vm.set_field(this, name, share)?;
    }
    Ok(Value::UNDEFINED)
}

fn pan(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let [left_to_left, left_to_right, right_to_left, ..] = numbers(vm, this);
    let is_crossed = left_to_right != 0.0 || right_to_left != 0.0;
    Ok(if is_crossed { 0.0 } else { 1.0 - left_to_left * left_to_left }.into())
}

fn percentages(transform: SoundTransform) -> [i32; 5] {
    let SoundTransform { left_to_left, left_to_right, right_to_left, right_to_right, volume } = transform;
    [left_to_left, left_to_right, right_to_left, right_to_right, volume]
}

/// The player keeps whole percentages, so what is read back has been cut down to those.
pub fn transform_of(vm: &mut Vm, transform: Option<Object>) -> Result<SoundTransform> {
    let transform = vm.non_null(transform, "soundChannel")?;
    let [left_to_left, left_to_right, right_to_left, right_to_right, volume] =
        numbers(vm, transform).map(|share| (share * 100.0) as i32);
    Ok(SoundTransform { left_to_left, left_to_right, right_to_left, right_to_right, volume })
}

pub fn new_transform(vm: &mut Vm, transform: SoundTransform) -> Result<Value> {
    let object = vm.construct_native(&SOUND_TRANSFORM, &[])?;
    for (name, percent) in FIELDS.into_iter().zip(percentages(transform)) {
        vm.set_field(object, name, f64::from(percent) / 100.0)?;
    }
    Ok(object.into())
}
