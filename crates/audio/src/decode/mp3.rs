//! MP3, through nanomp3.

use bytes::{Buf, Bytes};
use nanomp3::{Channels, MAX_SAMPLES_PER_FRAME};

use crate::Sample;

/// A frame borrows bits from those before it, so decoding starts this many samples ahead of a seek's target.
const RUN_UP: u64 = 12 * 1152;

pub(super) struct Mp3 {
    rest: Bytes,
    decoder: nanomp3::Decoder,
    interleaved: [f32; MAX_SAMPLES_PER_FRAME],
}

impl Mp3 {
    pub fn new(data: Bytes) -> Self {
        Self { rest: data, decoder: nanomp3::Decoder::new(), interleaved: [0.0; MAX_SAMPLES_PER_FRAME] }
    }

    /// Passes over most of the next `samples` without decoding them, and says how many.
    pub fn skip_towards(&mut self, samples: u64) -> u64 {
        if samples <= RUN_UP {
            return 0;
        }
        let (mut skipped, mut bytes) = (0, 0);
        for frame in nanomp3::frames(&self.rest) {
            if skipped + RUN_UP >= samples {
                break;
            }
            (skipped, bytes) = (skipped + frame.samples as u64, frame.offset + frame.data.len());
        }
        self.rest.advance(bytes);
        self.decoder = nanomp3::Decoder::new();
        skipped
    }

    /// A frame that cannot be decoded gives silence, so that the rest keeps its time.
    pub fn decode_frame(&mut self, out: &mut Vec<Sample>) {
        while out.is_empty() && !self.rest.is_empty() {
            let (consumed, result) = self.decoder.decode(&self.rest, &mut self.interleaved);
            self.rest.advance(consumed.clamp(1, self.rest.len()));
            match result {
                Ok(frame) if frame.channels == Channels::Mono => {
                    out.extend(self.interleaved[..frame.samples_produced].iter().map(|&value| [value; 2]));
                }
                Ok(frame) => out.extend(&self.interleaved.as_chunks().0[..frame.samples_produced]),
                Err(error) => {
                    // MPEG-2, which has the lower rates, has frames half as long.
                    let length =
                        error.frame_info().map_or(0, |frame| if frame.sample_rate < 32000 { 576 } else { 1152 });
                    out.resize(length, [0.0; 2]);
                }
            }
        }
    }
}

impl std::fmt::Debug for Mp3 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Mp3({} bytes left)", self.rest.len())
    }
}
