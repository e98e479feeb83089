//! Text as artwork.

use acetate_text::{Align, AutoSize, Field, Fonts, Format, GUTTER, Rules, utf16};
use unicode_normalization::UnicodeNormalization;

use super::Artwork;
use crate::{Color, Rect};

/// Text in one style, for [`Scene::text`](super::Scene::text) to lay out. It may have line breaks.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Text {
    content: String,
    format: Format,
    width: Option<f64>,
}

/// How lines lie within the width of their [`Text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
    /// Against both.
    Justify,
}

impl Text {
    /// Black sans-serif text with an em of `size` pixels.
    pub fn new(content: &str, size: f64) -> Self {
        Self {
            // Glyphs are not shaped, so an accent has to be one character with its letter.
            content: content.nfc().collect(),
            format: Format { font: "_sans".into(), size, ..Format::default() },
            width: None,
        }
    }

    /// In this family: one added to the scene, or `_sans`, `_serif` or `_typewriter`.
    pub fn font(mut self, family: &str) -> Self {
        self.format.font = family.into();
        self
    }

    /// In this colour.
    pub fn color(mut self, color: Color) -> Self {
        self.format.color = color;
        self
    }

    /// Bold, or not.
    pub fn bold(mut self, bold: bool) -> Self {
        self.format.bold = bold;
        self
    }

    /// Italic, or not.
    pub fn italic(mut self, italic: bool) -> Self {
        self.format.italic = italic;
        self
    }

    /// Wrapped to this width. Otherwise the text is as wide as its longest line.
    pub fn width(mut self, width: f64) -> Self {
        self.width = Some(width);
        self
    }

    /// With its lines aligned like this.
    pub fn align(mut self, align: TextAlign) -> Self {
        self.format.align = match align {
            TextAlign::Left => Align::Left,
            TextAlign::Center => Align::Center,
            TextAlign::Right => Align::Right,
            TextAlign::Justify => Align::Justify,
        };
        self
    }

    /// Also gives the characters that no font has.
    pub(super) fn lay_out(&self, fonts: &Fonts) -> (Artwork, String) {
        let bounds = Rect::from_xywh(0.0, 0.0, self.width.unwrap_or(0.0), 0.0).inflated(GUTTER);
        let rules = Rules {
            swf_version: 8,
            multiline: true,
            word_wrap: self.width.is_some(),
            auto_size: AutoSize::Left,
            ..Rules::default()
        };
        let mut field = Field::new(bounds, self.format.clone(), rules);
        field.set_text(&utf16(&self.content.replace("\r\n", "\n")));
        field.lay_out(fonts, &());
        field.fit();
        let missing = String::from_iter(field.layout().missing_characters());
        (Artwork(field.take_drawing().map_or_else(Vec::new, |drawing| drawing.text.draws().to_vec())), missing)
    }
}
