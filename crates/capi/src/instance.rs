//! Clips, buttons and text fields, by path and by handle.

use std::ffi::c_char;

use acetate::internal::{handle_bits, handle_from_bits};
use acetate::{Handle, Instance, Live, Value};

use crate::boundary::{AcetateStatus, Result, array, borrow, give, text};
use crate::player::{AcetatePlayer, State, with_state};
use crate::value::{AcetateValue, Store};

/// Names a clip, a button or a text field of one player, and gives ACETATE_ERROR_NOT_FOUND once that
/// is removed. It needs no freeing. A handle of all zeros names the main timeline.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AcetateHandle {
    /// Not for the caller to read.
    pub bits: [u64; 2],
}

impl From<Option<Handle>> for AcetateHandle {
    fn from(handle: Option<Handle>) -> Self {
        Self { bits: handle.map(handle_bits).unwrap_or_default() }
    }
}

impl From<AcetateHandle> for Option<Handle> {
    fn from(handle: AcetateHandle) -> Self {
        (handle.bits != [0; 2]).then(|| handle_from_bits(handle.bits))
    }
}

pub fn instance<'a>(movie: &'a mut Live<'_>, handle: AcetateHandle) -> Result<Instance<'a>> {
    Ok(match handle.into() {
        Some(handle) => movie.instance(handle)?,
        None => movie.root()?,
    })
}

pub unsafe fn with_instance(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    body: impl FnOnce(Instance<'_>) -> Result,
) -> AcetateStatus {
    unsafe { with_state(player, |state| state.access.with_live(|movie| body(instance(movie, handle)?))) }
}

unsafe fn fetch(
    player: *mut AcetatePlayer,
    from: AcetateHandle,
    result: *mut AcetateValue,
    body: impl FnOnce(Instance<'_>) -> Result<Value>,
) -> AcetateStatus {
    let fetch = |state: &mut State| {
        // The arguments may point into the old store.
        let value = state.access.with_live(|movie| body(instance(movie, from)?))?;
        state.store = Store::default();
        unsafe { give(result, state.store.value(&value)) }
    };
    unsafe { with_state(player, fetch) }
}

/// The instance at a path of names with dots between them, such as "hud.health.bar".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_find(
    player: *mut AcetatePlayer,
    from: AcetateHandle,
    path: *const c_char,
    result: *mut AcetateHandle,
) -> AcetateStatus {
    unsafe { with_instance(player, from, |from| give(result, Some(from.find(text(path, "path")?)?.handle()).into())) }
}

/// The variable or property at a path, such as "settings.volume" or "hud.score.text".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_get(
    player: *mut AcetatePlayer,
    from: AcetateHandle,
    path: *const c_char,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe { fetch(player, from, result, |mut from| Ok(from.get(text(path, "path")?)?)) }
}

/// Sets a variable or a property. All of the path but its last name must exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set(
    player: *mut AcetatePlayer,
    from: AcetateHandle,
    path: *const c_char,
    value: *const AcetateValue,
) -> AcetateStatus {
    unsafe {
        with_instance(player, from, |mut from| Ok(from.set(text(path, "path")?, borrow(value, "value")?.read()?)?))
    }
}

/// Calls the function at a path or, from the main timeline, the ExternalInterface callback of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_call(
    player: *mut AcetatePlayer,
    from: AcetateHandle,
    path: *const c_char,
    args: *const AcetateValue,
    count: usize,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe {
        fetch(player, from, result, |mut from| {
            let args = array(args, count, "args")?.iter().map(|arg| arg.read()).collect::<Result<Vec<_>>>()?;
            Ok(from.call(text(path, "path")?, &args)?)
        })
    }
}

/// Sets a text field's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_text(
    player: *mut AcetatePlayer,
    field: AcetateHandle,
    shown: *const c_char,
) -> AcetateStatus {
    unsafe { with_instance(player, field, |mut field| Ok(field.set_text(text(shown, "shown")?)?)) }
}

/// Moves an instance's origin to a point of its parent's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_position(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    x: f64,
    y: f64,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |mut it| Ok(_ = it.set_position(x, y))) }
}

/// Scales an instance; 1 is its own size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_scale(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    x: f64,
    y: f64,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |mut it| Ok(_ = it.set_scale(x, y))) }
}

/// Turns an instance to an angle in degrees, clockwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_rotation(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    degrees: f64,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |mut it| Ok(_ = it.set_rotation(degrees))) }
}

/// Sets an instance's opacity, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_opacity(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    opacity: f64,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |mut it| Ok(_ = it.set_opacity(opacity))) }
}

/// Shows or hides an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_set_visible(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    visible: bool,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |mut it| Ok(_ = it.set_visible(visible))) }
}

/// Puts an instance's left, top, right and bottom, in pixels of the viewport, into the four numbers at `edges`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_bounds(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    edges: *mut f64,
) -> AcetateStatus {
    let sides = |acetate::Rect { left, top, right, bottom }| [left, top, right, bottom];
    unsafe { with_instance(player, handle, |it| give(edges.cast(), sides(it.bounds()))) }
}

/// Whether an instance is on the display list, which under ActionScript 3 it need not be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_is_on_stage(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    result: *mut bool,
) -> AcetateStatus {
    unsafe { with_instance(player, handle, |it| give(result, it.is_on_stage())) }
}

/// Sends a clip to a frame, counted from 1, to play on from there or to stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_go_to_frame(
    player: *mut AcetatePlayer,
    clip: AcetateHandle,
    frame: u32,
    play: bool,
) -> AcetateStatus {
    unsafe { with_instance(player, clip, |mut clip| Ok(clip.go_to_frame(frame, play)?)) }
}

/// Sends a clip to the frame with this label, to play on from there or to stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_go_to_label(
    player: *mut AcetatePlayer,
    clip: AcetateHandle,
    label: *const c_char,
    play: bool,
) -> AcetateStatus {
    unsafe { with_instance(player, clip, |mut clip| Ok(clip.go_to_label(text(label, "label")?, play)?)) }
}

/// Puts a new instance of an exported symbol on top of a clip's children, under `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_attach(
    player: *mut AcetatePlayer,
    clip: AcetateHandle,
    symbol: *const c_char,
    name: *const c_char,
    result: *mut AcetateHandle,
) -> AcetateStatus {
    unsafe {
        with_instance(player, clip, |mut clip| {
            give(result, Some(clip.attach(text(symbol, "symbol")?, text(name, "name")?)?).into())
        })
    }
}

/// Takes an instance off the stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_remove(player: *mut AcetatePlayer, handle: AcetateHandle) -> AcetateStatus {
    unsafe { with_instance(player, handle, |it| Ok(it.remove()?)) }
}
