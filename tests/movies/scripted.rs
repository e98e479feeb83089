//! What scripts do to the picture.

use acetate_author::{Outline, Place, Swf, solid};

use super::{BLUE, Frame, RED, WHITE, play};

/// Squares of side 10: `red` at x = 0, and over it `blue` at x = 5.
fn two_squares() -> Swf {
    let mut swf = Swf::new(8, 40.0, 10.0);
    for (depth, name, color, x) in [(1, "red", 0xff0000, 0.0), (2, "blue", 0x0000ff, 5.0)] {
        let square = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(color));
        let clip = swf.sprite(|clip| {
            clip.put(Place::new(1, square)).show_frame();
        });
        swf.put(Place::new(depth, clip).name(name).at(x, 0.0));
    }
    swf
}

fn after(script: &str) -> Frame {
    let mut swf = two_squares();
    swf.script(script).show_frame();
    Frame::of(&play(swf.finish()))
}

#[test]
fn swapping_depths_changes_which_clip_is_on_top() {
    assert_eq!(after("").at(7, 5), BLUE);
    assert_eq!(after("red.swapDepths(blue);").at(7, 5), RED);
}

#[test]
fn the_timeline_no_longer_moves_a_clip_that_was_swapped() {
    let mut swf = two_squares();
    swf.script("red.swapDepths(100);").show_frame();
    swf.put(Place::modify(1).at(30.0, 0.0)).show_frame();
    let mut player = play(swf.finish());
    player.tick().unwrap();
    let frame = Frame::of(&player);
    assert_eq!([frame.at(2, 5), frame.at(35, 5)], [RED, WHITE]);
}

#[test]
fn a_duplicate_is_drawn_above_the_timeline() {
    let frame = after("red.duplicateMovieClip('copy', 0, {_x: 12});");
    assert_eq!([4, 11, 12, 21, 22].map(|x| frame.at(x, 5)), [RED, BLUE, RED, RED, WHITE]);
}

#[test]
fn an_attached_bitmap_shows_later_changes() {
    let frame = after(
        "var bitmap = new flash.display.BitmapData(4, 4, true, 0x80000000);
         var holder = createEmptyMovieClip('holder', 1);
         holder._x = 20;
         holder.attachBitmap(bitmap, 1);
         bitmap.setPixel32(1, 1, 0xff0000ff);",
    );
    // Black of alpha 128 leaves 255 - 128 of the white stage.
    assert_eq!([20, 21, 24].map(|x| frame.at(x, 1)), [[127; 3], BLUE, WHITE]);
}

#[test]
fn a_clip_layer_that_holds_only_an_empty_clip_hides_all() {
    for (holds_clip, color) in [(false, RED), (true, WHITE)] {
        let mut swf = Swf::new(8, 10.0, 10.0);
        let square = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0xff0000));
        let empty = swf.sprite(|clip| _ = clip.show_frame());
        let holder = swf.sprite(|clip| _ = clip.put(Place::new(1, empty)).show_frame());
        swf.put(Place::new(1, if holds_clip { holder } else { empty }).clip_depth(2));
        swf.put(Place::new(2, square)).show_frame();
        assert_eq!(Frame::of(&play(swf.finish())).at(5, 5), color);
    }
}

#[test]
fn a_clip_layer_inside_a_mask_is_part_of_that_mask() {
    let mut swf = Swf::new(8, 40.0, 10.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0));
    let strip = swf.shape(&Outline::rect(0.0, 0.0, 40.0, 10.0), solid(0xff0000));
    let mask = swf.sprite(|mask| {
        mask.put(Place::new(1, square).clip_depth(2)).put(Place::new(2, square).at(20.0, 0.0)).show_frame();
    });
    swf.put(Place::new(1, mask).clip_depth(2)).put(Place::new(2, strip)).show_frame();
    let frame = Frame::of(&play(swf.finish()));
    assert_eq!([frame.at(5, 5), frame.at(15, 5), frame.at(25, 5)], [RED, WHITE, RED]);
}

#[test]
fn the_pen_closes_a_fill_that_is_left_open() {
    // The missing side runs down x = 20.
    let open = "lineStyle(2, 0x0000ff); beginFill(0xff0000); moveTo(20, 0); lineTo(38, 5); lineTo(20, 10);";
    for ending in ["", "moveTo(0, 0);", "endFill();"] {
        assert_eq!(after(&format!("{open} {ending}")).at(19, 5), BLUE, "{ending}");
    }
}

#[test]
fn a_bitmap_fill_with_an_empty_matrix_is_not_transformed() {
    let frame = after(
        "var image = new flash.display.BitmapData(2, 1, false, 0xff0000); image.setPixel(1, 0, 0x0000ff);
        beginBitmapFill(image, {}); moveTo(20, 0); lineTo(40, 0); lineTo(40, 10); lineTo(20, 10);",
    );
    assert_eq!([frame.at(30, 5), frame.at(31, 5)], [RED, BLUE]);
}

#[test]
fn a_gradient_with_a_ratio_out_of_range_draws_nothing() {
    for (ratio, color) in [(255, RED), (256, WHITE)] {
        let frame = after(&format!(
            "var box = {{matrixType: 'box', x: 20, y: 0, w: 20, h: 10, r: 0}};
            beginGradientFill('linear', [0xff0000, 0xff0000], [100, 100], [0, {ratio}], box);
            moveTo(20, 0); lineTo(40, 0); lineTo(40, 10); lineTo(20, 10);"
        ));
        assert_eq!(frame.at(30, 5), color);
    }
}
