//! `NetStream`, in both languages. `Streams.hx` has the player in ActionScript 3.

use acetate::{Player, Value};
use acetate_author::swf::VideoCodec;
use acetate_author::{Flv, Place, Swf};

use super::sound::listen;
use super::video::{PICTURES, five_frame_file, five_frames, tiles};
use super::{WHITE, play_beside, said};

const SCRIPT: &str = "
    function tell(info) { trace(info.code); }
    var connection = new NetConnection();
    connection.onStatus = tell;
    connection.connect(null);

    var stream = new NetStream(connection);
    stream.onStatus = tell;
    stream.onMetaData = function (info) { trace('lasts ' + info.duration); };
    stream.onCuePoint = function (cue) { trace('cue ' + cue.time); };
    screen.attachVideo(stream);

    function open(name) { stream.play(name); }
    function toggle() { stream.pause(); }
    function seek(seconds) { stream.seek(seconds); }
    function time() { return stream.time; }
    function size() { return screen.width + 'x' + screen.height; }
    function halve() { _root.attachAudio(stream); var sound = new Sound(_root); sound.setVolume(50); }
    function wipe() { stream.close(); screen.clear(); }";

fn action_script_2() -> Vec<u8> {
    let mut swf = Swf::new(8, 32.0, 16.0);
    let video = swf.frame_rate(10.0).video(VideoCodec::H263, 32, 16, 0);
    swf.put(Place::new(1, video).name("screen")).script(SCRIPT).show_frame();
    swf.finish()
}

fn action_script_3() -> Vec<u8> {
    include_bytes!("Streams.swf").into()
}

/// A player in each language, which has been told to play a file.
fn players(file: &[u8]) -> [Player; 2] {
    [action_script_2(), action_script_3()].map(|movie| {
        let mut player = play_beside(movie, "clip", file.into());
        assert_eq!(said(&mut player), ["NetConnection.Connect.Success"]);
        player.call("open", &["clip".into()]).unwrap();
        player
    })
}

fn tick(player: &mut Player) -> String {
    player.tick().unwrap();
    said(player).join(", ").replace("NetStream.", "")
}

fn time(player: &mut Player) -> Value {
    player.call("time", &[]).unwrap()
}

#[test]
fn a_file_plays_through_with_its_statuses_metadata_and_cue_points() {
    for mut player in players(&five_frame_file().call(200, "onCuePoint", &[("time", 0.2)]).finish()) {
        for (picture, news) in PICTURES.into_iter().zip(["Play.Start, lasts 0.5, Buffer.Full", "", "cue 0.2", "", ""]) {
            assert_eq!(tick(&mut player), news);
            assert_eq!(tiles(&player), picture);
        }
        assert_eq!(tick(&mut player), "Buffer.Flush, Play.Stop, Buffer.Empty");
        assert_eq!(tiles(&player), PICTURES[4]);
        assert_eq!(player.call("size", &[]).unwrap(), "32x16".into());
        player.call("wipe", &[]).unwrap();
        assert_eq!(tiles(&player), [WHITE; 2]);
    }
}

#[test]
fn a_pause_holds_the_picture_and_the_time() {
    for mut player in players(&five_frame_file().finish()) {
        tick(&mut player);
        tick(&mut player);
        player.call("toggle", &[]).unwrap();
        for _ in 0..3 {
            tick(&mut player);
            assert_eq!((tiles(&player), time(&mut player)), (PICTURES[1], 0.1.into()));
        }
        player.call("toggle", &[]).unwrap();
        tick(&mut player);
        tick(&mut player);
        assert_eq!((tiles(&player), time(&mut player)), (PICTURES[2], 0.2.into()));
    }
}

#[test]
fn a_seek_goes_to_the_nearest_key_frame() {
    for mut player in players(&five_frame_file().finish()) {
        tick(&mut player);
        player.call("seek", &[0.22.into()]).unwrap();
        assert_eq!(tick(&mut player), "Seek.Notify, Buffer.Full");
        assert_eq!((tiles(&player), time(&mut player)), (PICTURES[3], 0.3.into()));
        player.call("seek", &[9.into()]).unwrap();
        assert_eq!(tick(&mut player), "Seek.InvalidTime");
        player.call("seek", &[0.1.into()]).unwrap();
        tick(&mut player);
        assert_eq!((tiles(&player), time(&mut player)), (PICTURES[0], 0.into()));
    }
}

#[test]
fn a_file_that_cannot_be_played_has_its_status() {
    let without_index = &include_bytes!("../media/h264-aac.mp4")[..100];
    for (file, status) in [
        (&b"<html>"[..], "Play.StreamNotFound"),
        (without_index, "Play.FileStructureInvalid"),
        (&Flv::default().finish(), "Play.NoSupportedTrackFound"),
    ] {
        for mut player in players(file) {
            assert_eq!(tick(&mut player), status);
            player.call("open", &["missing".into()]).unwrap();
            assert_eq!(tick(&mut player), "Play.StreamNotFound");
        }
    }
}

#[test]
fn a_stream_recovers_from_a_damaged_frame() {
    let mut flv = Flv::default();
    for (number, frame) in (0..).zip(five_frames()) {
        flv.video(100 * number, if number == 1 { &frame[..12] } else { &frame });
    }
    for mut player in players(&flv.finish()) {
        for index in [0, 0, 0, 3, 4] {
            tick(&mut player);
            assert_eq!(tiles(&player), PICTURES[index]);
        }
    }
}

#[test]
fn an_mp4_has_metadata_and_a_picture() {
    for mut player in players(include_bytes!("../media/h264-aac.mp4")) {
        assert_eq!(tick(&mut player), "Play.Start, lasts 0.6, Buffer.Full");
        assert_eq!(player.call("size", &[]).unwrap(), "32x32".into());
    }
}

#[test]
fn sound_keeps_step_with_the_picture_and_follows_the_volume_and_a_pause() {
    const PCM_AT_44_KHZ: u8 = 0x3e;
    let mut flv = five_frame_file();
    for number in 0..5 {
        let level = 4096 * (number as i16 + 1);
        flv.sound(100 * number, PCM_AT_44_KHZ, &level.to_le_bytes().repeat(4410));
    }
    for mut player in players(&flv.finish()) {
        let mut eighths_after = |call: &str| {
            player.call(call, &[]).unwrap();
            tick(&mut player);
            8.0 * listen(&mut player)[2205]
        };
        assert_eq!(["time", "time", "halve", "toggle", "toggle"].map(&mut eighths_after), [1.0, 2.0, 1.5, 0.0, 1.5]);
    }
}

#[test]
fn a_script_can_supply_the_bytes_in_any_pieces() {
    let mut player = play_beside(action_script_3(), "", Vec::new());
    player.call("open", &[Value::Null]).unwrap();
    for piece in five_frame_file().finish().chunks(7) {
        let bytes = piece.iter().map(|&byte| u32::from(byte).into()).collect();
        player.call("append", &[Value::Array(bytes)]).unwrap();
    }
    for picture in PICTURES {
        tick(&mut player);
        assert_eq!(tiles(&player), picture);
    }
    assert_eq!(tick(&mut player), "Buffer.Empty");
}
