//! The memory that a picture is drawn into.

use acetate_scene::Image;

use crate::PixelRect;

/// The order of a pixel's four bytes. Colour is premultiplied in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChannelOrder {
    /// Red, green, blue, alpha.
    #[default]
    Rgba,
    /// Blue, green, red, alpha.
    Bgra,
}

/// Borrowed rows of pixels.
#[derive(Debug)]
pub struct Target<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: u32,
    pub height: u32,
    pub stride: usize,
    pub order: ChannelOrder,
}

impl<'a> Target<'a> {
    /// Rows that start `stride` bytes apart, if `bytes` holds them all. The last needs no padding.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32, stride: usize, order: ChannelOrder) -> Option<Self> {
        let row = (width as usize).checked_mul(4).filter(|&row| row <= stride)?;
        let length = match height.checked_sub(1) {
            Some(rows_before_last) => stride.checked_mul(rows_before_last as usize)?.checked_add(row)?,
            None => 0,
        };
        Some(Self { bytes: bytes.get_mut(..length)?, layout: Layout { width, height, stride, order } })
    }

    /// The length of a row, in pixels.
    pub fn width(&self) -> u32 {
        self.layout.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.layout.height
    }
}

impl<'a> From<&'a mut Image> for Target<'a> {
    fn from(image: &'a mut Image) -> Self {
        let (width, height) = (image.width(), image.height());
        let layout = Layout { width, height, stride: width as usize * 4, order: ChannelOrder::Rgba };
        Self { bytes: image.pixels_mut().as_flattened_mut(), layout }
    }
}

impl Layout {
    pub(crate) fn rect(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width as i32, self.height as i32)
    }
}
