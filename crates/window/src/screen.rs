//! Getting pictures into the window. Only the rectangles that changed are copied and presented.

use std::num::NonZeroU32;
use std::rc::Rc;

use acetate::{Drawable, Equations, FlashMode, PixelRect, Renderer, Scene, blend};
use acetate_playback::Pixmap;
use anyhow::{Context, Result, anyhow};
use softbuffer::Surface;
use winit::window::Window;

/// A picture that is kept up to date by its own renderer.
struct Layer {
    renderer: Renderer,
    picture: Pixmap,
}

impl Layer {
    fn update(&mut self, content: &dyn Drawable, size: (u32, u32), damage: &mut Vec<PixelRect>) -> Result<()> {
        if (self.picture.width, self.picture.height) != size {
            self.picture = Pixmap::new(size.0, size.1)?;
        }
        damage.extend(self.renderer.update(content, &mut self.picture.canvas()?)?);
        Ok(())
    }
}

/// A window's pixels: some content, and controls over it.
pub struct Screen {
    surface: Surface<Rc<Window>, Rc<Window>>,
    content: Layer,
    overlay: Layer,
    has_overlay: bool,
    /// Whole rows that go above the content, as the window's buffer has them.
    header: Vec<u32>,
    /// The top byte of each pixel. It should be unused, but Weston's screenshots take it for alpha.
    padding: u32,
    /// What has changed since the last present.
    damage: Vec<PixelRect>,
    /// What the last present changed, which a window with two buffers still lacks in the other.
    last_damage: Vec<PixelRect>,
}

/// softbuffer's errors cannot cross threads, and so cannot be kept.
fn window_error(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl Screen {
    /// The screen of a window, whose content this renderer draws.
    pub fn new(window: Rc<Window>, renderer: Renderer) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(window_error)?;
        Ok(Self {
            header: Vec::new(),
            padding: if crate::is_on_wayland(&window) { 0xff << 24 } else { 0 },
            surface: Surface::new(&context, window).map_err(window_error)?,
            content: Layer { renderer, picture: Pixmap::new(1, 1)? },
            overlay: Layer { renderer: Renderer::new(1), picture: Pixmap::new(1, 1)? },
            has_overlay: false,
            damage: Vec::new(),
            last_damage: Vec::new(),
        })
    }

    /// The picture, without the overlay.
    pub fn picture(&self) -> &Pixmap {
        &self.content.picture
    }

    /// Sets what lies over the content, which has to be of the size of the next present.
    pub fn set_overlay(&mut self, scene: &Scene) -> Result<()> {
        self.has_overlay = scene.children(scene.root()).len() > 0;
        self.overlay.update(scene, (scene.width(), scene.height()), &mut self.damage)
    }

    /// Sets what goes above the content, which has to be as wide as the next present.
    pub(crate) fn set_header(&mut self, scene: Option<&Scene>) -> Result<()> {
        self.header.clear();
        if let Some(scene) = scene {
            let mut picture = Pixmap::new(scene.width(), scene.height())?;
            Renderer::new(1).render(scene, &mut picture.canvas()?)?;
            self.header.extend(picture.pixels.iter().map(|&pixel| packed(pixel, self.padding)));
        }
        Ok(())
    }

    /// Brings the window up to date. With `exposed`, it has lost its pixels.
    pub fn present(&mut self, content: &dyn Drawable, size: (u32, u32), exposed: bool) -> Result<()> {
        let mut damage = std::mem::take(&mut self.damage);
        self.content.update(content, size, &mut damage)?;
        if damage.is_empty() && !exposed {
            return Ok(());
        }

        let header_rows = self.header.len() as u32 / size.0.max(1);
        let (width, height) =
            NonZeroU32::new(size.0).zip(NonZeroU32::new(size.1 + header_rows)).context("the window has no size")?;
        self.surface.resize(width, height).map_err(window_error)?;
        let mut buffer = self.surface.buffer_mut().map_err(window_error)?;
        let whole = self.content.picture.rect();
        let is_afresh = exposed || !matches!(buffer.age(), 1 | 2);
        if is_afresh {
            damage = vec![whole];
        }
        let behind = if buffer.age() == 2 { &self.last_damage[..] } else { &[] };
        let (header, body) = buffer.split_at_mut(self.header.len());
        header.copy_from_slice(&self.header);
        for rect in damage.iter().chain(behind).map(|rect| rect.intersection(whole)).filter(|rect| !rect.is_empty()) {
            let mut controls = self.has_overlay.then(|| self.overlay.picture.rows_in(rect));
            for (row, y) in self.content.picture.rows_in(rect).zip(rect.top..) {
                let out = &mut body[y as usize * size.0 as usize + rect.left as usize..][..row.len()];
                compose_row(row, controls.as_mut().and_then(Iterator::next), (rect.left, y), self.padding, out);
            }
        }
        let as_softbuffers = |rect: &PixelRect| {
            let width = NonZeroU32::new(rect.width())?;
            let height = NonZeroU32::new(rect.height())?;
            Some(softbuffer::Rect { x: rect.left as u32, y: rect.top as u32 + header_rows, width, height })
        };
        let rects: Vec<_> = damage.iter().filter_map(as_softbuffers).collect();
        if is_afresh { buffer.present() } else { buffer.present_with_damage(&rects) }.map_err(window_error)?;
        self.last_damage = damage;
        Ok(())
    }
}

fn packed(pixel: [u8; 4], padding: u32) -> u32 {
    u32::from_be_bytes(pixel) >> 8 | padding
}

/// Lays the controls over the movie, and that over a checkerboard where it is not opaque.
fn compose_row(movie: &[[u8; 4]], controls: Option<&[[u8; 4]]>, (left, y): (i32, i32), padding: u32, out: &mut [u32]) {
    let pack = |pixels: &[[u8; 4]], out: &mut [u32]| {
        out.iter_mut().zip(pixels).for_each(|(out, &pixel)| *out = packed(pixel, padding));
    };
    let all = |pixels: &[[u8; 4]], join: fn(u32, u32) -> u32, start| {
        pixels.iter().map(|&p| u32::from_le_bytes(p)).fold(start, join)
    };
    let controls = controls.filter(|controls| all(controls, |a, b| a | b, 0) != 0);
    if controls.is_none() && all(movie, |a, b| a & b, u32::MAX) >> 24 == 255 {
        return pack(movie, out);
    }
    let square = |x: i32| if (x / 8 + y / 8) % 2 == 0 { [204, 204, 204, 255] } else { [255; 4] };
    let mut row: Vec<_> = (left..).take(movie.len()).map(square).collect();
    for layer in [movie].into_iter().chain(controls) {
        blend::span(FlashMode::Normal, Equations::Flash, layer, &mut row);
    }
    pack(&row, out);
}
