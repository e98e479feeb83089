//! The walk over a file's tags.
//!
//! The swf crate reads single tags well, but fails a whole sprite or file on one bad tag and
//! recurses without limit. So tags are cut apart here, and handed to it one at a time.

mod control;
mod define;
mod gfx;
mod redefine;
mod sound;
mod video_file;

use std::sync::Arc;

use acetate_scene::{Bitmap, LimitError, Limits, Rect, Smoothing};
use bytes::Bytes;
use encoding_rs::Encoding;
use swf::TagCode;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use self::control::TimelineBuilder;
use self::gfx::Externals;
use self::redefine::Redefinitions;
use crate::container::{self, PREFIX_BYTES};
use crate::{
    Character, Command, Container, Frame, Header, Library, LoadError, Picture, Place, PlaceMode, Timeline, convert,
    picture, wrapper,
};

/// The code of a tag that the specification leaves out.
const FREE_CHARACTER: u16 = 3;

/// How a file is to be read.
#[derive(Clone, Copy, Debug)]
pub struct LoadOptions {
    /// The limits on its size.
    pub limits: Limits,
    /// The encoding of strings before SWF 6, which used that of the author's computer and do not name it.
    pub legacy_encoding: &'static Encoding,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { limits: Limits::default(), legacy_encoding: encoding_rs::WINDOWS_1252 }
    }
}

impl Library {
    /// Reads a SWF, bare or in a projector or gzip; or a JPEG, PNG or GIF as a movie of one frame.
    pub fn load(file: impl Into<Bytes>, options: &LoadOptions) -> Result<Self, LoadError> {
        let file = wrapper::unwrap(file.into(), &options.limits)?;
        if picture::is_image(&file) {
            return Self::load_image(&file, options);
        }
        Self::load_movie(file, options, Externals::default(), None)
    }

    fn load_movie(
        file: Bytes,
        options: &LoadOptions,
        externals: Externals,
        first_reading: Option<&Self>,
    ) -> Result<Self, LoadError> {
        let container::Unpacked { container, version, declared_bytes, body, has_wrong_checksum } =
            container::unpack(&file, &options.limits)?;
        let mut reader = Reader::new(&body, version);
        let mut read_header =
            || -> swf::error::Result<_> { Ok((reader.read_rectangle()?, reader.read_u16()?, reader.read_u16()?)) };
        let (stage, rate, frames) =
            read_header().map_err(|_| LoadError::Header("cut off or damaged inside its header"))?;
        let header = Header {
            container,
            version,
            stage: whole_pixels(convert::rect(&stage)),
            frame_rate: f64::from(rate) / 256.0,
            declared_bytes,
            loaded_bytes: body.len() as u32 + PREFIX_BYTES,
            encoding: if version < 6 { options.legacy_encoding } else { encoding_rs::UTF_8 },
            ..blank_header(&file)
        };
        let mut library = Self::new(header, body.clone(), options.limits);
        if let Some(earlier) = first_reading {
            library.remember_reports(earlier);
        }
        let mut loader = Loader {
            library,
            externals,
            jpeg_tables: Bytes::new(),
            tags_read: 0,
            redefinitions: Redefinitions::default(),
        };
        let root = loader.read_timeline(body.slice_ref(reader.as_slice()), frames, true)?;
        let mut library = loader.library;
        let (loaded, found) = (library.header.loaded_bytes, root.last_frame());
        if loaded < declared_bytes && !root.complete {
            library.report_damage(format!(
                "the file is cut off: it has {loaded} of {declared_bytes} bytes, and {found} of {frames} frames"
            ));
        } else if !root.complete && found < frames {
            library.report_damage(format!(
                "the file's length is wrong: the {declared_bytes} bytes that it declares hold {found} of {frames} frames"
            ));
        }
        if has_wrong_checksum {
            library.report_damage("the file's checksum is wrong, so some of its contents may be too".into());
        }
        library.root = Arc::new(root);
        Ok(library)
    }

    /// A movie of one frame that shows a host's picture, and any later change to it.
    pub fn from_bitmap(bitmap: Bitmap, smoothing: Smoothing, limits: Limits) -> Self {
        let image = bitmap.image();
        let stage = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let mut library = Self::new(Header { stage, ..blank_header(&[]) }, Bytes::new(), limits);
        library.characters.insert(1, Character::Picture(Arc::new(Picture::from_bitmap(bitmap, smoothing))));
        library.root = one_frame_showing(1);
        library
    }

