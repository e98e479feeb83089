//! Where nodes in 3D are seen.
//!
//! Every node is flat. The matrices from the root down to it, 2D and 3D alike, place its plane in
//! space, and only then does the nearest perspective project that plane. So a child that turns
//! back as far as its parent has turned faces the eye again.

use crate::{Homography, Matrix, Matrix3D, NodeId, Perspective, Point, Scene};

/// Puts artwork where no point is.
const NOWHERE: Matrix = Matrix::translate(f64::MAX, f64::MAX);

impl Scene {
    /// Whether the node or an ancestor is placed in 3D.
    pub fn is_in_3d(&self, id: NodeId) -> bool {
        self.ancestry(id).any(|id| self[id].matrix_3d.is_some())
    }

    /// Whether anything beneath the node is placed in 3D.
    pub fn has_3d_inside(&self, id: NodeId) -> bool {
        self.children(id).iter().any(|&child| self[child].matrix_3d.is_some() || self.has_3d_inside(child))
    }

    /// The eye that sees the node. A flat node lies in its parent's plane, whatever perspective it has itself.
    pub fn perspective(&self, id: NodeId) -> Perspective {
        let plane = self.ancestry(id).find(|&id| self[id].matrix_3d.is_some()).unwrap_or(id);
        self.ancestry(plane).find_map(|id| self[id].perspective.as_deref().copied()).unwrap_or_default()
    }

    /// From the space of the node's artwork and children to the one that `root` is placed in, or
    /// else its topmost ancestor.
    pub fn world_matrix_3d(&self, id: NodeId, root: Option<NodeId>) -> Matrix3D {
        let above = root.and_then(|root| self.parent(root));
        let chain = self.ancestry(id).take_while(|&id| Some(id) != above);
        chain.fold(Matrix3D::IDENTITY, |inner, id| self[id].content_matrix_3d() * inner)
    }

    /// [`Scene::world_matrix`], in perspective.
    pub fn projection(&self, id: NodeId) -> Homography {
        self.perspective(id).view_of(&self.world_matrix_3d(id, None))
    }

    /// [`Scene::world_matrix`] as it holds for whatever is seen at `point`. That is all that a hit
    /// test needs to know about perspective.
    pub fn world_matrix_at(&self, id: NodeId, point: Point) -> Matrix {
        if !self.is_in_3d(id) {
            return self.world_matrix(id);
        }
        let projection = self.projection(id);
        projection.inverse().and_then(|inverse| projection.tangent(inverse.apply(point))).unwrap_or(NOWHERE)
    }

    /// [`Scene::world_matrix_at`], given that of the node's parent.
    #[inline]
    pub fn child_matrix_at(&self, id: NodeId, parent_matrix: Matrix, point: Point) -> Matrix {
        match self.get(id) {
            Some(node) if node.matrix_3d.is_none() => parent_matrix * node.content_matrix(),
            _ => self.world_matrix_at(id, point),
        }
    }
}
