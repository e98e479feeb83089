//! A loaded file.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use acetate_audio::Sound;
use acetate_scene::{Color, Limits, Rect};
use bytes::Bytes;
use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use crate::damage::Damage;
use crate::pixel_cache::PixelCache;
use crate::{Button, Container, EditText, Font, Graphic, Morph, Picture, StaticText, TextSettings, Timeline, Video};

/// The number by which a file refers to one of its definitions.
pub type CharacterId = u16;

/// What a file says about itself.
#[derive(Clone, Debug)]
pub struct Header {
    /// The kind of file.
    pub container: Container,
    /// The SWF version; 0 for a loose image.
    pub version: u8,
    /// The stage, in pixels. It need not start at the origin.
    pub stage: Rect,
    /// Frames per second, as declared: it may be 0.
    pub frame_rate: f64,
    /// The stage's colour, if it sets one.
    pub background: Option<Color>,
    /// Whether its scripts are ActionScript 3.
    pub is_action_script_3: bool,
    /// The unpacked length that it declares.
    pub declared_bytes: u32,
    /// The unpacked length that is there.
    pub loaded_bytes: u32,
    /// The length of the file.
    pub file_bytes: usize,
    /// How its strings are encoded, those in bytecode too.
    pub encoding: &'static Encoding,
    /// The depth of recursion and the seconds that it asks for its scripts.
    pub script_limits: Option<(u16, u16)>,
}

impl Header {
    /// The rate at which it plays. Flash runs a movie that declares 0 as fast as it will go.
    pub fn playing_rate(&self) -> f64 {
        if self.frame_rate > 0.0 { self.frame_rate } else { 120.0 }
    }
}

/// A definition, cheap to clone.
#[derive(Clone, Debug)]
pub enum Character {
    /// A vector shape.
    Graphic(Arc<Graphic>),
    /// A shape tween.
    Morph(Arc<Morph>),
    /// A bitmap.
    Picture(Arc<Picture>),
    /// Static text.
    StaticText(Arc<StaticText>),
    /// A text field.
    EditText(Arc<EditText>),
    /// A movie clip.
    Sprite(Arc<Timeline>),
    /// A button.
    Button(Arc<Button>),
    /// A font.
    Font(Arc<Font>),
    /// An event sound.
    Sound(Sound),
    /// A video.
    Video(Arc<Video>),
    /// Bytes for ActionScript 3 to read.
    Binary(Bytes),
}

impl Character {
    /// What kind it is, in a word or two.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Graphic(_) => "shape",
            Self::Morph(_) => "morph",
            Self::Picture(_) => "bitmap",
            Self::StaticText(_) => "text",
            Self::EditText(_) => "text field",
            Self::Sprite(_) => "clip",
            Self::Button(_) => "button",
            Self::Font(_) => "font",
            Self::Sound(_) => "sound",
            Self::Video(_) => "video",
            Self::Binary(_) => "binary data",
        }
    }
}

/// A name for a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The linkage or class name.
    pub name: String,
    /// The character. As a class's, 0 means the root.
    pub id: CharacterId,
}

/// The ActionScript 3 that one frame of the main timeline brings.
#[derive(Debug)]
pub struct CodeFrame {
    /// The frame's number.
    pub frame: u16,
    /// Its bytecode, in file order.
    pub blocks: Vec<AbcBlock>,
    /// The classes that it gives to characters. Letter case counts in their names.
    pub classes: Vec<Symbol>,
}

/// One DoABC tag.
#[derive(Debug)]
pub struct AbcBlock {
    /// The bytecode.
    pub code: Bytes,
    /// Whether its last script waits until something needs it, and does not run at once.
    pub is_lazy: bool,
}

/// Characters that another file exports.
#[derive(Clone, Debug)]
pub struct Import {
    /// Where that file is.
    pub url: String,
    /// Their names there, and their ids here.
    pub symbols: Vec<Symbol>,
}

/// Everything in one file. Any number of players and threads may share it.
#[derive(Debug)]
pub struct Library {
    pub(crate) header: Header,
    /// What follows the first eight bytes of a SWF, unpacked; or the whole of a picture.
    body: Bytes,
    pub(crate) limits: Limits,
    pub(crate) root: Arc<Timeline>,
    pub(crate) characters: FxHashMap<CharacterId, Character>,
    pub(crate) font_order: Vec<CharacterId>,
    pub(crate) scaling_grids: FxHashMap<CharacterId, Rect>,
    pub(crate) text_settings: FxHashMap<CharacterId, TextSettings>,
    pub(crate) exports: Vec<Symbol>,
    pub(crate) export_frames: FxHashMap<CharacterId, u16>,
    pub(crate) init_actions_before_imports: usize,
    pub(crate) classes: Vec<Symbol>,
    pub(crate) code_frames: Vec<CodeFrame>,
    /// Exports and classes by their names in lower case.
    pub(crate) by_name: FxHashMap<String, CharacterId>,
    pub(crate) imports: Vec<Import>,
    pub(crate) external_files: BTreeSet<String>,
    /// The same library with all of those files.
    pub(crate) complete: OnceLock<Arc<Library>>,
    pub(crate) unsupported: BTreeSet<&'static str>,
    pub(crate) damage: Arc<Damage>,
    pub(crate) pixel_cache: Arc<PixelCache>,
    pub(crate) kept_morph_edges: AtomicUsize,
}

