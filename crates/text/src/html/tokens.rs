//! Tags, attributes and entities.

#[derive(Debug)]
pub(super) enum Token<'a> {
    Text(&'a str),
    /// The name is in lower case.
    Open {
        name: String,
        attributes: &'a str,
        is_empty: bool,
    },
    Close(String),
}

/// The tokens up to the end, or up to a tag that never closes.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        while let Some(comment) = rest.strip_prefix("<!--") {
            rest = comment.split_once("-->")?.1;
        }
        let Some(tag) = rest.strip_prefix('<') else {
            let text;
            (text, rest) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
            return (!text.is_empty()).then_some(Token::Text(text));
        };
        let end = tag_end(tag)?;
        rest = &tag[end + 1..];
        if let Some(name) = tag[..end].strip_prefix('/') {
            return Some(Token::Close(name.trim().to_lowercase()));
        }
        let (tag, is_empty) = tag[..end].strip_suffix('/').map_or((&tag[..end], false), |tag| (tag, true));
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        Some(Token::Open { name: name.to_lowercase(), attributes, is_empty })
    })
}

/// Where the first `>` outside quotes is.
fn tag_end(tag: &str) -> Option<usize> {
    let mut quote = None;
    tag.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    })
}

/// The names, in lower case, and the values of a tag's attributes.
pub(super) fn attributes(mut rest: &str) -> impl Iterator<Item = (String, String)> {
    std::iter::from_fn(move || {
        let (name, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let value;
        (value, rest) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote)?,
            _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        Some((name.split_whitespace().last().unwrap_or_default().to_lowercase(), unescape(value)))
    })
}

/// Whether some value among a tag's attributes stands without quotes.
pub(super) fn has_bare_value(mut rest: &str) -> bool {
    while let Some((_, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let Some(quote) = after.chars().next().filter(|first| matches!(first, '"' | '\'')) else { return true };
        rest = after[1..].split_once(quote).map_or("", |(_, rest)| rest);
    }
    false
}

/// Replaces the entities that Flash knows, and leaves others as they stand.
pub(super) fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (character, rest) =
            piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))).unwrap_or(('&', piece));
        plain.push(character);
        plain.push_str(rest);
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    Some(match name.to_ascii_lowercase().as_str() {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        _ => char::from_u32(code_of(name.strip_prefix('#')?)?.into()).unwrap_or(char::REPLACEMENT_CHARACTER),
    })
}

/// A number read as C reads it, with spaces and a sign before it and anything after it, and cut to 16 bits.
fn code_of(number: &str) -> Option<u16> {
    let (number, radix) = number.strip_prefix('x').map_or((number, 10), |number| (number, 16));
    let number = number.trim_start();
    let digits = leading_digits(number.strip_prefix(['+', '-']).unwrap_or(number), radix);
    let digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
    let code = digits.reduce(|code, digit| code.wrapping_mul(radix).wrapping_add(digit))? as u16;
    Some(if number.starts_with('-') { code.wrapping_neg() } else { code })
}

pub(super) fn leading_digits(text: &str, radix: u32) -> &str {
    &text[..text.find(|digit: char| !digit.is_digit(radix)).unwrap_or(text.len())]
}
