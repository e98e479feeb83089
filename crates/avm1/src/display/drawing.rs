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
    let colors = vm.numbers_in(colors)?;
    let alphas = vm.numbers_in(alphas)?;
    let ratios = vm.numbers_in(ratios)?;
    // It is kept as a shape tag keeps it, in 256ths.
    let focus = (call.number_or(vm, 7, 0.0)? * 256.0).trunc() / 256.0;
    // Flash drops the whole gradient for lists of unequal length, a ratio out of range, or a ninth argument.
    let kind = match &*call.string(vm, 0)? {
        _ if colors.len() != alphas.len() || colors.len() != ratios.len() => return Ok(None),
        _ if call.args.len() > 8 || ratios.iter().any(|&ratio| ratio <= -1.0 || ratio >= 256.0) => return Ok(None),
        "linear" => GradientKind::Linear,
        "radial" if focus.abs() > 0.0 => GradientKind::Focal(focus.clamp(-1.0, 1.0) as f32),
        "radial" => GradientKind::Radial,
        _ => return Ok(None),
    };
    let stop = |i: usize| Stop { ratio: ratios[i] as u8, color: color(to_i32(colors[i]), alphas[i]) };
    let spread = match &*word(call, 5) {
        "reflect" => Spread::Reflect,
        "repeat" => Spread::Repeat,
        _ => Spread::Pad,
    };
    Ok(Some(Paint::Gradient(Arc::new(Gradient {
        kind,
        matrix: gradient_matrix(vm, call.arg(4))?,
        stops: (0..colors.len().min(16)).map(stop).collect(),
        spread,
        linear_rgb: word(call, 6) == "linearRGB",
    }))))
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
    let matrix = call.object(1).map_or(Ok(Matrix::IDENTITY), |_| vm.finite_matrix(call.arg(1)))?;
    let smoothing = if call.truth(vm, 3) { Smoothing::AtHigh } else { Smoothing::Never };
    Ok(Some(Paint::Bitmap(Arc::new(BitmapPaint { bitmap, matrix, repeat: call.truth_or(vm, 2, true), smoothing }))))
}