impl Library {
    pub(crate) fn new(header: Header, body: Bytes, limits: Limits) -> Self {
        Self {
            header,
            body,
            limits,
            root: Arc::default(),
            characters: FxHashMap::default(),
            font_order: Vec::new(),
            scaling_grids: FxHashMap::default(),
            text_settings: FxHashMap::default(),
            exports: Vec::new(),
            export_frames: FxHashMap::default(),
            init_actions_before_imports: 0,
            classes: Vec::new(),
            code_frames: Vec::new(),
            by_name: FxHashMap::default(),
            imports: Vec::new(),
            external_files: BTreeSet::new(),
            complete: OnceLock::new(),
            unsupported: BTreeSet::new(),
            damage: Arc::default(),
            pixel_cache: Arc::new(PixelCache::new(limits.library_pixels)),
            kept_morph_edges: AtomicUsize::new(0),
        }
    }

    /// What the file says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The file as it would be without compression.
    pub fn unpacked_file(&self) -> Vec<u8> {
        let Header { container, version, declared_bytes, .. } = self.header;
        match container {
            Container::Image | Container::Video => self.body.to_vec(),
            _ => [b"FWS", &[version][..], &declared_bytes.to_le_bytes(), &self.body].concat(),
        }
    }

    /// The limits that it was loaded under.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The main timeline.
    pub fn root(&self) -> &Arc<Timeline> {
        &self.root
    }

    /// A definition. An imported one is not here: see [`Library::imports`].
    pub fn character(&self, id: CharacterId) -> Option<&Character> {
        self.characters.get(&id)
    }

    /// Every definition, in no order.
    pub fn characters(&self) -> impl Iterator<Item = (CharacterId, &Character)> {
        self.characters.iter().map(|(&id, character)| (id, character))
    }

    /// The fonts, in file order.
    pub fn fonts(&self) -> impl Iterator<Item = &Arc<Font>> {
        self.font_order.iter().filter_map(|&id| match self.character(id)? {
            Character::Font(font) => Some(font),
            _ => None,
        })
    }

    /// The centre cell of a sprite's or button's 9-slice grid.
    pub fn scaling_grid(&self, id: CharacterId) -> Option<Rect> {
        self.scaling_grids.get(&id).copied()
    }

    /// Whether a text or a field asks for "advanced" anti-aliasing.
    pub fn is_advanced_text(&self, id: CharacterId) -> bool {
        self.text_settings(id).is_some_and(|settings| settings.is_advanced)
    }

    /// How a text or a field is to be smoothed, if the file says.
    pub fn text_settings(&self, id: CharacterId) -> Option<TextSettings> {
        self.text_settings.get(&id).copied()
    }

    /// The linkage names, in file order.
    pub fn exports(&self) -> &[Symbol] {
        &self.exports
    }

    /// The frame of the main timeline on which a character gets its linkage name.
    pub fn export_frame(&self, id: CharacterId) -> Option<u16> {
        self.export_frames.get(&id).copied()
    }

    /// How many `#initclip` blocks come before the first import, on its frame.
    pub fn init_actions_before_imports(&self) -> usize {
        self.init_actions_before_imports
    }

    /// The ActionScript 3 class names, in file order.
    pub fn classes(&self) -> &[Symbol] {
        &self.classes
    }

    /// The frames that bring ActionScript 3, in their order.
    pub fn code_frames(&self) -> &[CodeFrame] {
        &self.code_frames
    }

    /// The character with this linkage or class name, imported ones included. Case does not count.
    pub fn find_symbol(&self, name: &str) -> Option<CharacterId> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    /// What it needs from other files.
    pub fn imports(&self) -> &[Import] {
        &self.imports
    }

    /// The features that it uses and that do not play.
    pub fn unsupported(&self) -> impl Iterator<Item = &'static str> {
        self.unsupported.iter().copied()
    }

    /// What has been found wrong with the file. Shapes and bitmaps are checked when first shown.
    pub fn damage(&self) -> Vec<String> {
        self.damage.faults()
    }

    pub(crate) fn code_frame_mut(&mut self, frame: u16) -> &mut CodeFrame {
        if self.code_frames.last().is_none_or(|last| last.frame < frame) {
            self.code_frames.push(CodeFrame { frame, blocks: Vec::new(), classes: Vec::new() });
        }
        let last = self.code_frames.len() - 1;
        &mut self.code_frames[last]
    }

    /// Takes over what an earlier reading of the file has logged, so that it is not logged again.
    pub(crate) fn remember_reports(&mut self, earlier: &Self) {
        self.damage = earlier.damage.clone();
        self.unsupported = earlier.unsupported.clone();
    }

    /// Logs a fault, unless it is known already.
    pub fn report_damage(&self, fault: String) {
        self.damage.report(fault);
    }

    pub(crate) fn report_unsupported(&mut self, feature: &'static str) {
        if self.unsupported.insert(feature) {
            log::warn!("not supported: {feature}");
        }
    }
}
