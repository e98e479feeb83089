//! How a player's stage is shown.

use acetate_render::{Background, CacheLimit, View, filter_bounds};
use acetate_scene::{NodeId, Scene};

use crate::internal::DisplayList;
use crate::{Alignment, Color, Drawable, Matrix, PixelRect, Player, Quality, Rect, ScaleMode};

#[derive(Debug, Default)]
pub(super) struct Screen {
    background: Option<Color>,
    crops: bool,
    slices_bitmaps: bool,
}

impl Player {
    /// Tells the movie the size of the canvas that it is drawn on, which is also the space of
    /// pointer positions. It starts as the stage's size. `pixel_ratio` is the canvas's pixels to one
    /// of the movie's when the movie is not scaled to fit: 2 on a high-density screen.
    pub fn set_viewport(&mut self, width: u32, height: u32, pixel_ratio: f64) {
        let viewport = &mut self.stage_mut().viewport;
        viewport.size = [width, height];
        viewport.pixel_ratio = if pixel_ratio.is_normal() { pixel_ratio.abs() } else { 1.0 };
        self.engine.screen_changed();
    }

    /// Sets how the stage is scaled to the viewport, as `Stage.scaleMode` does. Under
    /// [`ScaleMode::NoScale`] the movie hears of each new size through `onResize`.
    pub fn set_scale_mode(&mut self, mode: ScaleMode) {
        self.stage_mut().viewport.scale_mode = mode;
        self.engine.screen_changed();
    }

    /// Sets where the stage lies in a viewport that it does not fill exactly, as `Stage.align` does.
    pub fn set_alignment(&mut self, horizontal: Alignment, vertical: Alignment) {
        self.stage_mut().viewport.alignment = [horizontal, vertical];
        self.stage_mut().viewport.names_both_edges = [false; 2];
    }

    /// Sets what Scaleform's menus read as `Stage.safeRect`, which they get just as it is. It starts as the stage.
    pub fn set_safe_rect(&mut self, rect: Option<Rect>) {
        self.stage_mut().viewport.safe_area = rect;
        self.engine.screen_changed();
    }

    /// Lets a clip's 9-slice grid cut its bitmaps too, as Scaleform's does. Flash stretches them whole.
    pub fn set_bitmap_slicing(&mut self, slices: bool) {
        self.screen.slices_bitmaps = slices;
    }

    /// Sets the anti-aliasing. It starts as [`Quality::High`], and the movie's scripts may change it.
    pub fn set_quality(&mut self, quality: Quality) {
        self.engine.core_mut().quality = quality;
    }

    /// Puts a colour in place of the stage's own, such as [`Color::TRANSPARENT`] for an overlay.
    pub fn set_background(&mut self, color: Option<Color>) {
        self.screen.background = color;
    }

    /// Hides what lies off the stage when the canvas has room for it. Like Flash, it starts by showing it.
    pub fn set_cropping(&mut self, crops: bool) {
        self.screen.crops = crops;
    }

    /// Fits this part of the movie to the canvas in place of the stage, to zoom in or to see art
    /// that lies off the stage. The movie does not notice.
    pub fn set_region(&mut self, region: Option<Rect>) {
        self.engine.core_mut().region = region;
    }

    /// The stage, in the movie's pixels.
    pub fn stage_rect(&self) -> Rect {
        self.stage().viewport.stage
    }

    /// From the movie's pixels to the viewport's.
    pub fn view_matrix(&self) -> Matrix {
        self.engine.core().view_matrix()
    }

    /// A box in the movie's pixels that holds all that shows now, with its filters.
    pub fn bounds(&self) -> Rect {
        painted_bounds(self.stage().scene(), self.stage().top(), Matrix::IDENTITY)
    }
}

fn painted_bounds(scene: &Scene, id: NodeId, outer: Matrix) -> Rect {
    let node = &scene[id];
    let matrix = outer * node.content_matrix();
    let draws = node.shape.iter().flat_map(|shape| shape.draws());
    let paths = draws.map(|draw| (matrix * draw.matrix).apply_rect(draw.path.bounds()));
    let declared = node.shape.iter().map(|shape| matrix.apply_rect(shape.bounds()));
    let shows =
        |&&child: &&NodeId| scene[child].visible && scene[child].clip_depth.is_none() && scene.masked(child).is_none();
    let children = scene.children(id).iter().filter(shows).map(|&child| painted_bounds(scene, child, matrix));
    let bounds = paths.chain(declared).chain(children).fold(Rect::EMPTY, |all, part| all.union(part));
    let bounds = node.scroll_rect.map_or(bounds, |window| bounds.intersection(matrix.apply_rect(window)));
    if node.filters.is_empty() || bounds.is_empty() {
        return bounds;
    }
    let PixelRect { left, top, right, bottom } = filter_bounds(&node.filters, PixelRect::enclosing(bounds));
    Rect::new(left.into(), top.into(), right.into(), bottom.into())
}

impl DisplayList for Player {
    fn display_list(&self, width: u32, height: u32) -> (&Scene, View) {
        let matrix = self.engine.core().shown([width, height]).matrix();
        let crops = self.screen.crops && self.stage().viewport.scale_mode != ScaleMode::NoScale;
        let Rect { left, top, right, bottom } = matrix.apply_rect(self.stage_rect());
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge.round() as i32);
        let view = View {
            matrix,
            zoom: matrix.a.min(matrix.d),
            background: Background::Color(
                self.screen.background.or(self.engine.core().background).unwrap_or(Color::WHITE),
            ),
            clip: crops.then_some(PixelRect::new(left, top, right, bottom)),
            quality: self.engine.core().quality,
            cache_limit: CacheLimit::for_swf_version(self.movie.version()),
            slices_bitmaps: self.screen.slices_bitmaps,
            ..View::new(self.stage().top())
        };
        (self.stage().scene(), view)
    }
}

impl Drawable for Player {}
