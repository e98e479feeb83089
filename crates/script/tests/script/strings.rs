use std::hash::{BuildHasher, RandomState};

use acetate_script::{StrBuf, StrView};

#[test]
fn a_string_holds_any_unit_and_widens_when_it_must() {
    let mut text = StrBuf::from("café");
    assert!(matches!(text.view(), StrView::Latin1(b"caf\xe9")));
    text.push(0xd83d);
    assert_eq!(text.view().unit(4), Some(0xd83d));
    assert_eq!(text.to_string(), "café\u{fffd}");
    text.push(0xde00);
    assert_eq!(text, "café😀");
}

#[test]
fn the_representation_does_not_show() {
    let narrow = StrView::ascii("hello");
    let units: Vec<u16> = narrow.units().collect();
    let wide = StrView::Utf16(&units);
    let hasher = RandomState::new();
    assert_eq!(narrow, wide);
    assert_eq!(hasher.hash_one(narrow), hasher.hash_one(wide));
    assert!(narrow.slice(..4) < wide && wide < StrView::ascii("help"));
}

#[test]
fn searches_agree_with_trying_every_place() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |longest: usize| -> Vec<u8> {
        (0..random.usize(..longest)).map(|_| if random.u8(..12) == 0 { b'b' } else { b'a' }).collect()
    };
    for round in 0..3000 {
        let text = word(80);
        let pattern = word(24);
        let from = round % 50;
        let places = || (0..=text.len()).filter(|&start| text[start..].starts_with(&pattern));
        let view = StrView::Latin1(&text);
        assert_eq!(view.find(StrView::Latin1(&pattern), from), places().find(|&start| start >= from));
        assert_eq!(view.rfind(StrView::Latin1(&pattern), from), places().rfind(|&start| start <= from));
    }
}

#[test]
fn splitting_follows_ecmascript() {
    let parts = |text, separator| -> Vec<String> {
        StrView::ascii(text).split(StrView::ascii(separator)).map(|part| part.to_string()).collect()
    };
    assert_eq!(parts("a,,b,", ","), ["a", "", "b", ""]);
    assert_eq!(parts("abc", ""), ["a", "b", "c"]);
    assert_eq!(parts("", ","), [""]);
    assert!(parts("", "").is_empty());
}

#[test]
fn case_and_trimming_go_unit_by_unit() {
    assert_eq!(StrBuf::from("straße ÿ я").view().to_uppercase(), "STRAßE Ÿ Я");
    assert_eq!(StrBuf::from("\u{a0} a b\n").view().trim(), "a b");
}
