//! Bounds as Flash reports them: boxes of boxes, blind to masks, filters and visibility.

use crate::{Homography, Matrix, Node, NodeId, Rect, Scene};

/// Which bounds of artwork count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundsKind {
    /// Those of what is drawn, with its strokes.
    Drawn,
    /// Those of `getBounds`, which for a shape tween are those of its start.
    WithStrokes,
    /// Those of `getRect`: the same without strokes.
    EdgesOnly,
}

impl Scene {
    /// The bounds of the node's artwork and children, with `matrix` taking the place of its
    /// [content matrix](crate::Node::content_matrix).
    pub fn bounds(&self, id: NodeId, matrix: Matrix, kind: BoundsKind) -> Rect {
        let Some(node) = self.get(id) else { return Rect::EMPTY };
        if let Some(window) = node.scroll_rect {
            return matrix.apply_rect(window);
        }
        let mut bounds = matrix.apply_rect(node.artwork_bounds(kind));
        for &child in self.children(id) {
            if self[child].matrix_3d.is_none() {
                bounds = bounds.union(self.bounds(child, matrix * self[child].content_matrix(), kind));
            } else if let Some(onto_parent) = self.projection(id).inverse() {
                bounds = bounds.union(self.projected_bounds(child, &(Homography::from(matrix) * onto_parent), kind));
            }
        }
        bounds
    }

    /// The bounds of the node's artwork and children as they are seen in perspective. `onto` leads on
    /// from the space that the root is placed in.
    pub fn projected_bounds(&self, id: NodeId, onto: &Homography, kind: BoundsKind) -> Rect {
        let Some(node) = self.get(id) else { return Rect::EMPTY };
        let projection = *onto * self.projection(id);
        if node.scroll_rect.is_some() || !self.has_3d_inside(id) {
            return projection.apply_rect(self.bounds(id, Matrix::IDENTITY, kind));
        }
        let own = projection.apply_rect(node.artwork_bounds(kind));
        self.children(id).iter().fold(own, |all, &child| all.union(self.projected_bounds(child, onto, kind)))
    }
}

impl Node {
    fn artwork_bounds(&self, kind: BoundsKind) -> Rect {
        self.shape.as_ref().map_or(Rect::EMPTY, |shape| shape.bounds_of_kind(kind))
    }
}
