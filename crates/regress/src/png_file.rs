//! Pictures as files. A file holds straight colours, and the renderer premultiplied ones.

use std::path::Path;

use acetate_scene::{Color, Image, Limits};
use anyhow::{Context, Result};

/// The picture in a file.
pub fn read_picture(path: &Path) -> Result<Image> {
    let read = || -> Result<_> { Ok(acetate_swf::decode_image(&std::fs::read(path)?, &Limits::default())?) };
    read().with_context(|| path.display().to_string())
}

/// The very values in the file from which `picture` was read. Premultiplying has rounded the translucent ones.
pub(crate) fn stored_values(path: &Path, picture: &Image) -> Vec<[u8; 4]> {
    let is_opaque = picture.pixels().iter().all(|pixel| pixel[3] == 255);
    let stored = if is_opaque { None } else { decode_straight(path) };
    stored.filter(|values| values.len() == picture.pixels().len()).unwrap_or_else(|| straight(picture))
}

/// None unless the file is a PNG.
fn decode_straight(path: &Path) -> Option<Vec<[u8; 4]>> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).ok()?));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    Some(match reader.next_frame(&mut samples).ok()?.color_type {
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        _ => samples.as_chunks().0.to_vec(),
    })
}

/// The pixels as a PNG holds them.
pub(crate) fn straight(image: &Image) -> Vec<[u8; 4]> {
    let mut pixels = image.pixels().to_vec();
    for pixel in pixels.iter_mut().filter(|pixel| pixel[3] < 255) {
        *pixel = Color::from_premultiplied(*pixel).into();
    }
    pixels
}

/// A PNG file, from which the very same premultiplied pixels can be read again.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(straight(image).as_flattened())?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_premultiplied_pixel_survives_a_png() {
        let pixels = (0..=255).flat_map(|alpha| (0..=255).map(move |value: u8| [value.min(alpha), 0, alpha, alpha]));
        let image = Image::from_pixels(256, 256, pixels.collect()).unwrap();
        assert_eq!(
            acetate_swf::decode_image(&encode_png(&image).unwrap(), &acetate::Limits::default()).unwrap(),
            image
        );
    }
}
