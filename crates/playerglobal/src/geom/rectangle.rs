//! `Rectangle`. Its two axes never mix, so most of the work is done on one [`Span`] at a time.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::Rect;

use super::{POINT, copy_from, describe, equals, fields, make, numbers, operand, set_to, store};

pub static RECTANGLE: NativeClass = NativeClass::new(
    "class flash.geom.Rectangle",
    &[
        field("var x: Number = 0"),
        field("var y: Number = 0"),
        field("var width: Number = 0"),
        field("var height: Number = 0"),
        native("new(x: Number = 0, y: Number = 0, width: Number = 0, height: Number = 0)", set_to::<4>),
        native("get left(): Number", |vm, this, _| Ok(spans(vm, this)[X].start.into())),
        native("set left(value: Number): void", |vm, this, args| change_one(vm, this, X, args, Span::with_start)),
        native("get top(): Number", |vm, this, _| Ok(spans(vm, this)[Y].start.into())),
        native("set top(value: Number): void", |vm, this, args| change_one(vm, this, Y, args, Span::with_start)),
        native("get right(): Number", |vm, this, _| Ok(spans(vm, this)[X].end().into())),
        native("set right(value: Number): void", |vm, this, args| change_one(vm, this, X, args, Span::with_end)),
        native("get bottom(): Number", |vm, this, _| Ok(spans(vm, this)[Y].end().into())),
        native("set bottom(value: Number): void", |vm, this, args| change_one(vm, this, Y, args, Span::with_end)),
        native("get topLeft(): Point", |vm, this, _| make(vm, &POINT, spans(vm, this).map(|span| span.start))),
        native("set topLeft(value: Point): void", |vm, this, args| by_point(vm, this, args, Span::with_start)),
        native("get bottomRight(): Point", |vm, this, _| make(vm, &POINT, spans(vm, this).map(Span::end))),
        native("set bottomRight(value: Point): void", |vm, this, args| by_point(vm, this, args, Span::with_end)),
        native("get size(): Point", |vm, this, _| make(vm, &POINT, spans(vm, this).map(|span| span.length))),
        native("set size(value: Point): void", |vm, this, args| {
            by_point(vm, this, args, |span, length| Span { length, ..span })
        }),
        native("clone(): Rectangle", |vm, this, _| make(vm, &RECTANGLE, fields::<4>(vm, this))),
        native("contains(x: Number, y: Number): Boolean", |vm, this, args| Ok(contains(vm, this, numbers(args)))),
        native("containsPoint(point: Point): Boolean", |vm, this, args| {
            operand(vm, args, 0).map(|point| contains(vm, this, point))
        }),
        native("containsRect(rect: Rectangle): Boolean", |vm, this, args| {
            let [x, y] = spans(vm, this);
            let [inner_x, inner_y] = to_spans(operand(vm, args, 0)?);
            Ok((x.encloses(inner_x) && y.encloses(inner_y)).into())
        }),
        native("copyFrom(sourceRect: Rectangle): void", copy_from::<4>),
        native("equals(toCompare: Rectangle): Boolean", equals::<4>),
        native("inflate(dx: Number, dy: Number): void", |vm, this, args| {
            change(vm, this, numbers(args), Span::inflated)
        }),
        native("inflatePoint(point: Point): void", |vm, this, args| by_point(vm, this, args, Span::inflated)),
        native("intersection(toIntersect: Rectangle): Rectangle", |vm, this, args| {
            let common = intersection(vm, this, args)?;
            make(vm, &RECTANGLE, common.map_or([0.0; 4], to_fields))
        }),
        native("intersects(toIntersect: Rectangle): Boolean", |vm, this, args| {
            Ok(intersection(vm, this, args)?.is_some().into())
        }),
        native("isEmpty(): Boolean", |vm, this, _| Ok(is_empty(spans(vm, this)).into())),
        native("offset(dx: Number, dy: Number): void", |vm, this, args| change(vm, this, numbers(args), Span::moved)),
        native("offsetPoint(point: Point): void", |vm, this, args| by_point(vm, this, args, Span::moved)),
        native("setEmpty(): void", |vm, this, _| store(vm, this, [0.0; 4])),
        native("setTo(xa: Number, ya: Number, widtha: Number, heighta: Number): void", set_to::<4>),
        native("toString(): String", |vm, this, _| describe(vm, this, ["x", "y", "w", "h"])),
        native("union(toUnion: Rectangle): Rectangle", union),
    ],
);

