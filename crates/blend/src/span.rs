//! The equations applied to one pixel, to a vector of sixteen, and to spans.

use std::num::Wrapping;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use crate::integer::{self, Operands};
use crate::{BlendMode, Channels, Equations, FlashMode, LayeredMode, Pixel, reference};

const _: () = assert!(cfg!(target_endian = "little"), "vectors take a pixel's alpha from the top of a u32");

/// Blends one premultiplied pixel onto another, without SIMD.
pub fn blend_pixel(mode: BlendMode, equations: Equations, source: Pixel, destination: Pixel) -> Pixel {
    let (source, destination) = (source.map(|v| Wrapping(u16::from(v))), destination.map(|v| Wrapping(u16::from(v))));
    let [(r, a), (g, _), (b, _)] = [0, 1, 2].map(|i| {
        integer::blend(
            mode,
            equations,
            Operands { sc: source[i], sa: source[3], dc: destination[i], da: destination[3] },
        )
    });
    [r, g, b, a].map(|channel| channel.0 as u8)
}

/// [`blend_pixel`] on sixteen pairs at once.
#[inline(always)]
pub fn blend_vector<S: Simd>(
    mode: BlendMode,
    equations: Equations,
    source: u32x16<S>,
    destination: u32x16<S>,
) -> u32x16<S> {
    if mode == BlendMode::Flash(FlashMode::Add) {
        // The commonest mode after normal needs no wider lanes than bytes.
        let sums = source.to_bytes().saturating_add(destination.to_bytes());
        let alphas = Channels::alpha_of(sums.bitcast()).pack();
        return sums.min(alphas.to_bytes()).bitcast();
    }
    let (sc, sa) = (Channels::of(source), Channels::alpha_of(source));
    let (dc, da) = (Channels::of(destination), Channels::alpha_of(destination));
    let (color, alpha) = integer::blend(mode, equations, Operands { sc, sa, dc, da });
    (color.pack() & 0x00FF_FFFF) | (alpha.odd.bitcast::<u32x16<S>>() << 24)
}

/// Calls `work` with `mode`. Inlined, that makes a copy of its loop for each of Flash's modes, in
/// which [`blend_vector`] no longer has to choose.
#[inline(always)]
pub fn specialize(mode: BlendMode, mut work: impl FnMut(BlendMode)) {
    if cfg!(unoptimised) {
        return work(mode);
    }
    macro_rules! copies {
        ($($mode:ident)*) => {
            match mode {
                $(BlendMode::Flash(FlashMode::$mode) => work(BlendMode::Flash(FlashMode::$mode)),)*
                BlendMode::Flash(FlashMode::Normal | FlashMode::Layer) => work(BlendMode::NORMAL),
                BlendMode::Layered(mode) => work(BlendMode::Layered(mode)),
            }
        };
    }
    copies!(Multiply Screen Lighten Darken Difference Add Subtract Invert Alpha Erase Overlay HardLight)
}

/// Flash's normal mode on sixteen pairs of valid pixels.
#[inline(always)]
pub fn over_vector<S: Simd>(source: u32x16<S>, destination: u32x16<S>) -> u32x16<S> {
    integer::over(Channels::of(source), Channels::alpha_of(source), Channels::of(destination)).pack()
}

/// Blends each pixel of `source` onto the same pixel of `destination`, as far as both reach.
pub fn blend_span(level: Level, mode: BlendMode, equations: Equations, source: &[Pixel], destination: &mut [Pixel]) {
    let length = source.len().min(destination.len());
    let (source, source_tail) = source[..length].as_chunks::<16>();
    let (destination, destination_tail) = destination[..length].as_chunks_mut::<16>();
    dispatch!(level, simd => specialize(mode, #[inline(always)] |mode| blend_vectors(simd, mode, equations, source, destination)));
    for (source, destination) in source_tail.iter().zip(destination_tail) {
        *destination = blend_pixel(mode, equations, *source, *destination);
    }
}

#[inline(always)]
fn blend_vectors<S: Simd>(
    simd: S,
    mode: BlendMode,
    equations: Equations,
    source: &[[Pixel; 16]],
    destination: &mut [[Pixel; 16]],
) {
    for (source, destination) in source.iter().zip(destination) {
        let above = u8x64::from_slice(simd, source.as_flattened()).bitcast();
        let beneath = u8x64::from_slice(simd, destination.as_flattened()).bitcast();
        blend_vector(mode, equations, above, beneath).to_bytes().store_slice(destination.as_flattened_mut());
    }
}

/// Puts a span of a layer, in straight colour, on a layeredTexture stack. Nothing is clamped.
pub fn stack_span(level: Level, mode: LayeredMode, layer: &[[f32; 4]], stack: &mut [[f32; 4]]) {
    dispatch!(level, _ => {
        for (layer, beneath) in layer.iter().zip(stack) {
            *beneath = reference::layered(mode, *layer, *beneath);
        }
    });
}

/// Every SIMD level that this processor has, weakest first.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let between = [None];
    let mut levels: Vec<Level> = [Level::baseline()].into_iter().chain(between.into_iter().flatten()).collect();
    levels.push(best);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
