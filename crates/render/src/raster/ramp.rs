//! A gradient's colours: Flash's ramp of 257, which is read without interpolation.

use acetate_blend::Pixel;
use acetate_scene::{Color, ColorTransform, Stop};

use crate::block::EVEN;
use crate::cache::Cached;

#[derive(Clone)]
pub(crate) struct Ramp {
    /// The premultiplied colours at positions 0 to 256.
    pub colors: [Pixel; 257],
    pub is_opaque: bool,
}

impl Ramp {
    /// Flash walks the stops in the order given and passes at most one for each entry, so stops
    /// with equal ratios each show for one entry.
    pub fn new(stops: &[Stop], linear_rgb: bool, transform: &ColorTransform) -> Self {
        let mut stops = stops.iter().map(|stop| {
            let color = transform.apply(stop.color);
            (usize::from(stop.ratio), if linear_rgb { map_rgb(color, to_linear) } else { color })
        });
        let mut right = stops.next().unwrap_or((0, transform.apply(Color::BLACK)));
        let mut left = (0, right.1);
        let mut entries = [[0; 4]; 257];
        let mut position = 0;
        while position < entries.len() {
            let end = right.0.max(position) + 1;
            mix(left, right, position, &mut entries[position..end]);
            position = end;
            left = right;
            right = stops.next().unwrap_or((256, left.1));
        }
        if linear_rgb {
            entries = entries.map(|entry| map_rgb(entry.into(), from_linear).into());
        }
        for entry in &mut entries {
            *entry = premultiplied(*entry);
        }
        let common_bits = entries.iter().fold(u32::MAX, |bits, &entry| bits & u32::from_le_bytes(entry));
        Self { colors: entries, is_opaque: common_bits >> 24 == 0xFF }
    }
}

impl Default for Ramp {
    fn default() -> Self {
        Self { colors: [[0; 4]; 257], is_opaque: false }
    }
}

impl Cached for Ramp {
    fn bytes(&self) -> usize {
        0
    }
}

/// Fills `entries`, the first of which is at `position`. Straight colours are mixed, and the result is truncated.
fn mix((start, from): (usize, Color), (end, to): (usize, Color), position: usize, entries: &mut [[u8; 4]]) {
    if end <= start {
        return entries.fill(from.into());
    }
    let length = (end - start) as f32;
    let from = u32::from_le_bytes(from.into());
    let to = u32::from_le_bytes(to.into());
    let first = (position.min(end) - start) as i32;
    for (index, entry) in entries.iter_mut().enumerate() {
        let along = (first + index as i32) as f32;
        let channel = |shift: u32| {
            let sum = (from >> shift & 0xFF) as f32 * (length - along) + (to >> shift & 0xFF) as f32 * along;
            truncate((sum + 0.5) * (1.0 / length)) << shift
        };
        *entry = (channel(0) | channel(8) | channel(16) | channel(24)).to_le_bytes();
    }
}

/// The whole part of a number below 256 that is not itself whole. Unlike a cast, this needs no range check.
#[inline(always)]
fn truncate(value: f32) -> u32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (value - 0.5 + NO_FRACTION).to_bits() & 0xFF
}

/// [`Color::premultiplied`], two channels at a time, in a form that the compiler makes vectors of.
#[inline(always)]
fn premultiplied(straight: [u8; 4]) -> Pixel {
    let word = u32::from_le_bytes(straight);
    let pair = |channels: u32| {
        let biased = (channels & EVEN) * (word >> 24) + 0x0080_0080;
        (biased + (biased >> 8 & EVEN)) >> 8 & EVEN
    };
    (pair(word) | pair(word >> 8 | 0x00FF_0000) << 8).to_le_bytes()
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
