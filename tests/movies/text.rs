//! Text in masks, device text on the screen's pixels, and snapshots of static text.

use acetate::{PlayerOptions, Recording};
use acetate_author::{Outline, Place, Swf, rgb};

use super::{BLUE, Frame, RED, WHITE, play, said, start};

const BLACK: [u8; 3] = [0; 3];

/// 60 by 30, with a font `Boxes`, and a `field` of 40 by 24 in the clip `holder`. `format` is its format.
fn with_field(version: u8, script: &str) -> Swf {
    let mut swf = Swf::new(version, 60.0, 30.0);
    let font = swf.box_font("Boxes");
    swf.export(font, "Boxes").script(&format!(
        "createEmptyMovieClip('holder', 1).createTextField('field', 1, 0, 0, 40, 24);
        var field = holder.field; var format = new TextFormat(); {script}; field.setTextFormat(format);"
    ));
    swf
}

fn shown(script: &str) -> Frame {
    let mut swf = with_field(8, script);
    swf.show_frame();
    Frame::of(&play(swf.finish()))
}

const MASK_RED: &str = "var red = createEmptyMovieClip('red', 2);
    red.beginFill(0xff0000); red.lineTo(60, 0); red.lineTo(60, 30); red.lineTo(0, 30); red.setMask(holder);";

#[test]
fn a_field_masks_with_its_glyphs_alone_and_its_box_does_not_cut_them() {
    // Glyphs are 10 wide from x = 2, so the fifth is beyond the box, from 42 to 52.
    let frame = shown(&format!(
        "{MASK_RED} field.background = true; field.embedFonts = true; field.text = 'a   b';
        format.font = 'Boxes'; format.size = 20"
    ));
    assert_eq!([frame.at(7, 10), frame.at(20, 10), frame.at(47, 10)], [RED, WHITE, RED]);
}

#[test]
fn device_text_adds_nothing_to_a_mask() {
    let frame = shown(&format!("{MASK_RED} field.text = 'MMM'"));
    assert!((0..60).all(|x| frame.at(x, 9) == WHITE));
}

/// The pixels of a row that are not white.
fn inked(frame: &Frame, y: u32) -> Vec<(u32, [u8; 3])> {
    (0..60).map(|x| (x, frame.at(x, y))).filter(|&(_, color)| color != WHITE).collect()
}

#[test]
fn the_stems_of_device_text_fill_whole_pixels_wherever_it_is_put() {
    for x in [0.0, 0.3, 0.6] {
        let frame = shown(&format!("field._x = {x}; field.text = 'H'; format.font = 'Verdana'"));
        let colors: Vec<_> = inked(&frame, 6).into_iter().map(|(_, color)| color).collect();
        assert_eq!(colors, [BLACK; 2], "at {x}");
    }
}

#[test]
fn device_text_is_smooth_at_any_quality() {
    let row = |quality| inked(&shown(&format!("_quality = '{quality}'; field.text = 'Wo'")), 9);
    assert_eq!(row("LOW"), row("HIGH"));
    assert!(row("LOW").iter().any(|&(_, color)| color != BLACK));
}

#[test]
fn device_text_is_not_stretched_sideways() {
    let width = |scale| {
        let row = inked(&shown(&format!("holder._xscale = {scale}; field.text = 'HH'")), 8);
        row[row.len() - 1].0 - row[0].0
    };
    assert_eq!(width(200), width(100));
}

/// What a movie says in two ticks, with these events after the first.
fn said_after(swf: &Swf, events: &str) -> Vec<String> {
    let recording = Recording::parse(events.as_bytes()).unwrap();
    let mut player = start(swf.finish(), PlayerOptions::default().replay(recording));
    player.tick().unwrap();
    said(&mut player)
}

#[test]
fn from_swf_9_a_click_on_nothing_leaves_the_focus_in_a_field() {
    for (version, focus) in [(8, "null"), (9, "_level0.holder.field")] {
        let mut swf = with_field(version, "field.type = 'input'; Selection.setFocus(field)");
        swf.show_frame().script("trace(Selection.getFocus());").show_frame();
        assert_eq!(said_after(&swf, "1 down 55 28\n1 up 55 28"), [focus]);
    }
}

#[test]
fn a_letter_is_typed_in_the_case_that_the_font_has() {
    let mut swf = Swf::new(8, 60.0, 30.0);
    let capital = acetate_author::Glyph { code: 'A', advance: 512.0, outline: Outline::rect(0.0, -9.0, 9.0, 9.0) };
    let font = swf.font("Capitals", 768.0, 256.0, &[capital]);
    swf.export(font, "Capitals").script(
        "createTextField('field', 1, 0, 0, 40, 24); field.type = 'input'; field.embedFonts = true;
        field.setNewTextFormat(new TextFormat('Capitals')); Selection.setFocus(field);",
    );
    swf.show_frame().script("trace(field.text);").show_frame();
    assert_eq!(said_after(&swf, "1 text \"a\""), ["A"]);
}

#[test]
fn a_snapshot_reads_finds_and_highlights_static_text() {
    let mut swf = Swf::new(8, 60.0, 30.0);
    let font = swf.box_font("Boxes");
    // The font begins at the space. Each glyph is 10 wide, with its baseline at y = 20.
    let text = swf.text(font, 20.0, rgb(0), &b"a Cd".map(|letter| (u32::from(letter - b' '), 10.0)));
    swf.put(Place::new(1, text).at(0.0, 20.0)).script(
        "var shot = this.getTextSnapshot();
        trace(shot.getCount()); trace(shot.getText(0, 4));
        trace(shot.findText(0, 'cd', false)); trace(shot.findText(0, 'cd', true));
        trace(shot.hitTestTextNearPos(35, 15, 0)); trace(shot.getTextRunInfo(2, 3)[0].matrix_tx);
        shot.setSelectColor(0x0000ff); shot.setSelected(1, 3, true);
        trace(shot.getSelectedText()); trace(shot.getSelected(3, 4));",
    );
    swf.show_frame();
    let mut player = play(swf.finish());
    assert_eq!(said(&mut player), ["4", "a Cd", "2", "-1", "3", "20", " C", "false"]);
    assert_eq!(Frame::of(&player).at(15, 15), BLUE);
}
