//! Percent encoding and forms. They work on bytes: the movie's version decides how text becomes those.

use std::fmt::Write;

/// Writes each byte as `%XX`, but for letters, digits and the ASCII punctuation in `unescaped`.
pub fn encode(bytes: &[u8], unescaped: &str) -> String {
    let mut encoded = String::with_capacity(bytes.len());
    for &byte in bytes {
        if byte.is_ascii_alphanumeric() || unescaped.as_bytes().contains(&byte) {
            encoded.push(byte.into());
        } else {
            _ = write!(encoded, "%{byte:02X}");
        }
    }
    encoded
}

/// Undoes [`encode`], and reads `+` as a space. Flash drops a broken escape up to and including the
/// byte that broke it, and ends the text at a zero.
pub fn decode(encoded: &[u8]) -> Vec<u8> {
    enum State {
        Plain,
        AfterPercent,
        AfterDigit(u8),
    }
    let mut decoded = Vec::with_capacity(encoded.len());
    let mut state = State::Plain;
    for &byte in encoded {
        let digit = char::from(byte).to_digit(16).map(|digit| digit as u8);
        state = match (state, digit) {
            _ if byte == b'%' => State::AfterPercent,
            (State::Plain, _) => {
                decoded.push(if byte == b'+' { b' ' } else { byte });
                State::Plain
            }
            (State::AfterPercent, Some(high)) => State::AfterDigit(high),
            (State::AfterDigit(high), Some(low)) => {
                decoded.push(high << 4 | low);
                State::Plain
            }
            (_, None) => State::Plain,
        };
    }
    decoded.truncate(decoded.iter().position(|&byte| byte == 0).unwrap_or(decoded.len()));
    decoded
}

/// The names and values in `a=1&b=2`, still encoded. A name without `=` has no value.
pub fn form_pairs(form: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    form.split('&').filter(|pair| !pair.is_empty()).map(|pair| match pair.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (pair, None),
    })
}
