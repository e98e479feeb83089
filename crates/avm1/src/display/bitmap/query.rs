//! The methods of `BitmapData` that only read it.

use acetate_bitmap::{BitmapData, Comparison, PixelPoint, pixel_rect};

use super::{FAILED, level};
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

pub fn color_bounds(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let mask = call.int(vm, 0)? as u32;
    let argb = call.int(vm, 1)? as u32;
    let bounds = this.color_bounds(mask, argb, call.truth_or(vm, 2, true));
    vm.new_pixel_rect(bounds)
}

pub fn hit_test(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    // An inherited coordinate will not do.
    let is_point = call.object(0).is_some_and(|point| ["x", "y"].iter().all(|&it| vm.own(point, it.into()).is_some()));
    let Some(corner) = vm.pixel_point(call.arg(0))?.filter(|_| is_point) else { return ok(-2) };
    let least_alpha = level(call.int(vm, 1)?);
    if let Some(other) = vm.bitmap_data(call.arg(2)) {
        let other_corner = call.args.get(3).map_or(Ok(Some(PixelPoint::default())), |point| vm.pixel_point(point))?;
        let Some(other_corner) = other_corner else { return ok(-4) };
        return ok(this.hits_bitmap(corner, least_alpha, &other, other_corner, level(call.int(vm, 4)?)));
    }
    let (area, least_alpha) = match vm.pixel_rect(call.arg(2))? {
        // A point never hits a pixel that is wholly transparent, though a rectangle can.
        None => (vm.pixel_fields(call.arg(2), ["x", "y"])?.map(|[x, y]| pixel_rect(x, y, 1, 1)), least_alpha.max(1)),
        rect => (rect, least_alpha),
    };
    area.map_or(ok(-3), |area| ok(this.hits_rect(corner, least_alpha, area)))
}

pub fn filter_rect(vm: &mut Vm, _: &BitmapData, call: &Call<'_>) -> Result {
    let (Some(area), Some(filter)) = (vm.pixel_rect(call.arg(0))?, vm.filter(call.arg(1))) else { return ok(FAILED) };
    vm.new_pixel_rect(BitmapData::filter_rect(area, &filter))
}

pub fn compare(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let Some(other) = vm.bitmap_data(call.arg(0)) else { return ok(-2) };
    match this.compare(&other) {
        Comparison::Equal => ok(0),
        Comparison::WidthsDiffer => ok(-3),
        Comparison::HeightsDiffer => ok(-4),
        Comparison::Different(difference) => ok(vm.new_bitmap_data(difference)),
    }
}
