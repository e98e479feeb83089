//! `JSON.stringify`.

use acetate_script::StrBuf;
use rustc_hash::FxHashSet;

use crate::builtins::reflect::stored_properties;
use crate::name::AS3_URI;
use crate::{Args, Class, Key, Kind, Name, Object, Result, Str, Value, Vm};

const WIDEST_INDENT: usize = 10;

pub(super) fn stringify(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let replacer = args.value(1);
    let is_list = vm.array(replacer).is_some();
    if !replacer.is_null() && !is_list && !vm.is_function(replacer) {
        return Err(vm.type_error(1131, &[]));
    }
    let to_json = vm.permanent_key("toJSON");
    let mut writer = Writer {
        out: StrBuf::new(),
        indent: indent(vm, args.value(2)),
        replacer: replacer.as_object().filter(|_| !is_list),
        wanted: if is_list { Some(wanted_keys(vm, replacer)?) } else { None },
        to_json: [Name::new(vm.permanent_namespace(AS3_URI), to_json), Name::public(to_json)],
        open: FxHashSet::default(),
    };
    let holder = vm.new_object_with(&[("", args.value(0))]);
    let value = writer.replaced(vm, holder, Key::EMPTY, args.value(0))?;
    writer.value(vm, value.unwrap_or(Value::NULL))?;
    Ok(vm.string(writer.out))
}

fn indent(vm: &Vm, space: Value) -> StrBuf {
    match space.kind() {
        Kind::String(text) => vm.view(text).units().take(WIDEST_INDENT).collect(),
        Kind::Number(width) => " ".repeat((width as usize).min(WIDEST_INDENT)).into(),
        _ => StrBuf::new(),
    }
}

/// The strings and numbers of a list, each once.
fn wanted_keys(vm: &mut Vm, list: Value) -> Result<Vec<Key>> {
    let mut keys = Vec::new();
    let mut seen = FxHashSet::default();
    for name in vm.elements(list)?.into_iter().filter(|name| name.is_number() || name.as_string().is_some()) {
        vm.spend(1)?;
        let key = vm.to_key(name)?;
        if seen.insert(key) {
            keys.push(key);
        }
    }
    Ok(keys)
}

struct Writer {
    out: StrBuf,
    indent: StrBuf,
    replacer: Option<Object>,
    /// The only properties to write, if the script gave a list.
    wanted: Option<Vec<Key>>,
    to_json: [Name; 2],
    /// The objects that are being written.
    open: FxHashSet<Object>,
}

impl Writer {
    /// What to write for a property, after `toJSON` and the replacer. A function or `undefined` is not written.
    fn replaced(&self, vm: &mut Vm, holder: Object, key: Key, mut value: Value) -> Result<Option<Value>> {
        vm.spend(4)?;
        vm.check_heap(self.out.heap_bytes())?;
        if let Some(to_json) = self.own_conversion(vm, value)? {
            let name = vm.key_string(key);
            value = vm.call(to_json, value, &[name.into()])?;
        }
        if let Some(replacer) = self.replacer {
            let name = vm.key_string(key);
            value = vm.call(replacer, holder, &[name.into(), value])?;
        }
        Ok(Some(value).filter(|&value| !value.is_undefined() && !vm.is_function(value)))
    }

