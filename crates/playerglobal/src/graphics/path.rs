//! `drawPath`.

use acetate_avm2::{Args, Object, Result, Value, Vm};
use acetate_scene::{Point, twips};
use acetate_stage::{Drawing, Edge};

use super::constants::WINDINGS;
use super::draw;
use crate::constants::one_of;
use crate::geom::numbers_in;

const NO_OP: i32 = 0;
pub const MOVE_TO: i32 = 1;
pub const LINE_TO: i32 = 2;
pub const CURVE_TO: i32 = 3;
pub const WIDE_MOVE_TO: i32 = 4;
pub const WIDE_LINE_TO: i32 = 5;
pub const CUBIC_CURVE_TO: i32 = 6;

/// A point as a drawing keeps it.
pub fn point([x, y]: [f64; 2]) -> Point {
    let cut = |pixels: f64| if pixels.is_finite() { twips::truncate(pixels) } else { 0.0 };
    Point::new(cut(x), cut(y))
}

/// The first arguments, in pairs.
pub fn points<const N: usize>(args: &Args) -> [Point; N] {
    std::array::from_fn(|index| point([args.number(2 * index), args.number(2 * index + 1)]))
}

pub fn draw_path(vm: &mut Vm, this: Object, [commands, data, winding]: [Value; 3]) -> Result<Value> {
    let rule = one_of(vm, winding.as_string(), "winding", &WINDINGS)?;
    let (Some(commands), Some(data)) = (commands.as_object(), data.as_object()) else { return Ok(Value::UNDEFINED) };
    let commands = numbers_in(vm, commands)?;
    let data = numbers_in(vm, data)?;
    let (pairs, []) = data.as_chunks() else { return Err(vm.argument_error(2004, &[])) };
    draw(vm, this, commands.len(), |drawing| {
        drawing.set_fill_rule(rule);
        let mut points = pairs.iter().copied().map(point);
        for command in commands {
            if follow(drawing, command as i32, &mut points).is_none() {
                break;
            }
        }
    })
}

/// Takes one step, unless the points have run out or the command is unknown.
fn follow(drawing: &mut Drawing, command: i32, points: &mut impl Iterator<Item = Point>) -> Option<()> {
    match command {
        MOVE_TO => drawing.move_to(points.next()?),
        LINE_TO => drawing.draw(Edge::Line(points.next()?)),
        CURVE_TO => drawing.draw(Edge::Quad(points.next()?, points.next()?)),
        WIDE_MOVE_TO => drawing.move_to(points.nth(1)?),
        WIDE_LINE_TO => drawing.draw(Edge::Line(points.nth(1)?)),
        CUBIC_CURVE_TO => drawing.draw(Edge::Cubic(points.next()?, points.next()?, points.next()?)),
        NO_OP => {}
        _ => return None,
    }
    Some(())
}
