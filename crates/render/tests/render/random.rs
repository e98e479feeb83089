//! Seeded scenes that use every feature.

use std::sync::Arc;

use fastrand::Rng;

use crate::*;

pub const SIZE: (u32, u32) = (150, 70);

fn color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u16(..500).min(255) as u8)
}

fn stops(rng: &mut Rng) -> Vec<Stop> {
    (0..rng.u8(..4)).map(|i| Stop { ratio: i * 80 + rng.u8(..80), color: color(rng) }).collect()
}

pub fn matrix(rng: &mut Rng) -> Matrix {
    let shift = Matrix::translate(rng.f64() * 90.0 - 20.0, rng.f64() * 40.0 - 10.0);
    if rng.bool() {
        shift
    } else {
        shift * Matrix::rotate(rng.f64() * 360.0) * Matrix::scale(0.2 + rng.f64(), 0.2 + rng.f64())
    }
}

fn matrix_3d(rng: &mut Rng) -> Matrix3D {
    let angles = [(); 3].map(|()| rng.f64() * 3.0 - 1.5);
    Matrix3D::translate([0.0, 0.0, rng.f64() * 80.0 - 30.0]) * Matrix3D::from(matrix(rng)) * Matrix3D::rotate(angles)
}

fn bitmap(rng: &mut Rng) -> Bitmap {
    Bitmap::new(Image::from_pixels(24, 8, (0..192).map(|_| color(rng).premultiplied()).collect()).unwrap())
}

pub fn paint(rng: &mut Rng) -> Paint {
    match rng.u8(..5) {
        0 => Paint::Gradient(Arc::new(Gradient {
            kind: [GradientKind::Linear, GradientKind::Radial, GradientKind::Focal(0.6)][rng.usize(..3)],
            matrix: matrix(rng) * Matrix::scale(20.0, 20.0),
            stops: stops(rng),
            spread: [Spread::Pad, Spread::Reflect, Spread::Repeat][rng.usize(..3)],
            linear_rgb: rng.bool(),
        })),
        1 => Paint::Bitmap(Arc::new(BitmapPaint {
            bitmap: bitmap(rng),
            matrix: matrix(rng),
            repeat: rng.bool(),
            smoothing: if rng.bool() { Smoothing::AtHigh } else { Smoothing::Never },
        })),
        _ => Paint::Solid(color(rng)),
    }
}

fn draw(rng: &mut Rng) -> Draw {
    let mut path = PathBuilder::new();
    let point = |rng: &mut Rng| Point::new(rng.f64() * 60.0 - 10.0, rng.f64() * 50.0 - 10.0);
    path.move_to(point(rng));
    for _ in 0..rng.u8(2..6) {
        match rng.u8(..4) {
            0 => path.quad_to(point(rng), point(rng)),
            1 => path.cubic_to(point(rng), point(rng), point(rng)),
            _ => path.line_to(point(rng)),
        };
    }
    let join = [Join::Round, Join::Bevel, Join::Miter(3.0)][rng.usize(..3)];
    let end_cap = [Cap::Round, Cap::Butt, Cap::Square][rng.usize(..3)];
    let stroke = Stroke { join, end_cap, pixel_hinting: rng.bool(), ..Stroke::new(rng.f32() * 6.0) };
    if rng.u8(..3) == 0 {
        Draw::stroke(path.build(), stroke, paint(rng))
    } else {
        Draw::fill(path.build(), FillRule::EvenOdd, paint(rng))
    }
}

