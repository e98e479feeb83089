//! The displacement map filter, on one row of four greys.

use crate::*;

/// The map's red is 192 everywhere, so each pixel is taken from `scale/4` pixels to the right.
fn displaced(scale: f32, corner: i32, beyond: Beyond) -> Vec<u8> {
    let source = Image::from_pixels(4, 1, [0, 40, 80, 200].map(|grey| [grey, grey, grey, 255]).to_vec()).unwrap();
    let filter = Filter::DisplacementMap(DisplacementMap {
        map: Bitmap::new(Image::filled(4, 1, [192, 0, 0, 255])),
        corner: [corner, 0],
        channels: [Some(Channel::Red), None],
        scale: [scale, 100.0],
        beyond,
    });
    let result = renderer(1).filter_image(&source, &[filter], &Limits::default()).unwrap();
    result.pixels().iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn each_mode_finds_its_own_pixel_past_the_edge() {
    assert_eq!(displaced(8.0, 0, Beyond::Wrap), [80, 200, 0, 40]);
    assert_eq!(displaced(8.0, 0, Beyond::Clamp), [80, 200, 200, 200]);
    assert_eq!(displaced(8.0, 0, Beyond::Ignore), [80, 200, 80, 200]);
    assert_eq!(displaced(-4.0, 0, Beyond::Color(RED)), [255, 0, 40, 80]);
}

#[test]
fn a_shift_between_pixels_is_interpolated() {
    assert_eq!(displaced(1.0, 0, Beyond::Clamp), [10, 50, 110, 200]);
}

#[test]
fn pixels_outside_the_map_stay() {
    assert_eq!(displaced(4.0, 2, Beyond::Wrap), [0, 40, 200, 0]);
}
