//! Flash's box blur along one line, for 64 lines of bytes at once.
//!
//! A running sum makes the cost independent of the width.

use acetate_blend::{Channels, Lanes};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x32, u32x16};

use crate::block::Block;

/// A box of fractional width: whole weights within `radius`, and a partial one on each side.
#[derive(Clone, Copy)]
pub(super) struct BoxKernel {
    passes: usize,
    radius: usize,
    inner_weight: u32,
    end_weight: u32,
}

impl BoxKernel {
    /// The kernel for a width in stage pixels, unless it would change nothing.
    pub fn new(width: f32, passes: u8, zoom: f64) -> Option<Self> {
        let width = ((f64::from(width).min(255.0) - 1.0) * zoom + 1.0).min(8000.0);
        // Flash keeps six significant bits of the width.
        let in_32nds = (width * 32.0) as u32;
        let dropped = in_32nds.checked_ilog2()?.checked_sub(5)?;
        let inner_weight = 64 >> dropped.min(5);
        let total = (in_32nds >> dropped << dropped) * inner_weight / 32;
        let side = (total - inner_weight) / 2;
        let radius = (side / inner_weight) as usize;
        let end_weight = side % inner_weight;
        (passes > 0 && side > 0).then_some(Self { passes: passes.min(15).into(), radius, inner_weight, end_weight })
    }

    /// How far all passes together spread a pixel.
    pub fn reach(&self) -> usize {
        self.passes * (self.radius + usize::from(self.end_weight > 0))
    }

    fn total_weight(&self) -> u32 {
        self.inner_weight * (2 * self.radius as u32 + 1) + 2 * self.end_weight
    }

    /// A factor and a shift after the high half of the product, if they divide every sum exactly.
    fn reciprocal(&self) -> Option<(u16, u32)> {
        let total = u64::from(self.total_weight());
        let shift = (total - 1).ilog2();
        let factor = (1u64 << (16 + shift)).div_ceil(total);
        let excess = factor * total - (1 << (16 + shift));
        (total <= 257 && 255 * total * excess < 1 << (16 + shift)).then_some((factor as u16, shift))
    }
}

/// A line of blocks between margins of zeros, and a second one for each pass to write to.
#[derive(Default)]
pub(super) struct Line {
    front: Vec<Block>,
    back: Vec<Block>,
    margin: usize,
    length: usize,
}

impl Line {
    /// The `length` positions to fill before [`Line::blur`].
    pub fn start(&mut self, length: usize, kernel: Option<BoxKernel>) -> &mut [Block] {
        self.length = length;
        self.margin = kernel.map_or(0, |kernel| kernel.radius + 1);
        for side in [&mut self.front, &mut self.back] {
            side.resize(side.len().max(length + 2 * self.margin), Block::default());
            side[..self.margin].fill(Block::default());
            side[self.margin + length..][..self.margin].fill(Block::default());
        }
        &mut self.front[self.margin..][..length]
    }

    /// Runs all passes. Each truncates to bytes, as Flash's do.
    #[inline(always)]
    pub fn blur<S: Simd>(&mut self, simd: S, kernel: Option<BoxKernel>) -> &[Block] {
        if let Some(kernel) = kernel {
            let reciprocal = kernel.reciprocal();
            for _ in 0..kernel.passes {
                let padded = &self.front[..self.length + 2 * self.margin];
                let out = &mut self.back[self.margin..][..self.length];
                match reciprocal {
                    Some(reciprocal) => narrow_pass(simd, &kernel, reciprocal, padded, out),
                    None => wide_pass(simd, &kernel, padded, out),
                }
                std::mem::swap(&mut self.front, &mut self.back);
            }
        }
        &self.front[self.margin..][..self.length]
    }
}

/// With sums that fit 16 bits.
#[inline(always)]
fn narrow_pass<S: Simd>(simd: S, kernel: &BoxKernel, (factor, shift): (u16, u32), padded: &[Block], out: &mut [Block]) {
    let span = 2 * kernel.radius + 2;
    let mut sum = Channels::of(u32x16::splat(simd, 0));
    for block in &padded[..span] {
        sum = sum + Channels::of(block.load(simd));
    }
    let inner_weight = sum.splat(kernel.inner_weight as u16);
    let end_weight = sum.splat(kernel.end_weight as u16);
    for ((out, leaving), entering) in out.iter_mut().zip(padded).zip(&padded[span..]) {
        let leaving = Channels::of(leaving.load(simd));
        let entering = Channels::of(entering.load(simd));
        let inner = sum - leaving;
        let weighted = inner * inner_weight + (leaving + entering) * end_weight;
        out.store(
            Channels {
                even: high_product(weighted.even, factor) >> shift,
                odd: high_product(weighted.odd, factor) >> shift,
            }
            .pack(),
        );
        sum = inner + entering;
    }
}

/// The compiler makes one instruction of this.
#[inline(always)]
fn high_product<S: Simd>(values: u16x32<S>, factor: u16) -> u16x32<S> {
    let mut lanes = values.to_array();
    for lane in &mut lanes {
        *lane = ((u32::from(*lane) * u32::from(factor)) >> 16) as u16;
    }
    u16x32::load_array(values.simd, lanes)
}

/// With sums in single precision, which holds them exactly.
#[inline(always)]
fn wide_pass<S: Simd>(simd: S, kernel: &BoxKernel, padded: &[Block], out: &mut [Block]) {
    let span = 2 * kernel.radius + 2;
    let mut sums = [f32x16::splat(simd, 0.0); 4];
    for block in &padded[..span] {
        for (byte, sum) in sums.iter_mut().enumerate() {
            *sum += byte_of(block.load(simd), byte);
        }
    }
    let inner_weight = kernel.inner_weight as f32;
    let end_weight = kernel.end_weight as f32;
    let reciprocal = 1.0 / kernel.total_weight() as f32;
    for ((out, leaving), entering) in out.iter_mut().zip(padded).zip(&padded[span..]) {
        let mut packed = u32x16::splat(simd, 0);
        for (byte, sum) in sums.iter_mut().enumerate() {
            let leaving = byte_of(leaving.load(simd), byte);
            let entering = byte_of(entering.load(simd), byte);
            let inner = *sum - leaving;
            // The half keeps the rounded reciprocal from truncating an exact quotient downwards.
            let mean: i32x16<S> =
                ((inner * inner_weight + (leaving + entering) * end_weight + 0.5) * reciprocal).to_int();
            packed |= mean.bitcast::<u32x16<S>>() << (8 * byte as u32);
            *sum = inner + entering;
        }
        out.store(packed);
    }
}

#[inline(always)]
fn byte_of<S: Simd>(words: u32x16<S>, byte: usize) -> f32x16<S> {
    ((words >> (8 * byte as u32)) & 0xFF).bitcast::<i32x16<S>>().to_float()
}
