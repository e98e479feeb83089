//! The drawing methods of `MovieClip`.

use std::sync::Arc;

use acetate_scene::{
    BitmapPaint, Cap, Color, Gradient, GradientKind, Join, Matrix, Paint, Point, Smoothing, Spread, Stop, Stroke,
    StrokeScaling, twips,
};
use acetate_script::number::to_i32;
use acetate_stage::{Drawing, Edge, LineStyle};

use crate::color::opaque;
use crate::function::Call;
use crate::heap::Obj;
use crate::library::geom::gradient_box;
use crate::library::method;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const MOST_STOPS: i32 = 16;

pub fn install(vm: &mut Vm, prototype: Obj) {
    vm.numbered_methods(
        prototype,
        flags::BUILT_IN,
        (901, 1),
        &[
            method("beginFill", |vm, call| {
                let paint = call.defined(0).map(|_| solid(vm, call, 0)).transpose()?;
                draw(vm, call, |drawing| drawing.set_fill(paint))
            })
            .since(6),
            method("beginGradientFill", |vm, call| match gradient(vm, call)? {
                // A gradient that makes no sense leaves the fill as it is.
                None if call.defined(0).is_some() => ok(()),
                paint => draw(vm, call, |drawing| drawing.set_fill(paint)),
            })
            .since(6),
            method("moveTo", |vm, call| trace_path(vm, call, |drawing, [to]| drawing.move_to(to))).since(6),
            method("lineTo", |vm, call| trace_path(vm, call, |drawing, [to]| drawing.draw(Edge::Line(to)))).since(6),
            method("curveTo", |vm, call| {
                trace_path(vm, call, |drawing, [control, to]| drawing.draw(Edge::Quad(control, to)))
            })
            .since(6),
            method("lineStyle", |vm, call| {
                line_style(vm, call).and_then(|line| draw(vm, call, |drawing| drawing.set_line(line)))
            })
            .since(6),
            method("endFill", |vm, call| draw(vm, call, |drawing| drawing.set_fill(None))).since(6),
            method("clear", |vm, call| draw(vm, call, |drawing| *drawing = Drawing::default())).since(6),
            method("lineGradientStyle", |vm, call| {
                let Some(paint) = gradient(vm, call)? else { return ok(()) };
                draw(vm, call, |drawing| {
                    drawing.set_line(drawing.line_style().map(|line| LineStyle { stroke: line.stroke, paint }))
                })
            })
            .since(8),
            method("beginMeshFill", crate::library::nothing).since(8),
            method("beginBitmapFill", |vm, call| {
                bitmap(vm, call).and_then(|paint| draw(vm, call, |drawing| drawing.set_fill(paint)))
            })
            .since(8),
        ],
    );
}

fn draw(vm: &mut Vm, call: &Call<'_>, change: impl FnOnce(&mut Drawing)) -> Result {
    let Some(id) = vm.instance(call.this).filter(|&id| vm.core.stage.clip(id).is_some()) else { return ok(()) };
    vm.reserve(Drawing::STEP_BYTES)?;
    let Some(drawing) = vm.core.stage.drawing_mut(id) else { return ok(()) };
    change(drawing);
    if drawing.is_blank()
        && let Some(link) = vm.link_mut_for(id)
    {
        link.bitmaps.clear();
    }
    ok(())
}

fn trace_path<const N: usize>(vm: &mut Vm, call: &Call<'_>, step: fn(&mut Drawing, [Point; N])) -> Result {
    if call.args.len() < 2 * N {
        return ok(());
    }
    let mut points = [Point::default(); N];
    for (index, point) in points.iter_mut().enumerate() {
        let [x, y] = [call.number(vm, 2 * index)?, call.number(vm, 2 * index + 1)?];
        let [x, y] = [x, y].map(|it| if it.is_finite() { twips::truncate(it) } else { 0.0 });
        *point = Point::new(x, y);
    }
    draw(vm, call, |drawing| step(drawing, points))
}

/// A colour from `0xRRGGBB` and an alpha in percent.
fn color(rgb: i32, percent: f64) -> Color {
    Color { a: (percent.trunc() * 255.0 / 100.0) as u8, ..opaque(rgb) }
}

fn solid(vm: &mut Vm, call: &Call<'_>, first: usize) -> Result<Paint> {
    Ok(Paint::Solid(color(call.int(vm, first)?, call.int_or(vm, first + 1, 100)?.into())))
}

fn word(call: &Call<'_>, index: usize) -> String {
    call.arg(index).as_str().map(|word| word.to_string()).unwrap_or_default()
}

fn line_style(vm: &mut Vm, call: &Call<'_>) -> Result<Option<LineStyle>> {
    let Some(width) = call.defined(0) else { return Ok(None) };
    let mut stroke = Stroke::new(twips::truncate(vm.number(width)?.min(255.0)).max(0.0) as f32);
    let paint = solid(vm, call, 1)?;
    stroke.pixel_hinting = call.truth(vm, 3);
    stroke.scaling = match &*word(call, 4) {
        "none" => StrokeScaling::None,
        "vertical" => StrokeScaling::Vertical,
        "horizontal" => StrokeScaling::Horizontal,
        _ => StrokeScaling::Both,
    };
    stroke.start_cap = match &*word(call, 5) {
        "none" => Cap::Butt,
        "square" => Cap::Square,
        _ => Cap::Round,
    };
    stroke.end_cap = stroke.start_cap;
    stroke.join = match &*word(call, 6) {
        "miter" => Join::Miter((call.number_or(vm, 7, 3.0)?.max(1.0) as f32).min(255.0)),
        "bevel" => Join::Bevel,
        _ => Join::Round,
    };
    Ok(Some(LineStyle { stroke, paint }))
}

