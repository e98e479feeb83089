//! Where a line may be broken.

use std::ops::Range;

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::LineBreakOptions;

const ZERO_WIDTH_SPACE: u16 = 0x200b;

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
        _ if before == ZERO_WIDTH_SPACE => true,
        _ if before.max(after) < FIRST_WIDE || is_mid_character => false,
        _ => !is_among(before, OPENING) && !is_among(after, CLOSING),
    }
}

/// Where words start among `range`, in Thai, Lao, Burmese and Khmer, which write no spaces between them.
pub(crate) fn word_starts(units: &[u16], range: Range<usize>) -> Vec<usize> {
    let is_unspaced = |unit: u16| matches!(unit, 0x0e00..=0x0eff | 0x1000..=0x109f | 0x1780..=0x17ff);
    let mut starts = Vec::new();
    let mut offset = range.start;
    for stretch in units[range].chunk_by(|&a, &b| is_unspaced(a) == is_unspaced(b)) {
        if is_unspaced(stretch[0]) {
            let segmenter = LineSegmenter::new_lstm(LineBreakOptions::default());
            let inner = segmenter.segment_utf16(stretch).filter(|index| (1..stretch.len()).contains(index));
            starts.extend(inner.map(|index| offset + index));
        }
        offset += stretch.len();
    }
    starts
}
