//! `flash.filters`.

use acetate_bitmap::filter_settings::{
    FilterClass, FlagSetting, ListSetting, MAP_MODES, NumberSetting, PLACEMENTS, Setting as Meaning, Settings,
};
use acetate_scene::{Filter, Placement, Point};
use acetate_script::number::truncate;

use super::{NativeProperty, method, name_of, named, nothing, properties};
use crate::function::Call;
use crate::heap::{Data, Kind, Obj};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

properties! {
    enum Setting {
        Distance = "distance",
        Angle = "angle",
        Color = "color",
        Alpha = "alpha",
        HighlightColor = "highlightColor",
        HighlightAlpha = "highlightAlpha",
        ShadowColor = "shadowColor",
        ShadowAlpha = "shadowAlpha",
        Colors = "colors",
        Alphas = "alphas",
        Ratios = "ratios",
        BlurX = "blurX",
        BlurY = "blurY",
        Strength = "strength",
        Quality = "quality",
        Type = "type",
        Inner = "inner",
        Knockout = "knockout",
        HideObject = "hideObject",
        MatrixX = "matrixX",
        MatrixY = "matrixY",
        Matrix = "matrix",
        Divisor = "divisor",
        Bias = "bias",
        PreserveAlpha = "preserveAlpha",
        Clamp = "clamp",
        MapBitmap = "mapBitmap",
        MapPoint = "mapPoint",
        ComponentX = "componentX",
        ComponentY = "componentY",
        ScaleX = "scaleX",
        ScaleY = "scaleY",
        Mode = "mode",
    }
}

const CLASSES: [(&str, FilterClass); 9] = [
    ("BlurFilter", FilterClass::Blur),
    ("GlowFilter", FilterClass::Glow),
    ("DropShadowFilter", FilterClass::DropShadow),
    ("BevelFilter", FilterClass::Bevel),
    ("GradientGlowFilter", FilterClass::GradientGlow),
    ("GradientBevelFilter", FilterClass::GradientBevel),
    ("ColorMatrixFilter", FilterClass::ColorMatrix),
    ("ConvolutionFilter", FilterClass::Convolution),
    ("DisplacementMapFilter", FilterClass::DisplacementMap),
];

/// A class's settings, in the order of its constructor's parameters.
#[rustfmt::skip]
fn settings_of(class: FilterClass) -> &'static [Setting] {
    use Setting::*;
    match class {
        FilterClass::Blur => &[BlurX, BlurY, Quality],
        FilterClass::Glow => &[Color, Alpha, BlurX, BlurY, Strength, Quality, Inner, Knockout],
        FilterClass::DropShadow => {
            &[Distance, Angle, Color, Alpha, BlurX, BlurY, Strength, Quality, Inner, Knockout, HideObject]
        }
        FilterClass::Bevel => &[
            Distance, Angle, HighlightColor, HighlightAlpha, ShadowColor, ShadowAlpha, BlurX, BlurY, Strength, Quality,
            Type, Knockout,
        ],
        FilterClass::GradientGlow | FilterClass::GradientBevel => {
            &[Distance, Angle, Colors, Alphas, Ratios, BlurX, BlurY, Strength, Quality, Type, Knockout]
        }
        FilterClass::ColorMatrix => &[Matrix],
        FilterClass::Convolution => &[MatrixX, MatrixY, Matrix, Divisor, Bias, PreserveAlpha, Clamp, Color, Alpha],
        FilterClass::DisplacementMap => {
            &[MapBitmap, MapPoint, ComponentX, ComponentY, ScaleX, ScaleY, Mode, Color, Alpha]
        }
    }
}

impl Data for Settings {
    fn bytes(&self) -> usize {
        Settings::bytes(self)
    }
}

pub fn install(vm: &mut Vm) {
    let base = vm.class("flash.filters.BitmapFilter", nothing);
    vm.methods(
        base.prototype,
        0,
        &[method("clone", |vm, call| {
            ok(vm.heap.data::<Settings>(call.this).cloned().map(|settings| wrap(vm, settings)))
        })],
    );
    for (index, (name, filter_class)) in (0..).zip(CLASSES) {
        let class = vm.subclass(&format!("flash.filters.{name}"), base, nothing);
        vm.heap[class.constructor].kind = Kind::Native(construct, index);
        for &setting in settings_of(filter_class) {
            let (_, name, _) = Setting::ALL[setting as usize];
            vm.accessor_variant(class.prototype, name, 0, setting as usize, access);
        }
    }
}

fn wrap(vm: &mut Vm, settings: Settings) -> Obj {
    let object = vm.instantiate(name_of(&CLASSES, settings.class).unwrap_or_default());
    vm.heap.attach(object, settings);
    object
}

impl Vm {
    pub(crate) fn filter(&mut self, value: &Value) -> Option<Filter> {
        self.heap.data(value.as_object()?).map(Settings::to_filter)
    }

    pub(crate) fn new_filter(&mut self, filter: &Filter) -> Obj {
        wrap(self, Settings::from_filter(filter))
    }
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (_, class) = CLASSES[call.variant];
    let mut settings = Settings::new(class);
    for (&setting, value) in settings_of(class).iter().zip(call.args) {
        write(vm, &mut settings, setting, value)?;
        // A colour that comes without its alpha is opaque.
        if class == FilterClass::Convolution && setting == Setting::Color {
            settings.set_number(NumberSetting::Alpha, 1.0);
        }
    }
    ok(vm.heap.attach(call.this, settings))
}

