//! `Date`. The clock and the time zone are the host's.

use crate::function::{Call, Native};
use crate::heap::Kind;
use crate::properties::flags;
use crate::value::{Result, ok};
use crate::vm::Vm;

const DAY: f64 = 86_400_000.0;
/// The fields of a date, greatest first, and then the day of the week.
const FIELDS: [&str; 8] = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds", "Day"];
/// Added to a field's index in the variant of a method.
const UTC: usize = 8;
const SHORT_YEAR: usize = 16;

pub fn install(vm: &mut Vm) {
    let class = vm.class("Date", construct);
    for (zone, zone_name) in [(0, ""), (UTC, "UTC")] {
        for (field, name) in FIELDS.into_iter().enumerate().chain([(SHORT_YEAR, "Year")]) {
            vm.method(class.prototype, &format!("get{zone_name}{name}"), flags::BUILT_IN, get_field, zone + field);
            if name != "Day" {
                vm.method(class.prototype, &format!("set{zone_name}{name}"), flags::BUILT_IN, set_fields, zone + field);
            }
        }
    }
    let get_time: Native = |vm, call| ok(time(vm, call));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN,
        (103, 16),
        &[
            ("getTime", get_time),
            ("setTime", |vm, call| call.number_or(vm, 0, f64::NAN).and_then(|time| store(vm, call, time))),
            ("getTimezoneOffset", |vm, call| {
                ok(time(vm, call).map(|time| time * 0.0 - vm.core.clock.zone_offset / 60_000.0))
            }),
            ("toString", |vm, call| ok(time(vm, call).map(|time| describe(time, vm.core.clock.zone_offset)))),
        ],
    );
    vm.methods(class.prototype, flags::BUILT_IN, &[("valueOf", get_time)]);
    vm.numbered.insert((103, 256), (construct, 0));
    vm.numbered_methods(
        class.constructor,
        flags::CONSTANT,
        (103, 257),
        &[("UTC", |vm, call| match call.args.len() {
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
    *stored = if time.abs() <= 8.64e15 { time.trunc() } else { f64::NAN };
    ok(*stored)
}

/// The day on which a month starts, counted from 1970. Years here begin in March.
fn first_day(year: f64, month: f64) -> f64 {
    let (year, month) = (year + ((month - 2.0) / 12.0).floor(), (month - 2.0).rem_euclid(12.0));
    let leap_days = (year / 4.0).floor() - (year / 100.0).floor() + (year / 400.0).floor();
    year * 365.0 + leap_days + ((153.0 * month + 2.0) / 5.0).floor() - 719_468.0
}

fn split(time: f64) -> [f64; 8] {
    let day = (time / DAY).floor();
    // An estimate from the mean length of a month is off by one at most.
    let estimate = (day / 30.436_875).floor();
    let months =
        [estimate + 1.0, estimate].into_iter().find(|&it| first_day(1970.0, it) <= day).unwrap_or(estimate - 1.0);
    let unit = |length: f64, count: f64| (time / length).floor().rem_euclid(count);
    [
        1970.0 + (months / 12.0).floor(),
        months.rem_euclid(12.0),
        day - first_day(1970.0, months) + 1.0,
        unit(3_600_000.0, 24.0),
        unit(60_000.0, 60.0),
        unit(1000.0, 60.0),
        unit(1.0, 1000.0),
        (day + 4.0).rem_euclid(7.0),
    ]
}

fn join(fields: [f64; 8]) -> f64 {
    let [year, month, date, hours, minutes, seconds, milliseconds, _] = fields.map(f64::trunc);
    (first_day(year, month) + date - 1.0) * DAY + ((hours * 60.0 + minutes) * 60.0 + seconds) * 1000.0 + milliseconds
}

fn from_arguments(vm: &mut Vm, call: &Call<'_>) -> Result<f64> {
    let mut fields = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    for (field, value) in fields.iter_mut().zip(call.args) {
        *field = vm.number(value)?;
    }
    fields[0] += if fields[0] < 100.0 { 1900.0 } else { 0.0 };
    Ok(join(fields))
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let now = vm.core.clock.start_date + vm.core.read_timer();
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

fn zone_offset(vm: &Vm, call: &Call<'_>) -> f64 {
    if call.variant & UTC == 0 { vm.core.clock.zone_offset } else { 0.0 }
}

fn get_field(vm: &mut Vm, call: &Call<'_>) -> Result {
    let century = if call.variant & SHORT_YEAR == 0 { 0.0 } else { 1900.0 };
    ok(time(vm, call).map(|time| split(time + zone_offset(vm, call))[call.variant % UTC] - century))
}

fn set_fields(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(time) = time(vm, call) else { return ok(()) };
    let (first, offset) = (call.variant % UTC, zone_offset(vm, call));
    let mut fields = split(if time.is_nan() && first == 0 { 0.0 } else { time + offset });
    let end = if first < 3 { 3 } else { 7 };
    for (index, field) in fields[first..end].iter_mut().enumerate().take(call.args.len().max(1)) {
        *field = call.number_or(vm, index, f64::NAN)?;
    }
    if call.variant & SHORT_YEAR != 0 && (0.0..100.0).contains(&fields[0]) {
        fields[0] += 1900.0;
    }
    store(vm, call, join(fields) - offset)
}

fn describe(time: f64, offset: f64) -> String {
    const DAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    if !time.is_finite() {
        return "Invalid Date".into();
    }
    let [year, month, date, hours, minutes, seconds, _, day] = split(time + offset).map(|field| field as i64);
    let (day, month) = (DAYS[day as usize % 7], MONTHS[month as usize % 12]);
    let (sign, zone) = (if offset < 0.0 { '-' } else { '+' }, (offset.abs() / 60_000.0) as u32);
    format!(
        "{day} {month} {date} {hours:02}:{minutes:02}:{seconds:02} GMT{sign}{:02}{:02} {year}",
        zone / 60,
        zone % 60
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_and_times_agree() {
        assert_eq!(describe(951_782_400_000.0, 0.0), "Tue Feb 29 00:00:00 GMT+0000 2000");
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..5000 {
            let time = random.i64(-8_000_000_000_000_000..8_000_000_000_000_000) as f64;
            let fields = split(time);
            assert!((1.0..=31.0).contains(&fields[2]), "{fields:?}");
            assert_eq!(join(fields), time);
        }
    }
}
