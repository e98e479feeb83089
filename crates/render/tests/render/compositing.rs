use acetate_blend::reference;
use acetate_render::{Background, PixelRect};

use crate::*;

/// A pixel in floating point, and how far integer rounding may have taken each channel from it.
type Value = ([f32; 4], f32);

const LEVEL: f32 = 1.0 / 255.0;

fn bounds(scene: &Scene, id: NodeId) -> PixelRect {
    PixelRect::enclosing(scene.bounds(id, Matrix::IDENTITY, BoundsKind::EdgesOnly))
}

/// One pixel of a tree of whole-pixel rectangles, by the group rules and the float equations.
fn composite(sheet: &Sheet, id: NodeId, x: i32, y: i32, fade: i16, beneath: Value, opaque_stage: bool) -> Value {
    let node = &sheet.scene[id];
    let fade = ((i32::from(fade) * i32::from(node.color.multiply[3])) >> 8) as i16;
    if !bounds(&sheet.scene, id).contains(x, y)
        || opaque_stage && [FlashMode::Alpha.into(), FlashMode::Erase.into()].contains(&node.blend)
    {
        return beneath;
    }
    let content = |fade: i16, mut value: Value, opaque_stage: bool| {
        if let Some(Paint::Solid(color)) = node.shape.as_ref().map(|shape| &shape.draws()[0].paint) {
            let alpha = ((i32::from(color.a) * i32::from(fade)) >> 8) as f32 * LEVEL;
            let [r, g, b] = [color.r, color.g, color.b].map(|channel| f32::from(channel) * LEVEL * alpha);
            let over = reference::blend(BlendMode::NORMAL, Equations::Flash, [r, g, b, alpha], value.0);
            value = (over, value.1 * (1.0 - alpha) + 1.5 * LEVEL);
        }
        sheet
            .scene
            .children(id)
            .iter()
            .fold(value, |value, &child| composite(sheet, child, x, y, fade, value, opaque_stage))
    };
    if node.blend == BlendMode::NORMAL {
        return content(fade, beneath, opaque_stage);
    }
    let (source, error) = content(256, ([0.0; 4], 0.0), false);
    let source = source.map(|channel| channel * f32::from(fade) / 256.0);
    // No equation has a slope above 2 in either pixel.
    let error = 2.0 * (error + beneath.1) + if fade == 256 { 2.0 * LEVEL } else { 4.0 * LEVEL };
    (reference::blend(node.blend, Equations::Flash, source, beneath.0), error)
}

fn grow(sheet: &mut Sheet, rng: &mut fastrand::Rng, parent: NodeId, depth: u32) {
    for _ in 0..rng.u32(1..4) {
        let mut node = Node::default();
        if depth == 0 || rng.u8(..4) == 0 {
            let color = Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u16(40..400).min(255) as u8);
            let mut side = |range| f64::from(rng.u8(range));
            node = square(side(0..24), side(0..12), side(4..24), side(4..12), color);
        }
        if rng.u8(..4) > 0 {
            node.blend = BlendMode::all().nth(rng.usize(..27)).unwrap();
        }
        node.color.multiply[3] = rng.i16(64..512).min(256);
        let is_group = node.shape.is_none();
        let id = sheet.add_to(parent, node);
        if is_group {
            grow(sheet, rng, id, depth - 1);
        }
    }
}

#[test]
fn random_trees_of_groups_agree_with_a_naive_float_compositor() {
    let (mut total_error, mut worst, mut channels) = (0.0, 0.0f32, 0.0);
    for seed in 0..150 {
        let (mut sheet, opaque) = (Sheet::new(), seed % 2 == 0);
        let root = sheet.view.root;
        grow(&mut sheet, &mut fastrand::Rng::with_seed(seed), root, 4);
        let background = if opaque { Color::rgb(200, 120, 40) } else { Color::TRANSPARENT };
        sheet.view.background = Background::Color(background);
        let image = sheet.draw(40, 20);
        for (x, y) in (0..20).flat_map(|y| (0..40).map(move |x| (x, y))) {
            let stage = (background.premultiplied().map(|channel| f32::from(channel) * LEVEL), 0.0);
            let (want, allowed) = composite(&sheet, root, x, y, 256, stage, opaque);
            for (got, want) in at(&image, x as u32, y as u32).into_iter().zip(want) {
                let error = (f32::from(got) * LEVEL - want).abs();
                assert!(error <= allowed + 1e-6, "seed {seed} at {x},{y}: {got} for {}", want * 255.0);
                (total_error, worst, channels) = (total_error + error, worst.max(error), channels + 1.0);
            }
        }
    }
    // The bound above grows with depth. In practice roundings do not line up like that.
    assert!(
        worst < 10.0 * LEVEL && total_error / channels < 0.5 * LEVEL,
        "{} {}",
        worst * 255.0,
        total_error / channels * 255.0
    );
}

#[test]
fn a_faded_layer_fades_as_one_and_a_faded_sprite_leaf_by_leaf() {
    for (blend, want) in [(FlashMode::Layer, [0, 0, 127, 127]), (FlashMode::Normal, [63, 0, 127, 190])] {
        let mut sheet = Sheet::new();
        let group = sheet.add(Node { blend: blend.into(), color: ColorTransform::opacity(0.5), ..Node::default() });
        sheet.add_to(group, square(0.0, 0.0, 1.0, 1.0, RED));
        sheet.add_to(group, square(0.0, 0.0, 1.0, 1.0, BLUE));
        assert_eq!(at(&sheet.draw(1, 1), 0, 0), want, "{blend}");
    }
}

#[test]
fn the_published_equations_pass_over_transparent_source_pixels() {
    let mut sheet = Sheet::with([square(0.0, 0.0, 3.0, 1.0, RED)]);
    let group = sheet.add(Node { blend: FlashMode::Multiply.into(), ..square(0.0, 0.0, 1.0, 1.0, Color::WHITE) });
    sheet.add_to(group, square(2.0, 0.0, 2.0, 1.0, Color::WHITE));
    sheet.view.equations = Equations::Published;
    assert_eq!(sheet.draw(4, 1).pixels(), [[255, 0, 0, 255], [255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn caching_a_layer_changes_nothing_inside_it() {
    for mode in [FlashMode::Erase, FlashMode::Alpha, FlashMode::Overlay] {
        let pictures = [false, true].map(|cache_as_bitmap| {
            let mut sheet = Sheet::with([square(0.0, 0.0, 20.0, 20.0, BLUE)]);
            let layer = sheet.add(Node {
                blend: FlashMode::Layer.into(),
                cache_as_bitmap,
                ..square(2.5, 2.0, 12.0, 12.0, RED)
            });
            sheet.add_to(layer, Node { blend: mode.into(), ..square(8.25, 8.0, 9.0, 9.0, Color::rgba(9, 200, 9, 99)) });
            sheet.draw(20, 20)
        });
        assert!(pictures[0] == pictures[1], "{mode}");
    }
}