fn access(vm: &mut Vm, call: &Call<'_>) -> Result {
    let setting = call.property();
    let settings = vm.heap.data::<Settings>(call.this).filter(|it| settings_of(it.class).contains(&setting));
    let Some(mut settings) = settings.cloned() else { return ok(()) };
    let Some(value) = call.args.first() else { return read(vm, &settings, setting) };
    let outcome = write(vm, &mut settings, setting, value);
    if let Some(stored) = vm.heap.data_mut(call.this) {
        *stored = settings;
    }
    outcome.map(Value::from)
}

impl Setting {
    fn meaning(self) -> Meaning {
        use FlagSetting as F;
        use NumberSetting as N;
        match self {
            Self::Distance => Meaning::Number(N::Distance),
            Self::Angle => Meaning::Number(N::Angle),
            Self::HighlightColor => Meaning::Number(N::HighlightColor),
            Self::HighlightAlpha => Meaning::Number(N::HighlightAlpha),
            Self::BlurX => Meaning::Number(N::BlurX),
            Self::BlurY => Meaning::Number(N::BlurY),
            Self::Strength => Meaning::Number(N::Strength),
            Self::Quality => Meaning::Number(N::Quality),
            Self::MatrixX => Meaning::Number(N::MatrixX),
            Self::MatrixY => Meaning::Number(N::MatrixY),
            Self::Divisor => Meaning::Number(N::Divisor),
            Self::Bias => Meaning::Number(N::Bias),
            Self::ComponentX => Meaning::Number(N::ComponentX),
            Self::ComponentY => Meaning::Number(N::ComponentY),
            Self::ScaleX => Meaning::Number(N::ScaleX),
            Self::ScaleY => Meaning::Number(N::ScaleY),
            Self::Color | Self::ShadowColor => Meaning::Number(N::Color),
            Self::Alpha | Self::ShadowAlpha => Meaning::Number(N::Alpha),
            Self::Inner => Meaning::Flag(F::Inner),
            Self::Knockout => Meaning::Flag(F::Knockout),
            Self::HideObject => Meaning::Flag(F::HideObject),
            Self::PreserveAlpha => Meaning::Flag(F::PreserveAlpha),
            Self::Clamp => Meaning::Flag(F::Clamp),
            Self::Colors => Meaning::List(ListSetting::Colors),
            Self::Alphas => Meaning::List(ListSetting::Alphas),
            Self::Ratios => Meaning::List(ListSetting::Ratios),
            Self::Matrix => Meaning::List(ListSetting::Matrix),
            Self::Type => Meaning::Type,
            Self::Mode => Meaning::Mode,
            Self::MapPoint => Meaning::MapPoint,
            Self::MapBitmap => Meaning::MapBitmap,
        }
    }
}

fn read(vm: &mut Vm, settings: &Settings, setting: Setting) -> Result {
    match setting.meaning() {
        Meaning::Number(number) => ok(settings.number(number)),
        Meaning::Flag(flag) => ok(settings.flag(flag)),
        Meaning::List(list) => ok(vm.new_array(settings.list(list).into_iter().map(Value::from))),
        Meaning::Type => ok(name_of(&PLACEMENTS, settings.placement)),
        Meaning::Mode => ok(name_of(&MAP_MODES, settings.map.mode)),
        Meaning::MapPoint => vm.make_with("Point", [settings.map.point.x, settings.map.point.y]),
        Meaning::MapBitmap => ok(settings.map.bitmap.clone().map(|map| vm.new_bitmap_data(map))),
    }
}

fn write(vm: &mut Vm, settings: &mut Settings, setting: Setting, value: &Value) -> Result<()> {
    match setting.meaning() {
        Meaning::Number(number) => settings.set_number(number, vm.number(value)?),
        Meaning::Flag(flag) => settings.set_flag(flag, vm.truth(value)),
        Meaning::List(list) => {
            if let Some(array) = value.as_object() {
                settings.set_list(list, &vm.numbers_in(array)?);
            }
        }
        Meaning::Type => settings.placement = named(&PLACEMENTS, &vm.string(value)?).unwrap_or(Placement::Full),
        Meaning::Mode => settings.map.mode = named(&MAP_MODES, &vm.string(value)?).unwrap_or_default(),
        Meaning::MapPoint => {
            // Flash sets the point even if a conversion throws, and takes half a point for the origin.
            let is_whole = value.as_object().is_some_and(|point| vm.has(point, "x") && vm.has(point, "y"));
            let [x, y] = vm.fields(value, ["x", "y"])?.map(|field| vm.number(&field));
            let whole = |number: &Result<f64>| f64::from(truncate(number.as_ref().map_or(f64::NAN, |it| *it)));
            settings.map.point = if is_whole { Point::new(whole(&x), whole(&y)) } else { Point::default() };
            x.and(y)?;
        }
        Meaning::MapBitmap => settings.map.bitmap = vm.bitmap_data(value).or(settings.map.bitmap.take()),
    }
    Ok(())
}
