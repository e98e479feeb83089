//! Options, and movies.

use std::ffi::{CString, c_char, c_void};

use acetate::{Limits, Movie, MovieOptions, PlayerOptions};

use crate::boundary::{
    AcetateStatus, Result, array, bad, borrow, borrow_mut, c_string, create, destroy, give, guard, text,
};
use crate::host::{AcetateReadFile, Callback};

/// How movies are loaded and how players start.
#[derive(Default)]
pub struct AcetateOptions {
    limits: Limits,
    pub(crate) player: PlayerOptions,
}

/// A parsed SWF file, which any number of players may share.
pub struct AcetateMovie(pub(crate) Movie, Vec<CString>);

/// Makes the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_new(result: *mut *mut AcetateOptions) -> AcetateStatus {
    unsafe { create(result, || Ok(AcetateOptions::default())) }
}

/// Frees options, or nothing if they are null. What was made with them lives on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_free(options: *mut AcetateOptions) {
    unsafe { destroy(options) }
}

/// Sets a limit for the movies loaded with these options, by its name in the manual, such as "script_instructions".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_set_limit(
    options: *mut AcetateOptions,
    name: *const c_char,
    value: u64,
) -> AcetateStatus {
    guard(|| {
        let (limits, name) = unsafe { (&mut borrow_mut(options, "options")?.limits, text(name, "name")?) };
        limits.set(name, value).then_some(()).ok_or_else(|| bad(&format!("{name:?}"), "is not the name of a limit"))
    })
}

pub(crate) unsafe fn change(
    options: *mut AcetateOptions,
    change: impl FnOnce(PlayerOptions) -> Result<PlayerOptions>,
) -> AcetateStatus {
    guard(|| {
        let options = unsafe { borrow_mut(options, "options") }?;
        change(options.player.clone()).map(|changed| options.player = changed)
    })
}

/// Lets players import and load through `read`, on the thread that calls them. Without it they can read nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_set_files(
    options: *mut AcetateOptions,
    read: AcetateReadFile,
    user: *mut c_void,
) -> AcetateStatus {
    unsafe { change(options, |player| Ok(player.files(Callback(read, user)))) }
}

/// Answers imports from `url` with a movie that is already parsed, such as a library of fonts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_add_library(
    options: *mut AcetateOptions,
    url: *const c_char,
    library: *const AcetateMovie,
) -> AcetateStatus {
    unsafe { change(options, |player| Ok(player.library(text(url, "url")?, &borrow(library, "library")?.0))) }
}

/// Gives the main timeline a variable before its first frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_add_variable(
    options: *mut AcetateOptions,
    name: *const c_char,
    value: *const c_char,
) -> AcetateStatus {
    unsafe { change(options, |player| Ok(player.variable(text(name, "name")?, text(value, "value")?))) }
}

/// Seeds players' random numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_set_seed(options: *mut AcetateOptions, seed: u64) -> AcetateStatus {
    unsafe { change(options, |player| Ok(player.seed(seed))) }
}

/// Sets whether players run scripts, as they do by default. Without them the timelines play, and paths still work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_set_scripts(options: *mut AcetateOptions, run: bool) -> AcetateStatus {
    unsafe { change(options, |player| Ok(player.scripts(run))) }
}

/// Reads a SWF or GFX file. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_movie_new(
    bytes: *const u8,
    size: usize,
    options: *const AcetateOptions,
    result: *mut *mut AcetateMovie,
) -> AcetateStatus {
    unsafe {
        create(result, || {
            let limits = options.as_ref().map(|options| options.limits).unwrap_or_default();
            let movie = Movie::with_options(array(bytes, size, "bytes")?, &MovieOptions::default().limits(limits))?;
            let dependencies = movie.dependencies().into_iter().map(c_string).collect();
            Ok(AcetateMovie(movie, dependencies))
        })
    }
}

/// Frees a movie, or nothing if it is null. Its players live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_movie_free(movie: *mut AcetateMovie) {
    unsafe { destroy(movie) }
}

/// The stage's size in pixels, and the ticks in a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_movie_describe(
    movie: *const AcetateMovie,
    width: *mut f64,
    height: *mut f64,
    frame_rate: *mut f64,
) -> AcetateStatus {
    guard(|| unsafe {
        let movie = &borrow(movie, "movie")?.0;
        give(width, movie.size().0).and(give(height, movie.size().1)).and(give(frame_rate, movie.frame_rate()))
    })
}

/// One of the files that a player of the movie reads at once, counted from 0: a movie that it imports from, or a
/// GFX file's picture or sound. Past the last, `url` gets null. It lasts as long as the movie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_movie_dependency(
    movie: *const AcetateMovie,
    index: usize,
    url: *mut *const c_char,
) -> AcetateStatus {
    guard(|| unsafe { give(url, borrow(movie, "movie")?.1.get(index).map_or(std::ptr::null(), |it| it.as_ptr())) })
}
