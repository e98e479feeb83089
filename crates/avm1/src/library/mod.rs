//! The classes that need no stage, and the means by which all classes are declared.
//!
//! A class is a table of native functions. Where Flash numbers them for `ASnative`, the table is
//! in that order.

mod array;
pub mod broadcaster;
mod date;
pub mod filters;
pub mod geom;
pub mod globals;
mod math;
mod object;
mod primitives;
mod sort;
mod string;
pub mod style_sheet;
pub mod system;
pub mod timers;
pub mod xml;
mod xml_parser;

use crate::function::{Call, Native};
use crate::heap::{Kind, Obj};
use crate::properties::{Accessor, flags};
use crate::string::Name;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Named native functions. A name may end in `@6`, `@7` or `@8`: the first version that sees it.
pub type Methods<'a> = &'a [(&'a str, Native)];

/// The library's own objects, whatever scripts have since put under their names. Most are prototypes.
pub struct Realm {
    pub proto_name: Name,
    pub length_name: Name,
    pub object: Obj,
    pub function: Obj,
    pub function_class: Obj,
    pub array: Obj,
    pub string: Obj,
    pub string_class: Obj,
    /// Holds the others under their names, and so keeps them alive.
    pub originals: Obj,
}

impl Realm {
    pub fn new(heap: &mut crate::heap::Heap) -> Self {
        let mut blank = || heap.add(Kind::Plain);
        Self {
            proto_name: Name::Text("__proto__".into()),
            length_name: Name::Text("length".into()),
            object: blank(),
            function: blank(),
            function_class: blank(),
            array: blank(),
            string: blank(),
            string_class: blank(),
            originals: blank(),
        }
    }

    pub fn roots(&self) -> [Obj; 7] {
        [self.object, self.function, self.function_class, self.array, self.string, self.string_class, self.originals]
    }
}

/// A class while it is being declared.
#[derive(Clone, Copy)]
pub struct Class {
    pub constructor: Obj,
    pub prototype: Obj,
}

/// A native function that does nothing.
pub fn nothing(_: &mut Vm, _: &Call<'_>) -> Result {
    Ok(Value::Undefined)
}

fn split_version(name: &str) -> (&str, u16) {
    match name.split_once('@') {
        Some((name, "6")) => (name, flags::SINCE_6),
        Some((name, "7")) => (name, flags::SINCE_7),
        Some((name, _)) => (name, flags::SINCE_8),
        None => (name, 0),
    }
}

impl Vm {
    pub(crate) fn install_library(&mut self) {
        let installers = [
            object::install,
            globals::install,
            array::install,
            string::install,
            primitives::install,
            math::install,
            date::install,
            broadcaster::install,
            timers::install,
            geom::install,
            filters::install,
            xml::install,
            system::install,
        ];
        for install in installers {
            install(self);
        }
    }

    /// Puts `value` at a dotted path beneath `_global`, making the packages on the way.
    pub(crate) fn publish(&mut self, path: &str, value: Obj) {
        let (path, version) = split_version(path);
        let (packages, name) = path.rsplit_once('.').unwrap_or(("", path));
        let mut holder = self.global;
        for package in packages.split_terminator('.') {
            let existing = self.slot(holder, package.into()).and_then(|property| property.value.as_object());
            holder = existing.unwrap_or_else(|| {
                let object = self.new_object();
                self.define(
                    holder,
                    package,
                    object,
                    if package == "flash" { flags::HIDDEN | flags::SINCE_8 } else { 0 },
                );
                object
            });
        }
        self.define(holder, name, value, version | if packages.starts_with("flash") { 0 } else { flags::HIDDEN });
        self.define(self.realm.originals, name, value, 0);
    }

    /// Declares a class whose instances inherit from `Object`.
    pub(crate) fn class(&mut self, path: &str, construct: Native) -> Class {
        let class = Class { constructor: self.new_native(construct, 0), prototype: self.new_object() };
        self.join(path, class);
        class
    }

    pub(crate) fn subclass(&mut self, path: &str, parent: Class, construct: Native) -> Class {
        let class = self.class(path, construct);
        self.define(class.prototype, "__proto__", parent.prototype, flags::BUILT_IN);
        class
    }

    fn join(&mut self, path: &str, class: Class) {
        self.define(class.constructor, "prototype", class.prototype, flags::BUILT_IN);
        self.define(class.prototype, "constructor", class.constructor, flags::BUILT_IN);
        self.publish(path, class.constructor);
    }

    /// Declares an object that is not a class, such as `Math`.
    pub(crate) fn singleton(&mut self, path: &str) -> Obj {
        let object = self.new_object();
        self.publish(path, object);
        object
    }

    pub(crate) fn methods(&mut self, holder: Obj, flags: u16, methods: Methods<'_>) {
        for &(name, native) in methods {
            self.method(holder, name, flags, native, 0);
        }
    }

    pub(crate) fn method(&mut self, holder: Obj, name: &str, flags: u16, native: Native, variant: usize) {
        let (name, version) = split_version(name);
        let function = self.new_native(native, variant as u16);
        self.define(holder, name, function, flags | version);
    }

    /// Methods that `ASnative(table, first)` and the following numbers also give.
    pub(crate) fn numbered_methods(
        &mut self,
        holder: Obj,
        flags: u16,
        (table, first): (u16, u16),
        methods: Methods<'_>,
    ) {
        self.methods(holder, flags, methods);
        self.numbered.extend((first..).zip(methods).map(|(index, &(_, native))| ((table, index), (native, 0))));
    }

    /// One property for each name. The native function reads it when given no argument and writes
    /// it when given one, and learns which from [`Call::variant`].
    pub(crate) fn accessors(
        &mut self,
        holder: Obj,
        flags: u16,
        names: impl IntoIterator<Item = &'static str>,
        native: Native,
    ) {
        for (variant, name) in names.into_iter().enumerate() {
            let (name, version) = split_version(name);
            let function = self.heap.add(Kind::Native(native, variant as u16));
            let accessor = Accessor { getter: function, setter: Some(function) };
            self.define_slot(holder, name.into(), Value::Undefined, Some(accessor), flags | version);
        }
    }

    /// The library's class or singleton of this name, without its package.
    pub(crate) fn original(&self, name: &str) -> Obj {
        self.stored(self.realm.originals, name).as_object().unwrap_or(Obj::NOBODY)
    }

    /// An instance of a library class, without running its constructor.
    pub(crate) fn instantiate(&mut self, class: &str) -> Obj {
        let prototype = self.stored(self.original(class), "prototype");
        self.new_with_proto(prototype, Kind::Plain)
    }

    /// `new` on a library class.
    pub(crate) fn make(&mut self, class: &str, args: &[Value]) -> Result {
        self.construct(self.original(class), args)
    }
}
