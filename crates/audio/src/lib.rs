//! Sound decoders and a mixer. Internal to Acetate: use the `acetate` crate.

mod sound;

pub use sound::{Codec, EnvelopePoint, Format, Playback, Sound};
