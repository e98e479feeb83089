//! Every frame, in its codec's own planes and without deblocking, against ffmpeg's.

use std::path::{Path, PathBuf};
use std::process::Command;

use acetate_author::Flv;
use acetate_video::{Deblocking, Frame, Media, Playhead, Track};

const EXACT: f64 = f64::INFINITY;

fn ffmpeg(input: &[&str], options: &str, output: &Path) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin", "-y"]).args(input).args(options.split(' ')).arg(output);
    let output = command.output().expect("ffmpeg");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// A pattern that turns and scrolls, in 60 frames.
fn encode(size: &str, options: &str, clip: &Path) {
    let source = format!("testsrc2=size=320x240:rate=30:duration=2,rotate=t/2,scroll=h=0.013:v=0.007,scale={size}");
    ffmpeg(&["-f", "lavfi", "-i", &source], options, clip);
}

fn track_of(clip: &Path) -> Track {
    Media::read(&std::fs::read(clip).unwrap().into(), usize::MAX).unwrap().video.unwrap()
}

/// The planes without their padding, and ffmpeg's name for their layout.
fn planes_of(frame: Frame<'_>) -> (Vec<Vec<u8>>, &'static str) {
    let yuv = match frame {
        Frame::Rgb { pixels, .. } => return (vec![pixels.as_flattened().to_vec()], "rgb24"),
        Frame::Yuv(yuv) => yuv,
    };
    let planes = yuv.planes.iter().chain(yuv.alpha).zip([1, 2, 2, 1]).map(|(plane, step)| {
        (0..yuv.height.div_ceil(step)).flat_map(|y| &plane.row(y)[..yuv.width.div_ceil(step)]).copied().collect()
    });
    (planes.collect(), if yuv.alpha.is_some() { "yuva420p" } else { "yuv420p" })
}

fn planes_at(playhead: &mut Playhead, track: &Track, time: u32) -> (Vec<Vec<u8>>, &'static str) {
    playhead.seek(track, time).unwrap();
    planes_of(playhead.frame(track, Deblocking::Off).unwrap())
}

/// The peak signal-to-noise ratio of the worst plane of the worst frame, in decibels.
fn worst_ratio(clip: &Path, frames: usize) -> f64 {
    let track = track_of(clip);
    assert_eq!(track.times().len(), frames);
    let mut playhead = Playhead::new(u64::MAX);
    let (_, layout) = planes_at(&mut playhead, &track, track.times().next().unwrap());
    let options = format!("-fps_mode passthrough -pix_fmt {layout} -f rawvideo");
    let expected = ffmpeg(&["-i", clip.to_str().unwrap()], &options, Path::new("-"));
    let mut expected = &expected[..];
    let mut worst = EXACT;
    for time in track.times() {
        for plane in planes_at(&mut playhead, &track, time).0 {
            let theirs = expected.split_off(..plane.len()).unwrap();
            let noise: u64 = plane.iter().zip(theirs).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
            worst = worst.min(10.0 * (255.0 * 255.0 * plane.len() as f64 / noise as f64).log10());
        }
    }
    assert!(expected.is_empty());
    worst
}

/// With `--nocapture`, this prints the figures for the manual.
#[expect(clippy::print_stdout, reason = "the figures are of use when the test passes too")]
fn require(name: &str, clip: &Path, frames: usize, least: f64) {
    let ratio = worst_ratio(clip, frames);
    println!("{name}: {ratio:.1} dB");
    assert!(ratio >= least, "{name}: {ratio} dB");
}

fn compare_encoded(name: &str, sizes: &[&str], options: &str, least: f64) {
    let folder = tempfile::tempdir().unwrap();
    let clip = folder.path().join(name);
    for size in sizes {
        encode(size, options, &clip);
        require(&format!("{name}, {size}, {options}"), &clip, 60, least);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn h263_is_within_rounding() {
    for options in ["-c:v flv -q:v 2 -g 60", "-c:v flv -q:v 9 -flags +mv4", "-c:v flv -b:v 200k -lumi_mask 0.3"] {
        compare_encoded("clip.flv", &["176:144", "321:241", "35:19"], options, 40.0);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn screen_video_is_exact() {
    for options in ["-c:v flashsv -g 20", "-c:v flashsv2 -g 20"] {
        compare_encoded("clip.flv", &["128:64", "161:97"], options, EXACT);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn h264_is_exact_in_both_containers() {
    for (name, profile) in [("clip.flv", "baseline"), ("clip.flv", "high"), ("clip.mp4", "main"), ("clip.mov", "high")]
    {
        compare_encoded(name, &["176:144", "202:118"], &format!("-c:v libx264 -g 25 -profile:v {profile}"), EXACT);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn seeking_gives_the_frames_that_playing_does() {
    let folder = tempfile::tempdir().unwrap();
    let clip = folder.path().join("clip.flv");
    let mut random = fastrand::Rng::with_seed(1);
    for encoder in ["flv", "flashsv", "flashsv2", "libx264"] {
        encode("90:50", &format!("-c:v {encoder} -g 12"), &clip);
        let track = track_of(&clip);
        let mut playhead = Playhead::new(u64::MAX);
        let played: Vec<_> = track.times().map(|time| (time, planes_at(&mut playhead, &track, time))).collect();
        for _ in 0..200 {
            let (time, expected) = &played[random.usize(..played.len())];
            assert!(planes_at(&mut playhead, &track, *time) == *expected, "{encoder} at {time} ms");
        }
    }
}

/// ffmpeg has no encoder for VP6, so these clips are other people's. They are compared if `ACETATE_CORPUS` is set.
#[test]
#[ignore = "needs ffmpeg and the corpus"]
fn vp6_is_exact() {
    let Some(corpus) = std::env::var_os("ACETATE_CORPUS").map(PathBuf::from) else { return };
    let folder = tempfile::tempdir().unwrap();
    let clip = folder.path().join("clip.flv");
    for (movie, frames) in [
        ("try/melted-nail.swf", 847),
        ("video/ruffle-video-colorconversion-vp6a/test.swf", 1),
        ("video/ruffle-video-vp6_alphaoffset/test.swf", 1),
    ] {
        std::fs::write(&clip, Flv::from_movie(&std::fs::read(corpus.join(movie)).unwrap()).finish()).unwrap();
        require(movie, &clip, frames, EXACT);
    }
}
