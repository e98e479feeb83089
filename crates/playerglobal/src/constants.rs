//! Classes that are only a list of names, and the arguments that must be one of them.

use acetate_avm2::{Object, Result, Str, Vm};

/// Members that are string constants: `strings! { LOW = "low" }`.
macro_rules! strings {
    ($($constant:ident = $value:literal),* $(,)?) => {
        &[$(acetate_avm2::field(concat!("static const ", stringify!($constant), ": String = '", $value, "'"))),*]
    };
}
pub(crate) use strings;

/// Members that are `uint` constants: `numbers! { LEFT = 1 }`.
macro_rules! numbers {
    ($($constant:ident = $value:literal),* $(,)?) => {
        &[$(acetate_avm2::field(concat!("static const ", stringify!($constant), ": uint = ", $value))),*]
    };
}
pub(crate) use numbers;

/// A final class of string constants: `constants_class!("flash.display.StageQuality" { LOW = "low" })`.
macro_rules! constants_class {
    ($name:literal $constants:tt) => {
        acetate_avm2::NativeClass::new(concat!("final class ", $name), $crate::constants::strings! $constants)
    };
}
pub(crate) use constants_class;

/// What the string argument `parameter` stands for. Null is Error #2007, and an unknown name Error #2008.
pub fn one_of<T: Copy>(vm: &mut Vm, argument: Option<Str>, parameter: &str, names: &[(&str, T)]) -> Result<T> {
    let argument = vm.non_null(argument, parameter)?;
    let text = vm.text(argument);
    let found = names.iter().find(|(name, _)| *name == text);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| vm.argument_error(2008, &[parameter]))
}

/// The name in `names` that stands for `meaning`.
pub fn name_of<T: PartialEq>(names: &[(&'static str, T)], meaning: T) -> &'static str {
    names.iter().find(|(_, other)| *other == meaning).map_or("", |(name, _)| name)
}

/// The name that a field of type `String` holds; empty if that is null.
pub fn text_of_field(vm: &mut Vm, object: Object, field: &str) -> String {
    vm.field(object, field).as_string().map(|text| vm.text(text)).unwrap_or_default()
}
