//! Dates as Flash reads them.
//!
//! There is no fixed order. A word names a month, a zone or a half of the day, and the meaning of a number follows
//! from its size and from the marks on either side of it.

use acetate_script::calendar::{Field, Fields, MINUTE, MONTH_NAMES, WEEKDAY_NAMES};

/// A number this large can only be a year.
const LEAST_YEAR: i32 = 70;

/// What has been read so far.
#[derive(Default)]
struct Parts {
    year: Option<i32>,
    month: Option<i32>,
    date: Option<i32>,
    hours: Option<i32>,
    minutes: Option<i32>,
    seconds: Option<i32>,
    /// Minutes ahead of UTC.
    zone: Option<i32>,
}

/// The time that the text names. Without a zone of its own it is `zone_offset` ahead of UTC.
pub(super) fn parse(mut text: &str, zone_offset: f64) -> Option<f64> {
    let mut parts = Parts::default();
    let mut mark = None;
    while let Some(first) = text.chars().next() {
        if first.is_ascii_digit() {
            let digits = take_while(&mut text, char::is_ascii_digit);
            parts.add_number(digits.parse().ok()?, mark.take(), text.chars().next())?;
        } else if first.is_ascii_alphabetic() {
            parts.add_word(take_while(&mut text, char::is_ascii_alphabetic))?;
            mark = None;
        } else {
            text = text.get(1..)?;
            match first {
                '/' | ':' | '+' => mark = Some(first),
                '-' if text.starts_with(|next: char| next.is_ascii_digit()) => mark = Some(first),
                '-' | ',' | ..=' ' => {}
                _ => return None,
            }
        }
    }
    let mut fields = Fields::default();
    fields[Field::Year] = parts.year?.into();
    fields[Field::Month] = parts.month?.into();
    fields[Field::Date] = parts.date?.into();
    fields[Field::Hours] = parts.hours.unwrap_or(0).into();
    fields[Field::Minutes] = parts.minutes.unwrap_or(0).into();
    fields[Field::Seconds] = parts.seconds.unwrap_or(0).into();
    Some(fields.time() - parts.zone.map_or(zone_offset, |minutes| f64::from(minutes) * MINUTE))
}

fn take_while<'a>(text: &mut &'a str, test: fn(&char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|next| !test(&next)).unwrap_or(text.len()));
    *text = rest;
    taken
}

/// Fails if the part has been given before.
fn fill(part: &mut Option<i32>, number: i32) -> Option<()> {
    part.replace(number).is_none().then_some(())
}

impl Parts {
    fn add_number(&mut self, number: i32, before: Option<char>, after: Option<char>) -> Option<()> {
        let ends_plainly = matches!(after, None | Some(',' | ..=' '));
        if let Some(sign @ ('+' | '-')) = before {
            // Either hours alone, or hours and minutes.
            let minutes = if number < 24 { number * 60 } else { number / 100 * 60 + number % 100 };
            let earlier = self.zone.replace(if sign == '+' { minutes } else { -minutes });
            return matches!(earlier, None | Some(0)).then_some(());
        }
        let follows_date = before == Some('/') && self.month.is_some() && self.date.is_some() && self.year.is_none();
        if number >= LEAST_YEAR || follows_date {
            let year = if number < 100 { number + 1900 } else { number };
            return fill(&mut self.year, year).filter(|()| ends_plainly || after == Some('/'));
        }
        match after {
            Some(':') if self.hours.is_none() => fill(&mut self.hours, number),
            Some(':') => fill(&mut self.minutes, number),
            Some('/') if self.month.is_none() => fill(&mut self.month, number - 1),
            Some('/') => fill(&mut self.date, number),
            _ if !ends_plainly && after != Some('-') => None,
            _ if self.hours.is_some() && self.minutes.is_none() => fill(&mut self.minutes, number),
            _ if self.minutes.is_some() && self.seconds.is_none() => fill(&mut self.seconds, number),
            _ => fill(&mut self.date, number),
        }
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        match word {
            "GMT" | "UTC" => self.zone = Some(0),
            "AM" | "PM" => {
                let hours = self.hours.filter(|&hours| hours <= 12)?;
                self.hours = Some(hours % 12 + if word == "PM" { 12 } else { 0 });
            }
            _ if WEEKDAY_NAMES.contains(&word) => {}
            _ => self.month = Some(MONTH_NAMES.iter().position(|&name| name == word)? as i32),
        }
        Some(())
    }
}
