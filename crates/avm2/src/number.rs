//! Numbers to text and back.

use acetate_script::StrView;

/// The decimal digits of a positive number: 0.`digits` × 10^`point`.
struct Decimal {
    digits: String,
    point: i32,
}

impl Decimal {
    fn from_scientific(text: &str) -> Decimal {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        Decimal { digits: mantissa.replace('.', ""), point: exponent.parse().unwrap_or(0) + 1 }
    }

    /// The fewest digits that tell the number from its neighbours.
    fn shortest(number: f64) -> Decimal {
        Decimal::from_scientific(&format!("{number:e}"))
    }

    /// More digits than any method asks for, so that a half is seen to be one.
    fn exact(number: f64) -> Decimal {
        Decimal::from_scientific(&format!("{number:.340e}"))
    }

    /// The digits from which Flash rounds to `precision` places: the fewest that come within the gap to the
    /// number's neighbours, divided by 10^`precision`.
    fn near(number: f64, precision: i32) -> Decimal {
        /// A double's neighbours differ in these digits, if not before.
        const SIGNIFICANT: usize = 17;
        let exact = Decimal::exact(number);
        if precision == 0 {
            return Decimal::shortest(number);
        }
        if exact.point < SIGNIFICANT as i32 {
            return exact;
        }
        let tolerance = (number - number.next_down()) / 2.0 / libm::exp10(precision.into());
        let is_enough = |count: &usize| {
            let rest: f64 = format!("0.{}", &exact.digits[*count..]).parse().unwrap_or(0.0);
            rest.min(1.0 - rest) * libm::exp10((exact.point - *count as i32).into()) < tolerance
        };
        let count = (SIGNIFICANT..exact.digits.len()).find(is_enough).unwrap_or(exact.digits.len());
        exact.round(count as i32)
    }

    /// Keeps so many digits, and rounds a half up.
    fn round(mut self, count: i32) -> Decimal {
        let Ok(count) = usize::try_from(count) else { return Decimal { digits: String::new(), ..self } };
        let rounds_up = self.digits.as_bytes().get(count).is_some_and(|&digit| digit >= b'5');
        self.digits.truncate(count);
        if rounds_up {
            self.digits.truncate(self.digits.trim_end_matches('9').len());
            match self.digits.pop() {
                Some(digit) => self.digits.push(char::from(digit as u8 + 1)),
                None => return Decimal { digits: "1".into(), point: self.point + 1 },
            }
        }
        self
    }

    fn digit(&self, index: i32) -> char {
        usize::try_from(index)
            .ok()
            .and_then(|index| self.digits.as_bytes().get(index))
            .map_or('0', |&digit| digit.into())
    }

    fn positional(&self, decimals: i32) -> String {
        let mut text: String = ((self.point - 1).min(0)..self.point).map(|index| self.digit(index)).collect();
        if decimals > 0 {
            text.push('.');
            text.extend((self.point..self.point + decimals).map(|index| self.digit(index)));
        }
        text
    }

    fn scientific(&self, decimals: i32) -> String {
        let mantissa = Decimal { digits: self.digits.clone(), point: 1 }.positional(decimals);
        format!("{mantissa}e{:+}", self.point - 1)
    }
}

/// Handles the sign and what is not finite, and leaves the rest to `positive`.
fn signed(number: f64, positive: impl FnOnce(f64) -> String) -> String {
    if number.is_nan() {
        return "NaN".into();
    }
    let text = if number.is_infinite() { "Infinity".into() } else { positive(number.abs()) };
    if number < 0.0 { format!("-{text}") } else { text }
}

/// `String(number)`.
pub fn format(number: f64) -> String {
    if f64::from(number as i32) == number {
        return (number as i32).to_string();
    }
    signed(number, |number| {
        let mut decimal = Decimal::shortest(number);
        // Flash cuts a large number off after 15 digits.
        if decimal.point > 21 {
            decimal.digits.truncate(15);
        }
        let count = decimal.digits.len() as i32;
        if (-5..=21).contains(&decimal.point) {
            decimal.positional(count - decimal.point)
        } else {
            decimal.scientific(count - 1)
        }
    })
}

/// `number.toFixed(decimals)`.
pub fn to_fixed(number: f64, decimals: i32) -> String {
    signed(number, |number| {
        let decimal = Decimal::near(number, decimals);
        let count = decimal.point + decimals;
        decimal.round(count).positional(decimals)
    })
}

/// `toFixed` before SWF 15, where a fraction always has its point, and is rounded by its first digit if that lies
/// past the last place: `0.00007.toFixed(2)` is `0.01`.
pub fn to_fixed_in_old_movie(number: f64, decimals: i32) -> String {
    if number.abs() >= 1.0 {
        return to_fixed(number, decimals);
    }
    signed(number, |number| {
        let mut decimal = Decimal::near(number, decimals);
        decimal.point = decimal.point.max(-decimals);
        let count = decimal.point + decimals;
        decimal.round(count).positional(decimals) + if decimals == 0 { "." } else { "" }
    })
}

