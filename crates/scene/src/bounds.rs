//! Bounds as Flash reports them: boxes of boxes, blind to masks, filters and visibility.

use crate::{Matrix, NodeId, Rect, Scene};

/// Whether strokes count towards bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundsKind {
    /// They do, as in `getBounds`.
    WithStrokes,
    /// They do not, as in `getRect`.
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
        let own = node.shape.as_ref().map_or(Rect::EMPTY, |shape| match kind {
            BoundsKind::WithStrokes => shape.bounds(),
            BoundsKind::EdgesOnly => shape.edge_bounds(),
        });
        self.children(id).iter().fold(matrix.apply_rect(own), |all, &child| {
            all.union(self.bounds(child, matrix * self[child].content_matrix(), kind))
        })
    }
}
