use std::sync::Arc;

use acetate_render::Quality;

use crate::*;

fn painted(paint: Paint) -> Sheet {
    Sheet::with([Node::with_shape(Shape::new(vec![Draw::fill(
        Path::rect(Rect::new(0.0, 0.0, 99.0, 99.0)),
        FillRule::EvenOdd,
        paint,
    )]))])
}

fn reds(sheet: &Sheet, width: u32) -> Vec<u8> {
    sheet.draw(width, 1).pixels().iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn gradients_are_read_at_pixel_corners_and_spread() {
    let ramp = |kind, spread| {
        let stops = vec![Stop { ratio: 0, color: Color::BLACK }, Stop { ratio: 255, color: RED }];
        let matrix = Matrix::new(2.0, 0.0, 0.0, 2.0, 2.0, 0.0);
        reds(&painted(Paint::Gradient(Arc::new(Gradient { kind, matrix, stops, spread, linear_rgb: false }))), 7)
    };
    assert_eq!(ramp(GradientKind::Linear, Spread::Pad), [0, 64, 128, 192, 255, 255, 255]);
    assert_eq!(ramp(GradientKind::Linear, Spread::Repeat), [0, 64, 128, 192, 0, 64, 128]);
    assert_eq!(ramp(GradientKind::Linear, Spread::Reflect), [0, 64, 128, 192, 255, 191, 127]);
    assert_eq!(ramp(GradientKind::Radial, Spread::Pad), [255, 128, 0, 128, 255, 255, 255]);
    assert_eq!(ramp(GradientKind::Focal(0.5), Spread::Pad), [255, 170, 85, 0, 255, 255, 255]);
}

fn stripes(scale: f64, repeat: bool, smoothing: Smoothing) -> Sheet {
    let bitmap = Bitmap::new(Image::from_pixels(2, 2, [[0, 0, 0, 255], [200, 0, 0, 255]].repeat(2)).unwrap());
    painted(Paint::Bitmap(Arc::new(BitmapPaint { bitmap, matrix: Matrix::scale(scale, scale), repeat, smoothing })))
}

#[test]
fn bitmaps_clamp_repeat_smooth_and_use_mipmaps() {
    assert_eq!(reds(&stripes(2.0, false, Smoothing::Never), 6), [0, 0, 200, 200, 200, 200]);
    assert_eq!(reds(&stripes(2.0, true, Smoothing::Never), 6), [0, 0, 200, 200, 0, 0]);
    assert_eq!(reds(&stripes(2.0, false, Smoothing::AtHigh), 4), [0, 50, 150, 200]);
    assert_eq!(reds(&stripes(0.4, true, Smoothing::AtHigh), 3), [100; 3]);
    let mut old_movie = stripes(2.0, false, Smoothing::AtBest);
    assert_eq!(reds(&old_movie, 4), [0, 0, 200, 200]);
    old_movie.view.quality = Quality::Best;
    assert_eq!(reds(&old_movie, 4), [0, 50, 150, 200]);
}
