use acetate_audio::{Codec, EnvelopePoint, Gain, Mixer, Playback, Sound};

use crate::{mix, sound};

/// Eight-bit samples at 100 Hz, in 128ths.
fn pcm(values: &[i8]) -> Sound {
    sound(Codec::Pcm8, 100.0, false, vec![values.iter().map(|&value| value as u8 ^ 0x80).collect()], values.len())
}

fn left(mixer: &mut Mixer<()>, count: usize) -> Vec<f32> {
    mix(mixer, count, 100.0).iter().map(|sample| sample[0] * 128.0).collect()
}

#[test]
fn the_part_between_the_in_and_out_points_repeats() {
    let mut mixer = Mixer::default();
    mixer.play(pcm(&[1, 2, 3, 4]), Playback { start: 0.01, end: Some(0.03), loops: 2, ..Playback::default() }, ());
    assert_eq!(left(&mut mixer, 6), [2.0, 3.0, 2.0, 3.0, 0.0, 0.0]);
}

#[test]
fn voices_add_up_and_clip() {
    let mut mixer = Mixer::default();
    (0..2).for_each(|_| _ = mixer.play(pcm(&[10, 100, -100]), Playback::default(), ()));
    assert_eq!(left(&mut mixer, 3), [20.0, 128.0, -128.0]);
}

#[test]
fn an_envelope_and_a_gain_shape_each_side() {
    let envelope =
        vec![EnvelopePoint { time: 0.0, volume: [0.0, 1.0] }, EnvelopePoint { time: 0.04, volume: [1.0, 1.0] }];
    let (mut mixer, mut out) = (Mixer::default(), [[0.0; 2]; 6]);
    mixer.play(pcm(&[64; 6]), Playback { envelope, ..Playback::default() }, ());
    mixer.mix(&mut out, 100.0, |_| Gain([[0.0, 0.5], [1.0, 0.0]]));
    assert_eq!(out, [0.0, 0.125, 0.25, 0.375, 0.5, 0.5].map(|right| [0.25, right]));
}

#[test]
fn a_tone_keeps_its_pitch_at_another_rate() {
    let tone = |seconds: f64| 0.5 * (seconds * 440.0 * std::f64::consts::TAU).sin();
    let bytes = (0..11025).flat_map(|i| ((tone(f64::from(i) / 11025.0) * 32768.0) as i16).to_le_bytes()).collect();
    let mut mixer = Mixer::default();
    mixer.play(sound(Codec::Pcm16, 11025.0, false, vec![bytes], 11025), Playback::default(), ());
    for (i, sample) in mix(&mut mixer, 47000, 48000.0).iter().enumerate().skip(10) {
        assert!((f64::from(sample[1]) - tone(i as f64 / 48000.0)).abs() < 0.001, "sample {i}");
    }
}

#[test]
fn sounds_end_by_the_movies_clock_and_a_late_listener_joins_in_the_middle() {
    let ramp: Vec<i8> = (0..100).collect();
    let mut mixer = Mixer::default();
    let voice = mixer.play(pcm(&ramp), Playback::default(), ()).unwrap();
    (0..6).for_each(|_| mixer.advance(0.125));
    assert_eq!((mixer.position(voice), left(&mut mixer, 1)), (Some(0.75), vec![63.0]));
    (0..2).for_each(|_| mixer.advance(0.125));
    assert_eq!(mixer.position(voice), None);
}

#[test]
fn the_thirty_third_sound_is_dropped() {
    let mut mixer = Mixer::default();
    assert_eq!((0..40).filter_map(|_| mixer.play(pcm(&[1]), Playback::default(), ())).count(), 32);
}
