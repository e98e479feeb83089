//! Video characters.

use acetate_scene::Rect;
use acetate_video::{Codec, Packet, Track};
use bytes::{Buf, Bytes};
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

/// A place for video, with or without frames of its own.
#[derive(Debug)]
pub struct Video {
    /// The size to which its picture is stretched.
    pub bounds: Rect,
    /// Whether the picture is smoothed when it is scaled.
    pub smoothing: bool,
    /// As `Video.deblocking` numbers it: see [`acetate_video::Deblocking::from_level`].
    pub deblocking: i32,
    /// Its frames, unless their codec is unknown.
    pub track: Option<Track>,
    /// For a video file, the milliseconds from one ratio to the next. In a SWF, frames are numbered by ratio.
    pub(crate) frame_length: Option<f64>,
}

impl Video {
    /// One with no frames.
    pub fn blank(width: f64, height: f64) -> Self {
        Self {
            bounds: Rect::new(0.0, 0.0, width, height),
            smoothing: false,
            deblocking: 0,
            track: None,
            frame_length: None,
        }
    }

    /// From a DefineVideoStream tag. The swf crate refuses the codec 0, which a place for a NetStream has.
    pub(crate) fn read(reader: &mut Reader<'_>) -> swf::error::Result<Self> {
        let _id = reader.read_u16()?;
        let _frame_count = reader.read_u16()?;
        let blank = Self::blank(reader.read_u16()?.into(), reader.read_u16()?.into());
        let flags = reader.read_u8()?;
        let track = Codec::from_id(reader.read_u8()?).map(Track::new);
        Ok(Self { smoothing: flags & 1 != 0, deblocking: (flags >> 1 & 7).into(), track, ..blank })
    }

    /// Adds the data of a VideoFrame tag, or names what it would need.
    pub(crate) fn add_frame(&mut self, number: u16, mut data: Bytes) -> Result<(), &'static str> {
        let track = self.track.as_mut().ok_or("an unknown video codec")?;
        let is_key = match track.codec {
            Codec::H264 => return Err("H.264 video inside a SWF"),
            // Though the specification leaves it out, these begin with FLV's byte of frame type and codec.
            Codec::Screen | Codec::Screen2 => data.try_get_u8().is_ok_and(|first| first >> 4 == 1),
            codec => codec.is_key_frame(&data) == Some(true),
        };
        // VP6 has only whole macroblocks. An FLV says how much of them to trim, and here the size does.
        if matches!(track.codec, Codec::Vp6 | Codec::Vp6Alpha) {
            track.trim =
                [self.bounds.width(), self.bounds.height()].map(|side| (side as u16).wrapping_neg() as u8 % 16);
        }
        track.push(Packet { time: number.into(), is_key, data });
        Ok(())
    }

    /// The time in its track that a placement's ratio stands for.
    pub fn time_at(&self, ratio: u16) -> u32 {
        let Some(length) = self.frame_length else { return ratio.into() };
        let first = self.track.as_ref().and_then(|track| track.times().next()).unwrap_or(0);
        first.max(((f64::from(ratio) + 0.5) * length) as u32)
    }
}
