use acetate_author::swf::{BlendMode, Compression, TagCode};
use acetate_author::{Outline, Place, Swf, solid};
use acetate_scene::Limits;
use acetate_swf::{Character, Encoding, Library, LoadOptions};

use crate::load;

fn noisy_movie(compression: Compression) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut swf = Swf::new(13, 100.0, 50.0);
    swf.compression(compression);
    let font = swf.box_font("Box");
    swf.text(font, 10.0, acetate_author::rgb(0), &[(5, 5.0)]);
    swf.bitmap(1, 1, &[[1, 2, 3, 4]]);
    swf.morph((&Outline::rect(0.0, 0.0, 5.0, 5.0), solid(0)), (&Outline::rect(0.0, 0.0, 9.0, 9.0), solid(9)));
    for depth in 1..=100 {
        let shape = swf.shape(&Outline::circle(random.f64() * 99.0, 5.0, random.f64() * 99.0), solid(random.u32(..)));
        swf.put(Place::new(depth, shape)).show_frame();
    }
    swf.finish()
}

#[test]
fn every_container_loads_whole_or_as_far_as_it_goes() {
    for compression in [Compression::None, Compression::Zlib, Compression::Lzma] {
        let file = noisy_movie(compression);
        let whole = Library::load(file.clone(), &LoadOptions::default()).unwrap();
        assert_eq!((whole.root().last_frame(), whole.header().stage.width()), (100, 100.0), "{compression:?}");
        assert!(whole.damage().is_empty());

        let half = Library::load(file[..file.len() / 2].to_vec(), &LoadOptions::default()).unwrap();
        assert!((25..60).contains(&half.root().last_frame()), "{compression:?}");
        assert!(half.damage()[0].contains("cut off"));
    }
}

#[test]
fn a_wrong_checksum_or_a_bad_block_keeps_all_that_came_before() {
    let mut file = noisy_movie(Compression::Zlib);
    *file.last_mut().unwrap() ^= 1;
    let library = Library::load(file, &LoadOptions::default()).unwrap();
    assert!(library.root().last_frame() == 100 && library.damage()[0].contains("checksum"));

    // A stored block with half of the movie, and then a block of the type that does not exist.
    let plain = noisy_movie(Compression::None);
    let half = &plain[8..plain.len() / 2];
    let length = half.len() as u16;
    let file =
        [b"CWS", &plain[3..8], b"\x78\x01\0", &length.to_le_bytes(), &(!length).to_le_bytes(), half, b"\x07\0\0"];
    let library = Library::load(file.concat(), &LoadOptions::default()).unwrap();
    assert_eq!(library.header().loaded_bytes as usize, plain.len() / 2);
}

#[test]
fn a_length_that_is_too_short_is_damage() {
    for compression in [Compression::None, Compression::Zlib, Compression::Lzma] {
        let mut file = noisy_movie(compression);
        file[4..8].copy_from_slice(&4000_u32.to_le_bytes());
        let damage = Library::load(file, &LoadOptions::default()).unwrap().damage();
        assert!(damage[0].contains("length is wrong") && damage[0].contains("of 100 frames"), "{damage:?}");
    }
}

#[test]
fn projectors_and_gzip_are_opened() {
    let movie = noisy_movie(Compression::Zlib);
    let mark = &0xfa12_3456_u32.to_le_bytes()[..];
    let length = &(movie.len() as u32).to_le_bytes()[..];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, &movie).unwrap();
    for file in [
        [b"MZ code ", mark, b" more code", &movie, mark, length].concat(),
        [b"MZ", &movie[..], mark, length, b"a signature"].concat(),
        [b"\x7fELF", length, mark, &movie].concat(),
        gzip.finish().unwrap(),
    ] {
        let library = Library::load(file, &LoadOptions::default()).unwrap();
        assert_eq!((library.root().last_frame(), library.damage().len()), (100, 0));
    }
    let error = Library::load([b"MZ", mark, length].concat(), &LoadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("Windows program"));
}

