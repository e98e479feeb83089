//! DefineFont 1 to 3, and Scaleform's compact fonts.
//!
//! The tables are read here, not by the swf crate, so that glyphs can wait until they are shown:
//! a CJK font has thousands, and a hostile one can point them all at one huge shape.

use std::sync::{Arc, OnceLock};

use acetate_scene::{FillRule, Path};
use bytes::Bytes;
use encoding_rs::Encoding;
use rustc_hash::FxHashMap;
use swf::error::{Error, Result};
use swf::extensions::ReadSwfExt;
use swf::read::Reader;
use swf::{FontFlag, FontInfoFlag, SwfStr};

use crate::edges;
use crate::gfx::compact_font::{self, Numbers};
use crate::gfx::glyph_texture::TextureGlyph;

/// An embedded font, or just the name of a device font. Lengths are in ems.
#[derive(Debug, Default)]
pub struct Font {
    /// The family name.
    pub name: String,
    /// Whether it is the bold face.
    pub bold: bool,
    /// Whether it is the italic face.
    pub italic: bool,
    /// Whether it has metrics. A font that only static text uses has none.
    pub has_layout: bool,
    /// The OpenType file of a DefineFont4, which has no other glyphs.
    pub open_type: Option<Bytes>,
    /// From the top of a line to the baseline.
    pub ascent: f64,
    /// From the baseline to the bottom of a line.
    pub descent: f64,
    em: f64,
    glyphs: Vec<Glyph>,
    by_code: FxHashMap<u16, usize>,
    kerning: FxHashMap<[u16; 2], i16>,
}

#[derive(Debug)]
struct Glyph {
    outline: Arc<Outline>,
    advance: u16,
    code: u16,
}

#[derive(Debug)]
struct Outline {
    source: Source,
    path: OnceLock<Option<Path>>,
}

#[derive(Debug)]
enum Source {
    Blank,
    Records(Bytes),
    /// A compact font's data, and the glyph's place in that.
    Compact(Bytes, usize),
    Texture(Box<TextureGlyph>),
}

impl Outline {
    fn new(source: Source) -> Arc<Self> {
        Arc::new(Self { source, path: OnceLock::new() })
    }
}

impl Font {
    /// `bytes` are those that `tag` was read from.
    pub(crate) fn from_open_type(tag: &swf::Font4<'_>, bytes: &Bytes) -> Self {
        Self {
            name: tag.name.to_string_lossy(encoding_rs::UTF_8),
            bold: tag.is_bold,
            italic: tag.is_italic,
            has_layout: tag.data.is_some(),
            open_type: tag.data.map(|data| bytes.slice_ref(data)),
            ..Self::default()
        }
    }

    /// How many glyphs it has.
    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    /// The glyph for a UTF-16 code unit.
    pub fn glyph_for(&self, code: u16) -> Option<usize> {
        self.by_code.get(&code).copied()
    }

    /// The UTF-16 code unit that a glyph stands for, or 0 where the font does not say.
    pub fn code(&self, glyph: usize) -> u16 {
        self.glyphs.get(glyph).map_or(0, |glyph| glyph.code)
    }

    /// How far a glyph moves the pen.
    pub fn advance(&self, glyph: usize) -> f64 {
        self.glyphs.get(glyph).map_or(0.0, |glyph| f64::from(glyph.advance) / self.em)
    }

    /// What is added to the advance between two characters.
    pub fn kerning(&self, left: u16, right: u16) -> f64 {
        self.kerning.get(&[left, right]).map_or(0.0, |&units| f64::from(units) / self.em)
    }

    /// How its outlines are filled. The contours of a glyph may overlap.
    pub fn fill_rule(&self) -> FillRule {
        FillRule::NonZero
    }

    /// A glyph's outline, unless it is blank.
    pub fn outline(&self, glyph: usize) -> Option<&Path> {
        let outline = &self.glyphs.get(glyph)?.outline;
        let convert = || match &outline.source {
            Source::Blank => None,
            Source::Records(records) => {
                // The swf crate reads glyph records only as part of a font: hand it one with a single glyph.
                let font = [&[0, 0, 2, 0], &records[..]].concat();
                let records = Reader::new(&font, 1).read_define_font_1().ok()?.glyphs.pop()?;
                edges::layers(&records).first()?.1.fill_path(1, self.fill_rule(), self.em)
            }
            Source::Compact(data, offset) => compact_font::outline(data, *offset, self.em),
            Source::Texture(glyph) => glyph.trace(),
        };
        outline.path.get_or_init(convert).as_ref()
    }

