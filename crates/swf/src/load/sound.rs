//! Event sounds, and stream sounds gathered from their blocks.

use std::ops::Range;
use std::sync::Arc;

use acetate_audio::{Codec, EnvelopePoint, Format, Playback, Sound};
use bytes::Bytes;
use swf::SoundEvent;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use crate::{CharacterId, Frame, Library, SoundCue, SoundSync, StreamCue};

/// Cues count samples at this rate, whatever the sound's own.
const CUE_RATE: f64 = 44100.0;
/// The most samples in an MP3 frame. Blocks hold whole frames, so they run this far ahead or behind.
const MP3_FRAME: f64 = 1152.0;
/// How far a stream's speed may be changed to keep it with the picture: a sixth of a semitone.
const MOST_STRETCH: f64 = 0.01;

fn format(flags: u8, library: &mut Library) -> Format {
    let format = Format::from_flags(flags);
    // Only a video file has a place for AAC's configuration, and for the lengths of its frames.
    let missing = if matches!(format.codec, Codec::Aac { .. }) {
        Some("AAC sound inside a SWF")
    } else {
        format.missing_decoder()
    };
    let Some(feature) = missing else { return format };
    library.report_unsupported(feature);
    Format { codec: Codec::Unsupported, ..format }
}

/// From the body of a DefineSound tag.
pub(super) fn event(body: &Bytes, library: &mut Library) -> swf::error::Result<Sound> {
    let mut reader = Reader::new(body, library.header.version);
    let _id = reader.read_u16()?;
    let format = format(reader.read_u8()?, library);
    let samples = reader.read_u32()?;
    let (delay, data) = match reader.as_slice() {
        [low, high, data @ ..] if format.codec == Codec::Mp3 => (i16::from_le_bytes([*low, *high]).max(0) as u32, data),
        data => (0, data),
    };
    let blocks = [body.slice_ref(data)];
    Ok(Sound { delay, ..Sound::new(format.measured(&[], &blocks), blocks, samples.into()) })
}

pub(super) fn cue(sound: CharacterId, info: &swf::SoundInfo) -> SoundCue {
    let seconds = |sample: u32| f64::from(sample) / CUE_RATE;
    let point = |point: &swf::SoundEnvelopePoint| EnvelopePoint {
        time: seconds(point.sample),
        volume: [point.left_volume, point.right_volume],
    };
    let playback = Playback {
        start: info.in_sample.map_or(0.0, seconds),
        end: info.out_sample.map(seconds),
        loops: info.num_loops.into(),
        envelope: info.envelope.iter().flatten().map(point).collect(),
    };
    let sync = match info.event {
        SoundEvent::Event => SoundSync::Event,
        SoundEvent::Start => SoundSync::Start,
        SoundEvent::Stop => SoundSync::Stop,
    };
    SoundCue { sound, sync, playback }
}

/// Blocks that follow each other without a silence.
struct Stretch {
    /// The indices of the frames from the first block to the last.
    frames: Range<usize>,
    format: Format,
    blocks: Vec<Bytes>,
    delay: u32,
    samples: u64,
}

/// What a SoundStreamHead tag says.
#[derive(Clone, Copy)]
struct Head {
    flags: u8,
    samples_per_block: u16,
    /// The rate that its blocks have turned out to have.
    rate: Option<f64>,
}

/// Gathers a timeline's stream blocks into stretches.
pub(super) struct StreamBuilder {
    frame_rate: f64,
    head: Option<Head>,
    stretches: Vec<Stretch>,
}

impl StreamBuilder {
    pub fn new(frame_rate: f64) -> Self {
        Self { frame_rate, head: None, stretches: Vec::new() }
    }

    /// From the tag's body. Tools write heads of nonsense into timelines that have no stream, so nothing is checked yet.
    pub fn set_head(&mut self, body: &[u8]) {
        self.head = body.first_chunk().map(|&[_playback, flags, low, high]| Head {
            flags,
            samples_per_block: u16::from_le_bytes([low, high]),
            rate: None,
        });
    }

    pub fn add_block(&mut self, frame: usize, mut block: Bytes, library: &mut Library) {
        let Some(head) = &mut self.head else { return };
        let mut format = format(head.flags, library);
        format.rate = head.rate.unwrap_or(format.rate);
        let (mut samples, mut delay) = (head.samples_per_block.into(), 0);
        if let (Codec::Mp3, &[a, b, c, d, ..]) = (format.codec, &block[..]) {
            (samples, delay) = (u16::from_le_bytes([a, b]).into(), i16::from_le_bytes([c, d]).max(0) as u32);
            block = block.slice(4..);
            format = format.measured(&[], std::slice::from_ref(&block));
            head.rate = Some(format.rate);
        }
        let samples = format.samples_in(&block).unwrap_or(samples);
        // A frame may lack a block because earlier blocks reach over it. Otherwise the sound has paused.
        let reaches = |stretch: &Stretch| {
            let due = (frame - stretch.frames.start) as f64 / self.frame_rate * format.rate;
            stretch.format == format && (frame <= stretch.frames.end || due < stretch.samples as f64 + MP3_FRAME)
        };
        match self.stretches.last_mut() {
            Some(stretch) if reaches(stretch) => {
                stretch.frames.end = frame + 1;
                stretch.samples += samples;
                stretch.blocks.push(block);
            }
            _ => self.stretches.push(Stretch { frames: frame..frame + 1, format, blocks: vec![block], delay, samples }),
        }
    }

    /// Adds a stream that is not in blocks.
    pub fn add_whole(&mut self, frames: Range<usize>, sound: Sound) {
        let Sound { format, delay, samples, .. } = sound;
        self.stretches.push(Stretch {
            frames,
            format,
            blocks: sound.blocks.to_vec(),
            delay,
            samples: samples + u64::from(delay),
        });
    }

    pub fn finish(self, frames: &mut [Frame]) {
        for Stretch { frames: span, mut format, blocks, delay, samples } in self.stretches {
            let samples = samples.saturating_sub(delay.into());
            // Tools round the samples per frame, so a long stream drifts from its frames. Flash
            // bends the picture's time to the sound's; an export cannot, so the sound gives way.
            let seconds = span.len() as f64 / self.frame_rate;
            let drift = (samples as f64 - seconds * format.rate).abs();
            let noise = if format.codec == Codec::Mp3 { MP3_FRAME } else { format.rate / self.frame_rate / 4.0 };
            if drift > noise && drift < samples as f64 * MOST_STRETCH {
                format.rate = samples as f64 / seconds;
            }
            let sound = Arc::new(Sound { delay, ..Sound::new(format, blocks, samples) });
            for (frame, frames_in) in frames.iter_mut().take(span.end).skip(span.start).zip(0..=u16::MAX) {
                frame.stream = Some(StreamCue { sound: sound.clone(), frames_in });
            }
        }
    }
}
