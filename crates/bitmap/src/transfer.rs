//! The operations that take a rectangle of one bitmap to a point of another, or of the same.

use std::sync::Arc;

use acetate_render::PixelRect;
use acetate_scene::{Image, Pixel};

use crate::data::{crop, pixel_at, rect_of, shifted, span};
use crate::pixel::{color_of, over, straight};
use crate::price::Price;
use crate::{BitmapData, Channel, PixelPoint};

/// The three arguments that these operations begin with.
#[derive(Clone, Copy, Debug)]
pub struct Transfer<'a> {
    /// The bitmap to read.
    pub source: &'a BitmapData,
    /// The part of it.
    pub rect: PixelRect,
    /// Where the corner of that goes.
    pub point: PixelPoint,
}

/// A second bitmap whose alpha fades what `copyPixels` copies.
#[derive(Clone, Copy, Debug)]
pub struct AlphaSource<'a> {
    /// The bitmap. One without an alpha channel has no effect.
    pub bitmap: &'a BitmapData,
    /// Its pixel that goes with the corner of the source's rectangle.
    pub point: PixelPoint,
}

/// How `threshold` compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
}

impl Operator {
    /// The operator that is written so.
    pub fn parse(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            "==" => Self::Equal,
            "!=" => Self::NotEqual,
            _ => return None,
        })
    }

    fn holds(self, left: u32, right: u32) -> bool {
        match self {
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }
}

/// The other arguments of `threshold`.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    /// Goes between the source's pixel and `level`.
    pub operator: Operator,
    /// What pixels are compared with.
    pub level: u32,
    /// The bits that are compared.
    pub mask: u32,
    /// What a pixel that passes becomes.
    pub argb: u32,
    /// Whether a pixel that fails is copied.
    pub copies_source: bool,
}

/// Pixels to read, laid over the destination. All places are the destination's.
pub(crate) struct Overlay {
    image: Arc<Image>,
    /// Where the corner of the image lies.
    corner: PixelPoint,
    /// The part that counts, which is inside the image.
    pub area: PixelRect,
}

impl Overlay {
    pub fn new(image: impl Into<Arc<Image>>, corner: PixelPoint) -> Self {
        let image = image.into();
        let area = shifted(rect_of(&image), corner.x, corner.y);
        Self { image, corner, area }
    }

    /// The part of `transfer` that lands on `destination`.
    pub fn of(transfer: Transfer<'_>, destination: &BitmapData) -> Self {
        let corner = transfer.source_corner();
        let mut overlay = Self::new(transfer.source.image(), corner);
        overlay.area = overlay.area.intersection(transfer.area()).intersection(destination.rect());
        if !transfer.source.is_same(destination) {
            return overlay;
        }
        // Holding the destination's own image would make the first write copy all of it.
        destination.charge(Price::COPY, overlay.area);
        let part = crop(&overlay.image, shifted(overlay.area, -corner.x, -corner.y));
        Self::new(part, PixelPoint { x: overlay.area.left, y: overlay.area.top })
    }

    pub fn pixel(&self, place: PixelPoint) -> Option<Pixel> {
        pixel_at(&self.image, place.x - self.corner.x, place.y - self.corner.y)
    }

    /// Hands `change` each row that lands on `destination`: its start, its pixels and those beneath.
    pub fn write_rows(
        &self,
        destination: &BitmapData,
        price: Price,
        mut change: impl FnMut(PixelPoint, &[Pixel], &mut [Pixel]),
    ) {
        let area = self.area.intersection(destination.rect());
        let own_area = shifted(area, -self.corner.x, -self.corner.y);
        destination.write_rows(area, price, |start, row| {
            let source = &self.image.pixels()[span(&self.image, own_area, start.y - self.corner.y)];
            change(start, &source[..row.len()], row);
        });
    }

    /// Replaces each pixel of `destination` by `mix` of the pixel over it and itself.
    pub fn mix(&self, destination: &BitmapData, price: Price, mut mix: impl FnMut(Pixel, Pixel) -> Pixel) {
        self.write_rows(destination, price, |_, source, row| {
            for (&new, old) in source.iter().zip(row) {
                *old = mix(new, *old);
            }
        });
    }

    pub fn copy(&self, destination: &BitmapData) {
        self.write_rows(destination, Price::COPY, |_, source, row| row.copy_from_slice(source));
    }
}

