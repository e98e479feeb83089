//! Flash's box blur along one line, for 64 lines of bytes at once.
//!
//! A running sum makes the cost independent of the width.

use acetate_blend::{Channels, Lanes};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u32x16};

use crate::block::Block;
use crate::scratch::scratch;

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
}

/// The colours that a line goes on in, beyond its two ends.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub before: u32,
    pub after: u32,
}

impl Margins {
    pub const CLEAR: Self = Self { before: 0, after: 0 };
}

/// A line of blocks between its margins, and a second one for each pass to write to.
#[derive(Default)]
pub(super) struct Line {
    front: Vec<Block>,
    back: Vec<Block>,
    margin: usize,
    length: usize,
}

impl Line {
    /// The `length` positions to fill before [`Line::blur`].
    pub fn start(&mut self, length: usize, kernel: Option<BoxKernel>, margins: Margins) -> &mut [Block] {
        self.length = length;
        self.margin = kernel.map_or(0, |kernel| kernel.radius + 1);
        for side in [&mut self.front, &mut self.back] {
            let side = scratch(side, length + 2 * self.margin);
            side[..self.margin].fill(Block([margins.before; _]));
            side[self.margin + length..][..self.margin].fill(Block([margins.after; _]));
        }
        &mut self.front[self.margin..][..length]
    }

    /// Runs all passes. Each truncates to bytes, as Flash's do.
    pub fn blur(&mut self, level: Level, kernel: Option<BoxKernel>) -> &[Block] {
        if let Some(kernel) = kernel {
            for _ in 0..kernel.passes {
                let padded = &self.front[..self.length + 2 * self.margin];
                let out = &mut self.back[self.margin..][..self.length];
                dispatch!(level, simd => match kernel.total_weight() {
                    ..128 => narrow_pass(simd, &kernel, padded, out),
                    128..=512 => even_pass(simd, &kernel, padded, out),
                    _ => wide_pass(simd, &kernel, padded, out),
                });
                std::mem::swap(&mut self.front, &mut self.back);
            }
        }
        &self.front[self.margin..][..self.length]
    }
}

/// For a box under 64 pixels, whose weights add up to between 64 and 126.
#[inline(always)]
fn narrow_pass<S: Simd>(simd: S, kernel: &BoxKernel, padded: &[Block], out: &mut [Block]) {
    let weight = |weight: u32| Channels::per_pixel(u32x16::splat(simd, weight));
    let inner_weight = weight(kernel.inner_weight);
    let end_weight = weight(kernel.end_weight);
    let divisor = Divisor::new(kernel.total_weight());
    slide_box(
        simd,
        kernel,
        padded,
        out,
        #[inline(always)]
        |inner, ends| divisor.divide(inner * inner_weight + ends * end_weight),
    );
}

/// For a box of up to 256 pixels. From 64 on it is an even number wide, so each end has half the weight.
#[inline(always)]
fn even_pass<S: Simd>(simd: S, kernel: &BoxKernel, padded: &[Block], out: &mut [Block]) {
    // The width has six significant bits, so halving it until it is under 128 loses nothing.
    let width = kernel.total_weight() / 2;
    let halvings = width.ilog2() - 6;
    let divisor = Divisor::new(width >> halvings);
    slide_box(
        simd,
        kernel,
        padded,
        out,
        #[inline(always)]
        |inner, ends| {
            let even = (inner.even + (ends.even >> 1u32)) >> halvings;
            let odd = (inner.odd + (ends.odd >> 1u32)) >> halvings;
            divisor.divide(Channels { even, odd })
        },
    );
}

/// Fills `out` with what `mean` makes of the sum within the box, and the sum of its two ends.
#[inline(always)]
fn slide_box<S: Simd>(
    simd: S,
    kernel: &BoxKernel,
    padded: &[Block],
    out: &mut [Block],
    mean: impl Fn(Channels<S>, Channels<S>) -> Channels<S>,
) {
    let span = 2 * kernel.radius + 2;
    let mut sum = Channels::of(u32x16::splat(simd, 0));
    for block in &padded[..span] {
        sum = sum + Channels::of(block.load(simd));
    }
    for ((out, leaving), entering) in out.iter_mut().zip(padded).zip(&padded[span..]) {
        let leaving = Channels::of(leaving.load(simd));
        let entering = Channels::of(entering.load(simd));
        let inner = sum - leaving;
        out.store(mean(inner, leaving + entering).pack());
        sum = inner + entering;
    }
}

/// A number from 64 to 127, as a reciprocal that is exact for up to 255 times that number.
#[derive(Clone, Copy)]
struct Divisor {
    factor: u16,
    shift: u32,
}

impl Divisor {
    #[inline(always)]
    fn new(divisor: u32) -> Self {
        let shift = (divisor - 1).ilog2();
        Self { factor: (1u32 << (16 + shift)).div_ceil(divisor) as u16, shift }
    }

    #[inline(always)]
    fn divide<S: Simd>(self, sums: Channels<S>) -> Channels<S> {
        sums.high_product(self.factor, self.shift)
    }
}

/// For a wider box, with sums in single precision, which holds them exactly.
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
