//! Files built to exhaust a player. Each gives a picture, or an error that names a limit, within
//! 2 GiB of address space.

use std::io::Write;
use std::process::Command;

use acetate_author::swf::{BitmapFormat, BlendMode, DefineBitsLossless, FillStyle, Matrix, Tag};
use acetate_author::{Outline, Place, Swf, blur, line, rgb, solid};

use crate::Desk;

/// Whether there was a picture, and what the program said.
fn render(file: &[u8]) -> (bool, String) {
    let desk = Desk::new(&stage().0);
    std::fs::write(desk.path("movie.swf"), file).unwrap();
    let script = r#"ulimit -v 2097152 && exec "$0" render movie.swf -o out.png --frame 3 --threads 2"#;
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_acetate")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(i32::from(!desk.path("out.png").exists())), "{said}");
    (output.status.success(), said)
}

#[track_caller]
fn assert_names_limit(swf: &mut Swf, limit: &str) {
    swf.show_frame();
    let (_, said) = render(&swf.finish());
    assert!(said.contains(&format!("limit on {limit}")), "{said}");
}

#[track_caller]
fn assert_draws(swf: &mut Swf) {
    swf.show_frame();
    let (drew, said) = render(&swf.finish());
    assert!(drew, "{said}");
}

fn stage() -> (Swf, u16) {
    let mut swf = Swf::new(10, 200.0, 200.0);
    let square = swf.drawing(&[(
        Outline::round_rect(0.0, 0.0, 99.0, 99.0, 9.0),
        Some(solid(0xff0000)),
        Some(line(5.0, rgb(0))),
    )]);
    (swf, square)
}

#[test]
fn a_compression_bomb() {
    // Each copy of a flushed block unpacks to another megabyte of zeros.
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    let mut pack_megabyte =
        || packer.write_all(&[0; 1 << 20]).and_then(|()| packer.flush()).map(|()| packer.get_ref().len()).unwrap();
    let (first, second) = (pack_megabyte(), pack_megabyte());
    let packed = packer.get_ref();
    let (drew, said) =
        render(&[b"CWS\x0a\xff\xff\xff\xff", &packed[..first], &packed[first..second].repeat(4000)].concat());
    assert!(!drew && said.contains("limit on unpacked bytes"), "{said}");
}

#[test]
fn twenty_thousand_nested_layers() {
    let (mut swf, square) = stage();
    let top = (0..20_000).fold(square, |inner, _| {
        swf.sprite(|clip| _ = clip.put(Place::new(1, inner).blend(BlendMode::Layer)).show_frame())
    });
    swf.put(Place::new(1, top));
    assert_names_limit(&mut swf, "nesting depth");
}

#[test]
fn a_sprite_that_contains_itself() {
    let (mut swf, square) = stage();
    let own_id = square + 1;
    assert_eq!(swf.sprite(|clip| _ = clip.put(Place::new(1, own_id)).put(Place::new(2, square)).show_frame()), own_id);
    swf.put(Place::new(1, own_id));
    assert_names_limit(&mut swf, "nesting depth");
}

#[test]
fn forty_levels_that_each_place_the_next_twice() {
    let (mut swf, square) = stage();
    let top = (0..40).fold(square, |inner, _| {
        swf.sprite(|clip| _ = clip.put(Place::new(1, inner)).put(Place::new(2, inner)).show_frame())
    });
    swf.put(Place::new(1, top));
    assert_names_limit(&mut swf, "live instances");
}

#[test]
fn two_hundred_of_the_largest_blurs() {
    let (mut swf, square) = stage();
    swf.put((0..200).fold(Place::new(1, square), |place, _| place.filter(blur(255.0, 255.0, 15))));
    assert_draws(&mut swf);

    let (mut swf, square) = stage();
    let top = (0..200).fold(square, |inner, _| {
        swf.sprite(|clip| _ = clip.put(Place::new(1, inner).filter(blur(255.0, 255.0, 15))).show_frame())
    });
    swf.put(Place::new(1, top));
    assert_names_limit(&mut swf, "");
}

#[test]
fn a_stage_of_400_000_pixels_a_side() {
    assert_names_limit(&mut Swf::new(10, 400_000.0, 400_000.0), "stage side");
}

#[test]
fn a_bitmap_of_65_535_pixels_a_side() {
    let (mut swf, _) = stage();
    let (id, data) = (swf.next_id(), vec![0x78, 0x9C, 3, 0].into());
    swf.tag(&Tag::DefineBitsLossless(DefineBitsLossless {
        version: 2,
        id,
        format: BitmapFormat::Rgb32,
        width: 65_535,
        height: 65_535,
        data,
    }));
    let shape = swf.shape(
        &Outline::rect(0.0, 0.0, 99.0, 99.0),
        FillStyle::Bitmap { id, matrix: Matrix::IDENTITY, is_smoothed: true, is_repeating: true },
    );
    swf.put(Place::new(1, shape));
    assert_names_limit(&mut swf, "bitmap pixels");
}

#[test]
fn singular_and_enormous_matrices() {
    let (mut swf, square) = stage();
    for (depth, (x, y)) in (1..).zip([(0.0, 0.0), (1.0, 0.0), (16_000.0, 16_000.0), (-16_000.0, 0.001)]) {
        let nest = |inner, _| {
            swf.sprite(|clip| _ = clip.put(Place::new(1, inner).scale(x, y).filter(blur(4.0, 4.0, 1))).show_frame())
        };
        let top = (0..90).fold(square, nest);
        swf.put(Place::new(2 * depth, top)).put(Place::new(2 * depth + 1, square).scale(x, y));
    }
    assert_draws(&mut swf);
}

#[test]
fn masks_that_mask_each_other() {
    let (mut swf, square) = stage();
    let inner = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
    let outer = swf.sprite(|clip| _ = clip.put(Place::new(1, inner).name("inner")).show_frame());
    (1..=4).zip(["a", "b", "c", "d"]).for_each(|(depth, name)| _ = swf.put(Place::new(depth, outer).name(name)));
    swf.script("a.setMask(b); b.setMask(a); c.inner.setMask(d); d.inner.setMask(_root); _root.setMask(c);");
    assert_draws(&mut swf);
}

#[test]
fn endless_scripts() {
    let scripts = [
        ("while (true) {}", "script instructions"),
        ("function f() { f(); } f();", "script recursion"),
        ("var s = 'a'; while (true) { s += s; }", "script heap"),
    ];
    for (script, limit) in scripts {
        let (mut swf, _) = stage();
        swf.script(script);
        assert_names_limit(&mut swf, limit);
    }
}

#[test]
fn a_film_of_bitmaps_plays_to_its_end_in_level_memory() {
    // 1.25 GiB of them. Pixels that the data lacks are black.
    let mut swf = Swf::new(8, 4.0, 4.0);
    for _ in 0..80 {
        let id = swf.next_id();
        let (format, data) = (BitmapFormat::Rgb32, Vec::new().into());
        swf.tag(&Tag::DefineBitsLossless(DefineBitsLossless {
            version: 1,
            id,
            format,
            width: 2048,
            height: 2048,
            data,
        }));
        swf.remove(1).put(Place::new(1, id)).show_frame();
    }
    let desk = Desk::new(&swf);
    let script = r#"ulimit -v 1048576 && exec "$0" export movie.swf -o %d.png --threads 1"#;
    let mut command = Command::new("sh");
    let output =
        command.args(["-c", script, env!("CARGO_BIN_EXE_acetate")]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(crate::Png::read(&desk.path("80.png")).at(1, 1), [0, 0, 0, 255]);
}
