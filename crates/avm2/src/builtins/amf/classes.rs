//! How classes take part in AMF: aliases, and the interfaces by which scripts take over.

use rustc_hash::FxHashMap;

use crate::{Args, Class, Library, NativeClass, Object, Package, Result, Shared, Value, Vm, field, native};

pub(in crate::builtins) static LIBRARY: Library = Library {
    classes: &[&OBJECT_ENCODING, &EXTERNALIZABLE, &PROPERTY_WRITER, &PROPERTY_OUTPUT],
    packages: &[&ALIASES],
};

static ALIASES: Package = Package {
    name: "flash.net",
    members: &[
        native("registerClassAlias(aliasName: String, classObject: Class): void", register_alias),
        native("getClassByAlias(aliasName: String): Class", |vm, _, args| {
            let alias = vm.non_null(args.string(0), "aliasName").map(|alias| vm.text(alias))?;
            let class = class_by_alias(vm, &alias).ok_or_else(|| vm.reference_error(1014, &[&alias]))?;
            Ok(vm.class_object(class).into())
        }),
    ],
};

static OBJECT_ENCODING: NativeClass = NativeClass::new(
    "final class flash.net.ObjectEncoding",
    &[
        field("static const AMF0: uint = 0"),
        field("static const AMF3: uint = 3"),
        field("static const DEFAULT: uint = 3"),
        field("static property dynamicPropertyWriter: IDynamicPropertyWriter"),
    ],
);

pub(super) static EXTERNALIZABLE: NativeClass = NativeClass::new(
    "interface flash.utils.IExternalizable",
    &[field("readExternal(input: IDataInput): void"), field("writeExternal(output: IDataOutput): void")],
);

static PROPERTY_WRITER: NativeClass = NativeClass::new(
    "interface flash.net.IDynamicPropertyWriter",
    &[field("writeDynamicProperties(obj: Object, output: IDynamicPropertyOutput): void")],
);

static PROPERTY_OUTPUT: NativeClass = NativeClass::new(
    "interface flash.net.IDynamicPropertyOutput",
    &[field("writeDynamicProperty(name: String, value): void")],
);

/// What a `dynamicPropertyWriter` is given. It gathers names and values by turns.
static PROPERTY_LIST: NativeClass = NativeClass::new(
    "class flash.net.DynamicPropertyOutput implements IDynamicPropertyOutput",
    &[
        field("private var list: Array"),
        native("writeDynamicProperty(name: String, value): void", |vm, this, args| {
            vm.non_null(args.string(0), "name")?;
            vm.reserve(2 * size_of::<Value>())?;
            let list = vm.field(this, "list");
            if let Some(list) = vm.array_mut(list) {
                list.push(args.value(0));
                list.push(args.value(1));
            }
            Ok(Value::UNDEFINED)
        }),
    ],
);

#[derive(Default)]
struct Aliases {
    classes: FxHashMap<String, Class>,
    names: FxHashMap<Class, String>,
}

impl Shared for Aliases {}

fn register_alias(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let class = vm.non_null(vm.as_class(args.value(1)), "classObject")?;
    let alias = vm.non_null(args.string(0), "aliasName").map(|alias| vm.text(alias))?;
    if alias.is_empty() {
        return Err(vm.argument_error(2085, &["aliasName"]));
    }
    if class_by_alias(vm, &alias).is_none() {
        vm.reserve_for_good(2 * (size_of::<String>() + alias.len()))?;
    }
    let aliases = vm.shared::<Aliases>();
    if let Some(former) = aliases.classes.insert(alias.clone(), class) {
        aliases.names.remove(&former);
    }
    aliases.names.insert(class, alias);
    Ok(Value::UNDEFINED)
}

pub(super) fn class_by_alias(vm: &mut Vm, alias: &str) -> Option<Class> {
    vm.shared::<Aliases>().classes.get(alias).copied()
}

/// It is empty for a class that has none.
pub(super) fn alias_of(vm: &mut Vm, class: Class) -> String {
    vm.shared::<Aliases>().names.get(&class).cloned().unwrap_or_default()
}

/// The names and values of an object's dynamic properties, or those that the `dynamicPropertyWriter` gives for it.
pub(super) fn dynamic_properties(vm: &mut Vm, object: Object) -> Result<Vec<(Value, Value)>> {
    let settings = vm.class(&OBJECT_ENCODING);
    let settings = vm.class_object(settings);
    let Some(writer) = vm.field(settings, "dynamicPropertyWriter").as_object() else { return vm.enumerate(object) };
    let output = vm.construct_native(&PROPERTY_LIST, &[])?;
    let list = vm.new_array(Vec::new());
    vm.set_field(output, "list", list)?;
    vm.call_named(writer, "writeDynamicProperties", &[object.into(), output.into()])?;
    Ok(vm.elements(list)?.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect())
}
