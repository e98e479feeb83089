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
pub mod local_connection;
pub mod marshalling;
mod math;
mod object;
mod primitives;
pub mod shared_object;
mod sort;
mod string;
pub mod style_sheet;
pub mod system;
pub mod timers;
pub mod xml;

use crate::function::{Call, Native};
use crate::heap::{Kind, Obj};
use crate::key::{Key, Name};
use crate::properties::{Accessor, flags};
use crate::value::{Result, Value};
use crate::vm::Vm;

/// A native function, as a table declares it.
#[derive(Clone, Copy)]
pub struct Method {
    name: &'static str,
    native: Native,
    flags: u16,
}

pub const fn method(name: &'static str, native: Native) -> Method {
    Method { name, native, flags: 0 }
}

impl Method {
    /// Hidden from movies before this SWF version.
    pub const fn since(self, version: u8) -> Self {
        Self { flags: flags::since(version), ..self }
    }
}

/// The native properties of a class, as [`properties!`] declares them.
pub trait NativeProperty: Copy + 'static {
    /// In the order of their declaration, each with its name and the first SWF version that sees it.
    const ALL: &[(Self, &str, u8)];
}

/// Declares an enum of properties: `Name = "name"`, and then perhaps `since 8`.
macro_rules! properties {
    (
        $(#[$doc:meta])*
        $visibility:vis enum $type:ident { $($variant:ident = $name:literal $(since $version:literal)?),* $(,)? }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        $visibility enum $type { $($variant),* }

        impl $crate::library::NativeProperty for $type {
            const ALL: &[(Self, &str, u8)] = &[$((Self::$variant, $name, 0 $(+ $version)?)),*];
        }
    };
}
pub(crate) use properties;

impl Call<'_> {
    /// Which property an accessor from [`Vm::accessors`] has been called for.
    pub fn property<P: NativeProperty>(&self) -> P {
        P::ALL[self.variant].0
    }
}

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
            proto_name: Key::PROTO.to_name(),
            length_name: Key::LENGTH.to_name(),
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

/// What `name` stands for in a table of the words that scripts use.
pub fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|&&(word, _)| word == name).map(|&(_, meaning)| meaning)
}

/// As [`named`], for words that Flash takes in either letter case.
pub fn named_in_any_case<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(word, _)| word.eq_ignore_ascii_case(name)).map(|&(_, meaning)| meaning)
}

/// The word for `meaning` in such a table.
pub fn name_of<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> Option<&'static str> {
    table.iter().find(|(_, other)| *other == meaning).map(|&(word, _)| word)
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
            shared_object::install,
            local_connection::install,
        ];
        for install in installers {
            install(self);
        }
    }

    /// Puts `value` at a dotted path beneath `_global`, making the packages on the way.
    pub(crate) fn publish(&mut self, path: &str, value: Obj) {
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
        self.define(holder, name, value, if packages.starts_with("flash") { 0 } else { flags::HIDDEN });
        self.define(self.realm.originals, name, value, 0);
    }

    /// Hides a member of the library from movies before this SWF version.
    pub(crate) fn hide_before(&mut self, version: u8, holder: Obj, name: &str) {
        if let Some(property) = self.slot_mut(holder, name.into()) {
            property.flags |= flags::since(version);
        }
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

    pub(crate) fn methods(&mut self, holder: Obj, flags: u16, methods: &[Method]) {
        for method in methods {
            self.method(holder, method.name, flags | method.flags, method.native, 0);
        }
    }

    pub(crate) fn method(&mut self, holder: Obj, name: &str, flags: u16, native: Native, variant: usize) {
        let function = self.new_native(native, variant as u16);
        self.define(holder, name, function, flags);
    }

    /// Methods that `ASnative(table, first)` and the following numbers also give.
    pub(crate) fn numbered_methods(&mut self, holder: Obj, flags: u16, (table, first): (u16, u16), methods: &[Method]) {
        self.methods(holder, flags, methods);
        self.numbered.extend((first..).zip(methods).map(|(index, method)| ((table, index), (method.native, 0))));
    }

    /// A native property. The function reads it when given no argument, and writes it when given one.
    pub(crate) fn accessor(&mut self, holder: Obj, name: &str, flags: u16, native: Native) {
        self.accessor_variant(holder, name, flags, 0, native);
    }

    /// A native property that shares its function, which finds `variant` in its [`Call`].
    pub(crate) fn accessor_variant(&mut self, holder: Obj, name: &str, flags: u16, variant: usize, native: Native) {
        let function = self.heap.add(Kind::Native(native, variant as u16));
        let accessor = Accessor { getter: function, setter: Some(function) };
        self.define_slot(holder, name.into(), Value::Undefined, Some(accessor), flags);
    }

    /// All the properties of `P`, with one function that learns which from [`Call::property`].
    pub(crate) fn accessors<P: NativeProperty>(&mut self, holder: Obj, flags: u16, native: Native) {
        for (variant, &(_, name, version)) in P::ALL.iter().enumerate() {
            self.accessor_variant(holder, name, flags | flags::since(version), variant, native);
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
