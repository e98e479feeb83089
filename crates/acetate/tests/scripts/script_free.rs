//! Playing with scripts turned off.

use acetate::{ErrorKind, Player, PlayerOptions, Value};
use acetate_author::Place;

use crate::{RED, WHITE, movie, pixel, said, start_with};

/// Its script would stop it on frame 1, where `box` is at the origin. Frame 2 moves that to the right.
fn player() -> Player {
    let (mut swf, clip) = movie(8);
    swf.script("stop(); trace('ran');").put(Place::new(1, clip).name("box")).show_frame();
    swf.label("right").put(Place::modify(1).at(50.0, 0.0)).show_frame();
    start_with(swf.finish(), PlayerOptions::default().scripts(false).variable("who", "me"))
}

#[test]
fn timelines_play_and_no_script_runs() {
    let mut player = player();
    player.tick().unwrap();
    assert_eq!((said(&mut player), player.playhead().frame), (String::new(), 2));
    assert_eq!([pixel(&player, 5, 5), pixel(&player, 55, 5)], [WHITE, RED]);
    assert_eq!(player.statistics().script_heap_bytes, 0);
}

#[test]
fn a_host_still_drives_the_timeline_by_path() {
    let mut player = player();
    player.call("gotoAndStop", &["right".into()]).unwrap();
    assert_eq!(player.get("box._x"), Ok(Value::from(50)));
    player.set("box._xscale", 200).unwrap();
    player.set("box.score", 7).unwrap();
    assert_eq!(player.get("box._width"), Ok(Value::from(20)));
    assert_eq!(player.get("box.score"), Ok(Value::from(7)));
    assert_eq!(player.get("box._parent.who"), Ok(Value::from("me")));
    assert_eq!(player.get("box.lid._x").unwrap_err().kind(), ErrorKind::NotFound);

    let second = player.root().unwrap().attach("Box", "second").unwrap();
    player.instance(second).unwrap().set_position(0.0, 50.0);
    assert_eq!(pixel(&player, 5, 55), RED);
    player.call("second.removeMovieClip", &[]).unwrap();
    assert!(player.instance(second).is_err());
}
