//! The tags that define characters or describe the file.

use std::sync::Arc;

use bytes::Bytes;
use swf::TagCode;
use swf::error::Result;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use super::{Loader, sound};
use crate::picture::Encoded;
use crate::{
    Button, ButtonSounds, Character, CharacterId, EditText, Font, Graphic, Import, Morph, Picture, StaticText, Symbol,
    TextSettings, Video, convert,
};

impl Loader {
    /// The first definition of an id wins, unless that has been freed.
    pub(super) fn define(&mut self, id: CharacterId, character: Character) {
        let Some(id) = self.id_for_definition(id) else { return };
        self.library.characters.entry(id).or_insert_with(|| {
            self.library.font_order.extend(matches!(character, Character::Font(_)).then_some(id));
            character
        });
    }

    pub(super) fn read_definition(&mut self, code: TagCode, body: Bytes) -> Result<()> {
        match self.read_character(code, &body)? {
            Some(character) => self.define(self.reader(&body).read_u16()?, character),
            None => self.read_annotation(code, &body)?,
        }
        Ok(())
    }

    fn read_character(&mut self, code: TagCode, body: &Bytes) -> Result<Option<Character>> {
        let mut reader = self.reader(body);
        let (version, encoding) = (self.library.header.version, self.library.header.encoding);
        let after_id = body.slice(body.len().min(2)..);
        let graphic = |version| Character::Graphic(Arc::new(Graphic::new(body.clone(), version)));
        let morph = |version| Character::Morph(Arc::new(Morph::new(body.clone(), version)));
        let text = |version| Character::StaticText(Arc::new(StaticText::new(body.clone(), version)));
        let font = |font| Character::Font(Arc::new(font));
        let button = |tag: swf::Button<'_>, body: &Bytes| Character::Button(Arc::new(Button::new(&tag, body)));
        let picture = |encoded| Character::Picture(Arc::new(Picture::new(encoded)));
        let file = |tables, data, alpha| picture(Encoded::File { tables, data, alpha });
        Ok(Some(match code {
            TagCode::DefineShape => graphic(1),
            TagCode::DefineShape2 => graphic(2),
            TagCode::DefineShape3 => graphic(3),
            TagCode::DefineShape4 => graphic(4),
            TagCode::DefineMorphShape => morph(1),
            TagCode::DefineMorphShape2 => morph(2),
            TagCode::DefineText => text(1),
            TagCode::DefineText2 => text(2),
            TagCode::DefineEditText => {
                Character::EditText(Arc::new(EditText::new(&reader.read_define_edit_text()?, encoding)))
            }
            TagCode::DefineFont if self.externals.outlines_are_stripped => font(Font::read_first_stripped(&after_id)?),
            TagCode::DefineFont => font(Font::read_first(&after_id)?),
            TagCode::DefineFont2 => font(Font::read(&after_id, 2, version, encoding)?),
            TagCode::DefineFont3 => font(Font::read(&after_id, 3, version, encoding)?),
            TagCode::DefineFont4 => font(Font::from_open_type(&reader.read_define_font_4()?, body)),
            TagCode::DefineButton => button(reader.read_define_button_1()?, body),
            TagCode::DefineButton2 => self
                .read_with_blend_modes(body.clone(), |reader, body| Ok(button(reader.read_define_button_2()?, body)))?,
            TagCode::DefineBits => file(self.jpeg_tables.clone(), after_id, Bytes::new()),
            TagCode::DefineBitsJpeg2 => file(Bytes::new(), after_id, Bytes::new()),
            TagCode::DefineBitsJpeg3 | TagCode::DefineBitsJpeg4 => {
                let tag = reader.read_define_bits_jpeg_3(if code == TagCode::DefineBitsJpeg3 { 3 } else { 4 })?;
                file(Bytes::new(), body.slice_ref(tag.data), body.slice_ref(tag.alpha_data))
            }
            TagCode::DefineBitsLossless | TagCode::DefineBitsLossless2 => {
                let has_alpha = code == TagCode::DefineBitsLossless2;
                let tag = reader.read_define_bits_lossless(1 + u8::from(has_alpha))?;
                let data = body.slice(body.len() - tag.data.len()..);
                picture(Encoded::Lossless { format: tag.format, has_alpha, width: tag.width, height: tag.height, data })
            }
            TagCode::DefineSound => Character::Sound(sound::event(body, &mut self.library)?),
            TagCode::DefineVideoStream => Character::Video(Arc::new(Video::read(&mut reader)?)),
            TagCode::DefineBinaryData => Character::Binary(body.slice_ref(reader.read_define_binary_data()?.data)),
            _ => return Ok(None),
        }))
    }

