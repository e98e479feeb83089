//! From planned operations to pixels, in two phases.
//!
//! First each outline becomes [`Coverage`]: which of each pixel's 4×4 samples it holds. Then a
//! [`Painter`] runs the whole plan over one band of rows at a time. All shapes on a surface share
//! the same samples, so fills that meet leave no seam.

mod area;
mod coverage;
mod edges;
mod gradient;
mod painter;
mod scan;
mod shader;
mod stroke;
mod surface;
mod texture;
mod tint;
mod warp;

pub(crate) use coverage::Coverage;
pub(crate) use gradient::Ramp;
pub(crate) use painter::{BandJob, Painter, Rows, Watched};
pub(crate) use scan::Scanner;
pub(crate) use texture::halve;
pub(crate) use warp::Warp;

/// The rows in a band. A 1080p band of this height, with a few nested buffers, fits the L2 cache.
pub(crate) const BAND: usize = 16;
