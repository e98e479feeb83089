//! The swf crate's values as the scene's.

use std::sync::Arc;

use acetate_scene::{
    BlendMode, Blur, Cap, Color, ColorTransform, Convolution, Effect, EffectColors, Filter, FlashMode, Join, Matrix,
    Placement, Rect, Stop, Stroke, StrokeScaling,
};
use swf::{Fixed8, Fixed16, Twips};

pub(crate) const TWIPS_PER_PIXEL: f64 = 20.0;

pub(crate) fn rect(rect: &swf::Rectangle<Twips>) -> Rect {
    Rect::new(rect.x_min.to_pixels(), rect.y_min.to_pixels(), rect.x_max.to_pixels(), rect.y_max.to_pixels())
}

pub(crate) fn matrix(matrix: &swf::Matrix) -> Matrix {
    let [a, b, c, d] = [matrix.a, matrix.b, matrix.c, matrix.d].map(Fixed16::to_f64);
    Matrix::new(a, b, c, d, matrix.tx.to_pixels(), matrix.ty.to_pixels())
}

pub(crate) fn color(color: swf::Color) -> Color {
    Color::rgba(color.r, color.g, color.b, color.a)
}

pub(crate) fn color_transform(from: &swf::ColorTransform) -> ColorTransform {
    ColorTransform {
        multiply: [from.r_multiply, from.g_multiply, from.b_multiply, from.a_multiply].map(Fixed8::get),
        add: [from.r_add, from.g_add, from.b_add, from.a_add],
    }
}

pub(crate) fn blend_mode(mode: swf::BlendMode) -> BlendMode {
    FlashMode::ALL[(mode as usize).saturating_sub(1)].into()
}

pub(crate) fn stops(records: &[swf::GradientRecord]) -> Vec<Stop> {
    records.iter().map(|record| Stop { ratio: record.ratio, color: color(record.color) }).collect()
}

pub(crate) fn stroke(style: &swf::LineStyle) -> Stroke {
    let cap = |cap| match cap {
        swf::LineCapStyle::Round => Cap::Round,
        swf::LineCapStyle::None => Cap::Butt,
        swf::LineCapStyle::Square => Cap::Square,
    };
    Stroke {
        width: style.width().to_pixels() as f32,
        start_cap: cap(style.start_cap()),
        end_cap: cap(style.end_cap()),
        join: match style.join_style() {
            swf::LineJoinStyle::Round => Join::Round,
            swf::LineJoinStyle::Bevel => Join::Bevel,
            swf::LineJoinStyle::Miter(limit) => Join::Miter(f32::from(limit.get() as u16) / 256.0),
        },
        scaling: match (style.allow_scale_x(), style.allow_scale_y()) {
            (true, true) => StrokeScaling::Both,
            (true, false) => StrokeScaling::Horizontal,
            (false, true) => StrokeScaling::Vertical,
            (false, false) => StrokeScaling::None,
        },
        pixel_hinting: style.is_pixel_hinted(),
    }
}

pub(crate) fn filters(filters: &[swf::Filter]) -> Arc<[Filter]> {
    filters.iter().map(filter).collect()
}

fn filter(filter: &swf::Filter) -> Filter {
    const NO_SHIFT: [Fixed16; 2] = [Fixed16::ZERO; 2];
    let gradient = |f: &swf::GradientFilter, colors| {
        let blur = blur(f.blur_x, f.blur_y, f.num_passes());
        effect(colors, blur, [f.distance, f.angle], f.strength, f.flags.bits(), f.is_on_top())
    };
    match filter {
        swf::Filter::BlurFilter(f) => Filter::Blur(blur(f.blur_x, f.blur_y, f.num_passes())),
        swf::Filter::GlowFilter(f) => {
            let blur = blur(f.blur_x, f.blur_y, f.num_passes());
            effect(EffectColors::Glow(color(f.color)), blur, NO_SHIFT, f.strength, f.flags.bits(), false)
        }
        swf::Filter::DropShadowFilter(f) => {
            let blur = blur(f.blur_x, f.blur_y, f.num_passes());
            effect(EffectColors::Shadow(color(f.color)), blur, [f.distance, f.angle], f.strength, f.flags.bits(), false)
        }
        swf::Filter::BevelFilter(f) => {
            let colors = EffectColors::Bevel { highlight: color(f.highlight_color), shadow: color(f.shadow_color) };
            let blur = blur(f.blur_x, f.blur_y, f.num_passes());
            effect(colors, blur, [f.distance, f.angle], f.strength, f.flags.bits(), f.is_on_top())
        }
        swf::Filter::GradientGlowFilter(f) => gradient(f, EffectColors::GradientGlow(stops(&f.colors))),
        swf::Filter::GradientBevelFilter(f) => gradient(f, EffectColors::GradientBevel(stops(&f.colors))),
        swf::Filter::ColorMatrixFilter(f) => Filter::ColorMatrix(f.matrix),
        swf::Filter::ConvolutionFilter(f) => Filter::Convolution(Convolution {
            columns: f.num_matrix_cols,
            rows: f.num_matrix_rows,
            weights: f.matrix.clone(),
            divisor: f.divisor,
            bias: f.bias,
            preserve_alpha: f.is_preserve_alpha(),
            outside: (!f.is_clamped()).then(|| color(f.default_color)),
        }),
    }
}

fn blur(x: Fixed16, y: Fixed16, passes: u8) -> Blur {
    Blur { x: x.to_f32().clamp(0.0, 255.0), y: y.to_f32().clamp(0.0, 255.0), passes: passes.min(15) }
}

/// The five effects have the same top three bits in their flags.
fn effect(colors: EffectColors, blur: Blur, shift: [Fixed16; 2], strength: Fixed8, flags: u8, on_top: bool) -> Filter {
    use swf::GlowFilterFlags as Flags;
    let flags = Flags::from_bits_retain(flags);
    let [distance, angle] = shift.map(Fixed16::to_f32);
    Filter::Effect(Effect {
        colors,
        blur,
        distance,
        angle,
        // The field is unsigned: authors may go up to 255.
        strength: f32::from(strength.get() as u16) / 256.0,
        placement: match (on_top, flags.contains(Flags::INNER_GLOW)) {
            (true, _) => Placement::Full,
            (false, true) => Placement::Inner,
            (false, false) => Placement::Outer,
        },
        knockout: flags.contains(Flags::KNOCKOUT),
        hide_source: !flags.contains(Flags::COMPOSITE_SOURCE),
    })
}
