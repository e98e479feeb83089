//! Typed reading of TOML that forgives case and spacing, and knows the line of every fault.

use std::fmt::Display;

use svgtypes::{TransformListParser, TransformListToken};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Color, Error, ErrorKind, Matrix, Rect, Result};

/// One value of the file, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    text: &'a str,
    pub key: &'a str,
    /// Where its key is in the text or, for an item of a list, the item.
    at: usize,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table's properties, which have been checked against those that it may have.
pub(super) struct Table<'a> {
    properties: Vec<(&'static str, Value<'a>)>,
    /// Its `[sub.tables]`, in the order of the file.
    pub children: Vec<Value<'a>>,
}

/// An error about the text at byte `at`.
pub(super) fn fault(text: &str, at: usize, kind: ErrorKind, cause: impl Display) -> Error {
    let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    Error::new(kind, format!("line {line}: {cause}"))
}

/// A name without what people vary in it.
fn plain(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| c.is_whitespace() || "-_".contains(c), "")
        .replace("colour", "color")
        .replace("centre", "center")
}

/// "unknown `what` `name`", with the nearest of `known`, or all of them if none is near.
pub(super) fn unknown(what: &str, name: &str, known: impl Iterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.map(|name| name.as_ref().to_owned()).collect();
    let name: String = name.chars().take(60).collect();
    let likeness = |other: &String| strsim::jaro_winkler(&plain(&name), &plain(other.trim_start_matches("layered-")));
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.75 => format!("unknown {what} {name:?}; did you mean {nearest:?}?"),
        _ => format!("unknown {what} {name:?}; there are: {}", known.join(", ")),
    }
}

