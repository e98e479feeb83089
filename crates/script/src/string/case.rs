//! Letter case. Flash maps each unit to one unit, so a string keeps its length: `ß` stays `ß`.

use std::cmp::Ordering;

use super::{StrBuf, StrView};

/// The capital of a unit, or the unit itself.
#[inline]
pub fn unit_to_uppercase(unit: u16) -> u16 {
    match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => byte.to_ascii_uppercase().into(),
        _ => old_uppercase(unit).unwrap_or_else(|| map_to_one(unit, char::to_uppercase)),
    }
}

/// The small letter of a unit, or the unit itself.
#[inline]
pub fn unit_to_lowercase(unit: u16) -> u16 {
    match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => byte.to_ascii_lowercase().into(),
        _ => old_lowercase(unit).unwrap_or_else(|| map_to_one(unit, char::to_lowercase)),
    }
}

/// Where Flash's table of capitals differs from today's Unicode, which gives some of these two letters.
fn old_uppercase(unit: u16) -> Option<u16> {
    Some(match unit {
        0x3c2 => 0x3a2,
        0x3f2 => 0x3a3,
        0x1f80..=0x1f87 | 0x1f90..=0x1f97 | 0x1fa0..=0x1fa7 => unit + 8,
        0x1fb3 | 0x1fc3 | 0x1ff3 => unit + 9,
        _ => return None,
    })
}

/// The same for small letters: the dotted I, the gap among the Greek capitals, and Georgian.
fn old_lowercase(unit: u16) -> Option<u16> {
    Some(match unit {
        0x130 => b'i'.into(),
        0x3a2 => 0x3c2,
        0x10a0..=0x10c5 => unit + 0x30,
        _ => return None,
    })
}

fn map_to_one<I: ExactSizeIterator<Item = char>>(unit: u16, map: fn(char) -> I) -> u16 {
    let mapped = char::from_u32(unit.into()).map(map).filter(|letters| letters.len() == 1);
    let letter = mapped.and_then(|mut letters| letters.next());
    letter.and_then(|letter| u16::try_from(letter).ok()).unwrap_or(unit)
}

impl StrView<'_> {
    /// `String.toUpperCase`.
    pub fn to_uppercase(self) -> StrBuf {
        self.units().map(unit_to_uppercase).collect()
    }

    /// `String.toLowerCase`.
    pub fn to_lowercase(self) -> StrBuf {
        self.units().map(unit_to_lowercase).collect()
    }

    /// The order of the two strings in capitals.
    pub fn cmp_ignore_case(self, other: StrView<'_>) -> Ordering {
        self.units().map(unit_to_uppercase).cmp(other.units().map(unit_to_uppercase))
    }

    /// Whether they differ in nothing but the case of A to Z.
    #[inline]
    pub fn eq_ignore_ascii_case(self, other: StrView<'_>) -> bool {
        let fold = |unit: u16| u8::try_from(unit).map_or(unit, |byte| byte.to_ascii_lowercase().into());
        match (self, other) {
            (StrView::Latin1(a), StrView::Latin1(b)) => a.eq_ignore_ascii_case(b),
            _ => self.len() == other.len() && self.units().map(fold).eq(other.units().map(fold)),
        }
    }
}
