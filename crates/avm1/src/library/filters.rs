//! `flash.filters`. Each class is a list of settings; a clip takes a copy as a [`Filter`].

use acetate_scene::{Blur, Color, Convolution, Effect, EffectColors, Filter, Placement, Stop};

use super::nothing;
use crate::function::Call;
use crate::heap::{Data, Kind, Obj};
use crate::properties::Accessor;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// A class's name, and its settings with their defaults in the order of its constructor's parameters.
type Layout = (&'static str, &'static [(&'static str, f64)]);

#[rustfmt::skip]
const GRADIENT: &[(&str, f64)] = &[
    ("distance", 4.0), ("angle", 45.0), ("colors", 0.0), ("alphas", 0.0), ("ratios", 0.0), ("blurX", 4.0),
    ("blurY", 4.0), ("strength", 1.0), ("quality", 1.0), ("type", 0.0), ("knockout", 0.0),
];

#[rustfmt::skip]
const CLASSES: [Layout; 9] = [
    ("BlurFilter", &[("blurX", 4.0), ("blurY", 4.0), ("quality", 1.0)]),
    ("GlowFilter", &[
        ("color", 16_711_680.0), ("alpha", 1.0), ("blurX", 6.0), ("blurY", 6.0), ("strength", 2.0), ("quality", 1.0),
        ("inner", 0.0), ("knockout", 0.0),
    ]),
    ("DropShadowFilter", &[
        ("distance", 4.0), ("angle", 45.0), ("color", 0.0), ("alpha", 1.0), ("blurX", 4.0), ("blurY", 4.0),
        ("strength", 1.0), ("quality", 1.0), ("inner", 0.0), ("knockout", 0.0), ("hideObject", 0.0),
    ]),
    ("BevelFilter", &[
        ("distance", 4.0), ("angle", 45.0), ("highlightColor", 16_777_215.0), ("highlightAlpha", 1.0),
        ("shadowColor", 0.0), ("shadowAlpha", 1.0), ("blurX", 4.0), ("blurY", 4.0), ("strength", 1.0),
        ("quality", 1.0), ("type", 0.0), ("knockout", 0.0),
    ]),
    ("GradientGlowFilter", GRADIENT),
    ("GradientBevelFilter", GRADIENT),
    ("ColorMatrixFilter", &[("matrix", 0.0)]),
    ("ConvolutionFilter", &[
        ("matrixX", 0.0), ("matrixY", 0.0), ("matrix", 0.0), ("divisor", 1.0), ("bias", 0.0), ("preserveAlpha", 1.0),
        ("clamp", 1.0), ("color", 0.0), ("alpha", 0.0),
    ]),
    ("DisplacementMapFilter", &[
        ("mapBitmap", 0.0), ("mapPoint", 0.0), ("componentX", 0.0), ("componentY", 0.0), ("scaleX", 0.0),
        ("scaleY", 0.0), ("mode", 0.0), ("color", 0.0), ("alpha", 0.0),
    ]),
];
const PLACEMENTS: [(&str, Placement); 3] =
    [("inner", Placement::Inner), ("outer", Placement::Outer), ("full", Placement::Full)];
const MAP_MODES: [&str; 4] = ["wrap", "clamp", "ignore", "color"];
const MOST_STOPS: usize = 16;

/// Each setting is a list of numbers, mostly of one.
#[derive(Clone)]
struct Settings {
    class: usize,
    values: Vec<Vec<f64>>,
}

impl Data for Settings {}

impl Settings {
    fn new(name: &str) -> Self {
        let class = CLASSES.iter().position(|class| class.0 == name).unwrap_or(0);
        let default = |&(setting, value)| match setting {
            "matrix" if name == "ColorMatrixFilter" => (0..20).map(|i| f64::from(u8::from(i % 6 == 0))).collect(),
            "colors" | "alphas" | "ratios" | "matrix" => Vec::new(),
            _ => vec![value],
        };
        Self { class, values: CLASSES[class].1.iter().map(default).collect() }
    }

    fn position(&self, name: &str) -> Option<usize> {
        CLASSES[self.class].1.iter().position(|setting| setting.0 == name)
    }

    fn list(&self, name: &str) -> &[f64] {
        self.position(name).map_or(&[], |index| &self.values[index])
    }

    fn get(&self, name: &str) -> f64 {
        self.list(name).first().copied().unwrap_or(0.0)
    }

    fn put<T: Into<f64>>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        if let Some(index) = self.position(name) {
            self.values[index] = values.into_iter().map(Into::into).collect();
        }
    }

    fn color(&self, color: &str, alpha: &str) -> Color {
        color_of(self.get(color), self.get(alpha))
    }

    fn put_color(&mut self, color: &str, alpha: &str, value: Color) {
        self.put(color, [rgb_of(value)]);
        self.put(alpha, [f64::from(value.a) / 255.0]);
    }

    fn to_filter(&self) -> Option<Filter> {
        let blur = Blur { x: self.get("blurX") as f32, y: self.get("blurY") as f32, passes: self.get("quality") as u8 };
        let stops = || {
            let stops = self.list("colors").iter().zip(self.list("alphas")).zip(self.list("ratios"));
            stops.map(|((&color, &alpha), &ratio)| Stop { ratio: ratio as u8, color: color_of(color, alpha) }).collect()
        };
        let weights = self.list("matrix").iter().map(|&weight| weight as f32).collect::<Vec<_>>();
        let colors = match CLASSES[self.class].0 {
            "BlurFilter" => return Some(Filter::Blur(blur)),
            "ColorMatrixFilter" => return weights.try_into().ok().map(Filter::ColorMatrix),
            "ConvolutionFilter" => {
                return Some(Filter::Convolution(Convolution {
                    columns: self.get("matrixX") as u8,
                    rows: self.get("matrixY") as u8,
                    weights,
                    divisor: self.get("divisor") as f32,
                    bias: self.get("bias") as f32,
                    preserve_alpha: self.get("preserveAlpha") != 0.0,
                    outside: (self.get("clamp") == 0.0).then(|| self.color("color", "alpha")),
                }));
            }
            "GlowFilter" => EffectColors::Glow(self.color("color", "alpha")),
            "DropShadowFilter" => EffectColors::Shadow(self.color("color", "alpha")),
            "BevelFilter" => EffectColors::Bevel {
                highlight: self.color("highlightColor", "highlightAlpha"),
                shadow: self.color("shadowColor", "shadowAlpha"),
            },
            "GradientGlowFilter" => EffectColors::GradientGlow(stops()),
            "GradientBevelFilter" => EffectColors::GradientBevel(stops()),
            _ => return None,
        };
        let placement = self.list("type").first().copied().unwrap_or(1.0 - self.get("inner"));
        Some(Filter::Effect(Effect {
            colors,
            blur,
            distance: self.get("distance") as f32,
            angle: self.get("angle").to_radians() as f32,
            strength: self.get("strength") as f32,
            placement: PLACEMENTS[placement as usize].1,
            knockout: self.get("knockout") != 0.0,
            hide_source: self.get("hideObject") != 0.0,
        }))
    }

    fn from_filter(filter: &Filter) -> Self {
        let mut settings;
        let blur = match filter {
            Filter::Blur(blur) => {
                settings = Self::new("BlurFilter");
                blur
            }
            Filter::Effect(effect) => {
                settings = Self::from_effect(effect);
                &effect.blur
            }
            Filter::ColorMatrix(matrix) => {
                settings = Self::new("ColorMatrixFilter");
                settings.put("matrix", *matrix);
                return settings;
            }
            Filter::Convolution(convolution) => {
                settings = Self::new("ConvolutionFilter");
                settings.put("matrixX", [convolution.columns]);
                settings.put("matrixY", [convolution.rows]);
                settings.put("matrix", convolution.weights.iter().copied());
                settings.put("divisor", [convolution.divisor]);
                settings.put("bias", [convolution.bias]);
                settings.put("preserveAlpha", [convolution.preserve_alpha]);
                settings.put("clamp", [convolution.outside.is_none()]);
                settings.put_color("color", "alpha", convolution.outside.unwrap_or_default());
                return settings;
            }
        };
        settings.put("blurX", [blur.x]);
        settings.put("blurY", [blur.y]);
        settings.put("quality", [blur.passes]);
        settings
    }

    fn from_effect(effect: &Effect) -> Self {
        let mut settings = Self::new(match effect.colors {
            EffectColors::Glow(_) => "GlowFilter",
            EffectColors::Shadow(_) => "DropShadowFilter",
            EffectColors::Bevel { .. } => "BevelFilter",
            EffectColors::GradientGlow(_) => "GradientGlowFilter",
            EffectColors::GradientBevel(_) => "GradientBevelFilter",
        });
        match &effect.colors {
            EffectColors::Glow(color) | EffectColors::Shadow(color) => settings.put_color("color", "alpha", *color),
            EffectColors::Bevel { highlight, shadow } => {
                settings.put_color("highlightColor", "highlightAlpha", *highlight);
                settings.put_color("shadowColor", "shadowAlpha", *shadow);
            }
            EffectColors::GradientGlow(stops) | EffectColors::GradientBevel(stops) => {
                settings.put("colors", stops.iter().map(|stop| rgb_of(stop.color)));
                settings.put("alphas", stops.iter().map(|stop| f64::from(stop.color.a) / 255.0));
                settings.put("ratios", stops.iter().map(|stop| stop.ratio));
            }
        }
        settings.put("distance", [effect.distance]);
        settings.put("angle", [f64::from(effect.angle).to_degrees()]);
        settings.put("strength", [effect.strength]);
        settings.put("type", PLACEMENTS.iter().position(|it| it.1 == effect.placement).map(|index| index as u8));
        settings.put("inner", [effect.placement == Placement::Inner]);
        settings.put("knockout", [effect.knockout]);
        settings.put("hideObject", [effect.hide_source]);
        settings
    }
}

fn color_of(rgb: f64, alpha: f64) -> Color {
    let [_, r, g, b] = (rgb as u32).to_be_bytes();
    Color::rgba(r, g, b, (alpha * 255.0).round() as u8)
}

pub fn rgb_of(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

pub fn install(vm: &mut Vm) {
    let base = vm.class("flash.filters.BitmapFilter", nothing);
    vm.methods(
        base.prototype,
        0,
        &[("clone", |vm, call| ok(vm.heap.data::<Settings>(call.this).cloned().map(|settings| wrap(vm, settings))))],
    );
    for (index, (name, settings)) in CLASSES.into_iter().enumerate() {
        let class = vm.subclass(&format!("flash.filters.{name}"), base, nothing);
        vm.heap[class.constructor].kind = Kind::Native(construct, index as u16);
        for (variant, (name, _)) in (0..).zip(settings) {
            let getter = vm.heap.add(Kind::Native(access, variant));
            vm.define_slot(
                class.prototype,
                (*name).into(),
                Value::Undefined,
                Some(Accessor { getter, setter: Some(getter) }),
                0,
            );
        }
    }
}

fn wrap(vm: &mut Vm, settings: Settings) -> Obj {
    let object = vm.instantiate(CLASSES[settings.class].0);
    vm.heap.attach(object, settings);
    object
}

impl Vm {
    pub(crate) fn filter(&mut self, value: &Value) -> Option<Filter> {
        let filter = self.heap.data::<Settings>(value.as_object()?)?.to_filter();
        if filter.is_none() {
            self.core.unsupported("DisplacementMapFilter");
        }
        filter
    }

    pub(crate) fn new_filter(&mut self, filter: &Filter) -> Obj {
        wrap(self, Settings::from_filter(filter))
    }
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    vm.heap.attach(call.this, Settings::new(CLASSES[call.variant].0));
    for (index, value) in call.args.iter().enumerate().take(CLASSES[call.variant].1.len()) {
        write(vm, call.this, index, value)?;
    }
    ok(())
}

fn setting_name(vm: &Vm, filter: Obj, index: usize) -> Option<&'static str> {
    Some(CLASSES[vm.heap.data::<Settings>(filter)?.class].1.get(index)?.0)
}

fn access(vm: &mut Vm, call: &Call<'_>) -> Result {
    if let Some(value) = call.args.first() {
        return write(vm, call.this, call.variant, value).map(Value::from);
    }
    let (Some(name), Some(settings)) = (setting_name(vm, call.this, call.variant), vm.heap.data::<Settings>(call.this))
    else {
        return ok(());
    };
    let (list, number) = (settings.list(name).to_vec(), settings.get(name));
    match name {
        "colors" | "alphas" | "ratios" | "matrix" => ok(vm.new_array(list.into_iter().map(Value::from))),
        "inner" | "knockout" | "hideObject" | "preserveAlpha" | "clamp" => ok(number != 0.0),
        "type" => ok(PLACEMENTS[number as usize].0),
        "mode" => ok(MAP_MODES[number as usize]),
        "mapPoint" => vm.make_with("Point", [number, list.get(1).copied().unwrap_or(0.0)]),
        "mapBitmap" => ok(()),
        _ => ok(number),
    }
}

fn write(vm: &mut Vm, filter: Obj, index: usize, value: &Value) -> Result<()> {
    let Some(name) = setting_name(vm, filter, index) else { return Ok(()) };
    let numbers = match (name, value.as_object()) {
        ("colors" | "alphas" | "ratios" | "matrix", Some(list)) => vm.numbers_in(list)?,
        ("colors" | "alphas" | "ratios" | "matrix" | "mapBitmap", _) => return Ok(()),
        ("inner" | "knockout" | "hideObject" | "preserveAlpha" | "clamp", _) => vec![vm.truth(value).into()],
        ("mapPoint", _) => vm.numeric_fields(value, ["x", "y"])?.to_vec(),
        ("type" | "mode", _) => {
            let text = vm.string(value)?;
            let placement = PLACEMENTS.iter().position(|it| *it.0 == *text).unwrap_or(2);
            vec![if name == "type" { placement } else { MAP_MODES.iter().position(|it| **it == *text).unwrap_or(0) }
                as f64]
        }
        _ => vec![vm.number(value)?],
    };
    let within = |number: f64, most: f64| number.max(0.0).min(most);
    let Some(settings) = vm.heap.data_mut::<Settings>(filter) else { return Ok(()) };
    let most = if name == "matrix" { 225 } else { MOST_STOPS };
    settings.put(
        name,
        numbers.into_iter().take(most).map(|number| match name {
            "blurX" | "blurY" => within(number, 255.0),
            "strength" => (within(number, 255.0) * 256.0).trunc() / 256.0,
            "ratios" => within(number, 255.0).trunc(),
            "quality" | "matrixX" | "matrixY" => within(number, 15.0).trunc(),
            "color" | "colors" | "highlightColor" | "shadowColor" => (crate::number::to_i32(number) & 0xff_ffff).into(),
            "alpha" | "alphas" | "highlightAlpha" | "shadowAlpha" => (within(number, 1.0) * 255.0).trunc() / 255.0,
            "angle" => number % 360.0,
            "matrix" | "divisor" | "bias" => (number as f32).into(),
            _ => number,
        }),
    );
    if let Some(matrix) = settings.position("matrix") {
        let size = if matrix == 0 { 20.0 } else { settings.get("matrixX") * settings.get("matrixY") };
        settings.values[matrix].resize(size as usize, 0.0);
    }
    Ok(())
}
