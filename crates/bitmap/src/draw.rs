//! `draw` and `applyFilter`, which need the renderer.
//!
//! Scripts stamp small things on a large bitmap thousands of times. So `draw` first bounds what the
//! source can reach, copies that window out, has the renderer paint over it, and copies it back. The
//! bitmap stays whole meanwhile, which lets the source show the very bitmap that it is drawn on.

use std::num::NonZeroUsize;

use acetate_render::{Background, PixelRect, Quality, Renderer, Target, View, filter_bounds, filter_source};
use acetate_scene::{
    Bitmap, BlendMode, BoundsKind, ColorTransform, Draw, Filter, Join, LimitError, Limits, Matrix, Node, NodeId, Paint,
    Rect, Scene, Shape, Smoothing, Style,
};

use crate::data::{crop, crop_extended, pixel_count, rect_of, shifted};
use crate::pixel::{ALPHA, over};
use crate::price::{self, Price};
use crate::transfer::Overlay;
use crate::{BitmapData, PixelPoint, Transfer};

/// Enough for the outlines and pictures of what is stamped again and again.
const CACHE_BYTES: usize = 8 << 20;

/// The renderer snaps to the grid at each level of the tree, by less than this many pixels.
const SNAP: f64 = 1.0;

/// The arguments of `draw`. They take the place of the source's own matrix, colour and mode.
#[derive(Clone, Copy, Debug)]
pub struct DrawOptions {
    /// From the source to the bitmap's pixels.
    pub matrix: Matrix,
    /// Applied to the source.
    pub color: ColorTransform,
    /// How the source joins the bitmap.
    pub blend: BlendMode,
    /// The part of the bitmap that may change.
    pub clip: Option<PixelRect>,
    /// The stage's quality, or the argument of `drawWithQuality`.
    pub quality: Quality,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            color: ColorTransform::IDENTITY,
            blend: BlendMode::NORMAL,
            clip: None,
            quality: Quality::High,
        }
    }
}

/// Draws on bitmaps and filters them. Keep one, for its caches.
#[derive(Debug, Default)]
pub struct Painter {
    /// Made on first use, as most movies have none.
    renderer: Option<Box<Renderer>>,
}

impl Painter {
    fn renderer(&mut self) -> &mut Renderer {
        self.renderer.get_or_insert_with(|| {
            let mut renderer = Renderer::new(NonZeroUsize::MIN);
            renderer.set_cache_budget(CACHE_BYTES);
            Box::new(renderer)
        })
    }

    /// `draw` of a display object. The scene is as it was afterwards.
    pub fn draw_node(
        &mut self,
        target: &BitmapData,
        scene: &mut Scene,
        root: NodeId,
        options: &DrawOptions,
    ) -> Result<(), LimitError> {
        // A node that serves as a mask stays unseen here too.
        let Some(own) = scene.get(root).filter(|_| scene.masked(root).is_none()) else { return Ok(()) };
        let DrawOptions { matrix, color, blend, .. } = *options;
        let posed = Node { matrix, matrix_3d: None, color, blend, visible: true, clip_depth: None, ..own.clone() };
        let own = std::mem::replace(&mut scene[root], posed);
        let outcome = self.draw(target, scene, root, options);
        scene[root] = own;
        outcome
    }

    /// `draw` of a bitmap, which may be the target's own.
    pub fn draw_bitmap(
        &mut self,
        target: &BitmapData,
        source: &Bitmap,
        smooths: bool,
        options: &DrawOptions,
        limits: &Limits,
    ) -> Result<(), LimitError> {
        let smoothing = if smooths { Smoothing::AtHigh } else { Smoothing::Never };
        let mut scene = Scene::new(*limits);
        let root = scene.add(Node::with_shape(Shape::from_bitmap(source.clone(), smoothing)));
        self.draw_node(target, &mut scene, root, options)
    }

    fn draw(
        &mut self,
        target: &BitmapData,
        scene: &Scene,
        root: NodeId,
        options: &DrawOptions,
    ) -> Result<(), LimitError> {
        let frame = options.clip.map_or(target.rect(), |clip| clip.intersection(target.rect()));
        let mut survey = Survey { scene, frame, cost: price::RENDER };
        let window = PixelRect::enclosing(survey.reach(root, Matrix::IDENTITY)).intersection(frame);
        target.add_cost(survey.cost);
        if window.is_empty() {
            return Ok(());
        }
        let mut pixels = crop(&target.image(), window);
        let view = View {
            matrix: Matrix::translate((-window.left).into(), (-window.top).into()),
            background: Background::Keep,
            quality: options.quality,
            ..View::new(root)
        };
        self.renderer().render(scene, &view, &mut Target::from(&mut pixels))?;
        if !target.is_transparent() {
            for pixel in pixels.pixels_mut() {
                pixel[ALPHA] = u8::MAX;
            }
        }
        Overlay::new(pixels, PixelPoint::new(window.left, window.top)).copy(target);
        Ok(())
    }

