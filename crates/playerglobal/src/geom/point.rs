//! `Point`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::Point;

use super::{copy_from, describe, equals, fields, make, operand, set_to, store};

pub static POINT: NativeClass = NativeClass::new(
    "class flash.geom.Point",
    &[
        field("var x: Number = 0"),
        field("var y: Number = 0"),
        native("new(x: Number = 0, y: Number = 0)", set_to::<2>),
        native("get length(): Number", |vm, this, _| Ok(length(fields(vm, this)).into())),
        native("static distance(pt1: Point, pt2: Point): Number", |vm, _, args| {
            let [x, y] = operand(vm, args, 0)?;
            let [other_x, other_y] = operand(vm, args, 1)?;
            Ok(length([x - other_x, y - other_y]).into())
        }),
        native("static interpolate(pt1: Point, pt2: Point, f: Number): Point", |vm, _, args| {
            let [to_x, to_y] = operand(vm, args, 0)?;
            let [x, y] = operand(vm, args, 1)?;
            let share = args.number(2);
            make(vm, &POINT, [x + share * (to_x - x), y + share * (to_y - y)])
        }),
        native("static polar(len: Number, angle: Number): Point", |vm, _, args| {
            let (sin, cos) = libm::sincos(args.number(1));
            make(vm, &POINT, [args.number(0) * cos, args.number(0) * sin])
        }),
        native("add(v: Point): Point", |vm, this, args| add(vm, this, args, 1.0)),
        native("subtract(v: Point): Point", |vm, this, args| add(vm, this, args, -1.0)),
        native("clone(): Point", |vm, this, _| make(vm, &POINT, fields::<2>(vm, this))),
        native("copyFrom(sourcePoint: Point): void", copy_from::<2>),
        native("equals(toCompare: Point): Boolean", equals::<2>),
        native("normalize(thickness: Number): void", |vm, this, args| {
            let point = fields(vm, this);
            let factor = if length(point) > 0.0 { args.number(0) / length(point) } else { 1.0 };
            store(vm, this, point.map(|it| it * factor))
        }),
        native("offset(dx: Number, dy: Number): void", |vm, this, args| {
            let [x, y] = fields(vm, this);
            store(vm, this, [x + args.number(0), y + args.number(1)])
        }),
        native("setTo(xa: Number, ya: Number): void", set_to::<2>),
        native("toString(): String", |vm, this, _| describe(vm, this, ["x", "y"])),
    ],
);

pub fn new_point(vm: &mut Vm, point: Point) -> Result<Value> {
    make(vm, &POINT, [point.x, point.y])
}

pub fn point_of(vm: &mut Vm, object: Object) -> Result<Point> {
    let [x, y] = fields(vm, object);
    Ok(Point::new(x, y))
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

fn add(vm: &mut Vm, this: Object, args: &Args, sign: f64) -> Result<Value> {
    let [x, y] = fields(vm, this);
    let [other_x, other_y] = operand(vm, args, 0)?;
    make(vm, &POINT, [x + sign * other_x, y + sign * other_y])
}
