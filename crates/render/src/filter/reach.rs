//! How far filters reach, and what they cost.

use acetate_scene::{Blur, Effect, EffectColors, Filter, Placement};

use super::box_line::BoxKernel;
use crate::PixelRect;

/// The longest shift, in pixels. Anything farther is out of every buffer.
const LONGEST_SHIFT: f64 = 65_536.0;

/// What `filters` make of content with these bounds.
pub(crate) fn bounds(filters: &[Filter], content: PixelRect, zoom: f64) -> PixelRect {
    filters.iter().fold(content, |bounds, filter| grown(filter, bounds, zoom))
}

/// All that decides the filtered pixels of `visible`.
pub(crate) fn source_area(filters: &[Filter], visible: PixelRect, zoom: f64) -> PixelRect {
    filters.iter().fold(visible.inflated(0, 0), |area, filter| match filter {
        Filter::Blur(blur) => blurred(blur, area, zoom),
        Filter::Effect(effect) => {
            let (x, y) = shift(effect, zoom);
            blurred(&effect.blur, area, zoom).inflated(x.abs().ceil() as i32, y.abs().ceil() as i32)
        }
        Filter::ColorMatrix(_) => area,
        // A shift may wrap around to the far side.
        Filter::DisplacementMap(_) if !area.is_empty() => PixelRect::EVERYTHING,
        Filter::DisplacementMap(_) => area,
        Filter::Convolution(filter) => area.inflated(i32::from(filter.columns / 2), i32::from(filter.rows / 2)),
    })
}

/// The passes that `filters` make over each pixel.
pub(crate) fn work(filters: &[Filter]) -> u64 {
    let passes = |filter: &Filter| match filter {
        Filter::Blur(blur) | Filter::Effect(Effect { blur, .. }) => 2 * u64::from(blur.passes.min(15)) + 2,
        Filter::ColorMatrix(_) => 2,
        Filter::DisplacementMap(_) => 32,
        Filter::Convolution(filter) => 2 * u64::from(filter.columns) * u64::from(filter.rows) + 2,
    };
    filters.iter().map(passes).sum()
}

pub(super) fn grown(filter: &Filter, bounds: PixelRect, zoom: f64) -> PixelRect {
    match filter {
        Filter::Blur(blur) => blurred(blur, bounds, zoom),
        Filter::Effect(effect) => {
            let silhouette = blurred(&effect.blur, bounds, zoom);
            let (x, y) = shift(effect, zoom);
            let moved = |x: f64, y: f64| {
                silhouette
                    .shifted(x.floor() as i32, y.floor() as i32)
                    .union(silhouette.shifted(x.ceil() as i32, y.ceil() as i32))
            };
            match (effect.placement, &effect.colors) {
                (Placement::Inner, _) => silhouette,
                (_, EffectColors::Bevel { .. } | EffectColors::GradientBevel(_)) => moved(x, y).union(moved(-x, -y)),
                _ => silhouette.union(moved(x, y)),
            }
        }
        Filter::ColorMatrix(_) | Filter::Convolution(_) | Filter::DisplacementMap(_) => bounds,
    }
}

/// How far an effect moves the silhouette, in 256ths of a pixel at the finest.
pub(super) fn shift(effect: &Effect, zoom: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(effect.angle.into());
    let along = |share: f64| {
        let pixels = (f64::from(effect.distance) * zoom * share).clamp(-LONGEST_SHIFT, LONGEST_SHIFT);
        f64::from((pixels * 256.0).round() as i32) / 256.0
    };
    (along(cos), along(sin))
}

fn blurred(blur: &Blur, bounds: PixelRect, zoom: f64) -> PixelRect {
    let reach = |width: f32| BoxKernel::new(width, blur.passes, zoom).map_or(0, |kernel| kernel.reach() as i32);
    bounds.inflated(reach(blur.x), reach(blur.y))
}