    /// Reads DefineFont from after its id.
    pub(crate) fn read_first(table: &Bytes) -> Result<Self> {
        let count = Reader::new(table, 1).read_u16().unwrap_or(0) / 2;
        let mut reader = Reader::new(table, 1);
        let offsets = (0..count).map(|_| Ok(reader.read_u16()?.into())).collect::<Result<Vec<_>>>()?;
        Ok(Self { em: 1024.0, glyphs: glyphs(table, &offsets), ..Self::default() })
    }

    /// Reads a DefineFont of which Scaleform's exporter has left only the first offset, which tells the count.
    pub(crate) fn read_first_stripped(table: &Bytes) -> Result<Self> {
        let count = Reader::new(table, 1).read_u16()? / 2;
        Ok(Self { em: 1024.0, glyphs: blank_glyphs(count), ..Self::default() })
    }

    /// Gives a glyph the outline that a texture has for it.
    pub(crate) fn take_from_texture(&mut self, glyph: usize, source: TextureGlyph) {
        if let Some(glyph) = self.glyphs.get_mut(glyph) {
            glyph.outline = Outline::new(Source::Texture(Box::new(source)));
        }
    }

    /// Reads a compact font from after its id.
    pub(crate) fn read_compact(tag: &Bytes, encoding: &'static Encoding) -> Result<Self> {
        const ITALIC: u16 = 1;
        const BOLD: u16 = 2;
        let mut reader = Reader::new(tag, 1);
        let name = reader.read_str()?.to_string_lossy(encoding);
        let flags = reader.read_u16()?;
        let em = f64::from(reader.read_u16()?.max(1));
        let ascent = f64::from(reader.read_i16()?) / em;
        let descent = f64::from(reader.read_i16()?) / em;
        let _leading = reader.read_i16()?;
        let (bold, italic) = (flags & BOLD != 0, flags & ITALIC != 0);
        let mut font = Self { name, bold, italic, has_layout: true, em, ascent, descent, ..Self::default() };
        let count = reader.read_u32()?;
        let outline_bytes = reader.read_u32()?;
        reader.read_slice(outline_bytes as usize)?;
        for index in 0..count as usize {
            let (code, advance, offset) = (reader.read_u16()?, reader.read_i16()?, reader.read_u32()?);
            let outline = Outline::new(Source::Compact(tag.clone(), offset as usize));
            font.glyphs.push(Glyph { outline, advance: advance.max(0) as u16, code });
            font.by_code.entry(code).or_insert(index);
        }
        let mut rest = Numbers(reader.as_slice());
        let pairs = rest.long().ok_or_else(|| Error::invalid_data("it ends before its kerning"))?;
        let mut reader = Reader::new(rest.0, 1);
        for _ in 0..pairs {
            font.kerning.insert([reader.read_u16()?, reader.read_u16()?], reader.read_i16()?);
        }
        Ok(font)
    }

