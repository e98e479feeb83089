//! Drawing into the caller's pixels.

use acetate::{Canvas, ChannelOrder, Renderer};

use crate::boundary::{AcetateStatus, array_mut, borrow, borrow_mut, create, destroy, give, guard};
use crate::player::{AcetatePlayer, with_player};

/// Turns players into pixels. Keep one for each picture that you redraw.
pub struct AcetateRenderer {
    renderer: Renderer,
    changed: Vec<AcetateRect>,
}

/// Memory to draw into: rows of premultiplied pixels of four bytes, top row first.
#[repr(C)]
pub struct AcetateCanvas {
    /// The first row.
    pub pixels: *mut u8,
    /// The length of a row, in pixels.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The bytes from one row to the next.
    pub stride: usize,
    /// Whether pixels are BGRA, and not RGBA.
    pub bgra: bool,
}

/// A rectangle of a canvas.
#[repr(C)]
pub struct AcetateRect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

/// Makes a renderer with this many threads. With 1 it starts none; 0 means one for each processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_new(threads: u32, result: *mut *mut AcetateRenderer) -> AcetateStatus {
    unsafe {
        create(result, || {
            Ok(AcetateRenderer { renderer: Renderer::new(threads.min(256) as usize), changed: Vec::new() })
        })
    }
}

/// Frees a renderer, or nothing if it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_free(renderer: *mut AcetateRenderer) {
    unsafe { destroy(renderer) }
}

/// Sets how many bytes of geometry and filter results are kept between frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_set_cache_budget(
    renderer: *mut AcetateRenderer,
    bytes: usize,
) -> AcetateStatus {
    guard(|| Ok(unsafe { borrow_mut(renderer, "renderer") }?.renderer.set_cache_budget(bytes)))
}

/// How many bytes the caches hold now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_cache_bytes(
    renderer: *const AcetateRenderer,
    result: *mut usize,
) -> AcetateStatus {
    guard(|| unsafe { give(result, borrow(renderer, "renderer")?.renderer.cache_bytes()) })
}

unsafe fn borrow_canvas<'a>(canvas: *const AcetateCanvas) -> crate::boundary::Result<Canvas<'a>> {
    let &AcetateCanvas { pixels, width, height, stride, bgra } = unsafe { borrow(canvas, "canvas") }?;
    let size =
        stride.saturating_mul(height.saturating_sub(1) as usize).saturating_add((width as usize).saturating_mul(4));
    let order = if bgra { ChannelOrder::Bgra } else { ChannelOrder::Rgba };
    Ok(Canvas::with_layout(unsafe { array_mut(pixels, size, "the canvas's pixels") }?, width, height, stride, order)?)
}

/// Draws every pixel of the canvas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_render(
    renderer: *mut AcetateRenderer,
    player: *mut AcetatePlayer,
    canvas: *const AcetateCanvas,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            Ok(borrow_mut(renderer, "renderer")?.renderer.render(player, &mut borrow_canvas(canvas)?)?)
        })
    }
}

/// Draws only what differs from this renderer's last picture, which the canvas must still hold; the
/// first time, everything. `changed` gets `count` rectangles that hold every pixel written, which
/// last until the next update. With none, no pixel was touched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_update(
    renderer: *mut AcetateRenderer,
    player: *mut AcetatePlayer,
    canvas: *const AcetateCanvas,
    changed: *mut *const AcetateRect,
    count: *mut usize,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            let state = borrow_mut(renderer, "renderer")?;
            let rects = state.renderer.update(player, &mut borrow_canvas(canvas)?)?.iter();
            state.changed.clear();
            state.changed.extend(rects.map(|it| AcetateRect {
                x: it.left as u32,
                y: it.top as u32,
                width: it.width(),
                height: it.height(),
            }));
            give(changed, state.changed.as_ptr()).and(give(count, state.changed.len()))
        })
    }
}
