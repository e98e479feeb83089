//! The methods of `BitmapData` that move pixels in bulk, to and from a `ByteArray` or a `Vector`.

use acetate_avm2::{Args, Class, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_bitmap::{BitmapData, Encoding};

use super::area_argument;
use crate::byte_array::new_byte_array;
use crate::constants::constants_class;

pub static PNG_ENCODER_OPTIONS: NativeClass = NativeClass::new(
    "final class flash.display.PNGEncoderOptions",
    &[field("var fastCompression: Boolean"), native("new(fastCompression: Boolean = false)", store_options)],
);

pub static JPEG_ENCODER_OPTIONS: NativeClass = NativeClass::new(
    "final class flash.display.JPEGEncoderOptions",
    &[field("var quality: uint"), native("new(quality: uint = 80)", store_options)],
);

pub static JPEG_XR_ENCODER_OPTIONS: NativeClass = NativeClass::new(
    "final class flash.display.JPEGXREncoderOptions",
    &[
        field("var quantization: uint"),
        field("var colorSpace: String"),
        field("var trimFlexBits: uint"),
        native("new(quantization: uint = 20, colorSpace: String = 'auto', trimFlexBits: uint = 0)", store_options),
    ],
);

pub static BITMAP_ENCODING_COLOR_SPACE: NativeClass = constants_class!("flash.display.BitmapEncodingColorSpace" {
    COLORSPACE_4_2_0 = "4:2:0",
    COLORSPACE_4_2_2 = "4:2:2",
    COLORSPACE_4_4_4 = "4:4:4",
    COLORSPACE_AUTO = "auto",
});

fn store_options(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    (0..).zip(args.all()).try_for_each(|(slot, &value)| vm.set_slot(this, slot, value)).map(Value::from)
}

/// Writes at the array's position, and moves that on.
fn write_bytes(vm: &mut Vm, array: Value, new: &[u8]) -> Result<Value> {
    let Some(bytes) = vm.bytes(array) else { return Ok(array) };
    let start = bytes.position as usize;
    let end = start.saturating_add(new.len());
    let length = bytes.data.len().max(end);
    vm.reserve(length - bytes.data.len())?;
    if let Some(bytes) = vm.bytes_mut(array) {
        bytes.data.resize(length, 0);
        bytes.data[start..end].copy_from_slice(new);
        bytes.position = end as u32;
    }
    Ok(array)
}

fn write_pixels(vm: &mut Vm, data: &BitmapData, args: &Args, array: Value) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rect")?;
    let is_little_endian = vm.bytes(array).is_some_and(|bytes| bytes.little_endian);
    let in_order = if is_little_endian { u32::to_le_bytes } else { u32::to_be_bytes };
    let colors: Vec<[u8; 4]> = data.pixels(area).into_iter().map(in_order).collect();
    write_bytes(vm, array, colors.as_flattened())
}

pub fn get_pixels(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let array = new_byte_array(vm, Vec::new())?;
    write_pixels(vm, data, args, array)
}

pub fn copy_pixels(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let array = vm.non_null(args.object(1), "data")?;
    write_pixels(vm, data, args, array.into())
}

/// What has been read before the bytes run out stays.
pub fn set_pixels(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rect")?;
    let array = vm.non_null(args.object(1), "inputByteArray")?;
    let Some(bytes) = vm.bytes_mut(array) else { return Ok(Value::UNDEFINED) };
    let in_order = if bytes.little_endian { u32::from_le_bytes } else { u32::from_be_bytes };
    let (words, _) = bytes.data.get(bytes.position as usize..).unwrap_or_default().as_chunks();
    let mut unread = words.iter();
    let is_complete = data.set_pixels(area, unread.by_ref().map(|&word| in_order(word)));
    bytes.position += ((words.len() - unread.len()) * size_of::<u32>()) as u32;
    if is_complete { Ok(Value::UNDEFINED) } else { Err(vm.eof_error(2030, &[])) }
}

pub fn get_vector(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rect")?;
    Ok(vm.new_vector(Class::UINT, data.pixels(area).into_iter().map(Value::uint).collect())?.into())
}

pub fn set_vector(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rect")?.intersection(data.rect());
    // The slip is Flash's.
    let vector = vm.non_null(args.object(1), "imputVector")?;
    let colors = vm.vector(vector).map_or(&[][..], |vector| &vector.items);
    if colors.len() < area.width() as usize * area.height() as usize {
        return Err(vm.range_error(2006, &[]));
    }
    data.set_pixels(area, colors.iter().map(|color| color.as_int().unwrap_or(0) as u32));
    Ok(Value::UNDEFINED)
}

pub fn encode(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rectangle")?;
    let options = vm.non_null(args.object(1), "compressor")?;
    let option = vm.slot(options, 0);
    let encoding = if vm.is_instance(options, &PNG_ENCODER_OPTIONS) {
        Encoding::Png { is_fast: option.is_truthy() }
    } else if vm.is_instance(options, &JPEG_ENCODER_OPTIONS) {
        Encoding::Jpeg { quality: vm.to_uint(option)?.clamp(1, 100) as u8 }
    } else {
        if vm.is_instance(options, &JPEG_XR_ENCODER_OPTIONS) {
            vm.core.unsupported("JPEG XR");
        }
        return Err(vm.argument_error(2004, &[]));
    };
    let file = data.encode(area, encoding).ok_or_else(|| vm.argument_error(2006, &[]))?;
    let array = if args.value(2).is_null() { new_byte_array(vm, Vec::new())? } else { args.value(2) };
    write_bytes(vm, array, &file)
}
