use acetate_author::Swf;

use crate::{Desk, Png};

/// With `base.png`, 4×2 in (200, 100, 50), and `wide.png`, 8×2 in white.
fn desk() -> Desk {
    let desk = Desk::new(&Swf::new(8, 1.0, 1.0));
    desk.succeed("compose -o base.png --size 4x2 none:#c86432");
    desk.succeed("compose -o wide.png --size 8x2 --depth 16 None:white");
    desk
}

#[test]
fn layers_apply_from_the_bottom_and_are_clamped_only_at_the_end() {
    let desk = desk();
    // Red goes to 400, down by 255·0.4 to 298, and is halved.
    desk.succeed("compose -o out.png none:base.png add:base.png subtract@40%:red multiply@0.5:black");
    assert_eq!(Png::read(&desk.path("out.png")), Png { size: (4, 2), pixels: vec![[149, 100, 50, 255]; 8] });
}

#[test]
fn unequal_sizes_are_named_unless_a_size_is_given() {
    let desk = desk();
    let message = desk.fail("compose -o out.png none:base.png multiply:wide.png", 1);
    assert!(message.contains("base.png is 4x2 but wide.png is 8x2") && !desk.path("out.png").exists(), "{message}");
    desk.succeed("compose -o out.png --size 3x3 none:base.png multiply:wide.png");
    assert_eq!(Png::read(&desk.path("out.png")).pixels, [[200, 100, 50, 255]; 9]);
}

#[test]
fn mistakes_name_their_cause() {
    let desk = desk();
    assert!(desk.fail("compose -o out.png screen:base.png", 2).contains("unknown mode \"screen\""));
    assert!(desk.fail("compose -o out.png over@2:base.png", 2).contains("opacity"));
    assert!(desk.fail("compose -o out.png over:gone.png", 1).contains("gone.png"));
    assert!(desk.fail("compose -o out.png over:red", 1).contains("--size"));
}

#[test]
fn other_formats_are_read_and_cut_off_files_refused() {
    let desk = desk();
    let picture = image::RgbaImage::from_fn(16, 16, |x, y| image::Rgba([x as u8 * 9, y as u8 * 9, 7, 200]));
    for name in ["a.TGA", "a.tiff", "a.webp", "a.bmp"] {
        picture.save(desk.path(name)).unwrap();
        desk.succeed(&format!("compose -o out.png none:{name}"));
        assert_eq!(Png::read(&desk.path("out.png")).pixels.as_flattened(), picture.as_raw(), "{name}");
        let whole = std::fs::read(desk.path(name)).unwrap();
        std::fs::write(desk.path(name), &whole[..whole.len() / 2]).unwrap();
        assert!(desk.fail(&format!("compose -o out.png none:{name}"), 1).contains(name));
    }
    let mut jpeg = Vec::new();
    jpeg_encoder::Encoder::new(&mut jpeg, 100).encode(picture.as_raw(), 16, 16, jpeg_encoder::ColorType::Rgba).unwrap();
    std::fs::write(desk.path("cut.jpg"), &jpeg[..jpeg.len() - 20]).unwrap();
    assert!(desk.fail("compose -o out.png none:cut.jpg", 1).contains("cut off"));
    assert!(desk.fail("render cut.jpg -o out.png", 0).contains("cut off"));
}

#[test]
fn alpha_can_be_straight() {
    let desk = desk();
    let pixel = |layers: &str| {
        desk.succeed(&format!("compose -o out.png --size 1x1 {layers}"));
        Png::read(&desk.path("out.png")).pixels[0]
    };
    assert_eq!(pixel("over@50%:#fff"), [128; 4]);
    assert_eq!(pixel("over@50%:#fff --straight-alpha"), [255, 255, 255, 128]);
    assert_eq!(pixel("over:red none:#c8643280 --straight-alpha"), [200, 100, 50, 128]);
}
