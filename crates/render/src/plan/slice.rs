//! 9-slice scaling. Flash moves the points of paths; it does not make nine clipped draws.
//! That leaves a bitmap as it is, so a host can ask for nine of those.

use acetate_scene::{BoundsKind, Draw, Matrix, NodeId, Paint, Point, Rect, Scene, Style};

use super::build::{Context, Planned, Planner, Sliced};
use crate::PixelRect;
use crate::key::Key;

/// A map of a clip's own space that undoes the clip's scale on its corners.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    /// From a path to the clip's space.
    into_clip: Matrix,
    x: Axis,
    y: Axis,
}

/// The outer and the inner edges of the grid, and where the inner ones go.
#[derive(Clone, Copy)]
struct Axis {
    edges: [f64; 4],
    moved: [f64; 2],
}

impl Slice {
    /// The map for a node, if it has a grid that Flash would heed.
    pub(super) fn of(scene: &Scene, id: NodeId) -> Option<Self> {
        let grid = scene[id].scaling_grid?;
        let matrix = &scene[id].matrix;
        if matrix.b.abs().max(matrix.c.abs()) >= 1.0 / 4096.0 {
            return None;
        }
        let bounds = scene.bounds(id, Matrix::IDENTITY, BoundsKind::Drawn);
        let x = Axis::new([bounds.left, grid.left, grid.right, bounds.right], matrix.a.abs())?;
        let y = Axis::new([bounds.top, grid.top, grid.bottom, bounds.bottom], matrix.d.abs())?;
        Some(Self { into_clip: Matrix::IDENTITY, x, y })
    }

    /// The same map for paths that `matrix` takes to the space that this one starts from.
    pub(super) fn after(&self, matrix: Matrix) -> Self {
        Self { into_clip: self.into_clip * matrix, ..*self }
    }

    pub fn apply(&self, point: Point) -> Point {
        let point = self.into_clip.apply(point);
        Point::new(self.x.apply(point.x), self.y.apply(point.y))
    }

    pub(super) fn apply_rect(&self, rect: Rect) -> Rect {
        let rect = self.into_clip.apply_rect(rect);
        Rect::new(self.x.apply(rect.left), self.y.apply(rect.top), self.x.apply(rect.right), self.y.apply(rect.bottom))
    }

    pub(super) fn key(&self) -> Key {
        let with_axis = |key: Key, axis: &Axis| key.with_floats(axis.edges).with_floats(axis.moved);
        with_axis(with_axis(Key::default().with_matrix(&self.into_clip), &self.x), &self.y)
    }
}

impl Axis {
    fn new(edges: [f64; 4], scale: f64) -> Option<Self> {
        let [start, inner_start, inner_end, end] = edges;
        let (first, last) = (inner_start - start, end - inner_end);
        // Once the centre is gone, the corners shrink in proportion.
        let factor = (1.0 / scale).min((end - start) / (first + last));
        edges.is_sorted_by(|a, b| a < b).then_some(Self { edges, moved: [start + first * factor, end - last * factor] })
    }

    fn moved_edges(&self) -> [f64; 4] {
        [self.edges[0], self.moved[0], self.moved[1], self.edges[3]]
    }

    fn apply(&self, value: f64) -> f64 {
        let to = self.moved_edges();
        let cell = usize::from(value > self.edges[1]) + usize::from(value > self.edges[2]);
        let share = (value - self.edges[cell]) / (self.edges[cell + 1] - self.edges[cell]);
        to[cell] + share * (to[cell + 1] - to[cell])
    }
}

pub(super) fn is_bitmap_fill(draw: &Draw) -> bool {
    matches!((&draw.paint, &draw.style), (Paint::Bitmap(_), Style::Fill(_)))
}

/// From the unit square to one of the nine cells between these edges.
fn cell(x: [f64; 4], y: [f64; 4], column: usize, row: usize) -> Matrix {
    Matrix::new(x[column + 1] - x[column], 0.0, 0.0, y[row + 1] - y[row], x[column], y[row])
}

impl Planner<'_> {
    /// Whether a node is a bare bitmap that its parent's grid is to cut.
    pub(super) fn is_sliced_bitmap(&self, id: NodeId) -> bool {
        let draws = self.scene[id].shape.as_ref().map_or(&[][..], |shape| shape.draws());
        self.view.slices_bitmaps
            && self.scene.children(id).is_empty()
            && matches!(draws, [only] if is_bitmap_fill(only))
    }

    /// The whole draw once for each cell, stretched as that cell is and masked by it.
    pub(super) fn sliced_bitmap(&mut self, node: NodeId, draw: &Draw, sliced: &Sliced, outer: &Context) -> Planned {
        let Slice { into_clip, x, y } = sliced.slice;
        let outer = Context { sliced: None, ..*outer };
        let mut bounds = PixelRect::EMPTY;
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            let Some(into_cell) = cell(x.edges, y.edges, column, row).inverse() else { continue };
            let place = sliced.matrix * cell(x.moved_edges(), y.moved_edges(), column, row);
            let drawn = self.masked(
                node,
                &outer,
                |planner, context| planner.square(node, place, Paint::Solid(Default::default()), context),
                |planner, context| {
                    planner.draw(node, draw, &Context { matrix: place * into_cell * into_clip, ..*context })
                },
            )?;
            bounds = bounds.union(drawn);
        }
        Ok(bounds)
    }
}
