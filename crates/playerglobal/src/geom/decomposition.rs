//! Turns in space as quaternions, and a `Matrix3D` as translation, rotation and scale.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm};
use acetate_scene::Matrix3D;
use acetate_scene::vector::{dot, length, normalized};

use super::matrix_3d::{matrix_3d_of, set};
use super::vector_3d::VECTOR_3D;
use super::{fields, make, single};
use crate::constants::constants_class;

pub static ORIENTATION_3D: NativeClass = constants_class!("flash.geom.Orientation3D" {
    AXIS_ANGLE = "axisAngle",
    EULER_ANGLES = "eulerAngles",
    QUATERNION = "quaternion",
});

/// How the rotation is written as a `Vector3D`.
#[derive(Clone, Copy)]
enum Orientation {
    EulerAngles,
    AxisAngle,
    Quaternion,
}

fn orientation(vm: &mut Vm, args: &Args, index: usize) -> Result<Orientation> {
    let name = vm.non_null(args.string(index), "orientationStyle")?;
    match vm.text(name).as_str() {
        "eulerAngles" => Ok(Orientation::EulerAngles),
        "axisAngle" => Ok(Orientation::AxisAngle),
        "quaternion" => Ok(Orientation::Quaternion),
        other => Err(vm.plain_error(2187, &[other])),
    }
}

/// A turn: its axis times the sine of half its angle, and then the cosine of that.
#[derive(Clone, Copy)]
pub struct Quaternion([f64; 4]);

impl Quaternion {
    pub fn about(axis: [f64; 3], radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians / 2.0);
        let [x, y, z] = normalized(axis).map(|it| it * sin);
        Self([x, y, z, cos])
    }

    fn of(rotation: &Matrix3D) -> Self {
        let [[xx, xy, xz, _], [yx, yy, yz, _], [zx, zy, zz, _], _] = rotation.columns;
        // Each line is the quaternion times one of its own elements. That with the greatest loses least.
        let multiple = if xx + yy + zz > 0.0 {
            [yz - zy, zx - xz, xy - yx, 1.0 + xx + yy + zz]
        } else if xx > yy && xx > zz {
            [1.0 + xx - yy - zz, xy + yx, zx + xz, yz - zy]
        } else if yy > zz {
            [xy + yx, 1.0 - xx + yy - zz, yz + zy, zx - xz]
        } else {
            [zx + xz, yz + zy, 1.0 - xx - yy + zz, xy - yx]
        };
        Self(normalized(multiple))
    }

    pub fn matrix(self) -> Matrix3D {
        let Self([x, y, z, w]) = self;
        Matrix3D {
            columns: [
                [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w), 0.0],
                [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w), 0.0],
                [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y), 0.0],
                [0.0, 0.0, 0.0, 1.0],
            ],
        }
    }

    fn axis_and_angle(self) -> [f64; 4] {
        let Self([x, y, z, w]) = self;
        let angle = 2.0 * libm::atan2(length([x, y, z]), w);
        let [x, y, z] = normalized([x, y, z]);
        [x, y, z, angle]
    }

    /// The turn that lies this share of the shorter way to `other`.
    fn towards(self, other: Self, share: f64) -> Self {
        let cos = dot(self.0, other.0);
        let angle = libm::acos(cos.abs().min(1.0));
        let weight = |share: f64| if angle < 1e-6 { share } else { libm::sin(share * angle) };
        let ours = weight(1.0 - share);
        let theirs = weight(share) * cos.signum();
        Self(normalized(std::array::from_fn(|i| self.0[i] * ours + other.0[i] * theirs)))
    }
}

pub fn decompose(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let style = orientation(vm, args, 0)?;
    let matrix = matrix_3d_of(vm, this);
    let (scale, rotation) = matrix.scale_and_rotation();
    let padded = |[x, y, z]: [f64; 3]| [x, y, z, 0.0];
    let rotation = match style {
        Orientation::EulerAngles => padded(rotation.euler_angles()),
        Orientation::AxisAngle => Quaternion::of(&rotation).axis_and_angle(),
        Orientation::Quaternion => Quaternion::of(&rotation).0,
    };
    let mut parts = Vec::new();
    for part in [padded(matrix.translation()), rotation, padded(scale)] {
        parts.push(make(vm, &VECTOR_3D, part.map(single))?);
    }
    let element = vm.class(&VECTOR_3D);
    Ok(vm.new_vector(element, parts)?.into())
}

pub fn recompose(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let components = vm.non_null(args.object(0), "components")?;
    let style = orientation(vm, args, 1)?;
    let part = |index: usize| vm.vector(components)?.items.get(index)?.as_object();
    let (Some(translation), Some(rotation), Some(scale)) = (part(0), part(1), part(2)) else {
        return Ok(false.into());
    };
    let [x, y, z, w] = fields(vm, rotation);
    let rotation = match style {
        Orientation::EulerAngles => Matrix3D::rotate([x, y, z]),
        Orientation::AxisAngle => Quaternion::about([x, y, z], w).matrix(),
        Orientation::Quaternion if (length([x, y, z, w]) - 1.0).abs() < 1e-3 => Quaternion([x, y, z, w]).matrix(),
        Orientation::Quaternion => return Err(vm.argument_error(2004, &[])),
    };
    set(vm, this, Matrix3D::translate(fields(vm, translation)) * rotation * Matrix3D::scale(fields(vm, scale)))?;
    Ok(true.into())
}

/// Blends position and rotation. Flash drops the scale.
pub fn interpolate(from: &Matrix3D, to: &Matrix3D, share: f64) -> Matrix3D {
    let share = share.clamp(0.0, 1.0);
    let [start, end] = [from, to].map(Matrix3D::translation);
    let [from, to] = [from, to].map(|matrix| Quaternion::of(&matrix.scale_and_rotation().1));
    let position = std::array::from_fn(|i| start[i] + (end[i] - start[i]) * share);
    Matrix3D::translate(position) * from.towards(to, share).matrix()
}
