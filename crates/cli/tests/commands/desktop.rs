//! The player as a program of the desktop: the gallery, saves, links, warnings, typing, and Wayland.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use acetate_author::swf::EditText;
use acetate_author::{Outline, Place, Swf, rect, solid, twips};

use crate::display::{Running, Session, eventually};
use crate::{Desk, moving_disc};

const RED: [u8; 4] = [255, 0, 0, 255];

/// 400 by 300, with a red square named `box` in its bottom right corner.
fn stage(script: &str) -> Swf {
    let mut swf = Swf::new(8, 400.0, 300.0);
    let square = swf.shape(&Outline::rect(300.0, 200.0, 100.0, 100.0), solid(0xff0000));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
    swf.put(Place::new(1, clip).name("box")).script(script);
    swf
}

fn desk(script: &str) -> Desk {
    let mut swf = stage(script);
    swf.show_frame();
    Desk::new(&swf)
}

/// Waits until a movie has saved this text.
fn expect_saved(desk: &Desk, text: &str) {
    let member = [&(text.len() as u16).to_be_bytes(), text.as_bytes(), &[0]].concat();
    eventually(text, || std::fs::read(desk.path("saves/log.sol")).is_ok_and(|file| file.ends_with(&member)));
}

const LOG: &str = r#"function log(text) { var so = SharedObject.getLocal("log"); so.data.text = text; so.flush(); }"#;

