//! Sets of characters.

use acetate_script::{unit_to_lowercase, unit_to_uppercase};

/// A set with a name, such as `\d` or `[:alpha:]`.
#[derive(Clone, Copy)]
pub(super) struct Named {
    pub test: fn(char) -> bool,
    pub negated: bool,
}

impl Named {
    /// The set of an escape such as `\w`, of which the capital is the opposite.
    pub fn escape(letter: char) -> Option<Named> {
        let test: fn(char) -> bool = match letter.to_ascii_lowercase() {
            'd' => |it| it.is_ascii_digit(),
            's' => is_space,
            'w' => |it| is_word(it.into()),
            'h' => |it| it.is_whitespace() && !matches!(it, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}'),
            _ => return None,
        };
        Some(Named { test, negated: letter.is_ascii_uppercase() })
    }

    /// The set `[:name:]`.
    pub fn posix(name: &str) -> Option<Named> {
        let test: fn(char) -> bool = match name.strip_prefix('^').unwrap_or(name) {
            "alnum" => |it| it.is_ascii_alphanumeric(),
            "alpha" => |it| it.is_ascii_alphabetic(),
            "ascii" => |it| it.is_ascii(),
            "blank" => |it| it == ' ' || it == '\t',
            "cntrl" => |it| it.is_ascii_control(),
            "digit" => |it| it.is_ascii_digit(),
            "graph" => |it| it.is_ascii_graphic(),
            "lower" => |it| it.is_ascii_lowercase(),
            "print" => |it| it.is_ascii_graphic() || it == ' ',
            "punct" => |it| it.is_ascii_punctuation(),
            "space" => is_space,
            "upper" => |it| it.is_ascii_uppercase(),
            "word" => |it| is_word(it.into()),
            "xdigit" => |it| it.is_ascii_hexdigit(),
            _ => return None,
        };
        Some(Named { test, negated: name.starts_with('^') })
    }
}

fn is_space(character: char) -> bool {
    matches!(character, '\t'..='\r' | ' ')
}

pub(super) fn is_word(code: u32) -> bool {
    u8::try_from(code).is_ok_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The same letter in the other case, or else the same character.
pub(super) fn other_case(code: u32) -> u32 {
    let Ok(unit) = u16::try_from(code) else { return code };
    let lower = unit_to_lowercase(unit);
    let other = if lower == unit { unit_to_uppercase(unit) } else { lower };
    // No other letter, such as the Kelvin sign, stands for an ASCII one.
    if (other < 128) == (unit < 128) { other.into() } else { code }
}

/// A set of Latin-1 characters.
#[derive(Clone, Copy, Default)]
pub(super) struct Bitmap([u64; 4]);

impl Bitmap {
    pub const ALL: Bitmap = Bitmap([u64::MAX; 4]);

    #[inline]
    pub fn contains(&self, code: u8) -> bool {
        self.0[usize::from(code / 64)] >> (code % 64) & 1 == 1
    }

    pub fn insert(&mut self, code: u8) {
        self.0[usize::from(code / 64)] |= 1 << (code % 64);
    }

    pub fn add(&mut self, other: Bitmap) {
        for (word, more) in self.0.iter_mut().zip(other.0) {
            *word |= more;
        }
    }
}

/// What stands between `[` and `]`.
#[derive(Default)]
pub(super) struct Members {
    pub ranges: Vec<(u32, u32)>,
    pub named: Vec<Named>,
}

pub(super) struct Set {
    /// The answers for Latin-1, worked out ahead.
    pub latin1: Bitmap,
    /// The ranges are in order and apart, and no named set is there twice.
    members: Members,
    negated: bool,
    ignore_case: bool,
}

impl Set {
    pub fn new(mut members: Members, negated: bool, ignore_case: bool) -> Set {
        members.ranges.sort_unstable();
        members.ranges.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        members.named.sort_unstable_by_key(|named| (named.test as usize, named.negated));
        members.named.dedup_by_key(|named| (named.test as usize, named.negated));
        let mut set = Set { latin1: Bitmap::default(), members, negated, ignore_case };
        for code in 0..=u8::MAX {
            if set.search(code.into()) {
                set.latin1.insert(code);
            }
        }
        set
    }

    #[inline]
    pub fn contains(&self, code: u32) -> bool {
        u8::try_from(code).map_or_else(|_| self.search(code), |code| self.latin1.contains(code))
    }

    fn search(&self, code: u32) -> bool {
        let Members { ranges, named } = &self.members;
        let in_range = |code| ranges.get(ranges.partition_point(|it| it.1 < code)).is_some_and(|it| it.0 <= code);
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        let found = in_range(code)
            || (self.ignore_case && in_range(other_case(code)))
            || named.iter().any(|named| (named.test)(character) != named.negated);
        found != self.negated
    }
}
