//! Matrices in three dimensions, and the perspective that flattens them.

use std::ops::Mul;

use crate::vector::{cross, dot, length};
use crate::{Matrix, Point, Rect};

/// A transform of space, with z pointing away from the eye. `outer * inner` applies `inner` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix3D {
    /// Where the x, y and z axes and the origin go, each as x, y, z and w.
    pub columns: [[f64; 4]; 4],
}

impl Matrix3D {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scale([1.0; 3]);

    /// A scale about the origin.
    pub const fn scale([x, y, z]: [f64; 3]) -> Self {
        Self { columns: [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, z, 0.0], [0.0, 0.0, 0.0, 1.0]] }
    }

    /// A shift.
    pub const fn translate([x, y, z]: [f64; 3]) -> Self {
        let mut matrix = Self::IDENTITY;
        matrix.columns[3] = [x, y, z, 1.0];
        matrix
    }

    /// A turn about the x axis, then the y axis, then the z axis, in radians.
    pub fn rotate([x, y, z]: [f64; 3]) -> Self {
        let (sin_x, cos_x) = libm::sincos(x);
        let (sin_y, cos_y) = libm::sincos(y);
        let (sin_z, cos_z) = libm::sincos(z);
        Self {
            columns: [
                [cos_y * cos_z, cos_y * sin_z, -sin_y, 0.0],
                [sin_x * sin_y * cos_z - cos_x * sin_z, sin_x * sin_y * sin_z + cos_x * cos_z, sin_x * cos_y, 0.0],
                [cos_x * sin_y * cos_z + sin_x * sin_z, cos_x * sin_y * sin_z - sin_x * cos_z, cos_x * cos_y, 0.0],
                [0.0, 0.0, 0.0, 1.0],
            ],
        }
    }

    /// The angles that [`Matrix3D::rotate`] makes this turn from.
    pub fn euler_angles(&self) -> [f64; 3] {
        let [x_axis, y_axis, z_axis, _] = self.columns;
        let cos_y = libm::hypot(x_axis[0], x_axis[1]);
        let y = libm::atan2(-x_axis[2], cos_y);
        if cos_y > 1e-6 {
            [libm::atan2(y_axis[2], z_axis[2]), y, libm::atan2(x_axis[1], x_axis[0])]
        } else {
            // At a quarter turn about y the other two axes coincide, so one angle serves for both.
            [libm::atan2(-z_axis[1], y_axis[1]), y, 0.0]
        }
    }

    /// Where it takes the origin.
    pub fn translation(&self) -> [f64; 3] {
        let [x, y, z, _] = self.columns[3];
        [x, y, z]
    }

    /// Its scale along each axis, and the turn that follows. Skew is dropped, and a mirror goes to z.
    pub fn scale_and_rotation(&self) -> ([f64; 3], Self) {
        let mut rotation = Self::IDENTITY;
        let mut scale = [0.0; 3];
        for (index, factor) in scale.iter_mut().enumerate() {
            let mut axis = self.columns[index];
            axis[3] = 0.0;
            for earlier in &rotation.columns[..index] {
                let overlap = dot(axis, *earlier);
                axis = std::array::from_fn(|i| axis[i] - overlap * earlier[i]);
            }
            *factor = length(axis);
            if *factor > 0.0 {
                rotation.columns[index] = axis.map(|element| element / *factor);
            }
        }
        if rotation.determinant() < 0.0 {
            scale[2] = -scale[2];
            rotation.columns[2] = rotation.columns[2].map(|element| 0.0 - element);
        }
        (scale, rotation)
    }

    /// Where `vector` goes. A point has a w of 1, and a direction of 0.
    pub fn apply(&self, [x, y, z, w]: [f64; 4]) -> [f64; 4] {
        let [x_axis, y_axis, z_axis, origin] = self.columns;
        std::array::from_fn(|i| x_axis[i] * x + y_axis[i] * y + z_axis[i] * z + origin[i] * w)
    }

    /// With rows for columns.
    pub fn transposed(&self) -> Self {
        Self { columns: std::array::from_fn(|row| self.columns.map(|column| column[row])) }
    }

    /// By how much it multiplies volumes.
    pub fn determinant(&self) -> f64 {
        (0..4).map(|row| self.columns[0][row] * self.cofactor(0, row)).sum()
    }

    /// The matrix that undoes this one, unless it flattens space.
    pub fn inverse(&self) -> Option<Self> {
        let determinant = self.determinant();
        let element = |column: usize, row: usize| self.cofactor(row, column) / determinant + 0.0;
        let columns: [[f64; 4]; 4] = std::array::from_fn(|column| std::array::from_fn(|row| element(column, row)));
        columns.as_flattened().iter().all(|element| element.is_finite()).then_some(Self { columns })
    }

    fn cofactor(&self, column: usize, row: usize) -> f64 {
        let without = |left_out: usize| [0, 1, 2].map(|index| index + usize::from(index >= left_out));
        let [a, b, c] = without(column).map(|column| without(row).map(|row| self.columns[column][row]));
        let minor = dot(a, cross(b, c));
        if (column + row).is_multiple_of(2) { minor } else { -minor }
    }
}

impl From<Matrix> for Matrix3D {
    fn from(Matrix { a, b, c, d, tx, ty }: Matrix) -> Self {
        Self { columns: [[a, b, 0.0, 0.0], [c, d, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [tx, ty, 0.0, 1.0]] }
    }
}

impl Mul for Matrix3D {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { columns: inner.columns.map(|column| self.apply(column)) }
    }
}

