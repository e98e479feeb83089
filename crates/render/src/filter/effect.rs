//! Glows, shadows and bevels: a blurred silhouette, shifted, coloured and joined with its source.

use acetate_blend::over_vector;
use acetate_scene::{Color, ColorTransform, Effect, EffectColors, Placement};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u32x16};

use super::blur::Silhouette;
use super::{Offscreen, Planes, reach};
use crate::PixelRect;
use crate::block::{BLOCK, scale};
use crate::executor::Executor;
use crate::gather::gather;
use crate::raster::Ramp;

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
    picture.for_each_row(executor, area, |worker, y, row| {
        let [behind, ahead, scratch @ ..] = &mut worker.lines.alphas;
        let left = f64::from(row.left());
        let y = f64::from(y);
        let width = row.blocks.len() * BLOCK;
        dispatch!(level, simd => {
            read_shifted(&silhouette, left - dx, y - dy, width, behind, scratch);
            if is_bevel {
                read_shifted(&silhouette, left + dx, y + dy, width, ahead, scratch);
            }
            row.map(simd, #[inline(always)] |index, source| {
                let behind = widen(simd, behind, index);
                let amount = match effect.colors {
                    _ if is_bevel => widen(simd, ahead, index) - behind,
                    EffectColors::GradientGlow(_) => behind,
                    _ if effect.placement == Placement::Inner => behind ^ 255,
                    _ => behind,
                };
                let size = ((amount.abs() * strength) >> 8).min(255);
                let is_negative = amount.simd_lt(0);
                let color = match effect.colors {
                    EffectColors::GradientGlow(_) => gather(&ramp.0, size),
                    EffectColors::GradientBevel(_) => gather(&ramp.0, (is_negative.select(size, -size) + 256) >> 1),
                    _ => scale(is_negative.select(u32x16::splat(simd, negative), u32x16::splat(simd, positive)), size.bitcast()),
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

/// Fills `out` with `width` alphas from `x`, `y`, which may lie between pixels.
#[inline(always)]
fn read_shifted(
    silhouette: &Silhouette,
    x: f64,
    y: f64,
    width: usize,
    out: &mut Vec<u8>,
    [upper, lower]: &mut [Vec<u8>; 2],
) {
    let (left, top) = (x.floor(), y.floor());
    let across = ((x - left) * 256.0) as u16;
    let down = ((y - top) * 256.0) as u16;
    out.resize(width, 0);
    if (across, down) == (0, 0) {
        return silhouette.read_row(left as i32, top as i32, out);
    }
    for (row, y) in [(&mut *upper, top as i32), (&mut *lower, top as i32 + 1)] {
        row.resize(width + 1, 0);
        silhouette.read_row(left as i32, y, row);
    }
    let mix = |from: u8, to: u8, share: u16| {
        (u16::from(from).wrapping_mul(256 - share).wrapping_add(u16::from(to).wrapping_mul(share)) >> 8) as u8
    };
    for (upper, lower) in upper.iter_mut().zip(lower.iter()) {
        *upper = mix(*upper, *lower, down);
    }
    for ((out, left), right) in out.iter_mut().zip(upper.iter()).zip(&upper[1..]) {
        *out = mix(*left, *right, across);
    }
}

/// The alphas that go with one block.
#[inline(always)]
fn widen<S: Simd>(simd: S, alphas: &[u8], block: usize) -> i32x16<S> {
    let mut lanes = [0; BLOCK];
    for (lane, &alpha) in lanes.iter_mut().zip(&alphas.as_chunks::<BLOCK>().0[block]) {
        *lane = alpha.into();
    }
    i32x16::load_array(simd, lanes)
}
