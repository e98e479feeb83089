//! How each macroblock of an inter frame is predicted: its mode and its vectors.

use super::range::RangeDecoder;
use super::tables::{
    LONG_VECTOR_DEFAULTS, LONG_VECTOR_UPDATES, MODE_COUNT_DEFAULTS, MODE_COUNT_PRESETS, NEIGHBOURS,
    SHORT_VECTOR_DEFAULTS, SHORT_VECTOR_UPDATES,
};
use crate::plane::Vector;

/// What a block is predicted from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reference {
    #[default]
    Intra,
    Previous,
    Golden,
}

/// Where a vector comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Still,
    Coded,
    Nearest,
    Near,
    /// Each luma block has its own.
    Four,
}

/// The modes, by their numbers.
const MODES: [(Reference, Motion); 10] = [
    (Reference::Previous, Motion::Still),
    (Reference::Intra, Motion::Still),
    (Reference::Previous, Motion::Coded),
    (Reference::Previous, Motion::Nearest),
    (Reference::Previous, Motion::Near),
    (Reference::Golden, Motion::Still),
    (Reference::Golden, Motion::Coded),
    (Reference::Previous, Motion::Four),
    (Reference::Golden, Motion::Nearest),
    (Reference::Golden, Motion::Near),
];

/// The tree of modes: for each node, the modes under its 0 and those under its 1. A node's children follow it.
const MODE_TREE: [[&[usize]; 2]; 9] = [
    [&[0, 2, 3, 4], &[1, 7, 5, 6, 8, 9]],
    [&[0, 2], &[3, 4]],
    [&[0], &[2]],
    [&[3], &[4]],
    [&[1, 7], &[5, 6, 8, 9]],
    [&[1], &[7]],
    [&[5, 6], &[8, 9]],
    [&[5], &[6]],
    [&[8], &[9]],
];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prediction {
    pub reference: Reference,
    /// For each of the six blocks, in quarters of a luma sample.
    pub vectors: [Vector; 6],
}

/// The probabilities of the mode that follows some other.
#[derive(Clone, Copy, Default)]
struct ModeOdds {
    changes: u8,
    nodes: [u8; 9],
}

/// The probabilities of one component of a vector.
#[derive(Clone, Copy)]
struct ComponentOdds {
    is_short: u8,
    is_positive: u8,
    short: [u8; 7],
    long: [u8; 8],
}

/// The first two different vectors among a macroblock's neighbours.
#[derive(Clone, Copy, Default)]
struct Candidates {
    nearest: Vector,
    near: Vector,
    /// What a coded vector is added to: the nearest, if its macroblock touches this one.
    base: Vector,
    /// Which of the three sets of mode probabilities serves.
    context: usize,
}

pub(super) struct Modes {
    counts: [[u8; 20]; 3],
    odds: [[ModeOdds; 10]; 3],
    components: [ComponentOdds; 2],
    last_mode: usize,
    /// What each macroblock of the frame so far lends to its neighbours.
    decoded: Vec<(Reference, Vector)>,
}

impl Default for Modes {
    fn default() -> Self {
        let component = |axis: usize| ComponentOdds {
            is_short: [162, 164][axis],
            is_positive: 128,
            short: SHORT_VECTOR_DEFAULTS[axis],
            long: LONG_VECTOR_DEFAULTS[axis],
        };
        Self {
            counts: MODE_COUNT_DEFAULTS,
            odds: Default::default(),
            components: [0, 1].map(component),
            last_mode: 0,
            decoded: Vec::new(),
        }
    }
}

impl Modes {
    /// Reads an inter frame's changes to the probabilities.
    pub fn start_frame(&mut self, coder: &mut RangeDecoder<'_>) {
        self.last_mode = 0;
        self.decoded.clear();
        for (context, counts) in self.counts.iter_mut().enumerate() {
            if coder.bit(174) {
                *counts = MODE_COUNT_PRESETS[context][usize::from(coder.number(4))];
            }
            if coder.bit(254) {
                for count in counts.iter_mut() {
                    *count = read_count(coder, *count);
                }
            }
            self.odds[context] = std::array::from_fn(|last_mode| ModeOdds::new(counts, last_mode));
        }
        for (axis, odds) in self.components.iter_mut().enumerate() {
            coder.update(&mut odds.is_short, [237, 231][axis]);
            coder.update(&mut odds.is_positive, [246, 243][axis]);
        }
        for (odds, updates) in self.components.iter_mut().zip(SHORT_VECTOR_UPDATES) {
            for (probability, unchanged) in odds.short.iter_mut().zip(updates) {
                coder.update(probability, unchanged);
            }
        }
        for (odds, updates) in self.components.iter_mut().zip(LONG_VECTOR_UPDATES) {
            for (probability, unchanged) in odds.long.iter_mut().zip(updates) {
                coder.update(probability, unchanged);
            }
        }
    }

