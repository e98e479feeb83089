//! What a movie holds and what it needs, found without playing it. Internal to Acetate: use `acetate extract` and
//! `acetate info`.
//!
//! [`extract`] writes the bitmaps, sounds, videos, text, data and shapes as files. A [`Preflight`] lists the scripts,
//! fonts and other files that playing the movie will take.

mod assets;
mod bitmap;
mod flv;
mod preflight;
mod selection;
mod sound;
mod svg;

pub use assets::{Kind, extract};
pub use preflight::{ExternalFile, FontSource, Preflight, UsedFont};
