use acetate_render::{Background, ChannelOrder, Quality, Target};

use crate::*;

#[test]
fn shapes_that_meet_in_mid_pixel_leave_no_seam() {
    let left = filled(polyline(&[(0.0, 0.0), (7.3, 0.0), (12.6, 20.0), (0.0, 20.0)]), RED);
    let right = filled(polyline(&[(7.3, 0.0), (20.0, 0.0), (20.0, 20.0), (12.6, 20.0)]), RED);
    assert!(Sheet::with([left, right]).draw(20, 20).pixels().iter().all(|&pixel| pixel == [255, 0, 0, 255]));
}

#[test]
fn coverage_counts_the_samples_of_each_quality() {
    for (quality, want) in
        [(Quality::High, [0, 191, 255, 63]), (Quality::Medium, [0, 127, 255, 127]), (Quality::Low, [0, 255, 255, 0])]
    {
        let mut sheet = Sheet::with([square(1.25, 0.0, 2.0, 1.0, RED)]);
        sheet.view.quality = quality;
        assert_eq!(alphas(&sheet.draw(4, 1), 0), want, "{quality:?}");
    }
}

#[test]
fn random_polygons_cover_the_samples_that_the_scan_rule_names() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..200 {
        // In samples, and reaching past the picture on every side.
        let corners: Vec<(i64, i64)> = (0..rng.usize(3..9)).map(|_| (rng.i64(-40..400), rng.i64(-40..140))).collect();
        let rule = [FillRule::EvenOdd, FillRule::NonZero][round % 2];
        let path = polyline(&corners.iter().map(|&(x, y)| (x as f64 / 4.0, y as f64 / 4.0)).collect::<Vec<_>>());
        let image =
            Sheet::with([Node::with_shape(Shape::new(vec![Draw::fill(path, rule, Paint::Solid(RED))]))]).draw(90, 25);
        // A crossing exactly between two samples may go either way in fixed point.
        let inside = |x: i64, y: i64, tie: i64| {
            let crossings = corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(|(&a, &b)| {
                let ((x0, y0), (x1, y1), winding) = if a.1 < b.1 { (a, b, 1) } else { (b, a, -1) };
                let crosses = (y0..y1).contains(&y)
                    && x0 + (2 * (x1 - x0) * (y - y0) + y1 - y0 - tie).div_euclid(2 * (y1 - y0)) <= x;
                crosses.then_some(winding)
            });
            let winding: i32 = crossings.sum();
            if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
        };
        for (x, y) in (0..25).flat_map(|y| (0..90).map(move |x| (x, y))) {
            let samples =
                (0..16).map(|i| (inside(4 * x + i % 4, 4 * y + i / 4, 0), inside(4 * x + i % 4, 4 * y + i / 4, 1)));
            let (sure, possible) =
                samples.fold((0, 0), |(sure, possible), (a, b)| (sure + u32::from(a & b), possible + u32::from(a | b)));
            let got = u32::from(at(&image, x as u32, y as u32)[3]);
            assert!((255 * sure / 16..=255 * possible / 16).contains(&got), "{corners:?} at {x},{y}");
        }
    }
}

#[test]
fn a_translation_is_rounded_at_every_level() {
    let mut sheet = Sheet::new();
    let nudged = |node| Node { matrix: Matrix::translate(0.15, 0.0), ..node };
    let outer = sheet.add(nudged(Node::default()));
    sheet.add_to(outer, nudged(square(0.0, 0.0, 1.0, 1.0, RED)));
    assert_eq!(alphas(&sheet.draw(2, 1), 0), [127, 127]);
}

#[test]
fn an_enlarged_circle_is_round() {
    let mut path = PathBuilder::new();
    let around = |step: f64, radius: f64| Matrix::rotate(step * 11.25).apply(Point::new(radius, 0.0));
    path.move_to(around(0.0, 2.0));
    for step in (0..32).step_by(2).map(f64::from) {
        path.quad_to(around(step + 1.0, 2.0 / 11.25f64.to_radians().cos()), around(step + 2.0, 2.0));
    }
    let matrix = Matrix::translate(210.0, 210.0) * Matrix::scale(100.0, 100.0);
    let image = Sheet::with([Node { matrix, ..filled(path.build(), RED) }]).draw(420, 420);
    for (x, y) in (0..420).flat_map(|y| (0..420).map(move |x| (x, y))) {
        let past_rim = (f64::from(x) + 0.5 - 210.0).hypot(f64::from(y) + 0.5 - 210.0) - 200.0;
        let want = (0.5 - past_rim).clamp(0.0, 1.0) * 255.0;
        assert!((f64::from(at(&image, x, y)[3]) - want).abs() < 90.0, "at {x},{y}");
    }
}

