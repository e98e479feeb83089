//! `pixelDissolve`: Morton's digital dissolve, from Graphics Gems. A shift register runs through
//! every state but 0 in a scattered order, and each state is read as a row and a column.

use crate::pixel::{color_of, straight};
use crate::transfer::Overlay;
use crate::{BitmapData, PixelPoint, Transfer};

/// The taps that give a register its longest period, from a width of 2 bits on.
#[rustfmt::skip]
const TAPS: [u32; 25] = [
    0x3, 0x6, 0xc, 0x14, 0x30, 0x60, 0xb8, 0x110, 0x240, 0x500, 0xca0, 0x1b00, 0x3500, 0x6000, 0xb400, 0x1_2000,
    0x2_0400, 0x7_2000, 0x9_0000, 0x14_0000, 0x30_0000, 0x42_0000, 0xd8_0000, 0x120_0000, 0x388_0000,
];

/// Unless told how many pixels to take, a dissolve is complete after this many calls.
const DEFAULT_STEPS: u32 = 30;

impl BitmapData {
    /// `pixelDissolve`: copies `count` scattered pixels, or sets them to `argb` if the source is this
    /// bitmap. Gives the seed that goes on from there.
    pub fn pixel_dissolve(&self, transfer: Transfer<'_>, seed: i32, count: Option<i32>, argb: u32) -> i32 {
        let area = transfer.area().intersection(self.rect());
        if area.is_empty() {
            return seed;
        }
        let column_bits = area.width().next_power_of_two().ilog2();
        let bits = column_bits + area.height().next_power_of_two().ilog2();
        let Some(&taps) = bits.checked_sub(2).and_then(|index| TAPS.get(index as usize)) else { return seed };

        let pixels = area.width() * area.height();
        let mut left = count.map_or(pixels / DEFAULT_STEPS, |count| count.max(0) as u32).min(pixels - 1);
        let period = (1 << bits) - 1;
        let seed = seed as u32;
        let mut state = if seed > period { seed % period } else { seed }.max(1);
        let overlay = (!transfer.source.is_same(self)).then(|| Overlay::of(transfer, self));
        let fill = self.stored(color_of(argb));
        self.mark_dirty(area);
        self.add_cost(left.into());
        self.bitmap().update(|image| {
            let mut dissolve = |column: u32, row: u32| {
                let place = PixelPoint { x: area.left + column as i32, y: area.top + row as i32 };
                let copied = overlay.as_ref().and_then(|overlay| overlay.pixel(place));
                let index = place.y as usize * image.width() as usize + place.x as usize;
                if let Some(pixel) = image.pixels_mut().get_mut(index) {
                    *pixel = copied.map_or(fill, |new| self.stored(straight(new)));
                }
            };
            // No state names the first pixel, so Flash takes it every time.
            dissolve(0, 0);
            while left > 0 {
                let column = state & ((1 << column_bits) - 1);
                let row = state >> column_bits;
                if column < area.width() && row < area.height() {
                    dissolve(column, row);
                    left -= 1;
                }
                state = (state >> 1) ^ if state & 1 == 1 { taps } else { 0 };
            }
        });
        state as i32
    }
}
