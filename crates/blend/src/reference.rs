//! The equations in floating point, written as their tables are. Channels run from 0 to 1.

use crate::{BlendMode, Equations, FlashMode, LayeredMode};

/// Blends two premultiplied pixels in any mode, as a node in a display list does.
pub fn blend(mode: BlendMode, equations: Equations, source: [f32; 4], destination: [f32; 4]) -> [f32; 4] {
    match mode {
        BlendMode::Flash(mode) => flash(mode, equations, source, destination),
        BlendMode::Layered(LayeredMode::None) => source,
        BlendMode::Layered(mode) => {
            let [r, g, b, a] = source;
            let straight = if a > 0.0 { [r / a, g / a, b / a, a] } else { [0.0; 4] };
            let result = layered(mode, straight, destination);
            result.map(|channel| channel.min(result[3]).max(0.0))
        }
    }
}

/// Sean Barrett's Iggy equations, with Flash's alpha and erase. Both pixels are premultiplied.
fn flash(mode: FlashMode, equations: Equations, source: [f32; 4], destination: [f32; 4]) -> [f32; 4] {
    use FlashMode::*;
    let (sa, da) = (source[3], destination[3]);
    let color = |sc: f32, dc: f32| {
        let screened_twice = sa * da - 2.0 * (da - dc) * (sa - sc);
        let published = match mode {
            Normal | Layer => sc + (1.0 - sa) * dc,
            Multiply => sc * dc,
            Screen => sa * da - (da - dc) * (sa - sc),
            Lighten => (sa * dc).max(sc * da),
            Darken => (sa * dc).min(sc * da),
            Add => (dc + sc).min(1.0),
            Subtract => (dc - sc).max(0.0),
            Difference => (sa * dc - sc * da).abs(),
            Invert => sa * (da - dc),
            Overlay if dc < da / 2.0 => 2.0 * sc * dc,
            HardLight if sc < sa / 2.0 => 2.0 * sc * dc,
            Overlay | HardLight => screened_twice,
            Alpha => dc * sa,
            Erase => dc * (1.0 - sa),
        };
        let uncovered = match (equations, mode) {
            (Equations::Published, _) | (_, Normal | Layer | Add | Subtract | Alpha | Erase) => 0.0,
            (_, Invert) => sa * (1.0 - da) + dc * (1.0 - sa),
            _ => sc * (1.0 - da) + dc * (1.0 - sa),
        };
        published + uncovered
    };
    let alpha = match mode {
        Add | Subtract => (sa + da).min(1.0),
        Alpha => da * sa,
        Erase => da * (1.0 - sa),
        _ => sa + da - sa * da,
    };
    [color(source[0], destination[0]), color(source[1], destination[1]), color(source[2], destination[2]), alpha]
}

/// One step of a layeredTexture stack: a layer with straight colour on the result of the layers
/// beneath it. Nothing is clamped.
#[inline(always)]
pub fn layered(mode: LayeredMode, layer: [f32; 4], beneath: [f32; 4]) -> [f32; 4] {
    use LayeredMode::*;
    let (fa, ba) = (layer[3], beneath[3]);
    let color = |fc: f32, bc: f32| match mode {
        None => fc,
        Over => fc * fa + bc * (1.0 - fa),
        In => bc * fa,
        Out => bc * (1.0 - fa),
        Add => bc + fc * fa,
        Subtract => bc - fc * fa,
        Multiply => bc * (fc * fa + 1.0 - fa),
        // Autodesk does apply `fa` twice in these three.
        Difference => (fc * fa - bc).abs() * fa + bc * (1.0 - fa),
        Lighten => (fc * fa).max(bc) * fa + bc * (1.0 - fa),
        Darken => (fc * fa).min(bc) * fa + bc * (1.0 - fa),
        Saturate => bc * (1.0 + fc * fa),
        Desaturate => bc * (1.0 - fc * fa),
        Illuminate => bc * (2.0 * fc * fa + 1.0 - fa),
    };
    let alpha = match mode {
        None => fa,
        Over => 1.0 - (1.0 - ba) * (1.0 - fa),
        In => ba * fa,
        Out => ba * (1.0 - fa),
        _ => ba,
    };
    [color(layer[0], beneath[0]), color(layer[1], beneath[1]), color(layer[2], beneath[2]), alpha]
}
