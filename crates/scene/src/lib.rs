//! The retained display list. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Scene`] is a forest of [`Node`]s. A node has a place, a look (colour transform, filters,
//! blend mode, masks), an optional [`Shape`] and children. Everything here is data, in pixels with
//! y pointing down; the renderer turns it into a picture.

mod bitmap;
mod bounds;
mod color;
pub mod file;
mod filter;
mod geometry;
mod hit;
mod limits;
mod node;
mod paint;
mod path;
mod projection;
mod shape;
mod siblings;
mod space;
mod tree;
pub mod twips;
pub mod vector;

pub use acetate_blend::{BlendMode, Equations, FlashMode, LayeredMode, Pixel};
pub use bitmap::{Bitmap, Image, ImageSource};
pub use bounds::BoundsKind;
pub use color::{Channel, Color, ColorTransform};
pub use filter::{Beyond, Blur, Convolution, DisplacementMap, Effect, EffectColors, Filter, Placement};
pub use geometry::{Matrix, Point, Rect};
pub use hit::HitRule;
pub use limits::{LimitError, Limits};
pub use node::{BufferReason, Node, NodeId, PixelSnapping};
pub use paint::{BitmapPaint, Gradient, GradientKind, Paint, Smoothing, Spread, Stop};
pub use path::{Path, PathBuilder, Segment};
pub use shape::{Cap, Draw, FillRule, Join, Shape, Stroke, StrokeScaling, Style};
pub use space::{Homography, Matrix3D, Perspective};
pub use tree::{Scene, TreeError};

/// A number that no other path, shape or bitmap in this process has. Caches key on it.
fn unique_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
