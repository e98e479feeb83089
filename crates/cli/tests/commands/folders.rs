use std::collections::BTreeMap;

use acetate_author::{Outline, Place, Swf, solid};
use serde_json::Value;

use crate::{Desk, Png, moving_disc};

fn archive(files: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::new(&moving_disc());
    std::fs::create_dir_all(desk.path("in/deeper")).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(desk.path("in").join(name), bytes).unwrap());
    desk
}

/// The exit status, and each file's status and reason by its name.
fn verdicts(desk: &Desk, flags: &str) -> (i32, BTreeMap<String, String>) {
    let output = desk.run(&format!("export in -o out {flags}"));
    let verdict = |line: &str| {
        let json: Value = serde_json::from_str(line).unwrap();
        let name = std::path::Path::new(json["file"].as_str().unwrap()).file_name().unwrap().to_str().unwrap().into();
        (name, format!("{}: {}", json["status"].as_str().unwrap(), json["reason"].as_str().unwrap_or_default()))
    };
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap().lines().map(verdict).collect())
}

#[test]
fn each_file_gets_a_true_verdict_and_a_rerun_skips_the_finished() {
    let good = moving_disc().finish();
    let cut = &good[..good.len() - 30];
    let desk = archive(&[
        ("good.SWF", &good),
        ("cut.swf", cut),
        ("empty.swf", b""),
        ("page.swf", b"<html>"),
        ("notes.txt", b""),
    ]);
    let (status, first) = verdicts(&desk, "--format gif");
    assert_eq!((status, first.len(), first["good.SWF"].as_str()), (1, 4, "ok: "));
    assert!(first["cut.swf"].starts_with("partial: the file is cut off"));
    assert!(first["empty.swf"].starts_with("failed") && first["empty.swf"].contains("is empty"));
    assert!(first["page.swf"].starts_with("failed") && first["page.swf"].contains("web page"));
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 3, "two outputs and the record of them");

    std::fs::write(desk.path("out/good.gif"), "touched up").unwrap();
    assert_eq!(verdicts(&desk, "--format gif"), (1, first));
    assert!(verdicts(&desk, "--format gif --scale 2").1["good.SWF"].starts_with("skipped"));
    assert_eq!(std::fs::read(desk.path("out/good.gif")).unwrap(), b"touched up");
}

#[test]
fn each_output_stays_with_its_movie_and_follows_its_changes() {
    let blank = |side: f64| {
        let mut swf = Swf::new(8, side, side);
        swf.show_frame();
        swf.finish()
    };
    for [first, second] in [["menu.swf", "menu.gfx"], ["menu.gfx", "menu.swf"]] {
        let desk = archive(&[(first, &moving_disc().finish())]);
        let widths = || ["menu.png", "menu_.png"].map(|name| Png::read(&desk.path("out").join(name)).size.0);
        verdicts(&desk, "");
        std::fs::write(desk.path("in").join(second), blank(9.0)).unwrap();
        let (_, both) = verdicts(&desk, "");
        assert!(both[first] == "ok: " && both[second].starts_with("partial"), "{both:?}");
        assert_eq!(widths(), [61, 9]);

        std::fs::write(desk.path("in").join(second), blank(300.0)).unwrap();
        verdicts(&desk, "");
        assert_eq!(widths(), [61, 300]);
        verdicts(&desk, "--width 20");
        assert_eq!(widths(), [20, 20]);
    }
}

#[test]
fn a_file_that_is_not_an_earlier_output_is_never_replaced() {
    let desk = archive(&[("hero.swf", &moving_disc().finish()), ("hero.png", b"the artist's")]);
    assert!(desk.succeed("export in -o in").contains("skipped"));
    assert_eq!(desk.run("export in -o in --format sheet").status.code(), Some(1));
    assert_eq!(std::fs::read(desk.path("in/hero.png")).unwrap(), b"the artist's");
}

#[test]
fn any_name_works_in_any_layout() {
    let good = moving_disc().finish();
    let names = ["-dash", "it's a $(name) 100%d", "deeper/アニメ.v2"];
    let files = names.map(|name| format!("{name}.swf"));
    let desk = archive(&files.each_ref().map(|name| (name.as_str(), &good[..])));
    for (format, ending) in [("sheet", "json"), ("sheet", "png"), ("png", "frames/00010.png")] {
        assert_eq!(verdicts(&desk, &format!("--format {format}")).0, 0);
        assert!(names.iter().all(|name| desk.path(&format!("out/{name}.{ending}")).exists()), "{ending}");
    }
}

#[test]
fn a_thumbnail_is_not_blank() {
    let mut swf = Swf::new(8, 20.0, 20.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0));
    swf.show_frames(40).put(Place::new(1, square)).show_frames(10).remove(1).show_frames(30);
    let mut blank = Swf::new(8, 9.0, 9.0);
    blank.show_frame();
    let desk = archive(&[("late.swf", &swf.finish()), ("blank.swf", &blank.finish())]);
    assert!(verdicts(&desk, "").1["blank.swf"].contains("blank"));
    assert_eq!(Png::read(&desk.path("out/late.png")).at(5, 5), [0, 0, 0, 255]);
}

#[test]
fn a_file_that_takes_too_long_fails_and_leaves_nothing() {
    let desk = archive(&[("long.swf", &moving_disc().finish())]);
    let (status, verdicts) = verdicts(&desk, "--format gif --to 100000000 --timeout 0.2");
    assert!(status == 1 && verdicts["long.swf"].contains("time limit"));
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 0);
}
