//! The first surface of a DirectDraw Surface file.

use acetate_scene::{Image, LimitError, Pixel};

use super::{damaged, premultiplied};
use crate::PictureError;

const HEADER_BYTES: usize = 128;
const DX10_HEADER_BYTES: usize = 20;
/// The side of a compressed block.
const BLOCK: usize = 4;

/// Flags of the pixel format.
const HAS_ALPHA: u32 = 0x1 | 0x2;
const HAS_FOUR_CC: u32 = 0x4;
const IS_LUMINANCE: u32 = 0x2_0000;

enum Encoding {
    /// So many bytes are decoded to sixteen RGBA pixels.
    Blocks(usize, fn(&[u8], &mut [u8], usize)),
    /// So many bytes hold a pixel, whose red, green, blue and alpha are under these masks.
    Masks(usize, [u32; 4]),
}

pub(crate) fn is_dds(file: &[u8]) -> bool {
    file.starts_with(b"DDS ")
}

/// `admit` decides whether a picture of this width and height may be decoded.
pub(crate) fn decode_dds(
    file: &[u8],
    admit: &dyn Fn(u32, u32) -> Result<(), LimitError>,
) -> Result<Image, PictureError> {
    let cut_off = || damaged("the DDS file is cut off");
    let (header, mut data) = file.split_first_chunk::<HEADER_BYTES>().ok_or_else(cut_off)?;
    let word = |offset: usize| u32::from_le_bytes(header.as_chunks().0[offset / 4]);
    let (height, width, flags) = (word(12), word(16), word(80));
    admit(width, height)?;
    let encoding = match &header[84..88] {
        _ if flags & HAS_FOUR_CC == 0 => {
            let colors = if flags & IS_LUMINANCE != 0 { [word(92); 3] } else { [word(92), word(96), word(100)] };
            let alpha = if flags & HAS_ALPHA != 0 { word(104) } else { 0 };
            Some(Encoding::Masks(word(88) as usize / 8, [colors[0], colors[1], colors[2], alpha]))
        }
        b"DXT1" => Some(Encoding::Blocks(8, bcdec_rs::bc1)),
        b"DXT3" => Some(Encoding::Blocks(16, bcdec_rs::bc2)),
        b"DXT5" => Some(Encoding::Blocks(16, bcdec_rs::bc3)),
        b"DX10" => {
            let (extension, rest) = data.split_first_chunk::<DX10_HEADER_BYTES>().ok_or_else(cut_off)?;
            data = rest;
            dxgi_encoding(u32::from_le_bytes(extension.as_chunks().0[0]))
        }
        _ => None,
    };
    let size = [width, height].map(|side| side as usize);
    let pixels = match encoding {
        Some(Encoding::Blocks(bytes, decode)) => unpack_blocks(data, size, bytes, decode),
        Some(Encoding::Masks(bytes @ 1..=4, masks)) => data
            .get(..size[0] * size[1] * bytes)
            .map(|data| data.chunks(bytes).map(|pixel| unmask(pixel, masks)).collect()),
        _ => return Err(damaged("its DDS format is not BC1, BC2, BC3, BC7 or plain pixels of up to 32 bits")),
    };
    pixels.and_then(|pixels| Image::from_pixels(width, height, pixels)).ok_or_else(cut_off)
}

/// By Direct3D's numbers, each of which comes typeless, plain and as sRGB.
fn dxgi_encoding(format: u32) -> Option<Encoding> {
    Some(match format {
        27..=29 => Encoding::Masks(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
        87 | 90 | 91 => Encoding::Masks(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
        70..=72 => Encoding::Blocks(8, bcdec_rs::bc1),
        73..=75 => Encoding::Blocks(16, bcdec_rs::bc2),
        76..=78 => Encoding::Blocks(16, bcdec_rs::bc3),
        97..=99 => Encoding::Blocks(16, bcdec_rs::bc7),
        _ => return None,
    })
}

fn unpack_blocks(
    data: &[u8],
    [width, height]: [usize; 2],
    bytes: usize,
    decode: fn(&[u8], &mut [u8], usize),
) -> Option<Vec<Pixel>> {
    let columns = width.div_ceil(BLOCK);
    let data = data.get(..columns * height.div_ceil(BLOCK) * bytes)?;
    let mut pixels = vec![[0; 4]; width * height];
    for (index, packed) in data.chunks(bytes).enumerate() {
        let mut block = [[0; 4]; BLOCK * BLOCK];
        decode(packed, block.as_flattened_mut(), 4 * BLOCK);
        for (at, &texel) in block.iter().enumerate() {
            let x = index % columns * BLOCK + at % BLOCK;
            let y = index / columns * BLOCK + at / BLOCK;
            if x < width && y < height {
                pixels[y * width + x] = premultiplied(texel);
            }
        }
    }
    Some(pixels)
}

/// A channel that has no mask is full.
fn unmask(bytes: &[u8], masks: [u32; 4]) -> Pixel {
    let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let channel = |mask: u32| (u64::from(bits & mask) * 255 + u64::from(mask / 2)).checked_div(mask.into());
    premultiplied(masks.map(|mask| channel(mask).map_or(255, |value| value as u8)))
}
