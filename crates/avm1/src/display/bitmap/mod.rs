//! `flash.display.BitmapData`. Its methods answer with Flash's undocumented codes, such as -1 for
//! too few arguments or a disposed bitmap.

mod noise;
mod paint;
mod query;
mod transfer;

use std::sync::Arc;

use acetate_render::PixelRect;
use acetate_scene::{Bitmap, Color, Image, Pixel, Shape, Smoothing};
use acetate_stage::{InstanceId, Kind};
use acetate_swf::Character;

use crate::function::Call;
use crate::heap::{Data, Obj};
use crate::number::to_i32;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// A bitmap that has not been disposed of.
#[derive(Clone)]
struct Surface {
    bitmap: Bitmap,
    transparent: bool,
}

struct BitmapData(Option<Surface>);

impl Data for BitmapData {
    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |surface| size_of_val(surface.bitmap.image().pixels()))
    }
}

type Method = fn(&mut Vm, &Surface, &Call<'_>) -> Result;

/// Each method, with the least number of arguments that it takes.
const METHODS: [(&str, usize, Method); 23] = [
    ("getPixel", 2, |vm, this, call| query::pixel(vm, this, call, 0xff_ffff)),
    ("setPixel", 3, |vm, this, call| paint::set_pixel(vm, this, call, false)),
    ("fillRect", 2, paint::fill_rect),
    ("copyPixels", 3, transfer::copy_pixels),
    ("applyFilter", 4, transfer::apply_filter),
    ("scroll", 2, transfer::scroll),
    ("threshold", 5, transfer::threshold),
    ("draw", 1, paint::draw),
    ("pixelDissolve", 5, transfer::dissolve),
    ("getPixel32", 2, |vm, this, call| query::pixel(vm, this, call, -1)),
    ("setPixel32", 3, |vm, this, call| paint::set_pixel(vm, this, call, true)),
    ("floodFill", 3, paint::flood_fill),
    ("getColorBoundsRect", 2, query::color_bounds),
    ("perlinNoise", 6, noise::perlin),
    ("colorTransform", 2, paint::color_transform),
    ("hitTest", 3, query::hit_test),
    ("paletteMap", 4, transfer::palette_map),
    ("merge", 6, transfer::merge),
    ("noise", 1, noise::white),
    ("copyChannel", 5, transfer::copy_channel),
    ("clone", 0, |vm, this, _| ok(vm.new_bitmap_data(this.bitmap.image(), this.transparent))),
    ("generateFilterRect", 2, query::filter_rect),
    ("compare", 1, query::compare),
];

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.display.BitmapData", construct);
    vm.accessors(class.prototype, 0, ["width", "height", "rectangle", "transparent"], |vm, call| {
        let Some(this) = vm.surface(&call.receiver) else { return ok(-1) };
        let PixelRect { right, bottom, .. } = this.extent();
        match call.variant {
            0 => ok(right),
            1 => ok(bottom),
            2 => vm.make_with("Rectangle", [0, 0, right, bottom]),
            _ => ok(this.transparent),
        }
    });
    for (index, (name, ..)) in METHODS.into_iter().enumerate() {
        vm.method(class.prototype, name, 0, call_method, index);
    }
    vm.methods(
        class.prototype,
        0,
        &[("dispose", |vm, call| {
            let surface = vm.heap.data_mut::<BitmapData>(call.this).and_then(|data| data.0.take());
            surface.map_or(ok(-1), |surface| ok(surface.bitmap.update(|image| *image = Image::filled(1, 1, [0; 4]))))
        })],
    );
    vm.methods(class.constructor, 0, &[("loadBitmap", load)]);
    for (name, bit) in [("RED_CHANNEL", 1), ("GREEN_CHANNEL", 2), ("BLUE_CHANNEL", 4), ("ALPHA_CHANNEL", 8)] {
        vm.define(class.constructor, name, bit, 0);
    }
}

fn call_method(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (_, least, method) = METHODS[call.variant];
    vm.surface(&call.receiver).filter(|_| call.args.len() >= least).map_or(ok(-1), |this| method(vm, &this, call))
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (width, height) = (call.int(vm, 0)?, call.int(vm, 1)?);
    let (transparent, argb) = (call.truth_or(vm, 2, true), call.int_or(vm, 3, -1)?);
    let longest = if vm.version() < 10 { 2880 } else { 8191 };
    if [width, height].iter().any(|side| !(1..=longest).contains(side)) || width * height > 0xff_ffff {
        return Ok(Value::Null);
    }
    vm.reserve(width as usize * height as usize * size_of::<Pixel>())?;
    let image = Image::filled(width as u32, height as u32, stored(color_of(argb), transparent));
    ok(vm.heap.attach(call.this, BitmapData(Some(Surface { bitmap: Bitmap::new(image), transparent }))))
}

fn load(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (name, timeline) = (call.string(vm, 0)?, vm.target_or_root());
    let definition = vm.instance(timeline).and_then(|id| vm.movie_of(id)?.find_symbol(&name));
    let bitmap = definition.and_then(|definition| match &definition.character {
        Character::Picture(picture) => picture.bitmap(&definition.movie.library),
        _ => None,
    });
    let Some(bitmap) = bitmap else { return ok(()) };
    let (object, prototype) = (vm.new_bitmap_data(bitmap.image(), true), vm.get(call.this, "prototype")?);
    if prototype.as_object().is_some() {
        vm.set(object, "__proto__", prototype)?;
    }
    ok(object)
}

