//! From luma and chroma to red, green and blue. As in Flash, a chroma sample serves its four pixels
//! with no interpolation.

use crate::{ColorSpace, Yuv};

/// The factors of the conversion, times 2¹³.
struct Factors {
    black: i16,
    luma: i16,
    red_by_cr: i16,
    green_by_cb: i16,
    green_by_cr: i16,
    blue_by_cb: i16,
}

impl Factors {
    fn new(space: ColorSpace) -> Self {
        let (red, blue) = if space.is_bt709 { (0.2126, 0.0722) } else { (0.299, 0.114) };
        let green = 1.0 - red - blue;
        let (black, luma, chroma) =
            if space.is_full_range { (0, 1.0, 1.0) } else { (16, 255.0 / 219.0, 255.0 / 224.0) };
        let fixed = |factor: f64| (factor * 8192.0).round() as i16;
        Self {
            black,
            luma: fixed(luma),
            red_by_cr: fixed(chroma * 2.0 * (1.0 - red)),
            green_by_cb: fixed(chroma * 2.0 * (1.0 - blue) * blue / green),
            green_by_cr: fixed(chroma * 2.0 * (1.0 - red) * red / green),
            blue_by_cb: fixed(chroma * 2.0 * (1.0 - blue)),
        }
    }
}

/// A level times a factor, in sixteenths of a level. It stays within 16 bits, for the sake of SIMD.
#[inline]
fn scale(level: i16, factor: i16) -> i16 {
    ((i32::from(level << 7) * i32::from(factor)) >> 16) as i16
}

pub(crate) fn to_rgba(yuv: &Yuv<'_>) -> Vec<[u8; 4]> {
    let factors = Factors::new(yuv.color_space);
    let [luma, cb, cr] = yuv.planes;
    let width = yuv.width;
    let mut pixels = vec![[0; 4]; width * yuv.height];
    let mut tints = [(); 3].map(|()| vec![[0; 2]; width.div_ceil(2)]);
    let opaque = vec![255; width];
    for (y, out) in pixels.chunks_exact_mut(width).enumerate() {
        if y % 2 == 0 {
            fill_tints(&mut tints, cb.row(y / 2), cr.row(y / 2), &factors);
        }
        let [red, green, blue] = tints.each_ref().map(|tint| &tint.as_flattened()[..width]);
        let luma = &luma.row(y)[..width];
        let alpha = &yuv.alpha.map_or(&opaque[..], |alpha| alpha.row(y))[..width];
        for x in 0..width {
            let grey = scale(i16::from(luma[x]) - factors.black, factors.luma) + 8;
            // Compression can leave a colour above its alpha, which premultiplied pixels must not have.
            let level = |tint: i16| u32::from((grey.wrapping_add(tint) >> 4).max(0).min(alpha[x].into()) as u16);
            let pixel = level(red[x]) | level(green[x]) << 8 | level(blue[x]) << 16 | u32::from(alpha[x]) << 24;
            out[x] = pixel.to_le_bytes();
        }
    }
    pixels
}

/// What a row of chroma adds to red, green and blue, for each pair of pixels.
fn fill_tints([red, green, blue]: &mut [Vec<[i16; 2]>; 3], cb: &[u8], cr: &[u8], factors: &Factors) {
    for ((red, (green, blue)), (&cb, &cr)) in red.iter_mut().zip(green.iter_mut().zip(blue)).zip(cb.iter().zip(cr)) {
        let cb = i16::from(cb) - 128;
        let cr = i16::from(cr) - 128;
        *red = [scale(cr, factors.red_by_cr); 2];
        *green = [-scale(cb, factors.green_by_cb) - scale(cr, factors.green_by_cr); 2];
        *blue = [scale(cb, factors.blue_by_cb); 2];
    }
}
