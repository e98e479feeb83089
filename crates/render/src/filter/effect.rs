//! Glows, shadows and bevels: a blurred silhouette, shifted, coloured and joined with its source.

use acetate_blend::over_vector;
use acetate_scene::{Color, ColorTransform, Effect, EffectColors, Placement};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u32x16};

use super::silhouette::Silhouette;
use super::{Planes, reach};
use crate::PixelRect;
use crate::block::{BLOCK, scale};
use crate::executor::Executor;
use crate::gather::gather;
use crate::picture::Offscreen;
use crate::raster::Ramp;
use crate::scratch::scratch;
use crate::tile::TILE;

pub(super) fn apply(
    executor: &mut Executor,
    planes: &mut Planes,
    effect: &Effect,
    zoom: f64,
    picture: &mut Offscreen,
    area: PixelRect,
) {
    let silhouette = Silhouette::new(executor, planes, &effect.blur, zoom, picture, area);
    let level = executor.level;
    let (dx, dy) = reach::shift(effect, zoom);
    let strength = (effect.strength.clamp(0.0, 255.0) * 256.0) as i32;
    let (ramp, is_bevel) = match &effect.colors {
        EffectColors::GradientGlow(stops) => (Ramp::new(stops, false, &ColorTransform::IDENTITY), false),
        EffectColors::GradientBevel(stops) => (Ramp::new(stops, false, &ColorTransform::IDENTITY), true),
        colors => (Ramp::default(), matches!(colors, EffectColors::Bevel { .. })),
    };
    let word = |color: &Color| u32::from_le_bytes(color.premultiplied());
    let (positive, negative) = match &effect.colors {
        EffectColors::Glow(color) | EffectColors::Shadow(color) => (word(color), 0),
        EffectColors::Bevel { highlight, shadow } => (word(highlight), word(shadow)),
        _ => (0, 0),
    };
    picture.for_each_band(executor, area, |worker, band| {
        let [behind, ahead, lines @ ..] = &mut worker.lines.alphas;
        let (band_left, band_top) = (band.left(), band.top);
        let (x, y) = (f64::from(band_left), f64::from(band_top));
        let width = band.tiles.len() * TILE;
        dispatch!(level, simd => {
            let behind = Alphas::read(&silhouette, x - dx, y - dy, width, behind, lines);
            let ahead = if is_bevel { Alphas::read(&silhouette, x + dx, y + dy, width, ahead, lines) } else { behind };
            let is_even = |left: i32| behind.is_even(left - band_left) && ahead.is_even(left - band_left);
            band.map(simd, &mut worker.spares, is_even, #[inline(always)] |left, y, source| {
                let behind = behind.widen(simd, left - band_left, y - band_top);
                let amount = match effect.colors {
                    _ if is_bevel => ahead.widen(simd, left - band_left, y - band_top) - behind,
                    EffectColors::GradientGlow(_) => behind,
                    _ if effect.placement == Placement::Inner => behind ^ 255,
                    _ => behind,
                };
                let size = ((amount.abs() * strength) >> 8).min(255);
                let is_negative = amount.simd_lt(0);
                let color = match effect.colors {
                    EffectColors::GradientGlow(_) => gather(&ramp.colors, size),
                    EffectColors::GradientBevel(_) => {
                        gather(&ramp.colors, (is_negative.select(size, -size) + 256) >> 1)
                    }
                    _ => {
                        let color = is_negative.select(u32x16::splat(simd, negative), u32x16::splat(simd, positive));
                        scale(color, size.bitcast())
                    }
                };
                join(effect, color, source)
            });
        });
    });
}

#[inline(always)]
fn join<S: Simd>(effect: &Effect, color: u32x16<S>, source: u32x16<S>) -> u32x16<S> {
    let inside = source >> 24;
    let outside = !source >> 24;
    match (effect.placement, effect.knockout, effect.hide_source) {
        (Placement::Outer, true, _) => scale(color, outside),
        (Placement::Outer, false, false) => source + scale(color, outside),
        (Placement::Inner, false, false) => {
            // Two roundings can add up to one level too many.
            let above = scale(color, inside).to_bytes();
            let beneath = scale(source, !color >> 24).to_bytes();
            above.saturating_add(beneath).bitcast()
        }
        (Placement::Inner, ..) => scale(color, inside),
        (Placement::Full, false, false) => over_vector(color, source),
        _ => color,
    }
}

/// The silhouette's alphas for the rows of one band.
#[derive(Clone, Copy)]
struct Alphas<'a> {
    blocks: &'a [[u8; BLOCK]],
    stride: usize,
}

impl<'a> Alphas<'a> {
    /// Reads rows of `width` into `out`, from `x` and `y`, which may lie between pixels.
    #[inline(always)]
    fn read(
        silhouette: &Silhouette,
        x: f64,
        y: f64,
        width: usize,
        out: &'a mut Vec<u8>,
        [upper, lower]: &mut [Vec<u8>; 2],
    ) -> Self {
        let (left, top) = (x.floor() as i32, y.floor() as i32);
        let across = ((x - x.floor()) * 256.0) as u16;
        let down = ((y - y.floor()) * 256.0) as u16;
        let mix = |from: u8, to: u8, share: u16| {
            (u16::from(from).wrapping_mul(256 - share).wrapping_add(u16::from(to).wrapping_mul(share)) >> 8) as u8
        };
        let out = scratch(out, TILE * width);
        let upper = scratch(upper, width + 1);
        let lower = scratch(lower, width + 1);
        for (row, y) in out.chunks_mut(width).zip(top..) {
            if (across, down) == (0, 0) {
                silhouette.read_row(left, y, row);
                continue;
            }
            silhouette.read_row(left, y, upper);
            silhouette.read_row(left, y + 1, lower);
            for (upper, lower) in upper.iter_mut().zip(lower.iter()) {
                *upper = mix(*upper, *lower, down);
            }
            for ((out, left), right) in row.iter_mut().zip(upper.iter()).zip(&upper[1..]) {
                *out = mix(*left, *right, across);
            }
        }
        Self { blocks: out.as_chunks().0, stride: width / BLOCK }
    }

    /// Whether the tile that starts at `left` has one alpha throughout.
    #[inline(always)]
    fn is_even(self, left: i32) -> bool {
        let column = left as usize / BLOCK;
        let even = [self.blocks[column][0]; BLOCK];
        (0..TILE).all(|row| self.blocks[row * self.stride + column] == even)
    }

    /// The alphas that go with one block.
    #[inline(always)]
    fn widen<S: Simd>(self, simd: S, left: i32, row: i32) -> i32x16<S> {
        let mut lanes = [0; BLOCK];
        for (lane, &alpha) in lanes.iter_mut().zip(&self.blocks[row as usize * self.stride + left as usize / BLOCK]) {
            *lane = alpha.into();
        }
        i32x16::load_array(simd, lanes)
    }
}
