//! SWF's ADPCM: IMA's, with codes of two to five bits.
//!
//! A block starts with the width of its codes. Packets follow, each with a plain sample and a step
//! index for every channel, and then the codes of up to 4,095 more samples. Nothing is byte-aligned.

use bytes::Bytes;

use crate::Sample;

const PACKET_SAMPLES: usize = 4096;
const CHANNEL_HEADER_BITS: usize = 16 + 6;

#[rustfmt::skip]
const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
    118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
    1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
    6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
    32767,
];

/// How a code's magnitude moves the step index, for each width of code.
const INDEX_MOVES: [&[i8]; 4] = [
    &[-1, 2],
    &[-1, -1, 2, 4],
    &[-1, -1, -1, -1, 2, 4, 6, 8],
    &[-1, -1, -1, -1, -1, -1, -1, -1, 1, 2, 4, 6, 8, 10, 13, 16],
];

fn code_bits(block: &[u8]) -> usize {
    2 + usize::from(block.first().map_or(0, |byte| byte >> 6))
}

/// How many samples a block holds.
pub(crate) fn sample_count(block: &[u8], channels: usize) -> u64 {
    let (header, sample) = (CHANNEL_HEADER_BITS * channels, code_bits(block) * channels);
    let (bits, packet) = ((block.len() * 8).saturating_sub(2), header + (PACKET_SAMPLES - 1) * sample);
    let last = (bits % packet).checked_sub(header).map_or(0, |codes| 1 + codes / sample);
    (bits / packet * PACKET_SAMPLES + last) as u64
}

#[derive(Debug)]
pub(super) struct Adpcm {
    block: Bytes,
    channels: usize,
    bits_read: usize,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    value: i16,
    step_index: usize,
}

impl Channel {
    fn apply(&mut self, code: usize, bits: usize) {
        let (step, sign_bit) = (STEPS[self.step_index], 1 << (bits - 1));
        let halvings = (0..bits - 1).filter(|halving| code & (sign_bit >> (halving + 1)) != 0);
        let change = (step >> (bits - 1)) + halvings.map(|halving| step >> halving).sum::<i32>();
        let value = i32::from(self.value) + if code & sign_bit == 0 { change } else { -change };
        self.value = value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let index_move = INDEX_MOVES[bits - 2][code & (sign_bit - 1)];
        self.step_index = self.step_index.saturating_add_signed(index_move.into()).min(STEPS.len() - 1);
    }
}

impl Adpcm {
    pub fn new(block: Bytes, channels: usize) -> Self {
        Self { block, channels, bits_read: 2 }
    }

    /// Decodes a packet, or as much of it as is there.
    pub fn decode_packet(&mut self, out: &mut Vec<Sample>) -> Option<()> {
        let (bits, mut channels) = (code_bits(&self.block), [Channel::default(); 2]);
        for sample in 0..PACKET_SAMPLES {
            for channel in &mut channels[..self.channels] {
                match sample {
                    0 => *channel = Channel { value: self.read(16)? as i16, step_index: self.read(6)? },
                    _ => channel.apply(self.read(bits)?, bits),
                }
            }
            out.push([channels[0], channels[self.channels - 1]].map(|channel| super::from_i16(channel.value)));
        }
        Some(())
    }

    fn read(&mut self, bits: usize) -> Option<usize> {
        let start = self.bits_read;
        self.bits_read += bits;
        let bytes = self.block.get(start / 8..self.bits_read.div_ceil(8))?;
        let window = bytes.iter().fold(0, |window, &byte| window << 8 | usize::from(byte));
        Some(window >> (self.bits_read.next_multiple_of(8) - self.bits_read) & ((1 << bits) - 1))
    }
}
