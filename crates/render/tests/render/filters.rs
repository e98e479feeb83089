use acetate_render::CacheLimit;

use crate::*;

fn filtered(node: Node, filter: Filter) -> Sheet {
    Sheet::with([Node { filters: vec![filter], ..node }])
}

/// One pass over one line, straight from the definition: a centred box of width `w`, truncated.
pub fn box_pass(line: &[u8], w: f64) -> Vec<u8> {
    let weight = |offset: usize| (w / 2.0 + 0.5 - offset as f64).clamp(0.0, 1.0);
    let sum =
        |i: usize| line.iter().enumerate().map(|(j, &value)| weight(i.abs_diff(j)) * f64::from(value)).sum::<f64>();
    (0..line.len()).map(|i| (sum(i) / w + 1e-9) as u8).collect()
}

#[test]
fn blurs_equal_the_definition_for_colours_and_for_silhouettes() {
    for (x, y, passes) in
        [(2.0, 1.0, 1), (4.0, 3.5, 3), (1.25, 9.75, 2), (62.0, 7.0, 1), (200.0, 2.0, 1), (5.0, 124.0, 1)]
    {
        let (width, height) = (240, 150);
        let node = square(101.25, 65.0, 30.0, 11.5, Color::BLACK);
        let mut want: Vec<Vec<u8>> =
            (0..height).map(|y| alphas(&Sheet::with([node.clone()]).draw(width, y + 1), y)).collect();
        for w in [x, y] {
            (0..passes).for_each(|_| want.iter_mut().for_each(|line| *line = box_pass(line, w)));
            want = (0..want[0].len()).map(|i| want.iter().map(|line| line[i]).collect()).collect();
        }
        let blur = Blur { x: x as f32, y: y as f32, passes };
        for filter in
            [Filter::Blur(blur), Filter::Effect(Effect { blur, hide_source: true, ..effect(EffectColors::Glow(RED)) })]
        {
            let image = filtered(node.clone(), filter).draw(width, height);
            assert!((0..height).all(|y| alphas(&image, y) == want[y as usize]), "{blur:?}");
        }
    }
}

/// A box of width 2 across, which turns an upright edge into 0, 63, 191, 255.
fn effect(colors: EffectColors) -> Effect {
    let blur = Blur { x: 2.0, y: 0.0, passes: 1 };
    Effect {
        colors,
        blur,
        distance: 0.0,
        angle: 0.0,
        strength: 1.0,
        placement: Placement::Outer,
        knockout: false,
        hide_source: false,
    }
}

/// A row across a blue bar in columns 3 to 8.
fn across_bar(effect: Effect) -> Vec<Pixel> {
    filtered(square(3.0, 0.0, 6.0, 1.0, BLUE), Filter::Effect(effect)).draw(12, 1).into_pixels()
}

#[test]
fn glows_go_outside_or_inside_and_knock_out() {
    let glow = effect(EffectColors::Glow(RED));
    assert_eq!(across_bar(glow.clone())[1..5], [[0; 4], [63, 0, 0, 63], [0, 0, 255, 255], [0, 0, 255, 255]]);
    assert_eq!(across_bar(Effect { knockout: true, strength: 2.0, ..glow.clone() })[2..4], [[126, 0, 0, 126], [0; 4]]);
    assert_eq!(
        across_bar(Effect { placement: Placement::Inner, ..glow.clone() })[2..5],
        [[0; 4], [64, 0, 191, 255], [0, 0, 255, 255]]
    );
    assert_eq!(across_bar(Effect { distance: 2.0, ..glow })[9..], [[255, 0, 0, 255], [191, 0, 0, 191], [63, 0, 0, 63]]);
}

