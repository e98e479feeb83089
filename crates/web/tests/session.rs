//! A session, driven as the worker drives it. `tests/browser` has the tests that need a browser.

use std::sync::{Arc, Mutex};

use acetate::PixelRect;
use acetate_author::Swf;
use acetate_web::{Browser, SAMPLE_RATE, Session};
use serde_json::{Value as Json, json};

#[derive(Default)]
struct Recorder {
    calls: Mutex<Vec<String>>,
    painted: Mutex<Vec<PixelRect>>,
    samples: Mutex<usize>,
}

impl Browser for Recorder {
    /// Answers with the number of the call.
    fn call(&self, call: &str) -> Vec<u8> {
        let mut calls = self.calls.lock().unwrap();
        calls.push(call.into());
        calls.len().to_string().into()
    }

    fn paint(&self, _: &[u8], _: u32, _: u32, changed: PixelRect) {
        self.painted.lock().unwrap().push(changed);
    }

    fn play(&self, samples: &[f32]) {
        *self.samples.lock().unwrap() += samples.len();
    }
}

struct Worker {
    session: Session,
    browser: Arc<Recorder>,
    notices: Vec<Json>,
}

impl Worker {
    /// After the first tick of a movie of 20 frames at 24 a second, which runs `script` and then counts its frames.
    fn playing(script: &str) -> Self {
        let mut swf = Swf::new(8, 40.0, 30.0);
        swf.frame_rate(24.0).script(&format!("var frames = 1; onEnterFrame = function() {{ frames++; }}; {script}"));
        swf.show_frames(20);
        let browser = Arc::new(Recorder::default());
        let mut worker = Self { session: Session::new(browser.clone()), browser, notices: Vec::new() };
        worker.send_with(json!({"type": "open", "callsPage": true}), swf.finish());
        assert_eq!(worker.send(json!({"type": "start"}))["value"], true);
        worker.tick(1);
        worker
    }

    fn send_with(&mut self, request: Json, file: Vec<u8>) -> Json {
        let reply: Json = serde_json::from_str(&self.session.handle(request.to_string().as_bytes(), file)).unwrap();
        assert_eq!(reply["error"], Json::Null, "{request}");
        self.notices.extend(reply["notices"].as_array().unwrap().iter().cloned());
        reply
    }

    fn send(&mut self, request: Json) -> Json {
        self.send_with(request, Vec::new())
    }

    fn tick(&mut self, count: u32) {
        for _ in 0..count {
            self.send(json!({"type": "tick", "listens": true}));
        }
    }

    /// The frame at which it arrives.
    fn seek(&mut self, frame: u32) -> Json {
        let mut reply = self.send(json!({"type": "seek", "frame": frame}));
        while reply["status"]["isSeeking"] == true {
            reply = self.send(json!({"type": "tick", "listens": false}));
        }
        reply["status"]["frame"].clone()
    }

    fn get(&mut self, path: &str) -> Json {
        self.send(json!({"type": "script", "verb": "get", "path": path}))["value"].clone()
    }

    fn call(&mut self, path: &str) {
        self.send(json!({"type": "script", "verb": "call", "path": path, "args": []}));
    }

    fn press(&mut self) {
        self.send(json!({"type": "input", "line": "down 1 1"}));
        self.send(json!({"type": "input", "line": "up 1 1"}));
    }

    fn take(&mut self, kind: &str) -> Vec<Json> {
        self.notices.extract_if(.., |notice| notice["type"] == kind).collect()
    }
}

#[test]
fn going_back_repeats_the_input_and_the_answers_but_not_the_calls() {
    let mut worker = Worker::playing(
        "var log = ''; onMouseDown = function() { log += frames + ':' + flash.external.ExternalInterface.call('f') + ' '; };",
    );
    for _ in 0..3 {
        worker.tick(3);
        worker.press();
    }
    assert_eq!(worker.get("log"), "4:1 7:2 10:3 ");
    assert_eq!(worker.seek(8), 8);
    assert_eq!(worker.get("log"), "4:1 7:2 ");
    assert_eq!(worker.browser.calls.lock().unwrap().len(), 3);

    // What came later is forgotten.
    worker.press();
    worker.seek(15);
    worker.seek(12);
    assert_eq!(worker.get("log"), "4:1 7:2 8:4 ");
}

