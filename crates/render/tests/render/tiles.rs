//! Flat tiles are passed over, and the picture does not show that.

use std::sync::Arc;

use acetate_render::PixelRect;
use acetate_render::filter_bounds;
use fastrand::Rng;

use crate::filters::box_pass;
use crate::*;

const SIZE: (u32, u32) = (260, 200);

/// Slabs of a few colours, large enough to have flat tiles and to meet along their borders.
fn slabs(rng: &mut Rng) -> Image {
    let mut image = Image::filled(SIZE.0, SIZE.1, [0; 4]);
    for _ in 0..rng.u8(1..4) {
        let color = Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u16(..400).min(255) as u8).premultiplied();
        let columns = rng.usize(..100)..rng.usize(160..=SIZE.0 as usize);
        for row in image.pixels_mut().chunks_mut(SIZE.0 as usize).skip(rng.usize(..80)).take(rng.usize(60..200)) {
            row[columns.clone()].fill(color);
        }
    }
    image
}

#[test]
fn a_blur_of_flat_slabs_equals_the_definition() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let image = slabs(&mut rng);
        // Widths of at most six significant bits, from each kind of pass.
        let [x, y] = [(); 2].map(|()| rng.choice([1.0, 3.0, 7.5, 17.0, 33.0, 64.0, 110.0, 252.0]).unwrap());
        let passes = if f64::max(x, y) > 40.0 { 1 } else { rng.u8(1..4) };
        let filters = [Filter::Blur(Blur { x: x as f32, y: y as f32, passes })];
        let blurred = renderer(2).filter_image(&image, &filters, &Limits::default()).unwrap();
        let frame = filter_bounds(&filters, PixelRect::new(0, 0, SIZE.0 as i32, SIZE.1 as i32));

        let channel = rng.usize(..4);
        let level = |x: i32, y: i32| {
            let is_inside = (x as u32) < SIZE.0 && (y as u32) < SIZE.1;
            if is_inside { at(&image, x as u32, y as u32)[channel] } else { 0 }
        };
        let blur = |line: Vec<u8>, width: f64| (0..passes).fold(line, |line, _| box_pass(&line, width));
        let mut across = std::collections::HashMap::new();
        let rows = Vec::from_iter((frame.top..frame.bottom).map(|row| {
            let line = Vec::from_iter((frame.left..frame.right).map(|column| level(column, row)));
            across.entry(line.clone()).or_insert_with(|| blur(line, x)).clone()
        }));
        for column in (0..frame.width()).step_by(13) {
            let want = blur(rows.iter().map(|row| row[column as usize]).collect(), y);
            let got = Vec::from_iter((0..frame.height()).map(|row| at(&blurred, column, row)[channel]));
            assert_eq!(got, want, "seed {seed}, column {column}");
        }
    }
}

#[test]
fn an_image_passes_whole_through_no_filter_and_at_any_offset() {
    let mut rng = Rng::with_seed(1);
    let image = slabs(&mut rng);
    assert!(renderer(1).filter_image(&image, &[], &Limits::default()).unwrap() == image);

    let bitmap = BitmapPaint {
        bitmap: Bitmap::new(image.clone()),
        matrix: Matrix::IDENTITY,
        repeat: false,
        smoothing: Smoothing::Never,
    };
    let area = Path::rect(Rect::new(0.0, 0.0, SIZE.0.into(), SIZE.1.into()));
    let shape = Shape::new(vec![Draw::fill(area, FillRule::NonZero, Paint::Bitmap(Arc::new(bitmap)))]);
    for left in 0..17 {
        let top = rng.u32(..17);
        let matrix = Matrix::translate(left.into(), top.into());
        let cached = Node { cache_as_bitmap: true, matrix, ..Node::with_shape(shape.clone()) };
        let drawn = Sheet::with([cached]).draw(SIZE.0 + 17, SIZE.1 + 17);
        let is_same = |y| (0..SIZE.0).all(|x| at(&drawn, x + left, y + top) == at(&image, x, y));
        assert!((0..SIZE.1).all(is_same), "at {left}, {top}");
    }
}

/// Each tile reads only the part of the ramp that it works out that it needs.
#[test]
fn a_gradient_has_the_entry_of_each_pixels_position() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let radius = 4.0 * 2f64.powf(rng.f64() * 9.0);
        let centre = Matrix::translate(rng.f64() * 200.0, rng.f64() * 100.0);
        let matrix = centre * Matrix::rotate(rng.f64() * 360.0) * Matrix::scale(radius, radius * (0.5 + rng.f64()));
        let kind = [GradientKind::Linear, GradientKind::Radial, GradientKind::Focal(0.0)][seed as usize % 3];
        let spread = rng.choice([Spread::Pad, Spread::Repeat, Spread::Reflect]).unwrap();
        // Red is the number of the entry.
        let stops = vec![Stop { ratio: 0, color: Color::BLACK }, Stop { ratio: 255, color: RED }];
        let paint = Paint::Gradient(Arc::new(Gradient { kind, matrix, stops, spread, linear_rgb: false }));
        let fill = Draw::fill(Path::rect(Rect::new(0.0, 0.0, 200.0, 100.0)), FillRule::NonZero, paint);
        let image = Sheet::with([Node::with_shape(Shape::new(vec![fill]))]).draw(200, 100);

        let inverse = matrix.inverse().unwrap();
        for (x, y) in (0..100).flat_map(|y| (0..200).map(move |x| (x, y))) {
            let point = inverse.apply(Point::new(x.into(), y.into()));
            let position =
                256.0 * if kind == GradientKind::Linear { point.x / 2.0 + 0.5 } else { point.x.hypot(point.y) };
            let entry = |position: f64| match (position.floor() as i64, spread) {
                (whole, Spread::Pad) => whole.clamp(0, 255),
                (whole, Spread::Repeat) => whole.rem_euclid(256),
                (whole, Spread::Reflect) => whole.rem_euclid(512).min(511 - whole.rem_euclid(512)),
            };
            // Single precision may land on either side of a whole position.
            let either = [entry(position - 0.02), entry(position + 0.02)];
            assert!(either.contains(&at(&image, x, y)[0].into()), "seed {seed}, at {x}, {y}");
        }
    }
}

#[test]
fn a_band_of_more_draws_than_wait_at_once_is_painted_in_order() {
    let mut sheet = Sheet::new();
    let layer = sheet.add(Node { blend: FlashMode::Layer.into(), ..Node::default() });
    for index in 0..1500 {
        sheet.add_to(layer, square(0.0, 0.5, 64.0, 15.0, Color::rgb((index % 251) as u8, 0, 0)));
    }
    // The last is 1499 % 251 = 244, and covers half of the top row.
    let image = sheet.draw(64, 16);
    assert_eq!([at(&image, 9, 0), at(&image, 9, 8)], [[122, 0, 0, 127], [244, 0, 0, 255]]);
}

#[test]
fn only_detail_takes_memory_in_a_cached_picture() {
    let blur = Filter::Blur(Blur { x: 8.0, y: 8.0, passes: 2 });
    let mut renderer = renderer(1);
    Sheet::with([Node { filters: vec![blur], ..square(20.0, 20.0, 1500.0, 1500.0, RED) }]).draw_with(
        &mut renderer,
        1600,
        1600,
    );
    assert!((1..1500 * 1500).contains(&renderer.cache_bytes()), "{}", renderer.cache_bytes());
}
