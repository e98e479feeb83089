//! Writes SWF files for tests and for the generator of `assets/`. Lengths are in pixels.
//!
//! This is a tool for trusted input: a mistake in what is authored is a panic.
//!
//! ```
//! use acetate_author::{Outline, Place, Swf, solid};
//!
//! let mut swf = Swf::new(8, 100.0, 100.0);
//! let square = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0xff0000));
//! let clip = swf.sprite(|clip| {
//!     clip.put(Place::new(1, square)).show_frame();
//! });
//! swf.put(Place::new(1, clip).name("box").at(20.0, 30.0)).script("trace(box._x);").show_frame();
//! assert!(swf.finish().starts_with(b"FWS"));
//! ```

mod abc;
mod file;
mod gfx;
mod outline;
mod place;
mod script;
mod style;
mod timeline;
mod typeface;
mod video;

pub use abc::{Abc, Member};
pub use file::{Glyph, Swf};
pub use gfx::{dds, tga, wav};
pub use outline::Outline;
pub use place::Place;
pub use script::compile;
pub use style::{blur, glow, line, linear, radial, rgb, rgba, shadow, solid, translucent};
/// The tag types, for whatever has no helper here.
pub use swf;
pub use timeline::Timeline;
pub use typeface::glyphs;
pub use video::{Flv, h263_frame, screen_frame};

/// A rectangle from its corner and size.
pub fn rect(x: f64, y: f64, width: f64, height: f64) -> swf::Rectangle<swf::Twips> {
    swf::Rectangle { x_min: twips(x), x_max: twips(x + width), y_min: twips(y), y_max: twips(y + height) }
}

/// The nearest whole number of twips.
pub fn twips(pixels: f64) -> swf::Twips {
    swf::Twips::new((pixels * 20.0).round() as i32)
}

/// A matrix from `[a, b, c, d, tx, ty]`.
pub fn matrix([a, b, c, d, tx, ty]: [f64; 6]) -> swf::Matrix {
    let [a, b, c, d] = [a, b, c, d].map(swf::Fixed16::from_f64);
    swf::Matrix { a, b, c, d, tx: twips(tx), ty: twips(ty) }
}
