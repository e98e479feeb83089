//! `TextField.StyleSheet`. As in Flash, `_css` holds the styles as given and `_styles` their text formats.

use super::nothing;
use crate::function::Call;
use crate::heap::Obj;
use crate::number;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) -> Obj {
    let class = vm.class("TextField.StyleSheet@7", nothing);
    vm.methods(
        class.prototype,
        flags::CONSTANT,
        &[
            ("getStyle", |vm, call| {
                let (styles, name) = (vm.get(call.this, "_css")?, call.string(vm, 0)?);
                let style = vm.member(&styles, &name)?;
                copy(vm, &style)
            }),
            ("setStyle", |vm, call| call.string(vm, 0).and_then(|name| set_style(vm, call.this, &name, call.arg(1)))),
            ("clear", |vm, call| {
                let tables = [vm.new_object(), vm.new_object()];
                vm.set_fields(call.this, ["_css", "_styles"], tables)
            }),
            ("getStyleNames", |vm, call| {
                let names = vm.get(call.this, "_css")?.as_object().map_or(Ok(Vec::new()), |styles| vm.keys(styles))?;
                ok(vm.new_array(names.into_iter().map(Value::from)))
            }),
            ("transform", transform),
            ("parseCSS", parse),
            ("parse", parse),
        ],
    );
    class.prototype
}

fn copy(vm: &mut Vm, style: &Value) -> Result {
    let &Value::Object(style) = style else { return Ok(Value::Null) };
    let copy = vm.new_object();
    for name in vm.keys(style)? {
        let value = vm.get(style, &name)?;
        vm.set(copy, &name, value)?;
    }
    ok(copy)
}

fn set_style(vm: &mut Vm, sheet: Obj, name: &str, style: &Value) -> Result {
    let style = copy(vm, style)?;
    let format = vm.call_method(sheet, "transform", std::slice::from_ref(&style))?;
    for (table, value) in [("_css", style), ("_styles", format)] {
        let holder = vm.get(sheet, table)?.as_object().unwrap_or_else(|| vm.new_object());
        vm.set(sheet, table, holder)?;
        vm.set(holder, name, value)?;
    }
    ok(())
}

fn transform(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.arg(0).is_nothing() {
        return Ok(Value::Null);
    }
    let Value::Object(format) = vm.make("TextFormat", &[])? else { return ok(()) };
    vm.set(format, "kerning", false)?;
    let pairs = [
        ("color", "color"),
        ("display", "display"),
        ("fontFamily", "font"),
        ("fontSize", "size"),
        ("fontStyle", "italic"),
        ("fontWeight", "bold"),
        ("kerning", "kerning"),
        ("leading", "leading"),
        ("letterSpacing", "letterSpacing"),
        ("marginLeft", "leftMargin"),
        ("marginRight", "rightMargin"),
        ("textAlign", "align"),
        ("textDecoration", "underline"),
        ("textIndent", "indent"),
    ];
    for (style_name, format_name) in pairs {
        let value = vm.member(call.arg(0), style_name)?;
        if !vm.truth(&value) {
            continue;
        }
        let text = vm.string(&value)?;
        let integer = number::parse_int(&text, None);
        let choice =
            |on: &str, off: &str| Value::or_null([off, on].iter().position(|it| **it == *text).map(|index| index == 1));
        let value = match format_name {
            "color" => Value::or_null(
                text.strip_prefix('#').filter(|it| it.len() == 6).and_then(|hex| u32::from_str_radix(hex, 16).ok()),
            ),
            "font" => {
                text.split(',').map(device_font).filter(|name| !name.is_empty()).collect::<Vec<_>>().join(",").into()
            }
            "size" => Value::or_null((integer > 0.0).then_some(integer)),
            "italic" => choice("italic", "normal"),
            "bold" => choice("bold", "normal"),
            "underline" => choice("underline", "none"),
            "kerning" => (&*text == "true" || integer.abs() > 0.0).into(),
            "letterSpacing" => number::parse_decimal(&text).0.into(),
            "display" | "align" => value,
            _ => integer.into(),
        };
        vm.set(format, format_name, value)?;
    }
    ok(format)
}

fn device_font(family: &str) -> &str {
    match family.trim_start() {
        "mono" => "_typewriter",
        "sans-serif" => "_sans",
        "serif" => "_serif",
        family => family,
    }
}

/// The selectors and the declarations of one rule.
type Rule<'a> = (Vec<&'a str>, Vec<(String, &'a str)>);

fn rules(mut css: &str) -> Option<Vec<Rule<'_>>> {
    let camel_case = |name: &str| {
        let mut words = name.trim().split('-');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |mut name, word| {
            let mut letters = word.chars();
            name.extend(letters.next().map(|c| c.to_ascii_uppercase()).into_iter().chain(letters));
            name
        })
    };
    let mut rules = Vec::new();
    while !css.trim().is_empty() {
        let (selectors, rest) = css.split_once('{')?;
        let (body, rest) = rest.split_once('}')?;
        let selectors: Vec<_> = selectors.split(',').map(str::trim).collect();
        if selectors.iter().any(|selector| selector.contains(char::is_whitespace)) {
            return None;
        }
        let declarations = body.split(';').filter(|it| !it.trim().is_empty());
        let declarations =
            declarations.map(|it| it.split_once(':').map(|(name, value)| (camel_case(name), value.trim_start())));
        rules.push((selectors, declarations.collect::<Option<_>>()?));
        css = rest;
    }
    Some(rules)
}

fn parse(vm: &mut Vm, call: &Call<'_>) -> Result {
    let source = call.string(vm, 0)?;
    vm.spend(source.len())?;
    let mut pieces = source.split("/*");
    let first = pieces.next().unwrap_or_default().to_owned();
    let css = pieces.fold(first, |css, piece| css + piece.split_once("*/").map_or("", |(_, after)| after));
    let Some(rules) = rules(&css) else { return ok(false) };
    for (selectors, declarations) in rules {
        let style = vm.new_record(declarations.iter().map(|(name, value)| (name.as_str(), (*value).into()))).into();
        selectors.iter().try_for_each(|selector| set_style(vm, call.this, selector, &style).map(drop))?;
    }
    ok(true)
}
