//! The callbacks through which a movie, and the log, reach the game.

use std::ffi::{c_char, c_void};
use std::io;
use std::sync::{Mutex, PoisonError};

use acetate::Files;

use crate::boundary::{array, c_string};
use crate::value::AcetateValue;

/// Hears from a movie. Any of the functions may be null. What they are given lasts until they
/// return, and what they give back is copied at once.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AcetateHost {
    /// Passed to each function.
    pub user: *mut c_void,
    /// The movie has called ExternalInterface.call. `result` starts as null.
    pub call: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            name: *const c_char,
            args: *const AcetateValue,
            count: usize,
            result: *mut AcetateValue,
        ),
    >,
    /// The movie has called fscommand.
    pub command: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, argument: *const c_char)>,
    /// The movie has called getURL. Nothing is opened unless you do it.
    pub open_url: Option<unsafe extern "C" fn(user: *mut c_void, url: *const c_char, window: *const c_char)>,
    /// A text field is about to show `text`. Return what it should show instead, or null.
    pub translate: Option<unsafe extern "C" fn(user: *mut c_void, text: *const c_char) -> *const c_char>,
}

/// Supplies a file that a movie imports or loads: returns its bytes, which are copied at once, and
/// sets `size`; or returns null, or acetate_not_yet(). `url` is no more to be trusted than the movie.
pub type AcetateReadFile =
    Option<unsafe extern "C" fn(user: *mut c_void, url: *const c_char, size: *mut usize) -> *const u8>;

/// What an AcetateReadFile returns for a file that is still on its way. What a script loads is then
/// asked for again on each tick. The files of acetate_movie_dependency cannot wait.
#[unsafe(no_mangle)]
pub extern "C" fn acetate_not_yet() -> *const u8 {
    static NOT_YET: u8 = 0;
    &NOT_YET
}

/// A C function, and the pointer that it wants back.
#[derive(Clone, Copy)]
pub struct Callback<F>(pub F, pub *mut c_void);

// SAFETY: the header says on which threads each callback runs.
unsafe impl<F> Send for Callback<F> {}
// SAFETY: as for `Send`.
unsafe impl<F> Sync for Callback<F> {}

impl Files for Callback<AcetateReadFile> {
    fn read(&self, url: &str) -> io::Result<Vec<u8>> {
        let mut size = 0;
        let bytes =
            self.0.map(|read| unsafe { read(self.1, c_string(url).as_ptr(), &mut size) }).filter(|it| !it.is_null());
        if bytes == Some(acetate_not_yet()) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        bytes
            .and_then(|bytes| unsafe { array(bytes, size, "a file") }.ok())
            .map(Vec::from)
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Takes a line of the log. `level` is 1 for an error, 2 for a warning, 3 for news and 4 for what a movie traces.
pub type AcetateLog = Option<unsafe extern "C" fn(user: *mut c_void, level: u32, message: *const c_char)>;

struct Logger(Mutex<Callback<AcetateLog>>);

static LOGGER: Logger = Logger(Mutex::new(Callback(None, std::ptr::null_mut())));

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("acetate")
    }

    fn log(&self, record: &log::Record<'_>) {
        let Callback(log, user) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(log) = log.filter(|_| self.enabled(record.metadata())) {
            unsafe { log(user, record.level() as u32, c_string(&record.args().to_string()).as_ptr()) };
        }
    }

    fn flush(&self) {}
}

/// Sends warnings, and what movies trace, to `log`, from any thread that is in Acetate. With null they go nowhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_set_log(log: AcetateLog, user: *mut c_void) {
    *LOGGER.0.lock().unwrap_or_else(PoisonError::into_inner) = Callback(log, user);
    _ = log::set_logger(&LOGGER);
    log::set_max_level(if log.is_some() { log::LevelFilter::Debug } else { log::LevelFilter::Off });
}
