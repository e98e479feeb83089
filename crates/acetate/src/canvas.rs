//! The caller's pixels.

use acetate_render::Target;

use crate::{ChannelOrder, Error, ErrorKind, Result};

/// Borrowed memory to draw into: rows of premultiplied pixels of four bytes, top row first.
#[derive(Debug)]
pub struct Canvas<'a>(pub(crate) Target<'a>);

impl<'a> Canvas<'a> {
    /// Rows of RGBA pixels with nothing between them. Fails if `bytes` is too short.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self> {
        Self::with_layout(bytes, width, height, (width as usize).saturating_mul(4), ChannelOrder::Rgba)
    }

    /// Rows that start `stride` bytes apart. Whatever lies between them is left alone.
    pub fn with_layout(
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
        order: ChannelOrder,
    ) -> Result<Self> {
        let length = bytes.len();
        Target::new(bytes, width, height, stride, order).map(Self).ok_or_else(|| {
            let message = format!("{length} bytes with a stride of {stride} do not hold {width}×{height} pixels");
            Error::new(ErrorKind::Argument, message)
        })
    }

    /// The length of a row, in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height()
    }
}
