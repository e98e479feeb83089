//! The methods of `BitmapData` that only read it.

use acetate_render::{PixelRect, filter_bounds};
use acetate_scene::{Color, Image};

use super::{Surface, argb, color_of, extent, pixel_at, straight};
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

fn points(area: PixelRect) -> impl Iterator<Item = (i32, i32)> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| (x, y)))
}

fn new_rectangle(vm: &mut Vm, rect: PixelRect) -> Result {
    vm.make_with("Rectangle", [rect.left, rect.top, rect.width() as i32, rect.height() as i32])
}

pub fn pixel(vm: &mut Vm, this: &Surface, call: &Call<'_>, mask: i32) -> Result {
    let (x, y) = (call.int(vm, 0)?, call.int(vm, 1)?);
    ok(pixel_at(&this.bitmap.image(), x, y).map_or(0, argb) & mask)
}

pub fn color_bounds(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let (mask, color, finds, image) =
        (call.int(vm, 0)?, call.int(vm, 1)?, call.truth_or(vm, 2, true), this.bitmap.image());
    vm.spend(image.pixels().len() / 4)?;
    // Flash compares pixels as they are stored: premultiplied, or with an alpha that is always full.
    let [alpha, red, green, blue] = mask.to_be_bytes();
    let mask = u32::from_ne_bytes([red, green, blue, if this.transparent { alpha } else { 255 }]);
    let color = u32::from_ne_bytes(this.stored(color_of(color)));
    let found = points(extent(&image))
        .zip(image.pixels())
        .filter(|&(_, &pixel)| (u32::from_ne_bytes(pixel) & mask == color) == finds);
    let bounds = found.map(|((x, y), _)| PixelRect::new(x, y, x + 1, y + 1)).reduce(|all, pixel| all.union(pixel));
    // Flash cannot tell the top left pixel alone from nothing.
    new_rectangle(vm, bounds.filter(|it| it.right > 1 || it.bottom > 1).unwrap_or(PixelRect::EMPTY))
}

pub fn hit_test(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let Some([left, top]) = vm.pixel_point(call.arg(0))? else { return ok(-2) };
    let (threshold, image) = (call.int(vm, 1)?, this.bitmap.image());
    let is_solid = |image: &Image, x, y, threshold: i32| {
        pixel_at(image, x, y).is_some_and(|it| i32::from(it[3]) >= threshold.clamp(0, 255))
    };
    let mut other = None;
    let area = if let Some(surface) = vm.surface(call.arg(2)) {
        let corner = call.args.get(3).map_or(Ok(Some([0, 0])), |point| vm.pixel_point(point))?;
        let Some([x, y]) = corner else { return ok(-4) };
        other = Some((surface.bitmap.image(), call.int(vm, 4)?));
        PixelRect::new(x, y, x + surface.extent().right, y + surface.extent().bottom)
    } else if let Some(rect) = vm.pixel_rect(call.arg(2))? {
        rect
    } else {
        let Some([x, y]) = vm.pixel_point(call.arg(2))? else { return ok(-3) };
        return ok(is_solid(&image, x - left, y - top, threshold.max(1)));
    };
    let shared = area.intersection(PixelRect::new(left, top, left + image.width() as i32, top + image.height() as i32));
    vm.spend(shared.width() as usize * shared.height() as usize / 8)?;
    ok(points(shared).any(|(x, y)| match &other {
        Some((other, least)) => {
            is_solid(&image, x - left, y - top, threshold) && is_solid(other, x - area.left, y - area.top, *least)
        }
        None => is_solid(&image, x - left, y - top, threshold.max(1)),
    }))
}

pub fn filter_rect(vm: &mut Vm, _: &Surface, call: &Call<'_>) -> Result {
    let (Some(area), Some(filter)) = (vm.pixel_rect(call.arg(0))?, vm.filter(call.arg(1))) else { return ok(-1) };
    new_rectangle(vm, filter_bounds(&[filter], area))
}

pub fn compare(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let Some(other) = vm.surface(call.arg(0)) else { return ok(-2) };
    let (ours, theirs) = (this.bitmap.image(), other.bitmap.image());
    vm.spend(ours.pixels().len() / 4)?;
    if ours.width() != theirs.width() || ours.height() != theirs.height() {
        return ok(if ours.width() != theirs.width() { -3 } else { -4 });
    }
    if ours == theirs {
        return ok(0);
    }
    let difference = |(&a, &b)| match (straight(a), straight(b)) {
        (a, b) if a[..3] == b[..3] => [a[3].wrapping_sub(b[3]); 4],
        (a, b) => Color::rgb(a[0].wrapping_sub(b[0]), a[1].wrapping_sub(b[1]), a[2].wrapping_sub(b[2])).into(),
    };
    let pixels = ours.pixels().iter().zip(theirs.pixels()).map(difference).collect();
    ok(Image::from_pixels(ours.width(), ours.height(), pixels).map(|image| vm.new_bitmap_data(image, true)))
}
