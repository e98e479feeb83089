//! A library joined to those that it imports from.

use std::sync::{Arc, OnceLock};

use acetate_swf::{Character, CharacterId, Font, Graphic, Import, Library, Timeline, Video};
use rustc_hash::FxHashMap;

use crate::EmbeddedFont;

/// One loading of a file: its library, where it came from and the characters that it imports.
#[derive(Debug)]
pub struct LinkedMovie {
    /// The file's definitions and frames.
    pub library: Arc<Library>,
    /// What scripts are told that it was loaded from.
    pub url: String,
    imported: FxHashMap<CharacterId, Definition>,
    sources: Vec<Arc<LinkedMovie>>,
    embedded_fonts: OnceLock<Vec<Arc<EmbeddedFont>>>,
}

/// A character, with the movie whose ids it uses.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The movie that defines it.
    pub movie: Arc<LinkedMovie>,
    /// Its id there; 0 for a root, and for what a script made from nothing.
    pub id: CharacterId,
    /// What it is.
    pub character: Character,
}

impl LinkedMovie {
    /// A movie with no import satisfied yet.
    pub fn new(library: Arc<Library>, url: String) -> Self {
        Self { library, url, imported: FxHashMap::default(), sources: Vec::new(), embedded_fonts: OnceLock::new() }
    }

    /// Satisfies one of the library's imports from `source`. A missing symbol is a warning.
    pub fn link(&mut self, import: &Import, source: &Arc<Self>) {
        for source in source.sources.iter().chain([source]) {
            if !self.sources.iter().any(|known| Arc::ptr_eq(known, source)) {
                self.sources.push(source.clone());
            }
        }
        for symbol in &import.symbols {
            match source.find_symbol(&symbol.name) {
                Some(definition) => _ = self.imported.insert(symbol.id, definition),
                None => log::warn!("{:?} does not export {:?}", import.url, symbol.name),
            }
        }
    }

    /// The movies that it imports from, directly or not, each after those that it imports from in turn.
    pub fn sources(&self) -> &[Arc<Self>] {
        &self.sources
    }

    /// The character with this id, its own or imported.
    pub fn definition(self: &Arc<Self>, id: CharacterId) -> Option<Definition> {
        match self.library.character(id) {
            Some(character) => Some(Definition { movie: self.clone(), id, character: character.clone() }),
            None => self.imported.get(&id).cloned(),
        }
    }

    /// The character with this linkage or class name.
    pub fn find_symbol(self: &Arc<Self>, name: &str) -> Option<Definition> {
        self.definition(self.library.find_symbol(name)?)
    }

    /// Like [`LinkedMovie::find_symbol`], for a character that can be put on the stage.
    pub fn find_artwork(self: &Arc<Self>, name: &str) -> Option<Definition> {
        self.find_symbol(name).filter(Definition::can_be_placed)
    }

    /// Like [`LinkedMovie::find_artwork`], but a number that is nobody's name is a character's id.
    pub fn find_artwork_by_name_or_id(self: &Arc<Self>, name: &str) -> Option<Definition> {
        let definition = self.find_symbol(name).or_else(|| self.definition(name.trim().parse().ok()?));
        definition.filter(Definition::can_be_placed)
    }

    /// The font with this id.
    pub fn font(&self, id: CharacterId) -> Option<&Arc<Font>> {
        match self.character(id)? {
            Character::Font(font) => Some(font),
            _ => None,
        }
    }

    /// The main timeline, as a sprite.
    pub fn root(self: &Arc<Self>) -> Definition {
        Definition { movie: self.clone(), id: 0, character: Character::Sprite(self.library.root().clone()) }
    }

    /// Its picture, if it is a loose image.
    pub fn picture(self: &Arc<Self>) -> Option<acetate_scene::Shape> {
        let is_image = self.library.header().container == acetate_swf::Container::Image;
        self.definition(self.library.characters().next().filter(|_| is_image)?.0)?.shape(0)
    }

    /// A sprite with no frames.
    pub fn empty_clip(self: &Arc<Self>) -> Definition {
        let timeline = Timeline { declared_frames: 1, complete: true, ..Timeline::default() };
        Definition { movie: self.clone(), id: 0, character: Character::Sprite(Arc::new(timeline)) }
    }

    /// Artwork that shows nothing, for scripts to draw on or to give a bitmap.
    pub fn empty_shape(self: &Arc<Self>) -> Definition {
        Definition { movie: self.clone(), id: 0, character: Character::Graphic(Arc::new(Graphic::blank())) }
    }

    /// A video with no frames and no size.
    pub fn empty_video(self: &Arc<Self>) -> Definition {
        Definition { movie: self.clone(), id: 0, character: Character::Video(Arc::new(Video::blank(0.0, 0.0))) }
    }

    /// A button with no parts.
    pub fn empty_button(self: &Arc<Self>) -> Definition {
        Definition { movie: self.clone(), id: 0, character: Character::Button(Arc::default()) }
    }

    /// Its own fonts in file order, then the imported ones.
    pub fn embedded_fonts(&self) -> impl Iterator<Item = &Arc<EmbeddedFont>> {
        let fonts = self.embedded_fonts.get_or_init(|| {
            let imports = self.library.imports().iter().flat_map(|import| &import.symbols);
            let tags = self.library.fonts().chain(imports.filter_map(|symbol| self.font(symbol.id)));
            tags.map(|tag| Arc::new(EmbeddedFont::new(tag))).collect()
        });
        fonts.iter()
    }

    pub(crate) fn character(&self, id: CharacterId) -> Option<&Character> {
        self.library.character(id).or_else(|| Some(&self.imported.get(&id)?.character))
    }
}

impl Definition {
    /// Whether it is its movie's main timeline.
    pub fn is_root(&self) -> bool {
        matches!(&self.character, Character::Sprite(timeline) if Arc::ptr_eq(timeline, self.movie.library.root()))
    }

    /// Whether it can be put on the stage, which fonts, sounds and data cannot.
    pub fn can_be_placed(&self) -> bool {
        !matches!(self.character, Character::Font(_) | Character::Sound(_) | Character::Binary(_))
    }

    /// Its artwork, if it is nothing more than that.
    pub(crate) fn shape(&self, ratio: u16) -> Option<acetate_scene::Shape> {
        let library = &self.movie.library;
        match &self.character {
            Character::Graphic(graphic) => Some(graphic.shape(library)),
            Character::Morph(morph) => Some(morph.shape(ratio, library)),
            Character::Picture(picture) => picture.shape(library),
            Character::StaticText(text) => Some(text.shape(library, |id| self.movie.font(id).cloned())),
            _ => None,
        }
    }
}

/// Whether a character has no state and no name for scripts, so that another may take its place.
pub(crate) fn is_artwork(character: &Character) -> bool {
    matches!(character, Character::Graphic(_) | Character::Morph(_) | Character::Picture(_) | Character::StaticText(_))
}
