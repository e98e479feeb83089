//! `Matrix3D`. Unlike a `Matrix`, one that belongs to a display object is live: changing it moves the object.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, native};
use acetate_scene::Matrix3D;
use acetate_scene::vector::{cross, normalized};

use super::decomposition::{Quaternion, decompose, interpolate, recompose};
use super::vector_3d::{VECTOR_3D, difference};
use super::{fields, make, new_numbers, new_vector_3d, numbers, numbers_in, single, store, write_numbers};
use crate::display;

pub static MATRIX_3D: NativeClass = NativeClass::new(
    "class flash.geom.Matrix3D",
    &[
        native("new(v: Vector.<Number> = null)", |vm, this, args| match raw_data(vm, args, 0) {
            Some(matrix) => set(vm, this, matrix),
            None => Ok(Value::UNDEFINED),
        }),
        native("get determinant(): Number", |vm, this, _| Ok(single(matrix_3d_of(vm, this).determinant()).into())),
        native("get position(): Vector3D", |vm, this, _| new_vector_3d(vm, matrix_3d_of(vm, this).translation())),
        native("set position(pos: Vector3D): void", |vm, this, args| {
            let Some(position) = args.object(0) else { return Ok(Value::UNDEFINED) };
            let mut matrix = matrix_3d_of(vm, this);
            matrix.columns[3][..3].copy_from_slice(&fields::<3>(vm, position));
            set(vm, this, matrix)
        }),
        native("get rawData(): Vector.<Number>", |vm, this, _| {
            new_numbers(vm, matrix_3d_of(vm, this).columns.into_iter().flatten())
        }),
        native("set rawData(v: Vector.<Number>): void", |vm, this, args| match raw_data(vm, args, 0) {
            Some(matrix) => set(vm, this, matrix),
            None => Ok(Value::UNDEFINED),
        }),
        native("append(lhs: Matrix3D): void", |vm, this, args| {
            argument(vm, args, 0, "lhs").and_then(|outer| append(vm, this, outer))
        }),
        native(
            "appendRotation(degrees: Number, axis: Vector3D, pivotPoint: Vector3D = null): void",
            |vm, this, args| rotation(vm, args).and_then(|outer| append(vm, this, outer)),
        ),
        native("appendScale(xScale: Number, yScale: Number, zScale: Number): void", |vm, this, args| {
            scale(vm, args).and_then(|outer| append(vm, this, outer))
        }),
        native("appendTranslation(x: Number, y: Number, z: Number): void", |vm, this, args| {
            append(vm, this, Matrix3D::translate(numbers(args)))
        }),
        native("prepend(rhs: Matrix3D): void", |vm, this, args| {
            argument(vm, args, 0, "rhs").and_then(|inner| prepend(vm, this, inner))
        }),
        native(
            "prependRotation(degrees: Number, axis: Vector3D, pivotPoint: Vector3D = null): void",
            |vm, this, args| rotation(vm, args).and_then(|inner| prepend(vm, this, inner)),
        ),
        native("prependScale(xScale: Number, yScale: Number, zScale: Number): void", |vm, this, args| {
            scale(vm, args).and_then(|inner| prepend(vm, this, inner))
        }),
        native("prependTranslation(x: Number, y: Number, z: Number): void", |vm, this, args| {
            prepend(vm, this, Matrix3D::translate(numbers(args)))
        }),
        native("clone(): Matrix3D", |vm, this, _| new_matrix_3d(vm, matrix_3d_of(vm, this))),
        native("copyColumnFrom(column: uint, vector3D: Vector3D): void", |vm, this, args| {
            let matrix = with_column(vm, matrix_3d_of(vm, this), args)?;
            set(vm, this, matrix)
        }),
        native("copyColumnTo(column: uint, vector3D: Vector3D): void", |vm, this, args| {
            copy_column_to(vm, matrix_3d_of(vm, this), args)
        }),
        native("copyRowFrom(row: uint, vector3D: Vector3D): void", |vm, this, args| {
            let matrix = with_column(vm, matrix_3d_of(vm, this).transposed(), args)?;
            set(vm, this, matrix.transposed())
        }),
        native("copyRowTo(row: uint, vector3D: Vector3D): void", |vm, this, args| {
            copy_column_to(vm, matrix_3d_of(vm, this).transposed(), args)
        }),
        native("copyFrom(sourceMatrix3D: Matrix3D): void", |vm, this, args| {
            argument(vm, args, 0, "source").and_then(|source| set(vm, this, source))
        }),
        native("copyToMatrix3D(dest: Matrix3D): void", |vm, this, args| {
            let destination = vm.non_null(args.object(0), "dest")?;
            set(vm, destination, matrix_3d_of(vm, this))
        }),
        native(
            "copyRawDataFrom(vector: Vector.<Number>, index: uint = 0, transpose: Boolean = false): void",
            |vm, this, args| {
                vm.non_null(args.object(0), "source")?;
                let matrix = raw_data(vm, args, args.uint(1) as usize).ok_or_else(|| vm.argument_error(2004, &[]))?;
                set(vm, this, if args.bool(2) { matrix.transposed() } else { matrix })
            },
        ),
        native(
            "copyRawDataTo(vector: Vector.<Number>, index: uint = 0, transpose: Boolean = false): void",
            |vm, this, args| {
                let vector = vm.non_null(args.object(0), "dest")?;
                let matrix = matrix_3d_of(vm, this);
                let matrix = if args.bool(2) { matrix.transposed() } else { matrix };
                write_numbers(vm, vector, args.uint(1) as usize, matrix.columns.as_flattened())
            },
        ),
        native("decompose(orientationStyle: String = 'eulerAngles'): Vector.<Vector3D>", decompose),
        native(
            "recompose(components: Vector.<Vector3D>, orientationStyle: String = 'eulerAngles'): Boolean",
            recompose,
        ),
        native("deltaTransformVector(v: Vector3D): Vector3D", |vm, this, args| transform_vector(vm, this, args, 0.0)),
        native("transformVector(v: Vector3D): Vector3D", |vm, this, args| transform_vector(vm, this, args, 1.0)),
        native("transformVectors(vin: Vector.<Number>, vout: Vector.<Number>): void", transform_vectors),
        native("identity(): void", |vm, this, _| set(vm, this, Matrix3D::IDENTITY)),
        native("static interpolate(thisMat: Matrix3D, toMat: Matrix3D, percent: Number): Matrix3D", |vm, _, args| {
            let from = argument(vm, args, 0, "fromMat")?;
            let to = argument(vm, args, 1, "toMat")?;
            new_matrix_3d(vm, interpolate(&from, &to, args.number(2)))
        }),
        native("interpolateTo(toMat: Matrix3D, percent: Number): void", |vm, this, args| {
            let to = argument(vm, args, 0, "toMat")?;
            set(vm, this, interpolate(&matrix_3d_of(vm, this), &to, args.number(1)))
        }),
        native("invert(): Boolean", |vm, this, _| match matrix_3d_of(vm, this).inverse() {
            Some(inverse) => set(vm, this, inverse).map(|_| true.into()),
            None => Ok(false.into()),
        }),
        native("pointAt(pos: Vector3D, at: Vector3D = null, up: Vector3D = null): void", |vm, this, args| {
            let matrix = matrix_3d_of(vm, this);
            let pointed = pointed(vm, &matrix, args, 0)?;
            set(vm, this, pointed * Matrix3D::scale(matrix.scale_and_rotation().0))
        }),
        native("transpose(): void", |vm, this, _| set(vm, this, matrix_3d_of(vm, this).transposed())),
    ],
);

