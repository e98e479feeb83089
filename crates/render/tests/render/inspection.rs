use acetate_render::{Action, PixelRect};

use crate::random::SIZE;
use crate::*;

#[test]
fn a_pixels_history_ends_in_the_rendered_pixel() {
    let mut renderer = renderer(1);
    for seed in 0..40 {
        let (sheet, mut rng) = (random::sheet(seed), fastrand::Rng::with_seed(seed));
        let image = sheet.draw(SIZE.0, SIZE.1);
        for (x, y) in (0..12).map(|_| (rng.u32(..100), rng.u32(..SIZE.1))) {
            let history = renderer.history(&sheet.scene, &sheet.view, SIZE, (x as i32, y as i32)).unwrap();
            let last = history.last().unwrap();
            assert_eq!((last.buffer, last.result), (None, at(&image, x, y)), "seed {seed} at {x},{y}");
            let on_target: Vec<_> = history.iter().filter(|touch| touch.nesting == 0).collect();
            assert!(on_target.windows(2).all(|pair| pair[0].result == pair[1].destination), "seed {seed} at {x},{y}");
        }
        let groups = renderer.groups(&sheet.scene, &sheet.view, SIZE, |_| true).unwrap();
        assert!(groups.iter().all(|group| group.source.image.as_ref().unwrap().width() == group.bounds.width()));
    }
}

#[test]
fn groups_and_history_look_inside_filtered_nodes() {
    let mut sheet = Sheet::new();
    let blur = Filter::Blur(Blur { x: 2.0, y: 0.0, passes: 1 });
    let outer = sheet.add(Node {
        filters: vec![blur],
        matrix: Matrix::translate(20.0, 0.0),
        ..square(0.0, 0.0, 2.0, 1.0, Color::WHITE)
    });
    let inner = sheet.add_to(outer, Node { blend: FlashMode::Difference.into(), ..square(1.0, 0.0, 1.0, 1.0, RED) });
    let (red, white, cyan, blurred) = (RED.premultiplied(), [255; 4], [0, 255, 255, 255], [63, 191, 191, 191]);

    let groups = renderer(1).groups(&sheet.scene, &sheet.view, (30, 1), |node| node == inner).unwrap();
    let places: Vec<_> = groups.iter().map(|group| (group.node, group.bounds)).collect();
    assert_eq!(places, [(inner, PixelRect::new(21, 0, 22, 1)), (outer, PixelRect::new(19, 0, 23, 1))]);
    let pictures = [&groups[0].source, &groups[0].backdrop, &groups[0].result];
    assert_eq!(pictures.map(|buffer| buffer.image.as_ref().unwrap().pixels()[0]), [red, white, cyan]);
    assert!(groups[1].source.image.is_none() && groups[1].source.digest == groups[1].result.digest);

    let history = renderer(1).history(&sheet.scene, &sheet.view, (30, 1), (21, 0)).unwrap();
    let steps: Vec<_> =
        history[1..].iter().map(|touch| (touch.action, touch.node, touch.buffer, touch.source, touch.result)).collect();
    let want = [
        (Action::Draw, outer, Some(outer), white, white),
        (Action::Draw, inner, Some(inner), red, red),
        (Action::Blend, inner, Some(outer), red, cyan),
        (Action::Filter, outer, Some(outer), cyan, blurred),
        (Action::Blend, outer, None, blurred, blurred),
    ];
    assert_eq!(steps, want);
}
