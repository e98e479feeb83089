//! From JPEG, PNG, GIF and the lossless tags to pixels.

use std::io::Cursor;

use acetate_scene::{Color, Image, LimitError, Limits, Pixel};
use bytes::Bytes;
use swf::BitmapFormat;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use crate::container::inflate;
use crate::gfx::{decode_dds, is_dds};

const PNG: &[u8] = b"\x89PNG";
const GIF: &[u8] = b"GIF8";
const JPEG: &[u8] = b"\xff\xd8";
const JPEG_END: &[u8] = b"\xff\xd9";

/// Why a picture cannot be decoded.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// Its data is damaged.
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    /// It is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

fn damaged(error: impl ToString) -> PictureError {
    PictureError::Damaged(error.to_string().trim().into())
}

#[derive(Clone, Debug)]
pub(crate) enum Encoded {
    /// A JPEG, PNG or GIF. A JPEG may have its tables apart, and a zlib-packed alpha plane.
    File {
        tables: Bytes,
        data: Bytes,
        alpha: Bytes,
    },
    Lossless {
        format: BitmapFormat,
        has_alpha: bool,
        width: u16,
        height: u16,
        data: Bytes,
    },
}

impl Encoded {
    pub fn has_alpha(&self) -> bool {
        match self {
            Self::File { data, alpha, .. } => !alpha.is_empty() || data.first() != JPEG.first(),
            Self::Lossless { has_alpha, .. } => *has_alpha,
        }
    }

    /// The width and height, from the headers alone.
    pub fn size(&self) -> Result<(u32, u32), PictureError> {
        match self {
            Self::Lossless { width, height, .. } => Ok(((*width).into(), (*height).into())),
            Self::File { data, .. } if data.starts_with(PNG) => Ok(png_reader(data)?.info().size()),
            Self::File { data, .. } if data.starts_with(GIF) => gif_reader(data).map(|(_, size)| size),
            Self::File { tables, data, .. } => {
                jpeg_reader(&repair_jpeg(&[&tables[..], data].concat())).map(|(_, size)| size)
            }
        }
    }

    /// The caller has checked the [`Encoded::size`].
    pub fn decode(&self) -> Result<Image, PictureError> {
        match self {
            Self::File { tables, data, alpha } => decode_file(tables, data, alpha, &|_, _| Ok(())),
            Self::Lossless { format, has_alpha, width, height, data } => {
                Ok(decode_lossless(*format, *has_alpha, *width, *height, data))
            }
        }
    }

    /// The usual ending and the bytes of a file that other programs read, unless it is in a format of SWF's own.
    /// A JPEG's alpha is not in it.
    pub fn file(&self) -> Option<(&'static str, Vec<u8>)> {
        match self {
            Self::Lossless { .. } => None,
            Self::File { data, .. } if data.is_empty() => None,
            Self::File { data, .. } if is_dds(data) => Some(("dds", data.to_vec())),
            Self::File { data, .. } if data.starts_with(PNG) => Some(("png", data.to_vec())),
            Self::File { data, .. } if data.starts_with(GIF) => Some(("gif", data.to_vec())),
            Self::File { tables, data, .. } => Some(("jpg", repair_jpeg(&[&tables[..], data].concat()))),
        }
    }
}

/// Decides whether a picture of this width and height may be decoded.
type Admit<'a> = &'a dyn Fn(u32, u32) -> Result<(), LimitError>;

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    [PNG, GIF, JPEG].iter().any(|signature| bytes.starts_with(signature)) || is_dds(bytes)
}

/// Decodes a whole JPEG, PNG or first frame of a GIF.
pub fn decode_image(bytes: &[u8], limits: &Limits) -> Result<Image, PictureError> {
    if is_cut_off_jpeg(bytes) {
        return Err(damaged("it is cut off"));
    }
    decode_what_is_there(bytes, limits)
}

/// Whether a loose JPEG lacks its end marker. The decoder would fill in the rest without a word.
pub(crate) fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(JPEG) && !split_jpeg(bytes).1.windows(2).any(|marker| marker == JPEG_END)
}

/// Like [`decode_image`], but a JPEG may be cut off.
pub(crate) fn decode_what_is_there(bytes: &[u8], limits: &Limits) -> Result<Image, PictureError> {
    decode_file(&[], bytes, &[], &|width, height| limits.check_bitmap(width, height))
}

fn decode_file(tables: &[u8], data: &[u8], alpha: &[u8], admit: Admit<'_>) -> Result<Image, PictureError> {
    if data.starts_with(PNG) {
        return decode_png(data, admit);
    }
    if is_dds(data) {
        return decode_dds(data, admit);
    }
    if data.starts_with(GIF) {
        return decode_gif(data, admit);
    }
    let mut image = decode_jpeg(&repair_jpeg(&[tables, data].concat()), admit)?;
    let alpha = if alpha.is_empty() { Vec::new() } else { inflate(alpha, image.pixels().len()) };
    for (pixel, alpha) in image.pixels_mut().iter_mut().zip(alpha) {
        *pixel = clamped([pixel[0], pixel[1], pixel[2], alpha]);
    }
    Ok(image)
}

/// Colour that is stored premultiplied may exceed its alpha, above all after JPEG's losses.
fn clamped([r, g, b, a]: Pixel) -> Pixel {
    [r.min(a), g.min(a), b.min(a), a]
}

