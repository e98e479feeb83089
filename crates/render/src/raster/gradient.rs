//! Gradients: Flash's ramp of 257 colours, read without interpolation.

use acetate_blend::Pixel;
use acetate_scene::{Color, ColorTransform, GradientKind, Spread, Stop};
use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::shader::Stretch;
use crate::block::{BLOCK, Block};
use crate::cache::Cached;
use crate::gather::{WINDOW, gather_near};
use crate::plan::GradientInk;

/// Keeps a position that is whole in exact arithmetic from being truncated to the entry before.
const NUDGE: f32 = 1.0 / 4096.0;

/// The premultiplied colours at positions 0 to 256.
#[derive(Clone)]
pub(crate) struct Ramp(pub [Pixel; 257]);

impl Ramp {
    /// Flash walks the stops in the order given and passes at most one for each entry, so stops
    /// with equal ratios each show for one entry.
    pub fn new(stops: &[Stop], linear_rgb: bool, transform: &ColorTransform) -> Self {
        let mut stops = stops.iter().map(|stop| {
            let color = transform.apply(stop.color);
            (i32::from(stop.ratio), if linear_rgb { map_rgb(color, to_linear) } else { color })
        });
        let mut right = stops.next().unwrap_or((0, transform.apply(Color::BLACK)));
        let mut left = (0, right.1);
        Self(std::array::from_fn(|position| {
            let position = position as i32;
            if position > right.0 {
                left = right;
                right = stops.next().unwrap_or((256, left.1));
            }
            let color = if right.0 <= left.0 { left.1 } else { mix(left, right, position) };
            if linear_rgb { map_rgb(color, from_linear) } else { color }.premultiplied()
        }))
    }

    /// Fills the stretches' blocks of `out`, with each pixel taken at its top-left corner.
    #[inline(always)]
    pub(super) fn shade<S: Simd>(&self, simd: S, ink: &GradientInk, stretches: &[Stretch], out: &mut [Block]) {
        // First all the indices and then the colours: two short loops overlap better than one long one.
        for stretch in stretches {
            find_indices(simd, ink, stretch, &mut out[stretch.blocks.clone()]);
        }
        for stretch in stretches {
            for block in &mut out[stretch.blocks.clone()] {
                // A radial gradient may dip a little below both ends of a block.
                let start = (block.0[0].min(block.0[BLOCK - 1]).saturating_sub(3) as usize).min(self.0.len() - WINDOW);
                block.store(gather_near(&self.0, start, block.load(simd).bitcast::<i32x16<S>>()));
            }
        }
    }
}

/// Fills `out` with each pixel's entry in the ramp.
#[inline(always)]
fn find_indices<S: Simd>(simd: S, ink: &GradientInk, stretch: &Stretch, out: &mut [Block]) {
    let [u, v] = stretch.coordinates(&ink.inverse, 0.0, 256.0);
    let kind = ink.gradient.kind;
    let spread = ink.gradient.spread;
    let focus = if let GradientKind::Focal(focus) = kind { f32::min(focus, 0.98).max(-0.98) } else { 0.0 };
    let squeeze = 1.0 - focus * focus;
    stretch.for_each_block(
        simd,
        out,
        #[inline(always)]
        |block, columns| {
            let (u, v) = (u.at(columns), v.at(columns));
            let position = match kind {
                GradientKind::Linear => u * 0.5 + 128.0,
                GradientKind::Radial => (u * u + v * v).sqrt(),
                GradientKind::Focal(_) => {
                    let along = u - focus * 256.0;
                    (along * focus + (along * along + v * v * squeeze).sqrt()) * (1.0 / squeeze)
                }
            } + NUDGE;
            let index: i32x16<S> = match spread {
                Spread::Pad => position.max(0.0).min(256.0).to_int(),
                _ => position.max(-1e9).min(1e9).floor().to_int(),
            };
            block.store::<S>(
                match spread {
                    Spread::Pad => index,
                    Spread::Repeat => index & 255,
                    Spread::Reflect => (index & 511).min(!index & 511),
                }
                .bitcast(),
            );
        },
    );
}

impl Default for Ramp {
    fn default() -> Self {
        Self([[0; 4]; 257])
    }
}

impl Cached for Ramp {
    fn bytes(&self) -> usize {
        0
    }
}

/// Straight colours are mixed, and the result is truncated.
fn mix((start, from): (i32, Color), (end, to): (i32, Color), position: i32) -> Color {
    let (from, to): ([u8; 4], [u8; 4]) = (from.into(), to.into());
    let position = position.min(end);
    let channel =
        |i: usize| (i32::from(from[i]) * (end - position) + i32::from(to[i]) * (position - start)) / (end - start);
    Color::from(std::array::from_fn(|i| channel(i) as u8))
}

/// Flash keeps only eight bits of linear light and truncates both ways, so dark ramps band.
fn map_rgb(color: Color, curve: fn(f64) -> f64) -> Color {
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| (curve(f64::from(channel) / 255.0) * 255.0) as u8);
    Color::rgba(r, g, b, color.a)
}

fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

fn from_linear(value: f64) -> f64 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * libm::pow(value, 1.0 / 2.4) - 0.055 }
}
