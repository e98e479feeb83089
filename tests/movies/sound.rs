//! Each codec at its true rate, and ID3 tags. The files in `tests/media` hold a tone of 1000 Hz, at half of full scale.

use acetate::Player;
use acetate_author::swf::TagCode;
use acetate_author::{Flv, Swf};

use super::{play, play_beside, said};

const RATE: u32 = 44_100;
const MP3: &[u8] = include_bytes!("../media/48k.mp3");

/// The left channel of one tick.
pub fn listen(player: &mut Player) -> Vec<f32> {
    let mut both = vec![0.0; 2 * (f64::from(RATE) / player.frame_rate()).round() as usize];
    player.mix_sound(&mut both, RATE);
    both.into_iter().step_by(2).collect()
}

/// Looks at 50 ms from the middle of the first 150. ffmpeg's Nellymoser encoder makes a pure tone much quieter there.
#[track_caller]
fn assert_tone(file: Vec<u8>) {
    let mut player = play(file);
    let mut heard = listen(&mut player);
    while heard.len() < 6000 {
        player.tick().unwrap();
        heard.extend(listen(&mut player));
    }
    let middle = &heard[3500..][..2205];
    let cycles = middle.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let peak = middle.iter().copied().fold(0.0, f32::max);
    assert!(cycles.abs_diff(50) <= 1 && (0.05..0.7).contains(&peak), "{cycles} cycles, up to {peak}");
}

/// `flags` has the codec in its high four bits, and then the rate: 3 is 44,100 Hz.
fn event_sound(flags: u8, samples: u32, data: &[u8]) -> Vec<u8> {
    let mut swf = Swf::new(10, 10.0, 10.0);
    let id = swf.next_id();
    swf.raw_tag(TagCode::DefineSound, &[&id.to_le_bytes()[..], &[flags], &samples.to_le_bytes(), data].concat());
    swf.start_sound(id, 1).show_frames(30);
    swf.finish()
}

/// The sound in an FLV's tags, end to end.
fn sound_of(flv: &[u8]) -> Vec<u8> {
    let mut rest = &flv[13..];
    let mut sound = Vec::new();
    while let &[kind, _, high, low, ..] = rest {
        let end = 11 + usize::from(u16::from_be_bytes([high, low]));
        if kind == 8 {
            sound.extend(&rest[12..end]);
        }
        rest = &rest[end + 4..];
    }
    sound
}

#[test]
fn nellymoser_and_speex_have_their_own_rates_whatever_the_tag_says() {
    for (flags, file) in
        [(0x5e, &include_bytes!("../media/nellymoser.flv")[..]), (0xbe, include_bytes!("../media/speex.flv"))]
    {
        assert_tone(file.into());
        assert_tone(event_sound(flags, 2400, &sound_of(file)));
    }
}

#[test]
fn g711_is_at_8000_hertz_whatever_the_tag_says() {
    // Four bytes at about half of full scale, and four at minus that.
    for (flags, high, low) in [(0x7e, 0xba, 0x3a), (0x8e, 0x90, 0x10)] {
        let data = [[high; 4], [low; 4]].concat().repeat(200);
        assert_tone(event_sound(flags, 1600, &data));
        assert_tone(Flv::default().sound(0, flags, &data[..800]).sound(100, flags, &data[800..]).finish());
    }
}

#[test]
fn aac_has_the_rate_of_its_configuration() {
    assert_tone(include_bytes!("../media/h264-aac.mp4").into());
}

#[test]
fn an_mp3_has_the_rate_of_its_frames() {
    assert_tone(event_sound(0x2e, 7200, &[&[0, 0], MP3].concat()));
}

#[test]
fn stray_bytes_after_an_mp3_do_not_silence_it() {
    assert_tone(event_sound(0x2e, 7200, &[&[0, 0], MP3, b"tail"].concat()));
}

#[test]
fn a_loaded_mp3_tells_its_id3_tags() {
    let frames = b"TIT2\0\0\0\x05\0\0\0BeepCOMM\0\0\0\x06\0\0\0eng\0aCOMM\0\0\0\x06\0\0\0eng\0b";
    let tagged = [b"ID3\x03\0\0\0\0\0", &[frames.len() as u8][..], frames, MP3].concat();
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.script(
        "var sound = new Sound();
         sound.onID3 = function () { trace([this.id3.TIT2, this.id3.songname, this.id3.COMM, this.id3.comment].join(' ')); };
         sound.onLoad = function () { trace(typeof this.id3 + ' ' + this.duration); };
         sound.loadSound('a.mp3', false);",
    )
    .show_frame();
    assert_eq!(said(&mut play_beside(swf.finish(), "a.mp3", tagged)), ["Beep Beep a,b b", "object 192"]);
    assert_eq!(said(&mut play_beside(swf.finish(), "a.mp3", MP3.into())), ["undefined 192"]);
}
