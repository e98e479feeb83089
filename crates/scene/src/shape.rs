//! Artwork: fills and strokes in paint order.

use std::sync::Arc;

use crate::{Bitmap, BitmapPaint, BoundsKind, Matrix, Paint, Path, Rect, Smoothing};

/// Immutable artwork, cheap to clone. Text and pictures are shapes too.
#[derive(Clone, Debug)]
pub struct Shape(Arc<Artwork>);

#[derive(Clone, Debug)]
struct Artwork {
    id: u64,
    draws: Box<[Draw]>,
    bounds: Rect,
    edge_bounds: Rect,
    /// The two bounds that scripts are told.
    reported: [Rect; 2],
    is_solid: bool,
}

impl Shape {
    /// A shape whose bounds are worked out from its paths.
    pub fn new(draws: Vec<Draw>) -> Self {
        let mut bounds = Rect::EMPTY;
        let mut edge_bounds = Rect::EMPTY;
        for draw in &draws {
            let margin = match &draw.style {
                Style::Fill(_) => 0.0,
                Style::Stroke(stroke) => f64::from(stroke.width) / 2.0,
            };
            bounds = bounds.union(draw.matrix.apply_rect(draw.path.bounds().inflated(margin)));
            edge_bounds = edge_bounds.union(draw.matrix.apply_rect(draw.path.bounds()));
        }
        Self::with_bounds(draws, bounds, edge_bounds)
    }

    /// A shape with the bounds that its file declares, with and without strokes. Scripts and
    /// 9-slice scaling see these; the renderer never crops to them.
    pub fn with_bounds(draws: Vec<Draw>, bounds: Rect, edge_bounds: Rect) -> Self {
        let reported = [bounds, edge_bounds];
        Self(Arc::new(Artwork {
            id: crate::unique_id(),
            draws: draws.into(),
            bounds,
            edge_bounds,
            reported,
            is_solid: false,
        }))
    }

    /// The shape with other bounds for scripts to see: to them, a shape tween never leaves those of its start.
    pub fn reporting(mut self, bounds: Rect, edge_bounds: Rect) -> Self {
        Arc::make_mut(&mut self.0).reported = [bounds, edge_bounds];
        self
    }

    pub(crate) fn bounds_of_kind(&self, kind: BoundsKind) -> Rect {
        let [with_strokes, edges_only] = self.0.reported;
        match kind {
            BoundsKind::Drawn => self.0.bounds,
            BoundsKind::WithStrokes => with_strokes,
            BoundsKind::EdgesOnly => edges_only,
        }
    }

    /// A shape that is hit anywhere in the upright box around it, except when it is a mask.
    pub fn solid(draws: Vec<Draw>, bounds: Rect) -> Self {
        let mut shape = Self::with_bounds(draws, bounds, bounds);
        Arc::make_mut(&mut shape.0).is_solid = true;
        shape
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.0.is_solid
    }

    /// A whole bitmap at one texel to the pixel, with its top-left corner at the origin.
    pub fn from_bitmap(bitmap: Bitmap, smoothing: Smoothing) -> Self {
        let (width, height) = bitmap.size();
        let path = Path::rect(Rect::new(0.0, 0.0, width.into(), height.into()));
        let paint = BitmapPaint { bitmap, matrix: Matrix::IDENTITY, repeat: false, smoothing };
        Self::new(vec![Draw::fill(path, FillRule::NonZero, Paint::Bitmap(Arc::new(paint)))])
    }

    /// Equal for clones and for nothing else.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The fills and strokes, bottom first.
    #[inline]
    pub fn draws(&self) -> &[Draw] {
        &self.0.draws
    }

    /// The bounds with strokes.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The bounds without strokes.
    pub fn edge_bounds(&self) -> Rect {
        self.0.edge_bounds
    }
}

/// One fill or stroke.
#[derive(Clone, Debug)]
pub struct Draw {
    /// The outline.
    pub path: Path,
    /// From the space of the path and the paint to the shape's. It lets glyphs share outlines.
    pub matrix: Matrix,
    /// Whether the outline is filled or stroked.
    pub style: Style,
    /// The colour.
    pub paint: Paint,
    /// Whether it is a glyph of device text. Flash has the system draw those: on a whole pixel, and
    /// shaded by the area that they cover, at any quality.
    pub is_device_glyph: bool,
}

impl Draw {
    /// A fill in the shape's own space.
    pub fn fill(path: Path, rule: FillRule, paint: Paint) -> Self {
        Self { path, matrix: Matrix::IDENTITY, style: Style::Fill(rule), paint, is_device_glyph: false }
    }

    /// A stroke in the shape's own space.
    pub fn stroke(path: Path, stroke: Stroke, paint: Paint) -> Self {
        Self { path, matrix: Matrix::IDENTITY, style: Style::Stroke(stroke), paint, is_device_glyph: false }
    }
}

/// How an outline becomes an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Its inside.
    Fill(FillRule),
    /// The trail of a pen along it.
    Stroke(Stroke),
}

/// Which points are inside an outline that crosses itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those that it encloses an odd number of times.
    #[default]
    EvenOdd,
    /// Those that it winds around.
    NonZero,
}

/// A pen. It stays round under any matrix, and is never thinner than one device pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The nominal width; 0 is a hairline.
    pub width: f32,
    /// How an open subpath starts.
    pub start_cap: Cap,
    /// How an open subpath ends.
    pub end_cap: Cap,
    /// How corners look.
    pub join: Join,
    /// Which of the matrix's scales the width follows.
    pub scaling: StrokeScaling,
    /// Whether anchors and width snap to whole device pixels.
    pub pixel_hinting: bool,
}

impl Stroke {
    /// A pen with round caps and joins that scales with its shape.
    pub fn new(width: f32) -> Self {
        Self {
            width,
            start_cap: Cap::Round,
            end_cap: Cap::Round,
            join: Join::Round,
            scaling: StrokeScaling::Both,
            pixel_hinting: false,
        }
    }

    /// The width under `matrix`, before the minimum of one pixel.
    #[inline]
    pub fn width_under(&self, matrix: &Matrix) -> f64 {
        // Flash measures the image of the vector (1, 1), so the two opposite shears differ.
        let (x, y) = (matrix.a + matrix.c, matrix.b + matrix.d);
        f64::from(self.width)
            * match self.scaling {
                StrokeScaling::Both => ((x * x + y * y) / 2.0).sqrt(),
                StrokeScaling::Horizontal => x.abs(),
                StrokeScaling::Vertical => y.abs(),
                StrokeScaling::None => 1.0,
            }
    }
}

/// The end of a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cap {
    /// A half circle.
    #[default]
    Round,
    /// Cut off at the end point.
    Butt,
    /// A half square.
    Square,
}

/// The corner of a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Join {
    /// An arc.
    #[default]
    Round,
    /// Cut off straight.
    Bevel,
    /// Pointed, and cut off this many half widths from the corner.
    Miter(f32),
}

/// Which of a matrix's scales a stroke's width follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StrokeScaling {
    /// Both.
    #[default]
    Both,
    /// Only the horizontal one: SWF's NoVScale.
    Horizontal,
    /// Only the vertical one: SWF's NoHScale.
    Vertical,
    /// Neither.
    None,
}
