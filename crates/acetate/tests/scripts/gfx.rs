//! The files of Scaleform's exporter.

use std::io::ErrorKind::NotFound;

use acetate::{Movie, Player, PlayerOptions};
use acetate_author::swf::{EditText, FillStyle, SwfStr};
use acetate_author::{Outline, Place, Swf, dds, matrix, rect, rgb, tga, twips, wav};

use crate::{RED, WHITE, movie, pixel, start_with};

const BLUE: [u8; 4] = [0, 0, 255, 255];
const RED_BGRA: [u8; 4] = BLUE;
const BLUE_BGRA: [u8; 4] = RED;

fn beside(swf: &Swf, file: Vec<u8>) -> Player {
    let files = move |name: &str| if name == "beside" { Ok(file.clone()) } else { Err(NotFound.into()) };
    start_with(swf.finish_gfx(), PlayerOptions::default().files(files))
}

/// Fills the stage with a bitmap that is `side` pixels each way.
fn show(swf: &mut Swf, id: u16, side: u16) {
    let scale = 2000.0 / f64::from(side);
    let fill = FillStyle::Bitmap {
        id,
        matrix: matrix([scale, 0.0, 0.0, scale, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: false,
    };
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 100.0, 100.0), fill);
    swf.put(Place::new(1, shape)).show_frame();
}

fn picture_movie(side: u16) -> Swf {
    let mut swf = movie(8).0;
    let id = swf.external_image("beside", side, side);
    show(&mut swf, id, side);
    swf
}

/// The top left and the bottom right.
fn corners(side: u16, file: Vec<u8>) -> [[u8; 4]; 2] {
    let player = beside(&picture_movie(side), file);
    [pixel(&player, 2, 2), pixel(&player, 97, 97)]
}

/// Red and blue in 5-6-5, the first for the top two rows and the second for the others.
const BLOCK: [u8; 8] = [0x00, 0xf8, 0x1f, 0x00, 0, 0, 0x55, 0x55];

fn pictures() -> Vec<(u16, Vec<u8>)> {
    let top_first = [RED_BGRA, RED_BGRA, BLUE_BGRA, BLUE_BGRA].concat();
    let bottom_first_in_runs = [&[0x81][..], &BLUE_BGRA, &[0x81], &RED_BGRA].concat();
    vec![
        (2, dds(2, 2, None, &top_first)),
        (4, dds(4, 4, Some(b"DXT1"), &BLOCK)),
        (4, dds(4, 4, Some(b"DXT3"), &[[0xff; 8], BLOCK].concat())),
        (4, dds(4, 4, Some(b"DXT5"), &[[0xff, 0, 0, 0, 0, 0, 0, 0], BLOCK].concat())),
        (2, tga(2, 2, 2, 0x20, &top_first)),
        (2, tga(2, 2, 10, 0, &bottom_first_in_runs)),
    ]
}

#[test]
fn pictures_come_from_dds_and_tga_files() {
    for (index, (side, file)) in pictures().into_iter().enumerate() {
        assert_eq!(corners(side, file), [RED, BLUE], "picture {index}");
    }
    assert_eq!(Movie::from_bytes(picture_movie(2).finish_gfx()).unwrap().dependencies(), ["beside"]);
}

#[test]
fn a_picture_is_brought_to_its_declared_size_and_its_alpha_counts() {
    assert_eq!(corners(10, dds(4, 4, Some(b"DXT1"), &BLOCK)), [RED, BLUE]);
    assert_eq!(corners(1, dds(1, 1, None, &[0, 0, 255, 128]))[0], [255, 127, 127, 255]);
}

#[test]
fn a_part_of_an_atlas_is_a_bitmap() {
    let mut swf = movie(8).0;
    swf.atlas("beside", 4, 4);
    let lower_right = swf.atlas_part([2, 2, 4, 4]);
    show(&mut swf, lower_right, 2);
    assert_eq!(pixel(&beside(&swf, dds(4, 4, Some(b"DXT1"), &BLOCK)), 2, 2), BLUE);
}

#[test]
fn a_cut_off_or_damaged_picture_leaves_the_rest_of_the_movie() {
    let mut random = fastrand::Rng::with_seed(16);
    for (side, whole) in pictures() {
        let mut swf = picture_movie(side);
        swf.script("var played = true;").show_frame();
        for round in 0..20 {
            let mut file = whole.clone();
            if round % 2 == 0 {
                file.truncate(random.usize(..whole.len()));
            } else {
                file[random.usize(..whole.len())] = random.u8(..);
            }
            let mut player = beside(&swf, file);
            player.tick().unwrap();
            assert_eq!((pixel(&player, 2, 2)[3], player.get("played")), (255, Ok(true.into())));
        }
    }
}

#[test]
fn a_compact_font_closes_its_contours_and_shares_their_edges() {
    let mut swf = movie(8).0;
    let font = swf.compact_font("Compact");
    let field = EditText::new()
        .with_bounds(rect(0.0, 0.0, 90.0, 90.0))
        .with_font_id(font, twips(40.0))
        .with_use_outlines(true)
        .with_color(Some(rgb(0xff0000)))
        .with_initial_text(Some(SwfStr::from_utf8_str("ab")));
    let field = swf.text_field(field);
    swf.put(Place::new(1, field)).show_frame();
    let player = beside(&swf, Vec::new());
    // After the gutter, `a` is 20 by 30, and `b` is the same from 10 lower.
    let probes = [(3, 3), (20, 30), (20, 34), (24, 10), (24, 14), (40, 40), (44, 40)];
    assert_eq!(probes.map(|(x, y)| pixel(&player, x, y)), [RED, RED, WHITE, WHITE, RED, RED, WHITE]);
}

#[test]
fn a_glyph_is_traced_from_its_texture() {
    let mut swf = movie(8).0;
    let font = swf.textured_font("beside");
    let text = swf.text(font, 80.0, rgb(0xff0000), &[(0, 80.0)]);
    swf.put(Place::new(1, text).at(0.0, 80.0)).show_frame();
    let is_inked = |at: usize| (2..6).contains(&(at % 8)) && at / 8 >= 4;
    let texels: Vec<u8> = (0..64).flat_map(|at| [if is_inked(at) { 255 } else { 0 }; 4]).collect();
    let player = beside(&swf, tga(8, 8, 2, 0x20, &texels));
    let probes = [(21, 60), (18, 60), (58, 60), (61, 60), (40, 41), (40, 38), (40, 78), (40, 81)];
    assert_eq!(probes.map(|(x, y)| pixel(&player, x, y)), [[RED, WHITE]; 4].concat()[..]);
}

#[test]
fn a_sound_comes_from_a_wav_file() {
    let mut swf = movie(8).0;
    let sound = swf.external_sound("beside", 100);
    swf.start_sound(sound, 1).show_frame();
    let mut samples = [0.0; 400];
    beside(&swf, wav(&[8192; 100])).mix_sound(&mut samples, 44_100);
    assert_eq!([samples[100], samples[300]], [0.25, 0.0]);
}
