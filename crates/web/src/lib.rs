//! The WebAssembly half of the web player. The other half is the JavaScript in `web/`.
//!
//! A worker sends [`Session::handle`] one request at a time, as JSON, and gets a reply with what the movie has asked
//! for meanwhile. Time, the network and the database are the worker's. Only `exports` is particular to WebAssembly,
//! so the rest is tested natively.

// Clippy links nothing, so it can read this on any target.
#[cfg(any(target_arch = "wasm32", clippy))]
mod exports;
mod files;
mod host;
mod journal;
mod playback;
mod protocol;
mod saves;
mod screen;
mod session;
mod transport;
mod value;

use std::sync::{Mutex, MutexGuard, PoisonError};

use acetate::PixelRect;
pub use session::Session;

/// The pairs of samples in a second of sound.
pub const SAMPLE_RATE: u32 = 44_100;

/// What cannot wait for a reply, or is too large for one.
pub trait Browser: Send + Sync {
    /// Calls a function of the page. The call is `{"name": …, "args": […]}`, and the answer is JSON too.
    fn call(&self, call: &str) -> Vec<u8>;

    /// Shows a part of a picture, which is RGBA with straight alpha.
    fn paint(&self, pixels: &[u8], width: u32, height: u32, changed: PixelRect);

    /// Plays sound after what it was last given: left and right in turn.
    fn play(&self, samples: &[f32]);
}

/// The library wants what it is lent to be `Sync`, but there is only one thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
