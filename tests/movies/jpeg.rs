//! JPEG bitmaps in each of the tags that carry them.
//!
//! The picture is written out by hand. It is one block of 8 by 8 in which each component has only a
//! DC coefficient. With a quantiser of 8, that is the component's value less 128.

use acetate_author::swf::{FillStyle, TagCode};
use acetate_author::{Outline, Place, Swf, matrix};

use super::{Frame, play};

const START: [u8; 2] = [0xff, 0xd8];
const END: [u8; 2] = [0xff, 0xd9];

/// Y = 128, Cb = 128 - 40 and Cr = 128 + 50, so by JFIF's equations:
/// R = 128 + 1.402 × 50 = 198.1, G = 128 + 0.344 × 40 - 0.714 × 50 = 106.1, B = 128 - 1.772 × 40 = 57.1.
const COLOR: [u8; 3] = [198, 106, 57];

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

fn tables() -> Vec<u8> {
    let quantiser = [&[0][..], &[8; 64]].concat();
    // Codes of two bits. For DC, 00 is "no difference" and 01 is "one of six bits". For AC, 00 ends the block.
    let dc_codes = [&[0x00, 0, 2][..], &[0; 14], &[0, 6]].concat();
    let ac_codes = [&[0x10, 0, 1][..], &[0; 14], &[0]].concat();
    [segment(0xdb, &quantiser), segment(0xc4, &dc_codes), segment(0xc4, &ac_codes)].concat()
}

fn image() -> Vec<u8> {
    let frame = segment(0xc0, &[8, 0, 8, 0, 8, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0]);
    let scan = segment(0xda, &[3, 1, 0, 2, 0, 3, 0, 0, 63, 0]);
    // Y is 00 00. Cb is 01 010111 00, for -40 is written as 63 - 40. Cr is 01 110010 00.
    let coefficients = vec![0b0000_0101, 0b0111_0001, 0b1100_1000];
    [frame, scan, coefficients].concat()
}

fn stream(parts: &[Vec<u8>]) -> Vec<u8> {
    [&START[..], &parts.concat(), &END].concat()
}

/// Asserts the colour of the bitmap that `define` gives an id. Decoders may round by a level.
fn assert_shows(expected: [u8; 3], define: impl FnOnce(&mut Swf, &[u8])) {
    let mut swf = Swf::new(8, 8.0, 8.0);
    let id = swf.next_id();
    define(&mut swf, &id.to_le_bytes());
    let twips_to_pixels = matrix([20.0, 0.0, 0.0, 20.0, 0.0, 0.0]);
    let fill = FillStyle::Bitmap { id, matrix: twips_to_pixels, is_smoothed: false, is_repeating: false };
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 8.0, 8.0), fill);
    swf.put(Place::new(1, shape)).show_frame();
    let frame = Frame::of(&play(swf.finish()));
    for shown in [frame.at(0, 0), frame.at(7, 7)] {
        assert!(shown.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{shown:?}, expected {expected:?}");
    }
}

fn assert_whole_jpeg_shows(jpeg: &[u8]) {
    assert_shows(COLOR, |swf, id| {
        swf.raw_tag(TagCode::DefineBitsJpeg2, &[id, jpeg].concat());
    });
}

#[test]
fn a_plain_jpeg_has_the_colour_of_its_coefficients() {
    assert_whole_jpeg_shows(&stream(&[tables(), image()]));
}

#[test]
fn the_stray_markers_of_old_files_are_passed_over() {
    assert_whole_jpeg_shows(&[&END[..], &START, &stream(&[tables(), image()])].concat());
    assert_whole_jpeg_shows(&[stream(&[tables()]), stream(&[image()])].concat());
}

#[test]
fn tables_may_come_in_a_tag_of_their_own() {
    assert_shows(COLOR, |swf, id| {
        swf.raw_tag(TagCode::JpegTables, &stream(&[tables()]));
        swf.raw_tag(TagCode::DefineBits, &[id, &stream(&[image()])].concat());
    });
}

#[test]
fn with_an_alpha_plane_the_colours_are_already_premultiplied() {
    let jpeg = stream(&[tables(), image()]);
    let mut alpha = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut alpha, &[204; 64]).unwrap();
    let alpha = alpha.finish().unwrap();
    // A fifth of the stage's 100 shows through, and the colours are not multiplied again.
    assert_shows(COLOR.map(|channel| channel + 20), |swf, id| {
        swf.background(0x646464);
        swf.raw_tag(TagCode::DefineBitsJpeg3, &[id, &(jpeg.len() as u32).to_le_bytes(), &jpeg, &alpha].concat());
    });
}
