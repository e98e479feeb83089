//! ActionScript 3 on timelines: the order of construction and of frame scripts. `Timelines.hx` has the classes.

use acetate::{Input, Movie, Player, PlayerOptions, Point};
use acetate_author::swf::ButtonState;
use acetate_author::{Outline, Place, Swf, solid};

use super::{BLUE, Frame, RED, play, said};

fn movie(version: u8) -> Swf {
    let mut swf = Swf::new(version, 20.0, 20.0);
    swf.classes_of(include_bytes!("Timelines.swf"));
    swf
}

fn square(swf: &mut Swf, color: u32) -> u16 {
    swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(color))
}

fn tick(player: &mut Player) -> String {
    player.tick().unwrap();
    said(player).join(", ")
}

/// `a` is on the first two frames, and `b` on the third.
fn three_frames(version: u8) -> Player {
    let mut swf = movie(version);
    let clip = swf.sprite(|clip| _ = clip.show_frames(3));
    swf.link(clip, "Teller").link(0, "Root");
    swf.put(Place::new(1, clip).name("a")).show_frames(2);
    swf.remove(1).put(Place::new(1, clip).name("b").ratio(2)).show_frame();
    play(swf.finish())
}

#[test]
fn children_are_constructed_inside_super_and_scripts_run_from_the_root_down() {
    let mut player = three_frames(10);
    assert_eq!(
        said(&mut player).join(", "),
        "root1 begins, a begins, a has 0, root1 has 1, frameConstructed, root1 frame 1, a frame 1, exitFrame"
    );
    assert_eq!(tick(&mut player), "enterFrame, frameConstructed, root1 frame 2, a frame 2, exitFrame");
}

#[test]
fn a_clip_that_its_timeline_has_removed_plays_no_more() {
    let mut player = three_frames(10);
    let first = player.find("a").unwrap().handle();
    tick(&mut player);
    assert!(tick(&mut player).starts_with("a leaves, enterFrame, b begins, b has 0, frameConstructed"));
    assert_eq!(player.get("a").unwrap(), acetate::Value::Null);
    tick(&mut player);
    assert_eq!(player.instance(first).unwrap().playhead().unwrap().frame, 3);
}

#[test]
fn a_goto_runs_its_frame_at_once_from_swf_10_on() {
    let mut player = three_frames(10);
    said(&mut player);
    player.call("jump", &[3.into()]).unwrap();
    assert_eq!(
        said(&mut player).join(", "),
        "a leaves, b begins, b has 0, frameConstructed, root1 frame 3, b frame 1, exitFrame, jumped to 3"
    );

    let mut player = three_frames(9);
    said(&mut player);
    player.call("jump", &[3.into()]).unwrap();
    assert_eq!(said(&mut player)[..2], ["a leaves", "jumped to 3"]);
    assert!(tick(&mut player).ends_with("frameConstructed, root1 frame 3, b frame 1, exitFrame"));
}

#[test]
fn a_frame_scripts_own_goto_waits_for_its_end_and_overrules_a_stop() {
    let mut swf = movie(10);
    swf.link(0, "Jumper").show_frames(4);
    let mut player = play(swf.finish());
    assert_eq!(said(&mut player), ["still on 1", "now on 3"]);
    assert!(player.playhead().playing);
}

#[test]
fn a_sprite_stays_on_its_first_frame() {
    let mut swf = movie(10);
    let [red, blue] = [0xff0000, 0x0000ff].map(|color| square(&mut swf, color));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, red)).show_frame().put(Place::new(2, blue)).show_frame());
    swf.link(clip, "Still").put(Place::new(1, clip)).show_frame();
    let mut player = play(swf.finish());
    tick(&mut player);
    assert_eq!(Frame::of(&player).at(5, 5), RED);
}

#[test]
fn a_button_has_its_states_before_its_constructor_runs_and_shows_them_in_turn() {
    let mut swf = movie(10);
    let [red, blue] = [0xff0000, 0x0000ff].map(|color| square(&mut swf, color));
    let button = swf.button(&[(ButtonState::UP | ButtonState::HIT_TEST, red), (ButtonState::OVER, blue)], &[]);
    swf.link(button, "Push").put(Place::new(1, button).name("push")).show_frame();
    let mut player = play(swf.finish());
    assert_eq!(said(&mut player), ["up is instance1"]);
    assert_eq!(Frame::of(&player).at(5, 5), RED);
    assert!(player.input(&Input::Move(Point::new(5.0, 5.0))));
    assert_eq!(Frame::of(&player).at(5, 5), BLUE);
}

#[test]
fn an_uncaught_error_ends_one_script_and_the_host_hears_of_it() {
    let mut swf = movie(10);
    swf.link(0, "Thrower").show_frames(2);
    let mut player = play(swf.finish());
    assert_eq!(said(&mut player), ["uncaught Error: oops"]);
    assert_eq!(tick(&mut player), "goes on");
}

#[test]
fn a_script_sets_the_frame_rate_unless_scripts_are_off() {
    let mut swf = movie(10);
    swf.link(0, "Hurried").show_frame();
    assert_eq!(play(swf.finish()).frame_rate(), 60.0);
    let movie = Movie::from_bytes(swf.finish()).unwrap();
    let mut player = Player::with_options(&movie, PlayerOptions::default().scripts(false)).unwrap();
    player.tick().unwrap();
    assert_eq!(player.frame_rate(), 30.0);
}
