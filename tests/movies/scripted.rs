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
