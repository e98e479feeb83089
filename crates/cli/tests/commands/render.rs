use acetate_author::Swf;

use crate::{Desk, moving_disc};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

#[test]
fn render_draws_the_asked_frame_at_the_asked_size() {
    let desk = Desk::new(&moving_disc());
    let first = desk.render("");
    assert_eq!((first.size, first.at(8, 20), first.at(33, 20)), ((61, 41), RED, BLUE));
    assert_eq!(desk.render("--frame 6").at(33, 20), RED);
    assert_eq!(desk.render("--frame 11"), first);
    assert_eq!(desk.render("--scale 2"), desk.render("--width 122 --threads 1"));
    let wide = desk.render("--size 161x41");
    assert_eq!((wide.size, wide.at(58, 20), wide.at(8, 20)), ((161, 41), RED, BLUE));
    assert_eq!(desk.render("--transparent").at(0, 0), [0; 4]);
    assert_eq!(desk.render("--symbol disc").size, (12, 12));
}

#[test]
fn failure_is_1_misuse_is_2_and_neither_touches_the_output() {
    let desk = Desk::new(&Swf::new(8, 400_000.0, 400_000.0));
    std::fs::write(desk.path("page.swf"), "<html>").unwrap();
    std::fs::write(desk.path("out.png"), "precious").unwrap();
    assert!(desk.fail("render page.swf -o out.png", 1).contains("web page"));
    assert!(desk.fail("render absent.swf -o out.png", 1).contains("absent.swf"));
    assert!(desk.fail("render movie.swf -o out.png", 1).contains("stage side"));
    assert!(desk.fail("render movie.swf -o out.png --size 0x5", 2).contains("1920x1080"));
    desk.fail("render movie.swf -o out.png --scale 2 --width 5", 2);
    assert_eq!(std::fs::read(desk.path("out.png")).unwrap(), b"precious");
    assert_eq!(desk.files(), ["movie.swf", "out.png", "page.swf"]);
}

#[test]
fn info_describes_the_movie_and_marks_groups() {
    let desk = Desk::new(&moving_disc());
    let text = desk.succeed("info movie.swf --tree --frame 2");
    for part in ["61×41, #0000ff", "half (frame 6)", "Disc (clip)", "clip \"ball\" at 13.00, 20.00 [group: layer]"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    let json: serde_json::Value = serde_json::from_str(&desk.succeed("info movie.swf --json")).unwrap();
    assert_eq!((&json["frame_count"], &json["blend_modes"][0]), (&10.into(), &"layer".into()));
}

#[test]
fn names_from_a_file_cannot_drive_the_terminal() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.label("\x1b[2J").show_frame();
    assert!(Desk::new(&swf).succeed("info movie.swf").contains("\\u{1b}[2J"));
}

#[test]
fn every_help_has_an_example() {
    let desk = Desk::new(&moving_disc());
    let help = desk.succeed("--help");
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        assert!(desk.succeed(&format!("{command} --help")).contains(&format!("  acetate {command} ")), "{command}");
    }
}

#[test]
fn a_scene_file_renders_and_is_described() {
    let desk = Desk::new(&moving_disc());
    let scene = "version = 1\nsize = [10, 10]\n[box]\nrect = [0, 0, 5, 5]\nfill = '#ff0000'\nblend = 'multiply'";
    std::fs::write(desk.path("box.TOML"), scene).unwrap();
    desk.succeed("render box.TOML -o box.png --width 200");
    assert_eq!(crate::Png::read(&desk.path("box.png")).at(99, 99), RED);
    assert!(desk.succeed("info box.TOML --tree").contains("node \"box\" [group: multiply]"));
}

#[test]
fn without_scripts_only_the_timeline_plays() {
    use acetate_author::{Outline, Place, Swf, solid};

    let mut swf = Swf::new(8, 4.0, 4.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 4.0, 4.0), solid(0xff0000));
    swf.script("trace('ran'); stop();").show_frame().put(Place::new(1, square)).show_frame();
    let desk = Desk::new(&swf);
    assert_eq!(desk.succeed("run movie.swf"), "ran\n");
    assert_eq!(desk.succeed("run movie.swf --no-scripts"), "");
    assert_eq!(desk.render("--frame 2").at(0, 0), [255; 4]);
    assert_eq!(desk.render("--frame 2 --no-scripts").at(0, 0), [255, 0, 0, 255]);

    // A case remembers the flag.
    desk.succeed("new-case movie.swf -o case --frame 2 --no-scripts");
    assert_eq!(crate::Png::read(&desk.path("case/frame-2.png")).at(0, 0), [255, 0, 0, 255]);
    desk.succeed("check case");
}

#[test]
fn the_strokes_of_a_glyph_may_overlap() {
    use acetate_author::swf::{self, Tag};

    let plus = acetate_author::Outline::rect(0.0, -30.0, 50.0, 10.0)
        .and(&acetate_author::Outline::rect(20.0, -50.0, 10.0, 50.0));
    let mut movie = acetate_author::Swf::new(5, 20.0, 20.0);
    let id = movie.next_id();
    movie.tag(&Tag::DefineFont(swf::FontV1 { id, glyphs: vec![plus.records(Some(1), None)] }));
    let text = movie.text(id, 20.0, acetate_author::rgb(0), &[(0, 20.0)]);
    movie.put(acetate_author::Place::new(1, text).at(0.0, 20.0)).show_frame();
    assert_eq!(Desk::new(&movie).render("").at(10, 10), [0, 0, 0, 255]);
}
