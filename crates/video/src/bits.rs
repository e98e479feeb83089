//! Bits, the highest first, and prefix codes.

/// Past the end of its data it reads zeros: ask [`Bits::is_overrun`] now and then.
pub(crate) struct Bits<'a> {
    data: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self { data, position: 0 }
    }

    /// The next 1 to 32 bits.
    #[inline]
    pub fn peek(&self, count: u32) -> u32 {
        let word = word_at(self.data, self.position / 8);
        (word << (self.position % 8) >> (64 - count)) as u32
    }

    #[inline]
    pub fn skip(&mut self, count: u32) {
        self.position += count as usize;
    }

    #[inline]
    pub fn read(&mut self, count: u32) -> u32 {
        let value = self.peek(count);
        self.skip(count);
        value
    }

    /// In two's complement.
    #[inline]
    pub fn signed(&mut self, count: u32) -> i32 {
        (self.read(count) << (32 - count)) as i32 >> (32 - count)
    }

    #[inline]
    pub fn flag(&mut self) -> bool {
        self.read(1) == 1
    }

    pub fn is_overrun(&self) -> bool {
        self.position.div_ceil(8) > self.data.len()
    }
}

/// Eight bytes as a big-endian number, with zeros for those past the end.
#[inline]
pub(crate) fn word_at(data: &[u8], index: usize) -> u64 {
    #[cold]
    fn padded(rest: &[u8]) -> u64 {
        let mut bytes = [0; 8];
        bytes[..rest.len()].copy_from_slice(rest);
        u64::from_be_bytes(bytes)
    }
    let rest = data.get(index..).unwrap_or_default();
    rest.first_chunk().map_or_else(|| padded(rest), |&bytes| u64::from_be_bytes(bytes))
}

/// A prefix code, as a table of `SIZE` entries: one for each value of as many bits as its longest word has.
pub(crate) struct PrefixCode<const SIZE: usize> {
    /// A symbol and the length of its word, which is 0 where no word begins so.
    entries: [(u8, u8); SIZE],
}

impl<const SIZE: usize> PrefixCode<SIZE> {
    const LONGEST: u32 = SIZE.ilog2();

    /// From each symbol's word and that word's length.
    pub const fn new(words: &[(u16, u8)]) -> Self {
        let mut entries = [(0, 0); SIZE];
        let mut symbol = 0;
        while symbol < words.len() {
            let (word, length) = words[symbol];
            let spare_bits = Self::LONGEST - length as u32;
            let mut tail = 0;
            while tail < 1 << spare_bits {
                entries[(word as usize) << spare_bits | tail] = (symbol as u8, length);
                tail += 1;
            }
            symbol += 1;
        }
        Self { entries }
    }

    #[inline]
    pub fn read(&self, bits: &mut Bits<'_>) -> Result<usize, crate::Error> {
        let (symbol, length) = self.entries[bits.peek(Self::LONGEST) as usize];
        bits.skip(length.into());
        if length == 0 { Err(crate::Error::Damaged("it has an unknown code")) } else { Ok(symbol.into()) }
    }
}
