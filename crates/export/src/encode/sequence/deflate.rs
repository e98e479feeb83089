//! Deflate (RFC 1951) for filtered bands, in pieces that can be joined in any combination.
//!
//! A general compressor would have to read every zero that the filter leaves, and could not keep a band from one frame
//! to the next. Here each band is one block with codes of its own, and the only matches are runs of zeros.

use super::filter::FilteredBand;
use super::huffman::{self, Code};
use crate::encode::bits::BitWriter;

const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const SHORTEST_MATCH: u32 = 3;
const LONGEST_MATCH: u32 = 258;
/// One less than deflate allows, so that a pixel's four codes fit in one write.
const MOST_CODE_BITS: u8 = 14;
/// The order in which a block's header lists the codes for code lengths.
const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const ADLER_MODULUS: u64 = 65521;

/// Whole bytes of a deflate stream, which refer to nothing before them.
#[derive(Clone, Default)]
pub struct Piece {
    bytes: Vec<u8>,
    sums: Adler,
}

/// Replaces `zlib` with a stream (RFC 1950) of these pieces.
pub fn join(pieces: &[Piece], zlib: &mut Vec<u8>) {
    const HEADER: [u8; 2] = [0x78, 0x01];
    const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
    zlib.clear();
    zlib.extend(HEADER);
    let mut low = 1;
    let mut high = 0;
    for Piece { bytes, sums } in pieces {
        zlib.extend_from_slice(bytes);
        high = (high + low * sums.length + sums.high % ADLER_MODULUS) % ADLER_MODULUS;
        low = (low + sums.low) % ADLER_MODULUS;
    }
    zlib.extend(EMPTY_LAST_BLOCK);
    zlib.extend(((high << 16 | low) as u32).to_be_bytes());
}

/// Compresses the first three channels of a band, or all four.
pub fn compress<const CHANNELS: usize>(band: &FilteredBand) -> Piece {
    let counts = count_symbols::<CHANNELS>(band);
    let codes = huffman::codes(&counts, MOST_CODE_BITS);
    let code_bits: usize = counts.iter().zip(codes).map(|(&count, code)| count as usize * usize::from(code.bits)).sum();
    // An eighth more is for the matches' extra bits.
    let mut out = BitWriter::with_capacity(code_bits / 7 + SYMBOLS);
    write_header(&mut out, &codes);
    let mut sums = Adler::default();
    let mut residuals = band.residuals.as_slice();
    for (filter_type, stretches) in band.rows() {
        Token::plain(filter_type.into()).write(&mut out, &codes);
        sums.add(filter_type);
        for stretch in stretches {
            let zeros = stretch.zeros * CHANNELS as u32;
            for_tokens_of_zeros(zeros, |token| token.write(&mut out, &codes));
            sums.add_zeros(zeros);
            let (kept, rest) = residuals.split_at(stretch.kept as usize);
            residuals = rest;
            for residual in kept {
                let mut value = 0;
                let mut bits = 0;
                for &byte in &residual[..CHANNELS] {
                    let code = codes[usize::from(byte)];
                    value |= u64::from(code.value) << bits;
                    bits += u32::from(code.bits);
                    sums.add(byte);
                }
                out.write(value, bits);
            }
        }
    }
    Token::plain(END_OF_BLOCK).write(&mut out, &codes);
    // An empty stored block brings the stream to a whole byte.
    out.write(0, 3);
    let mut bytes = out.finish();
    bytes.extend([0x00, 0x00, 0xFF, 0xFF]);
    Piece { bytes, sums }
}

fn count_symbols<const CHANNELS: usize>(band: &FilteredBand) -> [u32; SYMBOLS] {
    // A table for each channel of each of two pixels, or equal bytes would wait for one another.
    let mut tables = [[[0; 256]; CHANNELS]; 2];
    for (index, residual) in band.residuals.iter().enumerate() {
        for (table, &byte) in tables[index % 2].iter_mut().zip(residual) {
            table[usize::from(byte)] += 1;
        }
    }
    let mut counts = [0; SYMBOLS];
    for table in tables.as_flattened() {
        for (count, part) in counts.iter_mut().zip(table) {
            *count += part;
        }
    }
    for (filter_type, stretches) in band.rows() {
        counts[usize::from(filter_type)] += 1;
        for stretch in stretches {
            for_tokens_of_zeros(stretch.zeros * CHANNELS as u32, |token| counts[token.symbol] += 1);
        }
    }
    counts[END_OF_BLOCK] = 1;
    counts
}

