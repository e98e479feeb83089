//! `encode`: part of a bitmap as a file.

use acetate_render::PixelRect;
use acetate_scene::Pixel;

use crate::BitmapData;
use crate::data::read_rows;
use crate::pixel::straight;
use crate::price::Price;

/// A file format, with its options.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    /// PNG.
    Png {
        /// Whether time counts for more than size.
        is_fast: bool,
    },
    /// JPEG, which drops the alpha.
    Jpeg {
        /// From 1 to 100.
        quality: u8,
    },
}

impl BitmapData {
    /// The file, unless `area` is empty or too large for the format.
    pub fn encode(&self, area: PixelRect, encoding: Encoding) -> Option<Vec<u8>> {
        let area = Some(area.intersection(self.rect())).filter(|area| !area.is_empty())?;
        self.charge(Price::ENCODE, area);
        let pixels: Vec<Pixel> = read_rows(&self.image(), area).flatten().map(|&pixel| straight(pixel)).collect();
        let mut file = Vec::new();
        match encoding {
            Encoding::Png { is_fast } => {
                let mut encoder = png::Encoder::new(&mut file, area.width(), area.height());
                encoder.set_color(if self.is_transparent() { png::ColorType::Rgba } else { png::ColorType::Rgb });
                encoder.set_compression(if is_fast { png::Compression::Fast } else { png::Compression::Balanced });
                let channels = if self.is_transparent() { 4 } else { 3 };
                let bytes: Vec<u8> = pixels.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
                encoder.write_header().ok()?.write_image_data(&bytes).ok()?;
            }
            Encoding::Jpeg { quality } => {
                let width = area.width().try_into().ok()?;
                let height = area.height().try_into().ok()?;
                let encoder = jpeg_encoder::Encoder::new(&mut file, quality);
                encoder.encode(pixels.as_flattened(), width, height, jpeg_encoder::ColorType::Rgba).ok()?;
            }
        }
        Some(file)
    }
}
