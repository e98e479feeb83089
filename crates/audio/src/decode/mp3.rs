//! MP3, through nanomp3.

use bytes::{Buf, Bytes};
use nanomp3::{Channels, MAX_SAMPLES_PER_FRAME};

use crate::Sample;

/// A frame borrows bits from those before it, so decoding starts this many samples ahead of a seek's target.
const RUN_UP: u64 = 12 * 1152;

/// What the first four bytes of a layer III frame say.
pub(crate) struct FrameHeader {
    pub rate: u32,
    pub samples: u32,
    bytes: usize,
}

impl FrameHeader {
    fn read(data: &[u8]) -> Option<Self> {
        const MPEG_1_KILOBITS: [u32; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const MPEG_2_KILOBITS: [u32; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let &[0xff, version, rates, _] = data.first_chunk()? else { return None };
        let (divisor, samples, kilobits) = match version & 0xfe {
            0xfa => (1, 1152, MPEG_1_KILOBITS),
            0xf2 => (2, 576, MPEG_2_KILOBITS),
            0xe2 => (4, 576, MPEG_2_KILOBITS),
            _ => return None,
        };
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let padding = usize::from(rates >> 1 & 1);
        Some(Self { rate, samples, bytes: (125 * samples * kilobits / rate) as usize + padding })
    }
}

/// The whole frames with which some data begins.
pub(crate) fn leading_frames(mut data: &[u8]) -> impl Iterator<Item = FrameHeader> {
    std::iter::from_fn(move || FrameHeader::read(data).filter(|frame| data.split_off(..frame.bytes).is_some()))
}

/// nanomp3 believes in a frame only if frames or the end follow it, so a few stray bytes would silence a short sound.
pub(crate) fn without_tail(data: Bytes) -> Bytes {
    let end = leading_frames(&data).map(|frame| frame.bytes).sum();
    if end > 0 && nanomp3::frames(&data[end..]).next().is_none() { data.slice(..end) } else { data }
}

/// The data after any ID3v2 tag.
pub(crate) fn after_tag(file: Bytes) -> Bytes {
    let Some([b'I', b'D', b'3', _, _, _, size @ ..]) = file.first_chunk::<10>() else { return file };
    let length = size.iter().fold(0, |length, &part| length << 7 | usize::from(part & 0x7f));
    if 10 + length <= file.len() { file.slice(10 + length..) } else { file }
}

pub(super) struct Mp3 {
    rest: Bytes,
    decoder: nanomp3::Decoder,
    interleaved: [f32; MAX_SAMPLES_PER_FRAME],
}

impl Mp3 {
    pub fn new(data: Bytes) -> Self {
        Self { rest: without_tail(data), decoder: nanomp3::Decoder::new(), interleaved: [0.0; MAX_SAMPLES_PER_FRAME] }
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
