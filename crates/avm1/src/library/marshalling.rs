//! The hidden methods of `ExternalInterface`, which turn values into the XML and JavaScript that a browser is
//! sent, and back. Our hosts get values, so only movies that call these themselves use them.

use super::{Method, method};
use crate::function::Call;
use crate::heap::Obj;
use crate::key::Key;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const ENTITIES: [(&str, &str); 5] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")];

pub const METHODS: &[Method] = &[
    method("_initJS", no_browser),
    method("_objectID", no_browser),
    method("_evalJS", no_browser),
    method("_callOut", no_browser),
    method("_callIn", no_browser),
    method("_escapeXML", |vm, call| recode(vm, call, escape)),
    method("_unescapeXML", |vm, call| recode(vm, call, unescape)),
    method("_jsQuoteString", |vm, call| recode(vm, call, quote)),
    method("_toXML", |vm, call| write(vm, call, Writer::xml)),
    method("_arrayToXML", |vm, call| write(vm, call, Writer::array_xml)),
    method("_objectToXML", |vm, call| write(vm, call, Writer::object_xml)),
    method("_argumentsToXML", |vm, call| write(vm, call, Writer::arguments_xml)),
    method("_toJS", |vm, call| write(vm, call, Writer::script)),
    method("_arrayToJS", |vm, call| write(vm, call, Writer::array_script)),
    method("_objectToJS", |vm, call| write(vm, call, Writer::object_script)),
    method("_toAS", |vm, call| value_of_node(vm, call.arg(0))),
    method("_arrayToAS", |vm, call| read_array(vm, call.arg(0))),
    method("_objectToAS", |vm, call| read_object(vm, call.arg(0))),
    method("_argumentsToAS", read_arguments),
];

fn no_browser(_: &mut Vm, _: &Call<'_>) -> Result {
    Ok(Value::Null)
}

fn escape(text: &str) -> String {
    ENTITIES.iter().fold(text.into(), |text, (plain, entity)| text.replace(plain, entity))
}

fn unescape(text: &str) -> String {
    ENTITIES.iter().rev().fold(text.into(), |text, (plain, entity)| text.replace(entity, plain))
}

fn quote(text: &str) -> String {
    text.replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r")
}

/// An empty answer is null.
fn recode(vm: &mut Vm, call: &Call<'_>, change: fn(&str) -> String) -> Result {
    let text = call.args.first().map(|text| vm.string(text)).transpose()?.unwrap_or_default();
    vm.reserve(6 * text.len())?;
    Ok(Value::or_null((!text.is_empty()).then(|| change(&text))))
}

fn write(vm: &mut Vm, call: &Call<'_>, form: fn(&mut Writer, &mut Vm, &Value) -> Result<()>) -> Result {
    let mut writer = Writer(String::new());
    form(&mut writer, vm, call.arg(0))?;
    ok(writer.0)
}

struct Writer(String);

impl Writer {
    fn put(&mut self, vm: &mut Vm, parts: &[&str]) -> Result<()> {
        vm.reserve(parts.iter().map(|part| part.len()).sum())?;
        self.0.extend(parts.iter().copied());
        vm.check_size(self.0.len())
    }

    fn xml(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        match value {
            Value::Undefined => self.put(vm, &["<undefined/>"]),
            Value::Bool(truth) => self.put(vm, &[if *truth { "<true/>" } else { "<false/>" }]),
            Value::Str(text) => self.put(vm, &["<string>", &escape(text), "</string>"]),
            Value::Number(number) => self.put(vm, &["<number>", &crate::number::format(*number), "</number>"]),
            &Value::Object(object) if is_list(vm, object) => vm.nested(|vm| self.array_xml(vm, value)),
            Value::Object(_) if vm.type_of(value) == "object" => vm.nested(|vm| self.object_xml(vm, value)),
            Value::Object(_) | Value::Null => self.put(vm, &["<null/>"]),
        }
    }

    fn property_xml(&mut self, vm: &mut Vm, name: &str, value: &Value) -> Result<()> {
        self.put(vm, &["<property id=\"", name, "\">"])?;
        self.xml(vm, value)?;
        self.put(vm, &["</property>"])
    }

    fn array_xml(&mut self, vm: &mut Vm, list: &Value) -> Result<()> {
        self.put(vm, &["<array>"])?;
        for (index, element) in elements(vm, list)?.iter().enumerate() {
            self.property_xml(vm, &index.to_string(), element)?;
        }
        self.put(vm, &["</array>"])
    }