/// The state of a `Matrix3D`.
pub struct Elements {
    /// What it is while it has no owner.
    pub matrix: Matrix3D,
    /// The display object that it places.
    pub owner: Option<Object>,
    /// Whether a script gave it to that object, and did not get it from there.
    pub was_assigned: bool,
}

impl Default for Elements {
    fn default() -> Self {
        Self { matrix: Matrix3D::IDENTITY, owner: None, was_assigned: false }
    }
}

impl State for Elements {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.owner);
    }
}

pub fn new_matrix_3d(vm: &mut Vm, matrix: Matrix3D) -> Result<Value> {
    let object = vm.construct_native(&MATRIX_3D, &[])?;
    set(vm, object, matrix)?;
    Ok(object.into())
}

pub fn matrix_3d_of(vm: &Vm, object: Object) -> Matrix3D {
    let Some(elements) = vm.state::<Elements>(object) else { return Matrix3D::IDENTITY };
    let owner = elements.owner.and_then(|owner| display::instance_if_any(vm, owner));
    owner.and_then(|id| vm.core.stage.matrix_3d(id)).map_or(elements.matrix, in_single_precision)
}

pub fn set(vm: &mut Vm, this: Object, matrix: Matrix3D) -> Result<Value> {
    let matrix = in_single_precision(matrix);
    let elements = vm.state_mut::<Elements>(this);
    elements.matrix = matrix;
    if let Some(owner) = elements.owner {
        let id = display::instance(vm, owner)?;
        vm.core.stage.set_matrix_3d(id, matrix);
    }
    Ok(Value::UNDEFINED)
}

fn in_single_precision(matrix: Matrix3D) -> Matrix3D {
    Matrix3D { columns: matrix.columns.map(|column| column.map(single)) }
}

pub fn argument(vm: &mut Vm, args: &Args, index: usize, name: &str) -> Result<Matrix3D> {
    vm.non_null(args.object(index), name).map(|object| matrix_3d_of(vm, object))
}