fn gradient(vm: &mut Vm, call: &Call<'_>) -> Result<Option<Paint>> {
    let [Some(colors), Some(alphas), Some(ratios), Some(_)] = [1, 2, 3, 4].map(|index| call.object(index)) else {
        return Ok(None);
    };
    let Some(stops) = stops(vm, colors, alphas, ratios)? else { return Ok(None) };
    // It is kept as a shape tag keeps it, in 256ths.
    let focus = (call.number_or(vm, 7, 0.0)? * 256.0).trunc() / 256.0;
    let kind = match &*call.string(vm, 0)? {
        // Flash drops the whole gradient for a ninth argument.
        _ if call.args.len() > 8 => return Ok(None),
        "linear" => GradientKind::Linear,
        "radial" if focus.abs() > 0.0 => GradientKind::Focal(focus.clamp(-1.0, 1.0) as f32),
        "radial" => GradientKind::Radial,
        _ => return Ok(None),
    };
    let spread = match &*word(call, 5) {
        "reflect" => Spread::Reflect,
        "repeat" => Spread::Repeat,
        _ => Spread::Pad,
    };
    Ok(Some(Paint::Gradient(Arc::new(Gradient {
        kind,
        matrix: gradient_matrix(vm, call.arg(4))?,
        stops: stops.into_iter().collect(),
        spread,
        linear_rgb: word(call, 6) == "linearRGB",
    }))))
}

/// There are none for lists of unequal length, or a ratio out of range.
fn stops(vm: &mut Vm, colors: Obj, alphas: Obj, ratios: Obj) -> Result<Option<Vec<Stop>>> {
    let count = vm.length(colors)?;
    if count != vm.length(alphas)? || count != vm.length(ratios)? {
        return Ok(None);
    }
    let mut stops = vec![Stop { ratio: 0, color: Color::TRANSPARENT }; count.clamp(0, MOST_STOPS) as usize];
    for (index, stop) in (0..).zip(&mut stops) {
        if index >= vm.length(colors)? {
            break;
        }
        // Flash reads all three into one variable, so a hole repeats the value before it.
        let rgb = vm.element(colors, index)?.unwrap_or_default();
        let alpha = vm.element(alphas, index)?.unwrap_or(rgb.clone());
        let ratio = vm.element(ratios, index)?.unwrap_or(alpha.clone());
        let rgb = if vm.version() < 8 { rgb.as_number().map_or(0, to_i32) } else { vm.int(&rgb)? };
        let color = color(rgb, vm.number(&alpha)?);
        let ratio = vm.number(&ratio)?;
        if ratio <= -1.0 || ratio >= 256.0 {
            return Ok(None);
        }
        *stop = Stop { ratio: ratio as u8, color };
    }
    Ok(Some(stops))
}

/// Flash takes a box, a `Matrix`, or the three-by-three matrix of Flash MX, whose square has side 1.
fn gradient_matrix(vm: &mut Vm, value: &Value) -> Result<Matrix> {
    let matrix = if vm.member(value, "matrixType")? == "box".into() {
        gradient_box(vm.numeric_fields(value, ["x", "y", "w", "h", "r"])?.map(|it| if it.is_nan() { 0.0 } else { it }))
            * Gradient::SWF_SQUARE
    } else if vm.member(value, "tx")?.is_undefined() {
        let [a, b, c, d, tx, ty] = vm.numeric_fields(value, ["a", "b", "d", "e", "g", "h"])?;
        Matrix::new(a, b, c, d, tx, ty) * Matrix::scale(0.5, 0.5)
    } else {
        vm.matrix(value)? * Gradient::SWF_SQUARE
    };
    Ok(Matrix { tx: twips::truncate(matrix.tx), ty: twips::truncate(matrix.ty), ..matrix })
}

fn bitmap(vm: &mut Vm, call: &Call<'_>) -> Result<Option<Paint>> {
    let Some(bitmap) = vm.bitmap_data(call.arg(0)).map(|data| data.bitmap().clone()) else { return Ok(None) };
    let link = vm.instance(call.this).and_then(|id| vm.link_mut_for(id));
    if let Some(link) = link {
        link.bitmaps.extend(call.object(0));
    }
    let matrix = call.object(1).filter(|&matrix| vm.has(matrix, "a"));
    let matrix = matrix.map_or(Ok(Matrix::IDENTITY), |_| vm.finite_matrix(call.arg(1)))?;
    let smoothing = if call.truth(vm, 3) { Smoothing::AtHigh } else { Smoothing::Never };
    Ok(Some(Paint::Bitmap(Arc::new(BitmapPaint { bitmap, matrix, repeat: call.truth_or(vm, 2, true), smoothing }))))
}
