//! Turns a display list into pixels. Internal to Acetate: use the `acetate` crate.
//!
//! A frame goes through four steps:
//!
//! 1. `plan` flattens the scene into operations with bounds, and finds what changed.
//! 2. `store` looks up what those operations need, and `raster` scans the outlines that are new.
//! 3. Filtered and cached nodes are painted into pictures, and `filter` works on those.
//! 4. `raster` paints the damaged bands of the target.
//!
//! Pixels are held in tiles of 16×16, and a tile of one colour is only that colour: see `tile`.

mod block;
mod cache;
mod executor;
mod filter;
mod frame;
mod gather;
mod inspect;
mod key;
mod picture;
mod plan;
mod prefetch;
mod profile;
mod raster;
mod rect;
mod renderer;
mod rounding;
mod scratch;
mod store;
mod target;
mod tile;
mod view;

pub use inspect::{Action, Buffer, GroupRecord, Touch};
pub use plan::Part;
pub use profile::Profile;
pub use rect::PixelRect;
pub use renderer::{Renderer, filter_bounds, filter_source};
pub use target::{ChannelOrder, Target};
pub use view::{Background, CacheLimit, Quality, View};
