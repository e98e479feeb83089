//! The tags that Scaleform's exporter adds, most of which name a file beside the movie.
//!
//! A first reading only lists those files. A player then reads the movie again, with them.

use std::sync::Arc;

use acetate_scene::{Bitmap, Image, LimitError, Point, Rect, Smoothing};
use bytes::Bytes;
use rustc_hash::FxHashMap;
use swf::error::{Error, Result};
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use super::control::TimelineBuilder;
use super::{LoadOptions, Loader};
use crate::gfx::glyph_texture::TextureGlyph;
use crate::{Character, CharacterId, Font, Library, Picture, gfx};

const EXPORTER: u16 = 1000;
const OLD_IMAGE: u16 = 1001;
const GLYPH_TEXTURE: u16 = 1002;
const COMPACT_FONT: u16 = 1005;
const SOUND: u16 = 1006;
const STREAM_SOUND: u16 = 1007;
const ATLAS_PART: u16 = 1008;
const IMAGE: u16 = 1009;

/// From this version on the exporter's tag has flags.
const FLAGS_VERSION: u16 = 0x10a;
const OUTLINES_ARE_STRIPPED: u32 = 0x10;
/// The kind of id that an image has when it is no character.
const ATLAS: u16 = 9;
/// A texture's nominal glyph size leaves room around the em, which is two thirds of it.
const EM_SHARE: f64 = 2.0 / 3.0;
/// A movie may name no more files than this.
const MOST_FILES: usize = 16_384;

#[derive(Default)]
pub(super) struct Externals {
    /// By their names. On the first reading there are none.
    files: FxHashMap<String, Bytes>,
    atlases: FxHashMap<u16, Image>,
    /// The area of all the pictures so far.
    pixels: u64,
    pub outlines_are_stripped: bool,
}

impl Library {
    /// The files beside it that hold its pictures, glyphs and sounds.
    pub fn external_files(&self) -> impl Iterator<Item = &str> {
        self.external_files.iter().map(String::as_str)
    }

    /// The library with what `read` gives of those files. Once it has given them all, every caller shares the result.
    pub fn with_external_files(self: &Arc<Self>, read: &mut dyn FnMut(&str) -> Option<Vec<u8>>) -> Arc<Self> {
        if let Some(complete) = self.complete.get() {
            return complete.clone();
        }
        let mut room = self.limits.unpacked_bytes;
        let fits = |(name, file): &(String, Bytes)| {
            let left = room.checked_sub(file.len() as u64);
            room = left.unwrap_or(0);
            left.or_else(|| {
                self.report_damage(format!("skipped {name:?}: the movie's files pass the limit on unpacked bytes"));
                None
            })
            .is_some()
        };
        let found = self.external_files.iter().filter_map(|name| Some((name.clone(), read(name)?.into())));
        let files: FxHashMap<String, Bytes> = found.filter(fits).collect();
        if files.is_empty() {
            return self.clone();
        }
        let is_complete = files.len() == self.external_files.len();
        let options = LoadOptions { limits: self.limits, legacy_encoding: self.header.encoding };
        let externals = Externals { files, ..Externals::default() };
        let Ok(mut library) = Self::load_movie(self.unpacked_file().into(), &options, externals, Some(self)) else {
            return self.clone();
        };
        library.header = self.header.clone();
        library.external_files.clear();
        let library = Arc::new(library);
        if is_complete { self.complete.get_or_init(|| library).clone() } else { library }
    }
}

fn read_words<const N: usize>(reader: &mut Reader<'_>) -> Result<[u16; N]> {
    let mut words = [0; N];
    words.iter_mut().try_for_each(|word| reader.read_u16().map(|read| *word = read))?;
    Ok(words)
}

