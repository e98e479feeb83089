//! The formats that need no other program, decoded again and compared with `render`.

use std::fs::File;
use std::io::BufReader;

use acetate_author::{Outline, Place, Swf, solid};
use serde_json::Value;

use crate::{Desk, Png, moving_disc};

pub fn stills(desk: &Desk, ticks: std::ops::RangeInclusive<u32>, flags: &str) -> Vec<Png> {
    ticks.map(|tick| desk.render(&format!("--frame {tick} {flags}"))).collect()
}

fn paste(canvas: &mut Png, [left, top, width]: [u32; 3], pixels: impl Iterator<Item = Option<[u8; 4]>>) {
    for (index, pixel) in (0..).zip(pixels) {
        let at = ((top + index / width) * canvas.size.0 + left + index % width) as usize;
        canvas.pixels[at] = pixel.unwrap_or(canvas.pixels[at]);
    }
}

fn blank() -> Png {
    Png { size: (61, 41), pixels: vec![[0; 4]; 61 * 41] }
}

pub fn frame_count(swf: &Swf, flags: &str) -> usize {
    let desk = Desk::new(swf);
    desk.succeed(&format!("export movie.swf -o f.png {flags}"));
    desk.files().len() - 1
}

#[test]
fn a_sequence_is_named_by_tick() {
    let desk = Desk::new(&moving_disc());
    desk.succeed("export movie.swf -o out/f.png --from half --to 0.3s");
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 4);
    let frames: Vec<_> = (6..=9).map(|tick| Png::read(&desk.path(&format!("out/f-{tick:05}.png")))).collect();
    assert_eq!(frames, stills(&desk, 6..=9, ""));
    desk.succeed("export movie.swf -o %03d.png --from 10");
    assert!(desk.path("010.png").exists());
}

#[test]
fn an_apng_is_exact_with_and_without_alpha() {
    let desk = Desk::new(&moving_disc());
    for flags in ["", "--transparent"] {
        desk.succeed(&format!("export movie.swf -o out.apng {flags}"));
        let mut decoder = png::Decoder::new(BufReader::new(File::open(desk.path("out.apng")).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA);
        let (mut reader, mut canvas) = (decoder.read_info().unwrap(), blank());
        assert_eq!(reader.info().animation_control.unwrap().num_frames, 10);
        for expected in stills(&desk, 1..=10, flags) {
            let mut pixels = blank().pixels;
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            let frame = reader.info().frame_control.unwrap();
            let pixels = pixels.into_iter().take((frame.width * frame.height) as usize).map(Some);
            paste(&mut canvas, [frame.x_offset, frame.y_offset, frame.width], pixels);
            assert_eq!((&canvas, frame.delay_num, frame.delay_den), (&expected, 1, 30));
        }
    }
}

#[test]
fn a_gif_of_few_colours_is_exact_and_keeps_time() {
    let desk = Desk::new(&moving_disc());
    desk.succeed("export movie.swf -o out.GIF --to 9");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut reader = options.read_info(File::open(desk.path("out.GIF")).unwrap()).unwrap();
    let (mut canvas, mut hundredths) = (blank(), 0);
    for expected in stills(&desk, 1..=9, "") {
        let frame = reader.read_next_frame().unwrap().unwrap();
        let pixels = frame.buffer.as_chunks::<4>().0.iter().map(|&pixel| (pixel[3] > 0).then_some(pixel));
        paste(&mut canvas, [frame.left, frame.top, frame.width].map(u32::from), pixels);
        assert_eq!(canvas, expected);
        hundredths += frame.delay;
    }
    assert_eq!(hundredths, 30);
}

#[test]
fn a_sheet_and_its_atlas_give_the_frames_back() {
    let desk = Desk::new(&moving_disc());
    desk.succeed("export movie.swf -o disc.json");
    let atlas: Value = serde_json::from_slice(&std::fs::read(desk.path("disc.json")).unwrap()).unwrap();
    let sheet = Png::read(&desk.path(atlas["meta"]["image"].as_str().unwrap()));
    assert_eq!(sheet.size, (16, 16), "ten equal discs are stored once");
    for (name, expected) in
        atlas["animations"]["disc"].as_array().unwrap().iter().zip(stills(&desk, 1..=10, "--transparent"))
    {
        let rect = |key| {
            ["x", "y", "w", "h"].map(|side| atlas["frames"][name.as_str().unwrap()][key][side].as_u64().unwrap() as u32)
        };
        let ([x, y, width, height], [left, top, ..]) = (rect("frame"), rect("spriteSourceSize"));
        let mut canvas = blank();
        paste(
            &mut canvas,
            [left, top, width],
            (0..width * height).map(|i| Some(sheet.at(x + i % width, y + i / width))),
        );
        assert_eq!(canvas, expected);
    }
}

#[test]
fn y4m_goes_to_standard_output_with_no_progress_bar() {
    let output = Desk::new(&moving_disc()).run("export movie.swf -o - --to 2");
    let header = b"YUV4MPEG2 W61 H41 F30:1 Ip A1:1 C444 XCOLORRANGE=LIMITED\n";
    let frames = output.stdout.strip_prefix(header).unwrap();
    assert_eq!((frames.len(), output.stderr.len()), (2 * (6 + 3 * 61 * 41), 0));
    assert_eq!([0, 1, 2].map(|plane| frames[6 + plane * 61 * 41]), [41, 240, 110], "blue in BT.601");
}

#[test]
fn a_wav_is_exact_padded_and_the_same_in_any_range() {
    let samples: Vec<i16> = (0..2000).map(|index| index * 7 - 5000).collect();
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sound = swf.sound(&samples);
    swf.show_frame().start_sound(sound, 1).show_frames(3);
    let desk = Desk::new(&swf);
    let left = |flags: &str| {
        desk.succeed(&format!("export movie.swf -o out.wav {flags}"));
        let bytes = std::fs::read(desk.path("out.wav")).unwrap();
        bytes[44..].chunks(4).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect::<Vec<_>>()
    };
    let whole = [&[0; 1470][..], &samples, &[0; 3 * 1470 - 2000]].concat();
    assert_eq!(left(""), whole);
    assert_eq!(left("--from 3"), whole[2 * 1470..]);
}

#[test]
fn a_one_frame_root_lasts_as_long_as_the_loop_of_its_clips() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let (four, six) = (swf.sprite(|clip| _ = clip.show_frames(4)), swf.sprite(|clip| _ = clip.show_frames(6)));
    swf.put(Place::new(1, four)).put(Place::new(2, six)).show_frame();
    assert_eq!(frame_count(&swf, ""), 12);
}

