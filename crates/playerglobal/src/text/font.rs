//! `Font`.

use std::sync::Arc;

use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, native};
use acetate_stage::{Definition, EmbeddedFont};
use acetate_swf::Character;

use crate::symbols;

/// The device fonts that every machine has, for they are bundled.
const DEVICE_FONTS: [&str; 3] = ["Arial", "Courier New", "Times New Roman"];

enum Described {
    Embedded(Arc<EmbeddedFont>),
    Device(&'static str),
}

impl State for Described {}

pub static FONT: NativeClass = NativeClass::new(
    "class flash.text.Font",
    &[
        native("new()", |vm, this, _| {
            if let Some(font) = symbols::definition_of(vm, this).and_then(font_of) {
                vm.set_state(this, Described::Embedded(font));
            }
            Ok(Value::UNDEFINED)
        }),
        native("get fontName(): String", |vm, this, _| {
            describe(vm, this, |described| match described {
                Described::Embedded(font) => &font.tag.name,
                Described::Device(name) => name,
            })
        }),
        native("get fontStyle(): String", |vm, this, _| {
            describe(vm, this, |described| match described {
                Described::Embedded(font) => style_name(font),
                Described::Device(_) => "regular",
            })
        }),
        native("get fontType(): String", |vm, this, _| {
            describe(vm, this, |described| match described {
                Described::Embedded(font) if font.tag.open_type.is_some() => "embeddedCFF",
                Described::Embedded(_) => "embedded",
                Described::Device(_) => "device",
            })
        }),
        native("hasGlyphs(str: String): Boolean", |vm, this, args| {
            let text = vm.to_text(args.value(0))?;
            vm.spend(text.len())?;
            let Some(Described::Embedded(font)) = vm.state(this) else { return Ok(Value::FALSE) };
            Ok(text.chars().all(|character| font.face.glyph(character).is_some()).into())
        }),
        native("static enumerateFonts(enumerateDeviceFonts: Boolean = false): Array", enumerate),
        native("static registerFont(font: Class): void", |vm, _, args| {
            let definition = vm.as_class(args.value(0)).and_then(|class| symbols::definition_of_class(vm, class));
            let font = definition.and_then(font_of).ok_or_else(|| vm.argument_error(1508, &["font"]))?;
            vm.core.stage.register_font(font);
            Ok(Value::UNDEFINED)
        }),
    ],
);

fn font_of(definition: Definition) -> Option<Arc<EmbeddedFont>> {
    let Character::Font(tag) = &definition.character else { return None };
    definition.movie.embedded_fonts().find(|font| Arc::ptr_eq(&font.tag, tag)).cloned()
}

fn style_name(font: &EmbeddedFont) -> &'static str {
    match (font.tag.bold, font.tag.italic) {
        (false, false) => "regular",
        (true, false) => "bold",
        (false, true) => "italic",
        (true, true) => "boldItalic",
    }
}

fn describe(vm: &mut Vm, this: Object, pick: fn(&Described) -> &str) -> Result<Value> {
    Ok(vm.state(this).map(|described| pick(described).to_owned()).map(|text| vm.new_string(text)).into())
}

/// The running movie's own fonts that fields can use, and those that any movie has registered.
fn embedded_fonts(vm: &Vm) -> Vec<Arc<EmbeddedFont>> {
    let movie = symbols::caller_movie(vm);
    let own = movie.embedded_fonts().filter(|font| font.tag.has_layout);
    own.chain(vm.core.stage.registered_fonts()).cloned().collect()
}

fn enumerate(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let mut fonts = embedded_fonts(vm);
    fonts.sort_by_cached_key(|font| font.tag.name.to_lowercase());
    let device = DEVICE_FONTS.into_iter().filter(|_| args.bool(0)).map(Described::Device);
    let mut objects = Vec::new();
    for described in fonts.into_iter().map(Described::Embedded).chain(device) {
        let object = vm.construct_native(&FONT, &[])?;
        vm.set_state(object, described);
        objects.push(Value::from(object));
    }
    Ok(vm.new_array(objects).into())
}

/// `TextField.isFontCompatible`.
pub fn is_compatible(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let name = vm.to_text(args.value(0))?;
    let style = vm.to_text(args.value(1))?;
    let fits =
        |font: &Arc<EmbeddedFont>| font.tag.name == name && style_name(font) == style && font.tag.open_type.is_none();
    Ok(embedded_fonts(vm).iter().any(fits).into())
}
