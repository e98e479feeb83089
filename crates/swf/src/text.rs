//! Static text and the definitions of text fields.

use std::sync::{Arc, OnceLock};

use acetate_scene::{Color, Draw, Matrix, Paint, Rect, Shape};
use bytes::Bytes;
use encoding_rs::Encoding;

use crate::convert::{self, TWIPS_PER_PIXEL};
use crate::{Character, CharacterId, FieldFlags, Font, Library, TextAlign};

/// Text that was laid out when the movie was made.
#[derive(Debug)]
pub struct StaticText {
    tag: Bytes,
    tag_version: u8,
    shape: OnceLock<Shape>,
}

/// One glyph of static text, where it stands.
#[derive(Clone, Debug)]
pub struct StaticGlyph {
    /// Its font.
    pub font: Arc<Font>,
    /// Its index there.
    pub index: usize,
    /// Its colour.
    pub color: Color,
    /// Its em, in pixels.
    pub size: f64,
    /// How far it moves the pen, in pixels.
    pub advance: f64,
    /// From the pen's position to the text's own space.
    pub matrix: Matrix,
    /// Whether it is the first of a run.
    pub begins_run: bool,
}

impl StaticText {
    /// Its glyphs in the order of the file, without those whose font is missing.
    pub fn glyphs(&self, library: &Library, find_font: impl Fn(CharacterId) -> Option<Arc<Font>>) -> Vec<StaticGlyph> {
        let text = swf::read::Reader::new(&self.tag, library.header().version).read_define_text(self.tag_version);
        text.map(|text| place_glyphs(&text, find_font)).unwrap_or_default()
    }

    /// The characters of each of its runs, unless a font does not say which its glyphs stand for.
    pub fn lines(
        &self,
        library: &Library,
        find_font: impl Fn(CharacterId) -> Option<Arc<Font>>,
    ) -> Option<Vec<String>> {
        let text =
            swf::read::Reader::new(&self.tag, library.header().version).read_define_text(self.tag_version).ok()?;
        let mut font = None;
        let line = |record: &swf::TextRecord| {
            font = record.font_id.map_or(font.take(), &find_font);
            let code =
                |glyph: &swf::GlyphEntry| Some(font.as_ref()?.code(glyph.index as usize)).filter(|&code| code != 0);
            record.glyphs.iter().map(code).collect::<Option<Vec<_>>>().map(|units| String::from_utf16_lossy(&units))
        };
        text.records.iter().map(line).collect()
    }

    /// Its characters, with a line break wherever a run has another baseline than the last.
    pub fn plain_text(&self, library: &Library) -> Option<String> {
        let runs = self.lines(library, |id| match library.character(id)? {
            Character::Font(font) => Some(font.clone()),
            _ => None,
        })?;
        let tag =
            swf::read::Reader::new(&self.tag, library.header().version).read_define_text(self.tag_version).ok()?;
        let mut text = String::new();
        let mut baseline = None;
        for (record, run) in tag.records.iter().zip(runs) {
            if record.y_offset.is_some_and(|y| baseline.replace(y).is_some_and(|last| last != y)) {
                text.push('\n');
            }
            text.push_str(&run);
        }
        Some(text)
    }

    pub(crate) fn new(tag: Bytes, tag_version: u8) -> Self {
        Self { tag, tag_version, shape: OnceLock::new() }
    }

    /// The artwork. `library` is the one that defines it, and `imported` finds the fonts that it lacks.
    pub fn shape(&self, library: &Library, imported: impl Fn(CharacterId) -> Option<Arc<Font>>) -> Shape {
        if let Some(shape) = self.shape.get() {
            return shape.clone();
        }
        let text = match swf::read::Reader::new(&self.tag, library.header().version).read_define_text(self.tag_version)
        {
            Ok(text) => text,
            Err(error) => {
                library.report_damage(format!("skipped damaged text: {error}"));
                return self.shape.get_or_init(|| Shape::new(Vec::new())).clone();
            }
        };
        let mut self_contained = true;
        let shape = lay_out(&text, library.is_advanced_text(text.id), |id| match library.character(id) {
            Some(Character::Font(font)) => Some(font.clone()),
            _ => {
                self_contained &= library.imports().is_empty();
                imported(id)
            }
        });
        // Players that share this library may each import other fonts.
        if self_contained { self.shape.get_or_init(|| shape).clone() } else { shape }
    }
}

