//! Trying a menu without its game.

use acetate_author::{Swf, dds};

use crate::Desk;

const MENU: &str = "_global.gfxExtensions = true; var bridge = flash.external.ExternalInterface;
    bridge.addCallback('respond', null, function (id, quests, gold) { trace([id, quests[1].name, gold]); });
    bridge.call('RequestQuests', 7); bridge.call('Unknown');
    trace([bridge.call('bestScore'), Stage.safeRect.x, System.capabilities.numControllers]);
    createTextField('title', 1, 0, 20, 30, 20); title.text = '$Title'; trace(title.text);
    createEmptyMovieClip('face', 2).loadMovie('img://Face');
    createEmptyMovieClip('map', 3).loadMovie('../textures/map.dds'); map._x = 1;
    function greet(name) { trace(name + level); }";

const HOST_FILE: &str = r#"controllers = 2
Safe-Rect = [10, 5, 80, 90]
translations = { "$Title" = "The journal of deeds" }
images.Face = "face.dds"
files."../textures/map.dds" = "face.dds"
answers.bestScore = 1200
responses.RequestQuests = [[{ name = "one" }, { name = "two" }], 35]

[[step]]
set = "level"
value = 3

[[step]]
Tick = 3
call = "greet"
args = ["Ada"]
"#;

fn desk(host_file: &str) -> Desk {
    let mut swf = Swf::new(8, 100.0, 100.0);
    swf.script(MENU).show_frame();
    let desk = Desk::new(&swf);
    std::fs::write(desk.path("host.toml"), host_file).unwrap();
    std::fs::write(desk.path("face.dds"), dds(1, 1, None, &[255, 0, 0, 255])).unwrap();
    desk
}

#[test]
fn the_file_answers_and_calls_however_it_was_saved() {
    for text in [HOST_FILE.into(), format!("\u{feff}\r\n{}", HOST_FILE.replace('\n', " \r\n"))] {
        let output = desk(&text).run("run movie.swf --host host.toml");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "7,two,35\n1200,10,2\nThe journal of deeds\nAda3\n");
        assert!(String::from_utf8_lossy(&output.stderr).contains("\"Unknown\""));
    }
}

#[test]
fn a_picture_shows_its_images_and_a_run_reports_its_text() {
    let desk = desk(HOST_FILE);
    assert_eq!(desk.render("--host host.toml --frame 3").pixels[..2], [[0, 0, 255, 255]; 2]);
    let printed = desk.succeed("run movie.swf --host host.toml --text-report");
    assert!(printed.ends_with("Ada3\n_level0.title: \"The journal of deeds\" does not fit\n"), "{printed}");
}

#[test]
fn a_mistake_is_named() {
    for (text, words) in [
        ("answer.x = 1", "unknown field `answer`"),
        ("controllers = 2\nimages = {", "line 2"),
        ("[[step]]\nset = 'x'", "step 1: it needs"),
        ("images.Face = 'lost.png'", "lost.png"),
        ("controllers = 40", "0 to 15"),
    ] {
        let complaint = desk(text).fail("run movie.swf --host host.toml", 1);
        assert!(complaint.contains("host.toml") && complaint.contains(words), "{complaint}");
    }
}
