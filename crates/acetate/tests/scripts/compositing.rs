//! A UI and the game's own picture.

use acetate::{Canvas, Color, Compositing, Drawable, Matrix, Player, Rect, Renderer};
use acetate_author::swf::{BlendMode, FillStyle, Tag};
use acetate_author::{Outline, Place, matrix, rect, solid, translucent};

use crate::{RED, WHITE, movie, pixel, scripted, start};

const GAME: [u8; 4] = [100, 40, 200, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Pixel (5, 5) of a canvas that held the game's colour.
fn drawn(content: &impl Drawable, compositing: Compositing) -> [u8; 4] {
    let mut pixels = vec![GAME; 100 * 100];
    let mut renderer = Renderer::new(1);
    renderer.set_compositing(compositing);
    renderer.render(content, &mut Canvas::new(pixels.as_flattened_mut(), 100, 100).unwrap()).unwrap();
    pixels[505]
}

fn patch(fill: FillStyle, mode: BlendMode) -> Player {
    let mut swf = movie(8).0;
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), fill);
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, shape)).show_frame());
    swf.put(Place::new(1, clip).blend(mode)).show_frame();
    let mut player = start(&swf);
    player.set_background(Some(Color::TRANSPARENT));
    player
}

#[test]
fn over_the_canvas_every_mode_acts_on_the_game() {
    let over = |color, mode| drawn(&patch(solid(color), mode), Compositing::OverCanvas);
    assert_eq!(over(0x404040, BlendMode::Add), [164, 104, 255, 255]);
    assert_eq!(over(0xff0033, BlendMode::Multiply), [100, 0, 40, 255]);
    assert_eq!(over(0xff0000, BlendMode::Overlay), [200, 0, 145, 255]);
    assert_eq!(drawn(&start(&scripted(8, "")), Compositing::OverCanvas), GAME, "there is no background");
}

#[test]
fn in_an_overlay_light_has_no_alpha_and_shade_no_colour() {
    let overlay = |color, mode| drawn(&patch(solid(color), mode), Compositing::Overlay);
    assert_eq!(overlay(0x402000, BlendMode::Add), [64, 32, 0, 0]);
    assert_eq!(overlay(0x404040, BlendMode::Multiply), [0, 0, 0, 191]);
    assert_eq!(overlay(0x402000, BlendMode::Normal), [64, 32, 0, 255]);
}

#[test]
fn straight_alpha_keeps_the_colour() {
    let player = patch(translucent(0xff0000, 0.4), BlendMode::Normal);
    assert_eq!(drawn(&player, Compositing::Premultiplied), [102, 0, 0, 102]);
    assert_eq!(drawn(&player, Compositing::Straight), [255, 0, 0, 102]);
}

#[test]
fn a_slot_tells_how_a_clip_appears() {
    let source = "var panel = createEmptyMovieClip('panel', 1); panel._x = 20; panel._alpha = 50;
        panel.attachMovie('Box', 'model', 1, {_y: 5, _xscale: 300}); panel.setMask(attachMovie('Box', 'window', 2, {_x: 25}));";
    let mut player = start(&scripted(8, source));
    player.set_viewport(200, 200, 1.0);
    let slot = player.find("panel.model").unwrap().slot();
    assert_eq!(slot.matrix, Matrix { a: 6.0, b: 0.0, c: 0.0, d: 2.0, tx: 40.0, ty: 10.0 });
    assert_eq!((slot.bounds, slot.clip), (Rect::new(0.0, 0.0, 10.0, 10.0), Some(Rect::new(50.0, 0.0, 70.0, 20.0))));
    assert_eq!((slot.color.multiply[3], slot.visible), (128, true));
}

#[test]
fn the_parts_beneath_and_above_a_slot_are_drawn_apart() {
    let source = "attachMovie('Box', 'floor', 1); var panel = createEmptyMovieClip('panel', 2);
        function paint(clip, rgb) { var color = new Color(clip); color.setRGB(rgb); }
        paint(panel.attachMovie('Box', 'model', 1), 0x00ff00);
        paint(panel.attachMovie('Box', 'glass', 2), 0x0000ff); panel.glass._alpha = 50;";
    let mut player = start(&scripted(8, source));
    let model = Some(player.find("panel.model").unwrap().handle());
    assert_eq!(drawn(&player.part(None, model).unwrap(), Compositing::Premultiplied), RED);
    assert_eq!(drawn(&player.part(model, None).unwrap(), Compositing::Straight)[..3], BLUE[..3]);
    assert!(drawn(&player.part(model, None).unwrap(), Compositing::Straight)[3].abs_diff(128) <= 1);
}

#[test]
fn a_grid_cuts_bitmaps_only_when_asked() {
    let mut swf = movie(8).0;
    let id = swf.bitmap(3, 1, &[RED, BLUE, WHITE]);
    let fill = FillStyle::Bitmap {
        id,
        matrix: matrix([200.0, 0.0, 0.0, 600.0, 0.0, 0.0]),
        is_smoothed: false,
        is_repeating: false,
    };
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 30.0, 30.0), fill);
    let id = swf.sprite(|panel| _ = panel.put(Place::new(1, shape)).show_frame());
    swf.tag(&Tag::DefineScalingGrid { id, splitter_rect: rect(10.0, 10.0, 10.0, 10.0) });
    swf.put(Place::new(1, id).scale(3.0, 1.0)).show_frame();
    let mut player = start(&swf);
    assert_eq!([5, 20, 70].map(|x| pixel(&player, x, 15)), [RED, RED, WHITE]);
    player.set_bitmap_slicing(true);
    assert_eq!([5, 20, 70, 85].map(|x| pixel(&player, x, 15)), [RED, BLUE, BLUE, WHITE]);
}

#[test]
fn the_costliest_clip_comes_first() {
    let source = "attachMovie('Box', 'small', 1);
        attachMovie('Box', 'large', 2, {_xscale: 900, _yscale: 900}).filters = [new flash.filters.BlurFilter(8, 8, 2)];";
    let mut renderer = Renderer::new(1);
    renderer.count_costs(true);
    renderer.render(&start(&scripted(8, source)), &mut Canvas::new(&mut [0; 40_000], 100, 100).unwrap()).unwrap();
    let costs = renderer.costs();
    assert!(costs[0].path.ends_with("large") && costs[0].share > 0.8, "{costs:?}");
}
