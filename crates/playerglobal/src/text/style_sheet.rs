//! `StyleSheet`.

use std::sync::Arc;

use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, native, number};
use acetate_script::StrBuf;
use acetate_script::css::{self, Reading, STYLES};
use acetate_text::StyleSheet;

use super::format::{TEXT_FORMAT, style_of};

#[derive(Default)]
struct Sheet {
    /// A copy of each style as it was given, by its name in lower case.
    given: Vec<(String, Value)>,
    styles: Arc<StyleSheet>,
}

impl State for Sheet {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.given.iter().map(|(_, style)| style));
    }

    fn heap_bytes(&self) -> usize {
        self.given.iter().map(|(name, _)| 2 * name.len() + size_of::<acetate_text::Style>()).sum()
    }
}

pub static STYLE_SHEET: NativeClass = NativeClass::new(
    "dynamic class flash.text.StyleSheet extends EventDispatcher",
    &[
        native("clear(): void", |vm, this, _| {
            vm.set_state(this, Sheet::default());
            Ok(Value::UNDEFINED)
        }),
        native("getStyle(styleName: String): Object", |vm, this, args| {
            let name = vm.to_text(args.value(0))?.to_lowercase();
            let given = vm.state_mut::<Sheet>(this).given.iter().find(|(other, _)| *other == name);
            let style = given.map_or(Value::NULL, |&(_, style)| style);
            copy(vm, style)
        }),
        native("setStyle(styleName: String, styleObject: Object): void", |vm, this, args| {
            let name = vm.to_text(args.value(0))?;
            set_style(vm, this, &name, args.value(1)).map(Value::from)
        }),
        native("get styleNames(): Array", |vm, this, _| {
            let names: Vec<_> = vm.state_mut::<Sheet>(this).given.iter().map(|(name, _)| name.clone()).collect();
            let names: Vec<_> = names.into_iter().map(|name| vm.string(name)).collect();
            Ok(vm.new_array(names).into())
        }),
        native("parseCSS(CSSText: String): void", parse),
        native("transform(formatObject: Object): TextFormat", transform),
    ],
);

/// The styles that a field applies.
pub fn styles_of(vm: &mut Vm, sheet: Object) -> Arc<StyleSheet> {
    vm.state_mut::<Sheet>(sheet).styles.clone()
}

fn copy(vm: &mut Vm, style: Value) -> Result<Value> {
    let copy = vm.new_object();
    for (name, value) in style.as_object().map_or(Ok(Vec::new()), |style| vm.enumerate(style))? {
        let name = vm.to_text(name)?;
        vm.set(copy, &name, value)?;
    }
    Ok(copy.into())
}

fn set_style(vm: &mut Vm, this: Object, name: &str, style: Value) -> Result<()> {
    let name = name.to_lowercase();
    let copy = copy(vm, style)?;
    let format = vm.call_named(this, "transform", &[copy])?;
    let style = format.as_object().map(|format| style_of(vm, format)).unwrap_or_default();
    vm.reserve(name.len() + size_of_val(&style))?;
    let sheet = vm.state_mut::<Sheet>(this);
    let count = sheet.given.len();
    match sheet.given.iter_mut().find(|(other, _)| *other == name) {
        Some((_, given)) => *given = copy,
        None => sheet.given.push((name.clone(), copy)),
    }
    Arc::make_mut(&mut sheet.styles).insert(name, style);
    vm.spend(count)
}

/// A sheet with a mistake in it is passed over whole.
fn parse(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let source = vm.to_text(args.value(0))?;
    vm.spend(source.len())?;
    for rule in css::parse(&source).unwrap_or_default() {
        let properties: Vec<_> =
            rule.declarations.iter().map(|(name, text)| (name.as_str(), vm.string(text.as_str()))).collect();
        let style = vm.new_object_with(&properties);
        for selector in &rule.selectors {
            set_style(vm, this, selector, style.into())?;
        }
    }
    Ok(Value::UNDEFINED)
}

fn transform(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let style = args.value(0);
    if style.is_nullish() {
        return Ok(Value::NULL);
    }
    let format = vm.construct_native(&TEXT_FORMAT, &[])?;
    vm.set(format, "kerning", false)?;
    for (style_name, format_name, reading) in STYLES {
        let value = vm.get(style, style_name)?;
        if !value.is_truthy() {
            continue;
        }
        let text = vm.to_text(value)?;
        let units = StrBuf::from(text.as_str());
        let integer = number::parse_int(units.view(), 0);
        let value = match reading {
            Reading::AsGiven => value,
            Reading::Color => css::color(text.trim_end()).unwrap_or(0).into(),
            Reading::Fonts => vm.string(css::font_list(&text)),
            Reading::Integer => integer.into(),
            Reading::PositiveInteger => (integer > 0.0).then_some(integer).into(),
            Reading::Decimal => number::parse_float(units.view()).into(),
            Reading::Truth => (text == "true" || integer.abs() > 0.0).into(),
            Reading::Switch { on, off } => [on, off].contains(&text.as_str()).then(|| text == on).into(),
        };
        vm.set(format, format_name, value)?;
    }
    Ok(format.into())
}
