//! Glyphs from a TrueType file.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use crate::{Glyph, Outline};

/// The glyphs of these characters, in the order given, for [`crate::Swf::font`].
pub fn glyphs(true_type: &[u8], characters: impl IntoIterator<Item = char>) -> Vec<Glyph> {
    let (font, em) = (FontRef::new(true_type).expect("a TrueType font"), Size::new(1024.0));
    let glyph = |code| {
        let id = font.charmap().map(code).expect("a character of the font");
        let mut pen = Pen(Outline::new());
        let outline = font.outline_glyphs().get(id).expect("an outline");
        outline.draw(DrawSettings::unhinted(em, LocationRef::default()), &mut pen).expect("a valid outline");
        let advance = font.glyph_metrics(em, LocationRef::default()).advance_width(id).unwrap_or_default();
        Glyph { code, advance: advance.into(), outline: pen.0 }
    };
    characters.into_iter().map(glyph).collect()
}

struct Pen(Outline);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 = std::mem::take(&mut self.0).move_to(x.into(), (-y).into());
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 = std::mem::take(&mut self.0).line_to(x.into(), (-y).into());
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0 = std::mem::take(&mut self.0).curve_to(control_x.into(), (-control_y).into(), x.into(), (-y).into());
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        panic!("a SWF has no cubic curves: use a TrueType font");
    }

    fn close(&mut self) {
        self.0 = std::mem::take(&mut self.0).close();
    }
}
