//! The date arithmetic of ECMA-262. A *time* counts milliseconds from the start of 1970, without
//! leap seconds, and is NaN when invalid. Time zones are the caller's: add the offset first.

use std::ops::{Index, IndexMut};

/// The milliseconds in a second.
pub const SECOND: f64 = 1000.0;
/// The milliseconds in a minute.
pub const MINUTE: f64 = 60.0 * SECOND;
/// The milliseconds in an hour.
pub const HOUR: f64 = 60.0 * MINUTE;
/// The milliseconds in a day.
pub const DAY: f64 = 24.0 * HOUR;

/// The days of the week, as dates print them.
pub const WEEKDAY_NAMES: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
/// The months, as dates print them.
pub const MONTH_NAMES: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

const EPOCH_YEAR: f64 = 1970.0;
/// 1 January 1970 was a Thursday.
const EPOCH_WEEKDAY: f64 = 4.0;
const DAYS_FROM_MARCH_OF_YEAR_0_TO_EPOCH: f64 = 719_468.0;
const MEAN_DAYS_IN_MONTH: f64 = 365.2425 / 12.0;
const FARTHEST_TIME: f64 = 100_000_000.0 * DAY;

/// One of the [`Fields`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// The whole year.
    Year,
    /// From 0 for January.
    Month,
    /// The day of the month, from 1.
    Date,
    /// From 0 to 23.
    Hours,
    /// From 0 to 59.
    Minutes,
    /// From 0 to 59.
    Seconds,
    /// From 0 to 999.
    Milliseconds,
}

impl Field {
    /// In the order of the arguments of `new Date`.
    pub const ALL: [Self; 7] =
        [Self::Year, Self::Month, Self::Date, Self::Hours, Self::Minutes, Self::Seconds, Self::Milliseconds];

    /// The fields that its setter takes: itself, and the lesser ones of the date or of the time of day.
    pub fn setter_arguments(self) -> &'static [Self] {
        let last = if self <= Self::Date { Self::Date } else { Self::Milliseconds };
        &Self::ALL[self as usize..=last as usize]
    }
}

/// A time, taken apart. A field may be set out of its range, and then carries into the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fields([f64; 7]);

impl Fields {
    /// The fields of `time`, which are all NaN if it is.
    pub fn of(time: f64) -> Self {
        let day = (time / DAY).floor();
        // An estimate from the mean length of a month is off by one at most.
        let estimate = (day / MEAN_DAYS_IN_MONTH).floor();
        let has_begun = |months: &f64| first_day(EPOCH_YEAR, *months) <= day;
        let months = [estimate + 1.0, estimate].into_iter().find(has_begun).unwrap_or(estimate - 1.0);
        let count = |unit: f64, next_unit: f64| (time.rem_euclid(next_unit) / unit).floor();
        Self([
            EPOCH_YEAR + (months / 12.0).floor(),
            months.rem_euclid(12.0),
            day - first_day(EPOCH_YEAR, months) + 1.0,
            count(HOUR, DAY),
            count(MINUTE, HOUR),
            count(SECOND, MINUTE),
            count(1.0, SECOND),
        ])
    }

    /// The time that they name. Fractions are dropped.
    pub fn time(&self) -> f64 {
        let [year, month, date, hours, minutes, seconds, milliseconds] = self.0.map(f64::trunc);
        let day = first_day(year, month) + date - 1.0;
        day * DAY + (hours * HOUR + minutes * MINUTE + seconds * SECOND) + milliseconds
    }
}

/// The start of year 0: what the arguments left out of `new Date` stand for.
impl Default for Fields {
    fn default() -> Self {
        Self([0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0])
    }
}

impl Index<Field> for Fields {
    type Output = f64;

    fn index(&self, field: Field) -> &f64 {
        &self.0[field as usize]
    }
}

impl IndexMut<Field> for Fields {
    fn index_mut(&mut self, field: Field) -> &mut f64 {
        &mut self.0[field as usize]
    }
}

/// The day of the week, from 0 for Sunday.
pub fn weekday(time: f64) -> f64 {
    ((time / DAY).floor() + EPOCH_WEEKDAY).rem_euclid(7.0)
}

/// ECMAScript's TimeClip: whole milliseconds, or NaN beyond a hundred million days.
pub fn clip(time: f64) -> f64 {
    if time.abs() <= FARTHEST_TIME { time.trunc() } else { f64::NAN }
}

/// The day on which a month starts, counted from 1970.
fn first_day(year: f64, month: f64) -> f64 {
    // In a year that starts in March the leap day comes last, and every five months have 153 days.
    let months_since_march = month - 2.0;
    let year = year + (months_since_march / 12.0).floor();
    let days_in_year = ((153.0 * months_since_march.rem_euclid(12.0) + 2.0) / 5.0).floor();
    let leap_days = (year / 4.0).floor() - (year / 100.0).floor() + (year / 400.0).floor();
    year * 365.0 + leap_days + days_in_year - DAYS_FROM_MARCH_OF_YEAR_0_TO_EPOCH
}