    fn own_conversion(&self, vm: &mut Vm, value: Value) -> Result<Option<Value>> {
        if value.is_nullish() {
            return Ok(None);
        }
        let [in_as3, public] = self.to_json;
        let class = vm.class_of(value);
        let function = if vm.is_xml(value) {
            vm.find_dynamic(value, public.local.unwrap_or(Key::EMPTY))?.unwrap_or_default()
        } else if vm.find_binding(class, in_as3)?.is_some() {
            vm.get_property(value, in_as3)?
        } else if vm.has_property(value, public)? {
            vm.get_property(value, public)?
        } else {
            Value::UNDEFINED
        };
        Ok(Some(function).filter(|&function| vm.is_function(function)))
    }

    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        match value.kind() {
            Kind::String(text) => self.quote(vm, text)?,
            Kind::Object(object) => {
                if !self.open.insert(object) {
                    return Err(vm.type_error(1129, &[]));
                }
                let is_list = vm.array(object).is_some() || vm.vector(object).is_some();
                vm.nested(|vm| if is_list { self.array(vm, object) } else { self.object(vm, object) })?;
                self.open.remove(&object);
            }
            Kind::Number(number) if !number.is_finite() => self.out.push_str("null"),
            _ => {
                let text = vm.to_string(value)?;
                self.out.push_view(vm.view(text));
            }
        }
        Ok(())
    }

    fn quote(&mut self, vm: &mut Vm, text: Str) -> Result<()> {
        vm.spend(vm.view(text).len() / 4)?;
        self.out.push_str("\"");
        for unit in vm.view(text).units() {
            match unit {
                0x22 => self.out.push_str("\\\""),
                0x5c => self.out.push_str("\\\\"),
                8 => self.out.push_str("\\b"),
                9 => self.out.push_str("\\t"),
                10 => self.out.push_str("\\n"),
                12 => self.out.push_str("\\f"),
                13 => self.out.push_str("\\r"),
                ..0x20 => self.out.push_str(&format!("\\u{unit:04x}")),
                _ => self.out.push(unit),
            }
        }
        self.out.push_str("\"");
        Ok(())
    }

    fn new_line(&mut self, vm: &mut Vm, depth: usize) -> Result<()> {
        if !self.indent.is_empty() {
            vm.spend(depth)?;
            self.out.push_str("\n");
            for _ in 0..depth {
                self.out.push_view(self.indent.view());
            }
        }
        Ok(())
    }

    fn start_item(&mut self, vm: &mut Vm, earlier_items: usize) -> Result<()> {
        if earlier_items > 0 {
            self.out.push_str(",");
        }
        self.new_line(vm, self.open.len())
    }

    fn end(&mut self, vm: &mut Vm, items: usize, bracket: &str) -> Result<()> {
        if items > 0 {
            self.new_line(vm, self.open.len() - 1)?;
        }
        self.out.push_str(bracket);
        Ok(())
    }

    fn array(&mut self, vm: &mut Vm, array: Object) -> Result<()> {
        let length = vm.get_property(array.into(), Name::public(vm.keys.length))?;
        let length = vm.to_uint(length)?;
        self.out.push_str("[");
        for index in 0..length {
            let key = Key::index(index);
            let element = vm.get_property(array.into(), Name::public(key))?;
            let element = self.replaced(vm, array, key, element)?;
            self.start_item(vm, index as usize)?;
            self.value(vm, element.unwrap_or(Value::NULL))?;
        }
        self.end(vm, length as usize, "]")
    }

    fn keys(&self, vm: &mut Vm, object: Object) -> Result<Vec<Key>> {
        let mut keys = Vec::new();
        if let Some(wanted) = &self.wanted {
            vm.spend(wanted.len())?;
            for &key in wanted {
                if vm.has_property(object.into(), Name::public(key))? {
                    keys.push(key);
                }
            }
            return Ok(keys);
        }
        let class = vm.class_of(object);
        if class != Class::OBJECT {
            keys.extend(stored_properties(vm, class)?.iter().map(|property| property.key));
        }
        let behaviour = vm.behaviour(object);
        let mut cursor = behaviour.next_cursor(vm, object, 0)?;
        while cursor != 0 {
            vm.spend(1)?;
            vm.check_heap(size_of_val(&keys[..]))?;
            let name = behaviour.name_at(vm, object, cursor)?;
            // The objects that a `Dictionary` has for keys are left out.
            if name.as_object().is_none() {
                keys.push(vm.to_key(name)?);
            }
            cursor = behaviour.next_cursor(vm, object, cursor)?;
        }
        Ok(keys)
    }

    fn object(&mut self, vm: &mut Vm, object: Object) -> Result<()> {
        let mut written = 0;
        self.out.push_str("{");
        for key in self.keys(vm, object)? {
            let value = vm.get_property(object.into(), Name::public(key))?;
            let Some(value) = self.replaced(vm, object, key, value)? else { continue };
            self.start_item(vm, written)?;
            let name = vm.key_string(key);
            self.quote(vm, name)?;
            self.out.push_str(if self.indent.is_empty() { ":" } else { ": " });
            self.value(vm, value)?;
            written += 1;
        }
        self.end(vm, written, "}")
    }
}