#[test]
fn a_gradient_glow_reads_its_ramp_by_blurred_alpha() {
    let stops = vec![
        Stop { ratio: 0, color: Color::rgba(0, 255, 0, 0) },
        Stop { ratio: 63, color: RED },
        Stop { ratio: 255, color: Color::BLACK },
    ];
    let row = across_bar(Effect { placement: Placement::Full, ..effect(EffectColors::GradientGlow(stops)) });
    // At 191, red has fallen to 255·(255-191)/(255-63) = 85.
    assert_eq!(row[1..5], [[0; 4], [255, 0, 0, 255], [85, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn bevels_light_one_side_and_shade_the_other() {
    let bevel =
        |colors| across_bar(Effect { distance: 1.0, placement: Placement::Inner, knockout: true, ..effect(colors) });
    // In column 3 the silhouette is 255 ahead and 63 behind, so the slope is 192; in column 4, 64.
    let flat = bevel(EffectColors::Bevel { highlight: RED, shadow: Color::BLACK });
    assert_eq!(
        flat[2..10],
        [[0; 4], [192, 0, 0, 192], [64, 0, 0, 64], [0; 4], [0; 4], [0, 0, 0, 64], [0, 0, 0, 192], [0; 4]]
    );
    // On a ramp whose red is its position, slopes 192, 64, 0, -64, -192 lie at 128 - slope/2.
    let graded = bevel(EffectColors::GradientBevel(vec![
        Stop { ratio: 0, color: Color::BLACK },
        Stop { ratio: 255, color: RED },
    ]));
    assert_eq!(graded[3..9].iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), [32, 96, 128, 128, 160, 224]);
}

#[test]
fn a_convolution_weighs_neighbours_and_fills_in_past_the_edge() {
    let reds = |outside, preserve_alpha| {
        let weights = vec![1.0, 2.0, 0.0];
        let filter = Convolution { columns: 3, rows: 1, weights, divisor: 4.0, bias: 10.0, preserve_alpha, outside };
        let mut sheet = filtered(square(0.0, 0.0, 1.0, 1.0, Color::rgb(40, 0, 0)), Filter::Convolution(filter));
        sheet.add_to(sheet.scene.children(sheet.view.root)[0], square(1.0, 0.0, 1.0, 1.0, Color::rgb(200, 0, 0)));
        sheet.draw(2, 1).into_pixels()
    };
    // (40 + 2·40)/4 + 10 and (40 + 2·200)/4 + 10; with white beyond the edge, (255 + 2·40)/4 + 10.
    assert_eq!(reds(None, true), [[40, 10, 10, 255], [120, 10, 10, 255]]);
    assert_eq!(reds(Some(Color::WHITE), true)[0], [94, 74, 74, 255]);
    // Alpha becomes 3·255/4 + 10 = 201, and 120·201/255 = 95.
    assert_eq!(reds(None, false)[1], [95, 8, 8, 201]);
}

#[test]
fn a_colour_matrix_works_on_straight_colour_and_comes_before_the_colour_transform() {
    let mut matrix = [0.0; 20];
    (matrix[2], matrix[9], matrix[18]) = (0.5, 51.0, 1.0);
    let color = ColorTransform { add: [0, 0, 255, 0], ..ColorTransform::IDENTITY };
    let node = Node { color, ..square(0.0, 0.0, 1.0, 1.0, Color::rgba(0, 0, 200, 102)) };
    assert_eq!(at(&filtered(node, Filter::ColorMatrix(matrix)).draw(1, 1), 0, 0), [40, 20, 102, 102]);
}

#[test]
fn the_size_limit_is_judged_at_the_movies_own_size() {
    for (width, zoom, glows) in [(2000.0, 1.0, true), (3000.0, 1.0, false), (2000.0, 4.0, true)] {
        let mut sheet = filtered(square(2.0, 0.0, width, 9.0, BLUE), Filter::Effect(effect(EffectColors::Glow(RED))));
        (sheet.view.cache_limit, sheet.view.zoom, sheet.view.matrix) =
            (CacheLimit::Flash8, zoom, Matrix::scale(zoom, zoom));
        assert_eq!(at(&sheet.draw(20, 1), 2 * zoom as u32 - 1, 0)[0] > 0, glows, "{width} at {zoom}");
    }
}
