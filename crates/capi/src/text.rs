//! Font libraries, input methods, and the text that does not show.

use std::ffi::c_char;

use acetate::{FontStyle, Input, Movie};

use crate::boundary::{AcetateStatus, Result, array, bad, borrow, borrow_sized, give, text};
use crate::input::deliver;
use crate::instance::AcetateHandle;
use crate::movie::AcetateMovie;
use crate::player::{AcetatePlayer, with_player, with_state};
use crate::slot::edges;
use crate::value::Store;

/// How the fonts that a name is mapped to are changed.
#[repr(C)]
pub struct AcetateFontStyle {
    /// sizeof(AcetateFontStyle).
    pub size: usize,
    /// 1 for the bold face, -1 for the plain one, and 0 for whichever the text asks for.
    pub bold: i32,
    /// The same for the italic face.
    pub italic: i32,
    /// What the text's size is multiplied by. 0 counts as 1.
    pub scale: f64,
    /// How far glyphs are raised, in ems.
    pub baseline_shift: f64,
}

/// Like acetate_player_map_font, for fonts that need another weight, size or baseline to match. `style` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_map_font_with(
    player: *mut AcetatePlayer,
    name: *const c_char,
    families: *const *const c_char,
    count: usize,
    style: *const AcetateFontStyle,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            let mut chosen = FontStyle::default();
            if !style.is_null() {
                let style = borrow_sized(style, "style")?;
                [chosen.bold, chosen.italic] =
                    [style.bold, style.italic].map(|choice| (choice != 0).then_some(choice > 0));
                chosen.scale = style.scale;
                chosen.baseline_shift = style.baseline_shift;
            }
            let families = array(families, count, "families")?.iter().map(|&family| text(family, "a family"));
            Ok(player.map_font_with(text(name, "name")?, &families.collect::<Result<Vec<_>>>()?, chosen))
        })
    }
}

/// Lets every text field use the fonts of these movies, in place of those of acetate_options_add_library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_font_libraries(
    player: *mut AcetatePlayer,
    libraries: *const *const AcetateMovie,
    count: usize,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            let libraries = array(libraries, count, "libraries")?
                .iter()
                .map(|&library| Ok(borrow(library, "a library")?.0.clone()));
            Ok(player.set_font_libraries(&libraries.collect::<Result<Vec<Movie>>>()?))
        })
    }
}

/// Shows what an input method is composing at the caret, in place of what it last showed. Empty text takes
/// that away. Give what the user settles on to acetate_player_text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_compose(
    player: *mut AcetatePlayer,
    composed: *const c_char,
    consumed: *mut bool,
) -> AcetateStatus {
    unsafe { deliver(player, consumed, || Ok(Input::Compose(text(composed, "composed")?.into()))) }
}

/// The left, top, right and bottom of the caret in the viewport, into four numbers. It is
/// ACETATE_ERROR_ARGUMENT while no field takes typing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_caret(player: *mut AcetatePlayer, rect: *mut f64) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            let caret =
                state.as_controller(|player| player.caret_rect().ok_or_else(|| bad("no field", "takes typing")))?;
            give(rect.cast(), edges(caret))
        })
    }
}

/// One of the visible text fields that lack a glyph or are too small, counted from 0. Past the last,
/// `path` gets null. The strings last as a value does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_text_fault(
    player: *mut AcetatePlayer,
    index: usize,
    field: *mut AcetateHandle,
    path: *mut *const c_char,
    missing: *mut *const c_char,
    overflows: *mut bool,
) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            let Some(fault) = state.access.player()?.text_report().into_iter().nth(index) else {
                return give(path, std::ptr::null());
            };
            state.store = Store::default();
            give(field, Some(fault.field).into())?;
            give(path, state.store.string(&fault.path))?;
            give(missing, state.store.string(&fault.missing))?;
            give(overflows, fault.overflows)
        })
    }
}
