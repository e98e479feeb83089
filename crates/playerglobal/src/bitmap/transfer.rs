//! The methods of `BitmapData` that take a rectangle of one bitmap to a point of another.

use acetate_avm2::{Args, Result, Value, Vm};
use acetate_bitmap::{AlphaSource, BitmapData, Channel, Operator, PixelPoint, PixelRect, Threshold, Transfer};

use super::{SharedPainter, area_argument, pixels, pixels_argument, place_argument, place_of};
use crate::filters;

/// The three arguments that all of them begin with.
struct Source {
    data: BitmapData,
    rect: PixelRect,
    point: PixelPoint,
}

impl Source {
    fn read(vm: &mut Vm, args: &Args) -> Result<Self> {
        Ok(Self {
            data: pixels_argument(vm, args, 0, "sourceBitmapData")?,
            rect: area_argument(vm, args, 1, "sourceRect")?,
            point: place_argument(vm, args, 2, "destPoint")?,
        })
    }

    fn transfer(&self) -> Transfer<'_> {
        Transfer { source: &self.data, rect: self.rect, point: self.point }
    }
}

pub fn copy_pixels(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    let alphas = args.object(3).map(|alphas| pixels(vm, alphas)).transpose()?;
    let point = args.object(4).map(|point| place_of(vm, point)).unwrap_or_default();
    data.copy_pixels(source.transfer(), alphas.as_ref().map(|bitmap| AlphaSource { bitmap, point }), args.bool(5));
    Ok(Value::UNDEFINED)
}

pub fn apply_filter(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    let filter = vm.non_null(args.object(3), "filter")?;
    if let Some(filter) = filters::filter_of(vm, filter) {
        let (SharedPainter(painter), core) = vm.shared_and_core();
        painter.apply_filter(data, source.transfer(), &filter, &core.limits)?;
    }
    Ok(Value::UNDEFINED)
}

pub fn copy_channel(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    if let Some(to) = Channel::from_bit(args.uint(4)) {
        data.copy_channel(source.transfer(), Channel::from_bit(args.uint(3)), to);
    }
    Ok(Value::UNDEFINED)
}

pub fn merge(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.merge(Source::read(vm, args)?.transfer(), [3, 4, 5, 6].map(|index| args.uint(index) as i32));
    Ok(Value::UNDEFINED)
}

pub fn palette_map(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    let mut tables = [None; 4];
    for (table, &list) in tables.iter_mut().zip(&args.all()[3..]).filter(|(_, list)| !list.is_null()) {
        for (entry, element) in table.insert([0; 256]).iter_mut().zip(vm.elements(list)?) {
            *entry = vm.to_uint(element)?;
        }
    }
    data.palette_map(source.transfer(), &tables);
    Ok(Value::UNDEFINED)
}

pub fn dissolve(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    let count = args.int(4);
    if count < 0 {
        return Err(vm.range_error(2027, &["numPixels", &count.to_string()]));
    }
    Ok(data.pixel_dissolve(source.transfer(), args.int(3), Some(count), args.uint(5)).into())
}

pub fn threshold(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = Source::read(vm, args)?;
    let symbol = vm.non_null(args.string(3), "operation")?;
    let test = Threshold {
        operator: Operator::parse(&vm.text(symbol)).ok_or_else(|| vm.argument_error(2005, &["0", "Operation"]))?,
        level: args.uint(4),
        argb: args.uint(5),
        mask: args.uint(6),
        copies_source: args.bool(7),
    };
    Ok(data.threshold(source.transfer(), test).into())
}
