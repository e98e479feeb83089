//! `flash.geom.Rectangle`.

use acetate_scene::Rect;

use super::point::XY;
use super::{construct, describe, duplicate, equals, increase};
use crate::function::Call;
use crate::heap::Obj;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const FIELDS: [&str; 4] = ["x", "y", "width", "height"];
const SIZE: [&str; 2] = ["width", "height"];

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.geom.Rectangle", |vm, call| construct(vm, call, FIELDS, [0.0; 4]));
    vm.accessors(class.prototype, 0, ["left", "top", "right", "bottom"], |vm, call| match call.args.first() {
        None => edge(vm, call.this, call.variant),
        Some(value) => set_edge(vm, call.this, call.variant, value),
    });
    vm.accessors(class.prototype, 0, ["topLeft", "bottomRight"], |vm, call| {
        let first = call.variant * 2;
        let Some(point) = call.args.first() else {
            let corner = [edge(vm, call.this, first)?, edge(vm, call.this, first + 1)?];
            return vm.make("Point", &corner);
        };
        let [x, y] = vm.fields(point, XY)?;
        set_edge(vm, call.this, first, &x)?;
        set_edge(vm, call.this, first + 1, &y)
    });
    vm.accessors(class.prototype, 0, ["size"], |vm, call| match call.args.first() {
        None => duplicate(vm, call, "Point", SIZE),
        Some(point) => vm.fields(point, XY).and_then(|size| vm.set_fields(call.this, SIZE, size)),
    });
    vm.methods(
        class.prototype,
        0,
        &[
            ("clone", |vm, call| duplicate(vm, call, "Rectangle", FIELDS)),
            ("setEmpty", |vm, call| vm.set_fields(call.this, FIELDS, [0; 4])),
            ("isEmpty", |vm, call| ok(is_empty(vm.rectangle(&call.receiver)?))),
            ("inflate", |vm, call| call.numbers(vm).and_then(|margins| inflate(vm, call, margins))),
            ("inflatePoint", |vm, call| {
                vm.numeric_fields(call.arg(0), XY).and_then(|margins| inflate(vm, call, margins))
            }),
            ("offset", |vm, call| increase(vm, call.this, XY, [0, 1].map(|index| call.arg(index).clone()))),
            ("offsetPoint", |vm, call| vm.fields(call.arg(0), XY).and_then(|by| increase(vm, call.this, XY, by))),
            ("contains", |vm, call| call.numbers(vm).and_then(|point| contains(vm, call, point))),
            ("containsPoint", |vm, call| {
                vm.numeric_fields(call.arg(0), XY).and_then(|point| contains(vm, call, point))
            }),
            ("containsRectangle", |vm, call| {
                let (a, b) = (vm.rectangle(&call.receiver)?, vm.rectangle(call.arg(0))?);
                ok(all_of([(b.left, a.left), (b.top, a.top), (a.right, b.right), (a.bottom, b.bottom)].map(at_least)))
            }),
            ("intersection", |vm, call| {
                let shared = overlap(vm, call)?;
                vm.new_rectangle(if is_empty(shared) { Rect::new(0.0, 0.0, 0.0, 0.0) } else { shared })
            }),
            ("intersects", |vm, call| ok(!is_empty(overlap(vm, call)?))),
            ("union", |vm, call| {
                let (a, b) = (vm.rectangle(&call.receiver)?, vm.rectangle(call.arg(0))?);
                vm.new_rectangle(match (is_empty(a), is_empty(b)) {
                    (true, _) => b,
                    (_, true) => a,
                    _ => a.union(b),
                })
            }),
            ("equals", |vm, call| equals(vm, call, "Rectangle", FIELDS)),
            ("toString", |vm, call| describe(vm, call, FIELDS, ["x", "y", "w", "h"])),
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

fn edge(vm: &mut Vm, this: Obj, index: usize) -> Result {
    let [start, length] = vm.fields(&this.into(), [XY[index % 2], SIZE[index % 2]])?;
    if index < 2 { Ok(start) } else { vm.add(&start, &length) }
}

fn set_edge(vm: &mut Vm, this: Obj, index: usize, value: &Value) -> Result {
    let (start, length) = (XY[index % 2], SIZE[index % 2]);
    let shift = vm.number(value)? - vm.get_number(this, start)?;
    if index >= 2 {
        return vm.set_fields(this, [length], [shift]);
    }
    increase(vm, this, [length], [(-shift).into()])?;
    vm.set_fields(this, [start], [value.clone()])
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
    let (a, b) = (vm.rectangle(&call.receiver)?, vm.rectangle(call.arg(0))?);
    Ok(if is_empty(a) || is_empty(b) { Rect::EMPTY } else { a.intersection(b) })
}
