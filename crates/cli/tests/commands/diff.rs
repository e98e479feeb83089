//! `acetate diff`.

use acetate_author::Place;
use acetate_author::swf::BlendMode;
use serde_json::{Value, json};

use crate::cases::placed_disc;
use crate::regression::SCENE;
use crate::{Desk, moving_disc};

fn diff(desk: &Desk, arguments: &str) -> Value {
    let output = desk.run(&format!("diff {arguments} --json"));
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(result["equal"] == false)));
    result
}

#[test]
fn the_first_tick_that_differs_and_the_guilty_group_are_named() {
    let desk = Desk::new(&moving_disc());
    let mut longer = moving_disc();
    longer.show_frame().put(Place::modify(1).blend(BlendMode::Add)).show_frame();
    std::fs::write(desk.path("longer.swf"), longer.finish()).unwrap();
    let mut still = moving_disc();
    still.show_frame().show_frame();
    std::fs::write(desk.path("still.swf"), still.finish()).unwrap();

    let first = &diff(&desk, "still.swf longer.swf")["first_difference"];
    assert_eq!((&first["frame"], &first["blame"]["group"]), (&json!(12), &json!("/#0/ball")));
    assert_eq!(first["blame"]["cause"], "its mode was layer and is now add");
    assert_eq!(diff(&desk, "movie.swf longer.swf")["first_difference"]["frame"], 11);
    assert_eq!(desk.succeed("diff movie.swf longer.swf --from half --to 10"), "no difference from tick 6 to tick 10\n");
    assert_eq!(diff(&desk, "still.swf longer.swf --tolerance 255")["equal"], true);

    desk.fail("diff still.swf longer.swf --report diff.html", 1);
    assert!(std::fs::read_to_string(desk.path("diff.html")).unwrap().contains("its mode was layer and is now add"));
    assert!(desk.fail("diff still.swf longer.swf --report still.swf", 1).contains("input"));
    desk.fail("diff movie.swf", 2);
    desk.fail("diff movie.swf still.swf --from 5 --to 2", 2);
}

#[test]
fn one_file_is_compared_under_two_settings() {
    let desk = Desk::new(&placed_disc());
    assert_eq!(diff(&desk, "movie.swf --var Left=9 --b-var Left=9.0")["equal"], true);
    let blame = &diff(&desk, "movie.swf --var Left=9 --b-var Left=12")["first_difference"]["blame"];
    assert_eq!(
        (&blame["changes"][0]["old"], &blame["changes"][0]["new"]),
        (&json!("translate(9 0)"), &json!("translate(12 0)"))
    );

    desk.write(
        "scene.toml",
        &SCENE.replace("\"screen\"", "\"layer\"").replace("#ff8000", "#ff800080").replace("#808080", "#80808080"),
    );
    let blame = &diff(&desk, "scene.toml --b-equations published")["first_difference"]["blame"];
    assert!(blame["path"].as_str().unwrap().starts_with("/outer/middle"), "{blame}");
    assert!(blame["cause"].as_str().unwrap().ends_with("the equations were flash and are now published"), "{blame}");
}

#[test]
fn pictures_of_two_sizes_differ() {
    let desk = Desk::with_case();
    assert_eq!(diff(&desk, "scene.toml movie.swf")["faults"][0], "frame 1: it is 61×41, and the other 60×40");
}
