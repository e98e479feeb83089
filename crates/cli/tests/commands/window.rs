//! `acetate play`.

use acetate_author::swf::{ButtonActionCondition, ButtonState};
use acetate_author::{Outline, Place, Swf, solid};

use crate::display::{Session, eventually};
use crate::{Desk, Png, moving_disc};

#[test]
fn without_a_display_it_points_to_render() {
    let desk = Desk::new(&moving_disc());
    let output = desk.command("play movie.swf").env_clear().output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("acetate render"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_holds_what_render_writes_through_steps_seeks_and_a_resize() {
    let desk = Desk::new(&moving_disc());
    let frame = |tick: u32| desk.render(&format!("--scale 5 --frame {tick}"));
    let session = Session::start(&desk, "play movie.swf --scale 5 --paused --frame 3");
    session.expect("the third frame", &frame(3));
    session.xdotool("key Right Right");
    session.expect_rows("two steps on", &frame(5), 0..170);
    session.xdotool("key Left");
    session.expect_rows("a step back", &frame(4), 0..170);
    session.xdotool("mousemove 100 195 mousemove 140 195 click 1");
    session.expect_rows("a seek to the end", &frame(10), 0..170);
    session.xdotool("key F1 plus Escape 0");
    session.expect("the help, the zoom and the bar go away", &frame(10));

    session.xdotool("search --name Acetate windowsize 500 164");
    let wide = desk.render("--size 500x164 --frame 10");
    session.expect("the stage fitted to a wide window", &wide);
    session.xdotool("key s");
    session.quit();
    assert_eq!(Png::read(&desk.path("movie-00010.png")), wide);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn clicks_and_keys_reach_the_movie_and_a_recording_replays_them() {
    let mut swf = Swf::new(8, 100.0, 100.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 20.0, 20.0), solid(0x008000));
    let on_release = (ButtonActionCondition::OVER_DOWN_TO_OVER_UP, "pad._x += 30;");
    let button = swf.button(&[(ButtonState::all(), square)], &[on_release]);
    swf.put(Place::new(1, button).name("pad").at(10.0, 10.0));
    swf.script("Key.addListener({ onKeyDown: function() { if (Key.getCode() == 81) { pad._y += 40; } } });")
        .show_frame();
    let desk = Desk::new(&swf);
    std::fs::write(desk.path("typed.txt"), "1 move 60 60\n1 down 60 60\n1 up 60 60\n1 key-down q").unwrap();

    let session = Session::start(&desk, "play movie.swf --record recorded.txt");
    session.xdotool("search --name Acetate windowsize 300 300");
    session.expect("the larger window", &desk.render("--scale 3"));
    session.xdotool("mousemove 60 60 click 1 key q");
    session.expect("the button move", &desk.render("--scale 3 --input typed.txt --frame 2"));
    session.quit();
    assert_eq!(desk.render("--input recorded.txt --frame 5000").at(50, 60), [0, 128, 0, 255]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scene_file_is_read_again_when_it_is_saved() {
    let desk = Desk::new(&moving_disc());
    let save = |color: &str| {
        std::fs::write(desk.path("scene.toml"), format!("version = 1\nsize = [200, 100]\nbackground = '{color}'"))
            .unwrap();
    };
    let flat = |pixel| Png { size: (200, 100), pixels: vec![pixel; 20_000] };
    save("#ff0000");
    let session = Session::start(&desk, "play scene.toml");
    session.expect("red", &flat([255, 0, 0, 255]));
    save("not a colour");
    save("#00ff00");
    session.expect("green", &flat([0, 255, 0, 255]));
    session.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn the_sound_device_gets_every_sample_in_order() {
    let samples: Vec<i16> = (1..=9000).collect();
    let mut swf = Swf::new(8, 50.0, 50.0);
    let sound = swf.sound(&samples);
    swf.show_frames(15).start_sound(sound, 1).show_frames(9000);
    let desk = Desk::new(&swf);
    Session::start(&desk, "play movie.swf").quit();

    let config = "pcm.default { type file; file \"heard.raw\"; format raw; slave.pcm { type null } }";
    std::fs::write(desk.path("alsa.conf"), config).unwrap();
    let session = Session::start(&desk, "play movie.swf");
    eventually("the whole sound", || {
        let bytes = std::fs::read(desk.path("heard.raw")).unwrap_or_default();
        let left = bytes.as_chunks::<4>().0.iter().map(|pair| i16::from_ne_bytes([pair[0], pair[1]]));
        left.skip_while(|&sample| sample == 0).take(samples.len()).eq(samples.iter().copied())
    });
    session.quit();
}
