//! Sixteen pixels, or one pixel's sixteen samples: the unit of all SIMD work.

use acetate_blend::{Channels, Lanes, Pixel};
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u8x64, u32x4, u32x16};

/// The pixels in a block.
pub(crate) const BLOCK: usize = 16;

/// A pixel's red and blue, with room above each for a product. Shifted down a byte, it has green and alpha there.
pub(crate) const EVEN: u32 = 0x00FF_00FF;

/// One cache line of premultiplied pixels, with red in the low byte.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [u32; BLOCK]);

impl Block {
    pub const EMPTY: Self = Self([0; BLOCK]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, pixels: u32x16<S>) {
        pixels.store_array(&mut self.0);
    }
}

/// Up to sixteen pixels, followed by transparent ones.
#[inline(always)]
pub(crate) fn load_pixels<S: Simd>(simd: S, pixels: &[Pixel]) -> u32x16<S> {
    match pixels.first_chunk::<BLOCK>() {
        Some(whole) => u8x64::from_slice(simd, whole.as_flattened()).bitcast(),
        None => {
            let mut padded = [[0; 4]; BLOCK];
            padded[..pixels.len()].copy_from_slice(pixels);
            u8x64::from_slice(simd, padded.as_flattened()).bitcast()
        }
    }
}

/// Fills up to sixteen pixels.
#[inline(always)]
pub(crate) fn store_pixels<S: Simd>(vector: u32x16<S>, pixels: &mut [Pixel]) {
    match pixels.first_chunk_mut::<BLOCK>() {
        Some(whole) => vector.to_bytes().store_slice(whole.as_flattened_mut()),
        None => pixels.copy_from_slice(&bytemuck::cast::<_, [Pixel; BLOCK]>(vector.to_array())[..pixels.len()]),
    }
}

/// `chosen` in the lanes whose bit is set, and `others` in the rest.
#[inline(always)]
pub(crate) fn select<S: Simd>(lanes: u16, chosen: u32x16<S>, others: u32x16<S>) -> u32x16<S> {
    mask32x16::from_bitmask(chosen.simd, lanes.into()).select(chosen, others)
}

/// A bit for each pixel that is not wholly transparent.
#[inline(always)]
pub(crate) fn visible_lanes<S: Simd>(pixels: u32x16<S>) -> u16 {
    pixels.simd_gt(0x00FF_FFFF).to_bitmask() as u16
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Each pixel times its factor, out of 255.
#[inline(always)]
pub(crate) fn scale<S: Simd>(pixels: u32x16<S>, factors: u32x16<S>) -> u32x16<S> {
    (Channels::of(pixels) * Channels::per_pixel(factors)).div_255().pack()
}

/// Red, green, blue and alpha, no longer premultiplied: whole numbers up to 255.
#[inline(always)]
pub(crate) fn to_straight<S: Simd>(pixels: u32x16<S>) -> [i32x16<S>; 4] {
    let alpha: i32x16<S> = (pixels >> 24).bitcast();
    let factor = f32x16::splat(pixels.simd, 255.0) / alpha.max(1).to_float::<f32x16<S>>();
    let mut channels = [alpha; 4];
    for (i, channel) in channels[..3].iter_mut().enumerate() {
        let premultiplied: i32x16<S> = ((pixels >> (8 * i as u32)) & 0xFF).bitcast();
        *channel = (premultiplied.to_float::<f32x16<S>>() * factor + 0.5).to_int::<i32x16<S>>().min(255);
    }
    channels
}

/// Premultiplied pixels from straight channels, which are clamped first.
#[inline(always)]
pub(crate) fn from_straight<S: Simd>(channels: [i32x16<S>; 4]) -> u32x16<S> {
    let mut opaque = u32x16::splat(channels[0].simd, 0xFF00_0000);
    for (i, channel) in channels[..3].iter().enumerate() {
        opaque |= channel.max(0).min(255).bitcast::<u32x16<S>>() << (8 * i as u32);
    }
    scale(opaque, channels[3].max(0).min(255).bitcast())
}

/// Flash resolves samples by a plain average, truncated.
#[inline(always)]
pub(crate) fn average<S: Simd>(samples: u32x16<S>) -> u32 {
    let (left, right) = samples.to_bytes().widen();
    let (left, right) = (left + right).split();
    let (left, right) = (left + right).split();
    let sums = (left + right + (left + right).rotate_elements_left::<4>()) >> 4u32;
    sums.relaxed_narrow(sums).bitcast::<u32x4<S>>()[0]
}

/// [`acetate_blend::over_vector`] for one pixel, two channels at a time.
#[inline(always)]
pub(crate) fn over(source: u32, destination: u32) -> u32 {
    let kept = 256 - (source >> 24);
    let pair = |source: u32, destination: u32| (source & EVEN) + (((destination & EVEN) * kept) >> 8 & EVEN);
    pair(source, destination) | pair(source >> 8, destination >> 8) << 8 & !EVEN
}
