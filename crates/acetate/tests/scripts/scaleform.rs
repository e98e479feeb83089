//! Scaleform's extensions to ActionScript 2.

use acetate::{Host, Image, Movie, Player};
use acetate_author::{Place, Swf};

use crate::{RED, WHITE, give, movie, pixel, said, said_in, start, traces};

const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The extensions are on, and `field` is 84 by 64, with red boxes of 10 by 15 for letters on lines of 20.
fn menu(source: &str) -> Swf {
    let mut swf = movie(8).0;
    let font = swf.box_font("Boxes");
    let setup = "_global.gfxExtensions = true;
        createTextField('field', 9, 0, 0, 84, 64); field.embedFonts = true; field.html = true; field.multiline = true;
        field.setNewTextFormat(new TextFormat('Boxes', 20, 0xff0000));";
    swf.export(font, "Boxes").script(&format!("{setup} {source}")).show_frame();
    swf
}

fn run(source: &str) -> String {
    said(&mut start(&menu(source)))
}

#[test]
fn none_exists_until_they_are_turned_on() {
    let probe = "trace([typeof Stage.visibleRect, typeof Mouse.getTopMostEntity, typeof Selection.findFocus]);";
    assert_eq!(traces(probe), "undefined,undefined,undefined");
    assert_eq!(run(probe), "object,function,function");
}

#[test]
fn text_is_measured_as_in_flash_9() {
    let source = r#"field.text = 'ab\ncde'; field.appendText('f');
        var line = field.getLineMetrics(1); var cell = field.getCharBoundaries(4);
        trace([field.numLines, field.getLineOffset(1), line.x, line.width, line.height]);
        trace([cell.left, cell.bottom, field.getCharIndexAtPoint(15, 30)]);
        field.appendHtml('<b>g</b>'); trace(field.text.indexOf('g') > 6);"#;
    assert_eq!(run(source), "2,3,2,40,20|12,42,4|true");
}

#[test]
fn text_shrinks_or_grows_to_its_box() {
    let width =
        |fit, text| run(&format!("field.textAutoSize = '{fit}'; field.text = '{text}'; trace(field.textWidth);"));
    assert_eq!(
        [width("shrink", "abcd"), width("shrink", "abcdefghijklmnop"), width("none", "abcdefghijklmnop")],
        ["40", "80", "160"]
    );
    assert!(matches!(&*width("fit", "abcd"), "79" | "80"), "the scale is found to a hundredth");
}

#[test]
fn text_is_aligned_and_its_box_grows_vertically() {
    let player = start(&menu("field.verticalAlign = 'bottom'; field.text = 'a';"));
    assert_eq!([pixel(&player, 5, 5), pixel(&player, 5, 50)], [WHITE, RED]);
    let source = "field.verticalAutoSize = 'bottom'; field.text = 'a'; trace([field._y, field._height]);";
    assert_eq!(run(source), "40,24");
}

#[test]
fn every_button_reaches_those_who_ask_for_it() {
    let mut player = start(&menu(
        "field.removeTextField(); var box = attachMovie('Box', 'box', 1);
        box.onPress = function (mouse) { trace('press ' + mouse); };
        box.onPressAux = function (mouse, key, button) { trace('other ' + button); };
        Mouse.addListener({onMouseDown: function (button) { trace('all ' + button); }});
        Mouse.addListener({onMouseDown: function () { trace('left only'); }});",
    ));
    give(&mut player, "button-down right 5 5; button-up right 5 5");
    assert_eq!(said(&mut player), "all 2|other 1");
    give(&mut player, "controller 2 down 5 5");
    assert_eq!(said(&mut player), "all 1|left only|press 2");
}

#[test]
fn a_clip_can_be_left_out_of_hit_tests() {
    let source = "field.removeTextField(); attachMovie('Box', 'under', 1); attachMovie('Box', 'over', 2);
        trace(Mouse.getTopMostEntity(5, 5)); over.hitTestDisable = true; trace(Mouse.getTopMostEntity(5, 5));";
    assert_eq!(run(source), "_level0.over|_level0.under");
}

#[test]
fn clips_stand_still_when_told_or_hidden() {
    let mut swf = movie(8).0;
    let clock = swf.sprite(|clock| _ = clock.show_frames(9));
    for (depth, name) in (1..).zip(["plain", "told", "hidden"]) {
        swf.put(Place::new(depth, clock).name(name));
    }
    let source = "_global.gfxExtensions = true; _global.noInvisibleAdvance = true; told.noAdvance = true; hidden._visible = false;";
    swf.script(source).show_frame();
    let mut player = start(&swf);
    said_in(&mut player, 3);
    assert_eq!(
        ["plain", "told", "hidden"].map(|name| player.get(&format!("{name}._currentframe")).unwrap()),
        [4, 1, 1].map(Into::into)
    );
}

#[test]
fn a_field_can_refuse_translation() {
    let mut player = start(&menu("function name(text) { field.text = text; }"));
    player.host_mut::<crate::Log>().unwrap().dictionary.push(("Wolf", "Loup"));
    let shown = |player: &mut Player| {
        player.call("name", &["Wolf".into()]).unwrap();
        player.get("field.text").unwrap()
    };
    assert_eq!(shown(&mut player), "Loup".into());
    player.set("field.noTranslate", true).unwrap();
    assert_eq!(shown(&mut player), "Wolf".into());
}

struct Gallery(Image);

impl Host for Gallery {
    fn image(&mut self, name: &str) -> Option<Image> {
        (name == "icon").then(|| self.0.clone())
    }
}

fn with_gallery(source: &str) -> (Player, Image) {
    let icon = Image::new(8, 8, vec![BLUE; 64]).unwrap();
    let mut player = Player::new(&Movie::from_bytes(menu(source).finish()).unwrap()).unwrap();
    player.set_host(Gallery(icon.clone()));
    (0..3).for_each(|_| player.tick().unwrap());
    (player, icon)
}

#[test]
fn a_clip_loads_a_live_picture_from_the_host() {
    let (player, icon) = with_gallery("createEmptyMovieClip('holder', 1).loadMovie('img://icon');");
    assert_eq!([pixel(&player, 4, 4), pixel(&player, 12, 4)], [BLUE, WHITE]);
    icon.update(|pixels| pixels.fill(RED));
    assert_eq!(pixel(&player, 4, 4), RED);
}

#[test]
fn a_picture_stands_in_a_line_of_text() {
    let html = "<font face='Boxes' size='20' color='#ff0000'>a<img src='img://icon' width='30' height='10'>b</font>";
    let (player, _) = with_gallery(&format!("field.htmlText = \"{html}\";"));
    assert_eq!([7, 25, 47, 57].map(|x| pixel(&player, x, 12)), [RED, BLUE, RED, WHITE]);
}

#[test]
fn the_movie_lists_the_extensions_that_we_lack() {
    let movie = Movie::from_bytes(menu("field.fauxBold = true; field.textAutoSize = 'fit';").finish()).unwrap();
    assert_eq!(movie.unsupported_extensions(), ["TextField.fauxBold"]);
}
