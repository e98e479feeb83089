//! `TextField.StyleSheet`. As in Flash, `_css` holds the styles as given and `_styles` their text formats.

use acetate_script::css::{self, Reading, STYLES};

use super::{method, nothing};
use crate::function::Call;
use crate::heap::Obj;
use crate::number;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) -> Obj {
    let class = vm.class("TextField.StyleSheet", nothing);
    vm.hide_before(7, vm.original("TextField"), "StyleSheet");
    vm.methods(
        class.prototype,
        flags::CONSTANT,
        &[
            method("getStyle", |vm, call| {
                let styles = vm.get(call.this, "_css")?;
                let name = call.string(vm, 0)?;
                let style = vm.member(&styles, &name)?;
                copy(vm, &style)
            }),
            method("setStyle", |vm, call| {
                call.string(vm, 0).and_then(|name| set_style(vm, call.this, &name, call.arg(1)))
            }),
            method("clear", |vm, call| {
                let tables = [vm.new_object(), vm.new_object()];
                vm.set_fields(call.this, ["_css", "_styles"], tables)
            }),
            method("getStyleNames", |vm, call| {
                let names = vm.get(call.this, "_css")?.as_object().map_or(Ok(Vec::new()), |styles| vm.keys(styles))?;
                ok(vm.new_array(names.into_iter().map(Value::from)))
            }),
            method("transform", transform),
            method("parseCSS", parse),
            method("parse", parse),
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
    for (style_name, format_name, reading) in STYLES {
        let value = vm.member(call.arg(0), style_name)?;
        if !vm.truth(&value) {
            continue;
        }
        let text = vm.string(&value)?;
        let integer = number::parse_int(&text, None);
        let value = match reading {
            Reading::AsGiven => value,
            Reading::Color => Value::or_null(css::color(&text).filter(|_| text.len() == "#rrggbb".len())),
            Reading::Fonts => css::font_list(&text).into(),
            Reading::Integer => if integer.is_nan() { 0.0 } else { integer }.into(),
            Reading::PositiveInteger => Value::or_null((integer > 0.0).then_some(integer)),
            // Only ActionScript 3 keeps the fraction.
            Reading::Decimal => (integer + 0.0).into(),
            Reading::Truth => (value == "true".into() || integer.abs() > 0.0).into(),
            Reading::Switch { on, off } => Value::or_null([on, off].contains(&&*text).then(|| &*text == on)),
        };
        vm.set(format, format_name, value)?;
    }
    ok(format)
}

fn parse(vm: &mut Vm, call: &Call<'_>) -> Result {
    let source = call.string(vm, 0)?;
    vm.spend(source.len())?;
    let Some(rules) = css::parse(&source) else { return ok(false) };
    for rule in rules {
        let style = vm.new_record(rule.declarations.iter().map(|(name, value)| (name.as_str(), value.as_str().into())));
        for selector in rule.selectors.iter().filter(|selector| !selector.is_empty()) {
            set_style(vm, call.this, selector, &style.into())?;
        }
    }
    ok(true)
}