impl Loader {
    /// Tags 1003 and 1004 only offer textures for gradients that the shapes still have.
    pub(super) fn read_gfx_tag(&mut self, code: u16, body: &Bytes, timeline: &mut TimelineBuilder) -> Result<()> {
        let reader = &mut self.reader(body);
        match code {
            EXPORTER => {
                let has_flags = reader.read_u16()? >= FLAGS_VERSION;
                self.externals.outlines_are_stripped = has_flags && reader.read_u32()? & OUTLINES_ARE_STRIPPED != 0;
            }
            OLD_IMAGE | IMAGE => {
                let id = reader.read_u16()?;
                let kind = if code == IMAGE { reader.read_u16()? } else { 0 };
                let [_format, width, height] = read_words(reader)?;
                let export_name = self.string(reader.read_str_with_len()?);
                let name = reader.read_str_with_len().map_or_else(|_| export_name.clone(), |name| self.string(name));
                let Some(image) = self.external_image(&name, Some([width, height])) else { return Ok(()) };
                if kind == ATLAS {
                    self.externals.atlases.insert(id, image);
                } else {
                    self.define_image(id, image);
                    self.library.by_name.extend((!export_name.is_empty()).then(|| (export_name.to_lowercase(), id)));
                }
            }
            ATLAS_PART => {
                let [id, atlas, left, top, right, bottom] = read_words(reader)?;
                let has_room = self.externals.pixels <= self.library.limits.library_pixels;
                if let Some(atlas) = self.externals.atlases.get(&atlas) {
                    let part = has_room.then(|| gfx::cropped(atlas, [left, top, right, bottom])).flatten();
                    let part = part.ok_or_else(|| {
                        Error::invalid_data("it lies outside its atlas, or passes the limit on pixels")
                    })?;
                    self.externals.pixels += part.pixels().len() as u64;
                    self.define_image(id, part);
                }
            }
            GLYPH_TEXTURE if self.externals.outlines_are_stripped => self.read_glyph_texture(reader)?,
            COMPACT_FONT => {
                let id = reader.read_u16()?;
                let font = Font::read_compact(&body.slice(2..), self.library.header.encoding)?;
                self.define(id, Character::Font(Arc::new(font)));
            }
            SOUND => {
                let [id, _format, _bits, _channels] = read_words(reader)?;
                let [_rate, _samples, delay] = [reader.read_u32()?, reader.read_u32()?, reader.read_u32()?];
                let export_name = self.string(reader.read_str_with_len()?);
                if let Some(sound) = self.external_sound(reader, delay)? {
                    self.define(id, Character::Sound(sound));
                    self.library.by_name.extend((!export_name.is_empty()).then(|| (export_name.to_lowercase(), id)));
                }
            }
            STREAM_SOUND => {
                let [_format, _bits, _channels] = read_words(reader)?;
                let [_rate, _samples, delay] = [reader.read_u32()?, reader.read_u32()?, reader.read_u32()?];
                let [first, last] =
                    [reader.read_u32()?, reader.read_u32()?].map(|frame| frame.min(u16::MAX.into()) as usize);
                if let Some(sound) = self.external_sound(reader, delay)?.filter(|_| first <= last) {
                    timeline.stream.add_whole(first..last + 1, sound);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn external_file(&mut self, name: &str) -> Option<Bytes> {
        if self.library.external_files.len() < MOST_FILES {
            self.library.external_files.insert(name.into());
        } else {
            self.library.report_damage(format!("it names more than {MOST_FILES} files"));
        }
        self.externals.files.get(name).cloned()
    }

    /// A picture's file, decoded and brought to the size that the movie declares.
    fn external_image(&mut self, name: &str, size: Option<[u16; 2]>) -> Option<Image> {
        let file = self.external_file(name)?;
        let limits = self.library.limits;
        let [width, height] = size.unwrap_or_default();
        let mut decode = || {
            limits.check_bitmap(width.into(), height.into())?;
            LimitError::check("library pixels", self.externals.pixels, limits.library_pixels)?;
            let image = gfx::decode_texture(&file, &limits)?;
            self.externals.pixels += (image.pixels().len() as u64).max(u64::from(width) * u64::from(height));
            Ok(gfx::stretched(image, width, height))
        };
        decode().unwrap_or_else(|error: crate::PictureError| {
            self.library.report_damage(format!("skipped {name:?}: {error}"));
            None
        })
    }

    fn define_image(&mut self, id: CharacterId, image: Image) {
        self.define(id, Character::Picture(Arc::new(Picture::from_bitmap(Bitmap::new(image), Smoothing::AtBest))));
    }

    fn external_sound(&mut self, reader: &mut Reader<'_>, delay: u32) -> Result<Option<crate::Sound>> {
        let name = self.string(reader.read_str_with_len()?);
        let Some(file) = self.external_file(&name) else { return Ok(None) };
        let sound = gfx::read_sound(file, delay);
        if sound.is_none() {
            self.library.report_damage(format!("skipped {name:?}: it is not an MP3, or a WAV of 8 or 16 bits"));
        }
        Ok(sound)
    }

    fn read_glyph_texture(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let [_id, _kind, _format] = read_words(reader)?;
        let name = self.string(reader.read_str_with_len()?);
        let [_width, _height] = read_words(reader)?;
        let _padding = reader.read_u8()?;
        let [nominal_size, count] = read_words(reader)?;
        let Some(texture) = self.external_image(&name, None).map(Arc::new) else { return Ok(()) };
        let size = [texture.width(), texture.height()].map(f64::from);
        let texels_per_em = f64::from(nominal_size.max(1)) * EM_SHARE;
        let mut glyphs = Vec::new();
        for _ in 0..count {
            let mut point = || -> Result<Point> {
                Ok(Point::new(f64::from(reader.read_f32()?) * size[0], f64::from(reader.read_f32()?) * size[1]))
            };
            let [first, last, origin] = [point()?, point()?, point()?];
            let cell = Rect::new(first.x, first.y, last.x, last.y);
            // The exporter has drawn the glyph from the next whole texel, whatever fraction it gives.
            let origin = Point::new(origin.x.ceil(), origin.y.ceil());
            glyphs.push(TextureGlyph { texture: texture.clone(), cell, origin, texels_per_em });
        }
        for _ in 0..reader.read_u16()? {
            let [id, count] = read_words(reader)?;
            for _ in 0..count {
                let [in_font, in_texture] = read_words(reader)?.map(usize::from);
                if let Some(Character::Font(font)) = self.library.characters.get_mut(&id)
                    && let Some((font, glyph)) = Arc::get_mut(font).zip(glyphs.get(in_texture))
                {
                    font.take_from_texture(in_font, glyph.clone());
                }
            }
        }
        Ok(())
    }
}
