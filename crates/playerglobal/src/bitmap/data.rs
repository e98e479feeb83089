//! The table of `BitmapData`, and its methods that only look.

use acetate_avm2::{Args, Class, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_bitmap::{BitmapData, Comparison, pixel_rect};
use acetate_scene::Pixel;

use super::object::BITMAP;
use super::{
    Pixels, area_argument, area_of, bytes, level, library_pixels, new_area, new_bitmap_data, paint, pixels,
    pixels_argument, place_argument, read, transfer, write,
};
use crate::{filters, geom, symbols};

pub static BITMAP_DATA: NativeClass = NativeClass::new(
    "class flash.display.BitmapData implements IBitmapDrawable",
    &[
        native("new(width: int, height: int, transparent: Boolean = true, fillColor: uint = 0xFFFFFFFF)", construct),
        native("get width(): int", |vm, this, _| Ok(pixels(vm, this)?.rect().width().into())),
        native("get height(): int", |vm, this, _| Ok(pixels(vm, this)?.rect().height().into())),
        native("get transparent(): Boolean", |vm, this, _| Ok(pixels(vm, this)?.is_transparent().into())),
        native("get rect(): Rectangle", |vm, this, _| pixels(vm, this).and_then(|data| new_area(vm, data.rect()))),
        native("clone(): BitmapData", |vm, this, args| {
            read(vm, this, args, |vm, data, _| new_bitmap_data(vm, data.duplicate()).map(Value::from))
        }),
        native("dispose(): void", |vm, this, _| {
            if let Some(data) = vm.existing_state_mut::<Pixels>(this).and_then(|pixels| pixels.data.take()) {
                data.dispose();
            }
            Ok(Value::UNDEFINED)
        }),
        // The screen is never drawn in the middle of a script, so there is nothing to hold back.
        native("lock(): void", |vm, this, _| pixels(vm, this).map(|_| Value::UNDEFINED)),
        native("unlock(changeRect: Rectangle = null): void", |vm, this, _| pixels(vm, this).map(|_| Value::UNDEFINED)),
        native("getPixel(x: int, y: int): uint", |vm, this, args| {
            Ok(pixels(vm, this)?.rgb(args.int(0), args.int(1)).into())
        }),
        native("getPixel32(x: int, y: int): uint", |vm, this, args| {
            Ok(pixels(vm, this)?.argb(args.int(0), args.int(1)).into())
        }),
        native("setPixel(x: int, y: int, color: uint): void", |vm, this, args| write(vm, this, args, paint::set_pixel)),
        native("setPixel32(x: int, y: int, color: uint): void", |vm, this, args| {
            write(vm, this, args, paint::set_pixel_32)
        }),
        native("fillRect(rect: Rectangle, color: uint): void", |vm, this, args| {
            write(vm, this, args, paint::fill_rect)
        }),
        native("floodFill(x: int, y: int, color: uint): void", |vm, this, args| {
            write(vm, this, args, paint::flood_fill)
        }),
        native("scroll(x: int, y: int): void", |vm, this, args| write(vm, this, args, paint::scroll)),
        native("colorTransform(rect: Rectangle, colorTransform: ColorTransform): void", |vm, this, args| {
            write(vm, this, args, paint::color_transform)
        }),
        native(
            "noise(randomSeed: int, low: uint = 0, high: uint = 255, channelOptions: uint = 7, \
             grayScale: Boolean = false): void",
            |vm, this, args| write(vm, this, args, paint::noise),
        ),
        native(
            "perlinNoise(baseX: Number, baseY: Number, numOctaves: uint, randomSeed: int, stitch: Boolean, \
             fractalNoise: Boolean, channelOptions: uint = 7, grayScale: Boolean = false, offsets: Array = null): void",
            |vm, this, args| write(vm, this, args, paint::perlin_noise),
        ),
        native(
            "draw(source: IBitmapDrawable, matrix: Matrix = null, colorTransform: ColorTransform = null, \
             blendMode: String = null, clipRect: Rectangle = null, smoothing: Boolean = false): void",
            |vm, this, args| write(vm, this, args, paint::draw),
        ),
        native(
            "drawWithQuality(source: IBitmapDrawable, matrix: Matrix = null, colorTransform: ColorTransform = null, \
             blendMode: String = null, clipRect: Rectangle = null, smoothing: Boolean = false, \
             quality: String = null): void",
            |vm, this, args| write(vm, this, args, paint::draw),
        ),
        native(
            "applyFilter(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, \
             filter: BitmapFilter): void",
            |vm, this, args| write(vm, this, args, transfer::apply_filter),
        ),
        native(
            "copyChannel(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, sourceChannel: uint, \
             destChannel: uint): void",
            |vm, this, args| write(vm, this, args, transfer::copy_channel),
        ),
        native(
            "copyPixels(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, \
             alphaBitmapData: BitmapData = null, alphaPoint: Point = null, mergeAlpha: Boolean = false): void",
            |vm, this, args| write(vm, this, args, transfer::copy_pixels),
        ),
        native(
            "merge(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, redMultiplier: uint, \
             greenMultiplier: uint, blueMultiplier: uint, alphaMultiplier: uint): void",
            |vm, this, args| write(vm, this, args, transfer::merge),
        ),
        native(
            "paletteMap(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, redArray: Array = null, \
             greenArray: Array = null, blueArray: Array = null, alphaArray: Array = null): void",
            |vm, this, args| write(vm, this, args, transfer::palette_map),
        ),
        native(
            "pixelDissolve(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, randomSeed: int = 0, \
             numPixels: int = 0, fillColor: uint = 0): int",
            |vm, this, args| write(vm, this, args, transfer::dissolve),
        ),
        native(
            "threshold(sourceBitmapData: BitmapData, sourceRect: Rectangle, destPoint: Point, operation: String, \
             threshold: uint, color: uint = 0, mask: uint = 0xFFFFFFFF, copySource: Boolean = false): uint",
            |vm, this, args| write(vm, this, args, transfer::threshold),
        ),
        native("getPixels(rect: Rectangle): ByteArray", |vm, this, args| read(vm, this, args, bytes::get_pixels)),
        native("copyPixelsToByteArray(rect: Rectangle, data: ByteArray): void", |vm, this, args| {
            read(vm, this, args, bytes::copy_pixels)
        }),
        native("setPixels(rect: Rectangle, inputByteArray: ByteArray): void", |vm, this, args| {
            write(vm, this, args, bytes::set_pixels)
        }),
        native("getVector(rect: Rectangle): Vector.<uint>", |vm, this, args| read(vm, this, args, bytes::get_vector)),
        native("setVector(rect: Rectangle, inputVector: Vector.<uint>): void", |vm, this, args| {
            write(vm, this, args, bytes::set_vector)
        }),
        native(
            "encode(rect: Rectangle, compressor: Object, byteArray: ByteArray = null): ByteArray",
            |vm, this, args| read(vm, this, args, bytes::encode),
        ),
        native("compare(otherBitmapData: BitmapData): Object", |vm, this, args| read(vm, this, args, compare)),
        native("generateFilterRect(sourceRect: Rectangle, filter: BitmapFilter): Rectangle", |vm, this, args| {
            read(vm, this, args, filter_rect)
        }),
        native(
            "getColorBoundsRect(mask: uint, color: uint, findColor: Boolean = true): Rectangle",
            |vm, this, args| {
                read(vm, this, args, |vm, data, args| {
                    new_area(vm, data.color_bounds(args.uint(0), args.uint(1), args.bool(2)))
                })
            },
        ),
        native("histogram(hRect: Rectangle = null): Vector.<Vector.<Number>>", |vm, this, args| {
            read(vm, this, args, histogram)
        }),
        native(
            "hitTest(firstPoint: Point, firstAlphaThreshold: uint, secondObject: Object, \
             secondBitmapDataPoint: Point = null, secondAlphaThreshold: uint = 1): Boolean",
            |vm, this, args| read(vm, this, args, hit_test),
        ),
    ],
);

pub static BITMAP_DATA_CHANNEL: NativeClass = NativeClass::new(
    "final class flash.display.BitmapDataChannel",
    &[
        field("static const RED: uint = 1"),
        field("static const GREEN: uint = 2"),
        field("static const BLUE: uint = 4"),
        field("static const ALPHA: uint = 8"),
    ],
);

/// A subclass that is linked to a picture gets that, whatever its arguments.
fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if let Some(pixels) = symbols::definition_of(vm, this).as_ref().and_then(library_pixels) {
        vm.set_state(this, pixels);
        return Ok(Value::UNDEFINED);
    }
    let width = args.int(0);
    let height = args.int(1);
    if !BitmapData::allows_size(width, height, vm.core.movie.library.header().version) {
        return Err(vm.argument_error(2015, &[]));
    }
    let count = width as usize * height as usize;
    vm.check_heap(count * size_of::<Pixel>())?;
    vm.spend_on_bulk(count / size_of::<Pixel>())?;
    let data = BitmapData::filled(width as u32, height as u32, args.bool(2), args.uint(3));
    vm.set_state(this, Pixels { data: Some(data), is_borrowed: false });
    Ok(Value::UNDEFINED)
}

