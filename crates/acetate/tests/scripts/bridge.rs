//! Live objects, and the tools of a game's own loop.

use std::io::ErrorKind::WouldBlock;
use std::sync::atomic::{AtomicU32, Ordering};

use acetate::{Event, Host, Limits, Live, Movie, MovieOptions, Player, PlayerOptions, Result, Value};
use acetate_author::Place;

use crate::{Log, give, movie, said, said_in, scripted, start, start_with};

/// Fills in what it is given, and calls the movie back.
struct Filler;

impl Host for Filler {
    fn answer(movie: &mut Live<'_>, name: &str, args: &[Value]) -> Result<Value> {
        match (name, args) {
            ("fill", [Value::Reference(list)]) => movie.call_in(list, "push", &["new".into()]),
            ("apply", [Value::Reference(function), argument]) => {
                movie.call_in(function, "", std::slice::from_ref(argument))
            }
            _ => movie.call("again", &[]),
        }
    }
}

fn with_filler(source: &str) -> Player {
    let mut player = Player::new(&Movie::from_bytes(scripted(8, source).finish()).unwrap()).unwrap();
    player.set_host(Filler);
    player
}

#[test]
fn a_callback_changes_its_arguments_and_calls_back() {
    let mut player = with_filler(
        "var bridge = flash.external.ExternalInterface; var list = ['old']; var length = bridge.call('fill', list);
        var doubled = bridge.call('apply', function (n) { return 2 * n; }, 21);",
    );
    player.tick().unwrap();
    let found = ["list[1]", "length", "doubled"].map(|path| player.get(path).unwrap());
    assert_eq!(found, ["new".into(), 2.into(), 42.into()]);
}

#[test]
fn a_host_and_a_movie_that_call_each_other_for_ever_meet_the_limit() {
    let mut player = with_filler("function again() { flash.external.ExternalInterface.call('again'); } again();");
    assert!(player.tick().unwrap_err().to_string().contains("allowed"));
}

