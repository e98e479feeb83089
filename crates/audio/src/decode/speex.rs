//! Wideband Speex, through oxideav-speex.

pub(crate) const RATE: u32 = 16_000;
pub(crate) const FRAME_SAMPLES: usize = 320;

/// The length in bits of the low band in each mode, and of the high band: tables 9.1 and 10.1 of the Speex manual.
const LOW_BAND_BITS: [usize; 9] = [5, 43, 119, 160, 220, 300, 364, 492, 79];
const HIGH_BAND_BITS: [usize; 5] = [4, 36, 112, 192, 352];

/// The frames of a block, each moved to the start of a byte.
///
/// A packet's frames follow each other bit by bit, and a 0 and some 1s pad it to a whole byte. A SWF
/// joins its packets with nothing to tell where they end, so a padded end is known by its look.
#[derive(Debug)]
pub(crate) struct Frames {
    data: bytes::Bytes,
    position: usize,
}

impl Frames {
    pub fn new(data: bytes::Bytes) -> Self {
        Self { data, position: 0 }
    }

    /// Up to eight bits.
    fn peek(&self, position: usize, count: usize) -> usize {
        let byte = |index: usize| self.data.get(position / 8 + index).copied().unwrap_or(0);
        usize::from(u16::from_be_bytes([byte(0), byte(1)]) << (position % 8)) >> (16 - count)
    }
}

impl Iterator for Frames {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let start = self.position;
        let mode = self.peek(start, 5);
        let mut end = start + LOW_BAND_BITS.get(mode)?;
        if let Some(high_mode) = self.peek(end, 4).checked_sub(8) {
            end += HIGH_BAND_BITS.get(high_mode)?;
        }
        if end > 8 * self.data.len() {
            return None;
        }
        let spare = end.next_multiple_of(8) - end;
        let is_padded = spare > 0 && self.peek(end, spare) == (1 << (spare - 1)) - 1 && self.peek(end, 5) != mode;
        self.position = if is_padded { end + spare } else { end };
        Some((start..end).step_by(8).map(|position| self.peek(position, 8) as u8).collect())
    }
}

#[cfg(feature = "speex")]
pub(super) struct Speex {
    decoder: oxideav_speex::WidebandDecoder,
    high_pass: oxideav_speex::OutputHighpass,
}

#[cfg(feature = "speex")]
impl Speex {
    pub fn new() -> Self {
        let high_pass = oxideav_speex::OutputHighpass::for_sample_rate(RATE);
        Self { decoder: oxideav_speex::WidebandDecoder::new(), high_pass }
    }

    /// A damaged frame is silent.
    pub fn decode_frame(&mut self, frame: &[u8], out: &mut Vec<crate::Sample>) {
        let decoded = self.decoder.decode_packet(frame).map_or([0; FRAME_SAMPLES], |frame| frame.wideband_pcm_i16());
        out.extend(decoded.map(|value| [self.high_pass.process(value.into()) as f32 / 32768.0; 2]));
    }
}

#[cfg(feature = "speex")]
impl std::fmt::Debug for Speex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Speex")
    }
}
