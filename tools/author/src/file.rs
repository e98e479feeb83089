//! A whole file, and its definitions.

use std::io::Write;
use std::ops::{Deref, DerefMut};

use swf::{
    ButtonActionCondition, ButtonState, Color, Compression, FillStyle, LineStyle, Rectangle, SwfStr, Tag, TagCode,
    Twips,
};

use crate::script::compile_class;
use crate::{Outline, Timeline, compile, rgb, twips};

/// One character of an embedded font, on an em square of 1024 with the baseline at y = 0 and y growing downwards.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The character.
    pub code: char,
    /// How far the pen moves.
    pub advance: f64,
    /// Its shape.
    pub outline: Outline,
}

/// A SWF file being written. It dereferences to its root timeline. Definitions return their character id.
#[derive(Clone, Debug)]
pub struct Swf {
    header: swf::Header,
    root: Timeline,
    last_id: u16,
}

impl Deref for Swf {
    type Target = Timeline;

    fn deref(&self) -> &Timeline {
        &self.root
    }
}

impl DerefMut for Swf {
    fn deref_mut(&mut self) -> &mut Timeline {
        &mut self.root
    }
}

impl Swf {
    /// An uncompressed movie at 30 frames a second.
    pub fn new(version: u8, width: f64, height: f64) -> Self {
        let header = swf::Header {
            stage_size: crate::rect(0.0, 0.0, width, height),
            frame_rate: swf::Fixed8::from_f64(30.0),
            ..swf::Header::default_with_swf_version(version)
        };
        Self { header, root: Timeline::new(version), last_id: 0 }
    }

    /// Sets the frames per second.
    pub fn frame_rate(&mut self, rate: f64) -> &mut Self {
        self.header.frame_rate = swf::Fixed8::from_f64(rate);
        self
    }

    /// Sets the compression.
    pub fn compression(&mut self, compression: Compression) -> &mut Self {
        self.header.compression = compression;
        self
    }

    /// Sets the stage's colour.
    pub fn background(&mut self, color: u32) -> &mut Self {
        self.tag(&Tag::SetBackgroundColor(rgb(color)));
        self
    }

    /// Reserves a character id, for a definition written with [`Timeline::tag`].
    pub fn next_id(&mut self) -> u16 {
        self.last_id += 1;
        self.last_id
    }

