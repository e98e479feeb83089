//! The equations on bytes. This is the specification of every picture.
//!
//! A product of two channels is in units of 255² and fits 16 bits. Sums may wrap on the way, but
//! for valid pixels they end in range, so each result is rounded only once.

use crate::lanes::Lanes;
use crate::{BlendMode, Equations, FlashMode, LayeredMode};

/// A colour channel of the source and of the destination, with their alphas.
#[derive(Clone, Copy)]
pub(crate) struct Operands<L> {
    pub sc: L,
    pub sa: L,
    pub dc: L,
    pub da: L,
}

/// The colour channel and the alpha of the result. Colour never exceeds alpha.
#[inline(always)]
pub(crate) fn blend<L: Lanes>(mode: BlendMode, equations: Equations, operands: Operands<L>) -> (L, L) {
    let (color, alpha) = match mode {
        BlendMode::Flash(mode) => flash(mode, equations, operands),
        BlendMode::Layered(mode) => layered(mode, operands),
    };
    (color.least(alpha), alpha)
}

/// Source over destination as Flash Player computes it, dividing by 256.
#[inline(always)]
pub(crate) fn over<L: Lanes>(source: L, sa: L, destination: L) -> L {
    source + (destination * (sa.splat(256) - sa)).div_256()
}

#[inline(always)]
fn flash<L: Lanes>(mode: FlashMode, equations: Equations, Operands { sc, sa, dc, da }: Operands<L>) -> (L, L) {
    use FlashMode::*;
    let full = sa.splat(255);
    let union = sa + da - (sa * da).div_255_down();
    let covered = match (mode, equations) {
        (Normal | Layer, _) => return (over(sc, sa, dc), over(sa, sa, da)),
        (Add, _) => return ((dc + sc).least(full), (sa + da).least(full)),
        (Subtract, _) => return (dc.greatest(sc) - sc, (sa + da).least(full)),
        (Alpha, _) => return ((dc * sa).div_255_down(), (da * sa).div_255_down()),
        (Erase, _) => return ((dc * sa.complement()).div_255_down(), (da * sa.complement()).div_255_down()),
        // With the uncovered terms these three reduce to a sum less a product. Flash truncates that
        // product, and these are its very bytes. Invert over nothing is white, hence `sa` for `sc`.
        (Screen, Equations::Flash) => return (sc + dc - (sc * dc).div_255_down(), union),
        (Difference, Equations::Flash) => return (sc + dc - twice((sa * dc).least(sc * da).div_255_down()), union),
        (Invert, Equations::Flash) => return (sa + dc - twice((sa * dc).div_255_down()), union),
        (Multiply, _) => sc * dc,
        (Screen, _) => sa * da - (da - dc) * (sa - sc),
        (Lighten, _) => (sa * dc).greatest(sc * da),
        (Darken, _) => (sa * dc).least(sc * da),
        (Difference, _) => distance(sa * dc, sc * da),
        (Invert, _) => sa * (da - dc),
        (Overlay, _) => hard_light(dc, da, sc, sa),
        (HardLight, _) => hard_light(sc, sa, dc, da),
    };
    let color = match equations {
        Equations::Flash => covered + sc * da.complement() + dc * sa.complement(),
        Equations::Published => covered,
    };
    (color.div_255_down(), union)
}

/// A layeredTexture mode on a node, whose premultiplied colour `sc` is the table's `fc·fa`.
#[inline(always)]
fn layered<L: Lanes>(mode: LayeredMode, Operands { sc, sa, dc, da }: Operands<L>) -> (L, L) {
    use LayeredMode::*;
    let kept = dc * sa.complement();
    let color = match mode {
        None => return (sc, sa),
        Over => return (sc + kept.div_255(), sa + (da * sa.complement()).div_255()),
        In => return scaled(dc, da, sa),
        Out => return scaled(dc, da, sa.complement()),
        Add => dc + sc,
        Subtract => dc.greatest(sc) - sc,
        Multiply => (dc * sc + kept).div_255(),
        Difference => (distance(sc, dc) * sa + kept).div_255(),
        Lighten => (sc.greatest(dc) * sa + kept).div_255(),
        Darken => (sc.least(dc) * sa + kept).div_255(),
        Saturate => dc + (dc * sc).div_255(),
        Desaturate => (dc * sc.complement()).div_255(),
        // Twice the product would not fit 16 bits.
        Illuminate => (dc * sc + kept).div_255() + (dc * sc).div_255(),
    };
    (color, da)
}

/// Multiplies where the light is dark, and screens where it is bright.
#[inline(always)]
fn hard_light<L: Lanes>(light: L, light_alpha: L, base: L, base_alpha: L) -> L {
    let screened = light_alpha * base_alpha - twice((base_alpha - base) * (light_alpha - light));
    twice(light).if_below(light_alpha, twice(light * base), screened)
}

#[inline(always)]
fn twice<L: Lanes>(value: L) -> L {
    value + value
}

#[inline(always)]
fn scaled<L: Lanes>(color: L, alpha: L, factor: L) -> (L, L) {
    ((color * factor).div_255(), (alpha * factor).div_255())
}

#[inline(always)]
fn distance<L: Lanes>(a: L, b: L) -> L {
    a.greatest(b) - a.least(b)
}
