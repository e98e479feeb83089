//! `acetate extract`.

use std::process::Command;

use acetate_author::swf::{self, FillStyle, Tag, TagCode, VideoCodec};
use acetate_author::{Outline, Place, Swf, h263_frame, line, linear, matrix, radial, rect, rgb, rgba, translucent};

use crate::{Desk, Png};

fn jpeg() -> Vec<u8> {
    let mut file = Vec::new();
    jpeg_encoder::Encoder::new(&mut file, 100).encode(&[200; 64], 8, 8, jpeg_encoder::ColorType::Luma).unwrap();
    file
}

fn files_beneath(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(desk.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    let name = |entry: walkdir::DirEntry| {
        entry.path().strip_prefix(desk.path(folder)).unwrap().to_str().unwrap().replace('\\', "/")
    };
    entries.filter(|entry| entry.file_type().is_file()).map(name).collect()
}

fn sound(swf: &mut Swf, compression: swf::AudioCompression, samples: u32, data: &[u8]) {
    let format = swf::SoundFormat { compression, sample_rate: 22_050, is_stereo: false, is_16_bit: true };
    let id = swf.next_id();
    swf.tag(&Tag::DefineSound(swf::Sound { id, format, num_samples: samples, data }));
}

#[test]
fn every_kind_of_asset_comes_out_as_it_is_stored() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let dot = swf.bitmap(2, 1, &[[128, 0, 0, 128], [0, 9, 0, 255]]);
    let photo = swf.next_id();
    swf.raw_tag(TagCode::DefineBitsJpeg2, &[&photo.to_le_bytes()[..], b"\xff\xd9\xff\xd8", &jpeg()].concat());
    let beep = swf.sound(&[1, -2, 3]);
    sound(&mut swf, swf::AudioCompression::Mp3, 9, b"\0\0the frames");
    // Codes of two bits, a first sample of 4096, and then steps of +3 from the table's first entry, 7.
    sound(&mut swf, swf::AudioCompression::Adpcm, 3, &[0b0000_0100, 0, 0, 0]);
    let data = swf.next_id();
    swf.tag(&Tag::DefineBinaryData(swf::DefineBinaryData { id: data, data: b"<?xml?>" }));
    let font = swf.box_font("Box");
    swf.text(font, 9.0, rgb(0), &[(40, 5.0), (73, 5.0)]);
    let field = swf::EditText::new().with_bounds(rect(0.0, 0.0, 9.0, 9.0));
    swf.text_field(field.with_initial_text(Some("two\rlines".into())));
    let fill = FillStyle::Bitmap {
        id: dot,
        matrix: matrix([20.0, 0.0, 0.0, 20.0, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: true,
    };
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 4.0, 4.0), fill);
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, shape)).start_sound(beep, 1).show_frame());
    swf.export(dot, "../dot").export(clip, "Hero").show_frame();

    let desk = Desk::new(&swf);
    assert!(desk.succeed("extract movie.swf -o out").contains("3 sounds"));
    let read = |name: &str| std::fs::read(desk.path("out").join(name)).unwrap();
    assert_eq!(files_beneath(&desk, "out").len(), 9);
    assert_eq!(Png::read(&desk.path("out/bitmaps/1-_dot.png")).pixels, [[255, 0, 0, 128], [0, 9, 0, 255]]);
    assert_eq!(read("bitmaps/2.jpg"), jpeg());
    assert_eq!(read("sounds/3.wav")[40..], [6, 0, 0, 0, 1, 0, 254, 255, 3, 0]);
    assert_eq!(read("sounds/4.mp3"), b"the frames");
    let decoded = read("sounds/5.wav");
    assert_eq!(decoded[24..28], 22_050_u32.to_le_bytes());
    assert_eq!(decoded[44..], *[4096, 4099, 4102].map(i16::to_le_bytes).as_flattened());
    assert_eq!([read("binary/6.xml"), read("text/8.txt"), read("text/9.txt")], [&b"<?xml?>"[..], b"Hi", b"two\nlines"]);

    desk.succeed("extract movie.swf -o hero --symbol hero");
    assert_eq!(files_beneath(&desk, "hero"), ["bitmaps/1-_dot.png", "shapes/10.svg", "sounds/3.wav"]);
    desk.succeed("extract movie.swf -o some --symbol 11 --only sounds,text");
    assert_eq!(files_beneath(&desk, "some"), ["sounds/3.wav"]);
    assert!(desk.fail("extract movie.swf -o none --symbol 99", 1).contains("no symbol"));
}

#[test]
fn a_video_plays_alike_outside_its_movie() {
    let mut swf = Swf::new(8, 16.0, 16.0);
    let video = swf.video(VideoCodec::H263, 16, 16, 1);
    swf.put(Place::new(1, video));
    for (number, shade) in (0..).zip([40, 120, 200]) {
        swf.video_frame(video, number, &h263_frame(8, &[[shade, 100, 150]]));
        swf.put(Place::modify(1).ratio(number)).show_frame();
    }
    let desk = Desk::new(&swf);
    desk.succeed("extract movie.swf -o out");
    for frame in 1..=3 {
        desk.succeed(&format!("render out/videos/1.flv -o flv.png --frame {frame}"));
        assert_eq!(Png::read(&desk.path("flv.png")), desk.render(&format!("--frame {frame}")));
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn an_svg_looks_like_its_shape() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let tiles = swf.bitmap(20, 1, &[[[255, 0, 0, 255]; 10], [[0, 0, 128, 128]; 10]].concat());
    let pattern = FillStyle::Bitmap {
        id: tiles,
        matrix: matrix([20.0, 0.0, 0.0, 20.0, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: true,
    };
    let stops = [(0.0, rgb(0xffff00)), (1.0, rgba(0x0080ff, 0.5))];
    let ring = Outline::circle(80.0, 0.0, 30.0).and(&Outline::circle(80.0, 0.0, 12.0));
    let shape = swf.drawing(&[
        (Outline::rect(-40.0, -40.0, 160.0, 60.0), Some(linear((-40.0, 0.0), (120.0, 30.0), &stops)), None),
        (Outline::rect(-40.0, 20.0, 160.0, 40.0), Some(pattern), None),
        (Outline::circle(0.0, 0.0, 30.0), Some(radial((0.0, 0.0), 30.0, &stops)), Some(line(6.0, rgb(0x008000)))),
        (ring, Some(translucent(0x800080, 0.7)), None),
    ]);
    swf.show_frame();
    let desk = Desk::new(&swf);
    desk.succeed("extract movie.swf -o out");
    let mut convert = Command::new("rsvg-convert");
    convert.current_dir(desk.path("")).args(["-b", "white", "-o", "svg.png", &format!("out/shapes/{shape}.svg")]);
    assert!(convert.status().expect("rsvg-convert").success());
    let (svg, ours) = (Png::read(&desk.path("svg.png")), desk.render(&format!("--symbol {shape}")));
    assert_eq!(svg.size, ours.size);
    let errors =
        svg.pixels.as_flattened().iter().zip(ours.pixels.as_flattened()).map(|(a, b)| usize::from(a.abs_diff(*b)));
    let mean = errors.sum::<usize>() as f64 / (4 * ours.pixels.len()) as f64;
    assert!(mean < 1.0, "{mean}");
}
