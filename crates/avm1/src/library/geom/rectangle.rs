//! `flash.geom.Rectangle`.

use acetate_scene::Rect;

use super::point::XY;
use super::{construct, describe, duplicate, equals, increase};
use crate::function::Call;
use crate::heap::Obj;
use crate::library::{method, properties};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const FIELDS: [&str; 4] = ["x", "y", "width", "height"];
const SIZE: [&str; 2] = ["width", "height"];

properties! {
    enum Edge { Left = "left", Top = "top", Right = "right", Bottom = "bottom" }
}

impl Edge {
    /// The fields that hold the start and the length along its axis.
    fn fields(self) -> [&'static str; 2] {
        if matches!(self, Self::Left | Self::Right) { ["x", "width"] } else { ["y", "height"] }
    }

    fn is_far(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.Rectangle", |vm, call| construct(vm, call, FIELDS, [0.0; 4]));
    vm.accessors::<Edge>(class.prototype, 0, |vm, call| match call.args.first() {
        None => edge(vm, call.this, call.property()),
        Some(value) => set_edge(vm, call.this, call.property(), value),
    });
    vm.accessor(class.prototype, "topLeft", 0, |vm, call| corner(vm, call, Edge::Left, Edge::Top));
    vm.accessor(class.prototype, "bottomRight", 0, |vm, call| corner(vm, call, Edge::Right, Edge::Bottom));
    vm.accessor(class.prototype, "size", 0, |vm, call| match call.args.first() {
        None => duplicate(vm, call, "Point", SIZE),
        Some(point) => vm.fields(point, XY).and_then(|size| vm.set_fields(call.this, SIZE, size)),
    });
    vm.methods(
        class.prototype,
        0,
        &[
            method("clone", |vm, call| duplicate(vm, call, "Rectangle", FIELDS)),
            method("setEmpty", |vm, call| vm.set_fields(call.this, FIELDS, [0; 4])),
            method("isEmpty", |vm, call| ok(is_empty(vm.rectangle(&call.receiver)?))),
            method("inflate", |vm, call| call.numbers(vm).and_then(|margins| inflate(vm, call, margins))),
            method("inflatePoint", |vm, call| {
                vm.numeric_fields(call.arg(0), XY).and_then(|margins| inflate(vm, call, margins))
            }),
            method("offset", |vm, call| increase(vm, call.this, XY, [0, 1].map(|index| call.arg(index).clone()))),
            method("offsetPoint", |vm, call| vm.fields(call.arg(0), XY).and_then(|by| increase(vm, call.this, XY, by))),
            method("contains", |vm, call| call.numbers(vm).and_then(|point| contains(vm, call, point))),
            method("containsPoint", |vm, call| {
                vm.numeric_fields(call.arg(0), XY).and_then(|point| contains(vm, call, point))
            }),
            method("containsRectangle", |vm, call| {
                let a = vm.rectangle(&call.receiver)?;
                let b = vm.rectangle(call.arg(0))?;
                ok(all_of([(b.left, a.left), (b.top, a.top), (a.right, b.right), (a.bottom, b.bottom)].map(at_least)))
            }),
            method("intersection", |vm, call| {
                let shared = overlap(vm, call)?;
                vm.new_rectangle(if is_empty(shared) { Rect::new(0.0, 0.0, 0.0, 0.0) } else { shared })
            }),
            method("intersects", |vm, call| ok(!is_empty(overlap(vm, call)?))),
            method("union", union),
            method("equals", |vm, call| equals(vm, call, "Rectangle", FIELDS)),
            method("toString", |vm, call| describe(vm, call, FIELDS, ["x", "y", "w", "h"])),
        ],
    );
}

impl Vm {
    pub(crate) fn rectangle(&mut self, value: &Value) -> Result<Rect> {
        self.numeric_fields(value, FIELDS).map(|[x, y, width, height]| Rect::from_xywh(x, y, width, height))
    }

