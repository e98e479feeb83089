//! TrueType and OpenType files as faces.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use acetate_scene::{FillRule, PathBuilder, Point};
use bytes::Bytes;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, Target};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{Face, Glyph, ShapedGlyph};

pub(super) struct OpenType {
    pub family: String,
    pub bold: bool,
    pub italic: bool,
    data: Bytes,
    index: u32,
    em: f64,
    ascent: f64,
    descent: f64,
    glyphs: Mutex<FxHashMap<char, Option<Glyph>>>,
    /// Those that shaping has asked for, many of which stand for no character.
    shaped_glyphs: Mutex<FxHashMap<u32, Option<Glyph>>>,
    shaper: OnceLock<Option<harfrust::Font>>,
    /// By the pixels to an em.
    hinted_sizes: Mutex<FxHashMap<u8, HintedSize>>,
}

struct HintedSize {
    hinter: Option<HintingInstance>,
    glyphs: FxHashMap<char, Option<Glyph>>,
}

impl std::fmt::Debug for OpenType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OpenType({:?})", self.family)
    }
}

impl OpenType {
    /// `index` picks a face from a collection.
    pub fn new(data: Bytes, index: u32) -> Option<Self> {
        let font = FontRef::from_index(&data, index).ok()?;
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let em = Some(f64::from(metrics.units_per_em)).filter(|&em| em > 0.0)?;
        let family = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
        let attributes = font.attributes();
        Some(Self {
            family: family.map(|name| name.to_string()).unwrap_or_default(),
            bold: attributes.weight.value() >= 600.0,
            italic: attributes.style != skrifa::attribute::Style::Normal,
            index,
            em,
            ascent: f64::from(metrics.ascent) / em,
            descent: f64::from(-metrics.descent) / em,
            glyphs: Mutex::default(),
            shaped_glyphs: Mutex::default(),
            shaper: OnceLock::new(),
            hinted_sizes: Mutex::default(),
            data,
        })
    }

    fn read_glyph(&self, choose: impl FnOnce(&FontRef<'_>) -> Option<GlyphId>) -> Option<Glyph> {
        let font = FontRef::from_index(&self.data, self.index).ok()?;
        let id = choose(&font)?;
        let advance = font.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(id)?;
        let mut pen = Pen { path: PathBuilder::new(), em: self.em };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        font.outline_glyphs().get(id)?.draw(settings, &mut pen).ok()?;
        let outline = (!pen.path.is_empty()).then(|| pen.path.build());
        Some(Glyph { advance: f64::from(advance) / self.em, outline, rule: FillRule::NonZero })
    }

    fn hinter(&self, pixels: u8) -> Option<HintingInstance> {
        let font = FontRef::from_index(&self.data, self.index).ok()?;
        // The monochrome target fits stems sideways too, as the systems of Flash's day did.
        let options = HintingOptions { engine: Engine::Interpreter, target: Target::Mono };
        HintingInstance::new(&font.outline_glyphs(), Size::new(pixels.into()), LocationRef::default(), options).ok()
    }

    fn read_hinted_glyph(&self, character: char, hinter: &HintingInstance, em: f64) -> Option<Glyph> {
        let font = FontRef::from_index(&self.data, self.index).ok()?;
        let mut pen = Pen { path: PathBuilder::new(), em };
        let glyph = font.outline_glyphs().get(font.charmap().map(character)?)?;
        let advance = glyph.draw(DrawSettings::hinted(hinter, false), &mut pen).ok()?.advance_width?;
        let outline = (!pen.path.is_empty()).then(|| pen.path.build());
        Some(Glyph { advance: f64::from(advance) / em, outline, rule: FillRule::NonZero })
    }
}

impl Face for OpenType {
    fn ascent(&self) -> f64 {
        self.ascent
    }

    fn descent(&self) -> f64 {
        self.descent
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        glyphs.entry(character).or_insert_with(|| self.read_glyph(|font| font.charmap().map(character))).clone()
    }

    fn hinted_glyph(&self, character: char, pixels: u8) -> Option<Glyph> {
        let mut sizes = self.hinted_sizes.lock().unwrap_or_else(PoisonError::into_inner);
        let new_size = || HintedSize { hinter: self.hinter(pixels), glyphs: FxHashMap::default() };
        let HintedSize { hinter, glyphs } = sizes.entry(pixels).or_insert_with(new_size);
        let read = || self.read_hinted_glyph(character, hinter.as_ref()?, pixels.into());
        glyphs.entry(character).or_insert_with(read).clone()
    }

    fn shape(&self, units: &[u16], is_right_to_left: bool, [before, after]: &[String; 2]) -> Option<Vec<ShapedGlyph>> {
        let open =
            || harfrust::Font::new(Arc::new(self.data.clone()) as Arc<dyn AsRef<[u8]> + Send + Sync>, self.index);
        let font = self.shaper.get_or_init(open).as_ref()?;
        let mut buffer = Buffer::new();
        buffer.push_utf16(units, 0);
        buffer.set_pre_context(before);
        buffer.set_post_context(after);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new()).ok()?;

        let mut known = self.shaped_glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        let in_ems = |length: i32| f64::from(length) / self.em;
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).filter_map(|(info, position)| {
            let glyph = known.entry(info.glyph_id).or_insert_with(|| self.read_glyph(|_| Some(info.glyph_id.into())));
            Some(ShapedGlyph {
                unit: info.cluster as usize,
                glyph: Glyph { advance: in_ems(position.x_advance), ..glyph.clone()? },
                offset: Point::new(in_ems(position.x_offset), -in_ems(position.y_offset)),
            })
        });
        Some(glyphs.collect())
    }
}

struct Pen {
    path: PathBuilder,
    em: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(x) / self.em, f64::from(-y) / self.em)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(cx, cy), self.point(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.cubic_to(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}
