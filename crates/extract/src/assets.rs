//! The walk over a movie's characters, and the names of their files.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use acetate_playback::{Document, PendingFile, names};
use acetate_scene::Shape;
use acetate_swf::{Character, CharacterId, Container, FieldFlags, Library, Picture, Sound, Timeline};
use anyhow::{Context, Result, ensure};

use crate::svg::SvgWriter;
use crate::{bitmap, flv, selection, sound};

/// A kind of asset, which has a folder of its own.
#[expect(missing_docs, reason = "the names say it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Bitmaps,
    Sounds,
    Videos,
    Text,
    Binary,
    Fonts,
    Shapes,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 7] =
        [Self::Bitmaps, Self::Sounds, Self::Videos, Self::Text, Self::Binary, Self::Fonts, Self::Shapes];

    /// What users, and its folder, call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bitmaps => "bitmaps",
            Self::Sounds => "sounds",
            Self::Videos => "videos",
            Self::Text => "text",
            Self::Binary => "binary",
            Self::Fonts => "fonts",
            Self::Shapes => "shapes",
        }
    }
}

/// Writes a movie's assets of these kinds beneath `folder`, all or none, and counts the files of each kind.
/// With a symbol's name or id, it writes only what that is made of.
pub fn extract(
    document: &Document,
    folder: &Path,
    kinds: &[Kind],
    symbol: Option<&str>,
) -> Result<BTreeMap<Kind, usize>> {
    let library = acetate::internal::library(document.movie().context("a scene file has nothing to extract")?);
    ensure!(
        library.header().container != Container::Video,
        "a video has nothing to extract: `acetate export` converts it"
    );
    let chosen = selection::select(library, symbol)?;
    let symbols = library.classes().iter().chain(library.exports());
    let names: HashMap<_, _> = symbols.map(|symbol| (symbol.id, names::file_name(&symbol.name))).collect();
    let mut characters: Vec<_> = library.characters().collect();
    characters.retain(|(id, _)| chosen.as_ref().is_none_or(|chosen| chosen.contains(id)));
    characters.sort_by_key(|&(id, _)| id);

    let mut extractor =
        Extractor { library, svg: SvgWriter::new(library), output: Output { folder, kinds, files: Vec::new() } };
    for (id, character) in characters {
        document.options().cancel.check()?;
        extractor.character(&stem(id, names.get(&id)), character)?;
    }
    if chosen.is_none() {
        extractor.streams("main", library.root())?;
    }
    let mut counts = BTreeMap::new();
    let (kinds, files): (Vec<_>, Vec<_>) = extractor.output.files.into_iter().unzip();
    for kind in kinds {
        *counts.entry(kind).or_default() += 1;
    }
    PendingFile::commit_all(files)?;
    Ok(counts)
}

/// The id keeps every name apart.
fn stem(id: CharacterId, name: Option<&String>) -> String {
    name.map_or_else(|| id.to_string(), |name| format!("{id}-{name}"))
}

struct Output<'a> {
    folder: &'a Path,
    kinds: &'a [Kind],
    files: Vec<(Kind, PendingFile)>,
}

impl Output<'_> {
    fn write(&mut self, kind: Kind, name: &str, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        if self.kinds.contains(&kind) {
            let folder = self.folder.join(kind.name());
            std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
            self.files.push((kind, PendingFile::written(&folder.join(name), fill)?));
        }
        Ok(())
    }

    fn write_bytes(&mut self, kind: Kind, name: &str, bytes: &[u8]) -> Result<()> {
        self.write(kind, name, |file| Ok(file.write_all(bytes)?))
    }
}

struct Extractor<'a> {
    library: &'a Library,
    svg: SvgWriter<'a>,
    output: Output<'a>,
}