fn compare(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let other = pixels_argument(vm, args, 0, "otherBitmapData")?;
    Ok(match data.compare(&other) {
        Comparison::Equal => 0.into(),
        Comparison::WidthsDiffer => (-3).into(),
        Comparison::HeightsDiffer => (-4).into(),
        Comparison::Different(difference) => new_bitmap_data(vm, difference)?.into(),
    })
}

fn filter_rect(vm: &mut Vm, _: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "sourceRect")?;
    let filter = vm.non_null(args.object(1), "filter")?;
    let reach = filters::filter_of(vm, filter).map_or(area, |filter| BitmapData::filter_rect(area, &filter));
    new_area(vm, reach)
}

fn histogram(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = args.object(0).map_or(data.rect(), |rectangle| area_of(vm, rectangle));
    let mut channels = Vec::new();
    for counts in data.histogram(area) {
        channels.push(geom::new_numbers(vm, counts.map(f64::from))?);
    }
    let element = vm.vector_class(Class::NUMBER)?;
    Ok(vm.new_vector(element, channels)?.into())
}

fn hit_test(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let corner = place_argument(vm, args, 0, "firstPoint")?;
    let least_alpha = level(args.uint(1));
    let wrong_type = |vm: &mut Vm| vm.argument_error(2005, &["0", "BitmapData"]);
    let mut second = args.object(2).ok_or_else(|| wrong_type(vm))?;
    if vm.is_instance(second, &geom::POINT) {
        let [x, y] = geom::fields(vm, second);
        return Ok(data.hits_rect(corner, least_alpha.max(1), pixel_rect(x as i32, y as i32, 1, 1)).into());
    }
    if vm.is_instance(second, &geom::RECTANGLE) {
        return Ok(data.hits_rect(corner, least_alpha.max(1), area_of(vm, second)).into());
    }
    if vm.is_instance(second, &BITMAP) {
        second = vm.get(second, "bitmapData")?.as_object().unwrap_or(second);
    }
    if !vm.is_instance(second, &BITMAP_DATA) {
        return Err(wrong_type(vm));
    }
    let other = pixels(vm, second)?;
    let other_corner = place_argument(vm, args, 3, "secondBitmapDataPoint")?;
    Ok(data.hits_bitmap(corner, least_alpha, &other, other_corner, level(args.uint(4))).into())
}
