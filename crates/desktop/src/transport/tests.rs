use std::time::{Duration, Instant};

use acetate::{Input, Key, Value};
use acetate_author::Swf;
use acetate_playback::Options;
use acetate_playback::span::Position;

use super::Transport;
use crate::Settings;
use crate::speaker::Volume;

fn settings(swf: &Swf, folder: &tempfile::TempDir) -> Settings {
    let path = folder.path().join("movie.swf");
    std::fs::write(&path, swf.finish()).unwrap();
    Settings {
        path: Some(path),
        playback: Options { saves: Some(folder.path().join("saves")), ..Options::default() },
        first_tick: 1,
        loop_from: None,
        loop_to: None,
        paused: false,
        repeats: false,
        fullscreen: false,
        muted: true,
        volume: 100,
        record: None,
        no_saves: false,
        stays_open: false,
        thumbnailer: |_, _, _| Err(std::io::ErrorKind::Unsupported.into()),
    }
}

fn start(settings: &Settings) -> Transport {
    let mut transport = Transport::open(settings.path.as_ref().unwrap(), settings).unwrap();
    transport.start(settings).unwrap();
    transport
}

/// The frames that the next ticks show, each run just as it falls due.
fn play(transport: &mut Transport, ticks: usize) -> Vec<u64> {
    let next = |_| {
        let later = Instant::now() + Duration::from_secs(3600);
        transport.due = later;
        transport.run_due_ticks(later, Volume { level: 0, is_muted: true }).unwrap();
        transport.progress().0
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_range_is_looped_over_until_it_is_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let mut swf = Swf::new(8, 9.0, 9.0);
    swf.show_frames(20);
    let settings =
        Settings { loop_from: Some(Position::Tick(3)), loop_to: Some(Position::Tick(5)), ..settings(&swf, &folder) };
    let mut transport = start(&settings);
    assert_eq!(play(&mut transport, 5), [4, 5, 3, 4, 5]);
    transport.mark_range();
    assert_eq!(play(&mut transport, 2), [6, 7]);
    transport.mark_range();
    play(&mut transport, 1);
    transport.mark_range();
    assert_eq!(play(&mut transport, 3), [7, 8, 7]);
}

#[test]
fn going_back_remembers_when_play_was_forced() {
    let folder = tempfile::tempdir().unwrap();
    let mut swf = Swf::new(8, 9.0, 9.0);
    swf.script("stop();").show_frames(20);
    let mut transport = start(&settings(&swf, &folder));
    assert_eq!(play(&mut transport, 2), [1, 1]);
    transport.set_force_play(true);
    assert_eq!(play(&mut transport, 3), [2, 3, 4]);
    transport.seek_tick(5).unwrap();
    assert_eq!(transport.progress().0, 3);
    transport.seek_tick(1).unwrap();
    assert_eq!(play(&mut transport, 1), [2]);
}

#[test]
fn going_back_or_starting_again_never_undoes_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut swf = Swf::new(8, 9.0, 9.0);
    let script = r#"var so = SharedObject.getLocal("game"); var level = so.data.level > 0 ? so.data.level : 0;
        Key.addListener({ onKeyDown: function() { level++; so.data.level = level; } }); stop();"#;
    swf.script(script).show_frames(2);
    let settings = settings(&swf, &folder);
    let level = |transport: &mut Transport| transport.playback.player_mut().unwrap().get("level").unwrap();
    let win = |transport: &mut Transport| {
        play(transport, 2);
        transport.input(&Input::KeyDown(Key::Space));
    };
    let mut transport = start(&settings);
    win(&mut transport);
    transport.seek_tick(1).unwrap();
    assert_eq!(level(&mut transport), Value::from(1));
    win(&mut transport);
    win(&mut transport);
    transport.seek_tick(4).unwrap();
    assert_eq!(level(&mut transport), Value::from(2));
    transport.close();
    assert_eq!(level(&mut start(&settings)), Value::from(3));
}