/// `number.toExponential(decimals)`. Flash does not round, leaves out an exponent of 0, and has odd forms of zero.
pub fn to_exponential(number: f64, decimals: i32) -> String {
    signed(number, |number| match Decimal::exact(number) {
        _ if number == 0.0 && decimals == 0 => "1e-15".into(),
        _ if number == 0.0 => Decimal { digits: String::new(), point: -15 }.scientific(decimals),
        decimal if decimal.point == 1 => decimal.positional(decimals),
        decimal => decimal.scientific(decimals),
    })
}

/// `number.toPrecision(digits)`. Flash gives no small number an exponent.
pub fn to_precision(number: f64, digits: i32) -> String {
    signed(number, |number| {
        let decimal = Decimal::exact(number).round(digits);
        if number == 0.0 {
            decimal.positional(digits)
        } else if decimal.point <= digits {
            decimal.positional(digits - decimal.point)
        } else {
            decimal.scientific(digits - 1)
        }
    })
}

/// `number.toString(radix)`, for a radix other than 10. Flash drops the fraction.
pub fn to_radix(number: f64, radix: u32) -> String {
    let radix_number = f64::from(radix);
    signed(number.trunc(), |mut rest| {
        let mut digits = Vec::new();
        while rest >= 1.0 || digits.is_empty() {
            let quotient = (rest / radix_number).floor();
            digits.push(char::from_digit((rest - quotient * radix_number) as u32, radix).unwrap_or('0'));
            rest = quotient;
        }
        digits.into_iter().rev().collect()
    })
}

/// The white space that may stand around a number.
pub(crate) fn is_space(unit: u16) -> bool {
    matches!(unit, 0x09..=0x0d | 0x20 | 0xa0 | 0x1680 | 0x180e | 0x2000..=0x200b | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff)
}

/// The ASCII that follows any white space.
fn significant(text: StrView<'_>) -> (String, StrView<'_>) {
    let text = text.trim_start_by(is_space);
    let (ascii, rest) = text.split_at(text.position(|unit| !(0x21..0x7f).contains(&unit)).unwrap_or(text.len()));
    (ascii.to_utf8().into_owned(), rest)
}

/// The decimal number that starts `text`, and what follows it.
fn leading_decimal(text: &str) -> Option<(f64, &str)> {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|character: char| character.is_ascii_digit())
    }
    let (is_negative, unsigned) = acetate_script::number::split_sign(text);
    if let Some(rest) = unsigned.strip_prefix("Infinity") {
        return Some((if is_negative { f64::NEG_INFINITY } else { f64::INFINITY }, rest));
    }
    let mut rest = after_digits(unsigned);
    rest = rest.strip_prefix('.').map_or(rest, after_digits);
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        // Flash takes an exponent without digits for 0, unless the text ends with its minus.
        if after_digits(digits).len() == digits.len() {
            return Some((text[..text.len() - rest.len()].parse().ok()?, digits)).filter(|_| exponent != "-");
        }
        rest = after_digits(digits);
    }
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// `Number(text)`.
pub fn parse(text: StrView<'_>) -> f64 {
    let (text, rest) = significant(text);
    if !rest.trim_start_by(is_space).is_empty() {
        return f64::NAN;
    }
    let (is_negative, unsigned) = acetate_script::number::split_sign(&text);
    match (acetate_script::number::strip_hex_prefix(unsigned), leading_decimal(&text)) {
        _ if text.is_empty() => 0.0,
        (Some(digits), _) if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            with_sign(is_negative, digits, 16)
        }
        (None, Some((number, ""))) => number,
        _ => f64::NAN,
    }
}

/// `parseFloat(text)`.
pub fn parse_float(text: StrView<'_>) -> f64 {
    leading_decimal(&significant(text).0).map_or(f64::NAN, |(number, _)| number)
}

/// `parseInt(text, radix)`.
pub fn parse_int(text: StrView<'_>, radix: i32) -> f64 {
    let (text, _) = significant(text);
    let (is_negative, unsigned) = acetate_script::number::split_sign(&text);
    match (acetate_script::number::strip_hex_prefix(unsigned), radix) {
        (Some(digits), 0 | 16) => with_sign(is_negative, digits, 16),
        (_, 0) => with_sign(is_negative, unsigned, 10),
        (_, 2..=36) => with_sign(is_negative, unsigned, radix as u32),
        _ => f64::NAN,
    }
}

fn with_sign(is_negative: bool, text: &str, radix: u32) -> f64 {
    let digits = &text[..text.find(|digit: char| !digit.is_digit(radix)).unwrap_or(text.len())];
    // Flash rounds at every digit, unless the digits are bits.
    let exact = u128::from_str_radix(digits, radix).ok().filter(|_| radix.is_power_of_two()).map(|whole| whole as f64);
    let size = exact.or_else(|| acetate_script::number::parse_leading_digits(digits, radix)).unwrap_or(f64::NAN);
    if is_negative { -size } else { size }
}
