//! Sound decoders and a mixer. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Sound`] stays encoded, and each voice that plays it decodes a little at a time. Nothing here
//! opens a device or reads a clock.

mod decode;
mod id3;
mod mixer;
mod sound;
mod voice;

pub use id3::Id3;
pub use mixer::{Gain, Mixer, VoiceId};
pub use sound::{Codec, EnvelopePoint, Format, Playback, Sound};

/// The left and the right channel at one instant, from -1 to 1.
pub type Sample = [f32; 2];
