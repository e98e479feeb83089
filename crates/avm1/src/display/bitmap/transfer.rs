//! The methods of `BitmapData` that take a rectangle of one bitmap to a point of another. Several
//! answer -1 when they succeed.

use acetate_bitmap::{AlphaSource, BitmapData, Channel, Operator, Threshold, Transfer};

use super::{FAILED, Pixels};
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

type Operation = fn(&mut Vm, &BitmapData, &Call<'_>, Transfer<'_>) -> Result;

/// Reads the source, the rectangle and the point that all these methods begin with.
pub fn with(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, operation: Operation) -> Result {
    let source = match call.object(0).and_then(|source| vm.heap.data(source)) {
        None => return ok(-2),
        Some(Pixels(None)) => return ok(-3),
        Some(Pixels(Some(source))) => source.clone(),
    };
    let Some(rect) = vm.pixel_rect(call.arg(1))? else { return ok(-4) };
    let point = vm.pixel_point(call.arg(2))?.unwrap_or_default();
    operation(vm, this, call, Transfer { source: &source, rect, point })
}

pub fn copy_pixels(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    // Without its point, the alpha bitmap does not count.
    let alphas = vm.bitmap_data(call.arg(3)).filter(|_| call.args.len() > 4);
    let point = vm.pixel_point(call.arg(4))?.unwrap_or_default();
    this.copy_pixels(transfer, alphas.as_ref().map(|bitmap| AlphaSource { bitmap, point }), call.truth(vm, 5));
    ok(0)
}

pub fn apply_filter(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    let Some(filter) = vm.filter(call.arg(3)).filter(|_| !transfer.area().is_empty()) else { return ok(FAILED) };
    vm.displays.painter.apply_filter(this, transfer, &filter, &vm.core.limits)?;
    ok(0)
}

pub fn copy_channel(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    let from = Channel::from_bit(call.int(vm, 3)? as u32);
    if let Some(to) = Channel::from_bit(call.int(vm, 4)? as u32) {
        this.copy_channel(transfer, from, to);
    }
    ok(FAILED)
}

pub fn merge(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    this.merge(transfer, [call.int(vm, 3)?, call.int(vm, 4)?, call.int(vm, 5)?, call.int_or(vm, 6, 256)?]);
    ok(FAILED)
}

pub fn palette_map(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    let mut tables = [None; 4];
    for (table, list) in tables.iter_mut().zip(call.rest(3)) {
        let Some(list) = list.as_object() else { continue };
        for (level, entry) in (0..).zip(table.insert([0; 256])) {
            let element = vm.element(list, level)?.unwrap_or_default();
            *entry = vm.int(&element)? as u32;
        }
    }
    this.palette_map(transfer, &tables);
    ok(FAILED)
}

pub fn threshold(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    let test = Threshold {
        operator: Operator::parse(&call.string(vm, 3)?).unwrap_or(Operator::Less),
        level: call.int(vm, 4)? as u32,
        argb: call.int_or(vm, 5, 0)? as u32,
        mask: call.int_or(vm, 6, !0)? as u32,
        copies_source: call.truth(vm, 7),
    };
    ok(this.threshold(transfer, test))
}

pub fn dissolve(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, transfer: Transfer<'_>) -> Result {
    let seed = call.int(vm, 3)?;
    let count = call.int(vm, 4)?;
    ok(this.pixel_dissolve(transfer, seed, Some(count), call.int_or(vm, 5, 0)? as u32))
}
