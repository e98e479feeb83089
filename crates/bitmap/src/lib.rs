//! The operations of Flash's `BitmapData`, on plain numbers. Internal to Acetate: use the `acetate` crate.
//!
//! Colours go in and out as straight `0xAARRGGBB`, and are stored premultiplied, as in Flash; a
//! translucent pixel therefore reads back rounded. Rectangles are cut to the bitmap. Coercing
//! arguments, error codes and `dispose` are the engines' business.
//!
//! An operation changes the pixels in place, and takes time for the area that it touches. It adds
//! that area to the [dirty rectangle](BitmapData::take_dirty), and its work to the
//! [cost](BitmapData::take_cost) that the engine charges to the script's budget.

mod data;
mod dissolve;
mod draw;
mod encode;
pub mod filter_settings;
mod noise;
mod paint;
mod pixel;
mod price;
mod query;
mod transfer;

pub use acetate_render::PixelRect;
pub use acetate_scene::Channel;
pub use data::{BitmapData, PixelPoint, pixel_rect};
pub use draw::{DrawOptions, Painter};
pub use encode::Encoding;
pub use noise::{NoiseChannels, Perlin};
pub use query::Comparison;
pub use transfer::{AlphaSource, Operator, Threshold, Transfer};
