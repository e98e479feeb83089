//! Drawing a player or a scene into a canvas.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use acetate_render::{Background, View};

use crate::internal::DisplayList;
use crate::{Canvas, Equations, Error, PixelRect, Result};

/// What a [`Renderer`] can draw. Only this crate implements it.
pub trait Drawable: DisplayList {}

/// How a picture is to join the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compositing {
    /// It replaces the canvas's pixels, with premultiplied alpha.
    #[default]
    Premultiplied,
    /// It replaces them, with colours that are not multiplied by alpha.
    Straight,
    /// It replaces them, with no background, for a GPU to blend with the factors one and one minus
    /// source alpha. Additive art has colour and no alpha, and so stays additive. Multiply and screen act
    /// on the game by their brightness.
    Overlay,
    /// It is drawn over the canvas's pixels, which count as opaque, so that every blend mode acts on them.
    /// The game draws its own picture first, on every frame.
    OverCanvas,
}

/// What one clip has cost to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipCost {
    /// Its path in the display list.
    pub path: String,
    /// Its estimated share of all the drawing, from 0 to 1. Named clips inside it have their own.
    pub share: f64,
}

/// Turns display lists into pixels, on the CPU.
///
/// It owns its threads and caches, so keep one for each picture that you redraw. The bytes that it
/// writes never depend on the thread count, the processor or what it drew before.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) inner: acetate_render::Renderer,
    equations: Equations,
    compositing: Compositing,
    /// The work of each clip by its path, while that is counted.
    costs: Option<BTreeMap<String, u64>>,
}

impl Renderer {
    /// A renderer with this many threads. With 1 it starts none and works on the caller's; 0 means
    /// one for each processor.
    pub fn new(threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads).or_else(|| std::thread::available_parallelism().ok());
        Self {
            inner: acetate_render::Renderer::new(threads.unwrap_or(NonZeroUsize::MIN)),
            equations: Equations::Flash,
            compositing: Compositing::default(),
            costs: None,
        }
    }

    /// Chooses the reading of the blend equations. It starts as [`Equations::Flash`].
    pub fn set_equations(&mut self, equations: Equations) {
        self.equations = equations;
    }

    /// Chooses what the canvas's pixels mean. It starts as [`Compositing::Premultiplied`].
    pub fn set_compositing(&mut self, compositing: Compositing) {
        self.compositing = compositing;
    }

    /// Starts counting, from nothing, what each clip costs to draw; or stops. Counting takes time itself.
    pub fn count_costs(&mut self, counts: bool) {
        self.costs = counts.then(BTreeMap::new);
    }

    /// The clips that have been drawn since [`Renderer::count_costs`], the costliest first.
    pub fn costs(&self) -> Vec<ClipCost> {
        let work = self.costs.iter().flatten();
        let total = work.clone().map(|(_, &work)| work).sum::<u64>().max(1) as f64;
        let mut costs: Vec<_> =
            work.map(|(path, &work)| ClipCost { path: path.clone(), share: work as f64 / total }).collect();
        costs.sort_by(|a, b| b.share.total_cmp(&a.share));
        costs
    }

    /// Sets how many bytes of geometry and filter results are kept between frames. It starts at 96 MiB.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.inner.set_cache_budget(bytes);
    }

    /// How many bytes the caches hold now.
    pub fn cache_bytes(&self) -> usize {
        self.inner.cache_bytes()
    }

    /// Draws every pixel of `canvas`. If the picture passes a limit, the canvas is left as it was.
    pub fn render(&mut self, content: &(impl Drawable + ?Sized), canvas: &mut Canvas) -> Result<()> {
        self.inner.invalidate();
        self.update(content, canvas).map(drop)
    }

    /// Draws only what differs from this renderer's last picture, which `canvas` must still hold.
    /// The first time, and whenever the canvas's layout changes, that is everything.
    ///
    /// Returns rectangles that hold every pixel it wrote. With none, no pixel was touched.
    pub fn update(&mut self, content: &(impl Drawable + ?Sized), canvas: &mut Canvas) -> Result<&[PixelRect]> {
        let (scene, view) = content.display_list(canvas.width(), canvas.height());
        let background = match self.compositing {
            Compositing::Premultiplied | Compositing::Straight => view.background,
            Compositing::Overlay => Background::Unknown,
            Compositing::OverCanvas => Background::Backdrop,
        };
        let straight_alpha = self.compositing == Compositing::Straight;
        let view = View { equations: self.equations, background, straight_alpha, ..view };
        let Some(costs) = &mut self.costs else {
            return self.inner.update(scene, &view, &mut canvas.0).map_err(Error::limit);
        };
        let count = |(node, work)| {
            // Artwork has no name of its own, and counts towards the clip that holds it.
            let clip = scene.ancestry(node).find(|&id| !scene[id].name.is_empty()).unwrap_or(view.root);
            *costs.entry(scene.path(clip)).or_default() += work;
        };
        self.inner.update_counting(scene, &view, &mut canvas.0, count).map_err(Error::limit)
    }
}

impl Default for Renderer {
    /// A renderer with one thread for each processor.
    fn default() -> Self {
        Self::new(0)
    }
}
