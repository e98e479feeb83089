//! Which settings each class of filter has.

use acetate_avm2::{NativeClass, Value, field, native};
use acetate_bitmap::filter_settings::FilterClass;
use acetate_bitmap::filter_settings::FlagSetting::*;
use acetate_bitmap::filter_settings::ListSetting::*;
use acetate_bitmap::filter_settings::NumberSetting::*;
use acetate_bitmap::filter_settings::Setting::*;

use super::{clone, construct, get, set};
use crate::constants::constants_class;

/// A class with a getter, a setter and a parameter of its constructor for each setting.
macro_rules! filter_class {
    ($head:literal $class:ident { $($name:ident: $holds:ident = $default:literal => $setting:expr,)* }) => {
        NativeClass::new(
            concat!($head, " extends BitmapFilter"),
            &[
                native(
                    concat!("new(", $(stringify!($name), ": ", stringify!($holds), " = ", $default, ",",)* ")"),
                    |vm, this, args| construct(vm, this, args, FilterClass::$class, &[$($setting),*]),
                ),
                $(
                    native(concat!("get ", stringify!($name), "(): ", stringify!($holds)), |vm, this, _| {
                        get(vm, this, $setting)
                    }),
                    native(
                        concat!("set ", stringify!($name), "(value: ", stringify!($holds), "): void"),
                        |vm, this, args| set(vm, this, $setting, args.value(0)),
                    ),
                )*
                native("clone(): BitmapFilter", clone),
            ],
        )
    };
}

macro_rules! gradient_filter_class {
    ($head:literal $class:ident) => {
        filter_class!($head $class {
            distance: Number = "4" => Number(Distance),
            angle: Number = "45" => Number(Angle),
            colors: Array = "null" => List(Colors),
            alphas: Array = "null" => List(Alphas),
            ratios: Array = "null" => List(Ratios),
            blurX: Number = "4" => Number(BlurX),
            blurY: Number = "4" => Number(BlurY),
            strength: Number = "1" => Number(Strength),
            quality: int = "1" => Number(Quality),
            type: String = "'inner'" => Type,
            knockout: Boolean = "false" => Flag(Knockout),
        })
    };
}

pub static BITMAP_FILTER: NativeClass = NativeClass::new(
    "abstract class flash.filters.BitmapFilter",
    &[native("clone(): BitmapFilter", |_, _, _| Ok(Value::NULL))],
);

pub static BLUR: NativeClass = filter_class!("final class flash.filters.BlurFilter" Blur {
    blurX: Number = "4" => Number(BlurX),
    blurY: Number = "4" => Number(BlurY),
    quality: int = "1" => Number(Quality),
});

pub static GLOW: NativeClass = filter_class!("final class flash.filters.GlowFilter" Glow {
    color: uint = "0xFF0000" => Number(Color),
    alpha: Number = "1" => Number(Alpha),
    blurX: Number = "6" => Number(BlurX),
    blurY: Number = "6" => Number(BlurY),
    strength: Number = "2" => Number(Strength),
    quality: int = "1" => Number(Quality),
    inner: Boolean = "false" => Flag(Inner),
    knockout: Boolean = "false" => Flag(Knockout),
});

pub static DROP_SHADOW: NativeClass = filter_class!("final class flash.filters.DropShadowFilter" DropShadow {
    distance: Number = "4" => Number(Distance),
    angle: Number = "45" => Number(Angle),
    color: uint = "0" => Number(Color),
    alpha: Number = "1" => Number(Alpha),
    blurX: Number = "4" => Number(BlurX),
    blurY: Number = "4" => Number(BlurY),
    strength: Number = "1" => Number(Strength),
    quality: int = "1" => Number(Quality),
    inner: Boolean = "false" => Flag(Inner),
    knockout: Boolean = "false" => Flag(Knockout),
    hideObject: Boolean = "false" => Flag(HideObject),
});

pub static BEVEL: NativeClass = filter_class!("final class flash.filters.BevelFilter" Bevel {
    distance: Number = "4" => Number(Distance),
    angle: Number = "45" => Number(Angle),
    highlightColor: uint = "0xFFFFFF" => Number(HighlightColor),
    highlightAlpha: Number = "1" => Number(HighlightAlpha),
    shadowColor: uint = "0" => Number(Color),
    shadowAlpha: Number = "1" => Number(Alpha),
    blurX: Number = "4" => Number(BlurX),
    blurY: Number = "4" => Number(BlurY),
    strength: Number = "1" => Number(Strength),
    quality: int = "1" => Number(Quality),
    type: String = "'inner'" => Type,
    knockout: Boolean = "false" => Flag(Knockout),
});

pub static GRADIENT_GLOW: NativeClass =
    gradient_filter_class!("final class flash.filters.GradientGlowFilter" GradientGlow);

pub static GRADIENT_BEVEL: NativeClass =
    gradient_filter_class!("final class flash.filters.GradientBevelFilter" GradientBevel);

pub static COLOR_MATRIX: NativeClass = filter_class!("final class flash.filters.ColorMatrixFilter" ColorMatrix {
    matrix: Array = "null" => List(Matrix),
});

pub static CONVOLUTION: NativeClass = filter_class!("class flash.filters.ConvolutionFilter" Convolution {
    matrixX: Number = "0" => Number(MatrixX),
    matrixY: Number = "0" => Number(MatrixY),
    matrix: Array = "null" => List(Matrix),
    divisor: Number = "1" => Number(Divisor),
    bias: Number = "0" => Number(Bias),
    preserveAlpha: Boolean = "true" => Flag(PreserveAlpha),
    clamp: Boolean = "true" => Flag(Clamp),
    color: uint = "0" => Number(Color),
    alpha: Number = "0" => Number(Alpha),
});

pub static DISPLACEMENT_MAP: NativeClass = filter_class!("final class flash.filters.DisplacementMapFilter" DisplacementMap {
    mapBitmap: BitmapData = "null" => MapBitmap,
    mapPoint: Point = "null" => MapPoint,
    componentX: uint = "0" => Number(ComponentX),
    componentY: uint = "0" => Number(ComponentY),
    scaleX: Number = "0" => Number(ScaleX),
    scaleY: Number = "0" => Number(ScaleY),
    mode: String = "'wrap'" => Mode,
    color: uint = "0" => Number(Color),
    alpha: Number = "0" => Number(Alpha),
});

/// It changes no pixel, and says so when it is applied.
pub static SHADER_FILTER: NativeClass = NativeClass::new(
    "class flash.filters.ShaderFilter extends BitmapFilter",
    &[
        field("property shader: Shader"),
        field("property leftExtension: int"),
        field("property topExtension: int"),
        field("property rightExtension: int"),
        field("property bottomExtension: int"),
        native("new(shader: Shader = null)", |vm, this, args| {
            vm.set_field(this, "shader", args.value(0)).map(Value::from)
        }),
    ],
);

pub static BITMAP_FILTER_QUALITY: NativeClass = NativeClass::new(
    "final class flash.filters.BitmapFilterQuality",
    &[field("static const LOW: int = 1"), field("static const MEDIUM: int = 2"), field("static const HIGH: int = 3")],
);

pub static BITMAP_FILTER_TYPE: NativeClass =
    constants_class!("flash.filters.BitmapFilterType" { FULL = "full", INNER = "inner", OUTER = "outer" });

pub static DISPLACEMENT_MAP_FILTER_MODE: NativeClass = constants_class!("flash.filters.DisplacementMapFilterMode" {
    CLAMP = "clamp",
    COLOR = "color",
    IGNORE = "ignore",
    WRAP = "wrap",
});
