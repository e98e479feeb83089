//! Rectangles and ellipses. Flash makes each quarter of an ellipse from two quadratic curves.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use acetate_avm2::{Args, Object, Result, Value, Vm};
use acetate_scene::{Point, Rect, twips};
use acetate_stage::Edge;

use super::draw;
use super::path::point;
use crate::geom::numbers;

/// The tangent of a sixteenth of a turn: where the tangents at the ends of an eighth of the unit circle meet.
const CONTROL: f64 = SQRT_2 - 1.0;

/// Along x and y, for the corners clockwise from the bottom right.
type Radii = [[f64; 2]; 4];

/// The first arguments, none of which may be NaN.
fn valid_numbers<const N: usize>(vm: &mut Vm, args: &Args) -> Result<[f64; N]> {
    let numbers = numbers::<N>(args);
    if numbers.iter().any(|number| number.is_nan()) { Err(vm.argument_error(2004, &[])) } else { Ok(numbers) }
}

pub fn rect(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, width, height] = valid_numbers(vm, args)?;
    let corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]].map(point);
    draw(vm, this, 1 + corners.len(), |drawing| {
        drawing.move_to(point([x, y]));
        for corner in corners {
            drawing.draw(Edge::Line(corner));
        }
    })
}

pub fn circle(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, radius] = valid_numbers(vm, args)?;
    rounded(vm, this, Rect::new(x, y, x, y).inflated(radius), [[radius; 2]; 4])
}

pub fn ellipse(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, width, height] = valid_numbers(vm, args)?;
    rounded(vm, this, Rect::from_xywh(x, y, width, height), [[width / 2.0, height / 2.0]; 4])
}

pub fn round_rect(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, width, height, ellipse_width] = valid_numbers(vm, args)?;
    let ellipse_height = if args.number(5).is_nan() { ellipse_width } else { args.number(5) };
    let radius = |diameter: f64, side: f64| (diameter.abs().min(side.abs()) / 2.0).copysign(side);
    let radii = [radius(ellipse_width, width), radius(ellipse_height, height)];
    rounded(vm, this, Rect::from_xywh(x, y, width, height), [radii; 4])
}

pub fn complex_round_rect(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [x, y, width, height, top_left, top_right, bottom_left, bottom_right] = numbers(args);
    let greatest = 2.0 * width.min(height);
    let radii = [bottom_right, bottom_left, top_left, top_right].map(|radius| [radius.min(greatest); 2]);
    rounded(vm, this, Rect::from_xywh(x, y, width, height), radii)
}

/// Goes clockwise, from where the right side ends at the bottom.
fn rounded(vm: &mut Vm, this: Object, Rect { left, top, right, bottom }: Rect, radii: Radii) -> Result<Value> {
    // Each corner, with the directions from the centre of its arc to where that starts and ends.
    let corners = [
        ([right, bottom], [1.0, 0.0], [0.0, 1.0]),
        ([left, bottom], [0.0, 1.0], [-1.0, 0.0]),
        ([left, top], [-1.0, 0.0], [0.0, -1.0]),
        ([right, top], [0.0, -1.0], [1.0, 0.0]),
    ];
    let arcs: [[Point; 5]; 4] = std::array::from_fn(|index| {
        let (corner, start, end) = corners[index];
        let at = |(first, second): (f64, f64)| {
            let along = |i: usize| corner[i] + radii[index][i] * (start[i] * (first - 1.0) + end[i] * (second - 1.0));
            let [x, y] = [0, 1].map(along).map(|it| if it.is_finite() { twips::round(it) } else { 0.0 });
            Point::new(x, y)
        };
        [(1.0, 0.0), (1.0, CONTROL), (FRAC_1_SQRT_2, FRAC_1_SQRT_2), (CONTROL, 1.0), (0.0, 1.0)].map(at)
    });
    draw(vm, this, 3 * arcs.len(), |drawing| {
        drawing.move_to(arcs[0][0]);
        for (index, &[start, first_control, middle, second_control, end]) in arcs.iter().enumerate() {
            if start != end {
                drawing.draw(Edge::Quad(first_control, middle));
                drawing.draw(Edge::Quad(second_control, end));
            }
            let [next, ..] = arcs[(index + 1) % arcs.len()];
            if next != end {
                drawing.draw(Edge::Line(next));
            }
        }
    })
}
