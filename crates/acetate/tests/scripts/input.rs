use acetate::{Cursor, Input, PlayerOptions, Recording};
use acetate_author::Place;
use acetate_author::swf::{ButtonActionCondition, ButtonState};

use crate::{give, movie, pixel, said, said_in, scripted, start, start_with};

const CONTROL: &str = "function control(name, x, y) {
        var clip = attachMovie('Box', name, getNextHighestDepth(), {_x: x, _y: y});
        var events = ['RollOver', 'RollOut', 'Press', 'Release', 'ReleaseOutside', 'DragOver', 'DragOut'];
        for (var i in events) { listen(clip, events[i]); }
    }
    function listen(clip, event) { clip['on' + event] = function () { trace(this._name + ' ' + event); }; }";

#[test]
fn a_press_captures_the_pointer() {
    let mut player = start(&scripted(8, &format!("{CONTROL} control('a', 0, 0); control('b', 50, 0);")));
    assert!(!give(&mut player, "move 30 5"));
    assert!(give(&mut player, "down 5 5; move 30 5"));
    assert_eq!(player.cursor(), Cursor::Hand);
    give(&mut player, "move 5 5; up 55 5; leave");
    assert_eq!(
        said(&mut player),
        "a RollOver|a Press|a DragOut|a DragOver|a DragOut|a ReleaseOutside|b RollOver|b RollOut"
    );
}

#[test]
fn a_button_runs_its_scripts_through_the_viewport() {
    let (mut swf, square) = movie(6);
    let handlers = [
        (ButtonActionCondition::OVER_DOWN_TO_OVER_UP, "trace('release at ' + _xmouse);"),
        (ButtonActionCondition::from_key_code(b'k'), "trace('key');"),
    ];
    let button = swf.button(&[(ButtonState::UP | ButtonState::HIT_TEST, square)], &handlers);
    swf.put(Place::new(1, button)).show_frame();
    let mut player = start(&swf);
    player.set_viewport(400, 200, 1.0);
    give(&mut player, "down 110 10; up 110 10");
    assert!(give(&mut player, r#"key-down k; text "k""#));
    assert_eq!(said(&mut player), "release at 5|key");
}

#[test]
fn a_control_that_takes_the_focus_as_it_is_pressed_is_pressed_again() {
    let source = "attachMovie('Box', 'a', 1).onPress = function () { trace('press'); Selection.setFocus(this); };";
    let mut player = start(&scripted(6, source));
    give(&mut player, "down 5 5; up 5 5");
    assert_eq!(said(&mut player), "press|press");
    give(&mut player, "down 5 5; up 5 5");
    assert_eq!(said(&mut player), "press");
}

#[test]
fn dragging_keeps_to_its_bounds() {
    let source = "attachMovie('Box', 'bin', 1, {_x: 80}); attachMovie('Box', 'a', 2);
        a.onPress = function () { this.startDrag(false, 0, 0, 60, 0); };
        a.onReleaseOutside = function () { this.stopDrag(); trace(this._x + ' ' + this._y + ' ' + this._droptarget); };";
    let mut player = start(&scripted(8, source));
    give(&mut player, "down 5 5; up 85 8");
    assert_eq!(said(&mut player), "60 0 /bin");
}

#[test]
fn tab_shows_a_frame_and_enter_presses() {
    let mut player = start(&scripted(8, &format!("{CONTROL} control('b', 50, 0); control('a', 0, 0);")));
    assert!(give(&mut player, "key-down Tab; key-down Tab; key-down Enter"));
    assert_eq!(said(&mut player), "a RollOver|a RollOut|b RollOver|b Press|b Release");
    assert_eq!(pixel(&player, 51, 1), [255, 255, 0, 255]);
}

#[test]
fn focus_moves_to_the_nearest_control_that_shows() {
    let source = "control('a', 0, 0); control('hidden', 20, 0); control('far', 80, 0); control('aside', 30, 40); hidden._visible = false;";
    let mut player = start(&scripted(8, &format!("{CONTROL} {source}")));
    for (direction, name) in [("down", "a"), ("right", "far"), ("down", "aside"), ("left", "a")] {
        assert!(give(&mut player, &format!("focus {direction}")));
        assert_eq!(player.focus(), Some(player.find(name).unwrap().handle()), "{direction} to {name}");
    }
    assert!(!give(&mut player, "focus left"));
}

#[test]
fn typing_edits_the_focused_field() {
    let source = "createTextField('f', 1, 0, 0, 90, 20); f.type = 'input'; f.restrict = 'A-Z'; f.maxChars = 4;
        f.onChanged = function () { trace(this.text); };";
    let mut player = start(&scripted(8, source));
    assert!(!give(&mut player, r#"text "a""#));
    give(
        &mut player,
        r#"down 5 5; up 5 5; text "ab1cde"; key-down Backspace; key-down Home; key-down Shift; key-down ArrowRight; text "z""#,
    );
    assert!(player.wants_text());
    assert_eq!(said(&mut player), "ABCD|ABC|ZBC");
}

#[test]
fn a_recording_reads_as_people_save_it() {
    let clean = Recording::parse(b"1 key-down a\n2 key-up a\n2 text \"x y\"\n").unwrap();
    let saved = "\u{feff}# moves\r\n\r\n 2\tKEY-UP a \r\n1  Key-Down a\r\n2 text \"x y\"";
    assert_eq!(Recording::parse(saved.as_bytes()).unwrap(), clean);
    assert_eq!(
        Recording::parse(b"1 leave\n\n2 move 3").unwrap_err().to_string(),
        "line 3: move needs an x and a y, not \"3\""
    );

    let file = scripted(8, "onEnterFrame = function () { trace(Key.isDown(65)); };").finish();
    assert_eq!(said_in(&mut start_with(file, PlayerOptions::default().replay(clean)), 2), "true|false");
}

#[test]
fn every_input_prints_as_it_is_read() {
    for line in [
        "move 1.5 -2",
        "down 0 0",
        "up 3 4",
        "leave",
        "wheel -3",
        "key-down F5",
        "key-up é",
        "text \"a\\n\"",
        "focus up",
        "activate",
    ] {
        assert_eq!(line.parse::<Input>().unwrap().to_string(), line);
    }
}

#[test]
fn a_double_click_selects_a_word_and_a_triple_click_a_paragraph() {
    use acetate_author::{rect, swf::EditText, twips};

    let (mut swf, _) = movie(8);
    let font = swf.box_font("Box");
    let field = EditText::new().with_bounds(rect(0.0, 0.0, 100.0, 40.0)).with_font_id(font, twips(10.0));
    let field = field.with_use_outlines(true).with_is_multiline(true);
    let field = swf.text_field(field.with_initial_text(Some("one two, three\rfour".into())));
    let report = "onMouseUp = function () { trace(Selection.getBeginIndex() + '-' + Selection.getEndIndex()); };";
    swf.put(Place::new(1, field)).script(report).show_frame();
    let mut player = start(&swf);
    // Each letter is five pixels wide, after a gutter of two.
    let click = "down 30 6; up 30 6";
    give(&mut player, &[click; 3].join(";"));
    assert_eq!(said_in(&mut player, 10), "6-6|4-7|0-14");
    give(&mut player, &format!("{click}; down 30 6; move 31 6; move 58 6; up 58 6"));
    assert_eq!(said_in(&mut player, 10), "6-6|4-14");
    give(&mut player, &format!("{click}; down 30 6; move 9 6; up 9 6"));
    assert_eq!(said_in(&mut player, 10), "6-6|0-7");
}
