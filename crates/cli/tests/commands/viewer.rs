//! `acetate view`.

use crate::display::{Session, eventually};
use crate::regression::SCENE;
use crate::{Desk, Png, moving_disc};

/// Red in screen mode, and in multiply mode, over the scene's background.
const SCREENED: [u8; 3] = [255, 128, 192];
const MULTIPLIED: [u8; 3] = [64, 0, 0];

/// The top-left and the bottom-right pixel of the box around a colour.
fn corners(screen: &Png, [r, g, b]: [u8; 3]) -> Option<[(u32, u32); 2]> {
    let places = (0..).zip(&screen.pixels).filter(|(_, pixel)| **pixel == [r, g, b, 255]);
    let corners = places.map(|(index, _)| [(index % screen.size.0, index / screen.size.0); 2]);
    corners.reduce(|[from, to], [(x, y), _]| [(from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y))])
}

impl Session<'_> {
    fn expect_color(&self, what: &str, color: [u8; 3], shows: bool) {
        let area = |screen: Png| screen.pixels.iter().filter(|pixel| pixel[..3] == color).count();
        // The edge of a letter may have any colour, but not over an area.
        eventually(what, || (area(self.screen()) > 100) == shows);
    }

    /// Waits for a picture with a border of blue, enlarged by a whole number, and returns that number.
    fn expect_enlarged(&self, what: &str, expected: &Png) -> u32 {
        let mut zoom = 0;
        eventually(what, || {
            let screen = self.screen();
            let Some([(left, top), (right, _)]) = corners(&screen, [0, 0, 255]) else { return false };
            zoom = (right + 1 - left) / expected.size.0;
            let agrees = |x, y| screen.at(left + x * zoom, top + y * zoom) == expected.at(x, y);
            (0..expected.size.1).all(|y| (0..expected.size.0).all(|x| agrees(x, y)))
        });
        zoom
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn nodes_are_hidden_soloed_and_given_other_modes_and_a_click_tells_a_pixels_history() {
    let desk = Desk::with_case();
    let session = Session::start(&desk, "view scene.toml");
    session.expect_color("the picture", SCREENED, true);
    let [(left, top), (right, _)] = corners(&session.screen(), SCREENED).unwrap();
    let zoom = (right + 1 - left) / 10;

    // The inner disc's own orange is in no pixel of the picture.
    session.expect_color("no history yet", [255, 128, 0], false);
    session.xdotool(&format!("mousemove {} {} click 1", left + 25 * zoom, top + 20 * zoom));
    session.expect_color("the disc's colour in the history", [255, 128, 0], true);

    session.xdotool("mousemove 100 40 click 1");
    session.expect_color("the first group's source buffer", [255, 0, 0], true);
    session.xdotool("key shift+m");
    session.expect_color("the mode before screen", MULTIPLIED, true);
    session.xdotool("key h");
    session.expect_color("the group hidden", MULTIPLIED, false);
    session.xdotool("key r");
    session.expect_color("the edits taken back", SCREENED, true);
    session.xdotool("key Down s");
    session.expect_color("only the second group", SCREENED, false);
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_the_scrubber_reach_the_frames_that_render_writes() {
    let desk = Desk::new(&moving_disc());
    let frame = |tick: u32| desk.render(&format!("--frame {tick}"));
    let session = Session::start(&desk, "view movie.swf --frame 3");
    let zoom = session.expect_enlarged("the third frame", &frame(3));
    session.xdotool("key Right Right");
    session.expect_enlarged("two steps on", &frame(5));
    session.xdotool("mousemove 300 555 mousedown 1 mousemove 600 555 mouseup 1");
    session.expect_enlarged("a drag to the end", &frame(10));
    session.xdotool("mousemove 365 200 click 5 click 5 click 5 click 5 key 0 Home");
    assert_eq!(session.expect_enlarged("the first frame, fitted again", &frame(1)), zoom);
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn failures_are_compared_stepped_through_and_accepted() {
    let desk = Desk::with_case();
    desk.succeed("new-case scene.toml -o cases/other");
    desk.write("scene.toml", &SCENE.replace("\"screen\"", "\"multiply\""));
    let session = Session::start(&desk, "view cases");
    session.expect_color("the blamed group's source buffer", [255, 0, 0], true);
    session.xdotool("key 2");
    session.expect_color("the actual picture", MULTIPLIED, true);
    session.expect_color("that alone", SCREENED, false);
    session.xdotool("key space");
    session.expect_color("a flip to the baseline", SCREENED, true);

    // An edited picture is not accepted, so only the second case is.
    session.xdotool("key h y n y");
    session.quit();
    let report = String::from_utf8(desk.run("check cases").stdout).unwrap();
    assert!(report.contains("cases/deep") && report.contains("1 failed, 1 passed"), "{report}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn another_programs_baseline_needs_shift_and_an_accept_can_be_undone() {
    let desk = Desk::with_flashs_case();
    let case_file = || std::fs::read_to_string(desk.path("cases/deep/case.toml")).unwrap();
    let before = desk.tree();
    let session = Session::start(&desk, "view cases");
    session.xdotool("key y 2");
    session.expect_color("the actual picture alone", SCREENED, false);
    session.expect_color("the actual picture", MULTIPLIED, true);
    assert_eq!(desk.tree(), before);
    session.xdotool("key shift+y");
    eventually("the source corrected", || case_file().contains("acetate"));
    session.xdotool("key u");
    session.quit();
    assert_eq!(desk.tree(), before);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn draws_are_stepped_through() {
    let desk = Desk::with_case();
    // White in difference mode over the background, which is the last draw.
    let last = [191, 127, 63];
    let session = Session::start(&desk, "view scene.toml");
    session.expect_color("the whole picture", last, true);
    session.xdotool("key comma");
    session.expect_color("all but the last draw", last, false);
    session.xdotool("key less");
    session.expect_color("no draw", SCREENED, false);
    session.xdotool("key period");
    session.expect_color("the first draw", SCREENED, true);
    session.xdotool("key r");
    session.expect_color("the whole picture again", last, true);
    session.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_diff_opens_in_the_viewer() {
    let desk = Desk::with_case();
    desk.write("other.toml", &SCENE.replace("\"screen\"", "\"multiply\""));
    let session = Session::start(&desk, "diff scene.toml other.toml --view");
    session.expect_color("the blamed group's source buffer", [255, 0, 0], true);
    session.xdotool("key 2");
    session.expect_color("the second scene", MULTIPLIED, true);
    session.expect_color("that alone", SCREENED, false);
    session.xdotool("key space");
    session.expect_color("a flip to the first", SCREENED, true);
}
