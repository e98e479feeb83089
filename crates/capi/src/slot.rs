//! What a game learns of a clip: how it appears, and where its timeline has got to.

use std::ffi::c_char;
use std::ptr::null;

use acetate::{Event, Matrix, Rect};

use crate::boundary::{AcetateStatus, borrow_sized, give};
use crate::instance::{AcetateHandle, with_instance};
use crate::player::{AcetatePlayer, with_state};
use crate::value::Store;

/// How an instance appears on the canvas: all that a game needs to draw something in its place.
#[repr(C)]
pub struct AcetateSlot {
    /// sizeof(AcetateSlot), which you set.
    pub size: usize,
    /// The left, top, right and bottom of its artwork, in its own space.
    pub bounds: [f64; 4],
    /// a, b, c, d, tx and ty, from its own space to the viewport's pixels.
    pub matrix: [f64; 6],
    /// A box in the viewport around what its masks let through, if `is_clipped`.
    pub clip: [f64; 4],
    /// What red, green, blue and alpha are multiplied by.
    pub multiply: [f64; 4],
    /// What is then added to them, of 255.
    pub add: [f64; 4],
    /// Whether it has a mask or a scroll rectangle around it.
    pub is_clipped: bool,
    /// Whether it is on the stage, and it and the clips around it are visible.
    pub visible: bool,
}

/// What a watched clip has done: one of the ACETATE_EVENT_ constants.
pub type AcetateEvent = u32;
/// There are no more events.
pub const ACETATE_EVENT_NONE: AcetateEvent = 0;
/// It has entered a frame that has a label.
pub const ACETATE_EVENT_LABEL: AcetateEvent = 1;
/// It has entered its last frame.
pub const ACETATE_EVENT_LAST_FRAME: AcetateEvent = 2;

pub fn edges(rect: Rect) -> [f64; 4] {
    if rect.is_empty() { [0.0; 4] } else { [rect.left, rect.top, rect.right, rect.bottom] }
}

/// How an instance appears on the canvas now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_slot(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    result: *mut AcetateSlot,
) -> AcetateStatus {
    unsafe {
        with_instance(player, handle, |instance| {
            let size = borrow_sized(result, "result")?.size;
            let slot = instance.slot();
            let Matrix { a, b, c, d, tx, ty } = slot.matrix;
            let described = AcetateSlot {
                size,
                bounds: edges(slot.bounds),
                matrix: [a, b, c, d, tx, ty],
                clip: slot.clip.map(edges).unwrap_or_default(),
                multiply: slot.color.multiply.map(|multiplier| f64::from(multiplier) / 256.0),
                add: slot.color.add.map(f64::from),
                is_clipped: slot.clip.is_some(),
                visible: slot.visible,
            };
            give(result, described)
        })
    }
}

/// Has acetate_player_next_event tell when a clip reaches a label or its last frame, or stop telling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_instance_watch(
    player: *mut AcetatePlayer,
    clip: AcetateHandle,
    watches: bool,
) -> AcetateStatus {
    unsafe { with_instance(player, clip, |mut clip| Ok(_ = clip.watch(watches))) }
}

/// Takes the oldest event. `label` gets null if it has none, and lasts as a value does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_next_event(
    player: *mut AcetatePlayer,
    event: *mut AcetateEvent,
    clip: *mut AcetateHandle,
    label: *mut *const c_char,
) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            let next = state.access.player()?.next_event();
            state.store = Store::default();
            let (kind, handle, name) = match next {
                Some(Event::Label { clip, label }) => (ACETATE_EVENT_LABEL, Some(clip), state.store.string(&label)),
                Some(Event::LastFrame { clip }) => (ACETATE_EVENT_LAST_FRAME, Some(clip), null()),
                _ => (ACETATE_EVENT_NONE, None, null()),
            };
            give(event, kind).and(give(clip, handle.into())).and(give(label, name))
        })
    }
}
