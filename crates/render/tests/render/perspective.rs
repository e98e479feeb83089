//! Nodes in 3D. The eye is 100 pixels in front of the origin, so a point is seen at `100/(100 + z)` of its place.
//! The centres of a plane's outermost texels lie on its edges, half a pixel further right and down.

use std::f64::consts::FRAC_PI_2;

use crate::*;

fn sheet() -> Sheet {
    let mut sheet = Sheet::new();
    let eye = Perspective { center: Point::default(), focal_length: 100.0 };
    sheet.scene[sheet.view.root].perspective = Some(Box::new(eye));
    sheet
}

fn in_3d(matrix: Matrix3D, node: Node) -> Node {
    Node { matrix_3d: Some(Box::new(matrix)), ..node }
}

/// The first and the last column that is more than half covered.
fn covered(image: &Image, y: u32) -> Option<(usize, usize)> {
    let row = alphas(image, y);
    row.iter().position(|&alpha| alpha > 127).zip(row.iter().rposition(|&alpha| alpha > 127))
}

/// A floor 20 below the eye, from x = 0 to 40 and from z = `near` to 100.
fn floor(near: f64) -> Node {
    let matrix = Matrix3D::translate([0.0, 20.0, 0.0]) * Matrix3D::rotate([FRAC_PI_2, 0.0, 0.0]);
    in_3d(matrix, square(0.0, near, 40.0, 100.0 - near, RED))
}

#[test]
fn a_node_at_no_depth_is_a_pixel_larger_than_it_is_flat() {
    let mut sheet = sheet();
    let node = sheet.add(square(1.0, 0.0, 4.0, 1.0, BLUE));
    assert_eq!(alphas(&sheet.draw(8, 1), 0), [0, 255, 255, 255, 255, 0, 0, 0]);
    // Four texels 4/3 apart, from 1.5 to 5.5. The next pixels are three quarters of the way to the clear border.
    sheet.scene[node].matrix_3d = Some(Box::new(Matrix3D::IDENTITY));
    assert_eq!(alphas(&sheet.draw(8, 1), 0), [63, 255, 255, 255, 255, 255, 63, 0]);
}

#[test]
fn twice_as_far_is_half_as_large() {
    let mut sheet = sheet();
    sheet.add(in_3d(Matrix3D::translate([0.0, 0.0, 100.0]), square(4.0, 4.0, 8.0, 8.0, RED)));
    let image = sheet.draw(8, 8);
    // Its texels lie from 2.5 to 6.5.
    assert_eq!(alphas(&image, 2), [0, 0, 255, 255, 255, 255, 255, 0]);
    assert_eq!(alphas(&image, 7), [0; 8]);
}

#[test]
fn the_picture_is_smoothed_between_pixels() {
    let mut sheet = sheet();
    sheet.add(in_3d(Matrix3D::translate([0.5, 0.0, 0.0]), square(1.0, 0.0, 2.0, 1.0, RED)));
    // Its texels lie at 2 and 4, and the clear border at 0 and 6.
    assert_eq!(alphas(&sheet.draw(5, 1), 0), [63, 191, 255, 255, 191]);
}

#[test]
fn a_floor_narrows_towards_the_vanishing_point() {
    let mut sheet = sheet();
    let node = sheet.add(floor(0.0));
    let image = sheet.draw(50, 30);
    // The floor's right edge is seen along x = 2y, from y = 10 to 20.
    assert_eq!(
        [9, 10, 15, 19, 21].map(|y| covered(&image, y)),
        [None, Some((0, 20)), Some((0, 30)), Some((0, 38)), None]
    );

    let bounds = sheet.scene.bounds(sheet.view.root, Matrix::IDENTITY, BoundsKind::WithStrokes);
    assert_eq!(twips::round_rect(bounds), Rect::new(0.0, 10.0, 40.0, 20.0));
    let hit = |x, y| sheet.scene.hit_test(sheet.view.root, Point::new(x, y), HitRule::Visible);
    assert_eq!([hit(29.0, 15.0), hit(31.0, 15.0), hit(5.0, 9.0)], [Some(node), None, None]);
}

#[test]
fn what_is_behind_the_eye_is_cut_away() {
    let mut sheet = sheet();
    sheet.add(floor(-500.0));
    sheet.view.matrix = Matrix::translate(50.0, 30.0);
    let image = sheet.draw(100, 60);
    // Uncut, the part behind the eye would show above the horizon.
    assert!((0..40).all(|y| covered(&image, y).is_none()));
    assert_eq!(covered(&image, 59), Some((50, 99)));
    assert_eq!(sheet.scene.hit_test(sheet.view.root, Point::new(-5.0, -10.0), HitRule::Visible), None);
}

#[test]
fn a_child_that_turns_back_faces_the_eye_again() {
    let mut sheet = sheet();
    let turned = sheet.add(in_3d(Matrix3D::rotate([0.0, FRAC_PI_2, 0.0]), Node::default()));
    let between = sheet.add_to(turned, Node::default());
    sheet.add_to(between, in_3d(Matrix3D::rotate([0.0, -FRAC_PI_2, 0.0]), square(1.0, 0.0, 2.0, 1.0, RED)));
    // Its texels lie at 1.5 and 3.5, as if neither had turned.
    assert_eq!(alphas(&sheet.draw(6, 1), 0), [127, 255, 255, 255, 127, 0]);
}

#[test]
fn a_mask_in_3d_is_projected_and_one_in_the_plane_goes_with_it() {
    let mut sheet = sheet();
    let masked = sheet.add(square(0.0, 0.0, 50.0, 30.0, BLUE));
    let mask = sheet.add(floor(0.0));
    sheet.scene.set_mask(masked, Some(mask));
    assert_eq!(covered(&sheet.draw(50, 30), 15), Some((0, 30)));

    let mut sheet = self::sheet();
    let plane = sheet.add(in_3d(Matrix3D::translate([0.0, 0.0, 100.0]), Node::default()));
    let masked = sheet.add_to(plane, square(0.0, 0.0, 16.0, 4.0, BLUE));
    let mask = sheet.add_to(plane, square(4.0, 0.0, 4.0, 4.0, RED));
    sheet.scene.set_mask(masked, Some(mask));
    // Texels 4 to 7 of the 16 show. They lie 8/15 apart, from 2.63 to 4.23.
    assert_eq!(alphas(&sheet.draw(6, 2), 0), [0, 0, 191, 255, 127, 0]);
}

#[test]
fn a_large_plane_of_which_little_shows_is_not_copied() {
    let mut sheet = sheet();
    let matrix = Matrix3D::translate([0.0, 0.0, 300.0]) * Matrix3D::rotate([0.1, 0.2, 0.3]);
    let plane = sheet.add(in_3d(matrix, square(0.0, 0.0, 1000.0, 1000.0, RED)));
    sheet.add_to(plane, filled(polyline(&[(9.0, 5.0), (150.0, 70.0), (30.0, 160.0)]), BLUE));
    let mut renderer = renderer(1);
    let corner = sheet.draw_with(&mut renderer, 40, 40);
    assert!(renderer.scratch_bytes() < 1 << 20, "{} bytes", renderer.scratch_bytes());
    assert_eq!(at(&corner, 15, 20), [0, 0, 255, 255]);

    let whole = sheet.draw(400, 400);
    for (x, y) in (0..40).flat_map(|y| (0..40).map(move |x| (x, y))) {
        assert_eq!(at(&corner, x, y), at(&whole, x, y), "at {x}, {y}");
    }
}
