//! The host that a C program is: its first callbacks, and those that have been added since.

use std::ffi::{c_char, c_void};

use acetate::{Host, Image, Live, Value};

use crate::boundary::{AcetateStatus, array, borrow_sized, c_string, text};
use crate::host::AcetateHost;
use crate::player::{AcetatePlayer, with_player};
use crate::value::{AcetateValue, Store};

/// More ways to hear from a movie. Any of the functions may be null. What they are given lasts until
/// they return, and what they give back is copied at once.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AcetateCallbacks {
    /// sizeof(AcetateCallbacks).
    pub size: usize,
    /// Passed to each function.
    pub user: *mut c_void,
    /// Answers ExternalInterface.call in place of AcetateHost's `call`, with objects as references.
    /// `movie` stands in for the player until it returns, in the acetate_instance_ and acetate_object_
    /// functions. What those run may call `answer` again.
    pub answer: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            movie: *mut AcetatePlayer,
            name: *const c_char,
            args: *const AcetateValue,
            count: usize,
            result: *mut AcetateValue,
        ),
    >,
    /// Translates in place of AcetateHost's `translate`, and is told the field's path.
    pub translate:
        Option<unsafe extern "C" fn(user: *mut c_void, field: *const c_char, text: *const c_char) -> *const c_char>,
    /// The movie asks for img://name. Return premultiplied RGBA rows without padding and set their size, or return null.
    pub image: Option<
        unsafe extern "C" fn(user: *mut c_void, name: *const c_char, width: *mut u32, height: *mut u32) -> *const u8,
    >,
    /// The user pastes. Return the text on the clipboard, or null.
    pub clipboard: Option<unsafe extern "C" fn(user: *mut c_void) -> *const c_char>,
    /// The user copies or cuts, or a script sets the clipboard.
    pub set_clipboard: Option<unsafe extern "C" fn(user: *mut c_void, text: *const c_char)>,
    /// ActionScript 3 has thrown an error that nothing caught. Without this it is logged.
    pub uncaught_error: Option<unsafe extern "C" fn(user: *mut c_void, text: *const c_char)>,
}

#[derive(Default)]
pub struct Program {
    pub host: AcetateHost,
    pub callbacks: AcetateCallbacks,
}

// SAFETY: callbacks run on the thread that calls the player, which is the caller's to choose.
unsafe impl Send for Program {}

/// Gives a callback its arguments, and reads what it has answered.
fn exchange(name: &str, args: &[Value], call: impl FnOnce(*const c_char, &[AcetateValue], &mut AcetateValue)) -> Value {
    let mut store = Store::default();
    let mut result = AcetateValue::NULL;
    let args: Vec<_> = args.iter().map(|arg| store.value(arg)).collect();
    call(store.string(name), &args, &mut result);
    unsafe { result.read() }.unwrap_or_else(|_| {
        log::warn!("the answer to {name:?} is not a valid value");
        Value::Null
    })
}

impl Host for Program {
    fn answer(movie: &mut Live<'_>, name: &str, args: &[Value]) -> acetate::Result<Value> {
        let Some(&mut Self { host, callbacks }) = movie.host_mut() else { return Ok(Value::Null) };
        if let Some(answer) = callbacks.answer {
            // SAFETY: `movie` outlives it, and is not used meanwhile.
            let mut stand_in = unsafe { AcetatePlayer::standing_in_for(movie) };
            return Ok(exchange(name, args, |name, args, result| unsafe {
                answer(callbacks.user, &mut stand_in, name, args.as_ptr(), args.len(), result);
            }));
        }
        let Some(call) = host.call else { return Ok(Value::Null) };
        let copies = args.iter().map(|arg| movie.copy(arg)).collect::<acetate::Result<Vec<_>>>()?;
        Ok(exchange(name, &copies, |name, args, result| unsafe {
            call(host.user, name, args.as_ptr(), args.len(), result)
        }))
    }

    fn command(&mut self, name: &str, argument: &str) {
        if let Some(command) = self.host.command {
            unsafe { command(self.host.user, c_string(name).as_ptr(), c_string(argument).as_ptr()) };
        }
    }

    fn open_url(&mut self, url: &str, window: &str) {
        match self.host.open_url {
            Some(open_url) => unsafe { open_url(self.host.user, c_string(url).as_ptr(), c_string(window).as_ptr()) },
            None => ().open_url(url, window),
        }
    }

    fn uncaught_error(&mut self, error: &str) {
        match self.callbacks.uncaught_error {
            Some(report) => unsafe { report(self.callbacks.user, c_string(error).as_ptr()) },
            None => ().uncaught_error(error),
        }
    }

    fn translate_field(&mut self, field: &str, source: &str) -> Option<String> {
        let (field, source) = (c_string(field), c_string(source));
        let translation = match self.callbacks.translate {
            Some(translate) => unsafe { translate(self.callbacks.user, field.as_ptr(), source.as_ptr()) },
            None => unsafe { self.host.translate?(self.host.user, source.as_ptr()) },
        };
        unsafe { text(translation, "a translation") }.ok().map(Into::into)
    }

    fn image(&mut self, name: &str) -> Option<Image> {
        let (mut width, mut height) = (0, 0);
        let pixels =
            unsafe { self.callbacks.image?(self.callbacks.user, c_string(name).as_ptr(), &mut width, &mut height) };
        let count = (width as usize).saturating_mul(height as usize);
        let pixels = unsafe { array(pixels.cast::<[u8; 4]>(), count, "an image") }.ok().filter(|_| count > 0)?;
        Image::new(width, height, pixels.into()).ok()
    }

    fn clipboard(&mut self) -> Option<String> {
        unsafe { text(self.callbacks.clipboard?(self.callbacks.user), "the clipboard") }.ok().map(Into::into)
    }

    fn set_clipboard(&mut self, copied: &str) -> bool {
        self.callbacks.set_clipboard.map(|set| unsafe { set(self.callbacks.user, c_string(copied).as_ptr()) }).is_some()
    }
}

/// Gives a player a copy of these callbacks, beside its AcetateHost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_set_callbacks(
    player: *mut AcetatePlayer,
    callbacks: *const AcetateCallbacks,
) -> AcetateStatus {
    unsafe {
        with_player(player, |player| {
            let callbacks = *borrow_sized(callbacks, "callbacks")?;
            Ok(_ = player.host_mut().map(|program: &mut Program| program.callbacks = callbacks))
        })
    }
}