#[test]
fn any_order_of_seeks_arrives_where_playing_would() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut worker = Worker::playing("");
    for _ in 0..100 {
        let goal = random.u32(0..25);
        let frame = goal.clamp(1, 20);
        assert_eq!(worker.seek(goal), frame);
        assert_eq!(worker.get("frames"), f64::from(frame));
    }
}

#[test]
fn a_seek_ends_where_the_movie_waits() {
    assert_eq!(Worker::playing("stop();").seek(10), 1);
}

#[test]
fn a_file_arrives_in_the_same_frame_when_the_movie_plays_again() {
    let mut worker = Worker::playing(
        "var arrival; var file = new LoadVars();
         file.onData = function(text) { _root.arrival = text + _root.frames; };
         function load() { file.load('a.txt'); } load();",
    );
    worker.tick(4);
    assert_eq!(worker.take("fetch"), [json!({"type": "fetch", "url": "a.txt"})]);
    worker.send_with(json!({"type": "file", "url": "a.txt"}), b"frame ".into());
    worker.tick(8);
    let arrival = worker.get("arrival");
    assert!(arrival == "frame 5" || arrival == "frame 6", "{arrival}");
    worker.seek(10);
    assert_eq!(worker.get("arrival"), arrival);
    assert!(worker.take("fetch").is_empty());

    // A second load is fetched anew.
    worker.call("load");
    worker.tick(2);
    assert_eq!(worker.take("fetch").len(), 1);
}

#[test]
fn going_back_never_undoes_a_save() {
    let mut worker = Worker::playing(
        "var game = SharedObject.getLocal('game');
         var level = game.data.level == undefined ? 0 : game.data.level;
         onMouseDown = function() { game.data.level = ++level; game.flush(); };",
    );
    worker.tick(10);
    worker.press();
    worker.press();
    worker.send(json!({"type": "save"}));
    assert_eq!(worker.take("save").len(), 2, "a file that has not changed is not stored again");

    worker.seek(5);
    assert_eq!(worker.get("level"), 0.0);
    worker.press();
    assert!(worker.take("save").is_empty());

    worker.seek(1);
    assert_eq!(worker.get("level"), 2.0);
    worker.press();
    assert_eq!(worker.take("save").len(), 1);
}

#[test]
fn ticks_give_exactly_their_time_of_sound() {
    let mut worker = Worker::playing("");
    worker.tick(23);
    assert_eq!(*worker.browser.samples.lock().unwrap(), 2 * SAMPLE_RATE as usize);
}

#[test]
fn only_what_has_changed_is_painted() {
    let mut worker = Worker::playing("");
    worker.send(json!({"type": "draw"}));
    worker.tick(1);
    worker.send(json!({"type": "draw"}));
    assert_eq!(*worker.browser.painted.lock().unwrap(), [PixelRect::new(0, 0, 40, 30)]);
}

#[test]
fn a_movie_cannot_flood_the_page() {
    let mut worker = Worker::playing("for (var i = 0; i < 5000; i++) { trace(i); } getURL('http://example.com/');");
    assert_eq!(worker.take("trace").len(), 50);
    assert_eq!(worker.take("link").len(), 1);
}

#[test]
fn a_bad_request_or_file_is_an_error() {
    let mut session = Session::new(Arc::new(Recorder::default()));
    for request in ["", r#"{"type": "draw"}"#, r#"{"type": "open"}"#, r#"{"type": "start"}"#] {
        let reply: Json = serde_json::from_str(&session.handle(request.as_bytes(), b"<html>".into())).unwrap();
        assert!(reply["error"].is_string(), "{request}");
    }
}