/// The eye through which nodes in 3D are seen, in the space that their root is placed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perspective {
    /// The vanishing point, in front of which the eye lies.
    pub center: Point,
    /// How far the eye is from the plane z = 0.
    pub focal_length: f64,
}

impl Perspective {
    /// The angle across the stage, in degrees, unless a script sets another.
    pub const DEFAULT_FIELD_OF_VIEW: f64 = 55.0;

    /// Flash assumes a square stage of this size for what is on none.
    pub const DEFAULT_STAGE_SIDE: f64 = 500.0;

    /// What a stage of this size begins with.
    pub fn of_stage(width: f64, height: f64) -> Self {
        let focal_length = Self::focal_length_for(Self::DEFAULT_FIELD_OF_VIEW, width);
        Self { center: Point::new(width / 2.0, height / 2.0), focal_length }
    }

    /// The distance from which `width` spans this many degrees.
    pub fn focal_length_for(degrees: f64, width: f64) -> f64 {
        width / 2.0 / libm::tan(degrees.to_radians() / 2.0)
    }

    /// Where the eye sees a point of space, as x·w, y·w and w. The last is 1 at z = 0, and 0 at the eye.
    pub fn project(&self, [x, y, z, w]: [f64; 4]) -> [f64; 3] {
        let depth = z / self.focal_length;
        [x + self.center.x * depth, y + self.center.y * depth, w + depth]
    }

    /// How the eye sees the plane z = 0 once `matrix` has placed it.
    pub fn view_of(&self, matrix: &Matrix3D) -> Homography {
        let [x_axis, y_axis, _, origin] = matrix.columns;
        Homography { columns: [x_axis, y_axis, origin].map(|column| self.project(column)) }
    }
}

impl Default for Perspective {
    fn default() -> Self {
        Self::of_stage(Self::DEFAULT_STAGE_SIDE, Self::DEFAULT_STAGE_SIDE)
    }
}

/// A map from one plane to another that keeps lines straight: a plane as seen in perspective.
/// `outer * inner` applies `inner` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography {
    /// Where the x and y axes and the origin go, each as x·w, y·w and w.
    pub columns: [[f64; 3]; 3],
}

impl Homography {
    /// Whatever has a smaller w is behind the eye, or too near to it, and is cut away.
    pub const NEAREST: f64 = 1.0 / 1024.0;

    /// Where `point` goes, as x·w, y·w and w.
    pub fn lift(&self, point: Point) -> [f64; 3] {
        self.apply_vector([point.x, point.y, 1.0])
    }

    /// Where `point` goes. One behind the eye comes out on the opposite side.
    pub fn apply(&self, point: Point) -> Point {
        let [x, y, w] = self.lift(point);
        Point::new(x / w, y / w)
    }

    /// The bounds of where the part of `rect` that is in front of the eye goes.
    pub fn apply_rect(&self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::EMPTY;
        }
        let Rect { left, top, right, bottom } = rect;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        let corners = corners.map(|(x, y)| self.lift(Point::new(x, y)));
        let mut bounds = Rect::EMPTY;
        for (&[x, y, w], &[next_x, next_y, next_w]) in corners.iter().zip(&corners[1..]) {
            if w >= Self::NEAREST {
                bounds = bounds.including(Point::new(x / w, y / w));
            }
            if (w >= Self::NEAREST) != (next_w >= Self::NEAREST) {
                let share = (Self::NEAREST - w) / (next_w - w);
                let cut = |from: f64, to: f64| (from + (to - from) * share) / Self::NEAREST;
                bounds = bounds.including(Point::new(cut(x, next_x), cut(y, next_y)));
            }
        }
        bounds
    }

    /// The map that undoes this one, unless the plane is seen edge on.
    pub fn inverse(&self) -> Option<Self> {
        let [a, b, c] = self.columns;
        let rows = [cross(b, c), cross(c, a), cross(a, b)];
        let determinant = dot(a, rows[0]);
        let columns: [[f64; 3]; 3] = std::array::from_fn(|column| rows.map(|row| row[column] / determinant));
        columns.as_flattened().iter().all(|element| element.is_finite()).then_some(Self { columns })
    }

    /// The matrix that agrees with it at `point` and close by, unless that is behind the eye.
    pub fn tangent(&self, point: Point) -> Option<Matrix> {
        let [.., w] = self.lift(point);
        let image = self.apply(point);
        let slope = |[x, y, depth]: [f64; 3]| [(x - image.x * depth) / w, (y - image.y * depth) / w];
        let [a, b] = slope(self.columns[0]);
        let [c, d] = slope(self.columns[1]);
        let matrix = Matrix::new(a, b, c, d, image.x, image.y) * Matrix::translate(-point.x, -point.y);
        (w >= Self::NEAREST).then_some(matrix)
    }

    /// The matrix that it amounts to, if both planes are parallel.
    pub fn as_matrix(&self) -> Option<Matrix> {
        let [[.., along_x], [.., along_y], _] = self.columns;
        self.tangent(Point::default()).filter(|_| along_x.abs() + along_y.abs() < 1e-12)
    }

    fn apply_vector(&self, [x, y, w]: [f64; 3]) -> [f64; 3] {
        let [x_axis, y_axis, origin] = self.columns;
        std::array::from_fn(|i| x_axis[i] * x + y_axis[i] * y + origin[i] * w)
    }
}

impl From<Matrix> for Homography {
    fn from(Matrix { a, b, c, d, tx, ty }: Matrix) -> Self {
        Self { columns: [[a, b, 0.0], [c, d, 0.0], [tx, ty, 1.0]] }
    }
}

impl Mul for Homography {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { columns: inner.columns.map(|column| self.apply_vector(column)) }
    }
}