/// `MovieClip.attachBitmap`.
pub fn attach(vm: &mut Vm, parent: InstanceId, call: &Call<'_>) -> Result {
    let (Some(bitmap), Some(movie), Some(_)) = (vm.bitmap(call.arg(0)), vm.movie_of(parent), call.args.get(1)) else {
        return ok(());
    };
    let (depth, smoothing) = (call.int(vm, 1)?, if call.truth(vm, 3) { Smoothing::AtHigh } else { Smoothing::Never });
    let Some(id) = acetate_stage::attach(vm, parent, depth, movie.empty_clip(), "") else { return ok(()) };
    vm.core.stage.get_mut(id).into_iter().for_each(|instance| instance.kind = Kind::Artwork);
    vm.core.stage.transform(id, |node| node.shape = Some(Shape::from_bitmap(bitmap, smoothing)));
    vm.link_mut_for(id).into_iter().for_each(|link| link.bitmaps.extend(call.object(0)));
    ok(acetate_stage::start(vm, id))
}

impl Vm {
    fn surface(&self, value: &Value) -> Option<Surface> {
        self.heap.data::<BitmapData>(value.as_object()?)?.0.clone()
    }

    fn is_bitmap_data(&self, value: &Value) -> bool {
        value.as_object().is_some_and(|object| self.heap.data::<BitmapData>(object).is_some())
    }

    pub(super) fn bitmap(&self, value: &Value) -> Option<Bitmap> {
        self.surface(value).map(|surface| surface.bitmap)
    }

    fn new_bitmap_data(&mut self, image: impl Into<Arc<Image>>, transparent: bool) -> Obj {
        let object = self.instantiate("BitmapData");
        self.heap.attach(object, BitmapData(Some(Surface { bitmap: Bitmap::new(image), transparent })));
        object
    }

    /// Whole numbers from an object that has all these fields.
    fn pixel_fields<const N: usize>(&mut self, value: &Value, names: [&str; N]) -> Result<Option<[i32; N]>> {
        if !value.as_object().is_some_and(|object| names.iter().all(|&name| self.has(object, name))) {
            return Ok(None);
        }
        // Far beyond any bitmap, and small enough to add without overflow.
        Ok(Some(self.numeric_fields(value, names)?.map(|it| to_i32(it).clamp(-1 << 24, 1 << 24))))
    }

    fn pixel_rect(&mut self, value: &Value) -> Result<Option<PixelRect>> {
        let fields = self.pixel_fields(value, ["x", "y", "width", "height"])?;
        Ok(fields.map(|[x, y, width, height]| PixelRect::new(x, y, x + width, y + height)))
    }

    fn pixel_point(&mut self, value: &Value) -> Result<Option<[i32; 2]>> {
        self.pixel_fields(value, ["x", "y"])
    }
}

impl Surface {
    fn extent(&self) -> PixelRect {
        extent(&self.bitmap.image())
    }

    fn stored(&self, color: Color) -> Pixel {
        stored(color, self.transparent)
    }

    /// Replaces each pixel of `area`, row by row.
    fn rewrite(&self, vm: &mut Vm, area: PixelRect, mut new: impl FnMut(i32, i32, Pixel) -> Pixel) -> Result<()> {
        let area = area.intersection(self.extent());
        if area.is_empty() {
            return Ok(());
        }
        vm.spend(area.width() as usize * area.height() as usize / 8)?;
        self.bitmap.update(|image| {
            let width = image.width() as usize;
            for y in area.top..area.bottom {
                let row = &mut image.pixels_mut()[y as usize * width..][area.left as usize..area.right as usize];
                (area.left..).zip(row).for_each(|(x, pixel)| *pixel = new(x, y, *pixel));
            }
        });
        Ok(())
    }
}

fn extent(image: &Image) -> PixelRect {
    PixelRect::new(0, 0, image.width() as i32, image.height() as i32)
}

#[inline]
fn pixel_at(image: &Image, x: i32, y: i32) -> Option<Pixel> {
    let is_inside = (x as u32) < image.width() && (y as u32) < image.height();
    is_inside.then(|| image.pixels()[y as usize * image.width() as usize + x as usize])
}

fn color_of(argb: i32) -> Color {
    let [a, r, g, b] = argb.to_be_bytes();
    Color::rgba(r, g, b, a)
}

#[inline]
fn stored(color: Color, transparent: bool) -> Pixel {
    Color { a: if transparent { color.a } else { 255 }, ..color }.premultiplied()
}

/// The straight channels, by the reciprocal in 8.8 that Flash uses.
#[inline]
fn straight([r, g, b, a]: Pixel) -> [u8; 4] {
    let factor = 0xff00_u32.checked_div(a.into()).unwrap_or(0);
    let [r, g, b] = [r, g, b].map(|channel| ((u32::from(channel) * factor + 0x7f) >> 8).min(255) as u8);
    [r, g, b, a]
}

#[inline]
fn argb(pixel: Pixel) -> i32 {
    let [r, g, b, a] = straight(pixel);
    i32::from_be_bytes([a, r, g, b])
}
