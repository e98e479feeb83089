//! `URLVariables`, and the escapes that it uses.

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Str, Value, Vm, decode_utf8, native};
use acetate_script::percent;

pub static URL_VARIABLES: NativeClass = NativeClass::new(
    "dynamic class flash.net.URLVariables",
    &[
        native("new(source: String = null)", |vm, this, args| match args.string(0) {
            Some(source) if !vm.view(source).is_empty() => decode(vm, this, args),
            _ => Ok(Value::UNDEFINED),
        }),
        native("decode(source: String): void", decode),
        native("toString(): String", encode),
    ],
);

pub static ESCAPES: Package = Package {
    name: "flash.utils",
    members: &[
        native("escapeMultiByte(value: String): String", |vm, _, args| {
            let text = vm.to_text(args.value(0))?;
            let escaped = escape(vm, &text)?;
            Ok(vm.string(escaped))
        }),
        native("unescapeMultiByte(value: String): String", |vm, _, args| {
            let text = vm.to_text(args.value(0))?;
            unescape(vm, &text).map(Value::from)
        }),
    ],
};

/// Text ends at a zero, as in C.
fn escape(vm: &mut Vm, text: &str) -> Result<String> {
    vm.reserve(3 * text.len())?;
    Ok(percent::encode(text.split('\0').next().unwrap_or_default().as_bytes(), ""))
}

fn unescape(vm: &mut Vm, text: &str) -> Result<Str> {
    vm.reserve(text.len())?;
    Ok(vm.new_string(decode_utf8(&percent::decode(text.as_bytes()))))
}

/// A name that comes again gathers its values in an array.
fn decode(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let source = vm.non_null(args.string(0), "source")?;
    let source = vm.text(source);
    for pair in source.split('&') {
        let (name, value) = pair.split_once('=').ok_or_else(|| vm.plain_error(2101, &[]))?;
        let name = unescape(vm, name)?;
        let name = vm.text(name);
        let value = Value::from(unescape(vm, value)?);
        let known = vm.get(this, &name)?;
        if known.is_nullish() {
            vm.set(this, &name, value)?;
        } else if vm.array(known).is_some() {
            vm.call_named(known, "push", &[value])?;
        } else {
            let both = vm.new_array(vec![known, value]);
            vm.set(this, &name, both)?;
        }
    }
    Ok(Value::UNDEFINED)
}

fn encode(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let mut pairs = Vec::new();
    for (name, value) in vm.enumerate(this)? {
        let name = vm.to_text(name)?;
        let values = if vm.array(value).is_some() { vm.elements(value)? } else { vec![value] };
        for value in values {
            let value = vm.to_text(value)?;
            pairs.push(format!("{}={}", escape(vm, &name)?, escape(vm, &value)?));
        }
    }
    Ok(vm.string(pairs.join("&")))
}
