//! `Bitmap`: a display object that shows a `BitmapData`.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, native};
use acetate_bitmap::BitmapData;
use acetate_scene::{PixelSnapping, Shape};

use super::{BITMAP_DATA, Pixels, library_pixels, pixels_if_any, smoothing, wrap};
use crate::constants::{constants_class, name_of, one_of};
use crate::{display, symbols};

pub static BITMAP: NativeClass = NativeClass::new(
    "class flash.display.Bitmap extends DisplayObject",
    &[
        native(
            "new(bitmapData: BitmapData = null, pixelSnapping: String = 'auto', smoothing: Boolean = false)",
            construct,
        ),
        native("get bitmapData(): BitmapData", |vm, this, _| Ok(vm.state_mut::<Showing>(this).data.into())),
        native("set bitmapData(value: BitmapData): void", |vm, this, args| {
            // Flash forgets the smoothing whenever it is given other pixels.
            let showing = *vm.state_mut::<Showing>(this);
            let smooths = showing.smooths && showing.data == args.object(0);
            show(vm, this, Showing { data: args.object(0), smooths })
        }),
        native("get smoothing(): Boolean", |vm, this, _| Ok(vm.state_mut::<Showing>(this).smooths.into())),
        native("set smoothing(value: Boolean): void", |vm, this, args| {
            let data = vm.state_mut::<Showing>(this).data;
            show(vm, this, Showing { data, smooths: args.bool(0) })
        }),
        native("get pixelSnapping(): String", |vm, this, _| {
            let id = display::instance(vm, this)?;
            let snapping = vm.core.stage.node(id).map(|node| node.pixel_snapping).unwrap_or_default();
            Ok(vm.intern(name_of(&SNAPPINGS, snapping)).into())
        }),
        native("set pixelSnapping(value: String): void", |vm, this, args| set_snapping(vm, this, args.value(0))),
    ],
);

pub static PIXEL_SNAPPING: NativeClass =
    constants_class!("flash.display.PixelSnapping" { ALWAYS = "always", AUTO = "auto", NEVER = "never" });

const SNAPPINGS: [(&str, PixelSnapping); 3] =
    [("always", PixelSnapping::Always), ("auto", PixelSnapping::Auto), ("never", PixelSnapping::Never)];

/// The state of a `Bitmap`.
#[derive(Clone, Copy, Default)]
struct Showing {
    data: Option<Object>,
    smooths: bool,
}

impl State for Showing {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.data);
    }
}

/// The `Bitmap` of a picture that has been loaded.
pub fn new_bitmap(vm: &mut Vm, picture: acetate_scene::Bitmap) -> Result<Object> {
    let image = picture.image();
    let is_transparent = image.pixels().iter().any(|&[.., alpha]| alpha < u8::MAX);
    let data = wrap(vm, Pixels { data: Some(BitmapData::from_image(image, is_transparent)), is_borrowed: true })?;
    vm.construct_native(&BITMAP, &[data.into()])
}

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    set_snapping(vm, this, args.value(1))?;
    let data = match args.object(0) {
        None => library_data(vm, this)?,
        given => given,
    };
    show(vm, this, Showing { data, smooths: args.bool(2) })
}

/// The `BitmapData` of a bitmap that a timeline has placed, or whose class is linked to a picture.
fn library_data(vm: &mut Vm, this: Object) -> Result<Option<Object>> {
    let id = display::instance(vm, this)?;
    let Some(definition) = vm.core.stage.get(id).map(|instance| instance.definition.clone()) else { return Ok(None) };
    let Some(pixels) = library_pixels(&definition) else { return Ok(None) };
    let base = vm.class(&BITMAP_DATA);
    match symbols::class_for(vm, &definition).filter(|&class| vm.is_subtype(class, base)) {
        Some(class) => Ok(vm.construct_class(class, &[1.into(), 1.into()])?.as_object()),
        None => wrap(vm, pixels).map(Some),
    }
}

fn show(vm: &mut Vm, this: Object, showing: Showing) -> Result<Value> {
    let id = display::instance(vm, this)?;
    let data = showing.data.and_then(|data| pixels_if_any(vm, data));
    if let Some(node) = vm.core.stage.node_mut(id) {
        node.shape = data.map(|data| Shape::from_bitmap(data.bitmap().clone(), smoothing(showing.smooths)));
    }
    *vm.state_mut(this) = showing;
    Ok(Value::UNDEFINED)
}

fn set_snapping(vm: &mut Vm, this: Object, name: Value) -> Result<Value> {
    let snapping = one_of(vm, name.as_string(), "pixelSnapping", &SNAPPINGS)?;
    let id = display::instance(vm, this)?;
    if let Some(node) = vm.core.stage.node_mut(id) {
        node.pixel_snapping = snapping;
    }
    Ok(Value::UNDEFINED)
}
