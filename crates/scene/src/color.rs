//! Straight colours and Flash's fixed-point colour transforms.

use std::ops::Mul;

use acetate_blend::Pixel;

/// A colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The opaque colour that scripts write as `0xRRGGBB`.
    #[doc(hidden)]
    pub const fn from_rgb(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// As `0xRRGGBB`.
    #[doc(hidden)]
    pub const fn to_rgb(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// The colour of a premultiplied RGBA pixel.
    #[inline]
    pub fn from_premultiplied([r, g, b, a]: Pixel) -> Self {
        let alpha = u32::from(a);
        let straight =
            |channel: u8| (u32::from(channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
        Self::rgba(straight(r), straight(g), straight(b), a)
    }

    /// This colour as a premultiplied RGBA pixel.
    #[inline]
    pub fn premultiplied(self) -> Pixel {
        let scaled = |channel: u8| ((u32::from(channel) * u32::from(self.a) + 127) / 255) as u8;
        [scaled(self.r), scaled(self.g), scaled(self.b), self.a]
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

/// One channel of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Red.
    Red,
    /// Green.
    Green,
    /// Blue.
    Blue,
    /// Alpha.
    Alpha,
}

impl Channel {
    /// In the order in which arrays of four hold them.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Alpha];

    /// Its constant in `BitmapDataChannel`.
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The channel whose constant this is.
    pub fn from_bit(bit: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.bit() == bit)
    }

    /// Where it lies in `0xAARRGGBB`.
    pub fn shift(self) -> u32 {
        match self {
            Self::Alpha => 24,
            Self::Red => 16,
            Self::Green => 8,
            Self::Blue => 0,
        }
    }
}

/// Changes each straight channel `v` to `v·multiply/256 + add`, clamped.
///
/// `outer * inner` applies `inner` first, without clamping in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColorTransform {
    /// The factors for red, green, blue and alpha; 256 changes nothing.
    pub multiply: [i16; 4],
    /// The offsets for red, green, blue and alpha, in levels of 255.
    pub add: [i16; 4],
}

impl ColorTransform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { multiply: [256; 4], add: [0; 4] };

    /// Multiplies alpha by `opacity`, where 1 changes nothing.
    pub fn opacity(opacity: f64) -> Self {
        Self { multiply: [256, 256, 256, (opacity * 256.0).round() as i16], add: [0; 4] }
    }

    /// What becomes of `color`.
    #[inline]
    pub fn apply(&self, color: Color) -> Color {
        let channels: [u8; 4] = color.into();
        Color::from(std::array::from_fn(|i| {
            (((i32::from(channels[i]) * i32::from(self.multiply[i])) >> 8) + i32::from(self.add[i])).clamp(0, 255) as u8
        }))
    }
}

impl Default for ColorTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for ColorTransform {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        // Flash lets these wrap in 16 bits.
        let scaled = |i: usize, value: i16| ((i32::from(self.multiply[i]) * i32::from(value)) >> 8) as i16;
        Self {
            multiply: std::array::from_fn(|i| scaled(i, inner.multiply[i])),
            add: std::array::from_fn(|i| self.add[i].wrapping_add(scaled(i, inner.add[i]))),
        }
    }
}
