//! Blending into an overlay: a picture that will be laid over another, which is not known yet.
//!
//! The compositor works out `overlay + beneath × (1 − alpha)`. So colour is light that is given off,
//! alpha is how much light is held back, and colour may be greater than alpha.

use crate::{BlendMode, Equations, FlashMode, Pixel, blend_pixel};

/// Blends `source` so that, once composited, it seems to have acted on the picture beneath as well.
///
/// Add is exact. One alpha has to serve three channels, so multiply and screen are exact for greys.
/// Darken and lighten do to the picture beneath what those two do. Other modes cannot reach it.
pub fn blend_into_overlay(mode: BlendMode, equations: Equations, source: Pixel, overlay: Pixel) -> Pixel {
    let [r, g, b, source_alpha] = source;
    let light = [r, g, b];
    let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
    // What is there is dimmed by `passed`, and `added` is given off on top.
    let filtered = |passed: [u8; 3], added: [u8; 3]| {
        let [r, g, b] = [0, 1, 2].map(|i| times(overlay[i], passed[i]).saturating_add(added[i]));
        [r, g, b, !times(!overlay[3], luma(passed))]
    };
    match mode {
        BlendMode::Flash(FlashMode::Add) => filtered([255; 3], light),
        BlendMode::Flash(FlashMode::Screen | FlashMode::Lighten) => filtered(light.map(|channel| !channel), light),
        BlendMode::Flash(FlashMode::Multiply | FlashMode::Darken) => {
            filtered(light.map(|channel| channel.saturating_add(!source_alpha)), [0; 3])
        }
        _ => {
            // The equations count on no channel exceeding alpha.
            let solid = overlay.map(|channel| channel.min(overlay[3]));
            let blended = blend_pixel(mode, equations, source, solid);
            std::array::from_fn(|i| blended[i].saturating_add(times(overlay[i] - solid[i], !source_alpha)))
        }
    }
}

/// By the weights of BT.601, in 256ths.
fn luma([r, g, b]: [u8; 3]) -> u8 {
    ((77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) >> 8) as u8
}
