//! `String`.

use acetate_script::{StrBuf, StrView, unit_to_lowercase, unit_to_uppercase};

use super::list::wrapped_index;
use super::number::this_primitive;
use crate::{Args, Class, NativeClass, Object, Result, Str, Value, Vm, field, native};

pub(super) static STRING: NativeClass = NativeClass::new(
    "final class String",
    &[
        field("static const length: int = 1"),
        native("class new(value = '')", convert),
        native("class call(value = '')", convert),
        native("static AS3 fromCharCode(...codes): String", from_char_code),
        native("get length(): int", |vm, _, args| Ok(this(vm, args).map(|this| vm.view(this).len())?.into())),
        native("AS3 prototype charAt(index: Number = 0): String", |vm, _, args| {
            let unit = unit_at(vm, args)?;
            Ok(vm.string(unit.into_iter().collect::<StrBuf>()))
        }),
        native("AS3 prototype charCodeAt(index: Number = 0): Number", |vm, _, args| {
            Ok(unit_at(vm, args)?.map_or(Value::NAN, Value::from))
        }),
        native("AS3 prototype concat(...values): String", concat),
        native("AS3 prototype indexOf(text: String = 'undefined', start: Number = 0): int", |vm, _, args| {
            search(vm, args, 0.0, |text, pattern, start| text.find(pattern, start))
        }),
        native(
            "AS3 prototype lastIndexOf(text: String = 'undefined', start: Number = 0x7fffffff): int",
            |vm, _, args| search(vm, args, f64::INFINITY, |text, pattern, start| text.rfind(pattern, start)),
        ),
        native("AS3 prototype localeCompare(other = undefined): int", locale_compare),
        native("AS3 prototype slice(start: Number = 0, end: Number = 0x7fffffff): String", slice),
        native("AS3 prototype substring(start: Number = 0, end: Number = 0x7fffffff): String", substring),
        native("AS3 prototype substr(start: Number = 0, length: Number = 0x7fffffff): String", substr),
        native("AS3 prototype toLowerCase(): String", to_lower_case),
        native("AS3 prototype toLocaleLowerCase(): String", to_lower_case),
        native("AS3 prototype toUpperCase(): String", to_upper_case),
        native("AS3 prototype toLocaleUpperCase(): String", to_upper_case),
        native("AS3 prototype toString(): String", |vm, _, args| {
            this_primitive(vm, args, &[Class::STRING], Value::EMPTY_STRING, "toString")
        }),
        native("AS3 prototype valueOf(): String", |vm, _, args| {
            this_primitive(vm, args, &[Class::STRING], Value::EMPTY_STRING, "valueOf")
        }),
    ],
)
.and(super::regexp::STRING_METHODS)
.on_set_up(|vm, class| {
    // Unlike the other methods, this one has its public twin on the class.
    let function = vm.new_native_function("(...codes): String", from_char_code);
    vm.set(class, "fromCharCode", function)
});

/// `this`, which for a prototype's function can be anything.
fn this(vm: &mut Vm, args: &Args) -> Result<Str> {
    vm.to_string(args.receiver())
}

fn clamped_index(index: f64, length: usize) -> usize {
    (index as usize).min(length)
}

fn convert(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    Ok(vm.to_string(args.value(0))?.into())
}

fn from_char_code(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let text = args.all().iter().map(|&code| Ok(vm.to_int(code)? as u16)).collect::<Result<StrBuf>>()?;
    Ok(vm.string(text))
}

fn unit_at(vm: &mut Vm, args: &Args) -> Result<Option<u16>> {
    let this = this(vm, args)?;
    let index = args.number(0);
    Ok(if index <= -1.0 { None } else { vm.view(this).unit(index as usize) })
}

fn concat(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let mut joined = this(vm, args)?;
    for &value in args.all() {
        let more = vm.to_string(value)?;
        joined = vm.concat(joined, more)?;
    }
    Ok(joined.into())
}

type Finder = fn(StrView<'_>, StrView<'_>, usize) -> Option<usize>;

fn search(vm: &mut Vm, args: &Args, start_for_nan: f64, find: Finder) -> Result<Value> {
    let this = this(vm, args)?;
    let Some(pattern) = args.string(0) else { return Ok(Value::int(-1)) };
    let length = vm.view(this).len();
    let start = clamped_index(if args.number(1).is_nan() { start_for_nan } else { args.number(1) }, length);
    let found = find(vm.view(this), vm.view(pattern), start);
    vm.spend_on_bulk(found.map_or(length, |at| at.abs_diff(start)))?;
    Ok(found.map_or(Value::int(-1), Value::from))
}