    pub(crate) fn new_rectangle(&mut self, rect: Rect) -> Result {
        self.make_with("Rectangle", [rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top])
    }
}

fn is_empty(rect: Rect) -> bool {
    !(rect.right > rect.left && rect.bottom > rect.top)
}

fn edge(vm: &mut Vm, this: Obj, edge: Edge) -> Result {
    let [start, length] = vm.fields(&this.into(), edge.fields())?;
    if edge.is_far() { vm.add(&start, &length) } else { Ok(start) }
}

fn set_edge(vm: &mut Vm, this: Obj, edge: Edge, value: &Value) -> Result {
    let [start, length] = edge.fields();
    let shift = vm.number(value)? - vm.get_number(this, start)?;
    if edge.is_far() {
        return vm.set_fields(this, [length], [shift]);
    }
    increase(vm, this, [length], [(-shift).into()])?;
    vm.set_fields(this, [start], [value.clone()])
}

fn corner(vm: &mut Vm, call: &Call<'_>, x_edge: Edge, y_edge: Edge) -> Result {
    let Some(point) = call.args.first() else {
        let corner = [edge(vm, call.this, x_edge)?, edge(vm, call.this, y_edge)?];
        return vm.make("Point", &corner);
    };
    let [x, y] = vm.fields(point, XY)?;
    set_edge(vm, call.this, x_edge, &x)?;
    set_edge(vm, call.this, y_edge, &y)
}

fn inflate(vm: &mut Vm, call: &Call<'_>, [dx, dy]: [f64; 2]) -> Result {
    let [x, y] = vm.numeric_fields(&call.receiver, XY)?;
    vm.set_fields(call.this, XY, [x - dx, y - dy])?;
    increase(vm, call.this, SIZE, [(2.0 * dx).into(), (2.0 * dy).into()])
}

/// A comparison with NaN is undefined in ActionScript, and `>=` is the negation of `<`.
fn at_least((a, b): (f64, f64)) -> Option<bool> {
    a.partial_cmp(&b).map(std::cmp::Ordering::is_ge)
}

fn all_of(tests: [Option<bool>; 4]) -> Option<bool> {
    tests.into_iter().find(|&test| test != Some(true)).unwrap_or(Some(true))
}

fn contains(vm: &mut Vm, call: &Call<'_>, [x, y]: [f64; 2]) -> Result {
    let rect = vm.rectangle(&call.receiver)?;
    let below = |pair| at_least(pair).map(|truth| !truth);
    ok(all_of([at_least((x, rect.left)), below((x, rect.right)), at_least((y, rect.top)), below((y, rect.bottom))]))
}

fn overlap(vm: &mut Vm, call: &Call<'_>) -> Result<Rect> {
    let a = vm.rectangle(&call.receiver)?;
    let b = vm.rectangle(call.arg(0))?;
    Ok(if is_empty(a) || is_empty(b) { Rect::EMPTY } else { a.intersection(b) })
}

fn union(vm: &mut Vm, call: &Call<'_>) -> Result {
    let a = vm.rectangle(&call.receiver)?;
    let b = vm.rectangle(call.arg(0))?;
    // Flash asks the other, so what is no rectangle is never empty. Its `Math.min` then passes NaN on.
    let answer = call.object(0).map_or(ok(()), |other| vm.call_method(other, "isEmpty", &[]))?;
    let pick =
        |choose: fn(f64, f64) -> f64, a: f64, b: f64| if a.is_nan() || b.is_nan() { f64::NAN } else { choose(a, b) };
    vm.new_rectangle(match (is_empty(a), vm.truth(&answer)) {
        (true, _) => b,
        (_, true) => a,
        _ => Rect::new(
            pick(f64::min, a.left, b.left),
            pick(f64::min, a.top, b.top),
            pick(f64::max, a.right, b.right),
            pick(f64::max, a.bottom, b.bottom),
        ),
    })
}
