//! Instances in 3D, and the conversions between spaces that follow their projection.
//!
//! An instance in 3D keeps its 2D matrix for the position, scale and rotation that scripts read, and
//! a [`Tilt`] for the rest. Whenever one of them changes, its 3D matrix is made again from both.

use acetate_scene::{BoundsKind, Homography, Matrix, Matrix3D, Perspective, Point, Rect, twips};

use crate::{Axis, InstanceId, Stage};

/// What an instance in 3D has beyond its 2D position, scale and rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tilt {
    /// How far it is behind its parent's plane.
    pub z: f64,
    /// Its turn about the x axis, in degrees.
    pub rotation_x: f64,
    /// Its turn about the y axis, in degrees.
    pub rotation_y: f64,
    /// Its scale along z; 1 changes nothing.
    pub scale_z: f64,
}

impl Default for Tilt {
    fn default() -> Self {
        Self { z: 0.0, rotation_x: 0.0, rotation_y: 0.0, scale_z: 1.0 }
    }
}

impl Stage {
    /// How an instance leaves its parent's plane.
    pub fn tilt(&self, id: InstanceId) -> Tilt {
        self.get(id).and_then(|instance| instance.tilt.as_deref().copied()).unwrap_or_default()
    }

    /// Puts an instance in 3D, if it is not yet, and changes how it lies there.
    pub fn change_tilt(&mut self, id: InstanceId, change: impl FnOnce(&mut Tilt)) {
        let Some(instance) = self.get_mut(id) else { return };
        let tilt = instance.tilt.get_or_insert_default();
        let before = **tilt;
        change(tilt);
        let after = **tilt;
        let only_moves = Tilt { z: after.z, ..before } == after;
        if only_moves && self.matrix_3d(id).is_some() { self.move_in_3d(id) } else { self.recompose_3d(id) }
    }

    /// From an instance's own space to its parent's, if it is in 3D.
    pub fn matrix_3d(&self, id: InstanceId) -> Option<Matrix3D> {
        self.node(id)?.matrix_3d.as_deref().copied()
    }

    /// Places an instance in 3D.
    pub fn set_matrix_3d(&mut self, id: InstanceId, matrix: Matrix3D) {
        let (scale, rotation) = matrix.scale_and_rotation();
        let [rotation_x, rotation_y, rotation_z] = rotation.euler_angles().map(|angle| angle.to_degrees() + 0.0);
        let [x, y, z] = matrix.translation();
        self.set_matrix(id, Matrix::translate(x, y));
        self.set_scale(id, Axis::X, 100.0 * scale[0]);
        self.set_scale(id, Axis::Y, 100.0 * scale[1]);
        self.set_rotation(id, rotation_z);
        if let Some(instance) = self.get_mut(id) {
            instance.tilt = Some(Box::new(Tilt { z, rotation_x, rotation_y, scale_z: scale[2] }));
        }
        self.place_in_3d(id, matrix);
    }

    /// Places an instance in its parent's plane.
    pub fn set_matrix(&mut self, id: InstanceId, matrix: Matrix) {
        let Some(instance) = self.get_mut(id) else { return };
        instance.tilt = None;
        instance.decomposition = None;
        self.transform(id, |node| {
            node.matrix = matrix;
            node.matrix_3d = None;
        });
    }

    /// Brings the 3D matrix, if there is one, up to date with the position. Any skew that it has stays.
    pub(crate) fn move_in_3d(&mut self, id: InstanceId) {
        let Some(z) = self.get(id).and_then(|instance| Some(instance.tilt.as_ref()?.z)) else { return };
        self.transform(id, |node| {
            if let Some(matrix) = &mut node.matrix_3d {
                matrix.columns[3][..3].copy_from_slice(&[node.matrix.tx, node.matrix.ty, z]);
            }
        });
    }

