//! Saved games, through `acetate run --saves`.

use std::process::Stdio;

use acetate_author::Swf;

use crate::Desk;

fn movie(script: &str) -> Swf {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.script(script).show_frame();
    swf
}

fn traces(desk: &Desk, script: &str) -> String {
    std::fs::write(desk.path("movie.swf"), movie(script).finish()).unwrap();
    desk.succeed("run movie.swf --saves saves").lines().collect::<Vec<_>>().join("|")
}

/// A `.sol` file named `game`, written out by hand.
fn sol(version: u8, members: &[u8]) -> Vec<u8> {
    let rest = [b"TCSO\0\x04\0\0\0\0\0\x04game\0\0\0", &[version][..], members].concat();
    [b"\0\xbf", &(rest.len() as u32).to_be_bytes()[..], &rest].concat()
}

fn desk_with_save(file: &[u8]) -> Desk {
    let desk = Desk::new(&movie(""));
    std::fs::create_dir(desk.path("saves")).unwrap();
    std::fs::write(desk.path("saves/game.sol"), file).unwrap();
    desk
}

const LEVEL_7: &[u8] = b"\0\x05level\0\x40\x1c\0\0\0\0\0\0\0";
const COUNTER: &str = r#"var so = SharedObject.getLocal("game"); trace(so.data.level); so.data.level = 7; so.flush();"#;

#[test]
fn a_save_is_flashs_file_and_only_used_when_asked_for() {
    let desk = Desk::new(&movie(COUNTER));
    assert_eq!(desk.succeed("render movie.swf -o a.png --saves saves"), "");
    assert!(!desk.path("saves").exists());
    assert_eq!([traces(&desk, COUNTER), traces(&desk, COUNTER)], ["undefined", "7"]);
    assert_eq!(std::fs::read(desk.path("saves/game.sol")).unwrap(), sol(0, LEVEL_7));
    assert_eq!(desk.succeed("run movie.swf"), "undefined\n");

    traces(&desk, r#"SharedObject.getLocal("game").clear();"#);
    assert!(!desk.path("saves/game.sol").exists());
}

#[test]
fn every_kind_of_value_comes_back_though_it_was_never_flushed() {
    let desk = Desk::new(&movie(""));
    let start = r#"function Sword() {} Sword.prototype.hit = function() { return this.power; };
        Object.registerClass("Sword", Sword); var d = SharedObject.getLocal("game").data;"#;
    let save = r#"d.text = "é日"; d.yes = true; d.none = null; d.when = new Date(86400000); d.doc = new XML("<a b='c'/>");
        d.list = [1]; d.list[2] = 3; d.list.length = 5; d.list.tag = "t"; d.sword = new Sword(); d.sword.power = 9;
        d.again = d.sword; d.self = d; d.code = function() {}; d.clip = this;"#;
    traces(&desk, &format!("{start}{save}"));
    let load = r#"trace(d.text + d.yes + d.none); trace(d.when.getTime()); trace(d.doc.firstChild.attributes.b);
        trace(d.list[2] + " " + d.list.length + d.list.tag); trace(d.sword.hit()); trace(d.again == d.sword);
        trace(d.self == d); trace(d.code); trace(d.clip);"#;
    assert_eq!(traces(&desk, &format!("{start}{load}")), "é日truenull|86400000|c|3 5t|9|true|true|undefined|undefined");
}

#[test]
fn action_script_3_reads_both_encodings() {
    let game = include_bytes!("../../../../tests/movies/Saves.swf");
    // In AMF3: level = 7, and a party of one object twice, whose name refers to the file's first string.
    let amf3 = sol(3, b"\x0blevel\x04\x07\0\x0bparty\x09\x05\x01\x0a\x0b\x01\x09name\x06\0\x01\x0a\x02\0");
    for (file, first_run) in [(amf3, "7\nlevel true\n"), (sol(0, LEVEL_7), "7\n")] {
        let desk = desk_with_save(&file);
        std::fs::write(desk.path("movie.swf"), game).unwrap();
        assert_eq!(desk.succeed("run movie.swf --saves saves"), first_run);
        assert_eq!(desk.succeed("run movie.swf --saves saves"), "8\nlevel true\ncaves\n");
    }
}

#[test]
fn a_damaged_save_is_kept_aside() {
    let whole = sol(0, LEVEL_7);
    for file in [whole[..whole.len() - 3].to_vec(), sol(0, &LEVEL_7[..10]), sol(0, b"\0\x01a\x07\0\x09\0")] {
        let desk = desk_with_save(&file);
        std::fs::write(desk.path("movie.swf"), movie(COUNTER).finish()).unwrap();
        assert!(desk.fail("run movie.swf --saves saves", 0).contains("damaged"));
        assert_eq!(std::fs::read(desk.path("saves/game.damaged.sol")).unwrap(), file);
        assert_eq!(traces(&desk, COUNTER), "7");
    }
}

#[test]
fn no_name_leaves_the_folder_and_the_quota_holds() {
    let desk = Desk::new(&movie(""));
    let script = r#"var names = ["../out", "/out", "a/../../out", ".."];
        for (var i = 0; i < 4; i++) { var so = SharedObject.getLocal(names[i], "../.."); so.data.a = i; trace(so.flush()); }"#;
    assert_eq!(traces(&desk, script), "true|true|true|true");
    assert_eq!(desk.files(), ["movie.swf", "saves"]);
    assert_eq!(desk.path("saves").read_dir().unwrap().count(), 4);

    let script = r#"var text = "x"; for (var i = 0; i < 25; i++) { text += text; }
        var so = SharedObject.getLocal("game"); so.data.level = 7; trace(so.flush()); so.data.text = text; trace(so.flush());"#;
    assert_eq!(traces(&desk, script), "true|false");
    assert_eq!(std::fs::read(desk.path("saves/game.sol")).unwrap(), sol(0, LEVEL_7));
}

#[test]
fn a_player_that_is_killed_as_it_saves_leaves_a_whole_file() {
    let script = r#"var so = SharedObject.getLocal("game"); var text = "x"; for (var i = 0; i < 20; i++) { text += text; }
        onEnterFrame = function() { so.data.first = so.data.first > 0 ? so.data.first + 1 : 1; so.data.text = text;
            so.data.last = so.data.first; so.flush(); };"#;
    let check = r#"var d = SharedObject.getLocal("game").data; trace(d.first > 0 && d.first == d.last);"#;
    let desk = Desk::new(&movie(""));
    std::fs::write(desk.path("saver.swf"), movie(script).finish()).unwrap();
    let is_saving = || {
        let mut entries = desk.path("saves").read_dir().into_iter().flatten().flatten();
        desk.path("saves/game.sol").exists() && entries.any(|entry| entry.path().extension().unwrap() == "part")
    };
    for _ in 0..3 {
        let mut saver = desk.command("run saver.swf --saves saves --frames 100000000");
        let mut saver = saver.stdout(Stdio::null()).spawn().unwrap();
        while !is_saving() {
            assert!(saver.try_wait().unwrap().is_none());
        }
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert_eq!(traces(&desk, check), "true");
        let paths = desk.path("saves").read_dir().unwrap().map(|entry| entry.unwrap().path());
        for unfinished in paths.filter(|path| path.extension().unwrap() == "part") {
            std::fs::remove_file(unfinished).unwrap();
        }
    }
}
