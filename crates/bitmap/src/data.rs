//! The bitmap itself, and the access to its pixels that all operations go through.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acetate_render::PixelRect;
use acetate_scene::{Bitmap, Color, Image, Pixel};

use crate::pixel::color_of;
use crate::price::Price;

/// Far beyond any bitmap, and small enough that a few coordinates add without overflow.
const FARTHEST: i32 = 1 << 24;

/// A place on the grid of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelPoint {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl PixelPoint {
    /// The point of any two numbers that a script may give.
    pub fn new(x: i32, y: i32) -> Self {
        Self { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) }
    }
}

/// The rectangle of any four numbers that a script may give.
pub fn pixel_rect(x: i32, y: i32, width: i32, height: i32) -> PixelRect {
    let corner = PixelPoint::new(x, y);
    let size = PixelPoint::new(width, height);
    PixelRect::new(corner.x, corner.y, corner.x + size.x, corner.y + size.y)
}

/// A bitmap that scripts can change. Clones are handles to the same one.
#[derive(Clone, Debug)]
pub struct BitmapData(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    bitmap: Bitmap,
    rect: PixelRect,
    is_transparent: bool,
    ledger: Mutex<Ledger>,
}

/// What has happened since someone last asked.
#[derive(Debug, Default)]
struct Ledger {
    dirty: PixelRect,
    cost: u64,
}

impl BitmapData {
    /// Whether a movie of this SWF version may make a bitmap of this size.
    pub fn allows_size(width: i32, height: i32, swf_version: u8) -> bool {
        let (longest_side, most_pixels) = match swf_version {
            ..10 => (2880, i64::MAX),
            10..13 => (8191, 0xff_ffff),
            // From Flash Player 11 on, memory is the only limit.
            13.. => (FARTHEST, i64::from(i32::MAX) / size_of::<Pixel>() as i64),
        };
        let sides = 1..=longest_side;
        sides.contains(&width) && sides.contains(&height) && i64::from(width) * i64::from(height) <= most_pixels
    }

    /// A bitmap of one colour. The caller has checked the size, and reserved the memory.
    pub fn filled(width: u32, height: u32, is_transparent: bool, argb: u32) -> Self {
        Self::from_image(Image::filled(width, height, stored(color_of(argb), is_transparent)), is_transparent)
    }

    /// A bitmap that shares `image` until it is first changed.
    pub fn from_image(image: impl Into<Arc<Image>>, is_transparent: bool) -> Self {
        let image = image.into();
        let rect = PixelRect::new(0, 0, image.width() as i32, image.height() as i32);
        Self(Arc::new(Shared { bitmap: Bitmap::new(image), rect, is_transparent, ledger: Mutex::default() }))
    }

    /// `clone`: another bitmap with the same pixels.
    pub fn duplicate(&self) -> Self {
        // The copy is put off until one of them changes, and paid for now.
        self.charge(Price::COPY, self.rect());
        Self::from_image(self.image(), self.is_transparent())
    }

    /// What a paint refers to in order to show it, with every later change.
    pub fn bitmap(&self) -> &Bitmap {
        &self.0.bitmap
    }

    /// All of it.
    pub fn rect(&self) -> PixelRect {
        self.0.rect
    }

    /// Whether it has an alpha channel.
    pub fn is_transparent(&self) -> bool {
        self.0.is_transparent
    }

    /// The memory of its pixels.
    pub fn bytes(&self) -> usize {
        pixel_count(self.rect()) as usize * size_of::<Pixel>()
    }

    /// Whether both are handles to one bitmap.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Frees the pixels, so that paints which refer to it show nothing. It reads as empty afterwards.
    pub fn dispose(&self) {
        self.bitmap().update(|image| *image = Image::filled(1, 1, Pixel::default()));
    }

    /// The bounds of all that has been written since the last call.
    pub fn take_dirty(&self) -> PixelRect {
        std::mem::take(&mut self.ledger().dirty)
    }

