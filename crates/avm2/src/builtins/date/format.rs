//! Dates as Flash prints them.

use acetate_script::calendar::{self, Field, Fields, MINUTE, MONTH_NAMES, WEEKDAY_NAMES};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `Tue Feb 1 17:05:00 GMT-0800 2005`
    Whole,
    /// `Tue Feb 1 2005`
    Date,
    /// `17:05:00 GMT-0800`
    Time,
    /// `Tue Feb 1 2005 05:05:00 PM`
    Locale,
    /// `05:05:00 PM`
    LocaleTime,
    /// `Wed Feb 2 01:05:00 2005 UTC`
    Utc,
}

pub(super) fn format(time: f64, zone_offset: f64, style: Style) -> String {
    if time.is_nan() {
        return "Invalid Date".to_owned();
    }
    let time = if style == Style::Utc { time } else { time + zone_offset };
    let fields = Fields::of(time);
    let [year, month, date, hours, minutes, seconds, _] = Field::ALL.map(|field| fields[field] as i32);
    let weekday = WEEKDAY_NAMES[calendar::weekday(time) as usize];
    let day = format!("{weekday} {} {date}", MONTH_NAMES[month as usize]);
    let clock = format!("{hours:02}:{minutes:02}:{seconds:02}");
    let half_of_day = if hours < 12 { "AM" } else { "PM" };
    let short_clock = format!("{:02}:{minutes:02}:{seconds:02} {half_of_day}", (hours + 11) % 12 + 1);
    let sign = if zone_offset < 0.0 { '-' } else { '+' };
    let zone_minutes = (zone_offset.abs() / MINUTE) as i32;
    let zone = format!("GMT{sign}{:02}{:02}", zone_minutes / 60, zone_minutes % 60);
    match style {
        Style::Whole => format!("{day} {clock} {zone} {year}"),
        Style::Date => format!("{day} {year}"),
        Style::Time => format!("{clock} {zone}"),
        Style::Locale => format!("{day} {year} {short_clock}"),
        Style::LocaleTime => short_clock,
        Style::Utc => format!("{day} {clock} {year} UTC"),
    }
}