/// Flash's tools leave start and end markers between the segments, and may omit the last one.
fn repair_jpeg(data: &[u8]) -> Vec<u8> {
    let (headers, scans) = split_jpeg(data);
    [&headers[..], scans, if scans.ends_with(JPEG_END) { &[] } else { JPEG_END }].concat()
}

/// The segments before the first scan, without stray markers, and all that follows them.
fn split_jpeg(mut rest: &[u8]) -> (Vec<u8>, &[u8]) {
    const START_OF_SCAN: u8 = 0xda;
    let mut headers = JPEG.to_vec();
    loop {
        match *rest {
            [0xff, 0xd8 | 0xd9, ..] => rest = &rest[2..],
            [0xff, 0xff, ..] => rest = &rest[1..],
            [0xff, marker, high, low, ..] if marker != START_OF_SCAN => {
                let (segment, after) = rest.split_at(rest.len().min(2 + usize::from(u16::from_be_bytes([high, low]))));
                headers.extend(segment);
                rest = after;
            }
            _ => return (headers, rest),
        }
    }
}

type JpegReader<'a> = zune_jpeg::JpegDecoder<Cursor<&'a [u8]>>;

fn jpeg_reader(data: &[u8]) -> Result<(JpegReader<'_>, (u32, u32)), PictureError> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(data), options);
    decoder.decode_headers().map_err(damaged)?;
    let info = decoder.info().ok_or_else(|| damaged("no frame header"))?;
    Ok((decoder, (info.width.into(), info.height.into())))
}

fn decode_jpeg(data: &[u8], admit: Admit<'_>) -> Result<Image, PictureError> {
    let (mut decoder, (width, height)) = jpeg_reader(data)?;
    admit(width, height)?;
    from_samples(width, height, &decoder.decode().map_err(damaged)?)
}

fn png_reader(data: &[u8]) -> Result<png::Reader<Cursor<&[u8]>>, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(data));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    // Flash does not look at them.
    decoder.ignore_checksums(true);
    decoder.read_info().map_err(damaged)
}

fn decode_png(data: &[u8], admit: Admit<'_>) -> Result<Image, PictureError> {
    let mut reader = png_reader(data)?;
    admit(reader.info().width, reader.info().height)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("impossible size"))?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    from_samples(frame.width, frame.height, &samples[..frame.buffer_size()])
}

type GifReader<'a> = gif::Decoder<&'a [u8]>;

fn gif_reader(data: &[u8]) -> Result<(GifReader<'_>, (u32, u32)), PictureError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(data).map_err(damaged)?;
    let frame = decoder.next_frame_info().map_err(damaged)?.ok_or_else(|| damaged("no frame"))?;
    let size = (frame.width.into(), frame.height.into());
    Ok((decoder, size))
}

fn decode_gif(data: &[u8], admit: Admit<'_>) -> Result<Image, PictureError> {
    let (mut decoder, (width, height)) = gif_reader(data)?;
    admit(width, height)?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    from_samples(width, height, &samples)
}

/// From straight grey or RGB samples, with or without alpha.
fn from_samples(width: u32, height: u32, samples: &[u8]) -> Result<Image, PictureError> {
    let channels = samples.len().checked_div(width as usize * height as usize).unwrap_or(0).max(1);
    let pixels = samples.chunks_exact(channels).map(|pixel| match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => Color::rgba(grey, grey, grey, alpha).premultiplied(),
        [r, g, b] => [r, g, b, 255],
        [r, g, b, a] => Color::rgba(r, g, b, a).premultiplied(),
        _ => [0; 4],
    });
    Image::from_pixels(width, height, pixels.collect()).ok_or_else(|| damaged("too few pixels"))
}

fn decode_lossless(format: BitmapFormat, has_alpha: bool, width: u16, height: u16, packed: &[u8]) -> Image {
    let (pixel_bytes, colors) = match format {
        BitmapFormat::ColorMap8 { num_colors } => (1, usize::from(num_colors) + 1),
        BitmapFormat::Rgb15 => (2, 0),
        BitmapFormat::Rgb32 => (4, 0),
    };
    let color_bytes = if has_alpha { 4 } else { 3 };
    let stride = (usize::from(width) * pixel_bytes).next_multiple_of(4);
    let data = inflate(packed, colors * color_bytes + stride * usize::from(height));
    let (palette, rows) = data.split_at(data.len().min(colors * color_bytes));
    let palette: Vec<Pixel> = palette
        .chunks_exact(color_bytes)
        .map(|color| clamped([color[0], color[1], color[2], color.get(3).copied().unwrap_or(255)]))
        .collect();
    let missing = [0, 0, 0, if has_alpha { 0 } else { 255 }];
    let mut image = Image::filled(width.into(), height.into(), missing);
    for (row, bytes) in image.pixels_mut().chunks_mut(usize::from(width.max(1))).zip(rows.chunks(stride.max(1))) {
        for (pixel, bytes) in row.iter_mut().zip(bytes.chunks_exact(pixel_bytes)) {
            *pixel = match *bytes {
                [index] => palette.get(usize::from(index)).copied().unwrap_or(missing),
                [high, low] => {
                    let channel = |shift: u8| (((u16::from_be_bytes([high, low]) >> shift & 31) * 255 + 15) / 31) as u8;
                    [channel(10), channel(5), channel(0), 255]
                }
                [a, r, g, b] => clamped([r, g, b, if has_alpha { a } else { 255 }]),
                _ => missing,
            };
        }
    }
    image
}
