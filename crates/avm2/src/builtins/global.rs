//! The functions and constants of the top level, and the lookups by name of `flash.utils`.

use acetate_script::{StrBuf, StrView};

use crate::{Args, Class, Member, Object, Package, Result, Str, Value, Vm, field, native, number};

/// What `encodeURIComponent` leaves as it is, beside letters and digits.
const URI_MARKS: &str = "-_.!~*'()";
/// What `encodeURI` leaves too, and `decodeURI` leaves escaped.
const URI_RESERVED: &str = ";/?:@&=+$,#";

pub(super) static TOP_LEVEL: Package = Package {
    name: "",
    members: &[
        field("const undefined: *"),
        field("const NaN: Number = NaN"),
        field("const Infinity: Number = Infinity"),
        field("const AS3: Namespace = 'http://adobe.com/AS3/2006/builtin'"),
        native("trace(...values): void", trace),
        native("isNaN(value: Number = NaN): Boolean", |_, _, args| Ok(args.number(0).is_nan().into())),
        native("isFinite(value: Number = NaN): Boolean", |_, _, args| Ok(args.number(0).is_finite().into())),
        native("isXMLName(name = undefined): Boolean", |vm, _, args| {
            let name = vm.coerce(args.value(0), Class::STRING)?;
            Ok(name.as_string().is_some_and(|name| vm.is_xml_name(name)).into())
        }),
        native("parseInt(text: String = 'NaN', radix: int = 0): Number", |vm, _, args| {
            Ok(number::parse_int(argument(vm, args)?, args.int(1)).into())
        }),
        native("parseFloat(text: String = 'NaN'): Number", |vm, _, args| {
            Ok(number::parse_float(argument(vm, args)?).into())
        }),
        native("escape(text: String = 'undefined'): String", escape),
        native("unescape(text: String = 'undefined'): String", unescape),
        native("encodeURI(uri: String = 'undefined'): String", |vm, _, args| {
            encode(vm, args, URI_RESERVED, "encodeURI")
        }),
        native("encodeURIComponent(uri: String = 'undefined'): String", |vm, _, args| {
            encode(vm, args, "", "encodeURIComponent")
        }),
        native("decodeURI(uri: String = 'undefined'): String", |vm, _, args| {
            decode(vm, args, URI_RESERVED, "decodeURI")
        }),
        native("decodeURIComponent(uri: String = 'undefined'): String", |vm, _, args| {
            decode(vm, args, "", "decodeURIComponent")
        }),
    ],
};

pub(super) static UTILS: Package = Package {
    name: "flash.utils",
    members: &[
        native("getDefinitionByName(name: String): Object", |vm, _, args| {
            let name = vm.non_null(args.string(0), "name")?;
            vm.definition(vm.caller_domain(), &vm.text(name))
        }),
        CLASS_NAME,
        SUPERCLASS_NAME,
    ],
};

/// The machine's own package, in which `flash.utils` has its originals.
pub(super) static AVMPLUS: Package = Package { name: "avmplus", members: &[CLASS_NAME, SUPERCLASS_NAME] };

const CLASS_NAME: Member =
    native("getQualifiedClassName(value): String", |vm, _, args| Ok(vm.string(vm.qualified_class_name(args.value(0)))));

const SUPERCLASS_NAME: Member = native("getQualifiedSuperclassName(value): String", |vm, _, args| {
    let value = args.value(0);
    let base = vm.base_class(vm.as_class(value).unwrap_or(vm.class_of(value)));
    Ok(base.map(|base| vm.string(vm.class_name(base))).into())
});

impl Vm {
    /// `getQualifiedClassName(value)`. Flash's `int` values are those that fit 29 bits.
    pub fn qualified_class_name(&self, value: Value) -> String {
        const SMALL_INTS: std::ops::Range<i32> = -(1 << 28)..1 << 28;
        match self.as_class(value) {
            Some(class) => self.class_name(class),
            None if value.is_null() => "null".into(),
            None if self.is_type(value, Class::INT) && value.as_int().is_some_and(|it| SMALL_INTS.contains(&it)) => {
                "int".into()
            }
            None => self.class_name(self.class_of(value)),
        }
    }
}

