//! `TextFormat`, in which each property may be null for "as it is" or "mixed".

use std::sync::Arc;

use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, native};
use acetate_scene::Color;
use acetate_script::number::truncate;
use acetate_text::{Align, Display, FormatChange, Style};

use crate::constants::{name_of, one_of};

/// A longer name of a font is cut to this many characters.
const LONGEST_FONT_NAME: usize = 64;

#[rustfmt::skip]
const ALIGNMENTS: [(&str, Align); 6] = [
    ("left", Align::Left), ("center", Align::Center), ("right", Align::Right), ("justify", Align::Justify),
    ("start", Align::Left), ("end", Align::Right),
];

pub const DISPLAYS: [(&str, Display); 3] =
    [("block", Display::Block), ("inline", Display::Inline), ("none", Display::None)];

/// The constructor's parameters, in their order.
#[rustfmt::skip]
const PARAMETERS: [&str; 13] = [
    "font", "size", "color", "bold", "italic", "underline", "url", "target", "align", "leftMargin", "rightMargin",
    "indent", "leading",
];

struct FormatState(Style);

impl State for FormatState {}

impl Default for FormatState {
    fn default() -> Self {
        Self(Style { display: Some(Display::Block), ..Style::default() })
    }
}

/// A kind of property: how a script's value that is not null becomes one, and back.
trait Kind {
    type Stored;
    fn read(vm: &mut Vm, value: Value) -> Result<Self::Stored>;
    fn write(vm: &mut Vm, stored: Self::Stored) -> Value;
}

struct Text;
struct FontName;
struct Switch;
/// Rounded to whole pixels.
struct Length;
struct Fraction;
/// All 32 bits are kept. The top ones, which draw nothing, are stored as the lack of alpha.
struct Rgb;
struct Alignment;
struct TabStops;

macro_rules! kind {
    ($kind:ident: $stored:ty, |$vm:tt, $value:ident| $read:expr, |$write_vm:tt, $it:ident| $write:expr) => {
        impl Kind for $kind {
            type Stored = $stored;

            fn read($vm: &mut Vm, $value: Value) -> Result<$stored> {
                $read
            }

            fn write($write_vm: &mut Vm, $it: $stored) -> Value {
                $write
            }
        }
    };
}

kind!(Text: Arc<str>, |vm, value| vm.to_text(value).map(Arc::from), |vm, text| vm.string(&*text));
kind!(Switch: bool, |_, value| Ok(value.is_truthy()), |_, truth| truth.into());
kind!(Length: f64, |vm, value| vm.to_number(value).map(whole), |_, pixels| pixels.into());
kind!(Fraction: f64, |vm, value| vm.to_number(value), |_, pixels| pixels.into());
kind!(Rgb: Color, |vm, value| vm.to_uint(value).map(|bits| Color { a: !(bits >> 24) as u8, ..color_of(bits) }),
    |_, color| (rgb_of(color) | u32::from(!color.a) << 24).cast_signed().into());
kind!(
    FontName: Arc<str>,
    |vm, value| Ok(vm.to_text(value)?.chars().take(LONGEST_FONT_NAME).collect::<String>().into()),
    |vm, name| vm.string(&*name)
);
kind!(
    Alignment: Align,
    |vm, value| one_of(vm, value.as_string(), "align", &ALIGNMENTS),
    |vm, align| vm.intern(align.name()).into()
);
kind!(
    TabStops: Arc<[f64]>,
    |vm, value| vm.elements(value)?.into_iter().map(|stop| Length::read(vm, stop)).collect(),
    |vm, stops| vm.new_array(stops.iter().map(|&stop| stop.into()).collect::<Vec<Value>>()).into()
);

/// Declares the class from its properties: the script's name and type, and then our field and its kind.
macro_rules! text_format {
    ($($name:literal: $type:literal => $field:ident as $kind:ident,)*) => {
        &[$(
            native(concat!("get ", $name, "(): ", $type), |vm, this, _| {
                let stored = Clone::clone(&vm.state_mut::<FormatState>(this).0.format.$field);
                Ok(stored.map_or(Value::NULL, |stored| $kind::write(vm, stored)))
            }),
            native(concat!("set ", $name, "(value: ", $type, "): void"), |vm, this, args| {
                let stored = (!args.value(0).is_nullish()).then(|| $kind::read(vm, args.value(0))).transpose()?;
                vm.state_mut::<FormatState>(this).0.format.$field = stored;
                Ok(Value::UNDEFINED)
            }),
        )*]
    };
}

pub static TEXT_FORMAT: NativeClass = NativeClass::new(
    "class flash.text.TextFormat",
    &[
        native(
            "new(font: String = null, size: Object = null, color: Object = null, bold: Object = null, \
             italic: Object = null, underline: Object = null, url: String = null, target: String = null, \
             align: String = null, leftMargin: Object = null, rightMargin: Object = null, indent: Object = null, \
             leading: Object = null)",
            construct,
        ),
        native("get display(): String", |vm, this, _| {
            let display = vm.state_mut::<FormatState>(this).0.display;
            Ok(display.map(|display| vm.intern(name_of(&DISPLAYS, display))).into())
        }),
        native("set display(value: String): void", |vm, this, args| {
            let name = vm.to_text(args.value(0))?;
            let display = DISPLAYS.iter().find(|(other, _)| *other == name).map(|&(_, display)| display);
            vm.state_mut::<FormatState>(this).0.display = display;
            Ok(Value::UNDEFINED)
        }),
    ],
)
.and(text_format! {
    "align": "String" => align as Alignment,
    "blockIndent": "Object" => block_indent as Length,
    "bold": "Object" => bold as Switch,
    "bullet": "Object" => bullet as Switch,
    "color": "Object" => color as Rgb,
    "font": "String" => font as FontName,
    "indent": "Object" => indent as Length,
    "italic": "Object" => italic as Switch,
    "kerning": "Object" => kerning as Switch,
    "leading": "Object" => leading as Length,
    "leftMargin": "Object" => left_margin as Length,
    "letterSpacing": "Object" => letter_spacing as Fraction,
    "rightMargin": "Object" => right_margin as Length,
    "size": "Object" => size as Length,
    "tabStops": "Array" => tab_stops as TabStops,
    "target": "String" => target as Text,
    "underline": "Object" => underline as Switch,
    "url": "String" => url as Text,
});

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    for (name, &value) in PARAMETERS.iter().zip(args.all()).filter(|(_, value)| !value.is_null()) {
        vm.set(this, name, value)?;
    }
    Ok(Value::UNDEFINED)
}

fn whole(pixels: f64) -> f64 {
    truncate(pixels.round_ties_even()).into()
}

/// An opaque colour from `0xRRGGBB`.
pub fn color_of(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::rgb(r, g, b)
}

/// A colour as `0xRRGGBB`.
pub fn rgb_of(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

/// What a `TextFormat` says.
pub fn style_of(vm: &mut Vm, format: Object) -> Style {
    let mut style = vm.state_mut::<FormatState>(format).0.clone();
    // An empty name leaves the font as it is.
    style.format.font.take_if(|name| name.is_empty());
    style.format.color = style.format.color.map(|color| Color { a: u8::MAX, ..color });
    style
}

pub fn new_text_format(vm: &mut Vm, format: FormatChange) -> Result<Value> {
    let object = vm.construct_native(&TEXT_FORMAT, &[])?;
    vm.state_mut::<FormatState>(object).0.format = format;
    Ok(object.into())
}
