//! Encoded sounds, and how one is to be played.

use std::sync::Arc;

use bytes::Bytes;

use crate::voice::Voice;
use crate::{Gain, Sample};

/// How samples are encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// Unsigned bytes.
    Pcm8,
    /// Signed little-endian words.
    Pcm16,
    /// SWF's variant of IMA ADPCM. Each block starts afresh.
    Adpcm,
    /// MPEG audio layer III. Its frames may cross blocks.
    Mp3,
    /// No encoding: the samples are given to the mixer as it plays.
    Generated,
    /// A codec that has no decoder here: it plays as silence of the right length.
    Unsupported,
}

/// The encoding of a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// How samples are encoded.
    pub codec: Codec,
    /// Samples per second and channel.
    pub rate: f64,
    /// Whether there are two channels.
    pub stereo: bool,
}

impl Format {
    /// How many samples a block holds, where its length tells.
    pub fn samples_in(&self, block: &[u8]) -> Option<u64> {
        let (bytes, channels) = (block.len() as u64, self.channels() as u64);
        match self.codec {
            Codec::Pcm8 => Some(bytes / channels),
            Codec::Pcm16 => Some(bytes / channels / 2),
            Codec::Adpcm => Some(crate::decode::adpcm::sample_count(block, self.channels())),
            Codec::Mp3 | Codec::Generated | Codec::Unsupported => None,
        }
    }

    pub(crate) fn channels(&self) -> usize {
        1 + usize::from(self.stereo)
    }
}

/// A sound as it is stored, cheap to clone. It is decoded as it plays.
#[derive(Clone, Debug)]
pub struct Sound {
    /// The encoding.
    pub format: Format,
    /// The encoded data.
    pub blocks: Arc<[Bytes]>,
    /// How many decoded samples come before the sound proper: an MP3 encoder's delay.
    pub delay: u32,
    /// The length in samples, after the delay.
    pub samples: u64,
}

impl Sound {
    /// The sound of an MP3 file, if it is one.
    pub fn from_mp3(file: Bytes) -> Option<Self> {
        let first = nanomp3::frames(&file).next()?;
        let format = Format { codec: Codec::Mp3, rate: first.sample_rate.into(), stereo: first.channels.num() == 2 };
        let samples = nanomp3::frames(&file).map(|frame| frame.samples as u64).sum();
        Some(Self { format, blocks: [file.slice(first.offset..)].into(), delay: 0, samples })
    }

    /// A sound with no samples yet: see [`Mixer::feed`](crate::Mixer::feed).
    pub fn generated(rate: f64) -> Self {
        Self { format: Format { codec: Codec::Generated, rate, stereo: true }, blocks: [].into(), delay: 0, samples: 0 }
    }

    /// Adds the sound from `start` seconds on to `out`, which has `rate` samples to the second.
    pub fn decode(&self, start: f64, out: &mut [Sample], rate: f64) {
        let mut voice = Voice::new(self.clone(), Playback::default());
        voice.seek(start);
        voice.mix(out, rate, Gain::UNITY);
    }

    /// The length in seconds.
    pub fn duration(&self) -> f64 {
        self.samples as f64 / self.format.rate
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blocks, &other.blocks)
    }
}

/// Which part of a sound plays, how often and how loud. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// Where each repeat starts.
    pub start: f64,
    /// Where each repeat ends, if before the sound does.
    pub end: Option<f64>,
    /// How many times it plays. 0 counts as 1.
    pub loops: u32,
    /// The volume over the whole playback, repeats included. Empty for full volume.
    pub envelope: Vec<EnvelopePoint>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { start: 0.0, end: None, loops: 1, envelope: Vec::new() }
    }
}

/// The volume at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnvelopePoint {
    /// Seconds since playback began.
    pub time: f64,
    /// The factors for the left and right channels.
    pub volume: [f32; 2],
}
