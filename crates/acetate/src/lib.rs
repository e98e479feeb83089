//! A Flash-style 2D display-list renderer that needs no GPU.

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

pub use acetate_avm1::Datum as Value;
pub use acetate_blend::{BlendMode, Equations, FlashMode, LayeredMode};
pub use acetate_render::{ChannelOrder, PixelRect, Quality};
pub use acetate_scene::{Cap, Color, ColorTransform, FillRule, Join, Limits, Matrix, Placement, Point, Rect, Spread};
pub use acetate_stage::{Alignment, Cursor, Direction, ScaleMode};
pub use canvas::Canvas;
pub use color::parse_color;
pub use error::{Error, ErrorKind, Result};
pub use files::{Files, Folder};
pub use input::{Input, Key, Recording};
pub use movie::{Movie, MovieOptions, Symbol};
pub use player::{Handle, Host, Instance, Player, PlayerOptions, Playhead, Statistics, TreeEntry};
pub use renderer::{Drawable, Renderer};
pub use scene::{
    Artwork, Blur, Convolution, Effect, Filter, Gradient, Image, NodeId, NodeMut, Paint, Path, PathBuilder, Pattern,
    Scene, Stroke, Text, TextAlign,
};
