//! A parsed SWF file.

use std::collections::BTreeSet;
use std::sync::Arc;

use acetate_scene::Filter;
use acetate_swf::{Encoding, Library, LoadError, LoadOptions, PictureError};

use crate::{BlendMode, Color, Error, ErrorKind, Limits, Result};

/// How a [`Movie`] is read.
#[derive(Clone, Debug, Default)]
pub struct MovieOptions(LoadOptions);

impl MovieOptions {
    /// Sets the limits that hold for loading the movie, and for playing and drawing it.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.0.limits = limits;
        self
    }

    /// Sets the encoding of text in files older than SWF 6, which do not name theirs. It takes the
    /// labels that browsers do, such as `shift_jis`, and starts as `windows-1252`.
    pub fn legacy_encoding(mut self, label: &str) -> Result<Self> {
        self.0.legacy_encoding = Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Error::new(ErrorKind::Argument, format!("{label:?} is not the name of an encoding")))?;
        Ok(self)
    }
}

/// A SWF file's definitions and frames. It never changes: clones are cheap, and any number of
/// [`Player`](crate::Player)s on any threads may share one.
#[derive(Clone, Debug)]
pub struct Movie(pub(crate) Arc<Library>);

/// A character that a movie has given a linkage or class name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol<'a> {
    /// The name.
    pub name: &'a str,
    /// What it is, for people to read: `clip`, `bitmap`, `font`, `sound` and so on.
    pub kind: &'static str,
}

impl Movie {
    /// Reads a SWF or GFX file, or a JPEG, PNG or GIF as a movie of one frame. A file that is cut
    /// off or partly damaged gives what is sound in it: see [`Movie::damage`].
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::with_options(bytes, &MovieOptions::default())
    }

    /// Like [`Movie::from_bytes`], with other limits or another encoding.
    pub fn with_options(bytes: impl Into<Vec<u8>>, options: &MovieOptions) -> Result<Self> {
        match Library::open(bytes.into(), &options.0) {
            Ok(library) => Ok(Self(Arc::new(library))),
            Err(LoadError::Limit(limit) | LoadError::Picture(PictureError::Limit(limit))) => Err(Error::limit(limit)),
            Err(error) => Err(Error::new(ErrorKind::Format, error)),
        }
    }

    /// The SWF version; 0 for a picture or a video file.
    pub fn version(&self) -> u8 {
        self.0.header().version
    }

    /// The stage's width and height, in pixels.
    pub fn size(&self) -> (f64, f64) {
        (self.0.header().stage.width(), self.0.header().stage.height())
    }

    /// The frames, and so the ticks, in a second.
    pub fn frame_rate(&self) -> f64 {
        self.0.header().playing_rate()
    }

    /// How many frames the main timeline has.
    pub fn frame_count(&self) -> u32 {
        self.0.root().last_frame().into()
    }

    /// The stage's colour.
    pub fn background(&self) -> Color {
        self.0.header().background.unwrap_or(Color::WHITE)
    }

    /// The main timeline's labels, with their frames counted from 1.
    pub fn labels(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.root().labels.iter().map(|label| (label.name.as_str(), label.frame.into()))
    }

    /// The characters that it exports.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        let symbols = self.0.exports().iter().chain(self.0.classes());
        symbols.filter_map(|symbol| Some(Symbol { name: &symbol.name, kind: self.0.character(symbol.id)?.kind() }))
    }

    /// The blend modes other than normal that its timelines and buttons use.
    pub fn blend_modes(&self) -> Vec<BlendMode> {
        let used: Vec<_> = self.0.placements().filter_map(|place| place.blend).collect();
        BlendMode::all().filter(|mode| *mode != BlendMode::NORMAL && used.contains(mode)).collect()
    }

    /// The names of the filters that its timelines and buttons use.
    pub fn filters(&self) -> Vec<&'static str> {
        let used = self.0.placements().filter_map(|place| place.filters.as_deref()).flatten();
        used.map(Filter::name).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether it holds any sound.
    pub fn has_sound(&self) -> bool {
        self.0.has_sound()
    }

    /// Whether it may react to keys. If not, a host can safely use them all for itself.
    pub fn uses_keyboard(&self) -> bool {
        self.0.uses_keyboard()
    }

    /// What it uses that does not play, for people to read. Each has also been logged once.
    pub fn unsupported(&self) -> Vec<&'static str> {
        self.0.unsupported().collect()
    }

    /// The classes that its code names and that do nothing here, such as `flash.net.Socket`.
    /// It may never use them: one that it does use is logged once as it plays.
    pub fn unsupported_classes(&self) -> Vec<&'static str> {
        #[cfg(feature = "action-script-3")]
        if self.0.header().is_action_script_3 {
            return acetate_playerglobal::unsupported_classes(&self.0);
        }
        acetate_avm1::unsupported_classes(&self.0)
    }

    /// Scaleform's extensions that its scripts use and that do nothing here, such as `TextField.shadowStyle`.
    pub fn unsupported_extensions(&self) -> Vec<&'static str> {
        #[cfg(feature = "action-script-3")]
        if self.0.header().is_action_script_3 {
            return acetate_playerglobal::unsupported_extensions(&self.0);
        }
        acetate_avm1::unsupported_extensions(&self.0)
    }

    /// The files that a player of it reads at once: the movies that it imports from, which may have
    /// dependencies of their own, and a GFX file's pictures and sounds.
    pub fn dependencies(&self) -> Vec<&str> {
        let imports = self.0.imports().iter().map(|import| import.url.as_str());
        imports.chain(self.0.external_files()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// What is wrong with the file, for people to read. Shapes and bitmaps are only checked when
    /// they are first shown, so the list may grow. Each entry has also been logged once.
    pub fn damage(&self) -> Vec<String> {
        self.0.damage()
    }
}
