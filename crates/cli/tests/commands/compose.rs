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
