//! What a case can say beyond a baseline, and `new-case --grid`.

use acetate::blend::reference;
use acetate::{BlendMode, Equations};
use acetate_author::{Outline, Place, Swf, solid};
use serde_json::{Value, json};

use crate::Desk;
use crate::regression::SCENE;

/// A disc whose x is the variable `Left`.
pub fn placed_disc() -> Swf {
    let mut swf = Swf::new(8, 40.0, 20.0);
    let disc = swf.shape(&Outline::circle(0.0, 10.0, 6.0), solid(0xff0000));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, disc)).show_frame());
    swf.put(Place::new(1, clip).name("ball")).script("ball._x = Number(Left);").show_frame();
    swf
}

fn faults(desk: &Desk, case: &str) -> Value {
    desk.write("cases/case.toml", case);
    desk.check("").1["cases"][0]["faults"].clone()
}

#[test]
fn two_scenes_are_said_to_be_equal_or_unequal() {
    let desk = Desk::new(&placed_disc());
    desk.write("a.toml", SCENE);
    desk.write("same.toml", &SCENE.replace("\"red\"", "\"#f00\""));
    desk.write("other.toml", &SCENE.replace("\"red\"", "\"#f80000\""));
    let case = |rest: &str| faults(&desk, &format!("movie = '../a.toml'\n{rest}"));
    assert_eq!(case("[[equal]]\nmovie = '../same.toml'\n[[unequal]]\nmovie = '../other.toml'"), json!([]));
    assert_eq!(case("[[Equal]]\nmovie = '../other.toml'\ntolerance = 8\nreason = 'rounding'"), json!([]));
    assert_eq!(case("[[unequal]]\nquality = 'low'"), json!([]));
    assert_eq!(
        case("[[unequal]]\nmovie = '../same.toml'"),
        json!(["frame 1 against ../same.toml: they look the same, and should not"])
    );
    let blamed = "frame 1 against ../other.toml: 100 wrong pixels, 0 allowed; group /before: its colour was #f80000 and is now #ff0000";
    assert_eq!(case("[[equal]]\nmovie = '../other.toml'"), json!([blamed]));
    desk.fail("check cases --accept", 1);
    assert_eq!(case("[[equal]]\nmovie = '../gone.toml'"), json!(["../gone.toml is not there"]));
    assert!(case("[[equal]]\nframe = 2")[0].as_str().unwrap().contains("of its own"));
}

#[test]
fn variables_reach_the_movie_as_they_are_spelt() {
    let desk = Desk::new(&placed_disc());
    desk.succeed("new-case movie.swf -o cases --var Left=20");
    assert_eq!(crate::Png::read(&desk.path("cases/frame-1.png")).at(20, 10), [255, 0, 0, 255]);
    let case = "movie = '../movie.swf'\nimage = [{ frame = 1, file = 'frame-1.png' }]\n\
                [Variables]\nLeft = 20\n[[unequal]]\nvariables.Left = '21'\n[[equal]]\nvariables.other = true";
    assert_eq!(faults(&desk, case), json!([]));
    assert!(faults(&desk, &case.replace("= 20", "= 25"))[0].as_str().unwrap().contains("/#0/ball: its transform"));
}

#[test]
fn a_tolerance_and_a_known_failure_have_their_reasons_reported() {
    let desk = Desk::with_case();
    desk.write("scene.toml", &SCENE.replace("red", "blue"));
    let case =
        "movie = '../../scene.toml'\nimage = [{ frame = 1, file = 'frame-1.png', tolerance = 2, reason = 'dither' }]";
    desk.write("cases/deep/case.toml", case);
    desk.write("known.txt", "deep  # blue is not red");
    let case = &desk.check("--known-failures known.txt").1["cases"][0];
    assert_eq!(
        (&case["known_failure"], &case["images"][0]["tolerance_reason"]),
        (&json!("blue is not red"), &json!("dither"))
    );
}

#[test]
fn baselines_that_no_case_names_are_listed() {
    let desk = Desk::with_case();
    for name in ["old.png", "old.groups.jsonl", "tile.png", "shader.png", "shared.png"] {
        std::fs::copy(desk.path("cases/deep/frame-1.png"), desk.path(&format!("cases/deep/{name}"))).unwrap();
    }
    desk.write("cases/deep/own.toml", "version = 1\nsize = [60, 40]\n[tile]\nimage = 'tile.png'");
    let image = |file: &str| format!("[[image]]\nframe = 1\nfile = '{file}'\n");
    desk.write(
        "cases/deep/case.toml",
        &format!("movie = 'own.toml'\n{}references.Shader = 'shader.png'", image("frame-1.png")),
    );
    desk.write("cases/other/case.toml", &format!("movie = '../../scene.toml'\n{}", image("../deep/shared.png")));
    let (status, results) = desk.check("--filter deep");
    assert_eq!(
        (status, &results["unused_baselines"]),
        (0, &json!(["cases/deep/old.groups.jsonl", "cases/deep/old.png"]))
    );
    assert!(desk.succeed("check cases").contains("unused          cases/deep/old.png\n"));
}

#[test]
fn the_grid_holds_every_mode_and_its_table_follows_the_equations() {
    let desk = Desk::new(&placed_disc());
    desk.succeed("new-case --grid -o grid --equations published");
    assert_eq!(desk.succeed("check grid"), format!("{} passed\n", BlendMode::all().count()));
    assert!(desk.fail("new-case --grid -o grid", 1).contains("already there"));
    desk.fail("new-case --grid movie.swf -o other", 2);

    for mode in BlendMode::all() {
        let table = std::fs::read_to_string(desk.path(&format!("grid/{mode}/pixels.csv"))).unwrap();
        let numbers = |line: &str| Vec::from_iter(line.split(',').map(|number| number.parse::<f32>().unwrap()));
        let rows: Vec<_> = table.lines().skip(1).map(numbers).collect();
        assert_eq!(rows.len(), 3 * 20 * 20);
        for row in rows.iter().filter(|row| row[0] == 0.0) {
            let [source, backdrop, result] =
                [3, 7, 11].map(|at| std::array::from_fn::<_, 4, _>(|it| row[at + it] / 255.0));
            let clears = ["alpha", "layered-in", "layered-none"].contains(&&*mode.to_string());
            let is_passed_over = source[3] == 0.0 && !clears;
            let exact = if is_passed_over { backdrop } else { reference(mode, Equations::Published, source, backdrop) };
            let is_near = exact.iter().zip(result).all(|(exact, result)| (exact - result).abs() * 255.0 <= 2.0);
            assert!(is_near, "{mode}: {row:?} and not {exact:?}");
        }
    }
}

#[test]
fn a_picture_that_the_movie_loads_is_not_unused() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.script("_root.createEmptyMovieClip('photo', 1).loadMovie('photo.png');").show_frame().show_frame();
    let desk = Desk::new(&swf);
    desk.succeed("render movie.swf -o photo.png");
    desk.succeed("render movie.swf -o spare.png");
    desk.succeed("new-case movie.swf -o . --frame 2");
    assert_eq!(desk.succeed("check ."), "unused          ./spare.png\n1 passed\n");
}
