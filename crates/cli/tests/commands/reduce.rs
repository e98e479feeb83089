//! `acetate reduce`, and `acetate explain` of a case.

use std::path::Path;

use serde_json::{Value, json};

use crate::regression::SCENE;
use crate::{Desk, Png};

#[test]
fn a_movies_pixels_survive_in_small_scene_files() {
    let desk = Desk::with_case();
    std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/demo.swf"), desk.path("movie.swf")).unwrap();
    let flags = "--frame 40 --size 500x333";
    let picture = desk.render(flags);
    for (x, y) in [(250, 120), (100, 200), (400, 90), (260, 280)] {
        let summary = desk.succeed(&format!("reduce movie.swf {flags} --pixel {x},{y} -o bug.toml"));
        desk.succeed("render bug.toml -o bug.png");
        assert_eq!(Png::read(&desk.path("bug.png")).at(x, y), picture.at(x, y));
        let counts: Vec<u32> = summary.split_whitespace().take(4).filter_map(|word| word.parse().ok()).collect();
        assert!(3 * counts[0] < counts[1], "{summary}");
    }
}

#[test]
fn a_group_keeps_what_is_beneath_it_and_loses_the_rest() {
    let desk = Desk::with_case();
    assert!(
        desk.succeed("reduce scene.toml --group outer/middle/inner -o bug.toml").starts_with("bug.toml: 3 of 5 nodes")
    );
    let text = std::fs::read_to_string(desk.path("bug.toml")).unwrap();
    assert!(text.contains("[outer.middle.inner]\nblend = \"multiply\"") && !text.contains("[after]"), "{text}");
    assert!(desk.fail("reduce scene.toml --group /inner -o bug.toml", 1).contains("/outer/middle/inner"));
    assert!(desk.fail("reduce scene.toml --pixel 1,1 -o scene.toml", 1).contains("input"));
    assert!(desk.fail("reduce cases/deep --pixel 1,1 -o cases/deep/case.toml", 1).contains("input"));
    desk.fail("reduce scene.toml -o bug.toml", 2);
    desk.fail("reduce scene.toml --pixel 1,1 -o bug.png", 2);
}

#[test]
fn a_case_is_explained_and_reduced_at_its_worst_pixel() {
    let desk = Desk::with_case();
    assert!(desk.fail("explain cases/deep", 2).contains("--pixel"));
    desk.write("scene.toml", &SCENE.replace("\"screen\"", "\"erase\""));
    let story: Value = serde_json::from_str(&desk.succeed("explain cases/deep/case.toml --json")).unwrap();
    assert_eq!((&story["pixel"], &story["expected"]), (&json!([0, 0]), &json!([255, 128, 192, 255])));
    assert_eq!(
        (&story["rejected"][0]["path"], &story["rejected"][0]["reason"]),
        (&json!("/before"), &json!("no-layer"))
    );
    assert!(desk.succeed("explain cases").contains("rejected /before: erase with no layer around it"));

    desk.succeed("new-case movie.swf -o cases/late --frame 5 --scale 2");
    let story: Value = serde_json::from_str(&desk.succeed("explain cases/late --pixel 56,40 --json")).unwrap();
    assert_eq!((&story["frame"], &story["expected"]), (&json!(5), &json!([255, 0, 0, 255])));
    assert!(desk.fail("explain cases", 2).contains("2 cases"));
    assert!(desk.succeed("reduce cases/deep -o bug.toml").contains("explain bug.toml --pixel 0,0"));
}
