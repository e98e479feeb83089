//! `Utils3D`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};

use super::decomposition::interpolate;
use super::matrix_3d::{argument, new_matrix_3d, pointed};
use super::vector_3d::VECTOR_3D;
use super::{fields, make, numbers_in, single, write_numbers};

pub static UTILS_3D: NativeClass = NativeClass::new(
    "class flash.geom.Utils3D",
    &[
        native(
            "static pointTowards(percent: Number, mat: Matrix3D, pos: Vector3D, at: Vector3D = null, \
             up: Vector3D = null): Matrix3D",
            |vm, _, args| {
                let from = argument(vm, args, 1, "mat")?;
                let to = pointed(vm, &from, args, 2)?;
                new_matrix_3d(vm, interpolate(&from, &to, args.number(0)))
            },
        ),
        native("static projectVector(m: Matrix3D, v: Vector3D): Vector3D", |vm, _, args| {
            let matrix = argument(vm, args, 0, "matrix")?;
            let [x, y, z] = vm.non_null(args.object(1), "vector").map(|vector| fields(vm, vector))?;
            let [x, y, z, w] = matrix.apply([x, y, z, 1.0]);
            make(vm, &VECTOR_3D, [x / w, y / w, z / w, w].map(single))
        }),
        native(
            "static projectVectors(m: Matrix3D, verts: Vector.<Number>, projectedVerts: Vector.<Number>, \
             uvts: Vector.<Number>): void",
            project_vectors,
        ),
    ],
);

fn project_vectors(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let matrix = argument(vm, args, 0, "matrix")?;
    let vertices = vm.non_null(args.object(1), "verts")?;
    let projected_vector = vm.non_null(args.object(2), "projectedVerts")?;
    let uvt_vector = vm.non_null(args.object(3), "uvts")?;
    let vertices = numbers_in(vm, vertices)?;
    vm.spend(vertices.len())?;
    let (vertices, _) = vertices.as_chunks();
    let mut uvts = numbers_in(vm, uvt_vector)?;
    uvts.resize(3 * vertices.len(), 0.0);
    let mut projected = Vec::with_capacity(vertices.len());
    for (&[x, y, z], [_, _, t]) in vertices.iter().zip(uvts.as_chunks_mut().0) {
        let [x, y, _, w] = matrix.apply([x, y, z, 1.0]);
        projected.push([x / w, y / w].map(single));
        *t = single(1.0 / w);
    }
    write_numbers(vm, projected_vector, 0, projected.as_flattened())?;
    write_numbers(vm, uvt_vector, 0, &uvts)
}