#[test]
fn off_stage_art_is_cropped_unless_asked_for() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let bar = swf.shape(&Outline::rect(-10.0, 0.0, 20.0, 10.0), solid(0));
    swf.put(Place::new(1, bar)).show_frame();
    let desk = Desk::new(&swf);
    let export = |flags: &str| {
        desk.succeed(&format!("export movie.swf -o %d.png {flags}"));
        Png::read(&desk.path("1.png"))
    };
    assert_eq!(export("--size 30x10").at(5, 5), [255; 4]);
    assert_eq!(export("--off-stage"), Png { size: (20, 10), pixels: vec![[0, 0, 0, 255]; 200] });
}

#[test]
fn mistakes_are_explained_and_leave_nothing() {
    let desk = Desk::new(&moving_disc());
    assert!(desk.fail("export movie.swf -o out.avi", 2).contains(".webm"));
    assert!(desk.fail("export movie.swf -o out.mp4 --transparent", 2).contains("transparent"));
    assert!(desk.fail("export movie.swf -o out.gif --from credits", 1).contains("no label"));
    assert!(desk.fail("export movie.swf -o out.gif --from 11", 1).contains("ends at tick 10"));
    let without_ffmpeg = desk.command("export movie.swf -o out.mp4").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&without_ffmpeg.stderr).contains("need the ffmpeg program"));
    assert_eq!(desk.files(), ["movie.swf"]);
}

#[cfg(unix)]
#[test]
fn an_interruption_or_a_failed_write_keeps_the_old_file() {
    use std::process::Command;

    let desk = Desk::new(&moving_disc());
    std::fs::write(desk.path("out.apng"), "precious").unwrap();
    let mut child = desk
        .command("export movie.swf -o out.apng --to 100000000")
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while desk.files().len() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));

    // A limit on the size of files fails a write as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export movie.swf -o out.apng";
    let full = Command::new("sh")
        .current_dir(desk.path(""))
        .args(["-c", script, env!("CARGO_BIN_EXE_acetate")])
        .output()
        .unwrap();
    assert_eq!(full.status.code(), Some(1));
    assert_eq!((desk.files().len(), std::fs::read(desk.path("out.apng")).unwrap()), (2, b"precious".into()));
}

#[test]
fn a_movie_that_waits_says_so_and_ends_there() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.show_frames(2).script("stop();").show_frames(5);
    let warning = Desk::new(&swf).fail("export movie.swf -o out.gif", 0);
    assert!(warning.contains("stop() on frame 3 of 7") && warning.contains("--force-play"));
    assert_eq!((frame_count(&swf, ""), frame_count(&swf, "--force-play")), (3, 7));
}

#[test]
fn an_export_keeps_to_the_files_rate_when_a_script_sets_another() {
    let mut swf = Swf::new(10, 20.0, 20.0);
    swf.classes_of(include_bytes!("../../../../tests/movies/Timelines.swf")).link(0, "Hurried").show_frames(9);
    // The first tick takes a whole frame's time, and each of the other eight half of one.
    assert_eq!(frame_count(&swf, ""), 5);
}
