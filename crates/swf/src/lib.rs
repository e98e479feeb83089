//! SWF bytes to an immutable [`Library`] of definitions and frames. Internal to Acetate: use the
//! `acetate` crate.
//!
//! SWF's oddities end here. Lengths come out in pixels, text as Unicode, fills as closed loops and
//! pictures as premultiplied pixels. A bad file is an error; a bad tag is a warning.
//!
//! Loading only walks the tags. Shapes, glyphs and pictures stay as ranges of the file until they
//! are first shown, and are then converted for all the players that share the library: shapes once, and pictures
//! again whenever they have been dropped to keep within a budget.

mod button;
mod container;
mod convert;
mod damage;
mod edges;
mod error;
mod font;
mod gfx;
mod graphic;
mod library;
mod load;
mod morph;
mod picture;
mod pixel_cache;
mod soundtrack;
mod survey;
mod text;
mod timeline;
mod video;
mod wrapper;

pub use acetate_audio::{Playback, Sound};
pub use button::{Button, ButtonHandler, ButtonPart, ButtonSounds};
pub use bytes::Bytes;
pub use container::Container;
pub use encoding_rs::Encoding;
pub use error::LoadError;
pub use font::Font;
pub use graphic::Graphic;
pub use library::{AbcBlock, Character, CharacterId, CodeFrame, Header, Import, Library, Symbol};
pub use load::LoadOptions;
pub use morph::Morph;
pub use picture::{Picture, PictureError, decode_image};
pub use soundtrack::{Passage, soundtrack};
pub use swf::{ButtonActionCondition as ButtonTransitions, ButtonState as ButtonStates, ClipEventFlag as ClipEvents};
pub use swf::{EditTextFlag as FieldFlags, TextAlign};
pub use text::{EditText, StaticGlyph, StaticText, TextSettings};
pub use timeline::{
    ClipHandler, Command, Frame, InitAction, Label, Place, PlaceMode, SceneStart, SoundCue, SoundSync, StreamCue,
    Timeline,
};
pub use video::Video;
pub use wrapper::projected_movie;
