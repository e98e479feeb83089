//! A Flash-style 2D display-list renderer that needs no GPU.

pub mod blend;
mod canvas;
mod error;
#[doc(hidden)]
pub mod internal;
mod movie;
mod player;
mod renderer;

pub use acetate_blend::{BlendMode, Equations, FlashMode, LayeredMode};
pub use acetate_render::{ChannelOrder, PixelRect, Quality};
pub use acetate_scene::{Color, ColorTransform, Limits, Matrix, Point, Rect};
pub use acetate_stage::{Alignment, ScaleMode};
pub use canvas::Canvas;
pub use error::{Error, ErrorKind, Result};
pub use movie::{Movie, MovieOptions, Symbol};
pub use player::{Player, PlayerOptions, Playhead, TreeEntry};
pub use renderer::{Drawable, Renderer};
