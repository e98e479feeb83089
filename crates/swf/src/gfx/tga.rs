//! Truevision's TGA: true colour, grey or a palette, plain or in runs.

use acetate_scene::{Image, Limits, Pixel};

use super::{damaged, premultiplied};
use crate::PictureError;

const HEADER_BYTES: usize = 18;
const WITH_PALETTE: u8 = 1;
/// Added to the image type.
const IN_RUNS: u8 = 8;
/// Bits of the descriptor.
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_FIRST: u8 = 0x20;

pub(super) fn decode(file: &[u8], limits: &Limits) -> Result<Image, PictureError> {
    let unknown = || damaged("it is not a DDS, TGA, PNG, JPEG or GIF file");
    let cut_off = || damaged("the TGA file is cut off");
    let (header, rest) = file.split_first_chunk::<HEADER_BYTES>().ok_or_else(unknown)?;
    let number = |offset: usize| usize::from(u16::from_le_bytes([header[offset], header[offset + 1]]));
    let [id_bytes, has_palette, image_type, .., pixel_bits, descriptor] = *header;
    let (width, height) = (number(12), number(14));
    let pixel_bytes = usize::from(pixel_bits / 8);
    let entry_bytes = usize::from(header[7] / 8).max(1);
    if !matches!((image_type & !IN_RUNS, pixel_bits, width * height), (1 | 3, 8, 1..) | (2, 24 | 32, 1..)) {
        return Err(unknown());
    }
    limits.check_bitmap(width as u32, height as u32)?;

    let palette_bytes = if has_palette == 0 { 0 } else { number(5) * entry_bytes };
    let rest = rest.get(id_bytes.into()..).ok_or_else(cut_off)?;
    let (palette, data) = rest.split_at_checked(palette_bytes).ok_or_else(cut_off)?;
    let palette: Vec<Pixel> = palette.chunks(entry_bytes).map(color).collect();
    let pixel = |bytes: &[u8]| match image_type & !IN_RUNS {
        WITH_PALETTE => palette.get(usize::from(bytes[0]).wrapping_sub(number(3))).copied().unwrap_or_default(),
        _ => color(bytes),
    };
    let count = width * height;
    let mut pixels = match image_type & IN_RUNS {
        0 => data.get(..count * pixel_bytes).map(|data| data.chunks(pixel_bytes).map(pixel).collect()),
        _ => unpack_runs(data, count, pixel_bytes, pixel),
    }
    .ok_or_else(cut_off)?;

    let is_bottom_first = descriptor & TOP_FIRST == 0;
    if is_bottom_first {
        pixels.reverse();
    }
    if is_bottom_first != (descriptor & RIGHT_TO_LEFT != 0) {
        pixels.chunks_mut(width).for_each(<[Pixel]>::reverse);
    }
    Image::from_pixels(width as u32, height as u32, pixels).ok_or_else(cut_off)
}

fn color(bytes: &[u8]) -> Pixel {
    match *bytes {
        [b, g, r, a] => premultiplied([r, g, b, a]),
        [b, g, r] => [r, g, b, 255],
        [grey] => [grey, grey, grey, 255],
        _ => [0; 4],
    }
}

/// Each packet has a count, and one pixel to repeat or that many to copy.
fn unpack_runs(
    mut data: &[u8],
    count: usize,
    pixel_bytes: usize,
    pixel: impl Fn(&[u8]) -> Pixel,
) -> Option<Vec<Pixel>> {
    let mut pixels = Vec::new();
    while pixels.len() < count {
        let (&head, rest) = data.split_first()?;
        let length = usize::from(head & 0x7f) + 1;
        let stored = if head & 0x80 == 0 { length } else { 1 };
        let (packet, rest) = rest.split_at_checked(stored * pixel_bytes)?;
        pixels.extend(packet.chunks(pixel_bytes).map(&pixel).cycle().take(length));
        data = rest;
    }
    pixels.truncate(count);
    Some(pixels)
}
