//! The picture never depends on threads, SIMD level, caches or damage tracking.

use acetate_render::{Background, PixelRect, Quality};

use crate::random::SIZE;
use crate::*;

#[test]
fn a_damaged_redraw_with_warm_caches_equals_a_cold_full_one() {
    for seed in 0..24 {
        let (mut sheet, mut nodes, mut rng) = (Sheet::new(), Vec::new(), fastrand::Rng::with_seed(seed));
        sheet.view.background = Background::Color(if seed % 2 == 0 { Color::WHITE } else { Color::TRANSPARENT });
        let (mut warm, mut image) = (renderer(1), Image::filled(SIZE.0, SIZE.1, [0; 4]));
        warm.set_cache_budget([0, 40_000, 1 << 24][seed as usize % 3]);
        for step in 0..120 {
            (0..rng.u8(1..3)).for_each(|_| random::change(&mut sheet, &mut nodes, &mut rng));
            let before = image.clone();
            let changed = warm.update(&sheet.scene, &sheet.view, &mut (&mut image).into()).unwrap();
            assert!(image == sheet.draw(SIZE.0, SIZE.1), "seed {seed}, step {step}");
            let mut differing = (0..).zip(before.pixels().iter().zip(image.pixels())).filter(|(_, (a, b))| a != b);
            assert!(
                differing.all(|(i, _)| changed.iter().any(|rect| rect.contains(i % SIZE.0 as i32, i / SIZE.0 as i32)))
            );
        }
    }
}

#[test]
fn threads_and_simd_levels_give_the_same_valid_bytes() {
    let mut threaded = renderer(3);
    for seed in 0..30 {
        let mut sheet = random::sheet(seed);
        (sheet.view.matrix, sheet.view.zoom) = (Matrix::scale(4.0, 4.0), 4.0);
        sheet.view.quality = [Quality::High, Quality::Medium, Quality::Low][seed as usize % 3];
        let want = sheet.draw_with(&mut threaded, 4 * SIZE.0, 4 * SIZE.1);
        assert!(want.pixels().iter().all(|pixel| pixel.iter().all(|&channel| channel <= pixel[3])), "seed {seed}");
        for level in acetate_blend::simd_levels() {
            let mut single = renderer(1);
            single.set_simd_level(level);
            assert!(sheet.draw_with(&mut single, 4 * SIZE.0, 4 * SIZE.1) == want, "seed {seed}, {level:?}");
        }
    }
}

#[test]
fn only_what_moved_is_redrawn_and_nothing_when_nothing_did() {
    let mut sheet = Sheet::with([square(0.0, 0.0, 400.0, 200.0, RED)]);
    let mover = sheet.add(square(100.0, 100.0, 5.0, 5.0, BLUE));
    let (mut renderer, mut image) = (renderer(1), Image::filled(400, 200, [0; 4]));
    let mut update =
        |sheet: &Sheet| renderer.update(&sheet.scene, &sheet.view, &mut (&mut image).into()).unwrap().to_vec();
    assert_eq!(update(&sheet), [PixelRect::new(0, 0, 400, 200)]);
    assert_eq!(update(&sheet), []);
    sheet.scene[mover].matrix.tx = 0.0;
    assert_eq!(update(&sheet), []);
    sheet.scene[mover].matrix.tx = 10.0;
    assert_eq!(update(&sheet), [PixelRect::new(96, 96, 128, 112)]);
}

#[test]
fn caches_stay_within_their_budget() {
    let mut renderer = renderer(1);
    renderer.set_cache_budget(200_000);
    for sheet in (0..20).map(random::sheet) {
        for _ in 0..2 {
            sheet.draw_with(&mut renderer, SIZE.0, SIZE.1);
            assert!(renderer.cache_bytes() <= 200_000);
        }
    }
}
