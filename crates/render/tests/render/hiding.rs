//! What is covered or clipped is not painted, and the picture does not show that.

use acetate_render::{Background, PixelRect};

use crate::*;

#[test]
fn passing_over_what_is_covered_changes_nothing() {
    for seed in 0..20 {
        let (mut sheet, mut rng) = (random::sheet(seed), fastrand::Rng::with_seed(seed));
        for index in 0..8 {
            let paint = if index % 2 == 0 { random::paint(&mut rng) } else { Paint::Solid(RED) };
            let slab = Draw::fill(Path::rect(Rect::new(0.0, 0.0, 70.0, 25.0)), FillRule::EvenOdd, paint);
            let slab = Node { matrix: random::matrix(&mut rng), ..Node::with_shape(Shape::new(vec![slab])) };
            let (slab, root) = (sheet.scene.add(slab), sheet.view.root);
            let parent = sheet.scene.children(root).first().copied().filter(|_| rng.bool()).unwrap_or(root);
            sheet.scene.insert(parent, rng.usize(..6), slab).unwrap();
        }
        let curtain = sheet.add(Node { visible: false, depth: 99, ..square(0.0, 0.0, 28.0, 70.0, BLUE) });
        sheet.view.matrix = Matrix::scale(4.0, 4.0);
        let image = sheet.draw(600, 280);
        // A pixel's history is made with nothing passed over.
        for _ in 0..12 {
            let (x, y) = (rng.u32(..600), rng.u32(..280));
            let history = renderer(1).history(&sheet.scene, &sheet.view, (600, 280), (x as i32, y as i32)).unwrap();
            assert_eq!(history.last().unwrap().result, at(&image, x, y), "seed {seed}, at {x}, {y}");
        }
        // Drawing a curtain back redraws a narrow window, whose tiles are cut differently.
        for left in (0..600).step_by(112) {
            let mut narrow = image.clone();
            let mut renderer = renderer(1);
            for visible in [true, false] {
                sheet.scene[curtain].visible = visible;
                sheet.scene[curtain].matrix.tx = f64::from(left) / 4.0;
                renderer.update(&sheet.scene, &sheet.view, &mut (&mut narrow).into()).unwrap();
            }
            assert!(narrow == image, "seed {seed}, from column {left}");
        }
    }
}

#[test]
fn only_the_background_shows_outside_the_clip() {
    let whole = || square(0.0, 0.0, 200.0, 1.0, RED);
    let layer = Node { blend: FlashMode::Layer.into(), ..whole() };
    for node in [whole(), layer, Node { cache_as_bitmap: true, ..whole() }] {
        let mut sheet = Sheet::with([node]);
        sheet.view.background = Background::Color(Color::TRANSPARENT);
        let (mut renderer, mut image) = (renderer(1), Image::filled(200, 1, [0; 4]));
        for columns in [21..170, 3..101] {
            sheet.view.clip = Some(PixelRect::new(columns.start, 0, columns.end, 1));
            renderer.update(&sheet.scene, &sheet.view, &mut (&mut image).into()).unwrap();
            assert_eq!(alphas(&image, 0), Vec::from_iter((0..200).map(|x| 255 * u8::from(columns.contains(&x)))));
        }
    }
}
