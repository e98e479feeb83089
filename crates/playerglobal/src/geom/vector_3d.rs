//! `Vector3D`. Its `w` takes part in hardly anything.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native, number};
use acetate_scene::vector::{cross, dot, length};

use super::{copy_from, fields, make, operand, set_to, store};

pub static VECTOR_3D: NativeClass = NativeClass::new(
    "class flash.geom.Vector3D",
    &[
        field("var x: Number = 0"),
        field("var y: Number = 0"),
        field("var z: Number = 0"),
        field("var w: Number = 0"),
        field("static const X_AXIS: Vector3D"),
        field("static const Y_AXIS: Vector3D"),
        field("static const Z_AXIS: Vector3D"),
        native("new(x: Number = 0, y: Number = 0, z: Number = 0, w: Number = 0)", set_to::<4>),
        native("get length(): Number", |vm, this, _| Ok(length(xyz(vm, this)).into())),
        native("get lengthSquared(): Number", |vm, this, _| Ok(dot(xyz(vm, this), xyz(vm, this)).into())),
        native("static angleBetween(a: Vector3D, b: Vector3D): Number", |vm, _, args| {
            let a: [f64; 3] = operand(vm, args, 0)?;
            let b = operand(vm, args, 1)?;
            Ok(libm::acos(dot(a, b) / (length(a) * length(b))).into())
        }),
        native("static distance(pt1: Vector3D, pt2: Vector3D): Number", |vm, _, args| {
            Ok(length(difference(operand(vm, args, 0)?, operand(vm, args, 1)?)).into())
        }),
        native("add(a: Vector3D): Vector3D", |vm, this, args| {
            let result = sum(xyz(vm, this), operand(vm, args, 0)?);
            new_vector_3d(vm, result)
        }),
        native("subtract(a: Vector3D): Vector3D", |vm, this, args| {
            let result = difference(xyz(vm, this), operand(vm, args, 0)?);
            new_vector_3d(vm, result)
        }),
        native("incrementBy(a: Vector3D): void", |vm, this, args| {
            let result = sum(xyz(vm, this), operand(vm, args, 0)?);
            store(vm, this, result)
        }),
        native("decrementBy(a: Vector3D): void", |vm, this, args| {
            let result = difference(xyz(vm, this), operand(vm, args, 0)?);
            store(vm, this, result)
        }),
        native("clone(): Vector3D", |vm, this, _| make(vm, &VECTOR_3D, fields::<4>(vm, this))),
        native("copyFrom(sourceVector3D: Vector3D): void", copy_from::<3>),
        native("crossProduct(a: Vector3D): Vector3D", |vm, this, args| {
            let [x, y, z] = cross(xyz(vm, this), operand(vm, args, 0)?);
            make(vm, &VECTOR_3D, [x, y, z, 1.0])
        }),
        native(
            "dotProduct(a: Vector3D): Number",
            |vm, this, args| Ok(dot(xyz(vm, this), operand(vm, args, 0)?).into()),
        ),
        native("equals(toCompare: Vector3D, allFour: Boolean = false): Boolean", |vm, this, args| {
            let count = if args.bool(1) { 4 } else { 3 };
            Ok((operand::<4>(vm, args, 0)?[..count] == fields::<4>(vm, this)[..count]).into())
        }),
        native("nearEquals(toCompare: Vector3D, tolerance: Number, allFour: Boolean = false): Boolean", near_equals),
        native("negate(): void", |vm, this, _| store(vm, this, xyz(vm, this).map(|it| -it))),
        native("normalize(): Number", |vm, this, _| {
            let vector = xyz(vm, this);
            let length = length(vector);
            store(vm, this, vector.map(|it| if length == 0.0 { 0.0 } else { it / length }))?;
            Ok(length.into())
        }),
        native("project(): void", |vm, this, _| {
            let [x, y, z, w] = fields(vm, this);
            store(vm, this, [x / w, y / w, z / w])
        }),
        native("scaleBy(s: Number): void", |vm, this, args| {
            store(vm, this, xyz(vm, this).map(|it| it * args.number(0)))
        }),
        native("setTo(xa: Number, ya: Number, za: Number): void", set_to::<3>),
        native("toString(): String", |vm, this, _| {
            let [x, y, z] = xyz(vm, this).map(number::format);
            Ok(vm.string(format!("Vector3D({x}, {y}, {z})")))
        }),
    ],
)
.on_set_up(|vm, class| {
    for (name, axis) in [("X_AXIS", [1.0, 0.0, 0.0]), ("Y_AXIS", [0.0, 1.0, 0.0]), ("Z_AXIS", [0.0, 0.0, 1.0])] {
        let axis = new_vector_3d(vm, axis)?;
        vm.set_field(class, name, axis)?;
    }
    Ok(())
});

/// A `Vector3D` whose `w` is 0.
pub fn new_vector_3d(vm: &mut Vm, xyz: [f64; 3]) -> Result<Value> {
    make(vm, &VECTOR_3D, xyz)
}

fn xyz(vm: &Vm, this: Object) -> [f64; 3] {
    fields(vm, this)
}

fn sum(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|i| a[i] + b[i])
}

pub fn difference(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|i| a[i] - b[i])
}

fn near_equals(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, z, w] = operand(vm, args, 0)?;
    let is_small = |gap: f64| gap.abs() < args.number(1);
    // Flash forgets to subtract its own `w`.
    Ok((difference(xyz(vm, this), [x, y, z]).into_iter().all(is_small) && (!args.bool(2) || is_small(w))).into())
}
