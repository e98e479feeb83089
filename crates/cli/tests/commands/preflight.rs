//! `acetate info` as a preflight.

use acetate_author::swf::{self, SwfStr, Tag};
use acetate_author::{Swf, rect, twips};
use serde_json::{Value, json};

use crate::{Desk, moving_disc};

fn needy() -> Swf {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.box_font("Box");
    for name in ["Arial", "Papyrus"] {
        let font = swf.font(name, 768.0, 256.0, &[]);
        swf.text_field(swf::EditText::new().with_bounds(rect(0.0, 0.0, 9.0, 9.0)).with_font_id(font, twips(9.0)));
    }
    let sound = swf.sound(&[0; 4]);
    swf.export(sound, "beep.mp3")
        .tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("lib.swf"), imports: Vec::new() });
    swf.script(
        r#"function load() { new XML().load("Data/levels.xml?v=2"); loadMovie("http://example.com/ad.swf", "_level1"); }
        new Sound().attachSound("beep.mp3"); trace("could not find the file a.txt"); new XMLSocket().connect();"#,
    );
    swf.show_frame();
    swf
}

#[test]
fn scripts_fonts_files_and_classes_are_listed() {
    let desk = Desk::new(&needy());
    std::fs::create_dir(desk.path("data")).unwrap();
    std::fs::write(desk.path("data/levels.xml"), "").unwrap();
    let info: Value = serde_json::from_str(&desk.succeed("info movie.swf --json")).unwrap();
    assert_eq!(info["action_script"], 1);
    let font = |name, source| json!({ "name": name, "source": source });
    assert_eq!(info["fonts"], json!([font("Box", "embedded"), font("Arial", "device"), font("Papyrus", "missing")]));
    let file = |url, found| json!({ "url": url, "found": found });
    let files = [file("Data/levels.xml?v=2", true), file("http://example.com/ad.swf", false), file("lib.swf", false)];
    assert_eq!(info["external_files"], json!(files));
    assert_eq!(info["unsupported_classes"], json!(["XMLSocket"]));

    let complaint = desk.fail("info movie.swf --strict", 1);
    assert!(["XMLSocket", "Papyrus", "lib.swf"].iter().all(|name| complaint.contains(name)), "{complaint}");
    assert!(!complaint.contains("levels") && !complaint.contains("Arial"));

    std::fs::write(desk.path("three.swf"), include_bytes!("../../../../tests/scripts/avm2/Loading.swf")).unwrap();
    assert!(desk.succeed("info three.swf").contains("Scripts      ActionScript 3"));
}

#[test]
fn many_files_get_a_line_each_and_one_that_cannot_be_read_stops_nothing() {
    let desk = Desk::new(&moving_disc());
    std::fs::create_dir(desk.path("more")).unwrap();
    std::fs::write(desk.path("more/needy.swf"), needy().finish()).unwrap();
    assert_eq!(desk.succeed("info movie.swf more").matches("File         ").count(), 2);
    desk.succeed("info movie.swf --strict");
    assert!(desk.fail("info . --strict", 1).contains("1 of 2 files failed"));

    let output = desk.run("info gone.swf movie.swf --json");
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    assert_eq!((output.status.code(), &lines[1]["problems"]), (Some(1), &json!([])));
    assert!(lines[0]["error"].is_string() && lines[1]["file"] == "movie.swf" && lines[1]["action_script"].is_null());
}
