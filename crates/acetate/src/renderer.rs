//! Drawing a player or a scene into a canvas.

use std::num::NonZeroUsize;

use acetate_render::View;

use crate::internal::DisplayList;
use crate::{Canvas, Equations, Error, PixelRect, Result};

/// What a [`Renderer`] can draw. Only this crate implements it.
pub trait Drawable: DisplayList {}

/// Turns display lists into pixels, on the CPU.
///
/// It owns its threads and caches, so keep one for each picture that you redraw. The bytes that it
/// writes never depend on the thread count, the processor or what it drew before.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) inner: acetate_render::Renderer,
    equations: Equations,
}

impl Renderer {
    /// A renderer with this many threads. With 1 it starts none and works on the caller's; 0 means
    /// one for each processor.
    pub fn new(threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads).or_else(|| std::thread::available_parallelism().ok());
        Self { inner: acetate_render::Renderer::new(threads.unwrap_or(NonZeroUsize::MIN)), equations: Equations::Flash }
    }

    /// Chooses the reading of the blend equations. It starts as [`Equations::Flash`].
    pub fn set_equations(&mut self, equations: Equations) {
        self.equations = equations;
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
        self.inner.update(scene, &View { equations: self.equations, ..view }, &mut canvas.0).map_err(Error::limit)
    }
}

impl Default for Renderer {
    /// A renderer with one thread for each processor.
    fn default() -> Self {
        Self::new(0)
    }
}
