//! Display lists built by hand, without a SWF.

mod artwork;
mod file;
mod filter;
mod image;
mod node;
mod paint;
mod path;
mod text;

use acetate_render::{Background, View};
use acetate_scene::{BoundsKind, HitRule, Node};
use acetate_text::Fonts;
pub use artwork::{Artwork, Stroke};
pub use filter::{Blur, Convolution, Effect, Filter};
pub use image::Image;
pub(crate) use image::decode as decode_image;
pub use node::{NodeId, NodeMut};
pub use paint::{Gradient, Paint, Pattern};
pub use path::{Path, PathBuilder};
pub use text::{Text, TextAlign};

use crate::internal::DisplayList;
use crate::{Color, Drawable, Error, ErrorKind, Limits, Matrix, Point, Quality, Rect, Result};

/// A retained display list: a tree of nodes, each with optional [`Artwork`] beneath its children.
///
/// Lengths are the scene's pixels, with y pointing down. A canvas of another size shows the scene
/// scaled to fit and centred.
///
/// ```
/// use acetate::{Artwork, Canvas, Color, FlashMode, Path, Renderer, Scene};
///
/// let mut scene = Scene::new(100, 100)?;
/// let layer = scene.add_group(scene.root())?;
/// scene.node(layer)?.set_blend_mode(FlashMode::Layer);
/// scene.add(layer, Artwork::new().fill(&Path::circle(50.0, 50.0, 40.0), Color::rgb(255, 0, 0)))?;
/// let hole = scene.add(layer, Artwork::new().fill(&Path::circle(50.0, 50.0, 20.0), Color::BLACK))?;
/// scene.node(hole)?.set_blend_mode(FlashMode::Erase);
///
/// let mut pixels = vec![[0; 4]; 100 * 100];
/// Renderer::new(1).render(&scene, &mut Canvas::new(pixels.as_flattened_mut(), 100, 100)?)?;
/// assert_eq!(pixels[50 * 100 + 20], [255, 0, 0, 255]);
/// assert_eq!(pixels[50 * 100 + 50], [0, 0, 0, 0]);
/// # Ok::<(), acetate::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    nodes: acetate_scene::Scene,
    root: NodeId,
    width: u32,
    height: u32,
    background: Color,
    /// From the space that the root is placed in to the scene's pixels. Only a scene file sets it.
    view: Matrix,
    quality: Quality,
    fonts: Fonts,
}

