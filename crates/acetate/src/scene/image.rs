//! Pictures that a display list can show.

use acetate_scene::Bitmap;

use crate::{Error, ErrorKind, Limits, Result};

/// Premultiplied RGBA pixels. Clones are the same image: a change shows wherever it is drawn.
#[derive(Clone, Debug)]
pub struct Image(pub(crate) Bitmap);

impl Image {
    /// Takes premultiplied RGBA pixels, top row first. Fails unless there are `width` times `height`.
    pub fn new(width: u32, height: u32, mut pixels: Vec<[u8; 4]>) -> Result<Self> {
        let count = pixels.len();
        make_valid(&mut pixels);
        let image = acetate_scene::Image::from_pixels(width, height, pixels);
        let image =
            image.ok_or_else(|| Error::new(ErrorKind::Argument, format!("{count} pixels are not {width}×{height}")))?;
        Ok(Self(Bitmap::new(image)))
    }

    /// Reads a PNG, a JPEG or the first frame of a GIF.
    pub fn decode(bytes: &[u8], limits: &Limits) -> Result<Self> {
        Ok(Self(Bitmap::new(decode(bytes, limits)?)))
    }

    /// The length of a row.
    pub fn width(&self) -> u32 {
        self.0.image().width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.image().height()
    }

    /// Changes the pixels in place. `change` must not use this image in any other way.
    pub fn update(&self, change: impl FnOnce(&mut [[u8; 4]])) {
        self.0.update(|image| {
            change(image.pixels_mut());
            make_valid(image.pixels_mut());
        });
    }
}

pub(crate) fn decode(bytes: &[u8], limits: &Limits) -> Result<acetate_scene::Image> {
    acetate_swf::decode_image(bytes, limits).map_err(|error| match error {
        acetate_swf::PictureError::Limit(error) => Error::limit(error),
        error => Error::new(ErrorKind::Format, error),
    })
}

/// The blend equations count on no channel exceeding alpha.
fn make_valid(pixels: &mut [[u8; 4]]) {
    for pixel in pixels {
        *pixel = pixel.map(|channel| channel.min(pixel[3]));
    }
}
