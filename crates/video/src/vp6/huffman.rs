//! Coefficients in Huffman codes, which frames of a high bit rate use. The codes are not sent: they
//! are built from the range decoder's probabilities.

use super::tables::BANDS;
use super::tokens::{CATEGORIES, Coefficients, Model};
use crate::bits::Bits;

const ZERO: usize = 0;
const END_OF_BLOCK: usize = 11;
/// The symbol for a run of nine zeros or more.
const LONG_RUN: usize = 8;

/// The trees that the probabilities are for: each node's two children. A symbol stands for itself,
/// and the numbers after the last symbol for the nodes.
const TOKEN_TREE: [[usize; 2]; 11] =
    [[13, 14], [11, 0], [1, 15], [16, 18], [2, 17], [3, 4], [19, 20], [5, 6], [21, 22], [7, 8], [9, 10]];
const RUN_TREE: [[usize; 2]; 8] = [[10, 13], [11, 12], [0, 1], [2, 3], [14, 8], [15, 16], [4, 5], [6, 7]];

/// A Huffman tree, numbered as those above are. Its root is its last node.
struct Code {
    nodes: [[u8; 2]; 11],
    symbols: usize,
}

impl Code {
    fn new(tree: &[[usize; 2]], probabilities: &[u8]) -> Self {
        let symbols = tree.len() + 1;
        let mut weights = [256; 23];
        for (node, (&[zero, one], &probability)) in tree.iter().zip(probabilities).enumerate() {
            let share = |part: u8| ((weights[symbols + node] * u32::from(part)) >> 8).max(1);
            [weights[zero], weights[one]] = [share(probability), share(255 - probability)];
        }
        // The lightest are last. Among equals, a later symbol or a newer node counts as lighter.
        let mut queue: Vec<(u32, u8)> = weights.into_iter().zip(0..symbols as u8).collect();
        queue.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
        let mut nodes = [[0; 2]; 11];
        let mut made = 0;
        while let (Some(zero), Some(one)) = (queue.pop(), queue.pop()) {
            let weight = zero.0 + one.0;
            nodes[made] = [zero.1, one.1];
            queue.insert(queue.partition_point(|&(other, _)| other >= weight), (weight, (symbols + made) as u8));
            made += 1;
        }
        Self { nodes, symbols }
    }

    #[inline]
    fn read(&self, bits: &mut Bits<'_>) -> usize {
        let word = bits.peek(16) as usize;
        let mut at = 2 * self.symbols - 2;
        let mut length = 0;
        while at >= self.symbols {
            length += 1;
            at = self.nodes[at - self.symbols][word >> (16 - length) & 1].into();
        }
        bits.skip(length);
        at
    }
}

pub(super) struct HuffmanReader<'a> {
    bits: Bits<'a>,
    dc: [Code; 2],
    ac: [[[Code; 4]; 2]; 3],
    runs: [Code; 2],
    /// For luma and chroma, how many blocks to come have no DC.
    without_dc: [u32; 2],
    /// The same for AC.
    without_ac: [u32; 2],
}

impl<'a> HuffmanReader<'a> {
    pub fn new(data: &'a [u8], model: &Model) -> Self {
        Self {
            bits: Bits::new(data),
            dc: model.dc.map(|nodes| Code::new(&TOKEN_TREE, &nodes)),
            ac: model.ac.map(|kinds| kinds.map(|bands| [0, 1, 2, 3].map(|band| Code::new(&TOKEN_TREE, &bands[band])))),
            runs: model.runs.map(|nodes| Code::new(&RUN_TREE, &nodes)),
            without_dc: [0; 2],
            without_ac: [0; 2],
        }
    }

    pub fn is_overrun(&self) -> bool {
        self.bits.is_overrun()
    }

    /// `kind` is 0 for luma and 1 for chroma.
    pub fn read_block(&mut self, model: &Model, kind: usize, block: &mut Coefficients) {
        let mut before = 0;
        if self.without_dc[kind] > 0 {
            self.without_dc[kind] -= 1;
        } else {
            match self.dc[kind].read(&mut self.bits) {
                ZERO => self.without_dc[kind] = self.read_block_count(),
                END_OF_BLOCK => return,
                token => {
                    model.store(block, 0, self.read_value(token));
                    before = token.min(2);
                }
            }
        }
        if self.without_ac[kind] > 0 {
            self.without_ac[kind] -= 1;
            return;
        }
        let mut index = 1;
        while index < 64 {
            let token = self.ac[before][kind][usize::from(BANDS[index].min(3))].read(&mut self.bits);
            before = token.min(2);
            match token {
                ZERO => {
                    let run = self.runs[usize::from(index >= 6)].read(&mut self.bits);
                    index += 1 + run + if run == LONG_RUN { self.bits.read(6) as usize } else { 0 };
                }
                END_OF_BLOCK => {
                    if index == 1 {
                        self.without_ac[kind] = self.read_block_count();
                    }
                    return;
                }
                _ => {
                    model.store(block, index, self.read_value(token));
                    index += 1;
                }
            }
        }
    }

    fn read_value(&mut self, token: usize) -> i16 {
        let size = match token.checked_sub(5).map(|category| CATEGORIES[category]) {
            Some((least, extra_bits)) => least + self.bits.read(extra_bits.len() as u32) as i16,
            None => token as i16,
        };
        if self.bits.flag() { -size } else { size }
    }

    fn read_block_count(&mut self) -> u32 {
        match self.bits.read(2) {
            2 => 2 + self.bits.read(2),
            3 if self.bits.flag() => 10 + self.bits.read(6),
            3 => 6 + self.bits.read(2),
            count => count,
        }
    }
}
