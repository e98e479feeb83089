//! From planned operations to pixels, in two phases.
//!
//! First each outline becomes [`Coverage`]: which of each pixel's 4×4 samples it holds. Then a
//! [`Painter`] runs the whole plan over one band of tiles at a time. All shapes on a surface share
//! the same samples, so fills that meet leave no seam.

mod area;
mod coverage;
mod edges;
mod gradient;
mod mask;
mod painter;
mod ramp;
mod scan;
mod shader;
mod stencil;
mod stroke;
mod surface;
mod texture;
mod tint;
mod warp;

pub(crate) use coverage::Coverage;
pub(crate) use painter::{BandJob, Painter, Rows, Watched};
pub(crate) use ramp::Ramp;
pub(crate) use scan::Scanner;
pub(crate) use texture::halve;
pub(crate) use warp::Warp;

/// The rows in a band, which is one row of tiles. At 1080p a few nested buffers of them fit the L2 cache.
pub(crate) const BAND: usize = crate::tile::TILE;
