//! The names by which properties are found.

use crate::string::Str;

/// A hash that is blind to letter case, so that one table serves every SWF version.
#[inline]
pub fn folded_hash(text: &str) -> u32 {
    if text.is_ascii() { ascii_folded_hash(text) } else { ascii_folded_hash(&small_letters(text).collect::<String>()) }
}

fn small_letters(text: &str) -> impl Iterator<Item = char> {
    // These letters, or their partners, came into Unicode after Flash's tables were made.
    let is_late = |letter| matches!(u32::from(letter), 0x23a..=0x24f | 0x3f7..=0x3ff | 0x4fa..=0x52f | 0x2c00..=0xfeff);
    text.chars().map(move |letter| letter.to_lowercase().next().filter(|_| !is_late(letter)).unwrap_or(letter))
}

const fn ascii_folded_hash(text: &str) -> u32 {
    const FNV_BASIS: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;
    // Of a long string only this much of each end is worth the time.
    const END: usize = 96;
    let bytes = text.as_bytes();
    let mut hash = FNV_BASIS;
    let mut i = 0;
    while i < bytes.len() {
        hash = (hash ^ bytes[i].to_ascii_lowercase() as u32).wrapping_mul(FNV_PRIME);
        i = if i == END && bytes.len() > 2 * END { bytes.len() - END } else { i + 1 };
    }
    hash
}

/// Compares two names as a movie does. Before SWF 7 letter case does not count.
#[inline]
pub fn same_name(a: &str, b: &str, case_sensitive: bool) -> bool {
    a == b || (!case_sensitive && differ_only_in_case(a, b))
}

#[inline]
fn differ_only_in_case(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && !b.is_ascii() && small_letters(a).eq(small_letters(b)))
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

    /// The key of a name that is ASCII, and no number.
    pub const fn word(text: &'a str) -> Self {
        Self::Text { text, hash: ascii_folded_hash(text), shared: None }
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
            Self::Text { text, hash, shared } => {
                Name::Text { text: shared.cloned().unwrap_or_else(|| text.into()), hash }
            }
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
        Self::index(text).unwrap_or_else(|| Self::Text { text, hash: folded_hash(text), shared: None })
    }
}

impl<'a> From<&'a Str> for Key<'a> {
    #[inline]
    fn from(text: &'a Str) -> Self {
        Self::index(text).unwrap_or_else(|| Self::Text { text, hash: text.key_hash(), shared: Some(text) })
    }
}

impl<'a> From<&'a Name> for Key<'a> {
    #[inline]
    fn from(name: &'a Name) -> Self {
        match name {
            Name::Index(index) => Self::Index(*index),
            Name::Text { text, hash } => Self::Text { text, hash: *hash, shared: Some(text) },
        }
    }
}

/// The name of a property, owned.
#[derive(Clone, Debug)]
pub enum Name {
    Index(u32),
    Text { text: Str, hash: u32 },
}

impl Name {
    /// Its share of the memory of its text.
    pub fn shared_bytes(&self) -> usize {
        match self {
            Self::Index(_) => 0,
            Self::Text { text, .. } => text.shared_bytes(),
        }
    }

    pub fn to_str(&self) -> Str {
        match self {
            Self::Index(index) => index.to_string().into(),
            Self::Text { text, .. } => text.clone(),
        }
    }

    #[inline]
    pub fn matches(&self, key: Key<'_>, case_sensitive: bool) -> bool {
        match (self, key) {
            (Self::Index(a), Key::Index(b)) => *a == b,
            (Self::Text { text: own, hash: own_hash }, Key::Text { text, hash, shared }) if *own_hash == hash => {
                match shared {
                    Some(text) => own == text || (!case_sensitive && own.view().cmp_ignore_case(text.view()).is_eq()),
                    None => same_name(own, text, case_sensitive),
                }
            }
            _ => false,
        }
    }
}

impl From<Str> for Name {
    #[inline]
    fn from(text: Str) -> Self {
        match Key::index(&text) {
            Some(Key::Index(index)) => Self::Index(index),
            _ => Self::Text { hash: text.key_hash(), text },
        }
    }
}

impl From<i32> for Name {
    fn from(index: i32) -> Self {
        u32::try_from(index).map_or_else(|_| Str::from(index.to_string()).into(), Self::Index)
    }
}
