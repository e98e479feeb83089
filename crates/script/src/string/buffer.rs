//! The owned string.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::StrView;

/// An owned string of UTF-16 units, which appends in place. Read it through [`StrBuf::view`].
#[derive(Clone)]
pub struct StrBuf(Storage);

#[derive(Clone)]
enum Storage {
    Latin1(Vec<u8>),
    Utf16(Vec<u16>),
}

impl StrBuf {
    /// An empty string, which allocates nothing.
    pub const fn new() -> Self {
        Self(Storage::Latin1(Vec::new()))
    }

    /// An empty string with room for so many units.
    pub fn with_capacity(units: usize) -> Self {
        Self(Storage::Latin1(Vec::with_capacity(units)))
    }

    /// The string that has a unit for each byte.
    pub fn from_latin1(bytes: Vec<u8>) -> Self {
        Self(Storage::Latin1(bytes))
    }

    /// The string of these units.
    pub fn from_units(units: &[u16]) -> Self {
        StrView::Utf16(units).into()
    }

    /// The parts, one after the other.
    pub fn concat(parts: &[StrView<'_>]) -> Self {
        let mut joined = Self::with_capacity(parts.iter().map(|part| part.len()).sum());
        for &part in parts {
            joined.push_view(part);
        }
        joined
    }

    /// Borrows the whole string.
    #[inline]
    pub fn view(&self) -> StrView<'_> {
        match &self.0 {
            Storage::Latin1(bytes) => StrView::Latin1(bytes),
            Storage::Utf16(units) => StrView::Utf16(units),
        }
    }

    /// The number of units.
    #[inline]
    pub fn len(&self) -> usize {
        self.view().len()
    }

    /// Whether it has no units.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it holds, spare room included.
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Storage::Latin1(bytes) => bytes.capacity(),
            Storage::Utf16(units) => units.capacity() * size_of::<u16>(),
        }
    }

    /// Appends one unit.
    #[inline]
    pub fn push(&mut self, unit: u16) {
        match (&mut self.0, u8::try_from(unit)) {
            (Storage::Latin1(bytes), Ok(byte)) => bytes.push(byte),
            (Storage::Latin1(_), Err(_)) => self.widen_with(&[unit]),
            (Storage::Utf16(units), _) => units.push(unit),
        }
    }

    /// Appends the one or two units of a character.
    pub fn push_char(&mut self, character: char) {
        self.extend(character.encode_utf16(&mut [0; 2]).iter().copied());
    }

    /// Appends Rust text.
    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push_view(StrView::Latin1(text.as_bytes()));
        } else {
            self.extend(text.encode_utf16());
        }
    }

    /// Appends another string.
    #[inline]
    pub fn push_view(&mut self, more: StrView<'_>) {
        match (&mut self.0, more) {
            (Storage::Latin1(bytes), StrView::Latin1(more)) => bytes.extend_from_slice(more),
            (Storage::Utf16(units), StrView::Utf16(more)) => units.extend_from_slice(more),
            (Storage::Utf16(units), StrView::Latin1(more)) => units.extend(more.iter().map(|&byte| u16::from(byte))),
            (Storage::Latin1(bytes), StrView::Utf16(more)) if more.iter().all(|&unit| unit <= u8::MAX.into()) => {
                bytes.extend(more.iter().map(|&unit| unit as u8));
            }
            (Storage::Latin1(_), StrView::Utf16(more)) => self.widen_with(more),
        }
    }

    /// Keeps the first `length` units.
    pub fn truncate(&mut self, length: usize) {
        match &mut self.0 {
            Storage::Latin1(bytes) => bytes.truncate(length),
            Storage::Utf16(units) => units.truncate(length),
        }
    }

    /// As Rust text without a copy, if it is ASCII.
    pub fn into_ascii(self) -> Result<String, Self> {
        match self.0 {
            Storage::Latin1(bytes) if bytes.is_ascii() => Ok(String::from_utf8(bytes).unwrap_or_default()),
            _ => Err(self),
        }
    }

    #[cold]
    fn widen_with(&mut self, more: &[u16]) {
        let mut units = Vec::with_capacity(self.len() + more.len());
        units.extend(self.view().units());
        units.extend_from_slice(more);
        self.0 = Storage::Utf16(units);
    }
}

impl Default for StrBuf {
    fn default() -> Self {
        Self::new()
    }
}

impl From<StrView<'_>> for StrBuf {
    fn from(view: StrView<'_>) -> Self {
        Self::concat(&[view])
    }
}

impl From<&str> for StrBuf {
    fn from(text: &str) -> Self {
        let mut buffer = Self::with_capacity(text.len());
        buffer.push_str(text);
        buffer
    }
}

impl From<String> for StrBuf {
    fn from(text: String) -> Self {
        if text.is_ascii() { Self::from_latin1(text.into_bytes()) } else { text.as_str().into() }
    }
}

impl<'a> From<&'a StrBuf> for StrView<'a> {
    fn from(buffer: &'a StrBuf) -> Self {
        buffer.view()
    }
}

impl Extend<u16> for StrBuf {
    fn extend<I: IntoIterator<Item = u16>>(&mut self, units: I) {
        for unit in units {
            self.push(unit);
        }
    }
}

impl FromIterator<u16> for StrBuf {
    fn from_iter<I: IntoIterator<Item = u16>>(units: I) -> Self {
        let units = units.into_iter();
        let mut buffer = Self::with_capacity(units.size_hint().0);
        buffer.extend(units);
        buffer
    }
}

impl fmt::Write for StrBuf {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl PartialEq for StrBuf {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl Eq for StrBuf {}

impl PartialEq<&str> for StrBuf {
    fn eq(&self, other: &&str) -> bool {
        self.view() == *other
    }
}

impl Ord for StrBuf {
    fn cmp(&self, other: &Self) -> Ordering {
        self.view().cmp(&other.view())
    }
}

impl PartialOrd for StrBuf {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The same hash as its view has.
impl Hash for StrBuf {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

impl fmt::Display for StrBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for StrBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
