//! The fonts that movies embed, as faces that text can be laid out with.

use std::fmt;
use std::sync::Arc;

use acetate_swf::Font;
use acetate_text::{Face, Glyph};

use crate::{LinkedMovie, Stage};

/// A font of a movie's.
pub struct EmbeddedFont {
    /// Its name and its style.
    pub tag: Arc<Font>,
    /// Its glyphs.
    pub face: Arc<dyn Face>,
    is_usable: bool,
}

impl EmbeddedFont {
    pub(crate) fn new(tag: &Arc<Font>) -> Self {
        let open_type = tag.open_type.clone().and_then(acetate_text::open_type_face);
        let is_usable = open_type.is_some() || (tag.has_layout && tag.glyph_count() > 0);
        Self { tag: tag.clone(), face: open_type.unwrap_or_else(|| Arc::new(Outlines(tag.clone()))), is_usable }
    }
}

impl fmt::Debug for EmbeddedFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EmbeddedFont({:?})", self.tag.name)
    }
}

/// The glyphs of DefineFont 1 to 3.
struct Outlines(Arc<Font>);

impl Face for Outlines {
    fn ascent(&self) -> f64 {
        self.0.ascent
    }

    fn descent(&self) -> f64 {
        self.0.descent
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let glyph = self.0.glyph_for(u16::try_from(character).ok()?)?;
        Some(Glyph {
            advance: self.0.advance(glyph),
            outline: self.0.outline(glyph).cloned(),
            rule: self.0.fill_rule(),
        })
    }

    fn kerning(&self, left: char, right: char) -> f64 {
        self.0.kerning(left as u16, right as u16)
    }
}

/// The nearest style of the font with this family or linkage name: a movie's own, or else a registered one.
pub(crate) fn find_face(
    movie: &LinkedMovie,
    registered: &[Arc<EmbeddedFont>],
    name: &str,
    bold: bool,
    italic: bool,
) -> Option<Arc<dyn Face>> {
    let is_family = |font: &&Arc<EmbeddedFont>| font.tag.name.eq_ignore_ascii_case(name);
    let linked = movie.library.find_symbol(name).and_then(|id| movie.font(id));
    let linked = movie.embedded_fonts().filter(|font| linked.is_some_and(|tag| Arc::ptr_eq(tag, &font.tag)));
    let named = movie.embedded_fonts().filter(is_family).chain(linked).chain(registered.iter().filter(is_family));
    let font =
        named.filter(|font| font.is_usable).min_by_key(|font| (font.tag.italic != italic, font.tag.bold != bold))?;
    Some(font.face.clone())
}

impl Stage {
    /// Lets the fields of every movie use a font of one. The first of a name and a style stays.
    pub fn register_font(&mut self, font: Arc<EmbeddedFont>) {
        let look = |font: &EmbeddedFont| (font.tag.bold, font.tag.italic, font.tag.open_type.is_some());
        if !self
            .assets
            .registered_fonts
            .iter()
            .any(|known| known.tag.name == font.tag.name && look(known) == look(&font))
        {
            self.assets.registered_fonts.push(font);
            self.fonts_mut();
        }
    }

    /// Sets the movies whose fonts any field may use, by their family or their linkage names.
    pub fn set_font_libraries(&mut self, libraries: Vec<Arc<LinkedMovie>>) {
        self.assets.font_libraries = libraries;
        self.fonts_mut();
    }

    /// The fonts that [`Stage::register_font`] was given.
    pub fn registered_fonts(&self) -> &[Arc<EmbeddedFont>] {
        &self.assets.registered_fonts
    }
}
