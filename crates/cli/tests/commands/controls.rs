//! The flags that shape an export, and sprite sheets.

use acetate_author::{Outline, Place, Swf, solid};
use serde_json::{Value, json};

use crate::export::{frame_count, stills};
use crate::{Desk, Png, moving_disc};

const RED: [u8; 4] = [255, 0, 0, 255];

fn atlas(desk: &Desk, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(desk.path(name)).unwrap()).unwrap()
}

/// With a clip `Hero` that loops `idle` for two frames, and has three of `walk` and a `jump` that holds a clip of four.
/// Each frame has a square of another size, whose corner is 5 left of the clip's origin and 10 above it.
fn game() -> Swf {
    let mut swf = Swf::new(8, 50.0, 50.0);
    let squares =
        [11.0, 12.0, 13.0, 14.0, 15.0].map(|side| swf.shape(&Outline::rect(-5.0, -10.0, side, side), solid(0xff0000)));
    let leap = swf.sprite(|clip| _ = clip.put(Place::new(1, squares[0])).show_frames(4));
    let hero = swf.sprite(|clip| {
        clip.label("idle").put(Place::new(1, squares[0])).show_frame();
        clip.put(Place::replace(1, squares[1])).show_frame();
        clip.script(r#"gotoAndPlay("idle");"#).show_frame().label("walk");
        for &square in &squares[2..] {
            clip.put(Place::replace(1, square)).show_frame();
        }
        clip.label("jump").remove(1).put(Place::new(1, leap)).script("stop();").show_frame();
    });
    swf.export(hero, "Hero").show_frame();
    swf
}

#[test]
fn height_crop_and_background() {
    let desk = Desk::new(&moving_disc());
    assert_eq!(desk.render("--height 82"), desk.render("--scale 2"));
    assert_eq!(desk.render("--width 70 --height 30"), desk.render("--size 70x30"));
    assert_eq!(desk.render("--background #0f0").at(60, 0), [0, 255, 0, 255]);

    let whole = desk.render("--frame 5");
    desk.succeed("export movie.swf -o %d.png --size 41x41 --crop");
    let cropped = Png::read(&desk.path("5.png"));
    assert!((0..41).all(|y| (0..41).all(|x| cropped.at(x, y) == whole.at(x + 10, y))));
    assert!(desk.fail("export movie.swf -o a.gif --background red --transparent", 2).contains("cannot be used with"));
}

#[test]
fn another_frame_rate_keeps_the_speed() {
    let desk = Desk::new(&moving_disc());
    desk.succeed("export movie.swf -o %d.png --fps 15");
    let frames: Vec<_> = (1..=5).map(|number| Png::read(&desk.path(&format!("{number}.png")))).collect();
    assert_eq!(frames, stills(&desk, 1..=9, "").into_iter().step_by(2).collect::<Vec<_>>());
    assert_eq!(frame_count(&moving_disc(), "--fps 60"), 20);
    assert!(desk.run("export movie.swf -o - --fps 30000/1001").stdout.starts_with(b"YUV4MPEG2 W61 H41 F30000:1001"));
    assert!(desk.fail("export movie.swf -o a.gif --video-quality 50", 2).contains("does not apply"));
}

#[test]
fn a_label_spans_up_to_the_next_whether_or_not_the_movie_gets_there() {
    let desk = Desk::new(&moving_disc());
    desk.succeed("export movie.swf -o out/%d.png --label half");
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 5);
    assert_eq!(Png::read(&desk.path("out/6.png")), desk.render("--frame 6"));
    let lengths = ["idle", "walk", "jump"].map(|label| frame_count(&game(), &format!("--symbol Hero --label {label}")));
    assert_eq!(lengths, [2, 3, 4]);
}

#[test]
fn a_sheet_has_an_origin_and_an_animation_for_each_label() {
    let desk = Desk::new(&game());
    assert!(desk.succeed("export movie.swf -o hero.json --symbol Hero --json").contains(r#""status":"ok""#));
    let atlas = atlas(&desk, "hero.json");
    let widths = |label: &str| -> Vec<_> {
        let names = atlas["animations"][label].as_array().unwrap();
        names.iter().map(|name| atlas["frames"][name.as_str().unwrap()]["frame"]["w"].as_u64().unwrap()).collect()
    };
    assert_eq!([widths("idle"), widths("walk"), widths("jump")], [vec![11, 12], vec![13, 14, 15], vec![11; 4]]);
    assert_eq!(atlas["meta"]["origin"], json!({ "x": 5.0, "y": 10.0 }));
    assert_eq!(atlas["frames"]["hero-00001.png"]["pivot"], json!({ "x": 5.0 / 15.0, "y": 10.0 / 15.0 }));
}

#[test]
fn a_sheet_is_split_into_pages() {
    let desk = Desk::new(&game());
    desk.succeed("export movie.swf -o hero.json --symbol Hero --max-sheet-size 30");
    let first = atlas(&desk, "hero.json");
    let others = first["meta"]["related_multi_packs"].as_array().unwrap().iter();
    let mut frames = 0;
    for page in others.map(|name| atlas(&desk, name.as_str().unwrap())).chain([first.clone()]) {
        let image = Png::read(&desk.path(page["meta"]["image"].as_str().unwrap()));
        assert!(image.size.0 <= 30 && image.size.1 <= 30);
        for frame in page["frames"].as_object().unwrap().values() {
            let [x, y, side] = ["x", "y", "w"].map(|key| frame["frame"][key].as_u64().unwrap() as u32);
            assert_eq!(
                [image.at(x, y), image.at(x + side - 1, y + side - 1), image.at(x + side, y)],
                [RED, RED, [0; 4]]
            );
            frames += 1;
        }
    }
    assert_eq!(frames, 9);
    assert!(desk.fail("export movie.swf -o hero.json --symbol Hero --max-sheet-size 16", 1).contains("does not fit"));
}

#[test]
fn a_symbol_goes_by_name_or_id_and_all_can_be_had_at_once() {
    let desk = Desk::new(&game());
    assert_eq!(desk.render("--symbol 7"), desk.render("--symbol Hero"));
    assert_eq!(desk.render("--symbol 5"), Png { size: (15, 15), pixels: vec![RED; 225] });
    assert_eq!(desk.succeed("export movie.swf -o all --symbol all --format sheet").lines().count(), 2);
    assert!(["Hero.json", "Hero.png", "6.json"].iter().all(|name| desk.path("all").join(name).exists()));
}
