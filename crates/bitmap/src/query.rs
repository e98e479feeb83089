//! The operations that only read.

use acetate_render::PixelRect;
use acetate_scene::{Image, Pixel};

use crate::data::{pixel_at, read_rows, shifted};
use crate::pixel::{ALPHA, argb_of, color_of, straight};
use crate::price::Price;
use crate::{BitmapData, PixelPoint};

/// What `compare` finds.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// Every pixel is the same.
    Equal,
    /// The widths differ.
    WidthsDiffer,
    /// The widths agree, and the heights differ.
    HeightsDiffer,
    /// The differences, pixel by pixel.
    Different(BitmapData),
}

impl BitmapData {
    /// `getPixel32`, which is 0 outside the bitmap.
    pub fn argb(&self, x: i32, y: i32) -> u32 {
        pixel_at(&self.image(), x, y).map_or(0, argb_of)
    }

    /// `getPixel`, which is 0 outside the bitmap.
    pub fn rgb(&self, x: i32, y: i32) -> u32 {
        self.argb(x, y) & 0xff_ffff
    }

    /// `getPixels` and `getVector`: the colours of `area` in reading order.
    pub fn pixels(&self, area: PixelRect) -> Vec<u32> {
        self.charge(Price::CONVERT, area.intersection(self.rect()));
        read_rows(&self.image(), area).flatten().map(|&pixel| argb_of(pixel)).collect()
    }

    /// `histogram`: for each of [`Channel::ALL`](crate::Channel::ALL), how many pixels have each level.
    pub fn histogram(&self, area: PixelRect) -> [[u32; 256]; 4] {
        self.charge(Price::CONVERT, area.intersection(self.rect()));
        let mut counts = [[0; 256]; 4];
        for &pixel in read_rows(&self.image(), area).flatten() {
            for (channel, level) in counts.iter_mut().zip(straight(pixel)) {
                channel[usize::from(level)] += 1;
            }
        }
        counts
    }

    /// `getColorBoundsRect`: the bounds of the pixels that have the colour under `mask`, or of all the
    /// others if not `finds_color`.
    pub fn color_bounds(&self, mask: u32, argb: u32, finds_color: bool) -> PixelRect {
        self.charge(Price::BLEND, self.rect());
        // Flash compares pixels as they are stored: premultiplied, or with an alpha that is always full.
        let mut mask: Pixel = color_of(mask).into();
        if !self.is_transparent() {
            mask[ALPHA] = u8::MAX;
        }
        let mask = u32::from_ne_bytes(mask);
        let color = u32::from_ne_bytes(self.stored(color_of(argb)));
        let is_wanted = |&pixel: &Pixel| (u32::from_ne_bytes(pixel) & mask == color) == finds_color;

        let mut bounds = PixelRect::EMPTY;
        for (y, row) in (0..).zip(read_rows(&self.image(), self.rect())) {
            if let Some(first) = row.iter().position(is_wanted) {
                let last = row.iter().rposition(is_wanted).unwrap_or(first);
                bounds = bounds.union(PixelRect::new(first as i32, y, last as i32 + 1, y + 1));
            }
        }
        // Flash cannot tell the top left pixel alone from nothing.
        if bounds == PixelRect::new(0, 0, 1, 1) { PixelRect::EMPTY } else { bounds }
    }

    /// `hitTest` against a rectangle, or a point as one pixel, with this bitmap's corner at `corner`.
    pub fn hits_rect(&self, corner: PixelPoint, least_alpha: u8, area: PixelRect) -> bool {
        let area = shifted(area, -corner.x, -corner.y).intersection(self.rect());
        self.charge(Price::BLEND, area);
        read_rows(&self.image(), area).flatten().any(|pixel| pixel[ALPHA] >= least_alpha)
    }

    /// `hitTest` against another bitmap. Each comes with the place of its corner and its threshold.
    pub fn hits_bitmap(
        &self,
        corner: PixelPoint,
        least_alpha: u8,
        other: &Self,
        other_corner: PixelPoint,
        other_least_alpha: u8,
    ) -> bool {
        let offset = PixelPoint { x: other_corner.x - corner.x, y: other_corner.y - corner.y };
        let overlap = shifted(other.rect(), offset.x, offset.y).intersection(self.rect());
        self.charge(Price::BLEND, overlap);
        let ours = self.image();
        let theirs = other.image();
        let their_pixels = read_rows(&theirs, shifted(overlap, -offset.x, -offset.y)).flatten();
        let mut pairs = read_rows(&ours, overlap).flatten().zip(their_pixels);
        pairs.any(|(ours, theirs)| ours[ALPHA] >= least_alpha && theirs[ALPHA] >= other_least_alpha)
    }

    /// `compare`.
    pub fn compare(&self, other: &Self) -> Comparison {
        let ours = self.image();
        let theirs = other.image();
        if ours.width() != theirs.width() {
            return Comparison::WidthsDiffer;
        }
        if ours.height() != theirs.height() {
            return Comparison::HeightsDiffer;
        }
        self.charge(Price::COPY, self.rect());
        if ours == theirs {
            return Comparison::Equal;
        }
        self.charge(Price::CONVERT, self.rect());
        let pixels = ours.pixels().iter().zip(theirs.pixels()).map(|(&a, &b)| difference(a, b)).collect();
        let image = Image::from_pixels(ours.width(), ours.height(), pixels).unwrap_or_default();
        Comparison::Different(Self::from_image(image, true))
    }
}

/// The difference of the colours, opaque; or, if only the alphas differ, white with their difference.
fn difference(ours: Pixel, theirs: Pixel) -> Pixel {
    let [ours, theirs] = [ours, theirs].map(straight);
    match std::array::from_fn(|i| ours[i].wrapping_sub(theirs[i])) {
        [0, 0, 0, alpha] => [alpha; 4],
        [red, green, blue, _] => [red, green, blue, u8::MAX],
    }
}