    /// Reads DefineFont2 or 3 from after its id.
    pub(crate) fn read(tag: &Bytes, tag_version: u8, swf_version: u8, encoding: &'static Encoding) -> Result<Self> {
        let mut reader = Reader::new(tag, swf_version);
        let flags = FontFlag::from_bits_retain(reader.read_u8()?);
        let _language = reader.read_u8()?;
        let codes = Codes::new(swf_version, flags.contains(FontFlag::IS_SHIFT_JIS), encoding);
        let mut font = Self {
            name: codes.name(reader.read_str_with_len()?),
            bold: flags.contains(FontFlag::IS_BOLD),
            italic: flags.contains(FontFlag::IS_ITALIC),
            em: if tag_version >= 3 { 20480.0 } else { 1024.0 },
            ..Self::default()
        };
        let count = reader.read_u16()?;
        let table = tag.slice_ref(reader.as_slice());
        let wide_offsets = flags.contains(FontFlag::HAS_WIDE_OFFSETS);
        let mut read_offset = || -> Result<usize> {
            Ok(if wide_offsets { reader.read_u32()? as usize } else { reader.read_u16()?.into() })
        };
        // Where Scaleform's exporter has taken the outlines out, one offset of 0 stands for them all.
        let is_stripped = count > 0 && table.starts_with(if wide_offsets { &[0; 4] } else { &[0; 2] });
        let offsets = (0..if is_stripped { 1 } else { count }).map(|_| read_offset()).collect::<Result<Vec<_>>>()?;
        let code_table = read_offset().unwrap_or(0).min(table.len());
        if count > 0 {
            font.glyphs = if is_stripped { blank_glyphs(count) } else { glyphs(&table.slice(..code_table), &offsets) };
            reader = Reader::new(&table[code_table..], swf_version);
        }
        let read_code = |reader: &mut Reader<'_>| -> Result<u16> {
            let wide = flags.contains(FontFlag::HAS_WIDE_CODES);
            Ok(codes.unicode(if wide { reader.read_u16()? } else { reader.read_u8()?.into() }))
        };
        font.set_codes((0..count).map_while(|_| read_code(&mut reader).ok()));
        if flags.contains(FontFlag::HAS_LAYOUT) {
            // Many fonts end before their bounds or kerning: what was read by then stands.
            let _ = font.read_layout(&mut reader, read_code);
        }
        Ok(font)
    }

    fn read_layout(
        &mut self,
        reader: &mut Reader<'_>,
        read_code: impl Fn(&mut Reader<'_>) -> Result<u16>,
    ) -> Result<()> {
        self.ascent = f64::from(reader.read_u16()?) / self.em;
        self.descent = f64::from(reader.read_u16()?) / self.em;
        self.has_layout = true;
        let _leading = reader.read_i16()?;
        for glyph in &mut self.glyphs {
            glyph.advance = reader.read_u16()?;
        }
        for _ in &self.glyphs {
            reader.read_rectangle()?;
        }
        for _ in 0..reader.read_u16()? {
            self.kerning.insert([read_code(reader)?, read_code(reader)?], reader.read_i16()?);
        }
        Ok(())
    }

    /// Takes the name and codes of DefineFontInfo.
    pub(crate) fn describe(&mut self, info: &swf::FontInfo<'_>, swf_version: u8, encoding: &'static Encoding) {
        let codes = Codes::new(swf_version, info.flags.contains(FontInfoFlag::IS_SHIFT_JIS), encoding);
        self.name = codes.name(info.name);
        self.bold = info.flags.contains(FontInfoFlag::IS_BOLD);
        self.italic = info.flags.contains(FontInfoFlag::IS_ITALIC);
        self.set_codes(info.code_table.iter().map(|&code| codes.unicode(code)));
    }

    fn set_codes(&mut self, codes: impl Iterator<Item = u16>) {
        for ((index, glyph), code) in self.glyphs.iter_mut().enumerate().zip(codes) {
            glyph.code = code;
            self.by_code.entry(code).or_insert(index);
        }
    }
}

fn blank_glyphs(count: u16) -> Vec<Glyph> {
    let blank = Outline::new(Source::Blank);
    (0..count).map(|_| Glyph { outline: blank.clone(), advance: 0, code: 0 }).collect()
}

/// Each outline reaches to the next greater offset, so no byte belongs to two of them.
fn glyphs(table: &Bytes, offsets: &[usize]) -> Vec<Glyph> {
    let mut bounds: Vec<usize> = offsets.iter().map(|&offset| offset.min(table.len())).collect();
    bounds.sort_unstable();
    bounds.dedup();
    bounds.push(table.len());
    let outline = |ends: &[usize]| Outline::new(Source::Records(table.slice(ends[0]..ends[1])));
    let outlines: Vec<_> = bounds.windows(2).map(outline).collect();
    let glyph = |&offset: &usize| {
        let index = bounds.partition_point(|&start| start < offset.min(table.len()));
        Glyph { outline: outlines[index].clone(), advance: 0, code: 0 }
    };
    offsets.iter().map(glyph).collect()
}

/// What a font's character codes mean: Unicode from SWF 6, and a code page before.
struct Codes(Option<&'static Encoding>);

impl Codes {
    fn new(swf_version: u8, shift_jis: bool, encoding: &'static Encoding) -> Self {
        Self((swf_version < 6).then_some(if shift_jis { encoding_rs::SHIFT_JIS } else { encoding }))
    }

    fn name(&self, name: &SwfStr) -> String {
        name.to_str_lossy(self.0.unwrap_or(encoding_rs::UTF_8)).trim_end_matches('\0').into()
    }

    fn unicode(&self, code: u16) -> u16 {
        let Some(encoding) = self.0.filter(|encoding| code <= 0xff || !encoding.is_single_byte()) else { return code };
        let bytes = code.to_be_bytes();
        let (text, _) = encoding.decode_without_bom_handling(&bytes[usize::from(code <= 0xff)..]);
        text.encode_utf16().next().unwrap_or(code)
    }
}