    /// Makes the 3D matrix again, if the instance is in 3D.
    pub(crate) fn recompose_3d(&mut self, id: InstanceId) {
        let Some(tilt) = self.get(id).and_then(|instance| instance.tilt.as_deref().copied()) else { return };
        let Matrix { tx, ty, .. } = self.matrix(id);
        let flat = self.decomposition(id);
        let scale = [flat.percent(Axis::X) / 100.0, flat.percent(Axis::Y) / 100.0, tilt.scale_z];
        let angles = [tilt.rotation_x, tilt.rotation_y, flat.degrees()].map(f64::to_radians);
        let matrix = Matrix3D::translate([tx, ty, tilt.z]) * Matrix3D::rotate(angles) * Matrix3D::scale(scale);
        self.place_in_3d(id, matrix);
    }

    fn place_in_3d(&mut self, id: InstanceId, matrix: Matrix3D) {
        let perspective = self.default_perspective();
        let top = self.top();
        self.scene[top].perspective.get_or_insert_with(|| Box::new(perspective));
        self.transform(id, |node| node.matrix_3d = Some(Box::new(matrix)));
    }

    /// The eye for whatever is on the stage and has been given no other.
    pub fn default_perspective(&self) -> Perspective {
        Perspective::of_stage(self.viewport.stage.width(), self.viewport.stage.height())
    }

    /// Gives an instance an eye of its own for what is in 3D from it down, or takes that away.
    pub fn set_perspective(&mut self, id: InstanceId, perspective: Option<Perspective>) {
        if let Some(node) = self.node_mut(id) {
            node.perspective = perspective.map(Box::new);
        }
    }

    /// From the space of an instance's content to the stage's, before any perspective.
    pub fn world_matrix_3d(&self, id: InstanceId) -> Matrix3D {
        self.get(id).map_or(Matrix3D::IDENTITY, |instance| self.scene.world_matrix_3d(instance.node, None))
    }

    /// From the space of an instance's content to the stage's, if perspective comes into it.
    pub fn projection(&self, id: InstanceId) -> Option<Homography> {
        let node = self.get(id)?.node;
        self.scene.is_in_3d(node).then(|| self.scene.projection(node))
    }

    /// Where a point of an instance's own space is seen on the stage.
    pub fn local_to_global(&self, id: InstanceId, point: Point) -> Point {
        self.projection(id).map_or_else(|| self.world_matrix(id).apply(point), |projection| projection.apply(point))
    }

    /// Where a point of an instance's own space, off its plane too, is seen on the stage.
    pub fn local_3d_to_global(&self, id: InstanceId, [x, y, z]: [f64; 3]) -> Point {
        let node = self.get(id).map(|instance| instance.node).filter(|&node| self.scene.is_in_3d(node));
        let perspective = node.map_or(self.default_perspective(), |node| self.scene.perspective(node));
        let [x, y, w] = perspective.project(self.world_matrix_3d(id).apply([x, y, z, 1.0]));
        Point::new(x / w, y / w)
    }

    /// The point of an instance's own plane that is seen at a point of the stage.
    pub fn global_to_local(&self, id: InstanceId, point: Point) -> Point {
        match self.projection(id) {
            Some(projection) => projection.inverse().map_or(point, |inverse| inverse.apply(point)),
            None => self.world_matrix(id).inverse().unwrap_or_default().apply(point),
        }
    }

    /// The bounds of an instance as they are seen on the plane of `space`, or else of the stage. It
    /// is none unless one of the two is in 3D: [`Stage::bounds`] serves then.
    pub fn projected_bounds(&mut self, id: InstanceId, space: Option<InstanceId>, kind: BoundsKind) -> Option<Rect> {
        let node = self.get(id)?.node;
        let space = space.and_then(|space| self.get(space)).map(|space| space.node);
        if space == Some(node) || !(self.scene.is_in_3d(node) || space.is_some_and(|it| self.scene.is_in_3d(it))) {
            return None;
        }
        self.refresh_subtree(id);
        let onto = space.map_or(Some(Matrix::IDENTITY.into()), |space| self.scene.projection(space).inverse());
        Some(onto.map_or(Rect::EMPTY, |onto| twips::round_rect(self.scene.projected_bounds(node, &onto, kind))))
    }
}
