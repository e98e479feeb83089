//! Which artwork lies under a point.

use lyon::algorithms::hit_test::hit_test_path;
use lyon::geom::LineSegment;
use lyon::path::PathEvent;
use lyon::path::iterator::PathIterator;

use crate::{Draw, FillRule, Matrix, NodeId, Point, Scene, Shape, Style};

/// How far a flattened curve may stray, in the pixels of the point's space.
const TOLERANCE: f64 = 0.05;

/// Flash counts a fill's right edge as inside, and not its left one. So the point is moved this far to the left.
const NUDGE: f64 = 1.0 / 256.0;

/// What counts as artwork in a hit test. Paint never matters: a transparent fill is hit too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitRule {
    /// What is drawn: hidden nodes do not count.
    Visible,
    /// Hidden nodes count, as in `hitTest` and in hit areas.
    HiddenToo,
    /// What would let content through if the node were a mask: fills alone, hidden or not.
    Mask,
}

impl Scene {
    /// The topmost node, from `id` down, whose own artwork is under `point`. The point is in the
    /// space that the root is placed in. Masks on and inside `id` apply; those above it do not.
    pub fn hit_test(&self, id: NodeId, point: Point, rule: HitRule) -> Option<NodeId> {
        let parent_matrix = self.parent(id).map_or(Matrix::IDENTITY, |parent| self.world_matrix_at(parent, point));
        self.hit_test_under(id, parent_matrix, point, rule)
    }

    /// Like [`Scene::hit_test`], with `parent_matrix` in place of that of whatever the node is in.
    pub fn hit_test_under(&self, id: NodeId, parent_matrix: Matrix, point: Point, rule: HitRule) -> Option<NodeId> {
        let node = self.get(id).filter(|node| node.visible || rule != HitRule::Visible)?;
        let matrix = self.child_matrix_at(id, parent_matrix, point);
        if let Some(window) = node.scroll_rect
            && !window.contains(matrix.inverse()?.apply(point))
        {
            return None;
        }
        let mut hit = node.shape.as_ref().filter(|shape| shape.covers(matrix, point, rule)).map(|_| id);
        let mut clipped_up_to = None;
        for &child in self.children(id).iter().filter(|&&child| self.masked(child).is_none()) {
            let clipped = clipped_up_to.is_some_and(|last| self[child].depth <= last);
            if let Some(last) = self[child].clip_depth {
                if clipped || self.hit_test_under(child, matrix, point, HitRule::Mask).is_none() {
                    clipped_up_to = clipped_up_to.max(Some(last));
                }
            } else if !clipped {
                hit = self.hit_test_under(child, matrix, point, rule).or(hit);
            }
        }
        // References inside a mask are not followed, so masks that mask each other cannot recurse.
        let mask = self.mask(id).filter(|_| rule != HitRule::Mask);
        hit.filter(|_| mask.is_none_or(|mask| self.hit_test(mask, point, HitRule::Mask).is_some()))
    }
}

impl Shape {
    /// Whether the shape, placed by `matrix`, covers `point`.
    pub fn covers(&self, matrix: Matrix, point: Point, rule: HitRule) -> bool {
        if self.is_solid() && rule != HitRule::Mask {
            return matrix.apply_rect(self.bounds()).contains(point);
        }
        self.draws().iter().any(|draw| {
            let matrix = matrix * draw.matrix;
            match draw.style {
                Style::Fill(fill_rule) => fill_covers(draw, fill_rule, matrix, point),
                Style::Stroke(_) if rule == HitRule::Mask => false,
                Style::Stroke(stroke) => pen_covers(draw, stroke.width_under(&matrix).max(1.0) / 2.0, matrix, point),
            }
        })
    }
}

fn fill_covers(draw: &Draw, rule: FillRule, matrix: Matrix, point: Point) -> bool {
    let local = matrix.inverse().map(|inverse| inverse.apply(Point::new(point.x - NUDGE, point.y)));
    let Some(local) = local.filter(|&local| draw.path.bounds().contains(local)) else { return false };
    let rule = match rule {
        FillRule::EvenOdd => lyon::path::FillRule::EvenOdd,
        FillRule::NonZero => lyon::path::FillRule::NonZero,
    };
    let local = lyon::math::point(local.x as f32, local.y as f32);
    hit_test_path(&local, draw.path.events(), rule, local_tolerance(draw, matrix))
}

fn pen_covers(draw: &Draw, radius: f64, matrix: Matrix, point: Point) -> bool {
    let placed = |local: lyon::math::Point| {
        let Point { x, y } = matrix.apply(Point::new(local.x.into(), local.y.into()));
        lyon::geom::point(x, y)
    };
    let target = lyon::geom::point(point.x, point.y);
    matrix.apply_rect(draw.path.bounds()).inflated(radius).contains(point)
        && draw.path.events().flattened(local_tolerance(draw, matrix)).any(|event| match event {
            PathEvent::Line { from, to } | PathEvent::End { last: from, first: to, close: true } => {
                LineSegment { from: placed(from), to: placed(to) }.distance_to_point(target) <= radius
            }
            _ => false,
        })
}

/// [`TOLERANCE`] in the path's space, but never so fine that an enormous matrix makes endless work.
fn local_tolerance(draw: &Draw, matrix: Matrix) -> f32 {
    let scale = (matrix.a.abs() + matrix.c.abs()).max(matrix.b.abs() + matrix.d.abs());
    let bounds = draw.path.bounds();
    let finest = (bounds.width().max(bounds.height()) * 1e-5).max(1e-4);
    (TOLERANCE / scale).max(finest).min(1e9) as f32
}
