//! GIF's LZW compression, fed with runs.
//!
//! The codes are those of any greedy encoder. But the strings that only repeat one index are listed by their length,
//! so a run finds the longest of them in one step, where a search of the dictionary takes a step for each pixel.

use crate::encode::bits::BitWriter;

const MOST_CODE_BITS: u32 = 12;
const MOST_CODES: u32 = 1 << MOST_CODE_BITS;
/// Four slots for each code keep the searches short.
const SLOT_BITS: u32 = MOST_CODE_BITS + 2;
const SLOTS: usize = 1 << SLOT_BITS;
const VACANT: u32 = 0;

/// The longest string in the dictionary that the pixels not yet written begin with.
#[derive(Clone, Copy)]
enum Match {
    Nothing,
    Repeat { index: u8, length: usize },
    Mixed { code: u32 },
}

pub struct Lzw {
    out: BitWriter,
    index_bits: u32,
    code_bits: u32,
    next_code: u32,
    /// For each index, the codes of one of it, two of it, and so on.
    repeats: Vec<Vec<u32>>,
    /// A hash table of the other strings. An entry is a prefix's code, the index that follows, and the string's code.
    mixed: Box<[u32; SLOTS]>,
    matched: Match,
}

impl Lzw {
    pub fn new(colors: usize) -> Self {
        let index_bits = colors.max(4).next_power_of_two().ilog2();
        let mut lzw = Self {
            out: BitWriter::default(),
            index_bits,
            code_bits: index_bits + 1,
            next_code: 0,
            repeats: (0..colors as u32).map(|index| vec![index]).collect(),
            mixed: Box::new([VACANT; SLOTS]),
            matched: Match::Nothing,
        };
        lzw.out.write(index_bits.into(), 8);
        lzw.clear();
        lzw
    }

    /// Adds `count` pixels of one index.
    #[inline]
    pub fn push(&mut self, index: u8, mut count: usize) {
        while count > 0 {
            let prefix = match self.matched {
                Match::Nothing => {
                    self.matched = Match::Repeat { index, length: 1 };
                    count -= 1;
                    continue;
                }
                Match::Repeat { index: repeated, length } if repeated == index => {
                    count = self.repeat(index, length + count);
                    continue;
                }
                Match::Repeat { index, length } => self.repeats[usize::from(index)][length - 1],
                Match::Mixed { code } => code,
            };
            let key = prefix << 8 | u32::from(index);
            let slot = self.slot_of(key);
            if self.mixed[slot] != VACANT {
                self.matched = Match::Mixed { code: self.mixed[slot] % MOST_CODES };
                count -= 1;
            } else if let Some(code) = self.write(prefix) {
                self.mixed[slot] = key << MOST_CODE_BITS | code;
            }
        }
    }

    /// The bits of an index in one byte, and then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        match self.matched {
            Match::Nothing => {}
            Match::Repeat { index, length } => self.write_code(self.repeats[usize::from(index)][length - 1]),
            Match::Mixed { code } => self.write_code(code),
        }
        let end_code = self.clear_code() + 1;
        self.out.write(end_code.into(), self.code_bits);
        self.out.finish()
    }

    /// Matches as much as it can of a run that starts a string, and says how much is left.
    #[inline]
    fn repeat(&mut self, index: u8, length: usize) -> usize {
        let known = &self.repeats[usize::from(index)];
        let longest = known.len();
        if length <= longest {
            self.matched = Match::Repeat { index, length };
            return 0;
        }
        if let Some(code) = self.write(known[longest - 1]) {
            self.repeats[usize::from(index)].push(code);
        }
        length - longest
    }

    /// Where a string is, or else where it belongs.
    #[inline]
    fn slot_of(&self, key: u32) -> usize {
        let mut slot = (key.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.mixed[slot] != VACANT && self.mixed[slot] >> MOST_CODE_BITS != key {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    /// Ends the match. Gives the code for that string and one more index, unless the dictionary had to be cleared.
    #[inline]
    fn write(&mut self, code: u32) -> Option<u32> {
        self.write_code(code);
        self.matched = Match::Nothing;
        let new_code = self.next_code;
        if new_code == MOST_CODES {
            self.clear();
            return None;
        }
        self.next_code += 1;
        Some(new_code)
    }

    #[inline]
    fn write_code(&mut self, code: u32) {
        self.out.write(code.into(), self.code_bits);
        if self.next_code == 1 << self.code_bits && self.code_bits < MOST_CODE_BITS {
            self.code_bits += 1;
        }
    }

    fn clear_code(&self) -> u32 {
        1 << self.index_bits
    }

    #[cold]
    fn clear(&mut self) {
        self.out.write(self.clear_code().into(), self.code_bits);
        self.code_bits = self.index_bits + 1;
        self.next_code = self.clear_code() + 2;
        self.mixed.fill(VACANT);
        for codes in &mut self.repeats {
            codes.truncate(1);
        }
    }
}

#[cfg(test)]
mod tests {
    fn file_of(frame: &gif::Frame<'_>) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), frame.width, 1, &[0; 768]).unwrap();
        encoder.write_lzw_pre_encoded_frame(frame).unwrap();
        encoder.into_inner().unwrap()
    }

    #[test]
    fn runs_decode_to_their_pixels_and_are_as_small_as_a_plain_encoder_makes_them() {
        let mut random = fastrand::Rng::with_seed(20);
        for case in 0..60 {
            let colors = [2, 5, 16, 256][random.usize(..4)];
            let longest = [1, 4, 60][random.usize(..3)];
            let length = [random.usize(1..40), random.usize(1..65_000)][random.usize(..2)];
            let mut lzw = super::Lzw::new(colors);
            let mut pixels = vec![(colors - 1) as u8];
            lzw.push(pixels[0], 1);
            while pixels.len() < length {
                let index = random.usize(..colors) as u8;
                let count = random.usize(..=longest);
                lzw.push(index, count);
                pixels.resize(pixels.len() + count, index);
            }
            let mut plain = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels.clone(), None);
            plain.make_lzw_pre_encoded();
            let ours = gif::Frame { buffer: lzw.finish().into(), ..plain.clone() };
            assert!(ours.buffer.len() * 100 <= plain.buffer.len() * 101, "case {case}");
            let file = file_of(&ours);
            let mut reader = gif::Decoder::new(file.as_slice()).unwrap();
            assert!(reader.read_next_frame().unwrap().unwrap().buffer == pixels, "case {case}");
        }
    }
}
