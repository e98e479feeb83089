//! What Acetate's tools share: a file and plain options become something that ticks and renders.
//! Internal to Acetate: use the `acetate` crate.
//!
//! A [`Document`] is a movie or a scene file that has been read with its [`Options`]. Each
//! [`Playback`] of it gives the same frames, which are drawn into a [`Pixmap`] and saved through a
//! [`PendingFile`], which never replaces one of the [`inputs`]. [`span`] finds where an animation ends.

mod document;
mod host_file;
pub mod inputs;
pub mod names;
mod options;
mod pending_file;
mod picture_check;
mod pixmap;
mod playback;
pub mod saves;
pub mod sound;
pub mod span;

pub use document::{Document, is_scene_file};
pub use options::{Cancel, Options, OutputSize};
pub use pending_file::{PendingFile, write_together};
pub use picture_check::PictureCheck;
pub use pixmap::{Pixmap, append_straight, straight};
pub use playback::Playback;

/// Text from a file, with the control characters that would drive a terminal spelt out.
pub fn printable(text: &str) -> String {
    let spell = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(spell).collect()
}
