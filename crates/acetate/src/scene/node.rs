//! Naming and changing one node.

use acetate_scene::Node;

use super::{Artwork, Filter};
use crate::{BlendMode, ColorTransform, Matrix, Rect};

/// Names a node of the [`Scene`](super::Scene) that made it. Once the node is removed, it names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) acetate_scene::NodeId);

/// A node to change, from [`Scene::node`](super::Scene::node).
///
/// A node that has filters, a mode other than normal, or is cached as a bitmap is drawn into a
/// transparent buffer of its own. The order is then: artwork and children, filters, colour
/// transform, mask, blend.
#[derive(Debug)]
pub struct NodeMut<'a>(pub(super) &'a mut Node);

impl NodeMut<'_> {
    /// Sets the name that [`Scene::find`](super::Scene::find) and reports know it by.
    pub fn set_name(&mut self, name: &str) -> &mut Self {
        name.clone_into(&mut self.0.name);
        self
    }

    /// Replaces its own artwork.
    pub fn set_artwork(&mut self, artwork: Artwork) -> &mut Self {
        self.0.shape = artwork.into_shape();
        self
    }

    /// Sets the matrix from its own space to its parent's.
    pub fn set_transform(&mut self, matrix: Matrix) -> &mut Self {
        self.0.matrix = matrix;
        self
    }

    /// Sets its colour transform. Without a buffer, that applies to each fill and stroke inside, so
    /// the parts of a faded group show through each other; in layer mode they fade as one.
    pub fn set_color_transform(&mut self, transform: ColorTransform) -> &mut Self {
        self.0.color = transform;
        self
    }

    /// Sets how it joins what lies beneath it in the nearest enclosing buffer.
    pub fn set_blend_mode(&mut self, mode: impl Into<BlendMode>) -> &mut Self {
        self.0.blend = mode.into();
        self
    }

    /// Replaces its filters, which apply in order.
    pub fn set_filters(&mut self, filters: impl IntoIterator<Item = Filter>) -> &mut Self {
        self.0.filters.clear();
        self.0.filters.extend(filters.into_iter().map(|filter| filter.0));
        self
    }

    /// Shows or hides it and all inside it.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        self.0.visible = visible;
        self
    }

    /// Has it drawn once to a bitmap, which is pasted at whole pixels wherever the node moves.
    pub fn set_cache_as_bitmap(&mut self, cached: bool) -> &mut Self {
        self.0.cache_as_bitmap = cached;
        self
    }

    /// Shows only this part of its own space, with the part's corner moved to the origin.
    pub fn set_scroll_rect(&mut self, rect: Option<Rect>) -> &mut Self {
        self.0.scroll_rect = rect;
        self
    }

    /// Scales its own artwork in nine slices around this centre, so that the corners keep their
    /// size. The rectangle must lie strictly inside the node's bounds, and the node must not be turned.
    pub fn set_scaling_grid(&mut self, centre: Option<Rect>) -> &mut Self {
        self.0.scaling_grid = centre;
        self
    }
}
