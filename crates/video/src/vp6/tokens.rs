//! The probabilities of coefficients, and reading them with the range decoder.

use super::range::RangeDecoder;
use super::tables::{
    AC_UPDATES, BANDS, DC_CONTEXT_LINES, DC_UPDATES, RUN_DEFAULTS, RUN_UPDATES, SCAN_GROUP_DEFAULTS, SCAN_GROUP_UPDATES,
};
use crate::plane::{Block, ZIGZAG};

/// The probabilities at the nodes of the token tree.
pub(super) type Nodes = [u8; 11];

/// The tokens for sizes above 4: the least size of each, and the probabilities of its extra bits.
pub(super) const CATEGORIES: [(i16, &[u8]); 6] = [
    (5, &[159]),
    (7, &[165, 145]),
    (11, &[173, 148, 140]),
    (19, &[176, 155, 140, 135]),
    (35, &[180, 157, 141, 134, 130]),
    (67, &[254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129]),
];

/// A block as it is read.
#[derive(Default)]
pub(super) struct Coefficients {
    /// By column. The DC is still a difference, and not yet multiplied by its step.
    pub values: Block<i16>,
    pub has_ac: bool,
}

pub(super) struct Model {
    /// By luma or chroma.
    pub dc: [Nodes; 2],
    /// The same, by how many neighbours have a DC.
    dc_in_context: [[Nodes; 3]; 2],
    /// By the coefficient before (0, 1 or larger), luma or chroma, and band.
    pub ac: [[[Nodes; 6]; 2]; 3],
    /// For runs of zeros, early and late in a block.
    pub runs: [[u8; 14]; 2],
    scan_groups: [u8; 64],
    /// Where each coefficient goes, as `8 * row + column`.
    scan: [u8; 64],
    pub ac_step: i16,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            dc: Default::default(),
            dc_in_context: Default::default(),
            ac: Default::default(),
            runs: RUN_DEFAULTS,
            scan_groups: SCAN_GROUP_DEFAULTS,
            scan: ZIGZAG,
            ac_step: 0,
        }
    }
}

impl Model {
    /// Reads a frame's changes.
    pub fn update(&mut self, coder: &mut RangeDecoder<'_>, is_key: bool) {
        // In a key frame, a node that is not sent takes the last value sent for that node of any tree.
        let mut last_sent = [128; 11];
        let mut update_tree = |coder: &mut RangeDecoder<'_>, nodes: &mut Nodes, unchanged: &Nodes| {
            for node in 0..11 {
                if coder.update(&mut last_sent[node], unchanged[node]) || is_key {
                    nodes[node] = last_sent[node];
                }
            }
        };
        for (nodes, unchanged) in self.dc.iter_mut().zip(&DC_UPDATES) {
            update_tree(coder, nodes, unchanged);
        }
        if coder.flag() {
            self.update_scan(coder);
        }
        for (probability, &unchanged) in self.runs.as_flattened_mut().iter_mut().zip(RUN_UPDATES.as_flattened()) {
            coder.update(probability, unchanged);
        }
        for (nodes, unchanged) in self.ac.iter_mut().flatten().flatten().zip(AC_UPDATES.iter().flatten().flatten()) {
            update_tree(coder, nodes, unchanged);
        }
        self.dc_in_context = self.dc.map(|nodes| [0, 1, 2].map(|context| fit_to_context(nodes, context)));
    }

    fn update_scan(&mut self, coder: &mut RangeDecoder<'_>) {
        for (group, unchanged) in self.scan_groups.iter_mut().zip(SCAN_GROUP_UPDATES).skip(1) {
            if coder.bit(unchanged) {
                *group = coder.number(4);
            }
        }
        let mut order: [usize; 64] = std::array::from_fn(|index| index);
        order.sort_by_key(|&index| self.scan_groups[index]);
        self.scan = order.map(|index| ZIGZAG[index]);
    }

    /// Puts the coefficient that is `index`th in the scan in its place.
    #[inline(always)]
    pub fn store(&self, block: &mut Coefficients, index: usize, value: i16) {
        let place = usize::from(self.scan[index]);
        block.values[place % 8][place / 8 % 8] = if index == 0 { value } else { value.wrapping_mul(self.ac_step) };
        block.has_ac = index != 0;
    }

    /// `kind` is 0 for luma and 1 for chroma. `context` counts the neighbours that have a DC.
    pub fn read_block(&self, shared: &mut RangeDecoder<'_>, kind: usize, context: usize, block: &mut Coefficients) {
        // A copy stays in registers.
        let mut copy = *shared;
        let coder = &mut copy;
        let mut before = 0;
        let nodes = &self.dc_in_context[kind][context];
        if coder.bit(nodes[0]) {
            let value = read_nonzero(coder, nodes);
            self.store(block, 0, value);
            before = value.unsigned_abs().min(2).into();
        }
        let mut index = 1;
        while index < 64 {
            let nodes = &self.ac[before][kind][usize::from(BANDS[index])];
            let follows_run = before == 0 && index > 1;
            if follows_run || coder.bit(nodes[0]) {
                let value = read_nonzero(coder, nodes);
                self.store(block, index, value);
                before = value.unsigned_abs().min(2).into();
                index += 1;
            } else if coder.bit(nodes[1]) {
                index += read_run(coder, &self.runs[usize::from(index >= 6)]);
                before = 0;
            } else {
                break;
            }
        }
        *shared = copy;
    }
}

fn fit_to_context(mut nodes: Nodes, context: usize) -> Nodes {
    for (node, lines) in nodes.iter_mut().zip(DC_CONTEXT_LINES) {
        let [slope, offset] = lines[context];
        *node = (((i32::from(*node) * slope + 128) >> 8) + offset).clamp(1, 255) as u8;
    }
    nodes
}

#[inline(always)]
fn read_nonzero(coder: &mut RangeDecoder<'_>, nodes: &Nodes) -> i16 {
    let size = if !coder.bit(nodes[2]) {
        1
    } else if !coder.bit(nodes[3]) {
        if coder.bit(nodes[4]) { 3 + i16::from(coder.bit(nodes[5])) } else { 2 }
    } else {
        let pair = if coder.bit(nodes[6]) { 1 + usize::from(coder.bit(nodes[8])) } else { 0 };
        let (least, extra_bits) = CATEGORIES[2 * pair + usize::from(coder.bit(nodes[[7, 9, 10][pair]]))];
        let mut extra = 0;
        for &probability in extra_bits {
            extra = extra << 1 | i16::from(coder.bit(probability));
        }
        least + extra
    };
    if coder.flag() { -size } else { size }
}

#[inline(always)]
fn read_run(coder: &mut RangeDecoder<'_>, nodes: &[u8; 14]) -> usize {
    let (least, quartet) = if !coder.bit(nodes[0]) {
        (1, 1)
    } else if !coder.bit(nodes[4]) {
        (5, 5)
    } else {
        let mut run = 9;
        for (place, &probability) in nodes[8..].iter().enumerate() {
            run += usize::from(coder.bit(probability)) << place;
        }
        return run;
    };
    let high = usize::from(coder.bit(nodes[quartet]));
    least + 2 * high + usize::from(coder.bit(nodes[quartet + 1 + high]))
}
