//! The 16-bit arithmetic that the integer equations are written in, for one channel or for sixty-four.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

/// Whether [`Lanes::high_product`] is one instruction. Elsewhere shifts and sums divide faster.
const HAS_HIGH_PRODUCT: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

/// Channel values in wrapping 16-bit lanes.
pub trait Lanes: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// `value` in every lane.
    fn splat(self, value: u16) -> Self;
    /// The lesser of each pair.
    fn least(self, other: Self) -> Self;
    /// The greater of each pair.
    fn greatest(self, other: Self) -> Self;
    /// `then` where `self < other`, else `otherwise`.
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// Divided by 256, truncated.
    fn div_256(self) -> Self;
    /// Times `factor`, divided by 2 to the power of `16 + shift`, and truncated.
    fn high_product(self, factor: u16, shift: u32) -> Self;

    /// Divided by 255, rounded. Exact up to 255².
    #[inline(always)]
    fn div_255(self) -> Self {
        let biased = self + self.splat(128);
        if HAS_HIGH_PRODUCT { biased.high_product(257, 0) } else { (biased + biased.div_256()).div_256() }
    }

    /// Divided by 255, truncated. Exact up to 255².
    #[inline(always)]
    fn div_255_down(self) -> Self {
        if HAS_HIGH_PRODUCT { self.high_product(0x8081, 7) } else { (self + self.splat(1) + self.div_256()).div_256() }
    }

    /// 255 less each value.
    #[inline(always)]
    fn complement(self) -> Self {
        self.splat(255) - self
    }
}

impl Lanes for Wrapping<u16> {
    #[inline(always)]
    fn splat(self, value: u16) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }

    #[inline(always)]
    fn div_256(self) -> Self {
        self >> 8
    }

    #[inline(always)]
    fn high_product(self, factor: u16, shift: u32) -> Self {
        Self(high_half(self.0, factor) >> shift)
    }
}

/// The channels of sixteen pixels. Parting even bytes from odd ones widens them without a shuffle.
#[derive(Clone, Copy, Debug)]
pub struct Channels<S: Simd> {
    /// Red and blue.
    pub even: u16x32<S>,
    /// Green and alpha.
    pub odd: u16x32<S>,
}

impl<S: Simd> Channels<S> {
    /// The four channels of each pixel.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn of(pixels: u32x16<S>) -> Self {
        let pairs: u16x32<S> = pixels.bitcast();
        Self { even: pairs & 0xFF, odd: pairs >> 8 }
    }

    /// Each pixel's alpha, in all four of its lanes.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn alpha_of(pixels: u32x16<S>) -> Self {
        Self::per_pixel(pixels >> 24)
    }

    /// One 16-bit value for each pixel, in all four of its lanes.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn per_pixel(values: u32x16<S>) -> Self {
        let both = (values | (values << 16)).bitcast();
        Self { even: both, odd: both }
    }

    /// Back to pixels. No lane may exceed 255.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn pack(self) -> u32x16<S> {
        (self.even | (self.odd << 8)).bitcast()
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Channels<S> {
            type Output = Self;

            #[cfg_attr(not(unoptimised), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    )*};
}

lanewise!(Add add, Sub sub, Mul mul);

impl<S: Simd> Lanes for Channels<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn splat(self, value: u16) -> Self {
        let lanes = u16x32::splat(self.even.simd, value);
        Self { even: lanes, odd: lanes }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn least(self, other: Self) -> Self {
        Self { even: self.even.min(other.even), odd: self.odd.min(other.odd) }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn greatest(self, other: Self) -> Self {
        Self { even: self.even.max(other.even), odd: self.odd.max(other.odd) }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self {
            even: self.even.simd_lt(other.even).select(then.even, otherwise.even),
            odd: self.odd.simd_lt(other.odd).select(then.odd, otherwise.odd),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn div_256(self) -> Self {
        Self { even: self.even >> 8, odd: self.odd >> 8 }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn high_product(self, factor: u16, shift: u32) -> Self {
        Self { even: high_halves(self.even, factor) >> shift, odd: high_halves(self.odd, factor) >> shift }
    }
}

#[inline(always)]
fn high_half(value: u16, factor: u16) -> u16 {
    ((u32::from(value) * u32::from(factor)) >> 16) as u16
}

/// On x86 the compiler makes one instruction of this.
#[cfg_attr(not(unoptimised), inline(always))]
fn high_halves<S: Simd>(values: u16x32<S>, factor: u16) -> u16x32<S> {
    let mut lanes = values.to_array();
    for lane in &mut lanes {
        *lane = high_half(*lane, factor);
    }
    u16x32::load_array(values.simd, lanes)
}