    fn object_xml(&mut self, vm: &mut Vm, object: &Value) -> Result<()> {
        self.put(vm, &["<object>"])?;
        for name in keys(vm, object)? {
            let value = vm.member(object, &name)?;
            self.property_xml(vm, &name, &value)?;
        }
        self.put(vm, &["</object>"])
    }

    /// The first of the list is the function's name, and is left out.
    fn arguments_xml(&mut self, vm: &mut Vm, list: &Value) -> Result<()> {
        self.put(vm, &["<arguments>"])?;
        for argument in elements(vm, list)?.iter().skip(1) {
            self.xml(vm, argument)?;
        }
        self.put(vm, &["</arguments>"])
    }

    fn script(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        match value {
            Value::Str(text) => self.put(vm, &["\"", &quote(text), "\""]),
            Value::Object(_) if vm.type_of(value) != "object" => self.put(vm, &["null"]),
            &Value::Object(object) if is_list(vm, object) => vm.nested(|vm| self.array_script(vm, value)),
            Value::Object(_) => vm.nested(|vm| self.object_script(vm, value)),
            _ => vm.string(value).and_then(|text| self.put(vm, &[&text])),
        }
    }

    fn array_script(&mut self, vm: &mut Vm, list: &Value) -> Result<()> {
        self.put(vm, &["["])?;
        for (index, element) in elements(vm, list)?.iter().enumerate() {
            self.put(vm, &[separator(index)])?;
            self.script(vm, element)?;
        }
        self.put(vm, &["]"])
    }

    fn object_script(&mut self, vm: &mut Vm, object: &Value) -> Result<()> {
        self.put(vm, &["({"])?;
        for (index, name) in keys(vm, object)?.iter().enumerate() {
            self.put(vm, &[separator(index), name, ":"])?;
            let value = vm.member(object, name)?;
            self.script(vm, &value)?;
        }
        self.put(vm, &["})"])
    }
}

fn separator(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

fn is_list(vm: &Vm, object: Obj) -> bool {
    vm.own(object, Key::LENGTH).is_some()
}

fn elements(vm: &mut Vm, list: &Value) -> Result<Vec<Value>> {
    list.as_object().map_or(Ok(Vec::new()), |list| vm.elements(list))
}

fn keys(vm: &mut Vm, object: &Value) -> Result<Vec<Str>> {
    object.as_object().map_or(Ok(Vec::new()), |object| vm.keys(object))
}

fn children(vm: &mut Vm, node: &Value) -> Result<Vec<Value>> {
    let list = vm.member(node, "childNodes")?;
    elements(vm, &list)
}

fn value_of_node(vm: &mut Vm, node: &Value) -> Result {
    let [name, child] = vm.fields(node, ["nodeName", "firstChild"])?;
    match name.as_str().map_or("", |name| name) {
        "number" => vm.string(&child).and_then(|text| ok(vm.number(&text.into())?)),
        "string" if child.is_nothing() => ok(""),
        "string" => ok(unescape(&vm.string(&child)?)),
        "true" => ok(true),
        "false" => ok(false),
        "null" => Ok(Value::Null),
        "array" => vm.nested(|vm| read_array(vm, node)),
        "object" => vm.nested(|vm| read_object(vm, node)),
        "class" => vm.string(&child).and_then(|name| vm.get(vm.global, &name)),
        _ => ok(()),
    }
}

fn read_array(vm: &mut Vm, node: &Value) -> Result {
    let array = vm.new_array([]);
    read_properties(vm, node, array)
}

fn read_object(vm: &mut Vm, node: &Value) -> Result {
    let object = vm.new_object();
    read_properties(vm, node, object)
}

fn read_properties(vm: &mut Vm, node: &Value, holder: Obj) -> Result {
    for property in children(vm, node)? {
        let [tag, attributes, child] = vm.fields(&property, ["nodeName", "attributes", "firstChild"])?;
        if tag == "property".into() {
            let id = vm.member(&attributes, "id")?;
            let name = vm.name(id)?;
            let value = value_of_node(vm, &child)?;
            vm.set(holder, &name, value)?;
        }
    }
    ok(holder)
}

fn read_arguments(vm: &mut Vm, call: &Call<'_>) -> Result {
    let nodes = children(vm, call.arg(0))?;
    let values = nodes.iter().map(|node| value_of_node(vm, node)).collect::<Result<Vec<_>>>()?;
    ok(vm.new_array(values))
}
