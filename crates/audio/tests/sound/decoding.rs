use std::io::Write;
use std::process::{Command, Stdio};

use acetate_audio::{Codec, Mixer, Playback, Sample, Sound};

use crate::{mix, sound};

fn decode(sound: &Sound) -> Vec<Sample> {
    let mut mixer = Mixer::default();
    mixer.play(sound.clone(), Playback::default(), ());
    mix(&mut mixer, sound.samples as usize, sound.format.rate)
}

fn ffmpeg(args: &str, input: &[u8]) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error"]).args(args.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("ffmpeg");
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().stdout
    })
}

fn ffmpeg_decode(format: &str, file: &[u8], stereo: bool) -> Vec<Sample> {
    let bytes = ffmpeg(&format!("-f {format} -i - -f f32le -"), file);
    let values: Vec<f32> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    values.chunks(1 + usize::from(stereo)).map(|both| [both[0], both[both.len() - 1]]).collect()
}

fn worst_difference(a: &[Sample], b: &[Sample]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
#[ignore = "needs ffmpeg"]
fn adpcm_of_every_width_agrees_with_ffmpeg() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, stereo) in (0..4).flat_map(|width| [(width, false), (width, true)]) {
        // Any bits are valid ADPCM. An FLV file carries them to ffmpeg.
        let mut block: Vec<u8> = (0..6000).map(|_| random.u8(..) & random.u8(..)).collect();
        block[0] = block[0] & 0x3f | width << 6;
        let length = (block.len() as u32 + 1).to_be_bytes();
        let tag = [8, length[1], length[2], length[3], 0, 0, 0, 0, 0, 0, 0, 0x1e | u8::from(stereo)];
        let flv =
            [&b"FLV\x01\x04\0\0\0\x09\0\0\0\0"[..], &tag, &block, &(block.len() as u32 + 12).to_be_bytes()].concat();
        let expected = ffmpeg_decode("flv", &flv, stereo);
        let ours = sound(Codec::Adpcm, 44100.0, stereo, vec![block], expected.len());
        assert_eq!(ours.format.samples_in(&ours.blocks[0]), Some(expected.len() as u64));
        assert_eq!(worst_difference(&decode(&ours), &expected), 0.0, "{} bits", width + 2);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn mp3_agrees_with_ffmpeg_however_it_is_cut_up_or_entered() {
    for (rate, channels) in [(44100, 2), (22050, 1), (11025, 1)] {
        let source = format!("aevalsrc=0.4*sin(900*t*t)|0.3*sin(3000*t):d=4:s={rate}");
        let file = ffmpeg(&format!("-f lavfi -i {source} -ac {channels} -write_xing 0 -id3v2_version 0 -f mp3 -"), &[]);
        let expected = ffmpeg_decode("mp3", &file, channels == 2);
        let whole = Sound::from_mp3(file.clone().into()).unwrap();
        assert!(worst_difference(&decode(&whole), &expected) < 1e-4);

        let pieces = Sound { blocks: file.chunks(333).map(|piece| piece.to_vec().into()).collect(), ..whole };
        let mut mixer = Mixer::default();
        mixer.play_stream(pieces, 3.0, ());
        assert!(worst_difference(&mix(&mut mixer, 5000, rate as f64), &expected[3 * rate..][..5000]) < 1e-4);
    }
}

#[test]
fn adpcm_steps_from_its_first_sample() {
    // Four-bit codes, a first sample of 256 with step 7, then the codes +7 and -1: 256 + 11, and 267 - 6 with step 16.
    let block = vec![0b1000_0000, 0b0100_0000, 0, 0b0111_1001];
    let values: Vec<_> =
        decode(&sound(Codec::Adpcm, 100.0, false, vec![block], 3)).iter().map(|s| s[0] * 32768.0).collect();
    assert_eq!(values, [256.0, 267.0, 261.0]);
}

#[test]
fn noise_decodes_to_something_in_range() {
    let mut random = fastrand::Rng::with_seed(2);
    for codec in
        [Codec::Pcm8, Codec::Pcm16, Codec::Adpcm, Codec::Mp3, Codec::ALaw, Codec::MuLaw, Codec::Unsupported].repeat(10)
    {
        let blocks =
            (0..4).map(|_| (0..random.usize(..900)).map(|_| random.u8(..) | random.u8(..)).collect()).collect();
        let samples = decode(&sound(codec, 100.0, random.bool(), blocks, 9000));
        assert!(samples.as_flattened().iter().all(|value| value.abs() <= 1.0));
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn g711_agrees_with_ffmpeg_on_every_byte() {
    let bytes: Vec<u8> = (0..=255).collect();
    for (codec, name) in [(Codec::ALaw, "alaw"), (Codec::MuLaw, "mulaw")] {
        let ours = decode(&sound(codec, 8000.0, false, vec![bytes.clone()], 256));
        assert_eq!(ours, ffmpeg_decode(name, &bytes, false), "{name}");
    }
}
