use acetate_scene::{Color, ColorTransform, Matrix, Point, Rect};
use fastrand::Rng;

fn random_point(random: &mut Rng) -> Point {
    Point::new(random.f64() * 200.0 - 100.0, random.f64() * 200.0 - 100.0)
}

fn random_matrix(random: &mut Rng) -> Matrix {
    let offset = random_point(random);
    let scale = Matrix::scale(0.2 + random.f64() * 4.0, -0.2 - random.f64() * 4.0);
    Matrix::translate(offset.x, offset.y) * Matrix::rotate(random.f64() * 360.0) * scale
}

fn assert_near(a: Point, b: Point) {
    assert!((a.x - b.x).hypot(a.y - b.y) < 1e-8, "{a:?} {b:?}");
}

#[test]
fn a_product_applies_its_right_side_first_and_an_inverse_undoes_it() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1000 {
        let [outer, inner] = [(); 2].map(|()| random_matrix(&mut random));
        let point = random_point(&mut random);
        let placed = (outer * inner).apply(point);
        assert_near(placed, outer.apply(inner.apply(point)));
        assert_near((outer * inner).inverse().unwrap().apply(placed), point);
    }
    assert_eq!(Matrix::scale(0.0, 1.0).inverse(), None);
    assert_near(Matrix::rotate(90.0).apply(Point::new(1.0, 0.0)), Point::new(0.0, 1.0));
}

#[test]
fn a_transformed_box_holds_every_transformed_point() {
    let mut random = Rng::with_seed(2);
    for _ in 0..1000 {
        let points = [(); 4].map(|()| random_point(&mut random));
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, &point| bounds.including(point));
        let matrix = random_matrix(&mut random);
        let placed = matrix.apply_rect(bounds).inflated(1e-9);
        assert!(points.iter().all(|&point| placed.contains(matrix.apply(point))));
        assert!(matrix.apply_rect(Rect::EMPTY).is_empty());
    }
}

#[test]
fn every_premultiplied_pixel_survives_the_way_to_a_colour_and_back() {
    for alpha in 0..=255 {
        for value in 0..=alpha {
            let pixel = [value, 0, alpha, alpha];
            assert_eq!(Color::from_premultiplied(pixel).premultiplied(), pixel);
        }
    }
}

#[test]
fn a_colour_transform_multiplies_in_256ths_then_adds_and_clamps() {
    let transform = ColorTransform { multiply: [128, 512, 256, 256], add: [10, 0, -90, 0] };
    assert_eq!(transform.apply(Color::rgb(100, 200, 50)), Color::rgb(60, 255, 0));
    // The inner transform's offset is multiplied by the outer: 10 / 2 + 10.
    assert_eq!((transform * transform).add[0], 15);
}
