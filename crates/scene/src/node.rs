//! One entry of the display list.

use std::fmt;

use crate::{BlendMode, Color, ColorTransform, Filter, Matrix, Matrix3D, Perspective, Rect, Shape};

slotmap::new_key_type! {
    /// Names a node. It never names another one after the node is removed.
    pub struct NodeId;
}

/// The look and the place of a node. Its links to other nodes belong to the [`crate::Scene`].
#[derive(Clone, Debug)]
pub struct Node {
    /// What paths in reports call it; may be empty.
    pub name: String,
    /// The node's own artwork, drawn beneath its children.
    pub shape: Option<Shape>,
    /// From its own space to its parent's.
    pub matrix: Matrix,
    /// Places it in 3D, instead of `matrix`.
    pub matrix_3d: Option<Box<Matrix3D>>,
    /// The eye for what is in 3D from here down.
    pub perspective: Option<Box<Perspective>>,
    /// Applied to each leaf or, when the node has a buffer, once to that.
    pub color: ColorTransform,
    /// How it joins what lies beneath.
    pub blend: BlendMode,
    /// Applied in order, before the colour transform.
    pub filters: Vec<Filter>,
    /// Whether it is drawn. Masks ignore this.
    pub visible: bool,
    /// Whether it is drawn once to a bitmap and pasted at whole pixels.
    pub cache_as_bitmap: bool,
    /// When its origin is moved to a whole pixel.
    pub pixel_snapping: PixelSnapping,
    /// A colour that fills its bounds, beneath its artwork.
    pub opaque_background: Option<Color>,
    /// The part of its own space that shows, moved to the origin.
    pub scroll_rect: Option<Rect>,
    /// The centre cell of its 9-slice grid.
    pub scaling_grid: Option<Rect>,
    /// Whether the parent's 9-slice grid moves this node's artwork. Flash does so for plain
    /// shapes, and not for sprites or text.
    pub sliced_by_parent: bool,
    /// Its depth, which decides which clip layers cover it. Paint order is the order of children.
    pub depth: i32,
    /// Makes it a clip layer: a mask for the later siblings whose depth is at most this.
    pub clip_depth: Option<i32>,
}

impl Node {
    /// A node that shows `shape`.
    pub fn with_shape(shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// Whether Flash keeps it as a bitmap. A mask is soft when it and what it masks both are.
    #[inline]
    pub fn is_cached(&self) -> bool {
        self.cache_as_bitmap || !self.filters.is_empty()
    }

    /// Why it is drawn into a transparent buffer of its own, if it is.
    pub fn buffer_reason(&self) -> Option<BufferReason> {
        if !self.filters.is_empty() {
            Some(BufferReason::Filters)
        } else if self.blend != BlendMode::NORMAL {
            Some(BufferReason::BlendMode)
        } else {
            self.cache_as_bitmap.then_some(BufferReason::CacheAsBitmap)
        }
    }

    /// From the space of its artwork and children to its parent's: the matrix, after scrolling.
    #[inline]
    pub fn content_matrix(&self) -> Matrix {
        match self.scroll_rect {
            Some(rect) => self.matrix * Matrix::translate(-rect.left, -rect.top),
            None => self.matrix,
        }
    }

    /// [`Node::content_matrix`] in three dimensions.
    pub fn content_matrix_3d(&self) -> Matrix3D {
        match (self.matrix_3d.as_deref(), self.scroll_rect) {
            (Some(&matrix), Some(rect)) => matrix * Matrix3D::translate([-rect.left, -rect.top, 0.0]),
            (Some(&matrix), None) => matrix,
            (None, _) => self.content_matrix().into(),
        }
    }
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            shape: None,
            matrix: Matrix::IDENTITY,
            matrix_3d: None,
            perspective: None,
            color: ColorTransform::IDENTITY,
            blend: BlendMode::NORMAL,
            filters: Vec::new(),
            visible: true,
            cache_as_bitmap: false,
            pixel_snapping: PixelSnapping::Never,
            opaque_background: None,
            scroll_rect: None,
            scaling_grid: None,
            sliced_by_parent: false,
            depth: 0,
            clip_depth: None,
        }
    }
}

/// When a node's origin is moved to a whole pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PixelSnapping {
    /// It is not.
    #[default]
    Never,
    /// When it is upright, and within a thousandth of its own size.
    Auto,
    /// Whatever its matrix.
    Always,
}

impl PixelSnapping {
    /// Whether it holds for a node that `matrix` takes to pixels.
    #[inline]
    pub fn applies(self, matrix: &Matrix) -> bool {
        let is_near_one = |scale: f64| (scale - 1.0).abs() <= 0.001;
        match self {
            Self::Never => false,
            Self::Auto => matrix.b == 0.0 && matrix.c == 0.0 && is_near_one(matrix.a) && is_near_one(matrix.d),
            Self::Always => true,
        }
    }
}

/// Why a node has a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferReason {
    /// It has filters.
    Filters,
    /// Its mode is not normal.
    BlendMode,
    /// It is cached as a bitmap.
    CacheAsBitmap,
}

impl fmt::Display for BufferReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Filters => "filters",
            Self::BlendMode => "blend mode",
            Self::CacheAsBitmap => "cached as bitmap",
        })
    }
}
