//! No input is lost, and `ok` means that nothing is missing.

use std::process::Stdio;

use acetate_author::swf::{BlendMode, FillStyle, Tag, TagCode};
use acetate_author::{Outline, Place, Swf, matrix, solid};
use serde_json::Value;

use crate::export::frame_count;
use crate::{Desk, Png, moving_disc};

fn verdict(swf: &Swf, flags: &str) -> String {
    let line: Value =
        serde_json::from_str(&Desk::new(swf).succeed(&format!("export movie.swf --json {flags}"))).unwrap();
    format!("{}: {}", line["status"].as_str().unwrap(), line["reason"].as_str().unwrap_or_default())
}

/// With a black square of 4 by 4 that is yet to be placed.
fn stage() -> (Swf, u16) {
    let mut swf = Swf::new(8, 20.0, 20.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 4.0, 4.0), solid(0));
    (swf, square)
}

/// A clip in which the square moves on every frame.
fn cartoon(swf: &mut Swf, square: u16, frames: u16) -> u16 {
    swf.sprite(|clip| {
        clip.put(Place::new(1, square)).show_frame();
        for frame in 1..frames {
            clip.put(Place::modify(1).at(f64::from(frame % 16), 0.0)).show_frame();
        }
    })
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let mut swf = Swf::new(8, 9.0, 9.0);
    swf.script(r#"createEmptyMovieClip("holder", 1).loadMovie("HERO.png");"#).show_frames(2);
    let desk = Desk::new(&swf);
    desk.succeed("compose -o hero.png --size 2x2 none:red");
    std::fs::write(desk.path("scene.toml"), "version = 1\nsize = [4, 4]\n[a]\nimage = 'hero.png'").unwrap();
    std::fs::write(desk.path("keys.png"), "1 key-down a").unwrap();
    let before = std::fs::read(desk.path("hero.png")).unwrap();
    for command in [
        "export hero.png -o hero.json",
        "export scene.toml -o hero.json",
        "render scene.toml -o ./hero.png",
        "render movie.swf -o hero.png --frame 2",
        "export movie.swf -o hero.png --format thumbnail",
        "render movie.swf -o keys.png --input keys.png",
        "compose -o hero.png none:hero.png add:blue",
    ] {
        assert!(desk.fail(command, 1).contains("is an input"), "{command}");
    }
    assert_eq!(std::fs::read(desk.path("hero.png")).unwrap(), before);
    assert_eq!(desk.files(), ["hero.png", "keys.png", "movie.swf", "scene.toml"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new(&moving_disc());
    for mode in [0o600, 0o664] {
        desk.render("");
        std::fs::set_permissions(desk.path("still.png"), PermissionsExt::from_mode(mode)).unwrap();
        desk.render("--frame 2");
        assert_eq!(desk.path("still.png").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_cartoon_on_the_last_frame_is_exported_whole() {
    let (mut swf, square) = stage();
    let clip = cartoon(&mut swf, square, 120);
    swf.show_frame().put(Place::new(1, clip)).script("stop();").show_frame();
    assert_eq!((frame_count(&swf, ""), frame_count(&swf, "--force-play")), (121, 121));
    assert_eq!(verdict(&swf, "-o out.gif"), "ok: ");
    let desk = Desk::new(&swf);
    assert_eq!(desk.render("--frame 9 --force-play"), desk.render("--frame 9"));
}

#[test]
fn so_is_one_that_another_clip_ends_on() {
    let (mut swf, square) = stage();
    let inner = cartoon(&mut swf, square, 50);
    let outer = swf.sprite(|clip| _ = clip.show_frames(4).put(Place::new(1, inner)).script("stop();").show_frame());
    swf.put(Place::new(1, outer)).show_frame();
    assert_eq!(frame_count(&swf, ""), 54);
}

#[test]
fn scripts_or_a_sound_that_outlast_the_timelines_are_a_warning() {
    let movie = |script: &str| {
        let (mut swf, square) = stage();
        let clip = cartoon(&mut swf, square, 3);
        swf.put(Place::new(1, clip).name("sun")).script(script).show_frame();
        swf
    };
    for script in ["onEnterFrame = function() { sun._y += 0.5; };", "setInterval(function() { sun._y = 9; }, 4000);"] {
        assert!(verdict(&movie(script), "-o out.gif").contains("scripts still move"), "{script}");
        assert_eq!(verdict(&movie(script), "-o out.gif --to 5"), "ok: ");
    }
    assert_eq!(verdict(&movie("onEnterFrame = function() { count++; };"), "-o out.gif"), "ok: ");

    // Loops that do not come round together in the time that they are watched.
    for (script, expected) in [("", "ok"), ("onEnterFrame = function() { sun._y += 0.5; };", "partial")] {
        let (mut swf, square) = stage();
        for (depth, frames) in [(1, 23), (2, 29)] {
            let clip = cartoon(&mut swf, square, frames);
            swf.put(Place::new(depth, clip).name("sun"));
        }
        swf.script(script).show_frame();
        assert!(verdict(&swf, "-o out.gif").starts_with(expected), "{script}");
    }

    let (mut song, _) = stage();
    let sound = song.sound(&[9000; 44_100]);
    song.start_sound(sound, 1).show_frame();
    assert!(verdict(&song, "-o out.wav").contains("the sound goes on"));
}

#[test]
fn a_quality_that_is_given_wins_over_the_movies() {
    let mut low = moving_disc();
    low.script(r#"_quality = "LOW";"#).show_frame();
    let mut plain = moving_disc();
    plain.show_frame();
    let still = |swf: &Swf, flags: &str| Desk::new(swf).render(&format!("--frame 11 {flags}"));
    assert_eq!(still(&low, ""), still(&plain, "--quality low"));
    assert_eq!(still(&low, "--quality high"), still(&plain, ""));
}

#[test]
fn a_mode_that_transparency_cannot_hold_is_named() {
    let movie = |mode, has_floor: bool| {
        let (mut swf, square) = stage();
        let glow = swf.shape(&Outline::rect(0.0, 0.0, 4.0, 4.0), solid(0x996633));
        let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, glow)).show_frame());
        if has_floor {
            swf.put(Place::new(1, square));
        }
        swf.put(Place::new(2, clip).blend(mode)).show_frame();
        swf
    };
    assert!(verdict(&movie(BlendMode::Add, false), "-o out.apng --transparent").contains("blend mode add"));
    assert!(verdict(&movie(BlendMode::Lighten, false), "-o out.json").contains("blend mode lighten"));
    assert_eq!(verdict(&movie(BlendMode::Add, true), "-o out.apng --transparent"), "ok: ");
    assert_eq!(verdict(&movie(BlendMode::Add, false), "-o out.apng"), "ok: ");
}

#[test]
fn a_blank_sheet_is_partial() {
    let (mut swf, _) = stage();
    swf.show_frames(2);
    assert_eq!(verdict(&swf, "-o out.json"), "partial: every frame is blank");
}

#[test]
fn a_failure_is_one_when_nobody_reads_the_report() {
    let desk = Desk::new(&moving_disc());
    std::fs::write(desk.path("bad.swf"), "<html>").unwrap();
    for (args, status) in
        [("export bad.swf -o out.gif --json", 1), ("export . -o out", 1), ("export movie.swf -o out.gif --json", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            desk.command(args).stdout(writer).stderr(Stdio::null()).status().unwrap().code(),
            Some(status),
            "{args}"
        );
    }
    assert!(desk.path("out/movie.png").exists());
}

#[test]
fn json_cannot_drive_a_terminal() {
    let mut swf = Swf::new(8, 9.0, 9.0);
    swf.label("a\u{9b}31m").show_frame();
    let json = Desk::new(&swf).succeed("info movie.swf --json");
    assert!(!json.contains('\u{9b}'));
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["labels"][0]["name"], "a\u{9b}31m");
}

#[test]
fn a_bitmap_that_is_freed_and_defined_anew_shows_anew() {
    let mut swf = Swf::new(8, 2.0, 2.0);
    let fill = FillStyle::Bitmap {
        id: 9,
        matrix: matrix([40.0, 0.0, 0.0, 40.0, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: false,
    };
    let screen = swf.shape(&Outline::rect(0.0, 0.0, 2.0, 2.0), fill);
    for shade in [10, 20, 30] {
        // A stored block with one pixel. Nothing looks at a bitmap's checksum.
        let pixel = [0x78, 1, 1, 4, 0, !4, 255, 255, shade, 0, 0];
        swf.raw_tag(TagCode::DefineBitsLossless2, &[&[9, 0, 5, 1, 0, 1, 0][..], &pixel].concat());
        swf.put(Place::new(1, screen)).show_frame().remove(1).tag(&Tag::Unknown { tag_code: 3, data: &[9, 0] });
    }
    let desk = Desk::new(&swf);
    desk.succeed("export movie.swf -o %d.png --to 4");
    let reds = [1, 2, 3, 4].map(|frame| Png::read(&desk.path(&format!("{frame}.png"))).at(1, 1)[0]);
    assert_eq!(reds, [10, 20, 30, 10]);
}

#[test]
fn characters_that_no_font_has_are_a_warning_with_its_remedy() {
    let (mut swf, _) = stage();
    swf.script(r#"createTextField("label", 1, 0, 0, 20, 20); label.text = "a日本";"#).show_frame();
    assert!(verdict(&swf, "-o out.gif").contains(r#""日本": --system-fonts"#));

    let desk = Desk::new(&swf);
    std::fs::write(desk.path("scene.toml"), "version = 1\nsize = [40, 20]\n[a]\ntext = 'a日本'").unwrap();
    let warning = desk.fail("render scene.toml -o out.png", 0);
    assert!(warning.contains(r#""日本""#) && warning.contains("fonts = ["), "{warning}");
}
