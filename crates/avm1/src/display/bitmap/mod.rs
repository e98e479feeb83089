//! `flash.display.BitmapData`. Its methods answer with Flash's undocumented codes: -1 for too few
//! arguments or a disposed bitmap, and from -2 down for the first argument that will not do.

mod paint;
mod query;
mod transfer;

use acetate_bitmap::{BitmapData, Channel, PixelPoint, PixelRect, pixel_rect};
use acetate_scene::{Pixel, Shape, Smoothing};
use acetate_script::number::to_i32;
use acetate_stage::{InstanceId, Kind};
use acetate_swf::Character;

use crate::function::Call;
use crate::heap::{Data, Obj};
use crate::library::{method, properties};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const FAILED: i32 = -1;

/// AVM1 never got the larger bitmaps of Flash Player 11.
const LAST_VERSION_OF_LIMITS: u8 = 10;

/// The state of a `BitmapData`: none once it has been disposed of.
struct Pixels(Option<BitmapData>);

impl Data for Pixels {
    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, BitmapData::bytes)
    }
}

type Operation = fn(&mut Vm, &BitmapData, &Call<'_>) -> Result;

/// Each method, with the least number of arguments that it takes.
const OPERATIONS: [(&str, usize, Operation); 24] = [
    ("getPixel", 2, |vm, this, call| ok(this.rgb(call.int(vm, 0)?, call.int(vm, 1)?))),
    ("setPixel", 3, |vm, this, call| paint::set_pixel(vm, this, call, BitmapData::set_rgb)),
    ("fillRect", 2, paint::fill_rect),
    ("copyPixels", 3, |vm, this, call| transfer::with(vm, this, call, transfer::copy_pixels)),
    ("applyFilter", 4, |vm, this, call| transfer::with(vm, this, call, transfer::apply_filter)),
    ("scroll", 2, paint::scroll),
    ("threshold", 5, |vm, this, call| transfer::with(vm, this, call, transfer::threshold)),
    ("draw", 1, paint::draw),
    ("pixelDissolve", 5, |vm, this, call| transfer::with(vm, this, call, transfer::dissolve)),
    ("getPixel32", 2, |vm, this, call| ok(this.argb(call.int(vm, 0)?, call.int(vm, 1)?) as i32)),
    ("setPixel32", 3, |vm, this, call| paint::set_pixel(vm, this, call, BitmapData::set_argb)),
    ("floodFill", 3, paint::flood_fill),
    ("getColorBoundsRect", 2, query::color_bounds),
    ("perlinNoise", 6, paint::perlin_noise),
    ("colorTransform", 2, paint::color_transform),
    ("hitTest", 3, query::hit_test),
    ("paletteMap", 4, |vm, this, call| transfer::with(vm, this, call, transfer::palette_map)),
    ("merge", 6, |vm, this, call| transfer::with(vm, this, call, transfer::merge)),
    ("noise", 1, paint::noise),
    ("copyChannel", 5, |vm, this, call| transfer::with(vm, this, call, transfer::copy_channel)),
    ("clone", 0, |vm, this, _| ok(vm.new_bitmap_data(this.duplicate()))),
    ("generateFilterRect", 2, query::filter_rect),
    ("compare", 1, query::compare),
    ("dispose", 0, dispose),
];

properties! {
    enum Property { Width = "width", Height = "height", Rectangle = "rectangle", Transparent = "transparent" }
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("flash.display.BitmapData", construct);
    vm.accessors::<Property>(class.prototype, 0, |vm, call| {
        let Some(this) = vm.bitmap_data(&call.receiver) else { return ok(FAILED) };
        match call.property() {
            Property::Width => ok(this.rect().width()),
            Property::Height => ok(this.rect().height()),
            Property::Rectangle => vm.new_pixel_rect(this.rect()),
            Property::Transparent => ok(this.is_transparent()),
        }
    });
    for (index, (name, ..)) in OPERATIONS.into_iter().enumerate() {
        vm.method(class.prototype, name, 0, operate, index);
    }
    vm.methods(class.constructor, 0, &[method("loadBitmap", load)]);
    for (name, channel) in
        ["RED_CHANNEL", "GREEN_CHANNEL", "BLUE_CHANNEL", "ALPHA_CHANNEL"].into_iter().zip(Channel::ALL)
    {
        vm.define(class.constructor, name, channel.bit(), 0);
    }
}

fn operate(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (_, least_arguments, operation) = OPERATIONS[call.variant];
    let this = vm.bitmap_data(&call.receiver).filter(|_| call.args.len() >= least_arguments);
    let Some(this) = this else { return ok(FAILED) };
    let answer = operation(vm, &this, call);
    vm.spend(this.take_cost().try_into().unwrap_or(usize::MAX))?;
    answer
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let width = call.int(vm, 0)?;
    let height = call.int(vm, 1)?;
    let is_transparent = call.truth_or(vm, 2, true);
    let argb = call.int_or(vm, 3, !0)? as u32;
    if !BitmapData::allows_size(width, height, vm.version().min(LAST_VERSION_OF_LIMITS)) {
        return Ok(Value::Null);
    }
    vm.reserve(width as usize * height as usize * size_of::<Pixel>())?;
    let bitmap = BitmapData::filled(width as u32, height as u32, is_transparent, argb);
    ok(vm.heap.attach(call.this, Pixels(Some(bitmap))))
}

fn dispose(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    if let Some(Pixels(bitmap)) = vm.heap.data_mut(call.this) {
        *bitmap = None;
    }
    ok(this.dispose())
}

fn load(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let timeline = vm.target_or_root();
    let definition = vm.instance(timeline).and_then(|id| vm.movie_of(id)?.find_symbol(&name));
    let image = definition.and_then(|definition| match &definition.character {
        Character::Picture(picture) => picture.image(&definition.movie.library),
        _ => None,
    });
    let Some(image) = image else { return ok(()) };
    let object = vm.new_bitmap_data(BitmapData::from_image(image, true));
    // Called on a subclass, it gives an instance of that.
    let prototype = vm.get(call.this, "prototype")?;
    if prototype.as_object().is_some() {
        vm.set(object, "__proto__", prototype)?;
    }
    ok(object)
}

/// `MovieClip.attachBitmap`.
pub fn attach(vm: &mut Vm, parent: InstanceId, call: &Call<'_>) -> Result {
    let (Some(source), Some(movie), Some(_)) = (vm.bitmap_data(call.arg(0)), vm.movie_of(parent), call.args.get(1))
    else {
        return ok(());
    };
    let depth = call.int(vm, 1)?;
    let smoothing = if call.truth(vm, 3) { Smoothing::AtHigh } else { Smoothing::Never };
    let Some(id) = acetate_stage::attach(vm, parent, depth, movie.empty_clip(), "") else { return ok(()) };
    if let Some(instance) = vm.core.stage.get_mut(id) {
        instance.kind = Kind::Artwork;
    }
    vm.core.stage.transform(id, |node| node.shape = Some(Shape::from_bitmap(source.bitmap().clone(), smoothing)));
    if let Some(link) = vm.link_mut_for(id) {
        link.bitmaps.extend(call.object(0));
    }
    ok(acetate_stage::start(vm, id))
}

impl Vm {
    /// The value's pixels, if it is a `BitmapData` that has not been disposed of.
    pub(crate) fn bitmap_data(&self, value: &Value) -> Option<BitmapData> {
        self.heap.data::<Pixels>(value.as_object()?)?.0.clone()
    }

    pub(crate) fn new_bitmap_data(&mut self, bitmap: BitmapData) -> Obj {
        let object = self.instantiate("BitmapData");
        self.heap.attach(object, Pixels(Some(bitmap)));
        object
    }

    fn new_pixel_rect(&mut self, rect: PixelRect) -> Result {
        self.make_with("Rectangle", [rect.left, rect.top, rect.width() as i32, rect.height() as i32])
    }

    /// Whole numbers from an object that has all these fields.
    fn pixel_fields<const N: usize>(&mut self, value: &Value, names: [&str; N]) -> Result<Option<[i32; N]>> {
        if !value.as_object().is_some_and(|object| names.iter().all(|&name| self.has(object, name))) {
            return Ok(None);
        }
        Ok(Some(self.numeric_fields(value, names)?.map(to_i32)))
    }

    fn pixel_rect(&mut self, value: &Value) -> Result<Option<PixelRect>> {
        let fields = self.pixel_fields(value, ["x", "y", "width", "height"])?;
        Ok(fields.map(|[x, y, width, height]| pixel_rect(x, y, width, height)))
    }

    fn pixel_point(&mut self, value: &Value) -> Result<Option<PixelPoint>> {
        Ok(self.pixel_fields(value, ["x", "y"])?.map(|[x, y]| PixelPoint::new(x, y)))
    }
}

/// A level of a channel, from any number.
fn level(number: i32) -> u8 {
    number.clamp(0, u8::MAX.into()) as u8
}