#[test]
fn a_file_without_a_command_is_played_and_a_misspelt_command_is_not() {
    let desk = Desk::new(&moving_disc());
    let complaint = |args: &str| String::from_utf8(desk.command(args).env_clear().output().unwrap().stderr).unwrap();
    for args in ["movie.swf", "--scale 2 movie.swf", ".", "play"] {
        assert!(complaint(args).contains("no display"), "{args}");
    }
    assert!(complaint("gone.swf").contains("gone.swf"));
    assert!(complaint("exprot movie.swf").contains("similar subcommand"));
    assert!(complaint("").contains("Usage"));
    desk.succeed("-q info movie.swf");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_gallery_shows_thumbnails_and_leads_from_movie_to_movie() {
    let desk = desk("");
    std::fs::write(desk.path("next.swf"), "broken").unwrap();
    std::fs::write(desk.path("other.swf"), moving_disc().finish()).unwrap();
    let session = Session::start(&desk, "");
    eventually("both thumbnails", || {
        let screen = session.screen();
        screen.pixels.contains(&RED) && screen.pixels.contains(&[0, 0, 255, 255])
    });
    session.xdotool("key Return");
    session.expect_title("movie.swf");
    session.xdotool("key n");
    session.expect_title("other.swf");
    session.xdotool("key o Left Left Return");
    session.expect_title("movie.swf");
    session.quit();
    let recent = std::fs::read_to_string(desk.path("data/acetate/recent.txt")).unwrap();
    let names: Vec<_> = recent.lines().map(|line| line.rsplit('/').next().unwrap()).collect();
    assert_eq!(names, ["movie.swf", "other.swf"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_has_its_progress_when_it_is_opened_again() {
    let desk = desk(r#"var d = SharedObject.getLocal("game").data; box._visible = d.won == true; d.won = true;"#);
    for (flags, corner) in [("", [255; 4]), ("", RED), ("--no-saves", [255; 4])] {
        let session = Session::start(&desk, &format!("movie.swf {flags}"));
        eventually("the corner", || session.screen().at(350, 250) == corner && session.screen().at(0, 0) == [255; 4]);
        session.quit();
    }
    assert!(desk.succeed("info movie.swf").contains("data/acetate/saves/movie.swf-"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_link_opens_only_when_the_user_agrees() {
    let desk = desk(r#"var count = 0; onMouseUp = function() { count++; getURL("http://example.com/" + count); };"#);
    std::fs::create_dir(desk.path("bin")).unwrap();
    std::fs::write(desk.path("bin/xdg-open"), "#!/bin/sh\necho \"$1\" >> opened.txt\n").unwrap();
    std::fs::set_permissions(desk.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let session = Session::start(&desk, "movie.swf");
    let is_asking = || session.screen().at(380, 80) != [255; 4];
    session.expect("the movie", &desk.render(""));
    session.xdotool("mousemove 350 250 click 1");
    eventually("the question", is_asking);
    session.xdotool("key Escape");
    eventually("it go", || !is_asking());
    session.xdotool("click 1");
    eventually("the second question", is_asking);
    eventually("the browser", || {
        session.xdotool("key ctrl+Return");
        std::fs::read_to_string(desk.path("opened.txt")).is_ok_and(|text| text == "http://example.com/2\n")
    });
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_warning_shows_in_the_window_and_the_menu_works() {
    let desk = desk(r#"loadMovie("gone.swf", "_level1");"#);
    let session = Session::start(&desk, "movie.swf");
    eventually("the warning", || session.screen().at(350, 250) == RED && session.screen().at(14, 20) != [255; 4]);
    // Up goes round to the last item, and the one before that is the help.
    session.xdotool("mousemove 20 20 click 3 key Up Up Return");
    eventually("the help", || session.screen().at(200, 3) != [255; 4] && session.screen().at(1, 150) == [255; 4]);
    session.xdotool("key Escape");
    session.expect("the movie alone", &desk.render(""));
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn key_codes_do_not_follow_a_russian_or_french_layout() {
    let desk = desk(&format!(
        r#"{LOG} var codes = ""; Key.addListener({{ onKeyDown: function() {{ codes += Key.getCode() + " "; log(codes); }} }});"#
    ));
    let session = Session::start(&desk, "movie.swf --saves saves");
    // X numbers the keys that are W, A, 1 and the numeric pad's + on a US keyboard 25, 38, 10 and 86.
    session.tool("setxkbmap", "ru");
    session.xdotool("key 25 38");
    expect_saved(&desk, "87 65 ");
    session.tool("setxkbmap", "fr");
    session.xdotool("key 10 86");
    expect_saved(&desk, "87 65 49 107 ");
    session.tool("setxkbmap", "us");
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_word_is_selected_cut_and_pasted() {
    let mut swf = stage(&format!("{LOG} onEnterFrame = function() {{ log(field.text); }};"));
    let font = swf.box_font("Box");
    let field = EditText::new().with_bounds(rect(0.0, 0.0, 300.0, 30.0)).with_font_id(font, twips(20.0));
    let field = swf.text_field(field.with_use_outlines(true).with_initial_text(Some("one two three".into())));
    swf.put(Place::new(2, field).name("field")).show_frame();
    let desk = Desk::new(&swf);
    let session = Session::start(&desk, "movie.swf --saves saves");
    session.xdotool("mousemove 55 10 click --repeat 2 --delay 1 1 key ctrl+x");
    expect_saved(&desk, "one  three");
    session.xdotool("key End ctrl+v ctrl+v");
    expect_saved(&desk, "one  threetwotwo");
    session.quit();
}

#[test]
#[ignore = "needs weston"]
fn on_wayland_the_window_has_its_title_and_app_id() {
    let desk = Desk::new(&moving_disc());
    let mut compositor = Command::new("weston");
    compositor.args(["--backend=headless-backend.so", "--socket=wayland-test", "--no-config"]);
    compositor.env("XDG_RUNTIME_DIR", desk.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    let _compositor = Running(compositor.spawn().expect("weston"));
    eventually("the compositor", || desk.path("wayland-test").exists());
    let mut player = desk.command("movie.swf");
    player.env("XDG_RUNTIME_DIR", desk.path("")).env("WAYLAND_DISPLAY", "wayland-test").env("WAYLAND_DEBUG", "1");
    let _player = Running(player.stderr(std::fs::File::create(desk.path("requests")).unwrap()).spawn().unwrap());
    eventually("the requests", || {
        let requests = std::fs::read_to_string(desk.path("requests")).unwrap_or_default();
        [r#"set_app_id("acetate")"#, r#"set_title("movie.swf - "#, ".damage"]
            .iter()
            .all(|request| requests.contains(request))
    });
}
