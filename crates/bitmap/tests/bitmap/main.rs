//! The operations of `BitmapData`, against values worked out by hand.

mod drawing;
mod pixels;

use acetate_bitmap::BitmapData;

/// A transparent bitmap of these colours, in rows of `width`.
fn bitmap(width: u32, colors: &[u32]) -> BitmapData {
    let bitmap = BitmapData::filled(width, colors.len() as u32 / width, true, 0);
    assert!(bitmap.set_pixels(bitmap.rect(), colors.iter().copied()));
    bitmap
}

fn colors(bitmap: &BitmapData) -> Vec<u32> {
    bitmap.pixels(bitmap.rect())
}

/// Changes when the pixels are copied.
fn address(bitmap: &BitmapData) -> usize {
    bitmap.bitmap().image().pixels().as_ptr().addr()
}
