use std::num::NonZeroUsize;

use acetate_bitmap::{BitmapData, DrawOptions, Painter, PixelPoint, Transfer, pixel_rect};
use acetate_render::{Background, Renderer, Target, View};
use acetate_scene::{
    Blur, Color, Draw, FillRule, Filter, Image, Limits, Matrix, Node, Paint, Path, Rect, Scene, Shape, Stroke,
};

use super::{address, bitmap, colors};

#[test]
fn a_stamp_costs_the_same_on_a_bitmap_of_any_size() {
    let stamp = BitmapData::filled(8, 8, false, 0xff_0000);
    let options = DrawOptions { matrix: Matrix::translate(20.0, 30.0), ..DrawOptions::default() };
    let costs = [100, 2000].map(|side| {
        let target = BitmapData::filled(side, side, true, 0);
        let before = address(&target);
        Painter::default().draw_bitmap(&target, stamp.bitmap(), false, &options, &Limits::default()).unwrap();
        assert_eq!(address(&target), before);
        let cost = target.take_cost();
        assert_eq!(target.color_bounds(!0, 0xffff_0000, true), pixel_rect(20, 30, 8, 8));
        cost
    });
    assert_eq!(costs[0], costs[1]);
}

#[test]
fn a_bitmap_can_be_drawn_on_itself_within_a_clip() {
    let row = bitmap(4, &[0xff00_0001, 0xff00_0002, 0xff00_0003, 0xff00_0004]);
    let options =
        DrawOptions { matrix: Matrix::translate(1.0, 0.0), clip: Some(pixel_rect(0, 0, 3, 1)), ..Default::default() };
    let before = address(&row);
    Painter::default().draw_bitmap(&row, row.bitmap(), false, &options, &Limits::default()).unwrap();
    assert_eq!(colors(&row), [0xff00_0001, 0xff00_0001, 0xff00_0002, 0xff00_0004]);
    assert_eq!(address(&row), before);
}

#[test]
fn drawing_in_a_window_gives_the_picture_of_drawing_on_the_whole() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut painter = Painter::default();
    let mut renderer = Renderer::new(NonZeroUsize::MIN);
    for _ in 0..200 {
        let mut place = || {
            let shift = Matrix::translate(random.f64() * 50.0, random.f64() * 50.0);
            shift * Matrix::rotate(random.f64() * 90.0) * Matrix::scale(random.f64() * 2.0, random.f64() * 2.0)
        };
        let [outer, inner] = [place(), place()];
        let square = Path::rect(Rect::new(0.0, 0.0, 9.0, 9.0));
        let shape = Shape::new(vec![
            Draw::fill(square.clone(), FillRule::EvenOdd, Paint::Solid(Color::WHITE)),
            Draw::stroke(square, Stroke::new(random.f32() * 9.0), Paint::Solid(Color::BLACK)),
        ]);
        let filters = Vec::from_iter(random.bool().then_some(Filter::Blur(Blur { x: 7.0, y: 3.0, passes: 2 })));
        let mut scene = Scene::default();
        let root = scene.add(Node { matrix: outer, ..Node::default() });
        let child = scene.add(Node { matrix: inner, filters, ..Node::with_shape(shape) });
        scene.append(root, child).unwrap();

        let mut expected = Image::filled(128, 128, [0, 0, 255, 255]);
        let view = View { background: Background::Keep, ..View::new(root) };
        renderer.render(&scene, &view, &mut Target::from(&mut expected)).unwrap();
        let target = BitmapData::filled(128, 128, true, 0xff00_00ff);
        painter.draw_node(&target, &mut scene, root, &DrawOptions { matrix: outer, ..Default::default() }).unwrap();
        assert!(*target.bitmap().image() == expected, "{outer:?} {inner:?}");
    }
}

#[test]
fn a_filter_spreads_beyond_its_rectangle() {
    let dot = bitmap(1, &[0xffff_ffff]);
    let target = bitmap(5, &[0; 5]);
    let blur = Filter::Blur(Blur { x: 3.0, y: 1.0, passes: 1 });
    let transfer = Transfer { source: &dot, rect: dot.rect(), point: PixelPoint::new(2, 0) };
    Painter::default().apply_filter(&target, transfer, &blur, &Limits::default()).unwrap();
    assert_eq!(colors(&target).iter().map(|color| color >> 24).collect::<Vec<_>>(), [0, 85, 85, 85, 0]);
}
