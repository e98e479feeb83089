//! Paints and pens from the values that describe them, which methods and graphics data list in the same order.

use std::sync::Arc;

use acetate_avm2::{Object, Result, Value, Vm};
use acetate_scene::{BitmapPaint, Color, Gradient, GradientKind, Join, Matrix, Paint, Stop, Stroke, twips};
use acetate_script::number::to_i32;

use super::Holdings;
use super::constants::{CAPS, GRADIENT_TYPES, INTERPOLATIONS, JOINTS, Joint, SCALE_MODES, SPREADS, meaning};
use crate::constants::one_of;
use crate::{bitmap, geom};

const MOST_STOPS: usize = 15;
const WIDEST_LINE: f64 = 255.0;
const LONGEST_MITER: f32 = 255.0;

/// Where a gradient without a matrix lies: 100 pixels to each side of the origin.
const DEFAULT_GRADIENT: Matrix = Matrix::scale(100.0, 100.0);

fn color(rgb: u32, alpha: f64) -> Color {
    Color { a: (alpha * 255.0) as u8, ..Color::from_rgb(rgb) }
}

fn number(value: Value) -> f64 {
    value.as_number().unwrap_or(f64::NAN)
}

pub fn solid(rgb: u32, alpha: f64) -> Paint {
    Paint::Solid(color(rgb, alpha))
}

/// Lists of unequal length make no gradient.
pub fn gradient(vm: &mut Vm, values: [Value; 8]) -> Result<Option<Paint>> {
    let [kind, colors, alphas, ratios, matrix, spread, interpolation, focus] = values;
    let kind = one_of(vm, kind.as_string(), "type", &GRADIENT_TYPES)?;
    vm.non_null(colors.as_object(), "colors")?;
    let colors = list(vm, colors)?.unwrap_or_default();
    let count = colors.len();
    let alphas = list(vm, alphas)?.unwrap_or_else(|| vec![1.0; count]);
    let even_ratios = || (0..count).map(|index| (255 * index / (count - 1).max(1)) as f64).collect();
    let ratios = list(vm, ratios)?.unwrap_or_else(even_ratios);
    if alphas.len() != count || ratios.len() != count {
        return Ok(None);
    }
    let stop = |i: usize| Stop { ratio: ratios[i] as u8, color: color(to_i32(colors[i]) as u32, alphas[i]) };
    let focus = number(focus).clamp(-1.0, 1.0) as f32;
    Ok(Some(Paint::Gradient(Arc::new(Gradient {
        kind: if kind == GradientKind::Radial && focus.abs() > 0.0 { GradientKind::Focal(focus) } else { kind },
        matrix: matrix.as_object().map_or(DEFAULT_GRADIENT, |it| geom::placement_of(vm, it) * Gradient::SWF_SQUARE),
        stops: (0..count.min(MOST_STOPS)).map(stop).collect(),
        spread: meaning(vm, spread, &SPREADS).unwrap_or_default(),
        linear_rgb: meaning(vm, interpolation, &INTERPOLATIONS).unwrap_or_default(),
    }))))
}

fn list(vm: &mut Vm, array: Value) -> Result<Option<Vec<f64>>> {
    if array.is_nullish() {
        return Ok(None);
    }
    vm.elements(array)?.into_iter().map(|element| vm.to_number(element)).collect::<Result<_>>().map(Some)
}

pub fn bitmap(vm: &mut Vm, graphics: Object, [data, matrix, repeat, smooth]: [Value; 4]) -> Result<Paint> {
    let data = vm.non_null(data.as_object(), "bitmap")?;
    let bitmap = bitmap::pixels(vm, data)?.bitmap().clone();
    vm.state_mut::<Holdings>(graphics).bitmaps.insert(data);
    Ok(Paint::Bitmap(Arc::new(BitmapPaint {
        bitmap,
        matrix: matrix.as_object().map_or(Matrix::IDENTITY, |matrix| geom::placement_of(vm, matrix)),
        repeat: repeat.is_truthy(),
        smoothing: bitmap::smoothing(smooth.is_truthy()),
    })))
}

/// A thickness of NaN lifts the pen.
pub fn stroke(vm: &Vm, [thickness, hinting, scale_mode, caps, joints, miter_limit]: [Value; 6]) -> Option<Stroke> {
    let thickness = Some(number(thickness)).filter(|thickness| !thickness.is_nan())?;
    let cap = meaning(vm, caps, &CAPS).unwrap_or_default();
    Some(Stroke {
        width: twips::truncate(thickness.clamp(0.0, WIDEST_LINE)) as f32,
        start_cap: cap,
        end_cap: cap,
        join: match meaning(vm, joints, &JOINTS).unwrap_or_default() {
            Joint::Bevel => Join::Bevel,
            Joint::Miter => Join::Miter((number(miter_limit).max(1.0) as f32).min(LONGEST_MITER)),
            Joint::Round => Join::Round,
        },
        scaling: meaning(vm, scale_mode, &SCALE_MODES).unwrap_or_default(),
        pixel_hinting: hinting.is_truthy(),
    })
}
