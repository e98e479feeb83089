//! Where a line may be broken.

/// From here on Flash takes every character for a word of its own, as ideographs are.
const FIRST_WIDE: u16 = 0x2300;

/// What may not end a line.
const OPENING: &str = "([{⁅⁽₍〈〈《「『【〔〖〘〚〝﴾︵︷︹︻︽︿﹁﹃﹙﹛﹝（［｛｢";

/// What may not begin one.
const CLOSING: &str = "!),.:;?]}⁆⁾₎〉、。〉》」』】〕〗〙〛〜〞〟﴿︶︸︺︼︾﹀﹂﹄﹚﹜﹞！），．：；？］｝｣";

/// Whether a line may end between two UTF-16 units.
pub(crate) fn may_break(before: u16, after: u16) -> bool {
    let is_among = |unit: u16, set: &str| set.encode_utf16().any(|other| other == unit);
    let is_mid_character = (0xdc00..0xe000).contains(&after);
    match u8::try_from(before) {
        Ok(b' ' | b'-') => true,
        _ if before.max(after) < FIRST_WIDE || is_mid_character => false,
        _ => !is_among(before, OPENING) && !is_among(after, CLOSING),
    }
}
