//! `Date`. The clock and the time zone are the host's.

use acetate_script::calendar::{self, Field, Fields, MINUTE, MONTH_NAMES, WEEKDAY_NAMES};

use super::method;
use crate::function::{Call, Native};
use crate::heap::Kind;
use crate::properties::flags;
use crate::value::{Result, ok};
use crate::vm::Vm;

/// What two-digit years count from.
const CENTURY: f64 = 1900.0;

/// What a getter reads, and a setter writes first.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Field(Field),
    Weekday,
    ShortYear,
}

const PARTS: [(&str, Part); 9] = [
    ("FullYear", Part::Field(Field::Year)),
    ("Month", Part::Field(Field::Month)),
    ("Date", Part::Field(Field::Date)),
    ("Hours", Part::Field(Field::Hours)),
    ("Minutes", Part::Field(Field::Minutes)),
    ("Seconds", Part::Field(Field::Seconds)),
    ("Milliseconds", Part::Field(Field::Milliseconds)),
    ("Day", Part::Weekday),
    ("Year", Part::ShortYear),
];

pub fn install(vm: &mut Vm) {
    let class = vm.class("Date", construct);
    let zones: [(&str, Native, Native); 2] = [
        ("", |vm, call| get(vm, call, vm.core.clock.zone_offset), |vm, call| set(vm, call, vm.core.clock.zone_offset)),
        ("UTC", |vm, call| get(vm, call, 0.0), |vm, call| set(vm, call, 0.0)),
    ];
    for (zone, getter, setter) in zones {
        for (variant, (name, part)) in PARTS.into_iter().enumerate() {
            vm.method(class.prototype, &format!("get{zone}{name}"), flags::BUILT_IN, getter, variant);
            if part != Part::Weekday {
                vm.method(class.prototype, &format!("set{zone}{name}"), flags::BUILT_IN, setter, variant);
            }
        }
    }
    let get_time: Native = |vm, call| ok(time(vm, call));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (103, 16),
        &[
            method("getTime", get_time),
            method("setTime", |vm, call| call.number_or(vm, 0, f64::NAN).and_then(|time| store(vm, call, time))),
            method("getTimezoneOffset", |vm, call| {
                ok(time(vm, call)
                    .map(|time| if time.is_finite() { 0.0 - vm.core.clock.zone_offset / MINUTE } else { f64::NAN }))
            }),
            method("toString", |vm, call| ok(time(vm, call).map(|time| describe(time, vm.core.clock.zone_offset)))),
        ],
    );
    vm.methods(class.prototype, flags::BUILT_IN, &[method("valueOf", get_time)]);
    vm.numbered.insert((103, 256), (construct, 0));
    vm.numbered_methods(
        class.constructor,
        flags::CONSTANT,
        (103, 257),
        &[method("UTC", |vm, call| match call.args.len() {
            ..2 => ok(()),
            _ => ok(from_arguments(vm, call)?),
        })],
    );
}

fn time(vm: &Vm, call: &Call<'_>) -> Option<f64> {
    if let Kind::Date(time) = vm.heap[call.this].kind { Some(time) } else { None }
}

fn store(vm: &mut Vm, call: &Call<'_>, time: f64) -> Result {
    let Kind::Date(stored) = &mut vm.heap[call.this].kind else { return ok(()) };
    *stored = calendar::clip(time);
    ok(*stored)
}

fn from_arguments(vm: &mut Vm, call: &Call<'_>) -> Result<f64> {
    let mut fields = Fields::default();
    for (field, value) in Field::ALL.into_iter().zip(call.args) {
        fields[field] = vm.number(value)?;
    }
    // Flash counts negative years from 1900 too.
    if fields[Field::Year] < 100.0 {
        fields[Field::Year] += CENTURY;
    }
    Ok(fields.time())
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let now = vm.core.read_date();
    if !call.constructing {
        return ok(describe(now, vm.core.clock.zone_offset));
    }
    let time = match call.args {
        [] => now,
        [time] => vm.number(time)?,
        _ => from_arguments(vm, call)? - vm.core.clock.zone_offset,
    };
    vm.heap.specialise(call.this, Kind::Date(time));
    ok(())
}

fn get(vm: &Vm, call: &Call<'_>, zone_offset: f64) -> Result {
    let Some(time) = time(vm, call).map(|time| time + zone_offset) else { return ok(()) };
    ok(match PARTS[call.variant].1 {
        Part::Field(field) => Fields::of(time)[field],
        Part::Weekday => calendar::weekday(time),
        Part::ShortYear => Fields::of(time)[Field::Year] - CENTURY,
    })
}

fn set(vm: &mut Vm, call: &Call<'_>, zone_offset: f64) -> Result {
    let Some(time) = time(vm, call) else { return ok(()) };
    let (_, part) = PARTS[call.variant];
    let first = if let Part::Field(field) = part { field } else { Field::Year };
    // Only a year can revive an invalid date.
    let mut fields = Fields::of(if time.is_nan() && first == Field::Year { 0.0 } else { time + zone_offset });
    for (index, &field) in first.setter_arguments().iter().enumerate().take(call.args.len().max(1)) {
        fields[field] = call.number_or(vm, index, f64::NAN)?;
    }
    if part == Part::ShortYear && (0.0..100.0).contains(&fields[Field::Year]) {
        fields[Field::Year] += CENTURY;
    }
    store(vm, call, fields.time() - zone_offset)
}

/// As in `Tue Feb 29 00:00:00 GMT+0000 2000`.
fn describe(time: f64, zone_offset: f64) -> String {
    if !time.is_finite() {
        return "Invalid Date".into();
    }
    let fields = Fields::of(time + zone_offset);
    let [year, month, date, hours, minutes, seconds, _] = Field::ALL.map(|field| fields[field] as i64);
    let weekday = WEEKDAY_NAMES[calendar::weekday(time + zone_offset) as usize % WEEKDAY_NAMES.len()];
    let month = MONTH_NAMES[month as usize % MONTH_NAMES.len()];
    let sign = if zone_offset < 0.0 { '-' } else { '+' };
    let zone_minutes = (zone_offset.abs() / MINUTE) as u32;
    let zone = format!("GMT{sign}{:02}{:02}", zone_minutes / 60, zone_minutes % 60);
    format!("{weekday} {month} {date} {hours:02}:{minutes:02}:{seconds:02} {zone} {year}")
}
