//! AAC, through rusty_aac.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rusty_aac::{AacDecoder, DecodedAudio};

use crate::Sample;

pub(super) struct Aac {
    configuration: Vec<u8>,
    decoder: Option<AacDecoder>,
}

/// The true rate of a stream, and the samples in each of its frames. HE-AAC may double both unannounced.
pub(crate) fn measure(configuration: &[u8], first_frames: &[bytes::Bytes]) -> Option<(f64, u32)> {
    let mut aac = Aac::new(configuration);
    let audio = first_frames.iter().take(8).find_map(|frame| aac.decode(frame).filter(|audio| audio.frames() > 0))?;
    (audio.sample_rate > 0).then(|| (audio.sample_rate.into(), audio.frames() as u32))
}

impl Aac {
    pub fn new(configuration: &[u8]) -> Self {
        Self { configuration: configuration.into(), decoder: None }
    }

    fn decode(&mut self, frame: &[u8]) -> Option<DecodedAudio> {
        // The crate has not been proved against damaged streams.
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                none => none.insert(AacDecoder::with_config_bytes(&self.configuration).ok()?),
            };
            decoder.decode(frame, None).ok().filter(|audio| audio.channels > 0)
        }));
        attempt.inspect_err(|_| self.decoder = None).ok()?
    }

    /// Adds nothing for a frame that is damaged.
    pub fn decode_frame(&mut self, frame: &[u8], out: &mut Vec<Sample>) {
        let Some(audio) = self.decode(frame) else { return };
        out.extend(audio.samples.chunks_exact(audio.channels.into()).map(to_stereo));
    }
}

/// Channels come in WAV's order. The centre goes to both sides, and each rear channel to its own.
fn to_stereo(channels: &[f32]) -> Sample {
    const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let sides = match *channels {
        [left, right, centre, .., rear_left, rear_right] => {
            [left + HALF_POWER * (centre + rear_left), right + HALF_POWER * (centre + rear_right)]
        }
        [left, right, centre, ..] => [left + HALF_POWER * centre, right + HALF_POWER * centre],
        [left, right] => [left, right],
        [mono] => [mono; 2],
        [] => [0.0; 2],
    };
    sides.map(|side| if side.is_finite() { side } else { 0.0 })
}

impl std::fmt::Debug for Aac {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Aac({:?})", self.configuration)
    }
}
