//! Codes packed into bytes from the lowest bit up, as both deflate and GIF have them.

#[derive(Default)]
pub struct BitWriter {
    /// Longer than what is written, so that each write can store a whole word without a branch.
    bytes: Vec<u8>,
    whole_bytes: usize,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: vec![0; bytes], ..Self::default() }
    }

    /// Appends a value of at most 56 bits.
    #[inline(always)]
    pub fn write(&mut self, value: u64, bits: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += bits;
        if self.bytes.len() < self.whole_bytes + 8 {
            self.bytes = grown(std::mem::take(&mut self.bytes));
        }
        self.bytes[self.whole_bytes..self.whole_bytes + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.whole_bytes += self.pending_bits as usize / 8;
        self.pending >>= self.pending_bits & !7;
        self.pending_bits &= 7;
    }

    /// The last byte is filled with zeros.
    #[inline(always)]
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.whole_bytes + usize::from(self.pending_bits > 0));
        self.bytes
    }
}

/// By value, so that the writer can stay in registers.
#[cold]
fn grown(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len() * 2 + 64, 0);
    bytes
}
