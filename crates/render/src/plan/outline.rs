//! A path placed on Flash's sample grid.

use acetate_scene::{Cap, FillRule, Join, Matrix, Path, Point, Rect, Stroke};

use crate::key::Key;
use crate::rect::FARTHEST;
use crate::rounding::{ceil, round};
use crate::{PixelRect, Quality};

/// What turns a path into an area.
#[derive(Clone, Copy)]
pub(crate) enum Tool {
    Fill(FillRule),
    /// The width is in samples.
    Pen(Stroke),
    /// A fill that takes as many of a pixel's samples as it covers of its area. Its grid is the pixels'.
    Area,
}

/// All that decides which samples a draw covers. It is measured from the corner of the draw's
/// window, so a move by whole pixels leaves it the same.
pub(crate) struct Outline {
    pub key: Key,
    pub path: Path,
    /// Which of the plan's slices moves the points first.
    pub slice: Option<u32>,
    /// From the path to samples. Flash rounds the linear part and the translation separately, and
    /// this translation is rounded already.
    pub matrix: Matrix,
    pub tool: Tool,
    /// The size of the window, in pixels.
    pub size: (u16, u16),
}

/// `matrix` with its translation on a grid of this many steps to the pixel.
pub(super) fn snapped(matrix: Matrix, steps: f64) -> Matrix {
    Matrix { tx: round(matrix.tx * steps) / steps, ty: round(matrix.ty * steps) / steps, ..matrix }
}

/// A matrix onto the sample grid.
pub(super) fn on_grid(matrix: &Matrix, quality: Quality) -> Matrix {
    let n = quality.grid();
    Matrix::new(matrix.a * n, matrix.b * n, matrix.c * n, matrix.d * n, round(matrix.tx * n), round(matrix.ty * n))
}

impl Tool {
    /// The pen that draws `stroke` under `matrix`, which leads to pixels.
    pub(super) fn pen(stroke: &Stroke, matrix: &Matrix, quality: Quality) -> Self {
        let width = stroke.width_under(matrix).clamp(1.0, f64::from(FARTHEST >> 8));
        let samples = if stroke.pixel_hinting { round(width) * quality.grid() } else { round(width * quality.grid()) };
        Self::Pen(Stroke { width: samples as f32, ..*stroke })
    }

    /// The pixels that it can touch along a path with these bounds.
    pub(super) fn bounds(&self, path_bounds: Rect, grid_matrix: &Matrix, quality: Quality) -> PixelRect {
        let n = quality.grid();
        let margin = match self {
            Self::Fill(_) => 0.0,
            Self::Area => 1.0,
            Self::Pen(pen) => {
                let corner = if let Join::Miter(limit) = pen.join { f64::from(limit).max(1.0) + 1.0 } else { 1.0 };
                let cap = if pen.start_cap == Cap::Square || pen.end_cap == Cap::Square { 1.5 } else { 1.0 };
                // Snapping may move the centre line by up to a pixel.
                ceil(f64::from(pen.width) / 2.0 * corner.max(cap)) + n
            }
        };
        let linear = Matrix { tx: 0.0, ty: 0.0, ..*grid_matrix }.apply_rect(path_bounds);
        if linear.is_empty() {
            return PixelRect::EMPTY;
        }
        let x = |v: f64| round(v) + grid_matrix.tx;
        let y = |v: f64| round(v) + grid_matrix.ty;
        let samples = Rect::new(x(linear.left), y(linear.top), x(linear.right), y(linear.bottom)).inflated(margin);
        let pixel = 1.0 / n;
        PixelRect::enclosing(Rect::new(
            samples.left * pixel,
            samples.top * pixel,
            samples.right * pixel,
            samples.bottom * pixel,
        ))
    }

    fn key(&self) -> Key {
        match self {
            Self::Fill(rule) => Key(*rule as u64),
            Self::Area => Key(3),
            Self::Pen(pen) => {
                let join = match pen.join {
                    Join::Round => -1.0,
                    Join::Bevel => -2.0,
                    Join::Miter(limit) => limit.max(0.0),
                };
                let style = pen.start_cap as i32 | (pen.end_cap as i32) << 2 | i32::from(pen.pixel_hinting) << 4;
                Key(2).with_pair(style, join.to_bits() as i32).with(pen.width.to_bits().into())
            }
        }
    }
}

impl Outline {
    pub(super) fn new(path: &Path, grid_matrix: Matrix, tool: Tool, window: PixelRect, quality: Quality) -> Self {
        let corner = Point::new(f64::from(window.left) * quality.grid(), f64::from(window.top) * quality.grid());
        let matrix = Matrix { tx: grid_matrix.tx - corner.x, ty: grid_matrix.ty - corner.y, ..grid_matrix };
        let size = (window.width() as u16, window.height() as u16);
        let shape = i32::from(size.0) << 16 | i32::from(size.1);
        let key = tool.key().with(path.id()).with_matrix(&matrix).with_pair(shape, quality.grid_shift() as i32);
        Self { key, path: path.clone(), slice: None, matrix, tool, size }
    }
}
