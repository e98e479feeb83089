//! The methods of `String` that take a pattern.

use std::ops::Range;

use acetate_script::{StrBuf, StrView};

use super::pattern::{Captures, join_surrogates};
use super::{REG_EXP, as_regexp, exec, find, group_value, part, regexp};
use crate::{Args, Member, Object, Result, Str, Value, Vm, native};

pub(in crate::builtins) const STRING_METHODS: &[Member] = &[
    native("AS3 prototype match(pattern = undefined): Array", matches),
    native("AS3 prototype replace(pattern = undefined, replacement = undefined): String", replace),
    native("AS3 prototype search(pattern = undefined): int", |vm, _, args| {
        let text = vm.to_string(args.receiver())?;
        let pattern = to_regexp(vm, args.value(0))?;
        Ok(find(vm, pattern, text, 0)?.map_or(Value::int(-1), |found| found.whole().start.into()))
    }),
    native("AS3 prototype split(separator = undefined, limit = 0xffffffff): Array", split),
];

fn to_regexp(vm: &mut Vm, value: Value) -> Result<Object> {
    if let Some(pattern) = as_regexp(vm, value) {
        return Ok(pattern);
    }
    let source = vm.to_string(value)?;
    vm.construct_native(&REG_EXP, &[source.into()])
}

/// Where the character at a position ends.
fn character_end(text: StrView<'_>, start: usize) -> usize {
    let pair = text.unit(start).zip(text.unit(start + 1));
    start + if pair.is_some_and(|(high, low)| join_surrogates(high.into(), low.into()).is_some()) { 2 } else { 1 }
}

fn matches(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let text = vm.to_string(args.receiver())?;
    let pattern = to_regexp(vm, args.value(0))?;
    if !regexp(vm, pattern).global {
        return exec(vm, pattern, text);
    }
    let mut parts = Vec::new();
    let mut position = 0;
    let last_index = loop {
        let Some(found) = find(vm, pattern, text, position)? else { break 0 };
        // Flash stops at a match that makes no progress.
        if found.whole().end == position {
            break position as i32;
        }
        position = found.whole().end;
        vm.check_heap(size_of_val(&parts[..]))?;
        parts.push(part(vm, text, found.whole())?);
    };
    // And it moves a `lastIndex` that would end as it began.
    let state = regexp(vm, pattern);
    state.last_index = last_index + i32::from(last_index == state.last_index);
    Ok(vm.new_array(parts).into())
}

fn split(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let text = vm.to_string(args.receiver())?;
    let limit = if args.value(1).is_undefined() { u32::MAX } else { vm.to_uint(args.value(1))? };
    let length = vm.view(text).len();
    let Some(pattern) = as_regexp(vm, args.value(0)).filter(|_| length > 0 && limit > 0) else {
        let separator = vm.to_string(args.value(0))?;
        return vm.split_string(text, separator, limit);
    };
    if regexp(vm, pattern).source == Str::EMPTY {
        return vm.split_string(text, Str::EMPTY, limit);
    }
    let limit = limit as usize;
    let mut parts = Vec::new();
    let mut position = 0;
    // Unlike ECMAScript, Flash splits no further once a match is empty.
    while let Some(found) = find(vm, pattern, text, position)?.filter(|found| !found.whole().is_empty()) {
        vm.check_heap(size_of_val(&parts[..]))?;
        parts.push(part(vm, text, position..found.whole().start)?);
        // If the groups reached the limit, Flash has by now added one part too many.
        if parts.len() >= limit {
            break;
        }
        for group in (1..found.count()).take(limit - parts.len()) {
            parts.push(group_value(vm, text, &found, group)?);
        }
        position = found.whole().end;
    }
    if parts.len() < limit {
        parts.push(part(vm, text, position..length)?);
    }
    Ok(vm.new_array(parts).into())
}

#[derive(Clone, Copy)]
enum Replacement {
    Function(Value),
    Template(Str),
}

fn replace(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let text = vm.to_string(args.receiver())?;
    let replacement = match args.value(1) {
        function if vm.is_function(function) => Replacement::Function(function),
        template => Replacement::Template(vm.to_string(template)?),
    };
    match as_regexp(vm, args.value(0)) {
        Some(pattern) => replace_matches(vm, text, pattern, replacement),
        None => {
            let wanted = vm.to_string(args.value(0))?;
            replace_text(vm, text, wanted, replacement)
        }
    }
}

