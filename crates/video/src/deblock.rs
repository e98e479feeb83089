//! Softens the edges of blocks in a finished picture, with the filter of H.263's Annex J.

use crate::Plane;

/// Table J.2: the filter's strength for each quantiser.
const STRENGTHS: [u8; 32] =
    [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12];

/// Whether a picture is filtered before it is shown. Later frames never see the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Deblocking {
    /// As each frame of H.263 asks.
    #[default]
    AsEncoded,
    /// Never.
    Off,
    /// H.263, and not VP6.
    Sorenson,
    /// H.263 and VP6.
    On2,
}

impl Deblocking {
    /// From the number in a DefineVideoStream tag, or in `Video.deblocking`.
    pub fn from_level(level: i32) -> Self {
        match level {
            ..=0 => Self::AsEncoded,
            1 => Self::Off,
            2 => Self::Sorenson,
            3.. => Self::On2,
        }
    }
}

/// `quantiser` is on H.263's scale.
pub(crate) fn deblock(plane: &mut Plane, quantiser: u8) {
    let strength = STRENGTHS[usize::from(quantiser.min(31))].into();
    let width = plane.width;
    for y in (8..plane.height).step_by(8) {
        let (above, below) = plane.samples[(y - 2) * width..][..4 * width].split_at_mut(2 * width);
        let (a, b) = above.split_at_mut(width);
        let (c, d) = below.split_at_mut(width);
        for ((a, b), (c, d)) in a.iter_mut().zip(b).zip(c.iter_mut().zip(d)) {
            [*a, *b, *c, *d] = soften([*a, *b, *c, *d], strength);
        }
    }
    for row in plane.samples.chunks_exact_mut(width) {
        for [a, b, c, d, ..] in row[6..].as_chunks_mut::<8>().0 {
            [*a, *b, *c, *d] = soften([*a, *b, *c, *d], strength);
        }
    }
}

/// Filters two samples on each side of an edge.
#[inline]
fn soften(samples: [u8; 4], strength: i16) -> [u8; 4] {
    let [a, b, c, d] = samples.map(i16::from);
    let inner = ramp((a - 4 * b + 4 * c - d) / 8, strength);
    let reach = (inner / 2).abs();
    let outer = ((a - d) / 4).max(-reach).min(reach);
    [a - outer, b + inner, c - inner, d + outer].map(|sample| sample.clamp(0, 255) as u8)
}

/// Follows `step` up to `limit`, and falls to nothing at twice that: a large step is a true edge.
#[inline]
pub(crate) fn ramp(step: i16, limit: i16) -> i16 {
    let size = step.abs().min(2 * limit - step.abs()).max(0);
    if step < 0 { -size } else { size }
}