    /// Reads the next macroblock's prediction. It is in `column` of `columns`.
    pub fn read(&mut self, coder: &mut RangeDecoder<'_>, column: usize, columns: usize) -> Prediction {
        let mut candidates = self.candidates(Reference::Previous, column, columns);
        let odds = &self.odds[candidates.context][self.last_mode];
        if !coder.bit(odds.changes) {
            self.last_mode = odds.read_mode(coder);
        }
        let (reference, motion) = MODES[self.last_mode];
        if reference == Reference::Golden {
            candidates = self.candidates(reference, column, columns);
        }
        let vectors = match motion {
            Motion::Four => self.read_four_vectors(coder, &candidates),
            _ => [self.read_vector(coder, motion, &candidates); 6],
        };
        self.decoded.push((reference, vectors[3]));
        Prediction { reference, vectors }
    }

    fn candidates(&self, reference: Reference, column: usize, columns: usize) -> Candidates {
        let mut found = Candidates { context: 1, ..Candidates::default() };
        for (rank, &[down, right]) in NEIGHBOURS.iter().enumerate() {
            let index = self.decoded.len().wrapping_add_signed(down * columns as isize + right);
            let Some(&(other, vector)) = self.decoded.get(index) else { continue };
            let is_inside = column.wrapping_add_signed(right) < columns;
            if vector == Vector::default() || vector == found.nearest || other != reference || !is_inside {
                continue;
            }
            if found.context == 2 {
                return Candidates { near: vector, context: 0, ..found };
            }
            found.nearest = vector;
            found.context = 2;
            if rank < 2 {
                found.base = vector;
            }
        }
        found
    }

    fn read_vector(&self, coder: &mut RangeDecoder<'_>, motion: Motion, candidates: &Candidates) -> Vector {
        match motion {
            Motion::Still | Motion::Four => Vector::default(),
            Motion::Nearest => candidates.nearest,
            Motion::Near => candidates.near,
            Motion::Coded => Vector {
                x: candidates.base.x + self.components[0].read(coder),
                y: candidates.base.y + self.components[1].read(coder),
            },
        }
    }

    fn read_four_vectors(&self, coder: &mut RangeDecoder<'_>, candidates: &Candidates) -> [Vector; 6] {
        let kinds = [Motion::Still, Motion::Coded, Motion::Nearest, Motion::Near];
        let motions = [(); 4].map(|()| kinds[usize::from(coder.number(2))]);
        let [a, b, c, d] = motions.map(|motion| self.read_vector(coder, motion, candidates));
        let quarter = |sum: i32| (sum + 2 * sum.signum()) / 4;
        let chroma = Vector { x: quarter(a.x + b.x + c.x + d.x), y: quarter(a.y + b.y + c.y + d.y) };
        [a, b, c, d, chroma, chroma]
    }
}

/// A count of modes, after any change to it.
fn read_count(coder: &mut RangeDecoder<'_>, count: u8) -> u8 {
    if !coder.bit(205) {
        return count;
    }
    let is_negative = coder.flag();
    let quarter = if !coder.bit(171) {
        if coder.bit(83) { 1 } else { 2 }
    } else if coder.bit(199) {
        coder.number(7)
    } else {
        [(140, 3), (125, 4), (104, 5)].into_iter().find(|&(odds, _)| coder.bit(odds)).map_or(6, |(_, size)| size)
    };
    if is_negative { count.wrapping_sub(quarter << 2) } else { count.wrapping_add(quarter << 2) }
}

impl ModeOdds {
    fn new(counts: &[u8; 20], last_mode: usize) -> Self {
        let repeats = u32::from(counts[2 * last_mode]);
        let fresh = |mode: usize| u32::from(counts[2 * mode + 1]);
        let weight = |modes: &[usize]| -> u32 {
            modes.iter().filter(|&&mode| mode != last_mode).map(|&mode| 100 * fresh(mode)).sum()
        };
        Self {
            changes: (255 - 255 * repeats / (1 + repeats + fresh(last_mode))) as u8,
            nodes: MODE_TREE.map(|[zero, one]| (1 + 255 * weight(zero) / (1 + weight(zero) + weight(one))) as u8),
        }
    }

    fn read_mode(&self, coder: &mut RangeDecoder<'_>) -> usize {
        let mut node = 0;
        loop {
            let [zero, one] = MODE_TREE[node];
            // A branch with n modes has n - 1 nodes.
            let (modes, step) = if coder.bit(self.nodes[node]) { (one, zero.len()) } else { (zero, 1) };
            if let &[mode] = modes {
                return mode;
            }
            node += step;
        }
    }
}

impl ComponentOdds {
    fn read(&self, coder: &mut RangeDecoder<'_>) -> i32 {
        let size = if coder.bit(self.is_short) {
            let mut size = 0;
            for bit in [0, 1, 2, 7, 6, 5, 4] {
                size |= i32::from(coder.bit(self.long[bit])) << bit;
            }
            // Without a higher bit, this one must be set, or the vector would have been short.
            if size < 16 || coder.bit(self.long[3]) { size | 8 } else { size }
        } else {
            coder.octal(&self.short) as i32
        };
        if size != 0 && coder.bit(self.is_positive) { -size } else { size }
    }
}