/// Without a pattern, `$` means nothing.
fn replace_text(vm: &mut Vm, text: Str, wanted: Str, replacement: Replacement) -> Result<Value> {
    vm.spend_on_bulk(vm.view(text).len())?;
    let Some(start) = vm.view(text).find(vm.view(wanted), 0) else { return Ok(text.into()) };
    let middle = match replacement {
        Replacement::Template(template) => template,
        Replacement::Function(function) => {
            let result = vm.call(function, Value::NULL, &[wanted.into(), start.into(), text.into()])?;
            vm.to_string(result)?
        }
    };
    let mut out = StrBuf::new();
    append(vm, &mut out, text, 0..start)?;
    append(vm, &mut out, middle, 0..vm.view(middle).len())?;
    append(vm, &mut out, text, start + vm.view(wanted).len()..vm.view(text).len())?;
    Ok(vm.string(out))
}

fn replace_matches(vm: &mut Vm, text: Str, pattern: Object, replacement: Replacement) -> Result<Value> {
    let mut out = StrBuf::new();
    let mut copied = 0;
    let mut position = 0;
    while let Some(found) = find(vm, pattern, text, position)? {
        let whole = found.whole();
        append(vm, &mut out, text, copied..whole.start)?;
        match replacement {
            Replacement::Template(template) => expand(vm, &mut out, template, text, &found)?,
            Replacement::Function(function) => {
                let result = call_with_groups(vm, function, text, &found)?;
                append(vm, &mut out, result, 0..vm.view(result).len())?;
            }
        }
        copied = whole.end;
        position = if whole.is_empty() { character_end(vm.view(text), whole.end) } else { whole.end };
        if !regexp(vm, pattern).global {
            break;
        }
    }
    append(vm, &mut out, text, copied..vm.view(text).len())?;
    Ok(vm.string(out))
}

/// A group that took no part is empty here, and not `undefined`.
fn call_with_groups(vm: &mut Vm, function: Value, text: Str, found: &Captures) -> Result<Str> {
    let groups = (0..found.count()).map(|group| part(vm, text, found.group(group).unwrap_or_default()));
    let mut arguments = groups.collect::<Result<Vec<_>>>()?;
    arguments.extend([Value::from(found.whole().start), text.into()]);
    let result = vm.call(function, Value::NULL, &arguments)?;
    vm.to_string(result)
}

fn append(vm: &mut Vm, out: &mut StrBuf, text: Str, range: Range<usize>) -> Result<()> {
    vm.check_heap(out.heap_bytes() + range.len())?;
    vm.spend(1 + range.len() / 32)?;
    out.push_view(vm.view(text).slice(range));
    Ok(())
}

/// Appends a template, with what each `$` in it stands for.
fn expand(vm: &mut Vm, out: &mut StrBuf, template: Str, text: Str, found: &Captures) -> Result<()> {
    let mut position = 0;
    while let Some(dollar) = vm.view(template).find(StrView::ascii("$"), position) {
        let after = vm.view(template).slice(dollar + 1..);
        if let Some((range, length)) = substitution(after, found, vm.view(text).len()) {
            append(vm, out, template, position..dollar)?;
            append(vm, out, text, range)?;
            position = dollar + 1 + length;
        } else {
            let is_doubled = after.starts_with(StrView::ascii("$"));
            append(vm, out, template, position..dollar + 1)?;
            position = dollar + 1 + usize::from(is_doubled);
        }
    }
    append(vm, out, template, position..vm.view(template).len())
}

/// The part of the text that the code after a `$` stands for, and the length of that code.
fn substitution(code: StrView<'_>, found: &Captures, text_length: usize) -> Option<(Range<usize>, usize)> {
    let character = |index| char::from_u32(code.unit(index)?.into());
    let digit = |index| character(index)?.to_digit(10).map(|digit| digit as usize);
    match character(0)? {
        '&' => Some((found.whole(), 1)),
        '`' => Some((0..found.whole().start, 1)),
        '\'' => Some((found.whole().end..text_length, 1)),
        _ => {
            let first = digit(0)?;
            let group = digit(1).map(|second| first * 10 + second).filter(|&it| it < found.count()).unwrap_or(first);
            // Flash reads `$01` as the first group, but skips only the `0`.
            let length = if group < 10 { 1 } else { 2 };
            (1..found.count()).contains(&group).then(|| (found.group(group).unwrap_or_default(), length))
        }
    }
}
