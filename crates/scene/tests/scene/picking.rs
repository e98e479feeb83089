use acetate_scene::{
    BoundsKind, Color, Draw, FillRule, HitRule, Matrix, Node, NodeId, Paint, Path, Point, Rect, Scene, Shape, Stroke,
};

const INK: Paint = Paint::Solid(Color::BLACK);

fn add_box(scene: &mut Scene, parent: NodeId, rect: Rect) -> NodeId {
    let node = scene.add(Node::with_shape(Shape::new(vec![Draw::fill(Path::rect(rect), FillRule::NonZero, INK)])));
    scene.append(parent, node).unwrap();
    node
}

#[test]
fn a_hit_is_the_topmost_visible_box_under_the_point() {
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut whole = |most: u8| f64::from(random.u8(1..most));
        let mut scene = Scene::default();
        let root = scene.add(Node { matrix: Matrix::translate(3.0, 0.0), ..Node::default() });
        let mut visible = Vec::new();
        for index in 0..8 {
            let rect = Rect::from_xywh(whole(20), whole(20), whole(15), whole(15));
            let node = add_box(&mut scene, root, rect);
            scene[node].visible = index % 3 != 0;
            visible.extend(scene[node].visible.then_some((node, rect)));
        }
        for _ in 0..100 {
            let local = Point::new(whole(35) + 0.5, whole(35) + 0.5);
            let expected = visible.iter().rfind(|(_, rect)| rect.contains(local)).map(|&(node, _)| node);
            let hit = scene.hit_test(root, Point::new(local.x + 3.0, local.y), HitRule::Visible);
            assert_eq!(hit, expected, "seed {seed} at {local:?}");
        }
    }
}

#[test]
fn masks_of_both_kinds_limit_hits_but_not_bounds() {
    for by_reference in [false, true] {
        let mut scene = Scene::default();
        let root = scene.add(Node::default());
        let mask = add_box(&mut scene, root, Rect::new(0.0, 0.0, 5.0, 10.0));
        let content = add_box(&mut scene, root, Rect::new(2.0, 0.0, 10.0, 10.0));
        if by_reference {
            scene.set_mask(content, Some(mask));
        } else {
            scene[mask].clip_depth = Some(2);
            scene[content].depth = 2;
        }
        let hits = [1.0, 3.0, 7.0].map(|x| scene.hit_test(root, Point::new(x, 5.0), HitRule::Visible));
        assert_eq!(hits, [None, Some(content), None]);
        assert_eq!(scene.bounds(root, Matrix::IDENTITY, BoundsKind::EdgesOnly), Rect::new(0.0, 0.0, 10.0, 10.0));
    }
}

#[test]
fn a_stroke_reaches_half_its_width_and_is_no_part_of_a_mask() {
    let square = Rect::new(0.0, 0.0, 10.0, 10.0);
    let mut scene = Scene::default();
    let node = scene.add(Node::with_shape(Shape::new(vec![Draw::stroke(Path::rect(square), Stroke::new(4.0), INK)])));
    assert_eq!(scene.bounds(node, Matrix::IDENTITY, BoundsKind::EdgesOnly), square);
    assert_eq!(scene.bounds(node, Matrix::IDENTITY, BoundsKind::WithStrokes), square.inflated(2.0));
    let is_hit = |x, rule| scene.hit_test(node, Point::new(x, 5.0), rule).is_some();
    assert_eq!([-2.5, -1.5, 1.5, 5.0].map(|x| is_hit(x, HitRule::Visible)), [false, true, true, false]);
    assert!(!is_hit(0.0, HitRule::Mask));
}