#[test]
fn a_label_in_both_kinds_of_tag_counts_once() {
    let mut swf = Swf::new(9, 10.0, 10.0);
    swf.raw_tag(TagCode::FileAttributes, &[8, 0, 0, 0]).label("intro");
    swf.raw_tag(TagCode::DefineSceneAndFrameLabelData, b"\x01\0one\0\x02\0intro\0\x01end\0");
    swf.show_frame().label("end").show_frame();
    let library = load(&swf);
    let labels: Vec<_> = library.root().labels.iter().map(|label| (label.name.as_str(), label.frame)).collect();
    assert_eq!(labels, [("intro", 1), ("end", 2)]);
}

#[test]
fn scaleform_signatures_load() {
    for (compression, signature) in [(Compression::None, b"GFX"), (Compression::Zlib, b"CFX")] {
        let file = [signature, &noisy_movie(compression)[3..]].concat();
        assert_eq!(Library::load(file, &LoadOptions::default()).unwrap().root().last_frame(), 100);
    }
}

#[test]
fn other_files_are_named() {
    let error = |bytes: &'static [u8]| Library::load(bytes, &LoadOptions::default()).unwrap_err().to_string();
    assert!(error(b"").contains("empty"));
    assert!(error(b"\xef\xbb\xbf\r\n<!DOCTYPE HTML><title>404</title>").contains("web page"));
    assert!(error(b"PK\x03\x04").contains("ZIP"));
    assert!(error(b"CWS\x08").contains("cut off"));
}

#[test]
fn limits_are_named() {
    let error = |limits| {
        let options = LoadOptions { limits, ..LoadOptions::default() };
        Library::load(noisy_movie(Compression::Zlib), &options).unwrap_err().to_string()
    };
    let mut limits = Limits::default();
    limits.unpacked_bytes = 100;
    assert!(error(limits).contains("unpacked bytes"));
    let mut limits = Limits::default();
    limits.tags = 100;
    assert!(error(limits).contains("tags"));
}

#[test]
fn a_bad_tag_costs_only_itself() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sprite = swf.sprite(|clip| _ = clip.raw_tag(TagCode::PlaceObject2, &[2]).put(Place::new(1, 9)).show_frame());
    let library = load(&swf);
    let Some(Character::Sprite(sprite)) = library.character(sprite) else { panic!("no sprite") };
    assert_eq!((sprite.frames[0].commands.len(), library.damage().len()), (1, 1));
}

#[test]
fn an_unknown_blend_mode_is_normal() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.raw_tag(TagCode::PlaceObject3, &[2, 2, 1, 0, 1, 0, 15]).put(Place::new(2, 1).blend(BlendMode::HardLight));
    let modes: Vec<_> = load(&swf).placements().map(|place| place.blend.unwrap().to_string()).collect();
    assert_eq!(modes, ["normal", "hardlight"]);
}

#[test]
fn old_files_use_the_given_encoding() {
    let mut swf = Swf::new(5, 10.0, 10.0);
    swf.raw_tag(TagCode::FrameLabel, b"\x82\xa0\0").show_frame();
    let options = LoadOptions { legacy_encoding: Encoding::for_label(b"shift_jis").unwrap(), ..LoadOptions::default() };
    assert_eq!(Library::load(swf.finish(), &options).unwrap().root().find_label("あ"), Some(1));
}

#[test]
fn damaged_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let file = noisy_movie(Compression::None);
    for _ in 0..300 {
        let mut file = file[..3000].to_vec();
        for _ in 0..12 {
            file[random.usize(8..3000)] = random.u8(..);
        }
        let Ok(library) = Library::load(file, &LoadOptions::default()) else { continue };
        for (_, character) in library.characters() {
            match character {
                Character::Graphic(graphic) => drop(graphic.shape(&library)),
                Character::Morph(morph) => drop(morph.shape(30000, &library)),
                Character::StaticText(text) => drop(text.shape(&library, |_| None)),
                Character::Font(font) => (0..font.glyph_count()).for_each(|glyph| _ = font.outline(glyph)),
                _ => {}
            }
        }
        assert!(library.damage().len() <= 20);
    }
}
