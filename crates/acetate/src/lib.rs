//! A Flash-style 2D display-list renderer that needs no GPU.
//!
//! | To do this | Start with |
//! |---|---|
//! | Play a SWF, or drive one as a game's UI | [`Movie`] and [`Player`] |
//! | Build blend groups in code, or read a scene file | [`Scene`] |
//! | Draw either into your own buffer, whole or only where it changed | [`Renderer`] and [`Canvas`] |
//! | Blend pixels of your own | [`blend`] |
//! | Bake a stack of textures as Maya's layeredTexture does | [`texture`] |
//!
//! The crate opens no window, sound device or socket, and reads no clock. Warnings go to [`log`].
//! Files are untrusted: one that passes the [`Limits`] gets an [`Error`].
//!
//! # Features
//!
//! - `action-script-3` (default): the engine for ActionScript 3. Without it such movies play their timelines.
//! - `bundled-fonts` (default): the Liberation and Vera faces, 4 MB, that stand in for device fonts.
//! - `system-fonts`: lets [`Player::set_system_fonts`] take missing characters from the computer's fonts.

pub mod blend;
mod canvas;
mod color;
mod error;
mod files;
mod input;
#[doc(hidden)]
pub mod internal;
mod movie;
mod player;
mod renderer;
mod scene;
pub mod texture;

pub use acetate_blend::{BlendMode, Equations, FlashMode, LayeredMode};
pub use acetate_player::{HostValue as Value, Reference, Storage};
pub use acetate_render::{ChannelOrder, PixelRect, Quality};
pub use acetate_scene::{Cap, Color, ColorTransform, FillRule, Join, Limits, Matrix, Placement, Point, Rect, Spread};
pub use acetate_stage::{Alignment, Cursor, Direction, ScaleMode};
pub use acetate_text::FontStyle;
pub use canvas::Canvas;
pub use color::parse_color;
pub use error::{Error, ErrorKind, Result};
pub use files::{Files, Folder};
pub use input::{Input, Key, PointerButton, Recording};
pub use movie::{Movie, MovieOptions, Symbol};
pub use player::{
    Event, Handle, Host, Instance, Live, Part, Player, PlayerOptions, Playhead, Slot, Speaker, Statistics, TextFault,
    TreeEntry,
};
pub use renderer::{ClipCost, Compositing, Drawable, Renderer};
pub use scene::{
    Artwork, Blur, Convolution, Effect, Filter, Gradient, Image, NodeId, NodeMut, Paint, Path, PathBuilder, Pattern,
    Scene, Stroke, Text, TextAlign,
};
