//! Conversions between numbers, and integers in any radix. Decimal text differs between the languages.

const TWO_TO_THE_32: f64 = 4_294_967_296.0;

/// ECMAScript's ToInt32: the integer part, wrapped. NaN and the infinities give 0.
#[inline]
pub fn to_i32(number: f64) -> i32 {
    let fits_i64 = number.abs() < i64::MAX as f64;
    let reduced = if fits_i64 { number } else { number % TWO_TO_THE_32 };
    reduced as i64 as i32
}

/// ECMAScript's ToUint32.
#[inline]
pub fn to_u32(number: f64) -> u32 {
    to_i32(number) as u32
}

/// ECMAScript's ToUint16.
#[inline]
pub fn to_u16(number: f64) -> u16 {
    to_i32(number) as u16
}

/// ECMAScript's ToInteger: the integer part, and 0 for NaN.
#[inline]
pub fn to_integer(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.trunc() }
}

/// What an x86 processor's own conversion gives, which shows wherever Flash casts without a check:
/// the least integer for NaN and for anything out of range.
#[inline]
pub fn truncate(number: f64) -> i32 {
    if number.abs() < -f64::from(i32::MIN) { number as i32 } else { i32::MIN }
}

/// Whether `text` starts with a minus, and what follows any sign.
pub fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// What follows `0x` or `0X`.
pub fn strip_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// The value of the digits that start `text`, if any do. A radix outside 2 to 36 has no digits.
pub fn parse_leading_digits(text: &str, radix: u32) -> Option<f64> {
    let digits = text.chars().map_while(|character| digit(character, radix)).map(f64::from);
    digits.reduce(|value, digit| value * f64::from(radix) + digit)
}

/// The integer that all of `text` spells, after any sign, wrapped to 32 bits.
pub fn parse_wrapping(text: &str, radix: u32) -> Option<i32> {
    let (is_negative, digits) = split_sign(text);
    if digits.is_empty() {
        return None;
    }
    let mut value = 0_u32;
    for character in digits.chars() {
        value = value.wrapping_mul(radix).wrapping_add(digit(character, radix)?);
    }
    Some(if is_negative { value.wrapping_neg() } else { value } as i32)
}

fn digit(character: char, radix: u32) -> Option<u32> {
    if (2..=36).contains(&radix) { character.to_digit(radix) } else { None }
}