const X: usize = 0;
const Y: usize = 1;

/// The `Rectangle` of `rect`. The bounds of nothing are all zeros.
pub fn new_rectangle(vm: &mut Vm, rect: Rect) -> Result<Value> {
    let Rect { left, top, right, bottom } = if rect == Rect::EMPTY { Rect::new(0.0, 0.0, 0.0, 0.0) } else { rect };
    make(vm, &RECTANGLE, [left, top, right - left, bottom - top])
}

pub fn new_rectangle_of_size(vm: &mut Vm, x: f64, y: f64, width: f64, height: f64) -> Result<Value> {
    make(vm, &RECTANGLE, [x, y, width, height])
}

pub fn rect_of(vm: &mut Vm, object: Object) -> Result<Rect> {
    let [x, y, width, height] = fields(vm, object);
    Ok(Rect::from_xywh(x, y, width, height))
}

/// A rectangle along one axis.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    length: f64,
}

impl Span {
    fn between(start: f64, end: f64) -> Self {
        Self { start, length: end - start }
    }

    fn end(self) -> f64 {
        self.start + self.length
    }

    fn with_start(self, start: f64) -> Self {
        Self { start, length: self.length + (self.start - start) }
    }

    fn with_end(self, end: f64) -> Self {
        Self::between(self.start, end)
    }

    fn moved(self, distance: f64) -> Self {
        Self { start: self.start + distance, ..self }
    }

    fn inflated(self, margin: f64) -> Self {
        Self { start: self.start - margin, length: self.length + 2.0 * margin }
    }

    fn contains(self, at: f64) -> bool {
        at >= self.start && at < self.end()
    }

    fn encloses(self, inner: Self) -> bool {
        self.contains(inner.start) && inner.end() > self.start && inner.end() <= self.end()
    }

    fn intersection(self, other: Self) -> Self {
        Self::between(greater(self.start, other.start), lesser(self.end(), other.end()))
    }

    fn union(self, other: Self) -> Self {
        Self::between(lesser(self.start, other.start), greater(self.end(), other.end()))
    }
}

/// `Math.min`, which keeps a NaN.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    -lesser(-a, -b)
}

fn to_spans([x, y, width, height]: [f64; 4]) -> [Span; 2] {
    [Span { start: x, length: width }, Span { start: y, length: height }]
}

fn to_fields([x, y]: [Span; 2]) -> [f64; 4] {
    [x.start, y.start, x.length, y.length]
}

fn spans(vm: &Vm, this: Object) -> [Span; 2] {
    to_spans(fields(vm, this))
}

fn is_empty(spans: [Span; 2]) -> bool {
    spans.iter().any(|span| span.length <= 0.0)
}

type Change = fn(Span, f64) -> Span;

fn change(vm: &mut Vm, this: Object, amounts: [f64; 2], how: Change) -> Result<Value> {
    let [x, y] = spans(vm, this);
    store(vm, this, to_fields([how(x, amounts[X]), how(y, amounts[Y])]))
}

fn by_point(vm: &mut Vm, this: Object, args: &Args, how: Change) -> Result<Value> {
    let point = operand(vm, args, 0)?;
    change(vm, this, point, how)
}

fn change_one(vm: &mut Vm, this: Object, axis: usize, args: &Args, how: Change) -> Result<Value> {
    let mut spans = spans(vm, this);
    spans[axis] = how(spans[axis], args.number(0));
    store(vm, this, to_fields(spans))
}

fn contains(vm: &Vm, this: Object, point: [f64; 2]) -> Value {
    let [x, y] = spans(vm, this);
    (x.contains(point[X]) && y.contains(point[Y])).into()
}

fn intersection(vm: &mut Vm, this: Object, args: &Args) -> Result<Option<[Span; 2]>> {
    let ours = spans(vm, this);
    let theirs = to_spans(operand(vm, args, 0)?);
    let common = [X, Y].map(|axis| ours[axis].intersection(theirs[axis]));
    Ok(Some(common).filter(|_| ![ours, theirs, common].into_iter().any(is_empty)))
}

fn union(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let ours = spans(vm, this);
    let theirs = to_spans(operand(vm, args, 0)?);
    let both = if is_empty(ours) {
        theirs
    } else if is_empty(theirs) {
        ours
    } else {
        [X, Y].map(|axis| ours[axis].union(theirs[axis]))
    };
    make(vm, &RECTANGLE, to_fields(both))
}
