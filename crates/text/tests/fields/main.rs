//! Fields set in a font whose glyphs are boxes half an em wide, ¾ above the baseline and ¼ below.

mod html;
mod layout;

use std::sync::Arc;

use acetate_scene::{FillRule, Path, Rect};
use acetate_text::{Face, Field, Fonts, Format, Glyph, Rules, utf16};

struct Boxes;

impl Face for Boxes {
    fn ascent(&self) -> f64 {
        0.75
    }

    fn descent(&self) -> f64 {
        0.25
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let outline = (character != ' ').then(|| Path::rect(Rect::new(0.0, -0.75, 0.5, 0.0)));
        character.is_ascii().then_some(Glyph { advance: 0.5, outline, rule: FillRule::NonZero })
    }
}

/// A field with room for two lines of ten characters.
fn field(html: &str, change: impl FnOnce(&mut Rules)) -> Field {
    let mut rules = Rules { swf_version: 8, html: true, multiline: true, embed_fonts: true, ..Rules::default() };
    change(&mut rules);
    let format = Format { font: "Box".into(), size: 20.0, ..Format::default() };
    let mut field = Field::new(Rect::new(0.0, 0.0, 104.0, 44.0), format, rules);
    field.set_html(&utf16(html));
    field.lay_out(&Fonts::default(), &BoxesFor(None));
    field.fit();
    field
}

fn plain(field: &Field) -> String {
    String::from_utf16_lossy(field.text().units())
}

/// A movie that embeds [`Boxes`] under one name, or under any.
struct BoxesFor(Option<&'static str>);

impl acetate_text::Assets for BoxesFor {
    fn face(&self, name: &str, _: bool, _: bool) -> Option<Arc<dyn Face>> {
        self.0.is_none_or(|own| own == name).then(|| Arc::new(Boxes) as _)
    }
}
