use acetate_bitmap::{
    AlphaSource, BitmapData, Channel, Comparison, NoiseChannels, Operator, Perlin, PixelPoint, PixelRect, Threshold,
    Transfer, pixel_rect,
};

use super::{address, bitmap, colors};

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;

fn whole(source: &BitmapData) -> Transfer<'_> {
    Transfer { source, rect: source.rect(), point: PixelPoint::default() }
}

#[test]
fn colours_are_stored_premultiplied() {
    let clear = bitmap(2, &[0x0012_3456, 0x80ff_0000]);
    clear.set_rgb(1, 0, 0x00_ff00);
    assert_eq!(colors(&clear), [0, 0x8000_ff00]);
    assert_eq!(BitmapData::filled(1, 1, false, 0x0012_3456).argb(0, 0), 0xff12_3456);
    assert_eq!(clear.argb(-1, 0), 0);
}

#[test]
fn pixels_go_in_until_they_run_out() {
    let target = bitmap(2, &[0; 4]);
    assert!(!target.set_pixels(pixel_rect(-5, 0, 99, 99), [RED, GREEN, RED]));
    assert_eq!(colors(&target), [RED, GREEN, RED, 0]);
    let [reds, .., alphas] = target.histogram(target.rect());
    assert_eq!([reds[0], reds[255], alphas[255]], [2, 2, 3]);
}

#[test]
fn a_small_change_is_cheap_and_made_in_place() {
    let large = BitmapData::filled(1000, 1000, true, RED);
    let before = address(&large);
    large.fill_rect(pixel_rect(10, 10, 4, 4), BLUE);
    let stamp = Transfer { source: &large, rect: pixel_rect(10, 10, 4, 4), point: PixelPoint::new(12, 20) };
    large.copy_pixels(stamp, None, true);
    assert_eq!(large.argb(15, 23), BLUE);
    assert_eq!(large.take_dirty(), PixelRect::new(10, 10, 16, 24));
    assert!(large.take_cost() < 10);
    assert_eq!(address(&large), before);
}

#[test]
fn a_duplicate_goes_its_own_way() {
    let original = bitmap(1, &[RED]);
    let copy = original.duplicate();
    assert!(matches!(copy.compare(&original), Comparison::Equal));
    copy.set_argb(0, 0, 0xffff_0010);
    let Comparison::Different(difference) = copy.compare(&original) else { panic!("they differ") };
    assert_eq!(colors(&difference), [0xff00_0010]);
}

#[test]
fn scrolling_keeps_what_it_uncovers() {
    let column = bitmap(1, &[RED, GREEN, BLUE]);
    column.scroll(PixelPoint::new(0, 1));
    assert_eq!(colors(&column), [RED, RED, GREEN]);
    column.scroll(PixelPoint::new(0, -2));
    assert_eq!(colors(&column), [GREEN, RED, GREEN]);
}

#[test]
fn a_flood_turns_corners_and_crosses_no_diagonal() {
    let maze = bitmap(4, &[0, RED, 0, RED, 0, 0, 0, RED, RED, RED, RED, 0]);
    assert!(maze.flood_fill(0, 0, BLUE));
    assert_eq!(colors(&maze), [BLUE, RED, BLUE, RED, BLUE, BLUE, BLUE, RED, RED, RED, RED, 0]);
    assert_eq!(maze.color_bounds(!0, BLUE, true), pixel_rect(0, 0, 3, 2));
}

#[test]
fn channels_are_faded_copied_merged_mapped_and_tested() {
    let source = bitmap(1, &[0xff80_4020]);
    let after = |operation: &dyn Fn(&BitmapData)| {
        let target = bitmap(1, &[BLUE]);
        operation(&target);
        target.argb(0, 0)
    };
    let half = bitmap(1, &[0x8000_0000]);
    let alpha = AlphaSource { bitmap: &half, point: PixelPoint::default() };
    assert_eq!(after(&|it| it.copy_pixels(whole(&source), Some(alpha), true)), 0xff40_2090);
    assert_eq!(after(&|it| it.copy_channel(whole(&source), Some(Channel::Red), Channel::Green)), 0xff00_80ff);
    assert_eq!(after(&|it| it.merge(whole(&source), [256, 128, 0, 0])), 0xff80_20ff);
    assert_eq!(after(&|it| it.palette_map(whole(&source), &[Some([1; 256]), None, None, None])), 0xff00_4021);
    let test = Threshold { operator: Operator::Greater, level: 0x1f, mask: 0xff, argb: GREEN, copies_source: false };
    assert_eq!(after(&|it| assert_eq!(it.threshold(whole(&source), test), 1)), GREEN);
}

#[test]
fn hits_need_solid_pixels_on_both_sides() {
    let left = bitmap(2, &[0, RED]);
    let origin = PixelPoint::default();
    assert!(!left.hits_rect(origin, 1, pixel_rect(0, 0, 1, 1)));
    assert!(left.hits_rect(origin, 0, pixel_rect(0, 0, 1, 1)));
    assert!(left.hits_bitmap(origin, 1, &left, origin, 1));
    assert!(!left.hits_bitmap(origin, 1, &left, PixelPoint::new(1, 0), 1));
}

#[test]
fn a_dissolve_reaches_every_pixel_once() {
    let target = bitmap(5, &[0; 15]);
    let seed = target.pixel_dissolve(whole(&target), 0, Some(7), RED);
    assert_eq!(colors(&target).iter().filter(|&&color| color == RED).count(), 8);
    target.pixel_dissolve(whole(&target), seed, Some(7), RED);
    assert_eq!(colors(&target), [RED; 15]);
}

#[test]
fn noise_follows_park_and_miller() {
    let target = bitmap(1, &[0]);
    let channels = NoiseChannels { bits: 3, is_grey: false };
    target.noise(1, 0, 255, channels);
    assert_eq!(target.argb(0, 0), 0xff00_0000 | (16_807 % 256) << 16 | (282_475_249 % 256) << 8);
    // On a line of the lattice the noise is zero, which is mid grey for a fractal.
    let offsets = vec![[0.0; 2]; 3];
    target.perlin_noise(&Perlin { base: [8.0; 2], offsets, seed: 1, stitches: true, is_fractal: true, channels });
    assert_eq!(target.argb(0, 0), 0xff7f_7f00);
}

#[test]
fn no_rectangle_or_point_is_too_wild() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut number = || [i32::MIN, -3, 0, 1, 2, 5, i32::MAX][random.usize(..7)];
    let other = bitmap(3, &[RED; 6]);
    for round in 0..4000 {
        let target = bitmap(2, &[RED; 8]);
        if round % 7 == 0 {
            target.dispose();
        }
        let source = if round % 2 == 0 { &target } else { &other };
        let rect = pixel_rect(number(), number(), number(), number());
        let point = PixelPoint::new(number(), number());
        let alpha =
            (round % 3 == 0).then(|| AlphaSource { bitmap: source, point: PixelPoint::new(number(), number()) });
        target.copy_pixels(Transfer { source, rect, point }, alpha, false);
        target.pixel_dissolve(Transfer { source, rect, point }, number(), Some(number()), RED);
        target.scroll(point);
        target.hits_bitmap(point, 1, source, PixelPoint::new(number(), number()), 1);
        assert!(round % 7 == 0 || colors(&target) == [RED; 8]);
    }
}
