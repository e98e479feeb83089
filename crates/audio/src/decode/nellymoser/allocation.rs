//! Shares a frame's bits among its coefficients.
//!
//! Each gets a bit for every step by which it is louder than some floor. The floor is found by a
//! short search in fixed point, whose every rounding is part of the format.

use super::{COEFFICIENTS, DETAIL_BITS};

const MOST_BITS: i64 = 6;
const MOST_TRIALS: usize = 19;

/// A floor, and by how many bits it overshoots.
#[derive(Clone, Copy)]
struct Trial {
    floor: i64,
    excess: i64,
}

struct Loudness {
    values: [i64; COEFFICIENTS],
    /// How many of their bits are a fraction of a step.
    precision: i32,
}

pub(super) fn allocate(levels: &[i64; COEFFICIENTS]) -> [u8; COEFFICIENTS] {
    let scale = 14 - top_bit(levels.iter().copied().max().unwrap_or(1));
    let loudness = Loudness { values: levels.map(|level| (3 * shift(level, scale)) >> 2), precision: scale + 11 };
    let floor = loudness.find_floor();
    let mut left = DETAIL_BITS;
    loudness.values.map(|value| {
        let width = loudness.width(value, floor).min(left);
        left -= width;
        width as u8
    })
}

impl Loudness {
    fn width(&self, value: i64, floor: i64) -> i64 {
        ((shift(value - floor, 1 - self.precision) + 1) >> 1).clamp(0, MOST_BITS)
    }

    fn attempt(&self, floor: i64) -> Trial {
        Trial { floor, excess: self.values.iter().map(|&value| self.width(value, floor)).sum::<i64>() - DETAIL_BITS }
    }

    fn find_floor(&self) -> i64 {
        let surplus = self.values.iter().sum::<i64>() - shift(DETAIL_BITS, self.precision);
        let mut trial = self.attempt(share(surplus, 0));
        if trial.excess == 0 {
            return trial.floor;
        }

        // Walk until the right floor lies between two trials, and then halve the gap.
        let step = share(trial.excess, self.precision);
        let mut before = trial;
        let mut spare_trials = MOST_TRIALS;
        while spare_trials > 0 {
            before = trial;
            trial = self.attempt(before.floor + step);
            if trial.excess * before.excess <= 0 {
                break;
            }
            spare_trials -= 1;
        }
        let (mut over, mut under) = if trial.excess > 0 { (trial, before) } else { (before, trial) };
        while trial.excess != 0 && spare_trials > 0 {
            trial = self.attempt((over.floor + under.floor) >> 1);
            *(if trial.excess > 0 { &mut over } else { &mut under }) = trial;
            spare_trials -= 1;
        }
        if over.excess.abs() < under.excess.abs() { over.floor } else { under.floor }
    }
}

/// One coefficient's share of `total` × 2^`exponent`, worked out on the total's top 15 bits.
fn share(total: i64, exponent: i32) -> i64 {
    /// 2¹⁹ / 124.
    const RECIPROCAL: i64 = 4228;
    let headroom = 14 - top_bit(total.abs());
    shift((shift(total, headroom) * RECIPROCAL) >> 15, exponent - headroom - 4)
}

fn top_bit(value: i64) -> i32 {
    value.max(1).ilog2() as i32
}

/// To the left, or for a negative count to the right.
fn shift(value: i64, count: i32) -> i64 {
    if count >= 0 { value << count } else { value >> -count }
}
