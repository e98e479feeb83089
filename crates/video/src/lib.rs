//! Video decoders, FLV and MP4. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Track`] stays encoded, and a [`Playhead`] decodes as much of it as the frame at some time
//! needs. Nothing here opens a file or reads a clock, and every machine gets the same bytes.

mod bits;
mod color;
mod container;
mod deblock;
mod frame;
mod h263;
#[cfg(feature = "h264")]
mod h264;
mod plane;
mod playhead;
mod screen;
mod track;
mod vp6;

pub use container::{AudioPacket, AudioTrack, Media, Message, SoundFormat};
pub use deblock::Deblocking;
pub use frame::{ColorSpace, Frame, Yuv};
pub use plane::Plane;
pub use playhead::Playhead;
pub use track::{Codec, Packet, Track};

/// Why a frame cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Its data is damaged, in the way named.
    #[error("a video frame is damaged: {0}")]
    Damaged(&'static str),
    /// It needs the feature named.
    #[error("not supported: {0}")]
    Unsupported(&'static str),
    /// It has more pixels than the playhead allows.
    #[error("over the limit on bitmap pixels: a video frame has {wanted}, {allowed} allowed")]
    TooLarge {
        /// Its area.
        wanted: u64,
        /// The limit.
        allowed: u64,
    },
}

impl Error {
    const CUT_OFF: Self = Self::Damaged("it is cut off");
    const NO_KEY_FRAME: Self = Self::Damaged("no key frame comes before it");

    fn check_size(width: usize, height: usize, allowed: u64) -> Result<(), Self> {
        match width as u64 * height as u64 {
            0 => Err(Self::Damaged("it has no size")),
            wanted if wanted > allowed => Err(Self::TooLarge { wanted, allowed }),
            _ => Ok(()),
        }
    }
}
