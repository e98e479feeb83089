//! The names that drawing goes by, and what they stand for.

use acetate_avm2::{NativeClass, Value, Vm, field};
use acetate_scene::{Cap, FillRule, GradientKind, Spread, StrokeScaling};

use crate::constants::constants_class;

pub static BLEND_MODE: NativeClass = constants_class!("flash.display.BlendMode" {
    ADD = "add",
    ALPHA = "alpha",
    DARKEN = "darken",
    DIFFERENCE = "difference",
    ERASE = "erase",
    HARDLIGHT = "hardlight",
    INVERT = "invert",
    LAYER = "layer",
    LIGHTEN = "lighten",
    MULTIPLY = "multiply",
    NORMAL = "normal",
    OVERLAY = "overlay",
    SCREEN = "screen",
    SHADER = "shader",
    SUBTRACT = "subtract",
});

pub static CAPS_STYLE: NativeClass =
    constants_class!("flash.display.CapsStyle" { NONE = "none", ROUND = "round", SQUARE = "square" });
pub const CAPS: [(&str, Cap); 3] = [("none", Cap::Butt), ("round", Cap::Round), ("square", Cap::Square)];

pub static GRADIENT_TYPE: NativeClass =
    constants_class!("flash.display.GradientType" { LINEAR = "linear", RADIAL = "radial" });
pub const GRADIENT_TYPES: [(&str, GradientKind); 2] =
    [("linear", GradientKind::Linear), ("radial", GradientKind::Radial)];

pub static GRAPHICS_PATH_COMMAND: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsPathCommand",
    &[
        field("static const NO_OP: int = 0"),
        field("static const MOVE_TO: int = 1"),
        field("static const LINE_TO: int = 2"),
        field("static const CURVE_TO: int = 3"),
        field("static const WIDE_MOVE_TO: int = 4"),
        field("static const WIDE_LINE_TO: int = 5"),
        field("static const CUBIC_CURVE_TO: int = 6"),
    ],
);

pub static GRAPHICS_PATH_WINDING: NativeClass =
    constants_class!("flash.display.GraphicsPathWinding" { EVEN_ODD = "evenOdd", NON_ZERO = "nonZero" });
pub const WINDINGS: [(&str, FillRule); 2] = [("evenOdd", FillRule::EvenOdd), ("nonZero", FillRule::NonZero)];

pub static INTERPOLATION_METHOD: NativeClass =
    constants_class!("flash.display.InterpolationMethod" { LINEAR_RGB = "linearRGB", RGB = "rgb" });
/// Whether colours are mixed in linear light.
pub const INTERPOLATIONS: [(&str, bool); 2] = [("linearRGB", true), ("rgb", false)];

pub static JOINT_STYLE: NativeClass =
    constants_class!("flash.display.JointStyle" { BEVEL = "bevel", MITER = "miter", ROUND = "round" });
pub const JOINTS: [(&str, Joint); 3] = [("bevel", Joint::Bevel), ("miter", Joint::Miter), ("round", Joint::Round)];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Joint {
    Bevel,
    Miter,
    #[default]
    Round,
}

pub static LINE_SCALE_MODE: NativeClass = constants_class!("flash.display.LineScaleMode" {
    HORIZONTAL = "horizontal",
    NONE = "none",
    NORMAL = "normal",
    VERTICAL = "vertical",
});
pub const SCALE_MODES: [(&str, StrokeScaling); 4] = [
    ("horizontal", StrokeScaling::Horizontal),
    ("none", StrokeScaling::None),
    ("normal", StrokeScaling::Both),
    ("vertical", StrokeScaling::Vertical),
];

pub static SPREAD_METHOD: NativeClass =
    constants_class!("flash.display.SpreadMethod" { PAD = "pad", REFLECT = "reflect", REPEAT = "repeat" });
pub const SPREADS: [(&str, Spread); 3] =
    [("pad", Spread::Pad), ("reflect", Spread::Reflect), ("repeat", Spread::Repeat)];

pub static TRIANGLE_CULLING: NativeClass =
    constants_class!("flash.display.TriangleCulling" { NEGATIVE = "negative", NONE = "none", POSITIVE = "positive" });
/// The sign of the areas that are left out.
pub const CULLINGS: [(&str, f64); 3] = [("negative", -1.0), ("none", 0.0), ("positive", 1.0)];

/// What a value stands for, if it is one of the names.
pub fn meaning<T: Copy>(vm: &Vm, value: Value, names: &[(&str, T)]) -> Option<T> {
    let text = vm.view(value.as_string()?).to_utf8();
    names.iter().find(|(name, _)| *name == text).map(|&(_, meaning)| meaning)
}
