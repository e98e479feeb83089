//! Places in a UI where the game draws something of its own.

use acetate_render::{Background, View};
use acetate_scene::{BoundsKind, Scene};

use crate::internal::DisplayList;
use crate::{Color, ColorTransform, Drawable, Handle, Instance, Matrix, Player, Rect, Result};

/// How an instance appears on the canvas: all that a game needs to draw a model or a map in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// Its artwork's box, in its own space.
    pub bounds: Rect,
    /// From its own space to the viewport's pixels.
    pub matrix: Matrix,
    /// A box in the viewport around what its masks and scroll rectangles let through, if it has any.
    pub clip: Option<Rect>,
    /// Its colour transform, with those of the clips around it.
    pub color: ColorTransform,
    /// Whether it is on the stage, and it and the clips around it are visible.
    pub visible: bool,
}

impl Instance<'_> {
    /// How it appears on the canvas now.
    pub fn slot(&self) -> Slot {
        let core = self.engine.core();
        let (stage, view) = (&core.stage, core.view_matrix());
        let node = stage.get(self.id).map(|instance| instance.node());
        Slot {
            bounds: node.map_or(Rect::EMPTY, |node| stage.scene().bounds(node, Matrix::IDENTITY, BoundsKind::Drawn)),
            matrix: node.map_or(view, |node| view * stage.scene().world_matrix(node)),
            clip: stage
                .clip_rect(self.id)
                .map(|clip| if clip.is_empty() { Rect::new(0.0, 0.0, 0.0, 0.0) } else { view.apply_rect(clip) }),
            color: stage.world_color(self.id),
            visible: stage.is_on_stage(self.id) && stage.is_visible(self.id),
        }
    }
}

/// The part of a player's picture between two slots, for a [`Renderer`](crate::Renderer) to draw.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    player: &'a Player,
    bounds: acetate_render::Part,
}

impl Player {
    /// What is painted after the instance `above` and before the instance `beneath`. With `None` the part
    /// reaches to the bottom, where it has the background, or to the top. Neither instance is itself drawn.
    pub fn part(&self, above: Option<Handle>, beneath: Option<Handle>) -> Result<Part<'_>> {
        let node = |handle: Option<Handle>| -> Result<_> {
            let id = handle.map(|handle| self.resolve(handle)).transpose()?;
            Ok(id.and_then(|id| self.stage().get(id)).map(|instance| instance.node()))
        };
        Ok(Part { player: self, bounds: acetate_render::Part { above: node(above)?, beneath: node(beneath)? } })
    }
}

impl DisplayList for Part<'_> {
    fn display_list(&self, width: u32, height: u32) -> (&Scene, View) {
        let (scene, view) = self.player.display_list(width, height);
        let background =
            if self.bounds.above.is_some() { Background::Color(Color::TRANSPARENT) } else { view.background };
        (scene, View { part: self.bounds, background, ..view })
    }
}

impl Drawable for Part<'_> {}
