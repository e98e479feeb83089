//! Players: time, the screen, and the assets that a game supplies.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::time::Duration;

use acetate::{Alignment, Color, Image, Live, Player, Quality, Rect, ScaleMode};

use crate::boundary::{
    AcetateStatus, Result, array, array_mut, bad, borrow, choose, create, destroy, enter, give, guard, text,
};
use crate::callbacks::Program;
use crate::host::AcetateHost;
use crate::movie::{AcetateMovie, AcetateOptions};
use crate::text::acetate_player_map_font_with;
use crate::value::Store;

/// A movie as it plays.
pub struct AcetatePlayer(RefCell<State>);

pub struct State {
    pub access: Access,
    /// The controller that input is from.
    pub controller: u8,
    /// What the values of the acetate_object_ functions point at.
    pub lent: Store,
    /// What the last value given to the caller points at.
    pub store: Store,
    /// The pictures that stand in for exported bitmaps, which are updated in place.
    images: BTreeMap<String, Image>,
}

/// How a movie is reached.
pub enum Access {
    Owned(Box<Player>),
    /// From inside one of its calls, which outlasts this.
    Lent(*mut Live<'static>),
}

impl Access {
    pub fn player(&mut self) -> Result<&mut Player> {
        match self {
            Self::Owned(player) => Ok(player),
            Self::Lent(_) => {
                Err(bad("a callback's movie", "serves only the acetate_instance_ and acetate_object_ functions"))
            }
        }
    }

    pub fn with_live<T>(&mut self, body: impl FnOnce(&mut Live<'_>) -> T) -> T {
        match self {
            Self::Owned(player) => body(&mut player.live()),
            // SAFETY: see `AcetatePlayer::standing_in_for`.
            Self::Lent(movie) => body(unsafe { &mut **movie }),
        }
    }
}

impl State {
    pub fn as_controller<T>(&mut self, body: impl FnOnce(&mut Player) -> Result<T>) -> Result<T> {
        self.access.player()?.as_controller(self.controller, body)?
    }
}

impl AcetatePlayer {
    fn new(access: Access) -> Self {
        Self(RefCell::new(State {
            access,
            controller: 0,
            lent: Store::default(),
            store: Store::default(),
            images: BTreeMap::new(),
        }))
    }

    /// `movie` has to outlive the result, and go unused until then.
    pub(crate) unsafe fn standing_in_for(movie: &mut Live<'_>) -> Self {
        Self::new(Access::Lent(std::ptr::from_mut(movie).cast()))
    }
}

/// How the stage is scaled to the viewport: one of the ACETATE_SCALE_ constants.
pub type AcetateScaleMode = u32;
/// As large as fits, in proportion.
pub const ACETATE_SCALE_SHOW_ALL: AcetateScaleMode = 0;
/// As small as covers the viewport, in proportion.
pub const ACETATE_SCALE_NO_BORDER: AcetateScaleMode = 1;
/// Stretched to the viewport.
pub const ACETATE_SCALE_EXACT_FIT: AcetateScaleMode = 2;
/// Only by the pixel ratio: the movie hears of each new size, and lays itself out.
pub const ACETATE_SCALE_NO_SCALE: AcetateScaleMode = 3;

/// Where the stage lies along one axis: one of the ACETATE_ALIGN_ constants.
pub type AcetateAlignment = u32;
/// At the left or the top.
pub const ACETATE_ALIGN_START: AcetateAlignment = 0;
/// In the middle.
pub const ACETATE_ALIGN_CENTER: AcetateAlignment = 1;
/// At the right or the bottom.
pub const ACETATE_ALIGN_END: AcetateAlignment = 2;

/// What a player costs.
#[repr(C)]
pub struct AcetateStatistics {
    /// How many clips, shapes and other instances there are.
    pub instances: u64,
    /// The work that scripts did in the last tick.
    pub script_instructions: u64,
    /// About how much memory scripts hold.
    pub script_heap_bytes: u64,
}

pub unsafe fn with_state(player: *mut AcetatePlayer, body: impl FnOnce(&mut State) -> Result) -> AcetateStatus {
    guard(|| body(&mut *enter(&unsafe { borrow(player, "player") }?.0, "player")?))
}

pub unsafe fn with_player(player: *mut AcetatePlayer, body: impl FnOnce(&mut Player) -> Result) -> AcetateStatus {
    unsafe { with_state(player, |state| body(state.access.player()?)) }
}

/// Makes a player whose first tick will show the movie's first frame. `options` and `host` may be
/// null; `host` is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_new(
    movie: *const AcetateMovie,
    options: *const AcetateOptions,
    host: *const AcetateHost,
    result: *mut *mut AcetatePlayer,
) -> AcetateStatus {
    unsafe {
        create(result, || {
            let options = options.as_ref().map(|options| options.player.clone()).unwrap_or_default();
            let mut player = Player::with_options(&borrow(movie, "movie")?.0, options)?;
            player.set_host(Program { host: host.as_ref().copied().unwrap_or_default(), ..Program::default() });
            Ok(AcetatePlayer::new(Access::Owned(Box::new(player))))
        })
    }
}

/// Frees a player, or nothing if it is null or this is one of its own callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_free(player: *mut AcetatePlayer) {
    let is_idle =
        |player: &AcetatePlayer| player.0.try_borrow_mut().is_ok_and(|mut state| state.access.player().is_ok());
    if unsafe { player.as_ref() }.is_some_and(is_idle) {
        unsafe { destroy(player) }
    }
}

