//! `check`, `new-case`, `explain` and `render --dump-groups`.

use std::path::Path;
use std::process::Command;

use acetate_author::Swf;
use serde_json::Value;

use crate::{Desk, Png, moving_disc};

pub const SCENE: &str = r##"version = 1
size = [60, 40]
background = "#4080c0"
[before]
blend = "screen"
rect = [0, 0, 10, 10]
fill = "red"
[outer]
blend = "layer"
[outer.middle]
blend = "overlay"
rect = [10, 5, 40, 30]
fill = "#808080"
[outer.middle.inner]
blend = "multiply"
circle = [30, 20, 10]
fill = "#ff8000"
[after]
blend = "difference"
rect = [35, 15, 20, 20]
fill = "white"
"##;

impl Desk {
    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// With `SCENE` as `scene.toml`, and a case of it in `cases/deep`.
    pub fn with_case() -> Self {
        let desk = Self::new(&moving_disc());
        desk.write("scene.toml", SCENE);
        desk.succeed("new-case scene.toml -o cases/deep");
        desk
    }

    pub fn check(&self, flags: &str) -> (i32, Value) {
        let output = self.run(&format!("check cases --json {flags}"));
        (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
    }
}

#[test]
fn our_own_suite_passes() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let output = Desk::new(&moving_disc()).command("check").arg(cases).output().unwrap();
    let advice =
        "look with `acetate view tests/cases`, and accept what is meant with `acetate check tests/cases --accept`";
    assert!(output.status.success(), "{}{advice}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn the_innermost_group_that_changed_is_named() {
    let desk = Desk::with_case();
    assert_eq!(desk.succeed("check cases"), "1 passed\n");
    for (from, to, path, cause) in [
        ("\"multiply\"", "\"screen\"", "/outer/middle/inner", "its mode was multiply and is now screen"),
        ("\"multiply\"", "\"normal\"", "/outer/middle/inner", "its mode was multiply and is now normal"),
        ("#ff8000", "#0080ff", "/outer/middle/inner", "its colour was #ff8000 and is now #0080ff"),
        ("#808080", "#202020", "/outer/middle", "its colour was #808080 and is now #202020"),
        ("#4080c0", "#000000", "/", "its background was #4080c0 and is now #000000"),
    ] {
        desk.write("scene.toml", &SCENE.replace(from, to));
        let (status, json) = desk.check("");
        let blame = &json["cases"][0]["images"][0]["blame"];
        assert!(
            status == 1 && blame["path"] == path && blame["cause"].as_str().unwrap().contains(cause),
            "{to}: {blame}"
        );
    }
    desk.succeed("check cases --accept");
    assert_eq!(desk.succeed("check cases"), "1 passed\n");
}

#[test]
fn group_digests_alone_still_give_blame() {
    let desk = Desk::with_case();
    std::fs::remove_file(desk.path("cases/deep/frame-1.nodes.jsonl")).unwrap();
    let fault = |from: &str, to: &str| {
        desk.write("scene.toml", &SCENE.replace(from, to));
        desk.check("").1["cases"][0]["faults"][0].as_str().unwrap().split_once("; ").unwrap().1.to_owned()
    };
    assert_eq!(
        fault("\"multiply\"", "\"normal\""),
        "group /outer/middle/inner: its mode was multiply and is now normal"
    );
    assert_eq!(fault("#808080", "#202020"), "group /outer/middle: its own buffer differs, before it is blended");
    assert!(fault("#4080c0", "#000000").ends_with("outside them all"));

    desk.write("cases/deep/frame-1.groups.jsonl", "<<<<<<< HEAD");
    assert!(fault("red", "blue").starts_with("there is no blame without frame-1.groups.jsonl"));
    desk.succeed("check cases --accept");
}

#[test]
fn each_state_is_told_apart() {
    let desk = Desk::new(&moving_disc());
    std::fs::create_dir(desk.path("cases")).unwrap();
    desk.succeed("render movie.swf -o cases/first.png");
    let case = |name: &str, settings: &str, frame: u32, file: &str| {
        desk.write(
            &format!("cases/{name}/case.toml"),
            &format!("{settings}\n[[image]]\nframe = {frame}\nfile = '{file}'"),
        );
    };
    let movie = "movie = '../../movie.swf'\n";
    case("passed", movie, 1, "../first.png");
    case("failed", movie, 2, "../first.png");
    case("new", movie, 1, "none.png");
    case("missing", "movie = 'gone.swf'", 1, "../first.png");
    case("broken", &format!("{movie}colour = 1"), 1, "../first.png");
    case("wrong-size", &format!("{movie}size = [9, 9]"), 1, "../first.png");
    case("known-failure", movie, 2, "../first.png");
    case("unexpected-pass", &format!("{movie}known_failure = 'it did once'"), 1, "../first.png");
    desk.write("known.txt", "\u{feff}# Expected.\r\n\r\n  cases\\Known-Failure/  # the disc moves\r\n");
    let (status, json) = desk.check("--known-failures known.txt --junit out.xml");
    assert_eq!((status, json["cases"].as_array().unwrap().len()), (1, 8));
    for case in json["cases"].as_array().unwrap() {
        assert_eq!(case["name"], format!("cases/{}", case["state"].as_str().unwrap()));
    }
    let xml = std::fs::read_to_string(desk.path("out.xml")).unwrap();
    assert!(xml.contains(r#"tests="8" failures="3" errors="2" skipped="1""#));

    assert_eq!(desk.check("--known-failures known.txt --filter KNOWN").0, 0);
    assert!(desk.fail("check cases --filter failed --accept", 1).contains("outside the case's folder"));
    desk.fail("check cases --filter nothing", 2);
    desk.fail("check nowhere", 2);
}

#[test]
fn a_listed_suite_excuses_its_failures_and_expects_nothing_of_the_rest() {
    let desk = Desk::with_case();
    desk.succeed("new-case scene.toml -o cases/suite/fails");
    desk.succeed("new-case movie.swf -o cases/suite/passes");
    desk.write("scene.toml", &SCENE.replace("red", "blue"));
    let states = |list: &str| -> Vec<String> {
        desk.write("known.txt", list);
        let results = desk.check("--known-failures known.txt").1;
        let describe = |case: &Value| format!("{} {}", case["name"], case["state"]).replace('"', "");
        results["cases"].as_array().unwrap().iter().map(describe).collect()
    };
    assert_eq!(
        states("suite/*"),
        ["cases/deep failed", "cases/suite/fails known-failure", "cases/suite/passes passed"]
    );
    assert_eq!(states("suite"), ["cases/deep failed", "cases/suite/fails failed", "cases/suite/passes passed"]);
}

#[test]
fn a_known_failure_that_never_ends_fails_the_run() {
    let desk = Desk::new(&moving_disc());
    desk.write("cases/endless/case.toml", "movie = '../../movie.swf'\ntrace = 't.txt'\nframes = 1_000_000_000_000");
    desk.write("known.txt", "cases/*");
    let complaint = desk.fail("check cases --known-failures known.txt --timeout 0.2", 1);
    assert!(complaint.contains("endless") && complaint.contains("time limit"), "{complaint}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_known_failure_does_not_excuse_its_twin_in_other_letter_case() {
    let desk = Desk::with_case();
    desk.succeed("new-case scene.toml -o cases/Deep");
    desk.write("scene.toml", &SCENE.replace("red", "blue"));
    desk.write("known.txt", "Deep");
    let cases = &desk.check("--known-failures known.txt").1["cases"];
    assert_eq!((&cases[0]["name"], &cases[0]["state"]), (&"cases/deep".into(), &"failed".into()));
    assert_eq!(cases[1]["state"], "known-failure");
}

#[test]
fn a_case_file_works_as_people_save_it_and_checks_alpha_and_traces() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.script("trace('one');").show_frame().script("trace('two');").show_frame();
    let desk = Desk::new(&swf);
    let text = "\u{feff}Movie = '../movie.swf'\r\n\r\nQUALITY = 'Low'\r\nframes = 2\r\ntrace = 'trace.txt'\r\n";
    let image = "[[Image]]\r\nframe = 1\r\nfile = 'a.png'\r\nMax-Wrong = 0\r\n";
    desk.write("cases/Case.toml", &[text, image].concat());
    desk.succeed("check cases --accept");
    assert_eq!(std::fs::read(desk.path("cases/trace.txt")).unwrap(), b"one\ntwo\n");

    desk.write("cases/trace.txt", "one\r\nthree\r\n");
    desk.write("cases/Case.toml", &[text, "transparent = true\r\n", image].concat());
    let faults = ["trace line 2: \"two\", expected \"three\"", "frame 1: 100 wrong pixels, 0 allowed"];
    let json = desk.check("").1;
    assert!(
        faults.iter().zip(0..).all(|(fault, at)| json["cases"][0]["faults"][at].as_str().unwrap().starts_with(fault)),
        "{json}"
    );
}

#[test]
fn a_pixels_history_and_the_dumped_groups_show_the_arithmetic() {
    let desk = Desk::with_case();
    let json: Value = serde_json::from_str(&desk.succeed("explain scene.toml --pixel 25,20 --json")).unwrap();
    let history = json["history"].as_array().unwrap();
    let multiply = history.iter().find(|step| step["mode"] == "multiply").unwrap();
    assert_eq!((&multiply["path"], &multiply["buffer"]), (&"/outer/middle/inner".into(), &"/outer/middle".into()));
    assert_eq!(multiply["destination"], Value::from([128, 128, 128, 255]));

    desk.succeed("render scene.toml -o scene.png --dump-groups groups");
    assert_eq!(history.last().unwrap()["result"], Value::from(Png::read(&desk.path("scene.png")).at(25, 20)));
    let centre = |part: &str| Value::from(Png::read(&desk.path(&format!("groups/002-inner-{part}.png"))).at(10, 10));
    assert_eq!(
        ["source", "backdrop", "result"].map(centre),
        ["source", "destination", "result"].map(|key| multiply[key].clone())
    );
    desk.fail("explain scene.toml --pixel 60,0", 2);
}

/// `tests/browser` makes a report with this program, and uses it as a person would.
fn report_works_in(browser: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/browser");
    let mut node = Command::new("node");
    node.current_dir(folder).args(["--test", "report.test.js"]);
    let output = node.env("ACETATE", env!("CARGO_BIN_EXE_acetate")).env("BROWSER", browser).output().expect("Node.js");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci` in tests/browser"]
fn the_report_works_in_chromium() {
    report_works_in("chromium");
}

#[test]
#[ignore = "needs Firefox, Node.js and `npm ci` in tests/browser"]
fn the_report_works_in_firefox() {
    report_works_in("firefox-esr");
}
