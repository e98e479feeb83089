//! Work that must not grow with all that came before it. The stage counts its work, so nothing here is timed.

use acetate_author::{Place, Swf};
use acetate_scene::{Color, Paint, Point, Stroke};
use acetate_stage::{Edge, InstanceId, LineStyle, Stage, advance, goto};

use crate::{square, stage_of};

/// Each frame moves one square, and every tenth swaps another for a new one.
fn long_cartoon(frames: u16) -> Swf {
    let mut swf = Swf::new(8, 100.0, 100.0);
    let art = square(&mut swf);
    swf.put(Place::new(1, art));
    for frame in 1..=frames {
        swf.put(Place::modify(1).at(f64::from(frame), 0.0));
        if frame % 10 == 0 {
            swf.remove(2).put(Place::new(2, art).at(0.0, f64::from(frame)));
        }
        swf.show_frame();
    }
    swf
}

fn positions(stage: &Stage, root: InstanceId) -> Vec<(f64, f64)> {
    stage.children(root).map(|id| stage.matrix(id)).map(|matrix| (matrix.tx, matrix.ty)).collect()
}

#[test]
fn playing_backwards_costs_the_same_at_every_frame() {
    let (mut stage, root) = stage_of(&long_cartoon(4000));
    advance(&mut stage);
    goto(&mut stage, root, 4000, false);
    goto(&mut stage, root, 3999, false);
    stage.take_work();
    for frame in (10..3999).rev() {
        goto(&mut stage, root, frame, false);
        assert!(stage.take_work() < 700);
        assert_eq!(positions(&stage, root), [(f64::from(frame), 0.0), (0.0, f64::from(frame / 10 * 10))]);
    }
}

#[test]
fn a_line_added_to_a_long_drawing_rebuilds_only_its_last_piece() {
    let (mut stage, root) = stage_of(&long_cartoon(1));
    let line = LineStyle { stroke: Stroke::new(1.0), paint: Paint::Solid(Color::BLACK) };
    stage.drawing_mut(root).unwrap().set_line(Some(line));
    for step in 1..=10_000 {
        stage.drawing_mut(root).unwrap().draw(Edge::Line(Point::new(f64::from(step), 0.0)));
        stage.refresh_drawings();
        assert!(stage.take_work() < 64);
    }
    let shape = stage.node(root).unwrap().shape.clone().unwrap();
    let lines = shape.draws().iter().map(|draw| draw.path.segments().len() - 1).sum::<usize>();
    assert_eq!((lines, shape.edge_bounds().right), (10_000, 10_000.0));
}

#[test]
fn thousands_of_children_are_placed_from_the_top_down_and_reversed() {
    let mut swf = Swf::new(8, 100.0, 100.0);
    let art = square(&mut swf);
    for depth in (1..=4000).rev() {
        swf.put(Place::new(depth, art).at(f64::from(depth), 0.0));
    }
    swf.show_frame();
    let (mut stage, root) = stage_of(&swf);
    advance(&mut stage);
    let children: Vec<_> = stage.children(root).collect();
    assert!(positions(&stage, root).is_sorted());
    for (&low, &high) in children.iter().zip(children.iter().rev()).take(2000) {
        stage.swap_depths(low, stage.node(high).unwrap().depth);
    }
    assert!(stage.children(root).rev().eq(children));
    assert!(stage.children(root).map(|id| stage.node(id).unwrap().depth).is_sorted());
}
