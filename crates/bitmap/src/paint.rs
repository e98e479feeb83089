//! The operations that change a bitmap without reading another.

use acetate_render::PixelRect;
use acetate_scene::{Color, ColorTransform, Image, Pixel};

use crate::data::{pixel_at, pixel_count, pixel_rect, rect_of, rows_of, shifted, span};
use crate::pixel::{ALPHA, color_of, straight};
use crate::price::Price;
use crate::{BitmapData, PixelPoint};

impl BitmapData {
    /// `setPixel`, which leaves the alpha as it is.
    pub fn set_rgb(&self, x: i32, y: i32, rgb: u32) {
        self.write(pixel_rect(x, y, 1, 1), Price::COPY, |_, old| self.stored(Color { a: old[ALPHA], ..color_of(rgb) }));
    }

    /// `setPixel32`.
    pub fn set_argb(&self, x: i32, y: i32, argb: u32) {
        self.fill_rect(pixel_rect(x, y, 1, 1), argb);
    }

    /// `setPixels` and `setVector`: fills `area` in reading order for as long as `colors` last, and says
    /// whether they did.
    pub fn set_pixels(&self, area: PixelRect, colors: impl IntoIterator<Item = u32>) -> bool {
        let mut colors = colors.into_iter().fuse();
        let mut is_complete = true;
        self.write(area, Price::CONVERT, |_, old| {
            let color = colors.next();
            is_complete &= color.is_some();
            color.map_or(old, |argb| self.stored(color_of(argb)))
        });
        is_complete
    }

    /// `fillRect`.
    pub fn fill_rect(&self, area: PixelRect, argb: u32) {
        let pixel = self.stored(color_of(argb));
        self.write_rows(area, Price::COPY, |_, row| row.fill(pixel));
    }

    /// `floodFill`. Says whether anything changed.
    pub fn flood_fill(&self, x: i32, y: i32, argb: u32) -> bool {
        let new = self.stored(color_of(argb));
        let Some(old) = pixel_at(&self.image(), x, y).filter(|&old| old != new) else { return false };
        self.bitmap().update(|image| {
            let mut seeds = vec![PixelPoint { x, y }];
            let mut bounds = PixelRect::EMPTY;
            let mut filled = 0;
            while let Some(seed) = seeds.pop() {
                let Some(run) = run_through(image, seed, old) else { continue };
                let pixels = span(image, run, seed.y);
                image.pixels_mut()[pixels].fill(new);
                bounds = bounds.union(run);
                filled += pixel_count(run);
                for y in [seed.y - 1, seed.y + 1] {
                    let is_old = |x| pixel_at(image, x, y) == Some(old);
                    let starts = (run.left..run.right).filter(|&x| is_old(x) && (x == run.left || !is_old(x - 1)));
                    seeds.extend(starts.map(|x| PixelPoint { x, y }));
                }
            }
            self.mark_dirty(bounds);
            self.add_cost(Price::SAMPLE.of(filled));
        });
        true
    }

    /// `colorTransform`. Pixels that are wholly transparent stay so.
    pub fn color_transform(&self, area: PixelRect, transform: ColorTransform) {
        // Flash takes a transform that only raises the alpha factor for one that does nothing.
        let mut capped = transform;
        capped.multiply[ALPHA] = capped.multiply[ALPHA].min(ColorTransform::IDENTITY.multiply[ALPHA]);
        if capped == ColorTransform::IDENTITY {
            return;
        }
        self.write(area, Price::CONVERT, |_, old| match old[ALPHA] {
            0 => old,
            _ => self.stored(transform.apply(straight(old).into())),
        });
    }

    /// `scroll`. What is uncovered keeps its pixels.
    pub fn scroll(&self, by: PixelPoint) {
        self.bitmap().update(|image| {
            let to = shifted(rect_of(image), by.x, by.y).intersection(rect_of(image));
            let from = shifted(to, -by.x, -by.y);
            let move_row = |y| {
                let source = span(image, from, y - by.y);
                let start = span(image, to, y).start;
                image.pixels_mut().copy_within(source, start);
            };
            // No row may be written before it has been read.
            if by.y > 0 {
                rows_of(to).rev().for_each(move_row)
            } else {
                rows_of(to).for_each(move_row)
            }
            self.mark_dirty(to);
            self.charge(Price::COPY, to);
        });
    }
}

/// The unbroken stretch of `color` in one row, around `point`.
fn run_through(image: &Image, point: PixelPoint, color: Pixel) -> Option<PixelRect> {
    let has_color = |&x: &i32| pixel_at(image, x, point.y) == Some(color);
    let left = (0..=point.x).rev().take_while(has_color).last()?;
    let right = (point.x..).take_while(has_color).last()? + 1;
    Some(PixelRect::new(left, point.y, right, point.y + 1))
}
