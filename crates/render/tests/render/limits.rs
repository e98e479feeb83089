use crate::*;

#[test]
fn absurd_numbers_give_a_picture_or_a_limit() {
    let absurd = [0.0, 1e-30, 1e9, -1e9, 1e300, f64::INFINITY, f64::NAN];
    let mut renderer = renderer(1);
    for seed in 0..150 {
        let (mut sheet, mut rng) = (random::sheet(seed), fastrand::Rng::with_seed(seed));
        for id in sheet.scene.children(sheet.view.root).to_vec() {
            let (node, value) = (&mut sheet.scene[id], absurd[rng.usize(..absurd.len())]);
            let Matrix { a, b, d, tx, .. } = &mut node.matrix;
            *[a, b, d, tx][rng.usize(..4)] = value;
            if let Some(Filter::Effect(effect)) = node.filters.first_mut() {
                *[&mut effect.distance, &mut effect.strength, &mut effect.angle, &mut effect.blur.y][rng.usize(..4)] =
                    value as f32;
            }
        }
        let mut image = Image::filled(60, 40, [9, 9, 9, 0]);
        let drawn = renderer.render(&sheet.scene, &sheet.view, &mut (&mut image).into());
        assert_eq!(drawn.is_ok(), !image.pixels().contains(&[9, 9, 9, 0]), "seed {seed}: {drawn:?}");
    }
}

#[test]
fn masks_that_mask_each_other_draw_nothing() {
    let mut sheet = Sheet::new();
    let (a, b) = (sheet.add(square(0.0, 0.0, 1.0, 1.0, RED)), sheet.add(square(0.0, 0.0, 1.0, 1.0, BLUE)));
    sheet.scene.set_mask(a, Some(b));
    sheet.scene.set_mask(b, Some(a));
    assert_eq!(at(&sheet.draw(1, 1), 0, 0), [0; 4]);
}

#[test]
fn the_deepest_tree_draws_and_a_deeper_one_is_refused() {
    let mut sheet = Sheet::new();
    let layer = || Node { blend: FlashMode::Layer.into(), ..square(0.0, 0.0, 1.0, 1.0, RED) };
    let deepest = (1..256).fold(sheet.view.root, |parent, depth| {
        sheet.add_to(parent, Node { cache_as_bitmap: depth % 2 == 0, ..layer() })
    });
    assert_eq!(at(&sheet.draw(1, 1), 0, 0), [255, 0, 0, 255]);
    let too_deep = sheet.scene.add(layer());
    assert!(sheet.scene.append(deepest, too_deep).unwrap_err().to_string().contains("nesting depth"));
}

#[test]
fn too_much_filter_work_is_refused() {
    let blur = Filter::Blur(Blur { x: 3.0, y: 3.0, passes: 15 });
    let sheet = Sheet::with([Node { filters: vec![blur; 80], ..square(0.0, 0.0, 900.0, 900.0, RED) }]);
    let mut image = Image::filled(900, 900, [0; 4]);
    assert_eq!(
        renderer(1).render(&sheet.scene, &sheet.view, &mut (&mut image).into()).unwrap_err().name,
        "filter work"
    );
}