impl Extractor<'_> {
    fn character(&mut self, stem: &str, character: &Character) -> Result<()> {
        let library = self.library;
        match character {
            Character::Picture(picture) if self.output.kinds.contains(&Kind::Bitmaps) => self.picture(stem, picture),
            Character::Sound(sound) => self.sound(stem, sound),
            Character::Sprite(timeline) => self.streams(stem, timeline),
            Character::Video(video) => match video.track.as_ref().filter(|track| !track.packets().is_empty()) {
                Some(track) => self.output.write(Kind::Videos, &format!("{stem}.flv"), |file| {
                    flv::write(track, video.bounds, library.header().playing_rate(), file)
                }),
                None => Ok(()),
            },
            Character::StaticText(text) => match text.plain_text(library) {
                Some(text) => self.text(&format!("{stem}.txt"), &text),
                // Its font does not say which characters the glyphs are, so only their look can be kept.
                None => {
                    let shape = text.shape(library, |_| None);
                    self.output.write(Kind::Text, &format!("{stem}.svg"), |file| self.svg.write(&shape, file))
                }
            },
            Character::EditText(field) => {
                let ending = if field.flags.contains(FieldFlags::HTML) { "html" } else { "txt" };
                self.text(&format!("{stem}.{ending}"), field.text.as_deref().unwrap_or_default())
            }
            Character::Binary(bytes) => {
                self.output.write_bytes(Kind::Binary, &format!("{stem}.{}", ending_of(bytes)), bytes)
            }
            Character::Font(font) => match &font.open_type {
                Some(bytes) => self.output.write_bytes(Kind::Fonts, &format!("{stem}.otf"), bytes),
                None => Ok(()),
            },
            Character::Graphic(graphic) => self.shape(stem, || graphic.shape(library)),
            Character::Morph(morph) => {
                self.shape(&format!("{stem}-start"), || morph.shape(0, library))?;
                self.shape(&format!("{stem}-end"), || morph.shape(u16::MAX, library))
            }
            Character::Picture(_) | Character::Button(_) => Ok(()),
        }
    }

    /// A JPEG with alpha is written twice: as it is stored, and as a PNG of how it looks.
    fn picture(&mut self, stem: &str, picture: &Picture) -> Result<()> {
        if let Some((ending, bytes)) = picture.file() {
            self.output.write_bytes(Kind::Bitmaps, &format!("{stem}.{ending}"), &bytes)?;
        }
        // Decoding also tells of any damage.
        match picture.image(self.library).filter(|image| !image.pixels().is_empty()) {
            Some(image) if bitmap::whole_file(picture).is_none() => {
                self.output.write(Kind::Bitmaps, &format!("{stem}.png"), |file| bitmap::write_png(&image, file))
            }
            _ => Ok(()),
        }
    }

    fn sound(&mut self, stem: &str, sound: &Sound) -> Result<()> {
        let Some(ending) = sound::ending(sound) else { return Ok(()) };
        self.output.write(Kind::Sounds, &format!("{stem}.{ending}"), |file| sound::write(sound, file))
    }

    /// Each unbroken stretch of a timeline's stream is named by the frame on which it starts.
    fn streams(&mut self, stem: &str, timeline: &Timeline) -> Result<()> {
        for (frame, number) in timeline.frames.iter().zip(1..) {
            if let Some(cue) = frame.stream.as_ref().filter(|cue| cue.frames_in == 0) {
                self.sound(&format!("{stem}-frame{number}"), &cue.sound)?;
            }
        }
        Ok(())
    }

    fn text(&mut self, name: &str, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.output.write_bytes(Kind::Text, name, text.replace("\r\n", "\n").replace('\r', "\n").as_bytes())
    }

    fn shape(&mut self, stem: &str, shape: impl FnOnce() -> Shape) -> Result<()> {
        self.output.write(Kind::Shapes, &format!("{stem}.svg"), |file| self.svg.write(&shape(), file))
    }
}

/// Embedded data has no name, so its first bytes choose an ending.
fn ending_of(bytes: &[u8]) -> &'static str {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"FWS", "swf"),
        (b"CWS", "swf"),
        (b"ZWS", "swf"),
        (b"\x89PNG", "png"),
        (b"\xff\xd8\xff", "jpg"),
        (b"GIF8", "gif"),
        (b"ID3", "mp3"),
        (b"PK\x03\x04", "zip"),
        (b"<?xml", "xml"),
    ];
    SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map_or("bin", |(_, ending)| ending)
}