impl Scene {
    /// An empty scene with a transparent background.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_limits(width, height, Limits::default())
    }

    /// An empty scene under limits of your own.
    pub fn with_limits(width: u32, height: u32, limits: Limits) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::new(ErrorKind::Argument, format!("a scene of {width}×{height} has no pixels")));
        }
        limits.check_stage(width, height).map_err(Error::limit)?;
        let mut nodes = acetate_scene::Scene::new(limits);
        let root = NodeId(nodes.add(Node::default()));
        Ok(Self {
            nodes,
            root,
            width,
            height,
            background: Color::TRANSPARENT,
            view: Matrix::IDENTITY,
            quality: Quality::High,
            fonts: Fonts::default(),
        })
    }

    /// The width.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Sets what lies beneath everything. Directly on an opaque background, nodes in alpha or erase
    /// mode are not drawn, as in Flash.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Sets the anti-aliasing. It starts as [`Quality::High`].
    pub fn set_quality(&mut self, quality: Quality) {
        self.quality = quality;
    }

    /// Adds a TrueType or OpenType font for [`Scene::text`], and returns its family name.
    pub fn add_font(&mut self, file: impl Into<Vec<u8>>) -> Result<String> {
        self.fonts.add(file.into()).map_err(|error| Error::new(ErrorKind::Format, error))
    }

    pub(crate) fn use_system_fonts(&mut self) {
        self.fonts.use_system_fonts(true);
    }

    /// Lays text out as artwork, with the top-left corner of its first line at the origin.
    pub fn text(&self, text: &Text) -> Artwork {
        text.lay_out(&self.fonts).0
    }

    /// The node that holds all others.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Adds a node with this artwork on top of `parent`'s children.
    pub fn add(&mut self, parent: NodeId, artwork: Artwork) -> Result<NodeId> {
        let allowed = self.nodes.limits().live_instances.into();
        acetate_scene::LimitError::check("live instances", self.nodes.node_count() as u64, allowed)
            .map_err(Error::limit)?;
        let id = self.nodes.add(Node { shape: artwork.into_shape(), ..Node::default() });
        self.nodes.append(parent.0, id).inspect_err(|_| self.nodes.remove(id)).map_err(Error::tree)?;
        Ok(NodeId(id))
    }

    /// Adds a node without artwork on top of `parent`'s children.
    pub fn add_group(&mut self, parent: NodeId) -> Result<NodeId> {
        self.add(parent, Artwork::new())
    }

    /// The node, to change.
    pub fn node(&mut self, id: NodeId) -> Result<NodeMut<'_>> {
        self.nodes.get_mut(id.0).map(NodeMut).ok_or_else(removed)
    }

    /// Moves a node to `index` among `parent`'s other children, where 0 is the bottom and anything
    /// past the end is the top. This reorders as well as reparents.
    pub fn move_to(&mut self, id: NodeId, parent: NodeId, index: usize) -> Result<()> {
        self.nodes.insert(parent.0, index, id.0).map_err(Error::tree)
    }

    /// Removes a node and all inside it. The root cannot be removed.
    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        self.nodes.get(id.0).ok_or_else(removed)?;
        if id == self.root {
            return Err(Error::new(ErrorKind::Argument, "the root cannot be removed"));
        }
        self.nodes.remove(id.0);
        Ok(())
    }

    /// Cuts a node to the fills of `mask`, which keeps its own place in the tree and is no longer
    /// drawn. A mask serves one node at a time.
    ///
    /// When both nodes are cached as bitmaps or have filters, the mask is soft: its alpha counts.
    pub fn set_mask(&mut self, id: NodeId, mask: Option<NodeId>) -> Result<()> {
        mask.into_iter().chain([id]).try_for_each(|id| self.nodes.get(id.0).map(drop).ok_or_else(removed))?;
        if mask.is_some_and(|mask| self.nodes.ancestry(id.0).any(|ancestor| ancestor == mask.0)) {
            return Err(Error::new(
                ErrorKind::Argument,
                "a node cannot be masked by itself or by a group that holds it",
            ));
        }
        self.nodes.set_mask(id.0, mask.map(|mask| mask.0));
        Ok(())
    }

    /// The node at a path of names from the root, such as `panel/button`.
    pub fn find(&self, path: &str) -> Result<NodeId> {
        path.split('/').filter(|name| !name.is_empty()).try_fold(self.root, |parent, name| {
            let child = self.children(parent).find(|child| self.nodes[child.0].name == name);
            child.ok_or_else(|| Error::new(ErrorKind::NotFound, format!("the path {path:?} has no node {name:?}")))
        })
    }

    /// The node's parent. The root has none, nor has a removed node.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.parent(id.0).map(NodeId)
    }

    /// The node's children, bottom first.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator {
        self.nodes.children(id.0).iter().copied().map(NodeId)
    }

    /// From the node's own space to its parent's, unless it was removed.
    pub fn transform(&self, id: NodeId) -> Option<Matrix> {
        self.nodes.get(id.0).map(|node| node.matrix)
    }

    /// The bounds of the node's artwork and children in the scene's pixels, without its filters.
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        let matrix = self.view * self.nodes.world_matrix(id.0);
        Some(self.nodes.bounds(id.0, matrix, BoundsKind::Drawn)).filter(|rect| !rect.is_empty())
    }

    /// The topmost visible node whose own artwork lies under a point of the scene. Masks count, and
    /// paint does not: a transparent fill is hit too.
    pub fn hit_test(&self, point: Point) -> Option<NodeId> {
        self.nodes.hit_test(self.root.0, self.view.inverse()?.apply(point), HitRule::Visible).map(NodeId)
    }
}

impl DisplayList for Scene {
    fn display_list(&self, width: u32, height: u32) -> (&acetate_scene::Scene, View) {
        let (own, canvas) = ([self.width, self.height].map(f64::from), [width, height].map(f64::from));
        let zoom = (canvas[0] / own[0]).min(canvas[1] / own[1]);
        let [x, y] = [0, 1].map(|axis| (canvas[axis] - own[axis] * zoom) / 2.0);
        let matrix = Matrix::new(zoom, 0.0, 0.0, zoom, x, y) * self.view;
        let zoom = matrix.a.min(matrix.d);
        let background = Background::Color(self.background);
        (&self.nodes, View { matrix, zoom, background, quality: self.quality, ..View::new(self.root.0) })
    }
}

impl Drawable for Scene {}

fn removed() -> Error {
    Error::tree(acetate_scene::TreeError::Removed)
}
