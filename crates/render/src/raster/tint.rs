//! Colour transforms on finished pixels.

use acetate_blend::{Channels, Lanes};
use acetate_scene::ColorTransform;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::block::{from_straight, select, to_straight, visible_lanes};

/// Transforms the straight colours. A transparent pixel stays so, even under a positive alpha offset.
#[inline(always)]
pub(super) fn tint<S: Simd>(pixels: u32x16<S>, transform: &ColorTransform) -> u32x16<S> {
    match (transform.multiply, transform.add) {
        ([256, 256, 256, 256], [0, 0, 0, 0]) => pixels,
        ([256, 256, 256, fade @ 0..256], [0, 0, 0, 0]) => {
            let channels = Channels::of(pixels);
            (channels * channels.splat(fade as u16)).div_256().pack()
        }
        (multiply, add) => {
            let mut channels = to_straight(pixels);
            for (i, channel) in channels.iter_mut().enumerate() {
                *channel = ((*channel * i32::from(multiply[i])) >> 8) + i32::from(add[i]);
            }
            select(visible_lanes(pixels), from_straight(channels), u32x16::splat(pixels.simd, 0))
        }
    }
}
