//! The borrowed string.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::{Bound, RangeBounds};
use std::slice;

/// A borrowed string of UTF-16 units. All indices and lengths count units.
#[derive(Clone, Copy)]
pub enum StrView<'a> {
    /// A byte for each unit.
    Latin1(&'a [u8]),
    /// The units themselves, which may all happen to fit Latin-1.
    Utf16(&'a [u16]),
}

impl<'a> StrView<'a> {
    /// The string without units.
    pub const EMPTY: StrView<'static> = StrView::Latin1(&[]);

    /// Views a literal, which must be ASCII. [`StrBuf`](super::StrBuf) converts any other text.
    pub const fn ascii(text: &'a str) -> Self {
        debug_assert!(text.is_ascii());
        Self::Latin1(text.as_bytes())
    }

    /// The number of units.
    #[inline]
    pub const fn len(self) -> usize {
        match self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(units) => units.len(),
        }
    }

    /// Whether it has no units.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The unit at `index`.
    #[inline]
    pub fn unit(self, index: usize) -> Option<u16> {
        match self {
            Self::Latin1(bytes) => bytes.get(index).map(|&byte| byte.into()),
            Self::Utf16(units) => units.get(index).copied(),
        }
    }

    /// The part of `range` that exists. A backward range is empty.
    #[inline]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => usize::MAX,
        };
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = end.min(self.len());
        let start = start.min(end);
        match self {
            Self::Latin1(bytes) => Self::Latin1(&bytes[start..end]),
            Self::Utf16(units) => Self::Utf16(&units[start..end]),
        }
    }

    /// The units before `index`, and those from there on.
    pub fn split_at(self, index: usize) -> (Self, Self) {
        (self.slice(..index), self.slice(index..))
    }

    /// The units, in order.
    #[inline]
    pub fn units(self) -> Units<'a> {
        Units(match self {
            Self::Latin1(bytes) => UnitSource::Latin1(bytes.iter()),
            Self::Utf16(units) => UnitSource::Utf16(units.iter()),
        })
    }

    /// The characters, with U+FFFD for each lone surrogate.
    pub fn chars(self) -> impl Iterator<Item = char> + 'a {
        char::decode_utf16(self.units()).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// As Rust text, with U+FFFD for each lone surrogate. ASCII stored as Latin-1 is not copied.
    pub fn to_utf8(self) -> Cow<'a, str> {
        match self {
            Self::Latin1(bytes) if bytes.is_ascii() => Cow::Borrowed(str::from_utf8(bytes).unwrap_or_default()),
            _ => Cow::Owned(self.chars().collect()),
        }
    }
}

impl Default for StrView<'_> {
    fn default() -> Self {
        StrView::EMPTY
    }
}

impl PartialEq for StrView<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Latin1(a), Self::Latin1(b)) => a == b,
            (Self::Utf16(a), Self::Utf16(b)) => a == b,
            (a, b) => a.len() == b.len() && a.units().eq(b.units()),
        }
    }
}

impl Eq for StrView<'_> {}

impl PartialEq<str> for StrView<'_> {
    fn eq(&self, other: &str) -> bool {
        self.units().eq(other.encode_utf16())
    }
}

impl PartialEq<&str> for StrView<'_> {
    fn eq(&self, other: &&str) -> bool {
        *self == **other
    }
}

/// By unit, as ECMAScript orders strings.
impl Ord for StrView<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (*self, *other) {
            (Self::Latin1(a), Self::Latin1(b)) => a.cmp(b),
            (Self::Utf16(a), Self::Utf16(b)) => a.cmp(b),
            (a, b) => a.units().cmp(b.units()),
        }
    }
}

impl PartialOrd for StrView<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for StrView<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        fn hash_units<U: Copy + Into<u64>>(units: &[U], state: &mut impl Hasher) {
            for four in units.chunks(4) {
                state.write_u64(four.iter().fold(0, |word, &unit| word << 16 | unit.into()));
            }
        }
        state.write_usize(self.len());
        match *self {
            Self::Latin1(bytes) => hash_units(bytes, state),
            Self::Utf16(units) => hash_units(units, state),
        }
    }
}

impl fmt::Display for StrView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_utf8())
    }
}

impl fmt::Debug for StrView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for decoded in char::decode_utf16(self.units()) {
            match decoded {
                Ok(character) => write!(f, "{}", character.escape_debug())?,
                Err(error) => write!(f, "\\u{{{:x}}}", error.unpaired_surrogate())?,
            }
        }
        f.write_char('"')
    }
}

/// The units of a string, from [`StrView::units`].
#[derive(Clone)]
pub struct Units<'a>(UnitSource<'a>);

#[derive(Clone)]
enum UnitSource<'a> {
    Latin1(slice::Iter<'a, u8>),
    Utf16(slice::Iter<'a, u16>),
}

impl Iterator for Units<'_> {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        match &mut self.0 {
            UnitSource::Latin1(bytes) => bytes.next().map(|&byte| byte.into()),
            UnitSource::Utf16(units) => units.next().copied(),
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            UnitSource::Latin1(bytes) => bytes.size_hint(),
            UnitSource::Utf16(units) => units.size_hint(),
        }
    }
}

impl DoubleEndedIterator for Units<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u16> {
        match &mut self.0 {
            UnitSource::Latin1(bytes) => bytes.next_back().map(|&byte| byte.into()),
            UnitSource::Utf16(units) => units.next_back().copied(),
        }
    }
}

impl ExactSizeIterator for Units<'_> {}