/// Lets time pass, and runs the ticks that fall in it. The first call runs the first tick. After an
/// error the movie lacks something, and may go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_advance(player: *mut AcetatePlayer, seconds: f64) -> AcetateStatus {
    let elapsed = Duration::try_from_secs_f64(seconds).map_err(|_| bad("seconds", "is not a length of time"));
    unsafe {
        with_state(player, |state| {
            let player = state.access.player()?;
            state.lent = Store::default();
            Ok(player.advance(elapsed?).map(drop)?)
        })
    }
}

/// Plays `movie` from its start in place of the present one. The callbacks, options, fonts, replaced bitmaps,
/// screen, controllers and speakers stay. Handles and references end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_reload(
    player: *mut AcetatePlayer,
    movie: *const AcetateMovie,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.reload(&borrow(movie, "movie")?.0)?)) }
}

/// Whether the movie's scripts have run away three times, and no longer run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_are_scripts_off(
    player: *mut AcetatePlayer,
    result: *mut bool,
) -> AcetateStatus {
    unsafe { with_player(player, |player| give(result, player.are_scripts_off())) }
}

/// Turns scripts on again, with three more chances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_resume_scripts(player: *mut AcetatePlayer) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.resume_scripts())) }
}

/// Sets what Scaleform's menus read as Stage.safeRect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_safe_rect(
    player: *mut AcetatePlayer,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.set_safe_rect(Some(Rect::from_xywh(x, y, width, height))))) }
}

/// Lets a clip's 9-slice grid cut its bitmaps too. Flash stretches them whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_bitmap_slicing(player: *mut AcetatePlayer, slices: bool) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.set_bitmap_slicing(slices))) }
}

/// Tells the movie the size of the canvas, which is also the space of pointer positions.
/// `pixel_ratio` is its pixels to one of the movie's under ACETATE_SCALE_NO_SCALE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_viewport(
    player: *mut AcetatePlayer,
    width: u32,
    height: u32,
    pixel_ratio: f64,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.set_viewport(width, height, pixel_ratio))) }
}

/// Sets how the stage is fitted to the viewport, as Stage.scaleMode and Stage.align do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_layout(
    player: *mut AcetatePlayer,
    mode: AcetateScaleMode,
    horizontal: AcetateAlignment,
    vertical: AcetateAlignment,
) -> AcetateStatus {
    let modes = [ScaleMode::ShowAll, ScaleMode::NoBorder, ScaleMode::ExactFit, ScaleMode::NoScale];
    let alignment = |number| choose(&[Alignment::Start, Alignment::Center, Alignment::End], number, "an alignment");
    let set = |player: &mut Player| {
        let mode = choose(&modes, mode, "mode")?;
        player.set_alignment(alignment(horizontal)?, alignment(vertical)?);
        Ok(player.set_scale_mode(mode))
    };
    unsafe { with_player(player, set) }
}