fn place_glyphs(text: &swf::Text, mut find_font: impl FnMut(CharacterId) -> Option<Arc<Font>>) -> Vec<StaticGlyph> {
    let placement = convert::matrix(&text.matrix);
    let (mut font, mut color, mut size, mut x, mut y) = (None, Color::BLACK, 0.0, 0.0, 0.0);
    let mut glyphs = Vec::new();
    for record in &text.records {
        font = record.font_id.map_or(font, &mut find_font);
        color = record.color.map_or(color, convert::color);
        size = record.height.map_or(size, swf::Twips::to_pixels);
        x = record.x_offset.map_or(x, swf::Twips::to_pixels);
        y = record.y_offset.map_or(y, swf::Twips::to_pixels);
        for (place, glyph) in record.glyphs.iter().enumerate() {
            let advance = f64::from(glyph.advance) / TWIPS_PER_PIXEL;
            if let Some(font) = font.clone() {
                let matrix = placement * Matrix::translate(x, y);
                let index = glyph.index as usize;
                glyphs.push(StaticGlyph { font, index, color, size, advance, matrix, begins_run: place == 0 });
            }
            x += advance;
        }
    }
    glyphs
}

fn lay_out(text: &swf::Text, is_advanced: bool, find_font: impl FnMut(CharacterId) -> Option<Arc<Font>>) -> Shape {
    let draw = |StaticGlyph { font, index, color, size, matrix, .. }| {
        let fill = Draw::fill(font.outline(index)?.clone(), font.fill_rule(), Paint::Solid(color));
        Some(Draw { matrix: matrix * Matrix::scale(size, size), ..fill })
    };
    let draws = place_glyphs(text, find_font).into_iter().filter_map(draw).collect();
    let bounds = convert::rect(&text.bounds);
    // Flash hits advanced text between its letters too.
    if is_advanced { Shape::solid(draws, bounds) } else { Shape::with_bounds(draws, bounds, bounds) }
}

/// How static text or a text field is to be smoothed.
#[derive(Clone, Copy, Debug)]
pub struct TextSettings {
    /// Whether it is for Flash's "advanced" rasteriser.
    pub is_advanced: bool,
    /// Glyphs are fitted to nothing (0), to pixels (1) or to their thirds (2).
    pub grid_fit: u8,
    /// How much is added to the glyphs' weight.
    pub thickness: f32,
    /// How much is added to the contrast of their edges.
    pub sharpness: f32,
}

/// How a text field starts out. Lengths are pixels.
#[derive(Clone, Debug)]
pub struct EditText {
    /// The box, gutter included.
    pub bounds: Rect,
    /// Whether it wraps, has a border, and so on.
    pub flags: FieldFlags,
    /// The font character.
    pub font: Option<CharacterId>,
    /// The class name of the font, in place of a character.
    pub font_class: Option<String>,
    /// The font size.
    pub size: Option<f64>,
    /// The text's colour.
    pub color: Option<Color>,
    /// How many characters can be typed; 0 for any number.
    pub max_length: u16,
    /// How lines are aligned.
    pub align: TextAlign,
    /// The left margin.
    pub left_margin: f64,
    /// The right margin.
    pub right_margin: f64,
    /// The indent of each paragraph's first line.
    pub indent: f64,
    /// The gap between lines.
    pub leading: f64,
    /// The script variable that it shows; may be empty.
    pub variable: String,
    /// The initial text or HTML.
    pub text: Option<String>,
}

impl EditText {
    pub(crate) fn new(tag: &swf::EditText<'_>, encoding: &'static Encoding) -> Self {
        let length = |pick: fn(&swf::TextLayout) -> swf::Twips| tag.layout().map_or(0.0, |l| pick(l).to_pixels());
        Self {
            bounds: convert::rect(tag.bounds()),
            flags: tag.flags(),
            font: tag.font_id(),
            font_class: tag.font_class().map(|name| name.to_string_lossy(encoding)),
            size: tag.height().map(swf::Twips::to_pixels),
            color: tag.color().map(convert::color),
            max_length: tag.max_length().unwrap_or(0),
            align: tag.layout().map_or(TextAlign::Left, |layout| layout.align),
            left_margin: length(|layout| layout.left_margin),
            right_margin: length(|layout| layout.right_margin),
            indent: length(|layout| layout.indent),
            leading: length(|layout| layout.leading),
            variable: tag.variable_name().to_string_lossy(encoding),
            text: tag.initial_text().map(|text| text.to_string_lossy(encoding)),
        }
    }
}
