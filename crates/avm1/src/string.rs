//! Shared strings.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, RangeBounds};
use std::sync::atomic::{self, AtomicU32};
use std::sync::{Arc, LazyLock, OnceLock};

use acetate_script::{StrBuf, StrView};

use crate::key::folded_hash;

/// A shared string of UTF-16 units, which grows in place while it has one holder.
///
/// It dereferences to Rust text, for names, paths and all else that leaves the engine. That is free
/// for ASCII. Any other string is converted once, with U+FFFD for each lone surrogate, so whatever
/// scripts can see of a string goes through [`Str::view`].
#[derive(Clone)]
pub struct Str(Arc<Shared>);

struct Shared {
    content: Content,
    has_path_delimiter: bool,
    /// [`UNHASHED`] until it serves as a key.
    hash: AtomicU32,
}

const UNHASHED: u32 = 0;

enum Content {
    Ascii(String),
    Other { units: StrBuf, utf8: OnceLock<Box<str>> },
}

impl Content {
    #[inline]
    fn view(&self) -> StrView<'_> {
        match self {
            Self::Ascii(text) => StrView::Latin1(text.as_bytes()),
            Self::Other { units, .. } => units.view(),
        }
    }

    fn push(&mut self, more: StrView<'_>) {
        match self {
            Self::Ascii(text) if is_ascii(more) => text.push_str(&more.to_utf8()),
            Self::Ascii(_) => {
                *self = Self::Other { units: StrBuf::concat(&[self.view(), more]), utf8: OnceLock::new() }
            }
            Self::Other { units, utf8 } => {
                units.push_view(more);
                utf8.take();
            }
        }
    }
}

fn is_ascii(text: StrView<'_>) -> bool {
    match text {
        StrView::Latin1(bytes) => bytes.is_ascii(),
        StrView::Utf16(units) => units.iter().fold(0, |bits, unit| bits | unit) < 0x80,
    }
}

fn has_path_delimiter(text: StrView<'_>) -> bool {
    // Without an early exit the loop is vectorised.
    let is_delimiter = |byte| (byte == b'/') | (byte == b':') | (byte == b'.');
    match text {
        StrView::Latin1(bytes) => bytes.iter().fold(false, |found, &byte| found | is_delimiter(byte)),
        StrView::Utf16(units) => units.iter().any(|&unit| u8::try_from(unit).is_ok_and(is_delimiter)),
    }
}

impl Str {
    fn new(content: Content) -> Self {
        let has_path_delimiter = has_path_delimiter(content.view());
        Self(Arc::new(Shared { content, has_path_delimiter, hash: AtomicU32::new(UNHASHED) }))
    }

    pub fn from_units(units: &[u16]) -> Self {
        StrBuf::from_units(units).into()
    }

    #[inline]
    pub fn view(&self) -> StrView<'_> {
        self.0.content.view()
    }

    /// The number of units.
    #[inline]
    pub fn len(&self) -> usize {
        self.view().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn to_units(&self) -> Vec<u16> {
        match self.view() {
            StrView::Latin1(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
            StrView::Utf16(units) => units.to_vec(),
        }
    }

    /// The part of `range` that exists.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        self.view().slice(range).into()
    }

    /// Adds `more` at the end, and says how many units had to be written: all, if it has another holder.
    pub fn append(&mut self, more: StrView<'_>) -> usize {
        let Some(shared) = Arc::get_mut(&mut self.0) else {
            *self = StrBuf::concat(&[self.view(), more]).into();
            return self.len();
        };
        shared.content.push(more);
        shared.has_path_delimiter |= has_path_delimiter(more);
        *shared.hash.get_mut() = UNHASHED;
        more.len()
    }

    /// Whether both hold one and the same string.
    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether it holds a slash, a colon or a dot.
    #[inline]
    pub fn has_path_delimiter(&self) -> bool {
        self.0.has_path_delimiter
    }

    /// Its hash as the name of a property.
    #[inline]
    pub fn key_hash(&self) -> u32 {
        let mut hash = self.0.hash.load(atomic::Ordering::Relaxed);
        if hash == UNHASHED {
            hash = folded_hash(self);
            self.0.hash.store(hash, atomic::Ordering::Relaxed);
        }
        hash
    }

    /// This holder's share of the memory, so that summing over all holders counts it once.
    pub fn shared_bytes(&self) -> usize {
        let content = match &self.0.content {
            Content::Ascii(text) => text.capacity(),
            Content::Other { units, utf8 } => units.heap_bytes() + utf8.get().map_or(0, |text| text.len()),
        };
        (size_of::<Shared>() + content) / Arc::strong_count(&self.0)
    }
}

impl Default for Str {
    fn default() -> Self {
        static EMPTY: LazyLock<Str> = LazyLock::new(|| "".into());
        EMPTY.clone()
    }
}

impl From<StrBuf> for Str {
    fn from(units: StrBuf) -> Self {
        Self::new(match units.into_ascii() {
            Ok(text) => Content::Ascii(text),
            Err(units) => Content::Other { units, utf8: OnceLock::new() },
        })
    }
}

impl From<StrView<'_>> for Str {
    fn from(text: StrView<'_>) -> Self {
        StrBuf::from(text).into()
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        if text.is_ascii() { Self::new(Content::Ascii(text)) } else { StrBuf::from(text).into() }
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0.content {
            Content::Ascii(text) => text,
            Content::Other { units, utf8 } => utf8.get_or_init(|| units.view().to_utf8().into()),
        }
    }
}

impl PartialEq for Str {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.view() == other.view()
    }
}

impl PartialOrd for Str {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.view().cmp(&other.view()))
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
