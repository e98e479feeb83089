//! From a scene to a flat list of drawing operations with their bounds. No pixel is touched here.

mod build;
mod damage;
mod ink;
mod outline;
mod part;
mod planes;
mod slice;

use acetate_blend::{BlendMode, FlashMode, LayeredMode};
use acetate_scene::{Bitmap, ColorTransform, Filter, Homography, NodeId, Scene};
pub(crate) use damage::Damage;
pub(crate) use ink::{GradientInk, Ink, TextureInk};
pub(crate) use outline::{Outline, Tool};
pub use part::Part;
pub(crate) use slice::Slice;

use crate::PixelRect;
use crate::key::Key;

/// One frame's operations. Nesting is spelled out with opening and closing operations, so that a
/// band can step over a whole subtree that misses it.
#[derive(Default)]
pub(crate) struct Plan {
    pub ops: Vec<Op>,
    /// One for each operation. Every band reads them all, so they are kept apart and small.
    pub extents: Vec<Extent>,
    pub slices: Vec<Slice>,
    /// What touches the target, in paint order.
    pub marks: Vec<Mark>,
    /// The bitmaps in use, with the revisions that were drawn.
    pub bitmaps: Vec<(Bitmap, u64)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// All that the operation and those nested in it can touch.
    pub bounds: PixelRect,
    /// The operation after this one and all that are nested in it.
    pub next: u32,
}

pub(crate) enum Op {
    /// Paints an outline or, inside a mask, adds it to the mask.
    Draw {
        node: NodeId,
        outline: Outline,
        ink: Ink,
    },
    /// Only gathers what follows under common bounds.
    Batch,
    /// What follows goes into a new transparent buffer.
    BeginGroup,
    /// Blends that buffer onto the one beneath it.
    EndGroup(Blending),
    /// What follows makes a mask.
    BeginMask,
    /// What follows is cut by that mask.
    ApplyMask,
    EndMask,
    /// Pastes a picture, which a pass of its own makes from the operations nested here.
    Paste(Pass),
}

/// How a finished buffer joins the one beneath it.
#[derive(Clone, Copy)]
pub(crate) struct Blending {
    pub node: NodeId,
    pub mode: BlendMode,
    pub color: ColorTransform,
}

/// A filtered or cached node, or a plane in 3D. Its operations are planned with the node's origin on a pixel corner
/// at 0, 0, so the picture can be reused wherever the node moves.
pub(crate) struct Pass {
    pub key: Key,
    pub blending: Blending,
    /// Where the node's origin lies in the enclosing buffer.
    pub origin: (i32, i32),
    /// The part of the filtered result that may be seen.
    pub frame: PixelRect,
    /// The bounds of the content before any filter.
    pub content: PixelRect,
    pub finish: Finish,
}

/// What becomes of the operations nested in a pass.
pub(crate) enum Finish {
    /// They are painted, and the node's filters are applied.
    Filtered,
    /// They are painted.
    Flat,
    /// They are one flat pass, whose picture is seen in perspective. This leads back to that picture.
    Projected(Box<Homography>),
}

impl Pass {
    pub fn filters<'a>(&self, scene: &'a Scene) -> &'a [Filter] {
        if matches!(self.finish, Finish::Filtered) { &scene[self.blending.node].filters } else { &[] }
    }

    pub fn is_projected(&self) -> bool {
        matches!(self.finish, Finish::Projected(_))
    }
}

/// Something that changes pixels of the target.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// Covers its own look and that of every group and mask around it.
    pub key: Key,
    pub bounds: PixelRect,
}

/// Whether a transparent source pixel still changes what lies beneath it.
pub(crate) fn acts_where_transparent(mode: BlendMode) -> bool {
    matches!(mode, BlendMode::Flash(FlashMode::Alpha) | BlendMode::Layered(LayeredMode::None | LayeredMode::In))
}

/// Whether a transparent pixel stays so, whatever is blended onto it.
pub(crate) fn keeps_transparent(mode: BlendMode) -> bool {
    match mode {
        BlendMode::Flash(mode) => matches!(mode, FlashMode::Alpha | FlashMode::Erase),
        BlendMode::Layered(mode) => !matches!(mode, LayeredMode::None | LayeredMode::Over),
    }
}

impl Op {
    /// How it blends a buffer, if it does.
    pub fn blending(&self) -> Option<Blending> {
        match self {
            Self::EndGroup(blending) => Some(*blending),
            Self::Paste(pass) => Some(pass.blending),
            _ => None,
        }
    }
}

impl Blending {
    fn key(&self) -> Key {
        let mode = match self.mode {
            BlendMode::Flash(mode) => mode as u64,
            BlendMode::Layered(mode) => 0x100 | mode as u64,
        };
        Key::default().with(mode).with_color_transform(&self.color)
    }
}