fn trace(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let mut line = String::new();
    for (index, &value) in args.all().iter().enumerate() {
        let text = vm.to_string(value)?;
        vm.spend(vm.view(text).len() / 8)?;
        line.extend([if index == 0 { "" } else { " " }, &vm.view(text).to_utf8()]);
    }
    vm.core.trace(&line.replace('\r', "\n").replace('\0', ""));
    Ok(Value::UNDEFINED)
}

/// The first argument, which is about to be read unit by unit.
fn argument<'a>(vm: &'a mut Vm, args: &Args) -> Result<StrView<'a>> {
    let string: Str = vm.to_string(args.value(0))?;
    vm.spend(vm.view(string).len() / 4)?;
    Ok(vm.view(string))
}

fn is_among(unit: u16, punctuation: &str) -> bool {
    u8::try_from(unit).is_ok_and(|byte| punctuation.as_bytes().contains(&byte))
}

fn is_alphanumeric(unit: u16) -> bool {
    u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric())
}

/// The value of `count` hexadecimal digits from `start` on.
fn hexadecimal(text: StrView<'_>, start: usize, count: usize) -> Option<u16> {
    let digit = |index| char::from_u32(text.unit(index)?.into())?.to_digit(16);
    (start..start + count).try_fold(0, |value, index| Some(value << 4 | digit(index)? as u16))
}

fn escape(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let mut escaped = StrBuf::new();
    for unit in argument(vm, args)?.units() {
        match unit {
            _ if is_alphanumeric(unit) || is_among(unit, "@*_+-./") => escaped.push(unit),
            ..0x100 => escaped.push_str(&format!("%{unit:02X}")),
            _ => escaped.push_str(&format!("%u{unit:04X}")),
        }
    }
    Ok(vm.string(escaped))
}

fn unescape(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let mut rest = argument(vm, args)?;
    let mut plain = StrBuf::new();
    while let Some(first) = rest.unit(0) {
        let (unit, length) = match first == u16::from(b'%') {
            true if let Some(unit) = hexadecimal(rest, 1, 2) => (unit, 3),
            true if rest.unit(1) == Some(b'u'.into())
                && let Some(unit) = hexadecimal(rest, 2, 4) =>
            {
                (unit, 6)
            }
            _ => (first, 1),
        };
        plain.push(unit);
        rest = rest.slice(length..);
    }
    Ok(vm.string(plain))
}

fn encode(vm: &mut Vm, args: &Args, reserved: &str, function: &str) -> Result<Value> {
    let kept = format!("{URI_MARKS}{reserved}");
    match char::decode_utf16(argument(vm, args)?.units()).collect::<std::result::Result<String, _>>() {
        Ok(text) => Ok(vm.string(acetate_script::percent::encode(text.as_bytes(), &kept))),
        Err(_) => Err(vm.error(&super::error::URI_ERROR, 1052, &[function])),
    }
}

fn decode(vm: &mut Vm, args: &Args, reserved: &str, function: &str) -> Result<Value> {
    match decode_escapes(argument(vm, args)?, reserved) {
        Some(text) => Ok(vm.string(text)),
        None => Err(vm.error(&super::error::URI_ERROR, 1052, &[function])),
    }
}

fn decode_escapes(mut rest: StrView<'_>, reserved: &str) -> Option<StrBuf> {
    const ESCAPE_LENGTH: usize = 3;
    let mut plain = StrBuf::new();
    while let Some(at) = rest.position(|unit| unit == u16::from(b'%')) {
        plain.push_view(rest.slice(..at));
        rest = rest.slice(at..);
        let byte = |index: usize| {
            let start = index * ESCAPE_LENGTH;
            hexadecimal(rest, start + 1, 2).filter(|_| rest.unit(start) == Some(b'%'.into())).map(|unit| unit as u8)
        };
        let count = (byte(0)?.leading_ones() as usize).max(1);
        let bytes = (0..count).map(byte).collect::<Option<Vec<u8>>>()?;
        let decoded = crate::decode_utf8(&bytes);
        // A sequence that is no character comes back byte for byte.
        if decoded.len() == count && !bytes.is_ascii() {
            return None;
        }
        let (escapes, after) = rest.split_at(count * ESCAPE_LENGTH);
        plain.push_view(if is_among(bytes[0].into(), reserved) { escapes } else { decoded.view() });
        rest = after;
    }
    plain.push_view(rest);
    Some(plain)
}
