//! VP6's binary arithmetic decoder, the "BoolCoder".

use crate::bits::word_at;

/// Past the end of its data it reads zeros.
#[derive(Clone, Copy)]
pub(super) struct RangeDecoder<'a> {
    data: &'a [u8],
    next_byte: usize,
    /// The code, aligned at the top.
    value: u64,
    /// How many bits of it are loaded, beyond the top eight.
    spare_bits: i32,
    /// From 128 to 255.
    range: u32,
}

impl<'a> RangeDecoder<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self { data, next_byte: 0, value: 0, spare_bits: -8, range: 255 }
    }

    /// A bit that is 0 with `probability` in 256.
    #[inline(always)]
    pub fn bit(&mut self, probability: u8) -> bool {
        if self.spare_bits < 0 {
            self.value |= word_at(self.data, self.next_byte) >> 16 << (8 - self.spare_bits);
            self.next_byte += 6;
            self.spare_bits += 48;
        }
        let split = 1 + (((self.range - 1) * u32::from(probability)) >> 8);
        let threshold = u64::from(split) << 56;
        let bit = self.value >= threshold;
        if bit {
            self.value -= threshold;
            self.range -= split;
        } else {
            self.range = split;
        }
        let shift = (self.range | 1).leading_zeros() - 24;
        self.range <<= shift;
        self.value <<= shift;
        self.spare_bits -= shift as i32;
        bit
    }

    #[inline(always)]
    pub fn flag(&mut self) -> bool {
        self.bit(128)
    }

    /// Up to eight even bits, the highest first.
    pub fn number(&mut self, bits: u32) -> u8 {
        (0..bits).fold(0, |number, _| number << 1 | u8::from(self.flag()))
    }

    /// Reads a new value for a probability, if there is one.
    pub fn update(&mut self, probability: &mut u8, unchanged: u8) -> bool {
        let is_new = self.bit(unchanged);
        if is_new {
            *probability = (2 * self.number(7)).max(1);
        }
        is_new
    }

    /// From 0 to 7, by a balanced tree whose nodes are in depth-first order.
    #[inline(always)]
    pub fn octal(&mut self, nodes: &[u8; 7]) -> usize {
        let high = usize::from(self.bit(nodes[0]));
        let middle = usize::from(self.bit(nodes[1 + 3 * high]));
        let low = usize::from(self.bit(nodes[2 + 3 * high + middle]));
        4 * high + 2 * middle + low
    }

    /// Encoders leave out trailing zeros, so a little past the end is no fault.
    pub fn is_overrun(&self) -> bool {
        self.next_byte > self.data.len() + 32
    }
}
