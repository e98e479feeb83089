//! Text in scripts other than Latin, and ways to enter it.

use acetate::{FontStyle, Host, Player, Rect};
use acetate_author::{Glyph, Outline};

use crate::{RED, WHITE, give, movie, pixel, start};

const ARABIC: &[u8] = include_bytes!("../../examples/game/arabic.ttf");

/// `field` has 80 pixels between its gutters. Every glyph of its font is a red box of 10 by 15.
fn player(letters: &str, source: &str) -> Player {
    let mut codes: Vec<char> = (' '..='~').chain(letters.chars()).collect();
    codes.sort_unstable();
    codes.dedup();
    let glyph = |code| Glyph { code, advance: 512.0, outline: Outline::rect(0.0, -768.0, 512.0, 768.0) };
    let mut swf = movie(8).0;
    swf.font("Boxes", 768.0, 256.0, &codes.into_iter().map(glyph).collect::<Vec<_>>());
    let setup = "_global.gfxExtensions = true; createTextField('field', 1, 0, 0, 84, 90); field.embedFonts = true;
        field.setNewTextFormat(new TextFormat('Boxes', 20, 0xff0000));";
    swf.script(&format!("{setup} {source}")).show_frame();
    start(&swf)
}

fn in_arabic(text: &str) -> Player {
    let mut player = player("", "");
    let family = player.add_font(ARABIC).unwrap();
    player.map_font("Boxes", &["Boxes", &family]);
    player.set("field.text", text).unwrap();
    player
}

fn number(player: &mut Player, path: &str) -> f64 {
    player.get(path).unwrap().as_number().unwrap()
}

fn left_of(player: &mut Player, index: u32) -> f64 {
    player.call("field.getCharBoundaries", &[index.into()]).unwrap().get("x").unwrap().as_number().unwrap()
}

fn lines(text: &str) -> Vec<String> {
    let mut player = player(text, "field.wordWrap = true;");
    player.set("field.text", text).unwrap();
    let mut letters = text.chars();
    let line = |index: u32| {
        let length = player.call("field.getLineLength", &[index.into()]).unwrap().as_number().unwrap();
        (length > 0.0).then(|| letters.by_ref().take(length as usize).collect())
    };
    (0..).map_while(line).collect()
}

#[test]
fn arabic_letters_join() {
    let [alone, joined] = ["ب", "ببب"].map(|text| number(&mut in_arabic(text), "field.textWidth"));
    assert!(alone > 15.0 && joined < 2.0 * alone, "a letter alone is {alone} wide, and three are {joined}");
}

#[test]
fn mixed_text_runs_both_ways() {
    let mut player = in_arabic("ab دار 12");
    let mut order = [0, 1, 3, 4, 5, 7, 8].map(|index| (left_of(&mut player, index), index));
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(order.map(|it| it.1), [0, 1, 7, 8, 5, 4, 3]);
}

#[test]
fn japanese_breaks_between_letters_but_not_before_a_full_stop() {
    assert_eq!(lines("今日は良い天気だ。明日も"), ["今日は良い天気", "だ。明日も"]);
}

#[test]
fn thai_breaks_between_words() {
    assert_eq!(lines("ภาษาไทยภาษา"), ["ภาษาไทย", "ภาษา"]);
}

#[test]
fn a_font_map_scales_and_shifts() {
    let mut player = player("", "field.setNewTextFormat(new TextFormat('$Body', 20, 0xff0000)); field.text = 'ab';");
    let mut style = FontStyle::default();
    (style.scale, style.baseline_shift) = (0.5, -1.0);
    player.map_font_with("$Body", &["Boxes"], style);
    assert_eq!(number(&mut player, "field.textWidth"), 10.0);
    assert_eq!([pixel(&player, 5, 5), pixel(&player, 5, 15)], [WHITE, RED]);
}

#[test]
fn the_report_names_missing_glyphs_and_overflow() {
    let mut player = player("", "field.text = 'Zurück';");
    let faults = |player: &Player| -> Vec<_> {
        player.text_report().into_iter().map(|fault| (fault.path, fault.missing, fault.overflows)).collect()
    };
    assert_eq!(faults(&player), [("_level0.field".into(), "ü".into(), false)]);
    player.set("field.text", "Einstellungen").unwrap();
    assert_eq!(faults(&player), [("_level0.field".into(), String::new(), true)]);
    player.set("field._visible", false).unwrap();
    assert_eq!(faults(&player), []);
}

const TYPING: &str =
    "field.type = 'input'; field.text = 'ab'; Selection.setFocus(field); Selection.setSelection(2, 2);";

#[test]
fn a_composition_shows_at_the_caret_until_it_is_settled() {
    let mut player = player("にほ日", TYPING);
    give(&mut player, r#"compose "に"; compose "にほ""#);
    assert_eq!([pixel(&player, 38, 8), pixel(&player, 48, 8)], [RED, WHITE]);
    let Rect { left, top, bottom, .. } = player.caret_rect().unwrap();
    assert_eq!([left, top, bottom], [42.0, 2.0, 22.0]);
    give(&mut player, r#"text "日""#);
    assert_eq!(player.get("field.text"), Ok("ab日".into()));
}

struct Clipboard(String);

impl Host for Clipboard {
    fn clipboard(&mut self) -> Option<String> {
        Some(self.0.clone())
    }

    fn set_clipboard(&mut self, text: &str) -> bool {
        self.0 = text.into();
        true
    }
}

#[test]
fn text_is_cut_and_pasted_through_the_host_unless_it_is_a_password() {
    let mut player = player("", &format!("{TYPING} Selection.setSelection(0, 1);"));
    player.set_host(Clipboard("old".into()));
    give(&mut player, "key-down Control; key-down x; key-up Control; key-down End; key-down Control; key-down v");
    assert_eq!(player.get("field.text"), Ok("ba".into()));
    player.set("field.password", true).unwrap();
    give(&mut player, "key-down a; key-down c");
    assert_eq!(player.host_mut::<Clipboard>().unwrap().0, "a");
}
