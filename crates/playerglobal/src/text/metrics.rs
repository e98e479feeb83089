//! What a `TextField` tells of its lines and characters, and how far it is scrolled.

use acetate_avm2::{Args, Member, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::{Point, twips};
use acetate_text::{Field, GUTTER, Line, NEWLINE};

use super::field::live;
use super::new_text;
use crate::engine::later;
use crate::events::emit;
use crate::inert::keep_arguments;
use crate::{display, geom};

/// The index of a line or a character that is not there.
const NONE: i32 = -1;

pub static TEXT_LINE_METRICS: NativeClass = NativeClass::new(
    "class flash.text.TextLineMetrics",
    &[
        field("var x: Number"),
        field("var width: Number"),
        field("var height: Number"),
        field("var ascent: Number"),
        field("var descent: Number"),
        field("var leading: Number"),
        native(
            "new(x: Number, width: Number, height: Number, ascent: Number, descent: Number, leading: Number)",
            keep_arguments,
        ),
    ],
);

pub const MEMBERS: &[Member] = &[
    native("get textWidth(): Number", |vm, this, _| Ok(twips::round(laid_out(vm, this)?.layout().width()).into())),
    native("get textHeight(): Number", |vm, this, _| Ok(twips::round(laid_out(vm, this)?.layout().height()).into())),
    native("get numLines(): int", |vm, this, _| Ok(laid_out(vm, this)?.layout().lines().len().into())),
    // Lines are counted from 1 in scrolling, and from 0 everywhere else.
    native("get scrollV(): int", |vm, this, _| Ok((laid_out(vm, this)?.visible_lines().start + 1).into())),
    native("get bottomScrollV(): int", |vm, this, _| Ok(laid_out(vm, this)?.visible_lines().end.into())),
    native("get maxScrollV(): int", |vm, this, _| Ok((laid_out(vm, this)?.max_scroll() + 1).into())),
    native("get scrollH(): int", |vm, this, _| Ok(laid_out(vm, this)?.horizontal_scroll().into())),
    native("get maxScrollH(): int", |vm, this, _| Ok(laid_out(vm, this)?.max_horizontal_scroll().into())),
    native("set scrollV(value: int): void", |vm, this, args| {
        scroll(vm, this, |field| field.scroll_to(args.int(0).max(1) as usize - 1))
    }),
    native("set scrollH(value: int): void", |vm, this, args| {
        scroll(vm, this, |field| field.scroll_horizontally_to(args.int(0).unsigned_abs().into()))
    }),
    native("getLineLength(lineIndex: int): int", |vm, this, args| Ok(line(vm, this, args)?.range.len().into())),
    native("getLineOffset(lineIndex: int): int", |vm, this, args| Ok(line(vm, this, args)?.range.start.into())),
    native("getLineText(lineIndex: int): String", |vm, this, args| {
        let range = line(vm, this, args)?.range;
        let units = live(vm, this)?.field.text().units()[range].to_vec();
        new_text(vm, &units)
    }),
    native("getLineMetrics(lineIndex: int): TextLineMetrics", |vm, this, args| {
        let Line { left, width, ascent, descent, leading, .. } = line(vm, this, args)?;
        let measures = [left + GUTTER, width, ascent + descent + leading, ascent, descent, leading];
        vm.construct_native(&TEXT_LINE_METRICS, &measures.map(|it| twips::round(it).into())).map(Value::from)
    }),
    native("getLineIndexOfChar(charIndex: int): int", |vm, this, args| {
        let field = laid_out(vm, this)?;
        Ok(or_none(character(field, args).map(|index| field.layout().line_of(index))))
    }),
    native("getLineIndexAtPoint(x: Number, y: Number): int", |vm, this, args| {
        let field = laid_out(vm, this)?;
        Ok(or_none(in_layout(field, args).map(|point| field.layout().line_at(point.y))))
    }),
    native("getCharIndexAtPoint(x: Number, y: Number): int", character_at_point),
    native("getCharBoundaries(charIndex: int): Rectangle", character_boundaries),
    native("getFirstCharInParagraph(charIndex: int): int", |vm, this, args| {
        Ok(or_none(paragraph(vm, this, args)?.map(|paragraph| paragraph.start)))
    }),
    native("getParagraphLength(charIndex: int): int", |vm, this, args| {
        Ok(or_none(paragraph(vm, this, args)?.map(|paragraph| paragraph.len())))
    }),
];

/// A field whose layout is up to date.
fn laid_out(vm: &mut Vm, this: Object) -> Result<&mut Field> {
    let id = display::instance(vm, this)?;
    vm.core.stage.lay_out_field(id);
    vm.core.charge_stage_work();
    Ok(&mut live(vm, this)?.field)
}

fn or_none(index: Option<usize>) -> Value {
    index.map_or(NONE.into(), Value::from)
}

fn scroll(vm: &mut Vm, this: Object, change: impl FnOnce(&mut Field)) -> Result<Value> {
    let field = laid_out(vm, this)?;
    let before = field.text_origin();
    change(field);
    if field.text_origin() != before {
        later(vm, this, |vm, field| emit(vm, field, "scroll"));
    }
    Ok(Value::UNDEFINED)
}

fn line(vm: &mut Vm, this: Object, args: &Args) -> Result<Line> {
    let lines = laid_out(vm, this)?.layout().lines();
    let line = usize::try_from(args.int(0)).ok().and_then(|index| lines.get(index)).cloned();
    line.ok_or_else(|| vm.range_error(2006, &[]))
}

fn character(field: &Field, args: &Args) -> Option<usize> {
    usize::try_from(args.int(0)).ok().filter(|&index| index < field.text().units().len())
}

/// A point of the field's box, from its corner, in the space of the layout. The gutter does not count.
/// Flash looks a pixel to the right, and forgets that the text may be scrolled sideways.
fn in_layout(field: &Field, args: &Args) -> Option<Point> {
    let bounds = field.bounds();
    let point = Point::new(bounds.left + args.number(0) + 1.0, bounds.top + args.number(1));
    let window = bounds.inflated(-GUTTER);
    window.contains(point).then(|| Point::new(point.x - window.left, point.y - field.text_origin().y))
}

/// A point in the leading, or below the text, counts for the line above it.
fn character_at_point(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let field = laid_out(vm, this)?;
    let layout = field.layout();
    Ok(or_none(in_layout(field, args).and_then(|point| layout.character_on_line(layout.line_at(point.y), point.x))))
}

/// The box is as if the text were not scrolled sideways. A character without a width,
/// or farther than just below the lines that show, has none.
fn character_boundaries(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let field = laid_out(vm, this)?;
    let lines = field.visible_lines();
    let index =
        character(field, args).filter(|&index| (lines.start..=lines.end).contains(&field.layout().line_of(index)));
    let Some(cell) = index.and_then(|index| field.layout().character_box(index)).filter(|cell| cell.width() > 0.0)
    else {
        return Ok(Value::NULL);
    };
    let top = cell.top + field.text_origin().y - field.bounds().top;
    let [x, y, width, height] = [cell.left + GUTTER, top, cell.width(), cell.height()].map(twips::round);
    geom::new_rectangle_of_size(vm, x, y, width, height)
}

/// The paragraph around an index, with its newline. At the very end, that counts one that is not there.
fn paragraph(vm: &mut Vm, this: Object, args: &Args) -> Result<Option<std::ops::Range<usize>>> {
    let units = live(vm, this)?.field.text().units();
    let Some((before, after)) = usize::try_from(args.int(0)).ok().and_then(|index| units.split_at_checked(index))
    else {
        return Ok(None);
    };
    let start = before.iter().rposition(|&unit| unit == NEWLINE).map_or(0, |newline| newline + 1);
    let rest = after.iter().position(|&unit| unit == NEWLINE).map_or(after.len().max(1), |newline| newline + 1);
    let paragraph = start..before.len() + rest;
    vm.spend_on_bulk(paragraph.len()).map(|()| Some(paragraph))
}
