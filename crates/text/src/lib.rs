//! Fonts, text layout and Flash's subset of HTML. Internal to Acetate: use the `acetate` crate.
//!
//! Text is UTF-16, as scripts count it, and a paragraph ends with a carriage return. Lengths are
//! pixels. A [`Field`] holds [`StyledText`], lays it out with [`Fonts`] and draws it as shapes.

mod anti_aliasing;
mod breaks;
mod draw;
mod field;
mod font;
mod format;
mod html;
mod image;
mod layout;
mod shaping;
mod styled;

pub use anti_aliasing::AntiAliasing;
pub use draw::{Drawing, NamedPicture};
pub use field::{AutoSize, Field, GUTTER, Look, Rules, Screen, Selection, TextFit, VerticalAnchor};
pub use font::{
    Assets, Face, FontError, FontStyle, Fonts, Glyph, ShapedGlyph, fetch_bundled_fonts_with, open_type_face,
};
pub use format::{Align, Format, FormatChange};
pub use html::{Display, Style, StyleSheet};
pub use image::ImageTag;
pub use layout::{Layout, Line};
pub use styled::StyledText;

/// What ends a paragraph.
pub const NEWLINE: u16 = b'\r' as u16;

/// A string as UTF-16.
pub fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn is_newline(unit: u16) -> bool {
    unit == NEWLINE || unit == u16::from(b'\n')
}
