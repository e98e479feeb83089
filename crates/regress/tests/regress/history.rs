use acetate_regress::Action;

use crate::*;

#[test]
fn each_rejected_draw_is_listed_with_its_reason() {
    let snapshot = snapshot_of(
        r#"version = 1
        size = [20, 10]
        background = "white"
        [shown]
        rect = [0, 0, 9, 9]
        [off]
        visible = false
        [off.inside]
        rect = [0, 0, 9, 9]
        fill = "red"
        [off.elsewhere]
        rect = [10, 0, 9, 9]
        [cut]
        rect = [0, 0, 20, 9]
        mask = "window"
        [window]
        rect = [10, 0, 9, 9]
        [eraser]
        rect = [0, 0, 9, 9]
        blend = "erase"
        [layer]
        blend = "layer"
        [layer.eraser]
        rect = [0, 0, 9, 9]
        blend = "erase"
        [faded]
        rect = [0, 0, 9, 9]
        opacity = 0
        [scrolled]
        rect = [0, 0, 9, 9]
        scroll-rect = [0, 0, 2, 2]
        [clip.layer]
        rect = [10, 0, 9, 9]
        clip-depth = 2
        [clip.under]
        rect = [0, 0, 9, 9]
        depth = 2"#,
        &[],
    );
    let history = snapshot.history(&mut Renderer::new(1), (4, 4)).unwrap();
    let rejections: Vec<_> = history.rejections.iter().map(|it| format!("{}: {it}", it.path)).collect();
    let expected = [
        "/off/inside: hidden, as part of /off",
        "/cut: masked out by /window",
        "/eraser: erase with no layer around it",
        "/faded: at opacity 0",
        "/scrolled: outside a scroll rectangle",
        "/clip/under: masked out by /clip/layer",
    ];
    assert_eq!(rejections, expected);
    assert_eq!(history.rejections[0].source, [255, 0, 0, 255]);
}

#[test]
fn a_history_ends_in_the_pixel_and_no_draw_is_both_made_and_rejected() {
    let mut renderer = Renderer::new(1);
    let mut rejections = 0;
    for seed in 0..40 {
        let snapshot = Sheet::seeded(seed).snapshot();
        let picture = draw(&snapshot);
        let mut rng = fastrand::Rng::with_seed(seed);
        for (x, y) in (0..12).map(|_| (rng.i32(0..100), rng.i32(0..60))) {
            let history = snapshot.history(&mut renderer, (x, y)).unwrap();
            let pixel = picture.pixels()[(y * picture.width() as i32 + x) as usize];
            assert_eq!(history.steps.last().unwrap().colors[2], pixel, "seed {seed} at {x},{y}");
            let drawn: Vec<_> = history.steps.iter().filter(|it| it.action == Action::Draw).map(|it| it.node).collect();
            assert!(history.rejections.iter().all(|rejection| !drawn.contains(&rejection.node)));
            rejections += history.rejections.len();
        }
    }
    assert!(rejections > 10, "{rejections}");
}

#[test]
fn stopping_after_a_draw_leaves_out_the_later_ones() {
    let text = "version = 1\nsize = [3, 1]\n[a]\ndraws = [{ rect = [0, 0, 1, 1] }, { rect = [1, 0, 1, 1] }]\n[a.b]\nrect = [2, 0, 1, 1]";
    let alphas = |count| {
        let mut snapshot = snapshot_of(text, &[]);
        snapshot.stop_after(count);
        draw(&snapshot).pixels().iter().map(|pixel| pixel[3]).collect::<Vec<_>>()
    };
    assert_eq!([0, 1, 2, 3].map(alphas), [[0, 0, 0], [255, 0, 0], [255, 255, 0], [255, 255, 255]]);
}
