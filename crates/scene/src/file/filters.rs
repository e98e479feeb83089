//! Filters.

use super::Images;
use super::value::{Properties, color, list, number, quoted, single, stops};
use crate::{Beyond, Blur, Channel, Color, Convolution, DisplacementMap, Effect, EffectColors, Filter, Placement};

pub(super) fn properties(filter: &Filter, images: &mut Images) -> Properties {
    let mut table = Properties::default();
    table.add("type", quoted(filter.name()));
    match filter {
        Filter::Blur(blur) => add_blur(&mut table, blur),
        Filter::Effect(effect) => add_effect(&mut table, effect),
        Filter::ColorMatrix(matrix) => table.add("matrix", rows(matrix, 5)),
        Filter::Convolution(convolution) => add_convolution(&mut table, convolution),
        Filter::DisplacementMap(displacement) => add_displacement(&mut table, displacement, images),
    }
    table
}

fn rows(numbers: &[f32], columns: usize) -> String {
    list(numbers.chunks(columns.max(1)).map(|row| list(row.iter().copied().map(single))))
}

fn add_blur(table: &mut Properties, blur: &Blur) {
    let [width, height] = [blur.x, blur.y].map(|side| single(side.clamp(0.0, 255.0)));
    table.add("size", if width == height { width } else { list([width, height]) });
    table.add_if(blur.passes != 1, "passes", blur.passes.min(15));
}

fn add_effect(table: &mut Properties, effect: &Effect) {
    match &effect.colors {
        EffectColors::Glow(tint) | EffectColors::Shadow(tint) => table.add("color", color(*tint)),
        EffectColors::Bevel { highlight, shadow } => {
            table.add("highlight", color(*highlight));
            table.add("shadow", color(*shadow));
        }
        EffectColors::GradientGlow(ramp) | EffectColors::GradientBevel(ramp) => {
            table.add("stops", stops(ramp, Color::BLACK));
        }
    }
    add_blur(table, &effect.blur);
    let is_glow = matches!(effect.colors, EffectColors::Glow(_) | EffectColors::GradientGlow(_));
    table.add_if(!is_glow || effect.distance != 0.0, "distance", single(effect.distance));
    table.add_if(effect.distance != 0.0, "angle", number(degrees(effect.angle)));
    table.add_if(effect.strength != 1.0, "strength", single(effect.strength.clamp(0.0, 255.0)));
    let is_bevel = matches!(effect.colors, EffectColors::Bevel { .. } | EffectColors::GradientBevel(_));
    match effect.placement {
        Placement::Outer => table.add_if(is_bevel, "placement", quoted("outer")),
        Placement::Inner => table.add_if(!is_bevel, "placement", quoted("inner")),
        Placement::Full => table.add("placement", quoted("full")),
    }
    table.add_if(effect.knockout, "knockout", true);
    table.add_if(effect.hide_source, "hide-source", true);
}

/// A round number, if one gives the same radians back.
fn degrees(radians: f32) -> f64 {
    let exact = f64::from(radians).to_degrees();
    let round = (exact * 100.0).round() / 100.0;
    if round.to_radians() as f32 == radians { round } else { exact }
}

fn add_convolution(table: &mut Properties, filter: &Convolution) {
    let columns = usize::from(filter.columns);
    let mut weights = filter.weights.clone();
    weights.resize(columns * usize::from(filter.rows), 0.0);
    table.add("matrix", rows(&weights, columns));
    table.add_if(filter.divisor != 1.0, "divisor", single(filter.divisor));
    table.add_if(filter.bias != 0.0, "bias", single(filter.bias));
    table.add_if(!filter.preserve_alpha, "preserve-alpha", false);
    table.add_some("outside", filter.outside.map(color));
}

fn add_displacement(table: &mut Properties, filter: &DisplacementMap, images: &mut Images) {
    let channel = |channel| match channel {
        None => quoted("none"),
        Some(Channel::Red) => quoted("red"),
        Some(Channel::Green) => quoted("green"),
        Some(Channel::Blue) => quoted("blue"),
        Some(Channel::Alpha) => quoted("alpha"),
    };
    table.add("map", images.name(&filter.map));
    table.add_if(filter.corner != [0, 0], "at", list(filter.corner));
    table.add("channels", list(filter.channels.map(channel)));
    table.add("scale", list(filter.scale.map(single)));
    match filter.beyond {
        Beyond::Wrap => {}
        Beyond::Clamp => table.add("beyond", quoted("clamp")),
        Beyond::Ignore => table.add("beyond", quoted("ignore")),
        Beyond::Color(outside) => table.add("outside", color(outside)),
    }
}
