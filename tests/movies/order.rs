//! What ActionScript 1 and 2 can tell of jumps, loads and the pace of ticks.

use acetate::Player;
use acetate_author::swf::{self, ClipEventFlag, Tag, TagCode};
use acetate_author::{Place, Swf};

use super::sound::listen;
use super::{play, play_beside, said};

/// A movie, and an empty sprite in it.
fn with_sprite() -> (Swf, u16) {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sprite = swf.sprite(|clip| _ = clip.show_frame());
    (swf, sprite)
}

fn tick(player: &mut Player, count: u32) {
    (0..count).for_each(|_| player.tick().unwrap());
}

#[test]
fn what_a_jump_passes_over_unloads_and_uses_up_a_name() {
    let (mut swf, sprite) = with_sprite();
    swf.script("gotoAndStop(3);").show_frame();
    swf.put(Place::new(1, sprite).name("brief").on(ClipEventFlag::UNLOAD, "trace('unloaded');"));
    swf.put(Place::new(2, sprite)).show_frame();
    swf.remove(1).remove(2).put(Place::new(3, sprite).on(ClipEventFlag::LOAD, "trace(_name);")).show_frame();
    let mut heard = said(&mut play(swf.finish()));
    heard.sort();
    assert_eq!(heard, ["instance2", "unloaded"]);
}

#[test]
fn a_linkage_name_counts_from_its_frame() {
    let (mut swf, sprite) = with_sprite();
    let attach = "trace(attachMovie('Late', 'made', 1));";
    swf.script(attach).show_frame();
    swf.export(sprite, "Late").script(attach).show_frame();
    let mut player = play(swf.finish());
    tick(&mut player, 1);
    assert_eq!(said(&mut player), ["undefined", "_level0.made"]);
}

#[test]
fn the_scripts_of_one_frame_share_a_stack() {
    let (mut swf, _) = with_sprite();
    // One pushes "a", and the next traces what it pops.
    swf.raw_tag(TagCode::DoAction, &[0x96, 3, 0, 0, b'a', 0, 0]).raw_tag(TagCode::DoAction, &[0x26, 0]).show_frame();
    assert_eq!(said(&mut play(swf.finish())), ["a"]);
}

/// Plays `other` in a movie of 10 frames a second, which goes on to run `later` on its fourth frame.
fn load(other: &Swf, target: &str, later: &str) -> Player {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.frame_rate(10.0).script(&format!("createEmptyMovieClip('holder', 1); {target}.loadMovie('other.swf');"));
    swf.show_frames(3).script(later).show_frames(20);
    let mut player = play_beside(swf.finish(), "other.swf", other.finish());
    tick(&mut player, 2);
    player
}

#[test]
fn only_a_movie_on_level_0_brings_its_frame_rate() {
    let mut other = Swf::new(8, 10.0, 10.0);
    other.frame_rate(50.0).show_frames(20);
    assert_eq!(load(&other, "holder", "").frame_rate(), 10.0);
    assert_eq!(load(&other, "_level0", "").frame_rate(), 50.0);
}

#[test]
fn a_loaded_movie_sets_the_pace_while_its_stream_plays() {
    let compression = swf::AudioCompression::Uncompressed;
    let format = swf::SoundFormat { compression, sample_rate: 11025, is_stereo: false, is_16_bit: true };
    let mut other = Swf::new(8, 10.0, 10.0);
    other.frame_rate(25.0).tag(&Tag::SoundStreamHead(swf::SoundStreamHead {
        stream_format: format.clone(),
        playback_format: format,
        num_samples_per_block: 441,
        latency_seek: 0,
    }));
    for _ in 0..20 {
        other.raw_tag(TagCode::SoundStreamBlock, &[0; 882]).show_frame();
    }
    let mut player = load(&other, "holder", "holder.stop();");
    assert_eq!(player.frame_rate(), 25.0);
    tick(&mut player, 2);
    assert_eq!(player.frame_rate(), 10.0);
}

#[test]
fn unloading_a_movie_stops_its_sounds() {
    let mut other = Swf::new(8, 10.0, 10.0);
    let hum = other.sound(&[8000; 44_100]);
    other.start_sound(hum, 9).show_frames(20);
    for (later, is_heard) in [("", true), ("holder.unloadMovie();", false), ("holder.removeMovieClip();", false)] {
        let mut player = load(&other, "holder", later);
        let mut last = 0.0;
        for _ in 0..6 {
            tick(&mut player, 1);
            last = listen(&mut player)[1000];
        }
        assert_eq!(last != 0.0, is_heard, "{later}");
    }
}
