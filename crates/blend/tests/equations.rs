//! The integer kernels against the float reference, and SIMD against scalar code.

use acetate_blend::*;

fn readings() -> impl Iterator<Item = (BlendMode, Equations)> {
    BlendMode::all().flat_map(|mode| Equations::ALL.iter().map(move |&equations| (mode, equations)))
}

/// Every alpha of a ladder that holds the extremes, with colours from none to all of it.
fn valid_pixels() -> Vec<Pixel> {
    let alphas = (0..=255).step_by(15).chain([1, 2, 127, 128, 254]);
    let share = |alpha: u32, twelfths: u32| (alpha * twelfths / 12) as u8;
    alphas.flat_map(|a| (0..5).map(move |i| [share(a, i), share(a, 4 + i), share(a, 8 + i), a as u8])).collect()
}

#[test]
fn kernels_stay_near_the_reference_and_valid() {
    let pixels = valid_pixels();
    let unit = |pixel: Pixel| pixel.map(|v| f32::from(v) / 255.0);
    for (mode, equations) in readings() {
        for (&source, &destination) in pixels.iter().flat_map(|s| pixels.iter().map(move |d| (s, d))) {
            let got = blend_pixel(mode, equations, source, destination);
            let want = reference::blend(mode, equations, unit(source), unit(destination));
            // Flash doubles a truncated product in these two.
            let allowed =
                if [FlashMode::Difference.into(), FlashMode::Invert.into()].contains(&mode) { 2.0 } else { 1.01 };
            let near = (0..4).all(|i| (f32::from(got[i]) - want[i] * 255.0).abs() <= allowed && got[i] <= got[3]);
            assert!(near, "{mode} {equations}: {source:?} on {destination:?} gave {got:?}, not {want:?}");
        }
    }
}

#[test]
fn every_simd_level_gives_the_scalar_bytes() {
    let mut rng = fastrand::Rng::with_seed(7);
    // One pixel in eight is not validly premultiplied, as a careless caller's might be.
    let mut pixel = || {
        let alpha = [0, 255, rng.u8(..), rng.u8(..)][rng.usize(..4)];
        let most = if rng.u8(..8) == 0 { 255 } else { alpha };
        [rng.u8(..=most), rng.u8(..=most), rng.u8(..=most), alpha]
    };
    let (source, destination): (Vec<Pixel>, Vec<Pixel>) = (0..4005).map(|_| (pixel(), pixel())).unzip();
    for (mode, equations) in readings() {
        let want: Vec<_> = source.iter().zip(&destination).map(|(&s, &d)| blend_pixel(mode, equations, s, d)).collect();
        for level in simd_levels() {
            let mut got = destination.clone();
            blend_span(level, mode, equations, &source, &mut got);
            assert!(got == want, "{mode} {equations} at {level:?}");
        }
    }
}

#[test]
fn the_readings_differ_where_only_one_side_covers() {
    let (red, nothing) = ([255, 0, 0, 255], [0; 4]);
    assert_eq!(blend_pixel(FlashMode::Multiply.into(), Equations::Flash, red, nothing), red);
    assert_eq!(blend_pixel(FlashMode::Multiply.into(), Equations::Published, red, nothing), [0, 0, 0, 255]);
    assert_eq!(blend_pixel(FlashMode::Invert.into(), Equations::Flash, red, nothing), [255; 4]);
}

#[test]
fn layered_modes_give_the_values_worked_out_on_paper() {
    use LayeredMode::*;
    // fc = 0.8, fa = 0.5, bc = 0.6, ba = 0.75, so fc·fa = 0.4 and bc·(1-fa) = 0.3.
    let worked = [
        (None, 0.8, 0.5),
        (Over, 0.7, 0.875),
        (In, 0.3, 0.375),
        (Out, 0.3, 0.375),
        (Add, 1.0, 0.75),
        (Subtract, 0.2, 0.75),
        (Multiply, 0.54, 0.75),
        (Difference, 0.4, 0.75),
        (Lighten, 0.6, 0.75),
        (Darken, 0.5, 0.75),
        (Saturate, 0.84, 0.75),
        (Desaturate, 0.36, 0.75),
        (Illuminate, 0.78, 0.75),
    ];
    assert_eq!(worked.map(|(mode, ..)| mode), LayeredMode::ALL);
    for (mode, color, alpha) in worked {
        for level in simd_levels() {
            let mut stack = [[0.6, 0.6, 0.6, 0.75]];
            stack_span(level, mode, &[[0.8, 0.8, 0.8, 0.5]], &mut stack);
            assert!((stack[0][1] - color).abs() < 1e-6 && (stack[0][3] - alpha).abs() < 1e-6, "{mode}: {stack:?}");
        }
    }
}

#[test]
fn names_ignore_case_and_separators() {
    for name in ["Hard Light", "hardlight", "hard-light", " HARD_LIGHT "] {
        assert_eq!(BlendMode::from_name(name), Some(FlashMode::HardLight.into()));
    }
    assert_eq!(BlendMode::from_name("multiply"), Some(FlashMode::Multiply.into()));
    assert_eq!(BlendMode::from_name("illuminate"), Some(LayeredMode::Illuminate.into()));
    assert!(BlendMode::all().all(|mode| BlendMode::from_name(&mode.to_string()) == Some(mode)));
}