/// Sets the anti-aliasing: 0 is low, 1 medium, 2 high and 3 best. It starts as high.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_quality(player: *mut AcetatePlayer, quality: u32) -> AcetateStatus {
    let quality = choose(&[Quality::Low, Quality::Medium, Quality::High, Quality::Best], quality, "quality");
    unsafe { with_player(player, |player| Ok(player.set_quality(quality?))) }
}

/// Puts the colour 0xRRGGBBAA in place of the stage's own: 0 for an overlay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_background(player: *mut AcetatePlayer, rgba: u32) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.set_background(Some(Color::from(rgba.to_be_bytes()))))) }
}

/// The ticks in a second: the movie's frame rate, until ActionScript 3 sets another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_frame_rate(player: *mut AcetatePlayer, result: *mut f64) -> AcetateStatus {
    unsafe { with_player(player, |player| give(result, player.frame_rate())) }
}

/// What the movie costs now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_statistics(
    player: *mut AcetatePlayer,
    result: *mut AcetateStatistics,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            let acetate::Statistics { instances, script_instructions, script_heap_bytes, .. } = player.statistics();
            give(result, AcetateStatistics { instances, script_instructions, script_heap_bytes })
        })
    }
}

/// Fills `count` floats with the sound that plays next, left and right in turn. Like every function of a
/// player it must not run while another does: for an audio thread, make an AcetateSpeaker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_mix_sound(
    player: *mut AcetatePlayer,
    samples: *mut f32,
    count: usize,
    sample_rate: u32,
) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.mix_sound(array_mut(samples, count, "samples")?, sample_rate))) }
}

/// Shows a copy of these premultiplied RGBA pixels, in rows without padding, in place of the bitmap
/// exported as `name`. Call it every frame if you like. With null the movie's own bitmap comes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_replace_bitmap(
    player: *mut AcetatePlayer,
    name: *const c_char,
    pixels: *const u8,
    width: u32,
    height: u32,
) -> AcetateStatus {
    let replace = |State { access, images, .. }: &mut State| {
        let player = access.player()?;
        let name = unsafe { text(name, "name") }?.to_lowercase();
        if pixels.is_null() {
            images.remove(&name);
            return Ok(player.replace_bitmap(&name, None)?);
        }
        let pixels =
            unsafe { array(pixels.cast::<[u8; 4]>(), (width as usize).saturating_mul(height as usize), "pixels") }?;
        if let Some(image) = images.get(&name).filter(|image| (image.width(), image.height()) == (width, height)) {
            return Ok(image.update(|old| old.copy_from_slice(pixels)));
        }
        let image = Image::new(width, height, pixels.into())?;
        player.replace_bitmap(&name, Some(&image))?;
        Ok(_ = images.insert(name, image))
    };
    unsafe { with_state(player, replace) }
}

/// Adds a copy of a TrueType or OpenType font. `family` gets the name by which text can ask for it,
/// which lasts as a value does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_add_font(
    player: *mut AcetatePlayer,
    bytes: *const u8,
    size: usize,
    family: *mut *const c_char,
) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            let name = state.access.player()?.add_font(array(bytes, size, "bytes")?)?;
            state.store = Store::default();
            give(family, state.store.string(&name))
        })
    }
}

/// Makes the font that the movie calls `name` stand for `families`: each character comes from the first that has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_map_font(
    player: *mut AcetatePlayer,
    name: *const c_char,
    families: *const *const c_char,
    count: usize,
) -> AcetateStatus {
    unsafe { acetate_player_map_font_with(player, name, families, count, std::ptr::null()) }
}

/// Asks the host's `translate` again about every text field. Call it when the language has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_retranslate(player: *mut AcetatePlayer) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.retranslate())) }
}