/// The difference of the first units that differ, or else of the lengths.
fn locale_compare(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let this = this(vm, args)?;
    if args.value(0).is_nullish() && vm.swf_version() < 12 {
        return Ok(u8::from(this == Str::EMPTY).into());
    }
    let other = vm.to_string(args.value(0))?;
    vm.spend_on_comparison(this.into(), other.into())?;
    let (this, other) = (vm.view(this), vm.view(other));
    let difference = this.units().zip(other.units()).map(|(a, b)| i32::from(a) - i32::from(b)).find(|&it| it != 0);
    Ok(difference.unwrap_or(this.len() as i32 - other.len() as i32).into())
}

fn part(vm: &mut Vm, args: &Args, bounds: impl FnOnce(usize) -> (usize, usize)) -> Result<Value> {
    let this = this(vm, args)?;
    let (start, end) = bounds(vm.view(this).len());
    let before = vm.heap_bytes();
    let part = vm.substring(this, start, end);
    vm.spend_on_bulk(vm.heap_bytes() - before)?;
    Ok(part.into())
}

fn slice(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    part(vm, args, |length| (wrapped_index(args.number(0), length), wrapped_index(args.number(1), length)))
}

fn substring(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    part(vm, args, |length| {
        let start = clamped_index(args.number(0), length);
        let end = clamped_index(args.number(1), length);
        (start.min(end), start.max(end))
    })
}

fn substr(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    part(vm, args, |length| {
        let start = wrapped_index(args.number(0), length);
        let end = start + wrapped_index(args.number(1), length);
        // A negative length counts from the end, but gives nothing if the part would then reach the end.
        (start, if args.number(1) < 0.0 && end >= length { start } else { end })
    })
}

impl Vm {
    /// `string.split(separator, limit)`, for a separator that is no pattern.
    pub(crate) fn split_string(&mut self, string: Str, separator: Str, limit: u32) -> Result<Value> {
        let length = self.view(string).len();
        let gap = self.view(separator).len();
        self.spend_on_bulk(length)?;
        let mut parts = Vec::new();
        let mut start = 0;
        while parts.len() < limit as usize && start <= length {
            let found = if gap == 0 { Some(start + 1) } else { self.view(string).find(self.view(separator), start) };
            let end = found.filter(|&end| end + gap.max(1) <= length);
            self.spend(1)?;
            self.check_heap(size_of_val(&parts[..]))?;
            parts.push(self.substring(string, start, end.unwrap_or(length)).into());
            start = end.map_or(usize::MAX, |end| end + gap);
        }
        Ok(self.new_array(parts).into())
    }
}

fn map_case(vm: &mut Vm, args: &Args, map: fn(u16) -> u16) -> Result<Value> {
    let this = this(vm, args)?;
    vm.spend(vm.view(this).len() / 8)?;
    Ok(vm.string(vm.view(this).units().map(map).collect::<StrBuf>()))
}

fn to_lower_case(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    map_case(vm, args, |unit| match unit {
        0x130 => b'i'.into(),
        0x3a2 => 0x3c2,
        0x10a0..=0x10c5 => unit + 0x30,
        _ => in_old_unicode(unit, unit_to_lowercase),
    })
}

fn to_upper_case(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    map_case(vm, args, |unit| match unit {
        0xb5 => unit,
        0x3c2 => 0x3a2,
        0x3f2 => 0x3a3,
        0x1f80..=0x1faf => unit | 8,
        0x1fb3 | 0x1fc3 | 0x1ff3 => unit + 9,
        _ => in_old_unicode(unit, unit_to_uppercase),
    })
}

/// Flash's tables of letter case are older than these letters, and differ from today's for a few others.
fn in_old_unicode(unit: u16, map: fn(u16) -> u16) -> u16 {
    let is_new =
        |unit| matches!(unit, 0x234..=0x24f | 0x500..=0x52f | 0x1c80..=0x1cbf | 0x2c00..=0x2dff | 0xa640..=0xabff);
    Some(map(unit)).filter(|&mapped| !is_new(mapped) && !is_new(unit)).unwrap_or(unit)
}