    /// Tags that add to the file's description, or to an earlier definition.
    fn read_annotation(&mut self, code: TagCode, body: &Bytes) -> Result<()> {
        let mut reader = self.reader(body);
        let header = &mut self.library.header;
        match code {
            TagCode::FileAttributes if self.tags_read == 1 => {
                let is_set = reader.read_file_attributes()?.contains(swf::FileAttributes::IS_ACTION_SCRIPT_3);
                header.is_action_script_3 = is_set && header.version >= 9;
            }
            TagCode::SetBackgroundColor => _ = header.background.get_or_insert(convert::color(reader.read_rgb()?)),
            TagCode::ScriptLimits => header.script_limits = Some((reader.read_u16()?, reader.read_u16()?)),
            TagCode::JpegTables if self.jpeg_tables.is_empty() => self.jpeg_tables = body.clone(),
            TagCode::DefineScalingGrid => {
                self.library.scaling_grids.insert(reader.read_u16()?, convert::rect(&reader.read_rectangle()?));
            }
            TagCode::CsmTextSettings => {
                let (id, flags) = (reader.read_u16()?, reader.read_u8()?);
                let settings = TextSettings {
                    is_advanced: flags & 0x40 != 0,
                    grid_fit: flags >> 3 & 3,
                    thickness: reader.read_f32().unwrap_or(0.0),
                    sharpness: reader.read_f32().unwrap_or(0.0),
                };
                self.library.text_settings.insert(id, settings);
            }
            TagCode::ImportAssets | TagCode::ImportAssets2 => {
                let url = self.string(reader.read_str()?);
                if code == TagCode::ImportAssets2 {
                    let _reserved = reader.read_u16()?;
                }
                let symbols = self.read_symbols(&mut reader)?;
                self.library.imports.push(Import { url, symbols });
            }
            TagCode::DefineFontInfo | TagCode::DefineFontInfo2 => {
                let info = reader.read_define_font_info(if code == TagCode::DefineFontInfo { 1 } else { 2 })?;
                if let Some(Character::Font(font)) = self.library.characters.get_mut(&info.id)
                    && let Some(font) = Arc::get_mut(font)
                {
                    font.describe(&info, header.version, header.encoding);
                }
            }
            TagCode::VideoFrame => {
                let id = reader.read_u16()?;
                let number = reader.read_u16()?;
                if let Some(Character::Video(video)) = self.library.characters.get_mut(&id)
                    && let Some(video) = Arc::get_mut(video)
                    && let Err(feature) = video.add_frame(number, body.slice(4..))
                {
                    self.library.report_unsupported(feature);
                }
            }
            TagCode::DefineButtonCxform => {
                let tag = reader.read_define_button_cxform()?;
                let parts = self.button_mut(tag.id).into_iter().flat_map(|button| &mut button.parts);
                for (part, color) in parts.zip(&tag.color_transforms) {
                    part.place.color = Some(convert::color_transform(color));
                }
            }
            TagCode::DefineButtonSound => {
                let tag = reader.read_define_button_sound()?;
                let cue = |sound: Option<swf::ButtonSound>| sound.map(|(id, info)| sound::cue(id, &info));
                if let Some(button) = self.button_mut(tag.id) {
                    button.sounds = ButtonSounds {
                        roll_out: cue(tag.over_to_up_sound),
                        roll_over: cue(tag.up_to_over_sound),
                        press: cue(tag.over_to_down_sound),
                        release: cue(tag.down_to_over_sound),
                    };
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Exports, imports and classes share one layout, and one table of names.
    pub(super) fn read_symbols(&mut self, reader: &mut Reader<'_>) -> Result<Vec<Symbol>> {
        let assets = reader.read_export_assets()?;
        let symbols: Vec<_> =
            assets.iter().map(|asset| Symbol { name: self.string(asset.name), id: asset.id }).collect();
        self.tags_read += symbols.len() as u64;
        self.library.by_name.extend(symbols.iter().map(|symbol| (symbol.name.to_lowercase(), symbol.id)));
        Ok(symbols)
    }

    fn button_mut(&mut self, id: CharacterId) -> Option<&mut Button> {
        match self.library.characters.get_mut(&id)? {
            Character::Button(button) => Arc::get_mut(button),
            _ => None,
        }
    }
}
