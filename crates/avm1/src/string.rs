//! Immutable strings, and the keys by which properties are found.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

/// A shared string. It is kept as UTF-8, and scripts index it by UTF-16 unit.
#[derive(Clone)]
pub struct Str(Arc<Text>);

struct Text {
    text: Box<str>,
    hash: u32,
    is_ascii: bool,
    has_path_delimiter: bool,
    units: OnceLock<Box<[u16]>>,
}

impl Str {
    pub fn from_units(units: &[u16]) -> Self {
        String::from_utf16_lossy(units).into()
    }

    /// The length that scripts see.
    pub fn length(&self) -> usize {
        if self.0.is_ascii { self.len() } else { self.units().len() }
    }

    pub fn units(&self) -> &[u16] {
        self.0.units.get_or_init(|| self.encode_utf16().collect())
    }

    pub fn unit(&self, index: usize) -> Option<u16> {
        if self.0.is_ascii { self.as_bytes().get(index).map(|&b| b.into()) } else { self.units().get(index).copied() }
    }

    /// The units from `start` up to `end`, as far as they exist.
    pub fn slice(&self, start: usize, end: usize) -> Self {
        let end = end.min(self.length());
        let range = start.min(end)..end;
        if self.0.is_ascii { self[range].into() } else { Self::from_units(&self.units()[range]) }
    }

    /// Whether it holds a slash, a colon or a dot.
    pub fn has_path_delimiter(&self) -> bool {
        self.0.has_path_delimiter
    }

    /// This holder's share of the memory, so that summing over all holders counts it once.
    pub fn shared_bytes(&self) -> usize {
        let units = self.0.units.get().map_or(0, |units| units.len() * 2);
        (size_of::<Text>() + self.len() + units) / Arc::strong_count(&self.0)
    }
}

impl Default for Str {
    fn default() -> Self {
        static EMPTY: LazyLock<Str> = LazyLock::new(|| "".into());
        EMPTY.clone()
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        Self(Arc::new(Text {
            hash: folded_hash(&text),
            is_ascii: text.is_ascii(),
            has_path_delimiter: text.bytes().any(|byte| matches!(byte, b'/' | b':' | b'.')),
            text: text.into(),
            units: OnceLock::new(),
        }))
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
        &self.0.text
    }
}

impl PartialEq for Str {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl PartialOrd for Str {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some((**self).cmp(other))
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// A hash that is blind to letter case, so that one table serves every SWF version.
const fn folded_hash(text: &str) -> u32 {
    // Most long strings are never keys, so only their ends are worth the time.
    const END: usize = 96;
    let bytes = text.as_bytes();
    let (mut hash, mut i) = (0x811c_9dc5_u32, 0);
    while i < bytes.len() {
        hash = (hash ^ bytes[i].to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
        i = if i == END && bytes.len() > 2 * END { bytes.len() - END } else { i + 1 };
    }
    hash
}

/// Compares two names as a movie does. Before SWF 7 letter case does not count.
#[inline]
pub fn same_name(a: &str, b: &str, case_sensitive: bool) -> bool {
    a == b || (!case_sensitive && a.eq_ignore_ascii_case(b))
}

/// The name of a property, borrowed. Array indices never become text.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Index(u32),
    Text { text: &'a str, hash: u32, shared: Option<&'a Str> },
}

impl<'a> Key<'a> {
    pub const PROTO: Key<'static> = Key::word("__proto__");
    pub const LENGTH: Key<'static> = Key::word("length");
    pub const RESOLVE: Key<'static> = Key::word("__resolve");

    /// The key of a name that is no number.
    pub const fn word(text: &'a str) -> Self {
        Self::Text { text, hash: folded_hash(text), shared: None }
    }

    #[inline]
    pub fn hash(self) -> u32 {
        match self {
            Self::Index(index) => index,
            Self::Text { hash, .. } => hash,
        }
    }

    /// The text, unless it is an index.
    #[inline]
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Index(_) => None,
            Self::Text { text, .. } => Some(text),
        }
    }

    pub fn to_name(self) -> Name {
        match self {
            Self::Index(index) => Name::Index(index),
            Self::Text { text, shared, .. } => Name::Text(shared.cloned().unwrap_or_else(|| text.into())),
        }
    }

    pub fn to_str(self) -> Str {
        self.to_name().to_str()
    }

    #[inline]
    fn index(text: &str) -> Option<Self> {
        let canonical = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
        if canonical { text.parse::<i32>().ok().map(|index| Self::Index(index as u32)) } else { None }
    }
}

impl<'a> From<&'a str> for Key<'a> {
    fn from(text: &'a str) -> Self {
        Self::index(text).unwrap_or_else(|| Self::word(text))
    }
}

impl<'a> From<&'a Str> for Key<'a> {
    #[inline]
    fn from(text: &'a Str) -> Self {
        Self::index(text).unwrap_or(Self::Text { text, hash: text.0.hash, shared: Some(text) })
    }
}

impl<'a> From<&'a Name> for Key<'a> {
    #[inline]
    fn from(name: &'a Name) -> Self {
        match name {
            Name::Index(index) => Self::Index(*index),
            Name::Text(text) => Self::Text { text, hash: text.0.hash, shared: Some(text) },
        }
    }
}

/// The name of a property, owned.
#[derive(Clone, Debug)]
pub enum Name {
    Index(u32),
    Text(Str),
}

impl Name {
    pub fn to_str(&self) -> Str {
        match self {
            Self::Index(index) => index.to_string().into(),
            Self::Text(text) => text.clone(),
        }
    }

    #[inline]
    pub fn matches(&self, key: Key<'_>, case_sensitive: bool) -> bool {
        match (self, key) {
            (Self::Index(a), Key::Index(b)) => *a == b,
            (Self::Text(a), Key::Text { text, hash, .. }) => a.0.hash == hash && same_name(a, text, case_sensitive),
            _ => false,
        }
    }
}

impl From<Str> for Name {
    #[inline]
    fn from(text: Str) -> Self {
        match Key::index(&text) {
            Some(Key::Index(index)) => Self::Index(index),
            _ => Self::Text(text),
        }
    }
}

impl From<i32> for Name {
    fn from(index: i32) -> Self {
        u32::try_from(index).map_or_else(|_| Self::Text(index.to_string().into()), Self::Index)
    }
}