    fn load_image(file: &Bytes, options: &LoadOptions) -> Result<Self, LoadError> {
        let image = picture::decode_what_is_there(file, &options.limits)?;
        let stage = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let mut library = Self::new(Header { stage, ..blank_header(file) }, file.clone(), options.limits);
        if picture::is_cut_off_jpeg(file) {
            library.report_damage("the picture is cut off".into());
        }
        library.characters.insert(1, Character::Picture(Arc::new(Picture::from_file(file.clone(), image))));
        library.root = one_frame_showing(1);
        Ok(library)
    }
}

fn one_frame_showing(id: crate::CharacterId) -> Arc<Timeline> {
    let commands = vec![Command::Place(Box::new(Place::new(1, PlaceMode::New(id))))];
    let frames = vec![Frame { commands, ..Frame::default() }];
    Arc::new(Timeline { frames, declared_frames: 1, complete: true, ..Timeline::default() })
}

/// Flash drops the fractions of the stage's corner and size.
fn whole_pixels(stage: Rect) -> Rect {
    let whole = |length: f64| (length + 1e-6).floor();
    Rect::from_xywh(stage.left.trunc(), stage.top.trunc(), whole(stage.width()), whole(stage.height()))
}

fn blank_header(file: &[u8]) -> Header {
    Header {
        container: Container::Image,
        version: 0,
        stage: Rect::EMPTY,
        frame_rate: 12.0,
        background: None,
        is_action_script_3: false,
        declared_bytes: file.len() as u32,
        loaded_bytes: file.len() as u32,
        file_bytes: file.len(),
        encoding: encoding_rs::UTF_8,
        script_limits: None,
    }
}

struct Loader {
    library: Library,
    externals: Externals,
    jpeg_tables: Bytes,
    tags_read: u64,
    redefinitions: Redefinitions,
}

impl Loader {
    fn read_timeline(&mut self, mut rest: Bytes, declared_frames: u16, is_root: bool) -> Result<Timeline, LimitError> {
        let mut timeline = TimelineBuilder::new(declared_frames, rest.len() as u32, self.library.header.playing_rate());
        while let Some((code, body)) = next_tag(&mut rest) {
            self.tags_read += 1;
            LimitError::check("tags", self.tags_read, self.library.limits.tags.into())?;
            let result = match TagCode::from_u16(code) {
                Some(TagCode::End) => return Ok(timeline.finish(true, is_root)),
                // Flash ignores a sprite defined inside another, so this recurses one level at most.
                Some(TagCode::DefineSprite) => {
                    if let (&[a, b, c, d, ..], true) = (&body[..], is_root) {
                        let sprite = self.read_timeline(body.slice(4..), u16::from_le_bytes([c, d]), false)?;
                        self.define(u16::from_le_bytes([a, b]), Character::Sprite(Arc::new(sprite)));
                    }
                    Ok(())
                }
                Some(code) => self.read_tag(code, body, &mut timeline),
                None if code == FREE_CHARACTER => self.free_character(&body),
                None => self.read_gfx_tag(code, &body, &mut timeline),
            };
            if let Err(error) = result {
                self.library.report_damage(format!("skipped a damaged {} tag: {error}", TagCode::format(code)));
            }
        }
        Ok(timeline.finish(false, is_root))
    }

    fn reader<'a>(&self, bytes: &'a [u8]) -> Reader<'a> {
        Reader::new(bytes, self.library.header.version)
    }

    fn string(&self, text: &swf::SwfStr) -> String {
        text.to_string_lossy(self.library.header.encoding)
    }

    /// Runs `read` on a tag that may hold blend modes. The swf crate stops at one that it does not
    /// know, which Flash takes as normal: that byte is then mended and the tag read again.
    fn read_with_blend_modes<T>(
        &self,
        mut body: Bytes,
        read: impl Fn(&mut Reader<'_>, &Bytes) -> swf::error::Result<T>,
    ) -> swf::error::Result<T> {
        const MOST_REPAIRS: usize = 16;
        for _ in 0..MOST_REPAIRS {
            let mut reader = self.reader(&body);
            match read(&mut reader, &body) {
                Err(swf::error::Error::InvalidData(reason)) if reason.contains("blend mode") => {
                    let mut mended = body.to_vec();
                    mended[reader.pos(&body) - 1] = 0;
                    body = mended.into();
                }
                result => return result,
            }
        }
        read(&mut self.reader(&body), &body)
    }
}

/// Takes one tag's code and body off the front. A tag that runs past the end of the data ends it.
fn next_tag(rest: &mut Bytes) -> Option<(u16, Bytes)> {
    let mut reader = Reader::new(rest, 1);
    let (code, length) = reader.read_tag_code_and_length().ok()?;
    let (body, after) = reader.as_slice().split_at_checked(length)?;
    let body = rest.slice_ref(body);
    *rest = rest.slice_ref(after);
    Some((code, body))
}
