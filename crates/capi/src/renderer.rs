//! Drawing into the caller's pixels.

use std::ffi::{CString, c_char};

use acetate::{Canvas, ChannelOrder, Compositing, Handle, Renderer};

use crate::boundary::{AcetateStatus, array_mut, borrow, borrow_mut, c_string, choose, create, destroy, give, guard};
use crate::instance::AcetateHandle;
use crate::player::{AcetatePlayer, with_player};

/// Turns players into pixels. Keep one for each picture that you redraw.
pub struct AcetateRenderer {
    renderer: Renderer,
    changed: Vec<AcetateRect>,
    /// The instances between which it draws.
    above: Option<Handle>,
    beneath: Option<Handle>,
    /// The path that was last given to the caller.
    path: CString,
}

/// How a picture is to join the game's own: one of the ACETATE_COMPOSITING_ constants.
pub type AcetateCompositing = u32;
/// It replaces the canvas's pixels, with premultiplied alpha.
pub const ACETATE_COMPOSITING_PREMULTIPLIED: AcetateCompositing = 0;
/// It replaces them, with colours that are not multiplied by alpha.
pub const ACETATE_COMPOSITING_STRAIGHT: AcetateCompositing = 1;
/// It replaces them, with no background, for a GPU to blend with one and one minus source alpha. Additive art stays additive.
pub const ACETATE_COMPOSITING_OVERLAY: AcetateCompositing = 2;
/// It is drawn over the canvas's pixels, so that every blend mode acts on them. The game draws first, on every frame.
pub const ACETATE_COMPOSITING_OVER_CANVAS: AcetateCompositing = 3;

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
            Ok(AcetateRenderer {
                renderer: Renderer::new(threads.min(256) as usize),
                changed: Vec::new(),
                above: None,
                beneath: None,
                path: CString::default(),
            })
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

/// Chooses what the canvas's pixels mean.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_set_compositing(
    renderer: *mut AcetateRenderer,
    compositing: AcetateCompositing,
) -> AcetateStatus {
    let choices = [Compositing::Premultiplied, Compositing::Straight, Compositing::Overlay, Compositing::OverCanvas];
    guard(|| {
        Ok(unsafe { borrow_mut(renderer, "renderer") }?.renderer.set_compositing(choose(
            &choices,
            compositing,
            "compositing",
        )?))
    })
}

/// From now on, draws only what is painted after the instance `above` and before the instance `beneath`.
/// With a handle of all zeros the part reaches to the bottom, or to the top. Neither instance is itself drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_set_part(
    renderer: *mut AcetateRenderer,
    above: AcetateHandle,
    beneath: AcetateHandle,
) -> AcetateStatus {
    guard(|| {
        let state = unsafe { borrow_mut(renderer, "renderer") }?;
        state.above = above.into();
        Ok(state.beneath = beneath.into())
    })
}

/// Starts counting, from nothing, what each clip costs to draw; or stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_count_costs(renderer: *mut AcetateRenderer, counts: bool) -> AcetateStatus {
    guard(|| Ok(unsafe { borrow_mut(renderer, "renderer") }?.renderer.count_costs(counts)))
}

/// One of the clips that have been drawn, counted from 0 with the costliest first, and its share of the drawing
/// from 0 to 1. Past the last, `path` gets null. It lasts until the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_renderer_cost(
    renderer: *mut AcetateRenderer,
    index: usize,
    path: *mut *const c_char,
    share: *mut f64,
) -> AcetateStatus {
    guard(|| unsafe {
        let state = borrow_mut(renderer, "renderer")?;
        let Some(cost) = state.renderer.costs().into_iter().nth(index) else { return give(path, std::ptr::null()) };
        state.path = c_string(&cost.path);
        give(path, state.path.as_ptr()).and(give(share, cost.share))
    })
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
            let state = borrow_mut(renderer, "renderer")?;
            Ok(state.renderer.render(&player.part(state.above, state.beneath)?, &mut borrow_canvas(canvas)?)?)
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
            let rects =
                state.renderer.update(&player.part(state.above, state.beneath)?, &mut borrow_canvas(canvas)?)?.iter();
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