#[test]
fn the_host_makes_objects_and_functions() {
    let source = "function use() { trace(settings.size.length); trace(skse.Log('hello')); settings.used = true; }";
    let mut player = start(&scripted(8, source));
    let mut movie = player.live();
    let settings = movie.make(&Value::object([])).unwrap();
    let size = movie.construct("flash.geom.Point", &[3.into(), 4.into()]).unwrap();
    let log = movie.make_function("Log").unwrap();
    movie.set_in(&settings, "size", Value::Reference(size)).unwrap();
    movie.set("settings", Value::Reference(settings.clone())).unwrap();
    movie.set("skse", Value::object([("Log", Value::Reference(log))])).unwrap();
    movie.call("use", &[]).unwrap();
    assert_eq!(movie.get_in(&settings, "used"), Ok(true.into()));
    assert_eq!(said(&mut player), r#"5|Log[String("hello")]|42"#);
}

#[test]
fn a_reference_keeps_its_object_and_belongs_to_one_player() {
    let swf = scripted(
        8,
        "var kept = {n: 7}; onEnterFrame = function () { kept = null; for (var i = 0; i < 50000; i++) { var o = {}; } };",
    );
    let mut player = start(&swf);
    let Ok(Value::Reference(kept)) = player.live().get("kept") else { panic!("no reference") };
    said_in(&mut player, 3);
    assert_eq!(player.live().get_in(&kept, "n"), Ok(7.into()));
    assert!(start(&swf).live().get_in(&kept, "n").is_err());
}

#[test]
fn paths_take_indices() {
    let mut player = start(&scripted(8, "var a = [1, [{x: 2}]];"));
    player.set("a[0]", 9).unwrap();
    player.set("a[1][0].x", 3).unwrap();
    assert_eq!(["a.0", "a[1][0].x", "a.length"].map(|path| player.get(path).unwrap()), [9, 3, 2].map(Value::from));
}

#[test]
fn a_watched_clip_tells_of_labels_and_of_its_end() {
    let mut swf = movie(8).0;
    let door = swf.sprite(|door| _ = door.show_frame().label("ajar").show_frame().script("stop();").show_frame());
    swf.put(Place::new(1, door).name("door")).put(Place::new(2, door).name("unwatched")).show_frame();
    let mut player = start(&swf);
    let clip = player.find("door").unwrap().watch(true).handle();
    said_in(&mut player, 5);
    let events: Vec<_> = std::iter::from_fn(|| player.next_event()).collect();
    assert_eq!(events, [Event::Label { clip, label: "ajar".into() }, Event::LastFrame { clip }]);
}

#[test]
fn the_host_learns_that_scripts_are_off_and_resumes_them() {
    let mut limits = Limits::default();
    limits.script_instructions = 5000;
    let swf = scripted(8, "var stuck = true; onEnterFrame = function () { while (stuck) {} trace('free'); };");
    let mut player =
        Player::new(&Movie::with_options(swf.finish(), &MovieOptions::default().limits(limits)).unwrap()).unwrap();
    player.set_host(Log::default());
    assert_eq!((0..6).filter(|_| player.tick().is_err()).count(), 3);
    assert!(player.are_scripts_off());
    player.resume_scripts();
    player.set("stuck", false).unwrap();
    assert_eq!((said_in(&mut player, 1), player.are_scripts_off()), ("free".into(), false));
}

#[test]
fn a_file_may_say_not_yet() {
    let asked = AtomicU32::new(0);
    let files = move |_: &str| {
        if asked.fetch_add(1, Ordering::Relaxed) < 3 { Err(WouldBlock.into()) } else { Ok(b"a=1".into()) }
    };
    let source =
        "var data = new LoadVars(); data.onLoad = function (ok) { trace([ok, this.a]); }; data.load('data.txt');";
    let mut player = start_with(scripted(8, source).finish(), PlayerOptions::default().files(files));
    assert_eq!(said_in(&mut player, 1), "");
    assert_eq!(said_in(&mut player, 4), "true,1");
}

#[test]
fn a_reload_keeps_the_host_and_the_screen_and_ends_handles() {
    let mut player = start(&scripted(8, "attachMovie('Box', 'box', 1);"));
    let old = player.find("box").unwrap().handle();
    player.set_viewport(300, 200, 1.0);
    let saved = scripted(8, "attachMovie('Box', 'box', 1); Stage.scaleMode = 'noScale'; trace(Stage.width);");
    player.reload(&Movie::from_bytes(saved.finish()).unwrap()).unwrap();
    assert_eq!(said_in(&mut player, 1), "300");
    assert!(player.instance(old).is_err());
}

#[test]
fn another_thread_mixes_the_sound() {
    let mut swf = movie(8).0;
    let sound = swf.sound(&[16_384; 44_100]);
    swf.start_sound(sound, 1).show_frame();
    let player = start(&swf);
    let speaker = player.speaker();
    let mix = move || {
        let mut samples = [0.0; 64];
        speaker.mix(&mut samples, 44_100);
        samples[40]
    };
    assert_eq!(std::thread::spawn(mix.clone()).join().unwrap(), 0.5);
    drop(player);
    assert_eq!(mix(), 0.0);
}

#[test]
fn the_pad_passes_over_what_cannot_be_seen() {
    let source = "var names = ['first', 'faded', 'offstage', 'last'];
        for (var i = 0; i < 4; i++) {
            attachMovie('Box', names[i], i, {_y: 20 * i}).onRelease = function () { trace(this._name); };
        }
        faded._alpha = 0; offstage._x = -20; Selection.setFocus(first);";
    let mut player = start(&scripted(8, source));
    give(&mut player, "focus down; activate");
    assert_eq!(said(&mut player), "last");
}

#[test]
fn the_numeric_pad_has_its_own_codes() {
    let source = "Key.addListener({onKeyDown: function () { trace([Key.getCode(), chr(Key.getAscii())]); }});";
    let mut player = start(&scripted(8, source));
    give(&mut player, "key-down Code97; key-down 1; key-down code107");
    assert_eq!(said(&mut player), "97,1|49,1|107,+");
}
