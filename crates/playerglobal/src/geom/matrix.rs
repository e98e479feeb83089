//! `Matrix`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::{Gradient, Matrix, Point, twips};

use super::{copy_from, describe, fields, make, new_point, numbers, operand, set_to, single, store};

pub static MATRIX: NativeClass = NativeClass::new(
    "class flash.geom.Matrix",
    &[
        field("var a: Number = 1"),
        field("var b: Number = 0"),
        field("var c: Number = 0"),
        field("var d: Number = 1"),
        field("var tx: Number = 0"),
        field("var ty: Number = 0"),
        native(
            "new(a: Number = 1, b: Number = 0, c: Number = 0, d: Number = 1, tx: Number = 0, ty: Number = 0)",
            set_to::<6>,
        ),
        native("clone(): Matrix", |vm, this, _| make(vm, &MATRIX, fields::<6>(vm, this))),
        native("concat(m: Matrix): void", |vm, this, args| {
            let outer = from_fields(operand(vm, args, 0)?);
            set(vm, this, outer * matrix_of(vm, this))
        }),
        native("copyColumnFrom(column: uint, vector3D: Vector3D): void", copy_column_from),
        native("copyColumnTo(column: uint, vector3D: Vector3D): void", |vm, this, args| {
            let [a, b, c, d, tx, ty] = fields(vm, this);
            copy_line_to(vm, args, [[a, b, 0.0], [c, d, 0.0], [tx, ty, 1.0]])
        }),
        native("copyFrom(sourceMatrix: Matrix): void", copy_from::<6>),
        native("copyRowFrom(row: uint, vector3D: Vector3D): void", copy_row_from),
        native("copyRowTo(row: uint, vector3D: Vector3D): void", |vm, this, args| {
            let [a, b, c, d, tx, ty] = fields(vm, this);
            copy_line_to(vm, args, [[a, c, tx], [b, d, ty], [0.0, 0.0, 1.0]])
        }),
        native(
            "createBox(scaleX: Number, scaleY: Number, rotation: Number = 0, tx: Number = 0, ty: Number = 0): void",
            |vm, this, args| set(vm, this, scaled_box(numbers(args))),
        ),
        native(
            "createGradientBox(width: Number, height: Number, rotation: Number = 0, tx: Number = 0, ty: Number = 0): void",
            |vm, this, args| {
                let [width, height, rotation, x, y] = numbers(args);
                let side = 2.0 * Gradient::SWF_SQUARE.a;
                set(vm, this, scaled_box([width / side, height / side, rotation, x + width / 2.0, y + height / 2.0]))
            },
        ),
        native("deltaTransformPoint(point: Point): Point", |vm, this, args| {
            let [x, y] = operand(vm, args, 0)?;
            let linear = Matrix { tx: 0.0, ty: 0.0, ..matrix_of(vm, this) };
            new_point(vm, linear.apply(Point::new(x, y)))
        }),
        native("identity(): void", |vm, this, _| set(vm, this, Matrix::IDENTITY)),
        native("invert(): void", |vm, this, _| set(vm, this, inverse(matrix_of(vm, this)))),
        native("rotate(angle: Number): void", |vm, this, args| {
            let (sin, cos) = libm::sincos(args.number(0));
            set(vm, this, Matrix::new(cos, sin, -sin, cos, 0.0, 0.0) * matrix_of(vm, this))
        }),
        native("scale(sx: Number, sy: Number): void", |vm, this, args| {
            let [x, y] = numbers(args);
            let [a, b, c, d, tx, ty] = fields(vm, this);
            store(vm, this, [a * x, b * y, c * x, d * y, tx * x, ty * y])
        }),
        native("setTo(aa: Number, ba: Number, ca: Number, da: Number, txa: Number, tya: Number): void", set_to::<6>),
        native("toString(): String", |vm, this, _| describe(vm, this, ["a", "b", "c", "d", "tx", "ty"])),
        native("transformPoint(point: Point): Point", |vm, this, args| {
            let [x, y] = operand(vm, args, 0)?;
            new_point(vm, matrix_of(vm, this).apply(Point::new(x, y)))
        }),
        native("translate(dx: Number, dy: Number): void", |vm, this, args| {
            let matrix = matrix_of(vm, this);
            set(vm, this, Matrix { tx: matrix.tx + args.number(0), ty: matrix.ty + args.number(1), ..matrix })
        }),
    ],
);

pub fn new_matrix(vm: &mut Vm, Matrix { a, b, c, d, tx, ty }: Matrix) -> Result<Value> {
    make(vm, &MATRIX, [a, b, c, d, tx, ty])
}

pub fn matrix_of(vm: &Vm, object: Object) -> Matrix {
    from_fields(fields(vm, object))
}

/// A `Matrix` as the player keeps it: finite, in single precision, and shifting by whole twips.
pub fn placement_of(vm: &Vm, object: Object) -> Matrix {
    let [a, b, c, d, tx, ty] = fields(vm, object).map(|it| if single(it).is_finite() { it } else { 0.0 });
    Matrix::new(single(a), single(b), single(c), single(d), twips::truncate(tx), twips::truncate(ty))
}

fn from_fields([a, b, c, d, tx, ty]: [f64; 6]) -> Matrix {
    Matrix::new(a, b, c, d, tx, ty)
}

fn set(vm: &mut Vm, this: Object, Matrix { a, b, c, d, tx, ty }: Matrix) -> Result<Value> {
    store(vm, this, [a, b, c, d, tx, ty])
}

/// Flash turns first and scales second, whatever its reference says.
fn scaled_box([x_scale, y_scale, rotation, tx, ty]: [f64; 5]) -> Matrix {
    let (sin, cos) = libm::sincos(rotation);
    Matrix::new(cos * x_scale, sin * y_scale, -sin * x_scale, cos * y_scale, tx, ty)
}

/// A plain scale is inverted even if it is 0. Any other matrix that has no inverse becomes the identity.
fn inverse(Matrix { a, b, c, d, tx, ty }: Matrix) -> Matrix {
    if b == 0.0 && c == 0.0 {
        return Matrix::new(1.0 / a, 0.0, 0.0, 1.0 / d, -(1.0 / a) * tx, -(1.0 / d) * ty);
    }
    let determinant = a * d - b * c;
    if determinant == 0.0 {
        return Matrix::IDENTITY;
    }
    let [a, b, c, d] = [d, -b, -c, a].map(|element| element * (1.0 / determinant));
    Matrix::new(a, b, c, d, -(a * tx + c * ty), -(b * tx + d * ty))
}

/// A row or a column that does not exist leaves the vector as it is.
fn copy_line_to(vm: &mut Vm, args: &Args, lines: [[f64; 3]; 3]) -> Result<Value> {
    let Some(&line) = lines.get(args.uint(0) as usize) else { return Ok(Value::UNDEFINED) };
    let vector = args.object(1).ok_or_else(|| vm.null_error(Value::NULL))?;
    store(vm, vector, line)
}

fn copy_row_from(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, z] = operand(vm, args, 1)?;
    let matrix = matrix_of(vm, this);
    match args.uint(0) {
        0 => set(vm, this, Matrix { a: x, c: y, tx: z, ..matrix }),
        1 => set(vm, this, Matrix { b: x, d: y, ty: z, ..matrix }),
        _ => Ok(Value::UNDEFINED),
    }
}

/// In Flash this is `copyRowFrom` under another name.
fn copy_column_from(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    copy_row_from(vm, this, args)
}