fn filter(rng: &mut Rng) -> Filter {
    let blur = Blur { x: rng.f32().powi(4) * 200.0, y: rng.f32() * 12.0, passes: rng.u8(..3) };
    let colors = match rng.u8(..9) {
        0 => return Filter::Blur(blur),
        8 => {
            return Filter::DisplacementMap(DisplacementMap {
                map: bitmap(rng),
                corner: [rng.i32(-4..20), rng.i32(-4..20)],
                channels: [rng.choice(Channel::ALL), rng.choice(Channel::ALL)],
                scale: [rng.f32() * 200.0 - 100.0, rng.f32() * 20.0],
                beyond: [Beyond::Wrap, Beyond::Clamp, Beyond::Ignore, Beyond::Color(color(rng))][rng.usize(..4)],
            });
        }
        1 => return Filter::ColorMatrix(std::array::from_fn(|i| rng.f32() * if i % 5 == 4 { 40.0 } else { 0.6 })),
        2 => {
            let (weights, outside) = ((0..6).map(|_| rng.f32()).collect(), rng.bool().then(|| color(rng)));
            return Filter::Convolution(Convolution {
                columns: 3,
                rows: 2,
                weights,
                divisor: 3.0,
                bias: 5.0,
                preserve_alpha: rng.bool(),
                outside,
            });
        }
        3 => EffectColors::Bevel { highlight: color(rng), shadow: color(rng) },
        4 => EffectColors::GradientGlow(stops(rng)),
        5 => EffectColors::GradientBevel(stops(rng)),
        _ => EffectColors::Shadow(color(rng)),
    };
    let placement = [Placement::Outer, Placement::Inner, Placement::Full][rng.usize(..3)];
    let (distance, angle, strength) = (rng.f32() * 6.0, rng.f32() * 7.0, rng.f32() * 3.0);
    Filter::Effect(Effect {
        colors,
        blur,
        distance,
        angle,
        strength,
        placement,
        knockout: rng.u8(..4) == 0,
        hide_source: rng.u8(..4) == 0,
    })
}

/// Changes one thing about the scene.
pub fn change(sheet: &mut Sheet, nodes: &mut Vec<NodeId>, rng: &mut Rng) {
    nodes.retain(|&id| sheet.scene.get(id).is_some());
    let any = |rng: &mut Rng| rng.choice(nodes.iter().copied());
    let parent = any(rng).filter(|_| rng.bool()).unwrap_or(sheet.view.root);
    let (Some(id), other) = (any(rng).filter(|_| rng.u8(..4) > 0), any(rng)) else {
        let shape = Shape::new((0..rng.u8(1..3)).map(|_| draw(rng)).collect());
        return nodes.push(sheet.add_to(
            parent,
            Node { matrix: matrix(rng), depth: rng.i32(0..9), sliced_by_parent: true, ..Node::with_shape(shape) },
        ));
    };
    let node = &mut sheet.scene[id];
    match rng.u8(..23) {
        0 => sheet.scene.remove(id),
        1 | 2 => _ = sheet.scene.insert(parent, rng.usize(..4), id),
        3 => sheet.scene.set_mask(id, other.filter(|_| rng.bool())),
        4 => node.visible = rng.u8(..4) > 0,
        5 => node.cache_as_bitmap = rng.bool(),
        6 => node.clip_depth = rng.bool().then(|| rng.i32(0..9)),
        7 => node.scroll_rect = rng.bool().then(|| Rect::from_xywh(rng.f64() * 9.0, 2.0, 40.0, 30.0)),
        8 => node.opaque_background = rng.bool().then(|| color(rng)),
        9 => node.scaling_grid = Some(Rect::new(15.0, 12.0, 22.0, 18.0)),
        10 | 11 => node.filters = (0..rng.u8(..3)).map(|_| filter(rng)).collect(),
        12..=14 => node.blend = BlendMode::all().nth(rng.usize(..27)).unwrap(),
        15 => {
            node.color = ColorTransform {
                multiply: [256, rng.i16(-99..400), 256, rng.i16(-20..300)],
                add: [rng.i16(-50..50), 0, 0, 0],
            }
        }
        16 => {
            if let Some(Paint::Bitmap(paint)) = node.shape.as_ref().map(|shape| &shape.draws()[0].paint) {
                paint.bitmap.update(|image| image.pixels_mut()[..40].fill(color(rng).premultiplied()));
            }
        }
        20 | 21 => node.matrix_3d = (rng.u8(..4) > 0).then(|| Box::new(matrix_3d(rng))),
        22 => node.perspective = rng.bool().then(|| Box::new(Perspective::of_stage(rng.f64() * 150.0, 70.0))),
        17 => node.matrix.tx += 1.0,
        _ => node.matrix = matrix(rng),
    }
}

pub fn sheet(seed: u64) -> Sheet {
    let (mut sheet, mut nodes, mut rng) = (Sheet::new(), Vec::new(), Rng::with_seed(seed));
    (0..50).for_each(|_| change(&mut sheet, &mut nodes, &mut rng));
    sheet
}
