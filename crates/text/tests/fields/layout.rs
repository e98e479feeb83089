use acetate_scene::{Point, Rect};
use acetate_text::{AutoSize, Field, Selection};

use crate::{field, plain};

fn lines(field: &Field) -> Vec<String> {
    field.layout().lines().iter().map(|line| plain(field)[line.range.clone()].into()).collect()
}

#[test]
fn lines_wrap_at_spaces_and_hyphens_and_then_anywhere() {
    let field = field("one two six-seven abcdefghijklm", |rules| rules.word_wrap = true);
    assert_eq!(lines(&field), ["one two ", "six-seven ", "abcdefghij", "klm"]);
    assert_eq!((field.layout().height(), field.max_scroll(), field.visible_lines()), (80.0, 2, 0..2));
}

#[test]
fn alignment_respects_margins_and_ignores_trailing_spaces() {
    let left = |align| {
        let html = format!("<textformat leftmargin='10' rightmargin='20'><p align='{align}'>ab </p></textformat>");
        field(&html, |_| {}).layout().lines()[0].left
    };
    assert_eq!(["left", "center", "right"].map(left), [10.0, 35.0, 60.0]);
    let justified = field("<p align='justify'>ab cd efghijk</p>", |rules| rules.word_wrap = true);
    assert_eq!(justified.layout().character_box(4).unwrap().right, 100.0);
}

#[test]
fn the_first_baseline_is_the_gutter_and_the_largest_ascent_down() {
    let drawing = field("a<font size='40'>b</font>", |_| {}).take_drawing().unwrap();
    let boxes: Vec<_> = drawing.text.draws().iter().map(|draw| draw.matrix.apply_rect(draw.path.bounds())).collect();
    assert_eq!((boxes, drawing.clip), (vec![Rect::new(2.0, 17.0, 12.0, 32.0), Rect::new(12.0, 2.0, 32.0, 32.0)], None));
}

#[test]
fn an_automatic_size_keeps_one_edge() {
    let bounds = |mode| field("abc", |rules| rules.auto_size = mode).bounds();
    assert_eq!(bounds(AutoSize::Left), Rect::new(0.0, 0.0, 34.0, 24.0));
    assert_eq!(bounds(AutoSize::Right), Rect::new(70.0, 0.0, 104.0, 24.0));
}

#[test]
fn the_caret_follows_the_pointer_and_is_scrolled_into_view() {
    let mut field = field("ab<br>cd<br>ef<br>gh", |_| {});
    assert_eq!([6.0, 8.0, 99.0].map(|x| field.caret_at(Point::new(x, 30.0))), [3, 4, 5]);
    field.select(Selection::at(11));
    field.reveal_caret();
    assert_eq!((field.visible_lines(), field.caret_at(Point::new(0.0, 5.0))), (2..4, 6));
}

#[cfg(feature = "bundled-fonts")]
#[test]
fn device_text_has_arials_metrics_and_a_font_map_fills_gaps() {
    use acetate_text::{Fonts, utf16};

    // Arial's M, i and é are 1706, 455 and 1139 units of 2048.
    let device = field("<font face='_sans' size='100'>Mi</font>", |rules| rules.embed_fonts = false);
    assert_eq!(device.layout().width(), 83.0 + 22.0);

    let mut fonts = Fonts::default();
    let family = fonts.add(&include_bytes!("../../fonts/LiberationSans-Regular.ttf")[..]).unwrap();
    fonts.map("BOX", vec!["Box".into(), family], Default::default());
    let mut mapped = field("", |_| {});
    mapped.set_text(&utf16("aé"));
    mapped.lay_out(&fonts, &crate::BoxesFor(Some("Box")));
    assert_eq!(mapped.layout().width(), 10.0 + 11.1);
}

#[test]
fn trailing_spaces_widen_an_aligned_field_only_before_swf_8() {
    let width = |version| {
        field("<p align='right'>a  </p>", |rules| (rules.swf_version, rules.auto_size) = (version, AutoSize::Left))
            .bounds()
            .width()
    };
    assert_eq!((width(7), width(8)), (34.0, 14.0));
}
