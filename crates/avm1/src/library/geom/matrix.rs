//! `flash.geom.Matrix`.

use acetate_scene::{Matrix, Point};

use super::point::XY;
use super::{construct, describe, duplicate, increase};
use crate::function::Call;
use crate::library::method;
use crate::value::{Result, Value};
use crate::vm::Vm;

const FIELDS: [&str; 6] = ["a", "b", "c", "d", "tx", "ty"];

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.Matrix", |vm, call| construct(vm, call, FIELDS, elements(Matrix::IDENTITY)));
    vm.methods(
        class.prototype,
        0,
        &[
            method("concat", |vm, call| vm.matrix(call.arg(0)).and_then(|after| append(vm, call, after))),
            method("invert", |vm, call| {
                let inverse = vm.matrix(&call.receiver)?.inverse();
                store(vm, call, inverse.unwrap_or(Matrix::IDENTITY))
            }),
            method("createBox", |vm, call| {
                let [x, y] = call.numbers(vm)?;
                let [angle, tx, ty] = [call.number(vm, 2)?, call.number_or(vm, 3, 0.0)?, call.number_or(vm, 4, 0.0)?];
                store(vm, call, Matrix { tx, ty, ..Matrix::scale(x, y) * rotation(angle) })
            }),
            method("createGradientBox", |vm, call| {
                let [width, height] = call.numbers(vm)?;
                let [angle, x, y] =
                    [call.number_or(vm, 2, 0.0)?, call.number_or(vm, 3, 0.0)?, call.number_or(vm, 4, 0.0)?];
                store(vm, call, gradient_box([x, y, width, height, angle]))
            }),
            method("clone", |vm, call| duplicate(vm, call, "Matrix", FIELDS)),
            method("identity", |vm, call| store(vm, call, Matrix::IDENTITY)),
            method("rotate", |vm, call| call.number(vm, 0).and_then(|angle| append(vm, call, rotation(angle)))),
            method("translate", |vm, call| {
                increase(vm, call.this, ["tx", "ty"], [0, 1].map(|index| call.arg(index).clone()))
            }),
            method("scale", |vm, call| call.numbers(vm).and_then(|[x, y]| append(vm, call, Matrix::scale(x, y)))),
            method("deltaTransformPoint", |vm, call| transform_point(vm, call, false)),
            method("transformPoint", |vm, call| transform_point(vm, call, true)),
            method("toString", |vm, call| describe(vm, call, FIELDS, FIELDS)),
        ],
    );
}

impl Vm {
    pub(crate) fn matrix(&mut self, value: &Value) -> Result<Matrix> {
        self.numeric_fields(value, FIELDS).map(|[a, b, c, d, tx, ty]| Matrix::new(a, b, c, d, tx, ty))
    }

    /// A matrix to draw with, in which what is not a number is 0.
    pub(crate) fn finite_matrix(&mut self, value: &Value) -> Result<Matrix> {
        let [a, b, c, d, tx, ty] = self.numeric_fields(value, FIELDS)?.map(|it| if it.is_finite() { it } else { 0.0 });
        Ok(Matrix::new(a, b, c, d, tx, ty))
    }

    pub(crate) fn new_matrix(&mut self, matrix: Matrix) -> Result {
        self.make_with("Matrix", elements(matrix))
    }
}

/// The matrix that fits a SWF's gradient square into a box.
pub fn gradient_box([x, y, width, height, angle]: [f64; 5]) -> Matrix {
    let linear = Matrix::scale(width / 1638.4, height / 1638.4) * rotation(angle);
    Matrix { tx: x + width / 2.0, ty: y + height / 2.0, ..linear }
}

fn elements(matrix: Matrix) -> [f64; 6] {
    [matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty]
}

fn rotation(radians: f64) -> Matrix {
    let (sin, cos) = libm::sincos(radians);
    Matrix::new(cos, sin, -sin, cos, 0.0, 0.0)
}

fn store(vm: &mut Vm, call: &Call<'_>, matrix: Matrix) -> Result {
    vm.set_fields(call.this, FIELDS, elements(matrix))
}

fn append(vm: &mut Vm, call: &Call<'_>, after: Matrix) -> Result {
    let before = vm.matrix(&call.receiver)?;
    store(vm, call, after * before)
}

fn transform_point(vm: &mut Vm, call: &Call<'_>, shifts: bool) -> Result {
    let matrix = vm.matrix(&call.receiver)?;
    let [x, y] = vm.numeric_fields(call.arg(0), XY)?;
    let point = if shifts { matrix } else { Matrix { tx: 0.0, ty: 0.0, ..matrix } }.apply(Point::new(x, y));
    vm.make_with("Point", [point.x, point.y])
}
