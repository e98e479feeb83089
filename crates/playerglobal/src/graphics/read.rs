//! `readGraphicsData`: artwork back into objects.

use acetate_avm2::{Args, Class, NativeClass, Object, Result, Value, Vm};
use acetate_bitmap::BitmapData;
use acetate_scene::{
    Draw, FillRule, Gradient, GradientKind, Join, Matrix, NodeId, Paint, Point, Segment, Smoothing, Stop, Stroke,
    Style, twips,
};

use super::constants::{CAPS, GRADIENT_TYPES, INTERPOLATIONS, JOINTS, Joint, SCALE_MODES, SPREADS, WINDINGS};
use super::data::{BITMAP_FILL, END_FILL, GRADIENT_FILL, I_GRAPHICS_DATA, PATH, SOLID_FILL, STROKE};
use super::instance;
use super::path::{CUBIC_CURVE_TO, CURVE_TO, LINE_TO, MOVE_TO};
use crate::constants::name_of;
use crate::{bitmap, geom};

const DEFAULT_MITER_LIMIT: f32 = 3.0;

pub fn read_data(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    vm.core.stage.refresh_subtree(id);
    let mut items = Vec::new();
    if let Some(node) = vm.core.stage.get(id).map(|instance| instance.node()) {
        read_node(vm, node, Matrix::IDENTITY, args.bool(0), &mut items)?;
    }
    let element = vm.class(&I_GRAPHICS_DATA);
    Ok(vm.new_vector(element, items)?.into())
}

fn read_node(vm: &mut Vm, node: NodeId, matrix: Matrix, recurses: bool, items: &mut Vec<Value>) -> Result<()> {
    let scene = vm.core.stage.scene();
    let shape = scene[node].shape.clone();
    let drawn = scene.children(node).iter().filter(|&&child| recurses && scene[child].visible);
    let children: Vec<_> = drawn.map(|&child| (child, matrix * scene[child].content_matrix())).collect();
    vm.spend(children.len())?;
    for draw in shape.iter().flat_map(|shape| shape.draws()) {
        let matrix = matrix * draw.matrix;
        let fill = new_fill(vm, &draw.paint, matrix)?;
        let path = new_path(vm, draw, matrix)?;
        items.extend(match draw.style {
            Style::Fill(_) => [fill, path, make(vm, &END_FILL, &[])?],
            Style::Stroke(stroke) => [new_stroke(vm, &stroke, matrix, fill)?, path, make(vm, &STROKE, &[])?],
        });
    }
    children.into_iter().try_for_each(|(child, matrix)| read_node(vm, child, matrix, true, items))
}

fn make(vm: &mut Vm, class: &'static NativeClass, arguments: &[Value]) -> Result<Value> {
    vm.construct_native(class, arguments).map(Value::from)
}

fn name<T: PartialEq>(vm: &mut Vm, names: &[(&'static str, T)], meaning: T) -> Value {
    vm.intern(name_of(names, meaning)).into()
}

fn opacity(alpha: u8) -> Value {
    (f64::from(alpha) / 255.0).into()
}

fn new_fill(vm: &mut Vm, paint: &Paint, matrix: Matrix) -> Result<Value> {
    match paint {
        Paint::Solid(color) => make(vm, &SOLID_FILL, &[color.to_rgb().into(), opacity(color.a)]),
        Paint::Gradient(gradient) => {
            let (kind, focus) = match gradient.kind {
                GradientKind::Focal(focus) => (GradientKind::Radial, focus),
                kind => (kind, 0.0),
            };
            let mut list = |part: fn(&Stop) -> Value| vm.new_array(gradient.stops.iter().map(part).collect::<Vec<_>>());
            let colors = list(|stop| stop.color.to_rgb().into());
            let alphas = list(|stop| opacity(stop.color.a));
            let ratios = list(|stop| stop.ratio.into());
            let arguments = [
                name(vm, &GRADIENT_TYPES, kind),
                colors.into(),
                alphas.into(),
                ratios.into(),
                geom::new_matrix(vm, matrix * gradient.matrix * Gradient::SWF_SQUARE.inverse().unwrap_or_default())?,
                name(vm, &SPREADS, gradient.spread),
                name(vm, &INTERPOLATIONS, gradient.linear_rgb),
                focus.into(),
            ];
            make(vm, &GRADIENT_FILL, &arguments)
        }
        Paint::Bitmap(paint) => {
            let data = bitmap::new_bitmap_data(vm, BitmapData::from_image(paint.bitmap.image(), true))?;
            let matrix = geom::new_matrix(vm, matrix * paint.matrix)?;
            let smooth = paint.smoothing == Smoothing::AtHigh;
            make(vm, &BITMAP_FILL, &[data.into(), matrix, paint.repeat.into(), smooth.into()])
        }
    }
}

fn new_stroke(vm: &mut Vm, stroke: &Stroke, matrix: Matrix, fill: Value) -> Result<Value> {
    let (joint, miter_limit) = match stroke.join {
        Join::Round => (Joint::Round, DEFAULT_MITER_LIMIT),
        Join::Bevel => (Joint::Bevel, DEFAULT_MITER_LIMIT),
        Join::Miter(limit) => (Joint::Miter, limit),
    };
    let arguments = [
        twips::round(stroke.width_under(&matrix)).into(),
        stroke.pixel_hinting.into(),
        name(vm, &SCALE_MODES, stroke.scaling),
        name(vm, &CAPS, stroke.start_cap),
        name(vm, &JOINTS, joint),
        miter_limit.into(),
        fill,
    ];
    make(vm, &STROKE, &arguments)
}

fn new_path(vm: &mut Vm, draw: &Draw, matrix: Matrix) -> Result<Value> {
    vm.spend(draw.path.segments().len())?;
    let mut commands = Vec::new();
    let mut points = Vec::new();
    let mut start = [0.0; 2];
    let mut segments = draw.path.segments().peekable();
    while let Some(segment) = segments.next() {
        let (command, own): (i32, &[[f32; 2]]) = match segment {
            Segment::Move(_) if matches!(segments.peek(), None | Some(Segment::Move(_))) => continue,
            Segment::Move(to) => {
                start = to;
                (MOVE_TO, &[to])
            }
            Segment::Line(to) => (LINE_TO, &[to]),
            Segment::Quad(control, to) => (CURVE_TO, &[control, to]),
            Segment::Cubic(first, second, to) => (CUBIC_CURVE_TO, &[first, second, to]),
            Segment::Close if points.last() == Some(&start) => continue,
            Segment::Close => (LINE_TO, &[start]),
        };
        commands.push(command.into());
        points.extend_from_slice(own);
    }
    let placed = points.iter().map(|&[x, y]| twips::round_point(matrix.apply(Point::new(x.into(), y.into()))));
    let data = geom::new_numbers(vm, placed.flat_map(|point| [point.x, point.y]))?;
    let rule = if let Style::Fill(rule) = draw.style { rule } else { FillRule::EvenOdd };
    let arguments = [vm.new_vector(Class::INT, commands)?.into(), data, name(vm, &WINDINGS, rule)];
    make(vm, &PATH, &arguments)
}
