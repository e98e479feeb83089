//! The sound of video files.

use std::path::Path;
use std::process::Command;

use acetate_author::Flv;
use acetate_swf::{Passage, soundtrack};
use acetate_video::Media;

/// Tones that glide, and swell and fade, in a hiss.
const MUSIC: &str = "0.3*sin(900*t*t+600*t)+0.2*sin(2000*t)*sin(5*t)+0.2*(random(0)-0.5)|0.4*sin(3000*t-300*t*t)";

fn passages(file: Vec<u8>) -> Vec<Passage> {
    soundtrack(&Media::read(&file.into(), usize::MAX).unwrap().audio.unwrap()).unwrap()
}

#[test]
fn a_gap_between_packets_is_a_silence() {
    const MU_LAW: u8 = 0x82;
    let mut flv = Flv::default();
    for time in [0, 100, 1000] {
        flv.sound(time, MU_LAW, &[0; 800]);
    }
    let spans: Vec<_> = passages(flv.finish()).iter().map(|passage| (passage.start, passage.end())).collect();
    assert_eq!(spans, [(0.0, 0.2), (1.0, 1.1)]);
}

fn ffmpeg(before: &str, file: &Path, after: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin", "-y"]).args(before.split(' ')).arg(file).args(after.split_whitespace());
    let output = command.output().expect("ffmpeg");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Requires a ratio of signal to noise, in decibels, on the left channel. `--nocapture` shows the figure.
#[expect(clippy::print_stdout, reason = "the figures are of use when the test passes too")]
fn compare(name: &str, encoder: &str, rate: u32, least: f64) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    ffmpeg(&format!("-f lavfi -i aevalsrc={MUSIC}:d=3:s={rate} -c:a {encoder}"), &file, "");
    let expected = ffmpeg("-i", &file, "-af pan=mono|c0=c0 -f f32le -");
    let expected = expected.as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes)));

    let [Passage { sound, .. }] = &passages(std::fs::read(&file).unwrap())[..] else { panic!("there is a gap") };
    assert_eq!(sound.format.rate, f64::from(rate));
    assert_eq!(sound.samples, expected.len() as u64);
    let mut ours = vec![[0.0; 2]; expected.len()];
    sound.decode(0.0, &mut ours, rate.into());
    let signal: f64 = expected.clone().map(|value| value * value).sum();
    let noise: f64 = expected.zip(ours).map(|(value, [left, _])| (value - f64::from(left)).powi(2)).sum();
    let ratio = 10.0 * (signal / noise).log10();
    println!("{name}, {encoder}, {rate} Hz: {ratio:.1} dB");
    assert!(ratio >= least, "{name}, {encoder}, {rate} Hz: {ratio} dB");
}

#[test]
#[ignore = "needs ffmpeg"]
fn nellymoser_agrees_with_ffmpeg() {
    for rate in [8000, 11_025, 16_000, 22_050, 44_100] {
        compare("sound.flv", "nellymoser -ac 1", rate, 40.0);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn aac_agrees_with_ffmpeg() {
    for (name, encoder, rate) in [("a.flv", "aac", 44_100), ("a.flv", "aac -ac 1", 16_000), ("a.mp4", "aac", 48_000)] {
        compare(name, encoder, rate, 40.0);
    }
}