impl Transfer<'_> {
    /// Where the corner of the whole source lies in the destination.
    pub(crate) fn source_corner(&self) -> PixelPoint {
        let rect_corner = PixelPoint::new(self.rect.left, self.rect.top);
        PixelPoint { x: self.point.x - rect_corner.x, y: self.point.y - rect_corner.y }
    }

    /// Where the part of the rectangle that the source has lies in the destination.
    pub fn area(&self) -> PixelRect {
        let corner = self.source_corner();
        shifted(self.rect.intersection(self.source.rect()), corner.x, corner.y)
    }
}

impl BitmapData {
    /// `copyPixels`. Onto an opaque bitmap it always merges.
    pub fn copy_pixels(&self, transfer: Transfer<'_>, alpha: Option<AlphaSource<'_>>, merges: bool) {
        let merges = merges || !self.is_transparent();
        let has_alpha = transfer.source.is_transparent();
        let overlay = Overlay::of(transfer, self);
        let Some(alpha) = alpha.filter(|alpha| alpha.bitmap.is_transparent()) else {
            return if merges && has_alpha { overlay.mix(self, Price::BLEND, over) } else { overlay.copy(self) };
        };
        let rect = shifted(overlay.area, alpha.point.x - transfer.point.x, alpha.point.y - transfer.point.y);
        let point = PixelPoint { x: overlay.area.left, y: overlay.area.top };
        let alphas = Overlay::of(Transfer { source: alpha.bitmap, rect, point }, self);
        self.write(overlay.area.intersection(alphas.area), Price::CONVERT, |place, old| {
            let Some((pixel, [.., level])) = overlay.pixel(place).zip(alphas.pixel(place)) else { return old };
            // Flash divides by 256, and makes an exception of full alpha.
            let factor = if level == u8::MAX { 256 } else { u16::from(level) };
            let faded = pixel.map(|channel| ((u16::from(channel) * factor) >> 8) as u8);
            if merges { over(faded, old) } else { faded }
        });
    }

    /// `copyChannel`. Without a channel to read, it writes zeros.
    pub fn copy_channel(&self, transfer: Transfer<'_>, from: Option<Channel>, to: Channel) {
        Overlay::of(transfer, self).mix(self, Price::CONVERT, |new, old| {
            let mut channels = straight(old);
            channels[to as usize] = from.map_or(0, |from| straight(new)[from as usize]);
            self.stored(channels)
        });
    }

    /// `merge`, with the source's share of each of [`Channel::ALL`] in 256ths.
    pub fn merge(&self, transfer: Transfer<'_>, shares: [i32; 4]) {
        let shares = shares.map(|share| share.clamp(0, 256));
        Overlay::of(transfer, self).mix(self, Price::CONVERT, |new, old| {
            let new = straight(new).map(i32::from);
            let old = straight(old).map(i32::from);
            let mixed: [u8; 4] =
                std::array::from_fn(|i| ((new[i] * shares[i] + old[i] * (256 - shares[i])) >> 8) as u8);
            self.stored(mixed)
        });
    }

    /// `paletteMap`, with a table for each of [`Channel::ALL`]. A channel without one passes through.
    pub fn palette_map(&self, transfer: Transfer<'_>, tables: &[Option<[u32; 256]>; 4]) {
        let tables = Channel::ALL.map(|channel| {
            tables[channel as usize].unwrap_or_else(|| std::array::from_fn(|level| (level as u32) << channel.shift()))
        });
        Overlay::of(transfer, self).mix(self, Price::CONVERT, |new, _| {
            let entries = tables.iter().zip(straight(new)).map(|(table, level)| table[usize::from(level)]);
            self.stored(color_of(entries.fold(0, u32::wrapping_add)))
        });
    }

    /// `threshold`. Gives the number of pixels that passed.
    pub fn threshold(&self, transfer: Transfer<'_>, test: Threshold) -> u32 {
        let replacement = self.stored(color_of(test.argb));
        let mut passed = 0;
        Overlay::of(transfer, self).mix(self, Price::CONVERT, |new, old| {
            // Flash compares the pixel as it is stored, premultiplied.
            let [red, green, blue, alpha] = new;
            if test.operator.holds(u32::from_be_bytes([alpha, red, green, blue]) & test.mask, test.level & test.mask) {
                passed += 1;
                replacement
            } else if test.copies_source {
                self.stored(straight(new))
            } else {
                old
            }
        });
        passed
    }
}
