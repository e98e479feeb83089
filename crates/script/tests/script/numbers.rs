use acetate_script::calendar::{self, Field, Fields};
use acetate_script::number;

#[test]
fn integers_wrap_as_ecmascript_says() {
    let numbers = [-1.9, 2_147_483_648.0, 4_294_967_297.0, 1e20, f64::NAN, f64::INFINITY];
    assert_eq!(numbers.map(number::to_i32), [-1, i32::MIN, 1, 1_661_992_960, 0, 0]);
    assert_eq!(number::to_u16(-1.0), 0xffff);
    assert_eq!([-1.9, 3e9, f64::NAN].map(number::truncate), [-1, i32::MIN, i32::MIN]);
}

#[test]
fn digits_are_read_in_any_radix() {
    assert_eq!(number::parse_leading_digits("zz!", 36), Some(1295.0));
    assert_eq!(number::parse_leading_digits("2", 2), None);
    assert_eq!(number::parse_leading_digits("1", 99), None);
    assert_eq!(number::parse_wrapping("-1ffffffff", 16), Some(1));
    assert_eq!(number::parse_wrapping("12px", 10), None);
}

#[test]
fn a_leap_day_is_found_and_fields_carry() {
    let time = 951_782_400_000.0;
    let mut fields = Fields::of(time + 3_723_004.0);
    assert_eq!(Field::ALL.map(|field| fields[field]), [2000.0, 1.0, 29.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(calendar::weekday(time), 2.0);
    fields[Field::Year] = 2001.0;
    assert_eq!(Fields::of(fields.time())[Field::Month], 2.0);
    assert!(calendar::clip(8.64e15 + 1.0).is_nan());
}

#[test]
fn fields_and_times_agree() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let time = random.i64(-8_000_000_000_000_000..8_000_000_000_000_000) as f64;
        let fields = Fields::of(time);
        assert!((1.0..=31.0).contains(&fields[Field::Date]), "{fields:?}");
        assert_eq!(fields.time(), time);
    }
}