    /// `applyFilter`. The result spreads beyond the rectangle, as `generateFilterRect` tells,
    /// and is made from the source's pixels beyond it too.
    pub fn apply_filter(
        &mut self,
        target: &BitmapData,
        transfer: Transfer<'_>,
        filter: &Filter,
        limits: &Limits,
    ) -> Result<(), LimitError> {
        let area = transfer.area();
        if area.is_empty() {
            return Ok(());
        }
        let filters = std::slice::from_ref(filter);
        let reach = filter_bounds(filters, area);
        let corner = transfer.source_corner();
        let image = transfer.source.image();
        let needed = match filter {
            Filter::Blur(_) | Filter::Effect(_) | Filter::Convolution(_) => filter_source(filters, reach),
            Filter::ColorMatrix(_) | Filter::DisplacementMap(_) => area,
        };
        // Beyond a bitmap all is transparent, but an opaque one does not fade as it is blurred.
        let all = shifted(rect_of(&image), corner.x, corner.y);
        let repeats_edges = matches!(filter, Filter::Blur(_)) && !transfer.source.is_transparent();
        let read = if repeats_edges { needed } else { needed.intersection(all) };
        limits.check_bitmap(read.width(), read.height())?;
        target.add_cost(price::RENDER + filter_cost(filters, read.union(reach)));
        let source = crop_extended(&image, shifted(read, -corner.x, -corner.y));
        drop(image);
        let filtered = self.renderer().filter_image(&source, filters, limits)?;
        let place = filter_bounds(filters, read);
        let kept = reach.intersection(place);
        let filtered = crop(&filtered, shifted(kept, -place.left, -place.top));
        let overlay = Overlay::new(filtered, PixelPoint { x: kept.left, y: kept.top });
        if target.is_transparent() {
            overlay.copy(target)
        } else {
            overlay.mix(target, Price::BLEND, over)
        }
        Ok(())
    }
}

impl BitmapData {
    /// `generateFilterRect`: what filtering `area` would touch.
    pub fn filter_rect(area: PixelRect, filter: &Filter) -> PixelRect {
        filter_bounds(std::slice::from_ref(filter), area)
    }
}

fn filter_cost(filters: &[Filter], area: PixelRect) -> u64 {
    let passes = |filter: &Filter| match filter {
        Filter::Blur(blur) => 2 + 2 * u64::from(blur.passes),
        Filter::Effect(effect) => 2 + 2 * u64::from(effect.blur.passes),
        Filter::ColorMatrix(_) => 4,
        Filter::DisplacementMap(_) => 16,
        Filter::Convolution(convolution) => 4 + u64::from(convolution.columns) * u64::from(convolution.rows),
    };
    Price::BLEND.of(pixel_count(area).saturating_mul(filters.iter().map(passes).sum()))
}

/// A walk that finds what a drawing can reach, never too little, and adds up its cost.
struct Survey<'a> {
    scene: &'a Scene,
    /// The pixels that may change.
    frame: PixelRect,
    cost: u64,
}

impl Survey<'_> {
    fn reach(&mut self, id: NodeId, outer: Matrix) -> Rect {
        let node = &self.scene[id];
        let matrix = outer * node.content_matrix();
        let mut reach = Rect::EMPTY;
        for draw in node.shape.iter().flat_map(Shape::draws) {
            let bounds = draw_reach(draw, matrix);
            let price = if matches!(draw.paint, Paint::Solid(_)) { Price::PAINT } else { Price::SHADE };
            self.add_cost(price.of(pixel_count(self.visible(bounds))));
            self.add_cost(price::SEGMENT * draw.path.segments().len() as u64);
            reach = reach.union(bounds);
        }
        for &child in self.scene.children(id) {
            reach = reach.union(self.reach(child, matrix));
        }
        if node.opaque_background.is_some() {
            reach = reach.union(self.scene.bounds(id, matrix, BoundsKind::Drawn));
        }
        // Slicing and perspective move artwork in ways that only the renderer knows.
        if node.scaling_grid.is_some() || node.matrix_3d.is_some() {
            self.add_cost(Price::PAINT.of(pixel_count(self.frame)));
            reach = reach.union(self.frame.into());
        }
        self.add_cost(price::SEGMENT);
        if reach.is_empty() {
            return Rect::EMPTY;
        }
        reach = reach.inflated(SNAP);
        if node.buffer_reason().is_some() {
            self.add_cost(Price::SHADE.of(pixel_count(self.visible(reach))));
        }
        if !node.filters.is_empty() {
            reach = filter_bounds(&node.filters, PixelRect::enclosing(reach)).into();
            self.add_cost(filter_cost(&node.filters, self.visible(reach)));
        }
        reach
    }

    fn visible(&self, bounds: Rect) -> PixelRect {
        PixelRect::enclosing(bounds).intersection(self.frame)
    }

    fn add_cost(&mut self, cost: u64) {
        self.cost = self.cost.saturating_add(cost);
    }
}

/// Goes by the path itself, as the bounds that a file declares for a shape may be too tight.
fn draw_reach(draw: &Draw, outer: Matrix) -> Rect {
    let matrix = outer * draw.matrix;
    let bounds = matrix.apply_rect(draw.path.bounds());
    let Style::Stroke(stroke) = &draw.style else { return bounds };
    // A square cap's corner lies less than a whole width from the path, and a mitre's within its limit.
    let widths = match stroke.join {
        Join::Miter(limit) => f64::from(limit).max(1.0),
        _ => 1.0,
    };
    let width = stroke.width_under(&matrix).max(stroke.width_under(&outer)).max(1.0);
    bounds.inflated(width * widths + SNAP)
}
