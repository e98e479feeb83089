//! Reading and changing the formats of a `TextField`.

use std::ops::Range;

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_text::FormatChange;

use super::field::{editable, live};
use super::format::{color_of, new_text_format, style_of};
use crate::inert::keep_arguments;

/// What changing the format of one run costs.
const RUN_COST: usize = 20;

pub static TEXT_RUN: NativeClass = NativeClass::new(
    "class flash.text.TextRun",
    &[
        field("var beginIndex: int"),
        field("var endIndex: int"),
        field("var textFormat: TextFormat"),
        native("new(beginIndex: int, endIndex: int, textFormat: TextFormat)", keep_arguments),
    ],
);

pub fn default_format(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let format = FormatChange::from(&**live(vm, this)?.field.default_format());
    new_text_format(vm, format)
}

pub fn set_default_format(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let format = vm.non_null(args.object(0), "format")?;
    let change = style_of(vm, format).format;
    editable(vm, this)?.restyle_default(&change);
    Ok(Value::UNDEFINED)
}

pub fn set_color(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let change = FormatChange { color: Some(color_of(args.uint(0))), ..FormatChange::default() };
    let field = &mut live(vm, this)?.field;
    field.restyle_default(&change);
    let runs = field.restyle(0..usize::MAX, &change);
    vm.spend(RUN_COST * runs).map(Value::from)
}

/// With no start it is the whole text, and with no end one character.
fn range_of(vm: &mut Vm, this: Object, start: i32, end: i32) -> Result<Range<usize>> {
    let length = live(vm, this)?.field.text().units().len();
    let range = match (usize::try_from(start), usize::try_from(end)) {
        (Err(_), Err(_)) => 0..length,
        (Err(_), Ok(end)) => 0..end,
        (Ok(start), Err(_)) => start..start + 1,
        (Ok(start), Ok(end)) => start..end,
    };
    if range.start > range.end || range.end > length { Err(vm.range_error(2006, &[])) } else { Ok(range) }
}

pub fn format(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let range = range_of(vm, this, args.int(0), args.int(1))?;
    let text = live(vm, this)?.field.text();
    let runs = text.runs(range.clone()).count();
    let common = text.common_format(range);
    vm.spend(RUN_COST * runs)?;
    new_text_format(vm, common)
}

pub fn set_format(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let format = vm.non_null(args.object(0), "format")?;
    let change = style_of(vm, format).format;
    let range = range_of(vm, this, args.int(1), args.int(2))?;
    let runs = editable(vm, this)?.restyle(range, &change);
    vm.spend(RUN_COST * runs).map(Value::from)
}

pub fn runs(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let [start, end] = [0, 1].map(|index| args.int(index).max(0) as usize);
    let runs = live(vm, this)?.field.text().runs(start..end);
    let runs: Vec<_> = runs.map(|(range, format)| (range, FormatChange::from(&**format))).collect();
    let mut objects = Vec::new();
    for (range, format) in runs {
        let arguments = [range.start.into(), range.end.into(), new_text_format(vm, format)?];
        objects.push(Value::from(vm.construct_native(&TEXT_RUN, &arguments)?));
    }
    Ok(vm.new_array(objects).into())
}
