//! Gradients: Flash's ramp of 257 colours, read without interpolation.

use acetate_blend::Pixel;
use acetate_scene::{Color, ColorTransform, GradientKind, Point, Spread, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use crate::block::{gather, lane_numbers};
use crate::cache::Cached;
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

    /// The sixteen pixels from column `x` of row `y`, each taken at its top-left corner.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, ink: &GradientInk, x: i32, y: i32) -> u32x16<S> {
        let (first, lanes) = (ink.inverse.apply(Point::new(x.into(), y.into())), lane_numbers(simd));
        let u = lanes * (ink.inverse.a * 256.0) as f32 + (first.x * 256.0) as f32;
        let v = lanes * (ink.inverse.b * 256.0) as f32 + (first.y * 256.0) as f32;
        let position: f32x16<S> = match ink.gradient.kind {
            GradientKind::Linear => u * 0.5 + 128.0,
            GradientKind::Radial => (u * u + v * v).sqrt(),
            GradientKind::Focal(focus) => {
                let focus = focus.clamp(-0.98, 0.98);
                let (along, squeeze) = (u - focus * 256.0, 1.0 - focus * focus);
                (along * focus + (along * along + v * v * squeeze).sqrt()) * (1.0 / squeeze)
            }
        };
        let index: i32x16<S> = (position + NUDGE).floor().to_int_precise();
        let index = match ink.gradient.spread {
            Spread::Pad => index.max(0).min(256),
            Spread::Repeat => index & 255,
            Spread::Reflect => (index & 511).min(!index & 511),
        };
        gather(&self.0, index)
    }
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
