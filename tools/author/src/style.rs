//! Colours, fills, lines and filters.

use swf::{Color, FillStyle, Filter, Fixed8, Fixed16, Gradient, GradientRecord, LineStyle};

use crate::{matrix, twips};

/// Half the side of the gradient square, in pixels.
const GRADIENT_RADIUS: f64 = 819.2;

/// An opaque colour from `0xRRGGBB`.
pub fn rgb(color: u32) -> Color {
    Color::from_rgb(color, 255)
}

/// A colour from `0xRRGGBB` and an alpha between 0 and 1.
pub fn rgba(color: u32, alpha: f64) -> Color {
    Color::from_rgb(color, (alpha * 255.0).round() as u8)
}

/// An opaque fill.
pub fn solid(color: u32) -> FillStyle {
    FillStyle::Color(rgb(color))
}

/// A fill with an alpha between 0 and 1.
pub fn translucent(color: u32, alpha: f64) -> FillStyle {
    FillStyle::Color(rgba(color, alpha))
}

/// A gradient from one point to another. Stop positions run from 0 to 1.
pub fn linear(from: (f64, f64), to: (f64, f64), stops: &[(f64, Color)]) -> FillStyle {
    let (x, y) = ((to.0 - from.0) / 2.0, (to.1 - from.1) / 2.0);
    let (a, b) = (x / GRADIENT_RADIUS, y / GRADIENT_RADIUS);
    FillStyle::LinearGradient(gradient([a, b, -b, a, from.0 + x, from.1 + y], stops))
}

/// A gradient outwards from a centre. Stop positions run from 0 to 1.
pub fn radial(centre: (f64, f64), radius: f64, stops: &[(f64, Color)]) -> FillStyle {
    let scale = radius / GRADIENT_RADIUS;
    FillStyle::RadialGradient(gradient([scale, 0.0, 0.0, scale, centre.0, centre.1], stops))
}

fn gradient(placement: [f64; 6], stops: &[(f64, Color)]) -> Gradient {
    let record = |&(position, color): &(f64, Color)| GradientRecord { ratio: (position * 255.0).round() as u8, color };
    Gradient {
        matrix: matrix(placement),
        spread: swf::GradientSpread::Pad,
        interpolation: swf::GradientInterpolation::Rgb,
        records: stops.iter().map(record).collect(),
    }
}

/// A line with round caps and joins.
pub fn line(width: f64, color: Color) -> LineStyle {
    LineStyle::new().with_width(twips(width)).with_color(color)
}

/// A blur filter.
pub fn blur(width: f64, height: f64, passes: u8) -> Filter {
    Filter::BlurFilter(Box::new(swf::BlurFilter {
        blur_x: Fixed16::from_f64(width),
        blur_y: Fixed16::from_f64(height),
        flags: swf::BlurFilterFlags::from_passes(passes),
    }))
}

/// An outer glow.
pub fn glow(color: Color, width: f64, strength: f64, passes: u8) -> Filter {
    Filter::GlowFilter(Box::new(swf::GlowFilter {
        color,
        blur_x: Fixed16::from_f64(width),
        blur_y: Fixed16::from_f64(width),
        strength: Fixed8::from_f64(strength),
        flags: swf::GlowFilterFlags::from_passes(passes) | swf::GlowFilterFlags::COMPOSITE_SOURCE,
    }))
}

/// A drop shadow that falls straight down.
pub fn shadow(color: Color, width: f64, distance: f64, passes: u8) -> Filter {
    Filter::DropShadowFilter(Box::new(swf::DropShadowFilter {
        color,
        blur_x: Fixed16::from_f64(width),
        blur_y: Fixed16::from_f64(width),
        angle: Fixed16::from_f64(std::f64::consts::FRAC_PI_2),
        distance: Fixed16::from_f64(distance),
        strength: Fixed8::ONE,
        flags: swf::DropShadowFilterFlags::from_passes(passes) | swf::DropShadowFilterFlags::COMPOSITE_SOURCE,
    }))
}
