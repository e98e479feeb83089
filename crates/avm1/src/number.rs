//! Numbers to text and back. Flash's own arithmetic shows in the last digit, so these follow it
//! rather than round correctly.

use acetate_script::number::{parse_leading_digits, parse_wrapping, split_sign, strip_hex_prefix};

const SIGNIFICANT_DIGITS: usize = 15;

/// `value` times ten to the `exponent`, by repeated squaring.
fn shift(mut value: f64, exponent: i32) -> f64 {
    let mut base = 10.0_f64;
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits & 1 == 1 {
            value = if exponent > 0 { value * base } else { value / base };
        }
        base *= base;
        bits >>= 1;
    }
    value
}

pub fn format(number: f64) -> String {
    if f64::from(number as i32) == number {
        return (number as i32).to_string();
    }
    let sign = if number < 0.0 { "-" } else { "" };
    if !number.is_finite() {
        return if number.is_nan() { "NaN".into() } else { format!("{sign}Infinity") };
    }
    let (digits, exponent) = decimal_digits(number.abs());
    let digits = format!("{digits}");
    let digits = digits.trim_end_matches('0');
    let point = |whole: usize| match digits.split_at_checked(whole) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
        _ => format!("{digits:0<whole$}"),
    };
    match exponent {
        0..15 => format!("{sign}{}", point(exponent as usize + 1)),
        -5..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        _ => format!("{sign}{}e{exponent:+}", point(1)),
    }
}

/// The leading digits of a positive number, and the power of ten of the first.
fn decimal_digits(number: f64) -> (u64, i32) {
    // Ten to the 324th is out of range, so the least numbers go up in two steps.
    let scaled = |exponent: i32| match exponent {
        ..-300 => shift(shift(number, 100), -exponent - 100),
        _ => shift(number, -exponent),
    };
    let mut exponent = (f64::from(libm::ilogb(number)) * std::f64::consts::LOG10_2).round() as i32;
    if scaled(exponent) < 1.0 {
        exponent -= 1;
    }
    if scaled(exponent) >= 10.0 {
        exponent += 1;
    }
    let mut rest = scaled(exponent);
    let mut next = || {
        let digit = rest as u64;
        rest = (rest - digit as f64) * 10.0;
        digit
    };
    let digits = (0..SIGNIFICANT_DIGITS).fold(0, |digits, _| digits * 10 + next()) + u64::from(next() >= 5);
    (digits, exponent + digits.max(1).ilog10() as i32 + 1 - SIGNIFICANT_DIGITS as i32)
}

fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn skip_space(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\n', '\r'])
}

fn is_octal(text: &str) -> bool {
    let digits = split_sign(text).1;
    digits.starts_with('0') && digits.bytes().all(|digit| matches!(digit, b'0'..=b'7'))
}

/// The decimal number that starts `text`, and what follows it.
pub fn parse_decimal(text: &str) -> (f64, &str) {
    let (negative, body) = split_sign(skip_space(text));
    let mut rest = skip_digits(body);
    let mut exponent = (body.len() - rest.len()) as i32 - 1;
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = skip_digits(fraction);
    }
    if !body[..body.len() - rest.len()].bytes().any(|byte| byte.is_ascii_digit()) {
        return (f64::NAN, text);
    }
    if let Some(power) = rest.strip_prefix(['e', 'E']) {
        let (negative, power) = split_sign(power);
        rest = skip_digits(power);
        let power = parse_wrapping(&power[..power.len() - rest.len()], 10).unwrap_or(0);
        exponent = exponent.wrapping_add(if negative { power.wrapping_neg() } else { power });
    }
    // Flash reads on past a second point.
    let mut value = 0.0;
    for digit in body.bytes().filter(|&byte| byte != b'.').take_while(u8::is_ascii_digit) {
        if digit != b'0' {
            value += shift((digit - b'0').into(), exponent);
        }
        exponent = exponent.wrapping_sub(1);
    }
    (if negative { -value } else { value }, rest)
}

/// A string used as a number.
pub fn from_text(text: &str, version: u8) -> f64 {
    if version >= 6 {
        if let Some(digits) = strip_hex_prefix(text) {
            return parse_wrapping(digits, 16).map_or(f64::NAN, f64::from);
        }
        if is_octal(text) {
            return parse_wrapping(text, 8).map_or(f64::NAN, f64::from);
        }
    }
    match parse_decimal(text) {
        (value, _) if version < 5 && value.is_nan() => 0.0,
        (value, rest) if version < 5 || rest.is_empty() => value,
        _ => f64::NAN,
    }
}

/// The global `parseInt`.
pub fn parse_int(text: &str, radix: Option<u32>) -> f64 {
    let signed_hex = text.strip_prefix(['-', '+']).and_then(strip_hex_prefix).is_some();
    let (radix, text) = match strip_hex_prefix(text) {
        // After a sign the x has to be a digit, and the sign is lost.
        None if signed_hex && radix.is_none_or(|radix| radix < 34) => return f64::NAN,
        None if signed_hex => (radix.unwrap_or(10), &text[1..]),
        Some(digits) => (radix.unwrap_or(16), digits),
        None => (radix.unwrap_or(if is_octal(text) { 8 } else { 10 }), text),
    };
    let (negative, digits) = split_sign(skip_space(text));
    let value = parse_leading_digits(digits, radix).unwrap_or(f64::NAN);
    if negative { -value } else { value }
}

/// The integer at the start of `text`, with its sign and wrapped to 32 bits, and what follows it.
pub fn wrapping_integer(text: &str) -> (i32, &str) {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let number =
        digits.bytes().fold(0_i32, |number, digit| number.wrapping_mul(10).wrapping_add((digit - b'0').into()));
    (if text.starts_with('-') { number.wrapping_neg() } else { number }, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_with_fifteen_digits() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (1e15, "1e+15"),
            (123_456_789_012.5, "123456789012.5"),
            (4e10, "40000000000"),
            (0.000_012_5, "0.0000125"),
            (-1.5e-7, "-1.5e-7"),
            (0.999_999_999_999_999_9, "1"),
            (f64::MAX, "1.79769313486231e+308"),
            (f64::NEG_INFINITY, "-Infinity"),
        ];
        for (number, text) in cases {
            assert_eq!(format(number), text);
        }
    }

    #[test]
    fn printed_numbers_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let number = (random.f64() - 0.5) * 10_f64.powi(random.i32(-200..200));
            let read = from_text(&format(number), 5);
            assert!((read / number - 1.0).abs() < 1e-13, "{number} came back as {read}");
        }
    }

    #[test]
    fn each_version_reads_text_its_own_way() {
        assert_eq!([4, 5, 6].map(|version| from_text("010", version)), [10.0, 10.0, 8.0]);
        assert_eq!([4, 5, 6].map(|version| format(from_text("0x1f", version))), ["0", "NaN", "31"]);
        assert_eq!([4, 5].map(|version| format(from_text("12px", version))), ["12", "NaN"]);
    }
}
