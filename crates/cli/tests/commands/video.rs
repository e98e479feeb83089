//! Video files: those that ffmpeg writes for us, decoded again by it, and those that we open.

use std::process::Command;

use acetate_author::swf::{self, Tag};
use acetate_author::{Flv, Outline, Place, Swf, screen_frame, solid};

use crate::export::stills;
use crate::{Desk, moving_disc};

fn tool(desk: &Desk, line: &str) -> Vec<u8> {
    let mut words = line.split_whitespace();
    let output =
        Command::new(words.next().unwrap()).current_dir(desk.path("")).args(["-v", "error"]).args(words).output();
    output.expect("ffmpeg").stdout
}

/// Only libvpx's decoder reads the alpha of a WebM.
fn decode(desk: &Desk, name: &str, (width, height): (u32, u32)) -> Vec<Vec<[u8; 4]>> {
    let decoder = if name.ends_with("webm") { "-c:v libvpx-vp9" } else { "" };
    let filters = format!("scale=flags=accurate_rnd+full_chroma_int,format=rgba,crop={width}:{height}:0:0");
    let bytes =
        tool(desk, &format!("ffmpeg {decoder} -i file:{name} -vf {filters} -fps_mode passthrough -f rawvideo -"));
    bytes.as_chunks().0.chunks((width * height) as usize).map(<[_]>::to_vec).collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn each_format_has_every_frame_in_the_right_colours_at_an_odd_size() {
    let desk = Desk::new(&moving_disc());
    let expected = stills(&desk, 1..=10, "--scale 3");
    for name in ["a:b.mp4", "out.webm", "out.mov", "out.y4m"] {
        desk.succeed(&format!("export movie.swf -o {name} --scale 3"));
        let frames = decode(&desk, name, (183, 123));
        assert_eq!(frames.len(), 10, "{name}");
        for (frame, expected) in frames.iter().zip(&expected) {
            let errors =
                frame.as_flattened().iter().zip(expected.pixels.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b)));
            assert!(errors.sum::<u32>() < 2 * 4 * 183 * 123, "{name}");
        }
        if name != "out.y4m" {
            let tags =
                tool(&desk, &format!("ffprobe -show_entries stream=color_space,color_primaries -of csv file:{name}"));
            assert!(tags.starts_with(b"stream,bt709,bt709"), "{name}: {}", String::from_utf8_lossy(&tags));
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn transparent_video_keeps_alpha_and_has_no_fringe() {
    let desk = Desk::new(&moving_disc());
    let expected = stills(&desk, 1..=10, "--transparent");
    for name in ["out.webm", "out.mov"] {
        desk.succeed(&format!("export movie.swf -o {name} --transparent"));
        let frames = decode(&desk, name, (61, 41));
        assert_eq!(frames.len(), 10);
        for (got, expected) in frames.iter().flatten().zip(expected.iter().flat_map(|still| &still.pixels)) {
            assert!(got[3].abs_diff(expected[3]) < 48, "{name}: {got:?} for {expected:?}");
            assert!(expected[3] == 0 || (got[0] > 245 && got[1] < 10), "{name}: the edge is {got:?}");
        }
    }
}

/// Black, with a white frame and a click in its stream on each of `marks`.
fn flash_and_click(frame_rate: f64, marks: [u32; 2]) -> Swf {
    let mut swf = Swf::new(8, 16.0, 16.0);
    let white = swf.shape(&Outline::rect(0.0, 0.0, 16.0, 16.0), solid(0xffffff));
    let compression = swf::AudioCompression::Uncompressed;
    let format = swf::SoundFormat { compression, sample_rate: 11025, is_stereo: false, is_16_bit: true };
    // As authoring tools do, this rounds the samples of a frame down, so that the stream drifts.
    let samples = (11025.0 / frame_rate) as u16;
    swf.frame_rate(frame_rate).background(0).tag(&Tag::SoundStreamHead(swf::SoundStreamHead {
        stream_format: format.clone(),
        playback_format: format,
        num_samples_per_block: samples,
        latency_seek: 0,
    }));
    for frame in 1..=marks[1] + 5 {
        let mut block = vec![0; 2 * usize::from(samples)];
        swf.remove(1);
        if marks.contains(&frame) {
            block[..60].fill(0x60);
            swf.put(Place::new(1, white));
        }
        swf.tag(&Tag::SoundStreamBlock(&block)).show_frame();
    }
    swf
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_flash_and_its_click_stay_together() {
    for (frame_rate, name) in [(24.0, "out.mov"), (29.96875, "out.mp4"), (29.96875, "out.webm")] {
        let desk = Desk::new(&flash_and_click(frame_rate, [10, 1800]));
        desk.succeed(&format!("export movie.swf -o {name}"));
        let frames = decode(&desk, name, (16, 16));
        let flashes: Vec<_> = (0..frames.len()).filter(|&index| frames[index][0][0] > 128).collect();
        assert_eq!((flashes.as_slice(), frames.len()), (&[9, 1799][..], 1805));
        let sound = tool(&desk, &format!("ffmpeg -i {name} -ac 1 -ar 44100 -f s8 -"));
        for flash in flashes {
            let due = (flash as f64 / frame_rate * 44100.0) as usize;
            let click = due - 8000 + sound[due - 8000..].iter().position(|&sample| sample as i8 > 40).unwrap();
            assert!(click.abs_diff(due) < 441, "{name}: the click is at sample {click}, and the flash at {due}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_file_exports_with_its_flash_and_click_together() {
    let desk = Desk::new(&flash_and_click(25.0, [10, 200]));
    desk.succeed("export movie.swf -o source.mov");
    for (name, encoders) in [
        ("in.flv", "-c:v libx264 -pix_fmt yuv420p -c:a aac"),
        ("in.mp4", "-c:v libx264 -pix_fmt yuv420p -c:a aac -ar 48000"),
        ("spark.flv", "-c:v flv -c:a mp3 -ar 22050"),
        ("screen.flv", "-c:v flashsv -c:a nellymoser -ac 1 -ar 16000"),
    ] {
        tool(&desk, &format!("ffmpeg -i source.mov {encoders} {name}"));
        desk.succeed(&format!("export {name} -o {name}.mov"));
        let frames = decode(&desk, &format!("{name}.mov"), (16, 16));
        let flashes: Vec<_> = (0..frames.len()).filter(|&index| frames[index][0][0] > 128).collect();
        assert!(matches!(flashes[..], [first, second] if second - first == 190), "{name}: {flashes:?}");
        let sound = tool(&desk, &format!("ffmpeg -i {name}.mov -ac 1 -ar 44100 -f s8 -"));
        for due in flashes.into_iter().map(|flash| flash * 44100 / 25) {
            let click = due - 8000 + sound[due - 8000..].iter().position(|&sample| sample as i8 > 40).unwrap();
            assert!(click.abs_diff(due) < 44100 / 25, "{name}: the click is at sample {click}, and the flash at {due}");
        }
    }
}

#[test]
fn info_calls_an_flv_a_video() {
    let desk = Desk::new(&moving_disc());
    std::fs::write(desk.path("clip.flv"), Flv::default().video(0, &screen_frame(&[Some(0)])).finish()).unwrap();
    assert!(desk.succeed("info clip.flv").starts_with("Format       a video\nStage        16×16"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_last_column_of_an_odd_width_has_its_colour() {
    let desk = Desk::new(&moving_disc());
    for name in ["out.mov", "out.webm", "out.mp4"] {
        desk.succeed(&format!("export movie.swf -o {name} --size 81x49 --to 1"));
        let [red, green, blue, _] = decode(&desk, name, (81, 49))[0][81 * 5 + 80];
        assert!(red < 8 && green < 8 && blue > 247, "{name}: {red} {green} {blue}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn sound_rate_and_quality_can_be_chosen() {
    let desk = Desk::new(&flash_and_click(24.0, [2, 19]));
    let streams = |flags: &str| {
        desk.succeed(&format!("export movie.swf -o out.mp4 {flags}"));
        String::from_utf8(tool(&desk, "ffprobe -show_entries stream=codec_type,nb_frames -of csv=p=0 out.mp4")).unwrap()
    };
    assert!(streams("").starts_with("video,24\naudio"));
    assert_eq!(streams("--no-sound --fps 60"), "video,60\n");

    let desk = Desk::new(&moving_disc());
    for name in ["out.mp4", "out.webm", "out.mov"] {
        let [rough, fine] = [5, 100].map(|quality| {
            desk.succeed(&format!("export movie.swf -o {name} --scale 4 --video-quality {quality}"));
            desk.path(name).metadata().unwrap().len()
        });
        assert!(rough < fine, "{name}");
    }
}