    fn define<'a>(&mut self, tag: impl FnOnce(u16) -> Tag<'a>) -> u16 {
        let id = self.next_id();
        self.tag(&tag(id));
        id
    }

    /// Defines a shape with one fill.
    pub fn shape(&mut self, outline: &Outline, fill: FillStyle) -> u16 {
        self.drawing(&[(outline.clone(), Some(fill), None)])
    }

    /// Defines a shape from paths that are filled, stroked or both, the later above the earlier.
    pub fn drawing(&mut self, parts: &[(Outline, Option<FillStyle>, Option<LineStyle>)]) -> u16 {
        let (mut shape_bounds, mut edge_bounds) = (Rectangle::default(), Rectangle::default());
        let mut records = Vec::new();
        for (outline, fill, line) in parts {
            let reach = line.as_ref().map_or(Twips::ZERO, |line| line.width() / 2);
            edge_bounds = outline.bounds().union(&edge_bounds);
            shape_bounds = outline.bounds().grow(reach).union(&shape_bounds);
            let styles = swf::ShapeStyles {
                fill_styles: fill.iter().cloned().collect(),
                line_styles: line.iter().cloned().collect(),
            };
            records.push(swf::ShapeRecord::StyleChange(Box::new(swf::StyleChangeData {
                move_to: None,
                fill_style_0: Some(0),
                fill_style_1: Some(0),
                line_style: Some(0),
                new_styles: Some(styles),
            })));
            records.extend(outline.records(fill.as_ref().map(|_| 1), line.as_ref().map(|_| 1)));
        }
        let version = if self.version >= 8 { 4 } else { 3 };
        let styles = swf::ShapeStyles { fill_styles: Vec::new(), line_styles: Vec::new() };
        let flags = swf::ShapeFlag::HAS_SCALING_STROKES;
        self.define(|id| {
            Tag::DefineShape(Box::new(swf::Shape {
                version,
                id,
                shape_bounds,
                edge_bounds,
                flags,
                styles,
                shape: records,
            }))
        })
    }

    /// Defines a morph between two filled paths with the same number of edges.
    pub fn morph(&mut self, start: (&Outline, FillStyle), end: (&Outline, FillStyle)) -> u16 {
        let side = |(outline, fill): (&Outline, FillStyle), style| swf::MorphShape {
            shape_bounds: outline.bounds(),
            edge_bounds: outline.bounds(),
            fill_styles: vec![fill],
            line_styles: Vec::new(),
            shape: outline.records(style, None),
        };
        let (start, end, flags) = (side(start, Some(1)), side(end, None), swf::DefineMorphShapeFlag::empty());
        self.define(|id| Tag::DefineMorphShape(Box::new(swf::DefineMorphShape { version: 1, id, flags, start, end })))
    }

    /// Defines a sprite, whose frames `write` adds.
    pub fn sprite(&mut self, write: impl FnOnce(&mut Timeline)) -> u16 {
        let id = self.next_id();
        let mut sprite = Timeline::new(self.version);
        write(&mut sprite);
        sprite.tag(&Tag::End);
        self.raw_tag(
            TagCode::DefineSprite,
            &[&id.to_le_bytes()[..], &sprite.frames.to_le_bytes(), &sprite.tags].concat(),
        );
        id
    }

    /// Defines a button from characters, each on its own depth, and handlers in ActionScript 2.
    pub fn button(&mut self, parts: &[(ButtonState, u16)], handlers: &[(ButtonActionCondition, &str)]) -> u16 {
        let records = parts.iter().zip(1..).map(|(&(states, id), depth)| swf::ButtonRecord {
            states,
            id,
            depth,
            matrix: swf::Matrix::IDENTITY,
            color_transform: swf::ColorTransform::IDENTITY,
            filters: Vec::new(),
            blend_mode: swf::BlendMode::Normal,
        });
        let code: Vec<_> = handlers.iter().map(|&(when, source)| (when, compile(source, self.version))).collect();
        let actions = code.iter().map(|(when, code)| swf::ButtonAction { conditions: *when, action_data: code });
        let (records, actions) = (records.collect(), actions.collect());
        self.define(|id| Tag::DefineButton2(Box::new(swf::Button { id, is_track_as_menu: false, records, actions })))
    }

    /// Defines a lossless bitmap from premultiplied RGBA pixels.
    pub fn bitmap(&mut self, width: u16, height: u16, pixels: &[[u8; 4]]) -> u16 {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        let argb: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, a]| [a, r, g, b]).collect();
        let data = packer.write_all(&argb).and_then(|()| packer.finish()).expect("a write to memory").into();
        let format = swf::BitmapFormat::Rgb32;
        self.define(|id| {
            Tag::DefineBitsLossless(swf::DefineBitsLossless { version: 2, id, format, width, height, data })
        })
    }

    /// Defines a sound from 16-bit mono samples at 44,100 Hz.
    pub fn sound(&mut self, samples: &[i16]) -> u16 {
        let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let compression = swf::AudioCompression::Uncompressed;
        let format = swf::SoundFormat { compression, sample_rate: 44100, is_stereo: false, is_16_bit: true };
        self.define(|id| Tag::DefineSound(swf::Sound { id, format, num_samples: samples.len() as u32, data: &data }))
    }

    /// Defines a font on an em square of 1024. The glyphs must be in order of their codes.
    pub fn font(&mut self, name: &str, ascent: f64, descent: f64, glyphs: &[Glyph]) -> u16 {
        let units = |length: f64| twips(length).get() as u16;
        let glyphs = glyphs.iter().map(|glyph| swf::Glyph {
            shape_records: glyph.outline.records(Some(1), None),
            code: glyph.code as u16,
            advance: units(glyph.advance),
            bounds: Some(Rectangle::ZERO),
        });
        let layout =
            swf::FontLayout { ascent: units(ascent), descent: units(descent), leading: 0, kerning: Vec::new() };
        self.define(|id| {
            Tag::DefineFont2(Box::new(swf::Font {
                version: 3,
                id,
                name: SwfStr::from_utf8_str(name),
                language: swf::Language::Latin,
                layout: Some(layout),
                glyphs: glyphs.collect(),
                flags: swf::FontFlag::HAS_LAYOUT | swf::FontFlag::HAS_WIDE_CODES,
            }))
        })
    }

    /// Defines a font for ASCII whose glyphs are boxes half an em wide. The ascent is ¾ em, and the descent ¼.
    pub fn box_font(&mut self, name: &str) -> u16 {
        let outline = |code| if code == ' ' { Outline::new() } else { Outline::rect(0.0, -768.0, 512.0, 768.0) };
        let glyphs: Vec<_> = (' '..='~').map(|code| Glyph { code, advance: 512.0, outline: outline(code) }).collect();
        self.font(name, 768.0, 256.0, &glyphs)
    }

    /// Defines one line of static text, from glyph indices and their advances. Its baseline is at y = 0.
    pub fn text(&mut self, font: u16, size: f64, color: Color, glyphs: &[(u32, f64)]) -> u16 {
        let bounds = crate::rect(0.0, -size, glyphs.iter().map(|glyph| glyph.1).sum(), size * 1.25);
        let glyphs = glyphs.iter().map(|&(index, advance)| swf::GlyphEntry { index, advance: twips(advance).get() });
        let records = vec![swf::TextRecord {
            font_id: Some(font),
            color: Some(color),
            x_offset: None,
            y_offset: None,
            height: Some(twips(size)),
            glyphs: glyphs.collect(),
        }];
        self.define(|id| Tag::DefineText2(Box::new(swf::Text { id, bounds, matrix: swf::Matrix::IDENTITY, records })))
    }

    /// Defines a text field.
    pub fn text_field(&mut self, field: swf::EditText<'_>) -> u16 {
        self.define(|id| Tag::DefineEditText(Box::new(field.with_id(id))))
    }

    /// Gives a character a linkage name.
    pub fn export(&mut self, id: u16, name: &str) -> &mut Self {
        self.tag(&Tag::ExportAssets(vec![swf::ExportedAsset { id, name: SwfStr::from_utf8_str(name) }]));
        self
    }

    /// Adds a sprite's `#initclip` block, in ActionScript 2.
    pub fn init_script(&mut self, id: u16, source: &str) -> &mut Self {
        let code = compile(source, self.version);
        self.tag(&Tag::DoInitAction { id, action_data: &code });
        self
    }

    /// Adds an ActionScript 2 class that refers to no other class of the movie by type.
    pub fn class(&mut self, name: &str, source: &str) -> &mut Self {
        let code = compile_class(name, source, self.version);
        let id = self.sprite(|_| {});
        self.export(id, &format!("__Packages.{name}")).tag(&Tag::DoInitAction { id, action_data: &code });
        self
    }

    /// Makes it a movie of ActionScript 3, with the classes of a compiled one. Call this before all else.
    pub fn classes_of(&mut self, compiled: &[u8]) -> &mut Self {
        self.tag(&Tag::FileAttributes(swf::FileAttributes::IS_ACTION_SCRIPT_3));
        let unpacked = swf::decompress_swf(compiled).expect("a movie");
        for tag in swf::parse_swf(&unpacked).expect("a movie").tags {
            if matches!(tag, Tag::DoAbc(_) | Tag::DoAbc2(_)) {
                self.tag(&tag);
            }
        }
        self
    }

    /// Makes it a movie of ActionScript 3, which runs an ABC file at once. Call this before all else.
    pub fn abc(&mut self, file: &[u8]) -> &mut Self {
        self.tag(&Tag::FileAttributes(swf::FileAttributes::IS_ACTION_SCRIPT_3)).tag(&Tag::DoAbc(file));
        self
    }

    /// Gives a character, or with 0 the main timeline, an ActionScript 3 class.
    pub fn link(&mut self, id: u16, class: &str) -> &mut Self {
        self.tag(&Tag::SymbolClass(vec![swf::SymbolClassLink { id, class_name: SwfStr::from_utf8_str(class) }]));
        self
    }

    /// The file's bytes.
    pub fn finish(&self) -> Vec<u8> {
        let header = swf::Header { num_frames: self.frames, ..self.header.clone() };
        let mut file = Vec::new();
        swf::write::write_swf_raw_tags(&header, &[&self.tags[..], &[0, 0]].concat(), &mut file)
            .expect("a valid header");
        file
    }
}
