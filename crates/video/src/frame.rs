//! A decoded picture, still in its codec's colours.

use crate::{Plane, color};

/// A picture that a decoder holds.
#[derive(Clone, Copy, Debug)]
pub enum Frame<'a> {
    /// Luma, and chroma at half its size.
    Yuv(Yuv<'a>),
    /// Opaque red, green and blue.
    Rgb {
        /// The length of a row.
        width: usize,
        /// The rows, from the top.
        pixels: &'a [[u8; 3]],
    },
}

/// A picture in planes, which may be larger than it.
#[derive(Clone, Copy, Debug)]
pub struct Yuv<'a> {
    /// The width to show.
    pub width: usize,
    /// The height to show.
    pub height: usize,
    /// Y, Cb and Cr.
    pub planes: &'a [Plane; 3],
    /// Opacity, by which the colours are already multiplied.
    pub alpha: Option<&'a Plane>,
    /// What the samples mean.
    pub color_space: ColorSpace,
}

/// How luma and chroma stand to red, green and blue. The default is BT.601 in video range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColorSpace {
    /// Whether it has the weights of BT.709.
    pub is_bt709: bool,
    /// Whether luma runs from 0 to 255, and not from 16 to 235.
    pub is_full_range: bool,
}

impl Frame<'_> {
    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        match *self {
            Self::Yuv(yuv) => (yuv.width, yuv.height),
            Self::Rgb { width, pixels } => (width, pixels.len() / width),
        }
    }

    /// Its pixels as premultiplied red, green, blue and alpha.
    pub fn to_rgba(&self) -> Vec<[u8; 4]> {
        match self {
            Self::Yuv(yuv) => color::to_rgba(yuv),
            Self::Rgb { pixels, .. } => pixels.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect(),
        }
    }
}
