//! Files that the last release read and wrote.

use serde_json::Value;

use crate::{Desk, moving_disc};

/// With a copy of `tests/released`.
fn desk() -> Desk {
    let desk = Desk::new(&moving_disc());
    let released = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    for entry in walkdir::WalkDir::new(&released).into_iter().map(Result::unwrap) {
        let copy = desk.0.path().join(entry.path().strip_prefix(&released).unwrap());
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(copy).unwrap();
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
    desk
}

#[test]
fn released_scenes_cases_inputs_and_lists_give_the_released_verdicts() {
    let output = desk().succeed("check files/cases --known-failures files/known-failures.txt --json");
    let results: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(results["counts"], serde_json::json!({ "known-failure": 1, "passed": 2 }));
    // The scene with every key was drawn, for only its size is at fault.
    assert_eq!(results["cases"][0]["faults"][0], "frame 1: it is 72×40, and its baseline 24×16");
}

#[test]
fn released_digests_still_name_the_group_that_changed() {
    let desk = desk();
    let scene = std::fs::read_to_string(desk.path("files/groups.toml")).unwrap();
    desk.write("files/groups.toml", &scene.replace("darken", "screen"));
    let output = String::from_utf8(desk.run("check files/cases/groups").stdout).unwrap();
    assert!(output.contains("group /outer/second: its mode was darken and is now screen"), "{output}");
}
