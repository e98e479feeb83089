use acetate::{Alignment, ErrorKind, Image, Player, ScaleMode, Value};
use acetate_author::swf::{EditText, FileAttributes, FillStyle, SwfStr, Tag};
use acetate_author::{Outline, Place, Swf, matrix, rect, twips};

use crate::{RED, WHITE, movie, pixel, pixel_of, said, scripted, start};

#[test]
fn a_player_can_move_to_another_thread() {
    let mut player = start(&scripted(8, "x = 1;"));
    assert_eq!(std::thread::spawn(move || player.get("x")).join().unwrap(), Ok(1.into()));
}

#[test]
fn values_pass_both_ways() {
    let source =
        "function total(order) { return {sum: order.counts[0] + order.counts[1], name: order.name + '!', self: this}; }
        var bridge = flash.external.ExternalInterface; trace(bridge.call('ask', [true, null]) + 1);
        bridge.addCallback('twice', {factor: 2}, function (n) { return n * this.factor; });
        var ring = {}; ring.next = ring; function fail() { throw new Error('no'); }";
    let mut player = start(&scripted(8, source));
    assert_eq!(said(&mut player), "ask[Array([Bool(true), Null])]|43");
    let order = Value::object([("counts", [2, 3].into_iter().collect()), ("name", "é".into())]);
    let answer = player.call("total", &[order]).unwrap();
    assert_eq!(
        ["sum", "name", "self"].map(|name| answer.get(name).cloned()),
        [5.into(), "é!".into(), "_level0".into()].map(Some)
    );
    assert_eq!(player.call("twice", &[4.into()]), Ok(8.into()));
    assert_eq!(player.get("ring"), Ok(Value::object([("next", Value::Null)])));
    assert_eq!(player.call("fail", &[]).unwrap_err().to_string(), "a script threw \"no\"");
}

#[test]
fn a_wrong_path_names_its_bad_segment() {
    let mut player = start(&scripted(8, "attachMovie('Box', 'hud', 1); hud.count = 3;"));
    let message = |player: &mut Player, path| player.get(path).unwrap_err().to_string();
    assert_eq!(message(&mut player, "hud.scor.text"), r#"the movie has no "scor" on the path "hud.scor.text""#);
    assert_eq!(message(&mut player, "hud.count.x"), r#""count" in the path "hud.count.x" is not a clip or an object"#);
    assert_eq!(player.set("hdu.count", 1).unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(player.call("hud.count", &[]).unwrap_err().to_string(), r#""hud.count" is not a function"#);
}

#[test]
fn a_handle_fails_once_its_clip_is_gone_and_in_another_player() {
    let swf = scripted(8, "");
    let (mut player, mut other) = (start(&swf), start(&swf));
    let handle = player.root().unwrap().attach("Box", "a").unwrap();
    player.instance(handle).unwrap().set_position(50.0, 50.0).set_scale(2.0, 2.0);
    assert_eq!((pixel(&player, 65, 65), player.get("a._width")), (RED, Ok(20.into())));
    assert_eq!(other.instance(handle).unwrap_err().kind(), ErrorKind::Argument);
    player.instance(handle).unwrap().remove().unwrap();
    player.root().unwrap().attach("Box", "a").unwrap();
    assert_eq!(player.instance(handle).unwrap_err().kind(), ErrorKind::NotFound);
}

/// A field called `label`, in a font whose glyphs are boxes half an em wide.
fn add_label(swf: &mut Swf, text: &str) -> u16 {
    let font = swf.box_font("Boxes");
    let field =
        EditText::new().with_bounds(rect(0.0, 0.0, 90.0, 30.0)).with_font_id(font, twips(20.0)).with_use_outlines(true);
    swf.text_field(field.with_is_read_only(true).with_initial_text(Some(SwfStr::from_utf8_str(text))))
}

#[test]
fn paths_text_and_gotos_work_on_an_actionscript_3_timeline() {
    let mut swf = Swf::new(9, 100.0, 100.0);
    swf.tag(&Tag::FileAttributes(FileAttributes::IS_ACTION_SCRIPT_3));
    let label = add_label(&mut swf, "old");
    let panel =
        swf.sprite(|panel| _ = panel.show_frame().label("open").put(Place::new(1, label).name("label")).show_frame());
    swf.put(Place::new(1, panel).name("panel")).show_frame();
    let mut player = start(&swf);
    assert!(player.find("panel").unwrap().go_to_label("shut", false).unwrap_err().to_string().contains("\"shut\""));
    player.find("panel").unwrap().go_to_label("open", false).unwrap();
    player.find("panel.label").unwrap().set_text("new").unwrap();
    player.tick().unwrap();
    assert_eq!(player.get("panel.label.text"), Ok("new".into()));
}

#[test]
fn a_mapped_font_takes_each_character_from_the_first_that_has_it() {
    let mut swf = movie(8).0;
    let label = add_label(&mut swf, "aaЖ");
    swf.put(Place::new(1, label).name("label")).show_frame();
    let mut player = start(&swf);
    let without = player.get("label.textWidth").unwrap().as_number().unwrap();
    assert_eq!(player.add_font(*b"not a font").unwrap_err().kind(), ErrorKind::Format);
    player.map_font("Boxes", &["Boxes", "Arial"]);
    let with = player.get("label.textWidth").unwrap().as_number().unwrap();
    assert!(without == 20.0 && (with > 30.0) == cfg!(feature = "bundled-fonts"), "{without} {with}");
}

#[test]
fn a_replaced_bitmap_is_live_and_private_to_its_player() {
    let mut swf = movie(8).0;
    let id = swf.bitmap(1, 1, &[RED]);
    let fill = FillStyle::Bitmap {
        id,
        matrix: matrix([2000.0, 0.0, 0.0, 2000.0, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: false,
    };
    let shape = swf.export(id, "Portrait").shape(&Outline::rect(0.0, 0.0, 100.0, 100.0), fill);
    swf.put(Place::new(1, shape)).show_frame();
    let mut player = start(&swf);
    let mut twin = Player::new(player.movie()).unwrap();
    twin.tick().unwrap();
    let image = Image::new(2, 1, vec![WHITE; 2]).unwrap();
    player.replace_bitmap("Portrait", Some(&image)).unwrap();
    image.update(|pixels| pixels[1] = [0, 0, 255, 255]);
    assert_eq!([pixel(&player, 20, 50), pixel(&player, 80, 50), pixel(&twin, 80, 50)], [WHITE, [0, 0, 255, 255], RED]);
    player.replace_bitmap("Portrait", None).unwrap();
    assert_eq!(pixel(&player, 80, 50), RED);
}

#[test]
fn the_host_sets_scale_mode_and_alignment() {
    let source =
        "attachMovie('Box', 'a', 1); Stage.addListener({onResize: function () { trace(Stage.width + Stage.align); }});";
    let mut player = start(&scripted(8, source));
    player.set_viewport(300, 200, 1.0);
    assert_eq!((said(&mut player), pixel_of(&player, (300, 200), 65, 15)), (String::new(), RED));
    player.set_alignment(Alignment::End, Alignment::Start);
    player.set_scale_mode(ScaleMode::NoScale);
    assert_eq!((said(&mut player), pixel_of(&player, (300, 200), 205, 5)), ("300TR".into(), RED));
}
