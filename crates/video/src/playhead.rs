//! Decodes a track as far as some frame.

use crate::deblock::deblock;
use crate::h263::H263;
#[cfg(feature = "h264")]
use crate::h264::H264;
use crate::screen::Screen;
use crate::vp6::{self, Vp6};
use crate::{Codec, Deblocking, Error, Frame, Plane, Track, Yuv};

/// One viewing of a track. Give it the same track each time.
pub struct Playhead {
    /// It refuses a frame of more pixels than this.
    pub most_pixels: u64,
    decoder: Option<Decoder>,
    /// The packet that the decoder is ready for.
    next: usize,
    /// Whether a packet since the last key frame was damaged, so that the rest cannot be decoded.
    is_lost: bool,
    /// The packet that was last asked for.
    target: Option<usize>,
    deblocked: [Plane; 3],
    work: u64,
    largest_frame: u64,
}

enum Decoder {
    H263(Box<H263>),
    Screen(Box<Screen>),
    Vp6(Box<Vp6>, Option<Box<Vp6>>),
    #[cfg(feature = "h264")]
    H264(Box<H264>),
}

impl Playhead {
    /// A playhead that refuses frames of more pixels than this.
    pub fn new(most_pixels: u64) -> Self {
        Self {
            most_pixels,
            decoder: None,
            next: 0,
            is_lost: false,
            target: None,
            deblocked: Default::default(),
            work: 0,
            largest_frame: 0,
        }
    }

    /// Goes to the frame that shows at a time, from the nearest key frame unless it is on its way
    /// there. Says whether there is a new picture: after an error there is none until a key frame.
    pub fn seek(&mut self, track: &Track, time: u32) -> Result<bool, Error> {
        let Some(target) = track.packet_at(time).filter(|&target| self.target != Some(target)) else {
            return Ok(false);
        };
        self.target = Some(target);
        let key = track.key_before(target);
        if key > self.next || (target < self.next && !self.holds(target)) {
            self.next = key;
            self.is_lost = false;
            // H.264 must forget its references. The others keep their buffers, and VP6 its settings.
            self.decoder.take_if(|_| track.codec == Codec::H264);
        }
        while self.next <= target {
            let index = self.next;
            self.next += 1;
            self.is_lost &= !track.packets()[index].is_key;
            if !self.is_lost {
                self.decode(track, index, target).inspect_err(|_| self.lose_track())?;
            }
        }
        Ok(!self.is_lost)
    }

    /// The decoder goes too, for what a damaged frame made it allocate has not been counted.
    fn lose_track(&mut self) {
        self.is_lost = true;
        self.decoder = None;
    }

    /// Whether a frame was decoded ahead of its time, and is waiting.
    #[cfg_attr(not(feature = "h264"), expect(unused_variables))]
    fn holds(&self, packet: usize) -> bool {
        match &self.decoder {
            #[cfg(feature = "h264")]
            Some(Decoder::H264(decoder)) => decoder.frame(packet).is_some(),
            _ => false,
        }
    }

    #[cfg_attr(not(feature = "h264"), expect(unused_variables))]
    fn decode(&mut self, track: &Track, index: usize, target: usize) -> Result<(), Error> {
        let packet = &track.packets()[index];
        // An empty packet repeats the frame before it.
        if packet.data.is_empty() {
            return Ok(());
        }
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(Decoder::new(track.codec)?),
        };
        let pixels = match decoder {
            Decoder::H263(decoder) => decoder.decode(&packet.data, self.most_pixels)?,
            Decoder::Screen(decoder) => decoder.decode(&packet.data, packet.is_key, self.most_pixels)?,
            Decoder::Vp6(decoder, None) => decoder.decode(&packet.data, self.most_pixels)?,
            Decoder::Vp6(color, Some(alpha)) => {
                let [color_data, alpha_data] = vp6::split_alpha(&packet.data)?;
                color.decode(color_data, self.most_pixels)? + alpha.decode(alpha_data, self.most_pixels)?
            }
            #[cfg(feature = "h264")]
            Decoder::H264(decoder) => decoder.decode(track, index, target, self.most_pixels)?,
        };
        self.work += pixels as u64;
        self.largest_frame = self.largest_frame.max(pixels as u64);
        Ok(())
    }

    /// The most pixels that a frame has had.
    pub fn largest_frame(&self) -> u64 {
        self.largest_frame
    }

    /// Takes the count of pixels that have been decoded.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// The frame that it has come to.
    pub fn frame(&mut self, track: &Track, deblocking: Deblocking) -> Option<Frame<'_>> {
        let (mut yuv, quantiser) = match self.decoder.as_ref()? {
            Decoder::Screen(decoder) => return decoder.frame(),
            Decoder::H263(decoder) => (decoder.frame()?, decoder.deblocking_quantiser(deblocking)),
            Decoder::Vp6(color, alpha) => {
                let mut yuv = color.frame()?;
                if let Some(alpha) = alpha.as_ref().and_then(|alpha| alpha.frame()) {
                    yuv.alpha =
                        Some(&alpha.planes[0]).filter(|_| alpha.width >= yuv.width && alpha.height >= yuv.height);
                }
                (yuv, color.deblocking_quantiser(deblocking))
            }
            #[cfg(feature = "h264")]
            Decoder::H264(decoder) => (decoder.frame(self.target?)?, None),
        };
        if let Some(quantiser) = quantiser {
            for (copy, plane) in self.deblocked.iter_mut().zip(yuv.planes) {
                copy.clone_from(plane);
                deblock(copy, quantiser);
            }
            yuv.planes = &self.deblocked;
        }
        let trim = |size: usize, by: u8| size.saturating_sub(by.into()).max(1);
        Some(Frame::Yuv(Yuv { width: trim(yuv.width, track.trim[0]), height: trim(yuv.height, track.trim[1]), ..yuv }))
    }
}

impl Decoder {
    fn new(codec: Codec) -> Result<Self, Error> {
        Ok(match codec {
            _ if codec != Codec::H264 && !cfg!(feature = "flash-codecs") => {
                return Err(Error::Unsupported("video, which this build leaves out"));
            }
            Codec::H263 => Self::H263(Box::default()),
            Codec::Screen | Codec::Screen2 => Self::Screen(Box::new(Screen::new(codec == Codec::Screen2))),
            Codec::Vp6 => Self::Vp6(Box::default(), None),
            Codec::Vp6Alpha => Self::Vp6(Box::default(), Some(Box::default())),
            #[cfg(feature = "h264")]
            Codec::H264 => Self::H264(Box::default()),
            #[cfg(not(feature = "h264"))]
            Codec::H264 => return Err(Error::Unsupported("H.264 video, which this build leaves out")),
        })
    }
}

impl std::fmt::Debug for Playhead {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Playhead(at packet {:?})", self.target)
    }
}
