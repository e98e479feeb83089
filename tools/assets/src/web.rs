//! The ActionScript 2 movies of the web player's tests. `tests/browser/movies/Form3.hx` is the form in ActionScript 3.

use acetate_author::swf::{ButtonActionCondition, ButtonState, ExportedAsset, SwfStr, Tag};
use acetate_author::{Outline, Place, Swf, solid};

const FORM_SCRIPT: &str = r#"
    var game = SharedObject.getLocal("game");
    var clicks = game.data.clicks == undefined ? 0 : game.data.clicks;
    var keys = "";
    var loaded = "";

    createTextField("label", 10, 10, 50, 180, 24);
    label.setNewTextFormat(new TextFormat("_sans", 16));
    label.text = "Clicks: " + clicks;
    createTextField("entry", 11, 10, 80, 180, 24);
    entry.setNewTextFormat(new TextFormat("_sans", 16));
    entry.type = "input";
    entry.border = true;

    var listener = {};
    listener.onKeyDown = function() { _root.keys += Key.getCode() + " "; };
    Key.addListener(listener);

    function count() {
        clicks++;
        game.data.clicks = clicks;
        label.text = "Clicks: " + clicks;
    }
    function fetch(address) {
        loaded = "";
        var file = new LoadVars();
        file.onData = function(text) { _root.loaded = text == undefined ? "failed" : text; };
        file.load(address);
    }
    function ask(name) { return flash.external.ExternalInterface.call(name, 20, {unit: "m"}); }
    function command() { getURL("FSCommand:hello", "world"); }
    function link(address) { getURL(address, "_blank"); }
    function beep() {
        var sound = new Sound();
        sound.attachSound("Beep");
        sound.start(0, 100);
    }
    function spin() { while (true) { keys = ""; } }
    function recurse() { return [1, 2].sort(recurse); }
    flash.external.ExternalInterface.addCallback("twice", null, function(number) { return 2 * number; });
"#;

/// A button that counts its clicks in a saved game, a field to type in, and functions for a page to call.
pub fn form() -> Vec<u8> {
    let mut swf = Swf::new(8, 200.0, 160.0);
    let face = swf.shape(&Outline::rect(0.0, 0.0, 80.0, 30.0), solid(0x2f6fde));
    let button =
        swf.button(&[(ButtonState::all(), face)], &[(ButtonActionCondition::OVER_DOWN_TO_OVER_UP, "count();")]);
    let square_wave: Vec<i16> = (0..4400).map(|index| if index % 100 < 50 { 8192 } else { -8192 }).collect();
    let beep = swf.sound(&square_wave);
    swf.background(0xf4f1e8).export(beep, "Beep").export(face, "Face");
    swf.put(Place::new(1, button).at(10.0, 10.0)).script(FORM_SCRIPT).show_frame();
    swf.finish()
}

/// Shows the face of the form's button, which it imports.
pub fn importer() -> Vec<u8> {
    let mut swf = Swf::new(7, 80.0, 30.0);
    let id = swf.next_id();
    let imports = vec![ExportedAsset { id, name: SwfStr::from_utf8_str("Face") }];
    swf.tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("form2.swf"), imports });
    swf.put(Place::new(1, id)).show_frame();
    swf.finish()
}

/// A square that turns as it crosses the stage, in 50 frames.
pub fn slide() -> Vec<u8> {
    let mut swf = Swf::new(8, 400.0, 200.0);
    let square = swf.shape(&Outline::rect(-30.0, -30.0, 60.0, 60.0), solid(0xd9482b));
    swf.put(Place::new(1, square).at(50.0, 80.0)).show_frame();
    for step in (1..50).map(f64::from) {
        swf.put(Place::modify(1).rotate(3.0 * step).at(50.0 + 6.0 * step, 80.0)).show_frame();
    }
    swf.finish()
}