impl<'a> Table<'a> {
    /// With `nests`, a table with a header of its own is a child and not a property.
    pub fn new(text: &'a str, table: &'a DeTable<'a>, keys: &[&'static str], nests: bool) -> Result<Self> {
        let mut entries: Vec<Value> =
            table.iter().map(|(key, value)| Value { text, key: key.get_ref(), at: key.span().start, value }).collect();
        entries.sort_by_key(|entry| entry.at);
        let mut table = Self { properties: Vec::new(), children: Vec::new() };
        for entry in entries {
            if nests && entry.is_table() && !text[entry.value.span().start..].starts_with('{') {
                table.children.push(entry);
                continue;
            }
            let key = keys.iter().find(|key| plain(key) == plain(entry.key));
            let key =
                key.ok_or_else(|| fault(text, entry.at, ErrorKind::Format, unknown("key", entry.key, keys.iter())))?;
            if table.get(key).is_some() {
                return Err(entry.error("given twice"));
            }
            table.properties.push((key, entry));
        }
        Ok(table)
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.properties.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// The property, if it is there, as `read` reads it.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// `subject` as `set` changes it with the property, if that is there.
    pub fn apply<S, T>(
        &self,
        subject: S,
        key: &str,
        read: fn(Value<'a>) -> Result<T>,
        set: impl FnOnce(S, T) -> S,
    ) -> Result<S> {
        Ok(match self.read(key, read)? {
            Some(value) => set(subject, value),
            None => subject,
        })
    }

    /// Which of `keys` it has, if any. They exclude each other.
    pub fn one_of(&self, keys: &[&str]) -> Result<Option<(&'static str, Value<'a>)>> {
        let mut present = self.properties.iter().copied().filter(|(name, _)| keys.contains(name));
        match (present.next(), present.next()) {
            (Some((first, _)), Some((_, second))) => Err(second.error(format!("cannot stand beside {first:?}"))),
            (only, _) => Ok(only),
        }
    }

    /// Refuses any of `keys`, which would do nothing without `needed`.
    pub fn refuse(&self, keys: &[&str], needed: &str) -> Result<()> {
        keys.iter().find_map(|key| self.get(key)).map_or(Ok(()), |value| Err(value.error(format!("needs {needed}"))))
    }
}

impl<'a> Value<'a> {
    pub fn error(&self, cause: impl Display) -> Error {
        self.blame(Error::new(ErrorKind::Format, cause))
    }

    /// Another error, as this value's fault.
    pub fn blame(&self, error: Error) -> Error {
        fault(self.text, self.at, error.kind(), format!("{}: {error}", self.key.escape_debug()))
    }

    fn expected(&self, wanted: &str) -> Error {
        self.error(format!("expected {wanted}, found {}", self.value.get_ref().type_str()))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn table(self, keys: &[&'static str], nests: bool) -> Result<Table<'a>> {
        Table::new(self.text, self.value.get_ref().as_table().ok_or_else(|| self.expected("a { table }"))?, keys, nests)
    }

    /// The value under `key` in this table, before its other keys are known.
    pub fn member(self, key: &'static str) -> Result<Self> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a { table }"))?;
        let (name, value) = table
            .iter()
            .find(|(name, _)| plain(name.get_ref()) == key)
            .ok_or_else(|| self.error(format!("needs {key:?}")))?;
        Ok(Self { key, at: name.span().start, value, ..self })
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.expected("a [list]"))?;
        items.iter().map(|value| Self { at: value.span().start, value, ..self }).map(read).collect()
    }

    /// The string exactly as written.
    pub fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("a \"string\""))
    }

    /// The string without stray spaces.
    pub fn name(self) -> Result<&'a str> {
        self.string().map(str::trim)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(self) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return Err(self.expected("a number")),
        };
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.error("the number is out of range"))
    }

    pub fn number_within(self, least: f64, most: f64) -> Result<f64> {
        let number = self.number()?;
        if (least..=most).contains(&number) {
            Ok(number)
        } else {
            Err(self.error(format!("{number} is not from {least} to {most}")))
        }
    }

    pub fn whole_number(self, most: u32) -> Result<u32> {
        let number = self.number_within(0.0, most.into())?;
        if number.fract() == 0.0 {
            Ok(number as u32)
        } else {
            Err(self.error(format!("{number} is not a whole number")))
        }
    }

    pub fn integer(self) -> Result<i32> {
        let number = self.number_within(i32::MIN.into(), i32::MAX.into())?;
        if number.fract() == 0.0 {
            Ok(number as i32)
        } else {
            Err(self.error(format!("{number} is not a whole number")))
        }
    }

    /// `[x, y]`, each as `read` reads it.
    pub fn pair<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<[T; 2]> {
        self.list(read)?.try_into().map_err(|_| self.error("expected [x, y]"))
    }

    pub fn numbers<const N: usize>(self) -> Result<[f64; N]> {
        let numbers = self.list(Self::number)?;
        numbers
            .try_into()
            .map_err(|numbers: Vec<f64>| self.error(format!("expected {N} numbers, found {}", numbers.len())))
    }

    /// `[x, y, width, height]`.
    pub fn rect(self) -> Result<Rect> {
        let [x, y, width, height] = self.numbers()?;
        Some(Rect::from_xywh(x, y, width, height))
            .filter(|rect| !rect.is_empty())
            .ok_or_else(|| self.error("the size is negative"))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.name()?;
        let chosen = choices.iter().find(|(choice, _)| plain(choice) == plain(name));
        chosen
            .map(|&(_, value)| value)
            .ok_or_else(|| self.error(unknown("value", name, choices.iter().map(|choice| choice.0))))
    }

    pub fn color(self) -> Result<Color> {
        crate::parse_color(self.name()?).map_err(|error| self.blame(error))
    }

    /// Colours spread evenly, or `[place, colour]` pairs.
    pub fn stops(self) -> Result<Vec<(f64, Color)>> {
        let items = self.list(Ok)?;
        let stop = |(index, item): (usize, &Self)| match item.list(Ok).as_deref() {
            Ok([place, color]) => Ok((place.number_within(0.0, 1.0)?, color.color()?)),
            Ok(_) => Err(item.error("a stop is a colour, or [place, colour]")),
            Err(_) => Ok((index as f64 / (items.len().max(2) - 1) as f64, item.color()?)),
        };
        let stops: Vec<_> = items.iter().enumerate().map(stop).collect::<Result<_>>()?;
        let rising = !stops.is_empty() && stops.is_sorted_by_key(|stop| stop.0);
        if rising { Ok(stops) } else { Err(self.error("expected one or more stops, in rising order")) }
    }

    /// An SVG transform list.
    pub fn matrix(self) -> Result<Matrix> {
        let slope = |degrees: f64| Matrix::rotate(degrees).b / Matrix::rotate(degrees).a;
        TransformListParser::from(
            self.name()?.to_lowercase().replace("skewx", "skewX").replace("skewy", "skewY").as_str(),
        )
        .try_fold(Matrix::IDENTITY, |outer, token| {
            Ok(outer
                * match token.map_err(|error| self.error(error))? {
                    TransformListToken::Matrix { a, b, c, d, e, f } => Matrix::new(a, b, c, d, e, f),
                    TransformListToken::Translate { tx, ty } => Matrix::translate(tx, ty),
                    TransformListToken::Scale { sx, sy } => Matrix::scale(sx, sy),
                    TransformListToken::Rotate { angle } => Matrix::rotate(angle),
                    TransformListToken::SkewX { angle } => Matrix { c: slope(angle), ..Matrix::IDENTITY },
                    TransformListToken::SkewY { angle } => Matrix { b: slope(angle), ..Matrix::IDENTITY },
                })
        })
    }
}
