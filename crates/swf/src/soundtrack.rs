//! The sound of a video file.

use acetate_audio::{Format, Sound};
use acetate_video::AudioTrack;
use bytes::Bytes;

/// A packet that is this many seconds late follows a silence, as those of a microphone do.
const LEAST_SILENCE: f64 = 0.1;

/// Sound that has no gap in it.
#[derive(Clone, Debug)]
pub struct Passage {
    /// In seconds.
    pub start: f64,
    /// The sound.
    pub sound: Sound,
}

impl Passage {
    /// In seconds.
    pub fn end(&self) -> f64 {
        self.start + self.sound.duration()
    }
}

/// A track's passages in order, or the name of the decoder that is missing.
pub fn soundtrack(track: &AudioTrack) -> Result<Vec<Passage>, &'static str> {
    let blocks: Vec<Bytes> = track.packets.iter().map(|packet| packet.data.clone()).collect();
    let format = Format::from_flags(track.format.0).measured(&track.configuration, &blocks);
    if let Some(decoder) = format.missing_decoder() {
        return Err(decoder);
    }
    let seconds = |index: usize| f64::from(track.packets[index].time) / 1000.0;
    let mut passages = Vec::new();
    let mut first = 0;
    let mut samples = 0;
    for (index, block) in blocks.iter().enumerate() {
        samples += format.samples_in_packet(block);
        let end = seconds(first) + samples as f64 / format.rate;
        let next = index + 1;
        if next == blocks.len() || seconds(next) > end + LEAST_SILENCE {
            let delay = if first == 0 { (track.delay / 1000.0 * format.rate).round() as u32 } else { 0 };
            let sound = Sound::new(format, &blocks[first..next], samples.saturating_sub(delay.into()));
            let sound = Sound { configuration: track.configuration.clone(), delay, ..sound };
            passages.push(Passage { start: seconds(first), sound });
            first = next;
            samples = 0;
        }
    }
    Ok(passages)
}
