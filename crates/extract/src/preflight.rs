//! What playing a movie will take.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use acetate::{Folder, Movie};
use acetate_avm2::abc;
use acetate_swf::{Character, FieldFlags, Library};

/// The endings that make a string in a script look like the name of a file to load.
const FILE_ENDINGS: [&str; 17] = [
    "swf", "gfx", "jpg", "jpeg", "png", "gif", "mp3", "flv", "f4v", "mp4", "xml", "txt", "css", "csv", "json", "dat",
    "bin",
];
/// The device fonts for which a bundled one has the same widths.
const MATCHED_FONTS: [&str; 9] =
    ["_sans", "_serif", "_typewriter", "arial", "helvetica", "times", "times new roman", "courier", "courier new"];

/// Where a font's glyphs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FontSource {
    /// The movie.
    Embedded,
    /// A bundled font of the same widths.
    Matched,
    /// A bundled font of other widths, so that the text will not look as it did.
    Substituted,
}

/// A font that a movie holds, or that its text fields ask the computer for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UsedFont {
    /// Where its glyphs come from.
    pub source: FontSource,
    /// Its family, and then its style.
    pub name: String,
}

/// A file that a movie imports from, or that its scripts name.
#[derive(Clone, Debug)]
pub struct ExternalFile {
    /// As the movie has it.
    pub url: String,
    /// Whether it is in the movie's folder.
    pub is_found: bool,
}

/// What a movie needs. Names that scripts put together as they run are not seen.
#[derive(Clone, Debug)]
pub struct Preflight {
    /// 1, 2 or 3; or None without scripts.
    pub action_script: Option<u8>,
    /// The embedded ones first.
    pub fonts: Vec<UsedFont>,
    /// In the order of their names.
    pub files: Vec<ExternalFile>,
}

impl Preflight {
    /// Looks through a movie that was read from `path`.
    pub fn of(movie: &Movie, path: &Path) -> Self {
        let library = acetate::internal::library(movie);
        let folder = Folder::new(path.with_file_name(""));
        let look_for = |url: String| ExternalFile {
            is_found: acetate::internal::locate(&folder, &url).is_ok_and(|path| path.is_file()),
            url,
        };
        Self {
            action_script: action_script(library),
            fonts: fonts(library),
            files: file_names(library).into_iter().map(look_for).collect(),
        }
    }

    /// Converts every shape and bitmap, so that [`Movie::damage`] is complete.
    pub fn check_artwork(movie: &Movie) {
        let library = acetate::internal::library(movie);
        for (_, character) in library.characters() {
            match character {
                Character::Graphic(graphic) => drop(graphic.shape(library)),
                Character::Morph(morph) => drop(morph.shape(0, library)),
                Character::Picture(picture) => drop(picture.image(library)),
                Character::StaticText(text) => drop(text.shape(library, |_| None)),
                _ => {}
            }
        }
    }
}

/// The first two have the same bytecode. Only classes give the second away.
fn action_script(library: &Library) -> Option<u8> {
    if library.code_frames().iter().any(|frame| !frame.blocks.is_empty()) {
        Some(3)
    } else if library.exports().iter().any(|symbol| symbol.name.starts_with("__Packages.")) {
        Some(2)
    } else {
        library.action_blocks().any(|code| code.first().is_some_and(|&action| action != 0)).then_some(1)
    }
}

fn fonts(library: &Library) -> Vec<UsedFont> {
    let mut fonts = BTreeSet::new();
    for font in library.fonts().filter(|font| font.glyph_count() > 0 || font.open_type.is_some()) {
        let family = if font.name.is_empty() { "unnamed" } else { &font.name };
        let name = [family, if font.bold { " bold" } else { "" }, if font.italic { " italic" } else { "" }].concat();
        fonts.insert(UsedFont { source: FontSource::Embedded, name });
    }
    for (_, character) in library.characters() {
        if let Character::EditText(field) = character
            && let Some(Character::Font(font)) = field.font.and_then(|id| library.character(id))
            && !field.flags.contains(FieldFlags::USE_OUTLINES)
        {
            let is_matched = MATCHED_FONTS.iter().any(|name| name.eq_ignore_ascii_case(&font.name));
            let source = if is_matched { FontSource::Matched } else { FontSource::Substituted };
            fonts.insert(UsedFont { source, name: font.name.clone() });
        }
    }
    fonts.into_iter().collect()
}

fn file_names(library: &Library) -> BTreeSet<String> {
    let mut names = library.action_strings();
    let blocks = library.code_frames().iter().flat_map(|frame| &frame.blocks);
    for file in blocks.filter_map(|block| abc::File::read(&block.code).ok()) {
        // `flash.xml` is a package, and the source of an `[Embed]` is inside the movie.
        let packages = file.namespaces.iter().map(|namespace| namespace.uri);
        let annotations =
            file.metadata.iter().flat_map(|metadata| &metadata.items).flat_map(|&(key, value)| [key, value]);
        let others: HashSet<_> = packages.chain(annotations).collect();
        let literals = file.strings.iter().zip(0..).filter(|(_, index)| !others.contains(index));
        names.extend(literals.map(|(text, _)| String::from_utf8_lossy(text).into()));
    }
    // Authors often leave a sound's file name as its linkage name.
    names.retain(|name| looks_like_a_file(name) && library.find_symbol(name).is_none());
    names.extend(library.imports().iter().map(|import| import.url.clone()));
    names.extend(library.external_files().map(String::from));
    names
}

fn looks_like_a_file(text: &str) -> bool {
    let path = text.split(['?', '#']).next().unwrap_or_default();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let has_ending = name.rsplit_once('.').is_some_and(|(stem, ending)| {
        stem.contains(char::is_alphanumeric) && FILE_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
    });
    // A name may have a space or two, but a sentence has more.
    has_ending && !path.contains(['\n', '\r', '<', '*', ';']) && path.matches(' ').count() <= 2
}
