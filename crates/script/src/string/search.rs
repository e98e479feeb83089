//! Finding, splitting and trimming. A search takes time in proportion to the two lengths added.

use super::StrView;

/// Up to this length, comparing a pattern at every place beats preparing it.
const SHORT_PATTERN: usize = 16;

/// Whether ECMAScript counts the unit as white space or as the end of a line.
pub fn is_whitespace(unit: u16) -> bool {
    matches!(
        unit,
        0x09..=0x0d | 0x20 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff
    )
}

impl<'a> StrView<'a> {
    /// Whether `prefix` begins it.
    pub fn starts_with(self, prefix: StrView<'_>) -> bool {
        self.slice(..prefix.len()) == prefix
    }

    /// Whether `suffix` ends it.
    pub fn ends_with(self, suffix: StrView<'_>) -> bool {
        self.slice(self.len().saturating_sub(suffix.len())..) == suffix
    }

    /// What follows `prefix`, if that begins it.
    pub fn strip_prefix(self, prefix: StrView<'_>) -> Option<Self> {
        self.starts_with(prefix).then(|| self.slice(prefix.len()..))
    }

    /// Where the first unit that passes `test` is.
    #[inline]
    pub fn position(self, mut test: impl FnMut(u16) -> bool) -> Option<usize> {
        match self {
            Self::Latin1(bytes) => bytes.iter().position(|&byte| test(byte.into())),
            Self::Utf16(units) => units.iter().position(|&unit| test(unit)),
        }
    }

    /// Where the last unit that passes `test` is.
    #[inline]
    pub fn rposition(self, test: impl FnMut(u16) -> bool) -> Option<usize> {
        self.units().rposition(test)
    }

    /// Where `pattern` first stands, at `from` or later. An empty pattern stands everywhere up to the end.
    pub fn find(self, pattern: StrView<'_>, from: usize) -> Option<usize> {
        let last = self.len().checked_sub(pattern.len()).filter(|&last| from <= last)?;
        let Some(first_unit) = pattern.unit(0) else { return Some(from) };
        if pattern.len() > SHORT_PATTERN {
            let end = end_of_first_match(self.slice(from..).units(), &pattern.units().collect::<Vec<_>>())?;
            return Some(from + end - pattern.len());
        }
        let mut start = from;
        loop {
            start += self.slice(start..=last).position(|unit| unit == first_unit)?;
            if self.slice(start..).starts_with(pattern) {
                return Some(start);
            }
            start += 1;
        }
    }

    /// Where `pattern` last stands, starting at `from` or earlier.
    pub fn rfind(self, pattern: StrView<'_>, from: usize) -> Option<usize> {
        let last = self.len().checked_sub(pattern.len())?.min(from);
        if pattern.len() > SHORT_PATTERN {
            let text = self.slice(..last + pattern.len());
            let end = end_of_first_match(text.units().rev(), &pattern.units().rev().collect::<Vec<_>>())?;
            return Some(text.len() - end);
        }
        (0..=last).rev().find(|&start| self.slice(start..).starts_with(pattern))
    }

    /// Whether `pattern` stands anywhere in it.
    pub fn contains(self, pattern: StrView<'_>) -> bool {
        self.find(pattern, 0).is_some()
    }

    /// What comes before and after the first `separator`.
    pub fn split_once(self, separator: StrView<'_>) -> Option<(Self, Self)> {
        let start = self.find(separator, 0)?;
        Some((self.slice(..start), self.slice(start + separator.len()..)))
    }

    /// The parts between the separators. An empty separator gives each unit, as `String.split` does.
    pub fn split<'s>(self, separator: StrView<'s>) -> Split<'a, 's> {
        let has_parts = !(self.is_empty() && separator.is_empty());
        Split { rest: has_parts.then_some(self), separator }
    }

    /// Without the units at the start that pass `test`.
    pub fn trim_start_by(self, mut test: impl FnMut(u16) -> bool) -> Self {
        self.slice(self.position(|unit| !test(unit)).unwrap_or(self.len())..)
    }

    /// Without the units at the end that pass `test`.
    pub fn trim_end_by(self, mut test: impl FnMut(u16) -> bool) -> Self {
        self.slice(..self.rposition(|unit| !test(unit)).map_or(0, |last| last + 1))
    }

    /// Without [white space](is_whitespace) at either end.
    pub fn trim(self) -> Self {
        self.trim_start_by(is_whitespace).trim_end_by(is_whitespace)
    }
}

/// The Knuth-Morris-Pratt search: how many units of `text` are read when `pattern` is first complete.
fn end_of_first_match(text: impl Iterator<Item = u16>, pattern: &[u16]) -> Option<usize> {
    // `borders[i]` is the length of the longest proper prefix of `pattern[..=i]` that also ends it.
    let advance = |borders: &[usize], mut matched: usize, unit: u16| {
        while matched > 0 && pattern[matched] != unit {
            matched = borders[matched - 1];
        }
        matched + usize::from(pattern[matched] == unit)
    };
    let mut borders = vec![0; pattern.len()];
    for index in 1..pattern.len() {
        borders[index] = advance(&borders, borders[index - 1], pattern[index]);
    }
    let mut matched = 0;
    for (index, unit) in text.enumerate() {
        matched = advance(&borders, matched, unit);
        if matched == pattern.len() {
            return Some(index + 1);
        }
    }
    None
}

/// The parts of a string, from [`StrView::split`].
#[derive(Clone)]
pub struct Split<'a, 's> {
    rest: Option<StrView<'a>>,
    separator: StrView<'s>,
}

impl<'a> Iterator for Split<'a, '_> {
    type Item = StrView<'a>;

    fn next(&mut self) -> Option<StrView<'a>> {
        let rest = self.rest.take()?;
        let halves = if self.separator.is_empty() {
            (rest.len() > 1).then(|| rest.split_at(1))
        } else {
            rest.split_once(self.separator)
        };
        let Some((part, after)) = halves else { return Some(rest) };
        self.rest = Some(after);
        Some(part)
    }
}
