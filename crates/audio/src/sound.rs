//! Encoded sounds, and how one is to be played.

use std::sync::Arc;

use bytes::Bytes;

use crate::decode::{mp3, nellymoser, speex};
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
    /// G.711's A-law.
    ALaw,
    /// G.711's µ-law.
    MuLaw,
    /// Nellymoser Asao.
    Nellymoser,
    /// Wideband Speex.
    Speex,
    /// AAC, with one frame in each block.
    Aac {
        /// The samples in a frame.
        frame_samples: u32,
    },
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
    /// From the byte in which SWF and FLV give codec, rate, sample size and channels. Several codecs
    /// have one rate, whatever it says. See also [`Format::measured`].
    pub fn from_flags(flags: u8) -> Self {
        let rate = 44_100.0 / f64::from(8 >> (flags >> 2 & 3));
        let stereo = flags & 1 != 0;
        let (codec, rate, stereo) = match flags >> 4 {
            0 | 3 if flags & 2 != 0 => (Codec::Pcm16, rate, stereo),
            0 | 3 => (Codec::Pcm8, rate, stereo),
            1 => (Codec::Adpcm, rate, stereo),
            2 => (Codec::Mp3, rate, stereo),
            4 => (Codec::Nellymoser, 16_000.0, false),
            5 => (Codec::Nellymoser, 8000.0, false),
            6 => (Codec::Nellymoser, rate, false),
            7 => (Codec::ALaw, 8000.0, stereo),
            8 => (Codec::MuLaw, 8000.0, stereo),
            10 => (Codec::Aac { frame_samples: 1024 }, rate, stereo),
            11 => (Codec::Speex, speex::RATE.into(), false),
            14 => (Codec::Mp3, 8000.0, stereo),
            _ => (Codec::Unsupported, rate, stereo),
        };
        Self { codec, rate, stereo }
    }

    /// What this build lacks to play it.
    pub fn missing_decoder(&self) -> Option<&'static str> {
        match self.codec {
            Codec::Speex if !cfg!(feature = "speex") => Some("Speex sound, which this build leaves out"),
            Codec::Aac { .. } if !cfg!(feature = "aac") => Some("AAC sound, which this build leaves out"),
            Codec::Unsupported => Some("an unknown sound codec"),
            _ => None,
        }
    }

    /// The format as the data has it. A tag has room for only four rates, and MP3 and AAC have more.
    #[cfg_attr(not(feature = "aac"), expect(unused_variables))]
    pub fn measured(self, configuration: &[u8], blocks: &[Bytes]) -> Self {
        match self.codec {
            Codec::Mp3 => {
                let first = blocks.iter().find_map(|block| mp3::leading_frames(block).next());
                Self { rate: first.map_or(self.rate, |frame| frame.rate.into()), ..self }
            }
            #[cfg(feature = "aac")]
            Codec::Aac { .. } => crate::decode::aac::measure(configuration, blocks)
                .map_or(self, |(rate, frame_samples)| Self { codec: Codec::Aac { frame_samples }, rate, ..self }),
            _ => self,
        }
    }

    /// Like [`Format::samples_in`], for a packet of a video file, in which an MP3's frames are whole.
    pub fn samples_in_packet(&self, packet: &Bytes) -> u64 {
        self.samples_in(packet)
            .unwrap_or_else(|| mp3::leading_frames(packet).map(|frame| u64::from(frame.samples)).sum())
    }

    /// How many samples a block holds, where its length tells.
    pub fn samples_in(&self, block: &Bytes) -> Option<u64> {
        let (bytes, channels) = (block.len() as u64, self.channels() as u64);
        match self.codec {
            Codec::Pcm8 | Codec::ALaw | Codec::MuLaw => Some(bytes / channels),
            Codec::Pcm16 => Some(bytes / channels / 2),
            Codec::Adpcm => Some(crate::decode::adpcm::sample_count(block, self.channels())),
            Codec::Nellymoser => Some(bytes / nellymoser::FRAME_BYTES as u64 * nellymoser::FRAME_SAMPLES as u64),
            Codec::Speex => Some(speex::Frames::new(block.clone()).count() as u64 * speex::FRAME_SAMPLES as u64),
            Codec::Aac { frame_samples } => Some(frame_samples.into()),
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
    /// AAC's AudioSpecificConfig.
    pub configuration: Bytes,
    /// The encoded data.
    pub blocks: Arc<[Bytes]>,
    /// How many decoded samples come before the sound proper: an MP3 encoder's delay.
    pub delay: u32,
    /// The length in samples, after the delay.
    pub samples: u64,
}

impl Sound {
    /// A sound that needs no configuration, and has no delay.
    pub fn new(format: Format, blocks: impl Into<Arc<[Bytes]>>, samples: u64) -> Self {
        Self { format, configuration: Bytes::new(), blocks: blocks.into(), delay: 0, samples }
    }

    /// The sound of an MP3 file, if it is one.
    pub fn from_mp3(file: Bytes) -> Option<Self> {
        let file = mp3::without_tail(mp3::after_tag(file));
        let first = nanomp3::frames(&file).next()?;
        let format = Format { codec: Codec::Mp3, rate: first.sample_rate.into(), stereo: first.channels.num() == 2 };
        let samples = nanomp3::frames(&file).map(|frame| frame.samples as u64).sum();
        Some(Self::new(format, [file.slice(first.offset..)], samples))
    }

    /// A sound with no samples yet: see [`Mixer::feed`](crate::Mixer::feed).
    pub fn generated(rate: f64) -> Self {
        Self::new(Format { codec: Codec::Generated, rate, stereo: true }, [], 0)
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
