//! Controls are scenes too, drawn by the same renderer as movies.

use acetate::{Artwork, Color, Matrix, NodeId, Path, Rect, Scene, Text};
use anyhow::Result;

/// The colour of text.
pub const INK: Color = Color::rgb(236, 238, 244);
/// The colour of what is selected or active.
pub const ACCENT: Color = Color::rgb(255, 176, 64);

/// A scene that is built from the bottom up, in logical pixels.
pub struct Sketch {
    /// What has been drawn so far.
    pub scene: Scene,
    /// From logical pixels to the window's.
    pub matrix: Matrix,
}

impl Sketch {
    /// An empty sketch for a window of this size, with `density` pixels to a logical one.
    pub fn new(size: (u32, u32), density: f64) -> Result<Self> {
        Ok(Self { scene: Scene::new(size.0, size.1)?, matrix: Matrix::scale(density, density) })
    }

    /// Draws artwork with its origin at a point.
    pub fn add(&mut self, artwork: Artwork, x: f64, y: f64) -> Result<NodeId> {
        let node = self.scene.add(self.scene.root(), artwork)?;
        self.scene.node(node)?.set_transform(self.matrix * Matrix::translate(x, y));
        Ok(node)
    }

    /// Draws a rounded rectangle.
    pub fn panel(&mut self, rect: Rect, radius: f64, color: Color) -> Result<NodeId> {
        self.add(Artwork::new().fill(&Path::rounded_rect(rect, radius), color), 0.0, 0.0)
    }

    /// Draws text with its corner at a point.
    pub fn text(&mut self, text: Text, x: f64, y: f64) -> Result<NodeId> {
        self.add(self.scene.text(&text), x, y)
    }

    /// The box around something that has been drawn.
    pub fn bounds(&self, node: NodeId) -> Rect {
        self.matrix.inverse().unwrap_or_default().apply_rect(self.scene.bounds(node).unwrap_or(Rect::EMPTY))
    }

    /// Brings a node above all others.
    pub fn raise(&mut self, node: NodeId) -> Result<()> {
        Ok(self.scene.move_to(node, self.scene.root(), usize::MAX)?)
    }
}