    /// The work of the operations called on it since the last call, in simple instructions.
    pub fn take_cost(&self) -> u64 {
        std::mem::take(&mut self.ledger().cost)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_cost(&self, cost: u64) {
        let mut ledger = self.ledger();
        ledger.cost = ledger.cost.saturating_add(cost);
    }

    pub(crate) fn charge(&self, price: Price, area: PixelRect) {
        self.add_cost(price.of(pixel_count(area)));
    }

    pub(crate) fn mark_dirty(&self, area: PixelRect) {
        let mut ledger = self.ledger();
        ledger.dirty = ledger.dirty.union(area);
    }

    /// The pixels. Changing the bitmap while this is held copies all of them.
    pub(crate) fn image(&self) -> Arc<Image> {
        self.bitmap().image()
    }

    /// How this bitmap stores a colour.
    #[inline]
    pub(crate) fn stored(&self, color: impl Into<Color>) -> Pixel {
        stored(color.into(), self.is_transparent())
    }

    /// Hands each row of `area` to `change`, with the place of its first pixel.
    pub(crate) fn write_rows(&self, area: PixelRect, price: Price, mut change: impl FnMut(PixelPoint, &mut [Pixel])) {
        let area = area.intersection(self.rect());
        if area.is_empty() {
            return;
        }
        self.charge(price, area);
        self.mark_dirty(area);
        self.bitmap().update(|image| {
            let area = area.intersection(rect_of(image));
            for y in rows_of(area) {
                let span = span(image, area, y);
                change(PixelPoint { x: area.left, y }, &mut image.pixels_mut()[span]);
            }
        });
    }

    /// Replaces each pixel of `area`, in reading order.
    pub(crate) fn write(&self, area: PixelRect, price: Price, mut new: impl FnMut(PixelPoint, Pixel) -> Pixel) {
        self.write_rows(area, price, |start, row| {
            for (x, pixel) in (start.x..).zip(row) {
                *pixel = new(PixelPoint { x, y: start.y }, *pixel);
            }
        });
    }
}

#[inline]
fn stored(color: Color, is_transparent: bool) -> Pixel {
    if is_transparent { color.premultiplied() } else { [color.r, color.g, color.b, u8::MAX] }
}

pub(crate) fn pixel_count(area: PixelRect) -> u64 {
    u64::from(area.width()) * u64::from(area.height())
}

pub(crate) fn rect_of(image: &Image) -> PixelRect {
    PixelRect::new(0, 0, image.width() as i32, image.height() as i32)
}

pub(crate) fn shifted(area: PixelRect, x: i32, y: i32) -> PixelRect {
    PixelRect::new(
        area.left.saturating_add(x),
        area.top.saturating_add(y),
        area.right.saturating_add(x),
        area.bottom.saturating_add(y),
    )
}

/// The rows in which `area` has pixels.
pub(crate) fn rows_of(area: PixelRect) -> Range<i32> {
    if area.is_empty() { 0..0 } else { area.top..area.bottom }
}

/// Where row `y` of `area`, which lies inside `image`, is among its pixels.
pub(crate) fn span(image: &Image, area: PixelRect, y: i32) -> Range<usize> {
    let start = y as usize * image.width() as usize;
    start + area.left as usize..start + area.right as usize
}

/// The rows of the part of `area` that lies inside `image`.
pub(crate) fn read_rows(image: &Image, area: PixelRect) -> impl Iterator<Item = &[Pixel]> {
    let area = area.intersection(rect_of(image));
    rows_of(area).map(move |y| &image.pixels()[span(image, area, y)])
}

/// A copy of the part of `area` that lies inside `image`.
pub(crate) fn crop(image: &Image, area: PixelRect) -> Image {
    let area = area.intersection(rect_of(image));
    let pixels = read_rows(image, area).collect::<Vec<_>>().concat();
    Image::from_pixels(area.width(), area.height(), pixels).unwrap_or_default()
}

/// A copy of `area`, which overlaps `image`. Where it lies outside, the nearest pixels stand in.
pub(crate) fn crop_extended(image: &Image, area: PixelRect) -> Image {
    let inside = area.intersection(rect_of(image));
    if inside.is_empty() {
        return Image::default();
    }
    let mut pixels = Vec::with_capacity(pixel_count(area) as usize);
    for y in rows_of(area) {
        let row = &image.pixels()[span(image, inside, y.clamp(inside.top, inside.bottom - 1))];
        pixels.extend(std::iter::repeat_n(row[0], (inside.left - area.left) as usize));
        pixels.extend_from_slice(row);
        pixels.extend(std::iter::repeat_n(row[row.len() - 1], (area.right - inside.right) as usize));
    }
    Image::from_pixels(area.width(), area.height(), pixels).unwrap_or_default()
}

#[inline]
pub(crate) fn pixel_at(image: &Image, x: i32, y: i32) -> Option<Pixel> {
    let is_inside = (x as u32) < image.width() && (y as u32) < image.height();
    is_inside.then(|| image.pixels()[y as usize * image.width() as usize + x as usize])
}