/// A symbol, and the bits that follow its code.
#[derive(Clone, Copy)]
struct Token {
    symbol: usize,
    extra: u32,
    extra_bits: u32,
}

impl Token {
    fn plain(symbol: usize) -> Self {
        Self { symbol, extra: 0, extra_bits: 0 }
    }

    /// Repeats the last byte. The distance's code is a single 0, which counts as one more extra bit.
    #[inline(always)]
    fn repeat(length: u32) -> Self {
        if length == LONGEST_MATCH {
            return Self { symbol: SYMBOLS - 1, extra: 0, extra_bits: 1 };
        }
        // After the first eight symbols, each four have one more extra bit.
        let excess = length - SHORTEST_MATCH;
        let bits = (excess | 4).ilog2() - 2;
        let symbol = END_OF_BLOCK + 1 + (4 * bits + (excess >> bits)) as usize;
        Self { symbol, extra: excess & ((1 << bits) - 1), extra_bits: bits + 1 }
    }

    #[inline(always)]
    fn write(self, out: &mut BitWriter, codes: &[Code]) {
        let Code { value, bits } = codes[self.symbol];
        out.write(u64::from(value) | u64::from(self.extra) << bits, u32::from(bits) + self.extra_bits);
    }
}

#[inline(always)]
fn for_tokens_of_zeros(mut zeros: u32, mut visit: impl FnMut(Token)) {
    if zeros > SHORTEST_MATCH {
        visit(Token::plain(0));
        zeros -= 1;
        while zeros >= SHORTEST_MATCH {
            let length = zeros.min(LONGEST_MATCH);
            visit(Token::repeat(length));
            zeros -= length;
        }
    }
    for _ in 0..zeros {
        visit(Token::plain(0));
    }
}

/// Starts a block that has these codes, and is not the last.
#[inline(always)]
fn write_header(out: &mut BitWriter, codes: &[Code; SYMBOLS]) {
    // Only the first distance is used. The second completes the code.
    const DISTANCE_CODE_BITS: [u8; 2] = [1, 1];
    let lengths: Vec<_> = codes.iter().map(|code| code.bits).chain(DISTANCE_CODE_BITS).collect();
    let tokens = tokens_of_lengths(&lengths);
    let mut counts = [0; HEADER_ORDER.len()];
    for token in &tokens {
        counts[token.symbol] += 1;
    }
    let length_codes = huffman::codes(&counts, 7);
    out.write(0b100, 3);
    out.write(SYMBOLS as u64 - 257, 5);
    out.write(DISTANCE_CODE_BITS.len() as u64 - 1, 5);
    out.write(HEADER_ORDER.len() as u64 - 4, 4);
    for symbol in HEADER_ORDER {
        out.write(length_codes[symbol].bits.into(), 3);
    }
    for token in tokens {
        token.write(out, &length_codes);
    }
}

/// Code lengths as a header has them, with the runs of unused symbols shortened.
fn tokens_of_lengths(lengths: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(lengths.len());
    for run in lengths.chunk_by(|&a, &b| a == 0 && b == 0).flat_map(|run| run.chunks(138)) {
        match run.len() as u32 {
            count @ 11.. => tokens.push(Token { symbol: 18, extra: count - 11, extra_bits: 7 }),
            count @ 3.. => tokens.push(Token { symbol: 17, extra: count - 3, extra_bits: 3 }),
            _ => tokens.extend(run.iter().map(|&length| Token::plain(length.into()))),
        }
    }
    tokens
}

/// Adler-32's two sums over one piece, from zero. A band is too short for them to overflow.
#[derive(Clone, Copy, Default)]
struct Adler {
    low: u64,
    high: u64,
    length: u64,
}

impl Adler {
    #[inline(always)]
    fn add(&mut self, byte: u8) {
        self.low += u64::from(byte);
        self.high += self.low;
        self.length += 1;
    }

    #[inline(always)]
    fn add_zeros(&mut self, count: u32) {
        self.high += self.low * u64::from(count);
        self.length += u64::from(count);
    }
}
