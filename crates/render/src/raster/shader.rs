//! Evaluating a paint along a row, once for each pixel.

use std::ops::Range;

use acetate_scene::{Image, Matrix, Point};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{Ramp, texture};
use crate::block::{BLOCK, Block};
use crate::plan::{GradientInk, TextureInk};

/// Paint coordinates are pulled in to this, so that no sum or square of them is infinite.
const FARTHEST: f64 = 1e9;

/// A paint that varies from pixel to pixel.
#[derive(Clone, Copy)]
pub(super) enum Shader<'a> {
    Gradient(&'a GradientInk, &'a Ramp),
    Texture(&'a TextureInk, &'a Image),
}

/// Some pixels of one row, among the plan's coordinates.
#[derive(Clone)]
pub(super) struct Stretch {
    /// The first column of the draw. Positions are stepped from there, so that they come out the
    /// same whichever part of it is being painted.
    pub anchor: i32,
    pub left: i32,
    pub y: i32,
    /// Where its colours go.
    pub blocks: Range<usize>,
}

impl Shader<'_> {
    pub fn shade(self, level: fearless_simd::Level, stretches: &[Stretch], out: &mut [Block]) {
        match self {
            Self::Gradient(ink, ramp) => dispatch!(level, simd => ramp.shade(simd, ink, stretches, out)),
            Self::Texture(ink, image) => dispatch!(level, simd => for stretch in stretches {
                texture::shade(simd, ink, image, stretch, &mut out[stretch.blocks.clone()]);
            }),
        }
    }
}

/// One coordinate of a paint's space along a stretch.
#[derive(Clone, Copy)]
pub(super) struct Coordinate {
    pub at_anchor: f32,
    pub step: f32,
}

impl Coordinate {
    #[inline(always)]
    pub fn at<S: Simd>(self, columns: f32x16<S>) -> f32x16<S> {
        columns * self.step + self.at_anchor
    }
}

impl Stretch {
    /// The paint's two coordinates at the point of each pixel that lies `inset` from its corner.
    #[inline(always)]
    pub fn coordinates(&self, inverse: &Matrix, inset: f64, unit: f64) -> [Coordinate; 2] {
        let start = inverse.apply(Point::new(f64::from(self.anchor) + inset, f64::from(self.y) + inset));
        // `min` and `max` also turn a NaN into a number.
        let finite = |v: f64| f64::min(v * unit, FARTHEST).max(-FARTHEST) as f32;
        [(start.x, inverse.a), (start.y, inverse.b)]
            .map(|(at, step)| Coordinate { at_anchor: finite(at), step: finite(step) })
    }

    /// Each block of `out`, with how far its pixels lie from the anchor.
    #[inline(always)]
    pub fn for_each_block<S: Simd>(&self, simd: S, out: &mut [Block], mut visit: impl FnMut(&mut Block, f32x16<S>)) {
        let mut columns =
            f32x16::load_array(simd, std::array::from_fn(|lane| lane as f32)) + (self.left - self.anchor) as f32;
        for block in out {
            visit(block, columns);
            columns += BLOCK as f32;
        }
    }
}

/// The blocks that these columns reach.
#[inline(always)]
pub(super) fn blocks_of(columns: Range<usize>) -> Range<usize> {
    columns.start / BLOCK..columns.end.div_ceil(BLOCK)
}
