use crate::*;

fn columns(left: f64, right: f64, depth: i32, clip_depth: Option<i32>) -> Node {
    Node { depth, clip_depth, ..square(left, 0.0, right - left, 1.0, RED) }
}

#[test]
fn a_clip_layer_cuts_its_range_sample_by_sample() {
    let sheet = Sheet::with([columns(1.5, 4.0, 1, Some(2)), columns(0.0, 2.75, 2, None), columns(5.0, 6.0, 3, None)]);
    assert_eq!(alphas(&sheet.draw(6, 1), 0), [0, 127, 191, 0, 0, 255]);
}

#[test]
fn an_inner_clip_layer_stays_cut_past_the_outer_range() {
    let sheet = Sheet::with([columns(0.0, 3.0, 1, Some(2)), columns(2.0, 5.0, 2, Some(4)), columns(0.0, 6.0, 4, None)]);
    assert_eq!(alphas(&sheet.draw(6, 1), 0), [0, 0, 255, 0, 0, 0]);
}

#[test]
fn a_hard_mask_is_its_fills_whatever_their_paint() {
    let line = Draw::stroke(polyline(&[(3.0, 0.0), (3.0, 1.0)]), Stroke::new(4.0), Paint::Solid(RED));
    let fill =
        Draw::fill(Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0)), FillRule::EvenOdd, Paint::Solid(Color::TRANSPARENT));
    let mut sheet = Sheet::new();
    let (content, mask) =
        (sheet.add(columns(0.0, 4.0, 0, None)), sheet.add(Node::with_shape(Shape::new(vec![line, fill]))));
    sheet.scene.set_mask(content, Some(mask));
    assert_eq!(alphas(&sheet.draw(4, 1), 0), [255, 0, 0, 0]);
}

#[test]
fn a_mask_is_soft_only_when_both_are_cached() {
    for (cached, want) in [((true, true), [0, 100, 0]), ((true, false), [0, 255, 0]), ((false, true), [0, 255, 0])] {
        let mut sheet = Sheet::new();
        let content = sheet.add(Node { cache_as_bitmap: cached.0, ..columns(0.0, 3.0, 0, None) });
        let elsewhere = sheet.add(Node { matrix: Matrix::translate(1.0, 0.0), ..Node::default() });
        let mask = sheet.add_to(
            elsewhere,
            Node { cache_as_bitmap: cached.1, ..square(0.0, 0.0, 1.0, 1.0, Color::rgba(0, 0, 0, 100)) },
        );
        sheet.scene.set_mask(content, Some(mask));
        assert_eq!(alphas(&sheet.draw(3, 1), 0), want, "{cached:?}");
    }
}

#[test]
fn a_scroll_rect_moves_and_crops() {
    let sheet =
        Sheet::with([Node { scroll_rect: Some(Rect::new(9.0, 0.0, 12.0, 1.0)), ..columns(10.0, 20.0, 0, None) }]);
    assert_eq!(alphas(&sheet.draw(5, 1), 0), [0, 255, 255, 0, 0]);
}

#[test]
fn inside_a_mask_a_scroll_rect_only_moves() {
    let mask = Node { scroll_rect: Some(Rect::new(9.0, 0.0, 11.0, 1.0)), ..columns(10.0, 13.0, 1, Some(2)) };
    let sheet = Sheet::with([mask, columns(0.0, 20.0, 2, None)]);
    assert_eq!(alphas(&sheet.draw(5, 1), 0), [0, 255, 255, 255, 0]);
}
