//! The static properties of `XML`, which govern reading and writing.

use crate::{Args, Member, Object, Result, Shared, Value, Vm, field, native};

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub ignore_comments: bool,
    pub ignore_instructions: bool,
    pub ignore_whitespace: bool,
    pretty_printing: bool,
    pretty_indent: i32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            ignore_comments: true,
            ignore_instructions: true,
            ignore_whitespace: true,
            pretty_printing: true,
            pretty_indent: 2,
        }
    }
}

impl Shared for Settings {}

impl Settings {
    /// The spaces for each level, if printing is pretty.
    pub fn indent(self) -> Option<usize> {
        usize::try_from(self.pretty_indent).ok().filter(|_| self.pretty_printing)
    }

    fn flags(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("ignoreComments", &mut self.ignore_comments),
            ("ignoreProcessingInstructions", &mut self.ignore_instructions),
            ("ignoreWhitespace", &mut self.ignore_whitespace),
            ("prettyPrinting", &mut self.pretty_printing),
        ]
    }

    fn into_object(mut self, vm: &mut Vm) -> Value {
        let mut properties = self.flags().map(|(name, flag)| (name, Value::from(*flag))).to_vec();
        properties.push(("prettyIndent", self.pretty_indent.into()));
        vm.new_object_with(&properties).into()
    }
}

macro_rules! statics {
    ($($name:literal $type:literal $field:ident $read:ident;)*) => {
        &[
            $(
                native(concat!("static get ", $name, "(): ", $type), |vm, _, _| {
                    Ok(vm.shared::<Settings>().$field.into())
                }),
                native(concat!("static set ", $name, "(value: ", $type, "): void"), |vm, _, args| {
                    vm.shared::<Settings>().$field = args.$read(0);
                    Ok(Value::UNDEFINED)
                }),
            )*
            field("static const length: * = 1"),
            native("static AS3 settings(): Object", settings),
            native("static AS3 setSettings(settings: Object = null): void", set_settings),
            native("static AS3 defaultSettings(): Object", default_settings),
        ]
    };
}

pub(super) const STATICS: &[Member] = statics! {
    "ignoreComments" "Boolean" ignore_comments bool;
    "ignoreProcessingInstructions" "Boolean" ignore_instructions bool;
    "ignoreWhitespace" "Boolean" ignore_whitespace bool;
    "prettyPrinting" "Boolean" pretty_printing bool;
    "prettyIndent" "int" pretty_indent int;
};

/// Code that has not opened the `AS3` namespace finds the methods as dynamic properties of the class.
pub(super) fn add_public_functions(vm: &mut Vm, class: Object) -> Result<()> {
    let functions = [
        ("settings", vm.new_native_function("()", settings)),
        ("setSettings", vm.new_native_function("(settings = undefined)", set_settings)),
        ("defaultSettings", vm.new_native_function("()", default_settings)),
    ];
    for (name, function) in functions {
        let key = vm.key(name);
        vm.define_dynamic(class, key, function.into());
    }
    Ok(())
}

fn settings(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Ok((*vm.shared::<Settings>()).into_object(vm))
}

fn default_settings(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Ok(Settings::default().into_object(vm))
}

/// A property that is missing, or of the wrong type, leaves its setting as it is.
fn set_settings(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let source = args.value(0);
    let mut settings = if source.is_nullish() { Settings::default() } else { *vm.shared() };
    if !source.is_nullish() {
        let mut read = |name| if vm.has(source, name)? { vm.get(source, name) } else { Ok(Value::UNDEFINED) };
        for (name, flag) in settings.flags() {
            *flag = read(name)?.as_bool().unwrap_or(*flag);
        }
        if let Some(indent) = read("prettyIndent")?.as_number() {
            settings.pretty_indent = crate::value::wrap_to_int(indent);
        }
    }
    *vm.shared() = settings;
    Ok(Value::UNDEFINED)
}