/// The sixteen numbers from `start` in the first argument, if it has them.
fn raw_data(vm: &Vm, args: &Args, start: usize) -> Option<Matrix3D> {
    let items = vm.vector(args.value(0)).and_then(|vector| vector.items.get(start..)?.first_chunk::<16>());
    items.map(|items| {
        let element = |column: usize, row: usize| items[4 * column + row].as_number().unwrap_or(f64::NAN);
        Matrix3D { columns: std::array::from_fn(|column| std::array::from_fn(|row| element(column, row))) }
    })
}

fn append(vm: &mut Vm, this: Object, outer: Matrix3D) -> Result<Value> {
    set(vm, this, outer * matrix_3d_of(vm, this))
}

fn prepend(vm: &mut Vm, this: Object, inner: Matrix3D) -> Result<Value> {
    set(vm, this, matrix_3d_of(vm, this) * inner)
}

fn rotation(vm: &mut Vm, args: &Args) -> Result<Matrix3D> {
    let axis = vm.non_null(args.object(1), "axis")?;
    let pivot = args.object(2).map_or([0.0; 3], |pivot| fields(vm, pivot));
    let turn = Quaternion::about(fields(vm, axis), args.number(0).to_radians()).matrix();
    Ok(Matrix3D::translate(pivot) * turn * Matrix3D::translate(pivot.map(|it| -it)))
}

fn scale(vm: &mut Vm, args: &Args) -> Result<Matrix3D> {
    let factors = numbers(args);
    if factors.contains(&0.0) { Err(vm.argument_error(2183, &[])) } else { Ok(Matrix3D::scale(factors)) }
}

/// The number of a row or a column, and the vector that goes with it.
fn line(vm: &mut Vm, args: &Args) -> Result<(usize, Object)> {
    let vector = vm.non_null(args.object(1), "vector3D")?;
    match args.uint(0) {
        index @ 0..4 => Ok((index as usize, vector)),
        _ => Err(vm.argument_error(2004, &[])),
    }
}

fn with_column(vm: &mut Vm, mut matrix: Matrix3D, args: &Args) -> Result<Matrix3D> {
    let (index, vector) = line(vm, args)?;
    matrix.columns[index] = fields(vm, vector);
    Ok(matrix)
}

fn copy_column_to(vm: &mut Vm, matrix: Matrix3D, args: &Args) -> Result<Value> {
    let (index, vector) = line(vm, args)?;
    store(vm, vector, matrix.columns[index])
}

fn transform_vector(vm: &mut Vm, this: Object, args: &Args, w: f64) -> Result<Value> {
    let vector = vm.non_null(args.object(0), "vector")?;
    let [x, y, z] = fields(vm, vector).map(single);
    make(vm, &VECTOR_3D, matrix_3d_of(vm, this).apply([x, y, z, w]).map(single))
}

fn transform_vectors(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let input = vm.non_null(args.object(0), "vin")?;
    let output = vm.non_null(args.object(1), "vout")?;
    let matrix = matrix_3d_of(vm, this);
    let mut coordinates = numbers_in(vm, input)?;
    vm.spend(coordinates.len())?;
    let (points, _) = coordinates.as_chunks_mut();
    for point in &mut *points {
        let [x, y, z] = *point;
        let [x, y, z, _] = matrix.apply([x, y, z, 1.0]).map(single);
        *point = [x, y, z];
    }
    write_numbers(vm, output, 0, points.as_flattened())
}

/// `matrix` without its scale, turned so that its own direction `at` leads to `pos`, and its own `up` lies as near
/// as it can to the world's. These three are the arguments from `first` on.
pub fn pointed(vm: &mut Vm, matrix: &Matrix3D, args: &Args, first: usize) -> Result<Matrix3D> {
    const UP: [f64; 3] = [0.0, -1.0, 0.0];
    const AT_THE_EYE: [f64; 3] = [0.0, 0.0, -1.0];
    let target = vm.non_null(args.object(first), "pos")?;
    let at = args.object(first + 1).map_or(AT_THE_EYE, |at| fields(vm, at));
    let up = args.object(first + 2).map_or(UP, |up| fields(vm, up));
    let heading = difference(fields(vm, target), matrix.translation());
    Ok(Matrix3D::translate(matrix.translation()) * frame(heading, UP) * frame(at, up).transposed())
}

/// The turn that takes the z axis along `forward`, and the y axis as near to `up` as it can.
fn frame(forward: [f64; 3], up: [f64; 3]) -> Matrix3D {
    let forward = normalized(forward);
    let mut sides = [up, [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]].into_iter().map(|up| normalized(cross(up, forward)));
    let Some(side) = sides.find(|&side| side != [0.0; 3]) else { return Matrix3D::IDENTITY };
    let [x_axis, y_axis, z_axis] = [side, cross(forward, side), forward].map(|[x, y, z]| [x, y, z, 0.0]);
    Matrix3D { columns: [x_axis, y_axis, z_axis, [0.0, 0.0, 0.0, 1.0]] }
}
