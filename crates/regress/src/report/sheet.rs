//! Pictures as the page gets them.
//!
//! A canvas rounds the colours of translucent pixels, so they do not travel as PNGs. Each byte of straight
//! RGBA is stored less the one above it, and the whole is deflated, which a browser undoes by itself.
//!
//! A large picture also has a small copy. A case opens with that, and the page unpacks all of the pixels
//! only when someone looks closer.

use std::io::Write;

use acetate_render::PixelRect;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

/// A picture with more pixels than this gets a small copy.
const MOST_AT_ONCE: usize = 640 * 480;
/// About the width of a pane when three are side by side.
const PREVIEW_SIDE: usize = 512;

type Pixel = [u8; 4];

/// A picture at its place.
#[derive(Serialize)]
pub(super) struct Sheet {
    x: i32,
    y: i32,
    width: usize,
    height: usize,
    /// The part of it that is stored.
    part: Part,
    /// Whether the rest is that of the actual picture. Otherwise it is transparent.
    over_actual: bool,
    preview: Option<Part>,
    /// How many pixels make one of the preview's, each way.
    shrink: usize,
}

#[derive(Serialize)]
struct Part {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    /// The number of its data.
    data: usize,
}

/// What a sheet is, which decides how it is stored.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Picture,
    /// One that is mostly like the actual picture, which is this.
    Variant(&'a [Pixel]),
    /// A heat map, on which no wrong pixel may get lost.
    Marks,
}

/// Collects the data of an exhibit's sheets.
#[derive(Default)]
pub(super) struct Packer {
    /// As Base64, by number.
    data: Vec<String>,
    /// The numbers of the previews.
    previews: Vec<usize>,
}

impl Packer {
    /// All the data with its numbers, the previews first, for the page can show those while the rest is on its way.
    pub fn into_data(self) -> Vec<(usize, String)> {
        let mut data: Vec<_> = self.data.into_iter().enumerate().collect();
        data.sort_by_key(|(number, _)| !self.previews.contains(number));
        data
    }

    /// `corner` is where it lies in the picture.
    pub fn sheet(&mut self, kind: Kind, (x, y): (i32, i32), width: u32, pixels: &[Pixel]) -> Result<Sheet> {
        let width = width.max(1) as usize;
        let height = pixels.len() / width;
        let shrink = width.max(height).div_ceil(PREVIEW_SIDE);
        let mut preview = None;
        if pixels.len() > MOST_AT_ONCE {
            let small = shrunk(width, pixels, shrink, if matches!(kind, Kind::Marks) { hottest } else { average });
            let small_width = width.div_ceil(shrink);
            self.previews.push(self.data.len());
            preview = Some(self.part(small_width, &small, whole(small_width, &small))?);
        }
        let area = match kind {
            Kind::Picture => whole(width, pixels),
            Kind::Variant(actual) => differing_area(pixels.chunks(width).zip(actual.chunks(width))),
            Kind::Marks => differing_area(pixels.chunks(width).zip(std::iter::repeat(&vec![[0; 4]; width][..]))),
        };
        let part = self.part(width, pixels, area)?;
        Ok(Sheet { x, y, width, height, part, over_actual: matches!(kind, Kind::Variant(_)), preview, shrink })
    }

    fn part(&mut self, width: usize, pixels: &[Pixel], area: PixelRect) -> Result<Part> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        let mut steps = vec![0; 4 * area.width() as usize];
        let zeros = steps.clone();
        let mut above = &zeros[..];
        for row in pixels.chunks(width).skip(area.top as usize).take(area.height() as usize) {
            let row = row[area.left as usize..area.right as usize].as_flattened();
            for (step, (byte, upper)) in steps.iter_mut().zip(row.iter().zip(above)) {
                *step = byte.wrapping_sub(*upper);
            }
            encoder.write_all(&steps)?;
            above = row;
        }
        self.data.push(BASE64_STANDARD.encode(encoder.finish()?));
        Ok(Part { x: area.left, y: area.top, width: area.width(), height: area.height(), data: self.data.len() - 1 })
    }
}

fn whole(width: usize, pixels: &[Pixel]) -> PixelRect {
    PixelRect::new(0, 0, width as i32, (pixels.len() / width) as i32)
}

fn differing_area<'a>(rows: impl Iterator<Item = (&'a [Pixel], &'a [Pixel])>) -> PixelRect {
    let mut area = PixelRect::EMPTY;
    for (y, (row, other)) in (0..).zip(rows).filter(|(_, (row, other))| row != other) {
        let differs = |x: &usize| row[*x] != other[*x];
        let left = (0..row.len()).find(differs).unwrap_or(0);
        let right = (0..row.len()).rfind(differs).unwrap_or(0) + 1;
        area = area.union(PixelRect::new(left as i32, y, right as i32, y + 1));
    }
    area
}

/// With each square of this side made into one pixel.
fn shrunk(width: usize, pixels: &[Pixel], side: usize, merge: fn(&[Pixel]) -> Pixel) -> Vec<Pixel> {
    let mut small = Vec::new();
    let mut square = Vec::new();
    for band in pixels.chunks(width * side) {
        for left in (0..width).step_by(side) {
            square.clear();
            for row in band.chunks(width) {
                square.extend_from_slice(&row[left..width.min(left + side)]);
            }
            small.push(merge(&square));
        }
    }
    small
}

fn average(pixels: &[Pixel]) -> Pixel {
    let mut sums = [0; 4];
    for &[red, green, blue, alpha] in pixels {
        let weight = u64::from(alpha);
        sums[0] += u64::from(red) * weight;
        sums[1] += u64::from(green) * weight;
        sums[2] += u64::from(blue) * weight;
        sums[3] += weight;
    }
    let [red, green, blue, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
    [red, green, blue, (sums[3] / pixels.len() as u64) as u8]
}

/// Wrong pixels have more red than tolerated ones, and worse ones more green.
fn hottest(marks: &[Pixel]) -> Pixel {
    marks.iter().copied().max_by_key(|&mark| u32::from_be_bytes(mark)).unwrap_or_default()
}