fn stroked(points: &[(f64, f64)], stroke: Stroke) -> Node {
    Node::with_shape(Shape::new(vec![Draw::stroke(polyline(points), stroke, Paint::Solid(RED))]))
}

#[test]
fn a_shrunken_stroke_stays_one_sharp_pixel_wide() {
    let line = stroked(&[(230.0, -100.0), (230.0, 900.0)], Stroke::new(4.0));
    let image = Sheet::with([Node { matrix: Matrix::scale(0.01, 0.01), ..line }]).draw(5, 5);
    assert_eq!(alphas(&image, 2), [0, 0, 255, 0, 0]);
}

#[test]
fn the_pen_stays_round_and_heeds_its_scaling() {
    for (scaling, want) in [
        (StrokeScaling::Both, 10),
        (StrokeScaling::Horizontal, 14),
        (StrokeScaling::Vertical, 2),
        (StrokeScaling::None, 2),
    ] {
        let line = stroked(&[(2.0, -50.0), (2.0, 50.0)], Stroke { scaling, ..Stroke::new(2.0) });
        let image = Sheet::with([Node { matrix: Matrix::scale(7.0, 1.0), ..line }]).draw(30, 3);
        assert_eq!(alphas(&image, 1).iter().map(|&a| u32::from(a)).sum::<u32>(), want * 255, "{scaling:?}");
    }
}

#[test]
fn each_end_has_its_own_cap() {
    let stroke = Stroke { start_cap: Cap::Butt, end_cap: Cap::Square, ..Stroke::new(4.0) };
    let image = Sheet::with([stroked(&[(3.0, 2.0), (7.0, 2.0)], stroke)]).draw(10, 4);
    assert_eq!(alphas(&image, 0), [0, 0, 0, 255, 255, 255, 255, 255, 255, 0]);
}

#[test]
fn nine_slice_corners_keep_their_size_until_the_centre_is_gone() {
    // Red borders 4 wide on each side of a blue centre 12 wide.
    for (scale, border, width) in [(3.0, 4, 60), (0.5, 4, 10), (0.2, 2, 4)] {
        let mut sheet = Sheet::new();
        let grid = Some(Rect::new(4.0, 4.0, 16.0, 16.0));
        let panel = sheet.add(Node {
            matrix: Matrix::scale(scale, 1.0),
            scaling_grid: grid,
            ..square(0.0, 0.0, 20.0, 20.0, RED)
        });
        sheet.add_to(
            panel,
            Node { sliced_by_parent: true, matrix: Matrix::translate(4.0, 4.0), ..square(0.0, 0.0, 12.0, 12.0, BLUE) },
        );
        let image = sheet.draw(64, 20);
        for x in 0..64 {
            let want = if x >= width {
                Color::TRANSPARENT
            } else if x < border || x >= width - border {
                RED
            } else {
                BLUE
            };
            assert_eq!(at(&image, x, 10), want.premultiplied(), "scale {scale}, column {x}");
        }
    }
}

#[test]
fn a_target_may_have_padding_another_order_and_pixels_to_keep() {
    let mut sheet = Sheet::with([square(0.0, 0.0, 1.0, 2.0, RED)]);
    sheet.view.background = Background::Keep;
    let mut bytes = [1, 2, 3, 4, 5, 6, 7, 8, 99, 1, 2, 3, 4, 5, 6, 7, 8];
    let mut target = Target::new(&mut bytes, 2, 2, 9, ChannelOrder::Bgra).unwrap();
    renderer(1).render(&sheet.scene, &sheet.view, &mut target).unwrap();
    assert_eq!(bytes, [0, 0, 255, 255, 5, 6, 7, 8, 99, 0, 0, 255, 255, 5, 6, 7, 8]);
}
