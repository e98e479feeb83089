use acetate::texture::{Layer, Texture, compose};
use acetate::{LayeredMode, Limits};
use png::{BitDepth, ColorType};

/// The table of the manual, in double precision.
fn equation(mode: &str, fc: f64, fa: f64, bc: f64, ba: f64) -> (f64, f64) {
    match mode {
        "none" => (fc, fa),
        "over" => (fc * fa + bc * (1.0 - fa), 1.0 - (1.0 - ba) * (1.0 - fa)),
        "in" => (bc * fa, ba * fa),
        "out" => (bc * (1.0 - fa), ba * (1.0 - fa)),
        "add" => (bc + fc * fa, ba),
        "subtract" => (bc - fc * fa, ba),
        "multiply" => (bc * (fc * fa + 1.0 - fa), ba),
        "difference" => ((fc * fa - bc).abs() * fa + bc * (1.0 - fa), ba),
        "lighten" => ((fc * fa).max(bc) * fa + bc * (1.0 - fa), ba),
        "darken" => ((fc * fa).min(bc) * fa + bc * (1.0 - fa), ba),
        "saturate" => (bc * (1.0 + fc * fa), ba),
        "desaturate" => (bc * (1.0 - fc * fa), ba),
        _ => (bc * (2.0 * fc * fa + 1.0 - fa), ba),
    }
}

#[test]
fn random_stacks_are_within_a_level_of_the_equations_even_when_they_leave_the_range() {
    let mut rng = fastrand::Rng::with_seed(5);
    let pictures: Vec<Vec<[u8; 4]>> = (0..4).map(|_| (0..600).map(|_| rng.u32(..).to_le_bytes()).collect()).collect();
    let textures: Vec<_> = pictures.iter().map(|picture| Texture::from_rgba8(30, 20, picture).unwrap()).collect();
    let (mut left_the_range, opacities) = (false, [1.0, 1.0, 0.7, 1.0]);
    for (&mode, middle) in
        LayeredMode::ALL.iter().flat_map(|mode| [(mode, LayeredMode::Add), (mode, LayeredMode::Subtract)])
    {
        let modes = [LayeredMode::None, middle, mode, LayeredMode::Multiply];
        let layers = [0, 1, 2, 3].map(|i| Layer::new(modes[i], &textures[i]).opacity(opacities[i]));
        for (index, got) in compose(30, 20, &layers).unwrap().to_rgba8().into_iter().enumerate() {
            for channel in 0..3 {
                let (color, alpha) = (0..4).fold((0.0, 0.0), |(bc, ba), i| {
                    let texel = pictures[i][index].map(|value| f64::from(value) / 255.0);
                    left_the_range |= !(0.0..=1.0).contains(&bc);
                    equation(modes[i].name(), texel[channel], texel[3] * opacities[i], bc, ba)
                });
                let near = |got: u8, want: f64| (f64::from(got) - want.clamp(0.0, 1.0) * 255.0).abs() < 0.51;
                assert!(near(got[channel], color) && near(got[3], alpha), "{mode} after {middle}");
            }
        }
    }
    assert!(left_the_range);
}

#[test]
fn every_kind_of_png_is_read_in_full() {
    let read = |color, depth, samples: &[u8]| {
        Texture::decode(&crate::png(1, color, depth, samples), &Limits::default()).unwrap().rgba16()[0]
    };
    assert_eq!(read(ColorType::Grayscale, BitDepth::One, &[0x80]), [65535; 4]);
    assert_eq!(read(ColorType::Grayscale, BitDepth::Sixteen, &[1, 2]), [258, 258, 258, 65535]);
    assert_eq!(read(ColorType::GrayscaleAlpha, BitDepth::Eight, &[1, 0]), [257, 257, 257, 0]);
    assert_eq!(read(ColorType::Indexed, BitDepth::Eight, &[0]), [257, 514, 771, 1799]);
    assert_eq!(read(ColorType::Rgb, BitDepth::Sixteen, &[0, 1, 0, 2, 0, 3]), [1, 2, 3, 65535]);
    assert_eq!(read(ColorType::Rgba, BitDepth::Eight, &[255, 0, 0, 1]), [65535, 0, 0, 257]);
}

#[test]
fn unequal_sizes_are_named_unless_resized() {
    let texture = Texture::from_rgba8(2, 1, &[[255, 0, 0, 255], [0, 255, 0, 0]]).unwrap();
    let error = compose(1, 1, &[Layer::new(LayeredMode::None, &texture)]).unwrap_err();
    assert_eq!(error.to_string(), "layer 1 is 2×1, but the stack is 1×1");
    assert_eq!(texture.resized(1, 1).unwrap().to_rgba8(), [[255, 0, 0, 128]]);
}
